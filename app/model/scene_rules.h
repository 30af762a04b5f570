#pragma once

#include "nav/scene/scene.h"

namespace app {

/// Names the first thing in a scene that could not be baked, simulated, or saved and read again.
nav::Result<> check_scene(const nav::Scene& scene);

}  // namespace app
