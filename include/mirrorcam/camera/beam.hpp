#pragma once

#include "detail/seen_volume.hpp"

namespace MIRRORCAM_NAMESPACE {

/// One world-space volume that holds what every eye sees, jitter included, for the main pass of a stereo frame.
template <class T, std::size_t Eyes>
CullVolume<T> cull_volume(const std::array<Camera<T>, Eyes>& eyes) {
    static_assert(Eyes >= 1, "a frame needs an eye");
    return detail::seen_volume(detail::for_eyes<Eyes>([&](std::size_t eye) { return detail::observer_of(eyes[eye]); }));
}

/// The world-space volume that a camera sees, jitter included.
template <class T>
CullVolume<T> cull_volume(const Camera<T>& camera) {
    return cull_volume(std::array<Camera<T>, 1>{camera});
}

} // namespace MIRRORCAM_NAMESPACE
