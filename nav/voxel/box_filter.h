#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "nav/core/math.h"

namespace nav {

/// Finds the boxes that may overlap another, 64 at a time. Each axis is cut into slabs, and for each slab one row of
/// bits marks the boxes that start by then and one those that have not yet ended. A query intersects six rows.
class BoxFilter {
public:
    /// Boxes may reach beyond `range`. Those with near numbers should be near in space.
    template <class BoxOf>
    void build(std::size_t count, const Bounds& range, BoxOf box_of) {
        reset(count, range);
        for (std::size_t index = 0; index < count; ++index) {
            const Bounds& box = box_of(index);
            for (int axis = 0; axis < 3; ++axis) {
                mark(row_of(axis, false, box.min[axis]), index);
                mark(row_of(axis, true, box.max[axis]), index);
            }
        }
        accumulate();
    }

    /// Calls `visit` in order with the number of each box that overlaps `box`, and of some that come near.
    template <class Visit>
    void for_each_near(const Bounds& box, Visit visit) const {
        std::array<const std::uint64_t*, 6> rows;
        for (int axis = 0; axis < 3; ++axis) {
            rows[2 * axis] = bits_.data() + row_of(axis, false, box.max[axis]);
            rows[2 * axis + 1] = bits_.data() + row_of(axis, true, box.min[axis]);
        }
        const auto common = [&](std::size_t i) {
            return rows[0][i] & rows[1][i] & rows[2][i] & rows[3][i] & rows[4][i] & rows[5][i];
        };
        for (std::size_t summary = 0; summary < stride_ - words_; ++summary) {
            for (std::uint64_t words = common(words_ + summary); words != 0; words &= words - 1) {
                const std::size_t word = 64 * summary + static_cast<std::size_t>(std::countr_zero(words));
                for (std::uint64_t bits = common(word); bits != 0; bits &= bits - 1) {
                    visit(static_cast<std::uint32_t>(64 * word + static_cast<std::size_t>(std::countr_zero(bits))));
                }
            }
        }
    }

private:
    static constexpr std::size_t slabs = 64;

    void reset(std::size_t count, const Bounds& range);
    void accumulate();

    [[nodiscard]] std::size_t row_of(int axis, bool ends, double coordinate) const {
        const double slab = std::min(std::max((coordinate - start_[axis]) * slabs_per_meter_[axis], 0.0), slabs - 1.0);
        return (static_cast<std::size_t>(2 * axis + (ends ? 1 : 0)) * slabs + static_cast<unsigned>(slab)) * stride_;
    }
    void mark(std::size_t row, std::size_t index) {
        bits_[row + index / 64] |= std::uint64_t{1} << index % 64;
        bits_[row + words_ + index / 4096] |= std::uint64_t{1} << index / 64 % 64;
    }

    Vec3 start_{0};
    Vec3 slabs_per_meter_{0};
    std::size_t words_ = 0;   ///< A row has this many words with a bit for each box,
    std::size_t stride_ = 0;  ///< and up to this many with a bit for each of those words that is not 0.
    std::vector<std::uint64_t> bits_;
};

}  // namespace nav
