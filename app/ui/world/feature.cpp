#include "app/ui/features.h"

namespace app {

void add_world_feature(Registry& /*registry*/) {}

}  // namespace app
