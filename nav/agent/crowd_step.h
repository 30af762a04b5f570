#pragma once

#include "nav/agent/crowd_data.h"

namespace nav {

/// Runs behaviors, plans routes and grants turns, and then moves all agents in parallel.
void step_crowd(CrowdData& crowd, Jobs& jobs);

/// How the policy would choose this agent's next velocity.
[[nodiscard]] SteeringDetail steering_of(const CrowdData& crowd, const Agent& agent);

}  // namespace nav
