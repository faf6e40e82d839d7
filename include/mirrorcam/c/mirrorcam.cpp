// The C interface's one source file. Each function checks its pointers, converts, and calls its twin in C++.
#include "../mirror/near_cap.hpp"
#include "detail/planner_memory.hpp"
#include "detail/to_c.hpp"

namespace {

template <std::size_t Eyes>
std::array<mc::Camera<Real>, Eyes> eyes_from(const MirrorcamCamera* given) {
    std::array<mc::Camera<Real>, Eyes> eyes;
    for (std::size_t eye = 0; eye < Eyes; ++eye) eyes[eye] = camera_from(load(given, eye));
    return eyes;
}

template <std::size_t Eyes>
void keep_shader_origins(const MirrorcamCamera* eyes, Rig<Eyes>& rig) {
    for (std::size_t eye = 0; eye < Eyes; ++eye) rig.shader_origins[eye] = point_from(load(eyes, eye).shader_origin);
}

MirrorcamOutcome check_mesh(const MirrorcamMesh& mesh) {
    if (mesh.position_stride % sizeof(float) != 0) return MIRRORCAM_INVALID_ALIGNMENT;
    if (mesh.position_stride != 0 && mesh.position_stride < 3 * sizeof(float)) return MIRRORCAM_INVALID_ARGUMENT;
    if (mesh.indices16 != nullptr && mesh.indices32 != nullptr) return MIRRORCAM_INVALID_MESH_INDICES;
    return first_fault({check_numbers(mesh.positions),
                        mesh.indices16 != nullptr ? check_numbers(mesh.indices16) : check_numbers(mesh.indices32)});
}

MirrorcamOutcome check_scene(const MirrorcamScene& scene, const Header& header, std::size_t eye_count) {
    if (scene.eye_count != eye_count) return MIRRORCAM_INVALID_EYE_COUNT;
    if (scene.mirror_count > header.mirrors.count || scene.occluder_count > header.occluders.count)
        return MIRRORCAM_INVALID_MEMORY_SIZE;
    return first_fault({check_structs(scene.eyes, eye_count), check_structs(scene.mirrors, scene.mirror_count),
                        check_numbers(scene.occluders, scene.occluder_count),
                        check_numbers(scene.outcomes, scene.outcomes != nullptr ? scene.mirror_count : 0)});
}

template <std::size_t Eyes>
MirrorcamOutcome plan_scene(const MirrorcamScene& scene, const Header& header, Rig<Eyes>& rig) {
    if (const MirrorcamOutcome fault = check_scene(scene, header, Eyes); fault != MIRRORCAM_OK) return fault;
    const Span<mc::SceneMirror<Real>> mirrors{header.mirrors.first, scene.mirror_count};
    const Span<mc::Occluder<Real>> occluders{header.occluders.first, scene.occluder_count};
    for (std::size_t i = 0; i < mirrors.count; ++i) mirrors.first[i] = scene_mirror_from(load(scene.mirrors, i));
    for (std::size_t i = 0; i < occluders.count; ++i) occluders.first[i] = occluder_from(scene.occluders + 9 * i);

    if (scene.after_cut != 0) rig.planner.reset();
    const auto& plan =
        rig.planner.plan(eyes_from<Eyes>(scene.eyes), mirrors, occluders, budget_from(scene), header.outcomes);
    if (plan) rig.plan = &*plan;
    keep_shader_origins(scene.eyes, rig);
    if (scene.outcomes != nullptr) {
        for (std::size_t i = 0; i < mirrors.count; ++i) scene.outcomes[i] = to_c(header.outcomes.first[i]);
    }
    return to_c(plan.outcome());
}

template <std::size_t Eyes>
MirrorcamOutcome read_pass(const Rig<Eyes>& rig, std::uint32_t index, MirrorcamPass* pass, MirrorcamView* views) {
    if (const auto fault = first_fault({check_structs(pass), check_structs(views, Eyes)}); fault != MIRRORCAM_OK)
        return fault;
    if (rig.plan == nullptr) return MIRRORCAM_NOT_COMPUTED;
    if (index >= rig.plan->size()) return MIRRORCAM_INVALID_INDEX;
    const mc::Pass<Real, Eyes>& found = (*rig.plan)[index];
    store(to_c(found), pass);
    for (std::size_t eye = 0; eye < Eyes; ++eye)
        store(to_c(found.views[eye], rig.shader_origins[eye], found.weight), views, eye);
    return MIRRORCAM_OK;
}

template <std::size_t Eyes>
MirrorcamOutcome latch_eyes(const MirrorcamCamera* eyes, Rig<Eyes>& rig) {
    if (const MirrorcamOutcome fault = check_structs(eyes, Eyes); fault != MIRRORCAM_OK) return fault;
    if (rig.plan == nullptr) return MIRRORCAM_NOT_COMPUTED;
    const mc::Outcome outcome = rig.planner.latch(eyes_from<Eyes>(eyes));
    if (outcome == mc::Outcome::ok) keep_shader_origins(eyes, rig);
    return to_c(outcome);
}

} // namespace

