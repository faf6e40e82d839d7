// The C interface's one source file. Each function checks its pointers, converts, and calls the C++ library.
#include "../camera/check_camera.hpp"
#include "../gpu/light_block.hpp"
#include "../mirror/mirror_view.hpp"
#include "../mirror/near_cap.hpp"
#include "../plan/picking.hpp"
#include "detail/checks.hpp"
#include "detail/culling.hpp"
#include "detail/paths.hpp"
#include "detail/plans.hpp"
#include "detail/to_c.hpp"

namespace {

/// Stores `cross(portal)`, unless an argument is at fault. `argument_fault` is the outcome of checking the others.
template <class Cross>
MirrorcamOutcome store_crossing(const MirrorcamMirror* portal, MirrorcamOutcome argument_fault,
                                MirrorcamCrossing* crossing, Cross cross) {
    if (const MirrorcamOutcome fault = check_structs(crossing); fault != MIRRORCAM_OK) return fault;
    const MirrorcamOutcome fault = first_fault({check_mirrors(portal), argument_fault});
    *crossing = fault == MIRRORCAM_OK ? to_c(cross(mirror_from(*portal))) : failed_crossing(fault);
    return crossing->outcome;
}

/// The target is uninitialised, so its size comes as an argument and not from its `struct_size`.
template <class Struct>
MirrorcamOutcome store_defaults(const Struct& defaults, Struct* target, std::size_t struct_size) {
    if (const MirrorcamOutcome fault = check_pointer(target); fault != MIRRORCAM_OK) return fault;
    if (struct_size != sizeof(Struct)) return MIRRORCAM_INVALID_STRUCT_SIZE;
    *target = defaults;
    return MIRRORCAM_OK;
}

} // namespace

std::uint32_t mirrorcam_version() {
    return MIRRORCAM_VERSION;
}

const char* mirrorcam_describe(MirrorcamOutcome outcome) {
    switch (outcome) {
    case MIRRORCAM_NOT_COMPUTED:
        return "The planner has no plan; call mirrorcam_plan or mirrorcam_plan_light, and see that it succeeds.";
    case MIRRORCAM_INVALID_POINTER:
        return "A pointer is null, or a mesh has both kinds of indices; give each pointer that the header asks for.";
    case MIRRORCAM_INVALID_ALIGNMENT:
        return "A pointer or a stride is misaligned, or a stride is shorter than one item; put a planner at a multiple "
               "of MIRRORCAM_PLANNER_ALIGNMENT, and numbers at a multiple of their size.";
    case MIRRORCAM_INVALID_STRUCT_SIZE:
        return "A struct_size is unset, or the header is not the library's; set it to the struct's sizeof, in "
               "every element of an array and in the structs that are filled in for you.";
    case MIRRORCAM_INVALID_MEMORY_SIZE:
        return "The memory is too small; give the bytes that mirrorcam_planner_size or mirrorcam_culler_size asks for, "
               "and a planner room for all the scene's mirrors and occluders.";
    case MIRRORCAM_INVALID_PLANNER:
        return "The memory holds no planner, or has been moved; call mirrorcam_planner_init on it.";
    case MIRRORCAM_INVALID_EYE_COUNT:
        return "The number of eyes is not 1 or 2 (for a light, 1), or the scene's is not the planner's; set eye_count "
               "in both.";
    case MIRRORCAM_INVALID_INDEX:
        return "The plan has no pass, mirror or eye with that index; keep it below pass_count, mirror_count or "
               "eye_count.";
    case MIRRORCAM_INVALID_CONSTANT:
        return "A camera's clip, or a mirror's shape or kind, is unknown; use one of the header's constants.";
    case MIRRORCAM_INVALID_CULLER:
        return "The memory holds no culler, or has been moved; call mirrorcam_culler_prepare, and see that it "
               "succeeds.";
    default:
        return mc::describe(enum_from<mc::Outcome>(outcome));
    }
}

