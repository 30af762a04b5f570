#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "app/model/session.h"

namespace app {

/// Unsaved work that a run left behind when it crashed or was killed.
struct Leftover {
    std::filesystem::path file;    ///< An ordinary scene file.
    std::filesystem::path origin;  ///< The scene file that it is a newer form of, if there was one.
    std::string name;              ///< Of that file, or else of the level.
    std::filesystem::file_time_type written;
};

/// Keeps a copy of a session's scene for as long as it is modified. Each edit is written as soon as it ends, in the
/// background. The copy outlives this object unless `close` was called.
class Autosave {
public:
    /// With an empty folder it does nothing.
    Autosave(Session& session, const std::filesystem::path& state_folder);

    /// Once a frame, after the session's update.
    void update();
    /// The user has saved the work or given it up: removes the copy, and writes no other.
    void close();

    /// Those of runs that have ended, newest first.
    [[nodiscard]] std::vector<Leftover> leftovers() const;
    /// The session now holds this work. The leftover is removed once that is safe elsewhere.
    void adopt(const Leftover& leftover);
    static void discard(const Leftover& leftover);

private:
    struct Store;

    Session& session_;
    std::shared_ptr<Store> store_;
    std::vector<std::filesystem::path> adopted_;
    bool has_copy_ = false;
    bool warned_ = false;
    Latest<bool> writing_;
};

}  // namespace app
