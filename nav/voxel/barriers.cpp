// Walkable ground ends in two ways. A floor has a rim that no other floor continues within a step, or something
// reaches into the space that the agent's body needs above it, from the climb limit up to its height. Both give
// straight lines. Each is then checked a crack's width to its open side, and kept only where that floor is the
// ground there: the floor under a staircase has no say on the stairs.
#include "nav/voxel/barriers.h"

#include "nav/geometry/plane.h"
#include "nav/voxel/intervals.h"

namespace nav {
namespace {

/// Floors less than this far above one another, in meters, are the same floor.
constexpr double same_floor = 0.0005;
constexpr double shortest_barrier = 0.0005;

struct Segment {
    Vec2 from;
    Vec2 to;

    [[nodiscard]] Segment moved(const Vec2& by) const { return {from + by, to + by}; }
};

/// The part of a segment that lies over a facet grown by `margin`.
Interval part_over(const Facet& facet, const Segment& segment, double margin, Interval part = {}) {
    for (std::size_t i = 0; i < 3 && !part.empty(); ++i) {
        const Vec2 a = xz(facet.corners[i]);
        const Vec2 b = xz(facet.corners[i == 2 ? 0 : i + 1]);
        const double at_start = orientation(a, b, segment.from);
        const double at_end = orientation(a, b, segment.to);
        if (at_start >= 0 && at_end >= 0) continue;
        const double slack = margin * distance(a, b);
        part.keep_nonnegative(at_start + slack, at_end + slack);
    }
    if (part.empty()) return part;
    // A sharp corner would grow into a long spike.
    part.keep_between(segment.from.x, segment.to.x, facet.bounds.min.x - margin, facet.bounds.max.x + margin);
    part.keep_between(segment.from.y, segment.to.y, facet.bounds.min.z - margin, facet.bounds.max.z + margin);
    return part;
}

/// A corner of something above a floor, seen from above.
struct RaisedCorner {
    Vec2 position;
    double rise;  ///< Above the floor.
    bool open;    ///< Whether the edge to the next corner can be part of an outline.
};

/// Keeps the part of a convex polygon whose rise, times `sign`, is at least `limit` times `sign`.
void clip_by_rise(const std::vector<RaisedCorner>& polygon, double limit, double sign,
                  std::vector<RaisedCorner>& kept) {
    kept.clear();
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const RaisedCorner& a = polygon[i];
        const RaisedCorner& b = polygon[i + 1 == polygon.size() ? 0 : i + 1];
        const bool a_inside = (a.rise - limit) * sign >= 0;
        if (a_inside) kept.push_back(a);
        if (a_inside != ((b.rise - limit) * sign >= 0)) {
            kept.push_back(
                {lerp(a.position, b.position, (limit - a.rise) / (b.rise - a.rise)), limit, a_inside || a.open});
        }
    }
}

class BarrierFinder {
public:
    BarrierFinder(const Facets& facets, const AgentLimits& agent, std::vector<Barrier>& barriers)
        : facets_{facets}, agent_{agent}, barriers_{barriers} {}

    void search(const Facet& floor) {
        floor_ = &floor;
        for (std::size_t i = 0; i < 3; ++i) {
            if (floor.is_open(i)) add_rim({xz(floor.corners[i]), xz(floor.corners[(i + 1) % 3])});
        }
        const Bounds around = floor.bounds.grown(Vec3{crack_width, 0, crack_width});
        const Bounds body{around.min + Vec3{0, agent_.climb, 0}, around.max + Vec3{0, agent_.height, 0}};
        facets_.for_each_in(body, [&](std::uint32_t number) { add_facet(facets_[number]); });
        for (const Prism& prism : facets_.obstacles()) {
            if (prism.bounds.overlaps({around.min, body.max})) add_obstacle(prism);
        }
    }

private:
    void add_facet(const Facet& facet) {
        std::array<double, 3> rises;
        for (std::size_t i = 0; i < 3; ++i) rises[i] = facet.corners[i].y - floor_->height_at(xz(facet.corners[i]));
        const auto [lowest, highest] = std::minmax({rises[0], rises[1], rises[2]});
        if (highest <= agent_.climb || lowest >= agent_.height) return;
        polygon_.clear();
        for (std::size_t i = 0; i < 3; ++i) polygon_.push_back({xz(facet.corners[i]), rises[i], facet.is_open(i)});
        clip_polygon(agent_.climb, agent_.height);
        if (facet.facing == Facing::wall) return add_wall();
        add_polygon();
    }

    void add_obstacle(const Prism& prism) {
        polygon_.clear();
        for (const Vec2& corner : prism.outline) polygon_.push_back({corner, -floor_->height_at(corner), true});
        clip_polygon(least_obstacle_height - prism.bounds.max.y, agent_.height - prism.bounds.min.y);
        add_polygon();
    }

    void clip_polygon(double least_rise, double most_rise) {
        clip_by_rise(polygon_, least_rise, 1, clipped_);
        clip_by_rise(clipped_, most_rise, -1, polygon_);
    }

    void add_polygon() {
        for (std::size_t i = 0; i < polygon_.size(); ++i) {
            const Vec2& next = polygon_[i + 1 == polygon_.size() ? 0 : i + 1].position;
            if (polygon_[i].open) add_foot({next, polygon_[i].position});
        }
    }

