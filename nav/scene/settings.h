#pragma once

#include <span>
#include <string_view>

#include "nav/core/result.h"

namespace nav {

/// How a level is baked, and for what agent. `setting_table()` gives each field's unit, range and meaning.
struct BakeSettings {
    double cell = 0.2;
    double cell_height = 0.1;
    double radius = 0.3;
    double height = 1.8;
    double climb = 0.4;
    double slope = 45;
    double tile = 64;  ///< A whole number.
    double min_island = 0.5;
    double max_drop = 0;
    double max_jump = 0;
    bool operator==(const BakeSettings&) const = default;
};

/// One setting, as scene files, flags, sliders and sweeps all know it.
struct SettingInfo {
    std::string_view key;  ///< As in a scene file. The flag has '-' for '_'.
    std::string_view label;
    std::string_view unit;
    double BakeSettings::* field;
    double min, max;              ///< What is accepted.
    double usual_min, usual_max;  ///< What a slider spans.
    bool whole;
    bool advanced;
    std::string_view help;
};

[[nodiscard]] std::span<const SettingInfo> setting_table();
[[nodiscard]] const SettingInfo* find_setting(std::string_view key);

/// Names the first setting that is out of its range.
Result<> validate(const BakeSettings& settings);

}  // namespace nav
