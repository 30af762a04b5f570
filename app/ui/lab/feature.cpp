#include "app/ui/features.h"

namespace app {

void add_lab_feature(Registry& /*registry*/) {}

}  // namespace app
