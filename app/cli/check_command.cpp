#include "app/cli/inputs.h"
#include "app/cli/output.h"

namespace app::cli {
namespace {

nav::Result<Exit> run_check(const Arguments&) {
    return nav::fail("check is not available in this build");
}

}  // namespace

Command check_command() {
    return {.name = "check", .summary = "Run the checks of a scene", .run = run_check};
}

}  // namespace app::cli
