#pragma once

#include <imgui.h>

#include "app/ui/context.h"

namespace app {

/// The colors of the interface. Data gets its colors from nav/draw/palette.h.
namespace theme {
inline constexpr ImU32 bar = IM_COL32(20, 23, 29, 255);
inline constexpr ImU32 panel = IM_COL32(27, 31, 39, 255);
inline constexpr ImU32 card = IM_COL32(22, 25, 32, 232);
inline constexpr ImU32 field = IM_COL32(41, 47, 58, 255);
inline constexpr ImU32 hover = IM_COL32(54, 62, 77, 255);
inline constexpr ImU32 line = IM_COL32(48, 54, 67, 255);
inline constexpr ImU32 text = IM_COL32(226, 230, 237, 255);
inline constexpr ImU32 muted = IM_COL32(148, 158, 175, 255);
inline constexpr ImU32 accent = IM_COL32(86, 180, 233, 255);
inline constexpr ImU32 chosen = IM_COL32(38, 92, 130, 255);
inline constexpr ImU32 good = IM_COL32(64, 201, 162, 255);
inline constexpr ImU32 warning = IM_COL32(240, 190, 70, 255);
inline constexpr ImU32 bad = IM_COL32(245, 122, 84, 255);
}  // namespace theme

[[nodiscard]] ImU32 color_of(Tone tone);

/// Any color with 8-bit `r`, `g`, `b` and `a`, as ImGui takes it.
template <class Color>
[[nodiscard]] constexpr ImU32 packed(const Color& color) {
    return IM_COL32(color.r, color.g, color.b, color.a);
}
[[nodiscard]] constexpr ImU32 faded(ImU32 color, unsigned alpha) {
    return (color & ~IM_COL32_A_MASK) | alpha << IM_COL32_A_SHIFT;
}

/// Pixels for a length in font sizes. Give every length this way, so that it follows the display's scale.
[[nodiscard]] float em(float length = 1);

/// Sets the text in another face for as long as it lives.
class FontScope {
public:
    enum Face : std::uint8_t { regular, bold, small, title };
    explicit FontScope(Face face);
    ~FontScope();
    FontScope(const FontScope&) = delete;
    FontScope& operator=(const FontScope&) = delete;
};

/// Loads the fonts and sets the style of the present ImGui context.
void apply_theme(const std::filesystem::path& font_folder, float scale);

}  // namespace app
