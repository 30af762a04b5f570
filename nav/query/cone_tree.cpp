#include "nav/query/cone_tree.h"

#include "nav/query/polygon_search.h"
#include "nav/query/surface.h"
#include "nav/search/listener.h"

namespace nav {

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
