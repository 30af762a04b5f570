#pragma once

#include <string>
#include <vector>

#include "engine/view.h"

namespace engine {

struct Image {
    int width = 0, height = 0;
    std::vector<Rgba> pixels;  ///< Row by row, from the top.

    [[nodiscard]] Rgba at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * width + x]; }
};

/// What has been drawn into the bound framebuffer.
[[nodiscard]] Image read_pixels(int width, int height);

/// The bytes of a PNG file.
[[nodiscard]] std::string encode_png(const Image& image);

}  // namespace engine
