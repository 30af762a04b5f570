#pragma once

#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "nav/core/jobs.h"
#include "nav/mesh/layout.h"

namespace nav {

/// Names a polygon. It stays valid in later snapshots for as long as its tile is not replaced.
struct PolygonId {
    std::uint32_t tile = 0xffffffff;  ///< A slot of the layout.
    std::uint32_t index = 0;

    explicit operator bool() const { return tile != 0xffffffff; }
    auto operator<=>(const PolygonId&) const = default;
    /// As `Place::node` holds it.
    [[nodiscard]] std::uint64_t packed() const { return std::uint64_t{tile} << 32 | index; }
    static PolygonId unpacked(std::uint64_t node) {
        return {static_cast<std::uint32_t>(node >> 32), static_cast<std::uint32_t>(node)};
    }
};

/// The edge from one corner of a polygon to the next. Seams are split where they are joined, so two neighbors
/// always share a whole edge, with the same two ends.
struct Edge {
    Vec2 from{0};
    PolygonId across;        ///< Nothing at a wall.
    std::uint32_t twin = 0;  ///< The number of this edge among those of `across`.
    float rise = 0;          ///< The height of `from` above `NavMesh::base_height` of its polygon.
};

/// A link whose ends both lie on the mesh, in one direction.
struct Crossing {
    std::uint32_t link = 0;  ///< Into the links given to the mesh; generated links follow those.
    LinkKind kind = LinkKind::jump;
    std::uint32_t flags = 0;
    double cost = 0;
    PolygonId from_polygon, to_polygon;
    Vec3 from{0}, to{0};
};

struct MeshPoint {
    PolygonId polygon;
    Vec3 position{0};
};

/// Tiles joined into one walkable surface. It never changes: an edit makes a new mesh that shares the untouched
/// tiles, so threads read it without locks, and a copy is cheap.
class NavMesh {
public:
    /// `tiles` has an entry for each slot of the layout, null where the tile is not loaded.
    NavMesh(std::shared_ptr<const MeshLayout> layout, std::vector<TilePtr> tiles, std::vector<AreaType> areas,
            std::vector<Link> links, Jobs& jobs = serial_jobs());

    /// Replaces the tiles in the given slots; null unloads one.
    [[nodiscard]] NavMesh with_tiles(std::span<const std::pair<std::uint32_t, TilePtr>> replaced) const;
    [[nodiscard]] NavMesh with_areas(std::vector<AreaType> areas) const;
    [[nodiscard]] NavMesh with_links(std::vector<Link> links) const;

    [[nodiscard]] const MeshLayout& layout() const;
    [[nodiscard]] const BakeSettings& settings() const { return layout().settings; }
    [[nodiscard]] const TilePtr& tile(std::uint32_t slot) const;
    [[nodiscard]] std::span<const AreaType> areas() const;
    [[nodiscard]] std::span<const Link> links() const;
    [[nodiscard]] Bounds bounds() const;

    /// Counter-clockwise. Edge `i` ends where edge `i + 1` starts.
    [[nodiscard]] std::span<const Edge> edges(PolygonId polygon) const;
    [[nodiscard]] double base_height(PolygonId polygon) const;
    [[nodiscard]] Vec3 corner(PolygonId polygon, std::size_t edge) const;
    [[nodiscard]] AreaId area_of(PolygonId polygon) const;
    [[nodiscard]] std::uint32_t flags_of(PolygonId polygon) const { return areas()[area_of(polygon)].flags; }
    /// The height of the level's own surface at a point of the polygon.
    [[nodiscard]] double ground_height(PolygonId polygon, const Vec2& point) const;

    /// Numbers all polygons, and all edges, from 0 without gaps, for a search's arrays. Holds for this snapshot only.
    [[nodiscard]] std::uint32_t dense_index(PolygonId polygon) const;
    [[nodiscard]] std::uint32_t dense_count() const;
    [[nodiscard]] std::uint32_t dense_edge_index(PolygonId polygon, std::size_t edge) const;
    [[nodiscard]] std::uint32_t dense_edge_count() const;

    /// All polygons but those of pruned islands, in the order of their ids.
    [[nodiscard]] std::vector<PolygonId> polygons() const;
    /// Of those polygons, in square meters as seen from above.
    [[nodiscard]] double area() const;

    /// Islands are the parts that hang together on foot, doors open, links aside. Pruned ones are not counted.
    [[nodiscard]] std::uint32_t island_count() const;
    [[nodiscard]] std::uint32_t island_of(PolygonId polygon) const;
    /// In constant time: whether some route leads there, with all doors open and all links allowed.
    [[nodiscard]] bool connected(PolygonId from, PolygonId to) const;

    /// Sorted by `from_polygon`.
    [[nodiscard]] std::span<const Crossing> crossings() const;
    [[nodiscard]] std::span<const Crossing> crossings_from(PolygonId polygon) const;

    /// The nearest point of the mesh within `reach` meters, on no polygon that has one of the excluded flags.
    [[nodiscard]] std::optional<MeshPoint> nearest(const Vec3& point, double reach,
                                                   std::uint32_t excluded_flags = 0) const;
};

}  // namespace nav
