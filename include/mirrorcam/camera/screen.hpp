#pragma once

#include "detail/pass_camera.hpp"
#include "unproject.hpp"

// Cursor pixels count from the top left corner of the viewport as it is seen; the first pixel's centre is (0.5, 0.5).
// A camera's jitter plays no part, so what is under a still cursor stays still.
namespace MIRRORCAM_NAMESPACE {

template <class T>
struct ScreenPoint {
    Vec2<T> pixel{0, 0};    ///< For a point behind the eye it is not mirrored: it lies toward the side to turn to.
    bool in_front = false;  ///< Ahead of the eye.
    bool on_screen = false; ///< Inside the viewport and the depth range.
};

template <class T>
Result<Vec2<T>> pixel_to_ndc(const Vec2<T>& pixel, const glm::uvec2& size, ClipSpace clip = {}) {
    if (!detail::usable(pixel) || !detail::is_viewport_size(size)) return Outcome::invalid_argument;
    return (pixel * T(2) / Vec2<T>(size) - T(1)) * detail::cursor_axes<T>(clip);
}

template <class T>
Result<Vec2<T>> ndc_to_pixel(const Vec2<T>& ndc, const glm::uvec2& size, ClipSpace clip = {}) {
    if (!detail::usable(ndc) || !detail::is_viewport_size(size)) return Outcome::invalid_argument;
    return (ndc * detail::cursor_axes<T>(clip) + T(1)) * Vec2<T>(size) / T(2);
}

template <class T>
Result<ScreenPoint<T>> project_to_screen(const Camera<T>& camera, const detail::Given<Vec3<T>>& world_point) {
    const auto checked = detail::read_camera(camera);
    if (!checked) return checked.outcome();
    if (!detail::usable(world_point)) return Outcome::invalid_argument;

    const Vec4<T> point(point_to_view(checked->frame(), world_point), 1);
    const Vec4<T> clip = checked->clip_from_view * point;
    const T extent = detail::greater(std::abs(clip.x), std::abs(clip.y));
    // Level with the eye, w vanishes; the floor leaves the pixel finite, far off on the point's side.
    const T divisor = detail::greater(std::abs(clip.w), extent * detail::rounding<T> + detail::tiny<T>);
    const auto pixel = ndc_to_pixel(Vec2<T>(clip) / divisor, camera.size, camera.clip);
    if (!pixel) return pixel.outcome();

    // An orthographic near plane may lie behind the camera's position, and what it draws counts as in front.
    const detail::InverseProjection<T>& inverse = checked->inverse;
    const bool past_near = glm::dot(inverse.depth.near_plane, point) >= 0;
    const bool in_front =
        detail::is_perspective(inverse) ? clip.w > 0 : past_near || point.z * detail::forward_z(inverse) > 0;
    const bool in_depth_range = past_near && glm::dot(inverse.depth.far_plane, point) >= 0;
    return ScreenPoint<T>{*pixel, in_front, in_front && in_depth_range && extent <= clip.w};
}

/// In world space, with a unit direction. It starts at the eye, or at view z = 0 when orthographic.
template <class T>
Result<Ray<T>> ray_through_pixel(const Camera<T>& camera, const detail::Given<Vec2<T>>& pixel) {
    if (const auto checked = detail::read_camera(camera); !checked) return checked.outcome();
    const auto ndc = pixel_to_ndc(pixel, camera.size, camera.clip);
    if (!ndc) return ndc.outcome();
    const auto ray = ray_through_ndc(camera.projection, *ndc, camera.clip);
    if (!ray) return ray.outcome();
    const Frame<T> axes = detail::columns_of(camera.world);
    return detail::unit_ray<T>({point_to_world(axes, ray->origin), direction_to_world(axes, ray->direction)});
}

/// The world point under a cursor, `view_depth` world units along the camera's axis.
template <class T>
Result<Vec3<T>> point_under_pixel(const Camera<T>& camera, const detail::Given<Vec2<T>>& pixel,
                                  detail::Given<T> view_depth) {
    const auto checked = detail::read_camera(camera);
    if (!checked) return checked.outcome();
    const auto ndc = pixel_to_ndc(pixel, camera.size, camera.clip);
    if (!ndc) return ndc.outcome();
    const auto point = detail::point_at_depth(checked->inverse, *ndc, view_depth);
    if (!point) return point.outcome();
    return detail::finite_or(Outcome::at_infinity, point_to_world(checked->frame(), *point));
}

} // namespace MIRRORCAM_NAMESPACE
