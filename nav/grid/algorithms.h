#pragma once

#include "nav/grid/grid_space.h"

namespace nav {

/// A search that only grids have. Each is a file of its own, and a line of the table in `find_route.cpp`.
struct GridAlgorithm {
    AlgorithmInfo info;
    Route (*find_route)(const GridSpace& space, Scratch& scratch);
};

[[nodiscard]] GridAlgorithm jump_point_search();
[[nodiscard]] GridAlgorithm theta_star();

/// Runs one of the `GeneralAlgorithms`.
[[nodiscard]] Route find_general_route(std::string_view algorithm, const GridSpace& space, Scratch& scratch);

}  // namespace nav
