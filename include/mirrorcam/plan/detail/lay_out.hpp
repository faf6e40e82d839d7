#pragma once

#include "atlas.hpp"
#include "fit_pass.hpp"

// The third step of a frame: one resolution for all the passes, and a place in the atlas for each.
namespace MIRRORCAM_NAMESPACE::detail {

using NodeSet = std::array<bool, max_plan_passes>;
using Viewports = std::array<PixelRect, max_plan_passes>;

struct Layout {
    float scale = 1;
    NodeSet kept{}; ///< The others do not fit even at the least resolution.
    /// Lowering the parent's resolution can leave a thin mirror with no texel, and so with an empty viewport.
    Viewports viewports{};
};

/// Places for the nodes that are kept, unless they exceed the pixel budget or the atlas.
template <class T, std::size_t Eyes, class Entry>
Result<Viewports> pack(const Scene<T, Eyes, Entry>& scene, const Tree<T>& tree, const FittedPasses<T, Eyes>& cameras,
                       const NodeSet& kept) {
    ScratchList<std::size_t, max_plan_passes> order;
    Viewports viewports;
    std::uint64_t pixels = 0;
    for (std::size_t index = 0; index < tree.size(); ++index) {
        for (const auto& camera : cameras[index]) {
            if (!kept[index] || !camera) continue;
            viewports[index] = {0, 0, camera->size.x, camera->size.y};
            pixels += pixels_of(viewports[index]);
        }
        if (viewports[index].width > 0) order.push_back(index);
    }
    if (pixels > scene.budget.max_pixels) return Outcome::over_pixel_budget;

    // Each level of bounces has a layer to itself.
    const auto key = [&](std::size_t i) {
        return std::array{tree[i].bounces, -viewports[i].height, static_cast<int>(i)};
    };
    std::sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) { return key(a) < key(b); });
    for (const std::size_t* next = order.begin(); next != order.end();) {
        Atlas layer{glm::ivec2(scene.budget.atlas_size)};
        for (const int level = tree[*next].bounces; next != order.end() && tree[*next].bounces == level; ++next) {
            const int alignment = scene.settings(tree[*next].mirrors[0]).options.alignment;
            const auto viewport = layer.allocate(size_of(viewports[*next]), alignment);
            if (!viewport) return viewport.outcome();
            viewports[*next] = *viewport;
        }
    }
    return viewports;
}

/// Those of `wanted` that fit beside the better ones, and whose parents do.
template <class T, std::size_t Eyes, class Entry>
NodeSet those_that_fit(const Scene<T, Eyes, Entry>& scene, const Tree<T>& tree, const FittedPasses<T, Eyes>& cameras,
                       const NodeSet& wanted) {
    NodeSet kept{};
    for (std::size_t index = 0; index < tree.size(); ++index) {
        const auto parent = tree[index].parent;
        kept[index] = wanted[index] && (!parent || kept[*parent]);
        if (kept[index] && !pack(scene, tree, cameras, kept)) kept[index] = false;
    }
    return kept;
}

/// The resolution goes down in quarter octaves, so that the texel grid stays put while the load changes a little. If
/// the least is still too much, passes are dropped, and the rest start again from the top.
template <class T, std::size_t Eyes, class Entry>
Layout lay_out(const Scene<T, Eyes, Entry>& scene, const Tree<T>& tree, TreeCameras<T, Eyes>& tree_cameras) {
    const float least_scale = scene.budget.min_resolution_scale;
    NodeSet kept;
    kept.fill(true);
    for (int step = 0;;) {
        const float scale = greater(least_scale, std::exp2(static_cast<float>(-step++) / 4));
        const FittedPasses<T, Eyes>& cameras = tree_cameras.at_scale(scene, tree, scale);
        if (const auto viewports = pack(scene, tree, cameras, kept)) return {scale, kept, *viewports};
        if (scale > least_scale) continue;
        kept = those_that_fit(scene, tree, cameras, kept);
        step = 0;
    }
}

} // namespace MIRRORCAM_NAMESPACE::detail
