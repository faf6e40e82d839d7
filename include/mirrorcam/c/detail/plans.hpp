#pragma once

#include "planner_memory.hpp"
#include "to_c.hpp"

// Makes a plan of the caller's scene, and reads it.
namespace {

struct CFilter {
    MirrorcamFilter filter;
    void* user;

    bool operator()(const mc::VisibilityQuery& query) const {
        const MirrorcamVisibilityQuery asked = to_c(query);
        return filter(&asked, user) != 0;
    }
};

template <std::size_t Eyes>
std::array<mc::Camera<Real>, Eyes> eyes_from(const MirrorcamCamera* given) {
    std::array<mc::Camera<Real>, Eyes> eyes;
    for (std::size_t eye = 0; eye < Eyes; ++eye) eyes[eye] = camera_from(given[eye]);
    return eyes;
}

/// `make(planner, eyes, mirrors, occluders, budget, outcomes)` plans for a camera or for a light.
template <std::size_t Eyes, class Make>
MirrorcamOutcome plan_scene(const MirrorcamScene& scene, const PlannerHeader& header, PlannerState<Eyes>& state,
                            Make make) {
    if (scene.eye_count != Eyes) return MIRRORCAM_INVALID_EYE_COUNT;
    if (const MirrorcamOutcome fault = check_inputs(scene.eyes, Eyes); fault != MIRRORCAM_OK) return fault;
    if (scene.after_cut != 0) state.planner.reset();
    const auto& plan = make(state.planner, eyes_from<Eyes>(scene.eyes), state.mirrors, state.occluders,
                            budget_from(scene), header.outcomes);
    if (plan) state.plan = &*plan;
    for (std::size_t i = 0; plan && i < plan->size(); ++i)
        std::copy((*plan)[i].mirrors.begin(), (*plan)[i].mirrors.end(), header.mirrors_of_pass(i));
    if (scene.outcomes != nullptr) {
        for (std::size_t i = 0; i < state.mirrors.count; ++i) scene.outcomes[i] = to_c(header.outcomes.first[i]);
    }
    return to_c(plan.outcome());
}

/// Loads the scene, calls `make(header, state)`, and sums up the plan that it leaves.
template <class Make>
MirrorcamOutcome store_plan(MirrorcamPlanner* planner, const MirrorcamScene* scene, MirrorcamPlan* plan, Make make) {
    const MirrorcamOutcome output_fault = check_structs(plan);
    if (output_fault == MIRRORCAM_OK) *plan = empty_plan();
    return with_planner(planner, [&](const PlannerHeader& header, auto& state) {
        MirrorcamOutcome outcome = first_fault({load_scene(scene, header, state), output_fault});
        if (outcome == MIRRORCAM_OK) outcome = make(header, state);
        if (outcome == MIRRORCAM_OK) *plan = to_c(*state.plan);
        return outcome;
    });
}

template <std::size_t Eyes>
MirrorcamOutcome read_pass(const PlannerHeader& header, const PlannerState<Eyes>& state, std::uint32_t index,
                           const Real* origin, MirrorcamPass* pass, MirrorcamView* views) {
    const std::size_t view_count = views != nullptr ? Eyes : 0;
    const auto fault = first_fault({check_origin(origin), check_structs(pass), check_structs(views, view_count)});
    if (fault != MIRRORCAM_OK) return fault;
    if (state.plan == nullptr) return MIRRORCAM_NOT_COMPUTED;
    if (index >= state.plan->size()) return MIRRORCAM_INVALID_INDEX;
    const mc::Pass<Real, Eyes>& found = (*state.plan)[index];
    *pass = to_c(found, header.mirrors_of_pass(index));
    for (std::size_t eye = 0; eye < view_count; ++eye)
        views[eye] = to_c(found.views[eye], origin_from(origin), found.weight);
    return MIRRORCAM_OK;
}

template <std::size_t Eyes>
MirrorcamOutcome latch_eyes(const MirrorcamCamera* eyes, PlannerState<Eyes>& state) {
    if (const MirrorcamOutcome fault = check_inputs(eyes, Eyes); fault != MIRRORCAM_OK) return fault;
    if (state.plan == nullptr) return MIRRORCAM_NOT_COMPUTED;
    return to_c(state.planner.latch(eyes_from<Eyes>(eyes)));
}

inline std::optional<std::size_t> pass_from(std::uint32_t pass) {
    if (pass == MIRRORCAM_NONE) return std::nullopt;
    return pass;
}

template <std::size_t Eyes>
bool has_pass(const PlannerState<Eyes>& state, std::uint32_t pass) {
    return pass == MIRRORCAM_NONE || pass < state.plan->size();
}

/// Calls `ask(plan, inside)` if the last plan has that pass and that mirror.
template <class Ask>
MirrorcamOutcome ask_plan(const MirrorcamPlanner* planner, std::uint32_t pass, std::uint32_t mirror, Ask ask) {
    return with_plan(planner, [&](const auto& state) {
        if (!has_pass(state, pass) || mirror >= state.mirrors.count) return MIRRORCAM_INVALID_INDEX;
        ask(*state.plan, pass_from(pass));
        return MIRRORCAM_OK;
    });
}

} // namespace