std::int32_t mirrorcam_is_invalid(MirrorcamOutcome outcome) {
    const bool only_in_c = outcome >= MIRRORCAM_INVALID_POINTER && outcome <= MIRRORCAM_INVALID_CULLER;
    return only_in_c || mc::is_invalid(enum_from<mc::Outcome>(outcome)) ? 1 : 0;
}

MirrorcamOutcome mirrorcam_check_camera(const MirrorcamCamera* camera) {
    if (const MirrorcamOutcome fault = check_inputs(camera); fault != MIRRORCAM_OK) return fault;
    return to_c(mc::check_camera(camera_from(*camera)));
}

MirrorcamOutcome mirrorcam_mirror_init(MirrorcamMirror* mirror, std::size_t struct_size) {
    return store_defaults(default_mirror(), mirror, struct_size);
}

MirrorcamOutcome mirrorcam_from_mesh(const MirrorcamMesh* mesh, MirrorcamMirror* mirror) {
    if (const auto fault = first_fault({check_structs(mesh), check_structs(mirror)}); fault != MIRRORCAM_OK)
        return fault;
    if (const MirrorcamOutcome fault = check_mesh(*mesh); fault != MIRRORCAM_OK) return fault;
    const auto found = mc::Mirror<Real>::from_mesh(mc::Mat4<Real>(1), positions_of(*mesh), AnyIndices{mesh},
                                                   mc::Vec3<Real>(point_from(mesh->facing)), winding_of(*mesh));
    if (found.outcome() == mc::Outcome::ok) *mirror = with_shape(*mirror, found);
    return to_c(found.outcome());
}

MirrorcamOutcome mirrorcam_panes_of(const MirrorcamMesh* mesh, MirrorcamMirror* panes, std::uint32_t max_panes,
                                    std::uint32_t* pane_count, std::uint32_t* pane_of_triangle) {
    if (const MirrorcamOutcome fault = check_pointer(pane_count); fault != MIRRORCAM_OK) return fault;
    *pane_count = 0;
    MirrorcamOutcome fault = first_fault({check_structs(mesh), check_structs(panes, max_panes),
                                          check_pointer(pane_of_triangle, pane_of_triangle != nullptr ? 1 : 0)});
    if (fault == MIRRORCAM_OK) fault = check_mesh(*mesh);
    if (fault != MIRRORCAM_OK) return fault;
    if (pane_of_triangle != nullptr) std::fill_n(pane_of_triangle, mesh->index_count / 3, MIRRORCAM_NONE);
    const auto add = [&](const mc::Mirror<Real>& pane, const mc::detail::Faces& faces, const mc::detail::Face& face) {
        const std::uint32_t index = (*pane_count)++;
        if (index < max_panes) panes[index] = with_shape(panes[index], pane);
        if (pane_of_triangle != nullptr)
            faces.for_each_triangle(face, [&](std::uint32_t triangle) { pane_of_triangle[triangle] = index; });
    };
    return to_c(
        mc::detail::for_each_pane(mc::Mat4<Real>(1), positions_of(*mesh), AnyIndices{mesh}, winding_of(*mesh), add));
}

MirrorcamOutcome mirrorcam_occluder_mesh_create(const MirrorcamMesh* mesh, MirrorcamOccluderMesh** made) {
    if (const MirrorcamOutcome fault = check_pointer(made); fault != MIRRORCAM_OK) return fault;
    *made = nullptr;
    MirrorcamOutcome outcome = check_structs(mesh);
    if (outcome == MIRRORCAM_OK && mesh->index_count > 0) outcome = check_mesh(*mesh);
    if (outcome != MIRRORCAM_OK) return outcome;
    auto* block = static_cast<unsigned char*>(std::malloc(sizeof(MeshArrays) + alignof(MeshArrays)));
    if (block == nullptr) return MIRRORCAM_INVALID_MESH_SIZE;
    MeshArrays& arrays = *new (aligned_for<MeshArrays>(block)) MeshArrays;
    *made = reinterpret_cast<MirrorcamOccluderMesh*>(block);
    outcome = to_c(arrays.build(positions_of(*mesh), AnyIndices{mesh}, winding_of(*mesh)));
    if (outcome != MIRRORCAM_OK) mirrorcam_occluder_mesh_destroy(std::exchange(*made, nullptr));
    return outcome;
}

