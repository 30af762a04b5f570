#include "nav/api/access.h"

#include "nav/agent/smoothing.h"

namespace navlab {

static_assert(flag_shut == nav::flag_shut);
NAVLAB_SAME(LinkKind, nav::LinkKind, jump);
NAVLAB_SAME(LinkKind, nav::LinkKind, drop);
NAVLAB_SAME(LinkKind, nav::LinkKind, ladder);
NAVLAB_SAME(LinkKind, nav::LinkKind, lift);
NAVLAB_SAME(LinkKind, nav::LinkKind, door);
NAVLAB_SAME(LinkKind, nav::LinkKind, teleport);
NAVLAB_SAME(Status, nav::Status, reached);
NAVLAB_SAME(Status, nav::Status, unreachable);
NAVLAB_SAME(Status, nav::Status, off_map);
NAVLAB_SAME(Status, nav::Status, out_of_budget);

const char* version() {
    return NAVLAB_VERSION;
}

nav::Vec3 inward(const Vec3& point) {
    const nav::Vec3 own{point.x, point.y, point.z};
    if (!nav::is_finite(own))
        throw Error{nav::text("the point ", point.x, ", ", point.y, ", ", point.z, " is not finite")};
    return own;
}

nav::BakeSettings inward(const Settings& settings) {
    return {.cell = settings.cell,
            .cell_height = settings.cell_height,
            .radius = settings.radius,
            .height = settings.height,
            .climb = settings.climb,
            .slope = settings.slope,
            .tile = static_cast<double>(settings.tile),
            .min_island = settings.min_island,
            .max_drop = settings.max_drop,
            .max_jump = settings.max_jump};
}

Settings outward(const nav::BakeSettings& settings) {
    return {.radius = settings.radius,
            .height = settings.height,
            .climb = settings.climb,
            .slope = settings.slope,
            .max_drop = settings.max_drop,
            .max_jump = settings.max_jump,
            .cell = settings.cell,
            .cell_height = settings.cell_height,
            .tile = static_cast<int>(settings.tile),
            .min_island = settings.min_island};
}

nav::Volume inward(const Volume& volume) {
    nav::Volume own{.center = inward(volume.center), .size = inward(volume.size), .yaw = volume.yaw};
    if (volume.shape == Shape::box) return own;
    if (volume.shape != Shape::cylinder) throw Error{nav::text("there is no shape ", static_cast<int>(volume.shape))};
    own.shape = nav::Volume::Shape::cylinder;
    own.size.z = own.size.x;
    return own;
}

nav::Area inward(const Area& area) {
    return {area.name, inward(area.volume), area.cost, area.flags, area.door};
}

nav::Link inward(const Link& link) {
    if (link.kind < LinkKind::jump || link.kind > LinkKind::teleport) {
        throw Error{nav::text("there is no kind of link ", static_cast<int>(link.kind))};
    }
    return {inward(link.from), inward(link.to), link.two_way, link.cost, static_cast<nav::LinkKind>(link.kind),
            link.flags};
}

Link outward(const nav::Link& link) {
    return {outward(link.from), outward(link.to), link.two_way, link.cost, static_cast<LinkKind>(link.kind),
            link.flags};
}

nav::Filter inward(const Filter& filter) {
    nav::Filter own{.excluded_flags = filter.excluded_flags};
    for (const auto& [area, cost] : filter.costs) own.costs.push_back({area, cost});
    return own;
}

nav::RouteRequest inward(const Vec3& start, const Vec3& goal, const RouteOptions& options) {
    return {.start = inward(start),
            .goal = inward(goal),
            .algorithm = options.algorithm,
            .filter = inward(options.filter),
            .snap_distance = options.snap_distance,
            .budget = options.budget};
}

Route outward(nav::Route route, const nav::Map& map, const RouteOptions& options) {
    if (options.smooth && !route.points.empty()) {
        route.points = nav::smooth(map, route.points, inward(options.filter));
        nav::measure(route);
    }
    Route answer{static_cast<Status>(route.status), {}, route.length, route.cost, route.optimal};
    answer.points.reserve(route.points.size());
    for (const nav::RoutePoint& point : route.points) {
        Route::Point& added = answer.points.emplace_back(Route::Point{outward(point.position)});
        if (!point.link) continue;
        added.link = static_cast<LinkKind>(point.link->kind);
        added.link_index = point.link->index;
    }
    return answer;
}

nav::Scratch ScratchPool::take() {
    const std::scoped_lock lock{mutex_};
    if (idle_.empty()) return {};
    nav::Scratch scratch = std::move(idle_.back());
    idle_.pop_back();
    return scratch;
}

Mesh Access::mesh_of(std::shared_ptr<const nav::MeshMap> map, std::shared_ptr<ScratchPool> pool) {
    return Mesh{std::make_shared<const Mesh::State>(Mesh::State{std::move(map), std::move(pool)})};
}

Mesh Access::mesh_of(nav::NavMesh mesh, std::shared_ptr<ScratchPool> pool) {
    return mesh_of(std::make_shared<const nav::MeshMap>(std::move(mesh)), std::move(pool));
}

}  // namespace navlab
