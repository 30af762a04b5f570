#include "nav/query/fast.h"

#include "nav/query/coarse_search.h"
#include "nav/query/corridor.h"
#include "nav/query/fan.h"
#include "nav/query/polygon_search.h"
#include "nav/query/refraction.h"
#include "nav/query/shortest.h"

namespace nav {
namespace {

/// Gates stand meters apart, which on a short route is too large a share. Within this many tiles the exact search
/// gets a first try, of this many nodes.
constexpr double exact_within_tiles = 2.5;
constexpr std::size_t exact_node_budget = 200;
constexpr int most_tightenings = 8;

struct FastBuffers {
    std::vector<CoarseStep> steps;
    std::vector<PolygonId> corridor, rerouted, detour;
};

/// Adds a polygon to a corridor, unless that only stays or steps back.
void step_into(std::vector<PolygonId>& corridor, PolygonId polygon) {
    if (corridor.size() >= 2 && corridor[corridor.size() - 2] == polygon)
        corridor.pop_back();
    else if (corridor.empty() || corridor.back() != polygon)
        corridor.push_back(polygon);
}

/// A string that is pulled through a corridor also catches on corners in open ground, such as those of tiles. This
/// leads the corridor around the other side of each of those, and says whether there were any.
bool pass_open_corners(const MeshSearch& search, std::span<const RoutePoint> string, FastBuffers& buffers) {
    const NavMesh& mesh = search.map.mesh();
    const std::vector<PolygonId>& corridor = buffers.corridor;
    buffers.rerouted.clear();
    std::size_t copied = 0;
    std::size_t at = 0;
    for (std::size_t bend = 1; bend + 1 < string.size(); ++bend) {
        const PolygonId polygon = PolygonId::unpacked(string[bend].node);
        while (at + 1 < corridor.size() && corridor[at] != polygon) ++at;
        const auto edges = mesh.edges(polygon);
        const auto edge = std::ranges::find(edges, xz(string[bend].position), &Edge::from);
        if (at == 0 || corridor[at] != polygon || edge == edges.end()) continue;

        const double rate = search.costs.of(mesh.area_of(polygon));
        const auto alike = [&](PolygonId other) { return search.costs.of(mesh.area_of(other)) == rate; };
        PolygonCorner corner{polygon, static_cast<std::uint32_t>(edge - edges.begin())};
        const Rotation back = edge->across == corridor[at - 1] ? Rotation::clockwise : Rotation::counter_clockwise;
        // Back along the corridor for as long as it turns about the corner, and then on around.
        std::size_t first = at;
        auto next = rotate(mesh, corner, back, alike);
        for (; next && first > 0 && next->polygon == corridor[first - 1]; next = rotate(mesh, *next, back, alike))
            --first;
        buffers.detour.clear();
        for (; next && next->polygon != polygon; next = rotate(mesh, *next, back, alike))
            buffers.detour.push_back(next->polygon);
        if (!next || first == at || first + 1 < copied) continue;

        for (; copied <= first; ++copied) step_into(buffers.rerouted, corridor[copied]);
        for (const PolygonId other : buffers.detour) step_into(buffers.rerouted, other);
        step_into(buffers.rerouted, polygon);
        copied = at + 1;
    }
    if (copied == 0) return false;
    for (; copied < corridor.size(); ++copied) step_into(buffers.rerouted, corridor[copied]);
    std::swap(buffers.corridor, buffers.rerouted);
    return true;
}

void pull_tight(const MeshSearch& search, const Vec3& from, const Vec3& to, FastBuffers& buffers,
                std::vector<RoutePoint>& points) {
    const std::size_t first = points.size();
    for (int pass = 0;; ++pass) {
        pull_string(search.map.mesh(), buffers.corridor, from, to, points);
        if (pass == most_tightenings || !pass_open_corners(search, std::span{points}.subspan(first), buffers)) break;
        points.resize(first);
    }
    buffers.corridor.clear();
}

std::vector<RoutePoint> refine_steps(const MeshSearch& search, FastBuffers& buffers) {
    std::vector<RoutePoint> points;
    Vec3 from = search.start.position;
    buffers.corridor.clear();
    for (const auto& [polygon, link] : buffers.steps) {
        if (!link) {
            step_into(buffers.corridor, polygon);
            continue;
        }
        pull_tight(search, from, link->from, buffers, points);
        points.pop_back();
        if (points.back().position == link->from) points.pop_back();
        points.push_back(takeoff_of(*link));
        from = link->to;
    }
    pull_tight(search, from, search.goal.position, buffers, points);
    return search.costs.uniform() ? points : refract(search, points);
}

}  // namespace

Route find_fast(const MeshSearch& search) {
    const MeshLayout& layout = search.map.mesh().layout();
    if (layout.coords.size() == 1) return find_shortest(search);

    RouteRequest request = search.request;
    std::size_t spent = 0;
    const auto attempt = [&](std::size_t budget, const auto& algorithm) {
        request.budget = std::min(budget, search.request.budget - spent);
        Route route =
            algorithm(MeshSearch{search.map, request, search.costs, search.start, search.goal, search.scratch});
        spent = route.expanded += spent;
        return route;
    };
    if (distance(search.start.position, search.goal.position) < exact_within_tiles * layout.tile_size) {
        // Only a search that gives the answer is shown, as the ids of two would clash.
        request.listener = nullptr;
        Route route = attempt(exact_node_budget, find_shortest);
        if (route.status != Status::out_of_budget) return search.request.listener ? find_shortest(search) : route;
        request.listener = search.request.listener;
    }

    auto& buffers = search.scratch.get<FastBuffers>();
    Route route = attempt(search.request.budget,
                          [&](const MeshSearch& rest) { return search_coarse_level(rest, buffers.steps); });
    if (route.status == Status::unreachable && layout.settings.radius == 0) {
        // Without a radius a wall may end on a run of gates, and hide the way past it from the coarse level.
        request.listener = nullptr;
        return attempt(search.request.budget, find_shortest);
    }
    if (route.status != Status::reached) return route;
    route.points = refine_steps(search, buffers);
    route.cost = cost_of_route(search, route.points);
    route.note =
        "The way is chosen between a few gates on each tile's border, so it may be slightly longer than the shortest.";
    return route;
}

}  // namespace nav
