#pragma once

#include "../mirror/detail/mirror_class.hpp"
#include "budget.hpp"

#include <iterator>

namespace MIRRORCAM_NAMESPACE {

/// A mirror with settings of its own. Wherever a range of these is taken, a range of plain Mirrors will do.
template <class T>
struct SceneMirror {
    Mirror<T> mirror;
    /// The atlas is the target, so a fixed target here only limits the size of the pass.
    ViewOptions options = {};
    /// Multiplies the mirror's screen area when mirrors are ranked for passes. Above 0.
    float priority = 1;
    /// Unique to the mirror: its passes' ids and its history go by it. With none, it is known by its glass.
    std::optional<std::uint64_t> id = std::nullopt;
    /// The share of the mirror's resolution that the budget may not take, from 0 to 1.
    float min_resolution_scale = 0;
    /// The longest chain of mirrors that this one may be part of. At 1, it neither shows a mirror nor appears in one.
    int max_bounces = max_plan_passes;
    /// A mirror gets a pass inside this one only if its `tags` have a bit in common with this one's `shows`.
    std::uint32_t tags = 1;
    std::uint32_t shows = unlimited<std::uint32_t>;
    /// A Planner draws the mirror's pass in one frame of this many, from 1 to 1024, and keeps the picture for the
    /// others.
    int redraw_interval = 1;
};

namespace detail {

template <class T>
bool has_valid_controls(const SceneMirror<T>& entry) {
    return usable(entry.priority, entry.min_resolution_scale) && entry.priority > 0 &&
           entry.min_resolution_scale >= 0 && entry.min_resolution_scale <= 1 && entry.max_bounces >= 0 &&
           entry.max_bounces <= max_plan_passes && entry.redraw_interval >= 1 && entry.redraw_interval <= 1024;
}

template <class T>
const Mirror<T>& mirror_of(const Mirror<T>& mirror) {
    return mirror; // NOLINT(bugprone-return-const-ref-from-parameter): it is in the caller's range.
}
template <class T>
const Mirror<T>& mirror_of(const SceneMirror<T>& entry) {
    return entry.mirror;
}

/// The mirrors of a contiguous range of either kind.
template <class T, class Mirrors>
StridedSpan<Mirror<T>> mirror_span(const Mirrors& mirrors) {
    if (std::size(mirrors) == 0) return {};
    return {&mirror_of<T>(*std::data(mirrors)), sizeof(*std::data(mirrors))};
}

} // namespace detail
} // namespace MIRRORCAM_NAMESPACE
