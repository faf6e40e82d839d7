#pragma once

#include "intersect.hpp"

// Going through a portal.
namespace MIRRORCAM_NAMESPACE {

template <class T>
struct Crossing {
    /// Takes a pose or a camera's world matrix to the other side. Its upper 3 x 3 takes a velocity there.
    Mat4<T> exit_from_entry{1};
    Plane<T> entry_plane; ///< Keeps what has not gone in yet.
    Plane<T> exit_plane;  ///< Keeps what has come out.
};

namespace detail {

template <class T>
Outcome check_portal(const Result<Glass<T>>& glass) {
    return glass && glass->optics != Optics::portal ? Outcome::invalid_exit : glass.outcome();
}

/// The normal of the side on which something at `point` goes in.
template <class T>
Vec3<T> entry_side(const Glass<T>& portal, const Vec3<T>& point) {
    return portal.normal * (portal.two_sided ? sign_of(glm::dot(portal.normal, point - portal.origin)) : 1);
}

template <class T>
Result<Crossing<T>> crossing_from(const Glass<T>& portal, const Vec3<T>& side) {
    const Result<Glass<T>> exit = exit_of(portal);
    if (!exit) return exit.outcome();
    const Vec3<T> out = exit->normal * -sign_of(glm::dot(exit->normal, portal.to_exit * side));
    Mat4<T> matrix(portal.to_exit);
    matrix[3] = {portal.exit_origin - portal.to_exit * portal.origin, 1};
    return Crossing<T>{matrix, {side, -glm::dot(side, portal.origin)}, {out, -glm::dot(out, portal.exit_origin)}};
}

/// Nearer than this to a plane through `origin`, rounding leaves it unclear which side `point` is on.
template <class T>
T plane_tolerance(const Vec3<T>& point, const Vec3<T>& origin) {
    return rounding<T> *
               ((sum_of_magnitudes(point) + sum_of_magnitudes(origin)) / 4 + sum_of_magnitudes(point - origin)) +
           2 / huge<T>;
}

} // namespace detail

/// Whether a step goes into the portal; `no_hit` if not. A step that ends within rounding of the glass goes in, and its
/// matrix takes `to` that far clear of the exit, so that no eye is ever left between the two sides.
template <class T>
Result<Crossing<T>> crossing(const Mirror<T>& portal, const detail::Given<Vec3<T>>& from,
                             const detail::Given<Vec3<T>>& to) {
    const auto& glass = detail::glass_of(portal);
    if (const Outcome fault = detail::check_portal(glass); fault != Outcome::ok) return fault;
    if (!detail::usable(from, to)) return Outcome::invalid_argument;
    const Vec3<T> side = detail::entry_side(*glass, from);
    const T before = glm::dot(side, from - glass->origin);
    const T after = glm::dot(side, to - glass->origin);
    const T tolerance = detail::plane_tolerance(to, glass->origin);
    if (before <= 0 || after >= before || after > tolerance) return Outcome::no_hit;
    const T share = after < 0 ? before / (before - after) : 1;
    if (!detail::is_on_glass(*glass, from - glass->origin + (to - from) * share)) return Outcome::no_hit;

    auto result = detail::crossing_from(*glass, side);
    if (!result) return result;
    const Vec3<T>& out = result->exit_plane.normal;
    const Vec3<T> arrival = detail::at_exit(*glass, to);
    const T stretch = detail::sum_of_magnitudes(out * glass->to_exit);
    const T clearance = 2 * (detail::plane_tolerance(arrival, glass->exit_origin) + stretch * tolerance);
    const T shortfall = clearance - glm::dot(out, arrival - glass->exit_origin);
    result->exit_from_entry[3] += Vec4<T>(out * detail::greater(T(0), shortfall), 0);
    return result;
}

/// Whether an object with these bounds may be half through the portal; `no_hit` if not. Draw it clipped by
/// `entry_plane`, and a copy moved by `exit_from_entry` and clipped by `exit_plane`.
template <class T>
Result<Crossing<T>> crossing(const Mirror<T>& portal, const detail::Given<Sphere<T>>& bounds) {
    const auto& glass = detail::glass_of(portal);
    if (const Outcome fault = detail::check_portal(glass); fault != Outcome::ok) return fault;
    if (!detail::usable(bounds.center, bounds.radius) || bounds.radius < 0) return Outcome::invalid_argument;
    const Vec3<T> offset = bounds.center - glass->origin;
    const T height = glm::dot(glass->normal, offset);
    const T squared = bounds.radius * bounds.radius - height * height;
    if (squared < 0 || !detail::is_on_glass(*glass, offset - glass->normal * height, std::sqrt(squared)))
        return Outcome::no_hit;
    return detail::crossing_from(*glass, detail::entry_side(*glass, bounds.center));
}

} // namespace MIRRORCAM_NAMESPACE
