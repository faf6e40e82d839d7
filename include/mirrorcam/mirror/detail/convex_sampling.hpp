#pragma once

#include "../../camera/detail/pass_camera.hpp"
#include "sphere.hpp"

// From the glass to the picture in its pass, and back. All is in the pass's view space.
namespace MIRRORCAM_NAMESPACE::detail {

/// The unit direction of the line of sight that a projection puts at `clip`. It runs against `facing`.
inline Result<Vec3<double>> sight_at(const Mat4<double>& projection, const Vec4<double>& clip,
                                     const Vec3<double>& facing) {
    const Vec4<double> w = row(projection, 3);
    const auto across = unit(Vec3<double>(row(projection, 0) * clip.w - w * clip.x));
    const auto upward = unit(Vec3<double>(row(projection, 1) * clip.w - w * clip.y));
    const auto line = across && upward ? unit_cross(*across, *upward) : Outcome::out_of_view;
    if (!line) return Outcome::out_of_view;
    return *line * -sign_of(glm::dot(*line, facing));
}

template <class T>
Vec3<double> facing_of(const PassCamera<T>& camera) {
    return Vec3<double>(direction_to_view(camera.frame(), camera.glass_plane.normal));
}

template <class T>
Result<Vec2<T>> ndc_of(const Vec4<double>& clip) {
    if (!all_finite(clip) || clip.w <= tiny<double> ||
        greater(std::abs(clip.x), std::abs(clip.y)) / static_cast<double>(huge<T>) > clip.w)
        return Outcome::out_of_view;
    return Vec2<T>(Vec2<double>(clip) / clip.w);
}

/// Where the glass samples by its texture_matrix, without jitter. The point is homogeneous, and in `frame_at_glass`.
template <class T>
Result<Vec2<T>> fitted_ndc(const PassCamera<T>& camera, const Vec4<T>& point) {
    return ndc_of<T>(Mat4<double>(camera.convex ? camera.convex->clip_from_glass : camera.clip_from_view) *
                     Vec4<double>(point));
}

/// The same by mirror_uv. Where a ray off convex glass points behind the pass, the fit stands in.
template <class T>
Result<Vec2<T>> sampled_ndc(const PassCamera<T>& camera, const Vec4<T>& point) {
    const Result<Vec2<T>> fitted = fitted_ndc(camera, point);
    if (!camera.convex || !fitted || point.w <= tiny<T>) return fitted;
    const auto sight =
        sight_at(Mat4<double>(camera.convex->clip_from_glass), Vec4<double>(*fitted, 0, 1), facing_of(camera));
    if (!sight) return fitted;
    const Vec4<double> center(camera.convex->center);
    const Vec3<double> from_center =
        Vec3<double>(point) * (center.w / static_cast<double>(point.w)) - Vec3<double>(center);
    const Vec3<double> onward = glm::reflect(*sight, sphere_normal(from_center, *sight));
    const auto ndc = ndc_of<T>(Mat4<double>(camera.clip_from_view) * Vec4<double>(onward, 0));
    return ndc ? ndc : fitted;
}

/// The unit direction in which the projective fit looks, from the point of the sphere whose true ray has `direction`.
template <class T>
Result<Vec3<T>> fitted_direction(const PassCamera<T>& camera, const Vec3<T>& direction) {
    using Wide = Vec3<double>;
    const ConvexGlass<T>& glass = *camera.convex;
    const Mat4<double> to_clip(glass.clip_from_glass);
    const Vec4<double> center(glass.center);
    const auto onward = unit(Wide(direction));
    const auto to_viewer = sight_at(to_clip, to_clip * center, -facing_of(camera));
    if (!onward || !to_viewer) return Outcome::out_of_view;

    // Alhazen's problem, for a distant object. The way back to the viewer leans from the line through the centre by an
    // angle whose sine is that of the angle of incidence, times `sine`. Each step at least halves the error.
    const Wide aside = *to_viewer * glm::dot(*onward, *to_viewer) - *onward;
    const Wide away = aside / (glm::length(aside) + tiny<double>);
    Wide back = *to_viewer;
    for (int step = 0; step < std::numeric_limits<T>::digits; ++step) {
        const double lean = lesser(1.0, static_cast<double>(glass.sine) * glm::distance(*onward, back) / 2);
        back = *to_viewer * std::sqrt(1 - lean * lean) + away * lean;
    }
    const auto normal = unit(*onward + back);
    if (!normal) return Outcome::out_of_view;
    // A point far along the line of sight is the more precise, but parallel lines share theirs.
    const Vec4<double> on_sight = glass.sine > 0 ? Vec4<double>(-back, 0) : center + Vec4<double>(*normal, 0);
    const auto fitted =
        sight_at(Mat4<double>(camera.clip_from_view), to_clip * on_sight, -Wide(row(camera.clip_from_view, 3)));
    if (!fitted) return fitted.outcome();
    return Vec3<T>(*fitted);
}

} // namespace MIRRORCAM_NAMESPACE::detail
