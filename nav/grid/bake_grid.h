#pragma once

#include "nav/grid/grid.h"
#include "nav/scene/settings.h"

namespace nav {

/// In constant time: refuses a cell size at which a level of these bounds has more than `Grid::most_cells`.
Result<> check_grid_size(const Bounds& level, const BakeSettings& settings);

/// Makes the grid of a level: the cells that lie wholly a radius away from all walls, drops and obstacles. The result
/// is the same for any thread count. If no cell is walkable it fails. It generates no drops and jumps; append those
/// of a mesh to `props.links`.
Result<Grid> bake_grid(std::shared_ptr<const Level> level, const Props& props, const BakeSettings& settings,
                       const GridOptions& options = {});

}  // namespace nav
