#pragma once

#include "../camera/beam.hpp"
#include "../camera/projection.hpp"

namespace MIRRORCAM_NAMESPACE {

/// All that a renderer needs to draw one reflection and to sample it. Its source is what looks at the glass: a camera,
/// or another view. It is the camera behind the glass, with the matrices that a renderer binds.
template <class T>
struct MirrorView : detail::PassCamera<T> {
private:
    using Base = detail::PassCamera<T>;
    // These are the library's own, and may change in any version.
    using Base::clip_from_view, Base::inverse, Base::clip_from_offset, Base::screen, Base::image, Base::is_behind_glass,
        Base::padding, Base::glass_error, Base::glass_point, Base::depth_row, Base::at_entry, Base::convex,
        Base::position, Base::eye_offset, Base::frame, Base::frame_at_glass;

public:
    /// A view that was never computed. The functions that give an Outcome refuse it.
    MirrorView()
        : Base(), projection(1), plain_projection(1), unjittered_projection(1), texture_matrix(1), target_size(0),
          uv_bounds(0) {
        world = view = Mat4<T>(1);
    }
    explicit MirrorView(detail::Unset /*tag*/) {}

    /// A Mat4: a proper rigid frame.
    using Base::world;
    /// A Mat4: the inverse of `world`.
    using Base::view;
    /// Off-axis, with the mirror as its near plane.
    Mat4<T> projection;
    /// The same pixels with no oblique clip, for sky, fog, shadows and clip distances. It has the source's own depth,
    /// except for convex glass, and in Fit::window, where it is `projection`.
    Mat4<T> plain_projection;
    /// `projection` without the camera's jitter, for motion vectors.
    Mat4<T> unjittered_projection;
    /// From a world point on the glass to homogeneous UV in the target: divide x and y by w. For convex glass it is
    /// the best fit that a matrix can give, and mirror_uv is exact.
    Mat4<T> texture_matrix;
    glm::uvec2 target_size; ///< The size of the texture that those UVs address.
    /// The least u and v, then the greatest: the centres of the scissor's outer texels. Clamp to these.
    Vec4<T> uv_bounds;

    /// A PixelRect: the part of the target to draw.
    using Base::viewport;
    /// A PixelRect in the target: the part of the viewport that the glass samples.
    using Base::scissor;
    /// A PixelRect round the glass, in the source's target.
    using Base::screen_rect;
    /// A Plane in world space, with the clip offset. It keeps what the view shows.
    using Base::clip_plane;
    /// A Plane in world space, facing the viewer. A portal's is that of its entry.
    using Base::glass_plane;
    /// An object of size s covers lod_scale * s / view depth texels, or lod_scale * s when orthographic.
    using Base::lod_scale;
    /// The camera's ClipSpace.
    using Base::clip;
    /// An Outline: the visible part of the glass in this view's NDC, without jitter or margin.
    using Base::outline;
    /// Whether the pass needs the other front face than the main pass. Only `in_place` makes a view that does.
    using Base::flips_winding;
};

namespace detail {

/// The camera of a view that comes back from the user. It is null if the view was never computed, or has lost its
/// position or its place in the target. Other edits may give nonsense, but nothing worse.
template <class T>
const PassCamera<T>* pass_camera_of(const MirrorView<T>& view) {
    if (view.outline.size() < 3 || !is_viewport_size(view.target_size) || !usable(view.world[3])) return nullptr;
    const glm::ivec2 target(view.target_size);
    const bool placed = is_inside(view.viewport, {0, 0, target.x, target.y}) && is_inside(view.scissor, view.viewport);
    return placed ? &view : nullptr;
}

/// `to_clip`, followed by a shift of `jitter` in NDC and by the map from NDC to the UV of the viewport in its target.
template <class T>
Mat4<T> to_texture(const MirrorView<T>& view, const Mat4<T>& to_clip, const Vec2<T>& jitter) {
    const Vec2<T> per_texel = T(1) / Vec2<T>(glm::ivec2(view.target_size));
    const Vec2<T> half = Vec2<T>(size_of(view.viewport)) * per_texel / T(2);
    const Vec2<T> scale = half * texel_axes<T>(view.clip);
    return remapped(to_clip, scale, Vec2<T>(corner_of(view.viewport)) * per_texel + half + jitter * scale);
}

/// The last step of a view, once it has its camera: moves the viewport by `offset` in a target of this size, and works
/// out the matrices.
template <class T>
MIRRORCAM_FLATTEN void emit_view(MirrorView<T>& view, const glm::ivec2 offset, const glm::uvec2 target_size) {
    const PassCamera<T>& camera = view;
    view.target_size = target_size;
    move_by(view.viewport, offset);
    move_by(view.scissor, offset);
    const PixelRect& scissor = view.scissor;
    const Vec2<T> size{glm::ivec2(target_size)};
    const Vec4<T> ends{glm::ivec4(scissor.x, scissor.y, scissor.x + scissor.width, scissor.y + scissor.height)};
    view.uv_bounds = to_vec4((lanes(ends) + Lanes<T>{0.5, 0.5, -0.5, -0.5}) / Lanes<T>{size.x, size.y, size.x, size.y});

    view.view[3] = to_vec4(Lanes<T>{0, 0, 0, 1} - lanes(times_direction(view.view, view.world[3])));
    const Mat4<T>& unjittered = camera.clip_from_view;
    view.plain_projection = remapped<T>(unjittered, {1, 1}, camera.screen.jitter);
    view.projection = view.plain_projection;
    view.unjittered_projection = unjittered;
    set_depth_row(view.projection, camera.depth_row);
    set_depth_row(view.unjittered_projection, camera.depth_row);
    const Mat4<T>& rotated = camera.clip_from_offset;
    const Vec2<T>& jitter = camera.screen.jitter;
    if (camera.at_entry)
        view.texture_matrix = to_texture(view, times_affine(unjittered, view_matrix(*camera.at_entry)), jitter);
    else if (camera.convex)
        view.texture_matrix = to_texture(view, times_affine(camera.convex->clip_from_glass, view.view), jitter);
    else
        view.texture_matrix =
            to_texture<T>(view, {rotated[0], rotated[1], rotated[2], times_point(unjittered, view.view[3])}, jitter);
}

} // namespace detail

/// What can be seen through the glass, in world space: the clip plane, a plane through the eye and each edge of the
/// visible outline (with its margin), and the far plane if there is one.
template <class T>
CullVolume<T> cull_volume(const MirrorView<T>& view) {
    const detail::PassCamera<T>* camera = detail::pass_camera_of(view);
    if (camera == nullptr || !detail::all_finite(detail::coefficients(view.clip_plane)))
        return CullVolume<T>(Outcome::invalid_camera);
    return detail::view_volume(*camera);
}

#ifdef MIRRORCAM_SEPARATE_COMPILATION
extern template CullVolume<float> cull_volume(const MirrorView<float>&);
extern template CullVolume<double> cull_volume(const MirrorView<double>&);
#endif

} // namespace MIRRORCAM_NAMESPACE
