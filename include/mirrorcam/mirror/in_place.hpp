#pragma once

#include "detail/convex_sampling.hpp"
#include "detail/crop.hpp"
#include "view.hpp"

namespace MIRRORCAM_NAMESPACE {
namespace detail {

/// Whether the projective fit of convex glass is within 2° of its true rays, as a car mirror's is. It is measured at
/// the outline's corners and the middles of its edges, and on the way there.
template <class T>
bool is_well_fitted(const PassCamera<T>& camera) {
    const auto is_near = [&](const Vec2<T>& ndc) {
        const auto direction = unit(ray_behind(camera.inverse, ndc).direction);
        const auto fitted = direction ? fitted_direction(camera, *direction) : direction;
        return fitted && glm::distance(*fitted, *direction) <= T(0.035);
    };
    const Vec2<T> middle = middle_of(camera.outline);
    bool fits = is_near(middle);
    Vec2<T> from = camera.outline[camera.outline.size() - 1];
    for (const Vec2<T>& to : camera.outline) {
        for (const Vec2<T>& end : {to, (from + to) / T(2)})
            fits = fits && is_near(end) && is_near((middle + end) / T(2));
        from = to;
    }
    return fits;
}

} // namespace detail

/// The same view, drawn straight into the main target: each point lands on the main camera's own pixel, at any bounce.
/// Its viewport is the camera's, and `flips_winding` says whether to swap the front face. Confine it to the glass with
/// a stencil. Convex glass is drawn by its projective fit, and refused where that is more than 2° off.
template <class T>
Result<MirrorView<T>> in_place(const MirrorView<T>& view) {
    const detail::PassCamera<T>* cropped = detail::pass_camera_of(view);
    if (cropped == nullptr) return Outcome::invalid_camera;
    const detail::ScreenMapping<T>& screen = cropped->screen;
    if (detail::lesser(std::abs(screen.zoom.x), screen.zoom.y) <= 1 / detail::huge<T>) return Outcome::invalid_fit;
    if (cropped->convex && !detail::is_well_fitted(*cropped)) return Outcome::invalid_fit;
    const Vec2<T> scale = T(1) / screen.zoom;
    const Vec2<T> shift = -screen.shift * scale;
    const glm::ivec2 corner = detail::corner_of(screen.main_viewport);
    const glm::ivec2 size = detail::size_of(screen.main_viewport);
    if (corner.x < 0 || corner.y < 0) return Outcome::invalid_target;

    MirrorView<T> placed = view;
    detail::PassCamera<T>& camera = placed;
    camera.clip_from_view = detail::remapped(cropped->clip_from_view, scale, shift);
    camera.inverse.rays = detail::remapped_rays(cropped->inverse.rays, scale, shift);
    if (camera.convex) camera.convex->clip_from_glass = detail::remapped(camera.convex->clip_from_glass, scale, shift);
    camera.inverse.handedness *= detail::sign_of(scale.x);
    camera.screen = detail::main_screen_mapping(screen.main_viewport, screen.jitter * scale);
    if (!detail::can_look_through(camera)) return Outcome::invalid_camera;
    detail::derive_matrices(camera);
    camera.flips_winding = view.flips_winding != (scale.x < 0);
    camera.lod_scale = detail::lod_scale_of(camera.clip_from_view, size.y);
    camera.padding = 0;
    camera.outline.clear();
    detail::map_outline(view.outline, scale, shift, camera.outline);
    for (const Vec2<T>& vertex : camera.outline) {
        if (!detail::all_finite(vertex)) return Outcome::invalid_camera;
    }

    // Any pixel that the jittered outline touches may have a sample on the glass.
    const detail::Rect<T> still = detail::bounds_of(camera.outline);
    const detail::Rect<T> touched{still.low + camera.screen.jitter, still.high + camera.screen.jitter};
    if (!detail::overlaps(touched, {})) return Outcome::out_of_view;
    camera.viewport = screen.main_viewport;
    const auto [columns, rows] = detail::covering_pixels(camera, touched);
    camera.scissor =
        camera.screen_rect = {corner.x + columns.from, corner.y + rows.from, columns.length(), rows.length()};
    detail::emit_view(placed, {0, 0}, glm::uvec2(corner + size));
    if (!detail::is_viewport_size(placed.target_size) ||
        !detail::all_finite(placed.lod_scale, placed.world, placed.view, placed.texture_matrix,
                            detail::coefficients(placed.clip_plane), detail::coefficients(placed.glass_plane)))
        return Outcome::invalid_camera;
    return placed;
}

} // namespace MIRRORCAM_NAMESPACE
