#include "engine/image.h"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "engine/gl.h"

#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

namespace engine {

Image read_pixels(int width, int height) {
    Image image{width, height, std::vector<Rgba>(static_cast<std::size_t>(width) * height)};
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    const auto row = [&](std::ptrdiff_t y) { return image.pixels.begin() + y * width; };
    for (int y = 0; y < height / 2; ++y) std::swap_ranges(row(y), row(y + 1), row(height - 1 - y));
    for (Rgba& pixel : image.pixels) pixel.a = 255;
    return image;
}

void save_png(const Image& image, const std::filesystem::path& file) {
    std::ofstream stream{file, std::ios::binary};
    const auto write = [](void* out, void* bytes, int size) {
        static_cast<std::ofstream*>(out)->write(static_cast<const char*>(bytes), size);
    };
    const bool encoded =
        stream && stbi_write_png_to_func(write, &stream, image.width, image.height, 4, image.pixels.data(), 0) != 0;
    if (!encoded || !stream.flush()) {
        throw std::system_error{errno, std::generic_category(), "cannot write " + file.string()};
    }
}

}  // namespace engine
