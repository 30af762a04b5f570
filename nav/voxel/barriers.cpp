// Walkable ground ends in two ways. A floor has a rim that no other floor continues within a step, or something
// reaches into the space that the agent's body needs above it, from the climb limit up to its height. Both give
// straight lines. Each is then checked a crack's width to its open side, and kept only where that floor is the
// ground there: the floor under a staircase has no say on the stairs.
#include "nav/voxel/barriers.h"

#include <utility>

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
void clip_by_rise(std::vector<RaisedCorner>& polygon, double limit, double sign, bool cut_is_open,
                  std::vector<RaisedCorner>& spare) {
    const auto is_inside = [&](const RaisedCorner& corner) { return (corner.rise - limit) * sign >= 0; };
    if (std::ranges::all_of(polygon, is_inside)) return;
    spare.clear();
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const RaisedCorner& a = polygon[i];
        const RaisedCorner& b = polygon[i + 1 == polygon.size() ? 0 : i + 1];
        if (is_inside(a)) spare.push_back(a);
        if (is_inside(a) == is_inside(b)) continue;
        spare.push_back({lerp(a.position, b.position, (limit - a.rise) / (b.rise - a.rise)), limit,
                         is_inside(a) ? cut_is_open : a.open});
    }
    std::swap(polygon, spare);
}

/// The floor that is being searched, with its edges as lines.
class FloorPlan {
public:
    void reset(const Facet& floor) {
        for (std::size_t i = 0; i < 3; ++i) {
            starts_[i] = xz(floor.corners[i]);
            inward_[i] = left_of(direction_of(xz(floor.corners[(i + 1) % 3]) - starts_[i]));
        }
    }
    [[nodiscard]] const Vec2& inward(std::size_t edge) const { return inward_[edge]; }

    /// Whether a facet lies wholly beyond an edge, by more than any probe reaches.
    [[nodiscard]] bool is_far_from(const Facet& other) const {
        const auto& [a, b, c] = other.corners;
        for (std::size_t i = 0; i < 3; ++i) {
            if (std::max({depth(i, xz(a)), depth(i, xz(b)), depth(i, xz(c))}) < -1.6 * crack_width) return true;
        }
        return false;
    }
    [[nodiscard]] Interval part_over(const Segment& segment) const {
        Interval part;
        for (std::size_t i = 0; i < 3; ++i)
            part.keep_nonnegative(depth(i, segment.from) + 1e-9, depth(i, segment.to) + 1e-9);
        return part;
    }

private:
    [[nodiscard]] double depth(std::size_t edge, const Vec2& point) const {
        return dot(inward_[edge], point - starts_[edge]);
    }

    std::array<Vec2, 3> starts_;
    std::array<Vec2, 3> inward_;
};

class BarrierFinder {
public:
    BarrierFinder(const Facets& facets, const AgentLimits& agent, std::vector<Barrier>& barriers)
        : facets_{facets}, agent_{agent}, barriers_{barriers} {}

    void search(const Facet& floor) {
        floor_ = &floor;
        knows_overhead_ = false;
        const Bounds around = floor.bounds.grown(Vec3{crack_width, 0, crack_width});
        const Bounds body{around.min + Vec3{0, agent_.climb, 0}, around.max + Vec3{0, agent_.height, 0}};
        in_the_way_.clear();
        facets_.for_each_in(body, [&](std::uint32_t number) {
            const Facet& facet = facets_[number];
            const auto rises = rises_of(facet);
            const auto [lowest, highest] = std::minmax({rises[0], rises[1], rises[2]});
            // A floor that only slopes up from this one has no outline here.
            const bool has_outline = facet.facing != Facing::floor || facet.open_edges != 0 || highest > agent_.height;
            if (highest > agent_.climb && lowest < agent_.height && has_outline) in_the_way_.push_back(&facet);
        });
        if (in_the_way_.empty() && floor.open_edges == 0 && facets_.obstacles().empty()) return;

        plan_.reset(floor);
        for (std::size_t i = 0; i < 3; ++i) {
            if (floor.is_open(i)) add_rim({xz(floor.corners[i]), xz(floor.corners[(i + 1) % 3])}, plan_.inward(i));
        }
        for (const Facet* facet : in_the_way_) {
            if (!plan_.is_far_from(*facet)) add_facet(*facet);
        }
        for (const Prism& prism : facets_.obstacles()) {
            if (prism.bounds.overlaps({around.min, body.max})) add_obstacle(prism);
        }
    }

private:
    /// A facet that may cover the floor or take its headroom, where it is at least this far above it.
    struct Overhead {
        Vec2 min, max;
        double least_rise;
        const Facet* facet;
    };

    [[nodiscard]] std::array<double, 3> rises_of(const Facet& facet) const {
        const auto& [a, b, c] = facet.corners;
        return {a.y - floor_->height_at(xz(a)), b.y - floor_->height_at(xz(b)), c.y - floor_->height_at(xz(c))};
    }

    void add_facet(const Facet& facet) {
        const auto rises = rises_of(facet);
        polygon_.resize(3);
        for (std::size_t i = 0; i < 3; ++i) polygon_[i] = {xz(facet.corners[i]), rises[i], facet.is_open(i)};
        // Where another floor gets as high as a step, the agent is already on it.
        clip_by_rise(polygon_, agent_.climb, 1, facet.facing != Facing::floor, spare_);
        clip_by_rise(polygon_, agent_.height, -1, true, spare_);
        if (facet.facing == Facing::wall) return add_wall();
        add_polygon();
    }

