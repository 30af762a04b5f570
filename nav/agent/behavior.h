#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "nav/core/result.h"
#include "nav/scene/scene.h"

namespace nav {

enum class BehaviorStatus : std::uint8_t { inactive, running, succeeded, failed };

/// One node of a running tree, for display. Rows come parents first.
struct BehaviorRow {
    int depth = 0;
    std::string label;
    BehaviorStatus status = BehaviorStatus::inactive;
    std::string outcome;  ///< Such as "running", "arrived" or "failed".
};

/// Names the first node that makes no sense, and what it lacks.
Result<> validate(const Behavior& behavior);

}  // namespace nav
