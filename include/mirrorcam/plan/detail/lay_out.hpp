#pragma once

#include "atlas.hpp"
#include "fit_pass.hpp"

// The third step of a frame: one resolution for all the passes, and a place in the atlas for each.
namespace mirrorcam::detail {

using NodeSet = std::array<bool, max_plan_passes>;
using PassSizes = std::array<PassSize, max_plan_passes>;

struct Layout {
    float scale = 1;
    NodeSet kept{}; ///< The others do not fit even at the least resolution.
    /// Lowering the parent's resolution can leave a thin mirror with no texel, and so with an empty viewport.
    Viewports viewports{};
};

template <class T, std::size_t Eyes, class Entry>
PassSizes sizes_at(const Scene<T, Eyes, Entry>& scene, const Tree<T>& tree, float scale, TreeWalk<T, Eyes>& walk) {
    PassSizes sizes;
    for (std::size_t index = 0; index < tree.size(); ++index)
        sizes[index] = scale == 1 ? tree[index].size : size_of(walk.fit_node(scene, tree, index, scale));
    return sizes;
}

/// Places for the nodes that are kept, unless they exceed the pixel budget or the atlas.
template <class T, std::size_t Eyes, class Entry>
std::optional<Viewports> pack(const Scene<T, Eyes, Entry>& scene, const Tree<T>& tree, const PassSizes& sizes,
                              const NodeSet& kept) {
    FixedList<std::size_t, max_plan_passes> order;
    std::uint64_t pixels = 0;
    for (std::size_t index = 0; index < tree.size(); ++index) {
        if (!kept[index] || sizes[index].view_mask == 0) continue;
        order.push_back(index);
        pixels += pixels_of(sizes[index].texels, sizes[index].view_mask);
    }
    if (pixels > scene.budget.max_pixels) return std::nullopt;

    // Each level of bounces has a layer to itself.
    const auto key = [&](std::size_t i) {
        return std::array{tree[i].bounces, -sizes[i].texels.y, static_cast<int>(i)};
    };
    std::sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) { return key(a) < key(b); });
    Viewports viewports;
    for (const std::size_t* next = order.begin(); next != order.end();) {
        Atlas layer{glm::ivec2(scene.budget.atlas_size)};
        for (const int level = tree[*next].bounces; next != order.end() && tree[*next].bounces == level; ++next) {
            const int alignment = scene.mirrors.options(tree[*next].mirrors[0]).alignment;
            const auto viewport = layer.allocate(sizes[*next].texels, alignment);
            if (!viewport) return std::nullopt;
            viewports[*next] = *viewport;
        }
    }
    return viewports;
}

/// Those of `wanted` that fit beside the better ones, and whose parents do.
template <class T, std::size_t Eyes, class Entry>
NodeSet those_that_fit(const Scene<T, Eyes, Entry>& scene, const Tree<T>& tree, const PassSizes& sizes,
                       const NodeSet& wanted) {
    NodeSet kept{};
    for (std::size_t index = 0; index < tree.size(); ++index) {
        const auto parent = tree[index].parent;
        kept[index] = wanted[index] && (!parent || kept[*parent]);
        if (kept[index] && !pack(scene, tree, sizes, kept)) kept[index] = false;
    }
    return kept;
}

/// The resolution goes down in quarter octaves, so that the texel grid stays put while the load changes a little. If
/// the least is still too much, passes are dropped, and the rest start again from the top.
template <class T, std::size_t Eyes, class Entry>
Layout lay_out(const Scene<T, Eyes, Entry>& scene, const Tree<T>& tree, TreeWalk<T, Eyes>& walk) {
    const float least_scale = scene.budget.min_resolution_scale;
    NodeSet kept;
    kept.fill(true);
    for (int step = 0;;) {
        const float scale = greater(least_scale, std::exp2(static_cast<float>(-step++) / 4));
        const PassSizes sizes = sizes_at(scene, tree, scale, walk);
        if (const auto viewports = pack(scene, tree, sizes, kept)) return {scale, kept, *viewports};
        if (scale > least_scale) continue;
        kept = those_that_fit(scene, tree, sizes, kept);
        step = 0;
    }
}

} // namespace mirrorcam::detail
