#pragma once

#include "../camera.hpp"

// The one camera type inside the library, and how a user's Camera is checked and read into it. Later steps trust it.
namespace MIRRORCAM_NAMESPACE::detail {

/// How a pass's texels map onto the main screen, however much glass lies between the two.
template <class T>
struct ScreenMapping {
    /// The pass's NDC is the main camera's times `zoom`, plus `shift`. Past Fit::window there is no such map, and
    /// the zoom is zero.
    Vec2<T> zoom;
    Vec2<T> shift;
    Vec2<T> jitter;     ///< The main camera's jitter, in the pass's NDC.
    T texels_per_pixel; ///< Along one axis.
    T pixels_per_area;  ///< How many pixels of the main screen show one unit of area in the pass's NDC.
    /// The pass's first texel, on a grid of such texels that is fixed to the main screen.
    glm::ivec2 grid_origin;
    PixelRect main_viewport;
};

/// The mapping of a pass that draws on the main screen: one texel for each pixel.
template <class T>
ScreenMapping<T> main_screen_mapping(const PixelRect& viewport, const Vec2<T>& jitter) {
    const T pixels = static_cast<T>(viewport.width) * static_cast<T>(viewport.height);
    return {{1, 1}, {0, 0}, jitter, 1, pixels / 4, {0, 0}, viewport};
}

/// Where the main camera sees the points that a pass draws.
template <class T>
struct ImageMapping {
    /// From the pass's view space to the image's offset from `main_position`, which leaves no large terms to cancel.
    Mat4<T> image_from_view;
    Vec4<T> main_position;
    Vec4<T> main_back;
    Vec4<T> world_up; ///< As the main camera suggests it. Each portal on the way turns it, and mirrors do not.
};

/// How convex glass samples its pass. It is in the pass's view space.
template <class T>
struct ConvexGlass {
    /// From a point on the glass to the pass's clip space, by the projective fit. The viewer's eye is its centre of
    /// projection, so it also gives each point's ray.
    Mat4<T> clip_from_glass;
    Vec4<T> center; ///< Of the sphere, as a homogeneous point whose w is 1 over the radius.
    T sine;         ///< The radius over the distance from the viewer to that centre.
};

/// The camera of a pass: the main camera, or the camera behind some glass. MirrorView describes the members that it
/// publishes. The matrices have no defaults, since the step that makes a camera sets them all.
template <class T>
struct PassCamera {
    Mat4<T> world;
    /// The rotation alone, until emit_view adds the translation. The steps use offsets from the camera, for precision.
    Mat4<T> view;
    /// The projection, with no jitter and no oblique clip. It takes in any scale, shear or mirroring of the camera.
    Mat4<T> clip_from_view;
    InverseProjection<T> inverse; ///< Of `clip_from_view`, with its far plane drawn in to any max_distance.
    Mat4<T> clip_from_offset;     ///< From a world point less the camera's position.
    ScreenMapping<T> screen;
    ImageMapping<T> image;
    PixelRect viewport;
    ClipSpace clip;
    bool flips_winding = false;
    bool is_behind_glass = false;
    Outline<T> outline; ///< The main camera's is the whole screen.

    // Only a camera behind glass has the rest.
    PixelRect scissor;
    PixelRect screen_rect;
    Plane<T> clip_plane;
    Plane<T> glass_plane;
    T lod_scale = 0;
    T padding = 0;          ///< How many texels past the outline the glass can sample.
    T glass_error = 0;      ///< How far rounding may have moved the plane of the glass.
    Vec3<T> glass_point{0}; ///< A world point on the plane of the glass, or of a portal's exit.
    Vec4<T> depth_row{0};   ///< Takes the place of the projection's third row when the pass is drawn.
    /// Behind a portal, the frame that takes a point on the entry's glass to view space. It may not be rigid.
    std::optional<Frame<T>> at_entry;
    std::optional<ConvexGlass<T>> convex;

