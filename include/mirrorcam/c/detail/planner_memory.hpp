#pragma once

#include "../../plan/planner.hpp"
#include "checks.hpp"
#include "occluder_mesh.hpp"

#include <cstring>
#include <memory>

// How a planner lies in the caller's memory: a PlannerHeader, a PlannerState, and arrays for the C++ copies of a
// scene's mirrors, occluders and outcomes, and for the mirrors of each pass.
namespace {

// The npm package is built with the two-eye planner alone, which makes it a tenth smaller.
#ifdef MIRRORCAM_DETAIL_TWO_EYES_ONLY
inline constexpr std::size_t fewest_eyes = 2;
#else
inline constexpr std::size_t fewest_eyes = 1;
#endif

inline bool is_eye_count(std::uint32_t count) {
    return count >= fewest_eyes && count <= 2;
}

template <std::size_t Eyes>
struct PlannerState {
    static constexpr std::size_t eye_count = Eyes;

    mc::Planner<Real, Eyes> planner;
    const mc::FramePlan<Real, Eyes>* plan = nullptr; ///< Null unless the last call to plan succeeded.
    bool has_scene = false;                          ///< Whether the last scene that was given could be read.
    Span<mc::SceneMirror<Real>> mirrors;             ///< Those of that scene.
    Span<mc::Occluder<Real>> occluders;
};

template <class State>
constexpr bool has_one_eye = std::decay_t<State>::eye_count == 1;

// No destructor has to run, so the caller ends a planner by freeing its memory.
static_assert(std::is_trivially_destructible_v<PlannerState<2>> &&
              std::is_trivially_destructible_v<mc::SceneMirror<Real>>);

struct PlannerHeader {
    /// The header's own address. It differs in memory that was never prepared, or has been moved.
    const PlannerHeader* self = nullptr;
    PlannerState<fewest_eyes>* one_eye = nullptr; ///< Exactly one of `one_eye` and `two_eyes` is set.
    PlannerState<2>* two_eyes = nullptr;
    Span<mc::SceneMirror<Real>> mirrors;
    Span<mc::Occluder<Real>> occluders;
    Span<mc::Outcome> outcomes;
    std::uint32_t* pass_mirrors = nullptr; ///< Room for every mirror in every pass.

