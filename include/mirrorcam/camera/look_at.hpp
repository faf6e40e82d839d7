#pragma once

#include "frame.hpp"

namespace MIRRORCAM_NAMESPACE {
namespace detail {

template <class T>
constexpr T default_min_distance = static_cast<T>(1e-4);

template <class T>
Result<Vec3<T>> back_axis(const Vec3<T>& eye, const Vec3<T>& target, T min_distance) {
    if (!usable(eye, target, min_distance) || min_distance < 0) return Outcome::invalid_argument;
    const auto back = unit(eye - target);
    if (!back || glm::length(eye - target) <= min_distance) return Outcome::invalid_look_distance;
    return *back;
}

} // namespace detail

/// The frame at `eye` that looks at `target`. The up hint may have any length. A distance of `min_distance` or less is
/// refused.
template <class T>
Result<Frame<T>> look_at(const Vec3<T>& eye, const detail::Given<Vec3<T>>& target,
                         const detail::Given<Vec3<T>>& up_hint,
                         detail::Given<T> min_distance = detail::default_min_distance<T>) {
    const auto back = detail::back_axis(eye, target, min_distance);
    if (!back) return back.outcome();
    return detail::usable(up_hint) ? detail::frame_around(*back, up_hint, eye) : Outcome::invalid_up_hint;
}

/// The hint that look_at(eye, target) uses: +Y, or +Z where |back.y| > 0.99.
template <class T>
Result<Vec3<T>> look_at_hint(const Vec3<T>& eye, const detail::Given<Vec3<T>>& target,
                             detail::Given<T> min_distance = detail::default_min_distance<T>) {
    const auto back = detail::back_axis(eye, target, min_distance);
    if (!back) return back.outcome();
    return std::abs(back->y) > static_cast<T>(0.99) ? Vec3<T>(0, 0, 1) : Vec3<T>(0, 1, 0);
}

/// For Y-up worlds. The roll jumps where the hint changes; look_at_from has no such place.
template <class T>
Result<Frame<T>> look_at(const Vec3<T>& eye, const detail::Given<Vec3<T>>& target,
                         detail::Given<T> min_distance = detail::default_min_distance<T>) {
    const auto hint = look_at_hint(eye, target, min_distance);
    if (!hint) return hint.outcome();
    return look_at(eye, target, *hint, min_distance);
}

/// Turns `previous` by the least rotation that aims it at the target, so it passes over a pole with no jump in roll.
template <class T>
Result<Frame<T>> look_at_from(const Frame<T>& previous, const detail::Given<Vec3<T>>& eye,
                              const detail::Given<Vec3<T>>& target,
                              detail::Given<T> min_distance = detail::default_min_distance<T>) {
    const auto back = detail::back_axis(eye, target, min_distance);
    if (!back) return back.outcome();
    const auto start = frame_from_world(world_matrix(previous));
    if (!start) return start.outcome();

    // The rotation carries `up` as a reflection across the halfway direction does. An about-turn keeps it as it is.
    const Vec3<T> halfway = start->back + *back;
    const T squared = glm::dot(halfway, halfway);
    const T turn = squared > detail::rounding<T> ? 2 * glm::dot(start->up, halfway) / squared : 0;
    return look_at(eye, target, start->up - halfway * turn, min_distance);
}

} // namespace MIRRORCAM_NAMESPACE