    void add_wall() {
        if (polygon_.empty()) return;
        const auto farthest_from = [&](const Vec2& point) {
            const auto away = [&](const RaisedCorner& corner) {
                return dot(corner.position - point, corner.position - point);
            };
            return std::ranges::max(polygon_, {}, away).position;
        };
        const Vec2 a = farthest_from(polygon_[0].position);
        const Vec2 b = farthest_from(a);
        if (!add_foot({a, b})) add_foot({b, a});
    }

    /// Adds the edge of something in the way, which has the floor on its left. Says whether all of it is a barrier.
    bool add_foot(const Segment& edge) {
        const Segment probe = edge.moved(left_of(direction_of(edge.to - edge.from)) * crack_width);
        const Interval whole = part_over(*floor_, probe, 1e-7, part_in_window(edge));
        if (whole.empty()) return false;
        parts_.assign(1, whole);
        drop_hidden_parts(probe, whole);
        add_parts(edge, whole);
        return parts_.size() == 1 && parts_[0].low == 0 && parts_[0].high == 1;
    }

    /// Adds an edge of the floor itself, which has the floor on its left.
    void add_rim(const Segment& edge) {
        const Interval whole = part_in_window(edge);
        if (whole.empty()) return;
        const Vec2 inward = left_of(direction_of(edge.to - edge.from));
        const Segment beyond = edge.moved(inward * (-0.51 * crack_width));
        parts_.assign(1, whole);
        for_each_along(beyond, whole, -agent_.climb, agent_.climb, [&](const Facet& other) {
            if (other.facing != Facing::floor || &other == floor_) return;
            subtract(parts_,
                     part_over(other, beyond, crack_width / 2, part_within(other, edge, -agent_.climb, agent_.climb)));
        });
        if (!parts_.empty()) drop_hidden_parts(edge.moved(inward * crack_width), whole);
        add_parts(edge, whole);
    }

    /// Drops the parts along which the floor is covered by another or has no headroom.
    void drop_hidden_parts(const Segment& probe, const Interval& whole) {
        for_each_along(probe, whole, same_floor, agent_.height, [&](const Facet& other) {
            if (other.facing == Facing::wall) return;
            const bool covers = other.facing == Facing::floor;
            const Interval in_the_way = part_within(other, probe, covers ? same_floor : agent_.climb, agent_.height);
            subtract(parts_, part_over(other, probe, covers ? crack_width / 2 : 1e-7, in_the_way));
        });
    }

    /// Visits the facets that may lie between two heights above the floor, along part of a segment.
    template <class Visit>
    void for_each_along(const Segment& segment, const Interval& part, double least, double most, Visit visit) {
        Bounds box;
        for (const double t : {part.low, part.high}) {
            const Vec2 point = lerp(segment.from, segment.to, t);
            box.add(at_height(point, floor_->height_at(point)));
        }
        box.min += Vec3{-crack_width / 2, least, -crack_width / 2};
        box.max += Vec3{crack_width / 2, most, crack_width / 2};
        facets_.for_each_in(box, [&](std::uint32_t number) {
            if (!parts_.empty()) visit(facets_[number]);
        });
    }

    /// The part of a segment along which the plane of `other` lies between two heights above the floor.
    [[nodiscard]] Interval part_within(const Facet& other, const Segment& segment, double least, double most) const {
        Interval part;
        part.keep_between(other.height_at(segment.from) - floor_->height_at(segment.from),
                          other.height_at(segment.to) - floor_->height_at(segment.to), least, most);
        return part;
    }

    [[nodiscard]] Interval part_in_window(const Segment& segment) const {
        if (segment.from == segment.to) return {0, 0};
        Interval part;
        part.keep_between(segment.from.x, segment.to.x, facets_.extent().min.x, facets_.extent().max.x);
        part.keep_between(segment.from.y, segment.to.y, facets_.extent().min.z, facets_.extent().max.z);
        return part;
    }

    /// Gives each part back what growing the other floors over their cracks took from its ends.
    void add_parts(const Segment& edge, const Interval& whole) {
        const double size = distance(edge.from, edge.to);
        for (const Interval& part : parts_) {
            if ((part.high - part.low) * size < shortest_barrier) continue;
            const Vec2 from = lerp(edge.from, edge.to, std::max(whole.low, part.low - crack_width / 2 / size));
            const Vec2 to = lerp(edge.from, edge.to, std::min(whole.high, part.high + crack_width / 2 / size));
            barriers_.push_back({at_height(from, floor_->height_at(from)), at_height(to, floor_->height_at(to))});
        }
    }

    const Facets& facets_;
    AgentLimits agent_;
    std::vector<Barrier>& barriers_;
    const Facet* floor_ = nullptr;
    std::vector<RaisedCorner> polygon_;
    std::vector<RaisedCorner> clipped_;
    std::vector<Interval> parts_;
};

}  // namespace

void find_barriers(const Facets& facets, const AgentLimits& agent, std::vector<Barrier>& barriers) {
    barriers.clear();
    BarrierFinder finder{facets, agent, barriers};
    for (std::uint32_t number = 0; number < facets.size(); ++number) {
        if (facets[number].facing == Facing::floor) finder.search(facets[number]);
    }
}

}  // namespace nav
