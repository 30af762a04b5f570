#pragma once

namespace nav {

/// Asks the processor to bring memory that will soon be read into its cache.
inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
    __builtin_prefetch(address);
#endif
}

}  // namespace nav
