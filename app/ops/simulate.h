#pragma once

#include <span>
#include <string>
#include <vector>

#include "nav/agent/crowd.h"

namespace app {

/// An agent for each query. One whose goal is its start stands idle.
[[nodiscard]] std::vector<nav::Spawn> spawns_of(std::span<const nav::Query> queries);

struct SimulationRequest {
    std::span<const nav::Spawn> agents;
    std::span<const nav::Behavior> behaviors;
    nav::CrowdSettings settings;
    double seconds = 0;
    bool trace = false;
};

/// How many agents have each outcome.
struct CrowdTally {
    std::size_t arrived = 0;  ///< Idle ones too: they are where they want to be.
    std::size_t under_way = 0;
    std::size_t waiting = 0;
    std::size_t unreachable = 0;
    std::size_t off_mesh = 0;

    void add(nav::AgentStatus status);
};

struct Simulation {
    std::size_t steps = 0;
    CrowdTally tally;  ///< At the end.
    std::size_t stuck_events = 0;
    double step_ms = 0;  ///< The mean wall time, with planning and without the trace.
    std::string trace;   ///< CSV with a row for each agent after each step.
    std::vector<std::string> warnings;
};

nav::Result<Simulation> simulate(std::shared_ptr<const nav::MeshMap> map, const SimulationRequest& request,
                                 nav::Jobs& jobs, nav::Progress* progress = nullptr);

}  // namespace app
