#pragma once

#include <filesystem>
#include <vector>

namespace app {

/// The files that were last opened or saved, newest first, kept from one run to the next.
class RecentFiles {
public:
    /// With an empty folder, they are remembered only by this object.
    explicit RecentFiles(const std::filesystem::path& state_folder);

    [[nodiscard]] const std::vector<std::filesystem::path>& files() const { return files_; }
    void add(const std::filesystem::path& file);
    void clear();

private:
    void read();
    void write() const;

    std::filesystem::path store_;
    std::vector<std::filesystem::path> files_;
};

}  // namespace app
