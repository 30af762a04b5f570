#include "app/ui/features.h"

namespace app {

void add_diagnose_feature(Registry& /*registry*/) {}

}  // namespace app
