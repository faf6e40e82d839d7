// Uses every public function and class in float and double, since a template gives no warning until it is used. It
// prints the answers, so that builds with different macros can be compared, and fails if a call on good input does.
#include "support/conventions.hpp"

#include <mirrorcam/mirrorcam.hpp>

#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <type_traits>
#include <vector>

namespace mc = mirrorcam;

// Under GLM_FORCE_CTOR_INIT, GLM 0.9.9's own types are not trivially copyable.
#if !defined(GLM_FORCE_CTOR_INIT) || GLM_VERSION_MAJOR >= 1
static_assert(std::is_trivially_copyable_v<mc::Result<mc::MirrorView<float>>>);
static_assert(std::is_trivially_copyable_v<mc::Result<mc::FramePlan<double, 2>>>);
#endif

// Script bindings take pointers to members.
static_assert(std::is_invocable_v<decltype(&mc::MirrorView<float>::viewport), mc::MirrorView<float>>);

namespace {

/// Prints a line for each vector in a value: its scalar type, the source line that asked for it, and its numbers.
struct Printer {
    int line;

    template <class... Values>
    void all(const Values&... values) const {
        (print(values), ...);
    }

    template <glm::length_t Length, class T, glm::qualifier Q>
    void print(const glm::vec<Length, T, Q>& vector) const {
        std::printf("%s line-%d", std::is_same_v<T, float> ? "float" : "double", line);
        for (glm::length_t i = 0; i < Length; ++i) std::printf(" %.17g", static_cast<double>(vector[i]));
        std::printf("\n");
    }

    template <class T, glm::qualifier Q>
    void print(const glm::mat<4, 4, T, Q>& matrix) const {
        for (glm::length_t row = 0; row < 4; ++row) print(glm::transpose(matrix)[row]);
    }

    template <class Value>
    void print(const Value& value) const {
        if constexpr (std::is_floating_point_v<Value>) {
            print(mc::Vec2<Value>(value, 0));
        } else if constexpr (std::is_scalar_v<Value>) {
            print(static_cast<double>(value));
        } else {
            for (const auto& element : value) print(element);
        }
    }

    template <class Value>
    void print(const mc::Result<Value>& result) const {
        if (!result) {
            std::fprintf(stderr, "%s:%d: %s\n", __FILE__, line, mc::describe(result.outcome()));
            std::exit(EXIT_FAILURE);
        }
        print(*result);
    }

    void print(const mc::PixelRect& rect) const { print(glm::ivec4(rect.x, rect.y, rect.width, rect.height)); }
    void print(const mc::MirrorUniforms& block) const { all(block.view_projection, block.texture_matrix); }
    void print(const mc::MirrorPassUniforms& block) const { all(block.plane_count, block.image_from_world); }

    template <class T>
    void print(const mc::Plane<T>& plane) const {
        print(mc::Vec4<T>(plane.normal, plane.offset));
    }

    template <class T>
    void print(const mc::Frame<T>& frame) const {
        all(frame.right, frame.up, frame.back, frame.position);
    }

    template <class T>
    void print(const mc::Ray<T>& ray) const {
        all(ray.origin, ray.direction);
    }

    template <class T>
    void print(const mc::RayLeg<T>& leg) const {
        print(leg.ray.direction);
    }

    template <class T>
    void print(const mc::CullVolume<T>& volume) const {
        all(volume.outcome(), volume.planes());
    }

    template <class T>
    void print(const mc::MirrorView<T>& view) const {
        all(view.view, view.projection, view.plain_projection, view.texture_matrix);
        all(view.viewport, view.scissor, view.uv_bounds, mc::cull_volume(view));
    }

    template <class T>
    void print(const mc::Pane<T>& pane) const {
        all(pane.mirror.plane(), pane.triangles);
    }

