#include "app/ui/features.h"

namespace app {

void add_waypoints_feature(Registry& /*registry*/) {}

}  // namespace app
