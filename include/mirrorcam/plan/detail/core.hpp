#pragma once

#include "culling/pass_culler.hpp"
#include "history/pass_cache.hpp"
#include "latch/latch.hpp"
#include "selection/selection.hpp"

// The recipe of a frame, and its last step.
namespace MIRRORCAM_NAMESPACE::detail {

using DrawingOrder = ScratchList<std::size_t, max_plan_passes>;

/// The passes that have a place, deepest first, so that each is drawn before the one that samples it.
template <class T, std::size_t Eyes>
DrawingOrder drawing_order(const Candidates<T, Eyes>& passes, const Layout& layout) {
    DrawingOrder order;
    for (std::size_t index = 0; index < passes.size(); ++index) {
        if (layout.tiles[index].rect.width == 0) continue;
        order.push_back(index);
        const auto is_shallower = [&](std::size_t other) { return passes[other].bounces < passes[index].bounces; };
        std::rotate(std::find_if(order.begin(), order.end() - 1, is_shallower), order.end() - 1, order.end());
    }
    return order;
}

/// Sets a plan's passes. Each view is built once, where it will stay.
template <class T, std::size_t Eyes>
void emit_passes(const Candidates<T, Eyes>& selected, const PassCameras<T, Eyes>& cameras, const Layout& layout,
                 const DrawingOrder& order, const Budget& budget, PlanContents<T, Eyes>& plan) {
    plan.passes.resize(order.size());
    Pass<T, Eyes>* next = plan.passes.begin();
    for (const std::size_t index : order) {
        const Candidate<T, Eyes>& candidate = selected[index];
        Pass<T, Eyes>& pass = *next++;
        pass.viewport = layout.tiles[index].rect;
        pass.bounces = candidate.bounces;
        pass.layer = layout.layers[index];
        pass.id = candidate.id;
        pass.weight = static_cast<float>(candidate.fade) / fade_steps;
        pass.resolution_scale = layout.densities[index];
        pass.redraw = layout.redraws[index];
        candidate.mirrors.copy_to(pass.mirrors);

        pass.parent = std::nullopt;
        glm::ivec2 parent_corner(0);
        if (const PassIndex parent = candidate.parent) {
            pass.parent = static_cast<std::size_t>(std::find(order.begin(), order.end(), *parent) - order.begin());
            parent_corner = corner_of(layout.tiles[*parent].rect);
        }
        const glm::uvec2 target_size =
            budget.targets == Targets::textures ? glm::uvec2(size_of(pass.viewport)) : budget.atlas_size;
        pass.view_mask = 0;
        for (std::size_t eye = 0; eye < Eyes; ++eye) {
            refill(pass.views[eye], [&](MirrorView<T>& view) {
                if (!cameras[index][eye]) return cameras[index][eye].outcome();
                static_cast<PassCamera<T>&>(view) = *cameras[index][eye];
                move_by(view.screen_rect, parent_corner);
                emit_view(view, corner_of(pass.viewport), target_size);
                pass.view_mask |= 1U << eye;
                return Outcome::ok;
            });
        }
    }
}

/// Finds the glass, other than a mirror pass's own, that the pass looks through.
template <class T, std::size_t Eyes>
void find_glass_on_clip_plane(const Scene<T>& scene, const Candidate<T, Eyes>& pass, bool is_backed,
                              GlassOnClipPlane& found) {
    const Glass<T>& own = *scene.glass(pass.leader);
    found.has_own_mirrors = own.optics != Optics::portal;
    found.others.clear();
    if (own.optics == Optics::mirror || own.optics == Optics::convex) {
        for (std::uint32_t mirror = 0; is_backed && mirror < scene.mirror_count; ++mirror) {
            if (found.others.size() < max_glass_at_exit && is_on_back_of(scene, mirror, pass))
                found.others.push_back(mirror);
        }
        return;
    }
    const Result<Glass<T>> exit = glass_left_by(own);
    for (std::uint32_t mirror = 0; exit && mirror < scene.mirror_count; ++mirror) {
        const Result<Glass<T>>& glass = scene.glass(mirror);
        if (glass && found.others.size() < max_glass_at_exit && is_in_place_of(*glass, *exit))
            found.others.push_back(mirror);
    }
}

/// All of a Planner that does not depend on the types of the caller's ranges and filter.
template <class T, std::size_t Eyes>
class PlannerCore {
    static_assert(Eyes >= 1 && Eyes <= 32, "a view mask has 32 bits");

public:
    PlannerCore();

