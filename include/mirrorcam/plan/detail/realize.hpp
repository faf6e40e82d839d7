#pragma once

#include "lay_out.hpp"
#include "tally.hpp"

// The last step of a frame: each pass's views, built once, where they will be drawn.
namespace MIRRORCAM_NAMESPACE::detail {

/// Fills an empty plan.
template <class T, std::size_t Eyes>
void realize(const Tree<T>& tree, const FittedPasses<T, Eyes>& cameras, const Layout& layout,
             const glm::uvec2& atlas_size, Tally tally, PlanContents<T, Eyes>& plan) {
    // Deepest first, so that a pass is drawn before the one that samples it.
    ScratchList<std::size_t, max_plan_passes> order;
    for (std::size_t index = 0; index < tree.size(); ++index) {
        const Node<T>& node = tree[index];
        const bool drawn = layout.viewports[index].width > 0;
        const Outcome cause = layout.kept[index] ? Outcome::too_small : Outcome::over_pixel_budget;
        tally.record_all(node, drawn ? Outcome::ok : cause);
        if (!drawn) continue;
        order.push_back(index);
        const auto is_shallower = [&](std::size_t other) { return tree[other].bounces < node.bounces; };
        std::rotate(std::find_if(order.begin(), order.end() - 1, is_shallower), order.end() - 1, order.end());
    }

    for (const std::size_t index : order) {
        const Node<T>& node = tree[index];
        const PixelRect& viewport = layout.viewports[index];
        Placement placement{corner_of(viewport), atlas_size};
        std::optional<std::size_t> parent;
        if (node.parent) {
            placement.observer_shift = corner_of(layout.viewports[*node.parent]);
            parent = static_cast<std::size_t>(std::find(order.begin(), order.end(), *node.parent) - order.begin());
        }
        std::uint32_t view_mask = 0;
        const auto view_of = [&](std::size_t eye) -> Result<MirrorView<T>> {
            if (!cameras[index][eye]) return cameras[index][eye].outcome();
            view_mask |= 1U << eye;
            return InPlace{[&] { return emit_view(*cameras[index][eye], placement); }};
        };
        Pass<T, Eyes> pass{for_eyes<Eyes>(view_of), viewport, view_mask, node.bounces, (node.bounces - 1) % 2, parent,
                           node.mirrors.cleared(),  node.id};
        std::sort(pass.mirrors.begin(), pass.mirrors.end());
        for (const std::uint32_t mirror : pass.mirrors) plan.mark_shown(mirror);
        plan.passes.push_back(pass);
    }
    plan.dropped = tally.dropped;
    plan.resolution_scale = layout.scale;
}

} // namespace MIRRORCAM_NAMESPACE::detail
