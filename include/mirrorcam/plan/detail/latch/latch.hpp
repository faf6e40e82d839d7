#pragma once

#include "../atlas/atlas.hpp"
#include "leeway.hpp"

// Late latching: a plan's cameras, fitted again to new eyes. Each keeps its crop and its outline, which were planned
// wide enough for any pose that moves the picture by no more than the margin.
namespace MIRRORCAM_NAMESPACE::detail {

template <class T, std::size_t Eyes>
class Latch {
public:
    /// Copies what latching needs of a plan's arguments, which may be gone by then.
    void prepare(const Scene<T>& scene, const PassTree<T, Eyes>& tree) {
        margin_ = scene.budget.latch_margin;
        for (std::size_t eye = 0; eye < Eyes; ++eye) {
            leeways_[eye] = leeway_of(scene, tree, eye);
            for (std::size_t index = 0; index < tree.passes.size(); ++index) {
                const Result<Footprint<T>>& footprint = tree.passes[index].footprints[eye];
                if (footprint) glass_[index][eye] = *footprint->glass;
            }
        }
    }

    /// Fits every pass that is drawn in this frame to `eyes`. The result is in `cameras()`, if the outcome is `ok`.
    Outcome fit_to(const std::array<Camera<T>, Eyes>& eyes, const PassTree<T, Eyes>& tree, const Layout& layout) {
        if (const Outcome fault = read_eyes(eyes, tree.eyes); fault != Outcome::ok) return fault;
        for (std::size_t index = 0; index < tree.passes.size(); ++index) {
            if (layout.tiles[index].rect.width == 0) continue;
            if (layout.redraws[index] == Redraw::skip)
                cameras_[index] = tree.cameras[index];
            else if (!fit_pass(tree, index) || !is_within_margin(tree, index))
                return Outcome::past_latch_margin;
        }
        return Outcome::ok;
    }

    [[nodiscard]] const PassCameras<T, Eyes>& cameras() const { return cameras_; }
    /// What the footprint's `glass` pointed to when the plan was made.
    [[nodiscard]] const Glass<T>& glass(std::size_t pass, std::size_t eye) const { return glass_[pass][eye]; }

private:
    /// A twentieth of a pixel is rounding, so that the planned pose itself passes with no margin.
    [[nodiscard]] T allowed_shift() const { return static_cast<T>(margin_) + min_width<T>; }

    Outcome read_eyes(const std::array<Camera<T>, Eyes>& eyes, const EyeCameras<T, Eyes>& planned_eyes) {
        Outcome outcome = Outcome::ok;
        for (std::size_t eye = 0; eye < Eyes; ++eye) {
            eyes_[eye] = read_camera(eyes[eye]);
            if (!eyes_[eye]) return eyes_[eye].outcome();
            const PassCamera<T>& planned = *planned_eyes[eye];
            if (eyes[eye].origin != corner_of(planned.viewport) ||
                glm::ivec2(eyes[eye].size) != size_of(planned.viewport) || !is_same_space(eyes[eye].clip, planned.clip))
                return Outcome::invalid_argument;
            if (!leeways_[eye].allows(planned, *eyes_[eye], allowed_shift())) outcome = Outcome::past_latch_margin;
        }
        return outcome;
    }

    /// False if an eye has crossed the plane of the glass.
    bool fit_pass(const PassTree<T, Eyes>& tree, std::size_t index) {
        const Candidate<T, Eyes>& pass = tree.passes[index];
        const EyeCameras<T, Eyes>& sources = pass.parent ? cameras_[*pass.parent] : eyes_;
        Footprints<T, Eyes> footprints = pass.footprints;
        for (std::size_t eye = 0; eye < Eyes; ++eye) {
            Result<Footprint<T>>& footprint = footprints[eye];
            if (!footprint) continue;
            if (!sources[eye] || (pass.parent && !can_look_through(*sources[eye]))) return false;
            const Glass<T>& glass = glass_[index][eye];
            footprint->glass = &glass;
            footprint->height = eye_height(*sources[eye], glass) * sign_of(glm::dot(footprint->normal, glass.normal));
            if (footprint->height <= 0) return false;
        }
        fit_cameras(sources, footprints, tree.crops[index], margin_, cameras_[index]);
        return true;
    }

    /// A window does not follow the screen, so its picture is tested by itself.
    [[nodiscard]] bool is_within_margin(const PassTree<T, Eyes>& tree, std::size_t index) const {
        for (std::size_t eye = 0; eye < Eyes; ++eye) {
            const Result<PassCamera<T>>& planned = tree.cameras[index][eye];
            const Result<PassCamera<T>>& late = cameras_[index][eye];
            if (planned.outcome() != late.outcome()) return false;
            if (late && tree.crops[index].options.fit == Fit::window && can_look_through(*planned) &&
                can_look_through(*late) && greatest_shift(*planned, *late, T(0)) > allowed_shift())
                return false;
        }
        return true;
    }

    float margin_ = 0;
    std::array<Leeway<T>, Eyes> leeways_;
    std::array<std::array<Glass<T>, Eyes>, max_plan_passes> glass_;
    EyeCameras<T, Eyes> eyes_;
    PassCameras<T, Eyes> cameras_;
};

} // namespace MIRRORCAM_NAMESPACE::detail
