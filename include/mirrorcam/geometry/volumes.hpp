#pragma once

#include "numbers.hpp"

namespace MIRRORCAM_NAMESPACE {

template <class T>
struct Sphere {
    Vec3<T> center{0, 0, 0};
    T radius = 0;
};

/// Aligned with the axes.
template <class T>
struct Box {
    Vec3<T> low{0, 0, 0};
    Vec3<T> high{0, 0, 0};
};

} // namespace MIRRORCAM_NAMESPACE
