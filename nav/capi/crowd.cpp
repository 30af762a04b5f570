#include "nav/capi/boundary.h"

using namespace navlab;
using namespace navlab::c;

namespace {

template <class Use>
int with_crowd(navlab_crowd crowd, const Use& use) {
    return guarded([&] { in_turn<CrowdRun>(crowd, use); });
}

AgentSettings agent_settings_at(const navlab_agent_settings* given) {
    AgentSettings settings;
    if (given == nullptr) return settings;
    if (given->radius != 0) settings.radius = given->radius;
    if (given->speed != 0) settings.speed = given->speed;
    if (given->acceleration != 0) settings.acceleration = given->acceleration;
    if (given->turn_rate != 0) settings.turn_rate = given->turn_rate;
    settings.game_moves = given->game_moves != 0;
    return settings;
}

}  // namespace

int navlab_crowd_create(navlab_mesh mesh, navlab_query query, navlab_crowd* crowd) {
    return create<Shared<CrowdRun>>(crowd,
                                    [&] { return CrowdRun{Crowd{*object<Mesh>(mesh), options_of(query).filter}}; });
}

int navlab_crowd_copy(navlab_crowd crowd, navlab_crowd* copy) {
    return create<Shared<CrowdRun>>(copy, [&] { return copy_of<CrowdRun>(crowd); });
}

int navlab_crowd_set_mesh(navlab_crowd crowd, navlab_mesh mesh) {
    return with_crowd(crowd, [&](CrowdRun& run) { run.crowd.set_mesh(*object<Mesh>(mesh)); });
}

int navlab_crowd_add(navlab_crowd crowd, navlab_vec3 position, const navlab_agent_settings* settings,
                     navlab_id* agent) {
    return with_crowd(crowd, [&](CrowdRun& run) {
        pointee(agent, "agent") = 0;
        *agent = run.crowd.add(from_c(position), agent_settings_at(settings));
    });
}

int navlab_crowd_remove(navlab_crowd crowd, navlab_id agent) {
    return with_crowd(crowd, [&](CrowdRun& run) { run.crowd.remove(agent); });
}

int navlab_crowd_set_goal(navlab_crowd crowd, navlab_id agent, navlab_vec3 goal) {
    return with_crowd(crowd, [&](CrowdRun& run) { run.crowd.set_goal(agent, from_c(goal)); });
}

int navlab_crowd_stop(navlab_crowd crowd, navlab_id agent) {
    return with_crowd(crowd, [&](CrowdRun& run) { run.crowd.stop(agent); });
}

int navlab_crowd_move_to(navlab_crowd crowd, navlab_id agent, navlab_vec3 position) {
    return with_crowd(crowd, [&](CrowdRun& run) { run.crowd.move_to(agent, from_c(position)); });
}

int navlab_crowd_root_motion(navlab_crowd crowd, navlab_id agent, navlab_vec3 displacement) {
    return with_crowd(crowd, [&](CrowdRun& run) { run.crowd.apply_root_motion(agent, from_c(displacement)); });
}

int navlab_crowd_step(navlab_crowd crowd) {
    return with_crowd(crowd, [](CrowdRun& run) { run.events = run.crowd.step(); });
}

int navlab_crowd_agent(navlab_crowd crowd, navlab_id agent, navlab_agent* state) {
    return with_crowd(crowd, [&](const CrowdRun& run) {
        const Agent now = run.crowd.agent(agent);
        pointee(state, "state") = {to_c(now.position),
                                   to_c(now.velocity),
                                   to_c(now.facing),
                                   now.curvature,
                                   now.distance_to_stop,
                                   now.link_progress,
                                   static_cast<std::int32_t>(now.status),
                                   to_c(now.link)};
    });
}

int navlab_crowd_events(navlab_crowd crowd, navlab_event* events, size_t capacity, size_t* count) {
    return with_crowd(crowd, [&](const CrowdRun& run) {
        copy_out(run.events, events, capacity, count, [](const Event& event) {
            return navlab_event{event.agent, event.value, static_cast<std::int32_t>(event.kind)};
        });
    });
}
