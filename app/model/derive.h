#pragma once

#include <mutex>

#include "app/model/derived.h"

// The work that a session does in the background. Each function reads only what it is given.
namespace app {

/// Working memory that the runs of one task pass on. A canceled run may still hold it when the next begins.
struct SharedScratch {
    std::mutex mutex;
    std::vector<nav::Scratch> of_worker;
};

struct BakeInput {
    std::shared_ptr<const nav::Level> level;
    nav::BakeSettings settings;
    nav::Props props;
    nav::Jobs* jobs = nullptr;
};

/// In constant time: whether a level of these bounds is within the limits of that kind of map.
nav::Result<> check_bake_limits(const nav::Bounds& bounds, const nav::BakeSettings& settings, nav::MapKind kind);

/// Where `previous` has the same level and settings, this and `derive_grid` bake only the ground on which the props
/// differ.
nav::Result<DerivedMesh> derive_mesh(const BakeInput& input, const DerivedMesh* previous, SharedScratch& scratch,
                                     nav::Progress& progress);
/// The grid takes its generated drops and jumps from `mesh`, if that is given.
nav::Result<DerivedGrid> derive_grid(const BakeInput& input, const DerivedGrid* previous, const DerivedMesh* mesh,
                                     nav::Progress& progress);

nav::Result<DerivedRoute> derive_route(std::shared_ptr<const nav::Map> map, nav::RouteRequest request,
                                       SharedScratch& scratch, const nav::Progress& progress);

/// A start and a goal that are far apart and connected, for a level that comes without any.
nav::Result<nav::Query> suggest_query(const nav::Map& map, const nav::Bounds& bounds);

}  // namespace app
