#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "nav/core/math.h"
#include "nav/scene/props.h"

namespace nav {

class SearchListener;

enum class Status : std::uint8_t { reached, unreachable, off_map, out_of_budget };
enum class Heuristic : std::uint8_t { manhattan, chebyshev, euclidean, octile, zero };

/// A position on a map, with the cell or polygon that it is in, which tells storeys apart.
struct Place {
    Vec3 position{0};
    std::uint64_t node = 0;  ///< Has a meaning only to the map that gave it.
};

/// Changes what ground costs, and what may be entered, for one query.
struct Filter {
    struct Cost {
        std::string area;
        double cost = 1;
        bool operator==(const Cost&) const = default;
    };
    std::vector<Cost> costs;
    std::uint32_t excluded_flags = flag_shut;
    bool operator==(const Filter&) const = default;
};

struct RouteRequest {
    Vec3 start{0};
    Vec3 goal{0};
    std::string algorithm;               ///< Empty for the map's default.
    std::optional<Heuristic> heuristic;  ///< Unless given, the tightest one that never overestimates.
    int neighborhood = 8;                ///< 4 or 8, on grids.
    Filter filter;
    double snap_distance = 2;  ///< An end farther than this from the map is `off_map`.
    std::size_t budget = std::numeric_limits<std::size_t>::max();  ///< Nodes that may be expanded.
    bool approach = true;                ///< Whether to lead to the nearest reachable spot of an unreachable goal.
    SearchListener* listener = nullptr;  ///< Watches the search.
};

/// The link that a route takes from one of its points to the next.
struct LinkUse {
    std::uint32_t index = 0;  ///< Into `Props::links`; generated links follow those.
    LinkKind kind = LinkKind::jump;
};

struct RoutePoint : Place {
    std::optional<LinkUse> link;
};

struct Route {
    Status status = Status::off_map;
    /// From the snapped start to the snapped goal; every segment is walkable or a link. When the goal is
    /// unreachable they lead to the nearest reachable spot. Empty for `off_map` and `out_of_budget`.
    std::vector<RoutePoint> points;
    double length = 0;
    double length_xz = 0;
    double cost = 0;
    /// Whether no route that the map allows costs less. If not, `note` says why.
    bool optimal = false;
    const char* note = "";
    std::size_t expanded = 0;
};

/// "reached", "unreachable", "off_map" or "out_of_budget".
[[nodiscard]] std::string_view name_of(Status status);

/// Sets `length` and `length_xz` from the points. A link counts as the straight line between its ends.
void measure(Route& route);

/// Names the first field that no map can use: a number that is not finite or out of its range.
Result<> validate(const RouteRequest& request);

/// What a meter of this ground costs under the filter: `infinity` if it may not be entered.
[[nodiscard]] double cost_of(const AreaType& area, const Filter& filter);
/// `cost_of` each area, by `AreaId`.
[[nodiscard]] std::vector<double> area_costs(std::span<const AreaType> areas, const Filter& filter);

}  // namespace nav