const char* mirrorcam_describe(MirrorcamOutcome outcome) {
    switch (outcome) {
    case MIRRORCAM_INVALID_POINTER:
        return "A pointer is null; only a scene's outcomes, and an array whose count is zero, may be.";
    case MIRRORCAM_INVALID_ALIGNMENT:
        return "A pointer or a stride is misaligned; put a planner at a multiple of MIRRORCAM_PLANNER_ALIGNMENT, and "
               "numbers at a multiple of their size.";
    case MIRRORCAM_INVALID_STRUCT_SIZE:
        return "A struct_size is unset, or from a newer header than the library's; set it to the struct's sizeof, in "
               "every element of an array and in the structs that are filled in for you.";
    case MIRRORCAM_INVALID_MEMORY_SIZE:
        return "The planner's memory is too small; give mirrorcam_planner_init the bytes that mirrorcam_planner_size "
               "asks for, with room for all the scene's mirrors and occluders.";
    case MIRRORCAM_INVALID_PLANNER:
        return "The memory holds no planner, or has been moved; call mirrorcam_planner_init on it.";
    case MIRRORCAM_INVALID_EYE_COUNT:
        return "The number of eyes is not 1 or 2, or the scene's is not the planner's; set eye_count in both.";
    case MIRRORCAM_INVALID_INDEX:
        return "The plan has no pass with that index; keep it below pass_count.";
    default:
        return mc::describe(enum_from<mc::Outcome>(outcome));
    }
}

std::int32_t mirrorcam_is_invalid(MirrorcamOutcome outcome) {
    const bool only_in_c = outcome >= MIRRORCAM_INVALID_POINTER && outcome <= MIRRORCAM_INVALID_INDEX;
    return only_in_c || mc::is_invalid(enum_from<mc::Outcome>(outcome)) ? 1 : 0;
}

MirrorcamOutcome mirrorcam_from_mesh(const MirrorcamMesh* mesh, MirrorcamMirror* mirror) {
    if (const auto fault = first_fault({check_structs(mesh), check_structs(mirror)}); fault != MIRRORCAM_OK)
        return fault;
    if (const MirrorcamOutcome fault = check_mesh(load(mesh)); fault != MIRRORCAM_OK) return fault;
    const mc::Mirror<float> found = mirror_from(load(mesh));
    if (const auto& glass = mc::detail::glass_of(found)) store(reshaped(load(mirror), *glass), mirror);
    return to_c(found.outcome());
}

MirrorcamOutcome mirrorcam_mirror_view(const MirrorcamCamera* camera, const MirrorcamMirror* mirror,
                                       MirrorcamView* view) {
    if (const MirrorcamOutcome fault = check_structs(view); fault != MIRRORCAM_OK) return fault;
    if (const auto fault = first_fault({check_structs(camera), check_structs(mirror)}); fault != MIRRORCAM_OK) {
        store(failed_view(fault), view);
        return fault;
    }
    const MirrorcamCamera eye = load(camera);
    const MirrorcamMirror glass = load(mirror);
    const auto result = mc::mirror_view(camera_from(eye), mirror_from(glass), options_from(glass));
    store(to_c(result, point_from(eye.shader_origin), 1), view);
    return to_c(result.outcome());
}

MirrorcamOutcome mirrorcam_crossing(const MirrorcamMirror* portal, const MirrorcamReal from[3],
                                    const MirrorcamReal to[3], MirrorcamCrossing* crossing) {
    if (const MirrorcamOutcome fault = check_structs(crossing); fault != MIRRORCAM_OK) return fault;
    MirrorcamCrossing result{};
    result.outcome = first_fault({check_structs(portal), check_numbers(from), check_numbers(to)});
    if (result.outcome == MIRRORCAM_OK)
        result = to_c(mc::crossing(mirror_from(load(portal)), point_from(from), point_from(to)));
    store(result, crossing);
    return result.outcome;
}

