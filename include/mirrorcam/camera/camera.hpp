#pragma once

#include "frame.hpp"
#include "lens.hpp"

namespace mirrorcam {

/// The longest side of a viewport, target or atlas.
inline constexpr int max_viewport_size = 32768;

/// `y` counts from texel row 0.
struct PixelRect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
};

template <class T>
struct Camera {
    Mat4<T> world{1};        ///< View space to world. It may be scaled, sheared or mirrored.
    Mat4<T> projection{0};   ///< The matrix that the main pass draws with, less `jitter`.
    glm::uvec2 size{0, 0};   ///< Of the viewport, in pixels.
    ClipSpace clip = {};     ///< The conventions that `projection` and the render targets follow.
    glm::ivec2 origin{0, 0}; ///< The viewport's first column and row in its target.
    Vec2<T> jitter{0, 0};    ///< As given to add_jitter for the main pass, within ±0.5 pixel.
};

template <class T>
Result<Camera<T>> camera_from_view(const Mat4<T>& view, const Mat4<T>& projection, const glm::uvec2& size,
                                   ClipSpace clip = {}) {
    const auto world = detail::world_from_view(view);
    if (!world) return world.outcome();
    if (!detail::usable(projection)) return Outcome::invalid_camera;
    return Camera<T>{*world, projection, size, clip};
}

namespace detail {

inline glm::ivec2 corner_of(const PixelRect& rect) {
    return {rect.x, rect.y};
}

inline glm::ivec2 size_of(const PixelRect& rect) {
    return {rect.width, rect.height};
}

/// Whether `inner` has pixels, and all lie in `outer`. No numbers in `inner` can make it overflow.
inline bool is_inside(const PixelRect& inner, const PixelRect& outer) {
    return inner.x >= outer.x && inner.y >= outer.y && inner.width >= 1 && inner.height >= 1 &&
           inner.width <= outer.x + outer.width - inner.x && inner.height <= outer.y + outer.height - inner.y;
}

inline bool is_viewport_size(const glm::uvec2& size) {
    constexpr auto longest = static_cast<unsigned>(max_viewport_size);
    return size.x >= 1 && size.y >= 1 && size.x <= longest && size.y <= longest;
}

/// A checked camera, with the scale, shear and mirroring of its world matrix moved into the projection.
template <class T>
struct RigidCamera {
    Frame<T> frame;
    Mat4<T> projection;
    Lens<T> lens;
};

template <class T>
Outcome check_viewport(const Camera<T>& camera) {
    const auto in_reach = [](int start) { return start >= -max_viewport_size && start <= max_viewport_size; };
    if (!is_viewport_size(camera.size) || !in_reach(camera.origin.x) || !in_reach(camera.origin.y) ||
        !usable(camera.jitter)) {
        return Outcome::invalid_camera;
    }
    return all_within(camera.jitter, T(0.5)) ? Outcome::ok : Outcome::invalid_jitter;
}

/// `rows` times the inverse of the scale, shear and mirroring that `world` has on top of `frame`.
template <class T>
Mat4<T> read_from_frame(Mat4<T> rows, const Mat4<T>& world, const Frame<T>& frame) {
    // In the frame, the world matrix's columns form a triangle, which substitution inverts.
    const Vec3<T> x = direction_to_view(frame, Vec3<T>(world[0]));
    const Vec3<T> y = direction_to_view(frame, Vec3<T>(world[1]));
    rows[2] = rows[2] / glm::dot(frame.back, Vec3<T>(world[2]));
    rows[1] = (rows[1] - rows[2] * y.z) / y.y;
    rows[0] = (rows[0] - rows[1] * x.y - rows[2] * x.z) / x.x;
    return rows;
}

/// For a camera whose world matrix is not rigid.
template <class T>
Outcome move_scale_to_projection(const Camera<T>& camera, RigidCamera<T>& rigid) {
    const auto frame = frame_from_world(camera.world);
    if (!frame || !usable(camera.projection)) return Outcome::invalid_camera;
    rigid.frame = *frame;
    rigid.projection = read_from_frame(camera.projection, camera.world, *frame);
    if (const Outcome fault = read_lens(rigid.projection, camera.clip, rigid.lens); fault != Outcome::ok) return fault;

    // The far plane is a small difference of two rows, so it is taken before they are rounded again.
    Mat4<T> far_row(0);
    set_row(far_row, 0, depth_planes(camera.projection, camera.clip).far_plane);
    rigid.lens.depth.far_plane = row(read_from_frame(far_row, camera.world, *frame), 0);
    return glm::dot(rigid.lens.depth.far_plane, rigid.lens.eye) > tiny<T> ? Outcome::ok : Outcome::invalid_camera;
}

template <class T>
Outcome read_camera(const Camera<T>& camera, RigidCamera<T>& rigid) {
    if (const Outcome fault = check_camera_matrix(camera.world); fault != Outcome::ok) return fault;
    if (const Outcome fault = check_viewport(camera); fault != Outcome::ok) return fault;
    rigid.frame = columns_of(camera.world);
    rigid.projection = camera.projection;
    const Outcome outcome = is_rigid(rigid.frame) ? read_lens(camera.projection, camera.clip, rigid.lens)
                                                  : move_scale_to_projection(camera, rigid);
    return outcome == Outcome::invalid_projection ? Outcome::invalid_camera : outcome;
}

template <class T>
Result<RigidCamera<T>> rigid_camera(const Camera<T>& camera) {
    return filled<RigidCamera<T>>([&](RigidCamera<T>& rigid) { return read_camera(camera, rigid); });
}

} // namespace detail
} // namespace mirrorcam
