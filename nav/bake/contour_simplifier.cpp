#include <utility>

#include "nav/bake/contours.h"
#include "nav/mesh/tile.h"

namespace nav {
namespace {

/// In lattice steps: how far a contour may move toward its wall, and away from it.
constexpr double most_growth = 1.5;
constexpr double most_loss = 0.04 / lattice_step;

class Simplifier {
public:
    explicit Simplifier(Contours& contours)
        : points_{contours.points}, edges_{contours.edges}, joints_(points_.size()), errors_(edges_.size()) {
        for (std::uint32_t edge = 0; edge < edges_.size(); ++edge) {
            for (const std::uint32_t point : {edges_[edge].from, edges_[edge].to}) {
                Joint& joint = joints_[point];
                joint.edges[joint.count++ % 2] = edge;
            }
        }
    }

    /// Corners that only rounding made go first, so that the others are judged by whole edges.
    void run() {
        for (const double loss : {most_growth, most_loss}) {
            for (bool changed = true; std::exchange(changed, false);) {
                for (std::uint32_t point = 0; point < points_.size(); ++point) changed |= remove(point, loss);
            }
        }
        compact();
    }

private:
    struct Joint {
        std::array<std::uint32_t, 2> edges{};
        std::uint32_t count = 0;
    };
    /// How far an edge has moved from the traced contour, to its right and to its left.
    struct Error {
        double growth = 0;
        double loss = 0;
    };

    [[nodiscard]] double span(std::uint32_t a, std::uint32_t b) const {
        return std::sqrt(static_cast<double>(alignment(points_[a], points_[b], points_[b])));
    }

    void reverse(std::uint32_t number) {
        Contours::Edge& edge = edges_[number];
        edge = {edge.to, edge.from, edge.right, edge.left, edge.seam};
        std::swap(errors_[number].growth, errors_[number].loss);
    }

    /// The edges into and out of a point that has just those two, if they are of one kind.
    std::optional<std::pair<std::uint32_t, std::uint32_t>> passage(std::uint32_t point) {
        if (joints_[point].count != 2) return std::nullopt;
        auto [in, out] = joints_[point].edges;
        if (edges_[in].to != point) std::swap(in, out);
        if (edges_[in].right != Contours::no_ground && edges_[out].right != Contours::no_ground) {
            if (edges_[in].to != point) reverse(in);
            if (edges_[out].from != point) reverse(out);
        }
        const Contours::Edge& a = edges_[in];
        const Contours::Edge& b = edges_[out];
        if (a.to != b.from || a.left != b.left || a.right != b.right || a.seam != b.seam) return std::nullopt;
        return std::pair{in, out};
    }

    bool remove(std::uint32_t point, double loss) {
        const auto edges = passage(point);
        if (!edges) return false;
        const auto [in, out] = *edges;
        const std::uint32_t from = edges_[in].from;
        const std::uint32_t to = edges_[out].to;
        const std::int64_t turn = orientation(points_[from], points_[point], points_[to]);
        const bool between = alignment(points_[point], points_[from], points_[to]) < 0;
        const double moved = between ? std::abs(static_cast<double>(turn)) / span(from, to)
                                     : std::min(span(from, point), span(point, to));
        const Error error{std::max(errors_[in].growth, errors_[out].growth) + (turn < 0 ? moved : 0),
                          std::max(errors_[in].loss, errors_[out].loss) + (turn > 0 ? moved : 0)};
        const bool is_wall = edges_[in].right == Contours::no_ground;
        if (error.growth > most_growth || error.loss > (is_wall ? loss : most_growth)) return false;
        if (turn != 0 && (edges_[in].seam || !is_clear(from, point, to))) return false;

        edges_[in].to = to;
        errors_[in] = error;
        edges_[out].left = Contours::no_ground;
        joints_[point].count = 0;
        std::ranges::replace(joints_[to].edges, out, in);
        return true;
    }

    /// Whether the triangle holds no other point, and its third side is no edge yet.
    [[nodiscard]] bool is_clear(std::uint32_t from, std::uint32_t point, std::uint32_t to) const {
        const auto is_third_side = [&](std::uint32_t edge) {
            return edges_[edge].left != Contours::no_ground &&
                   std::minmax(edges_[edge].from, edges_[edge].to) == std::minmax(from, to);
        };
        if (joints_[from].count == 2 && std::ranges::any_of(joints_[from].edges, is_third_side)) return false;
        for (std::uint32_t edge = 0; joints_[from].count != 2 && edge < edges_.size(); ++edge) {
            if (is_third_side(edge)) return false;
        }
        if (orientation(points_[from], points_[point], points_[to]) < 0) std::swap(from, to);
        // The points are sorted, so only those between the triangle's corners can lie in it.
        for (std::uint32_t other = std::min({from, point, to}), end = std::max({from, point, to}); other < end;
             ++other) {
            if (joints_[other].count == 0 || other == from || other == point || other == to) continue;
            const LatticePoint& p = points_[other];
            if (orientation(points_[to], points_[from], p) >= 0 && orientation(points_[from], points_[point], p) >= 0 &&
                orientation(points_[point], points_[to], p) >= 0) {
                return false;
            }
        }
        return true;
    }

    void compact() {
        std::erase_if(edges_, [](const Contours::Edge& edge) { return edge.left == Contours::no_ground; });
        std::vector<std::uint32_t> renumbered(points_.size());
        std::uint32_t kept = 0;
        for (std::uint32_t point = 0; point < points_.size(); ++point) {
            renumbered[point] = kept;
            if (joints_[point].count != 0) points_[kept++] = points_[point];
        }
        points_.resize(kept);
        for (Contours::Edge& edge : edges_) {
            edge.from = renumbered[edge.from];
            edge.to = renumbered[edge.to];
        }
    }

    std::vector<LatticePoint>& points_;
    std::vector<Contours::Edge>& edges_;
    std::vector<Joint> joints_;
    std::vector<Error> errors_;
};

}  // namespace

void simplify(Contours& contours) {
    Simplifier{contours}.run();
}

}  // namespace nav
