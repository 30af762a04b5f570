#include "app/cli/inputs.h"
#include "app/cli/output.h"

namespace app::cli {
namespace {

nav::Result<Exit> run_merge(const Arguments&) {
    return nav::fail("merge is not available in this build");
}

}  // namespace

Command merge_command() {
    return {.name = "merge", .summary = "Join the shards of a bake", .run = run_merge};
}

}  // namespace app::cli
