#include "arguments.hpp"
#include "promises.hpp"

namespace fuzz {
namespace {

template <class T>
void planes_and_rays(Input& input) {
    const mc::Vec3<T> point = any_point<T>(input);
    const mc::Plane<T> plane = any_plane<T>(input);
    verify(mc::plane_through(point, plane.normal));
    keep(mc::signed_distance(plane, point));
    keep(mc::reflect_point(plane, point));
    keep(mc::reflect_dir(plane, point));
    keep(mc::reflection_matrix(plane));

    const mc::Ray<T> ray = any_ray<T>(input);
    keep(mc::point_along(ray, point.x));
    verify(mc::intersect(ray, plane));
    verify(mc::intersect(ray, any_sphere<T>(input)));
}

template <class T>
void aiming(Input& input) {
    const mc::Vec3<T> eye = any_point<T>(input);
    const mc::Vec3<T> target = eye + any_point<T>(input);
    const T least = input.number<T>(0, 1e-3);
    verify(mc::look_at(eye, target));
    verify(mc::look_at_hint(eye, target, least));
    verify(mc::look_at(eye, target, any_point<T>(input), least));
    verify(mc::look_at_from(any_frame<T>(input), eye, target, least));
    verify(mc::orbit_from_position(eye));
    verify(mc::orbit_to_position(mc::Orbit<T>{eye.x, eye.y, eye.z}));
}

template <class T>
void frames(Input& input) {
    const mc::Frame<T> frame = any_frame<T>(input);
    const mc::Vec3<T> point = any_point<T>(input);
    keep(mc::point_to_view(frame, point));
    keep(mc::point_to_world(frame, point));
    keep(mc::direction_to_view(frame, point));
    keep(mc::direction_to_world(frame, point));
    verify(mc::frame_from_world(mc::world_matrix(frame)));
    verify(mc::frame_from_view(mc::view_matrix(frame)));

    const mc::Camera<T> camera = any_camera<T>(input);
    verify(mc::camera_from_view(camera.world, camera.projection, camera.size, camera.clip));
}

template <class T>
void reflected_frames(Input& input) {
    const mc::Mat4<T> source = any_pose<T>(input);
    const mc::Plane<T> plane = any_plane<T>(input);
    verify(mc::reflected_frame(source, plane));
    verify(mc::raw_reflected_basis(source, plane));
    const mc::Mat4<T> reflected = any_pose<T>(input);
    verify(mc::check_invariants(source, reflected, plane, input.number<T>(0, 1)));

    std::vector<mc::Vec3<T>> corners(input.random().index(6));
    for (mc::Vec3<T>& corner : corners) corner = any_point<T>(input) - mc::Vec3<T>(0, 0, 6);
    const mc::Frame<T> frame = any_frame<T>(input);
    verify(mc::off_axis_extents(frame, corners, input.number<T>(0, 1)));
}

} // namespace

template <class T>
void frames_and_geometry(Input& input) {
    assert(std::strlen(mc::describe(input.enumerator<mc::Outcome>(256))) > 0);
    assert(std::strlen(mc::describe(input.enumerator<mc::Invariant>(9))) > 0);
    constexpr std::array groups{planes_and_rays<T>, aiming<T>, frames<T>, reflected_frames<T>};
    groups[input.choice(groups.size())](input);
}

template void frames_and_geometry<float>(Input&);
template void frames_and_geometry<double>(Input&);

} // namespace fuzz
