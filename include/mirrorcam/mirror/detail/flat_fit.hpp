#pragma once

#include "window_fit.hpp"

// The camera behind flat glass, fitted to draw no more than the footprint needs. The source is the camera that looks at
// the glass.
namespace MIRRORCAM_NAMESPACE::detail {

/// `pixels` are those of the source that the glass covers along the axis.
template <class T>
MIRRORCAM_FLATTEN AxisCrop<T> crop_axis(const PassCamera<T>& source, const Footprint<T>& footprint,
                                        const ViewOptions& options, glm::length_t axis, const Interval& pixels,
                                        const AxisLimits<T>& limits) {
    if (options.fit == Fit::visible) return visible_crop(pixels, source.screen.grid_origin[axis], options, limits);
    if (options.fit == Fit::screen && footprint.finer_steps > 0)
        return finer_screen_crop(pixels, source, axis, options, limits, footprint.finer_steps);
    if (options.fit == Fit::screen)
        return screen_crop(pixels, source, axis, options, limits, axis == 0 && footprint.glass->reflects);
    const int extent = window_extent(source, footprint, options, axis, limits);
    return {pixels, 1, 0, extent, {0, extent}, 0};
}

/// The crop of a view that has its target to itself, and so need not match another eye's size.
template <class T>
Crop<T> crop_of(const PassCamera<T>& source, const Footprint<T>& footprint, const ViewOptions& options) {
    const auto [columns, rows] = covering_pixels(source, footprint.bounds);
    if (options.fit == Fit::visible && options.resolution_scale == 1 && options.margin == 0 && options.alignment == 1 &&
        !has_fixed_target(options) && footprint.finer_steps == 0) {
        // By default, the texels are just the pixels.
        const auto same = [](const Interval& pixels, int origin) -> AxisCrop<T> {
            return {
                pixels, 1, static_cast<T>(pixels.from), pixels.length(), {0, pixels.length()}, origin + pixels.from};
        };
        return {same(columns, source.screen.grid_origin.x), same(rows, source.screen.grid_origin.y)};
    }
    const T scale = static_cast<T>(options.resolution_scale * quarter_octaves(footprint.finer_steps));
    const PixelRect room = room_of(options);
    return {crop_axis(source, footprint, options, 0, columns, {scale, room.width}),
            crop_axis(source, footprint, options, 1, rows, {scale, room.height})};
}

/// The source's far plane or the plane of `max_distance`, whichever comes first.
template <class T>
Vec4<T> far_plane_within(const PassCamera<T>& source, float max_distance) {
    const InverseProjection<T>& inverse = source.inverse;
    const Vec4<T>& far_plane = inverse.depth.far_plane;
    if (max_distance > huge<float>) return far_plane;
    const T distance = static_cast<T>(max_distance);
    const Vec4<T> limit(0, 0, -forward_z(inverse), distance);
    const bool nearer = glm::dot(far_plane, Vec4<T>(0, 0, forward_z(inverse) * distance, 1)) > 0;
    return nearer && glm::dot(limit, inverse.eye) > tiny<T> ? limit : far_plane;
}

/// How near a portal's oblique near plane may come to the eye. Depth is spread over the eye's distance from that plane,
/// so with the eye on it all depths are alike. Moving it out hides a strip of two texels along the far rim.
template <class T>
MIRRORCAM_NOINLINE T least_clearance(const PassCamera<T>& source, const Footprint<T>& footprint) {
    const Vec4<T>& near_plane = source.inverse.depth.near_plane;
    const T near_distance = std::abs(near_plane.w) / (std::abs(near_plane.z) + 1 / huge<T>);
    const Line<T> inverse_w = value_on_glass(source, footprint, {0, 0, 0, 1});
    const T per_rim_depth =
        greater(T(0), -greatest_over(footprint.outline, -inverse_w)) * std::abs(source.clip_from_view[2].w);
    const T focal_length = lod_scale_of(source.clip_from_view, source.viewport.height);
    return lesser(near_distance / 32, 2 / (per_rim_depth * focal_length + 1 / huge<T>));
}

/// Lengyel's oblique near plane: the depth row that starts at `clip_plane`, unless the source's own near plane clips as
/// much. The planes are in the source's view space. `padding` is how far past the footprint the row must hold, in NDC.
template <class T>
Vec4<T> oblique_depth_row(const PassCamera<T>& source, const Footprint<T>& footprint, Vec4<T> clip_plane,
                          const Vec4<T>& far_plane, T clip_offset, const Vec2<T>& padding) {
    const InverseProjection<T>& inverse = source.inverse;
    ProjectedPlane<T> start = project_plane(inverse, clip_plane);
    start.values = to_vec4(lanes(start.values) * Lanes<T>{1, 1, 1, 0} +
                           Lanes<T>{0, 0, 0, inverse.eye.w * clip_offset - footprint.height});
    if (clip_offset > 0 || footprint.reaches_eye) {
        const Line<T> at_near = value_on(project_plane(inverse, inverse.depth.near_plane), start);
        const bool past_eye = -start.at_eye() <= rounding<T> * footprint.height;
        // A near plane at the eye leaves no depth precision, which is worse than half a texel of what it would clip.
        const T slack = footprint.reaches_eye ? glm::dot(glm::abs(Vec2<T>(at_near)), texels_in_ndc(source, 0.5)) : 0;
        if (past_eye || greatest_over(footprint.outline, -at_near) <= slack) return row(source.clip_from_view, 2);
        if (footprint.reaches_eye && is_perspective(inverse)) {
            const T shortfall = greater(T(0), least_clearance(source, footprint) + start.at_eye() / inverse.eye.w);
            clip_plane.w -= shortfall;
            start.values -= project_plane<T>(inverse, {0, 0, 0, shortfall}).values;
        }
    }
    const T span = depth_span(start, project_plane(inverse, far_plane), footprint.outline, padding);
    return depth_row_from(clip_plane, span, row(source.clip_from_view, 3), source.clip);
}

/// Sets the mapping of a pass whose NDC is its source's times `zoom`, plus `shift`.
template <class T>
void zoom_mapping(const ScreenMapping<T>& source, const Crop<T>& crop, const Vec2<T>& zoom, const Vec2<T>& shift,
                  ScreenMapping<T>& mapping) {
    mapping.zoom = to_vec2<T>(lanes(source.zoom) * lanes(zoom));
    mapping.shift = to_vec2<T>(lanes(source.shift) * lanes(zoom) + lanes(shift));
    mapping.jitter = to_vec2<T>(lanes(source.jitter) * lanes(zoom));
    mapping.texels_per_pixel = source.texels_per_pixel * greater(crop.x.scale, crop.y.scale);
    mapping.pixels_per_area = source.pixels_per_area / (std::abs(zoom.x) * zoom.y);
    mapping.grid_origin = {zoom.x < 0 ? -crop.x.grid_origin - crop.x.extent : crop.x.grid_origin, crop.y.grid_origin};
    mapping.main_viewport = source.main_viewport;
}

/// The zoom, and then the shift, that take the source's NDC to that of a crop of its pixels. A reflection also turns it
/// left to right.
template <class T>
std::array<Vec2<T>, 2> zoom_to(const Crop<T>& crop, const PassCamera<T>& source, bool reflects) {
    const T turn = reflects ? -1 : 1;
    const Vec2<T> extent(crop.size());
    const Vec2<T> grid = Vec2<T>(size_of(source.viewport)) * Vec2<T>(crop.x.scale, crop.y.scale);
    return {grid * Vec2<T>(turn, 1) / extent, (grid - Vec2<T>(crop.x.start, crop.y.start) * T(2) - extent) / extent *
                                                  Vec2<T>(turn, texel_axes<T>(source.clip).y)};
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

    const Vec2<T> scale(crop.x.scale, crop.y.scale);
    const Vec2<T> grid = Vec2<T>(size_of(source.viewport)) * scale;
    const auto [zoom, shift] = zoom_to(crop, source, reflects);
    const InverseProjection<T>& inverse = source.inverse;
    camera.clip_from_view = remapped(source.clip_from_view, zoom, shift);
    camera.inverse = {remapped_rays(inverse.rays, zoom, shift),
                      flipped(inverse.eye),
                      {flipped(inverse.depth.near_plane), flipped(far_plane)},
                      inverse.handedness};
    turn_over(camera.clip_from_view[0]);
    turn_over(camera.inverse.rays[0]);
    zoom_mapping(source.screen, crop, zoom, shift, camera.screen);
    camera.scissor = {reflects ? crop.x.extent - crop.x.scissor.to : crop.x.scissor.from, crop.y.scissor.from,
                      crop.x.scissor.length(), crop.y.scissor.length()};
    map_outline(footprint.outline, zoom, shift, camera.outline);

    // Texels that are not the source's pixels get filtered with their neighbours, and a mip reads half a block farther.
    const bool resampled = lesser(scale.x, scale.y) < 1 || greater(scale.x, scale.y) > 1;
    const int reach = options.margin + options.alignment / 2 + static_cast<int>(resampled);
    camera.padding = static_cast<T>(reach) + (greater(camera.screen.texels_per_pixel, T(1)) - 1) / 2;
    const T offset = static_cast<T>(options.clip_offset);
    camera.depth_row = flipped(
        options.oblique_clip ? oblique_depth_row(source, footprint, to_vec4(Lanes<T>{0, 0, 0, offset} - lanes(plane)),
                                                 far_plane, offset, 2 * (camera.padding + 1) / grid)
                             : row(source.clip_from_view, 2));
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
    // Rounding skews the axes in the same way at each bounce, which would add up.
    if (source.is_behind_glass) {
        const auto [right, up, back, position] = camera.frame();
        if (const auto rigid = frame_around(glm::normalize(back), up, position)) camera.world = world_matrix(*rigid);
    }
    derive_matrices(camera);

    const T shown = footprint.glass->reflects ? 1 : -1;
    const Vec3<T>& origin = footprint.glass->origin;
    camera.is_behind_glass = true;
    camera.clip = source.clip;
    camera.flips_winding = source.flips_winding;
    camera.viewport = {0, 0, crop.x.extent, crop.y.extent};
    camera.screen_rect = {source.viewport.x + crop.x.pixels.from, source.viewport.y + crop.y.pixels.from,
                          crop.x.pixels.length(), crop.y.pixels.length()};
    const Plane<T> plane{footprint.normal, -glm::dot(footprint.normal, origin)};
    camera.glass_plane = plane;
    camera.clip_plane = {plane.normal * shown, plane.offset * shown + static_cast<T>(options.clip_offset)};
    camera.lod_scale = lod_scale_of(camera.clip_from_view, crop.y.extent);
    camera.glass_point = origin;
    camera.glass_error = plane_error(footprint);
    return all_finite(to_vec4(lanes(camera.depth_row) + camera.lod_scale)) ? Outcome::ok : Outcome::invalid_camera;
}

} // namespace MIRRORCAM_NAMESPACE::detail
