#pragma once

#include "numbers.hpp"

namespace MIRRORCAM_NAMESPACE {

/// The points X with dot(normal, X) + offset = 0. The normal has unit length and points to the kept side.
template <class T>
struct Plane {
    Vec3<T> normal{0, 0, 1};
    T offset = 0;
};

/// `normal` may have any length but zero.
template <class T>
Result<Plane<T>> plane_through(const Vec3<T>& point, const detail::Given<Vec3<T>>& normal) {
    if (!detail::usable(point, normal)) return Outcome::invalid_argument;
    const auto direction = detail::unit(normal);
    if (!direction) return Outcome::invalid_argument;
    return Plane<T>{*direction, -glm::dot(*direction, point)};
}

/// Positive on the kept side.
template <class T>
T signed_distance(const Plane<T>& plane, const detail::Given<Vec3<T>>& point) {
    // In this order each product can fuse with one sum only, so scalar and vector code round alike.
    return plane.offset + plane.normal.x * point.x + plane.normal.y * point.y + plane.normal.z * point.z;
}

template <class T>
Vec3<T> reflect_point(const Plane<T>& plane, const detail::Given<Vec3<T>>& point) {
    return point - plane.normal * (2 * signed_distance(plane, point));
}

template <class T>
Vec3<T> reflect_dir(const Plane<T>& plane, const detail::Given<Vec3<T>>& direction) {
    return glm::reflect(direction, plane.normal);
}

/// Takes each point to its image. Its determinant is -1, so it turns windings over.
template <class T>
Mat4<T> reflection_matrix(const Plane<T>& plane) {
    return {Vec4<T>(reflect_dir(plane, {1, 0, 0}), 0), Vec4<T>(reflect_dir(plane, {0, 1, 0}), 0),
            Vec4<T>(reflect_dir(plane, {0, 0, 1}), 0), Vec4<T>(reflect_point(plane, {0, 0, 0}), 1)};
}

namespace detail {

template <class T>
Vec4<T> coefficients(const Plane<T>& plane) {
    return {plane.normal, plane.offset};
}

/// The plane with these coefficients, scaled to a unit normal. There is none for a plane at infinity.
template <class T>
std::optional<Plane<T>> normalized_plane(const Vec4<T>& coefficients) {
    const Vec3<T> normal(coefficients);
    const T squared = glm::dot(normal, normal);
    if (!all_finite(squared) || squared <= tiny<T>) return std::nullopt;
    const T scale = 1 / std::sqrt(squared);
    const Plane<T> plane{normal * scale, coefficients.w * scale};
    if (!all_finite(plane.offset)) return std::nullopt;
    return plane;
}

template <class T>
bool is_usable_plane(const Plane<T>& plane) {
    constexpr T slack = static_cast<T>(1e-4);
    return usable(plane.normal, plane.offset) && std::abs(glm::dot(plane.normal, plane.normal) - 1) < slack;
}

} // namespace detail
} // namespace MIRRORCAM_NAMESPACE
