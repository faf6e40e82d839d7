#pragma once

#include "../camera/beam.hpp"
#include "../camera/projection.hpp"
#include "detail/observer_behind.hpp"

namespace MIRRORCAM_NAMESPACE {

/// All that a renderer needs to draw one reflection and to sample it.
template <class T>
struct MirrorView {
    Mat4<T> world{1}; ///< A proper rigid frame.
    Mat4<T> view{1};  ///< Its inverse.
    /// Off-axis, with the mirror as its near plane.
    Mat4<T> projection{1};
    /// The same pixels with no oblique clip, for sky, fog, shadows and clip distances. It has the source's own depth,
    /// except in Fit::window, where it is `projection`.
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
    Plane<T> clip_plane;  ///< In world space, with the clip offset. It keeps what the view shows.
    Plane<T> glass_plane; ///< In world space, facing the viewer. A portal's is its entry's.
    /// An object of size s covers lod_scale * s / view depth texels, or lod_scale * s when orthographic.
    T lod_scale = 0;
    ClipSpace clip;
    /// The visible part of the glass in this view's NDC, without jitter or margin.
    Outline<T> outline;
    /// Not for users.
    detail::ViewInternals<T> internal;
    /// Whether the pass needs the other front face than the main pass. Only `in_place` makes one that does.
    bool flips_winding = false;
};

namespace detail {

/// From `to_clip`'s NDC to the UV of a viewport in its target.
template <class T>
Mat4<T> to_texture(const Mat4<T>& to_clip, const PixelRect& viewport, const glm::uvec2& target_size, ClipSpace clip) {
    const Vec2<T> per_texel = T(1) / Vec2<T>(target_size);
    const Vec2<T> half = Vec2<T>(size_of(viewport)) * per_texel / T(2);
    return remapped(to_clip, half * texel_axes<T>(clip), Vec2<T>(corner_of(viewport)) * per_texel + half);
}

template <class T>
Mat4<T> to_texture(const MirrorView<T>& view, const Mat4<T>& to_clip) {
    return to_texture(to_clip, view.viewport, view.target_size, view.clip);
}

/// `plain_projection` without the jitter, to the last bit.
template <class T>
Mat4<T> steady_projection(const MirrorView<T>& view) {
    return with_depth_row(view.unjittered_projection, row(view.plain_projection, 2));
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
    if (const auto& entry = view.internal.at_entry)
        sound &= usable(entry->right, entry->up, entry->back, entry->position);
    for (const Vec2<T>& vertex : view.outline) sound &= usable(vertex);
    return sound;
}

/// What a sound view was emitted from, but for its `screen_rect` and `lod_scale`.
template <class T>
FittedCamera<T> camera_behind(const MirrorView<T>& view) {
    FittedCamera<T> camera;
    camera.frame = columns_of(view.world);
    camera.projection = steady_projection(view);
    camera.depth_row = row(view.projection, 2);
    camera.clip = view.clip;
    camera.size = size_of(view.viewport);
    camera.scissor = moved(view.scissor, -corner_of(view.viewport));
    camera.glass_plane = view.glass_plane;
    camera.clip_plane = view.clip_plane;
    for (const Vec2<T>& vertex : view.outline) camera.outline.push_back(vertex);
    camera.internal = view.internal;
    return camera;
}

/// The camera that draws the view, as an observer of the mirrors in it.
template <class T>
Result<Observer<T>> observer_of(const MirrorView<T>& view) {
    if (!is_sound(view)) return Outcome::invalid_camera;
    return filled<Observer<T>>(
        [&](Observer<T>& observer) { return read_behind(camera_behind(view), corner_of(view.viewport), observer); });
}

} // namespace detail

/// What can be seen through the glass, in world space: the clip plane, a plane through the eye and each edge of the
/// visible outline (with its margin), and the far plane if there is one.
template <class T>
CullVolume<T> cull_volume(const MirrorView<T>& view) {
    return detail::seen_volume(detail::Observers<T, 1>{detail::observer_of(view)});
}

} // namespace MIRRORCAM_NAMESPACE
