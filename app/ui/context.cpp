#include "app/ui/context.h"

namespace app {

double Pointer::pixels_to(const nav::Vec3& target) const {
    return pixels_to(target, target);
}

double Pointer::pixels_to(const nav::Vec3& a, const nav::Vec3& b) const {
    const auto from = view.project(a), to = view.project(b);
    if (!from || !to) return nav::infinity;
    const nav::Vec2 along = *to - *from;
    const double t = nav::dot(pixel - *from, along) / std::max(nav::dot(along, along), 1e-9);
    return nav::distance(pixel, nav::lerp(*from, *to, std::clamp(t, 0.0, 1.0))) / scale;
}

}  // namespace app
