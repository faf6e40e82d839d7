#pragma once

#include "../camera/frame.hpp"
#include "../geometry/plane.hpp"

namespace MIRRORCAM_NAMESPACE {
namespace detail {

/// `plane` is the mirror in the source's view space: how far each axis, and the position, stand out along the normal.
template <class T>
Frame<T> reflected(const Frame<T>& source, const Vec3<T>& normal, const Vec4<T>& plane) {
    // Reflection turns a cross product over, so cross(up, back) is minus the reflected right axis.
    const Vec3<T> twice = normal + normal;
    return {twice * plane.x - source.right, source.up - twice * plane.y, source.back - twice * plane.z,
            source.position - twice * plane.w};
}

} // namespace detail

/// The camera behind the glass: proper and rigid, whatever scale, shear or mirroring `source_world` has. Its right
/// axis is minus the reflected one, so it draws the viewer's picture turned left to right, with the same winding.
template <class T>
Result<Frame<T>> reflected_frame(const Mat4<T>& source_world, const Plane<T>& plane) {
    const auto source = frame_from_world(source_world);
    if (!source) return source;
    if (!detail::is_usable_plane(plane)) return Outcome::invalid_mirror;
    return detail::reflected(*source, plane.normal, detail::plane_to_view(*source, detail::coefficients(plane)));
}

/// Every column reflected and nothing rebuilt, for debugging. Drawing with it turns every triangle inside out.
template <class T>
Result<Mat4<T>> raw_reflected_basis(const Mat4<T>& source_world, const Plane<T>& plane) {
    if (const auto source = frame_from_world(source_world); !source) return source.outcome();
    if (!detail::is_usable_plane(plane)) return Outcome::invalid_mirror;
    return reflection_matrix(plane) * source_world;
}

} // namespace MIRRORCAM_NAMESPACE
