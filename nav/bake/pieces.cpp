#include "nav/bake/pieces.h"

namespace nav {
namespace {

/// A corner nearer than this to a line, in meters, is on it.
constexpr double on_line = 1e-10;

}  // namespace

Cutter::Piece Cutter::add_piece(std::span<const Corner> corners) {
    Piece piece{.first = static_cast<std::uint32_t>(corners_.size()),
                .count = static_cast<std::uint32_t>(corners.size())};
    for (const Corner& corner : corners) piece.extent.add(corner.position);
    corners_.insert(corners_.end(), corners.begin(), corners.end());
    return piece;
}

Vec2 Cutter::center(const Piece& piece) const {
    Vec2 sum{0};
    for (const Corner& corner : corners(piece)) sum += corner.position;
    return sum / static_cast<double>(piece.count);
}

/// The part beyond the line (`side` 1) or inside it (-1), by the distances in `beyond_`.
Cutter::Piece Cutter::part(const Piece& piece, std::uint32_t line, double side) {
    Piece result{.first = static_cast<std::uint32_t>(corners_.size()), .area = piece.area, .facet = piece.facet};
    const auto add = [&](const Vec2& position, std::uint32_t edge_line) {
        corners_.push_back({position, edge_line});
        result.extent.add(position);
        ++result.count;
    };
    for (std::uint32_t i = 0; i < piece.count; ++i) {
        const std::uint32_t next = i + 1 == piece.count ? 0 : i + 1;
        const Corner corner = corners_[piece.first + i];
        const double here = beyond_[i] * side;
        const double there = beyond_[next] * side;
        if (here >= 0) add(corner.position, here == 0 && there < 0 ? line : corner.line);
        if (here * there < 0) {
            add(lerp(corner.position, corners_[piece.first + next].position, here / (here - there)),
                here > 0 ? line : corner.line);
        }
    }
    return result;
}

std::optional<Cutter::Piece> Cutter::cut(const Piece& piece, std::span<const std::uint32_t> lines,
                                         std::vector<Piece>& outside) {
    for (const std::uint32_t number : lines) {
        const auto is_inside = [&](const Corner& corner) { return lines_[number].beyond(corner.position) < -on_line; };
        if (std::ranges::none_of(corners(piece), is_inside)) return std::nullopt;
    }
    const std::size_t outside_before = outside.size();
    const std::size_t corners_before = corners_.size();
    Piece inside = piece;
    for (const std::uint32_t number : lines) {
        if (beyond_.size() < inside.count) beyond_.resize(2 * std::size_t{inside.count});
        double least = infinity;
        double most = -infinity;
        for (std::uint32_t i = 0; i < inside.count; ++i) {
            const double beyond = lines_[number].beyond(corners_[inside.first + i].position);
            beyond_[i] = std::abs(beyond) <= on_line ? 0 : beyond;
            least = std::min(least, beyond_[i]);
            most = std::max(most, beyond_[i]);
        }
        if (least >= 0) {
            outside.resize(outside_before);
            corners_.resize(corners_before);
            return std::nullopt;
        }
        if (most <= 0) continue;
        outside.push_back(part(inside, number, 1));
        inside = part(inside, number, -1);
    }
    return inside;
}

}  // namespace nav
