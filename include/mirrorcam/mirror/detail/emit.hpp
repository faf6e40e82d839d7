#pragma once

#include "../view.hpp"
#include "../view_options.hpp"

// The last step of a view: the matrices and rectangles that a renderer binds.
namespace mirrorcam::detail {

/// Where a view's viewport starts, in a target of what size.
struct Placement {
    glm::ivec2 corner;
    glm::uvec2 target_size;
};

/// Without a fixed target, the target is just the viewport, which has this `size`.
inline Placement placement_of(const ViewOptions& options, const glm::ivec2& size) {
    return {corner_of(room_of(options)), has_fixed_target(options) ? options.target_size : glm::uvec2(size)};
}

template <class T>
T lod_scale_of(const Mat4<T>& projection, int rows) {
    const Vec4<T> w = row(projection, 3);
    const T depth_squared = glm::dot(Vec3<T>(w), Vec3<T>(w));
    const Vec2<T> y(projection[0].y, projection[1].y);
    return std::sqrt(glm::dot(y, y) / (depth_squared > tiny<T> ? depth_squared : w.w * w.w + tiny<T>)) *
           static_cast<T>(rows) / 2;
}

template <class T>
Vec4<T> uv_bounds_of(const PixelRect& scissor, const glm::uvec2& target_size) {
    const Vec2<T> first = Vec2<T>(corner_of(scissor)) + T(0.5);
    const Vec2<T> last = first + Vec2<T>(size_of(scissor) - 1);
    return Vec4<T>(first, last) / Vec4<T>(Vec2<T>(target_size), Vec2<T>(target_size));
}

template <class T>
Result<MirrorView<T>> emit_view(const FittedCamera<T>& fitted, const Placement& placement) {
    return filled<MirrorView<T>>([&](MirrorView<T>& view) {
        view.world = world_matrix(fitted.frame);
        view.view = view_matrix(fitted.frame);
        view.plain_projection = fitted.projection;
        view.unjittered_projection = fitted.projection;
        set_row(view.unjittered_projection, 2, fitted.depth_row);
        view.projection = view.unjittered_projection;
        if (const Vec2<T>& jitter = fitted.internal.sampling.jitter; jitter.x != 0 || jitter.y != 0) {
            view.projection = remapped<T>(view.projection, {1, 1}, jitter);
            view.plain_projection = remapped<T>(view.plain_projection, {1, 1}, jitter);
        }

        view.clip = fitted.clip;
        view.target_size = placement.target_size;
        view.viewport = moved({0, 0, fitted.size.x, fitted.size.y}, placement.corner);
        view.scissor = moved(fitted.scissor, placement.corner);
        view.screen_rect = fitted.screen_rect;
        view.texture_matrix = to_texture(view, view.plain_projection) * view.view;
        view.uv_bounds = uv_bounds_of<T>(view.scissor, view.target_size);

        view.clip_plane = fitted.clip_plane;
        view.glass_plane = fitted.glass_plane;
        view.lod_scale = lod_scale_of(view.plain_projection, fitted.size.y);
        view.outline = fitted.outline;
        view.internal = fitted.internal;
        // Every other number is bounded by the input, or is a factor of one of these.
        return all_finite(view.projection, view.texture_matrix, view.lod_scale) ? Outcome::ok : Outcome::invalid_camera;
    });
}

} // namespace mirrorcam::detail