void mirrorcam_occluder_mesh_destroy(MirrorcamOccluderMesh* mesh) {
    if (mesh != nullptr) aligned_for<MeshArrays>(reinterpret_cast<unsigned char*>(mesh))->~MeshArrays();
    std::free(mesh);
}

MirrorcamOutcome mirrorcam_mirror_view(const MirrorcamCamera* camera, const MirrorcamMirror* mirror,
                                       const MirrorcamReal block_origin[3], MirrorcamView* view) {
    if (const MirrorcamOutcome fault = check_structs(view); fault != MIRRORCAM_OK) return fault;
    const auto fault = first_fault({check_inputs(camera), check_mirrors(mirror), check_origin(block_origin)});
    if (fault != MIRRORCAM_OK) {
        *view = failed_view(fault);
        return fault;
    }
    const auto result = mc::mirror_view(camera_from(*camera), mirror_from(*mirror), options_from(*mirror));
    *view = to_c(result, origin_from(block_origin), 1);
    return to_c(result.outcome());
}

MirrorcamOutcome mirrorcam_crossing(const MirrorcamMirror* portal, const MirrorcamReal from[3],
                                    const MirrorcamReal to[3], MirrorcamCrossing* crossing) {
    return mirrorcam_moving_crossing(portal, portal, from, to, crossing);
}

MirrorcamOutcome mirrorcam_moving_crossing(const MirrorcamMirror* portal_before, const MirrorcamMirror* portal_now,
                                           const MirrorcamReal from[3], const MirrorcamReal to[3],
                                           MirrorcamCrossing* crossing) {
    const auto cross = [&](const auto& glass) {
        return mc::crossing(plain_glass_from(*portal_before), glass, point_from(from), point_from(to));
    };
    const auto fault = first_fault({check_inputs(portal_before), check_pointer(from), check_pointer(to)});
    return store_crossing(portal_now, fault, crossing, cross);
}

MirrorcamOutcome mirrorcam_sphere_crossing(const MirrorcamMirror* portal, const MirrorcamReal center[3],
                                           MirrorcamReal radius, MirrorcamCrossing* crossing) {
    return mirrorcam_sphere_crossing_after(portal, center, radius, nullptr, crossing);
}

MirrorcamOutcome mirrorcam_sphere_crossing_after(const MirrorcamMirror* portal, const MirrorcamReal center[3],
                                                 MirrorcamReal radius, const MirrorcamCrossing* previous,
                                                 MirrorcamCrossing* crossing) {
    const auto cross = [&](const auto& glass) {
        return mc::crossing(glass, mc::Sphere<Real>{point_from(center), radius}, crossing_from(previous));
    };
    const auto fault = first_fault({check_pointer(center), check_structs(previous, previous != nullptr ? 1 : 0)});
    return store_crossing(portal, fault, crossing, cross);
}

MirrorcamOutcome mirrorcam_near_cap(const MirrorcamCamera* camera, const MirrorcamMirror* portal,
                                    MirrorcamReal corners[MIRRORCAM_MAX_OUTLINE * 3], std::uint32_t* corner_count) {
    if (const MirrorcamOutcome fault = check_pointer(corner_count); fault != MIRRORCAM_OK) return fault;
    *corner_count = 0;
    const MirrorcamOutcome fault = first_fault({check_inputs(camera), check_mirrors(portal), check_pointer(corners)});
    if (fault != MIRRORCAM_OK) return fault;
    const auto cap = mc::near_cap(camera_from(*camera), mirror_from(*portal));
    if (!cap) return to_c(cap.outcome());
    for (std::size_t i = 0; i < cap->size(); ++i) put((*cap)[i], corners + 3 * i);
    *corner_count = static_cast<std::uint32_t>(cap->size());
    return MIRRORCAM_OK;
}

