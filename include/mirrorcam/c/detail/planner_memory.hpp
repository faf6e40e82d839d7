#pragma once

#include "../../plan/planner.hpp"
#include "from_c.hpp"
#include "structs.hpp"

#include <memory>

// How a planner lies in the caller's memory: a Header, a Rig, and room to convert the mirrors and the occluders.
namespace {

template <std::size_t Eyes>
struct Rig {
    mc::Planner<Real, Eyes> planner;
    const mc::FramePlan<Real, Eyes>* plan = nullptr; ///< Null unless the last call to plan succeeded.
    std::uint32_t mirror_count = 0;                  ///< Of that plan.
};

// So the caller only frees the memory.
static_assert(std::is_trivially_destructible_v<Rig<2>> && std::is_trivially_destructible_v<mc::SceneMirror<Real>>);

struct Header {
    const Header* self = nullptr; ///< Tells a planner from memory that was never prepared, or has been moved.
    Rig<1>* one_eye = nullptr;
    Rig<2>* two_eyes = nullptr;
    Span<mc::SceneMirror<Real>> mirrors;
    Span<mc::Occluder<Real>> occluders;
    Span<mc::Outcome> outcomes;
};
static_assert(alignof(Header) <= MIRRORCAM_PLANNER_ALIGNMENT);

/// With room to align them, since GLM's macros can ask for more than the caller's memory has.
template <class Value>
std::uint64_t room_for(std::uint32_t count) {
    const std::uint64_t bytes = std::uint64_t{count} * sizeof(Value) + alignof(Value);
    // Rounded up, so that planners can lie end to end.
    return (bytes + MIRRORCAM_PLANNER_ALIGNMENT - 1) / MIRRORCAM_PLANNER_ALIGNMENT * MIRRORCAM_PLANNER_ALIGNMENT;
}

inline std::uint64_t planner_bytes(std::uint32_t eye_count, std::uint32_t mirrors, std::uint32_t occluders) {
    return room_for<Header>(1) + (eye_count == 1 ? room_for<Rig<1>>(1) : room_for<Rig<2>>(1)) +
           room_for<mc::SceneMirror<Real>>(mirrors) + room_for<mc::Occluder<Real>>(occluders) +
           room_for<mc::Outcome>(mirrors);
}

/// Builds values at `next`, and moves that past them.
template <class Value>
Span<Value> build_at(unsigned char*& next, std::size_t count) {
    next += (alignof(Value) - reinterpret_cast<std::uintptr_t>(next) % alignof(Value)) % alignof(Value);
    const Span<Value> values{reinterpret_cast<Value*>(next), count};
    std::uninitialized_default_construct_n(values.first, count);
    next += count * sizeof(Value);
    return values;
}

/// The memory must have `planner_bytes`.
inline void build_planner(MirrorcamPlanner* memory, std::uint32_t eye_count, std::uint32_t mirrors,
                          std::uint32_t occluders) {
    auto* next = reinterpret_cast<unsigned char*>(memory);
    Header& header = *build_at<Header>(next, 1).first;
    if (eye_count == 1) header.one_eye = build_at<Rig<1>>(next, 1).first;
    if (eye_count == 2) header.two_eyes = build_at<Rig<2>>(next, 1).first;
    header.mirrors = build_at<mc::SceneMirror<Real>>(next, mirrors);
    header.occluders = build_at<mc::Occluder<Real>>(next, occluders);
    header.outcomes = build_at<mc::Outcome>(next, mirrors);
    header.self = &header;
}

/// Calls `use(header, rig)` if the memory holds a planner.
template <class Use>
MirrorcamOutcome with_planner(const MirrorcamPlanner* memory, Use use) {
    if (const MirrorcamOutcome fault = check_address(memory, MIRRORCAM_PLANNER_ALIGNMENT); fault != MIRRORCAM_OK)
        return fault;
    const Header& header = *reinterpret_cast<const Header*>(memory);
    if (header.self != &header) return MIRRORCAM_INVALID_PLANNER;
    return header.one_eye != nullptr ? use(header, *header.one_eye) : use(header, *header.two_eyes);
}

} // namespace
