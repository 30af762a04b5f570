#pragma once

#include "nav/io/json.h"
#include "nav/scene/scene.h"

namespace nav {

/// Without the scene's unknown keys.
[[nodiscard]] Json scene_to_json(Scene scene);

}  // namespace nav
