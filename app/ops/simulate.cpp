#include "app/ops/simulate.h"

#include "nav/core/stopwatch.h"
#include "nav/io/csv_writer.h"

namespace app {
namespace {

constexpr double longest_simulation = 24 * 3600;
constexpr std::size_t most_trace_rows = 50'000'000;

void warn_of(nav::AgentStatus status, std::string_view trouble, const nav::Crowd& crowd,
             std::span<const nav::AgentId> ids, std::vector<std::string>& warnings) {
    constexpr std::size_t most_named = 5;
    std::string named;
    std::size_t count = 0;
    for (std::size_t i = 0; i < ids.size(); ++i) {
        if (crowd.state(ids[i])->status == status && ++count <= most_named)
            named += nav::text(count > 1 ? ", " : "", i);
    }
    if (count > most_named) named += nav::text(" and ", count - most_named, " more");
    if (count > 0) warnings.push_back(nav::text(trouble, count > 1 ? " agents " : " agent ", named));
}

}  // namespace

std::vector<nav::Spawn> spawns_of(std::span<const nav::Query> queries) {
    std::vector<nav::Spawn> spawns;
    spawns.reserve(queries.size());
    for (const nav::Query& query : queries) {
        spawns.push_back({.position = query.start});
        if (query.goal != query.start) spawns.back().goal = query.goal;
    }
    return spawns;
}

void CrowdTally::add(nav::AgentStatus status) {
    if (status == nav::AgentStatus::idle || status == nav::AgentStatus::arrived) {
        ++arrived;
    } else if (status == nav::AgentStatus::waiting) {
        ++waiting;
    } else if (status == nav::AgentStatus::unreachable) {
        ++unreachable;
    } else if (status == nav::AgentStatus::off_mesh) {
        ++off_mesh;
    } else {
        ++under_way;
    }
}

nav::Result<Simulation> simulate(std::shared_ptr<const nav::MeshMap> map, const SimulationRequest& request,
                                 nav::Jobs& jobs, nav::Progress* progress) {
    if (!(request.seconds > 0 && request.seconds <= longest_simulation)) {
        return nav::fail("seconds must be above 0 and at most ", longest_simulation, ", not ", request.seconds);
    }
    Simulation result;
    result.steps = static_cast<std::size_t>(std::max(1L, std::lround(request.seconds * nav::steps_per_second)));
    if (request.trace && result.steps * request.agents.size() > most_trace_rows) {
        return nav::fail("the trace would have ", result.steps * request.agents.size(), " rows; the limit is ",
                         most_trace_rows, ", so simulate fewer seconds or agents");
    }
    nav::Crowd crowd{std::move(map), request.settings};
    const auto ids = crowd.populate(request.agents, request.behaviors);
    if (!ids) return ids.error();

    nav::CsvWriter trace;
    trace.row("step", "agent", "x", "y", "z");
    if (progress) progress->total = result.steps;
    for (std::size_t step = 1; step <= result.steps; ++step) {
        const nav::Stopwatch watch;
        crowd.step(jobs);
        result.step_ms += watch.milliseconds() / static_cast<double>(result.steps);
        for (const nav::AgentEvent& event : crowd.events()) {
            if (event.kind == nav::AgentEvent::Kind::stuck) ++result.stuck_events;
        }
        for (std::size_t i = 0; request.trace && i < ids->size(); ++i) {
            const nav::Vec3 position = crowd.state((*ids)[i])->position;
            trace.row(step, i, position.x, position.y, position.z);
        }
        if (progress) progress->done = step;
    }

    if (request.trace) result.trace = trace.content();
    for (const nav::AgentId id : *ids) result.tally.add(crowd.state(id)->status);
    warn_of(nav::AgentStatus::off_mesh, "there is no walkable ground near", crowd, *ids, result.warnings);
    warn_of(nav::AgentStatus::unreachable, "no route leads to the goal of", crowd, *ids, result.warnings);
    return result;
}

}  // namespace app
