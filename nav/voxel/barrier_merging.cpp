#include <optional>

#include "nav/voxel/barriers.h"

namespace nav {
namespace {

/// The widest gap between two barriers in line that is closed.
constexpr double widest_gap = 2 * crack_width;

/// One barrier that stands for both, if they overlap or nearly so and it has no more slack than allowed.
std::optional<Barrier> joined(const Barrier& longer, const Barrier& shorter, double most_slack,
                              double most_height_slack) {
    const Vec2 start = xz(longer.from);
    const Vec2 along = xz(longer.to) - start;
    const double size = length(along);
    const auto station = [&](const Vec3& p) { return dot(xz(p) - start, along) / size; };
    const auto [first, last] = station(shorter.from) < station(shorter.to) ? std::pair{shorter.from, shorter.to}
                                                                           : std::pair{shorter.to, shorter.from};
    if (station(first) > size + widest_gap || station(last) < -widest_gap) return std::nullopt;

    Barrier both{station(first) < 0 ? first : longer.from, station(last) > size ? last : longer.to};
    const Vec2 line = xz(both.to) - xz(both.from);
    const double per_meter = 1 / length(line);
    for (const Barrier* part : {&shorter, &longer}) {
        for (const Vec3& end : {part->from, part->to}) {
            const Vec2 offset = xz(end) - xz(both.from);
            const double y = both.from.y + (both.to.y - both.from.y) * dot(offset, line) * per_meter * per_meter;
            both.slack = std::max(both.slack, part->slack + std::abs(cross(line, offset)) * per_meter);
            both.height_slack = std::max(both.height_slack, part->height_slack + std::abs(end.y - y));
            if (both.slack > most_slack || both.height_slack > most_height_slack) return std::nullopt;
        }
    }
    return both;
}

Bounds bounds_of_barrier(const Barrier& barrier) {
    Bounds box;
    box.add(barrier.from);
    box.add(barrier.to);
    return box;
}

double squared_length_of(const Barrier& barrier) {
    const Vec2 along = xz(barrier.to) - xz(barrier.from);
    return dot(along, along);
}

/// Sweeps along X, offering each barrier to the earlier ones that reach it.
void merge_with_slack(std::vector<Barrier>& barriers, double most_slack, double most_height_slack) {
    std::ranges::stable_sort(barriers, {},
                             [](const Barrier& barrier) { return std::min(barrier.from.x, barrier.to.x); });
    struct Open {
        Bounds reach;
        Barrier barrier;
    };
    const Vec3 margin{widest_gap, most_height_slack, widest_gap};
    std::vector<Open> open;
    std::vector<Barrier> merged;
    for (Barrier barrier : barriers) {
        const Bounds box = bounds_of_barrier(barrier);
        for (std::size_t i = open.size(); i-- > 0;) {
            if (open[i].reach.max.x < box.min.x) {
                merged.push_back(open[i].barrier);
            } else {
                if (!open[i].reach.overlaps(box)) continue;
                const Barrier& other = open[i].barrier;
                const auto both = squared_length_of(other) >= squared_length_of(barrier)
                                      ? joined(other, barrier, most_slack, most_height_slack)
                                      : joined(barrier, other, most_slack, most_height_slack);
                if (!both) continue;
                barrier = *both;
            }
            open[i] = open.back();
            open.pop_back();
        }
        open.push_back({bounds_of_barrier(barrier).grown(margin), barrier});
    }
    for (const Open& rest : open) merged.push_back(rest.barrier);
    barriers = std::move(merged);
}

}  // namespace

void merge_barriers(std::vector<Barrier>& barriers, const AgentLimits& agent) {
    // Straight walls are made whole first, so that a curve or a corner cannot use up their slack.
    merge_with_slack(barriers, 0.0004, 0.2 * agent.height);
    merge_with_slack(barriers, most_barrier_slack, 0.2 * agent.height);
}

}  // namespace nav
