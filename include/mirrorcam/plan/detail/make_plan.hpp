#pragma once

#include "choose.hpp"
#include "latch.hpp"
#include "realize.hpp"

// The recipe of a frame.
namespace MIRRORCAM_NAMESPACE::detail {

/// The working memory of a plan, which is too large for a small stack.
template <class T, std::size_t Eyes>
struct Workspace {
    Tree<T> tree;
    Shortlist<T, Eyes> shortlist;
    TreeCameras<T, Eyes> cameras;
    Layout layout;
};

/// What a Planner carries from one call to the next.
template <class T, std::size_t Eyes>
struct Memory {
    History history;
    Album<T, Eyes> album;
    Latch<T, Eyes> latch;
    Budget budget;
};

/// Stands for the array of outcomes where the caller gives none.
struct NoOutcomes {
    static Outcome* data() { return nullptr; }
    static std::size_t size() { return unlimited<std::size_t>; }
};

/// Keeps the pictures that will do, and notes what the next frame and a late pose need of this one.
template <class T, std::size_t Eyes, class Entry>
void carry_over(const Scene<T, Eyes, Entry>& scene, Workspace<T, Eyes>& work, Memory<T, Eyes>& memory) {
    auto& [tree, shortlist, cameras, layout] = work;
    History& history = memory.history;
    history.forget(scene.budget.max_passes - static_cast<int>(tree.size()));
    for (std::size_t index = 0; index < tree.size(); ++index) {
        const PassCrop<T, Eyes>& crop = cameras.framings[index].crop;
        if (layout.admitted[index])
            history.remember(tree[index], index, {crop.squeeze, crop.size, layout.layers[index], tree[index].id},
                             [&scene](std::uint32_t mirror) { return scene.id(mirror); });
    }
    history.settle();
    history.pace = layout.pace;
    if (memory.budget.atlas_size != scene.budget.atlas_size || memory.budget.targets != scene.budget.targets)
        memory.album.clear();
    keep_pictures(scene, tree, cameras, memory.album, layout);
    memory.latch.prepare(scene, tree, cameras);
    memory.budget = scene.budget;
}

/// `memory` is a Memory's address, or nullptr for a frame with no past and no future.
template <class T, std::size_t Eyes, class Mirrors, class Filter, class Outcomes, class MemoryAddress>
Outcome make_plan(const std::array<Camera<T>, Eyes>& eyes, const Mirrors& mirrors, const Occlusion<T, Eyes>& occlusion,
                  Filter&& filter, const Budget& budget, Outcomes& outcomes, Workspace<T, Eyes>& work,
                  [[maybe_unused]] MemoryAddress memory, FramePlan<T, Eyes>& plan) {
    constexpr bool remembers = std::is_pointer_v<MemoryAddress>;
    if (std::size(outcomes) < std::size(mirrors)) return Outcome::invalid_argument;
    auto scene = gather(eyes, std::data(mirrors), std::size(mirrors), budget, occlusion);
    if (!scene) {
        if (std::data(outcomes) != nullptr) std::fill_n(std::data(outcomes), std::size(mirrors), scene.outcome());
        return scene.outcome();
    }
    if constexpr (remembers) scene->history = &memory->history;

    Tally tally{std::data(outcomes)};
    const Tree<T>& tree = choose(*scene, filter, work.shortlist, work.cameras, tally, work.tree);
    lay_out(*scene, tree, work.cameras, work.layout);
    if constexpr (remembers) carry_over(*scene, work, *memory);
    record_fates(tree, work.layout, tally);

    PlanContents<T, Eyes>& contents = PlanAccess::contents_of(plan);
    realize(tree, work.cameras.passes, work.layout, budget, contents);
    contents.dropped = tally.dropped;
    contents.invalid_occluder = occlusion.first_invalid();
    return Outcome::ok;
}

/// The last step alone, for new eyes. The plan is unchanged unless the outcome is `ok`.
template <class T, std::size_t Eyes>
Outcome latch_plan(const std::array<Camera<T>, Eyes>& eyes, const Workspace<T, Eyes>& work, Memory<T, Eyes>& memory,
                   FramePlan<T, Eyes>& plan) {
    if (const Outcome fault = memory.latch.fit_to(eyes, work.tree, work.cameras, work.layout); fault != Outcome::ok)
        return fault;
    const FittedPasses<T, Eyes>& cameras = memory.latch.passes();
    realize(work.tree, cameras, work.layout, memory.budget, PlanAccess::contents_of(plan));
    for (Picture<T, Eyes>& picture : memory.album) {
        if (picture.node && work.layout.redraws[*picture.node] != Redraw::skip)
            picture.cameras = cameras[*picture.node];
    }
    return Outcome::ok;
}

} // namespace MIRRORCAM_NAMESPACE::detail
