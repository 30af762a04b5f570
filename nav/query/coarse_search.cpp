#include "nav/query/coarse_search.h"

#include "nav/query/coarse_tile.h"
#include "nav/search/listener.h"

// Bidirectional A* with the average of the two estimates (Ikeda and others, 1994). The side with the smaller frontier
// goes next, so an end deep in a building finds its way out before the other has flooded the streets.
namespace nav {
namespace {

/// Scales the estimates. Above 1 the search is far narrower, and its routes hardly longer.
constexpr double coarse_greed = 1.1;

constexpr float unreached = std::numeric_limits<float>::infinity();
constexpr std::uint32_t by_hop = 0xffffffff;

/// What the two searches know of a stop: 0 is the one from the start, and 1 the one from the goal.
struct CoarseNode {
    std::array<float, 2> cost{unreached, unreached};
    float lead = unreached;  ///< Half of how much nearer the start is than the goal. Found when first needed.
    std::uint32_t visit = 0;
    std::array<NodeId, 2> parent{};       ///< `no_node` for a walk from the search's own end.
    std::array<std::uint32_t, 2> walk{};  ///< In the parent's tile, or `by_hop` through a gate or over a link.
    std::array<bool, 2> closed{};
};

/// A tile that the search has got to. Its stops are the nodes from `first_node` on.
struct CoarseVisit {
    std::shared_ptr<const CoarseTile> tile;
    std::uint32_t slot = 0;
    NodeId first_node = 0;
};

struct CoarseBuffers {
    std::vector<CoarseNode> nodes;
    std::vector<CoarseVisit> visits;
    std::vector<std::uint32_t> visit_of_slot;  ///< Holds only where that visit names the slot in turn.
    std::array<HeapQueue, 2> queues;
    std::array<TileWalks, 2> end_walks;
    std::vector<MeshPoint> targets;
    TileSweep sweep;
};

class CoarseSearch {
public:
    explicit CoarseSearch(const MeshSearch& search)
        : search_{search},
          mesh_{search.map.mesh()},
          buffers_{search.scratch.get<CoarseBuffers>()},
          nodes_{buffers_.nodes},
          ends_{search.start, search.goal} {
        nodes_.clear();
        buffers_.visit_of_slot.resize(mesh_.layout().coords.size());
        double least = search.costs.least();
        for (const Crossing& link :
             mesh_.cheap_crossings().empty() && least <= 1 ? std::span<const Crossing>{} : mesh_.crossings()) {
            const double span = distance(xz(link.from), xz(link.to));
            if (search.costs.allows(link) && link.cost < least * span) least = link.cost / span;
        }
        lead_scale_ = 0.5 * coarse_greed * least;
    }
    ~CoarseSearch() { buffers_.visits.clear(); }

    Route run(std::vector<CoarseStep>& steps) {
        leave_end(0);
        leave_end(1);
        auto& queues = buffers_.queues;
        Route route;
        while (!queues[0].empty() && !queues[1].empty() && queues[0].least_key() + queues[1].least_key() < best_) {
            const int side = waiting_[0] <= waiting_[1] ? 0 : 1;
            const NodeId node = queues[side].pop();
            --waiting_[side];
            if (std::exchange(nodes_[node].closed[side], true)) continue;
            if (route.expanded == search_.request.budget)
                return {.status = Status::out_of_budget, .expanded = route.expanded};
            ++route.expanded;
            if (search_.request.listener) search_.request.listener->expanded(2 * node + side);
            expand(side, node);
        }
        route.status = best_ < unreached ? Status::reached : Status::unreachable;
        if (route.status == Status::reached) trace(steps);
        return route;
    }

private:
    std::uint32_t visit(std::uint32_t slot) {
        std::vector<CoarseVisit>& visits = buffers_.visits;
        std::uint32_t& index = buffers_.visit_of_slot[slot];
        if (index < visits.size() && visits[index].slot == slot) return index;
        index = static_cast<std::uint32_t>(visits.size());
        visits.push_back(
            {coarse_tile(mesh_, slot, search_.costs, search_.scratch), slot, static_cast<NodeId>(nodes_.size())});
        nodes_.resize(nodes_.size() + visits.back().tile->stops.size(), {.visit = index});
        return index;
    }

    void leave_end(int side) {
        const std::uint32_t slot = ends_[side].polygon.tile;
        const CoarseVisit& home = buffers_.visits[visit(slot)];
        buffers_.targets = home.tile->stops;
        const bool shared = side == 0 && slot == ends_[1].polygon.tile;
        if (shared) buffers_.targets.push_back(ends_[1]);
        TileWalks& found = buffers_.end_walks[side];
        found.clear();
        buffers_.sweep.prepare(mesh_, search_.costs, slot, buffers_.targets);
        buffers_.sweep.run(ends_[side], found);
        buffers_.queues[side].clear();
        auto count = static_cast<std::uint32_t>(found.walks.size());
        if (shared && count > 0 && found.walks.back().to == home.tile->stops.size()) best_ = found.walks[--count].cost;
        relax(side, home, no_node, 0, found.walks.data(), 0, count);
    }

