#pragma once

#include "from_c.hpp"

#include <cstddef>
#include <cstdint>
#include <initializer_list>

// Checks for the mistakes that C allows and C++ does not. The C++ library reports all other bad input.
namespace {

inline MirrorcamOutcome first_fault(std::initializer_list<MirrorcamOutcome> outcomes) {
    for (const MirrorcamOutcome outcome : outcomes) {
        if (outcome != MIRRORCAM_OK) return outcome;
    }
    return MIRRORCAM_OK;
}

inline MirrorcamOutcome check_address(const void* address, std::size_t alignment) {
    if (address == nullptr) return MIRRORCAM_INVALID_POINTER;
    return reinterpret_cast<std::uintptr_t>(address) % alignment == 0 ? MIRRORCAM_OK : MIRRORCAM_INVALID_ALIGNMENT;
}

/// The pointer to an empty array may be null.
template <class Value>
MirrorcamOutcome check_pointer(const Value* values, std::size_t count = 1) {
    if (count == 0) return MIRRORCAM_OK;
    return check_address(static_cast<const void*>(values), alignof(Value));
}

/// Must succeed before the structs are read or written. A program that was built with another release's header may
/// have structs of another size.
template <class Struct>
MirrorcamOutcome check_structs(const Struct* structs, std::size_t count = 1) {
    if (const MirrorcamOutcome fault = check_pointer(structs, count); fault != MIRRORCAM_OK) return fault;
    for (std::size_t index = 0; index < count; ++index) {
        if (structs[index].struct_size != sizeof(Struct)) return MIRRORCAM_INVALID_STRUCT_SIZE;
    }
    return MIRRORCAM_OK;
}

inline bool has_known_constants(const MirrorcamCamera& camera) {
    return camera.clip < 2 * MIRRORCAM_CLIP_NDC_Y_DOWN;
}

inline bool has_known_constants(const MirrorcamMirror& mirror) {
    return mirror.shape <= MIRRORCAM_SHAPE_PANE && mirror.kind <= MIRRORCAM_KIND_CONVEX;
}

/// Must succeed before cameras or mirrors are converted to C++.
template <class Struct>
MirrorcamOutcome check_inputs(const Struct* structs, std::size_t count = 1) {
    if (const MirrorcamOutcome fault = check_structs(structs, count); fault != MIRRORCAM_OK) return fault;
    for (std::size_t index = 0; index < count; ++index) {
        if (!has_known_constants(structs[index])) return MIRRORCAM_INVALID_CONSTANT;
    }
    return MIRRORCAM_OK;
}

/// The same, and for the glass at each portal's exit.
inline MirrorcamOutcome check_mirrors(const MirrorcamMirror* mirrors, std::size_t count = 1) {
    MirrorcamOutcome outcome = check_inputs(mirrors, count);
    for (std::size_t index = 0; index < count && outcome == MIRRORCAM_OK; ++index) {
        const MirrorcamMirror& mirror = mirrors[index];
        if (mirror.kind == MIRRORCAM_KIND_PORTAL && mirror.exit_mirror != nullptr)
            outcome = check_inputs(mirror.exit_mirror);
    }
    return outcome;
}

/// The origin of the uniform blocks is optional, so null is no fault.
inline MirrorcamOutcome check_origin(const Real* origin) {
    if (origin == nullptr) return MIRRORCAM_OK;
    if (const MirrorcamOutcome fault = check_pointer(origin); fault != MIRRORCAM_OK) return fault;
    return mc::detail::usable(point_from(origin)) ? MIRRORCAM_OK : MIRRORCAM_INVALID_ARGUMENT;
}

inline MirrorcamOutcome check_mesh(const MirrorcamMesh& mesh) {
    const std::size_t stride = mesh.position_stride;
    if (stride % sizeof(float) != 0 || (stride != 0 && stride < 3 * sizeof(float))) return MIRRORCAM_INVALID_ALIGNMENT;
    if (mesh.indices16 != nullptr && mesh.indices32 != nullptr) return MIRRORCAM_INVALID_POINTER;
    return first_fault({check_pointer(mesh.positions),
                        mesh.indices16 != nullptr ? check_pointer(mesh.indices16) : check_pointer(mesh.indices32)});
}

inline MirrorcamOutcome check_arrays(const MirrorcamScene& scene) {
    return first_fault({check_mirrors(scene.mirrors, scene.mirror_count),
                        check_pointer(scene.occluders, scene.occluder_count),
                        check_structs(scene.mesh_occluders, scene.mesh_occluder_count),
                        check_pointer(scene.outcomes, scene.outcomes != nullptr ? scene.mirror_count : 0)});
}

} // namespace
