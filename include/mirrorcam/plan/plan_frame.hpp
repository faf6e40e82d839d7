#pragma once

#include "planner.hpp"

// `mirrors` is any contiguous range of Mirror<T> or SceneMirror<T>. `outcomes` is a contiguous range with an Outcome
// for each: `ok` where the main pass has a reflection to sample, and otherwise the reason that it has none.
namespace mirrorcam {
namespace detail {

template <class T, std::size_t Eyes, class Entry>
Result<FramePlan<T, Eyes>> make_plan(const std::array<Camera<T>, Eyes>& cameras, const Entry* entries,
                                     std::size_t count, const Budget& budget, Outcome* outcomes) {
    static_assert(Eyes >= 1 && Eyes <= 32, "a view mask has 32 bits");
    Outcome fault = is_valid(budget) ? Outcome::ok : Outcome::invalid_budget;
    if (count >= unlimited<std::uint32_t>) fault = Outcome::invalid_argument;
    Viewers<T, Eyes> eyes;
    for (std::size_t eye = 0; eye < Eyes; ++eye) {
        eyes[eye] = viewer_of(cameras[eye]);
        if (!eyes[eye]) fault = eyes[eye].outcome();
    }

    // One object is returned on every path, so the plan is never copied.
    Result<FramePlan<T, Eyes>> plan = fault == Outcome::ok ? Outcome::not_computed : fault;
    if (fault == Outcome::ok) {
        Scene<T, Entry> scene{entries, static_cast<std::uint32_t>(count), outcomes};
        Planner<T, Eyes, Entry>(eyes, scene, budget, emplace(plan)).run();
    } else if (outcomes != nullptr) {
        std::fill_n(outcomes, count, fault);
    }
    return plan;
}

} // namespace detail

/// Plans every reflection of a frame, for several eyes.
template <class T, std::size_t Eyes, class Mirrors>
Result<FramePlan<T, Eyes>> plan_frame(const std::array<Camera<T>, Eyes>& eyes, const Mirrors& mirrors,
                                      const Budget& budget = {}) {
    return detail::make_plan(eyes, std::data(mirrors), std::size(mirrors), budget, nullptr);
}

template <class T, std::size_t Eyes, class Mirrors, class Outcomes>
Result<FramePlan<T, Eyes>> plan_frame(const std::array<Camera<T>, Eyes>& eyes, const Mirrors& mirrors,
                                      const Budget& budget, Outcomes&& outcomes) {
    if (std::size(outcomes) < std::size(mirrors)) return Outcome::invalid_argument;
    return detail::make_plan(eyes, std::data(mirrors), std::size(mirrors), budget, std::data(outcomes));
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
