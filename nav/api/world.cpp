#include "nav/world/world.h"

#include "nav/api/access.h"

namespace navlab {
namespace {

std::shared_ptr<Jobs> jobs_for(const BakeOptions& options) {
    return options.jobs ? options.jobs : make_jobs();
}

nav::Baked bake_on(Jobs& jobs, const Level& level, const BakeOptions& options) {
    const auto& contents = Access::contents_of(level);
    nav::Progress progress;
    JobsAdapter adapter{jobs, [&] {
                            if (options.progress && !progress.canceled)
                                progress.canceled = !options.progress(progress.fraction());
                        }};
    const nav::BakeSettings settings = options.settings ? inward(*options.settings) : contents.scene.settings;
    return value_of(nav::bake(contents.level, contents.scene.props, settings, {&adapter, &progress}));
}

}  // namespace

Mesh bake(const Level& level, const BakeOptions& options) {
    return Access::mesh_of(bake_on(*jobs_for(options), level, options).mesh);
}

struct World::State {
    State(const Level& level, const BakeOptions& options, bool background)
        : jobs{jobs_for(options)},
          adapter{*jobs},
          world{bake_on(*jobs, level, options),
                Access::contents_of(level).scene.props,
                {.background = background, .jobs = &adapter}} {}

    [[nodiscard]] Mesh mesh_in(const nav::Snapshot& snapshot, std::size_t profile) const {
        if (profile >= snapshot.maps.size()) throw Error{nav::text("there is no profile ", profile)};
        return Access::mesh_of(snapshot.maps[profile], pool);
    }

    std::shared_ptr<Jobs> jobs;
    JobsAdapter adapter;
    nav::World world;
    std::shared_ptr<ScratchPool> pool = std::make_shared<ScratchPool>();
};

World::World(const Level& level, const BakeOptions& options, bool background)
    : state_{std::make_shared<State>(level, options, background)} {}

Id World::add_obstacle(const Volume& obstacle) {
    return value_of(state_->world.add(inward(obstacle))).value;
}

Id World::add_area(const Area& area) {
    return value_of(state_->world.add(inward(area))).value;
}

Id World::add_link(const Link& link) {
    return value_of(state_->world.add(inward(link))).value;
}

void World::replace_obstacle(Id id, const Volume& obstacle) {
    check(state_->world.replace(nav::PropId<nav::Obstacle>{id}, inward(obstacle)));
}

void World::replace_area(Id id, const Area& area) {
    check(state_->world.replace(nav::PropId<nav::Area>{id}, inward(area)));
}

void World::replace_link(Id id, const Link& link) {
    check(state_->world.replace(nav::PropId<nav::Link>{id}, inward(link)));
}

void World::remove(Id id) {
    // All kinds of prop draw their ids from one count.
    nav::World& world = state_->world;
    if (world.remove(nav::PropId<nav::Obstacle>{id}) || world.remove(nav::PropId<nav::Area>{id})) return;
    if (!world.remove(nav::PropId<nav::Link>{id}))
        throw Error{nav::text("there is no obstacle, area or link with id ", id)};
}

void World::set_door(std::string_view name, bool shut) {
    check(state_->world.set_door(name, shut));
}

std::size_t World::add_profile(const Settings& settings) {
    return value_of(state_->world.add_profile(inward(settings)));
}

Mesh World::mesh(std::size_t profile) const {
    return state_->mesh_in(*state_->world.snapshot(), profile);
}

Mesh World::update(std::size_t profile) {
    return state_->mesh_in(*state_->world.update(), profile);
}

}  // namespace navlab
