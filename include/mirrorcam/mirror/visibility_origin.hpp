#pragma once

#include "detail/mirror_class.hpp"
#include "view.hpp"

// Where an engine's own visibility starts from. A pass's eye will not do: it lies behind the glass, often outside the
// level.
namespace MIRRORCAM_NAMESPACE {
namespace detail {

/// Moves a point onto the plane of the camera's glass, and then off it by 1/1024 of its distance from the camera.
template <class T>
Vec3<T> just_before_glass(const PassCamera<T>& camera, const Vec3<T>& point) {
    const Vec3<T>& normal = camera.clip_plane.normal;
    const T lift = glm::distance(point, camera.position()) / 1024 + 4 * camera.glass_error;
    return point + normal * (lift - glm::dot(normal, point - camera.glass_point));
}

/// The main camera's own position, or a point just before the middle of the glass that a camera looks through.
template <class T>
Vec3<T> origin_of_sight(const PassCamera<T>& camera) {
    if (!camera.is_behind_glass) return camera.position();
    // The rays of a convex pass may cross the plane well outside the glass.
    if (camera.convex) return just_before_glass(camera, camera.glass_point);
    const Vec3<T>& normal = camera.clip_plane.normal;
    const Vec4<T> plane(direction_to_view(camera.frame(), normal),
                        glm::dot(normal, camera.position() - camera.glass_point));
    const ProjectedPlane<T> glass = project_plane(camera.inverse, plane);
    // An eye that is all but through a portal is itself the point.
    if (std::abs(glass.at_eye()) <= 1 / huge<T>) return just_before_glass(camera, camera.position());
    const auto point = finite_point(point_on(camera.inverse, glass, middle_of(camera.outline)));
    return just_before_glass(camera,
                             point && usable(*point) ? point_to_world(camera.frame(), *point) : camera.glass_point);
}

/// The same for one of the mirrors that share the camera's pass. `shared` is the origin of the whole pass.
template <class T>
Vec3<T> origin_of_sight(const PassCamera<T>& camera, const Glass<T>& glass, const Vec3<T>& shared) {
    return glass.is_flat() && !glass.is_unbounded() ? just_before_glass(camera, glass.origin) : shared;
}

} // namespace detail

/// The world point from which to look up rooms, portals or a potentially visible set for a view: just before the middle
/// of the visible glass, of a portal's exit, or of all of convex glass.
template <class T>
Result<Vec3<T>> visibility_origin(const MirrorView<T>& view) {
    const detail::PassCamera<T>* camera = detail::pass_camera_of(view);
    if (camera == nullptr) return Outcome::invalid_camera;
    return detail::finite_or(Outcome::invalid_camera, detail::origin_of_sight(*camera));
}

/// For a pass that mirrors share, which may hang in different rooms: the point just before one of them.
template <class T>
Result<Vec3<T>> visibility_origin(const MirrorView<T>& view, const Mirror<T>& mirror) {
    const Result<Vec3<T>> shared = visibility_origin(view);
    const auto& glass = detail::glass_of(mirror);
    if (!shared || !glass) return shared ? glass.outcome() : shared.outcome();
    return detail::finite_or(Outcome::invalid_camera, detail::origin_of_sight<T>(view, *glass, *shared));
}

} // namespace MIRRORCAM_NAMESPACE
