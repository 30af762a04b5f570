#include "app/model/files/gallery.h"

#include <tuple>

#include "app/ops/source.h"
#include "nav/geometry/plane.h"
#include "nav/io/file.h"

namespace app {
namespace {

/// Keeps the highest of the convex outlines that touch each pixel, so that thin walls show.
class PlanPainter {
public:
    explicit PlanPainter(const nav::Bounds& bounds)
        : pixel_{std::max({bounds.size().x, bounds.size().z, 1e-3}) / Plan::side},
          corner_{nav::xz(bounds.center()) - nav::Vec2{pixel_ * Plan::side / 2}},
          tops_(std::size_t{Plan::side} * Plan::side, -nav::infinity) {}

    /// `outline` is counter-clockwise.
    void paint(std::span<const nav::Vec2> outline, double top) {
        nav::Bounds box;
        for (const nav::Vec2& point : outline) box.add(nav::at_height((point - corner_) / pixel_, 0));
        const auto index = [](double at) { return static_cast<int>(std::clamp(at, 0.0, Plan::side - 1.0)); };
        const bool thin = std::min(box.size().x, box.size().z) < 1;
        for (int z = index(box.min.z); z <= index(box.max.z); ++z) {
            for (int x = index(box.min.x); x <= index(box.max.x); ++x) {
                const nav::Vec2 center = corner_ + nav::Vec2{x + 0.5, z + 0.5} * pixel_;
                double& held = tops_[static_cast<std::size_t>(z * Plan::side + x)];
                if (thin || nav::convex_contains(outline, center)) held = std::max(held, top);
            }
        }
    }

    [[nodiscard]] Plan finish() const {
        double low = nav::infinity;
        for (const double top : tops_) low = std::isfinite(top) ? std::min(low, top) : low;
        const double range = std::max(*std::ranges::max_element(tops_) - low, 1.0);
        Plan plan;
        for (const double top : tops_) {
            plan.heights.push_back(std::isfinite(top) ? static_cast<float>((top - low) / range) : -1);
        }
        return plan;
    }

private:
    double pixel_;
    nav::Vec2 corner_;
    std::vector<double> tops_;
};

}  // namespace

Plan plan_of(const nav::Level& level, const nav::Props& props) {
    if (level.triangles.empty()) return {};
    PlanPainter painter{level.bounds()};
    for (std::size_t i = 0; i < level.triangles.size(); ++i) {
        const auto [a, b, c] = level.triangle(i);
        if (nav::cross(b - a, c - a).y > 0)
            painter.paint(std::array{nav::xz(a), nav::xz(c), nav::xz(b)}, (a + b + c).y / 3);
    }
    for (const nav::Obstacle& obstacle : props.obstacles) painter.paint(obstacle.outline(), obstacle.top());
    return painter.finish();
}

std::vector<GalleryScene> read_gallery(const std::filesystem::path& assets_folder) {
    std::vector<GalleryScene> scenes;
    std::error_code error;
    for (std::filesystem::recursive_directory_iterator at{assets_folder, error}, end; !error && at != end;
         at.increment(error)) {
        if (nav::ending_of(at->path()) != ".json") continue;
        const auto source = open_source(at->path());
        if (!source) continue;
        const nav::Scene& scene = source->scene;
        scenes.push_back({at->path(), scene.title.empty() ? nav::utf8(at->path().stem()) : scene.title,
                          scene.description, !scene.agents.empty(), plan_of(*source->level, scene.props)});
    }
    std::ranges::sort(scenes, {}, [](const GalleryScene& scene) { return std::tie(scene.has_agents, scene.title); });
    return scenes;
}

}  // namespace app
