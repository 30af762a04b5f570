#include "nav/scene/settings.h"

#include <array>
#include <cmath>

namespace nav {
namespace {

using S = BakeSettings;

constexpr std::array<SettingInfo, 10> all_settings{{
    {"radius", "Radius", "m", &S::radius, 0, 100, 0.05, 2, false, false,
     "How far the agent's center stays from walls and drops."},
    {"height", "Height", "m", &S::height, 0.01, 1000, 0.5, 5, false, false, "The headroom that the agent needs."},
    {"climb", "Climb", "m", &S::climb, 0, 1000, 0, 1.5, false, false,
     "The highest step that the agent takes, up or down."},
    {"slope", "Slope", "degrees", &S::slope, 0, 89, 5, 80, false, false,
     "The steepest ground that the agent walks on."},
    {"max_drop", "Drop", "m", &S::max_drop, 0, 100, 0, 6, false, false,
     "Adds one-way links down ledges up to this high. 0 adds none."},
    {"max_jump", "Jump", "m", &S::max_jump, 0, 100, 0, 6, false, false,
     "Adds links across gaps up to this wide. 0 adds none."},
    {"cell", "Cell", "m", &S::cell, 0.01, 100, 0.05, 1, false, false,
     "The side of a grid cell. A mesh uses cells only to find its floors; its edges come from the triangles."},
    {"cell_height", "Cell height", "m", &S::cell_height, 0.001, 100, 0.01, 0.5, false, true,
     "The height of a voxel in the view of that stage. No height is rounded to it, so it never changes a map."},
    {"tile", "Tile", "cells", &S::tile, 8, 512, 16, 256, true, true,
     "The side of a tile. Small tiles make edits quick; large ones make fewer polygons."},
    {"min_island", "Smallest island", "m\u00b2", &S::min_island, 0, 1e9, 0, 20, false, true,
     "Separate patches with less area than this are left out."},
}};

}  // namespace

std::span<const SettingInfo> setting_table() {
    return all_settings;
}

const SettingInfo* find_setting(std::string_view key) {
    for (const SettingInfo& info : all_settings) {
        if (info.key == key) return &info;
    }
    return nullptr;
}

Result<> validate(const BakeSettings& settings) {
    for (const SettingInfo& info : all_settings) {
        const double value = settings.*info.field;
        if (!(value >= info.min && value <= info.max) || (info.whole && value != std::floor(value))) {
            return fail(info.key, " is ", value, "; it must be ", info.whole ? "a whole number " : "", "from ",
                        info.min, " to ", info.max, " ", info.unit);
        }
    }
    return {};
}

}  // namespace nav
