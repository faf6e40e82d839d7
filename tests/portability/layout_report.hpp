#pragma once

#include <cstddef>
#include <string>

/// What one file makes of the library, in types that GLM's macros do not change.
struct LayoutReport {
    std::size_t size; ///< Of a Frame.
    std::string name; ///< The linker's, for a Frame.
    float reflected_z;
    int width;
};

LayoutReport packed_report();
LayoutReport aligned_report();
