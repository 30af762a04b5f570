#include "engine/image.h"

#include <algorithm>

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

std::string encode_png(const Image& image) {
    std::string file;
    const auto append = [](void* out, void* bytes, int size) {
        static_cast<std::string*>(out)->append(static_cast<const char*>(bytes), size);
    };
    if (!stbi_write_png_to_func(append, &file, image.width, image.height, 4, image.pixels.data(), 0))
        throw std::bad_alloc{};
    return file;
}

}  // namespace engine