    /// `outcomes` may be null. `outcome_count` is how many it has room for.
    Result<FramePlan<T, Eyes>>& plan(const std::array<Camera<T>, Eyes>& eyes, const Scene<T>& scene, Outcome* outcomes,
                                     std::size_t outcome_count);
    Outcome latch(const std::array<Camera<T>, Eyes>& eyes);
    void reset();

    /// Adds a culler for each pass that is drawn in this frame. `make_room()` must empty the list if it is called.
    template <class Cullers, class MakeRoom>
    Outcome prepare_culling(const OccluderSpan<T>& walls, Cullers& cullers, MakeRoom make_room) const {
        if (!plan_) return Outcome::not_computed;
        if (walls.count >= unlimited<std::uint32_t>) return Outcome::invalid_argument;
        const DrawingOrder order = drawing_order(tree_.passes, layout_);
        const auto is_drawn = [&](std::size_t index) { return layout_.redraws[index] != Redraw::skip; };
        std::ptrdiff_t passes_left = std::count_if(order.begin(), order.end(), is_drawn);
        std::ptrdiff_t steps_left = TraceWork::steps_for_a_plan;
        for (std::size_t place = 0; place < order.size(); ++place) {
            if (!is_drawn(order[place])) continue;
            if (cullers.size() == cullers.capacity) make_room();
            // Each pass may take an equal share of the steps that are left.
            PassCuller<T, Eyes>& culler = cullers.emplace_back();
            culler.prepare({tree_, latch_, budget_, has_occluders_}, order[place], place, walls,
                           steps_left / passes_left--);
            steps_left -= culler.work.most_taken;
        }
        return Outcome::ok;
    }

private:
    Outcome check_input(const std::array<Camera<T>, Eyes>& eyes, const Scene<T>& scene);
    void make_plan(const Scene<T>& scene, Outcome* outcomes, PlanContents<T, Eyes>& plan);

