#pragma once

#include "../../camera/projection.hpp"
#include "flat_equivalent.hpp"
#include "window_fit.hpp"

// The camera behind the glass, fitted to draw no more than the footprint needs. The source is the camera that looks at
// the glass.
namespace MIRRORCAM_NAMESPACE::detail {

template <class T>
AxisCrop<T> crop_axis(const PassCamera<T>& source, const Footprint<T>& footprint, const ViewOptions& options,
                      glm::length_t axis, const AxisLimits<T>& limits) {
    const Interval pixels = covering_pixels(source, footprint.bounds, axis);
    if (options.fit == Fit::visible) return visible_crop(pixels, source.screen.grid_origin[axis], options, limits);
    if (options.fit == Fit::screen) return screen_crop(pixels, source, axis, options, limits);
    const int extent = window_extent(source, footprint, options, axis, limits);
    return {pixels, 1, 0, extent, {0, extent}, 0};
}

/// The crop of a view that has its target to itself, and so need not match another eye's size.
template <class T>
MIRRORCAM_FLATTEN Crop<T> crop_of(const PassCamera<T>& source, const Footprint<T>& footprint,
                                  const ViewOptions& options) {
    const T scale = static_cast<T>(options.resolution_scale);
    const PixelRect room = room_of(options);
    return {crop_axis(source, footprint, options, 0, {scale, room.width}),
            crop_axis(source, footprint, options, 1, {scale, room.height})};
}

/// The source's far plane or the plane of `max_distance`, whichever comes first.
template <class T>
Vec4<T> far_plane_within(const PassCamera<T>& source, float max_distance) {
    const InverseProjection<T>& inverse = source.inverse;
    const Vec4<T>& far_plane = inverse.depth.far_plane;
    if (is_unlimited(max_distance)) return far_plane;
    const T distance = static_cast<T>(max_distance);
    const Vec4<T> limit(0, 0, -forward_z(inverse), distance);
    const bool nearer = glm::dot(far_plane, Vec4<T>(0, 0, forward_z(inverse) * distance, 1)) > 0;
    return nearer && glm::dot(limit, inverse.eye) > tiny<T> ? limit : far_plane;
}

/// Lengyel's oblique near plane: the depth row that starts at `clip_plane`, unless the source's own near plane clips as
/// much. The planes are in the source's view space. `padding` is how far past the footprint the row must hold, in NDC.
template <class T>
Vec4<T> oblique_depth_row(const PassCamera<T>& source, const Footprint<T>& footprint, const Vec4<T>& clip_plane,
                          const Vec4<T>& far_plane, T clip_offset, const Vec2<T>& padding) {
    const InverseProjection<T>& inverse = source.inverse;
    const ProjectedPlane<T> start{project_plane(inverse, clip_plane).line,
                                  inverse.eye.w * clip_offset - footprint.height};
    if (clip_offset > 0 || footprint.reaches_eye) {
        const Line<T> at_near = value_on(project_plane(inverse, inverse.depth.near_plane), start);
        const bool past_eye = -start.at_eye <= rounding<T> * footprint.height;
        // A near plane at the eye leaves no depth precision, which is worse than half a texel of what it would clip.
        const T slack = footprint.reaches_eye ? glm::dot(glm::abs(Vec2<T>(at_near)), texels_in_ndc(source, 0.5)) : 0;
        if (past_eye || greatest_over(footprint.outline, -at_near) <= slack) return row(source.clip_from_view, 2);
    }
    const T span = depth_span(start, project_plane(inverse, far_plane), footprint.outline, padding);
    return depth_row_from(clip_plane, span, row(source.clip_from_view, 3), source.clip);
}

/// The mapping of a pass whose NDC is its source's times `zoom`, plus `shift`.
template <class T>
ScreenMapping<T> zoomed_mapping(const ScreenMapping<T>& source, const Crop<T>& crop, const Vec2<T>& zoom,
                                const Vec2<T>& shift) {
    // Supersampling at every bounce would overflow the grid's origin, so far out the grid gives way.
    constexpr int farthest = 1 << 20;
    const int column = zoom.x < 0 ? -crop.x.grid_origin - crop.x.extent : crop.x.grid_origin;
    return {source.zoom * zoom,
            source.shift * zoom + shift,
            source.jitter * zoom,
            source.texels_per_pixel * greater(crop.x.scale, crop.y.scale),
            source.pixels_per_area / (std::abs(zoom.x) * zoom.y),
            {glm::clamp(column, -farthest, farthest), glm::clamp(crop.y.grid_origin, -farthest, farthest)},
            source.main_viewport};
}

/// Fit::visible and Fit::screen: sets the pose, the projection and the outline of the camera behind flat glass.
/// `far_plane` is in the source's view space.
template <class T>
void fit_to_pixels(const PassCamera<T>& source, const Footprint<T>& footprint, const Crop<T>& crop,
                   const Vec4<T>& far_plane, const ViewOptions& options, PassCamera<T>& camera) {
    // The source sees the mirrored world through the glass, so the work is done in its view space. The view space of
    // the reflected frame differs from that only in the sign of x.
    const Vec4<T> plane = view_plane(source, footprint);
    const bool reflects = footprint.glass->reflects;
    const T turn = reflects ? -1 : 1;
    const auto flipped = [turn](const Vec4<T>& v) { return to_vec4(lanes(v) * Lanes<T>{turn, 1, 1, 1}); };
    const auto turn_over = [turn](Vec4<T>& column) { column = to_vec4(lanes(column) * turn); };
    camera.world = reflects ? reflected(source.world, footprint.normal, plane) : source.world;
    camera.image = source.image;
    turn_over(camera.image.image_from_view[0]);

    // The pass's NDC is the source's, zoomed to the crop and, for a reflection, turned left to right.
    const Vec2<T> scale(crop.x.scale, crop.y.scale);
    const Vec2<T> extent(crop.size());
    const Vec2<T> grid = Vec2<T>(size_of(source.viewport)) * scale;
    const Vec2<T> zoom = grid / extent * Vec2<T>(turn, 1);
    const Vec2<T> shift = (grid - Vec2<T>(crop.x.start, crop.y.start) * T(2) - extent) / extent *
                          Vec2<T>(turn, texel_axes<T>(source.clip).y);
    const InverseProjection<T>& inverse = source.inverse;
    camera.clip_from_view = remapped(source.clip_from_view, zoom, shift);
    camera.inverse = {remapped_rays(inverse.rays, zoom, shift),
                      flipped(inverse.eye),
                      {flipped(inverse.depth.near_plane), flipped(far_plane)},
                      inverse.handedness};
    turn_over(camera.clip_from_view[0]);
    turn_over(camera.inverse.rays[0]);
    camera.screen = zoomed_mapping(source.screen, crop, zoom, shift);
    camera.scissor = {reflects ? crop.x.extent - crop.x.scissor.to : crop.x.scissor.from, crop.y.scissor.from,
                      crop.x.scissor.length(), crop.y.scissor.length()};
    map_outline(footprint.outline, zoom, shift, camera.outline);

    // Texels that are not the source's pixels get filtered with their neighbours.
    const bool resampled = scale.x != 1 || scale.y != 1;
    camera.padding = static_cast<T>(options.margin + static_cast<int>(resampled)) +
                     greater(T(0), camera.screen.texels_per_pixel - 1) / 2;
    const T offset = static_cast<T>(options.clip_offset);
    camera.depth_row = flipped(options.oblique_clip
                                   ? oblique_depth_row(source, footprint, Vec4<T>(0, 0, 0, offset) - plane, far_plane,
                                                       offset, 2 * (camera.padding + 1) / grid)
                                   : row(source.clip_from_view, 2));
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

/// The camera behind flat glass. `far_plane` is in the source's view space.
template <class T>
MIRRORCAM_FLATTEN Outcome fit_flat(const PassCamera<T>& source, const Footprint<T>& footprint, const Crop<T>& crop,
                                   const Vec4<T>& far_plane, const ViewOptions& options, PassCamera<T>& camera) {
    if (options.fit != Fit::window)
        fit_to_pixels(source, footprint, crop, far_plane, options, camera);
    else if (const Outcome fault = fit_window(source, footprint, crop, far_plane, options, camera);
             fault != Outcome::ok)
        return fault;
    derive_matrices(camera);

    const Vec3<T> shown = shown_side(footprint);
    const Vec3<T>& origin = footprint.glass->origin;
    camera.clip = source.clip;
    camera.flips_winding = source.flips_winding;
    camera.viewport = {0, 0, crop.x.extent, crop.y.extent};
    camera.screen_rect = {source.viewport.x + crop.x.pixels.from, source.viewport.y + crop.y.pixels.from,
                          crop.x.pixels.length(), crop.y.pixels.length()};
    camera.clip_plane = {shown, static_cast<T>(options.clip_offset) - glm::dot(shown, origin)};
    camera.glass_plane = {footprint.normal, -glm::dot(footprint.normal, origin)};
    camera.lod_scale = lod_scale_of(camera.clip_from_view, crop.y.extent);
    camera.glass_point = origin;
    camera.glass_error = plane_error(footprint);
    return all_finite(camera.depth_row, camera.lod_scale) ? Outcome::ok : Outcome::invalid_camera;
}

/// The camera behind a portal or convex glass.
template <class T>
MIRRORCAM_NOINLINE Outcome fit_equivalent(const PassCamera<T>& source, const Footprint<T>& footprint,
                                          const Crop<T>& crop, const Vec4<T>& far_plane, const ViewOptions& options,
                                          PassCamera<T>& camera) {
    const auto flat = flat_equivalent(source, footprint, far_plane);
    if (!flat) return flat.outcome();
    const Outcome outcome =
        fit_flat(flat->camera, flat->footprint, crop, flat->camera.inverse.depth.far_plane, options, camera);
    const Glass<T>& glass = *footprint.glass;
    if (glass.optics != Optics::portal) return outcome;
    if (outcome != Outcome::ok) return outcome;
    if (!usable(camera.clip_from_view)) return Outcome::invalid_exit;

    // The pass draws at the exit, but its picture is sampled on the glass of the entry.
    const auto [right, up, back, position] = camera.frame();
    camera.at_entry = Frame<T>{right * glass.to_exit, up * glass.to_exit, back * glass.to_exit, source.position()};
    camera.glass_plane = {footprint.normal, -glm::dot(footprint.normal, glass.origin)};
    return Outcome::ok;
}

/// Fills in `camera`, which must be as it was constructed. Its viewport starts at (0, 0).
template <class T>
Outcome fit_camera(const PassCamera<T>& source, const Footprint<T>& footprint, const Crop<T>& crop,
                   const ViewOptions& options, PassCamera<T>& camera) {
    const Vec4<T> far_plane = far_plane_within(source, options.max_distance);
    return footprint.glass->is_flat() ? fit_flat(source, footprint, crop, far_plane, options, camera)
                                      : fit_equivalent(source, footprint, crop, far_plane, options, camera);
}

} // namespace MIRRORCAM_NAMESPACE::detail