    void add_obstacle(const Prism& prism) {
        polygon_.clear();
        for (const Vec2& corner : prism.outline) polygon_.push_back({corner, -floor_->height_at(corner), true});
        clip_by_rise(polygon_, least_obstacle_height - prism.bounds.max.y, 1, true, spare_);
        clip_by_rise(polygon_, agent_.height - prism.bounds.min.y, -1, true, spare_);
        add_polygon();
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
        const Interval on_floor = plan_.part_over(probe);
        if (on_floor.empty()) return false;
        const Interval whole = part_in_window(edge, on_floor);
        if (whole.empty()) return false;
        parts_.assign(1, whole);
        drop_hidden_parts(probe, whole);
        add_parts(edge, whole);
        return parts_.size() == 1 && parts_[0].low == 0 && parts_[0].high == 1;
    }

    /// Adds an edge of the floor itself.
    void add_rim(const Segment& edge, const Vec2& inward) {
        const Interval whole = part_in_window(edge, {});
        if (whole.empty()) return;
        const Segment beyond = edge.moved(inward * (-0.51 * crack_width));
        parts_.assign(1, whole);
        facets_.for_each_floor_in(box_along(beyond, whole).grown({0, agent_.climb, 0}), [&](std::uint32_t number) {
            const Facet& other = facets_[number];
            if (parts_.empty() || &other == floor_) return;
            subtract(parts_,
                     part_over(other, beyond, crack_width / 2, part_within(other, edge, -agent_.climb, agent_.climb)));
        });
        if (!parts_.empty()) drop_hidden_parts(edge.moved(inward * crack_width), whole);
        add_parts(edge, whole);
    }

    /// Drops the parts along which the floor is covered by another or has no headroom.
    void drop_hidden_parts(const Segment& probe, const Interval& whole) {
        if (!std::exchange(knows_overhead_, true)) find_overhead();
        if (overhead_.empty()) return;
        const Bounds box = box_along(probe, whole);
        for (const Overhead& other : overhead_) {
            if (std::max({other.min.x - box.max.x, box.min.x - other.max.x, other.min.y - box.max.z,
                          box.min.z - other.max.y}) > 0)
                continue;
            const Interval in_the_way = part_within(*other.facet, probe, other.least_rise, agent_.height);
            const double margin = other.facet->facing == Facing::floor ? crack_width / 2 : 1e-7;
            subtract(parts_, part_over(*other.facet, probe, margin, in_the_way));
            if (parts_.empty()) return;
        }
    }

    void find_overhead() {
        overhead_.clear();
        Bounds box = floor_->bounds.grown(Vec3{1.5 * crack_width, 0, 1.5 * crack_width});
        box.min.y += same_floor;
        box.max.y += agent_.height;
        facets_.for_each_in(box, [&](std::uint32_t number) {
            const Facet& facet = facets_[number];
            if (facet.facing == Facing::wall) return;
            const double least_rise = facet.facing == Facing::floor ? same_floor : agent_.climb;
            const auto rises = rises_of(facet);
            const auto [lowest, highest] = std::minmax({rises[0], rises[1], rises[2]});
            if (highest < least_rise || lowest > agent_.height || plan_.is_far_from(facet)) return;
            overhead_.push_back({xz(facet.bounds.min), xz(facet.bounds.max), least_rise, &facet});
        });
    }

    /// Around part of a segment on the floor, with room for floors that reach over a crack.
    [[nodiscard]] Bounds box_along(const Segment& segment, const Interval& part) const {
        Bounds box;
        for (const double t : {part.low, part.high}) {
            const Vec2 point = lerp(segment.from, segment.to, t);
            box.add(at_height(point, floor_->height_at(point)));
        }
        return box.grown({crack_width / 2, 0, crack_width / 2});
    }

    /// The part of a segment along which the plane of `other` lies between two heights above the floor.
    [[nodiscard]] Interval part_within(const Facet& other, const Segment& segment, double least, double most) const {
        Interval part;
        part.keep_between(other.height_at(segment.from) - floor_->height_at(segment.from),
                          other.height_at(segment.to) - floor_->height_at(segment.to), least, most);
        return part;
    }

    [[nodiscard]] Interval part_in_window(const Segment& segment, Interval part) const {
        if (segment.from == segment.to) return {0, 0};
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
    FloorPlan plan_;
    std::vector<const Facet*> in_the_way_;
    bool knows_overhead_ = false;
    std::vector<Overhead> overhead_;
    std::vector<RaisedCorner> polygon_;
    std::vector<RaisedCorner> spare_;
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

void find_barriers(const Facets& facets, const FloorField& floors, const AgentLimits& agent,
                   std::vector<Barrier>& barriers) {
    barriers.clear();
    BarrierFinder finder{facets, agent, barriers};
    for (std::uint32_t number = 0; number < facets.size(); ++number) {
        if (facets[number].facing == Facing::floor && floors.comes_near(number, facets[number].bounds))
            finder.search(facets[number]);
    }
}

}  // namespace nav
