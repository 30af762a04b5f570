#include "app/ui/features.h"

namespace app {

void add_crowd_feature(Registry& /*registry*/) {}

}  // namespace app
