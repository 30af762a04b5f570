#include "nav/world/rebake.h"

#include <tuple>

namespace nav {
namespace {

auto sort_key(const Volume& v) {
    return std::tie(v.center.x, v.center.z, v.center.y, v.size.x, v.size.y, v.size.z, v.yaw, v.shape);
}

/// Calls `changed` for obstacles of either list until those that are left are the same, in the same order.
template <class Changed>
void compare_obstacles(std::span<const Obstacle> before, std::span<const Obstacle> after, const Changed& changed) {
    const auto alike_from = [](auto a, auto a_end, auto b, auto b_end) {
        return static_cast<std::size_t>(std::mismatch(a, a_end, b, b_end).first - a);
    };
    const std::size_t front = alike_from(before.begin(), before.end(), after.begin(), after.end());
    before = before.subspan(front);
    after = after.subspan(front);
    const std::size_t back = alike_from(before.rbegin(), before.rend(), after.rbegin(), after.rend());
    before = before.first(before.size() - back);
    after = after.first(after.size() - back);

    std::vector<const Obstacle*> sorted;
    for (const Obstacle& obstacle : before) sorted.push_back(&obstacle);
    const auto key_of = [](const Obstacle* obstacle) { return sort_key(*obstacle); };
    std::ranges::stable_sort(sorted, {}, key_of);
    const Obstacle* unmatched = before.data();
    for (const Obstacle& obstacle : after) {
        const auto alike = std::ranges::equal_range(sorted, sort_key(obstacle), {}, key_of);
        const auto match = std::ranges::lower_bound(alike, unmatched);
        if (match == alike.end()) {
            changed(obstacle);
            continue;
        }
        std::for_each(unmatched, *match, changed);
        unmatched = *match + 1;
    }
    std::for_each(unmatched, before.data() + before.size(), changed);
}

}  // namespace

std::vector<std::uint32_t> tiles_changed(const BakePlan& plan, const Props& before, const Props& after) {
    std::vector<std::uint32_t> slots;
    const auto changed = [&](const Volume& volume) {
        const std::vector<std::uint32_t> touched = tiles_touched(plan, volume);
        slots.insert(slots.end(), touched.begin(), touched.end());
    };
    compare_obstacles(before.obstacles, after.obstacles, changed);
    // Polygons name an area by its place in the list, so one that shifts has changed.
    for (std::size_t i = 0; i < std::max(before.areas.size(), after.areas.size()); ++i) {
        const Area* const was = i < before.areas.size() ? &before.areas[i] : nullptr;
        const Area* const is = i < after.areas.size() ? &after.areas[i] : nullptr;
        if (was && is && was->volume == is->volume && was->door == is->door) continue;
        if (was) changed(was->volume);
        if (is) changed(is->volume);
    }
    std::sort(slots.begin(), slots.end());
    slots.erase(std::unique(slots.begin(), slots.end()), slots.end());
    return slots;
}

NavMesh rebake(const BakePlan& plan, const NavMesh& mesh, const Props& before, const Props& after, Jobs& jobs,
               std::span<Scratch> scratch) {
    std::vector<std::pair<std::uint32_t, TilePtr>> tiles;
    for (const std::uint32_t slot : tiles_changed(plan, before, after)) {
        if (mesh.tile(slot)) tiles.emplace_back(slot, nullptr);
    }
    jobs.for_each(tiles.size(), [&](std::size_t i, std::size_t worker) {
        tiles[i].second = bake_tile(plan, tiles[i].first, after, scratch[worker]);
    });
    // A tile that came out the same keeps its place, and so do the tables and routes that depend on it.
    std::erase_if(tiles, [&](const auto& tile) { return *tile.second == *mesh.tile(tile.first); });
    return mesh.with_areas(area_types(plan.index.level(), after)).with_tiles(tiles, jobs).with_links(after.links);
}

}  // namespace nav
