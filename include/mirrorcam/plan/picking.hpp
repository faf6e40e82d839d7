#pragma once

#include "../mirror/intersect.hpp"
#include "budget.hpp"
#include "scene_mirror.hpp"

namespace MIRRORCAM_NAMESPACE {

/// A straight part of a ray's path.
template <class T>
struct RayLeg {
    Ray<T> ray;                        ///< With a unit direction.
    T length = unlimited<T>;           ///< To the glass that ends it.
    std::optional<std::size_t> mirror; ///< That glass's index, if there is one.
};

template <class T>
using RayPath = FixedList<RayLeg<T>, max_plan_passes + 1>;

/// Follows a ray through a range of Mirror<T> or SceneMirror<T>, for at most `max_bounces` (0 to 32). Test the scene
/// against each leg in turn: the first hit within a leg's length is what is seen. The last leg ends on a mirror only
/// where the limit stopped it. The ray passes through invalid mirrors and the backs of one-sided ones.
template <class T, class Mirrors>
Result<RayPath<T>> follow_ray(const Ray<T>& ray, const Mirrors& mirrors, int max_bounces) {
    if (max_bounces < 0 || max_bounces > max_plan_passes) return Outcome::invalid_budget;
    const auto direction = detail::is_usable_ray(ray) ? detail::unit(ray.direction) : Outcome::invalid_argument;
    if (!direction) return direction.outcome();

    RayPath<T> path;
    Ray<T> next{ray.origin, *direction};
    Ray<T> probe = next;
    const detail::Glass<T>* left = nullptr;
    for (int bounces = 0; bounces <= max_bounces; ++bounces) {
        RayLeg<T> leg{next, unlimited<T>, std::nullopt};
        T nearest = unlimited<T>;
        const detail::Glass<T>* met = nullptr;
        for (std::size_t index = 0; index < std::size(mirrors); ++index) {
            const Mirror<T>& mirror = detail::mirror_of(std::data(mirrors)[index]);
            const auto distance = intersect(probe, mirror);
            if (!distance || *distance >= nearest) continue;
            // Rounding can leave the ray's start just behind the plane that it bounced off.
            const detail::Glass<T>& glass = *detail::glass_of(mirror);
            if (left != nullptr && detail::lies_in(glass, left->origin, left->normal)) continue;
            nearest = *distance;
            met = &glass;
            leg.mirror = index;
        }
        if (met != nullptr) {
            // There is no distance if rounding has put the start past the plane.
            const auto length = detail::distance_to_level(glm::dot(met->normal, next.origin - met->origin),
                                                          glm::dot(met->normal, next.direction));
            leg.length = length ? *length : 0;
        }
        path.push_back(leg);
        if (met == nullptr) break;
        next = {point_along(next, leg.length), glm::reflect(next.direction, met->normal)};
        // In a corner, rounding can put the hit behind the next mirror too, so the search starts just short of it.
        const T slack = detail::rounding<T> * (detail::sum_of_magnitudes(next.origin) + nearest);
        probe = {point_along(probe, nearest - slack), next.direction};
        left = met;
    }
    return path;
}

} // namespace MIRRORCAM_NAMESPACE