MirrorcamOutcome mirrorcam_near_cap(const MirrorcamCamera* camera, const MirrorcamMirror* portal,
                                    MirrorcamReal corners[MIRRORCAM_MAX_OUTLINE * 3], std::uint32_t* corner_count) {
    if (const MirrorcamOutcome fault = check_numbers(corner_count); fault != MIRRORCAM_OK) return fault;
    *corner_count = 0;
    const MirrorcamOutcome fault = first_fault({check_structs(camera), check_structs(portal), check_numbers(corners)});
    if (fault != MIRRORCAM_OK) return fault;
    const auto cap = mc::near_cap(camera_from(load(camera)), mirror_from(load(portal)));
    if (!cap) return to_c(cap.outcome());
    for (std::size_t i = 0; i < cap->size(); ++i) put((*cap)[i], corners + 3 * i);
    *corner_count = static_cast<std::uint32_t>(cap->size());
    return MIRRORCAM_OK;
}

std::size_t mirrorcam_planner_size(std::uint32_t eye_count, std::uint32_t max_mirrors, std::uint32_t max_occluders) {
    if (eye_count != 1 && eye_count != 2) return 0;
    const std::uint64_t bytes = planner_bytes(eye_count, max_mirrors, max_occluders);
    return bytes <= mc::unlimited<std::size_t> ? static_cast<std::size_t>(bytes) : 0;
}

MirrorcamOutcome mirrorcam_planner_init(MirrorcamPlanner* planner, std::size_t size, std::uint32_t eye_count,
                                        std::uint32_t max_mirrors, std::uint32_t max_occluders) {
    if (const MirrorcamOutcome fault = check_address(planner, MIRRORCAM_PLANNER_ALIGNMENT); fault != MIRRORCAM_OK)
        return fault;
    // Whatever planner was here ends, even if no new one fits.
    std::memset(reinterpret_cast<unsigned char*>(planner), 0, mc::detail::lesser(size, sizeof(Header)));
    if (eye_count != 1 && eye_count != 2) return MIRRORCAM_INVALID_EYE_COUNT;
    if (size < planner_bytes(eye_count, max_mirrors, max_occluders)) return MIRRORCAM_INVALID_MEMORY_SIZE;
    build_planner(planner, eye_count, max_mirrors, max_occluders);
    return MIRRORCAM_OK;
}

MirrorcamOutcome mirrorcam_plan(MirrorcamPlanner* planner, const MirrorcamScene* scene, MirrorcamPlan* plan) {
    const MirrorcamOutcome no_room = check_structs(plan);
    if (no_room == MIRRORCAM_OK) store(empty_plan(), plan);
    return with_planner(planner, [&](const Header& header, auto& rig) {
        rig.plan = nullptr;
        MirrorcamOutcome outcome = first_fault({check_structs(scene), no_room});
        if (outcome == MIRRORCAM_OK) outcome = plan_scene(load(scene), header, rig);
        if (outcome == MIRRORCAM_OK) store(to_c(*rig.plan), plan);
        return outcome;
    });
}

MirrorcamOutcome mirrorcam_get_pass(const MirrorcamPlanner* planner, std::uint32_t index, MirrorcamPass* pass,
                                    MirrorcamView* views) {
    return with_planner(planner, [&](const Header&, const auto& rig) { return read_pass(rig, index, pass, views); });
}

MirrorcamOutcome mirrorcam_find_pass(const MirrorcamPlanner* planner, std::uint32_t parent, std::uint32_t mirror,
                                     std::uint32_t* index) {
    if (const MirrorcamOutcome fault = check_numbers(index); fault != MIRRORCAM_OK) return fault;
    *index = MIRRORCAM_NONE;
    return with_planner(planner, [&](const Header&, const auto& rig) -> MirrorcamOutcome {
        if (rig.plan == nullptr) return MIRRORCAM_NOT_COMPUTED;
        if (parent != MIRRORCAM_NONE && parent >= rig.plan->size()) return MIRRORCAM_INVALID_INDEX;
        *index = to_c(parent == MIRRORCAM_NONE ? rig.plan->find(std::nullopt, mirror) : rig.plan->find(parent, mirror));
        return MIRRORCAM_OK;
    });
}

MirrorcamOutcome mirrorcam_latch(MirrorcamPlanner* planner, const MirrorcamCamera* eyes) {
    return with_planner(planner, [&](const Header&, auto& rig) { return latch_eyes(eyes, rig); });
}
