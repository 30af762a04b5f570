#include "app/model/live_crowd.h"

#include <map>
#include <tuple>

#include "nav/query/mesh_map.h"

namespace app {
namespace {

auto identity_of(const nav::Spawn& agent) {
    return std::tuple{agent.position.x, agent.position.y, agent.position.z, std::string_view{agent.name}};
}

/// The radius of the bake may have been turned down since the agent was made.
nav::Spawn fitted_to(const nav::Crowd& crowd, nav::Spawn agent) {
    const double widest = crowd.map()->mesh().settings().radius;
    if (widest > 0 && agent.radius > widest) agent.radius.reset();
    return agent;
}

const nav::Behavior* behavior_of(const nav::Spawn& agent, const nav::Scene& scene) {
    const auto found = std::ranges::find(scene.behaviors, agent.behavior, &nav::Behavior::name);
    return found == scene.behaviors.end() ? nullptr : &*found;
}

}  // namespace

void LiveCrowd::restart() {
    crowd_.reset();
    scene_.reset();
    ids_.clear();
}

nav::Result<> LiveCrowd::follow(std::shared_ptr<const nav::Scene> scene, std::shared_ptr<const nav::MeshMap> map) {
    if (crowd_ && scene == scene_ && map == crowd_->map()) return {};
    // Before the first step it starts afresh, so that it runs exactly as the command line would.
    if (!crowd_ || crowd_->steps() == 0) {
        restart();
        crowd_.emplace(map);
        scene_ = std::make_shared<const nav::Scene>();
    }
    crowd_->set_map(std::move(map));
    const bool same = scene->agents == scene_->agents && scene->behaviors == scene_->behaviors;
    nav::Result<> taken = same ? nav::Result<>{} : take_agents(*scene);
    scene_ = std::move(scene);
    if (!taken) restart();
    return taken;
}

nav::Result<> LiveCrowd::take_agents(const nav::Scene& scene) {
    std::multimap<decltype(identity_of({})), std::size_t> unmatched;
    for (std::size_t i = 0; i < ids_.size(); ++i) unmatched.emplace(identity_of(scene_->agents[i]), i);

    std::vector<nav::AgentId> ids(scene.agents.size());
    std::vector<nav::Spawn> newcomers;
    for (std::size_t i = 0; i < ids.size(); ++i) {
        const nav::Spawn& agent = scene.agents[i];
        const auto [match, end] = unmatched.equal_range(identity_of(agent));
        if (match == end) {
            newcomers.push_back(fitted_to(*crowd_, agent));
            continue;
        }
        ids[i] = ids_[match->second];
        if (auto done = update_agent(ids[i], scene_->agents[match->second], agent, scene); !done) return done;
        unmatched.erase(match);
    }
    for (const auto& [identity, index] : unmatched) {
        if (auto done = crowd_->remove(ids_[index]); !done) return done;
    }

    const auto added = crowd_->populate(newcomers, scene.behaviors);
    if (!added) return added.error();
    auto next = added->begin();
    for (nav::AgentId& id : ids) id = id ? id : *next++;
    ids_ = std::move(ids);
    return {};
}

nav::Result<> LiveCrowd::update_agent(nav::AgentId id, const nav::Spawn& before, const nav::Spawn& after,
                                      const nav::Scene& scene) {
    if (auto done = crowd_->configure(id, nav::settings_of(fitted_to(*crowd_, after))); !done) return done;
    const nav::Behavior* old_behavior = behavior_of(before, *scene_);
    if (const nav::Behavior* behavior = behavior_of(after, scene)) {
        if (old_behavior && *old_behavior == *behavior) return {};
        if (auto done = crowd_->stop(id); !done) return done;
        return crowd_->set_behavior(id, *behavior);
    }
    if (!old_behavior && before.goal == after.goal) return {};
    return after.goal ? crowd_->set_goal(id, *after.goal) : crowd_->stop(id);
}

}  // namespace app
