#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/ops/source.h"
#include "nav/bake/bake.h"

namespace app {

struct BuiltMap {
    std::shared_ptr<const nav::Map> map;
    std::optional<nav::NavMesh> mesh;  ///< Under a mesh map or a waypoint graph.
    std::vector<std::string> warnings;
};

/// The kind of a source's ready map, and otherwise a mesh.
[[nodiscard]] nav::MapKind default_map_kind(const Source& source);

/// Bakes the mesh of a source's level. Warnings and errors tell of links that did not attach, and of import settings
/// that look wrong.
nav::Result<nav::Baked> bake_source(const Source& source, const nav::BakeOptions& options = {});

/// Appends the drops and jumps that were generated for a mesh, so that a grid can have them too.
[[nodiscard]] nav::Props with_generated_links(nav::Props props, const nav::NavMesh& mesh);

/// Bakes a map with the settings and props of `source.scene`, or hands out the source's ready one.
nav::Result<BuiltMap> build_map(const Source& source, nav::MapKind kind, nav::Jobs& jobs,
                                nav::Progress* progress = nullptr);

}  // namespace app
