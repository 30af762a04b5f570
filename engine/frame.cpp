#include "engine/frame.h"

#include <algorithm>

namespace engine {

std::vector<Rect> split_into_panes(const Rect& area, int count, int gap) {
    count = std::clamp(count, 1, 4);
    // Levels appear wider than high, so the better shape is the one that holds the larger picture of 3 by 2.
    const auto picture_height = [&](int across, int down) {
        return std::min(area.width * 2 / 3 / across, area.height / down);
    };
    const int rows = count > 2 && picture_height(2, 2) > picture_height(count, 1) ? 2 : 1;
    const int columns = (count + rows - 1) / rows;
    const int width = std::max((area.width - gap * (columns - 1)) / columns, 1);
    const int height = std::max((area.height - gap * (rows - 1)) / rows, 1);
    std::vector<Rect> panes;
    for (int i = 0; i < count; ++i) {
        panes.push_back({area.x + i % columns * (width + gap), area.y + i / columns * (height + gap), width, height});
    }
    return panes;
}

}  // namespace engine