    /// Crosses into the next tile, or takes the link, and then tries every walk from there.
    void expand(int side, NodeId node) {
        const CoarseVisit& here = buffers_.visits[nodes_[node].visit];
        const CoarseTile& tile = *here.tile;
        const std::uint32_t stop = node - here.first_node;
        float cost = nodes_[node].cost[side];
        std::uint32_t there = 0;
        std::uint32_t next_stop = 0;
        if (stop < tile.first_takeoff) {
            const std::size_t facing =
                std::size_t{stop >= tile.first_gate[1]} + (stop >= tile.first_gate[2]) + (stop >= tile.first_gate[3]);
            there = visit(tile.slots_beside[facing]);
            next_stop = buffers_.visits[there].tile->first_gate[facing ^ 1] + stop - tile.first_gate[facing];
        } else {
            const Crossing& link = link_at(node);
            if (!search_.costs.allows(link) || (stop < tile.first_landing) != (side == 0)) return;
            cost += static_cast<float>(link.cost);
            there = visit(side == 0 ? link.to_polygon.tile : link.from_polygon.tile);
            next_stop = stop_of(link, buffers_.visits[there], side == 0);
        }

        const CoarseVisit& beyond = buffers_.visits[there];
        const NodeId next = beyond.first_node + next_stop;
        if (!(cost < nodes_[next].cost[side])) return;
        label(side, next, cost, node, by_hop);
        nodes_[next].closed[side] = true;
        if (search_.request.listener) report(side, next);
        const std::uint32_t* const first = &beyond.tile->first_walk[next_stop];
        relax(side, beyond, next, cost, beyond.tile->walks.walks.data(), first[0], first[1]);
    }

    void relax(int side, const CoarseVisit& within, NodeId from, float base, const TileWalks::Walk* walks,
               std::uint32_t first, std::uint32_t end) {
        for (std::uint32_t i = first; i < end; ++i) {
            const NodeId next = within.first_node + walks[i].to;
            CoarseNode& node = nodes_[next];
            const float cost = base + walks[i].cost;
            if (!(cost < node.cost[side])) continue;
            label(side, next, cost, from, i);
            if (node.closed[side]) continue;
            if (node.lead == unreached) {
                const Vec2 place = xz(within.tile->stops[walks[i].to].position);
                node.lead = static_cast<float>(
                    lead_scale_ * (distance(place, xz(ends_[1].position)) - distance(place, xz(ends_[0].position))));
            }
            buffers_.queues[side].push(side == 0 ? cost + node.lead : cost - node.lead, next);
            ++waiting_[side];
            if (search_.request.listener) report(side, next);
        }
    }

    void label(int side, NodeId id, float cost, NodeId parent, std::uint32_t walk) {
        CoarseNode& node = nodes_[id];
        node.cost[side] = cost;
        node.parent[side] = parent;
        node.walk[side] = walk;
        if (node.cost[0] + node.cost[1] >= best_) return;
        best_ = node.cost[0] + node.cost[1];
        meeting_ = id;
    }

    [[nodiscard]] const Crossing& link_at(NodeId node) const {
        const CoarseVisit& here = buffers_.visits[nodes_[node].visit];
        const std::uint32_t stop = node - here.first_node;
        if (stop < here.tile->first_landing)
            return mesh_.crossings_from_tile(here.slot)[stop - here.tile->first_takeoff];
        return mesh_.crossings()[mesh_.crossings_into_tile(here.slot)[stop - here.tile->first_landing]];
    }

    [[nodiscard]] std::uint32_t stop_of(const Crossing& link, const CoarseVisit& within, bool landing) const {
        if (!landing)
            return within.tile->first_takeoff +
                   static_cast<std::uint32_t>(&link - mesh_.crossings_from_tile(within.slot).data());
        const auto arrivals = mesh_.crossings_into_tile(within.slot);
        const auto found =
            std::ranges::lower_bound(arrivals, static_cast<std::uint32_t>(&link - mesh_.crossings().data()));
        return within.tile->first_landing + static_cast<std::uint32_t>(found - arrivals.begin());
    }

    void report(int side, NodeId id) const {
        const CoarseNode& node = nodes_[id];
        const CoarseVisit& here = buffers_.visits[node.visit];
        const Vec3& position = here.tile->stops[id - here.first_node].position;
        const NodeId parent = node.parent[side];
        search_.request.listener->opened({2 * id + side, parent == no_node ? SearchNode::no_parent : 2 * parent + side,
                                          position, node.cost[side],
                                          2 * lead_scale_ * distance(xz(position), xz(ends_[1 - side].position))});
    }

    void trace(std::vector<CoarseStep>& steps) const {
        steps.clear();
        const auto add_walk = [&](const TileWalks& walks, std::size_t walk, std::uint32_t slot) {
            for (const std::uint32_t polygon : walks.polygons_back(walk)) steps.push_back({{slot, polygon}});
        };
        if (meeting_ == no_node)
            add_walk(buffers_.end_walks[0], buffers_.end_walks[0].walks.size() - 1, ends_[0].polygon.tile);
        for (int side = 0; side < 2; ++side) {
            for (NodeId id = meeting_; id != no_node; id = nodes_[id].parent[side]) {
                const CoarseNode& node = nodes_[id];
                const CoarseVisit& here = buffers_.visits[node.visit];
                if (node.walk[side] != by_hop) {
                    add_walk(node.parent[side] == no_node ? buffers_.end_walks[side] : here.tile->walks,
                             node.walk[side], here.slot);
                    continue;
                }
                steps.push_back({here.tile->stops[id - here.first_node].polygon});
                if (id - here.first_node >= here.tile->first_takeoff) steps.push_back({{}, &link_at(id)});
            }
            if (side == 0) std::reverse(steps.begin(), steps.end());
        }
    }

    const MeshSearch& search_;
    const NavMesh& mesh_;
    CoarseBuffers& buffers_;
    std::vector<CoarseNode>& nodes_;
    std::array<MeshPoint, 2> ends_;
    double lead_scale_ = 0;
    std::array<std::size_t, 2> waiting_{};
    float best_ = unreached;
    NodeId meeting_ = no_node;  ///< None if the best way stays in one tile.
};

}  // namespace

Route search_coarse_level(const MeshSearch& search, std::vector<CoarseStep>& steps) {
    return CoarseSearch{search}.run(steps);
}

}  // namespace nav
