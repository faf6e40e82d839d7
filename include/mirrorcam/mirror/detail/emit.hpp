#pragma once

#include "../view.hpp"
#include "../view_options.hpp"

// The last step of a view: the matrices and rectangles that a renderer binds.
namespace MIRRORCAM_NAMESPACE::detail {

/// Where a view's viewport starts, in a target of what size.
struct Placement {
    glm::ivec2 corner;
    glm::uvec2 target_size;
    glm::ivec2 observer_shift{0, 0}; ///< How far the observer's own viewport has moved since the view was fitted.
};

/// Without a fixed target, the target is just the viewport, which has this `size`.
inline Placement placement_of(const ViewOptions& options, const glm::ivec2& size) {
    return {corner_of(room_of(options)), has_fixed_target(options) ? options.target_size : glm::uvec2(size)};
}

template <class T>
MirrorView<T> emit_view(const FittedCamera<T>& fitted, const Placement& placement) {
    const Vec2<T>& jitter = fitted.internal.sampling.jitter;
    const Mat4<T> plain =
        jitter.x == 0 && jitter.y == 0 ? fitted.projection : remapped<T>(fitted.projection, {1, 1}, jitter);
    const Mat4<T> view = view_matrix(fitted.frame);
    const PixelRect viewport = moved({0, 0, fitted.size.x, fitted.size.y}, placement.corner);
    const PixelRect scissor = moved(fitted.scissor, placement.corner);
    const Mat4<T> uv_from_view = to_texture(plain, viewport, placement.target_size, fitted.clip);
    const auto uv_after = [&uv_from_view](const Mat4<T>& to_view) {
        return times_affine(uv_from_view, Vec3<T>(to_view[0]), Vec3<T>(to_view[1]), Vec3<T>(to_view[2]),
                            Vec3<T>(to_view[3]));
    };
    const Vec2<T> first_center = Vec2<T>(corner_of(scissor)) + T(0.5);
    const Vec2<T> target(placement.target_size);
    return {world_matrix(fitted.frame),
            view,
            with_depth_row(plain, fitted.depth_row),
            plain,
            with_depth_row(fitted.projection, fitted.depth_row),
            fitted.internal.at_entry ? uv_after(view_matrix(*fitted.internal.at_entry)) : uv_after(view),
            placement.target_size,
            viewport,
            scissor,
            moved(fitted.screen_rect, placement.observer_shift),
            Vec4<T>(first_center, first_center + Vec2<T>(size_of(scissor) - 1)) / Vec4<T>(target, target),
            fitted.clip_plane,
            fitted.glass_plane,
            fitted.lod_scale,
            fitted.clip,
            fitted.outline.cleared(),
            fitted.internal,
            fitted.internal.sampling.flips_winding};
}

} // namespace MIRRORCAM_NAMESPACE::detail
