#pragma once

#include "view.hpp"

namespace MIRRORCAM_NAMESPACE {

/// View depths: distances ahead along a view's Z axis.
template <class T>
struct Depths {
    T nearest = 0;
    T farthest = 0; ///< It may be `unlimited`.
};

namespace detail {

/// The view depths at which the camera's sight meets a view-space plane that the eye is not on.
template <class T>
Depths<T> depths_on(const PassCamera<T>& camera, const Vec4<T>& plane) {
    const InverseProjection<T>& inverse = camera.inverse;
    const ProjectedPlane<T> surface = project_plane(inverse, plane);
    const Vec2<T> padding = seen_padding(camera);
    Depths<T> depths{unlimited<T>, -unlimited<T>};
    for (const Vec2<T>& vertex : camera.outline) {
        for (const Vec2<T>& ndc : corners_of(Rect<T>{vertex - padding, vertex + padding})) {
            const auto point = finite_point(point_on(inverse, surface, ndc));
            const T depth = point ? point->z * forward_z(inverse) : unlimited<T>;
            depths = {lesser(depths.nearest, depth), greater(depths.farthest, depth)};
        }
    }
    return depths;
}

} // namespace detail

/// The view depths between which lies all that the view must show: from the nearest visible point of the glass to the
/// source's far plane. Shadow cascades, light clusters and fog volumes need cover no more.
template <class T>
Result<Depths<T>> shown_depths(const MirrorView<T>& view) {
    const detail::PassCamera<T>* camera = detail::pass_camera_of(view);
    if (camera == nullptr) return Outcome::invalid_camera;
    const detail::InverseProjection<T>& inverse = camera->inverse;
    const Vec4<T> clip_plane = detail::start_plane(*camera);
    constexpr T least = 1 / detail::huge<T>;
    // A clip offset can move the plane past the eye, and then it is the near plane that clips.
    const bool clips = glm::dot(clip_plane, inverse.eye) < -least;
    const T nearest = detail::depths_on(*camera, clips ? clip_plane : inverse.depth.near_plane).nearest;
    const bool ends = glm::dot(inverse.depth.far_plane, inverse.eye) > least;
    const T farthest = ends ? detail::depths_on(*camera, inverse.depth.far_plane).farthest : unlimited<T>;
    return Depths<T>{nearest, detail::greater(nearest, farthest)};
}

} // namespace MIRRORCAM_NAMESPACE
