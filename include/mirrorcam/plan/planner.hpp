#pragma once

#include "detail/make_plan.hpp"

namespace MIRRORCAM_NAMESPACE {

/// Plans one frame after another, and remembers the last so that its choices hold still. It is large, and takes little
/// stack, so keep it on the heap or in a static. It allocates nothing, and keeps no pointer to its arguments.
template <class T, std::size_t Eyes = 1>
class Planner {
public:
    /// `eyes` is a std::array of cameras or, for one eye, a Camera. The plan lasts until the next call and no longer
    /// than the planner, so a temporary planner cannot make one.
    template <class Mirrors, class Outcomes = detail::NoOutcomes, class Cameras = std::array<Camera<T>, Eyes>>
    const Result<FramePlan<T, Eyes>>& plan(const Cameras& eyes, const Mirrors& mirrors, const Budget& budget = {},
                                           Outcomes&& outcomes = {}) & {
        return plan(eyes, mirrors, detail::NoOccluders<T>(), budget, outcomes);
    }

    /// Plans only the glass that `occluders`, a contiguous range, leave in sight.
    template <class Mirrors, class Occluders, class Outcomes = detail::NoOutcomes,
              class Cameras = std::array<Camera<T>, Eyes>, class = detail::IfOccluders<T, Occluders>>
    const Result<FramePlan<T, Eyes>>& plan(const Cameras& eyes, const Mirrors& mirrors, const Occluders& occluders,
                                           const Budget& budget = {}, Outcomes&& outcomes = {}) & {
        return plan(eyes, mirrors, occluders, detail::NoFilter(), budget, outcomes);
    }

    /// Also leaves out what `filter`, a callable from a VisibilityQuery to bool, refuses. `occluders` may be `{}`.
    template <class Mirrors, class Filter, class Occluders = detail::NoOccluders<T>,
              class Outcomes = detail::NoOutcomes, class Cameras = std::array<Camera<T>, Eyes>>
    const Result<FramePlan<T, Eyes>>& plan(const Cameras& eyes, const Mirrors& mirrors, const Occluders& occluders,
                                           Filter&& filter, const Budget& budget, Outcomes&& outcomes = {}) & {
        static_assert(sizeof(Cameras) == Eyes * sizeof(Camera<T>), "the planner needs one camera for each eye");
        const std::array<Camera<T>, Eyes> all{eyes};
        const detail::Occlusion<T, Eyes> occlusion({std::data(occluders), std::size(occluders)}, occlusion_memory_);
        detail::refill(plan_, [&](auto& made) {
            return detail::make_plan(all, mirrors, occlusion, filter, budget, outcomes, workspace_, &memory_, made);
        });
        return plan_;
    }

    /// Gives the last plan's passes the views of newer eyes, in place: the same viewports, and nothing outside the cull
    /// volumes that it had. The plan is unchanged if the outcome is `past_latch_margin`, or any other but `ok`.
    template <class Cameras = std::array<Camera<T>, Eyes>>
    [[nodiscard]] Outcome latch(const Cameras& eyes) {
        static_assert(sizeof(Cameras) == Eyes * sizeof(Camera<T>), "the planner needs one camera for each eye");
        if (!plan_) return Outcome::not_computed;
        return detail::latch_plan(std::array<Camera<T>, Eyes>{eyes}, workspace_, memory_, *plan_);
    }

    /// Forgets the last frame and its pictures, as after a cut. Its plan becomes `not_computed`.
    void reset() {
        detail::refill(plan_, [](const FramePlan<T, Eyes>&) { return Outcome::not_computed; });
        memory_.history.reset();
        memory_.album.clear();
    }

private:
    detail::Workspace<T, Eyes> workspace_;
    detail::Memory<T, Eyes> memory_;
    std::array<detail::OcclusionMemory<T>, Eyes> occlusion_memory_;
    Result<FramePlan<T, Eyes>> plan_;
};

} // namespace MIRRORCAM_NAMESPACE
