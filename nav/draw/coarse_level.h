#pragma once

#include "nav/draw/draw_list.h"
#include "nav/mesh/navmesh.h"
#include "nav/search/route.h"

namespace nav {

/// What `fast` plans on: the stops of each tile, and a straight line for each walk between two of them. In a world
/// with too many walks to tell apart, only the stops are drawn.
void draw_coarse_level(DrawList& out, const NavMesh& mesh, const Filter& filter);

}  // namespace nav
