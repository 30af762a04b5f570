#pragma once

#include <cstdint>

#include "nav/core/math.h"

namespace nav {

/// A search node at the moment when it is opened or expanded.
struct SearchNode {
    static constexpr std::uint32_t no_parent = 0xffffffff;

    std::uint32_t id = 0;  ///< The same for the same node, throughout one search.
    std::uint32_t parent = no_parent;
    Vec3 position{0};  ///< For an interval, its root.
    double g = 0;
    double h = 0;
    bool is_interval = false;  ///< Whether the node is the part of an edge, from `left` to `right`, seen from a root.
    Vec3 left{0};
    Vec3 right{0};
};

/// Observes a real search. It cannot change the result.
class SearchListener {
public:
    virtual ~SearchListener() = default;
    /// The node joins the frontier, or is reached more cheaply.
    virtual void opened(const SearchNode& node) = 0;
    /// The node leaves the frontier.
    virtual void expanded(std::uint32_t id) = 0;
};

}  // namespace nav
