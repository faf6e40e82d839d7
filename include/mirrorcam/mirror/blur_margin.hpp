#pragma once

#include "../camera/detail/pass_camera.hpp"
#include "view_options.hpp"

namespace MIRRORCAM_NAMESPACE {

/// The `margin` for rough glass that scatters each ray into a cone of `half_angle`: the largest radius that the
/// shaders' mirror_blur_radius can give anywhere on this camera's screen, at one texel for each pixel. The
/// result is at most 1024. For mirror_ripple, give twice the steepest wave's tilt.
template <class T>
Result<int> blur_margin(const Camera<T>& camera, detail::Given<T> half_angle) {
    const auto checked = detail::read_camera(camera);
    if (!checked) return checked.outcome();
    if (!detail::usable(half_angle) || half_angle < 0 || half_angle >= detail::pi<T> / 2)
        return Outcome::invalid_argument;

    // The blur is widest in a corner, for glass on the near plane and an object on the far one.
    const detail::InverseProjection<T>& inverse = checked->inverse;
    const auto wide_row = [&](glm::length_t index) {
        return Vec3<double>(detail::row(checked->clip_from_view, index));
    };
    double widest = 0;
    for (const Vec2<T>& ndc : detail::corners_of(detail::Rect<T>{})) {
        const auto glass = detail::finite_point(
            detail::point_on(inverse, detail::project_plane(inverse, inverse.depth.near_plane), ndc));
        const Vec4<T> object = detail::point_on(inverse, detail::project_plane(inverse, inverse.depth.far_plane), ndc);
        if (!glass || !detail::usable(*glass, object)) return detail::max_margin;
        const double way_over_w = glm::length(Vec3<double>(Vec3<T>(object) - *glass * object.w));
        for (const glm::length_t axis : {0, 1}) {
            const double ndc_per_length = glm::length(wide_row(axis) - wide_row(3) * static_cast<double>(ndc[axis]));
            widest = detail::greater(widest, way_over_w * ndc_per_length * camera.size[axis] / 2);
        }
    }
    const double radius = widest * std::tan(static_cast<double>(half_angle));
    return static_cast<int>(std::ceil(detail::lesser<double>(detail::max_margin, radius)));
}

} // namespace MIRRORCAM_NAMESPACE
