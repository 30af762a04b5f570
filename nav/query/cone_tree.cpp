#include "nav/query/cone_tree.h"

#include "nav/query/fan.h"
#include "nav/query/opening.h"
#include "nav/query/polygon_search.h"
#include "nav/query/surface.h"
#include "nav/search/listener.h"

namespace nav {

PolygonId polygon_with_room(const NavMesh& mesh, const GroundCosts& costs, const MeshPoint& point) {
    const Vec2 at = xz(point.position);
    std::vector<PolygonId> others;
    for (std::size_t next = 0; next <= others.size(); ++next) {
        const PolygonId polygon = next == 0 ? point.polygon : others[next - 1];
        const auto edges = mesh.edges(polygon);
        const auto end_of = [&](std::size_t i) { return edges[next_edge(edges, i)].from - at; };
        for (std::size_t i = 0; i < edges.size(); ++i) {
            if (faces_root(edges[i].from - at, end_of(i))) return polygon;
        }
        for (std::size_t i = 0; i < edges.size(); ++i) {
            const PolygonId beyond = edges[i].across;
            if (!beyond || !costs.allows(mesh.area_of(beyond)) || !holds_root(edges[i].from - at, end_of(i))) continue;
            if (std::find(others.begin(), others.end(), beyond) == others.end()) others.push_back(beyond);
        }
    }
    return point.polygon;
}

void ConeTree::reset(std::size_t label_count) {
    roots.clear();
    cones.clear();
    queue.clear();
    for (const std::uint32_t side : ways_to_goal) way_bits[side / 64] = 0;
    ways_to_goal.clear();
    if (++search == 0) {
        labels.clear();
        search = 1;
    }
    if (labels.size() < label_count) {
        labels.resize(label_count);
        way_bits.resize(label_count / 64 + 1);
    }
}

void ConeTree::mark_ways_to_goal(const Sides& sides, std::uint32_t goal_side) {
    for (std::uint32_t side = sides.way_into(goal_side); side != Side::wall; side = sides.way_into(side)) {
        ways_to_goal.push_back(side);
        way_bits[side / 64] |= std::uint64_t{1} << side % 64;
    }
}

MeshPoint ConeTree::place_of(const Root& root, const MeshSearch& query) const {
    const NavMesh& mesh = query.map.mesh();
    if (root.crossing != Root::none)
        return {mesh.crossings()[root.crossing].to_polygon, mesh.crossings()[root.crossing].to};
    if (root.side == Root::none) return query.start;
    const PolygonId polygon = query.map.sides().polygon_of(root.side);
    return {polygon, mesh.corner(polygon, root.side - mesh.dense_edge_index(polygon, 0))};
}

std::vector<RoutePoint> ConeTree::route_through(std::uint32_t last, const MeshSearch& query) const {
    std::size_t count = 1;
    for (std::uint32_t root = last; root != Root::none; root = roots[root].parent) ++count;
    std::vector<RoutePoint> points;
    points.reserve(count);
    points.push_back({nav::place_of(query.goal), std::nullopt});
    for (std::uint32_t index = last; index != Root::none; index = roots[index].parent) {
        const Root& root = roots[index];
        const RoutePoint& next = points.back();
        const bool repeats = next.link && distance(root.at, xz(next.position)) <= touching_distance;
        if (!repeats) points.push_back({nav::place_of(place_of(root, query)), std::nullopt});
        if (root.crossing != Root::none) points.push_back(takeoff_of(query.map.mesh().crossings()[root.crossing]));
    }
    std::reverse(points.begin(), points.end());
    return points;
}

void ConeReporter::opened(Cone& cone, double f, const Vec2& right, const Vec2& left) {
    const Root& root = tree_.roots[cone.root];
    const double rate = search_.costs.least();
    cone.shown = count_++;
    SearchNode node{cone.shown, parent_, tree_.place_of(root, search_).position, root.g * rate, (f - root.g) * rate};
    if (cone.kind == Cone::Kind::sight) {
        const PolygonId polygon = search_.map.sides().polygon_of(cone.side);
        node.is_interval = true;
        node.left = on_ground(search_.map.mesh(), polygon, root.at + left).position;
        node.right = on_ground(search_.map.mesh(), polygon, root.at + right).position;
    }
    search_.request.listener->opened(node);
}

void ConeReporter::expanded(const Cone& cone) {
    parent_ = cone.shown;
    search_.request.listener->expanded(cone.shown);
}

}  // namespace nav
