#include "nav/api/access.h"
#include "nav/io/nav_file.h"
#include "nav/io/words.h"
#include "nav/query/surface.h"

namespace navlab {
namespace {

constexpr double footing_reach = 2;

double checked_reach(double reach) {
    if (!(reach >= 0)) throw Error{nav::text("reach is ", reach, "; it must be 0 or more")};
    return reach;
}

std::optional<nav::MeshPoint> footing(const Mesh& mesh, const Vec3& point, std::uint32_t excluded_flags,
                                      double reach = footing_reach) {
    return Access::map_of(mesh)->mesh().nearest(inward(point), checked_reach(reach), excluded_flags);
}

}  // namespace

Mesh Mesh::load(const std::filesystem::path& nav_file) {
    return Access::mesh_of(value_of(nav::load_nav(nav_file)));
}

Mesh Mesh::from_bytes(std::string_view bytes) {
    return Access::mesh_of(value_of(nav::decode_nav(bytes)));
}

void Mesh::save(const std::filesystem::path& nav_file) const {
    check(nav::save_nav(nav_file, state_->map->mesh()));
}

std::string Mesh::to_bytes() const {
    return value_of(nav::encode_nav(state_->map->mesh()));
}

Route Mesh::route(const Vec3& start, const Vec3& goal, const RouteOptions& options) const {
    const nav::RouteRequest request = inward(start, goal, options);
    auto found =
        state_->pool->with_scratch([&](nav::Scratch& scratch) { return state_->map->find_route(request, scratch); });
    return outward(value_of(std::move(found)), *state_->map, options);
}

bool Mesh::connected(const Vec3& start, const Vec3& goal) const {
    const auto from = footing(*this, start, 0), to = footing(*this, goal, 0);
    return from && to && state_->map->mesh().connected(from->polygon, to->polygon);
}

std::optional<Vec3> Mesh::nearest(const Vec3& point, double reach, const Filter& filter) const {
    const auto found = footing(*this, point, filter.excluded_flags, reach);
    return found ? std::optional{outward(found->position)} : std::nullopt;
}

std::optional<Mesh::Ray> Mesh::raycast(const Vec3& from, const Vec3& to, const Filter& filter) const {
    const auto start = footing(*this, from, filter.excluded_flags);
    if (!start) return std::nullopt;
    const nav::RayHit hit = nav::raycast(state_->map->mesh(), *start, nav::xz(inward(to)), filter.excluded_flags);
    if (!hit.wall) return Ray{outward(hit.end.position)};
    return Ray{outward(hit.end.position), true,
               outward(nav::left_of(nav::direction_of(hit.wall->to - hit.wall->from)))};
}

std::optional<Vec3> Mesh::slide(const Vec3& from, const Vec3& to, const Filter& filter) const {
    const auto start = footing(*this, from, filter.excluded_flags);
    if (!start) return std::nullopt;
    return outward(nav::slide(state_->map->mesh(), *start, nav::xz(inward(to)), filter.excluded_flags).position);
}

std::optional<double> Mesh::distance_to_edge(const Vec3& from, double reach, const Filter& filter) const {
    const auto start = footing(*this, from, filter.excluded_flags);
    if (!start) return std::nullopt;
    const auto wall = state_->pool->with_scratch([&](nav::Scratch& scratch) {
        return nav::nearest_wall(state_->map->mesh(), *start, checked_reach(reach), scratch, filter.excluded_flags);
    });
    return wall ? wall->distance : reach;
}

std::optional<Vec3> Mesh::random_point(const Vec3& from, double reach, std::uint64_t seed, const Filter& filter) const {
    const auto start = footing(*this, from, filter.excluded_flags);
    if (!start) return std::nullopt;
    nav::Random random{seed};
    return state_->pool->with_scratch([&](nav::Scratch& scratch) {
        const nav::NavMesh& mesh = state_->map->mesh();
        return outward(
            nav::random_reachable_point(mesh, *start, checked_reach(reach), random, scratch, filter.excluded_flags)
                .position);
    });
}

Mesh Mesh::with_door(std::string_view name, bool shut) const {
    const nav::NavMesh& mesh = state_->map->mesh();
    std::vector<nav::AreaType> areas{mesh.areas().begin(), mesh.areas().end()};
    bool found = false;
    for (nav::AreaType& area : areas) {
        if (area.name != name) continue;
        area.flags = (area.flags & ~flag_shut) | (shut ? flag_shut : 0);
        found = true;
    }
    if (!found) throw Error{"there is no door or area named " + nav::in_quotes(name)};
    return Access::mesh_of(mesh.with_areas(std::move(areas)), state_->pool);
}

Mesh Mesh::with_links(std::span<const Link> links) const {
    nav::Props props;
    for (const Link& link : links) props.links.push_back(inward(link));
    check(validate(props));
    return Access::mesh_of(state_->map->mesh().with_links(std::move(props.links)), state_->pool);
}

std::vector<Link> Mesh::links() const {
    std::vector<Link> all;
    for (const nav::Link& link : state_->map->mesh().links()) all.push_back(outward(link));
    return all;
}

Settings Mesh::settings() const {
    return outward(state_->map->mesh().settings());
}

std::vector<std::vector<Vec3>> Mesh::polygons() const {
    const nav::NavMesh& mesh = state_->map->mesh();
    std::vector<std::vector<Vec3>> outlines;
    for (const nav::PolygonId polygon : mesh.polygons()) {
        std::vector<Vec3>& outline = outlines.emplace_back();
        for (std::size_t edge = mesh.edges(polygon).size(); edge-- > 0;)
            outline.push_back(outward(mesh.corner(polygon, edge)));
    }
    return outlines;
}

}  // namespace navlab
