#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "nav/io/level_file.h"
#include "nav/mesh/navmesh.h"
#include "nav/search/map.h"

namespace app {

/// What an input file holds. A copy shares the level and the map.
struct Source {
    std::filesystem::path scene_file;  ///< Empty unless the input was a scene.
    std::filesystem::path level_file;  ///< The geometry or the ready map. Empty for a scene without a level.
    /// For another input than a scene: one that names the input as its level, with a .nav file's own settings.
    nav::Scene scene;

    /// Never null. For a ready map it is only something to look at, and may be empty.
    std::shared_ptr<const nav::Level> level;
    /// Set for .nav, .map and .mesh files, which are used as they are and not baked.
    std::shared_ptr<const nav::Map> map;
    /// The mesh under `map`, if it has one.
    std::optional<nav::NavMesh> mesh;

    std::vector<nav::PartInfo> parts;
    std::vector<std::filesystem::path> files;  ///< What the level was read from: watch these to reload it.
    std::vector<std::string> warnings;
};

/// Import settings that replace a scene's own.
struct ImportOverrides {
    std::optional<bool> z_up;
    std::optional<double> scale;
    std::vector<nav::PartRule> parts;  ///< Added after the scene's.
};

/// Opens a scene, a level or a ready map, by its ending.
nav::Result<Source> open_source(const std::filesystem::path& input, const ImportOverrides& overrides = {});

/// Reads `level_file` for a scene that is already open: after a new export, or a change of `scene.import`.
nav::Result<Source> open_level(const std::filesystem::path& level_file, nav::Scene scene);

/// The endings that `open_source` knows, such as ".obj".
[[nodiscard]] std::vector<std::string_view> input_endings();

}  // namespace app
