#pragma once

#include <string>

#include "nav/mesh/navmesh.h"

namespace nav::test {

/// The first thing in which two meshes differ, in their tiles or in all that is derived from them. Empty if none.
[[nodiscard]] std::string mesh_difference(const NavMesh& a, const NavMesh& b);

}  // namespace nav::test
