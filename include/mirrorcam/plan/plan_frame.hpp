#pragma once

#include "planner.hpp"

// `mirrors` is any contiguous range of Mirror<T> or SceneMirror<T>. `outcomes` is a contiguous range with an Outcome
// for each: `ok` where the main pass has a reflection to sample, and otherwise the reason that it has none.
namespace MIRRORCAM_NAMESPACE {

/// Plans every reflection of a frame, for several eyes. Its working memory is on the stack: Planner needs far less.
template <class T, std::size_t Eyes, class Mirrors, class Outcomes>
Result<FramePlan<T, Eyes>> plan_frame(const std::array<Camera<T>, Eyes>& eyes, const Mirrors& mirrors,
                                      const Budget& budget, Outcomes&& outcomes) {
    detail::Workspace<T, Eyes> memory;
    return detail::filled<FramePlan<T, Eyes>>([&](auto& plan) {
        return detail::make_plan(eyes, mirrors, {}, detail::NoFilter(), budget, outcomes, memory, nullptr, plan);
    });
}

template <class T, std::size_t Eyes, class Mirrors>
Result<FramePlan<T, Eyes>> plan_frame(const std::array<Camera<T>, Eyes>& eyes, const Mirrors& mirrors,
                                      const Budget& budget = {}) {
    return plan_frame(eyes, mirrors, budget, detail::NoOutcomes());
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

} // namespace MIRRORCAM_NAMESPACE
