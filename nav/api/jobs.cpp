#include <exception>

#include "nav/api/access.h"

namespace navlab {
namespace {

class OwnPool final : public Jobs {
public:
    explicit OwnPool(std::size_t threads) : pool_{nav::make_jobs(threads)} {}
    [[nodiscard]] std::size_t worker_count() const override { return pool_->worker_count(); }
    void for_each(std::size_t count, const nav::Jobs::Work& work) override { pool_->for_each(count, work); }

private:
    std::unique_ptr<nav::Jobs> pool_;
};

}  // namespace

std::shared_ptr<Jobs> make_jobs(std::size_t threads) {
    return std::make_shared<OwnPool>(threads);
}

JobsAdapter::JobsAdapter(navlab::Jobs& jobs, std::function<void()> after_each)
    : jobs_{jobs}, workers_{jobs.worker_count()}, after_each_{std::move(after_each)} {
    if (workers_ == 0) throw Error{"the jobs have no worker"};
}

void JobsAdapter::for_each(std::size_t count, const Work& work) {
    std::mutex mutex;
    std::exception_ptr failure;
    jobs_.for_each(count, [&](std::size_t index, std::size_t worker) {
        try {
            if (index >= count || worker >= workers_)
                throw Error{"the jobs gave an index or a worker that is out of range"};
            work(index, worker);
            if (!after_each_) return;
            const std::scoped_lock lock{mutex};
            after_each_();
        } catch (...) {
            const std::scoped_lock lock{mutex};
            if (!failure) failure = std::current_exception();
        }
    });
    if (failure) std::rethrow_exception(failure);
}

}  // namespace navlab