    [[nodiscard]] std::uint32_t* mirrors_of_pass(std::size_t pass) const { return pass_mirrors + pass * mirrors.count; }
};
static_assert(alignof(PlannerHeader) <= MIRRORCAM_PLANNER_ALIGNMENT);

/// The bytes for `count` values, with padding: GLM's macros can ask for a stricter alignment than the caller's memory
/// has.
template <class Value>
std::uint64_t bytes_for(std::uint64_t count) {
    const std::uint64_t bytes = count * sizeof(Value) + alignof(Value);
    // Rounded up, so that planners can lie end to end.
    return (bytes + MIRRORCAM_PLANNER_ALIGNMENT - 1) / MIRRORCAM_PLANNER_ALIGNMENT * MIRRORCAM_PLANNER_ALIGNMENT;
}

inline std::uint64_t planner_bytes(std::uint32_t eye_count, std::uint32_t mirrors, std::uint32_t occluders) {
    return bytes_for<PlannerHeader>(1) +
           (eye_count == 1 ? bytes_for<PlannerState<1>>(1) : bytes_for<PlannerState<2>>(1)) +
           bytes_for<mc::SceneMirror<Real>>(mirrors) + bytes_for<mc::Occluder<Real>>(occluders) +
           bytes_for<mc::Outcome>(mirrors) + bytes_for<std::uint32_t>(std::uint64_t{mirrors} * mc::max_plan_passes);
}

/// Constructs `count` values at the first aligned address from `cursor` on, and moves `cursor` past them.
template <class Value>
Span<Value> construct_array(unsigned char*& cursor, std::size_t count) {
    const Span<Value> values{aligned_for<Value>(cursor), count};
    std::uninitialized_default_construct_n(values.first, count);
    cursor = reinterpret_cast<unsigned char*>(values.first + count);
    return values;
}

/// Checks the memory's address, and clears its header, so that a call that then fails leaves nothing usable there.
template <class Header>
MirrorcamOutcome clear_header(void* memory, std::size_t size) {
    const MirrorcamOutcome fault = check_address(memory, MIRRORCAM_PLANNER_ALIGNMENT);
    if (fault == MIRRORCAM_OK) std::memset(memory, 0, mc::detail::lesser(size, sizeof(Header)));
    return fault;
}

/// `memory` must have the size that planner_bytes gives for the same counts.
inline void build_planner(MirrorcamPlanner* memory, std::uint32_t eye_count, std::uint32_t mirrors,
                          std::uint32_t occluders) {
    auto* cursor = reinterpret_cast<unsigned char*>(memory);
    PlannerHeader& header = *construct_array<PlannerHeader>(cursor, 1).first;
    if (eye_count == 1) header.one_eye = construct_array<PlannerState<fewest_eyes>>(cursor, 1).first;
    if (eye_count == 2) header.two_eyes = construct_array<PlannerState<2>>(cursor, 1).first;
    header.mirrors = construct_array<mc::SceneMirror<Real>>(cursor, mirrors);
    header.occluders = construct_array<mc::Occluder<Real>>(cursor, occluders);
    header.outcomes = construct_array<mc::Outcome>(cursor, mirrors);
    header.pass_mirrors = construct_array<std::uint32_t>(cursor, std::size_t{mirrors} * mc::max_plan_passes).first;
    header.self = &header;
}

/// Converts a scene's mirrors and occluders, into the planner's memory. The last plan goes, whatever the outcome.
template <std::size_t Eyes>
MirrorcamOutcome load_scene(const MirrorcamScene* given, const PlannerHeader& header, PlannerState<Eyes>& state) {
    state.plan = nullptr;
    state.has_scene = false;
    if (const MirrorcamOutcome fault = check_structs(given); fault != MIRRORCAM_OK) return fault;
    const MirrorcamScene& scene = *given;
    const std::uint64_t occluder_count = std::uint64_t{scene.occluder_count} + scene.mesh_occluder_count;
    if (scene.mirror_count > header.mirrors.count || occluder_count > header.occluders.count)
        return MIRRORCAM_INVALID_MEMORY_SIZE;
    if (const MirrorcamOutcome fault = check_arrays(scene); fault != MIRRORCAM_OK) return fault;
    state.mirrors = {header.mirrors.first, scene.mirror_count};
    state.occluders = {header.occluders.first, static_cast<std::size_t>(occluder_count)};
    for (std::size_t i = 0; i < scene.mirror_count; ++i) state.mirrors.first[i] = scene_mirror_from(scene.mirrors[i]);
    mc::Occluder<Real>* next = state.occluders.first;
    for (std::size_t i = 0; i < scene.occluder_count; ++i) *next++ = occluder_from(scene.occluders + 9 * i);
    for (std::size_t i = 0; i < scene.mesh_occluder_count; ++i) *next++ = occluder_from(scene.mesh_occluders[i]);
    state.has_scene = true;
    return MIRRORCAM_OK;
}

/// Calls `use(header, state)` if the memory holds a planner.
template <class Use>
MirrorcamOutcome with_planner(const MirrorcamPlanner* memory, Use use) {
    if (const MirrorcamOutcome fault = check_address(memory, MIRRORCAM_PLANNER_ALIGNMENT); fault != MIRRORCAM_OK)
        return fault;
    const PlannerHeader& header = *reinterpret_cast<const PlannerHeader*>(memory);
    if (header.self != &header) return MIRRORCAM_INVALID_PLANNER;
    return header.one_eye != nullptr ? use(header, *header.one_eye) : use(header, *header.two_eyes);
}

/// Calls `use(state)` if the memory holds a planner that has a plan.
template <class Use>
MirrorcamOutcome with_plan(const MirrorcamPlanner* memory, Use use) {
    return with_planner(memory, [&](const PlannerHeader&, const auto& state) -> MirrorcamOutcome {
        if (state.plan == nullptr) return MIRRORCAM_NOT_COMPUTED;
        return use(state);
    });
}

} // namespace
