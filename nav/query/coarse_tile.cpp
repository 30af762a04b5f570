#include "nav/query/coarse_tile.h"

#include <atomic>

#include "nav/mesh/tile_memo.h"
#include "nav/query/fan.h"

namespace nav {
namespace {

/// On a side of a tile that is open all along. More gates choose better between ways of nearly the same length.
constexpr double gates_per_side = 1.7;

/// An edge between two tiles, as the tile that it leaves toward +X or +Z has it.
struct BorderEdge {
    Vec3 low, high;
    PolygonId inside, beyond;
    bool in_run = false;
};

class CoarseTileMaker {
public:
    CoarseTileMaker(const NavMesh& mesh, std::uint32_t slot, const GroundCosts& costs)
        : mesh_{mesh}, slot_{slot}, costs_{costs} {}

    CoarseTile make(TileSweep& sweep) && {
        for (std::uint32_t index = 0; index < mesh_.polygon_count(slot_); ++index) note_rate({slot_, index});
        for (std::size_t facing = 0; facing < facings.size(); ++facing) {
            tile_.first_gate[facing] = stop_count();
            if (const auto beside = mesh_.slot_beside(slot_, facings[facing])) add_gates(facing, *beside);
        }
        tile_.first_takeoff = stop_count();
        for (const Crossing& link : mesh_.crossings_from_tile(slot_))
            tile_.stops.push_back({link.from_polygon, link.from});
        tile_.first_landing = stop_count();
        for (const std::uint32_t index : mesh_.crossings_into_tile(slot_)) {
            tile_.stops.push_back({mesh_.crossings()[index].to_polygon, mesh_.crossings()[index].to});
        }

        tile_.places.reserve(tile_.stops.size());
        for (const MeshPoint& stop : tile_.stops) tile_.places.emplace_back(xz(stop.position) - mesh_.layout().origin);

        sweep.prepare(mesh_, costs_, slot_, tile_.stops);
        tile_.first_walk.push_back(0);
        for (const MeshPoint& stop : tile_.stops) {
            sweep.run(stop, tile_.walks);
            tile_.first_walk.push_back(static_cast<std::uint32_t>(tile_.walks.walks.size()));
        }
        tile_.walks = TileWalks{tile_.walks};  // Without room to grow.
        return std::move(tile_);
    }

private:
    [[nodiscard]] std::uint32_t stop_count() const { return static_cast<std::uint32_t>(tile_.stops.size()); }

    double note_rate(PolygonId polygon) {
        const std::pair rate{mesh_.area_of(polygon), costs_.of(mesh_.area_of(polygon))};
        if (std::ranges::find(tile_.rates, rate) == tile_.rates.end()) tile_.rates.push_back(rate);
        return rate.second;
    }

    /// The open edges from one tile into another, in order along the world's axis `along`.
    std::vector<BorderEdge> border_edges(std::uint32_t from, std::uint32_t to, int along) {
        std::vector<BorderEdge> border;
        for (PolygonId polygon{from, 0}; polygon.index < mesh_.polygon_count(from); ++polygon.index) {
            const auto edges = mesh_.edges(polygon);
            for (std::size_t i = 0; i < edges.size(); ++i) {
                if (edges[i].across.tile != to || note_rate(polygon) + note_rate(edges[i].across) == infinity) continue;
                BorderEdge edge{mesh_.corner(polygon, i), mesh_.corner(polygon, next_edge(edges, i)), polygon,
                                edges[i].across};
                if (edge.low[along] > edge.high[along]) std::swap(edge.low, edge.high);
                border.push_back(edge);
            }
        }
        std::ranges::stable_sort(border, {}, [&](const BorderEdge& edge) { return edge.low[along]; });
        return border;
    }

