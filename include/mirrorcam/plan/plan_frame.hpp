#pragma once

#include "detail/make_plan.hpp"

// `mirrors` is any contiguous range of Mirror<T> or SceneMirror<T>. `outcomes` is a contiguous range with an Outcome
// for each: `ok` where the main pass has a reflection to sample, and otherwise the reason that it has none.
namespace mirrorcam {
namespace detail {

template <class T, std::size_t Eyes, class Mirrors>
Result<FramePlan<T, Eyes>> plan_on_stack(const std::array<Camera<T>, Eyes>& eyes, const Mirrors& mirrors,
                                         const Budget& budget, const OutcomeRange& outcomes) {
    Workspace<T, Eyes> memory;
    return filled<FramePlan<T, Eyes>>(
        [&](FramePlan<T, Eyes>& plan) { return make_plan(eyes, mirrors, budget, outcomes, memory, plan); });
}

} // namespace detail

/// Plans every reflection of a frame, for several eyes.
template <class T, std::size_t Eyes, class Mirrors>
Result<FramePlan<T, Eyes>> plan_frame(const std::array<Camera<T>, Eyes>& eyes, const Mirrors& mirrors,
                                      const Budget& budget = {}) {
    return detail::plan_on_stack(eyes, mirrors, budget, {});
}

template <class T, std::size_t Eyes, class Mirrors, class Outcomes>
Result<FramePlan<T, Eyes>> plan_frame(const std::array<Camera<T>, Eyes>& eyes, const Mirrors& mirrors,
                                      const Budget& budget, Outcomes&& outcomes) {
    return detail::plan_on_stack(eyes, mirrors, budget, {std::data(outcomes), std::size(outcomes)});
}

/// Plans every reflection of a frame, for one eye.
template <class T, class Mirrors>
Result<FramePlan<T>> plan_frame(const Camera<T>& camera, const Mirrors& mirrors, const Budget& budget = {}) {
    return plan_frame(std::array<Camera<T>, 1>{camera}, mirrors, budget);
}

template <class T, class Mirrors, class Outcomes>
Result<FramePlan<T>> plan_frame(const Camera<T>& camera, const Mirrors& mirrors, const Budget& budget,
                                Outcomes&& outcomes) {
    return plan_frame(std::array<Camera<T>, 1>{camera}, mirrors, budget, outcomes);
}

} // namespace mirrorcam
