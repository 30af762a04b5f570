#pragma once

#include "nav/query/landmarks.h"
#include "nav/query/link_bound.h"
#include "nav/query/sides.h"
#include "nav/search/heap_queue.h"

namespace nav {

/// A point from which a route goes on straight: the start, a corner that it bends around, or the far end of a link.
struct Root {
    static constexpr std::uint32_t none = 0xffffffff;

    Vec2 at{0};
    double g = 0;  ///< Meters from the start. A link counts as the walk that would cost the same.
    std::uint32_t parent = none;
    std::uint32_t side = none;      ///< At a corner: a side that starts there.
    std::uint32_t crossing = none;  ///< At the end of a link.
    std::uint32_t vertex = none;    ///< Its label. The start has none.
};

/// Work that waits in the queue.
struct Cone {
    enum class Kind : std::uint8_t {
        sight,       ///< What the root sees between `right` and `left`, as it enters a polygon by `side`.
        turn_left,   ///< What is hidden behind the root, a corner that `side` ends in, from a walker heading `left`.
        turn_right,  ///< The same for a corner that `side` starts in.
        source,      ///< All that the root sees.
    };

    Vec2 right{0};
    Vec2 left{0};
    std::uint32_t root = 0;
    std::uint32_t side = 0;
    Kind kind = Kind::sight;
    std::uint32_t shown = 0;  ///< What a listener knows it by.
};

/// What one search knows of a vertex, or of the far end of a link.
struct VertexLabel {
    double g = 0;              ///< The shortest way found to it, whether a route can bend there or not.
    double bound = 0;          ///< On the rest of the way, by landmarks or by links.
    std::uint32_t root = 0;    ///< The root that was made here at that `g`, if any.
    std::uint32_t search = 0;  ///< The label is void unless this is the present one.
};

/// No cone enters a polygon of no area along its length. A point in one is also in a neighbor, which serves instead.
[[nodiscard]] PolygonId polygon_with_room(const NavMesh& mesh, const GroundCosts& costs, const MeshPoint& point);

/// The memory of a cone search.
struct ConeTree {
    std::vector<Root> roots;
    std::vector<Cone> cones;
    HeapQueue queue;
    std::vector<VertexLabel> labels;
    std::uint32_t search = 0;
    std::vector<PolygonId> source_polygons;
    LinkBound link_bound;
    /// The sides into dead ends that lead to the goal: as a list, and as one bit for each side.
    std::vector<std::uint32_t> ways_to_goal;
    std::vector<std::uint64_t> way_bits;

    void reset(std::size_t label_count);
    void mark_ways_to_goal(const Sides& sides, std::uint32_t goal_side);
    [[nodiscard]] bool is_way_to_goal(std::uint32_t side) const { return (way_bits[side / 64] >> side % 64 & 1) != 0; }

    [[nodiscard]] MeshPoint place_of(const Root& root, const MeshSearch& query) const;
    /// From the start through the roots up to `last`, and on to the goal.
    [[nodiscard]] std::vector<RoutePoint> route_through(std::uint32_t last, const MeshSearch& query) const;
};

/// Tells a listener of a cone search.
class ConeReporter {
public:
    ConeReporter(const MeshSearch& search, const ConeTree& tree) : search_{search}, tree_{tree} {}

    /// `right` and `left` are the ends of the interval that a cone of sight lights, relative to its root.
    void opened(Cone& cone, double f, const Vec2& right = {}, const Vec2& left = {});
    void expanded(const Cone& cone);

private:
    const MeshSearch& search_;
    const ConeTree& tree_;
    std::uint32_t count_ = 0;
    std::uint32_t parent_ = Root::none;
};

}  // namespace nav
