#pragma once

#include "unproject.hpp"

// An oblique projection's depth varies across the screen, so each function takes the place as `ndc`.
namespace MIRRORCAM_NAMESPACE {

enum class DepthFormat : unsigned char { unorm16, unorm24, float32 };

namespace detail {

/// The gap between the values that a depth buffer can hold, near `stored`.
template <class T>
T stored_step(DepthFormat format, T stored) {
    if (format == DepthFormat::unorm16) return 1 / T(65535);
    if (format == DepthFormat::unorm24) return 1 / T(16777215);
    using Float = std::numeric_limits<float>;
    const T magnitude = greater(static_cast<T>((Float::min)()), std::abs(stored));
    return std::ldexp(static_cast<T>(Float::epsilon()), std::ilogb(magnitude));
}

} // namespace detail

template <class T>
Result<T> ndc_depth_at(const Mat4<T>& projection, detail::Given<T> view_depth, ClipSpace clip = {},
                       const detail::Given<Vec2<T>>& ndc = {0, 0}) {
    const auto point = point_at_depth(projection, ndc, view_depth, clip);
    if (!point) return point.outcome();
    const auto projected = project_to_ndc(projection, *point);
    if (!projected) return projected.outcome();
    return projected->z;
}

/// `stored` is what the depth buffer holds: 0 to 1, whatever the range of NDC.
template <class T>
Result<Vec3<T>> position_from_depth(const Mat4<T>& projection, const detail::Given<Vec2<T>>& ndc,
                                    detail::Given<T> stored, ClipSpace clip = {}) {
    const auto inverse = detail::inverse_of(projection, clip);
    if (!inverse) return inverse.outcome();
    if (!detail::usable(ndc, stored) || stored < 0 || stored > 1) return Outcome::invalid_argument;
    const Vec4<T> level =
        detail::row(projection, 2) - detail::row(projection, 3) * detail::ndc_from_stored(stored, clip);
    return detail::finite_point(detail::point_on(*inverse, detail::project_plane(*inverse, level), ndc));
}

/// The view depth that one step of the depth buffer spans, in the units of view space.
template <class T>
Result<T> depth_step_at(const Mat4<T>& projection, detail::Given<T> view_depth,
                        DepthFormat format = DepthFormat::unorm24, ClipSpace clip = {},
                        const detail::Given<Vec2<T>>& ndc = {0, 0}) {
    const auto depth = ndc_depth_at(projection, view_depth, clip, ndc);
    if (!depth) return depth.outcome();
    const auto ray = ray_through_ndc(projection, ndc, clip);
    if (!ray) return ray.outcome();

    // Along the ray, depth is (z0 + t z1) / (w0 + t w1), whose slope is (z1 w0 - z0 w1) / w².
    const Vec4<T> start = projection * Vec4<T>(ray->origin, 1);
    const Vec4<T> per_depth = projection * Vec4<T>(ray->direction / std::abs(ray->direction.z), 0);
    const T w = start.w + per_depth.w * (view_depth - ray->origin.z * detail::sign_of(ray->direction.z));
    const T slope = std::abs(per_depth.z * start.w - start.z * per_depth.w) / (1 - detail::lowest_depth<T>(clip));
    if (slope <= detail::tiny<T>) return Outcome::at_infinity;
    const T step = detail::stored_step(format, detail::stored_from_ndc(*depth, clip));
    return detail::finite_or(Outcome::at_infinity, step * w * w / slope);
}

} // namespace MIRRORCAM_NAMESPACE
