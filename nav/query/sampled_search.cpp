#include "nav/query/sampled_search.h"

#include "nav/query/link_bound.h"
#include "nav/query/polygon_search.h"
#include "nav/query/sides.h"
#include "nav/query/surface.h"
#include "nav/search/best_first.h"

namespace nav {
namespace {

/// The nodes are the samples, numbered by the lesser of an edge's two sides, then the far end of each crossing, the
/// start and the goal.
class SampleSpace {
public:
    SampleSpace(const MeshSearch& search, const LinkBound& link_bound)
        : search_{search},
          mesh_{search.map.mesh()},
          sides_{search.map.sides()},
          link_bound_{link_bound},
          first_landing_{mesh_.dense_edge_count() * most_samples},
          start_node_{first_landing_ + static_cast<NodeId>(mesh_.crossings().size())} {}

    [[nodiscard]] NodeId start_node() const { return start_node_; }
    [[nodiscard]] NodeId goal_node() const { return start_node_ + 1; }
    [[nodiscard]] std::size_t node_count() const { return start_node_ + 2; }
    [[nodiscard]] const Crossing* crossing(NodeId node) const {
        return node >= first_landing_ && node < start_node_ ? &mesh_.crossings()[node - first_landing_] : nullptr;
    }

    [[nodiscard]] MeshPoint place(NodeId node) const {
        if (node < first_landing_) return on_ground(mesh_, sides_.polygon_of(node / most_samples), point(node));
        if (const Crossing* link = crossing(node)) return {link->to_polygon, link->to};
        return node == start_node_ ? search_.start : search_.goal;
    }
    [[nodiscard]] Vec3 position(NodeId node) const { return place(node).position; }

    [[nodiscard]] double estimate(NodeId node) const {
        const Vec2 here = point(node);
        return std::min(search_.costs.least() * distance(here, xz(search_.goal.position)), link_bound_.from(here));
    }

    void for_each_step(NodeId node, NodeId /*parent*/, auto& step) const {
        if (node >= first_landing_) return step_within(place(node).polygon, point(node), step);
        const std::uint32_t side = node / most_samples;
        step_within(sides_.polygon_of(side), point(node), step);
        step_within(sides_.polygon_of(sides_[side].twin), point(node), step);
    }

private:
    static constexpr std::uint32_t most_samples = 4;

    struct SampledEdge {
        Vec2 from;
        Vec2 along;
        std::uint32_t count;

        /// The outer ones are near the ends, as routes mostly pass close by corners.
        [[nodiscard]] Vec2 sample(std::uint32_t index) const {
            return from + along * (count == 1 ? 0.5 : 0.05 + 0.9 * index / (count - 1));
        }
    };

    [[nodiscard]] SampledEdge edge_of(std::uint32_t side) const {
        const Vec2 along = sides_[sides_[side].next].from - sides_[side].from;
        const double width = length(along);
        return {sides_[side].from, along, width < 0.5 ? 1 : width < 5 ? 3 : most_samples};
    }

    [[nodiscard]] Vec2 point(NodeId node) const {
        return node < first_landing_ ? edge_of(node / most_samples).sample(node % most_samples) : xz(position(node));
    }

    void step_within(PolygonId polygon, const Vec2& from, auto& step) const {
        const GroundCosts& costs = search_.costs;
        const double rate = costs.of(mesh_.area_of(polygon));
        const std::uint32_t first = sides_.first_of(mesh_, polygon);
        for (std::uint32_t side = first; side < first + mesh_.edges(polygon).size(); ++side) {
            if (sides_[side].twin == Side::wall || !costs.allows(sides_[side].area_beyond)) continue;
            const std::uint32_t lesser = std::min(side, sides_.cross(mesh_, side));
            const SampledEdge edge = edge_of(lesser);
            for (std::uint32_t i = 0; i < edge.count; ++i)
                step(lesser * most_samples + i, rate * distance(from, edge.sample(i)));
        }
        for (const Crossing& link : mesh_.crossings_from(polygon)) {
            if (!costs.allows(link) || !costs.allows(mesh_.area_of(link.to_polygon))) continue;
            step(first_landing_ + static_cast<NodeId>(&link - mesh_.crossings().data()),
                 rate * distance(from, xz(link.from)) + link.cost);
        }
        if (polygon == search_.goal.polygon) step(goal_node(), rate * distance(from, xz(search_.goal.position)));
    }

    const MeshSearch& search_;
    const NavMesh& mesh_;
    const Sides& sides_;
    const LinkBound& link_bound_;
    NodeId first_landing_;
    NodeId start_node_;
};

}  // namespace

Route search_samples(const MeshSearch& search) {
    auto& link_bound = search.scratch.get<LinkBound>();
    link_bound.assign(search, search.costs.least());
    const SampleSpace space{search, link_bound};
    const SearchTask task{space.start_node(), space.goal_node(), search.request.budget};
    const SearchResult result = AStar::run(space, task, search.scratch);

    Route route{.status = result.status, .cost = result.cost, .expanded = result.expanded};
    for (const NodeId node : result.path) {
        if (const Crossing* crossing = space.crossing(node)) route.points.push_back(takeoff_of(*crossing));
        route.points.push_back({place_of(space.place(node)), std::nullopt});
    }
    return route;
}

}  // namespace nav
