#pragma once

#include "crossing.hpp"
#include "detail/footprint.hpp"

namespace MIRRORCAM_NAMESPACE {

/// A convex polygon in world space, on the pixels where the camera's near plane cuts the portal away; `out_of_view` if
/// it cuts none. It faces the eye. Draw it last, with no depth test. The view's texture_matrix holds at its points.
template <class T>
Result<FixedList<Vec3<T>, Outline<T>::capacity>> near_cap(const Camera<T>& camera, const Mirror<T>& portal) {
    const auto& glass = detail::glass_of(portal);
    const auto source = detail::read_camera(camera);
    if (!source) return source.outcome();
    if (const Outcome fault = detail::check_portal(glass); fault != Outcome::ok) return fault;
    // The cap reaches off the screen, so that neither jitter nor rounding leaves a gap at the border.
    detail::Beam<T> beam = detail::beam_of(*source);
    beam.drawn = {Vec2<T>(T(-1.125)), Vec2<T>(T(1.125))};
    detail::Footprint<T> footprint;
    if (const Outcome hidden = detail::find_footprint(beam, *glass, footprint); hidden != Outcome::ok) return hidden;

    // The cap overlaps the glass that is left by a pixel, and by as much as rounding can move that along the view.
    const detail::InverseProjection<T>& inverse = source->inverse;
    const T tolerance = detail::plane_tolerance(source->position(), glass->origin);
    Vec4<T> cut_away = -inverse.depth.near_plane;
    cut_away.w +=
        detail::sum_of_magnitudes(Vec3<T>(cut_away)) * 2 * tolerance + detail::rounding<T> * std::abs(cut_away.w);
    detail::Line<T> edge = detail::value_on_glass(*source, footprint, cut_away);
    edge.z += glm::dot(glm::abs(Vec2<T>(edge)), detail::texels_in_ndc(*source, 1));
    detail::clip_outline(footprint, edge);
    if (footprint.outline.empty()) return Outcome::out_of_view;

    const auto half_depth = detail::project_plane(inverse, inverse.depth.near_plane - inverse.depth.far_plane);
    FixedList<Vec3<T>, Outline<T>::capacity> corners;
    for (std::size_t i = 0, count = footprint.outline.size(); i < count; ++i) {
        const Vec2<T>& ndc = footprint.outline[inverse.handedness > 0 ? i : count - 1 - i];
        const auto point = detail::finite_point(detail::point_on(inverse, half_depth, ndc));
        if (!point || !detail::usable(*point)) return Outcome::at_infinity;
        corners.push_back(point_to_world(source->frame(), *point));
    }
    return corners;
}

} // namespace MIRRORCAM_NAMESPACE