    template <class T, std::size_t Eyes>
    void print(const mc::Pass<T, Eyes>& pass) const {
        all(pass.views, pass.mirrors, pass.layer, pass.weight);
    }
};

#define PRINT(...) Printer{__LINE__}.all(__VA_ARGS__)

template <class T>
mc::Mat4<T> pose(const mc::Vec3<T>& position, const mc::Vec3<T>& target) {
    return mc::world_matrix(*mc::look_at(position, target));
}

/// It looks at the origin, where wall() is.
template <class T>
mc::Camera<T> viewer() {
    return {pose<T>({T(0.5), T(0.25), 3}, {0, 0, 0}), *mc::perspective(T(1), T(1.5), T(0.25), 100), {1500, 1000}};
}

template <class T>
mc::Mirror<T> wall() {
    return mc::Mirror<T>::rectangle(mc::Mat4<T>(1), {3, 2});
}

/// Behind the viewer, facing wall().
template <class T>
mc::Mirror<T> back_wall() {
    return mc::Mirror<T>::from_corners({2, -2, 5}, {-2, -2, 5}, {2, 2, 5});
}

template <class T>
void use_geometry() {
    const mc::Plane<T> plane = *mc::plane_through(mc::Vec3<T>(0, 1, 0), {1, 5, 2});
    const mc::Ray<T> down{{0, 4, 0}, {0, -1, 0}};
    PRINT(mc::signed_distance(plane, down.origin), mc::reflect_point(plane, down.origin));
    PRINT(mc::reflect_dir(plane, down.direction), mc::reflection_matrix(plane), mc::point_along(down, 1));
    PRINT(mc::intersect(down, plane), mc::intersect(down, mc::Sphere<T>{{0, 0, 0}, 2}));

    mc::FixedList<T, 3> list;
    list.push_back(7);
    list.push_back(8);
    list.pop_back();
    PRINT(list.size(), list[0], *list.data(), list.end() - list.begin());
    list.clear();
    PRINT(list.empty(), mc::is_invalid(mc::Result<T>().outcome()));
}

template <class T>
void use_frames() {
    const mc::Vec3<T> eye(3, 1, 2);
    const mc::Vec3<T> target(0);
    const mc::Frame<T> frame = *mc::look_at(eye, target, {0, 0, 1});
    PRINT(mc::look_at_hint(eye, target), mc::look_at_from(frame, mc::Vec3<T>(0, 3, 0), target));
    PRINT(mc::point_to_view(frame, target), mc::point_to_world(frame, eye));
    PRINT(mc::direction_to_view(frame, eye), mc::direction_to_world(frame, eye));
    PRINT(mc::frame_from_world(mc::world_matrix(frame)), mc::frame_from_view(mc::view_matrix(frame)));
    const mc::Orbit<T> orbit = *mc::orbit_from_position(eye);
    PRINT(mc::orbit_to_position(orbit));
}

template <class T>
void use_projection_builders(mc::ClipSpace clip) {
    const mc::Extents<T> extents{-1, 2, -3, 5};
    const mc::Mat4<T> projection = *mc::perspective(T(1), T(1.5), T(0.25), 100, clip);
    PRINT(projection, mc::flip_y(projection), mc::add_jitter(projection, {T(0.5), T(0.25)}, {10, 10}, clip));
    PRINT(mc::perspective_from_extents(extents, 2, mc::unlimited<T>, clip));
    PRINT(mc::perspective_from_angles(mc::FovAngles<T>{-1, T(0.5), T(0.75), -1}, 1, 50, clip));
    PRINT(mc::orthographic(T(2), 2, 0, 8, clip), mc::orthographic_from_extents(extents, 1, 50, clip));
    PRINT(mc::oblique_projection(projection, mc::Plane<T>{{0, 0, -1}, -2}, clip));
    PRINT(mc::horizontal_fov(T(1), 2), mc::vertical_fov(T(1), 2), mc::half_extents(T(1), 2, 10));
}

template <class T>
void use_cameras() {
    const mc::Mat4<T> projection = viewer<T>().projection;
    const mc::Camera<T> camera = *mc::camera_from_view(glm::inverse(viewer<T>().world), projection, {1500, 1000});
    const mc::Vec2<T> ndc(T(0.25), T(0.5));
    PRINT(mc::check_camera(camera), mc::project_to_ndc(projection, {1, 1, -2}), mc::ray_through_ndc(projection, ndc));
    PRINT(mc::point_at_depth(projection, ndc, 2), mc::ndc_depth_at(projection, 2), mc::depth_step_at(projection, 2));
    PRINT(mc::pixel_to_ndc(mc::Vec2<T>(75, 25), camera.size), mc::ndc_to_pixel(ndc, camera.size));
    PRINT(mc::blur_margin(camera, T(0.01)));
}

template <class T>
void use_culling() {
    const mc::Camera<T> camera = viewer<T>();
    const mc::CullVolume<T> volume(mc::cull_volume(camera).planes());
    PRINT(mc::cull_volume(camera.projection, camera.clip).contains({0, 0, -1}));
    PRINT(mc::cull_volume(std::array{camera, camera}).contains({0, 0, 0}));
    PRINT(mc::shadow_casters(volume, {0, 1, 0, 0}).contains({0, 100, 0}));

    const mc::Sphere<T> sphere{{0, 0, 0}, 1};
    const mc::Box<T> box{{0, 0, 8}, {1, 1, 9}};
    const T zero = 0;
    const T one = 1;
    std::array<std::uint8_t, 4> visible{};
    mc::batch_cull(volume, &sphere, 1, visible.data());
    mc::batch_cull(volume, &box, 1, &visible[1]);
    mc::batch_cull(volume, mc::SphereArrays<T>{{&zero, &zero, &zero}, &one}, 1, &visible[2]);
    mc::batch_cull(volume, mc::BoxArrays<T>{{&zero, &zero, &zero}, {&one, &one, &one}}, 1, &visible[3]);
    PRINT(volume.intersects(sphere), volume.intersects(box), visible);
}

template <class T>
void use_glass() {
    using Mirror = mc::Mirror<T>;
    const mc::Mat4<T> world(1);
    const std::vector<mc::Vec2<T>> outline{{-1, -1}, {1, -1}, {0, 1}};
    const std::vector<mc::Vec3<T>> positions{{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}};
    const std::array<std::uint16_t, 6> both_sides{0, 1, 2, 0, 2, 1};
    const Mirror portal = wall<T>().portal_to(pose<T>({4, 0, 10}, {0, 0, 0}));
    for (const Mirror& mirror :
         {Mirror::polygon(world, outline), Mirror::polygon(world, {{-1, -1}, {1, -1}, {0, 1}}),
          Mirror::enclosing(world, outline), Mirror::enclosing(world, {{-1, -1}, {1, -1}, {0, 1}}),
          Mirror::from_mesh(world, positions, {0, 1, 2}), Mirror::from_mesh(world, positions, both_sides, {0, 0, 1}),
          Mirror::unbounded({0, 0, 0}, {0, 0, 1}), wall<T>().two_sided(), wall<T>().see_through(), wall<T>().convex(20),
          Mirror::from_mesh(world, positions, {0, 2, 1}, {0, 0, 0}, mc::Winding::clockwise),
          Mirror::from_corners({2, -2, 0}, {-1, -2, 0}, {2, 2, 0}, mc::Winding::clockwise), portal,
          portal.moved_to(pose<T>({0, 0, 1}, {0, 0, 0})),
          wall<T>().portal_to(pose<T>({4, 0, 10}, {0, 0, 0}), {1, 0, 0}), wall<T>().portal_to(back_wall<T>()),
          wall<T>().portal_to(back_wall<T>(), {1, 0, 0})}) {
        PRINT(mirror.outcome(), mirror.plane(), mc::intersect(mc::Ray<T>{{0, 0, 3}, {0, 0, -1}}, mirror));
        PRINT(mc::mirror_view(viewer<T>(), mirror));
    }

    const mc::Crossing<T> step = *mc::crossing(portal, {0, 0, 1}, {0, 0, -1});
    PRINT(step.exit_from_entry, mc::crossing(portal, mc::Sphere<T>{{0, 0, 0}, 1})->exit_plane);
    const Mirror pushed = portal.moved_to(pose<T>({0, 0, 1}, {0, 0, 0}));
    PRINT(mc::crossing(portal, pushed, {0, 0, T(0.5)}, {0, 0, T(0.5)})->exit_from_entry);
    PRINT(mc::crossing(portal, mc::Sphere<T>{{0, 0, T(-0.5)}, 1}, step)->entry_plane);
    mc::Camera<T> at_the_glass = viewer<T>();
    at_the_glass.world[3].z = T(0.125);
    PRINT(mc::near_cap(at_the_glass, portal));
}

/// An L, and a wing at an angle to it.
template <class T>
void use_panes() {
    const mc::Mat4<T> world = pose<T>({0, 0, -1}, {1, 0, -4});
    const std::vector<mc::Vec3<T>> positions{{0, 0, 0}, {3, 0, 0}, {3, 1, 0}, {1, 1, 0},
                                             {1, 3, 0}, {0, 3, 0}, {-1, 1, 1}};
    const std::array<std::uint32_t, 15> indices{0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5, 0, 5, 6};
    const mc::Result<std::vector<mc::Pane<T>>> panes = mc::panes_of(world, positions, indices);
    PRINT(panes, mc::panes_of(world, positions, indices, mc::Winding::clockwise));
    PRINT(mc::panes_of(world, {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, {0, 1, 2}));
    PRINT(mc::intersect(mc::Ray<T>{{0, 1, 3}, {0, 0, -1}}, panes->front().mirror).outcome());
}

template <class T>
void use_the_steps_of_a_view() {
    const mc::Mat4<T> source = viewer<T>().world;
    const mc::Plane<T> plane = *wall<T>().plane();
    const mc::Frame<T> frame = *mc::reflected_frame(source, plane);
    PRINT(frame, mc::raw_reflected_basis(source, plane), mc::off_axis_extents(frame, *wall<T>().corners(), 1)->left);
    const mc::InvariantReport<T> report = *mc::check_invariants(source, mc::world_matrix(frame), plane);
    const mc::InvariantCheck<T>& unit_axes = report[mc::Invariant::unit_axes];
    PRINT(report.passed, unit_axes.passed, *mc::describe(unit_axes.invariant));
}

template <class T>
void use_a_view() {
    const mc::Result<mc::MirrorView<T>> result = mc::mirror_view(viewer<T>(), wall<T>());
    const mc::MirrorView<T>& view = *result;
    const mc::Vec3<T> origin(0, 0, 2);
    const mc::Depths<T> depths = *mc::shown_depths(view);
    PRINT(mc::mirror_view(view, back_wall<T>()), mc::in_place(view), mc::relative_to(view, origin));
    PRINT(mc::image_from_world(view), mc::billboard_frame(view), mc::billboard_frame(view, {1, 0, 0}));
    PRINT(depths.nearest, mc::rounding_error(view));
    PRINT(mc::mirror_uv(view, origin), mc::mirror_image(view, {0, 0, 1, 1}));
    PRINT(mc::previous_uv(view, origin), mc::previous_uv(view, view, {T(0.25), T(0.5)}, T(0.5)));
    PRINT(mc::uniform_block(result), mc::uniform_block(result, origin), mc::uniform_block(view, origin));
    PRINT(mc::pass_block(view), mc::pass_block(view, origin));
}

template <class T, std::size_t Eyes>
void use_a_planner() {
    static mc::Planner<T, Eyes> planner;
    std::array<mc::Camera<T>, Eyes> eyes;
    eyes.fill(viewer<T>());
    eyes[0].world[3].x -= T(0.0625);
    const std::vector<mc::SceneMirror<T>> mirrors{{wall<T>()}, {back_wall<T>()}};
    const mc::OccluderMesh<T> mesh({{-4, -2, 1}, {-1, -2, 1}, {-1, 2, 1}, {-4, 2, 1}}, {0, 1, 2, 0, 2, 3});
    const std::array occluders{mc::Occluder<T>::from_corners({1, -2, 1}, {4, -2, 1}, {1, 2, 1}),
                               mc::Occluder<T>::from_mesh(mc::Mat4<T>(1), mesh).two_sided()};
    const auto direct_only = [](const mc::VisibilityQuery& query) { return !query.seen_in && query.origin.z > 0; };
    std::array<mc::Outcome, 2> outcomes{};
    const mc::Budget budget;

    PRINT(planner.plan(eyes, mirrors, occluders, direct_only, budget, outcomes), outcomes, occluders[0].outcome());
    PRINT(planner.plan(eyes, mirrors, {}, direct_only, budget));
    PRINT(planner.plan(eyes, mirrors, occluders), mesh.outcome());
    planner.reset();
    const mc::FramePlan<T, Eyes>& plan = *planner.plan(eyes, mirrors, budget, outcomes);
    const mc::DroppedMirrors dropped = plan.dropped();
    PRINT(planner.latch(eyes), plan, plan.size(), plan.empty(), plan.pixels(), plan.resolution_scale());
    PRINT(dropped.over_bounce_budget, plan.invalid_occluder().has_value(), plan.find(std::nullopt, 0).has_value());
    PRINT(plan.occlusion_overflows(), mc::visibility_origin(*plan[0].views[0]));
    PRINT(mc::visibility_origin(*plan[0].views[0], mirrors[plan[0].mirrors[0]].mirror));
    const mc::MirrorSet& sharing = plan[0].mirrors;
    auto member = sharing.begin();
    PRINT(sharing.size(), sharing[0], sharing.contains(1), mc::MirrorSet().empty(), plan.leaves_out(0, *member++));
    PRINT(mc::cull_volume(plan[0]).contains({0, 0, 1}), mc::pass_block(plan[0], Eyes - 1, {0, 0, 2}));
    PRINT(mc::follow_ray(mc::Ray<T>{{0, 0, 3}, {0, 0, -1}}, mirrors, occluders, 3));

    const std::array<mc::Box<T>, 2> boxes{{{{0, 0, 1}, {1, 1, 2}}, {{0, 0, -9}, {1, 1, -8}}}};
    const mc::Sphere<T> sphere{{0, 0, 1}, 1};
    std::array<std::uint32_t, 2> masks{};
    static mc::Culler<T, Eyes> culler;
    PRINT(planner.cull(boxes, occluders, masks));
    PRINT(masks, culler.prepare(planner, {}));
    PRINT(planner.cull(&sphere, 1, {}, masks.data()), culler.cull(&sphere, 1, masks.data()));
    PRINT(culler.cull(boxes, masks), culler.overflows());
    std::array<mc::GlassPasses, 2> table;
    const mc::MirrorAtlasUniforms block = mc::atlas_block(plan, 0, Eyes - 1, {0, 0, 2});
    PRINT(mc::glass_table(plan, table), mc::bounce_mask(plan, 1), mc::child_mask(plan, std::nullopt));
    PRINT(masks, table[0].sampled, table[0].left_out_of, block.mirror, block.placement, block.children);
}

template <class T>
void use_light() {
    static mc::Planner<T> planner;
    const std::array mirrors{wall<T>(), back_wall<T>()};
    const std::array occluders{mc::Occluder<T>::from_corners({1, -2, 1}, {4, -2, 1}, {1, 2, 1})};
    std::array<mc::MirrorLightUniforms, 2> blocks;
    const mc::FramePlan<T>& plan = *mc::plan_light(planner, viewer<T>(), mirrors, occluders);
    PRINT(plan, mc::light_blocks(plan, mirrors, blocks, {0, 0, 2}));
    PRINT(blocks[0].shadow_matrix, blocks[0].glass_from_world, blocks[0].position, blocks[0].parent);
    PRINT(mc::for_each_path(mc::Vec3<T>(0, 0, 2), {T(0.25), 0, 3}, mirrors, occluders, 3,
                            [](const mc::RayPath<T>& path) { PRINT(path); }));
}

/// The calls whose answers depend on the kind of projection and on its clip space.
template <class T>
void use_any_camera(const mc::Camera<T>& camera) {
    const mc::Vec2<T> cursor(700, 300);
    const mc::ScreenPoint<T> on_screen = *mc::project_to_screen(camera, {0, 0, 0});
    PRINT(on_screen.pixel, mc::ray_through_pixel(camera, cursor)->direction, mc::point_under_pixel(camera, cursor, 5));
    PRINT(mc::position_from_depth(camera.projection, {T(0.25), T(0.5)}, T(0.5), camera.clip));
    PRINT(mc::frustum_planes(camera.projection, camera.clip), mc::frustum_corners(camera.projection, camera.clip, 9));

    const std::array mirrors{wall<T>(), mc::Mirror<T>::ellipse(pose<T>({-2, 0, 5}, {-3, 0, 9}), {8, 6}),
                             mc::Mirror<T>::unbounded(pose<T>({0, -2, 0}, {0, -3, 0}))};
    for (const mc::Fit fit : {mc::Fit::visible, mc::Fit::screen, mc::Fit::window}) {
        for (const mc::Mirror<T>& mirror : mirrors) {
            const auto view = mc::mirror_view(camera, mirror, mc::ViewOptions{fit});
            PRINT(view.outcome());
            if (view) PRINT(view, mc::uniform_block(*view).view_projection);
        }
    }
    static mc::Planner<T> planner;
    planner.reset();
    PRINT(planner.plan(camera, mirrors), mc::follow_ray(*mc::ray_through_pixel(camera, {900, 500}), mirrors, 3));
}

template <class T>
void use_everything() {
    use_geometry<T>();
    use_frames<T>();
    use_cameras<T>();
    use_culling<T>();
    use_glass<T>();
    use_panes<T>();
    use_the_steps_of_a_view<T>();
    use_a_view<T>();
    use_a_planner<T, 1>();
    use_a_planner<T, 2>();
    use_light<T>();

    using Clip = mc::ClipSpace;
    for (const Clip preset : {Clip::vulkan(), Clip::vulkan_positive_viewport(), Clip::direct3d(), Clip::metal(),
                              Clip::webgpu(), Clip::opengl(), Clip::opengl().reversed()})
        use_projection_builders<T>(preset);

    support::Random random(1);
    for (const Clip clip : support::every_clip_space()) {
        use_projection_builders<T>(clip);
        for (const support::Kind kind : support::every_kind) {
            const mc::Vec3<T> eye(glm::dvec3(1.5, 0.4, 3) + random.in_cube(0.5));
            const mc::Mat4<T> world = pose<T>(eye, kind == support::Kind::left_handed ? eye * T(2) : mc::Vec3<T>(0));
            use_any_camera<T>({world, mc::Mat4<T>(projection_of(kind, clip, random)), {1920, 1080}, clip});
        }
    }
}

} // namespace

int main() {
    use_everything<float>();
    use_everything<double>();
}
