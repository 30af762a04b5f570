#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

namespace nav {

/// A point in the world: meters, Y up.
using Vec3 = glm::dvec3;
/// A point seen from above: `x` is the world's X and `y` is the world's Z.
using Vec2 = glm::dvec2;

inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr double pi = std::numbers::pi;

constexpr double radians(double angle) {
    return angle * pi / 180;
}
constexpr double degrees(double angle) {
    return angle * 180 / pi;
}

inline Vec2 xz(const Vec3& p) {
    return {p.x, p.z};
}
inline Vec3 at_height(const Vec2& p, double y) {
    return {p.x, y, p.y};
}

inline double dot(const Vec2& a, const Vec2& b) {
    return a.x * b.x + a.y * b.y;
}
inline double dot(const Vec3& a, const Vec3& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
/// Positive when `b` points to the left of `a`. "Left" and "counter-clockwise" always mean this sign.
inline double cross(const Vec2& a, const Vec2& b) {
    return a.x * b.y - a.y * b.x;
}
inline Vec3 cross(const Vec3& a, const Vec3& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline double length(const Vec2& v) {
    return std::sqrt(dot(v, v));
}
inline double length(const Vec3& v) {
    return std::sqrt(dot(v, v));
}
inline double distance(const Vec2& a, const Vec2& b) {
    return length(b - a);
}
inline double distance(const Vec3& a, const Vec3& b) {
    return length(b - a);
}
inline Vec2 lerp(const Vec2& a, const Vec2& b, double t) {
    return a + (b - a) * t;
}
inline Vec3 lerp(const Vec3& a, const Vec3& b, double t) {
    return a + (b - a) * t;
}
/// `v` turned a quarter to the left.
inline Vec2 left_of(const Vec2& v) {
    return {-v.y, v.x};
}
/// The unit vector along `v`, or zero if `v` is zero.
inline Vec2 direction_of(const Vec2& v) {
    const double size = length(v);
    return size > 0 ? v / size : Vec2{0, 0};
}
inline bool is_finite(const Vec3& p) {
    return std::isfinite(p.x) && std::isfinite(p.y) && std::isfinite(p.z);
}

/// An axis-aligned box. It starts empty.
struct Bounds {
    Vec3 min{infinity};
    Vec3 max{-infinity};

    void add(const Vec3& p) {
        min = {std::min(min.x, p.x), std::min(min.y, p.y), std::min(min.z, p.z)};
        max = {std::max(max.x, p.x), std::max(max.y, p.y), std::max(max.z, p.z)};
    }
    void add(const Bounds& other) {
        if (other.empty()) return;
        add(other.min);
        add(other.max);
    }
    [[nodiscard]] bool empty() const { return min.x > max.x; }
    [[nodiscard]] Vec3 center() const { return (min + max) * 0.5; }
    [[nodiscard]] Vec3 size() const { return max - min; }
    [[nodiscard]] Bounds grown(const Vec3& margin) const { return {min - margin, max + margin}; }
    [[nodiscard]] bool overlaps_xz(const Bounds& other) const {
        return min.x <= other.max.x && other.min.x <= max.x && min.z <= other.max.z && other.min.z <= max.z;
    }
    [[nodiscard]] bool overlaps(const Bounds& other) const {
        return overlaps_xz(other) && min.y <= other.max.y && other.min.y <= max.y;
    }
    bool operator==(const Bounds&) const = default;
};

}  // namespace nav
