#pragma once

#include "../cull_volume.hpp"
#include "observer.hpp"

// The convex volume that holds all that one observer sees, or all that several see between them.
namespace mirrorcam::detail {

template <class T>
Outline<T> seen_outline(const Observer<T>& observer) {
    return observer.aperture ? observer.aperture->outline : outline_of(Rect<T>{});
}

/// How far past its outline a volume extends, in NDC: by half a pixel of jitter for a camera, and by one texel more
/// than its glass can sample for an aperture.
template <class T>
Vec2<T> seen_padding(const Observer<T>& observer) {
    return texels_in_ndc(observer.aperture ? observer.aperture->padding + 1 : T(0.5), observer.viewport);
}

/// Where the volume starts, in world space.
template <class T>
std::optional<Plane<T>> entry_plane(const Observer<T>& observer) {
    if (observer.aperture) return observer.aperture->clip_plane;
    return normalized_plane(plane_to_world(observer.frame, observer.inverse.depth.near_plane));
}

/// The view-space plane through the eye that the observer sees as `line`.
template <class T>
Vec4<T> plane_behind(const Observer<T>& observer, const Line<T>& line) {
    return Vec4<T>(line.x, line.y, 0, line.z) * observer.projection;
}

/// Leaves out a plane at infinity.
template <class T, std::size_t Capacity>
void add_plane(FixedList<Plane<T>, Capacity>& planes, const Frame<T>& frame, const Vec4<T>& view_plane) {
    if (const auto plane = normalized_plane(plane_to_world(frame, view_plane))) planes.push_back(*plane);
}

/// All that the observer sees between `edges`, which are in its NDC.
template <class T>
CullVolume<T> volume_between(const Observer<T>& observer, const Edges<T>& edges) {
    typename CullVolume<T>::Planes planes;
    if (const auto entry = entry_plane(observer)) planes.push_back(*entry);
    for (const Line<T>& edge : edges) add_plane(planes, observer.frame, plane_behind(observer, edge));
    add_plane(planes, observer.frame, observer.far_plane);
    return CullVolume<T>(planes);
}

template <class T>
Edges<T> seen_edges(const Observer<T>& observer) {
    return edges_of(seen_outline(observer), seen_padding(observer));
}

/// Calls `visit(ray, far_plane)` for rays whose hull holds all that the observer sees. Both are in the view space of
/// `common`. False if no such rays exist.
template <class T, class Visit>
bool for_each_bounding_ray(const Observer<T>& observer, const Frame<T>& common, Visit visit) {
    const Frame<T>& frame = observer.frame;
    const Frame<T> local{direction_to_view(common, frame.right), direction_to_view(common, frame.up),
                         direction_to_view(common, frame.back), point_to_view(common, frame.position)};
    const Vec4<T> entry = observer.aperture ? plane_to_view(frame, coefficients(observer.aperture->clip_plane))
                                            : observer.inverse.depth.near_plane;
    const Vec4<T> far_plane = plane_to_world(local, observer.far_plane);
    const Vec2<T> padding = seen_padding(observer);

    for (const Vec2<T>& vertex : seen_outline(observer)) {
        for (const Vec2<T>& ndc : corners_of(Rect<T>{vertex - padding, vertex + padding})) {
            Ray<T> ray = ray_behind(observer.inverse, ndc);
            if (!is_perspective(observer.inverse)) {
                // Parallel rays have no eye to start from.
                const T climb = glm::dot(Vec3<T>(entry), ray.direction);
                if (climb <= tiny<T>) return false;
                ray.origin = point_along(ray, -glm::dot(entry, Vec4<T>(ray.origin, 1)) / climb);
            }
            visit(Ray<T>{point_to_world(local, ray.origin), direction_to_world(local, ray.direction)}, far_plane);
        }
    }
    return true;
}

/// One observer's side and far planes, each opened until it holds what the others see too.
template <class T>
class OpeningPlanes {
public:
    OpeningPlanes(const Observer<T>& lead, const Vec3<T>& axis) : axis_(axis), far_plane_(lead.far_plane) {
        for (const Line<T>& edge : seen_edges(lead)) sides_.push_back(plane_behind(lead, edge));
    }

