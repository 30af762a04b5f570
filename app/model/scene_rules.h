#pragma once

#include "nav/scene/scene.h"

namespace app {

/// Names the first thing that an edit has spoiled, so that it could not be baked, simulated, or saved and read again.
/// A kind of flaw that `before` has already lets the edit pass, or the scene could never be mended.
nav::Result<> check_edit(const nav::Scene& before, const nav::Scene& after);

}  // namespace app
