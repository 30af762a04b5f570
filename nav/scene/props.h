#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "nav/core/result.h"
#include "nav/scene/level.h"

namespace nav {

/// An upright box or cylinder.
struct Volume {
    enum class Shape : std::uint8_t { box, cylinder };

    Shape shape = Shape::box;
    Vec3 center{0};
    Vec3 size{1};    ///< Full extents. A cylinder's diameter is `size.x`.
    double yaw = 0;  ///< Degrees about +Y: at 90 the box's own +X points along the world's -Z.

    [[nodiscard]] double bottom() const { return center.y - size.y / 2; }
    [[nodiscard]] double top() const { return center.y + size.y / 2; }
    [[nodiscard]] Bounds bounds() const;
    /// Convex and counter-clockwise. A cylinder's encloses it, and strays from it by at most 5 mm.
    [[nodiscard]] std::vector<Vec2> outline() const;
    /// From above; 0 inside.
    [[nodiscard]] double distance_xz(const Vec2& point) const;
    [[nodiscard]] bool contains(const Vec3& point) const;
    bool operator==(const Volume&) const = default;
};

/// Blocks the ground that it stands on or hangs low over. Nobody walks on top of it.
using Obstacle = Volume;

/// Gives the ground inside a volume a name, a cost and flags. Where areas overlap, the later one counts.
struct Area {
    std::string name;
    Volume volume;
    double cost = 1;
    std::uint32_t flags = 0;
    /// A door opens and shuts by `flag_shut`. It reaches the agent's radius beyond its volume, as a wall would.
    bool door = false;
    bool operator==(const Area&) const = default;
};

enum class LinkKind : std::uint8_t { jump, drop, ladder, lift, door, teleport };

/// A way from one spot to another that is no walk.
struct Link {
    Vec3 from{0};
    Vec3 to{0};
    bool two_way = true;
    std::optional<double> cost;  ///< Its length unless given.
    LinkKind kind = LinkKind::jump;
    std::uint32_t flags = 0;
    bool operator==(const Link&) const = default;
};

[[nodiscard]] std::string_view name_of(LinkKind kind);
[[nodiscard]] std::optional<LinkKind> parse_link_kind(std::string_view name);

/// Where the feet are, `t` of the way (0 to 1) across a link: an arc for a jump, up and then over for a ladder.
[[nodiscard]] Vec3 point_on_link(LinkKind kind, const Vec3& from, const Vec3& to, double t);

/// What is placed in a level, and may change while it is in use.
struct Props {
    std::vector<Obstacle> obstacles;
    std::vector<Area> areas;
    std::vector<Link> links;
    bool operator==(const Props&) const = default;
};

/// Names the first prop with a number that is not finite or out of range.
Result<> validate(const Props& props);

/// The table that `AreaId` indexes: plain ground, the level's areas, then one entry for each of `props.areas`.
[[nodiscard]] std::vector<AreaType> area_types(const Level& level, const Props& props);

}  // namespace nav
