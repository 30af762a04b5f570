#pragma once

#include "app/ui/registry.h"

namespace app {

// Each is defined in the feature.cpp of its folder.
void add_route_feature(Registry& registry);
void add_files_feature(Registry& registry);
void add_bake_feature(Registry& registry);
void add_lab_feature(Registry& registry);
void add_waypoints_feature(Registry& registry);
void add_world_feature(Registry& registry);
void add_crowd_feature(Registry& registry);
void add_diagnose_feature(Registry& registry);

inline Registry all_features() {
    Registry registry;
    add_route_feature(registry);
    add_files_feature(registry);
    add_bake_feature(registry);
    add_lab_feature(registry);
    add_waypoints_feature(registry);
    add_world_feature(registry);
    add_crowd_feature(registry);
    add_diagnose_feature(registry);
    return registry;
}

}  // namespace app
