#pragma once

#include "../camera.hpp"

// The first step of a view. Input is checked here, and the later steps trust it.
namespace MIRRORCAM_NAMESPACE::detail {

/// What all the glass between the main camera and an observer does to the world.
template <class T>
struct Chain {
    /// From a point less the observer's position to its image less `main_position`. So it has no large terms to cancel.
    Mat4<T> image_from_offset{1};
    Vec3<T> main_position{0};
    Vec3<T> main_back{0, 0, 1};
    Vec3<T> main_up{0, 1, 0}; ///< Portals turn it, as they would turn the camera. Mirrors do not.
};

/// The opening that the camera behind some glass looks through.
template <class T>
struct Aperture {
    Polygon<T> outline; ///< In the observer's NDC.
    T padding;          ///< How many texels past the outline the glass can sample.
    Edges<T> edges;     ///< Round the outline and its padding.
    Plane<T> clip_plane;
    Vec4<T> view_clip_plane; ///< The same, in view space.
    Vec3<T> glass_point;     ///< On the glass's plane, in world space.
    Vec3<T> glass_normal;
    T glass_error; ///< How far rounding may have moved that plane.
    Chain<T> chain;
};

/// How an observer's picture stands to the main screen, however many mirrors lie between them.
template <class T>
struct Sampling {
    Vec2<T> jitter{0};      ///< The main camera's, in this picture's NDC.
    T texels_per_pixel = 1; ///< Along an axis.
    T pixels_per_area = 0;  ///< The pixels of the main screen that show one unit of area in this picture's NDC.
    /// Where the picture's first texel lies, on a grid of such texels that is fixed to the main screen.
    glm::ivec2 grid_origin{0, 0};
    PixelRect main_viewport = {};
    bool flips_winding = false;
    /// The main camera's NDC is this picture's times the scale, plus the shift. The scale is zero past a window.
    Vec2<T> main_scale{0};
    Vec2<T> main_shift{0};
};

/// That of the main screen itself.
template <class T>
Sampling<T> sampling_of(const PixelRect& viewport, const Vec2<T>& jitter) {
    const T pixels = static_cast<T>(viewport.width) * static_cast<T>(viewport.height);
    return {jitter, 1, pixels / 4, {0, 0}, viewport, false, {1, 1}};
}

/// Whatever looks at glass: a camera, or the camera behind other glass with the aperture that it looks through.
template <class T>
struct Observer {
    Frame<T> frame;
    Mat4<T> projection; ///< Without jitter, and with any scale, shear or mirroring of the camera's world matrix.
    InverseProjection<T> inverse;
    Mat4<T> clip_from_offset; ///< From a world point less the frame's position.
    /// The centre of projection, from the frame's position, in world axes. For an orthographic camera it is a
    /// direction.
    Vec3<T> eye_offset;
    ClipSpace clip;
    PixelRect viewport;
    Rect<T> drawn;     ///< The part of the viewport that is drawn, in NDC.
    Vec4<T> far_plane; ///< In view space.
    Sampling<T> sampling;
    Result<Aperture<T>> aperture; ///< A camera has none.
};

/// An eye that does not see a pass has the reason instead.
template <class T, std::size_t Eyes>
using Observers = std::array<Result<Observer<T>>, Eyes>;

template <class Make, std::size_t... Eye>
auto for_these_eyes(Make make, std::index_sequence<Eye...> /*eyes*/) {
    return std::array<decltype(make(0)), sizeof...(Eye)>{make(Eye)...};
}

/// The array of `make(eye)`, with each value built in its place.
template <std::size_t Eyes, class Make>
auto for_eyes(Make make) {
    return for_these_eyes(make, std::make_index_sequence<Eyes>());
}

/// `matrix` times the inverse of the scale, shear and mirroring that `world` has on top of `frame`.
template <class T>
Mat4<T> read_from_frame(const Mat4<T>& matrix, const Mat4<T>& world, const Frame<T>& frame) {
    // In the frame, the world matrix's columns form a triangle, which substitution inverts.
    const Vec3<T> x = direction_to_view(frame, Vec3<T>(world[0]));
    const Vec3<T> y = direction_to_view(frame, Vec3<T>(world[1]));
    const Vec4<T> per_z = matrix[2] / glm::dot(frame.back, Vec3<T>(world[2]));
    const Vec4<T> per_y = (matrix[1] - per_z * y.z) / y.y;
    return {(matrix[0] - per_y * x.y - per_z * x.z) / x.x, per_y, per_z, matrix[3]};
}

/// Sets the frame, the projection and its inverse for a camera whose world matrix is not rigid.
template <class T>
Outcome move_scale_to_projection(const Camera<T>& camera, Observer<T>& observer) {
    const auto frame = frame_from_world(camera.world);
    if (!frame || !usable(camera.projection)) return Outcome::invalid_camera;
    InverseProjection<T>& inverse = observer.inverse;
    observer.frame = *frame;
    observer.projection = read_from_frame(camera.projection, camera.world, *frame);
    if (const Outcome fault = invert_projection(observer.projection, camera.clip, inverse); fault != Outcome::ok)
        return fault;

    // The far plane is a small difference of two rows, so it is taken before they are rounded again.
    const Mat4<T> far_row = with_depth_row(camera.projection, depth_planes(camera.projection, camera.clip).far_plane);
    inverse.depth.far_plane = row(read_from_frame(far_row, camera.world, *frame), 2);
    return glm::dot(inverse.depth.far_plane, inverse.eye) > tiny<T> ? Outcome::ok : Outcome::invalid_camera;
}

template <class T>
Outcome read_camera(const Camera<T>& camera, Observer<T>& observer) {
    if (const Outcome fault = check_camera_matrix(camera.world); fault != Outcome::ok) return fault;
    const auto in_range = [](int start) { return start >= -max_viewport_size && start <= max_viewport_size; };
    if (!is_viewport_size(camera.size) || !in_range(camera.origin.x) || !in_range(camera.origin.y))
        return Outcome::invalid_camera;
    if (!all_within(camera.jitter, T(0.5)))
        return usable(camera.jitter) ? Outcome::invalid_jitter : Outcome::invalid_camera;
    observer.frame = columns_of(camera.world);
    observer.projection = camera.projection;
    const Outcome fault = is_rigid(observer.frame) ? invert_projection(camera.projection, camera.clip, observer.inverse)
                                                   : move_scale_to_projection(camera, observer);
    if (fault != Outcome::ok) return fault == Outcome::invalid_projection ? Outcome::invalid_camera : fault;

    const Frame<T>& frame = observer.frame;
    const glm::ivec2 size(camera.size);
    observer.clip_from_offset = times_affine<T>(observer.projection, {frame.right.x, frame.up.x, frame.back.x},
                                                {frame.right.y, frame.up.y, frame.back.y},
                                                {frame.right.z, frame.up.z, frame.back.z}, {0, 0, 0});
    observer.eye_offset = direction_to_world(frame, Vec3<T>(observer.inverse.eye));
    observer.clip = camera.clip;
    observer.viewport = {camera.origin.x, camera.origin.y, size.x, size.y};
    observer.far_plane = observer.inverse.depth.far_plane;
    observer.sampling = sampling_of(observer.viewport, jitter_in_ndc(camera.jitter, camera.size, camera.clip));
    return Outcome::ok;
}

template <class T>
Result<Observer<T>> observer_of(const Camera<T>& camera) {
    return filled<Observer<T>>([&](Observer<T>& observer) { return read_camera(camera, observer); });
}

/// From a world point to the eye, or toward the eye if that is at infinity.
template <class T>
Vec3<T> toward_eye(const Observer<T>& observer, const Vec3<T>& point) {
    return (observer.frame.position - point) * observer.inverse.eye.w + observer.eye_offset;
}

/// Of a view-space plane along the view's axis, and at most `huge`.
template <class T>
T far_distance(const Vec4<T>& far_plane) {
    return lesser(huge<T>, std::abs(far_plane.w) / (std::abs(far_plane.z) + 1 / huge<T>));
}

/// The near plane, moved back to the eye, or to an orthographic camera's position. A portal is seen from here on.
template <class T>
Vec4<T> eye_plane(const Observer<T>& observer) {
    const InverseProjection<T>& inverse = observer.inverse;
    const Vec4<T>& near_plane = inverse.depth.near_plane;
    const T at_eye = is_perspective(inverse) ? glm::dot(near_plane, inverse.eye) / inverse.eye.w : near_plane.w;
    return {Vec3<T>(near_plane), near_plane.w - lesser(T(0), at_eye)};
}

/// How many texels one unit of the observer's NDC spans, along each axis.
template <class T>
Vec2<T> texels_per_ndc(const Observer<T>& observer) {
    return Vec2<T>(size_of(observer.viewport)) / T(2);
}

/// A length in the texels of a viewport, as a length in its NDC along each axis.
template <class T>
Vec2<T> texels_in_ndc(T texels, const PixelRect& viewport) {
    return 2 * texels / Vec2<T>(size_of(viewport));
}

} // namespace MIRRORCAM_NAMESPACE::detail
