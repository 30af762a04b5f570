#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "nav/agent/crowd.h"

namespace app {

/// A simulation of a scene's agents that goes on while the scene is edited. Agents are numbered as in the scene.
class LiveCrowd {
public:
    /// Takes over what has changed. An agent whose name and starting place are the same walks on from where it is.
    /// If the scene's agents are faulty, there are none.
    nav::Result<> follow(std::shared_ptr<const nav::Scene> scene, std::shared_ptr<const nav::MeshMap> map);
    /// The next `follow` puts all agents at their starting places.
    void restart();

    /// Null before the first `follow`, and after one that failed.
    [[nodiscard]] nav::Crowd* crowd() { return crowd_ ? &*crowd_ : nullptr; }
    [[nodiscard]] const std::vector<nav::AgentId>& ids() const { return ids_; }

private:
    nav::Result<> take_agents(const nav::Scene& scene);
    nav::Result<> update_agent(nav::AgentId id, const nav::Spawn& before, const nav::Spawn& after,
                               const nav::Scene& scene);

    std::optional<nav::Crowd> crowd_;
    std::shared_ptr<const nav::Scene> scene_;
    std::vector<nav::AgentId> ids_;
};

}  // namespace app
