#pragma once

#include <array>
#include <limits>
#include <memory>
#include <span>
#include <vector>

#include "engine/view.h"

namespace engine {

/// Fixed triangles, sorted into a tree of boxes for picking and culling. It needs no OpenGL, so any thread can make it.
///
/// Triangles that face down are ceilings. They are not seen or picked from above and cast no shadow, so that one can
/// look into rooms. All others have two sides.
class Model {
public:
    using Corners = std::array<std::uint32_t, 3>;
    /// Consecutive entries of `triangles()`.
    struct Run {
        std::uint32_t first = 0, count = 0;
    };

    /// With more than `detail_limit` triangles it also makes a `coarse()` version.
    Model(std::span<const Vec3> vertices, std::span<const Corners> triangles, std::size_t detail_limit = 100'000);

    [[nodiscard]] const Vec3& min() const { return min_; }
    [[nodiscard]] const Vec3& max() const { return max_; }
    [[nodiscard]] Vec3 center() const { return (min_ + max_) * 0.5; }
    /// Relative to `center()`, so that floats are enough anywhere in the world.
    [[nodiscard]] std::span<const glm::vec3> vertices() const { return vertices_; }
    [[nodiscard]] std::span<const Corners> triangles() const { return triangles_; }

    /// A stand-in with few triangles, which strays by about `coarse_error()` meters. Null for a small model.
    [[nodiscard]] const Model* coarse() const { return coarse_.get(); }
    [[nodiscard]] double coarse_error() const;

    /// The ceilings, or the other triangles, that may be in view.
    [[nodiscard]] std::vector<Run> visible(const View& view, bool ceilings) const;
    [[nodiscard]] Run all_but_ceilings() const { return {0, first_ceiling_}; }

    /// How far along the ray the first visible surface under the height `cut` is.
    [[nodiscard]] std::optional<double> pick(const Ray& ray,
                                             double cut = std::numeric_limits<double>::infinity()) const;

private:
    struct Node {
        glm::vec3 min{0}, max{0};
        Run run;
        std::uint32_t second = 0;  ///< The first child follows its parent. 0 in a leaf.
    };
    struct Entry;

    std::uint32_t build(std::vector<Entry>& entries, Run run);
    /// Calls `enter` on the nodes under `root`, and goes below those for which it returns true.
    template <class Enter>
    void descend(std::uint32_t root, const Enter& enter) const;
    [[nodiscard]] std::optional<double> hit(const Ray& local, std::uint32_t triangle) const;
    [[nodiscard]] std::unique_ptr<Model> clustered() const;

    Vec3 min_{0}, max_{0};
    std::vector<glm::vec3> vertices_;
    std::vector<Corners> triangles_;
    std::vector<Node> nodes_;
    std::uint32_t first_ceiling_ = 0;
    std::uint32_t ceiling_root_ = 0;
    std::unique_ptr<Model> coarse_;
};

}  // namespace engine
