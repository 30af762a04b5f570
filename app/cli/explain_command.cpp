#include "app/cli/inputs.h"
#include "app/cli/output.h"

namespace app::cli {
namespace {

nav::Result<Exit> run_explain(const Arguments&) {
    return nav::fail("explain is not available in this build");
}

}  // namespace

Command explain_command() {
    return {
        .name = "explain", .summary = "Say why a spot is not walkable, or why there is no route", .run = run_explain};
}

}  // namespace app::cli
