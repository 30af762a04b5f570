#pragma once

#include <memory>
#include <string>
#include <vector>

#include "nav/bake/bake.h"
#include "nav/query/mesh_map.h"
#include "nav/scene/scene.h"

// What a session derives from its scene. Each value is whole in itself and never changes, so background work may
// keep it. It can lag behind the scene: read the settings and props that it was made with from the value.

namespace nav {
class Grid;
class WaypointMap;
}  // namespace nav

namespace app {

struct DerivedMesh {
    std::shared_ptr<const nav::MeshMap> map;
    std::shared_ptr<const nav::Level> level;
    /// Null for a mesh that was read from a file: obstacles, areas and settings do not change that.
    std::shared_ptr<const nav::BakePlan> plan;
    nav::Props props;
    nav::StageTimes times{};       ///< Of the last whole bake, summed over its threads.
    double bake_milliseconds = 0;  ///< Its wall time.
    double milliseconds = 0;       ///< Of what made this value: that bake, or a rebake of some tiles.
    std::size_t baked_tiles = 0;   ///< How many that was.
    std::vector<std::string> warnings;

    [[nodiscard]] const nav::NavMesh& mesh() const { return map->mesh(); }
};

struct DerivedGrid {
    std::shared_ptr<const nav::Grid> map;
    std::shared_ptr<const nav::Level> level;
    nav::BakeSettings settings;
};

struct DerivedWaypoints {
    std::shared_ptr<const nav::WaypointMap> map;
};

/// How the present route is searched. It is no part of the scene, and has no undo.
struct SearchOptions {
    nav::MapKind map = nav::MapKind::mesh;
    std::string algorithm;  ///< Empty, or one that the map lacks, means its default.
    std::optional<nav::Heuristic> heuristic;
    int neighborhood = 8;
    nav::Filter filter;
    bool operator==(const SearchOptions&) const = default;
};

struct DerivedRoute {
    std::shared_ptr<const nav::Map> map;
    nav::RouteRequest request;  ///< Its algorithm is never empty.
    nav::Route route;
    std::vector<nav::RoutePoint> shortened;
    std::vector<nav::RoutePoint> smoothed;
    double search_milliseconds = 0;
};

}  // namespace app
