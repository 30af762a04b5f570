#pragma once

#include "nav/core/math.h"

namespace nav {

/// A direction from some origin, which sorts offsets from that origin into left, right and in line.
/// The margin is above the rounding of `offset`, and below any offset that corners on the bake's lattice can have.
struct SightLine {
    Vec2 way{0};
    double margin = 0;

    SightLine() = default;
    explicit SightLine(const Vec2& direction, double meters = 1e-10)
        : way{direction}, margin{meters * (std::abs(direction.x) + std::abs(direction.y))} {}

    /// Positive to the left. It compares with `margin`.
    [[nodiscard]] double offset(const Vec2& point) const { return cross(way, point); }
    [[nodiscard]] bool is_left(const Vec2& point) const { return offset(point) > margin; }
    [[nodiscard]] bool is_right(const Vec2& point) const { return offset(point) < -margin; }
};

}  // namespace nav
