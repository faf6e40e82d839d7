#include "arguments.hpp"
#include "promises.hpp"

#include <mirrorcam/c/mirrorcam.h>

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

namespace fuzz {
namespace {

template <class Struct>
Struct any_struct(Input& input) {
    Struct value{};
    if constexpr (std::is_same_v<Struct, MirrorcamMirror>) mirrorcam_mirror_init(&value, sizeof(value));
    if constexpr (std::is_same_v<Struct, MirrorcamScene>) mirrorcam_scene_init(&value, sizeof(value));
    value.struct_size = input(std::uint32_t{sizeof(Struct)});
    return value;
}

template <class Values, class Number>
void write(const Values& values, Number* out) {
    std::copy_n(glm::value_ptr(values), sizeof(Values) / sizeof(Number), out);
}

std::uint32_t any_constant(Input& input, std::size_t count) {
    return input(static_cast<std::uint32_t>(input.random().index(count)));
}

MirrorcamCamera any_c_camera(Input& input) {
    auto camera = any_struct<MirrorcamCamera>(input);
    camera.clip = input(std::uint32_t{MIRRORCAM_CLIP_OPENGL});
    write(any_pose<float>(input), camera.world);
    write(any_projection<float>(input, mc::ClipSpace::opengl()), camera.projection);
    write(any_size(input), camera.size);
    write(any_vec2<float>(input, 0.5), camera.jitter);
    return camera;
}

/// It points into `source`.
MirrorcamMesh any_c_mesh(Input& input, const Mesh<float>& source) {
    auto mesh = any_struct<MirrorcamMesh>(input);
    mesh.positions = glm::value_ptr(source.positions[0]);
    mesh.position_count = source.positions.size();
    mesh.indices32 = source.indices.data();
    mesh.index_count = source.indices.size();
    mesh.clockwise = source.winding == mc::Winding::clockwise ? 1 : 0;
    if (input.random().coin()) write(any_point<float>(input), mesh.facing);
    return mesh;
}

void give_any_mesh(Input& input, MirrorcamMirror& mirror) {
    const Mesh<float> source = any_mesh<float>(input, 1);
    const std::vector<std::uint16_t> narrow(source.indices.begin(), source.indices.end());
    MirrorcamMesh mesh = any_c_mesh(input, source);
    mesh.indices16 = narrow.data();
    mesh.indices32 = nullptr;
    const MirrorcamShape shape = mirror.shape;
    keep(mirrorcam_from_mesh(&mesh, &mirror));
    mirror.shape = shape;
    for (std::uint32_t i = 0; i < mirror.vertex_count; ++i)
        write(input(glm::make_vec2(mirror.vertices[i])), mirror.vertices[i]);
    for (std::uint32_t i = 0; i < mirror.rim_count; ++i) write(input(glm::make_vec2(mirror.rim[i])), mirror.rim[i]);
    mirror.rim_count = input(mirror.rim_count);
    mirror.rim_loop_ends = input(mirror.rim_loop_ends);
}

MirrorcamMirror any_c_mirror(Input& input, double side) {
    auto mirror = any_struct<MirrorcamMirror>(input);
    write(any_pose<float>(input, {0, 0, -2 * side}, {0, 0, side}), mirror.world);
    write(any_pose<float>(input, {0, 0, 2 * side}, {0, 0, -side}), mirror.exit_world);
    write(input(glm::vec2(2, 3)), mirror.size);
    mirror.shape = any_constant(input, 5);
    if (mirror.shape == MIRRORCAM_SHAPE_POLYGON || mirror.shape == MIRRORCAM_SHAPE_PANE) give_any_mesh(input, mirror);
    mirror.vertex_count = input(mirror.vertex_count);
    for (float& number : mirror.placement) number = input(number);
    mirror.kind = any_constant(input, 4);
    write(input(glm::vec3(0, 1, 0)), mirror.up);
    mirror.two_sided = any_constant(input, 2);
    mirror.radius = input.number<float>(0, 10);
    mirror.fit = any_constant(input, 3);
    mirror.resolution_scale = input(1.0F);
    mirror.shows = any_constant(input, 2);
    mirror.redraw_interval = input(1);
    return mirror;
}

void verify_c(const MirrorcamView& view) {
    assert(view.outline_count <= MIRRORCAM_MAX_OUTLINE && view.plane_count <= MIRRORCAM_MAX_PLANES);
    for (const float* matrix : {view.world, view.view, view.projection, view.plain_projection, view.texture_matrix})
        verify(glm::make_mat4(matrix));
    for (const auto& plane : view.planes) verify(glm::make_vec4(plane));
    keep(mirrorcam_describe(view.outcome));
}

void one_c_view(Input& input) {
    const MirrorcamCamera camera = any_c_camera(input);
    MirrorcamMirror mirror = any_c_mirror(input, 1);
    const MirrorcamMirror other = any_c_mirror(input, -1);
    if (input.random().coin()) mirror.exit_mirror = &other;
    auto view = any_struct<MirrorcamView>(input);
    keep(mirrorcam_check_camera(&camera));
    keep(mirrorcam_mirror_view(&camera, &mirror, glm::value_ptr(any_point<float>(input)), &view));
    verify_c(view);

    auto step = any_struct<MirrorcamCrossing>(input);
    keep(mirrorcam_crossing(&mirror, &camera.world[12], glm::value_ptr(any_point<float>(input)), &step));
    verify(glm::make_mat4(step.exit_from_entry));
    keep(mirrorcam_sphere_crossing(&mirror, &camera.world[12], input.number<float>(0, 5), &step));
    verify(glm::make_mat4(step.exit_from_entry));
    step.entry_plane[2] = input(step.entry_plane[2]);
    keep(mirrorcam_sphere_crossing_after(&mirror, glm::value_ptr(any_point<float>(input)), 3, &step, &step));
    verify(glm::make_mat4(step.exit_from_entry));
    MirrorcamMirror pushed = mirror;
    write(any_pose<float>(input, {0, 0, 1}), pushed.world);
    keep(mirrorcam_moving_crossing(&mirror, &pushed, &camera.world[12], &camera.world[12], &step));
    verify(glm::make_mat4(step.exit_from_entry));
    std::array<float, std::size_t{3} * MIRRORCAM_MAX_OUTLINE> corners{};
    std::uint32_t count = 0;
    keep(mirrorcam_near_cap(&camera, &mirror, corners.data(), &count));
    verify(corners);
}

/// C gives the panes that C++ does, and takes each of them back.
void one_c_mesh(Input& input) {
    const Mesh<float> source = any_mesh<float>(input, 2);
    const MirrorcamMesh mesh = any_c_mesh(input, source);
    std::vector<MirrorcamMirror> panes(input.random().index(8));
    for (MirrorcamMirror& pane : panes) mirrorcam_mirror_init(&pane, sizeof(pane));
    std::vector<std::uint32_t> pane_of_triangle(source.indices.size() / 3);
    std::uint32_t count = 0;
    const MirrorcamOutcome outcome = mirrorcam_panes_of(&mesh, panes.data(), static_cast<std::uint32_t>(panes.size()),
                                                        &count, pane_of_triangle.data());
    assert((outcome == MIRRORCAM_OK) == (count > 0));
    if (outcome != MIRRORCAM_OK) return;

    const auto twins = mc::panes_of(glm::mat4(1), source.positions, source.indices, source.winding);
    assert(twins && twins->size() == count);
    const MirrorcamCamera camera = any_c_camera(input);
    std::vector<std::uint32_t> expected(pane_of_triangle.size(), MIRRORCAM_NONE);
    for (std::uint32_t index = 0; index < count; ++index) {
        for (const std::uint32_t triangle : (*twins)[index].triangles) expected[triangle] = index;
        if (index >= panes.size()) continue;
        auto view = any_struct<MirrorcamView>(input);
        const MirrorcamOutcome seen = mirrorcam_mirror_view(&camera, &panes[index], nullptr, &view);
        // The area of a pane that is far smaller than an atom is zero in float.
        const bool has_area = glm::length(glm::make_vec2(panes[index].vertices[0])) > 1e-10F;
        assert(seen < MIRRORCAM_INVALID_MIRROR || seen > MIRRORCAM_INVALID_DEGENERATE_OUTLINE || !has_area);
        verify_c(view);
    }
    assert(pane_of_triangle == expected);
}

std::int32_t even_mirrors_at_first(const MirrorcamVisibilityQuery* query, void* /*user*/) {
    verify(glm::make_vec3(query->origin));
    assert((query->seen_in == MIRRORCAM_NONE) == (query->bounces == 1));
    return query->bounces > 1 || query->mirror % 2 == 0 ? 1 : 0;
}

/// A culler gives the masks that its planner does.
void cull_in_c(Input& input, const MirrorcamPlanner* planner, std::uint32_t eye_count) {
    static std::vector<std::uint64_t> memory(mirrorcam_culler_size(2) / 8);
    const std::size_t size = std::clamp<std::size_t>(input(mirrorcam_culler_size(eye_count)), 8, memory.size() * 8);
    auto* culler = reinterpret_cast<MirrorcamCuller*>(memory.data() + memory.size() - (size + 7) / 8);
    std::uint32_t overflows = 0;
    const bool is_prepared = mirrorcam_culler_prepare(culler, size, planner, &overflows) == MIRRORCAM_OK;

    const std::array points{any_point<float>(input), any_point<float>(input), any_point<float>(input),
                            any_point<float>(input)};
    const float* numbers = glm::value_ptr(points[0]);
    const std::size_t stride = input(std::size_t{0});
    std::array<std::uint32_t, 2> by_planner{};
    std::array<std::uint32_t, 2> by_culler{};
    keep(mirrorcam_cull_boxes(planner, numbers, stride % 25, 2, by_planner.data()));
    keep(mirrorcam_culler_boxes(culler, numbers, stride % 25, 2, by_culler.data()));
    assert(!is_prepared || by_culler == by_planner);
    keep(mirrorcam_cull_spheres(planner, numbers, stride % 33, 2, by_planner.data()));
    keep(mirrorcam_culler_spheres(culler, numbers, stride % 33, 2, by_culler.data()));
    assert(!is_prepared || by_culler == by_planner);
}

void trace_in_c(Input& input, MirrorcamPlanner* planner, const MirrorcamScene* scene) {
    const glm::vec3 from = any_point<float>(input);
    const glm::vec3 to = any_point<float>(input);
    const MirrorcamPathVisitor visit = [](const MirrorcamLeg* legs, std::uint32_t count, void* /*user*/) {
        for (std::uint32_t i = 0; i < count; ++i) verify_all(glm::make_vec3(legs[i].direction), legs[i].length);
        return 1;
    };
    const std::int32_t bounces = input(2) % 8;
    keep(mirrorcam_for_each_path(planner, scene, glm::value_ptr(from), glm::value_ptr(to), bounces, visit, nullptr));
    std::vector<MirrorcamLeg> legs(static_cast<std::size_t>(std::abs(bounces)) + 1);
    std::uint32_t count = 0;
    const MirrorcamOutcome outcome =
        mirrorcam_follow_ray(planner, scene, glm::value_ptr(from), glm::value_ptr(to), bounces, legs.data(), &count);
    assert((outcome == MIRRORCAM_OK) == (count > 0));
    visit(legs.data(), count, nullptr);
}

void one_c_plan(Input& input) {
    const std::uint32_t eye_count = 1 + any_constant(input, 2);
    const std::size_t needed = mirrorcam_planner_size(eye_count, 2, 2);
    // The planner lies at the very end, where the sanitizer sees a byte too many.
    static std::vector<std::uint64_t> memory(mirrorcam_planner_size(2, 2, 2) / 8 + 2);
    const std::size_t size = std::clamp<std::size_t>(input(needed), 8, memory.size() * 8);
    auto* planner = reinterpret_cast<MirrorcamPlanner*>(memory.data() + memory.size() - (size + 7) / 8);
    keep(mirrorcam_planner_init(planner, size, eye_count, input(2U), input(2U)));

    const std::array eyes{any_c_camera(input), any_c_camera(input)};
    std::array mirrors{any_c_mirror(input, 1), any_c_mirror(input, -1)};
    if (input.random().coin()) mirrors[0].exit_mirror = &mirrors[input.random().index(2)];
    const std::array wall{any_point<float>(input), any_point<float>(input), any_point<float>(input)};
    std::array<MirrorcamOutcome, 2> outcomes{};
    auto scene = any_struct<MirrorcamScene>(input);
    scene.eyes = eyes.data();
    scene.mirrors = mirrors.data();
    scene.occluders = glm::value_ptr(wall[0]);
    scene.outcomes = outcomes.data();
    scene.eye_count = input(eye_count);
    scene.mirror_count = 2;
    scene.occluder_count = 1;
    const Mesh<float> source = any_mesh<float>(input, 1);
    const MirrorcamMesh triangles = any_c_mesh(input, source);
    MirrorcamOccluderMesh* mesh = nullptr;
    const MirrorcamOutcome built = mirrorcam_occluder_mesh_create(&triangles, &mesh);
    assert((built == MIRRORCAM_OK) == (mesh != nullptr));
    auto placed = any_struct<MirrorcamMeshOccluder>(input);
    placed.mesh = mesh;
    placed.two_sided = any_constant(input, 2);
    write(any_pose<float>(input, {0, 0, -1}), placed.world);
    scene.mesh_occluders = &placed;
    scene.mesh_occluder_count = 1;
    if (input.choice(4) == 1) scene.filter = even_mirrors_at_first;
    scene.max_passes = input(8);
    scene.targets = any_constant(input, 3);
    scene.latch_margin = input(4.0F);
    auto plan = any_struct<MirrorcamPlan>(input);
    const MirrorcamOutcome outcome =
        (input.choice(4) == 1 ? mirrorcam_plan_light : mirrorcam_plan)(planner, &scene, &plan);
    cull_in_c(input, planner, eye_count);
    trace_in_c(input, planner, input.choice(8) == 1 ? &scene : nullptr);
    mirrorcam_occluder_mesh_destroy(mesh);
    std::array<MirrorcamLightUniforms, mc::max_plan_passes> lights{};
    keep(mirrorcam_light_blocks(planner, nullptr, lights.data()));
    std::array<MirrorcamAtlasUniforms, mc::max_plan_passes> blocks{};
    std::array<MirrorcamGlassPasses, 2> table{};
    keep(mirrorcam_atlas_blocks(planner, any_constant(input, 2), nullptr, blocks.data()));
    keep(mirrorcam_glass_table(planner, table.data()));
    std::uint32_t mask = 0;
    keep(mirrorcam_bounce_mask(planner, input(1), &mask));
    keep(mirrorcam_child_mask(planner, input(0U), &mask));
    glm::vec3 origin(0);
    keep(mirrorcam_visibility_origin(planner, input(0U), any_constant(input, 2), any_constant(input, 2),
                                     glm::value_ptr(origin)));
    verify(origin);
    assert((outcome != MIRRORCAM_OK) == (mirrorcam_is_invalid(outcome) == 1));
    keep(mirrorcam_latch(planner, eyes.data()));

    auto pass = any_struct<MirrorcamPass>(input);
    std::array views{any_struct<MirrorcamView>(input), any_struct<MirrorcamView>(input)};
    const std::uint32_t index = any_constant(input, 3);
    if (mirrorcam_get_pass(planner, index, nullptr, &pass, views.data()) != MIRRORCAM_OK) return;
    for (const MirrorcamView& view : views) verify_c(view);
    assert(pass.mirror_count == 1 || (pass.mirror_count == 2 && pass.mirrors[0] < pass.mirrors[1]));
    for (std::uint32_t i = 0; i < pass.mirror_count; ++i) {
        std::uint32_t found = 0;
        assert(mirrorcam_find_pass(planner, pass.parent, pass.mirrors[i], &found) == MIRRORCAM_OK && found == index);
        std::int32_t is_left_out = 0;
        assert(mirrorcam_leaves_out(planner, index, pass.mirrors[i], &is_left_out) == MIRRORCAM_OK);
        assert(is_left_out == 1 || mirrors[pass.mirrors[i]].kind == MIRRORCAM_KIND_PORTAL);
    }
    std::int32_t answer = 0;
    keep(mirrorcam_leaves_out(planner, input(index), input(0U), &answer));
}

} // namespace

void c_interface(Input& input) {
    assert(mirrorcam_version() == MIRRORCAM_VERSION);
    constexpr std::array parts{one_c_view, one_c_plan, one_c_mesh};
    parts[static_cast<std::size_t>(input.choice(parts.size()))](input);
}

} // namespace fuzz
