#pragma once

#include "../camera/camera.hpp"

namespace MIRRORCAM_NAMESPACE {

enum class Fit : unsigned char {
    visible, ///< Only the pixels that the glass covers, one texel for each.
    screen,  ///< The whole source frustum, with a scissor rectangle round the glass.
    window,  ///< Square to the glass, whose rectangle fills the target.
};

struct ViewOptions {
    Fit fit = Fit::visible;
    /// If false, `projection` is `plain_projection`, and the engine clips by `clip_plane`.
    bool oblique_clip = true;
    /// Moves the clip plane this many world units behind the glass. The pose stays.
    float clip_offset = 0;
    /// A nearer far distance for the reflection: a view depth from the reflected eye, in world units.
    /// Planner::cull takes it as a distance from that eye.
    float max_distance = unlimited<float>;
    /// Texels for each source pixel along an axis, from 1/1024 to 4.
    float resolution_scale = 1;
    /// Texels drawn on every side of the glass, for blur and ripples, from 0 to 1024.
    int margin = 0;
    /// The crop starts and ends on multiples of this many texels, or source pixels if those are larger: 1 to 1024.
    int alignment = 1;
    /// A texture that the engine keeps. With (0, 0), the view says what size to allocate.
    glm::uvec2 target_size{0, 0};
    /// The part of `target_size` that the view may use. All zeros mean the whole of it.
    PixelRect target_rect = {};
};

namespace detail {

inline constexpr float min_texel_scale = 1.0F / 1024;
inline constexpr int max_margin = 1024;

inline bool has_fixed_target(const ViewOptions& options) {
    return (options.target_size.x | options.target_size.y) != 0;
}

inline bool is_unset(const PixelRect& rect) {
    return (rect.x | rect.y | rect.width | rect.height) == 0;
}

/// The texels that a view may use.
inline PixelRect room_of(const ViewOptions& options) {
    if (!has_fixed_target(options)) return {0, 0, max_viewport_size, max_viewport_size};
    if (!is_unset(options.target_rect)) return options.target_rect;
    return {0, 0, static_cast<int>(options.target_size.x), static_cast<int>(options.target_size.y)};
}

inline Outcome check_options(const ViewOptions& options) {
    if (!usable(options.clip_offset, options.resolution_scale)) return Outcome::invalid_options;
    if (options.fit > Fit::window || !all_finite(options.max_distance) || options.max_distance <= 0 ||
        options.resolution_scale < min_texel_scale || options.resolution_scale > 4 || options.margin < 0 ||
        options.margin > max_margin || options.alignment < 1 || options.alignment > max_margin) {
        return Outcome::invalid_options;
    }

    if (!has_fixed_target(options)) return is_unset(options.target_rect) ? Outcome::ok : Outcome::invalid_target;
    if (!is_viewport_size(options.target_size)) return Outcome::invalid_target;
    const PixelRect room = room_of(options);
    const glm::ivec2 size(options.target_size);
    const bool inside = is_inside(room, {0, 0, size.x, size.y});
    return inside && lesser(room.width, room.height) > 2 * options.margin ? Outcome::ok : Outcome::invalid_target;
}

/// Checks a mirror together with the options that are asked of it.
template <class Glass>
Outcome check_request(const Result<Glass>& glass, const ViewOptions& options) {
    if (!glass) return glass.outcome();
    if (options.fit == Fit::window && glass->is_unbounded()) return Outcome::invalid_fit;
    return check_options(options);
}

} // namespace detail
} // namespace MIRRORCAM_NAMESPACE
