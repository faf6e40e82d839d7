#pragma once

#include "../camera/frame.hpp"
#include "../camera/projection.hpp"
#include "../geometry/polygon.hpp"

namespace MIRRORCAM_NAMESPACE {

/// Kooima's off-axis frustum: projects world corners, such as a rectangle's four, to the near plane of `frame` and
/// bounds them, for perspective_from_extents. Unlike mirror_view, it fails for a corner that is not ahead.
template <class T, class Corners = std::array<Vec3<T>, 4>>
Result<Extents<T>> off_axis_extents(const Frame<T>& frame, const Corners& corners, detail::Given<T> near_distance) {
    if (!detail::usable(world_matrix(frame))) return Outcome::invalid_camera;
    if (!detail::usable(near_distance) || near_distance <= 0) return Outcome::invalid_argument;
    for (const Vec3<T>& corner : corners) {
        if (!detail::usable(corner)) return Outcome::invalid_mirror;
    }

    detail::Rect<T> bounds = detail::empty_rect<T>();
    for (const Vec3<T>& corner : corners) {
        const Vec3<T> point = point_to_view(frame, corner);
        if (-point.z <= detail::rounding<T> * detail::dot_size(frame.back, corner - frame.position) + detail::tiny<T>) {
            return Outcome::corner_behind_eye;
        }
        const Vec2<T> on_near_plane = Vec2<T>(point) * near_distance / -point.z;
        if (!detail::usable(on_near_plane)) return Outcome::corner_behind_eye;
        bounds = detail::united(bounds, {on_near_plane, on_near_plane});
    }
    if (bounds.low.x >= bounds.high.x || bounds.low.y >= bounds.high.y) return Outcome::invalid_degenerate_outline;
    return Extents<T>{bounds.low.x, bounds.high.x, bounds.low.y, bounds.high.y};
}

} // namespace MIRRORCAM_NAMESPACE
