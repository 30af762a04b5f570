#pragma once

#include <span>
#include <string>
#include <string_view>

#include "app/ops/diagnosis.h"

namespace app {

/// One test suite in the XML that build servers read. Any name stays text: markup is escaped, and what XML cannot
/// hold is replaced by U+FFFD.
[[nodiscard]] std::string junit_xml(std::string_view suite, std::span<const CheckOutcome> outcomes);

}  // namespace app
