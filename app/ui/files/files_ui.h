#pragma once

#include "app/model/files/files.h"
#include "app/ui/registry.h"

namespace app {

/// The one that looks after the context's session.
[[nodiscard]] Files& files_of(Context& context);

void add_gallery(Registry& registry);

}  // namespace app
