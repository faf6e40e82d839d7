#include "arguments.hpp"
#include "promises.hpp"

namespace fuzz {
namespace {

template <class T>
void builders(Input& input) {
    const mc::ClipSpace clip = any_clip_space(input);
    const T angle = input.number<T>(0, 3.2);
    const T aspect = input.number<T>(0, 3);
    const T near_distance = input.number<T>(0, 1);
    const T far_distance = input.number<T>(1, 1000);
    verify_all(mc::horizontal_fov(angle, aspect), mc::vertical_fov(angle, aspect),
               mc::half_extents(angle, aspect, far_distance));
    verify(mc::perspective(angle, aspect, near_distance, far_distance, clip));
    verify(mc::orthographic(angle, aspect, near_distance, far_distance, clip));

    const mc::Vec4<T> sides = input(mc::Vec4<T>(-1, 1, -0.5, 1.5));
    const mc::Extents<T> extents{sides.x, sides.y, sides.z, sides.w};
    verify(mc::perspective_from_extents(extents, near_distance, far_distance, clip));
    verify(mc::orthographic_from_extents(extents, near_distance, far_distance, clip));
    verify(mc::perspective_from_angles(mc::FovAngles<T>{sides.x, sides.y, sides.w, sides.z}, near_distance,
                                       far_distance, clip));
}

template <class T>
void read_projection(Input& input, const mc::Mat4<T>& projection, mc::ClipSpace clip) {
    const mc::Vec2<T> ndc = any_vec2<T>(input);
    const T distance = input.number<T>(-1, 200);
    keep(mc::flip_y(projection));
    verify(mc::add_jitter(projection, ndc, any_size(input), clip));
    verify(mc::project_to_ndc(projection, any_point<T>(input)));
    verify(mc::ray_through_ndc(projection, ndc, clip));
    verify(mc::point_at_depth(projection, ndc, distance, clip));
    verify(mc::ndc_depth_at(projection, distance, clip, ndc));
    verify(mc::depth_step_at(projection, distance, input.enumerator<mc::DepthFormat>(3), clip, ndc));
    verify(mc::position_from_depth(projection, ndc, input.number<T>(0, 1), clip));
    verify_all(mc::frustum_corners(projection, clip), mc::frustum_corners(projection, clip, distance));
    verify_all(mc::frustum_planes(projection, clip), mc::cull_volume(projection, clip));
}

template <class T>
void readers(Input& input) {
    const mc::ClipSpace clip = any_clip_space(input);
    const mc::Mat4<T> projection = any_projection<T>(input, clip);
    const auto oblique = mc::oblique_projection(projection, any_plane<T>(input), clip);
    verify(oblique);
    read_projection(input, projection, clip);
    read_projection(input, oblique ? *oblique : projection * any_pose<T>(input), clip);
}

template <class T>
void cameras(Input& input) {
    const mc::Camera<T> camera = any_camera<T>(input);
    const mc::Vec2<T> pixel = any_vec2<T>(input, 2000);
    verify_all(mc::pixel_to_ndc(pixel, camera.size, camera.clip), mc::ndc_to_pixel(pixel, camera.size, camera.clip));
    verify(mc::project_to_screen(camera, any_point<T>(input)));
    verify(mc::ray_through_pixel(camera, pixel));
    verify(mc::point_under_pixel(camera, pixel, input.number<T>(-1, 200)));
    verify(mc::cull_volume(camera));
    verify(mc::cull_volume(std::array{camera, any_camera<T>(input)}));
}

/// Every array is exactly as long as it says, so that the sanitizer sees any step past its end.
template <class T>
void batches(Input& input) {
    typename mc::CullVolume<T>::Planes planes;
    for (int left = input.choice(mc::CullVolume<T>::max_planes + 1); left > 0; --left)
        planes.push_back(any_plane<T>(input));
    const mc::CullVolume<T> volume(planes);

    const auto count = static_cast<std::size_t>(input.choice(140));
    std::vector<mc::Sphere<T>> spheres(count);
    std::vector<mc::Box<T>> boxes(count);
    std::vector<std::vector<T>> columns(6, std::vector<T>(count));
    for (std::size_t i = 0; i < count; ++i) {
        boxes[i] = {any_point<T>(input), any_point<T>(input)};
        spheres[i] = {boxes[i].low, boxes[i].high.x};
        for (int axis = 0; axis < 3; ++axis) {
            columns[axis][i] = boxes[i].low[axis];
            columns[axis + 3][i] = boxes[i].high[axis];
        }
        keep(volume.contains(boxes[i].low));
    }

    const auto compare = [&](const auto& batch, const auto& objects) {
        std::vector<std::uint8_t> visible(count);
        mc::batch_cull(volume, batch, count, visible.data());
        for (std::size_t i = 0; i < count; ++i) assert((visible[i] == 1) == volume.intersects(objects[i]));
    };
    const std::array<const T*, 3> low{columns[0].data(), columns[1].data(), columns[2].data()};
    const std::array<const T*, 3> high{columns[3].data(), columns[4].data(), columns[5].data()};
    compare(spheres.data(), spheres);
    compare(boxes.data(), boxes);
    compare(mc::SphereArrays<T>{low, high[0]}, spheres);
    compare(mc::BoxArrays<T>{low, high}, boxes);
}

} // namespace

template <class T>
void projections_and_culling(Input& input) {
    constexpr std::array groups{builders<T>, readers<T>, cameras<T>, batches<T>};
    groups[input.choice(groups.size())](input);
}

template void projections_and_culling<float>(Input&);
template void projections_and_culling<double>(Input&);

} // namespace fuzz