    Shortlist<T, Eyes> shortlist_;
    PassTree<T, Eyes> tree_;
    Layout layout_;
    Budget budget_;
    bool has_occluders_ = false;
    History<T> history_;
    PassCache<T, Eyes> cache_;
    Latch<T, Eyes> latch_;
    Result<FramePlan<T, Eyes>> plan_;
};

// The members are defined outside the class, since `extern template` does not hold back inline functions.

template <class T, std::size_t Eyes>
void PlannerCore<T, Eyes>::make_plan(const Scene<T>& scene, Outcome* outcomes, PlanContents<T, Eyes>& plan) {
    Report report{outcomes};
    Selection<T, Eyes>(scene, history_, shortlist_, tree_, report).run();
    lay_out(scene, tree_, layout_);

    history_.remember(scene, tree_, layout_);
    if (budget_.atlas_size != scene.budget.atlas_size || budget_.targets != scene.budget.targets) cache_.clear();
    budget_ = scene.budget;
    has_occluders_ = scene.occluders.count > 0;
    cache_.update(scene, tree_, layout_);
    latch_.prepare(scene, tree_);

    const DrawingOrder order = drawing_order(tree_.passes, layout_);
    emit_passes(tree_.passes, tree_.cameras, layout_, order, budget_, plan);
    GlassOnClipPlane* next = plan.on_clip_plane.data();
    for (const std::size_t index : order)
        find_glass_on_clip_plane(scene, tree_.passes[index], report.is_backed(index), *next++);
    for (std::size_t index = 0; index < tree_.passes.size(); ++index) {
        const bool is_shown = layout_.tiles[index].rect.width > 0 || layout_.redraws[index] == Redraw::skip;
        Outcome cause = layout_.admitted[index] ? Outcome::too_small : Outcome::over_pixel_budget;
        if (tree_.passes[index].footprints[0].outcome() == Outcome::field_too_wide) cause = Outcome::field_too_wide;
        report.record(tree_.passes[index], is_shown ? Outcome::ok : cause);
    }
    plan.is_light = scene.is_light;
    plan.dropped = report.dropped;
    plan.resolution_scale = tree_.scale.all;
    plan.invalid_occluder = scene.occluders.first_invalid();
    plan.occlusion_overflows = 0;
    for (const Occlusion<T>& own : tree_.visibility.occlusion) plan.occlusion_overflows += own.overflows();
}

/// Checks the budget, the counts and the eyes, and stores the eyes' cameras in the tree.
template <class T, std::size_t Eyes>
Outcome PlannerCore<T, Eyes>::check_input(const std::array<Camera<T>, Eyes>& eyes, const Scene<T>& scene) {
    Outcome fault = is_valid(scene.budget) ? Outcome::ok : Outcome::invalid_budget;
    if (greater(scene.mirror_count, scene.occluders.count) >= unlimited<std::uint32_t>)
        fault = Outcome::invalid_argument;
    for (std::size_t eye = 0; eye < Eyes; ++eye) {
        refill(tree_.eyes[eye], [&](PassCamera<T>& camera) { return read_camera(eyes[eye], camera); });
        if (!tree_.eyes[eye]) fault = tree_.eyes[eye].outcome();
    }
    return fault;
}

template <class T, std::size_t Eyes>
Result<FramePlan<T, Eyes>>& PlannerCore<T, Eyes>::plan(const std::array<Camera<T>, Eyes>& eyes, const Scene<T>& scene,
                                                       Outcome* outcomes, std::size_t outcome_count) {
    refill_in_place(plan_, [&](FramePlan<T, Eyes>& plan) {
        if (outcome_count < scene.mirror_count) return Outcome::invalid_argument;
        const Outcome outcome = check_input(eyes, scene);
        if (outcome == Outcome::ok)
            make_plan(scene, outcomes, PlanAccess::contents_of(plan));
        else if (outcomes != nullptr)
            std::fill_n(outcomes, scene.mirror_count, outcome);
        return outcome;
    });
    return plan_;
}

template <class T, std::size_t Eyes>
Outcome PlannerCore<T, Eyes>::latch(const std::array<Camera<T>, Eyes>& eyes) {
    if (!plan_) return Outcome::not_computed;
    if (PlanAccess::contents_of(*plan_).is_light) return Outcome::invalid_argument;
    if (const Outcome fault = latch_.fit_to(eyes, tree_, layout_); fault != Outcome::ok) return fault;
    const DrawingOrder order = drawing_order(tree_.passes, layout_);
    emit_passes(tree_.passes, latch_.cameras(), layout_, order, budget_, PlanAccess::contents_of(*plan_));
    cache_.set_cameras(latch_.cameras(), layout_);
    return Outcome::ok;
}

template <class T, std::size_t Eyes>
void PlannerCore<T, Eyes>::reset() {
    refill_in_place(plan_, [](const FramePlan<T, Eyes>&) { return Outcome::not_computed; });
    layout_.resolution = {};
    history_.clear();
    cache_.clear();
}

/// The plan is constructed here, once. Each frame then overwrites only the passes that it has.
template <class T, std::size_t Eyes>
PlannerCore<T, Eyes>::PlannerCore() {
    refill(plan_, [](const FramePlan<T, Eyes>&) { return Outcome::not_computed; });
}

#ifdef MIRRORCAM_SEPARATE_COMPILATION
extern template class PlannerCore<float, 1>;
extern template class PlannerCore<float, 2>;
extern template class PlannerCore<double, 1>;
extern template class PlannerCore<double, 2>;
#endif

} // namespace MIRRORCAM_NAMESPACE::detail
