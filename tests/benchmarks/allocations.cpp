#include "allocations.hpp"

namespace {
std::size_t count = 0;
} // namespace

std::size_t bench::allocations() {
    return count;
}

// glibc lets a program stand in for malloc, which `new` calls too. The labels are the names that the linker sees.
std::byte* library_malloc(std::size_t size) asm("__libc_malloc");
std::byte* counted_malloc(std::size_t size) asm("malloc");

std::byte* counted_malloc(std::size_t size) {
    ++count;
    return library_malloc(size);
}
