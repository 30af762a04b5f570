#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "nav/core/math.h"

namespace nav {

/// An index into the table of area types that `area_types()` makes. 0 is plain ground.
using AreaId = std::uint16_t;

/// The flag of a shut door. Queries avoid it unless their filter says otherwise. The other bits are the game's.
inline constexpr std::uint32_t flag_shut = 1;

/// A kind of ground.
struct AreaType {
    std::string name;
    double cost = 1;  ///< Multiplies distance.
    std::uint32_t flags = 0;
    bool operator==(const AreaType&) const = default;
};

/// A triangle faces the side from which `cross(b - a, c - a)` points away; floors face up.
using Triangle = std::array<Vec3, 3>;

/// The fixed geometry of a world, in meters with Y up. It need not be welded, closed or free of overlaps.
struct Level {
    std::vector<Vec3> vertices;
    std::vector<std::array<std::uint32_t, 3>> triangles;
    /// Empty, or for each triangle 0 for plain ground or 1 plus an index into `areas`.
    std::vector<AreaId> triangle_areas;
    std::vector<AreaType> areas;

    [[nodiscard]] Triangle triangle(std::size_t index) const {
        const auto& [a, b, c] = triangles[index];
        return {vertices[a], vertices[b], vertices[c]};
    }
    /// Of the vertices that triangles use.
    [[nodiscard]] Bounds bounds() const {
        Bounds all;
        for (const auto& corners : triangles) {
            for (const std::uint32_t corner : corners) all.add(vertices[corner]);
        }
        return all;
    }
};

}  // namespace nav
