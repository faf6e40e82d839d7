#pragma once

#include "../mirror/detail/sphere.hpp"
#include "../mirror/intersect.hpp"
#include "budget.hpp"
#include "detail/walls/first_hit.hpp"
#include "scene_mirror.hpp"

namespace MIRRORCAM_NAMESPACE {

/// A straight part of a ray's path.
template <class T>
struct RayLeg {
    Ray<T> ray;                                         ///< With a unit direction.
    T length = unlimited<T>;                            ///< To the glass or the occluder that ends it.
    std::optional<std::size_t> mirror;                  ///< That glass's index, if there is one.
    std::optional<std::size_t> occluder = std::nullopt; ///< Or that occluder's, which ends the path too.
};

template <class T>
using RayPath = FixedList<RayLeg<T>, max_plan_passes + 1>;

namespace detail {

/// `left` is the glass that the ray has bounced off or come out of, or null.
template <class T, class Mirrors>
Hit<T> first_mirror(const Ray<T>& ray, const Mirrors& mirrors, const Glass<T>* left) {
    Hit<T> hit;
    for (std::size_t index = 0; index < std::size(mirrors); ++index) {
        const Mirror<T>& mirror = mirror_of(std::data(mirrors)[index]);
        const auto distance = intersect(ray, mirror);
        if (!distance || *distance >= hit.distance) continue;
        // Rounding can leave the ray's start just behind the plane that it bounced off.
        if (left == nullptr || !is_flush_with(*glass_of(mirror), left->origin, left->normal)) hit = {*distance, index};
    }
    return hit;
}

/// How far the ray goes to the plane: 0 if rounding has put its start past it.
template <class T>
T length_to(const Ray<T>& ray, const Vec3<T>& point, const Vec3<T>& normal) {
    const auto length = distance_to_level(glm::dot(normal, ray.origin - point), glm::dot(normal, ray.direction));
    return length ? *length : 0;
}

/// The ray off the sphere of convex glass, from where it comes back out of the plane: nothing behind that is shown.
template <class T>
Result<Ray<T>> ray_off_sphere(const Glass<T>& glass, const Ray<T>& ray) {
    using Wide = Vec3<double>;
    const Wide facing(glass.normal * -sign_of(glm::dot(glass.normal, ray.direction)));
    const Ray<double> from_apex{Wide(ray.origin) - Wide(glass.origin), glm::normalize(Wide(ray.direction))};
    const auto onward = off_sphere(from_apex, facing, static_cast<double>(glass.curvature));
    const double climb = onward ? glm::dot(facing, onward->direction) : 0;
    if (climb <= rounding<double>) return Outcome::field_too_wide;
    const Wide start = Wide(glass.origin) + point_along(*onward, -glm::dot(facing, onward->origin) / climb);
    if (!all_within(start, static_cast<double>(huge<T>))) return Outcome::field_too_wide;
    return Ray<T>{Vec3<T>(start), Vec3<T>(onward->direction)};
}

/// How a ray that starts on the glass goes on, with a unit direction. A portal's still starts at the entry.
template <class T>
Result<Ray<T>> ray_after(const Glass<T>& glass, const Ray<T>& ray) {
    if (glass.optics == Optics::see_through) return ray;
    if (glass.optics == Optics::mirror) return Ray<T>{ray.origin, glm::reflect(ray.direction, glass.normal)};
    if (glass.optics == Optics::convex) return ray_off_sphere(glass, ray);
    const auto direction = unit(glass.to_exit * ray.direction);
    if (!direction) return Outcome::at_infinity;
    return Ray<T>{ray.origin, *direction};
}

} // namespace detail

/// Follows a ray through a range of Mirror<T> or SceneMirror<T>, for at most `max_bounces` (0 to 32), until one of a
/// range of occluders stops it. Test the scene against each leg in turn: the first hit within a leg's length is what is
/// seen. The last leg ends on a mirror only where the limit stopped it, or where convex glass sends it nowhere in
/// front. The ray passes through invalid mirrors and occluders, and the backs of one-sided mirrors.
template <class T, class Mirrors, class Occluders>
Result<RayPath<T>> follow_ray(const Ray<T>& ray, const Mirrors& mirrors, const Occluders& occluders, int max_bounces) {
    if (max_bounces < 0 || max_bounces > max_plan_passes) return Outcome::invalid_budget;
    const auto direction = detail::is_usable_ray(ray) ? detail::unit(ray.direction) : Outcome::invalid_argument;
    if (!direction) return direction.outcome();

    RayPath<T> path;
    Ray<T> next{ray.origin, *direction};
    Ray<T> probe = next;
    Result<detail::Glass<T>> exit;
    const detail::Glass<T>* left = nullptr;
    for (int bounces = 0; bounces <= max_bounces; ++bounces) {
        const auto [nearest, mirror] = detail::first_mirror(probe, mirrors, left);
        const detail::Glass<T>* met =
            mirror ? &*detail::glass_of(detail::mirror_of(std::data(mirrors)[*mirror])) : nullptr;
        const detail::Hit<T> wall = detail::first_wall(probe, detail::span_of<T>(occluders), met, left);
        if (wall.index) {
            const T length = glm::dot(point_along(probe, wall.distance) - next.origin, next.direction);
            path.push_back({next, detail::greater(T(0), length), std::nullopt, wall.index});
            break;
        }
        const T length = met != nullptr ? detail::length_to(next, met->origin, met->normal) : unlimited<T>;
        path.push_back({next, length, mirror});
        if (met == nullptr) break;
        const Vec3<T> hit = point_along(next, length);
        const auto onward = detail::ray_after<T>(*met, {hit, next.direction});
        if (onward.outcome() == Outcome::field_too_wide) break;
        if (!onward) return onward.outcome();
        // In a corner, rounding can put the hit behind the next mirror too, so the search starts just short of it.
        const T slack = detail::rounding<T> * (detail::sum_of_magnitudes(hit) + nearest);
        next = *onward;
        probe = {point_along(probe, nearest - slack) + (next.origin - hit), next.direction};
        left = met;
        if (met->optics != detail::Optics::portal) continue;
        exit = detail::exit_of(*met);
        if (!exit) return exit.outcome();
        next.origin = detail::at_exit(*met, hit);
        probe = next;
        left = &*exit;
    }
    return path;
}

/// With no occluders.
template <class T, class Mirrors>
Result<RayPath<T>> follow_ray(const Ray<T>& ray, const Mirrors& mirrors, int max_bounces) {
    return follow_ray(ray, mirrors, detail::NoOccluders<T>(), max_bounces);
}

} // namespace MIRRORCAM_NAMESPACE
