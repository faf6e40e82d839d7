// An engine that turns floating-point traps on is stopped by exactly the operations that raise these flags.
#include "degenerate.hpp"

#include "support/catch.hpp"

#include <cfenv>
#include <map>
#include <memory>
#include <string>

namespace {

namespace mc = mirrorcam;

constexpr int rounds = 100000;

class TrapWatch {
public:
    /// Everything since the last call counts toward `name`.
    template <class V>
    void operator()(const char* name, const V& result) {
        // The result must be computed, and before the flags are read.
        asm volatile("" : : "r"(&result) : "memory");
        if (std::fetestexcept(FE_DIVBYZERO | FE_INVALID) != 0) {
            first_rounds_.emplace(name, round_);
            std::feclearexcept(FE_ALL_EXCEPT);
        }
    }

    bool next_round() { return ++round_ <= rounds; }

    [[nodiscard]] std::string traps() const {
        std::string list;
        for (const auto& [name, round] : first_rounds_) list += name + " in round " + std::to_string(round) + "; ";
        return list;
    }

private:
    std::map<std::string, int> first_rounds_;
    int round_ = 0;
};

} // namespace

TEST_CASE("a division by zero and an invalid operation are seen") {
    const volatile float zero = 0;
    TrapWatch watch;
    watch("a", 1 / zero);
    watch("b", zero + 1);
    watch("c", std::sqrt(zero - 1));
    CHECK(watch.traps() == "a in round 0; c in round 0; ");
}

TEMPLATE_TEST_CASE("degenerate input to the toolkit raises no trap", "", float, double) {
    support::Degenerate<TestType> any;
    TrapWatch watch;
    while (watch.next_round()) {
        const auto camera = any.camera();
        watch("camera", camera);
        const auto& projection = camera.projection;
        const mc::ClipSpace clip = camera.clip;
        const mc::Extents<TestType> extents{any.number(), any.number(), any.number(), any.number()};
        const mc::FovAngles<TestType> angles{any.number(), any.number(), any.number(), any.number()};
        const std::array points{any.vec3(), any.vec3(), any.vec3(), any.vec3()};
        const auto [a, b, c] = std::array{any.number(), any.number(), any.number()};
        const auto ndc = any.vec2();
        const auto ray = any.ray();
        const auto plane = any.plane();

        watch("check_camera", mc::check_camera(camera));
        watch("blur_margin", mc::blur_margin(camera, a));
        watch("from_mesh", mc::Mirror<TestType>::from_mesh(any.world(), points, {0, 1, 2, 0, 2, 3}));
        watch("from_mesh, facing",
              mc::Mirror<TestType>::from_mesh(camera.world, points, {0, 1, 2, 0, 2, 3}, any.vec3()));
        watch("enclosing", mc::Mirror<TestType>::enclosing(camera.world, {ndc, any.vec2(), any.vec2(), any.vec2()}));
        watch("unbounded", mc::Mirror<TestType>::unbounded(points[0], points[1]));
        watch("plane_through", mc::plane_through(points[0], points[1]));
        watch("intersect a plane", mc::intersect(ray, plane));
        watch("intersect a sphere", mc::intersect(ray, mc::Sphere<TestType>{points[0], a}));
        watch("look_at", mc::look_at(points[0], points[1], points[2], a));
        watch("frame_from_view", mc::frame_from_view(camera.world));
        watch("camera_from_view", mc::camera_from_view(camera.world, projection, camera.size));
        watch("orbit_from_position", mc::orbit_from_position(points[0]));
        watch("vertical_fov", mc::vertical_fov(a, b));
        watch("perspective", mc::perspective(a, b, c, extents.top, clip));
        watch("perspective_from_extents", mc::perspective_from_extents(extents, a, b, clip));
        watch("perspective_from_angles", mc::perspective_from_angles(angles, a, b, clip));
        watch("orthographic", mc::orthographic(a, b, c, extents.top, clip));
        watch("add_jitter", mc::add_jitter(projection, ndc, camera.size, clip));
        watch("project_to_ndc", mc::project_to_ndc(projection, points[0]));
        watch("frustum_corners", mc::frustum_corners(projection, clip));
        watch("frustum_corners with a limit", mc::frustum_corners(projection, clip, a));
        watch("cull_volume", mc::cull_volume(projection * camera.world, clip).contains(points[0]));
        watch("position_from_depth", mc::position_from_depth(projection, ndc, a, clip));
        watch("depth_step_at", mc::depth_step_at(projection, a, mc::DepthFormat::float32, clip, ndc));
        watch("project_to_screen", mc::project_to_screen(camera, points[0]));
        watch("ray_through_pixel", mc::ray_through_pixel(camera, ndc));
        watch("point_under_pixel", mc::point_under_pixel(camera, ndc, a));
        watch("oblique_projection", mc::oblique_projection(projection, plane, clip));
        watch("check_invariants", mc::check_invariants(camera.world, any.world(), plane));
        const auto frame = mc::reflected_frame(camera.world, plane);
        watch("reflected_frame", frame);
        if (frame) {
            watch("look_at_from", mc::look_at_from(*frame, points[0], points[1]));
            watch("off_axis_extents", mc::off_axis_extents(*frame, points, a));
        }
    }
    CAPTURE(watch.traps());
    CHECK(watch.traps().empty());
}

