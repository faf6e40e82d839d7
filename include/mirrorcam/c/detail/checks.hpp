#pragma once

#include "from_c.hpp"
#include "structs.hpp"

// The mistakes that C allows and C++ does not. The library names all the others.
namespace {

inline bool has_known_constants(const MirrorcamCamera& camera) {
    return camera.clip < 2 * MIRRORCAM_CLIP_NDC_Y_DOWN;
}

inline bool has_known_constants(const MirrorcamMirror& mirror) {
    return mirror.shape <= MIRRORCAM_SHAPE_UNBOUNDED && mirror.kind <= MIRRORCAM_KIND_CONVEX;
}

/// For cameras and mirrors. Must succeed before they are converted.
template <class Struct>
MirrorcamOutcome check_inputs(const Struct* structs, std::size_t count = 1) {
    if (const MirrorcamOutcome fault = check_structs(structs, count); fault != MIRRORCAM_OK) return fault;
    for (std::size_t index = 0; index < count; ++index) {
        if (!has_known_constants(load(structs, index))) return MIRRORCAM_INVALID_CONSTANT;
    }
    return MIRRORCAM_OK;
}

inline MirrorcamOutcome check_origin(const Real* origin) {
    if (origin == nullptr) return MIRRORCAM_OK;
    if (const MirrorcamOutcome fault = check_numbers(origin); fault != MIRRORCAM_OK) return fault;
    return mc::detail::usable(point_from(origin)) ? MIRRORCAM_OK : MIRRORCAM_INVALID_ARGUMENT;
}

inline MirrorcamOutcome check_mesh(const MirrorcamMesh& mesh) {
    const std::size_t stride = mesh.position_stride;
    if (stride % sizeof(float) != 0 || (stride != 0 && stride < 3 * sizeof(float))) return MIRRORCAM_INVALID_ALIGNMENT;
    if (mesh.indices16 != nullptr && mesh.indices32 != nullptr) return MIRRORCAM_INVALID_POINTER;
    return first_fault({check_numbers(mesh.positions),
                        mesh.indices16 != nullptr ? check_numbers(mesh.indices16) : check_numbers(mesh.indices32)});
}

inline MirrorcamOutcome check_arrays(const MirrorcamScene& scene) {
    return first_fault({check_inputs(scene.eyes, scene.eye_count), check_inputs(scene.mirrors, scene.mirror_count),
                        check_numbers(scene.occluders, scene.occluder_count),
                        check_numbers(scene.outcomes, scene.outcomes != nullptr ? scene.mirror_count : 0)});
}

} // namespace