std::size_t mirrorcam_planner_size(std::uint32_t eye_count, std::uint32_t max_mirrors, std::uint32_t max_occluders) {
    if (!is_eye_count(eye_count)) return 0;
    const std::uint64_t bytes = planner_bytes(eye_count, max_mirrors, max_occluders);
    return bytes <= mc::unlimited<std::size_t> ? static_cast<std::size_t>(bytes) : 0;
}

MirrorcamOutcome mirrorcam_planner_init(MirrorcamPlanner* planner, std::size_t size, std::uint32_t eye_count,
                                        std::uint32_t max_mirrors, std::uint32_t max_occluders) {
    if (const MirrorcamOutcome fault = clear_header<PlannerHeader>(planner, size); fault != MIRRORCAM_OK) return fault;
    if (!is_eye_count(eye_count)) return MIRRORCAM_INVALID_EYE_COUNT;
    if (size < planner_bytes(eye_count, max_mirrors, max_occluders)) return MIRRORCAM_INVALID_MEMORY_SIZE;
    build_planner(planner, eye_count, max_mirrors, max_occluders);
    return MIRRORCAM_OK;
}

MirrorcamOutcome mirrorcam_scene_init(MirrorcamScene* scene, std::size_t struct_size) {
    return store_defaults(default_scene(), scene, struct_size);
}

MirrorcamOutcome mirrorcam_plan(MirrorcamPlanner* planner, const MirrorcamScene* scene, MirrorcamPlan* plan) {
    const auto for_camera = [scene](auto& own, const auto& eyes, const auto& mirrors, const auto& occluders,
                                    const auto&... rest) -> const auto& {
        if (scene->filter == nullptr) return own.plan(eyes, mirrors, occluders, rest...);
        return own.plan(eyes, mirrors, occluders, CFilter{scene->filter, scene->filter_user}, rest...);
    };
    return store_plan(planner, scene, plan, [&](const PlannerHeader& header, auto& state) {
        return plan_scene(*scene, header, state, for_camera);
    });
}

MirrorcamOutcome mirrorcam_get_pass(const MirrorcamPlanner* planner, std::uint32_t index,
                                    const MirrorcamReal block_origin[3], MirrorcamPass* pass, MirrorcamView* views) {
    return with_planner(planner, [&](const PlannerHeader& header, const auto& state) {
        return read_pass(header, state, index, block_origin, pass, views);
    });
}

MirrorcamOutcome mirrorcam_find_pass(const MirrorcamPlanner* planner, std::uint32_t parent, std::uint32_t mirror,
                                     std::uint32_t* index) {
    if (const MirrorcamOutcome fault = check_pointer(index); fault != MIRRORCAM_OK) return fault;
    *index = MIRRORCAM_NONE;
    return ask_plan(planner, parent, mirror,
                    [&](const auto& plan, auto inside) { *index = to_c(plan.find(inside, mirror)); });
}

MirrorcamOutcome mirrorcam_leaves_out(const MirrorcamPlanner* planner, std::uint32_t pass, std::uint32_t mirror,
                                      std::int32_t* is_left_out) {
    if (const MirrorcamOutcome fault = check_pointer(is_left_out); fault != MIRRORCAM_OK) return fault;
    *is_left_out = 0;
    return ask_plan(planner, pass, mirror,
                    [&](const auto& plan, auto inside) { *is_left_out = plan.leaves_out(inside, mirror) ? 1 : 0; });
}

MirrorcamOutcome mirrorcam_visibility_origin(const MirrorcamPlanner* planner, std::uint32_t pass, std::uint32_t eye,
                                             std::uint32_t mirror, MirrorcamReal origin[3]) {
    if (const MirrorcamOutcome fault = check_pointer(origin); fault != MIRRORCAM_OK) return fault;
    put(mc::Vec3<Real>(0), origin);
    return with_plan(planner, [&](const auto& state) {
        if (pass >= state.plan->size() || eye >= state.eye_count || !(*state.plan)[pass].mirrors.contains(mirror))
            return MIRRORCAM_INVALID_INDEX;
        const auto& view = (*state.plan)[pass].views[eye];
        if (!view) return to_c(view.outcome());
        const auto point = mc::visibility_origin(*view, state.mirrors.first[mirror].mirror);
        if (point) put(*point, origin);
        return to_c(point.outcome());
    });
}

