#include "nav/geometry/plane.h"
#include "nav/query/fan.h"
#include "nav/query/surface.h"

namespace nav {
namespace {

Wall wall_at(const NavMesh& mesh, PolygonId polygon, std::uint32_t edge) {
    const auto edges = mesh.edges(polygon);
    return {edges[edge].from, edges[next_edge(edges, edge)].from, polygon, edge};
}

/// Follows a line from polygon to polygon. Which side of it a corner is on never depends on the polygon that asks,
/// so the walk cannot slip between two of them.
class RayWalk {
public:
    RayWalk(const NavMesh& mesh, const MeshPoint& from, const Vec2& to, std::uint32_t excluded_flags,
            std::vector<Stretch>* stretches)
        : mesh_{mesh},
          is_open_{mesh, excluded_flags},
          stretches_{stretches},
          origin_{xz(from.position)},
          target_{to},
          length_{distance(origin_, to)},
          direction_{(to - origin_) / length_},
          polygon_{from.polygon} {}

    RayHit run() {
        if (length_ <= touching_distance) return arrive({});
        Exit exit = exit_of(polygon_);
        // The count only guards against a mesh whose polygons are not convex.
        for (std::uint32_t steps = mesh_.dense_edge_count(); exit.along > -infinity && steps > 0; --steps) {
            if (reaches_target(exit)) return arrive(exit.beside);
            along_ = std::max(along_, exit.along);
            record(polygon_, exit.beside);
            if (exit.at_corner) {
                const PolygonCorner corner{polygon_, exit.edge};
                if (!pass_corner(corner, exit))
                    return stop(wall_ahead(corner), mesh_.edges(polygon_)[corner.edge].from);
            } else {
                const PolygonId across = mesh_.edges(polygon_)[exit.edge].across;
                if (!is_open_(across)) return stop(wall_at(mesh_, polygon_, exit.edge), origin_ + direction_ * along_);
                polygon_ = across;
                exit = exit_of(polygon_);
            }
        }
        const Vec2 point = origin_ + direction_ * along_;
        return stop(nearest_edge(point), point);
    }

private:
    /// Where the line leaves a polygon: through an edge, or at the corner where that edge starts.
    struct Exit {
        double along = -infinity;
        std::uint32_t edge = 0;
        bool at_corner = false;
        PolygonId beside;
    };

    [[nodiscard]] double offset_of(const Vec2& point) const {
        const double offset = cross(direction_, point - origin_);
        return std::abs(offset) <= touching_distance ? 0 : offset;
    }
    [[nodiscard]] double along_of(const Vec2& point) const { return dot(direction_, point - origin_); }
    [[nodiscard]] bool is_ahead(double along) const { return along > along_ + touching_distance; }

    /// Of several corners on the line it takes the first one ahead, so that a stretch runs along one edge at most.
    [[nodiscard]] Exit exit_of(PolygonId polygon) const {
        const auto edges = mesh_.edges(polygon);
        Exit exit;
        auto previous = static_cast<std::uint32_t>(edges.size() - 1);
        double previous_offset = offset_of(edges[previous].from);
        for (std::uint32_t i = 0; i < edges.size(); previous = i++) {
            const double offset = offset_of(edges[i].from);
            if (previous_offset < 0 && offset > 0) {
                const double t = previous_offset / (previous_offset - offset);
                return {std::lerp(along_of(edges[previous].from), along_of(edges[i].from), t), previous};
            }
            if (offset == 0) {
                const double along = along_of(edges[i].from);
                if (is_ahead(exit.along) ? is_ahead(along) && along < exit.along : along > exit.along) {
                    exit = {along, i, true, beside(edges, i)};
                }
            }
            previous_offset = offset;
        }
        return exit;
    }

    /// The polygon beyond the edge along which the line comes to a corner, if it does.
    [[nodiscard]] PolygonId beside(std::span<const Edge> edges, std::uint32_t corner) const {
        const auto leads_there = [&](std::uint32_t other) {
            return offset_of(edges[other].from) == 0 && along_of(edges[other].from) < along_of(edges[corner].from);
        };
        const std::uint32_t previous = previous_edge(edges, corner);
        if (leads_there(previous)) return edges[previous].across;
        return leads_there(next_edge(edges, corner)) ? edges[corner].across : PolygonId{};
    }

    [[nodiscard]] bool reaches_target(const Exit& exit) const {
        if (length_ <= exit.along + touching_distance) return true;
        if (exit.at_corner) return false;
        const Wall edge = wall_at(mesh_, polygon_, exit.edge);
        const double inside = orientation(edge.from, edge.to, target_);
        const Vec2 span = edge.to - edge.from;
        return inside * inside <= touching_distance * touching_distance * dot(span, span);
    }

