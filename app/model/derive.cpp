#include "app/model/derive.h"

#include "app/ops/maps.h"
#include "nav/agent/smoothing.h"
#include "nav/core/random.h"
#include "nav/core/stopwatch.h"
#include "nav/grid/bake_grid.h"
#include "nav/mesh/measures.h"
#include "nav/world/rebake.h"

namespace app {
namespace {

constexpr std::size_t suggestion_tries = 12;

/// Spots on the island that has the most ground.
std::vector<nav::Vec3> spots_on_main_island(const nav::NavMesh& mesh, nav::Random& random) {
    struct Piece {
        nav::Vec3 center;
        double area_so_far;
    };
    std::vector<std::vector<Piece>> islands(mesh.island_count());
    for (const nav::PolygonId polygon : mesh.polygons()) {
        std::vector<Piece>& pieces = islands[mesh.island_of(polygon)];
        const double area = nav::size_of(mesh, polygon) + (pieces.empty() ? 0 : pieces.back().area_so_far);
        pieces.push_back({nav::middle_of(mesh, polygon), area});
    }
    std::erase_if(islands, [](const auto& pieces) { return pieces.empty(); });
    if (islands.empty()) return {};
    const auto& main = *std::ranges::max_element(islands, {}, [](const auto& all) { return all.back().area_so_far; });
    if (main.size() == 1) {
        const nav::Bounds bounds = mesh.bounds();
        return {nav::lerp(main[0].center, bounds.min, 0.6), nav::lerp(main[0].center, bounds.max, 0.6)};
    }
    std::vector<nav::Vec3> spots;
    while (spots.size() < 2 * suggestion_tries) {
        const double share = random.uniform() * main.back().area_so_far;
        spots.push_back(std::ranges::lower_bound(main, share, {}, &Piece::area_so_far)->center);
    }
    return spots;
}

std::vector<nav::Vec3> spots_within(const nav::Map& map, const nav::Bounds& bounds, nav::Random& random) {
    std::vector<nav::Vec3> spots;
    for (int tries = 0; tries < 2000 && spots.size() < 2 * suggestion_tries && !bounds.empty(); ++tries) {
        const nav::Vec3 share{random.uniform(), random.uniform(), random.uniform()};
        if (const auto place = map.snap(bounds.min + bounds.size() * share, 3)) spots.push_back(place->position);
    }
    return spots;
}

}  // namespace

nav::Result<> check_bake_limits(const nav::Bounds& bounds, const nav::BakeSettings& settings, nav::MapKind kind) {
    if (kind == nav::MapKind::grid) return nav::check_grid_size(bounds, settings);
    return nav::check_extent(bounds, nav::settings_for_mesh(settings));
}

nav::Result<DerivedMesh> derive_mesh(const BakeInput& input, const DerivedMesh* previous, SharedScratch& scratch,
                                     nav::Progress& progress) {
    if (previous && previous->plan && previous->level == input.level && previous->mesh().settings() == input.settings) {
        const std::scoped_lock lock{scratch.mutex};
        scratch.of_worker.resize(input.jobs->worker_count());
        const nav::Stopwatch clock;
        DerivedMesh next = *previous;
        next.map = std::make_shared<const nav::MeshMap>(
            nav::rebake(*next.plan, previous->mesh(), previous->props, input.props, *input.jobs, scratch.of_worker));
        next.milliseconds = clock.milliseconds();
        next.baked_tiles = nav::tiles_changed(*next.plan, previous->props, input.props).size();
        next.props = input.props;
        return next;
    }
    auto baked = nav::bake(input.level, input.props, input.settings, {.jobs = input.jobs, .progress = &progress});
    if (!baked) return baked.error();
    return DerivedMesh{.map = std::make_shared<const nav::MeshMap>(std::move(baked->mesh)),
                       .level = input.level,
                       .plan = baked->plan,
                       .props = input.props,
                       .times = baked->times,
                       .bake_milliseconds = baked->milliseconds,
                       .milliseconds = baked->milliseconds,
                       .baked_tiles = baked->plan->layout->coords.size(),
                       .warnings = std::move(baked->warnings)};
}

nav::Result<DerivedGrid> derive_grid(const BakeInput& input, const DerivedGrid* previous, const DerivedMesh* mesh,
                                     nav::Progress& progress) {
    const nav::Props props = mesh ? with_generated_links(input.props, mesh->mesh()) : input.props;
    const nav::GridOptions options{.jobs = input.jobs, .progress = &progress};
    auto grid = previous && previous->level == input.level && previous->settings == input.settings
                    ? previous->map->with_props(props, options)
                    : nav::bake_grid(input.level, props, input.settings, options);
    if (!grid) return grid.error();
    return DerivedGrid{std::make_shared<const nav::Grid>(*std::move(grid)), input.level, input.settings};
}

nav::Result<DerivedRoute> derive_route(std::shared_ptr<const nav::Map> map, nav::RouteRequest request,
                                       SharedScratch& scratch, const nav::Progress& progress) {
    const auto algorithm = nav::find_algorithm(*map, request.algorithm);
    request.algorithm = algorithm ? (*algorithm)->name : map->algorithms().front().name;

    const std::scoped_lock lock{scratch.mutex};
    scratch.of_worker.resize(1);
    const nav::Stopwatch clock;
    auto route = map->find_route(request, scratch.of_worker[0]);
    if (!route) return route.error();
    DerivedRoute found{.map = std::move(map), .request = std::move(request), .route = *std::move(route)};
    found.search_milliseconds = clock.milliseconds();
    if (!progress.canceled) found.shortened = nav::shorten(*found.map, found.route.points, found.request.filter);
    if (!progress.canceled) found.smoothed = nav::smooth(*found.map, found.shortened, found.request.filter);
    return found;
}

nav::Result<nav::Query> suggest_query(const nav::Map& map, const nav::Bounds& bounds) {
    nav::Random random{1};
    const auto* mesh_map = dynamic_cast<const nav::MeshMap*>(&map);
    const auto spots = mesh_map ? spots_on_main_island(mesh_map->mesh(), random) : spots_within(map, bounds, random);
    nav::Scratch scratch;
    std::optional<nav::Query> best;
    double longest = -1;
    for (std::size_t i = 1; i < spots.size(); i += 2) {
        const auto route = map.find_route({.start = spots[i - 1], .goal = spots[i], .approach = false}, scratch);
        if (!route || route->status != nav::Status::reached || route->length <= longest) continue;
        longest = route->length;
        best = nav::Query{route->points.front().position, route->points.back().position};
    }
    if (!best) return nav::fail("no two connected spots were found");
    return *best;
}

}  // namespace app