MirrorcamOutcome mirrorcam_latch(MirrorcamPlanner* planner, const MirrorcamCamera* eyes) {
    return with_planner(planner, [&](const PlannerHeader&, auto& state) { return latch_eyes(eyes, state); });
}

MirrorcamOutcome mirrorcam_cull_boxes(const MirrorcamPlanner* planner, const MirrorcamReal* boxes, std::size_t stride,
                                      std::uint32_t count, std::uint32_t* masks) {
    return cull_objects<mc::Box<Real>>(planner, boxes, stride, count, masks);
}

MirrorcamOutcome mirrorcam_cull_spheres(const MirrorcamPlanner* planner, const MirrorcamReal* spheres,
                                        std::size_t stride, std::uint32_t count, std::uint32_t* masks) {
    return cull_objects<mc::Sphere<Real>>(planner, spheres, stride, count, masks);
}

std::size_t mirrorcam_culler_size(std::uint32_t eye_count) {
    if (!is_eye_count(eye_count)) return 0;
    return eye_count == 1 ? culler_bytes<1>() : culler_bytes<2>();
}

MirrorcamOutcome mirrorcam_culler_prepare(MirrorcamCuller* culler, std::size_t size, const MirrorcamPlanner* planner,
                                          std::uint32_t* overflows) {
    if (const MirrorcamOutcome fault = clear_header<CullerHeader>(culler, size); fault != MIRRORCAM_OK) return fault;
    if (const auto fault = check_pointer(overflows, overflows != nullptr ? 1 : 0); fault != MIRRORCAM_OK) return fault;
    if (overflows != nullptr) *overflows = 0;
    return with_plan(planner, [&](const auto& state) { return build_culler(culler, size, state, overflows); });
}

MirrorcamOutcome mirrorcam_culler_boxes(const MirrorcamCuller* culler, const MirrorcamReal* boxes, std::size_t stride,
                                        std::uint32_t count, std::uint32_t* masks) {
    return cull_objects<mc::Box<Real>>(culler, boxes, stride, count, masks);
}

MirrorcamOutcome mirrorcam_culler_spheres(const MirrorcamCuller* culler, const MirrorcamReal* spheres,
                                          std::size_t stride, std::uint32_t count, std::uint32_t* masks) {
    return cull_objects<mc::Sphere<Real>>(culler, spheres, stride, count, masks);
}

MirrorcamOutcome mirrorcam_atlas_blocks(const MirrorcamPlanner* planner, std::uint32_t eye,
                                        const MirrorcamReal block_origin[3], MirrorcamAtlasUniforms* blocks) {
    return with_plan(planner, [&](const auto& state) -> MirrorcamOutcome {
        const auto fault = first_fault({check_origin(block_origin), check_pointer(blocks, state.plan->size())});
        if (fault != MIRRORCAM_OK) return fault;
        if (eye >= state.eye_count) return MIRRORCAM_INVALID_INDEX;
        for (std::size_t index = 0; index < state.plan->size(); ++index) {
            const mc::MirrorAtlasUniforms block = mc::atlas_block(*state.plan, index, eye, origin_from(block_origin));
            std::memcpy(blocks + index, &block, sizeof(block));
        }
        return MIRRORCAM_OK;
    });
}

MirrorcamOutcome mirrorcam_glass_table(const MirrorcamPlanner* planner, MirrorcamGlassPasses* table) {
    return with_plan(planner, [&](const auto& state) {
        const MirrorcamOutcome fault = check_pointer(table, state.mirrors.count);
        if (fault != MIRRORCAM_OK) return fault;
        return to_c(mc::glass_table(*state.plan, Span<MirrorcamGlassPasses>{table, state.mirrors.count}));
    });
}

