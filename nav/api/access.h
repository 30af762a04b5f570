#pragma once

#include <mutex>

#include <navlab/navlab.h>

#include "nav/core/jobs.h"
#include "nav/query/mesh_map.h"
#include "nav/scene/scene.h"

// What stands between the public types and the library's own, which are free to change.
namespace navlab {

inline void check(const nav::Result<>& result) {
    if (!result) throw Error{result.error().message};
}
template <class Value>
Value value_of(nav::Result<Value> result) {
    if (!result) throw Error{result.error().message};
    return *std::move(result);
}

/// Throws unless the point is finite.
[[nodiscard]] nav::Vec3 inward(const Vec3& point);
[[nodiscard]] nav::BakeSettings inward(const Settings& settings);
[[nodiscard]] nav::Volume inward(const Volume& volume);
[[nodiscard]] nav::Area inward(const Area& area);
[[nodiscard]] nav::Link inward(const Link& link);
[[nodiscard]] nav::Filter inward(const Filter& filter);
[[nodiscard]] nav::RouteRequest inward(const Vec3& start, const Vec3& goal, const RouteOptions& options);

inline Vec3 outward(const nav::Vec3& point) {
    return {point.x, point.y, point.z};
}
inline Vec3 outward(const nav::Vec2& point) {
    return {point.x, 0, point.y};
}
[[nodiscard]] Settings outward(const nav::BakeSettings& settings);
[[nodiscard]] Link outward(const nav::Link& link);
/// `map` is where it was found, and where it is smoothed if the options ask for that.
[[nodiscard]] Route outward(nav::Route route, const nav::Map& map, const RouteOptions& options);

/// Runs the library's work on a game's jobs, and keeps exceptions away from them.
class JobsAdapter final : public nav::Jobs {
public:
    explicit JobsAdapter(navlab::Jobs& jobs, std::function<void()> after_each = {});
    [[nodiscard]] std::size_t worker_count() const override { return workers_; }
    void for_each(std::size_t count, const Work& work) override;

private:
    navlab::Jobs& jobs_;
    std::size_t workers_;
    std::function<void()> after_each_;
};

/// Lends each query working memory that no other thread is using. The snapshots of one world share a pool.
class ScratchPool {
public:
    template <class Use>
    auto with_scratch(const Use& use) {
        nav::Scratch scratch = take();
        auto answer = use(scratch);
        const std::scoped_lock lock{mutex_};
        idle_.push_back(std::move(scratch));
        return answer;
    }

private:
    nav::Scratch take();

    std::mutex mutex_;
    std::vector<nav::Scratch> idle_;
};

struct Mesh::State {
    std::shared_ptr<const nav::MeshMap> map;
    std::shared_ptr<ScratchPool> pool;
};

struct Level::State {
    std::shared_ptr<const nav::Level> level;
    nav::Scene scene;
    std::vector<std::string> warnings;
};

struct Access {
    static Mesh mesh_of(std::shared_ptr<const nav::MeshMap> map, std::shared_ptr<ScratchPool> pool);
    static Mesh mesh_of(nav::NavMesh mesh, std::shared_ptr<ScratchPool> pool = std::make_shared<ScratchPool>());
    static const std::shared_ptr<const nav::MeshMap>& map_of(const Mesh& mesh) { return mesh.state_->map; }
    static const auto& contents_of(const Level& level) { return *level.state_; }
};

}  // namespace navlab

/// Holds that a public enumerator and the library's own have the same number, so that a cast converts them.
#define NAVLAB_SAME(public_enum, own_enum, name) \
    static_assert(static_cast<int>(public_enum::name) == static_cast<int>(own_enum::name))
