#pragma once

#include <optional>

#include "engine/frame.h"

namespace engine {

/// How much of the picture is drawn.
enum class Redraw : std::uint8_t {
    nothing,  ///< The last picture stands.
    layers,   ///< Drawings and figures, without antialiasing, over the kept picture of the stage.
    rough,    ///< Everything, at half the resolution and with less detail.
    full,
};

/// Decides how much to draw. A GPU draws each change in full. A slow renderer draws roughly while things move, and in
/// full once they have been still for a moment.
class Pacer {
public:
    static constexpr double settle_seconds = 0.3;

    explicit Pacer(bool slow) : slow_{slow} {}

    [[nodiscard]] Redraw next(const Frame& frame, double now);
    /// Tells when the drawing that `next` asked for was done, and how long it took.
    void drawn(Redraw redraw, double now, double seconds);
    /// Seconds until `next` would improve the picture of an unchanged frame.
    [[nodiscard]] std::optional<double> owed_in(double now) const;

private:
    bool slow_;
    Frame last_;
    Redraw shown_ = Redraw::nothing;
    bool stage_kept_ = false;
    bool stage_moved_ = false;
    double stage_changed_at_ = 0, drawn_at_ = 0;
    double full_seconds_ = 0;
};

}  // namespace engine
