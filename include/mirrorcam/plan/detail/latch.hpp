#pragma once

#include "keep.hpp"

// Late latching: a plan's cameras, fitted again to new eyes. Each keeps its crop and its outline, which were planned
// wide enough for any pose that moves the picture by no more than the margin.
namespace MIRRORCAM_NAMESPACE::detail {

/// The most pixels by which anything that `late` sees lies from where `planned` has it, or has slid past anything else.
/// Nothing that matters is nearer to the eye than `nearest`. A grid of rays stands for the picture.
template <class T>
T greatest_shift(const Observer<T>& planned, const Observer<T>& late, T nearest) {
    const InverseProjection<T>& inverse = late.inverse;
    const ProjectedPlane<T> near_plane = project_plane(inverse, inverse.depth.near_plane);
    const ProjectedPlane<T> far_plane = project_plane(inverse, late.far_plane);
    const Vec3<T> step = late.frame.position - planned.frame.position;
    if (!usable(step) || std::abs(near_plane.at_eye) <= tiny<T>) return unlimited<T>;
    const auto as_planned = [&](const Vec4<T>& point) {
        const Vec3<T> offset = direction_to_world(late.frame, Vec3<T>(point)) + step * point.w;
        const Vec3<T> clip = xyw(planned.clip_from_offset * Vec4<T>(offset, point.w));
        return usable(clip) && clip.z > 1 / huge<T> ? Vec2<T>(clip) / clip.z : Vec2<T>(huge<T>);
    };
    Vec2<T> shift(0);
    for (int ray = 0; ray < 9; ++ray) {
        const Vec2<T> ndc(glm::ivec2(ray % 3, ray / 3) - 1);
        Vec4<T> first = point_on(inverse, near_plane, ndc);
        if (is_perspective(inverse) && nearest > tiny<T>) {
            const T reach = glm::length(Vec3<T>(first) - Vec3<T>(inverse.eye) * (first.w / inverse.eye.w));
            first += inverse.eye * (lesser(T(0), reach / nearest - first.w) / inverse.eye.w);
        }
        const Vec2<T> close = as_planned(first);
        const Vec2<T> distant = as_planned(point_on(inverse, far_plane, ndc));
        shift =
            greater(greater(shift, glm::abs(close - distant)), greater(glm::abs(close - ndc), glm::abs(distant - ndc)));
    }
    shift *= texels_per_ndc(planned);
    return greater(shift.x, shift.y);
}

/// No more than the distance from the eye to any of the footprint.
template <class T>
T least_distance(const Observer<T>& observer, const Footprint<T>& footprint) {
    const Line<T> inverse_w = value_on_glass(observer, footprint, {0, 0, 0, 1});
    const T w_per_unit = glm::length(Vec3<T>(row(observer.projection, 3)));
    return 1 / (greater(T(0), greatest_over(footprint.outline, inverse_w)) * w_per_unit + 1 / huge<T>);
}

template <class T, std::size_t Eyes>
class Latch {
public:
    /// Copies what latching needs of a plan's arguments, which may be gone by then.
    template <class Entry>
    void prepare(const Scene<T, Eyes, Entry>& scene, const Tree<T>& tree, const TreeCameras<T, Eyes>& cameras) {
        planned_ = scene.eyes;
        margin_ = scene.budget.latch_margin;
        for (std::size_t eye = 0; eye < Eyes; ++eye) {
            nearest_[eye] = margin_ > 0 ? scene.occlusion.nearest_wall(*planned_[eye], eye) : 0;
            for (std::size_t index = 0; index < tree.size(); ++index) {
                const Result<Footprint<T>>& footprint = cameras.framings[index].footprints[eye];
                if (!footprint) continue;
                glass_[index][eye] = *footprint->glass;
                if (margin_ > 0 && !tree[index].parent)
                    nearest_[eye] = lesser(nearest_[eye], least_distance(*planned_[eye], *footprint));
            }
        }
    }

