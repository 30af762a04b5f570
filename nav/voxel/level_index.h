#pragma once

#include <memory>
#include <span>
#include <vector>

#include "nav/core/result.h"
#include "nav/scene/level.h"
#include "nav/scene/settings.h"

namespace nav {

/// A rectangle of cells, counted from the origin of a `LevelIndex`.
struct CellWindow {
    int x = 0;
    int z = 0;
    int width = 0;
    int depth = 0;

    [[nodiscard]] CellWindow grown(int cells) const {
        return {x - cells, z - cells, width + 2 * cells, depth + 2 * cells};
    }
};

/// A level laid out on cells for one set of settings, with its triangles sorted by place. Threads may share it.
class LevelIndex {
public:
    /// Checks the settings and the level. Fails at once if the level is more cells across than the limit.
    static Result<LevelIndex> make(std::shared_ptr<const Level> level, const BakeSettings& settings);

    [[nodiscard]] const Level& level() const;
    [[nodiscard]] const BakeSettings& settings() const;
    [[nodiscard]] const Bounds& bounds() const;
    /// The least corner of cell (0, 0), in whole meters, so a level that moves by whole meters bakes the same.
    [[nodiscard]] Vec2 origin() const;
    /// The cells that the level covers.
    [[nodiscard]] CellWindow window() const;
    [[nodiscard]] std::size_t degenerate_count() const;

    /// Replaces `found` by the triangles whose bounds overlap `box`, each once, in no stated order.
    void find_triangles(const Bounds& box, std::vector<std::uint32_t>& found) const;
};

}  // namespace nav