    /// Tilts each side toward the axis until the ray no longer leaves through it. That only ever lets more rays in.
    void hold_direction(const Ray<T>& ray) {
        const T along = glm::dot(axis_, ray.direction);
        if (along <= rounding<T> * dot_size(axis_, ray.direction) + tiny<T>) sides_.clear();
        for (Vec4<T>& side : sides_)
            side += Vec4<T>(axis_, 0) * greater(T(0), -glm::dot(Vec3<T>(side), ray.direction) / along);
    }

    /// Slides the sides back to the ray's start, and the far plane out to where the ray's own far plane ends it.
    void hold_ends(const Ray<T>& ray, const Vec4<T>& own_far_plane) {
        for (Vec4<T>& side : sides_) hold(side, ray.origin);
        const auto length = distance_to_level(glm::dot(own_far_plane, Vec4<T>(ray.origin, 1)),
                                              glm::dot(Vec3<T>(own_far_plane), ray.direction));
        if (length) {
            hold(far_plane_, point_along(ray, *length));
        } else {
            far_plane_ = Vec4<T>(0);
        }
    }

    void add_to(typename CullVolume<T>::Planes& planes, const Frame<T>& frame) const {
        for (const Vec4<T>& side : sides_) add_plane(planes, frame, side);
        add_plane(planes, frame, far_plane_);
    }

private:
    static void hold(Vec4<T>& plane, const Vec3<T>& point) {
        plane.w = greater(plane.w, -glm::dot(Vec3<T>(plane), point));
    }

    Vec3<T> axis_;
    FixedList<Vec4<T>, Outline<T>::capacity> sides_;
    Vec4<T> far_plane_;
};

/// The observer with the widest outline leads, and its planes are opened to hold the others.
template <class T, std::size_t Eyes>
CullVolume<T> joint_volume(const FixedList<const Observer<T>*, Eyes>& observers) {
    const Observer<T>* lead = observers[0];
    std::optional<Plane<T>> entry = entry_plane(*lead);
    for (const Observer<T>* observer : observers) {
        if (area_of(seen_outline(*observer)) > area_of(seen_outline(*lead))) lead = observer;
        const auto own = entry_plane(*observer);
        if (!entry || !own || coefficients(*own) != coefficients(*entry)) entry.reset();
    }
    bool bounded = true;
    const auto for_each_ray = [&](auto visit) {
        for (const Observer<T>* observer : observers) bounded &= for_each_bounding_ray(*observer, lead->frame, visit);
    };

    Vec3<T> axis(0);
    for_each_ray([&](const Ray<T>& ray, const Vec4<T>&) { axis += unit(ray.direction).value_or(Vec3<T>(0)); });
    OpeningPlanes<T> opening(*lead, axis);
    for_each_ray([&](const Ray<T>& ray, const Vec4<T>&) { opening.hold_direction(ray); });
    for_each_ray([&](const Ray<T>& ray, const Vec4<T>& far_plane) { opening.hold_ends(ray, far_plane); });

    typename CullVolume<T>::Planes planes;
    if (entry) planes.push_back(*entry);
    if (bounded) opening.add_to(planes, lead->frame);
    return CullVolume<T>(planes);
}

/// An eye that sees nothing adds nothing. One with bad input gives the volume that accepts everything.
template <class T, std::size_t Eyes>
CullVolume<T> seen_volume(const Observers<T, Eyes>& eyes) {
    FixedList<const Observer<T>*, Eyes> seeing;
    for (const auto& eye : eyes) {
        if (is_invalid(eye.outcome())) return CullVolume<T>(eye.outcome());
        if (eye) seeing.push_back(&*eye);
    }
    if (seeing.empty()) return CullVolume<T>(Outcome::not_computed);
    return seeing.size() == 1 ? volume_between(*seeing[0], seen_edges(*seeing[0])) : joint_volume(seeing);
}

} // namespace mirrorcam::detail
