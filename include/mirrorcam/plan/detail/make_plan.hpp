#pragma once

#include "choose.hpp"
#include "realize.hpp"

namespace mirrorcam::detail {

/// The working memory of a plan, which is too large for a small stack.
template <class T, std::size_t Eyes>
struct Workspace {
    Tree<T> tree;
    Survey<T, Eyes> survey;
    TreeWalk<T, Eyes> walk;
};

/// The caller's array for each mirror's outcome. With none, there is room for any number.
struct OutcomeRange {
    Outcome* data = nullptr;
    std::size_t size = unlimited<std::size_t>;
};

template <class T, std::size_t Eyes, class Mirrors>
Outcome make_plan(const std::array<Camera<T>, Eyes>& eyes, const Mirrors& mirrors, const Budget& budget,
                  const OutcomeRange& outcomes, Workspace<T, Eyes>& memory, FramePlan<T, Eyes>& plan) {
    if (outcomes.size < std::size(mirrors)) return Outcome::invalid_argument;
    const auto scene = gather(eyes, std::data(mirrors), std::size(mirrors), budget);
    if (!scene) {
        if (outcomes.data != nullptr) std::fill_n(outcomes.data, std::size(mirrors), scene.outcome());
        return scene.outcome();
    }
    Tally tally{outcomes.data};
    const Tree<T>& tree = choose(*scene, memory.survey, memory.walk, tally, memory.tree);
    const Layout layout = lay_out(*scene, tree, memory.walk);
    realize(*scene, tree, layout, memory.walk, tally, PlanAccess::contents_of(plan));
    return Outcome::ok;
}

} // namespace mirrorcam::detail
