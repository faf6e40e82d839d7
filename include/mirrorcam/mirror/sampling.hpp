#pragma once

#include "detail/convex_sampling.hpp"
#include "image.hpp"

// Between a point of the glass and what it shows: the twins of two functions in the shader files.
namespace MIRRORCAM_NAMESPACE {

/// Where a point on the glass finds its reflection: a UV in the view's target, clamped to `uv_bounds`. A point off the
/// plane of flat glass is dropped onto it first. On convex glass, the viewer's ray through the point is reflected off
/// the true sphere.
template <class T>
Result<Vec2<T>> mirror_uv(const MirrorView<T>& view, const detail::Given<Vec3<T>>& world_point) {
    const detail::PassCamera<T>* camera = detail::pass_camera_of(view);
    if (camera == nullptr) return Outcome::invalid_camera;
    if (!detail::usable(world_point)) return Outcome::invalid_argument;
    const Frame<T> frame = camera->frame_at_glass();
    const T height = camera->convex ? 0 : signed_distance(view.glass_plane, world_point);
    const Vec4<T> point(direction_to_view(frame, world_point - frame.position - view.glass_plane.normal * height), 1);
    const auto ndc = detail::sampled_ndc(*camera, point);
    if (!ndc) return ndc.outcome();
    const Vec2<T> uv(detail::to_texture(view, Mat4<T>(1), camera->screen.jitter) * Vec4<T>(*ndc, 0, 1));
    const Vec4<T>& bounds = view.uv_bounds;
    return detail::finite_or(Outcome::invalid_camera, glm::clamp(uv, Vec2<T>(bounds), Vec2<T>(bounds.z, bounds.w)));
}

/// `image_from_world(view)` times a homogeneous point that the view shows. For convex glass, where that matrix is a
/// fit, this puts the image behind the very point of the glass whose mirror_uv finds it.
template <class T>
Result<Vec4<T>> mirror_image(const MirrorView<T>& view, const detail::Given<Vec4<T>>& world_point) {
    const detail::PassCamera<T>* camera = detail::pass_camera_of(view);
    if (camera == nullptr) return Outcome::invalid_camera;
    if (!detail::usable(world_point)) return Outcome::invalid_argument;
    Vec4<T> point = world_point;
    if (camera->convex) {
        const Vec3<T> offset = Vec3<T>(point) - camera->position() * point.w;
        const auto fitted = detail::fitted_direction(*camera, direction_to_view(camera->frame(), offset));
        if (!fitted) return fitted.outcome();
        point = {direction_to_world(camera->frame(), *fitted) * glm::length(offset) + camera->position() * point.w,
                 point.w};
    }
    return detail::finite_or(Outcome::at_infinity, image_from_world(view) * point);
}

} // namespace MIRRORCAM_NAMESPACE
