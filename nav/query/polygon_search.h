#pragma once

#include "nav/query/mesh_search.h"

namespace nav {

/// Chooses a corridor with one of the `GeneralAlgorithms`, a polygon being a node, and pulls the string through it.
[[nodiscard]] Route search_polygons(const MeshSearch& search, std::string_view algorithm);

/// The point at which a route takes a link. The link's other end must follow it.
inline RoutePoint takeoff_of(const Crossing& crossing) {
    return {{crossing.from, crossing.from_polygon.packed()}, LinkUse{crossing.link, crossing.kind}};
}

}  // namespace nav
