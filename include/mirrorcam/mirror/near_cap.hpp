#pragma once

#include "crossing.hpp"
#include "detail/footprint.hpp"

namespace MIRRORCAM_NAMESPACE {
namespace detail {

/// Sets `footprint` to the part of a portal that the near plane cuts away, and `overlap` pixels of what it leaves.
template <class T>
Outcome find_cap(const PassCamera<T>& source, const Glass<T>& portal, T overlap, Footprint<T>& footprint) {
    // The cap reaches off the screen, so that neither jitter nor rounding leaves a gap at the border.
    Beam<T> beam = beam_of(source);
    beam.drawn = {Vec2<T>(T(-1.125)), Vec2<T>(T(1.125))};
    if (const Outcome hidden = find_footprint(beam, portal, footprint); hidden != Outcome::ok) return hidden;

    // It also overlaps the glass by as much as rounding can move that along the view.
    const T tolerance = plane_tolerance(source.position(), portal.origin);
    Vec4<T> cut_away = -source.inverse.depth.near_plane;
    cut_away.w += sum_of_magnitudes(Vec3<T>(cut_away)) * 2 * tolerance + rounding<T> * std::abs(cut_away.w);
    Line<T> edge = value_on_glass(source, footprint, cut_away);
    edge.z += glm::dot(glm::abs(Vec2<T>(edge)), texels_in_ndc(source, overlap));
    clip_outline(footprint, edge);
    return footprint.outline.empty() ? Outcome::out_of_view : Outcome::ok;
}

} // namespace detail

/// A convex polygon in world space, on the pixels where the camera's near plane cuts the portal away; `out_of_view` if
/// it cuts none. It faces the eye. Draw it last, with no depth test. The view's texture_matrix holds at its points.
template <class T>
Result<FixedList<Vec3<T>, Outline<T>::capacity>> near_cap(const Camera<T>& camera, const Mirror<T>& portal) {
    const auto& glass = detail::glass_of(portal);
    const auto source = detail::read_camera(camera);
    if (!source) return source.outcome();
    if (const Outcome fault = detail::check_portal(glass); fault != Outcome::ok) return fault;
    detail::Footprint<T> footprint;
    if (const Outcome hidden = detail::find_cap(*source, *glass, T(1), footprint); hidden != Outcome::ok) return hidden;

    const detail::InverseProjection<T>& inverse = source->inverse;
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
