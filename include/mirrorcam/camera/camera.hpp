#pragma once

#include "detail/inverse_projection.hpp"
#include "frame.hpp"

namespace MIRRORCAM_NAMESPACE {

/// The longest side of a viewport, target or atlas.
inline constexpr int max_viewport_size = 32768;

/// `y` counts from texel row 0.
struct PixelRect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
};

template <class T>
struct Camera {
    Mat4<T> world{1};        ///< View space to world. It may be scaled, sheared or mirrored.
    Mat4<T> projection{0};   ///< The matrix that the main pass draws with, less `jitter`.
    glm::uvec2 size{0, 0};   ///< Of the viewport, in pixels.
    ClipSpace clip = {};     ///< The conventions that `projection` and the render targets follow.
    glm::ivec2 origin{0, 0}; ///< The viewport's first column and row in its target.
    Vec2<T> jitter{0, 0};    ///< As given to add_jitter for the main pass, within ±0.5 pixel.
};

template <class T>
Result<Camera<T>> camera_from_view(const Mat4<T>& view, const Mat4<T>& projection, const glm::uvec2& size,
                                   ClipSpace clip = {}) {
    const auto world = detail::world_from_view(view);
    if (!world) return world.outcome();
    if (!detail::usable(projection)) return Outcome::invalid_camera;
    return Camera<T>{*world, projection, size, clip};
}

namespace detail {

inline glm::ivec2 corner_of(const PixelRect& rect) {
    return {rect.x, rect.y};
}

inline glm::ivec2 size_of(const PixelRect& rect) {
    return {rect.width, rect.height};
}

inline void move_by(PixelRect& rect, const glm::ivec2& offset) {
    rect.x += offset.x;
    rect.y += offset.y;
}

/// Whether `inner` has pixels, and all lie in `outer`. No numbers in `inner` can make it overflow.
inline bool is_inside(const PixelRect& inner, const PixelRect& outer) {
    return inner.x >= outer.x && inner.y >= outer.y && inner.width >= 1 && inner.height >= 1 &&
           inner.width <= outer.x + outer.width - inner.x && inner.height <= outer.y + outer.height - inner.y;
}

inline bool is_viewport_size(const glm::uvec2& size) {
    constexpr auto longest = static_cast<unsigned>(max_viewport_size);
    return size.x >= 1 && size.y >= 1 && size.x <= longest && size.y <= longest;
}

} // namespace detail
} // namespace MIRRORCAM_NAMESPACE
