#pragma once

#include <string>
#include <vector>

#include "engine/view.h"

namespace engine {

/// Unlit faces, wide lines, points and labels, laid out as the GPU takes them: three draw calls for any number.
/// It needs no OpenGL, so any thread can fill it. Widths and sizes are in pixels at 100% scale.
class Drawing {
public:
    struct Vertex {
        glm::vec3 position;  ///< Relative to `origin()`.
        Rgba color;
        float size;
        bool operator==(const Vertex&) const = default;
    };
    struct Label {
        Vec3 position;
        std::string text;
        Rgba color;
        bool operator==(const Label&) const = default;
    };

    /// How strongly lines and points show through what is in front, from 0 to 1. At 1 the cut-away spares them too.
    float hidden_opacity = 0;

    void reserve(std::size_t faces, std::size_t lines, std::size_t points);
    void face(const Vec3& a, const Vec3& b, const Vec3& c, Rgba color);
    void line(const Vec3& from, const Vec3& to, Rgba color, float width);
    void point(const Vec3& position, Rgba color, float size);
    void label(const Vec3& position, std::string text, Rgba color);

    [[nodiscard]] const std::vector<Vertex>& faces() const { return faces_; }
    [[nodiscard]] const std::vector<Vertex>& lines() const { return lines_; }
    [[nodiscard]] const std::vector<Vertex>& points() const { return points_; }
    [[nodiscard]] const std::vector<Label>& labels() const { return labels_; }
    [[nodiscard]] std::size_t vertex_count() const { return faces_.size() + lines_.size() + points_.size(); }
    [[nodiscard]] const Vec3& origin() const { return origin_; }
    [[nodiscard]] bool may_show_in(const View& view) const;

    bool operator==(const Drawing&) const = default;

private:
    Vertex vertex(const Vec3& position, Rgba color, float size);

    Vec3 origin_{0};  // The first vertex.
    glm::vec3 min_{0}, max_{0};
    bool placed_ = false;
    std::vector<Vertex> faces_, lines_, points_;
    std::vector<Label> labels_;
};

}  // namespace engine
