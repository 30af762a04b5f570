#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "engine/pacer.h"

namespace engine {

/// Draws frames, and keeps the last picture so that an unchanged scene costs one copy. Needs a current context.
class Renderer {
public:
    struct Report {
        Redraw redraw = Redraw::nothing;
        std::size_t triangles = 0;       ///< Of the level, after culling, in the last picture.
        double upload_milliseconds = 0;  ///< Sending drawings to the GPU.
    };

    /// With `best`, each frame is drawn at once and in full, however long that takes.
    /// Throws std::runtime_error if a shader is missing or refused.
    Renderer(const std::filesystem::path& shaders, bool best);
    ~Renderer();

    /// Brings the picture up to date. Large new drawings take several calls, during which the old ones stay.
    Report update(const Frame& frame, bool best_now = false);
    /// Clears a framebuffer of this height, copies the picture to its place there, and leaves it bound.
    void show(unsigned framebuffer, int height, Rgba surround) const;
    /// Seconds until `update` should be called again even if nothing changes.
    [[nodiscard]] std::optional<double> owed_in() const;

    /// As the driver names it.
    [[nodiscard]] static std::string device();
    /// Whether the processor does the drawing, as in most virtual machines.
    [[nodiscard]] static bool is_software();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace engine
