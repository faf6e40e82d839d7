#pragma once

#include "../camera/beam.hpp"
#include "../camera/projection.hpp"

namespace mirrorcam {
namespace detail {

/// What a view hands on to its cull volume, and to the mirrors seen in it.
template <class T>
struct Inheritance {
    Vec4<T> far_plane{0};   ///< The source's, or max_distance, in view space.
    Vec3<T> glass_point{0}; ///< On the glass's plane, in world space.
    Vec2<T> jitter{0};      ///< In NDC.
    T texels_per_pixel = 1; ///< Against the main screen.
    T reach = 0;            ///< How many texels past the outline the glass can sample.
};

} // namespace detail

/// All that a renderer needs to draw one reflection and to sample it.
template <class T>
struct MirrorView {
    Mat4<T> world{1}; ///< A proper rigid frame.
    Mat4<T> view{1};  ///< Its inverse.
    /// Off-axis, with the mirror as its near plane.
    Mat4<T> projection{1};
    /// The same pixels with the source's own depth: for sky, fog, shadows and clip distances.
    Mat4<T> plain_projection{1};
    /// `projection` without the camera's jitter, for motion vectors.
    Mat4<T> unjittered_projection{1};
    /// From a world point on the glass to homogeneous UV in the target: divide x and y by w.
    Mat4<T> texture_matrix{1};
    glm::uvec2 target_size{0, 0}; ///< Of the texture that those UVs address.
    PixelRect viewport;           ///< The part of the target to draw.
    PixelRect scissor;            ///< In the target too: the part of the viewport that the glass samples.
    PixelRect screen_rect;        ///< Round the glass, in the source's target.
    /// Least u and v, then greatest: the centres of the scissor's outer texels. Clamp to these.
    Vec4<T> uv_bounds{0};
    Plane<T> clip_plane;  ///< In world space, with the clip offset.
    Plane<T> glass_plane; ///< In world space, facing the viewer.
    /// An object of size s covers lod_scale * s / view depth texels, or lod_scale * s when orthographic.
    T lod_scale = 0;
    ClipSpace clip;
    /// The visible part of the glass in this view's NDC, without jitter or margin.
    Outline<T> outline;
    /// Not for users.
    detail::Inheritance<T> internal;
};

namespace detail {

/// From `clip_from_world`'s NDC to the UV of the view's viewport in its target.
template <class T>
Mat4<T> to_texture(const MirrorView<T>& view, const Mat4<T>& clip_from_world) {
    const Vec2<T> per_texel = T(1) / Vec2<T>(view.target_size);
    const Vec2<T> half = Vec2<T>(size_of(view.viewport)) * per_texel / T(2);
    const Vec2<T> middle = Vec2<T>(corner_of(view.viewport)) * per_texel + half;
    return remapped(clip_from_world, half * texel_axes<T>(view.clip), middle);
}

/// Moves the viewport to `corner` in a target of `size`, and addresses it there.
template <class T>
void place(MirrorView<T>& view, const glm::ivec2& corner, const glm::uvec2& size) {
    view.scissor.x += corner.x - view.viewport.x;
    view.scissor.y += corner.y - view.viewport.y;
    view.viewport.x = corner.x;
    view.viewport.y = corner.y;
    view.target_size = size;
    view.texture_matrix = to_texture(view, view.plain_projection) * view.view;

    const Vec2<T> first = Vec2<T>(corner_of(view.scissor)) + T(0.5);
    const Vec2<T> last = first + Vec2<T>(size_of(view.scissor) - 1);
    view.uv_bounds = Vec4<T>(first, last) / Vec4<T>(Vec2<T>(size), Vec2<T>(size));
}

/// `plain_projection` without the jitter, to the last bit.
template <class T>
Mat4<T> steady_projection(const MirrorView<T>& view) {
    Mat4<T> projection = view.unjittered_projection;
    set_row(projection, 2, row(view.plain_projection, 2));
    return projection;
}

template <class T>
Vec2<T> reach_in_ndc(T texels, const glm::ivec2& extent) {
    return 2 * texels / Vec2<T>(extent);
}

/// `texel` is a position in the view's target.
template <class T>
Vec2<T> texel_to_ndc(const MirrorView<T>& view, const Vec2<T>& texel) {
    const Vec2<T> corner(corner_of(view.viewport));
    return ((texel - corner) * T(2) / Vec2<T>(size_of(view.viewport)) - T(1)) * texel_axes<T>(view.clip);
}

/// A view is a plain struct, so one that comes back from the user is input like any other.
template <class T>
bool is_sound(const MirrorView<T>& view) {
    const glm::ivec2 target(lesser(view.target_size, glm::uvec2(static_cast<unsigned>(max_viewport_size))));
    bool sound = view.outline.size() >= 3 && is_viewport_size(view.target_size) &&
                 is_inside(view.viewport, {0, 0, target.x, target.y}) && is_inside(view.scissor, view.viewport) &&
                 is_usable_plane(view.clip_plane) && is_usable_plane(view.glass_plane) &&
                 all_finite(view.world, view.view, view.projection, view.plain_projection, view.unjittered_projection,
                            view.uv_bounds, view.lod_scale);
    for (const Vec2<T>& vertex : view.outline) sound &= usable(vertex);
    return sound;
}

/// One texel wider than the glass can sample, which covers the jitter and the rounding.
template <class T>
Beam<T> beam_of(const MirrorView<T>& view) {
    return {columns_of(view.world),
            steady_projection(view),
            view.clip,
            view.outline,
            reach_in_ndc(view.internal.reach + 1, size_of(view.viewport)),
            view.clip_plane,
            view.internal.far_plane};
}

} // namespace detail

/// What can be seen through the glass, in world space: the clip plane, a plane through the eye and each edge of the
/// visible outline (with its margin), and the far plane if there is one.
template <class T>
CullVolume<T> cull_volume(const MirrorView<T>& view) {
    if (!detail::is_sound(view)) return CullVolume<T>(Outcome::invalid_camera);
    return detail::volume_of(detail::beam_of(view));
}

} // namespace mirrorcam
