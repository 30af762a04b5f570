#include "nav/query/sides.h"

#include "nav/query/fan.h"

namespace nav {
namespace {

constexpr std::uint32_t unnamed_vertex = 0xffffffff;

}  // namespace

Sides::Sides(const NavMesh& mesh)
    : sides_{new Side[mesh.dense_edge_count()]},
      owners_{new Owner[mesh.dense_edge_count()]},
      filled_{std::make_unique<std::atomic<bool>[]>(mesh.layout().coords.size())} {}

void Sides::fill(const NavMesh& mesh, std::uint32_t slot) const {
    const std::lock_guard lock{filling_};
    if (filled_[slot].load(std::memory_order_relaxed)) return;
    const std::uint32_t count = mesh.polygon_count(slot);
    for (std::uint32_t index = 0; index < count; ++index) fill_polygon(mesh, {slot, index});
    std::vector<std::uint32_t> fan;
    for (std::uint32_t index = 0; index < count; ++index) name_vertices(mesh, {slot, index}, fan);
    mark_dead_ends(mesh, slot);
    filled_[slot].store(true, std::memory_order_release);
}

void Sides::fill_polygon(const NavMesh& mesh, PolygonId polygon) const {
    const auto edges = mesh.edges(polygon);
    const std::uint32_t first = mesh.dense_edge_index(polygon, 0);
    const std::uint16_t shared_flags = mesh.crossings_from(polygon).empty() ? 0 : Side::has_links;
    for (std::uint32_t i = 0; i < edges.size(); ++i) {
        const Edge& edge = edges[i];
        Side& side = sides_[first + i];
        side = {edge.from, first + next_edge(edges, i), Side::wall, unnamed_vertex, 0, shared_flags};
        owners_[first + i] = {polygon.tile, polygon.index, edge.across.tile};
        if (!edge.across) continue;
        side.twin = mesh.dense_edge_index(edge.across, edge.twin);
        side.area_beyond = mesh.area_of(edge.across);
        if (edge.across.tile != polygon.tile) side.flags |= Side::leaves_tile;
    }
}

void Sides::name_vertices(const NavMesh& mesh, PolygonId polygon, std::vector<std::uint32_t>& fan) const {
    const std::uint32_t first = mesh.dense_edge_index(polygon, 0);
    const AreaId area = mesh.area_of(polygon);
    for (std::uint32_t i = 0; i < mesh.edges(polygon).size(); ++i) {
        if (sides_[first + i].vertex != unnamed_vertex) continue;
        std::uint32_t vertex = unnamed_vertex;
        std::uint16_t flags = 0;
        fan.clear();
        const auto visit = [&](const PolygonCorner& corner) {
            const std::uint32_t side = mesh.dense_edge_index(corner.polygon, corner.edge);
            vertex = std::min(vertex, side);
            if (mesh.area_of(corner.polygon) != area) flags |= Side::at_border;
            if (corner.polygon.tile == polygon.tile) fan.push_back(side);
        };
        if (visit_fan(mesh, {polygon, i}, [](PolygonId) { return true; }, visit)) flags |= Side::at_wall;
        for (const std::uint32_t side : fan) {
            sides_[side].vertex = vertex;
            sides_[side].flags |= flags;
        }
    }
}

/// Peels off polygons that have one way out, and then those that this leaves with one.
void Sides::mark_dead_ends(const NavMesh& mesh, std::uint32_t slot) const {
    const auto peel = [&](PolygonId polygon) -> PolygonId {
        const std::uint32_t first = mesh.dense_edge_index(polygon, 0);
        const Side* way_out = nullptr;
        for (const Side& side : std::span{&sides_[first], mesh.edges(polygon).size()}) {
            if (side.twin == Side::wall || (side.flags & Side::to_dead_end) != 0) continue;
            if (way_out || (side.flags & (Side::leaves_tile | Side::has_links)) != 0) return {};
            way_out = &side;
        }
        if (!way_out || (sides_[way_out->twin].flags & Side::to_dead_end) != 0) return {};
        sides_[way_out->twin].flags |= Side::to_dead_end;
        return polygon_of(way_out->twin);
    };
    for (std::uint32_t index = 0; index < mesh.polygon_count(slot); ++index) {
        for (PolygonId polygon{slot, index}; polygon;) polygon = peel(polygon);
    }
}

std::uint32_t Sides::way_into(std::uint32_t first) const {
    std::uint32_t side = first;
    do {
        const Side& out = sides_[side];
        const bool stays = out.twin != Side::wall && (out.flags & Side::leaves_tile) == 0;
        if (stays && (sides_[out.twin].flags & Side::to_dead_end) != 0) return out.twin;
        side = out.next;
    } while (side != first);
    return Side::wall;
}

}  // namespace nav