    [[nodiscard]] Vec3<T> position() const { return Vec3<T>(world[3]); }
    /// The centre of projection less the camera's position, in world axes. It is a direction when orthographic.
    [[nodiscard]] Vec3<T> eye_offset() const { return Vec3<T>(times_direction(world, inverse.eye)); }
    [[nodiscard]] Frame<T> frame() const { return columns_of(world); }
    /// The frame that takes a point on the glass to view space.
    [[nodiscard]] Frame<T> frame_at_glass() const { return at_entry ? *at_entry : frame(); }
};

/// A pass's camera for each eye. An eye that does not see the pass has the reason instead.
template <class T, std::size_t Eyes>
using EyeCameras = std::array<Result<PassCamera<T>>, Eyes>;

/// Works out the members that follow from the camera's world matrix and its projection.
template <class T>
void derive_matrices(PassCamera<T>& camera) {
    const Mat4<T>& world = camera.world;
    const Mat4<T>& projection = camera.clip_from_view;
    Mat4<T>& view = camera.view;
    view = {Vec4<T>(world[0].x, world[1].x, world[2].x, 0), Vec4<T>(world[0].y, world[1].y, world[2].y, 0),
            Vec4<T>(world[0].z, world[1].z, world[2].z, 0), Vec4<T>(0, 0, 0, 1)};
    camera.clip_from_offset[0] = times_direction(projection, view[0]);
    camera.clip_from_offset[1] = times_direction(projection, view[1]);
    camera.clip_from_offset[2] = times_direction(projection, view[2]);
    camera.clip_from_offset[3] = projection[3];
}

/// `matrix` times the inverse of the scale, shear and mirroring that `world` has on top of `frame`.
template <class T>
Mat4<T> without_scale(const Mat4<T>& matrix, const Mat4<T>& world, const Frame<T>& frame) {
    // In the frame, the world matrix's columns form a triangle, which substitution inverts.
    const Vec3<T> x = direction_to_view(frame, Vec3<T>(world[0]));
    const Vec3<T> y = direction_to_view(frame, Vec3<T>(world[1]));
    const Vec4<T> per_z = matrix[2] / glm::dot(frame.back, Vec3<T>(world[2]));
    const Vec4<T> per_y = (matrix[1] - per_z * y.z) / y.y;
    return {(matrix[0] - per_y * x.y - per_z * x.z) / x.x, per_y, per_z, matrix[3]};
}

/// Sets the frame, the projection and its inverse for a camera whose world matrix is not rigid.
template <class T>
MIRRORCAM_NOINLINE Outcome read_scaled_camera(const Camera<T>& given, PassCamera<T>& camera) {
    const auto frame = frame_from_world(given.world);
    if (!frame || !usable(given.projection)) return Outcome::invalid_camera;
    InverseProjection<T>& inverse = camera.inverse;
    camera.world = world_matrix(*frame);
    camera.clip_from_view = without_scale(given.projection, given.world, *frame);
    if (const Outcome fault = invert_projection(camera.clip_from_view, given.clip, inverse); fault != Outcome::ok)
        return fault;

    // The far plane is a small difference of two rows, so it is taken before they are rounded again.
    Mat4<T> far_row = given.projection;
    set_depth_row(far_row, depth_planes(given.projection, given.clip).far_plane);
    inverse.depth.far_plane = row(without_scale(far_row, given.world, *frame), 2);
    return glm::dot(inverse.depth.far_plane, inverse.eye) > tiny<T> ? Outcome::ok : Outcome::invalid_camera;
}

/// +Y, unless the camera is upright and level only in a world whose up is +Z.
template <class T>
Vec4<T> likely_up(const Mat4<T>& world) {
    constexpr T level = T(0.0001);
    const bool is_z =
        std::abs(world[0].z) < level && world[1].z > 0 && (std::abs(world[0].y) > level || world[1].y < level);
    return is_z ? Vec4<T>(0, 0, 1, 0) : Vec4<T>(0, 1, 0, 0);
}

/// Checks `given`, and fills in `camera`, which must be as it was constructed.
template <class T>
MIRRORCAM_FLATTEN Outcome read_camera(const Camera<T>& given, PassCamera<T>& camera) {
    if (const Outcome fault = check_camera_matrix(given.world); fault != Outcome::ok) return fault;
    const auto in_range = [](int start) { return start >= -max_viewport_size && start <= max_viewport_size; };
    if (!is_viewport_size(given.size) || !in_range(given.origin.x) || !in_range(given.origin.y))
        return Outcome::invalid_camera;
    if (!all_within(given.jitter, T(0.5)))
        return usable(given.jitter) ? Outcome::invalid_jitter : Outcome::invalid_camera;

    camera.world = given.world;
    camera.world[0].w = camera.world[1].w = camera.world[2].w = 0;
    camera.world[3].w = 1;
    camera.clip_from_view = given.projection;
    const Outcome fault = is_rigid(columns_of(given.world))
                              ? invert_projection(given.projection, given.clip, camera.inverse)
                              : read_scaled_camera(given, camera);
    if (fault != Outcome::ok) return fault == Outcome::invalid_projection ? Outcome::invalid_camera : fault;
    derive_matrices(camera);

    const Mat4<T>& world = camera.world;
    const glm::ivec2 size(given.size);
    camera.clip = given.clip;
    camera.outline.clear();
    MIRRORCAM_UNROLL
    for (const Vec2<T>& corner : corners_of(Rect<T>{})) camera.outline.push_back(corner);
    camera.viewport = {given.origin.x, given.origin.y, size.x, size.y};
    camera.screen = main_screen_mapping(camera.viewport, jitter_in_ndc(given.jitter, given.size, given.clip));
    camera.image = {{world[0], world[1], world[2], Vec4<T>(0, 0, 0, 1)}, world[3], world[2], likely_up(world)};
    return Outcome::ok;
}

template <class T>
Result<PassCamera<T>> read_camera(const Camera<T>& given) {
    return filled<PassCamera<T>>([&](PassCamera<T>& camera) { return read_camera(given, camera); });
}

/// Whether the numbers of a camera behind glass are small enough to look through it. Each bounce can zoom them.
template <class T>
bool can_look_through(const PassCamera<T>& camera) {
    return usable(camera.clip_from_view, camera.inverse.rays, camera.screen.jitter, camera.screen.zoom);
}

/// The vector from a world point to the eye, or the direction of the eye if that is at infinity.
template <class T>
Vec3<T> toward_eye(const PassCamera<T>& camera, const Vec3<T>& point) {
    return (camera.position() - point) * camera.inverse.eye.w + camera.eye_offset();
}

/// The view depth of the far plane, and at most `huge`.
template <class T>
T far_distance(const PassCamera<T>& camera) {
    const Vec4<T>& plane = camera.inverse.depth.far_plane;
    return lesser(huge<T>, std::abs(plane.w) / (std::abs(plane.z) + 1 / huge<T>));
}

/// The near plane, moved back to the eye or to an orthographic camera's position. A portal is seen from there on.
template <class T>
Vec4<T> eye_plane(const PassCamera<T>& camera) {
    const InverseProjection<T>& inverse = camera.inverse;
    const Vec4<T>& near_plane = inverse.depth.near_plane;
    const T at_eye = is_perspective(inverse) ? glm::dot(near_plane, inverse.eye) / inverse.eye.w : near_plane.w;
    return {Vec3<T>(near_plane), near_plane.w - lesser(T(0), at_eye)};
}

/// MirrorView::lod_scale, for a viewport with this many rows.
template <class T>
T lod_scale_of(const Mat4<T>& projection, int rows) {
    const Vec4<T> w = row(projection, 3);
    const T depth_squared = glm::dot(Vec3<T>(w), Vec3<T>(w));
    const Vec2<T> y(projection[0].y, projection[1].y);
    return std::sqrt(glm::dot(y, y) / (depth_squared > tiny<T> ? depth_squared : w.w * w.w + tiny<T>)) *
           static_cast<T>(rows) / 2;
}

/// How many texels one unit of the camera's NDC spans, along each axis.
template <class T>
Vec2<T> texels_per_ndc(const PassCamera<T>& camera) {
    return Vec2<T>(size_of(camera.viewport)) / T(2);
}

/// A length in the camera's texels, as a length in its NDC along each axis.
template <class T>
Vec2<T> texels_in_ndc(const PassCamera<T>& camera, Given<T> texels) {
    return 2 * texels / Vec2<T>(size_of(camera.viewport));
}

/// `texel` is a position in the target, which holds the camera's viewport.
template <class T>
Vec2<T> texel_to_ndc(const PassCamera<T>& camera, const Vec2<T>& texel) {
    const Vec2<T> in_viewport = texel - Vec2<T>(corner_of(camera.viewport));
    return (in_viewport * T(2) / Vec2<T>(size_of(camera.viewport)) - T(1)) * texel_axes<T>(camera.clip);
}

/// The scissor of a camera behind glass, in its NDC.
template <class T>
Rect<T> scissor_in_ndc(const PassCamera<T>& camera) {
    const glm::ivec2 start = corner_of(camera.scissor);
    const Vec2<T> first = texel_to_ndc(camera, Vec2<T>(start));
    const Vec2<T> last = texel_to_ndc(camera, Vec2<T>(start + size_of(camera.scissor)));
    return {lesser(first, last), greater(first, last)};
}

} // namespace MIRRORCAM_NAMESPACE::detail