MirrorcamOutcome mirrorcam_bounce_mask(const MirrorcamPlanner* planner, std::int32_t bounces, std::uint32_t* mask) {
    if (const MirrorcamOutcome fault = check_pointer(mask); fault != MIRRORCAM_OK) return fault;
    *mask = 0;
    return with_plan(planner, [&](const auto& state) {
        *mask = mc::bounce_mask(*state.plan, bounces);
        return MIRRORCAM_OK;
    });
}

MirrorcamOutcome mirrorcam_child_mask(const MirrorcamPlanner* planner, std::uint32_t parent, std::uint32_t* mask) {
    if (const MirrorcamOutcome fault = check_pointer(mask); fault != MIRRORCAM_OK) return fault;
    *mask = 0;
    return with_plan(planner, [&](const auto& state) {
        if (!has_pass(state, parent)) return MIRRORCAM_INVALID_INDEX;
        *mask = mc::child_mask(*state.plan, pass_from(parent));
        return MIRRORCAM_OK;
    });
}

MirrorcamOutcome mirrorcam_plan_light(MirrorcamPlanner* planner, const MirrorcamScene* scene, MirrorcamPlan* plan) {
    const auto for_light = [](auto& own, const auto& eyes, const auto&... rest) -> const auto& {
        return mc::plan_light(own, eyes[0], rest...);
    };
    return store_plan(planner, scene, plan, [&](const PlannerHeader& header, auto& state) -> MirrorcamOutcome {
        if constexpr (has_one_eye<decltype(state)>) return plan_scene(*scene, header, state, for_light);
        return MIRRORCAM_INVALID_EYE_COUNT;
    });
}

MirrorcamOutcome mirrorcam_light_blocks(const MirrorcamPlanner* planner, const MirrorcamReal block_origin[3],
                                        MirrorcamLightUniforms* blocks) {
    return with_plan(planner, [&](const auto& state) -> MirrorcamOutcome {
        const Span<MirrorcamLightUniforms> room{blocks, state.plan->size()};
        const auto fault = first_fault({check_origin(block_origin), check_pointer(blocks, room.count)});
        if (fault != MIRRORCAM_OK) return fault;
        if constexpr (has_one_eye<decltype(state)>)
            return to_c(mc::light_blocks(*state.plan, state.mirrors, room, origin_from(block_origin)));
        return MIRRORCAM_INVALID_EYE_COUNT;
    });
}

MirrorcamOutcome mirrorcam_for_each_path(MirrorcamPlanner* planner, const MirrorcamScene* scene,
                                         const MirrorcamReal from[3], const MirrorcamReal to[3],
                                         std::int32_t max_bounces, MirrorcamPathVisitor visit, void* user) {
    if (visit == nullptr) return MIRRORCAM_INVALID_POINTER;
    if (const auto fault = first_fault({check_pointer(from), check_pointer(to)}); fault != MIRRORCAM_OK) return fault;
    return with_scene(planner, scene, [&](const auto& mirrors, const auto& occluders) {
        return to_c(mc::for_each_path(point_from(from), point_from(to), mirrors, occluders, max_bounces,
                                      CVisitor{visit, user}));
    });
}

MirrorcamOutcome mirrorcam_follow_ray(MirrorcamPlanner* planner, const MirrorcamScene* scene,
                                      const MirrorcamReal origin[3], const MirrorcamReal direction[3],
                                      std::int32_t max_bounces, MirrorcamLeg* legs, std::uint32_t* leg_count) {
    if (const MirrorcamOutcome fault = check_pointer(leg_count); fault != MIRRORCAM_OK) return fault;
    *leg_count = 0;
    const MirrorcamOutcome fault = first_fault({check_pointer(origin), check_pointer(direction), check_pointer(legs)});
    if (fault != MIRRORCAM_OK) return fault;
    return with_scene(planner, scene, [&](const auto& mirrors, const auto& occluders) {
        const mc::Ray<Real> ray{point_from(origin), point_from(direction)};
        const auto path = mc::follow_ray(ray, mirrors, occluders, max_bounces);
        if (path) *leg_count = put_legs(*path, legs);
        return to_c(path.outcome());
    });
}