TEMPLATE_TEST_CASE("degenerate meshes and moving portals raise no trap", "", float, double) {
    using Mirror = mc::Mirror<TestType>;
    support::Degenerate<TestType> any;
    TrapWatch watch;
    int crossings = 0;
    while (watch.next_round()) {
        const std::array worlds{any.world(), any.world(), any.world()};
        const std::array points{any.vec3(), any.vec3(), any.vec3()};
        const auto positions = any.positions();
        const auto indices = any.indices();
        const mc::Winding winding = any.winding();

        const Mirror only = Mirror::from_mesh(worlds[0], positions, indices, {0, 0, 0}, winding);
        watch("from_mesh", only);
        watch("from_mesh, facing", Mirror::from_mesh(worlds[0], positions, indices, points[0], winding));
        const auto panes = mc::panes_of(worlds[0], positions, indices, winding);
        watch("panes_of", panes);
        const Mirror glass = panes ? panes->front().mirror : any.mirror();
        watch("Mirror", glass);
        watch("intersect a pane", mc::intersect(any.ray(), glass));
        watch("portal_to a mirror", glass.portal_to(only, points[0]));
        const Mirror before = glass.portal_to(worlds[1], points[0]);
        watch("portal_to a matrix", before);
        const Mirror now = before.moved_to(worlds[2]);
        watch("moved_to", now);
        const auto step = mc::crossing(before, now, points[1], points[2]);
        watch("a moving crossing", step);
        watch("still going through", mc::crossing(now, mc::Sphere<TestType>{points[2], any.number()}, step));
        if (step) ++crossings;
    }
    CAPTURE(watch.traps());
    CHECK(watch.traps().empty());
    CHECK(crossings > 100);
}

