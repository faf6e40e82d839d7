#pragma once

#include "gather.hpp"
#include "hull.hpp"
#include "tree.hpp"

// The footprint and the fit of a view, for all the mirrors and all the eyes of a pass.
namespace mirrorcam::detail {

/// The hull of the footprints of a node's mirrors. The first that is seen stands for their plane.
template <class T, class Entry>
Result<Footprint<T>> joint_footprint(const MirrorRange<T, Entry>& mirrors, const Node<T>& node,
                                     const Observer<T>& observer) {
    const float max_distance = mirrors.options(node.mirrors[0]).max_distance;
    Result<Footprint<T>> joint = footprint_of(*mirrors.glass(node.mirrors[0]), observer, max_distance);
    std::size_t next = 1;
    while (!joint && next < node.mirrors.size())
        joint = footprint_of(*mirrors.glass(node.mirrors[next++]), observer, max_distance);
    if (next == node.mirrors.size()) return joint;

    Hull<T> hull;
    hull.add(joint->outline);
    for (; next < node.mirrors.size(); ++next) {
        if (const auto other = footprint_of(*mirrors.glass(node.mirrors[next]), observer, max_distance))
            hull.add(other->outline);
    }
    joint->outline = hull.outline();
    joint->bounds = hull.bounds();
    return joint;
}

/// An eye that does not see the pass has the reason instead.
template <class T, std::size_t Eyes>
using FittedPass = std::array<Result<FittedCamera<T>>, Eyes>;

template <class T, std::size_t Eyes>
PassSize size_of(const FittedPass<T, Eyes>& pass) {
    PassSize size;
    for (std::size_t eye = 0; eye < Eyes; ++eye) {
        if (pass[eye]) size = {pass[eye]->size, size.view_mask | 1U << eye};
    }
    return size;
}

template <class T, std::size_t Eyes>
Observers<T, Eyes> observers_behind(const FittedPass<T, Eyes>& pass, const glm::ivec2& corner = {0, 0}) {
    return for_eyes<Eyes>(
        [&](std::size_t eye) { return pass[eye] ? observer_behind(*pass[eye], corner) : pass[eye].outcome(); });
}

/// The largest viewport that a pass may have, at `scale` times its own resolution.
inline glm::ivec2 room_in_atlas(const ViewOptions& options, const glm::uvec2& atlas_size, float scale) {
    if (!has_fixed_target(options)) return glm::ivec2(atlas_size);
    const glm::ivec2 scaled(Vec2<float>(size_of(room_of(options))) * scale);
    return lesser(glm::ivec2(atlas_size), greater(scaled, glm::ivec2(2 * options.margin + 1)));
}

/// The cameras of a pass at `scale` times its own resolution, as `observers` see it. All have one size: `allotted`, or
/// else the largest that any of them needs.
template <class T, std::size_t Eyes, class Entry>
FittedPass<T, Eyes> fit_pass(const Scene<T, Eyes, Entry>& scene, const Node<T>& node,
                             const Observers<T, Eyes>& observers, float scale,
                             const std::optional<glm::ivec2>& allotted = std::nullopt) {
    ViewOptions options = scene.mirrors.options(node.mirrors[0]);
    const glm::ivec2 room = allotted ? *allotted : room_in_atlas(options, scene.budget.atlas_size, scale);
    // A nested pass has its parent's texels for pixels, and so is scaled already.
    if (!node.parent) options.resolution_scale = greater(least_resolution_scale, options.resolution_scale * scale);

    const auto footprints = for_eyes<Eyes>([&](std::size_t eye) {
        return observers[eye] ? joint_footprint(scene.mirrors, node, *observers[eye]) : observers[eye].outcome();
    });
    std::array<Crop<T>, Eyes> crops;
    glm::ivec2 size = allotted.value_or(glm::ivec2(0));
    for (std::size_t eye = 0; eye < Eyes; ++eye) {
        if (!footprints[eye]) continue;
        crops[eye] = crop_of(*observers[eye], *footprints[eye], options, room);
        size = greater(size, size_of(crops[eye]));
    }
    return for_eyes<Eyes>([&](std::size_t eye) {
        return footprints[eye] ? fit(*observers[eye], *footprints[eye], widened(crops[eye], size), options)
                               : footprints[eye].outcome();
    });
}

/// Working memory for a walk down the tree: the cameras of each node, through which its children are seen.
template <class T, std::size_t Eyes>
class TreeWalk {
public:
    /// Fits the node at `index`, whose parent must have been fitted at the same scale. Once the passes have `viewports`
    /// in the atlas, it is fitted to its own.
    template <class Entry>
    const FittedPass<T, Eyes>& fit_node(const Scene<T, Eyes, Entry>& scene, const Tree<T>& tree, std::size_t index,
                                        float scale, const Viewports* viewports = nullptr) {
        const Node<T>& node = tree[index];
        const auto allotted = viewports ? std::optional(size_of((*viewports)[index])) : std::nullopt;
        if (!node.parent) return passes_[index] = fit_pass(scene, node, scene.eyes, scale, allotted);
        const glm::ivec2 corner = viewports ? corner_of((*viewports)[*node.parent]) : glm::ivec2(0);
        return passes_[index] = fit_pass(scene, node, observers_behind(passes_[*node.parent], corner), scale, allotted);
    }

private:
    std::array<FittedPass<T, Eyes>, max_plan_passes> passes_;
};

} // namespace mirrorcam::detail
