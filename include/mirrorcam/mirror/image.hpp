#pragma once

#include "view.hpp"

// How the main camera sees what a pass draws.
namespace MIRRORCAM_NAMESPACE {
namespace detail {

/// The camera's frame in a world whose origin has moved to `origin`.
template <class T>
Frame<double> frame_in_moved_world(const PassCamera<T>& camera, const Vec3<T>& origin) {
    using Wide = Vec3<double>;
    const auto [right, up, back, position] = camera.frame();
    return {Wide(right), Wide(up), Wide(back), Wide(position) - Wide(origin)};
}

/// image_from_world for a world whose origin has moved to `origin`. It fails if `Narrow` cannot hold the matrix.
template <class Narrow, class T>
Result<Mat4<Narrow>> image_from_moved_world(const PassCamera<T>& camera, const Vec3<T>& origin) {
    using Wide = Vec3<double>;
    const Frame<double> frame = frame_in_moved_world(camera, origin);
    Mat4<double> to_world(1);
    to_world[3] = Vec4<double>(Wide(camera.image.main_position) - Wide(origin), 1);
    const Mat4<double> matrix = to_world * times_affine(Mat4<double>(camera.image.image_from_view), view_matrix(frame));
    if (!all_within(matrix, static_cast<double>(unlimited<Narrow>))) return Outcome::invalid_argument;
    return Mat4<Narrow>(matrix);
}

} // namespace detail

/// From a point that the view shows to where the main camera sees it, through every bounce. Past convex glass it is a
/// projective fit, whose w is not 1: see mirror_image. A view that was never computed gives the identity.
template <class T>
Mat4<T> image_from_world(const MirrorView<T>& view) {
    const detail::PassCamera<T>* camera = detail::pass_camera_of(view);
    if (camera == nullptr) return Mat4<T>(1);
    const auto matrix = detail::image_from_moved_world<T>(*camera, Vec3<T>(0));
    return matrix ? *matrix : Mat4<T>(1);
}

/// The pose that sprites and particles face in the view's pass: at its eye, along the reflected line of sight, with its
/// up as near to `up` as can be. The default is +Y, or +Z if the main camera is level only with that, as portals turn
/// it.
template <class T>
Result<Frame<T>> billboard_frame(const MirrorView<T>& view, const detail::Given<Vec3<T>>& up = {0, 0, 0}) {
    const detail::PassCamera<T>* camera = detail::pass_camera_of(view);
    if (camera == nullptr) return Outcome::invalid_camera;
    if (!detail::usable(up)) return Outcome::invalid_argument;
    const detail::ImageMapping<T>& image = camera->image;
    const Frame<T> own = camera->frame();

    // The back axis is the normal of the planes whose images are square to the main camera.
    const auto back = detail::unit(direction_to_world(own, Vec3<T>(image.main_back * image.image_from_view)));
    if (!back) return Outcome::invalid_camera;
    // The last two hints are for a line of sight that is vertical, where one up is as near as another.
    for (const Vec3<T>& hint : {up, Vec3<T>(image.world_up), own.up, own.back}) {
        if (const auto frame = detail::frame_around(*back, hint, own.position)) return frame;
    }
    return Outcome::invalid_camera;
}

} // namespace MIRRORCAM_NAMESPACE
