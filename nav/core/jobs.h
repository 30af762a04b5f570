#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <memory>

namespace nav {

/// Where parallel work runs. A game implements this over its own pool.
class Jobs {
public:
    /// `worker` is below `worker_count()`, and no two calls of one `for_each` have the same one at the same time.
    using Work = std::function<void(std::size_t index, std::size_t worker)>;

    virtual ~Jobs() = default;
    [[nodiscard]] virtual std::size_t worker_count() const = 0;
    /// Calls `work` for each index below `count`, in any order, and returns when all calls have.
    /// An exception from one of them is thrown again here. Several threads may call this at once.
    virtual void for_each(std::size_t count, const Work& work) = 0;
};

/// A pool of `threads` threads, the caller's among them. 0 means one per core.
[[nodiscard]] std::unique_ptr<Jobs> make_jobs(std::size_t threads = 0);

/// Runs everything on the caller's thread.
[[nodiscard]] Jobs& serial_jobs();

/// Lets other threads watch a long operation and stop it.
struct Progress {
    std::atomic<std::size_t> done = 0;
    std::atomic<std::size_t> total = 0;
    std::atomic<bool> canceled = false;

    [[nodiscard]] double fraction() const {
        const std::size_t all = total;
        return all == 0 ? 0 : static_cast<double>(done) / static_cast<double>(all);
    }
};

}  // namespace nav