    /// Goes on in whichever polygon around the corner holds more of the line.
    bool pass_corner(const PolygonCorner& corner, Exit& exit) {
        if (const Exit farther = exit_of(polygon_); is_ahead(farther.along)) {
            exit = farther;
            return true;
        }
        const std::size_t recorded = stretches_ ? stretches_->size() : 0;
        for (const Rotation rotation : {Rotation::clockwise, Rotation::counter_clockwise}) {
            for (auto at = rotate(mesh_, corner, rotation, is_open_); at && *at != corner;
                 at = rotate(mesh_, *at, rotation, is_open_)) {
                if (const Exit farther = exit_of(at->polygon); is_ahead(farther.along)) {
                    polygon_ = at->polygon;
                    exit = farther;
                    return true;
                }
                record(at->polygon, {});
            }
            if (stretches_) stretches_->resize(recorded);
        }
        return false;
    }

    /// Of the two walls that meet in a corner, the one that runs more nearly the way of the line.
    [[nodiscard]] Wall wall_ahead(const PolygonCorner& corner) const {
        const auto last = [&](Rotation rotation) {
            PolygonCorner at = corner;
            for (auto next = rotate(mesh_, at, rotation, is_open_); next && *next != corner;
                 next = rotate(mesh_, at, rotation, is_open_)) {
                at = *next;
            }
            return at;
        };
        const PolygonCorner out = last(Rotation::clockwise);
        const PolygonCorner in = last(Rotation::counter_clockwise);
        const Wall leaving = wall_at(mesh_, out.polygon, out.edge);
        const Wall coming = wall_at(mesh_, in.polygon, previous_edge(mesh_.edges(in.polygon), in.edge));
        const auto agreement = [&](const Vec2& way) { return dot(direction_, direction_of(way)); };
        return agreement(leaving.to - leaving.from) >= agreement(coming.from - coming.to) ? leaving : coming;
    }

    [[nodiscard]] Wall nearest_edge(const Vec2& point) const {
        Wall nearest;
        double least = infinity;
        for (std::uint32_t i = 0; i < mesh_.edges(polygon_).size(); ++i) {
            const Wall edge = wall_at(mesh_, polygon_, i);
            if (const double gap = distance_to_segment(point, edge.from, edge.to); gap < least) {
                least = gap;
                nearest = edge;
            }
        }
        return nearest;
    }

    void record(PolygonId polygon, PolygonId other) {
        if (stretches_) stretches_->push_back({polygon, along_, other});
    }
    RayHit arrive(PolygonId other) {
        along_ = length_;
        record(polygon_, other);
        return {on_ground(mesh_, polygon_, target_), std::nullopt};
    }
    [[nodiscard]] RayHit stop(const Wall& wall, const Vec2& point) const {
        return {on_ground(mesh_, polygon_, clamp_to_polygon(mesh_, polygon_, point)), wall};
    }

    const NavMesh& mesh_;
    WithoutFlags is_open_;
    std::vector<Stretch>* stretches_;
    Vec2 origin_;
    Vec2 target_;
    double length_;
    Vec2 direction_;
    PolygonId polygon_;
    double along_ = 0;
};

}  // namespace

MeshPoint on_ground(const NavMesh& mesh, PolygonId polygon, const Vec2& point) {
    return {polygon, at_height(point, mesh.ground_height(polygon, point))};
}

Vec2 clamp_to_polygon(const NavMesh& mesh, PolygonId polygon, const Vec2& point) {
    const auto edges = mesh.edges(polygon);
    Vec2 nearest = point;
    double least = infinity;
    for (std::size_t i = 0, previous = edges.size() - 1; i < edges.size(); previous = i++) {
        const Vec2& a = edges[previous].from;
        const Vec2& b = edges[i].from;
        if (orientation(a, b, point) >= 0) continue;
        const Vec2 foot = lerp(a, b, nearest_fraction(point, a, b));
        if (const double gap = distance(point, foot); gap < least) {
            least = gap;
            nearest = foot;
        }
    }
    return nearest;
}

RayHit raycast(const NavMesh& mesh, const MeshPoint& from, const Vec2& to, std::uint32_t excluded_flags,
               std::vector<Stretch>* stretches) {
    if (stretches) stretches->clear();
    return RayWalk{mesh, from, to, excluded_flags, stretches}.run();
}

MeshPoint slide(const NavMesh& mesh, const MeshPoint& from, const Vec2& to, std::uint32_t excluded_flags,
                std::vector<PolygonId>* visited) {
    std::vector<Stretch> stretches;
    const auto cast = [&](const MeshPoint& start, const Vec2& end) {
        const RayHit hit = raycast(mesh, start, end, excluded_flags, visited ? &stretches : nullptr);
        for (const Stretch& stretch : stretches) {
            if (stretch.polygon != visited->back()) visited->push_back(stretch.polygon);
        }
        return hit;
    };
    if (visited) visited->assign(1, from.polygon);

    RayHit hit = cast(from, to);
    while (hit.wall) {
        const Vec2 here = xz(hit.end.position);
        const Wall wall = *hit.wall;
        const double t = nearest_fraction(to, wall.from, wall.to);
        hit = cast(hit.end, t == 1 ? wall.to : lerp(wall.from, wall.to, t));
        // Each round ends at a corner that is nearer to the target than the last one, so there are few.
        const bool gained = distance(xz(hit.end.position), to) < distance(here, to);
        if (!gained || (t > 0 && t < 1)) break;
        hit = cast(hit.end, to);
    }
    return hit.end;
}

}  // namespace nav
