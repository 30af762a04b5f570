#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "nav/core/result.h"
#include "nav/core/scratch.h"
#include "nav/search/route.h"

namespace nav {

enum class MapKind : std::uint8_t { mesh, grid, waypoints };

[[nodiscard]] std::string_view name_of(MapKind kind);
[[nodiscard]] std::optional<MapKind> parse_map_kind(std::string_view name);

/// A search algorithm, as menus and flags know it.
struct AlgorithmInfo {
    std::string_view name;     ///< "astar"
    std::string_view label;    ///< "A*"
    std::string_view summary;  ///< One sentence on how it searches and what it guarantees.
    bool uses_heuristic = false;
    bool uses_neighborhood = false;
};

/// What grids, meshes and waypoint graphs all answer. A map never changes, so threads may share it.
class Map {
public:
    virtual ~Map() = default;

    [[nodiscard]] virtual MapKind kind() const = 0;
    /// The first is the default.
    [[nodiscard]] virtual std::span<const AlgorithmInfo> algorithms() const = 0;

    /// An unreachable goal is an answer: read `Route::status`. Fails only on a request that makes no sense here.
    virtual Result<Route> find_route(const RouteRequest& request, Scratch& scratch) const = 0;

    /// The nearest walkable place, if there is one within `reach` meters.
    [[nodiscard]] virtual std::optional<Place> snap(const Vec3& point, double reach) const = 0;

    /// The end of a straight walk over the ground, with its cost.
    struct Walk {
        Place end;
        double cost = 0;
    };
    /// Walks exactly straight, as seen from above. Nothing if the line leaves the walkable ground.
    [[nodiscard]] virtual std::optional<Walk> walk(const Place& from, const Vec2& to, const Filter& filter) const = 0;

    /// The distance from an agent's center to the nearest wall or drop, or `limit` if that is less.
    [[nodiscard]] virtual double clearance(const Place& place, double limit, Scratch& scratch) const = 0;
};

/// The map's algorithm of this name, or its default for an empty name. The error lists those that it has.
Result<const AlgorithmInfo*> find_algorithm(const Map& map, std::string_view name);

}  // namespace nav
