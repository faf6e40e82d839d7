#pragma once

#include "../pass_tree.hpp"
#include "pack.hpp"

#include <utility>

// Scaling and packing: one resolution for all the selected passes, and a place for each.
namespace MIRRORCAM_NAMESPACE::detail {

/// How far the resolution has been lowered, in quarter octaves, and for how many frames it could have been higher.
struct ResolutionState {
    int step = 0;
    int frames_with_headroom = 0;
};

/// Each array has a value for each pass of the tree.
struct Layout {
    ResolutionState resolution;
    /// False for a pass that does not fit even at the least resolution.
    std::array<bool, max_plan_passes> admitted{};
    /// Lowering the parent's resolution can leave a thin mirror with no texel, and so with an empty tile.
    Tiles tiles;
    std::array<int, max_plan_passes> layers{};
    std::array<float, max_plan_passes> densities{}; ///< Each Pass::resolution_scale.
    std::array<Redraw, max_plan_passes> redraws{};
};

/// Tries the admitted passes at one scale after another. The tree and the tiles are left at the last that was tried.
template <class T, std::size_t Eyes>
class ResolutionSearch {
public:
    ResolutionSearch(const Scene<T>& scene, PassTree<T, Eyes>& tree, Layout& layout)
        : scene_(scene), tree_(tree), layout_(layout) {}

    /// The resolution goes down in quarter octaves, so that the texel grid stays put while the load changes a little.
    ResolutionState run(const ResolutionState& previous) {
        const ResolutionState first = starting_state(previous);
        ResolutionState state = first;
        while (!fits(scale_at(state.step))) {
            if (tree_.scale.all > scene_.budget.min_resolution_scale)
                state = {state.step + 1, 0};
            else if (make_room())
                break;
            else
                state = first;
        }
        return state;
    }

private:
    /// Last frame's resolution stays until a higher one has had headroom for this long: half a second at 60 frames.
    static constexpr int frames_to_recover = 30;

    [[nodiscard]] BudgetScale scale_at(int step) const {
        return {greater(scene_.budget.min_resolution_scale, quarter_octaves(-step))};
    }

    template <class Test>
    [[nodiscard]] bool any_pass(Test test) const {
        return std::any_of(tree_.passes.begin(), tree_.passes.end(), test);
    }

    bool fits_exactly(const BudgetScale& scale) {
        tree_.rescale(scene_, scale);
        layout_.tiles.clear();
        for (std::size_t index = 0; index < tree_.passes.size(); ++index) {
            bool has_camera = false;
            for (const auto& camera : tree_.cameras[index]) has_camera |= static_cast<bool>(camera);
            layout_.tiles.push_back(layout_.admitted[index] && has_camera ? tree_.crops[index].tile : Tile{});
        }
        return pack(layout_.tiles, scene_.budget);
    }

    /// Textures that are larger than they need be give way before the resolution does.
    bool fits(const BudgetScale& scale) {
        BudgetScale tight = scale;
        tight.keeps_sizes = false;
        return fits_exactly(scale) || (scene_.budget.targets == Targets::textures && fits_exactly(tight));
    }

    bool has_headroom_at(int step) { return fits(scale_at(step)) && fit_with_headroom(layout_.tiles, scene_.budget); }

    ResolutionState starting_state(const ResolutionState& previous) {
        if (!any_pass([](const auto& pass) { return pass.previous.fade > 0; })) return {};
        if (previous.step == 0 || !has_headroom_at(previous.step - 1)) return {previous.step, 0};
        if (previous.frames_with_headroom + 1 < frames_to_recover)
            return {previous.step, previous.frames_with_headroom + 1};
        int step = 0;
        while (!has_headroom_at(step)) ++step;
        return {step, 0};
    }

    /// For passes that exceed the budget at its least resolution. Those that are fading out go lower still, so that
    /// they can finish. False if that is not enough, and passes had to be dropped.
    bool make_room() {
        const float least = scene_.budget.min_resolution_scale;
        constexpr int most_steps = 32;
        const bool any_fading_out = any_pass([](const auto& pass) { return pass.fading_out; });
        for (int steps = 2; steps <= most_steps && any_fading_out; steps += 2) {
            if (fits({least, quarter_octaves(-steps)})) return true;
        }
        for (std::size_t index = 0; index < tree_.passes.size(); ++index)
            layout_.admitted[index] &= !tree_.passes[index].fading_out;
        // Selection judged a nested pass's size from its parent at full resolution, and may be out by some texels.
        for (std::size_t last = tree_.passes.size(); !fits({least});) layout_.admitted[--last] = false;
        return false;
    }

    const Scene<T>& scene_;
    PassTree<T, Eyes>& tree_;
    Layout& layout_;
};

/// In an atlas, bounces take turns on two layers. A pass with a target to itself keeps it for as long as it lives.
template <class T, std::size_t Eyes>
void assign_layers(const Budget& budget, const Candidates<T, Eyes>& passes, Layout& layout) {
    std::array<bool, max_plan_passes> taken{};
    for (std::size_t index = 0; index < passes.size(); ++index) {
        int& layer = layout.layers[index];
        layer = (layout.tiles[index].bounces - 1) % 2;
        if (budget.targets == Targets::atlas) continue;
        const PreviousLayout& previous = passes[index].previous.layout;
        layer = previous.id == passes[index].id ? previous.layer : -1;
        if (layer < 0 || layer >= budget.max_passes || std::exchange(taken[static_cast<std::size_t>(layer)], true))
            layer = -1;
    }
    for (int& layer : layout.layers) {
        if (layer >= 0) continue;
        layer = static_cast<int>(std::find(taken.begin(), taken.end(), false) - taken.begin());
        taken[static_cast<std::size_t>(layer)] = true;
    }
}

/// `layout` comes in as the last frame's.
template <class T, std::size_t Eyes>
void lay_out(const Scene<T>& scene, PassTree<T, Eyes>& tree, Layout& layout) {
    const Candidates<T, Eyes>& passes = tree.passes;
    for (std::size_t index = 0; index < passes.size(); ++index) layout.admitted[index] = passes[index].fade > 0;
    layout.resolution = ResolutionSearch<T, Eyes>(scene, tree, layout).run(layout.resolution);
    assign_layers(scene.budget, passes, layout);
    for (std::size_t index = 0; index < passes.size(); ++index) {
        Vec2<T> density(1);
        for (PassIndex pass = index; pass; pass = passes[*pass].parent) density *= tree.crops[*pass].scale;
        layout.densities[index] = static_cast<float>(lesser(density.x, density.y));
    }
    layout.redraws.fill(Redraw::due);
}

} // namespace MIRRORCAM_NAMESPACE::detail
