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

/// A step to the world point `to`, from `height_before` over the point `start` of the glass's plane. That point is
/// measured from the glass's middle.
template <class T>
Result<Crossing<T>> step_through(const Mirror<T>& portal, const Vec3<T>& start, T height_before, const Vec3<T>& to) {
    const Glass<T>& glass = *glass_of(portal);
    const T turn = glass.two_sided ? sign_of(height_before) : 1;
    const Vec3<T> side = glass.normal * turn;
    const Vec3<T> end = to - glass.origin;
    const T before = height_before * turn;
    const T after = glm::dot(side, end);
    const T tolerance = plane_tolerance(to, glass.origin);
    if (before <= 0 || after >= before || after > tolerance) return Outcome::no_hit;
    const T share = after < 0 ? before / (before - after) : 1;
    if (!is_over_glass(portal, start + (end - start) * share)) return Outcome::no_hit;

    auto result = crossing_from(glass, side);
    if (!result) return result;
    const Vec3<T>& out = result->exit_plane.normal;
    const Vec3<T> arrival = at_exit(glass, to);
    const T stretch = sum_of_magnitudes(out * glass.to_exit);
    const T clearance = 2 * (plane_tolerance(arrival, glass.exit_origin) + stretch * tolerance);
    const T shortfall = clearance - glm::dot(out, arrival - glass.exit_origin);
    result->exit_from_entry[3] += Vec4<T>(out * greater(T(0), shortfall), 0);
    return result;
}

} // namespace detail

/// Whether a step goes into the portal, which moves too: `from` and `portal_before` are last frame's. `no_hit` if not.
/// A step that ends within rounding of the glass goes in, and its matrix takes `to` that far clear of the exit, so that
/// no eye is ever left between the two sides.
template <class T>
Result<Crossing<T>> crossing(const Mirror<T>& portal_before, const Mirror<T>& portal_now,
                             const detail::Given<Vec3<T>>& from, const detail::Given<Vec3<T>>& to) {
    const auto& before = detail::glass_of(portal_before);
    const auto& now = detail::glass_of(portal_now);
    if (const Outcome fault = detail::check_portal(now); fault != Outcome::ok) return fault;
    if (!before) return before.outcome();
    if (!detail::usable(from, to)) return Outcome::invalid_argument;
    // The step's start keeps its place over the glass as the glass moves.
    const Vec3<T> offset = from - before->origin;
    const Vec2<double> place = detail::along_glass(*before, offset);
    const Vec3<double> start = Vec3<double>(now->x_axis) * place.x + Vec3<double>(now->y_axis) * place.y;
    if (!detail::all_within(start, 4 * static_cast<double>(detail::huge<T>))) return Outcome::no_hit;
    return detail::step_through(portal_now, Vec3<T>(start), glm::dot(before->normal, offset), to);
}

/// The same for a portal that stands still.
template <class T>
Result<Crossing<T>> crossing(const Mirror<T>& portal, const detail::Given<Vec3<T>>& from,
                             const detail::Given<Vec3<T>>& to) {
    return crossing(portal, portal, from, to);
}

/// Whether an object with these bounds is going through the portal; `no_hit` if not. It starts to when it touches the
/// plane with its middle in front of the glass. `previous`, last frame's answer for the object, keeps it going through
/// once its middle is behind. Draw it clipped by `entry_plane`, and a copy moved by `exit_from_entry` and clipped by
/// `exit_plane`.
template <class T>
Result<Crossing<T>> crossing(const Mirror<T>& portal, const detail::Given<Sphere<T>>& bounds,
                             const detail::Given<Result<Crossing<T>>>& previous = {}) {
    const auto& glass = detail::glass_of(portal);
    if (const Outcome fault = detail::check_portal(glass); fault != Outcome::ok) return fault;
    if (!detail::usable(bounds.center, bounds.radius) || bounds.radius < 0) return Outcome::invalid_argument;
    if (previous && !detail::usable(previous->entry_plane.normal)) return Outcome::invalid_argument;
    const Vec3<T> offset = bounds.center - glass->origin;
    const T toward = glm::dot(glass->normal, previous ? previous->entry_plane.normal : offset);
    const Vec3<T> side = glass->normal * (glass->two_sided ? detail::sign_of(toward) : 1);
    const T height = glm::dot(side, offset);
    if (std::abs(height) > bounds.radius) return Outcome::no_hit;
    const bool goes_through = height >= 0 ? detail::is_over_glass(portal, offset)
                                          : previous && glm::length(offset) - bounds.radius <= glass->bounds.radius;
    if (!goes_through) return Outcome::no_hit;
    return detail::crossing_from(*glass, side);
}

} // namespace MIRRORCAM_NAMESPACE
