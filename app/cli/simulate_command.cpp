#include "app/cli/inputs.h"
#include "app/cli/output.h"

namespace app::cli {
namespace {

nav::Result<Exit> run_simulate(const Arguments&) {
    return nav::fail("simulate is not available in this build");
}

}  // namespace

Command simulate_command() {
    return {.name = "simulate", .summary = "Walk a crowd of agents", .run = run_simulate};
}

}  // namespace app::cli
