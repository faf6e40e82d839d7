#pragma once

#include "crop.hpp"
#include "oblique.hpp"
#include "reflected_frame.hpp"
#include "sighting.hpp"

// The visible and screen fits. The source sees the mirrored world through the glass, so the work is done in its view
// space. The reflected frame's differs only in the sign of x.
namespace mirrorcam::detail {

template <class T>
Vec4<T> turned(const Vec4<T>& plane) {
    return plane * Vec4<T>(-1, 1, 1, 1);
}

/// Moves the near plane of `projection` onto the clip plane, unless the source's own near plane clips as much.
template <class T>
void clip_obliquely(const Source<T>& source, const Sighting<T>& sighting, const LensPlane<T>& far_seen, T clip_offset,
                    const Vec2<T>& reach, Mat4<T>& projection) {
    const Vec4<T> clip_plane = Vec4<T>(0, 0, 0, clip_offset) - sighting.plane;
    const LensPlane<T> unit = infinity_through(source.camera.lens);
    const LensPlane<T> seen{unit.line * clip_offset - sighting.seen.line,
                            unit.at_eye * clip_offset - sighting.seen.at_eye};
    if (clip_offset > 0) {
        if (-seen.at_eye <= rounding<T> * sighting.seen.at_eye) return;
        const Line<T> at_near = value_on(source.near_seen, seen);
        if (greatest_over(sighting.outline, -at_near) <= 0) return;
    }
    const T span = depth_span(seen, far_seen, sighting.outline, reach);
    set_row(projection, 2, turned(depth_row_from(clip_plane, span, row(source.camera.projection, 3), source.clip)));
}

/// Sets the pose, the projections without jitter, the scissor, the outline and what goes with them.
template <class T>
void fit_to_screen(const Source<T>& source, const Sighting<T>& sighting, const Crop<T>& crop,
                   const ViewOptions& options, MirrorView<T>& view) {
    const Frame<T> frame = reflected(source.camera.frame, sighting.normal, sighting.plane);
    view.world = world_matrix(frame);
    view.view = view_matrix(frame);

    // The pass's NDC is the source's, zoomed to the crop and turned left to right.
    const Vec2<T> scale(crop.x.scale, crop.y.scale);
    const Vec2<T> start(crop.x.start, crop.y.start);
    const Vec2<T> extent(glm::ivec2(crop.x.extent, crop.y.extent));
    const Vec2<T> grid = Vec2<T>(size_of(source.viewport)) * scale;
    const Vec2<T> zoom = grid / extent * Vec2<T>(-1, 1);
    const Vec2<T> shift = (grid - start * T(2) - extent) / extent * texel_axes<T>(source.clip) * Vec2<T>(-1, 1);
    view.plain_projection = remapped(source.camera.projection, zoom, shift);
    view.plain_projection[0] = -view.plain_projection[0];
    view.scissor = {crop.x.extent - crop.x.sampled_to, crop.y.sampled_from, crop.x.sampled_to - crop.x.sampled_from,
                    crop.y.sampled_to - crop.y.sampled_from};
    for (std::size_t i = sighting.outline.size(); i > 0; --i)
        view.outline.push_back(sighting.outline[i - 1] * zoom + shift);

    // Texels that are not source pixels get filtered with their neighbours.
    const bool resampled = scale.x != 1 || scale.y != 1;
    const Vec4<T> far_plane = far_plane_within(source, options.max_distance);
    view.internal.far_plane = turned(far_plane);
    view.internal.jitter = source.jitter * zoom;
    view.internal.texels_per_pixel = source.texels_per_pixel * greater(scale.x, scale.y);
    view.internal.reach = static_cast<T>(options.margin + static_cast<int>(resampled)) +
                          greater(T(0), view.internal.texels_per_pixel - 1) / 2;

    view.unjittered_projection = view.plain_projection;
    if (!options.oblique_clip) return;
    const Vec2<T> reach = 2 * (view.internal.reach + 1) / grid;
    const LensPlane<T> far_seen =
        is_unlimited(options.max_distance) ? source.far_seen : through(source.camera.lens, far_plane);
    clip_obliquely(source, sighting, far_seen, static_cast<T>(options.clip_offset), reach, view.unjittered_projection);
}

} // namespace mirrorcam::detail
