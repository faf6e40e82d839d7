#pragma once

#include "convex_fit.hpp"
#include "portal_fit.hpp"

// The camera behind glass of any kind.
namespace MIRRORCAM_NAMESPACE::detail {

/// Fills in `camera`, which must be as it was constructed. Its viewport starts at (0, 0).
template <class T>
Outcome fit_camera(const PassCamera<T>& source, const Footprint<T>& footprint, const Crop<T>& crop,
                   const ViewOptions& options, PassCamera<T>& camera) {
    const Vec4<T> far_plane = far_plane_within(source, options.max_distance);
    const Glass<T>& glass = *footprint.glass;
    Outcome outcome = Outcome::ok;
    if (glass.is_flat())
        outcome = fit_flat(source, footprint, crop, far_plane, options, camera);
    else if (glass.optics == Optics::portal)
        outcome = fit_portal(source, footprint, crop, far_plane, options, camera);
    else
        outcome = glass.convex->fit(source, footprint, crop, far_plane, options, camera);
    // Supersampling multiplies the grid's origin at each bounce. Past this limit, texels may shimmer but cannot
    // overflow.
    constexpr int farthest = 1 << 20;
    if (source.is_behind_glass && outcome == Outcome::ok)
        camera.screen.grid_origin = glm::clamp(camera.screen.grid_origin, -farthest, farthest);
    return outcome;
}

} // namespace MIRRORCAM_NAMESPACE::detail
