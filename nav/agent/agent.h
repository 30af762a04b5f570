#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string_view>

#include "nav/core/result.h"
#include "nav/search/route.h"

// What a game tells a crowd about an agent, and what it learns back.
namespace nav {

inline constexpr int steps_per_second = 30;
inline constexpr double step_seconds = 1.0 / steps_per_second;

/// Names an agent. The id of a removed one is not given to another.
struct AgentId {
    std::uint32_t slot = 0xffffffff;
    std::uint32_t generation = 0;

    explicit operator bool() const { return slot != 0xffffffff; }
    auto operator<=>(const AgentId&) const = default;
};

struct AgentSettings {
    std::optional<double> radius;  ///< Meters, up to the mesh's, which is the default.
    double speed = 1.4;            ///< m/s along the ground.
    double acceleration = 8;       ///< m/s^2. To keep from touching another, an agent brakes harder.
    double turn_rate = 540;        ///< degrees/s
    /// The game owns the position. A step then only chooses a velocity, and the game answers with `Crowd::move_to`.
    /// Across links the crowd still carries the agent.
    bool game_moves = false;
    bool operator==(const AgentSettings&) const = default;
};

enum class AgentStatus : std::uint8_t {
    idle,         ///< It has no goal. It makes way for others, and returns to its spot.
    planning,     ///< It waits for its first route to the goal.
    moving,       ///< It follows its route.
    waiting,      ///< It waits for its turn at a narrow passage or a link.
    on_link,      ///< It crosses a link.
    arrived,      ///< It is at its goal, or as near as those who got there first allow.
    unreachable,  ///< It has gone as near as it can. It tries again when the world changes.
    off_mesh,     ///< There is no ground near it. It stands still until there is.
};

struct AgentState {
    AgentStatus status = AgentStatus::idle;
    Vec3 position{0};          ///< Of its feet.
    Vec2 velocity{0};          ///< As chosen by the last step.
    Vec2 desired_velocity{0};  ///< What it would choose if it were alone.
    Vec2 facing{1, 0};         ///< A unit vector, which follows the velocity at the turn rate.
    double radius = 0;
    double speed = 0;             ///< m/s
    double curvature = 0;         ///< 1/m of the route just ahead; positive to the left.
    double distance_to_stop = 0;  ///< Meters along its route to where it will stand still.
    double lean = 0;              ///< Radians that balance its present turn; positive to the left.
    std::optional<Vec3> goal;
    std::optional<LinkUse> link;  ///< The one that it is crossing.
    double link_progress = 0;     ///< 0 to 1.
};

struct AgentEvent {
    enum class Kind : std::uint8_t {
        started,       ///< It sets off for a goal.
        turn_ahead,    ///< A turn of 30 degrees or more is under a second away. `value`: radians, positive to the left.
        link_entered,  ///< `value`: the link's index.
        link_left,     ///< `value`: the link's index.
        arrived,
        stuck,        ///< It has made no headway for some seconds, and plans again.
        unreachable,  ///< No route leads to its goal. It heads for the nearest spot.
        displaced,    ///< The ground under it went away. `value`: the meters that it was moved.
        off_mesh,     ///< The ground under it went away, and there is none nearby.
    };

    Kind kind = Kind::started;
    AgentId agent;
    double value = 0;
};

/// Names the first setting that is out of its range.
Result<> validate(const AgentSettings& settings, double mesh_radius);

/// The radians by which a body leans into a turn with this sideways acceleration, in m/s^2.
[[nodiscard]] double lean_for(double acceleration);

[[nodiscard]] std::string_view name_of(AgentStatus status);
[[nodiscard]] std::string_view name_of(AgentEvent::Kind kind);

}  // namespace nav
