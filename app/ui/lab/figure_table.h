#pragma once

#include <span>

#include "app/ops/compare.h"

namespace app {

/// A row for each pane, with a bar behind each figure. `queries` is the number that the means are over.
void draw_figure_table(std::span<const Summary> rows, std::size_t queries, bool with_published);

}  // namespace app