    /// Fits every pass that is drawn in this frame to `eyes`. The result is in `passes()`, if the outcome is `ok`.
    Outcome fit_to(const std::array<Camera<T>, Eyes>& eyes, const Tree<T>& tree, const TreeCameras<T, Eyes>& cameras,
                   const Layout& layout) {
        if (const Outcome fault = read_eyes(eyes); fault != Outcome::ok) return fault;
        for (std::size_t index = 0; index < tree.size(); ++index) {
            if (layout.tiles[index].rect.width == 0) continue;
            passes_[index] = cameras.passes[index];
            if (layout.redraws[index] == Redraw::skip) continue;
            const std::optional<std::size_t> parent = tree[index].parent;
            if (parent) read_behind(passes_[*parent], behind_);
            if (!fit_node(parent ? behind_ : late_, cameras.framings[index], index) ||
                !is_within_margin(cameras.passes[index], index, cameras.framings[index].options))
                return Outcome::past_latch_margin;
        }
        return Outcome::ok;
    }

    [[nodiscard]] const FittedPasses<T, Eyes>& passes() const { return passes_; }

private:
    /// A twentieth of a pixel is rounding, so that the planned pose itself passes with no margin.
    [[nodiscard]] T allowed_shift() const { return static_cast<T>(margin_) + least_width<T>; }

    Outcome read_eyes(const std::array<Camera<T>, Eyes>& eyes) {
        Outcome outcome = Outcome::ok;
        for (std::size_t eye = 0; eye < Eyes; ++eye) {
            refill(late_[eye], [&](Observer<T>& observer) { return read_camera(eyes[eye], observer); });
            if (!late_[eye]) return late_[eye].outcome();
            const Observer<T>& planned = *planned_[eye];
            if (eyes[eye].origin != corner_of(planned.viewport) ||
                glm::ivec2(eyes[eye].size) != size_of(planned.viewport) || !is_same_space(eyes[eye].clip, planned.clip))
                return Outcome::invalid_argument;
            if (greatest_shift(planned, *late_[eye], nearest_[eye]) > allowed_shift())
                outcome = Outcome::past_latch_margin;
        }
        return outcome;
    }

    /// False if an eye has crossed the plane of the glass.
    bool fit_node(const Observers<T, Eyes>& observers, const Framing<T, Eyes>& planned, std::size_t index) {
        framing_ = planned;
        for (std::size_t eye = 0; eye < Eyes; ++eye) {
            Result<Footprint<T>>& footprint = framing_.footprints[eye];
            if (!footprint) continue;
            if (!observers[eye]) return false;
            footprint->glass = &glass_[index][eye];
            footprint->height = eye_height(*observers[eye], *footprint->glass) *
                                sign_of(glm::dot(footprint->normal, footprint->glass->normal));
            if (footprint->height <= 0) return false;
        }
        fit_pass(observers, framing_, margin_, passes_[index]);
        return true;
    }

    /// A window does not follow the screen, so its picture is tested by itself.
    bool is_within_margin(const FittedPass<T, Eyes>& planned, std::size_t index, const ViewOptions& options) {
        for (std::size_t eye = 0; eye < Eyes; ++eye) {
            if (planned[eye].outcome() != passes_[index][eye].outcome()) return false;
        }
        if (options.fit != Fit::window) return true;
        read_behind(planned, planned_behind_);
        read_behind(passes_[index], behind_);
        for (std::size_t eye = 0; eye < Eyes; ++eye) {
            if (behind_[eye] && planned_behind_[eye] &&
                greatest_shift(*planned_behind_[eye], *behind_[eye], T(0)) > allowed_shift())
                return false;
        }
        return true;
    }

    Observers<T, Eyes> planned_;
    float margin_ = 0;
    std::array<T, Eyes> nearest_{}; ///< From each eye to the glass and the walls in view.
    std::array<std::array<Glass<T>, Eyes>, max_plan_passes> glass_;
    FittedPasses<T, Eyes> passes_;

    // Working memory.
    Observers<T, Eyes> late_;
    Observers<T, Eyes> behind_;
    Observers<T, Eyes> planned_behind_;
    Framing<T, Eyes> framing_;
};

} // namespace MIRRORCAM_NAMESPACE::detail
