#pragma once

#include "../../camera/projection.hpp"
#include "../oblique.hpp"
#include "../reflected_frame.hpp"
#include "crop.hpp"
#include "footprint.hpp"
#include "observer_behind.hpp"

// The visible and screen fits. The observer sees the mirrored world through the glass, so the work is done in its view
// space. A reflected frame's differs only in the sign of x.
namespace MIRRORCAM_NAMESPACE::detail {

/// The depth row whose near plane is the clip plane, unless the observer's own near plane clips as much. `padding` is
/// how far past the footprint it must hold, in the observer's NDC.
template <class T>
Vec4<T> oblique_depth_row(const Observer<T>& observer, const Footprint<T>& footprint, const Vec4<T>& clip_plane,
                          const Vec4<T>& far_plane, T clip_offset, const Vec2<T>& padding) {
    const InverseProjection<T>& inverse = observer.inverse;
    const ProjectedPlane<T> seen{through(inverse, clip_plane).line, inverse.eye.w * clip_offset - footprint.height};
    if (clip_offset > 0 || footprint.is_doorway) {
        const Line<T> at_near = value_on(through(inverse, inverse.depth.near_plane), seen);
        const bool past_eye = -seen.at_eye <= rounding<T> * footprint.height;
        // A near plane at the eye leaves no depth precision, which is worse than half a texel of what it would clip.
        const T slack =
            footprint.is_doorway ? glm::dot(glm::abs(Vec2<T>(at_near)), texels_in_ndc(T(0.5), observer.viewport)) : 0;
        if (past_eye || greatest_over(footprint.outline, -at_near) <= slack) return row(observer.projection, 2);
    }
    const T span = depth_span(seen, through(inverse, far_plane), footprint.outline, padding);
    return depth_row_from(clip_plane, span, row(observer.projection, 3), observer.clip);
}

/// For a picture whose NDC is that of `sampling` times `zoom`, plus `shift`.
template <class T>
Sampling<T> zoomed_sampling(const Sampling<T>& sampling, const Crop<T>& crop, const Vec2<T>& zoom,
                            const Vec2<T>& shift) {
    const Vec2<T> main_scale = sampling.main_scale / zoom;
    const Vec2<T> main_shift = sampling.main_shift - shift * main_scale;
    // A wide margin round a tiny picture, at every bounce, would overflow them.
    const bool is_mapped = usable(Vec4<T>(main_scale, main_shift));
    return {sampling.jitter * zoom,
            sampling.texels_per_pixel * greater(crop.x.scale, crop.y.scale),
            sampling.pixels_per_area / (std::abs(zoom.x) * zoom.y),
            {zoom.x < 0 ? -crop.x.origin - crop.x.extent : crop.x.origin, crop.y.origin},
            sampling.main_viewport,
            sampling.flips_winding,
            is_mapped ? main_scale : Vec2<T>(0),
            is_mapped ? main_shift : Vec2<T>(0)};
}

/// `far_plane` is in the observer's view space.
template <class T>
void fit_to_screen(const Observer<T>& observer, const Footprint<T>& footprint, const Crop<T>& crop,
                   const Vec4<T>& far_plane, const ViewOptions& options, FittedCamera<T>& fitted) {
    const Vec4<T> plane = view_plane(observer, footprint);
    const bool reflects = footprint.glass->reflects;
    fitted.frame = reflects ? reflected(observer.frame, footprint.normal, plane) : observer.frame;

    // The pass's NDC is the observer's, zoomed to the crop and, for a reflection, turned left to right.
    const Vec2<T> turn(reflects ? -1 : 1, 1);
    const Vec2<T> scale(crop.x.scale, crop.y.scale);
    const Vec2<T> start(crop.x.start, crop.y.start);
    const Vec2<T> extent(crop.size());
    const Vec2<T> grid = Vec2<T>(size_of(observer.viewport)) * scale;
    const Vec2<T> zoom = grid / extent * turn;
    const Vec2<T> shift = (grid - start * T(2) - extent) / extent * texel_axes<T>(observer.clip) * turn;
    fitted.projection = remapped(observer.projection, zoom, shift);
    fitted.projection[0] *= turn.x;
    fitted.scissor = {reflects ? crop.x.extent - crop.x.sampled.to : crop.x.sampled.from, crop.y.sampled.from,
                      crop.x.sampled.length(), crop.y.sampled.length()};
    for (std::size_t i = 0; i < footprint.outline.size(); ++i)
        fitted.outline.push_back(vertex_behind(footprint, i) * zoom + shift);

    const Sampling<T> zoomed = zoomed_sampling(observer.sampling, crop, zoom, shift);
    // Texels that are not the observer's pixels get filtered with their neighbours.
    const bool resampled = scale.x != 1 || scale.y != 1;
    const T padding =
        static_cast<T>(options.margin + static_cast<int>(resampled)) + greater(T(0), zoomed.texels_per_pixel - 1) / 2;
    const Vec4<T> flip_x(turn, 1, 1);
    fitted.internal.far_plane = far_plane * flip_x;
    fitted.internal.glass_point = footprint.glass->origin;
    fitted.internal.glass_error = plane_error(footprint);
    fitted.internal.padding = padding;
    fitted.internal.sampling = zoomed;

    const T offset = static_cast<T>(options.clip_offset);
    const Vec4<T> clip_plane = Vec4<T>(0, 0, 0, offset) - plane;
    fitted.depth_row = flip_x * (options.oblique_clip ? oblique_depth_row(observer, footprint, clip_plane, far_plane,
                                                                          offset, 2 * (padding + 1) / grid)
                                                      : row(observer.projection, 2));
}

} // namespace MIRRORCAM_NAMESPACE::detail
