#include "app/ui/features.h"

namespace app {

void add_bake_feature(Registry& /*registry*/) {}

}  // namespace app
