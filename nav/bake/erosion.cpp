#include "nav/bake/erosion.h"

#include <utility>

namespace nav {

void Erosion::prepare(const Surface& surface, const Strips& strips, const TileFrame& frame, double radius,
                      Cutter& cutter) {
    cutter.clear();
    borders_.clear();
    for (int i = 0; i <= frame.window().width; ++i) {
        borders_.push_back(frame.cell_corner(i, i));
        cutter.add_line({{1, 0}, borders_.back().x, true});
        cutter.add_line({{0, 1}, borders_.back().y, true});
    }
    keepouts_.build(surface.barriers, radius, frame, cutter);

    if (shapes_of_.size() < strips.size()) shapes_of_.resize(strips.size());
    for (std::uint32_t strip = 0; strip < strips.size(); ++strip) shapes_of_[strip].clear();
    reached_by_.assign(strips.size(), Strips::none);
    for (std::uint32_t barrier = 0; barrier < surface.barriers.size(); ++barrier) {
        spread(surface, barrier, strips, frame, radius + most_corner_excess);
    }
}

/// Goes from the barrier's footings through the portals that are within reach of it.
void Erosion::spread(const Surface& surface, std::uint32_t barrier, const Strips& strips, const TileFrame& frame,
                     double reach) {
    const Vec2 from = frame.local(xz(surface.barriers[barrier].from));
    const Vec2 to = frame.local(xz(surface.barriers[barrier].to));
    const Vec2 along = direction_of(to - from);
    Extent near;
    near.add(from);
    near.add(to);
    near = {near.min - reach, near.max + reach};
    const auto corner = [&](int x, int z) {
        return Vec2{borders_[static_cast<std::size_t>(x)].x, borders_[static_cast<std::size_t>(z)].y};
    };
    const auto is_near = [&](const Strips::Portal& portal) {
        const Extent line{corner(portal.x0, portal.z), corner(portal.x1, portal.z)};
        if (!line.overlaps(near)) return false;
        const double first = cross(along, line.min - from);
        const double last = cross(along, line.max - from);
        return std::min(first, last) < reach && std::max(first, last) > -reach;
    };
    const auto reach_strip = [&](std::uint32_t strip) {
        if (std::exchange(reached_by_[strip], barrier) != barrier) open_.push_back(strip);
    };

    for (const Footings::Footing& footing : surface.footings.of(barrier)) reach_strip(strips.strip_of(footing.floor));
    while (!open_.empty()) {
        const std::uint32_t number = open_.back();
        open_.pop_back();
        for (const Strips::Portal& portal : strips.portals_of(number)) {
            if (reached_by_[portal.to] != barrier && is_near(portal)) reach_strip(portal.to);
        }
        const Strips::Strip& strip = strips[number];
        if (strip.region == Strips::none) continue;
        const Extent extent{corner(strip.x0, strip.z0), corner(strip.x1, strip.z1)};
        for (const std::uint32_t shape : {barrier, keepouts_.wedges_of(barrier)[0], keepouts_.wedges_of(barrier)[1]}) {
            if (shape != Strips::none && keepouts_[shape].extent.overlaps(extent)) shapes_of_[number].push_back(shape);
        }
    }
}

void Erosion::erode(const Strips& strips, std::uint32_t number, const TileFrame& frame, Cutter& cutter,
                    std::vector<Cutter::Piece>& pieces) {
    const auto in_tile = [&](int cell) {
        return static_cast<std::uint32_t>(std::clamp(cell, frame.begin(), frame.end()));
    };
    const Strips::Strip& strip = strips[number];
    const std::uint32_t x0 = in_tile(strip.x0), x1 = in_tile(strip.x1), z0 = in_tile(strip.z0), z1 = in_tile(strip.z1);
    const std::array<Cutter::Corner, 4> rectangle{{{{borders_[x0].x, borders_[z0].y}, 2 * z0 + 1},
                                                   {{borders_[x1].x, borders_[z0].y}, 2 * x1},
                                                   {{borders_[x1].x, borders_[z1].y}, 2 * z1 + 1},
                                                   {{borders_[x0].x, borders_[z1].y}, 2 * x0}}};
    const std::size_t first = pieces.size();
    pieces.push_back(cutter.add_piece(rectangle));

    // In this order the rectangles come first, and leave most wedges nothing to cut.
    std::vector<std::uint32_t>& shapes = shapes_of_[number];
    std::ranges::sort(shapes);
    shapes.erase(std::unique(shapes.begin(), shapes.end()), shapes.end());
    for (const std::uint32_t shape_number : shapes) {
        const Keepouts::Shape& shape = keepouts_[shape_number];
        cut_off_.clear();
        for (std::size_t i = pieces.size(); i-- > first;) {
            if (!pieces[i].extent.overlaps(shape.extent) || !cutter.cut(pieces[i], keepouts_.lines(shape), cut_off_))
                continue;
            pieces[i] = pieces.back();
            pieces.pop_back();
        }
        pieces.insert(pieces.end(), cut_off_.begin(), cut_off_.end());
    }
}

}  // namespace nav
