#pragma once

#include "lay_out.hpp"
#include "tally.hpp"

// The last step of a frame: each pass's views, built once, where they will be drawn.
namespace mirrorcam::detail {

/// A chain's id from its parent's and its last mirror's. Multiplying by an odd number and folding loses no bits.
inline std::uint64_t chained_id(std::uint64_t parent, std::uint64_t mirror) {
    std::uint64_t id = parent * 0xD1342543DE82EF95U + mirror + 1;
    id = (id ^ (id >> 32U)) * 0x9E3779B97F4A7C15U;
    return id ^ (id >> 29U);
}

template <class T, std::size_t Eyes>
Pass<T, Eyes> pass_of(const Node<T>& node, FittedPass<T, Eyes> fitted, const PixelRect& viewport,
                      const glm::uvec2& atlas_size) {
    // Eyes that took their plane from different mirrors differ by rounding, and one cull volume needs one plane.
    const Plane<T>* shared = nullptr;
    for (auto& camera : fitted) {
        if (!camera) continue;
        if (shared == nullptr) shared = &camera->clip_plane;
        if (glm::dot(shared->normal, camera->clip_plane.normal) > 0) camera->clip_plane = *shared;
    }
    const auto view_of = [&](std::size_t eye) {
        return fitted[eye] ? emit_view(*fitted[eye], {corner_of(viewport), atlas_size}) : fitted[eye].outcome();
    };
    Pass<T, Eyes> pass{for_eyes<Eyes>(view_of), viewport, 0, node.bounces, (node.bounces - 1) % 2, {}, node.mirrors};
    for (std::size_t eye = 0; eye < Eyes; ++eye) pass.view_mask |= pass.views[eye] ? 1U << eye : 0U;
    std::sort(pass.mirrors.begin(), pass.mirrors.end());
    return pass;
}

/// Fills an empty plan. A pass is seen through its parent, so they are built in the reverse of the drawing order.
template <class T, std::size_t Eyes, class Entry>
void realize(const Scene<T, Eyes, Entry>& scene, const Tree<T>& tree, const Layout& layout, TreeWalk<T, Eyes>& walk,
             Tally tally, PlanContents<T, Eyes>& plan) {
    auto& passes = plan.passes;
    std::array<std::optional<std::size_t>, max_plan_passes> built_at;
    const auto build = [&](std::size_t index) {
        const Node<T>& node = tree[index];
        if (!layout.kept[index]) return Outcome::over_pixel_budget;
        const std::optional<std::size_t> parent = node.parent ? built_at[*node.parent] : std::nullopt;
        if (layout.viewports[index].width == 0 || (node.parent && !parent)) return Outcome::too_small;

        Pass<T, Eyes> pass = pass_of(node, walk.fit_node(scene, tree, index, layout.scale, &layout.viewports),
                                     layout.viewports[index], scene.budget.atlas_size);
        if (pass.view_mask == 0) return Outcome::too_small;
        pass.parent = parent;
        pass.id = chained_id(parent ? passes[*parent].id : 0, node.rank.id);
        for (const std::uint32_t mirror : pass.mirrors) plan.mark_shown(mirror);
        built_at[index] = passes.size();
        passes.push_back(pass);
        return Outcome::ok;
    };
    for (int level = 1; level <= scene.budget.max_bounces; ++level) {
        for (std::size_t index = tree.size(); index-- > 0;) {
            if (tree[index].bounces == level) tally.record_all(tree[index], build(index));
        }
    }

    std::reverse(passes.begin(), passes.end());
    for (Pass<T, Eyes>& pass : passes) {
        if (pass.parent) pass.parent = passes.size() - 1 - *pass.parent;
    }
    plan.dropped = tally.dropped;
    plan.resolution_scale = layout.scale;
}

} // namespace mirrorcam::detail
