#include "engine/pacer.h"

#include <algorithm>

namespace engine {

Redraw Pacer::next(const Frame& frame, double now) {
    stage_moved_ = frame.area != last_.area || frame.scale != last_.scale || frame.views != last_.views ||
                   frame.stage != last_.stage || frame.grid != last_.grid;
    const bool changed = stage_moved_ || frame.layers != last_.layers;
    if (changed) last_ = frame;
    if (!slow_) return changed ? Redraw::full : Redraw::nothing;

    if (stage_moved_) {
        stage_kept_ = false;
        return Redraw::rough;
    }
    const bool due = owed_in(now) == 0.0;
    if (!stage_kept_) return due ? Redraw::full : changed ? Redraw::rough : Redraw::nothing;
    return changed ? Redraw::layers : due ? Redraw::full : Redraw::nothing;
}

void Pacer::drawn(Redraw redraw, double now, double seconds) {
    if (redraw == Redraw::nothing) return;
    shown_ = redraw;
    drawn_at_ = now;
    if (stage_moved_) stage_changed_at_ = now;
    if (redraw == Redraw::full) {
        stage_kept_ = true;
        full_seconds_ = seconds;
    }
}

std::optional<double> Pacer::owed_in(double now) const {
    if (shown_ == Redraw::rough) return std::max(stage_changed_at_ + settle_seconds - now, 0.0);
    // Smoother edges alone are not worth freezing the window for.
    if (shown_ == Redraw::layers && full_seconds_ < 0.7) return std::max(drawn_at_ + 2 * settle_seconds - now, 0.0);
    return {};
}

}  // namespace engine
