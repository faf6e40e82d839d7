#pragma once

#include "../../plan/culler.hpp"
#include "objects.hpp"
#include "planner_memory.hpp"
#include "to_c.hpp"

// Culls the caller's objects by a planner, or by a culler, which lies in the caller's memory after a CullerHeader.
namespace {

struct CullerHeader {
    /// The address of `one_eye`. It differs in memory that was never prepared, has been moved, or holds a planner.
    const void* mark = nullptr;
    const mc::Culler<Real, 1>* one_eye = nullptr; ///< Exactly one of `one_eye` and `two_eyes` is set.
    const mc::Culler<Real, 2>* two_eyes = nullptr;
};
static_assert(alignof(CullerHeader) <= MIRRORCAM_PLANNER_ALIGNMENT &&
              std::is_trivially_destructible_v<mc::Culler<Real, 2>>);

template <std::size_t Eyes>
std::size_t culler_bytes() {
    return static_cast<std::size_t>(bytes_for<CullerHeader>(1) + bytes_for<mc::Culler<Real, Eyes>>(1));
}

template <std::size_t Eyes>
MirrorcamOutcome build_culler(MirrorcamCuller* memory, std::size_t size, const PlannerState<Eyes>& state,
                              std::uint32_t* overflows) {
    if (size < culler_bytes<Eyes>()) return MIRRORCAM_INVALID_MEMORY_SIZE;
    auto* cursor = reinterpret_cast<unsigned char*>(memory);
    CullerHeader& header = *construct_array<CullerHeader>(cursor, 1).first;
    mc::Culler<Real, Eyes>& culler = *construct_array<mc::Culler<Real, Eyes>>(cursor, 1).first;
    if constexpr (Eyes == 1)
        header.one_eye = &culler;
    else
        header.two_eyes = &culler;
    header.mark = static_cast<const void*>(&header.one_eye);
    const mc::Outcome outcome = culler.prepare(state.planner, state.occluders);
    if (overflows != nullptr) *overflows = static_cast<std::uint32_t>(culler.overflows());
    return to_c(outcome);
}

template <class Objects>
MirrorcamOutcome cull_by(const MirrorcamPlanner* planner, const Objects& objects, std::uint32_t count,
                         std::uint32_t* masks) {
    return with_plan(
        planner, [&](const auto& state) { return to_c(state.planner.cull(objects, count, state.occluders, masks)); });
}

template <class Objects>
MirrorcamOutcome cull_by(const MirrorcamCuller* culler, const Objects& objects, std::uint32_t count,
                         std::uint32_t* masks) {
    if (const MirrorcamOutcome fault = check_address(culler, MIRRORCAM_PLANNER_ALIGNMENT); fault != MIRRORCAM_OK)
        return fault;
    const CullerHeader& header = *reinterpret_cast<const CullerHeader*>(culler);
    if (header.mark != static_cast<const void*>(&header.one_eye)) return MIRRORCAM_INVALID_CULLER;
    return to_c(header.one_eye != nullptr ? header.one_eye->cull(objects, count, masks)
                                          : header.two_eyes->cull(objects, count, masks));
}

/// `source` is a planner or a culler.
template <class Object, class Source>
MirrorcamOutcome cull_objects(const Source* source, const Real* numbers, std::size_t stride, std::uint32_t count,
                              std::uint32_t* masks) {
    if (const auto fault = first_fault({check_pointer(numbers, count), check_pointer(masks, count)});
        fault != MIRRORCAM_OK)
        return fault;
    std::fill_n(masks, count, 0U);
    constexpr std::size_t size = numbers_in<Object>;
    if (stride % sizeof(Real) != 0 || (stride != 0 && stride < size * sizeof(Real))) return MIRRORCAM_INVALID_ALIGNMENT;
    return cull_by(source, StridedObjects<Object>{numbers, stride != 0 ? stride / sizeof(Real) : size}, count, masks);
}

} // namespace