    /// Spreads gates evenly over each unbroken run of edges between the same two costs.
    void add_gates(std::size_t facing, std::uint32_t beside) {
        tile_.slots_beside[facing] = beside;
        const bool plus = facing % 2 == 0;
        const int along = facing < 2 ? 2 : 0;
        std::vector<BorderEdge> border = border_edges(plus ? slot_ : beside, plus ? beside : slot_, along);
        std::vector<const BorderEdge*> run;
        for (auto first = border.begin(); first != border.end(); ++first) {
            if (first->in_run) continue;
            run = {&*first};
            for (auto next = first + 1; next != border.end() && next->low[along] <= run.back()->high[along]; ++next) {
                if (next->in_run || !continues(*run.back(), *next)) continue;
                next->in_run = true;
                run.push_back(&*next);
            }
            const double width = run.back()->high[along] - first->low[along];
            const int count =
                std::max(1, static_cast<int>(std::lround(width / mesh_.layout().tile_size * gates_per_side)));
            std::size_t edge = 0;
            for (int gate = 0; gate < count; ++gate) {
                Vec3 place = first->low;
                place[along] += width * (gate + 0.5) / count;
                while (edge + 1 < run.size() && run[edge]->high[along] < place[along]) ++edge;
                const PolygonId polygon = plus ? run[edge]->inside : run[edge]->beyond;
                tile_.stops.push_back({polygon, at_height(xz(place), mesh_.ground_height(polygon, xz(place)))});
            }
        }
    }

    bool continues(const BorderEdge& last, const BorderEdge& next) {
        return xz(last.high) == xz(next.low) && std::abs(last.high.y - next.low.y) < mesh_.settings().height / 2 &&
               note_rate(last.inside) == note_rate(next.inside) && note_rate(last.beyond) == note_rate(next.beyond);
    }

    const NavMesh& mesh_;
    std::uint32_t slot_;
    const GroundCosts& costs_;
    CoarseTile tile_;
};

/// Costs and links change without a new tile.
bool coarse_tile_holds(const CoarseTile& tile, const NavMesh& mesh, std::uint32_t slot, const GroundCosts& costs) {
    for (const auto& [area, rate] : tile.rates) {
        if (costs.of(area) != rate) return false;
    }
    if (mesh.crossings().empty()) return tile.first_takeoff == tile.stops.size();
    const std::span stops{tile.stops};
    return std::ranges::equal(mesh.crossings_from_tile(slot),
                              stops.first(tile.first_landing).subspan(tile.first_takeoff),
                              [](const Crossing& link, const MeshPoint& stop) {
                                  return link.from_polygon == stop.polygon && link.from == stop.position;
                              }) &&
           std::ranges::equal(mesh.crossings_into_tile(slot), stops.subspan(tile.first_landing),
                              [&](std::uint32_t index, const MeshPoint& stop) {
                                  const Crossing& link = mesh.crossings()[index];
                                  return link.to_polygon == stop.polygon && link.to == stop.position;
                              });
}

}  // namespace

std::size_t CoarseTile::bytes() const {
    return sizeof(*this) + stops.size() * (sizeof(MeshPoint) + sizeof(glm::vec2)) +
           walks.walks.size() * sizeof(TileWalks::Walk) +
           (first_walk.size() + walks.first_polygon.size() + walks.polygons.size()) * sizeof(std::uint32_t);
}

std::shared_ptr<const CoarseTile> coarse_tile(const NavMesh& mesh, std::uint32_t slot, const GroundCosts& costs,
                                              Scratch& scratch) {
    return mesh.memo(slot).find_or_make<CoarseTile>(
        [&](const CoarseTile& tile) { return coarse_tile_holds(tile, mesh, slot, costs); },
        [&] { return CoarseTileMaker{mesh, slot, costs}.make(scratch.get<TileSweep>()); });
}

void CoarseLevel::use(const NavMesh& mesh, const GroundCosts& costs) {
    const auto identity = mesh.identity();
    bool same = !identity.owner_before(mesh_) && !mesh_.owner_before(identity);
    rates_.resize(mesh.areas().size());
    for (std::size_t area = 0; area < rates_.size(); ++area) {
        const double rate = costs.of(static_cast<AreaId>(area));
        same &= std::exchange(rates_[area], rate) == rate;
    }
    if (same) return;
    mesh_ = identity;
    for (const std::uint32_t slot : used_) tiles_[slot] = nullptr;
    used_.clear();
    tiles_.resize(mesh.layout().coords.size());
}

std::size_t prepare_coarse_level(const NavMesh& mesh, const Filter& filter, Jobs& jobs) {
    GroundCosts costs;
    costs.assign(mesh, filter);
    std::vector<Scratch> scratch(jobs.worker_count());
    std::atomic<std::size_t> bytes = 0;
    jobs.for_each(mesh.layout().coords.size(), [&](std::size_t index, std::size_t worker) {
        const auto slot = static_cast<std::uint32_t>(index);
        if (mesh.tile(slot)) bytes += coarse_tile(mesh, slot, costs, scratch[worker])->bytes();
    });
    return bytes;
}

}  // namespace nav
