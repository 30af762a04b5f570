#include "nav/voxel/floor_field.h"

#include "nav/geometry/plane.h"
#include "nav/voxel/column_judge.h"

namespace nav {
namespace {

bool is_under_obstacle(std::span<const Prism* const> obstacles, const Vec3& point, double height) {
    return std::ranges::any_of(obstacles, [&](const Prism* prism) {
        const Bounds& box = prism->bounds;
        return point.x >= box.min.x && point.x <= box.max.x && box.max.y > point.y + least_obstacle_height &&
               box.min.y < point.y + height && convex_contains(prism->outline, xz(point));
    });
}

}  // namespace

void FloorField::filter(const Heightfield& heightfield, const Facets& facets, CellWindow window,
                        const BakeSettings& settings, std::vector<Rejection>* rejections) {
    const AgentLimits agent{settings};
    columns_ = {window.x, window.width, settings.cell};
    rows_ = {window.z, window.depth, settings.cell};
    level_reach_ = std::max(std::min(agent.climb + settings.cell, 0.9 * agent.height), agent.climb + 0.01);
    first_.resize(static_cast<std::size_t>(window.width) * static_cast<std::size_t>(window.depth) + 1);
    if (floors_.size() < heightfield.crossing_count()) floors_.resize(heightfield.crossing_count());

    std::uint32_t count = 0;
    std::size_t number = 0;
    std::vector<const Prism*> obstacles;
    for (int z = 0; z < window.depth; ++z) {
        obstacles.clear();
        for (const Prism& prism : facets.obstacles()) {
            if (prism.bounds.min.z <= rows_.center(z) && rows_.center(z) <= prism.bounds.max.z)
                obstacles.push_back(&prism);
        }
        for (int x = 0; x < window.width; ++x, ++number) {
            first_[number] = count;
            const ColumnJudge::Column column = heightfield.column(number);
            ColumnJudge judge{column, static_cast<float>(agent.climb), static_cast<float>(agent.height)};
            for (std::size_t i = 0; i < column.size(); ++i) {
                const auto position = [&] { return at_height(center(x, z), column[i].y); };
                if (column[i].facing() != Facing::floor) {
                    if (rejections != nullptr && column[i].facing() == Facing::steep) {
                        rejections->push_back({position(), Verdict::too_steep});
                    }
                    continue;
                }
                std::optional<Verdict> verdict = judge.judge(i);
                if (verdict == Verdict::walkable && !obstacles.empty() &&
                    is_under_obstacle(obstacles, position(), agent.height)) {
                    verdict = Verdict::obstacle;
                }
                if (verdict == Verdict::walkable) {
                    floors_[count++] = {column[i].y, column[i].facet(), {none, none, none, none}};
                } else if (verdict && rejections != nullptr) {
                    rejections->push_back({position(), *verdict});
                }
            }
        }
    }
    first_.back() = count;

    for (int z = 0; z < window.depth; ++z) {
        for (int x = 0; x < window.width; ++x) {
            if (x + 1 < window.width) link(facets, x, z, 0);
            if (z + 1 < window.depth) link(facets, x, z, 1);
        }
    }
}

/// Joins the floors of two cells that are each other's nearest in height, if they are near enough.
inline void FloorField::link(const Facets& facets, int x, int z, std::size_t step) {
    std::uint32_t a = first(x, z);
    std::uint32_t b = first(x + step_x[step], z + step_z[step]);
    const std::uint32_t end_a = first(x + 1, z);
    const std::uint32_t end_b = first(x + step_x[step] + 1, z + step_z[step]);
    while (a < end_a && b < end_b) {
        const float gap = std::abs(floors_[a].y - floors_[b].y);
        if (a + 1 < end_a && std::abs(floors_[a + 1].y - floors_[b].y) < gap) {
            ++a;
        } else if (b + 1 < end_b && std::abs(floors_[a].y - floors_[b + 1].y) < gap) {
            ++b;
        } else {
            if (gap <= level_reach_ ||
                gap <= std::max(reach(facets[floors_[a].facet].gradient), reach(facets[floors_[b].facet].gradient))) {
                floors_[a].beside[step] = b;
                floors_[b].beside[step + 2] = a;
            }
            ++a;
            ++b;
        }
    }
}

}  // namespace nav
