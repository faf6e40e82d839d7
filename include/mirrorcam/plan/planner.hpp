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

template <class T, std::size_t Eyes, class Mirrors, class Outcomes>
Outcome make_plan(const std::array<Camera<T>, Eyes>& eyes, const Mirrors& mirrors, const Budget& budget,
                  Outcomes& outcomes, Workspace<T, Eyes>& memory, FramePlan<T, Eyes>& plan) {
    if (std::size(outcomes) < std::size(mirrors)) return Outcome::invalid_argument;
    const auto scene = gather(eyes, std::data(mirrors), std::size(mirrors), budget);
    if (!scene) {
        if (std::data(outcomes) != nullptr) std::fill_n(std::data(outcomes), std::size(mirrors), scene.outcome());
        return scene.outcome();
    }
    Tally tally{std::data(outcomes)};
    const Tree<T>& tree = choose(*scene, memory.shortlist, memory.cameras, tally, memory.tree);
    const Layout layout = lay_out(*scene, tree, memory.cameras);
    realize(tree, memory.cameras.at_scale(*scene, tree, layout.scale), layout, budget.atlas_size, tally,
            PlanAccess::contents_of(plan));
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
    template <class Mirrors, class Cameras = std::array<Camera<T>, Eyes>>
    const Result<FramePlan<T, Eyes>>& plan(const Cameras& eyes, const Mirrors& mirrors, const Budget& budget = {}) & {
        return plan(eyes, mirrors, budget, detail::NoOutcomes());
    }

    template <class Mirrors, class Outcomes, class Cameras = std::array<Camera<T>, Eyes>>
    const Result<FramePlan<T, Eyes>>& plan(const Cameras& eyes, const Mirrors& mirrors, const Budget& budget,
                                           Outcomes&& outcomes) & {
        static_assert(sizeof(Cameras) == Eyes * sizeof(Camera<T>), "the planner needs one camera for each eye");
        const std::array<Camera<T>, Eyes> all{eyes};
        detail::refill(plan_,
                       [&](auto& made) { return detail::make_plan(all, mirrors, budget, outcomes, memory_, made); });
        return plan_;
    }

    /// Forgets the last frame, as after a cut. Its plan becomes `not_computed`.
    void reset() {
        detail::refill(plan_, [](const FramePlan<T, Eyes>&) { return Outcome::not_computed; });
    }

private:
    detail::Workspace<T, Eyes> memory_;
    Result<FramePlan<T, Eyes>> plan_;
};

} // namespace MIRRORCAM_NAMESPACE
