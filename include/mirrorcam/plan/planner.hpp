#pragma once

#include "detail/make_plan.hpp"

namespace mirrorcam {

/// Plans frames as plan_frame does, with the working memory and the plan inside itself and little on the stack. It is
/// large, so keep it on the heap or in a static. It allocates nothing, and keeps no pointer to its arguments.
template <class T, std::size_t Eyes = 1>
class Planner {
public:
    using Plan = Result<FramePlan<T, Eyes>>;

    /// The plan lasts until the next call, and no longer than the planner, so a temporary planner cannot make one.
    template <class Mirrors>
    const Plan& plan(const std::array<Camera<T>, Eyes>& eyes, const Mirrors& mirrors, const Budget& budget = {}) & {
        return replan(eyes, mirrors, budget, {});
    }

    template <class Mirrors, class Outcomes>
    const Plan& plan(const std::array<Camera<T>, Eyes>& eyes, const Mirrors& mirrors, const Budget& budget,
                     Outcomes&& outcomes) & {
        return replan(eyes, mirrors, budget, {std::data(outcomes), std::size(outcomes)});
    }

    template <class Mirrors>
    const Plan& plan(const Camera<T>& camera, const Mirrors& mirrors, const Budget& budget = {}) & {
        return plan(as_eyes(camera), mirrors, budget);
    }

    template <class Mirrors, class Outcomes>
    const Plan& plan(const Camera<T>& camera, const Mirrors& mirrors, const Budget& budget, Outcomes&& outcomes) & {
        return plan(as_eyes(camera), mirrors, budget, outcomes);
    }

    /// Forgets the last frame, as after a cut. Its plan becomes `not_computed`.
    void reset() {
        detail::refill(plan_, [](const FramePlan<T, Eyes>&) { return Outcome::not_computed; });
    }

private:
    static std::array<Camera<T>, 1> as_eyes(const Camera<T>& camera) {
        static_assert(Eyes == 1, "a planner for several eyes takes a std::array of cameras");
        return {camera};
    }

    template <class Mirrors>
    const Plan& replan(const std::array<Camera<T>, Eyes>& eyes, const Mirrors& mirrors, const Budget& budget,
                       const detail::OutcomeRange& outcomes) {
        detail::refill(plan_, [&](FramePlan<T, Eyes>& made) {
            return detail::make_plan(eyes, mirrors, budget, outcomes, memory_, made);
        });
        return plan_;
    }

    detail::Workspace<T, Eyes> memory_;
    Plan plan_;
};

} // namespace mirrorcam
