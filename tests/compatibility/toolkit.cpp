#include "user.hpp"

#include <array>
#include <cstdint>

namespace {

template <class T>
constexpr T right_angle = static_cast<T>(1.5707963267948966);

template <class T>
void use_geometry() {
    const mc::Plane<T> table = *mc::plane_through(mc::Vec3<T>(0, 1, 0), {0, 5, 0});
    EXPECT(about(table.normal, 0, 1, 0) && about(table.offset, -1));
    EXPECT(about(mc::signed_distance(table, {0, 4, 0}), 3));
    EXPECT(about(mc::reflect_point(table, {2, 4, 0}), 2, -2, 0));
    EXPECT(about(mc::reflect_dir(table, {2, 4, 0}), 2, -4, 0));
    EXPECT(about(mc::reflection_matrix(table) * mc::Vec4<T>(2, 4, 0, 1), 2, -2, 0));

    const mc::Ray<T> down{{0, 4, 0}, {0, -1, 0}};
    EXPECT(about(mc::point_along(down, 1), 0, 3, 0));
    EXPECT(about(*mc::intersect(down, table), 3));
    EXPECT(about(*mc::intersect(down, mc::Sphere<T>{{0, 0, 0}, 2}), 2));
}

template <class T>
void use_frames() {
    const mc::Vec3<T> eye(3, 0, 0);
    const mc::Vec3<T> target(0);
    const mc::Frame<T> frame = *mc::look_at(eye, target);
    EXPECT(about(frame.right, 0, 0, -1) && about(frame.up, 0, 1, 0) && about(frame.back, 1, 0, 0));
    EXPECT(about(*mc::look_at_hint(eye, target), 0, 1, 0));
    EXPECT(about(mc::look_at(eye, target, {0, 0, 1})->up, 0, 0, 1));
    EXPECT(about(mc::look_at_from(frame, mc::Vec3<T>(0, 3, 0), target)->up, -1, 0, 0));
    EXPECT(!mc::look_at(eye, target, T(5)) && !mc::look_at(eye, target, {0, 0, 1}, 5));
    EXPECT(!mc::look_at_hint(eye, target, 5) && !mc::look_at_from(frame, eye, target, 5));

    EXPECT(about(mc::point_to_view(frame, target), 0, 0, -3) && about(mc::point_to_world(frame, {0, 0, -1}), 2, 0, 0));
    EXPECT(about(mc::direction_to_view(frame, {1, 0, 0}), 0, 0, 1));
    EXPECT(about(mc::direction_to_world(frame, {1, 0, 0}), 0, 0, -1));
    EXPECT(about(mc::frame_from_world(mc::world_matrix(frame))->position, 3, 0, 0));
    EXPECT(about(mc::frame_from_view(mc::view_matrix(frame))->position, 3, 0, 0));

    EXPECT(about(*mc::orbit_to_position(mc::Orbit<T>{3, right_angle<T>, 0}), 3, 0, 0));
    const mc::Orbit<T> orbit = *mc::orbit_from_position(eye);
    EXPECT(about(orbit.radius, 3) && about(orbit.azimuth, 1.570796) && about(orbit.elevation, 0));
}

void use_clip_spaces() {
    for (const mc::ClipSpace clip :
         {mc::ClipSpace::vulkan(), mc::ClipSpace::direct3d(), mc::ClipSpace::metal(), mc::ClipSpace::webgpu()}) {
        EXPECT(clip.depth == mc::DepthRange::zero_to_one && !clip.reversed_z && clip.reversed().reversed_z);
        EXPECT(clip.first_row == mc::FirstRow::ndc_top && clip.ndc_y == mc::NdcY::up);
    }
    constexpr mc::ClipSpace by_hand{mc::DepthRange::minus_one_to_one, false, mc::FirstRow::ndc_bottom};
    EXPECT(mc::ClipSpace::opengl().depth == by_hand.depth && mc::ClipSpace::opengl().first_row == by_hand.first_row);
    EXPECT(mc::ClipSpace::vulkan_positive_viewport().ndc_y == mc::NdcY::down);
}

template <class T>
void use_builders() {
    const mc::ClipSpace clip = mc::ClipSpace::opengl();
    const auto ndc = [](const mc::Result<mc::Mat4<T>>& projection) {
        return *mc::project_to_ndc(*projection, {1, 1, -2});
    };
    EXPECT(about(ndc(mc::perspective(right_angle<T>, 2, 1, mc::unlimited<T>)), 0.25, 0.5, 0.5));
    EXPECT(about(ndc(mc::perspective(right_angle<T>, 2, 1, 2, clip)), 0.25, 0.5, 1));
    EXPECT(about(ndc(mc::orthographic(T(2), 2, 0, 8, clip)), 0.25, 0.5, -0.5));

    mc::Extents<T> extents;
    extents.left = extents.bottom = 0;
    extents.right = extents.top = 2;
    EXPECT(about(ndc(mc::perspective_from_extents(extents, 2, 8, clip)), 0, 0, -1));
    EXPECT(about(ndc(mc::orthographic_from_extents(extents, 2, 8, clip)), 0, 0, -1));
    mc::FovAngles<T> angles;
    angles.left = angles.down = 0;
    angles.right = angles.up = right_angle<T> / 2;
    EXPECT(about(ndc(mc::perspective_from_angles(angles, 2, 8, clip)), 0, 0, -1));

    EXPECT(about(ndc(mc::flip_y(square_projection<T>())), 0.5, -0.5, 0.505));
    EXPECT(about(ndc(mc::add_jitter(square_projection<T>(), {T(0.5), T(0.5)}, {10, 10}, clip)), 0.6, 0.4, 0.505));
    EXPECT(about(*mc::horizontal_fov(right_angle<T>, 2), 2.214297));
    EXPECT(about(*mc::vertical_fov(right_angle<T>, 2), 0.927295));
    EXPECT(about(*mc::half_extents(right_angle<T>, 2, 10), 20, 10));
}

template <class T>
void use_projections() {
    const mc::Mat4<T> projection = square_projection<T>();
    const mc::ClipSpace clip;
    const mc::Ray<T> ray = *mc::ray_through_ndc(projection, {T(0.75), 0}, clip);
    EXPECT(about(ray.origin, 0, 0, 0) && about(ray.direction, 0.6, 0, -0.8));
    EXPECT(about(*mc::point_at_depth(projection, {1, 0}, 2, clip), 2, 0, -2));
    EXPECT(about(*mc::ndc_depth_at(projection, 2), 0.505) && about(*mc::ndc_depth_at(projection, 1, clip, {1, 1}), 0));
    EXPECT(about(*mc::position_from_depth(projection, {1, 0}, T(0.505), clip), 2, 0, -2));

    // At distance 2, depth changes by 1.01 / 4 for each unit.
    EXPECT(about(*mc::depth_step_at(projection, 2) * 16777215, 4 / 1.01));
    EXPECT(about(*mc::depth_step_at(projection, 2, mc::DepthFormat::unorm24, clip, {1, 1}) * 16777215, 4 / 1.01));
    EXPECT(about(*mc::depth_step_at(projection, 2, mc::DepthFormat::unorm16) * 65535, 4 / 1.01));
    EXPECT(about(*mc::depth_step_at(projection, 2, mc::DepthFormat::float32) * 16777216, 4 / 1.01));

    EXPECT(about((*mc::frustum_corners(projection))[0], -1, -1, -1));
    EXPECT(about((*mc::frustum_corners(projection, clip, 10))[6], 10, 10, -10));
    EXPECT(about((*mc::frustum_planes(projection, clip))[5].offset, 101));
}

template <class T>
void use_cameras() {
    mc::Camera<T> camera = *mc::camera_from_view(at_z<T>(-2), square_projection<T>(), {100, 100}, mc::ClipSpace{});
    camera.origin = {10, 10};
    camera.jitter = {T(0.25), 0};
    EXPECT(about(camera.world[3], 0, 0, 2) && camera.projection == square_projection<T>());

    EXPECT(about(*mc::pixel_to_ndc(mc::Vec2<T>(75, 25), camera.size, camera.clip), 0.5, 0.5));
    EXPECT(about(*mc::ndc_to_pixel(mc::Vec2<T>(1, 1), camera.size, camera.clip), 100, 0));
    const mc::ScreenPoint<T> point = *mc::project_to_screen(camera, {1, 1, 0});
    EXPECT(about(point.pixel, 75, 25) && point.in_front && point.on_screen);
    EXPECT(about(*mc::point_under_pixel(camera, point.pixel, 2), 1, 1, 0));
    EXPECT(about(mc::ray_through_pixel(camera, {50, 50})->direction, 0, 0, -1));

    mc::Camera<T> other = camera;
    other.world[3].x = 1;
    EXPECT(!mc::cull_volume(camera).contains({T(2.5), 0, 0}));
    EXPECT(mc::cull_volume(std::array<mc::Camera<T>, 2>{camera, other}).contains({T(2.5), 0, 0}));
}

template <class T>
void use_culling() {
    const mc::CullVolume<T> volume = mc::cull_volume(square_projection<T>(), mc::ClipSpace{});
    const typename mc::CullVolume<T>::Planes& planes = volume.planes();
    EXPECT(volume.outcome() == mc::Outcome::ok && planes.size() == 6);
    EXPECT(!mc::CullVolume<T>(planes).contains({0, 0, 5}) && mc::CullVolume<T>().contains({0, 0, 5}));
    EXPECT(mc::CullVolume<T>(mc::Outcome::invalid_camera).outcome() == mc::Outcome::invalid_camera);

    // One object ahead, and one behind.
    const std::array<mc::Sphere<T>, 2> spheres{{{{0, 0, -5}, 1}, {{0, 0, 5}, 1}}};
    const std::array<mc::Box<T>, 2> boxes{{{{0, 0, -5}, {1, 1, -4}}, {{0, 0, 5}, {1, 1, 6}}}};
    EXPECT(volume.intersects(spheres[0]) && !volume.intersects(spheres[1]));
    EXPECT(volume.intersects(boxes[0]) && !volume.intersects(boxes[1]));

    const std::array<T, 2> zeros{0, 0};
    const std::array<T, 2> radii{spheres[0].radius, spheres[1].radius};
    const std::array<T, 2> low_z{boxes[0].low.z, spheres[1].center.z};
    const std::array<T, 2> high_z{boxes[0].high.z, boxes[1].high.z};
    mc::SphereArrays<T> sphere_arrays;
    sphere_arrays.center = {zeros.data(), zeros.data(), low_z.data()};
    sphere_arrays.radius = radii.data();
    mc::BoxArrays<T> box_arrays;
    box_arrays.low = sphere_arrays.center;
    box_arrays.high = {radii.data(), radii.data(), high_z.data()};
    const auto keeps_only_the_first = [&volume](const auto& objects) {
        std::array<std::uint8_t, 2> visible{0, 1};
        mc::batch_cull(volume, objects, visible.size(), visible.data());
        return visible[0] == 1 && visible[1] == 0;
    };
    EXPECT(keeps_only_the_first(spheres.data()) && keeps_only_the_first(boxes.data()));
    EXPECT(keeps_only_the_first(sphere_arrays) && keeps_only_the_first(box_arrays));
}

} // namespace

template <class T>
void use_toolkit() {
    use_geometry<T>();
    use_frames<T>();
    use_clip_spaces();
    use_builders<T>();
    use_projections<T>();
    use_cameras<T>();
    use_culling<T>();
}

template void use_toolkit<float>();
template void use_toolkit<double>();
