#pragma once

#include "../camera/frame.hpp"
#include "../geometry/detail/simd.hpp"
#include "../geometry/plane.hpp"

namespace MIRRORCAM_NAMESPACE {
namespace detail {

/// The world matrix of the camera behind a mirror with this world `normal`. `plane` is the mirror in the view space of
/// the rigid `source`: how far each of its axes, and its position, stand out along the normal.
template <class T>
Mat4<T> reflected(const Mat4<T>& source, const Vec3<T>& normal, const Vec4<T>& plane) {
    // Reflection turns a cross product over, so cross(up, back) is minus the reflected right axis.
    const Lanes<T> twice = Lanes<T>{normal.x, normal.y, normal.z, 0} * T(2);
    return {to_vec4(twice * plane.x - lanes(source[0])), to_vec4(lanes(source[1]) - twice * plane.y),
            to_vec4(lanes(source[2]) - twice * plane.z), to_vec4(lanes(source[3]) - twice * plane.w)};
}

} // namespace detail

/// The camera behind the glass: proper and rigid, whatever scale, shear or mirroring `source_world` has. Its right
/// axis is minus the reflected one, so it draws the viewer's picture turned left to right, with the same winding.
template <class T>
Result<Frame<T>> reflected_frame(const Mat4<T>& source_world, const Plane<T>& plane) {
    const auto source = frame_from_world(source_world);
    if (!source) return source;
    if (!detail::is_usable_plane(plane)) return Outcome::invalid_mirror;
    const Vec4<T> in_view = detail::plane_to_view(*source, detail::coefficients(plane));
    return detail::columns_of(detail::reflected(world_matrix(*source), plane.normal, in_view));
}

/// Every column reflected and nothing rebuilt, for debugging. Drawing with it turns every triangle inside out.
template <class T>
Result<Mat4<T>> raw_reflected_basis(const Mat4<T>& source_world, const Plane<T>& plane) {
    if (const auto source = frame_from_world(source_world); !source) return source.outcome();
    if (!detail::is_usable_plane(plane)) return Outcome::invalid_mirror;
    return reflection_matrix(plane) * source_world;
}

} // namespace MIRRORCAM_NAMESPACE
