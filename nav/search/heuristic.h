#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "nav/search/route.h"

namespace nav {

/// The directions in which a map lets a route run. They decide which heuristics are safe.
enum class Movement : std::uint8_t { four_way, eight_way, any_angle };

inline constexpr std::array all_heuristics{Heuristic::manhattan, Heuristic::chebyshev, Heuristic::euclidean,
                                           Heuristic::octile, Heuristic::zero};

/// The square root of 2 to 30 binary places. Sums of it are exact, so equally long grid routes compare equal.
inline constexpr double diagonal_length = 1518500250 * 0x1p-30;

inline double octile_distance(double across, double along) {
    return std::max(across, along) + (diagonal_length - 1) * std::min(across, along);
}

/// The length that a heuristic expects of a route between two points that are `offset` apart.
inline double estimate_distance(Heuristic heuristic, const Vec2& offset) {
    const double x = std::abs(offset.x);
    const double z = std::abs(offset.y);
    switch (heuristic) {
        case Heuristic::octile:
            return octile_distance(x, z);
        case Heuristic::euclidean:
            return length(offset);
        case Heuristic::manhattan:
            return x + z;
        case Heuristic::chebyshev:
            return std::max(x, z);
        case Heuristic::zero:
            break;
    }
    return 0;
}

/// The heuristic that is exact on open ground.
[[nodiscard]] Heuristic tightest_heuristic(Movement movement);

/// Null if the heuristic never overestimates a route's length, or else a sentence that says why it can. Ground and
/// links that cost less than their length are the map's concern: it scales the estimate down to suit them.
[[nodiscard]] const char* overestimate_note(Heuristic heuristic, Movement movement);

[[nodiscard]] std::string_view name_of(Heuristic heuristic);
[[nodiscard]] std::optional<Heuristic> parse_heuristic(std::string_view name);
/// One sentence on what the heuristic measures.
[[nodiscard]] std::string_view summary_of(Heuristic heuristic);

}  // namespace nav
