#pragma once

#include "pass_crop.hpp"

// The cameras of a tree's passes.
namespace MIRRORCAM_NAMESPACE::detail {

/// An eye that does not see the pass has the reason instead.
template <class T, std::size_t Eyes>
using FittedPass = std::array<Result<FittedCamera<T>>, Eyes>;

template <class T, std::size_t Eyes>
using FittedPasses = std::array<FittedPass<T, Eyes>, max_plan_passes>;

/// All that a pass's cameras are made from, beside their observers.
template <class T, std::size_t Eyes>
struct Framing {
    Footprints<T, Eyes> footprints;
    PassCrop<T, Eyes> crop;
    ViewOptions options;
};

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

template <class T, std::size_t Eyes>
void fit_pass(const Observers<T, Eyes>& observers, const Framing<T, Eyes>& framing, float latch_margin,
              FittedPass<T, Eyes>& pass) {
    for (std::size_t eye = 0; eye < Eyes; ++eye) {
        const Result<Footprint<T>>& footprint = framing.footprints[eye];
        pass[eye] =
            footprint ? fit(*observers[eye], *footprint, framing.crop.eyes[eye], framing.options) : footprint.outcome();
        if (!pass[eye] || framing.options.fit != Fit::window || latch_margin == 0) continue;
        // The other fits have their slack from the footprint.
        Rect<T> bounds = bounds_of(pass[eye]->outline);
        grow(pass[eye]->outline, 2 * static_cast<T>(latch_margin) / Vec2<T>(framing.crop.size), bounds);
    }
    share_clip_plane(pass);
}

/// The observers of the mirrors in a pass.
template <class T, std::size_t Eyes>
void read_behind(const FittedPass<T, Eyes>& pass, Observers<T, Eyes>& observers) {
    for (std::size_t eye = 0; eye < Eyes; ++eye) {
        refill(observers[eye], [&](Observer<T>& observer) {
            return pass[eye] ? read_behind(*pass[eye], {0, 0}, observer) : pass[eye].outcome();
        });
    }
}

/// What a node with this crop takes of the budget.
template <class T, std::size_t Eyes, class Entry>
Tile tile_of(const Scene<T, Eyes, Entry>& scene, const Node<T>& node, const Footprints<T, Eyes>& footprints,
             const PassCrop<T, Eyes>& crop) {
    Tile tile{{0, 0, crop.size.x, crop.size.y},
              0,
              node.bounces,
              scene.settings(node.mirrors[0]).options.alignment,
              scene.is_lasting(node) ? Tenure::lasting : Tenure::frame,
              crop.roomy_size};
    for (const auto& footprint : footprints) tile.eyes += footprint ? 1 : 0;
    return tile;
}

/// The cameras of a tree's nodes. It remembers those of one scale, since nearly every frame needs no other.
template <class T, std::size_t Eyes>
class TreeCameras {
public:
    FittedPasses<T, Eyes> passes;
    std::array<Framing<T, Eyes>, max_plan_passes> framings;

    /// What sees the mirrors in a node that is fitted, or in the main pass. It lasts until the next call of any member.
    template <class Entry>
    Look<T, Eyes> look_through(const Scene<T, Eyes, Entry>& scene, const Tree<T>& tree,
                               std::optional<std::size_t> index) {
        if (!index) return scene.main_look();
        const float margin = scene.budget.latch_margin;
        read_behind(passes[*index], observers_);
        for (auto& observer : observers_) {
            if (observer && margin > 0) widen(*observer, margin);
        }
        const Node<T>& node = tree[*index];
        const Look<T, Eyes> look{index, node.bounces + 1, node.max_bounces, node.past.passes, margin, observers_};
        scene.occlusion.prepare(look);
        return look;
    }

    /// For a node whose footprints are in its framing. The nodes before it must have been fitted at the same scale.
    template <class Entry>
    void fit_node(const Scene<T, Eyes, Entry>& scene, const Tree<T>& tree, std::size_t index, const Look<T, Eyes>& look,
                  const Scale& scale) {
        Framing<T, Eyes>& framing = framings[index];
        scale_ = scale;
        framing.options = scene.settings(tree[index].mirrors[0]).options;
        framing.crop = crop_pass(scene, tree, tree[index], look, framing.footprints, scale, scale);
        for (std::size_t eye = 0; eye < Eyes; ++eye) {
            if (!framing.footprints[eye]) continue;
            const bool whole = framing.options.fit == Fit::window && framing.crop.eyes[eye].coverage == Coverage::whole;
            scene.occlusion.pass_on(look, eye, whole ? nullptr : &*framing.footprints[eye], index);
        }
        fit_pass(look.observers, framing, scene.budget.latch_margin, passes[index]);
    }

    template <class Entry>
    void fit_all(const Scene<T, Eyes, Entry>& scene, const Tree<T>& tree, const Scale& scale) {
        if (scale == scale_) return;
        for (std::size_t index = 0; index < tree.size(); ++index) {
            const Look<T, Eyes> look = look_through(scene, tree, tree[index].parent);
            framings[index].footprints = footprints_of(scene, tree[index], look);
            fit_node(scene, tree, index, look, scale);
        }
    }

private:
    Observers<T, Eyes> observers_;
    Scale scale_{0, 0};
};

} // namespace MIRRORCAM_NAMESPACE::detail
