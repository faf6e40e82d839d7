#pragma once

#include "detail/paths/search.hpp"

namespace MIRRORCAM_NAMESPACE {

/// Calls `visit(const RayPath<T>&)` for each way that light can go from one point to another by at most `max_bounces`
/// (0 to 32) pieces of glass, past the occluders. The straight way comes first, and the rest in no order of length. The
/// last leg ends at `to`. A `visit` that returns a bool ends the search with false.
///
/// `mirrors` is a contiguous range of Mirror<T> or SceneMirror<T>, and `occluders` may be `{}`. Glass and walls act as
/// in follow_ray, but that convex glass only blocks. With `too_many_beams`, only some of the paths have been visited.
template <class T, class Mirrors, class Visit, class Occluders = detail::NoOccluders<T>>
Outcome for_each_path(const Vec3<T>& from, const detail::Given<Vec3<T>>& to, const Mirrors& mirrors,
                      const Occluders& occluders, int max_bounces, Visit&& visit) {
    if (max_bounces < 0 || max_bounces > max_plan_passes) return Outcome::invalid_budget;
    if (!detail::usable(from, to) || std::size(occluders) >= unlimited<std::uint32_t>) return Outcome::invalid_argument;
    const auto goes_on = [&visit](const RayPath<T>& path) -> bool {
        if constexpr (std::is_same_v<decltype(visit(path)), bool>) {
            return visit(path);
        } else {
            visit(path);
            return true;
        }
    };
    const auto visitor = detail::PathVisitor<T>::to(goes_on);
    const detail::PathScene<T> scene{detail::mirror_span<T>(mirrors), std::size(mirrors),
                                     detail::span_of<T>(occluders)};
    return detail::PathSearch<T>(scene, max_bounces, visitor).run(Vec3<double>(from), Vec3<double>(to));
}

} // namespace MIRRORCAM_NAMESPACE
