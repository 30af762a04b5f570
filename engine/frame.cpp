#include "engine/frame.h"

#include <algorithm>

namespace engine {

std::vector<Rect> split_into_panes(const Rect& area, int count, int gap) {
    count = std::clamp(count, 1, 4);
    const int rows = count == 4 && area.width < 4 * area.height ? 2 : 1;
    const int columns = count / rows;
    const int width = std::max((area.width - gap * (columns - 1)) / columns, 1);
    const int height = std::max((area.height - gap * (rows - 1)) / rows, 1);
    std::vector<Rect> panes;
    for (int i = 0; i < count; ++i) {
        panes.push_back({area.x + i % columns * (width + gap), area.y + i / columns * (height + gap), width, height});
    }
    return panes;
}

}  // namespace engine
