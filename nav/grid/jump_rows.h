#pragma once

#include <bit>
#include <cstring>
#include <span>

#include "nav/grid/bit_rows.h"

namespace nav {

/// The bit rows of a grid's lowest cells, turned so that a straight run in any direction is a run of rising bits.
/// They hold no distances: each bit depends only on the cells around it, and they are made a word at a time.
class JumpRows {
public:
    /// The rows that run in one straight direction.
    class Lane {
    public:
        [[nodiscard]] std::size_t index_of(CellCoord coord) const { return origin_ + step(coord); }
        /// What a step adds to an index.
        [[nodiscard]] std::size_t step(CellCoord offset) const {
            return static_cast<std::size_t>(offset.x) * per_x_ + static_cast<std::size_t>(offset.z) * per_z_;
        }
        [[nodiscard]] bool is_open(std::size_t index) const { return (open_[index / 64] >> index % 64 & 1) != 0; }

        /// The steps from a cell to the next one that is blocked, special, or just past a corner.
        [[nodiscard]] std::size_t run(std::size_t index) const {
            for (std::size_t next = index + 1;; next += 56) {
                static_assert(std::endian::native == std::endian::little);
                std::uint64_t bits = 0;  // Read from the nearest byte, so that at least 56 of them lie ahead.
                std::memcpy(&bits, reinterpret_cast<const char*>(stops_.data()) + next / 8, sizeof bits);
                bits >>= next % 8;
                if (bits != 0) return next - index + static_cast<std::size_t>(std::countr_zero(bits));
            }
        }

    private:
        friend class JumpRows;
        std::vector<std::uint64_t> open_;
        std::vector<std::uint64_t> stops_;
        std::size_t origin_ = 0, per_x_ = 0, per_z_ = 0;
    };

    JumpRows(const BitRows& open, const BitRows& irregular, std::span<const CellCoord> link_ends);

    [[nodiscard]] const Lane& lane(unsigned direction) const { return lanes_[direction]; }

    /// A cell is special if a link ends on it, or if it or a neighbor is irregular. Around all others the grid is a
    /// plain, flat one, so a search may rely on its symmetry.
    [[nodiscard]] bool is_special(CellCoord coord) const { return any_special_ && special_.test(coord); }
    [[nodiscard]] bool any_special() const { return any_special_; }
    /// Roughly the cells from one stop to the next.
    [[nodiscard]] double spacing() const { return spacing_; }
    [[nodiscard]] std::size_t bytes() const { return 9 * special_.words.size() * sizeof(std::uint64_t); }

private:
    std::size_t fill_lane(unsigned direction, BitRows open, const BitRows& special);

    std::array<Lane, 4> lanes_;
    BitRows special_;
    bool any_special_ = false;
    double spacing_ = 1;
};

}  // namespace nav
