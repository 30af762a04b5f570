#pragma once

#include <functional>
#include <string>
#include <vector>

#include "nav/scene/scene.h"

namespace app {

/// One edit of a scene. It works on a copy, so it may fail half way, and undoing it needs no code of its own.
struct Command {
    std::string label;  ///< Follows "Undo", as in "Add obstacle".
    std::function<nav::Result<>(nav::Scene&)> apply;
};

/// The lists of a scene.
enum class List : std::uint8_t { obstacles, areas, links, checks, agents, behaviors, profiles };

// Each of these appends to its list.
[[nodiscard]] Command add(nav::Obstacle obstacle);
[[nodiscard]] Command add(nav::Area area);
[[nodiscard]] Command add(nav::Link link);
[[nodiscard]] Command add(nav::Check check);
[[nodiscard]] Command add(nav::Spawn agent);
[[nodiscard]] Command add(std::vector<nav::Spawn> agents);
[[nodiscard]] Command add(nav::Behavior behavior);
[[nodiscard]] Command add(nav::Profile profile);

// Each of these replaces an entry. What refers to a behavior or a profile follows its new name.
[[nodiscard]] Command change(std::size_t index, nav::Obstacle obstacle);
[[nodiscard]] Command change(std::size_t index, nav::Area area);
[[nodiscard]] Command change(std::size_t index, nav::Link link);
[[nodiscard]] Command change(std::size_t index, nav::Check check);
[[nodiscard]] Command change(std::size_t index, nav::Spawn agent);
[[nodiscard]] Command change(std::size_t index, nav::Behavior behavior);
[[nodiscard]] Command change(std::size_t index, nav::Profile profile);

/// What refers to a removed behavior or profile returns to the default.
[[nodiscard]] Command remove(List list, std::size_t index);
[[nodiscard]] Command remove(List list, std::vector<std::size_t> indices);

/// Opens or shuts an area that is a door.
[[nodiscard]] Command set_door(std::size_t area, bool shut);
/// Of the named profile, or of the scene itself.
[[nodiscard]] Command set_settings(nav::BakeSettings settings, std::string profile = {});
[[nodiscard]] Command set_import(nav::ImportSettings import);
[[nodiscard]] Command set_title(std::string title, std::string description);

[[nodiscard]] Command set_query(nav::Query query);
/// In a scene without a query, these put both ends there.
[[nodiscard]] Command set_start(nav::Vec3 start);
[[nodiscard]] Command set_goal(nav::Vec3 goal);

/// Nothing returns to a generated graph.
[[nodiscard]] Command set_waypoints(std::optional<nav::Waypoints> waypoints, std::string label = "Edit waypoints");

/// Any other edit.
[[nodiscard]] Command edit(std::string label, std::function<void(nav::Scene&)> apply);
/// All of them as one step, or none.
[[nodiscard]] Command together(std::string label, std::vector<Command> commands);

}  // namespace app
