#pragma once

#include "view.hpp"

// How the main camera sees what a pass draws.
namespace MIRRORCAM_NAMESPACE {
namespace detail {

/// In a world whose origin has moved to `origin`, unless `Narrow` cannot hold it.
template <class Narrow, class T>
Result<Mat4<Narrow>> image_from_moved_world(const MirrorView<T>& view, const Vec3<T>& origin) {
    const Chain<T>& chain = view.internal.chain;
    if (!usable(chain.image_from_offset, chain.main_position, view.world[3], origin)) return Outcome::invalid_argument;
    Mat4<double> to_offset(1);
    Mat4<double> to_world(1);
    to_offset[3] = Vec4<double>(Vec3<double>(origin) - Vec3<double>(view.world[3]), 1);
    to_world[3] = Vec4<double>(Vec3<double>(chain.main_position) - Vec3<double>(origin), 1);
    const Mat4<double> matrix = to_world * Mat4<double>(chain.image_from_offset) * to_offset;
    if (!all_within(matrix, static_cast<double>(unlimited<Narrow>))) return Outcome::invalid_argument;
    return Mat4<Narrow>(matrix);
}

} // namespace detail

/// From a point that the view shows to where the main camera sees it, through every bounce. Past convex glass the
/// result's w is not 1. A view that was never computed, or whose position is damaged, gives the identity.
template <class T>
Mat4<T> image_from_world(const MirrorView<T>& view) {
    const auto matrix = detail::image_from_moved_world<T>(view, Vec3<T>(0));
    return matrix ? *matrix : Mat4<T>(1);
}

/// The pose that sprites and particles face in the view's pass: at its eye, along the reflected line of sight, with its
/// up as near to `up` as can be. Where `up` is zero or along that line, it is the main camera's, as portals turn it.
template <class T>
Result<Frame<T>> billboard_frame(const MirrorView<T>& view, const detail::Given<Vec3<T>>& up = {0, 0, 0}) {
    const detail::Chain<T>& chain = view.internal.chain;
    if (!detail::is_sound(view) || !detail::usable(view.world, chain.image_from_offset)) return Outcome::invalid_camera;
    if (!detail::usable(up)) return Outcome::invalid_argument;

    // The normal of the planes whose images are square to the main camera.
    const auto back = detail::unit(Vec3<T>(Vec4<T>(chain.main_back, 0) * chain.image_from_offset));
    if (!back) return Outcome::invalid_camera;
    // The last two are for a periscope, where one up is as near as another.
    for (const Vec3<T>& hint : {up, chain.main_up, Vec3<T>(view.world[1]), Vec3<T>(view.world[2])}) {
        if (const auto frame = detail::frame_around(*back, hint, Vec3<T>(view.world[3]))) return frame;
    }
    return Outcome::invalid_camera;
}

} // namespace MIRRORCAM_NAMESPACE