TEMPLATE_TEST_CASE("degenerate cameras, mirrors and occluders raise no trap", "", float, double) {
    support::Degenerate<TestType> any;
    TrapWatch watch;
    int nested_views = 0;
    const auto planner = std::make_unique<mc::Planner<TestType, 2>>();
    const auto new_planner = std::make_unique<mc::Planner<TestType, 2>>();
    const auto light_planner = std::make_unique<mc::Planner<TestType>>();
    while (watch.next_round()) {
        const std::array eyes{any.camera(), any.camera()};
        std::array<mc::SceneMirror<TestType>, 3> scene;
        for (auto& entry : scene) entry = {any.mirror(), any.options()};
        scene[0].redraw_interval = 3;
        watch("Mirror", scene);
        const auto point = any.vec3();

        const auto positions = any.positions();
        const mc::OccluderMesh<TestType> mesh(positions, any.indices());
        watch("OccluderMesh", mesh.outcome());
        const auto placed = [&] { return mc::Occluder<TestType>::from_mesh(any.world(), mesh); };
        const std::array walls{any.occluder(), any.occluder(), any.occluder(), placed(), placed().two_sided()};
        watch("Occluder", walls);

        watch("crossing", mc::crossing(scene[0].mirror, point, any.vec3()));
        watch("half through", mc::crossing(scene[0].mirror, mc::Sphere<TestType>{point, any.number()}));
        watch("near_cap", mc::near_cap(eyes[0], scene[0].mirror));
        watch("follow_ray", mc::follow_ray(any.ray(), scene, walls, 4));
        watch("a plan with occluders", planner->plan(eyes, scene, walls, any.budget()));
        watch("latch", planner->latch(std::array{eyes[0], any.camera()}));
        watch("latch to the same pose", planner->latch(eyes));
        mc::Budget for_latching = any.budget();
        for_latching.latch_margin = 8;
        watch("the same frame again", planner->plan(eyes, scene, walls, for_latching));
        watch("latch with a margin", planner->latch(eyes));
        const std::array<mc::Box<TestType>, 2> boxes{{{point, any.vec3()}, {point - TestType(1), point + TestType(1)}}};
        std::array<std::uint32_t, 2> masks{};
        watch("cull with a margin", planner->cull(boxes, walls, masks));
        std::swap(scene[1], scene[2]);
        watch("a reordered scene", planner->plan(eyes, scene, walls, for_latching));
        new_planner->reset();
        const auto& plan = new_planner->plan(eyes, scene, any.budget());
        watch("a first plan, with no occluders", plan);
        if (plan) {
            for (const auto& pass : *plan) watch("a pass's cull_volume", mc::cull_volume(pass));
            watch("cull", new_planner->cull(boxes, walls, masks));
            watch("cull a sphere",
                  new_planner->cull(std::array{mc::Sphere<TestType>{point, any.number()}}, walls, masks));
            watch("atlas_block", mc::atlas_block(*plan, 0, 1, point));
        }

        watch("for_each_path", mc::for_each_path(point, any.vec3(), scene, walls, 4, [](const auto& /*path*/) {}));
        const auto& lights = mc::plan_light(*light_planner, eyes[0], scene, walls, any.budget());
        watch("plan_light", lights);
        static std::array<mc::MirrorLightUniforms, mc::max_plan_passes> blocks;
        if (lights) watch("light_blocks", mc::light_blocks(*lights, scene, blocks, point));

        const auto view = mc::mirror_view(eyes[0], scene[0].mirror, scene[0].options);
        watch("mirror_view", view);
        if (!view) continue;
        watch("a view's cull_volume", mc::cull_volume(*view));
        watch("uniform_block", mc::uniform_block(*view, point));
        watch("rounding_error", mc::rounding_error(*view));
        watch("image_from_world", mc::image_from_world(*view));
        watch("billboard_frame", mc::billboard_frame(*view, point));
        watch("in_place", mc::in_place(*view));
        watch("shown_depths", mc::shown_depths(*view));
        watch("visibility_origin", mc::visibility_origin(*view));
        watch("shadow_casters", mc::shadow_casters(mc::cull_volume(*view), {point, any.number()}));
        watch("pass_block", mc::pass_block(*view, point));
        watch("mirror_uv", mc::mirror_uv(*view, point));
        watch("mirror_image", mc::mirror_image(*view, {point, 1}));
        watch("previous_uv", mc::previous_uv(*view, point));
        watch("previous_uv from depth", mc::previous_uv(*view, *view, mc::Vec2<TestType>(point), point.z));
        const auto nested = mc::mirror_view(*view, scene[1].mirror, scene[1].options);
        watch("a nested mirror_view", nested);
        if (nested) ++nested_views;
    }
    CAPTURE(watch.traps());
    CHECK(watch.traps().empty());
    CHECK(nested_views > 500);
}
