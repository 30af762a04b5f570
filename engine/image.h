#pragma once

#include <filesystem>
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

/// Throws std::runtime_error if the file cannot be written.
void save_png(const Image& image, const std::filesystem::path& file);

}  // namespace engine
