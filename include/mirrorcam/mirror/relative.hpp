#pragma once

#include "view.hpp"

namespace MIRRORCAM_NAMESPACE {
namespace detail {

/// The same view, in a world whose origin has moved to `origin`.
template <class T>
MIRRORCAM_NOINLINE MirrorView<T> with_origin(MirrorView<T> view, const Vec3<T>& origin) {
    PassCamera<T>& camera = view;
    camera.world[3] -= Vec4<T>(origin, 0);
    camera.image.main_position -= Vec4<T>(origin, 0);
    camera.glass_point -= origin;
    camera.clip_plane.offset = signed_distance(camera.clip_plane, origin);
    camera.glass_plane.offset = signed_distance(camera.glass_plane, origin);
    if (camera.at_entry) camera.at_entry->position -= origin;
    // A caller may have put the plain projection in its place, to draw with that.
    const Mat4<T> projection = view.projection;
    emit_view(view, {0, 0}, view.target_size);
    view.projection = projection;
    return view;
}

/// Rounds each number of a view to float, once. False if float cannot hold one of them.
template <class T>
bool narrow_view(const MirrorView<T>& wide, MirrorView<float>& view) {
    const PassCamera<T>& from = wide;
    PassCamera<float>& to = view;
    bool fits = true;
    const auto narrow = [&fits](const auto& value, auto& narrowed) {
        fits = fits && fit_in_float(value);
        if (fits) narrowed = static_cast<std::decay_t<decltype(narrowed)>>(value);
    };
    narrow(wide.projection, view.projection);
    narrow(wide.plain_projection, view.plain_projection);
    narrow(wide.unjittered_projection, view.unjittered_projection);
    narrow(wide.texture_matrix, view.texture_matrix);
    narrow(wide.uv_bounds, view.uv_bounds);
    narrow(from.world, to.world);
    narrow(from.view, to.view);
    narrow(from.clip_from_view, to.clip_from_view);
    narrow(from.clip_from_offset, to.clip_from_offset);
    narrow(from.inverse.rays, to.inverse.rays);
    narrow(from.inverse.eye, to.inverse.eye);
    narrow(from.inverse.depth.near_plane, to.inverse.depth.near_plane);
    narrow(from.inverse.depth.far_plane, to.inverse.depth.far_plane);
    narrow(from.inverse.handedness, to.inverse.handedness);
    narrow(from.screen.zoom, to.screen.zoom);
    narrow(from.screen.shift, to.screen.shift);
    narrow(from.screen.jitter, to.screen.jitter);
    narrow(from.screen.texels_per_pixel, to.screen.texels_per_pixel);
    narrow(from.screen.pixels_per_area, to.screen.pixels_per_area);
    narrow(from.image.image_from_view, to.image.image_from_view);
    narrow(from.image.main_position, to.image.main_position);
    narrow(from.image.main_back, to.image.main_back);
    narrow(from.image.world_up, to.image.world_up);
    narrow(from.clip_plane.normal, to.clip_plane.normal);
    narrow(from.clip_plane.offset, to.clip_plane.offset);
    narrow(from.glass_plane.normal, to.glass_plane.normal);
    narrow(from.glass_plane.offset, to.glass_plane.offset);
    narrow(from.lod_scale, to.lod_scale);
    narrow(from.padding, to.padding);
    narrow(from.glass_error, to.glass_error);
    narrow(from.glass_point, to.glass_point);
    narrow(from.depth_row, to.depth_row);
    for (const Vec2<T>& vertex : from.outline) {
        to.outline.push_back({0, 0});
        narrow(vertex, to.outline[to.outline.size() - 1]);
    }
    if (Mat4<float> columns(1); from.at_entry) {
        narrow(world_matrix(*from.at_entry), columns);
        to.at_entry = columns_of(columns);
    }
    if (from.convex) {
        to.convex = ConvexGlass<float>{Mat4<float>(1), Vec4<float>(0), static_cast<float>(from.convex->sine)};
        narrow(from.convex->clip_from_glass, to.convex->clip_from_glass);
        narrow(from.convex->center, to.convex->center);
    }
    view.target_size = wide.target_size;
    to.screen.grid_origin = from.screen.grid_origin;
    to.screen.main_viewport = from.screen.main_viewport;
    to.viewport = from.viewport;
    to.scissor = from.scissor;
    to.screen_rect = from.screen_rect;
    to.clip = from.clip;
    to.flips_winding = from.flips_winding;
    to.is_behind_glass = true;
    return fits && usable(to.position(), to.frame_at_glass().position, to.clip_from_view);
}

} // namespace detail

/// The same view in float, in a world whose origin has moved to `origin`. For large worlds: compute in double, choose
/// an origin near the eye, and give the GPU positions less that origin.
template <class T>
Result<MirrorView<float>> relative_to(const MirrorView<T>& view, const detail::Given<Vec3<T>>& origin) {
    if (detail::pass_camera_of(view) == nullptr) return Outcome::invalid_camera;
    if (!detail::usable(origin)) return Outcome::invalid_argument;
    return detail::filled<MirrorView<float>>([&](MirrorView<float>& local) {
        return detail::narrow_view(detail::with_origin(view, origin), local) ? Outcome::ok : Outcome::invalid_argument;
    });
}

} // namespace MIRRORCAM_NAMESPACE
