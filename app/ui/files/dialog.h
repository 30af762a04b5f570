#pragma once

#include <functional>

namespace app {

/// Shows a modal window, `width` em wide, for as long as `shown` holds. Call it in every frame. `fill` draws its
/// contents. Returns true when Escape asks to close it.
bool dialog(const char* title, bool shown, float width, const std::function<void()>& fill);

}  // namespace app
