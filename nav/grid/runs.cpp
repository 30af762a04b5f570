#include "nav/grid/runs.h"

namespace nav {
namespace {

void add_run(std::vector<Run>& runs, const Run& run) {
    if (runs.empty() || run.crossing || runs.back().direction != run.direction) return runs.push_back(run);
    runs.back().end = run.end;
    runs.back().steps += run.steps;
}

/// Moves `node` on, and returns the cost: infinite if a wall is in the way.
double take_steps(const GridSpace& space, NodeId& node, unsigned direction, std::uint32_t steps) {
    double cost = 0;
    for (; steps > 0; --steps) {
        if (!allows(space.cells().moves(node), direction)) return infinity;
        cost += space.cost_of(node, direction);
        node = space.cells().neighbor(node, direction);
    }
    return cost;
}

/// Runs in a row that use two directions at most.
struct Stretch {
    /// False if the run does not fit.
    bool add(const GridSpace& space, const Run& run) {
        if (run.crossing) return false;
        const std::size_t kind = steps[0] == 0 || run.direction == directions[0] ? 0 : 1;
        if (steps[kind] > 0 && run.direction != directions[kind]) return false;
        directions[kind] = run.direction;
        steps[kind] += run.steps;
        cost += space.cells().has_areas() ? take_steps(space, end, run.direction, run.steps)
                                          : GridSpace::step_length(run.direction) * run.steps;
        end = run.end;
        return true;
    }

    NodeId start = 0;
    NodeId end = start;
    std::array<unsigned, 2> directions{};
    std::array<std::uint32_t, 2> steps{};
    double cost = 0;
};

/// The runs of a stretch with its rarer steps spread evenly among the others, as in Bresenham's line. False if they
/// meet a wall or cost more.
bool mix_evenly(const GridSpace& space, const Stretch& stretch, std::vector<Run>& mixed) {
    const std::size_t common = stretch.steps[0] >= stretch.steps[1] ? 0 : 1;
    const std::uint32_t rare_steps = stretch.steps[1 - common];
    const double between = static_cast<double>(stretch.steps[common]) / rare_steps;
    NodeId node = stretch.start;
    double allowance = stretch.cost * (1 + 1e-12);
    const auto take = [&](unsigned direction, std::uint32_t steps) {
        allowance -= take_steps(space, node, direction, steps);
        if (steps > 0) mixed.push_back({node, direction, steps});
        return allowance >= 0;
    };
    mixed.clear();
    std::uint32_t done = 0;
    for (std::uint32_t i = 0; i < rare_steps; ++i) {
        const auto due = static_cast<std::uint32_t>(between * (i + 0.5) + 0.25);
        if (!take(stretch.directions[common], due - done) || !take(stretch.directions[1 - common], 1)) return false;
        done = due;
    }
    return take(stretch.directions[common], stretch.steps[common] - done) && node == stretch.end;
}

}  // namespace

const GridCrossing* crossing_taken(const GridSpace& space, const SearchTree& tree, NodeId from, NodeId to) {
    if (space.grid().crossings().empty()) return nullptr;
    for (const GridCrossing& crossing : space.grid().crossings_from(from)) {
        if (crossing.to.node == to && tree[from].cost + space.cost_of(crossing) == tree[to].cost) return &crossing;
    }
    return nullptr;
}

std::vector<Run> runs_of(const GridSpace& space, std::span<const NodeId> path, const SearchTree& tree) {
    const GridCells& cells = space.cells();
    std::vector<Run> runs;
    runs.reserve(2 * std::min<std::size_t>(path.size(), 256));
    for (std::size_t i = 1; i < path.size(); ++i) {
        if (const GridCrossing* crossing = crossing_taken(space, tree, path[i - 1], path[i])) {
            add_run(runs, {.end = path[i], .crossing = crossing});
            continue;
        }
        const CellCoord from = cells.coord_of(path[i - 1]);
        const CellCoord to = cells.coord_of(path[i]);
        const int x = to.x - from.x;
        const int z = to.z - from.z;
        const auto diagonal = static_cast<std::uint32_t>(std::min(std::abs(x), std::abs(z)));
        const auto straight = static_cast<std::uint32_t>(std::max(std::abs(x), std::abs(z))) - diagonal;
        if (diagonal > 0) {
            const unsigned direction = direction_toward(x, z);
            add_run(runs,
                    {straight > 0 ? path[i - 1] + diagonal * cells.offset(direction) : path[i], direction, diagonal});
        }
        if (straight > 0) {
            add_run(runs,
                    {path[i], std::abs(x) > std::abs(z) ? direction_toward(x, 0) : direction_toward(0, z), straight});
        }
    }
    return runs;
}

std::vector<Run> straightened(const GridSpace& space, NodeId start, std::span<const Run> runs) {
    constexpr int tries = 3;  // A longer line may be free where a shorter one is not.
    std::vector<Run> result;
    std::vector<Run> best;
    std::vector<Run> mixed;
    for (std::size_t first = 0; first < runs.size();) {
        Stretch stretch{first == 0 ? start : runs[first - 1].end};
        best.assign(1, runs[first]);
        std::size_t end = first + 1;
        if (stretch.add(space, runs[first])) {
            for (std::size_t last = end; last < std::min(runs.size(), end + tries) && stretch.add(space, runs[last]);
                 ++last) {
                if (!mix_evenly(space, stretch, mixed)) continue;
                std::swap(best, mixed);
                end = last + 1;
            }
        }
        for (const Run& run : best) add_run(result, run);
        first = end;
    }
    return result;
}

}  // namespace nav
