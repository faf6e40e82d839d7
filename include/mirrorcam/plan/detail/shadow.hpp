#pragma once

#include "../../camera/detail/seen_volume.hpp"
#include "../../mirror/detail/footprint.hpp"
#include "pieces.hpp"
#include "wall.hpp"

// What one wall hides from one observer.
namespace MIRRORCAM_NAMESPACE::detail {

/// A wall's origin and axes, as the x, y and w of the observer's clip space.
template <class T>
std::array<Vec3<T>, 3> projected(const Observer<T>& observer, const Wall<T>& wall) {
    const auto to_clip = clip_from_flat(observer, wall);
    return {xyw(to_clip[2]), xyw(to_clip[0]), xyw(to_clip[1])};
}

/// Round the wall, in the observer's NDC. Where the wall passes the eye's plane, it runs off the screen on that side.
template <class T>
Rect<T> screen_bounds(const Observer<T>& observer, const Wall<T>& wall) {
    const auto [origin, x, y] = projected(observer, wall);
    const std::array<Vec3<T>, 4> corners{origin, origin + x, origin + x + y, origin + y};
    constexpr T least_w = 1 / huge<T>;
    Rect<T> bounds = empty_rect<T>();
    for (std::size_t to = 0, from = 3; to < corners.size(); from = to++) {
        const Vec3<T>& a = corners[from];
        const Vec3<T>& b = corners[to];
        if (b.z > least_w) bounds = united(bounds, {Vec2<T>(b) / b.z, Vec2<T>(b) / b.z});
        if ((a.z > least_w) == (b.z > least_w)) continue;
        const Vec2<T> beyond = glm::mix(Vec2<T>(a), Vec2<T>(b), (a.z - least_w) / (a.z - b.z)) / least_w;
        bounds = united(bounds, {beyond, beyond});
    }
    return bounds;
}

/// The view-space plane before which a wall hides nothing: the camera's near plane, or whichever of the aperture's
/// glass and its clip plane comes later.
template <class T>
Vec4<T> start_of_sight(const Observer<T>& observer, const Wall<T>& wall) {
    if (!observer.aperture) return observer.inverse.depth.near_plane;
    const Aperture<T>& aperture = *observer.aperture;
    const T past_glass = glm::dot(aperture.glass_normal, observer.frame.position - aperture.glass_point);
    return {Vec3<T>(aperture.view_clip_plane), lesser(aperture.view_clip_plane.w, past_glass) -
                                                   flush_tolerance(wall, aperture.glass_normal, aperture.glass_error)};
}

/// Where the wall stands between the start of the observer's sight and the plane of the footprint's glass. None if it
/// is seen edge-on, or its numbers are too large to cut with.
template <class T>
Result<Shadow<T>> shadow_of(const Wall<T>& wall, const Observer<T>& observer, const Footprint<T>& footprint) {
    const Vec3<T> offset = observer.frame.position - wall.origin;
    const Vec4<T> wall_plane(direction_to_view(observer.frame, wall.normal), glm::dot(wall.normal, offset));
    const ProjectedPlane<T> surface = project_plane(observer.inverse, wall_plane);
    const Vec3<T> to_eye = toward_eye(observer, wall.origin);
    if (std::abs(surface.at_eye) <= rounding<T> * sum_of_magnitudes(to_eye) + 1 / huge<T>) return Outcome::out_of_view;

    const auto where_wall_is_inside = [&](const Vec4<T>& plane) {
        return value_on(surface, project_plane(observer.inverse, plane));
    };
    // Each of the two planes was measured from its own origin, and has the rounding of that distance.
    const T error =
        rounding<T> / 4 *
        (dot_size(wall.normal, offset) + dot_size(footprint.normal, observer.frame.position - footprint.glass->origin));
    const Vec4<T> lift(0, 0, 0, flush_tolerance(wall, footprint.normal, plane_error(footprint)) + error);

    // An edge's line is the plane through it and the eye, which holds for corners behind the eye.
    const auto [origin, x, y] = projected(observer, wall);
    const T turn = observer.inverse.handedness * sign_of(surface.at_eye);
    const Shadow<T> shadow{where_wall_is_inside(view_plane(observer, footprint) - lift),
                           glm::cross(origin, x) * turn,
                           glm::cross(origin + x, y) * turn,
                           glm::cross(x, origin + y) * turn,
                           glm::cross(y, origin) * turn,
                           where_wall_is_inside(start_of_sight(observer, wall))};
    for (const Line<T>& edge : shadow) {
        if (!all_within(edge, huge<T> * huge<T>)) return Outcome::out_of_view;
    }
    return shadow;
}

/// A shadow that falls inside a pass's outline, so that the next bounce is hidden there too. Its sides are planes
/// through the eye behind the glass, in world axes and measured from that camera's position.
template <class T>
using BlindSpot = std::array<Vec4<T>, std::tuple_size_v<Shadow<T>>>;

/// For plain glass.
template <class T>
BlindSpot<T> blind_spot_behind(const Observer<T>& observer, const Footprint<T>& footprint, const Shadow<T>& shadow) {
    BlindSpot<T> spot;
    for (std::size_t i = 0; i < spot.size(); ++i) {
        const Vec4<T> side = plane_behind(observer, shadow[i] / (sum_of_magnitudes(shadow[i]) + tiny<T>));
        const Vec3<T> normal = direction_to_world(observer.frame, Vec3<T>(side));
        spot[i] = {footprint.glass->reflects ? glm::reflect(normal, footprint.normal) : normal, side.w};
    }
    return spot;
}

/// As the camera behind the glass sees it, less the texels that the glass can sample past the shadow's edges.
template <class T>
Shadow<T> shadow_of(const BlindSpot<T>& spot, const Observer<T>& observer) {
    const Vec2<T> padding = texels_in_ndc(observer.aperture->padding, observer.viewport);
    Shadow<T> shadow;
    for (std::size_t i = 0; i < spot.size(); ++i) {
        const Vec4<T> side(direction_to_view(observer.frame, Vec3<T>(spot[i])), spot[i].w);
        const Line<T> edge = project_plane(observer.inverse, side).line;
        // A line of zeros has nothing inside it.
        shadow[i] = usable(edge) ? edge : Line<T>(0);
        shadow[i].z -= glm::dot(glm::abs(Vec2<T>(shadow[i])), padding);
    }
    return shadow;
}

} // namespace MIRRORCAM_NAMESPACE::detail
