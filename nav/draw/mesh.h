#pragma once

#include <vector>

#include "nav/draw/draw_list.h"
#include "nav/mesh/navmesh.h"

namespace nav {

/// Fills a polygon, draped on the ground.
void fill_polygon(DrawList& out, const NavMesh& mesh, PolygonId polygon, Color color);
/// Draws its edges, draped on the ground.
void outline_polygon(DrawList& out, const NavMesh& mesh, PolygonId polygon, Color color, float width = 2);

/// What the colors of a mesh tell apart.
enum class MeshColors : std::uint8_t { areas, polygons, tiles, islands };

struct MeshStyle {
    MeshColors colors = MeshColors::areas;
    double opacity = 0.4;
    bool inner_edges = true;
};

/// The polygons, their border and a legend.
void draw_mesh(DrawList& out, const NavMesh& mesh, const MeshStyle& style = {});

/// The square of each loaded tile that has polygons.
void draw_tile_borders(DrawList& out, const NavMesh& mesh);

}  // namespace nav
