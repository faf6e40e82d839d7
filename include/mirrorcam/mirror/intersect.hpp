#pragma once

#include "../geometry/ray.hpp"
#include "detail/mirror_class.hpp"

namespace MIRRORCAM_NAMESPACE {
namespace detail {

/// Where `offset`, which is measured from the glass's origin, lies along its two axes.
template <class T>
Vec2<double> along_glass(const Glass<T>& glass, const Vec3<T>& offset) {
    using Wide = Vec3<double>;
    const Wide across = glm::cross(Wide(glass.y_axis), Wide(glass.normal));
    const Wide upward = glm::cross(Wide(glass.normal), Wide(glass.x_axis));
    return Vec2<double>(glm::dot(across, Wide(offset)), glm::dot(upward, Wide(offset))) /
           glm::dot(across, Wide(glass.x_axis));
}

/// Whether the rim's loops wind round the point, or one passes through it.
template <class T>
bool is_inside_loops(const Rim<T>& rim, const Vec2<T>& point) {
    int winding = 0;
    bool is_on_edge = false;
    for_each_edge(rim, [&](const Vec2<T>& start, const Vec2<T>& end) {
        const Vec2<T> from = start - point;
        const Vec2<T> to = end - point;
        is_on_edge |= wedge(from, to) == 0 && glm::dot(from, to) <= 0;
        winding += winding_step(from, to);
    });
    return is_on_edge || winding > 0;
}

/// Whether the line through `offset` along the normal meets the true glass of a valid mirror, and not a notch or a
/// hole. `offset` is measured from the glass's origin.
template <class T>
bool is_over_glass(const Mirror<T>& mirror, const Vec3<T>& offset) {
    const Glass<T>& glass = *glass_of(mirror);
    if (glass.is_unbounded()) return true;
    const Vec2<double> exact = along_glass(glass, offset);
    if (!all_within(exact, static_cast<double>(huge<T>))) return false;
    const Vec2<T> point(exact);
    for (std::size_t to = 0, from = glass.shape.size() - 1; to < glass.shape.size(); from = to++) {
        if (wedge(glass.shape[to] - glass.shape[from], point - glass.shape[from]) < 0) return false;
    }
    const Rim<T>& rim = rim_of(mirror);
    if (rim.is_ellipse) return glm::length(point / bounds_of(glass.shape).high) <= 1;
    return rim.corners.empty() || is_inside_loops(rim, point);
}

} // namespace detail

/// The distance to the glass. A ray that meets the back of a one-sided mirror gives `behind_mirror`.
template <class T>
Result<T> intersect(const Ray<T>& ray, const Mirror<T>& mirror) {
    const auto& glass = detail::glass_of(mirror);
    if (!glass) return glass.outcome();
    if (!detail::is_usable_ray(ray)) return Outcome::invalid_argument;

    const Vec3<T> start = ray.origin - glass->origin;
    const T climb = glm::dot(glass->normal, ray.direction);
    const auto distance = detail::distance_to_level(glm::dot(glass->normal, start), climb);
    if (!distance) return distance;
    const Vec3<T> offset = start + ray.direction * *distance;
    if (!detail::usable(offset) || !detail::is_over_glass(mirror, offset)) return Outcome::no_hit;
    if (climb > 0 && !glass->two_sided) return Outcome::behind_mirror;
    return distance;
}

} // namespace MIRRORCAM_NAMESPACE
