#pragma once

namespace engine {

/// An OpenGL 3.3 core context that needs no display. It has no framebuffer of its own: draw into a `Target`.
class HeadlessContext {
public:
    /// Throws std::runtime_error with the cause if there can be none.
    HeadlessContext();
    ~HeadlessContext();
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;

private:
    void* display_ = nullptr;
    void* context_ = nullptr;
};

}  // namespace engine
