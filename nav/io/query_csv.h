#pragma once

#include <vector>

#include "nav/io/text_file.h"
#include "nav/scene/scene.h"

namespace nav {

/// Reads a table with the columns sx, sy, sz, gx, gy and gz, as people and spreadsheets write it: in any order and
/// letter case, among other columns, under title rows, and separated by commas, semicolons, tabs or bars.
Result<std::vector<Query>> parse_query_csv(const TextFile& file);

}  // namespace nav
