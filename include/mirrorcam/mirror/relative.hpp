#pragma once

#include "view.hpp"

namespace MIRRORCAM_NAMESPACE {
namespace detail {

/// `narrow(wide, narrowed)` converts a value to float.
template <class T, class Narrow>
void move_internals(const ViewInternals<T>& wide, const Vec3<T>& origin, Narrow narrow, ViewInternals<float>& local) {
    narrow(wide.far_plane, local.far_plane);
    narrow(wide.glass_point - origin, local.glass_point);
    narrow(wide.glass_error, local.glass_error);
    narrow(wide.padding, local.padding);
    narrow(wide.sampling.jitter, local.sampling.jitter);
    narrow(wide.sampling.texels_per_pixel, local.sampling.texels_per_pixel);
    narrow(wide.sampling.pixels_per_area, local.sampling.pixels_per_area);
    local.sampling.grid_origin = wide.sampling.grid_origin;
    local.sampling.main_viewport = wide.sampling.main_viewport;
    local.sampling.flips_winding = wide.sampling.flips_winding;
    narrow(wide.sampling.main_scale, local.sampling.main_scale);
    narrow(wide.sampling.main_shift, local.sampling.main_shift);
    narrow(wide.chain.image_from_offset, local.chain.image_from_offset);
    narrow(wide.chain.main_position - origin, local.chain.main_position);
    narrow(wide.chain.main_back, local.chain.main_back);
    narrow(wide.chain.main_up, local.chain.main_up);
    if (!wide.at_entry) return;
    Frame<T> at_entry = *wide.at_entry;
    at_entry.position -= origin;
    Mat4<float> columns(1);
    narrow(world_matrix(at_entry), columns);
    local.at_entry = columns_of(columns);
}

} // namespace detail

/// The same view in float, in a world whose origin has moved to `origin`. For large worlds: compute in double, choose
/// an origin near the eye, and give the GPU positions less that origin.
template <class T>
Result<MirrorView<float>> relative_to(const MirrorView<T>& view, const detail::Given<Vec3<T>>& origin) {
    if (!detail::is_sound(view)) return Outcome::invalid_camera;
    if (!detail::usable(origin)) return Outcome::invalid_argument;

    Frame<T> frame = detail::columns_of(view.world);
    frame.position -= origin;
    Frame<T> at_glass = detail::frame_at_glass(detail::columns_of(view.world), view.internal);
    at_glass.position -= origin;
    // Converting a number that float cannot hold is undefined, so each is tested first.
    bool fits = true;
    const auto narrow = [&fits](const auto& wide, auto& narrowed) {
        fits = fits && detail::all_within(wide, static_cast<T>(unlimited<float>));
        if (fits) narrowed = static_cast<std::decay_t<decltype(narrowed)>>(wide);
    };
    const auto move_plane = [&](const Plane<T>& plane, Plane<float>& moved) {
        narrow(plane.normal, moved.normal);
        narrow(signed_distance(plane, origin), moved.offset);
    };

    MirrorView<float> local;
    narrow(world_matrix(frame), local.world);
    narrow(view_matrix(frame), local.view);
    narrow(view.projection, local.projection);
    narrow(view.plain_projection, local.plain_projection);
    narrow(view.unjittered_projection, local.unjittered_projection);
    narrow(detail::to_texture(view, view.plain_projection) * view_matrix(at_glass), local.texture_matrix);
    local.target_size = view.target_size;
    local.viewport = view.viewport;
    local.scissor = view.scissor;
    local.screen_rect = view.screen_rect;
    narrow(view.uv_bounds, local.uv_bounds);
    move_plane(view.clip_plane, local.clip_plane);
    move_plane(view.glass_plane, local.glass_plane);
    narrow(view.lod_scale, local.lod_scale);
    local.clip = view.clip;
    for (const Vec2<T>& vertex : view.outline) {
        Vec2<float> narrowed(0);
        narrow(vertex, narrowed);
        local.outline.push_back(narrowed);
    }
    detail::move_internals(view.internal, origin, narrow, local.internal);
    local.flips_winding = view.flips_winding;
    if (!fits) return Outcome::invalid_argument;
    return local;
}

} // namespace MIRRORCAM_NAMESPACE
