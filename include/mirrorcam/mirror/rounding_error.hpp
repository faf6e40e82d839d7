#pragma once

#include "view.hpp"

namespace MIRRORCAM_NAMESPACE {

/// An upper bound, in texels, on the error from rounding to T: in the view's matrices, in the world positions that they
/// are given, and in a shader that applies them. For a view in a mirror, add the bounds of its parents.
template <class T>
Result<T> rounding_error(const MirrorView<T>& view) {
    const detail::PassCamera<T>* camera = detail::pass_camera_of(view);
    if (camera == nullptr) return Outcome::invalid_camera;
    const Frame<T> frame = camera->frame();
    const Vec3<T>& normal = view.clip_plane.normal;
    const Vec3<T> from_glass = frame.position - camera->glass_point;
    const Vec4<T> glass(direction_to_view(frame, normal), glm::dot(normal, from_glass));
    const detail::ProjectedPlane<T> surface = detail::project_plane(camera->inverse, glass);
    if (std::abs(surface.at_eye()) <= detail::tiny<T>) return Outcome::at_infinity;

    // Rounding turns things too. Parallel rays that are turned drift apart for as far as they go.
    const T drift = detail::is_perspective(camera->inverse) ? 0 : detail::far_distance(*camera);
    T lever = detail::sum_of_magnitudes(from_glass) + drift;
    // A portal's glass is sampled with the positions of its entry.
    if (const auto& entry = camera->at_entry) lever += glm::length(entry->position) * glm::length(entry->up);
    const Vec2<T> texels = detail::texels_per_ndc(*camera);
    const Vec2<T> corner = glm::abs(Vec2<T>(detail::corner_of(view.viewport)));
    const auto row = [&](glm::length_t index) { return Vec3<T>(detail::row(camera->clip_from_offset, index)); };
    double worst = 0;
    // Nothing that the view shows is nearer than its glass, where a given error covers the most texels.
    for (const Vec2<T>& ndc : view.outline) {
        // The sizes are over the point's clip w, which keeps them finite at the horizon.
        const Vec4<T> point = detail::point_on(camera->inverse, surface, ndc);
        const Vec3<T> sizes =
            (glm::abs(frame.position) + lever) * std::abs(point.w) + detail::sum_of_magnitudes(Vec3<T>(point));
        if (!detail::usable(sizes)) return Outcome::at_infinity;
        // The errors of the terms that make a texel are independent, so their squares add.
        const Vec2<T> by_w = glm::abs(ndc) * texels + corner;
        for (const glm::length_t axis : {0, 1}) {
            const double across = glm::length(Vec3<double>(row(axis) * sizes * texels[axis]));
            const double along = glm::length(Vec3<double>(row(3) * sizes * by_w[axis]));
            worst = detail::greater(worst, std::hypot(across, along));
        }
    }
    // Each term is rounded several times on its way. The factor covers the worst of 20,000 traced views.
    return static_cast<T>(worst * 4.5) * std::numeric_limits<T>::epsilon();
}

} // namespace MIRRORCAM_NAMESPACE
