#include "nav/io/level_file.h"
#include "tests/bench/baselines/detour.h"
#include "tests/bench/harness/compare.h"
#include "tests/bench/world/baked_city.h"

namespace nav::bench {
namespace {

/// Points up to a meter to either side of the mesh and above it, so that some are off it. Both libraries look
/// 2 m around, and Detour has the best of the given meshes.
void compare_nearest(benchmark::State& state, const NavMesh& mesh, std::span<const RecastBaker* const> bakers) {
    std::vector<std::unique_ptr<DetourQuery>> queries;
    for (const RecastBaker* baker : bakers)
        queries.push_back(std::make_unique<DetourQuery>(baker->mesh(), 64, Vec3{2}));
    Random random{1};
    std::vector<Vec3> points = queries[0]->random_points(random, 10000);
    for (Vec3& point : points) point += Vec3{random.uniform(-1, 1), random.uniform(), random.uniform(-1, 1)};

    Comparison comparison{.target = 3, .items = static_cast<double>(points.size())};
    comparison.ours = [&] {
        for (const Vec3& point : points) benchmark::DoNotOptimize(mesh.nearest(point, 2));
    };
    for (const auto& query : queries) {
        const auto theirs = [&] {
            for (const Vec3& point : points) benchmark::DoNotOptimize(query->nearest(point));
        };
        comparison.baselines.push_back({comparison.baselines.empty() ? "detour_tiled" : "detour_solo", theirs});
    }
    compare(state, comparison);
}

void nearest_point(benchmark::State& state, const char* name) {
    const auto file = data_or_skip(state, name);
    if (!file) return;
    const auto level = std::make_shared<const Level>(read_level(*file)->level);
    RecastBaker tiled{*level, demo_settings, 64};
    RecastBaker solo{*level, demo_settings, RecastBaker::solo};
    tiled.bake();
    solo.bake();
    compare_nearest(state, bake(level, {}, demo_settings)->mesh, std::array<const RecastBaker*, 2>{&tiled, &solo});
}
BENCHMARK_CAPTURE(nearest_point, nav_test, "levels/nav_test.obj")->NAVLAB_ROUNDS(7);
BENCHMARK_CAPTURE(nearest_point, dungeon, "levels/dungeon.obj")->NAVLAB_ROUNDS(7);
BENCHMARK_CAPTURE(nearest_point, undulating, "levels/undulating.obj")->NAVLAB_ROUNDS(7);

void nearest_point_in_city(benchmark::State& state) {
    compare_nearest(state, baked_city().ours.mesh, std::array<const RecastBaker*, 1>{&baked_city().recast});
}
BENCHMARK(nearest_point_in_city)->NAVLAB_ROUNDS(7);

}  // namespace
}  // namespace nav::bench
