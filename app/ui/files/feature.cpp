#include "app/ui/features.h"

namespace app {

void add_files_feature(Registry& /*registry*/) {}

}  // namespace app
