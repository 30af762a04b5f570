#pragma once

#include <vector>

#include "nav/bake/keepouts.h"
#include "nav/bake/strips.h"

namespace nav {

/// Takes the agent's radius off the ground, by cutting each strip with the keepouts that reach it on foot.
class Erosion {
public:
    /// Clears the cutter, and finds out which keepouts concern which strip.
    void prepare(const Surface& surface, const Strips& strips, const TileFrame& frame, double radius, Cutter& cutter);

    /// Appends what is left of a strip inside the tile.
    void erode(const Strips& strips, std::uint32_t strip, const TileFrame& frame, Cutter& cutter,
               std::vector<Cutter::Piece>& pieces);

private:
    void spread(const Surface& surface, std::uint32_t barrier, const Strips& strips, const TileFrame& frame,
                double reach);

    Keepouts keepouts_;
    std::vector<Vec2> borders_;  ///< The least corner of cell (i, i). Lines `2i` and `2i + 1` run through it.
    std::vector<std::vector<std::uint32_t>> shapes_of_;
    std::vector<std::uint32_t> reached_by_;
    std::vector<std::uint32_t> open_;
    std::vector<Cutter::Piece> cut_off_;
};

}  // namespace nav
