#pragma once

#include "plane.hpp"
#include "volumes.hpp"

namespace MIRRORCAM_NAMESPACE {

/// The library's rays have a unit direction. With any other, distances come in units of its length.
template <class T>
struct Ray {
    Vec3<T> origin{0, 0, 0};
    Vec3<T> direction{0, 0, -1};
};

template <class T>
Vec3<T> point_along(const Ray<T>& ray, detail::Given<T> distance) {
    return ray.origin + ray.direction * distance;
}

namespace detail {

template <class T>
bool is_usable_ray(const Ray<T>& ray) {
    return usable(ray.origin, ray.direction) && glm::dot(ray.direction, ray.direction) > tiny<T>;
}

/// How far a ray goes to reach a plane, from `height` above it, when each unit of its length gains `climb` in height.
template <class T>
Result<T> distance_to_level(T height, T climb) {
    if (std::abs(climb) <= tiny<T>) return Outcome::no_hit;
    const T distance = -height / climb;
    if (distance < 0) return Outcome::no_hit;
    return finite_or(Outcome::no_hit, distance);
}

} // namespace detail

/// The distance to the plane, from either side.
template <class T>
Result<T> intersect(const Ray<T>& ray, const Plane<T>& plane) {
    if (!detail::is_usable_ray(ray) || !detail::is_usable_plane(plane)) return Outcome::invalid_argument;
    return detail::distance_to_level(signed_distance(plane, ray.origin), glm::dot(plane.normal, ray.direction));
}

/// The distance to the nearest hit ahead, also from inside.
template <class T>
Result<T> intersect(const Ray<T>& ray, const Sphere<T>& sphere) {
    if (!detail::is_usable_ray(ray) || !detail::usable(sphere.center, sphere.radius) || sphere.radius < 0) {
        return Outcome::invalid_argument;
    }
    // Measuring from the closest approach avoids the quadratic's cancellation for a small, distant sphere.
    const T speed_squared = glm::dot(ray.direction, ray.direction);
    const Vec3<T> to_center = sphere.center - ray.origin;
    const T closest = glm::dot(to_center, ray.direction) / speed_squared;
    const Vec3<T> miss = to_center - ray.direction * closest;
    const T chord_squared = sphere.radius * sphere.radius - glm::dot(miss, miss);
    if (chord_squared < 0) return Outcome::no_hit;

    const T half_chord = std::sqrt(chord_squared) / std::sqrt(speed_squared);
    if (closest + half_chord < 0) return Outcome::no_hit;
    return detail::finite_or(Outcome::no_hit, closest >= half_chord ? closest - half_chord : closest + half_chord);
}

} // namespace MIRRORCAM_NAMESPACE
