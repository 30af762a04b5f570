#pragma once

#include "engine/view.h"

namespace engine {

/// An upright, lit cylinder with a visible front. Thousands are drawn in one call.
struct Figure {
    Vec3 feet{0};
    Vec2 heading{1, 0};  ///< The X and Z of the way it faces, of length 1.
    double lean = 0;     ///< Radians about the heading; positive tips the top toward (-heading.y, heading.x).
    double radius = 0.3;
    double height = 1.8;
    Rgba color;
    bool operator==(const Figure&) const = default;
};

}  // namespace engine
