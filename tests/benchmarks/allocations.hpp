#pragma once

#include <cstddef>

namespace bench {

/// How many times the program has called `malloc`, by itself or through `new`.
std::size_t allocations();

} // namespace bench
