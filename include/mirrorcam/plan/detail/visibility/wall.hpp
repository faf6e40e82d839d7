#pragma once

#include "../../../geometry/ray.hpp"

namespace MIRRORCAM_NAMESPACE::detail {

/// A checked occluder, in world space: the points origin + a * x_axis + b * y_axis, for a and b from 0 to 1.
template <class T>
struct Wall {
    Sphere<T> bounds;
    Vec3<T> normal{0}; ///< Along cross(x_axis, y_axis). Zero if the wall has no area, so that no ray meets it.
    Vec3<T> origin{0};
    Vec3<T> x_axis{0};
    Vec3<T> y_axis{0};
};

template <class T>
Wall<T> wall_along(const Vec3<T>& origin, const Vec3<T>& x_axis, const Vec3<T>& y_axis) {
    const auto x = unit(x_axis);
    const auto y = unit(y_axis);
    const auto normal = x && y ? unit_cross(*x, *y) : Outcome::invalid_occluder;
    const T diagonal = greater(glm::length(x_axis + y_axis), glm::length(x_axis - y_axis));
    return {{origin + (x_axis + y_axis) / T(2), diagonal / 2}, normal ? *normal : Vec3<T>(0), origin, x_axis, y_axis};
}

/// How far the wall must stand out from glass with this `normal` to count as in front of it. So the wall that a mirror
/// is set into hides neither the mirror nor what it shows. The tolerance fades as the two turn square to each other,
/// where it would open a crack: at the foot of a wall on a mirror floor.
template <class T>
T flush_tolerance(const Wall<T>& wall, const Vec3<T>& normal, T glass_error) {
    const T cosine = glm::dot(wall.normal, normal);
    // The share of the wall's size covers corners that were rounded to float, or in a file, before they came here.
    return (glass_error + 4 * rounding<T> * sum_of_magnitudes(wall.origin) + wall.bounds.radius / 8192) * cosine *
           cosine;
}

/// How far a point of the wall's plane, at `offset` from its origin, lies outside it. Exact but beside a corner.
template <class T>
T distance_outside(const Wall<T>& wall, const Vec3<T>& offset) {
    const auto past_sides = [&](const Vec3<T>& side, const Vec3<T>& across) {
        const Vec3<T> inward = glm::cross(wall.normal, glm::normalize(side));
        const T width = glm::dot(inward, across);
        return std::abs(glm::dot(inward, offset) - width / 2) - std::abs(width) / 2;
    };
    return greater(past_sides(wall.x_axis, wall.y_axis), past_sides(wall.y_axis, wall.x_axis));
}

/// No more than the distance from the point to the wall.
template <class T>
T least_distance(const Wall<T>& wall, const Vec3<T>& point) {
    if (wall.normal == Vec3<T>(0)) return huge<T>;
    const Vec3<T> offset = point - wall.origin;
    return greater(std::abs(glm::dot(wall.normal, offset)), distance_outside(wall, offset));
}

/// The distance to the wall. Its edges are widened by their rounding, so that no ray slips between walls that meet.
template <class T>
Result<T> distance_to(const Wall<T>& wall, const Ray<T>& ray) {
    const Vec3<T> start = ray.origin - wall.origin;
    const auto distance = distance_to_level(glm::dot(wall.normal, start), glm::dot(wall.normal, ray.direction));
    if (!distance || !usable(*distance)) return Outcome::no_hit;
    const Vec3<T> offset = start + ray.direction * *distance;
    const T slack = rounding<T> * (sum_of_magnitudes(wall.origin) + sum_of_magnitudes(start) + *distance);
    return distance_outside(wall, offset) <= slack ? distance : Outcome::no_hit;
}

} // namespace MIRRORCAM_NAMESPACE::detail
