#include "app/cli/inputs.h"
#include "app/cli/output.h"

namespace app::cli {
namespace {

nav::Result<Exit> run_compare(const Arguments&) {
    return nav::fail("compare is not available in this build");
}

}  // namespace

Command compare_command() {
    return {.name = "compare", .summary = "Compare search algorithms on the same queries", .run = run_compare};
}

}  // namespace app::cli
