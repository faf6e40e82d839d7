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

void give_any_mesh(Input& input, MirrorcamMirror& mirror) {
    std::vector<float> positions{0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0};
    std::vector<std::uint16_t> indices{0, 1, 2, 2, 1, 3};
    for (float& number : positions) number = input(number);
    for (std::uint16_t& index : indices) index = input(index);
    auto mesh = any_struct<MirrorcamMesh>(input);
    mesh.positions = positions.data();
    mesh.indices16 = indices.data();
    mesh.position_count = 4;
    mesh.index_count = input.random().coin() ? 6 : input.random().index(6);
    keep(mirrorcam_from_mesh(&mesh, &mirror));
}

MirrorcamMirror any_c_mirror(Input& input, double side) {
    auto mirror = any_struct<MirrorcamMirror>(input);
    write(any_pose<float>(input, {0, 0, -2 * side}, {0, 0, side}), mirror.world);
    write(any_pose<float>(input, {0, 0, 2 * side}, {0, 0, -side}), mirror.exit_world);
    write(input(glm::vec2(2, 3)), mirror.size);
    mirror.shape = any_constant(input, 4);
    if (mirror.shape == MIRRORCAM_SHAPE_POLYGON) give_any_mesh(input, mirror);
    mirror.vertex_count = input(mirror.vertex_count);
    for (float& number : mirror.placement) number = input(number);
    mirror.kind = any_constant(input, 4);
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
    const MirrorcamMirror mirror = any_c_mirror(input, 1);
    auto view = any_struct<MirrorcamView>(input);
    keep(mirrorcam_check_camera(&camera));
    keep(mirrorcam_mirror_view(&camera, &mirror, glm::value_ptr(any_point<float>(input)), &view));
    verify_c(view);

    auto step = any_struct<MirrorcamCrossing>(input);
    keep(mirrorcam_crossing(&mirror, &camera.world[12], glm::value_ptr(any_point<float>(input)), &step));
    verify(glm::make_mat4(step.exit_from_entry));
    keep(mirrorcam_sphere_crossing(&mirror, &camera.world[12], input.number<float>(0, 5), &step));
    verify(glm::make_mat4(step.exit_from_entry));
    std::array<float, std::size_t{3} * MIRRORCAM_MAX_OUTLINE> corners{};
    std::uint32_t count = 0;
    keep(mirrorcam_near_cap(&camera, &mirror, corners.data(), &count));
    verify(corners);
}

void one_c_plan(Input& input) {
    const std::uint32_t eye_count = 1 + any_constant(input, 2);
    const std::size_t needed = mirrorcam_planner_size(eye_count, 2, 1);
    // The planner lies at the very end, where the sanitizer sees a byte too many.
    static std::vector<std::uint64_t> memory(mirrorcam_planner_size(2, 2, 1) / 8 + 2);
    const std::size_t size = std::clamp<std::size_t>(input(needed), 8, memory.size() * 8);
    auto* planner = reinterpret_cast<MirrorcamPlanner*>(memory.data() + memory.size() - (size + 7) / 8);
    keep(mirrorcam_planner_init(planner, size, eye_count, input(2U), input(1U)));

    const std::array eyes{any_c_camera(input), any_c_camera(input)};
    const std::array mirrors{any_c_mirror(input, 1), any_c_mirror(input, -1)};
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
    scene.max_passes = input(8);
    scene.targets = any_constant(input, 3);
    scene.latch_margin = input(4.0F);
    auto plan = any_struct<MirrorcamPlan>(input);
    const MirrorcamOutcome outcome = mirrorcam_plan(planner, &scene, &plan);
    assert((outcome != MIRRORCAM_OK) == (mirrorcam_is_invalid(outcome) == 1));
    keep(mirrorcam_latch(planner, eyes.data()));

    auto pass = any_struct<MirrorcamPass>(input);
    std::array views{any_struct<MirrorcamView>(input), any_struct<MirrorcamView>(input)};
    const std::uint32_t index = any_constant(input, 3);
    if (mirrorcam_get_pass(planner, index, nullptr, &pass, views.data()) != MIRRORCAM_OK) return;
    for (const MirrorcamView& view : views) verify_c(view);
    std::uint32_t found = 0;
    assert(mirrorcam_find_pass(planner, pass.parent, pass.mirrors[0], &found) == MIRRORCAM_OK && found == index);
}

} // namespace

void c_interface(Input& input) {
    (input.choice(2) == 0 ? one_c_view : one_c_plan)(input);
}

} // namespace fuzz
