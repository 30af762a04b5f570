#pragma once

#include <memory>

#include "engine/view.h"

namespace engine {

/// A picture with depth, off the screen. It takes no memory until it is first bound.
class Target {
public:
    /// More than one sample smooths edges. The driver may give fewer.
    explicit Target(int samples = 1);
    ~Target();

    /// For drawing and reading. A change of size loses the picture.
    void bind(int width, int height);
    /// Makes `other` the same size and binds it.
    void copy_to(Target& other, bool with_depth) const;
    /// Stretches the picture over a part of a framebuffer of this height, and binds that.
    void show(unsigned framebuffer, const Rect& area, int framebuffer_height) const;
    [[nodiscard]] unsigned framebuffer() const;

private:
    struct Objects;
    std::unique_ptr<Objects> objects_;
    int samples_;
    int width_ = 0, height_ = 0;
};

}  // namespace engine
