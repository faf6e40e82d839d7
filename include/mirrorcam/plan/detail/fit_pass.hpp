#pragma once

#include "gather.hpp"
#include "hull.hpp"
#include "tree.hpp"

// The footprint and the fit of a view, for all the mirrors and all the eyes of a pass.
namespace MIRRORCAM_NAMESPACE::detail {

/// The hull of the footprints of a node's mirrors. The first that is seen stands for their plane.
template <class T, std::size_t Eyes, class Entry>
Result<Footprint<T>> joint_footprint(const Scene<T, Eyes, Entry>& scene, const Node<T>& node, const Look<T, Eyes>& look,
                                     std::size_t eye) {
    const auto footprint_at = [&](std::size_t i) { return visible_footprint(scene, look, eye, node.mirrors[i]); };
    Result<Footprint<T>> joint = footprint_at(0);
    std::size_t next = 1;
    while (!joint && next < node.mirrors.size()) joint = footprint_at(next++);
    if (next == node.mirrors.size()) return joint;

    Hull<T> hull;
    hull.add(joint->outline);
    for (; next < node.mirrors.size(); ++next) {
        if (const auto other = footprint_at(next)) hull.add(other->outline);
    }
    joint->outline = hull.outline();
    joint->bounds = bounds_of(joint->outline);
    return joint;
}

template <class T>
bool covers_a_texel(const Observer<T>& observer, const Footprint<T>& footprint) {
    return mean_width(area_of(footprint.outline), footprint.bounds, texels_per_ndc(observer)) >= least_width<T>;
}

/// An eye that does not see the pass has the reason instead.
template <class T, std::size_t Eyes>
using FittedPass = std::array<Result<FittedCamera<T>>, Eyes>;

/// Eyes that took their plane from different mirrors differ by rounding, and one cull volume needs one plane.
template <class T, std::size_t Eyes>
void share_clip_plane(FittedPass<T, Eyes>& pass) {
    const Plane<T>* shared = nullptr;
    for (auto& camera : pass) {
        if (!camera) continue;
        if (shared == nullptr) shared = &camera->clip_plane;
        if (glm::dot(shared->normal, camera->clip_plane.normal) > 0) camera->clip_plane = *shared;
    }
}

/// The largest viewport that a pass may have, at `scale` times its own resolution.
inline glm::ivec2 room_in_atlas(const ViewOptions& options, const glm::uvec2& atlas_size, float scale) {
    if (!has_fixed_target(options)) return glm::ivec2(atlas_size);
    const glm::ivec2 scaled(Vec2<float>(size_of(room_of(options))) * scale);
    return lesser(glm::ivec2(atlas_size), greater(scaled, glm::ivec2(2 * options.margin + 1)));
}

/// The cameras of the pass `index` at `scale` times its own resolution, as its parent's `look` sees it. All have the
/// largest size that any of them needs.
template <class T, std::size_t Eyes, class Entry>
FittedPass<T, Eyes> fit_pass(const Scene<T, Eyes, Entry>& scene, const Tree<T>& tree, std::size_t index,
                             const Look<T, Eyes>& look, float scale) {
    const Node<T>& node = tree[index];
    const Observers<T, Eyes>& observers = look.observers;
    ViewOptions options = scene.settings(node.mirrors[0]).options;
    const glm::ivec2 room = room_in_atlas(options, scene.budget.atlas_size, scale);
    // A nested pass has its parent's texels for pixels, and so is scaled already.
    if (!node.parent) options.resolution_scale = greater(least_resolution_scale, options.resolution_scale * scale);

    auto footprints = for_eyes<Eyes>([&](std::size_t eye) {
        return observers[eye] ? joint_footprint(scene, node, look, eye) : observers[eye].outcome();
    });
    std::array<Crop<T>, Eyes> crops{};
    glm::ivec2 size(0);
    for (std::size_t eye = 0; eye < Eyes; ++eye) {
        if (footprints[eye] && !covers_a_texel(*observers[eye], *footprints[eye])) footprints[eye] = Outcome::too_small;
        if (!footprints[eye]) continue;
        scene.occlusion.pass_on(look, eye, *footprints[eye], index);
        crops[eye] = crop_of(*observers[eye], *footprints[eye], options, room);
        size = greater(size, crops[eye].size());
    }
    FittedPass<T, Eyes> pass = for_eyes<Eyes>([&](std::size_t eye) {
        crops[eye].x.extent = size.x;
        crops[eye].y.extent = size.y;
        return footprints[eye] ? fit(*observers[eye], *footprints[eye], crops[eye], options)
                               : footprints[eye].outcome();
    });
    share_clip_plane(pass);
    return pass;
}

template <class T, std::size_t Eyes>
using FittedPasses = std::array<FittedPass<T, Eyes>, max_plan_passes>;

/// The cameras of a tree's nodes. It remembers those of one scale, since nearly every frame needs no other.
template <class T, std::size_t Eyes>
class TreeCameras {
public:
    /// What sees the mirrors in a node that is fitted. It lasts until the next call of any member.
    template <class Entry>
    Look<T, Eyes> look_through(const Scene<T, Eyes, Entry>& scene, const Tree<T>& tree, std::size_t index) {
        for (std::size_t eye = 0; eye < Eyes; ++eye) {
            const Result<FittedCamera<T>>& camera = passes_[index][eye];
            refill(observers_[eye], [&](Observer<T>& observer) {
                return camera ? read_behind(*camera, {0, 0}, observer) : camera.outcome();
            });
        }
        const Look<T, Eyes> look{index, tree[index].bounces + 1, observers_};
        scene.occlusion.prepare(look);
        return look;
    }

    /// For a tree that is growing. The nodes before `index` must have been fitted at the same scale.
    template <class Entry>
    void fit_node(const Scene<T, Eyes, Entry>& scene, const Tree<T>& tree, std::size_t index, float scale) {
        const std::optional<std::size_t> parent = tree[index].parent;
        scale_ = scale;
        passes_[index] =
            fit_pass(scene, tree, index, parent ? look_through(scene, tree, *parent) : scene.main_look(), scale);
    }

    template <class Entry>
    const FittedPasses<T, Eyes>& at_scale(const Scene<T, Eyes, Entry>& scene, const Tree<T>& tree, float scale) {
        if (scale == scale_) return passes_;
        for (std::size_t index = 0; index < tree.size(); ++index) fit_node(scene, tree, index, scale);
        return passes_;
    }

private:
    FittedPasses<T, Eyes> passes_;
    Observers<T, Eyes> observers_;
    float scale_ = 0;
};

} // namespace MIRRORCAM_NAMESPACE::detail
