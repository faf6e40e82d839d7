#pragma once

#include "lay_out.hpp"
#include "tally.hpp"

// The last step of a frame: each pass's views, built once, where they will be drawn.
namespace MIRRORCAM_NAMESPACE::detail {

/// Counts what became of the chosen nodes.
template <class T>
void record_fates(const Tree<T>& tree, const Layout& layout, Tally& tally) {
    for (std::size_t index = 0; index < tree.size(); ++index) {
        const bool shown = layout.tiles[index].rect.width > 0 || layout.redraws[index] == Redraw::skip;
        const Outcome cause = layout.admitted[index] ? Outcome::too_small : Outcome::over_pixel_budget;
        tally.record_all(tree[index], shown ? Outcome::ok : cause);
    }
}

/// The nodes that have a place, deepest first, so that a pass is drawn before the one that samples it.
template <class T>
ScratchList<std::size_t, max_plan_passes> drawing_order(const Tree<T>& tree, const Layout& layout) {
    ScratchList<std::size_t, max_plan_passes> order;
    for (std::size_t index = 0; index < tree.size(); ++index) {
        if (layout.tiles[index].rect.width == 0) continue;
        order.push_back(index);
        const auto is_shallower = [&](std::size_t other) { return tree[other].bounces < tree[index].bounces; };
        std::rotate(std::find_if(order.begin(), order.end() - 1, is_shallower), order.end() - 1, order.end());
    }
    return order;
}

/// Sets a plan's passes.
template <class T, std::size_t Eyes>
void realize(const Tree<T>& tree, const FittedPasses<T, Eyes>& cameras, const Layout& layout, const Budget& budget,
             PlanContents<T, Eyes>& plan) {
    const auto order = drawing_order(tree, layout);
    plan.passes.clear();
    for (const std::size_t index : order) {
        const Node<T>& node = tree[index];
        const PixelRect& viewport = layout.tiles[index].rect;
        Placement placement{corner_of(viewport),
                            budget.targets == Targets::textures ? glm::uvec2(size_of(viewport)) : budget.atlas_size};
        std::optional<std::size_t> parent;
        if (node.parent) {
            placement.observer_shift = corner_of(layout.tiles[*node.parent].rect);
            parent = static_cast<std::size_t>(std::find(order.begin(), order.end(), *node.parent) - order.begin());
        }
        std::uint32_t view_mask = 0;
        const auto view_of = [&](std::size_t eye) -> Result<MirrorView<T>> {
            if (!cameras[index][eye]) return cameras[index][eye].outcome();
            view_mask |= 1U << eye;
            return InPlace{[&] { return emit_view(*cameras[index][eye], placement); }};
        };
        Pass<T, Eyes> pass{for_eyes<Eyes>(view_of),
                           viewport,
                           view_mask,
                           node.bounces,
                           layout.layers[index],
                           parent,
                           node.mirrors.cleared(),
                           node.id,
                           static_cast<float>(node.fade) / fade_steps,
                           layout.densities[index],
                           layout.redraws[index]};
        std::sort(pass.mirrors.begin(), pass.mirrors.end());
        for (const std::uint32_t mirror : pass.mirrors) plan.mark_shown(mirror);
        plan.passes.push_back(pass);
    }
    plan.resolution_scale = layout.scale.all;
}

} // namespace MIRRORCAM_NAMESPACE::detail
