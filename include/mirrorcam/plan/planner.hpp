#pragma once

#include "detail/choose.hpp"
#include "detail/realize.hpp"

namespace MIRRORCAM_NAMESPACE {
namespace detail {

/// The working memory of a plan, which is too large for a small stack.
template <class T, std::size_t Eyes>
struct Workspace {
    Tree<T> tree;
    Shortlist<T, Eyes> shortlist;
    TreeCameras<T, Eyes> cameras;
};

/// Stands for the array of outcomes where the caller gives none.
struct NoOutcomes {
    static Outcome* data() { return nullptr; }
    static std::size_t size() { return unlimited<std::size_t>; }
};

template <class T, std::size_t Eyes, class Mirrors, class Filter, class Outcomes>
Outcome make_plan(const std::array<Camera<T>, Eyes>& eyes, const Mirrors& mirrors, const Occlusion<T, Eyes>& occlusion,
                  Filter&& filter, const Budget& budget, Outcomes& outcomes, Workspace<T, Eyes>& memory,
                  FramePlan<T, Eyes>& plan) {
    if (std::size(outcomes) < std::size(mirrors)) return Outcome::invalid_argument;
    const auto scene = gather(eyes, std::data(mirrors), std::size(mirrors), budget, occlusion);
    if (!scene) {
        if (std::data(outcomes) != nullptr) std::fill_n(std::data(outcomes), std::size(mirrors), scene.outcome());
        return scene.outcome();
    }
    Tally tally{std::data(outcomes)};
    const Tree<T>& tree = choose(*scene, filter, memory.shortlist, memory.cameras, tally, memory.tree);
    const Layout layout = lay_out(*scene, tree, memory.cameras);
    PlanContents<T, Eyes>& contents = PlanAccess::contents_of(plan);
    realize(tree, memory.cameras.at_scale(*scene, tree, layout.scale), layout, budget.atlas_size, tally, contents);
    contents.invalid_occluder = occlusion.first_invalid();
    return Outcome::ok;
}

} // namespace detail

/// Plans frames as plan_frame does, with the working memory and the plan inside itself and little on the stack. It is
/// large, so keep it on the heap or in a static. It allocates nothing, and keeps no pointer to its arguments.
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
            return detail::make_plan(all, mirrors, occlusion, filter, budget, outcomes, memory_, made);
        });
        return plan_;
    }

    /// Forgets the last frame, as after a cut. Its plan becomes `not_computed`.
    void reset() {
        detail::refill(plan_, [](const FramePlan<T, Eyes>&) { return Outcome::not_computed; });
    }

private:
    detail::Workspace<T, Eyes> memory_;
    std::array<detail::OcclusionMemory<T>, Eyes> occlusion_memory_;
    Result<FramePlan<T, Eyes>> plan_;
};

} // namespace MIRRORCAM_NAMESPACE
