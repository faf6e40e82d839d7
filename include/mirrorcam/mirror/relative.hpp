#pragma once

#include "view.hpp"

namespace MIRRORCAM_NAMESPACE {
namespace detail {

/// The same camera in float, in a world whose origin has moved to `origin`. False if float cannot hold it.
template <class T>
bool move_origin(const PassCamera<T>& from, const Vec3<T>& origin, PassCamera<float>& to) {
    bool fits = true;
    const auto narrow = [&fits](const auto& wide, auto& narrowed) {
        fits = fits && fit_in_float(wide);
        if (fits) narrowed = static_cast<std::decay_t<decltype(narrowed)>>(wide);
    };
    const auto moved = [&](const Frame<T>& frame) {
        Mat4<float> columns(1);
        narrow(world_matrix<T>({frame.right, frame.up, frame.back, frame.position - origin}), columns);
        return columns;
    };
    const auto move_plane = [&](const Plane<T>& plane, Plane<float>& local) {
        narrow(plane.normal, local.normal);
        narrow(signed_distance(plane, origin), local.offset);
    };
    to.world = moved(from.frame());
    if (from.at_entry) to.at_entry = columns_of(moved(*from.at_entry));
    move_plane(from.clip_plane, to.clip_plane);
    move_plane(from.glass_plane, to.glass_plane);
    narrow(from.glass_point - origin, to.glass_point);
    narrow(from.image.main_position - Vec4<T>(origin, 0), to.image.main_position);

    // The rest does not depend on the origin.
    narrow(from.clip_from_view, to.clip_from_view);
    narrow(from.inverse.rays, to.inverse.rays);
    narrow(from.inverse.eye, to.inverse.eye);
    narrow(from.inverse.depth.near_plane, to.inverse.depth.near_plane);
    narrow(from.inverse.depth.far_plane, to.inverse.depth.far_plane);
    narrow(from.inverse.handedness, to.inverse.handedness);
    narrow(from.screen.jitter, to.screen.jitter);
    narrow(from.screen.texels_per_pixel, to.screen.texels_per_pixel);
    narrow(from.screen.pixels_per_area, to.screen.pixels_per_area);
    narrow(from.screen.zoom, to.screen.zoom);
    narrow(from.screen.shift, to.screen.shift);
    narrow(from.image.image_from_view, to.image.image_from_view);
    narrow(from.image.main_back, to.image.main_back);
    narrow(from.image.main_up, to.image.main_up);
    narrow(from.lod_scale, to.lod_scale);
    narrow(from.depth_row, to.depth_row);
    narrow(from.padding, to.padding);
    narrow(from.glass_error, to.glass_error);
    for (const Vec2<T>& vertex : from.outline) {
        to.outline.push_back({0, 0});
        narrow(vertex, to.outline[to.outline.size() - 1]);
    }
    to.screen.grid_origin = from.screen.grid_origin;
    to.screen.main_viewport = from.screen.main_viewport;
    to.is_behind_glass = true;
    to.clip = from.clip;
    to.viewport = from.viewport;
    to.flips_winding = from.flips_winding;
    to.scissor = from.scissor;
    to.screen_rect = from.screen_rect;
    if (!fits || !usable(to.position(), to.frame_at_glass().position, to.clip_from_view)) return false;
    derive_matrices(to);
    return true;
}

} // namespace detail

/// The same view in float, in a world whose origin has moved to `origin`. For large worlds: compute in double, choose
/// an origin near the eye, and give the GPU positions less that origin.
template <class T>
Result<MirrorView<float>> relative_to(const MirrorView<T>& view, const detail::Given<Vec3<T>>& origin) {
    const detail::PassCamera<T>* camera = detail::pass_camera_of(view);
    if (camera == nullptr) return Outcome::invalid_camera;
    if (!detail::usable(origin)) return Outcome::invalid_argument;
    return detail::filled<MirrorView<float>>([&](MirrorView<float>& local) {
        if (!detail::move_origin(*camera, origin, detail::ViewAccess::camera(local))) return Outcome::invalid_argument;
        detail::emit_view(local, {0, 0}, view.target_size);
        return Outcome::ok;
    });
}

} // namespace MIRRORCAM_NAMESPACE
