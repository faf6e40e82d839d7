#pragma once

#include "detail/inverse_projection.hpp"

// Between view space and NDC, for any projection. View depth is the distance along the view's Z axis, positive ahead.
namespace MIRRORCAM_NAMESPACE {

/// Points behind the eye come out mirrored: project_to_screen tells them apart. Where w vanishes, `at_infinity`.
template <class T>
Result<Vec3<T>> project_to_ndc(const Mat4<T>& projection, const detail::Given<Vec3<T>>& view_point) {
    if (!detail::usable(projection)) return Outcome::invalid_projection;
    if (!detail::usable(view_point)) return Outcome::invalid_argument;
    const Vec4<T> point(view_point, 1);
    const Vec4<T> clip = projection * point;
    if (std::abs(clip.w) <= detail::rounding<T> * detail::dot_size(detail::row(projection, 3), point)) {
        return Outcome::at_infinity;
    }
    return detail::finite_point(clip * detail::sign_of(clip.w));
}

namespace detail {

template <class T>
Result<Ray<T>> unit_ray(const Ray<T>& ray) {
    const auto direction = unit(ray.direction);
    if (!direction || !all_finite(ray.origin)) return Outcome::at_infinity;
    return Ray<T>{ray.origin, *direction};
}

template <class T>
Result<Vec3<T>> point_at_depth(const InverseProjection<T>& inverse, const Vec2<T>& ndc, T view_depth) {
    if (!usable(ndc, view_depth)) return Outcome::invalid_argument;
    const Ray<T> ray = ray_behind(inverse, ndc);
    if (std::abs(ray.direction.z) <= tiny<T>) return Outcome::at_infinity;
    const T distance = (forward_z(inverse) * view_depth - ray.origin.z) / ray.direction.z;
    if (is_perspective(inverse) && distance <= 0) return Outcome::invalid_argument;
    return finite_or(Outcome::at_infinity, point_along(ray, distance));
}

} // namespace detail

/// In view space, with a unit direction. It starts at the eye, or at z = 0 when orthographic.
template <class T>
Result<Ray<T>> ray_through_ndc(const Mat4<T>& projection, const detail::Given<Vec2<T>>& ndc, ClipSpace clip = {}) {
    const auto inverse = detail::inverse_of(projection, clip);
    if (!inverse) return inverse.outcome();
    if (!detail::usable(ndc)) return Outcome::invalid_argument;
    return detail::unit_ray(detail::ray_behind(*inverse, ndc));
}

/// The view-space point behind `ndc`. For a perspective, the depth must be ahead of the eye.
template <class T>
Result<Vec3<T>> point_at_depth(const Mat4<T>& projection, const detail::Given<Vec2<T>>& ndc,
                               detail::Given<T> view_depth, ClipSpace clip = {}) {
    const auto inverse = detail::inverse_of(projection, clip);
    if (!inverse) return inverse.outcome();
    return detail::point_at_depth(*inverse, ndc, view_depth);
}

} // namespace MIRRORCAM_NAMESPACE
