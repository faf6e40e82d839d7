#pragma once

#include "../atlas/atlas.hpp"

// Tells ordinary motion, which a kept picture may lag behind, from a jump, after which it shows something else.
namespace MIRRORCAM_NAMESPACE::detail {

/// What a pass looks through, and from where. For a portal, all of it is at the exit.
template <class T>
struct Sight {
    std::uint64_t id; ///< The Pass::id.
    Vec3<T> middle;
    std::array<Vec3<T>, 2> axes; ///< Of the glass, each as long as its radius.
    Vec3<T> to_eye;              ///< From the middle to the pass's eye.
    T distance;                  ///< From that eye to the glass.
    bool is_unbounded;
    std::optional<Vec3<T>> step; ///< How far the middle moved since the frame before.
};

template <class T>
Sight<T> sight_of(std::uint64_t id, const Glass<T>& own, const PassCamera<T>& camera) {
    const Result<Glass<T>> exit = own.optics == Optics::portal ? exit_of(own) : own;
    const Glass<T>& glass = exit ? *exit : own;
    const Vec3<T> to_eye = toward_eye(camera, glass.origin);
    const T radius = glass.is_unbounded() ? 1 : glass.bounds.radius;
    T distance = std::abs(glm::dot(glass.normal, to_eye));
    if (!glass.is_unbounded()) distance = greater(distance, glm::length(to_eye) - radius);
    const std::array axes{glm::normalize(glass.x_axis) * radius, glm::normalize(glass.y_axis) * radius};
    return {id, glass.origin, axes, to_eye, distance, glass.is_unbounded(), std::nullopt};
}

/// Every limit is a share of the glass's own size or distance, so that none depends on the world's unit.
template <class T>
bool is_jump(const Sight<T>& before, const Sight<T>& now) {
    // In one frame, the eye's image moved or the glass turned by 7°, or the glass grew by an eighth.
    const T radius = glm::length(now.axes[0]);
    const T eye_step = glm::distance(before.to_eye, now.to_eye);
    const T turn = greater(glm::distance(before.axes[0], now.axes[0]), glm::distance(before.axes[1], now.axes[1]));
    if (8 * eye_step > now.distance || 8 * turn > radius || before.is_unbounded != now.is_unbounded) return true;

    // Glass that has left its own place, and not along with the eye, is other glass.
    const Vec3<T> step = now.middle - before.middle;
    const T length = glm::length(step);
    if (!now.is_unbounded && 2 * lesser(length, eye_step) > radius) return true;

    // A vehicle may carry both far in a frame, but at a steady speed.
    const T reach = now.distance + (now.is_unbounded ? 0 : radius);
    if (!before.step) return length > 2 * reach;
    return length > 16 * reach || 4 * lesser(length, glm::distance(step, *before.step)) > reach;
}

/// Watches the passes that have a redraw_interval, and those inside them.
template <class T>
class Jumps {
public:
    void clear() { sights_.clear(); }

    /// A bit for each pass of the tree that has jumped since the last call, or shows one that has.
    template <std::size_t Eyes>
    std::uint32_t update(const Scene<T>& scene, const PassTree<T, Eyes>& tree) {
        std::uint32_t watched = 0;
        for (std::size_t index = 0; index < tree.passes.size(); ++index) {
            const PassIndex parent = tree.passes[index].parent;
            if (tree.crops[index].tile.lifetime == TileLifetime::lasting || (parent && (watched >> *parent & 1U) != 0))
                watched |= 1U << index;
        }
        if (watched != 0) return compare(scene, tree, watched);
        clear();
        return 0;
    }

private:
    template <std::size_t Eyes>
    MIRRORCAM_NOINLINE std::uint32_t compare(const Scene<T>& scene, const PassTree<T, Eyes>& tree,
                                             std::uint32_t watched) {
        std::uint32_t jumped = 0;
        before_ = sights_;
        sights_.clear();
        for (std::size_t index = 0; index < tree.passes.size(); ++index) {
            const Candidate<T, Eyes>& pass = tree.passes[index];
            const auto& cameras = tree.cameras[index];
            const auto camera = std::find_if(cameras.begin(), cameras.end(), [](const auto& own) { return bool(own); });
            if ((watched >> index & 1U) == 0 || camera == cameras.end()) continue;
            Sight<T> sight = sight_of(pass.id, *scene.glass(pass.id_owner), **camera);
            const auto is_its = [&pass](const Sight<T>& other) { return other.id == pass.id; };
            if (const Sight<T>* before = std::find_if(before_.begin(), before_.end(), is_its);
                before != before_.end()) {
                sight.step = sight.middle - before->middle;
                const bool has_jumped = is_jump(*before, sight);
                for (PassIndex at = index; at && has_jumped; at = tree.passes[*at].parent) jumped |= 1U << *at;
            }
            sights_.push_back(sight);
        }
        return jumped;
    }

    ScratchList<Sight<T>, max_plan_passes> sights_;
    ScratchList<Sight<T>, max_plan_passes> before_; ///< Only `compare` uses it.
};

} // namespace MIRRORCAM_NAMESPACE::detail
