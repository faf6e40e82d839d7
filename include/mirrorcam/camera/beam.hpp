#pragma once

#include "detail/view_volume.hpp"

namespace MIRRORCAM_NAMESPACE {

/// The world-space volume that a camera sees, jitter included.
template <class T>
CullVolume<T> cull_volume(const Camera<T>& camera) {
    const auto checked = detail::read_camera(camera);
    return checked ? detail::view_volume(*checked) : CullVolume<T>(checked.outcome());
}

/// One world-space volume that holds what every eye sees, jitter included, for the main pass of a stereo frame.
template <class T, std::size_t Eyes>
CullVolume<T> cull_volume(const std::array<Camera<T>, Eyes>& eyes) {
    static_assert(Eyes >= 1, "a frame needs an eye");
    detail::EyeCameras<T, Eyes> checked;
    detail::SeeingEyes<T, Eyes> seeing;
    for (std::size_t eye = 0; eye < Eyes; ++eye) {
        checked[eye] = detail::read_camera(eyes[eye]);
        if (!checked[eye]) return CullVolume<T>(checked[eye].outcome());
        seeing.push_back(&*checked[eye]);
    }
    return detail::view_volume(seeing);
}

} // namespace MIRRORCAM_NAMESPACE
