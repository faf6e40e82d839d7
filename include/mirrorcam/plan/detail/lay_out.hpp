#pragma once

#include "fit_pass.hpp"

// The third step of a frame: one resolution for all the passes, and a place for each.
namespace MIRRORCAM_NAMESPACE::detail {

struct Layout {
    Pace pace;
    Scale scale;
    /// The others do not fit even at the least resolution.
    std::array<bool, max_plan_passes> admitted{};
    /// Lowering the parent's resolution can leave a thin mirror with no texel, and so with an empty tile.
    Tiles tiles;
    std::array<int, max_plan_passes> layers{};
    std::array<float, max_plan_passes> densities{}; ///< Each Pass::resolution_scale.
    std::array<Redraw, max_plan_passes> redraws{};
};

/// Tries the admitted nodes at one scale after another. The layout and the cameras are left at the last that was tried.
template <class T, std::size_t Eyes, class Entry>
struct Trial {
    const Scene<T, Eyes, Entry>& scene;
    const Tree<T>& tree;
    TreeCameras<T, Eyes>& cameras;
    Layout& layout;

    [[nodiscard]] Scale scale_at(int step) const {
        return {greater(scene.budget.min_resolution_scale, quarter_octaves_down(step))};
    }

    /// Textures that are larger than they need be give way before the resolution does.
    [[nodiscard]] bool fits(const Scale& scale) const {
        return fits_exactly(scale) ||
               (scene.budget.targets == Targets::textures && fits_exactly({scale.all, scale.leaving, Sizes::tight}));
    }

    [[nodiscard]] bool fits_exactly(const Scale& scale) const {
        cameras.fit_all(scene, tree, scale);
        layout.scale = scale;
        layout.tiles.clear();
        for (std::size_t index = 0; index < tree.size(); ++index) {
            const Framing<T, Eyes>& framing = cameras.framings[index];
            const auto& pass = cameras.passes[index];
            const bool drawn = layout.admitted[index] && std::any_of(pass.begin(), pass.end(), [](const auto& camera) {
                                   return static_cast<bool>(camera);
                               });
            layout.tiles.push_back(drawn ? tile_of(scene, tree[index], framing.footprints, framing.crop) : Tile{});
        }
        return pack(layout.tiles, scene.budget);
    }

    [[nodiscard]] bool fits_with_headroom(int step) const {
        return fits(scale_at(step)) && fit_with_headroom(layout.tiles, scene.budget);
    }
};

/// Last frame's resolution stays until a higher one has had headroom for this long: half a second at 60 frames.
inline constexpr int calm_frames_to_recover = 30;

template <class T, std::size_t Eyes, class Entry>
Pace starting_pace(const Trial<T, Eyes, Entry>& trial) {
    const auto carries_on = [](const Node<T>& node) { return node.past.fade > 0; };
    if (std::none_of(trial.tree.begin(), trial.tree.end(), carries_on)) return {};
    const Pace last = trial.scene.history->pace;
    if (last.step == 0 || !trial.fits_with_headroom(last.step - 1)) return {last.step, 0};
    if (last.calm_frames + 1 < calm_frames_to_recover) return {last.step, last.calm_frames + 1};
    int step = 0;
    while (!trial.fits_with_headroom(step)) ++step;
    return {step, 0};
}

/// For passes that exceed the budget at its least resolution. Those that are leaving go lower still, so that they can
/// finish their fade. False if that is not enough, and passes had to be dropped.
template <class T, std::size_t Eyes, class Entry>
bool make_room(const Trial<T, Eyes, Entry>& trial) {
    const float least = trial.scene.budget.min_resolution_scale;
    auto& admitted = trial.layout.admitted;
    const auto is_leaving = [](const Node<T>& node) { return node.leaving; };
    constexpr int most_steps = 32;
    for (int steps = 2; steps <= most_steps && std::any_of(trial.tree.begin(), trial.tree.end(), is_leaving);
         steps += 2) {
        if (trial.fits({least, quarter_octaves_down(steps)})) return true;
    }
    for (std::size_t index = 0; index < trial.tree.size(); ++index) admitted[index] &= !trial.tree[index].leaving;
    // Choosing judged a nested pass's size from its parent at full resolution, and may be out by some texels.
    for (std::size_t last = trial.tree.size(); !trial.fits({least});) admitted[--last] = false;
    return false;
}

/// Where each pass has a target to itself, it keeps the same one for as long as it lives.
template <class T, std::size_t Eyes, class Entry>
void assign_layers(const Scene<T, Eyes, Entry>& scene, const Tree<T>& tree, Layout& layout) {
    std::array<bool, max_plan_passes> taken{};
    for (std::size_t index = 0; index < tree.size(); ++index) {
        int& layer = layout.layers[index];
        layer = (tree[index].bounces - 1) % 2;
        if (scene.budget.targets == Targets::atlas) continue;
        const Habits habits = scene.habits_of(tree[index].past);
        layer = habits.id == tree[index].id ? habits.layer : -1;
        if (layer < 0 || layer >= scene.budget.max_passes ||
            std::exchange(taken[static_cast<std::size_t>(layer)], true))
            layer = -1;
    }
    for (int& layer : layout.layers) {
        if (layer >= 0) continue;
        layer = static_cast<int>(std::find(taken.begin(), taken.end(), false) - taken.begin());
        taken[static_cast<std::size_t>(layer)] = true;
    }
}

template <class T, std::size_t Eyes>
void note_densities(const Tree<T>& tree, const TreeCameras<T, Eyes>& cameras, Layout& layout) {
    for (std::size_t index = 0; index < tree.size(); ++index) {
        Vec2<T> density(1);
        for (std::optional<std::size_t> node = index; node; node = tree[*node].parent)
            density *= cameras.framings[*node].crop.scale;
        layout.densities[index] = static_cast<float>(lesser(density.x, density.y));
    }
}

/// The resolution goes down in quarter octaves, so that the texel grid stays put while the load changes a little.
template <class T, std::size_t Eyes, class Entry>
void lay_out(const Scene<T, Eyes, Entry>& scene, const Tree<T>& tree, TreeCameras<T, Eyes>& cameras, Layout& layout) {
    const Trial<T, Eyes, Entry> trial{scene, tree, cameras, layout};
    for (std::size_t index = 0; index < tree.size(); ++index) layout.admitted[index] = tree[index].fade > 0;
    const Pace first = starting_pace(trial);
    layout.pace = first;
    while (!trial.fits(trial.scale_at(layout.pace.step))) {
        if (layout.scale.all > scene.budget.min_resolution_scale)
            layout.pace = {layout.pace.step + 1, 0};
        else if (make_room(trial))
            break;
        else
            layout.pace = first;
    }
    assign_layers(scene, tree, layout);
    note_densities(tree, cameras, layout);
    layout.redraws.fill(Redraw::due);
}

} // namespace MIRRORCAM_NAMESPACE::detail
