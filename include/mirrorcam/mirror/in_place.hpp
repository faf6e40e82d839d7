#pragma once

#include "detail/emit.hpp"
#include "detail/fit.hpp"

namespace MIRRORCAM_NAMESPACE {
namespace detail {

/// Every pixel of a viewport of this `size` that the jittered outline touches, since any may have a sample on the
/// glass.
template <class T>
PixelRect touched_pixels(const Outline<T>& outline, const Vec2<T>& jitter, const glm::ivec2& size, ClipSpace clip) {
    Rect<T> touched = nowhere<T>();
    for (const Vec2<T>& vertex : outline) {
        const Vec2<T> on_screen = greater(Vec2<T>(-1), lesser(Vec2<T>(1), vertex + jitter));
        const Vec2<T> pixel = (on_screen * texel_axes<T>(clip) + T(1)) * Vec2<T>(size) / T(2);
        touched = united(touched, {pixel, pixel});
    }
    const glm::ivec2 low(glm::floor(touched.low));
    const glm::ivec2 high(glm::ceil(touched.high));
    return {low.x, low.y, high.x - low.x, high.y - low.y};
}

} // namespace detail

/// The same view, drawn straight into the main target: each point lands on the main camera's own pixel, at any bounce.
/// Its viewport is the camera's, and `flips_winding` says whether to swap the front face. Confine it to the glass with
/// a stencil.
template <class T>
Result<MirrorView<T>> in_place(const MirrorView<T>& view) {
    if (!detail::is_sound(view) || !detail::usable(view.world, view.unjittered_projection, view.plain_projection))
        return Outcome::invalid_camera;
    const detail::Sampling<T>& sampling = view.internal.sampling;
    const Vec2<T>& scale = sampling.main_scale;
    if (scale.x == 0 || scale.y == 0) return Outcome::invalid_fit;
    const PixelRect& viewport = sampling.main_viewport;
    const glm::ivec2 corner = detail::corner_of(viewport);
    if (corner.x < 0 || corner.y < 0) return Outcome::invalid_target;

    detail::FittedCamera<T> camera = detail::camera_behind(view);
    camera.projection = detail::remapped(camera.projection, scale, sampling.main_shift);
    camera.size = detail::size_of(viewport);
    const std::size_t count = view.outline.size();
    for (std::size_t i = 0; i < count; ++i)
        camera.outline[i] = view.outline[scale.x < 0 ? count - 1 - i : i] * scale + sampling.main_shift;
    camera.internal.padding = 0;
    camera.internal.sampling = detail::sampling_of(viewport, sampling.jitter * scale);
    camera.internal.sampling.flips_winding = sampling.flips_winding != (scale.x < 0);
    if (!detail::usable(camera.projection, camera.internal.sampling.jitter)) return Outcome::invalid_camera;

    camera.scissor = detail::touched_pixels(camera.outline, camera.internal.sampling.jitter, camera.size, view.clip);
    if (camera.scissor.width == 0 || camera.scissor.height == 0) return Outcome::out_of_view;
    camera.screen_rect = detail::moved(camera.scissor, corner);
    camera.lod_scale = detail::lod_scale_of(camera.projection, camera.size.y);
    const MirrorView<T> placed = detail::emit_view(camera, {corner, glm::uvec2(corner + camera.size)});
    if (!detail::is_sound(placed) || !detail::all_finite(placed.texture_matrix)) return Outcome::invalid_camera;
    return placed;
}

} // namespace MIRRORCAM_NAMESPACE
