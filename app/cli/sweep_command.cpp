#include "app/cli/inputs.h"
#include "app/cli/output.h"

namespace app::cli {
namespace {

nav::Result<Exit> run_sweep(const Arguments&) {
    return nav::fail("sweep is not available in this build");
}

}  // namespace

Command sweep_command() {
    return {.name = "sweep", .summary = "Bake across a range of one setting", .run = run_sweep};
}

}  // namespace app::cli
