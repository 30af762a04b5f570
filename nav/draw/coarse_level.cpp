#include "nav/draw/coarse_level.h"

#include "nav/query/coarse_tile.h"

namespace nav {

void draw_coarse_level(DrawList& out, const NavMesh& mesh, const Filter& filter) {
    constexpr std::size_t most_walks = 200'000;
    constexpr Color walk_color = palette::blue;
    GroundCosts costs;
    costs.assign(mesh, filter);
    Scratch scratch;
    std::vector<DrawList::Line> lines;
    for (std::uint32_t slot = 0; slot < mesh.layout().coords.size(); ++slot) {
        if (!mesh.tile(slot)) continue;
        const auto tile = coarse_tile(mesh, slot, costs, scratch);
        for (std::uint32_t stop = 0; stop < tile->stops.size(); ++stop) {
            const auto& [polygon, position] = tile->stops[stop];
            if (mesh.island_of(polygon) == NavMesh::no_island) continue;
            out.point(position, stop < tile->first_takeoff ? palette::white : palette::link, 7);
            for (std::uint32_t walk = tile->first_walk[stop]; walk < tile->first_walk[stop + 1]; ++walk) {
                const std::uint32_t to = tile->walks.walks[walk].to;
                if (to > stop && lines.size() <= most_walks)
                    lines.push_back({position, tile->stops[to].position, walk_color, 1.25F});
            }
        }
    }
    Legend legend{"Coarse level", {{palette::white, "Gate between tiles"}}};
    if (lines.size() <= most_walks) {
        out.lines.insert(out.lines.end(), lines.begin(), lines.end());
        legend.entries.push_back({walk_color, "Walk within a tile"});
    }
    out.legends.push_back(std::move(legend));
}

}  // namespace nav
