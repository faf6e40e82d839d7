#pragma once

#include "../../camera/detail/observer.hpp"
#include "../view_options.hpp"

// Which texels a pass has. Pixels here are the observer's, whether it draws to the screen or behind other glass.
namespace mirrorcam::detail {

/// The texels of a pass along one axis. They lie on a grid that starts at the observer viewport's first column or row.
template <class T>
struct Span {
    T scale = 1;          ///< Texels for each observer pixel.
    T start = 0;          ///< Where the pass begins on that grid.
    int extent = 1;       ///< The length of the viewport.
    int sampled_from = 0; ///< The scissor, counted from `start`.
    int sampled_to = 1;
};

template <class T>
struct Crop {
    Span<T> x;
    Span<T> y;
    PixelRect screen_rect = {};
};

template <class T>
glm::ivec2 size_of(const Crop<T>& crop) {
    return {crop.x.extent, crop.y.extent};
}

/// The same texels at the start of a larger viewport.
template <class T>
Crop<T> widened(Crop<T> crop, const glm::ivec2& size) {
    crop.x.extent = size.x;
    crop.y.extent = size.y;
    return crop;
}

/// Whole pixels along one axis: `from` is the first, and `to` the one after the last.
struct Run {
    int from;
    int to;
};

struct Runs {
    Run x;
    Run y;
};

// The callers bound the value, so these need none of std::floor's care, which costs a call before SSE4.
template <class T>
int round_down(T value) {
    const int whole = static_cast<int>(value);
    return whole - static_cast<int>(static_cast<T>(whole) > value);
}
template <class T>
int round_up(T value) {
    return -round_down(-value);
}

/// The pixels that hold `low` to `high`: at least one, and none outside 0 to `size`.
template <class T>
Run covering_run(T low, T high, int size) {
    const int from = static_cast<int>(lesser(static_cast<T>(size - 1), greater(T(0), low)));
    return {from, greater(from + 1, round_up(lesser(static_cast<T>(size), greater(T(0), high))))};
}

/// The observer pixels whose centres the outline can cover, counted from the viewport's corner. Rounding outward leaves
/// room for half a pixel of jitter, which in a supersampled observer is more than half of one of its own.
template <class T>
Runs covering_pixels(const Observer<T>& observer, const Rect<T>& bounds) {
    const Vec2<T> half = Vec2<T>(size_of(observer.viewport)) / T(2);
    const Vec2<T> per_ndc = half * texel_axes<T>(observer.clip);
    const T slack = greater(T(0), observer.sampling.texels_per_pixel - 1) / 2;
    const Vec2<T> low = lesser(bounds.low * per_ndc, bounds.high * per_ndc) + half - slack;
    const Vec2<T> high = greater(bounds.low * per_ndc, bounds.high * per_ndc) + half + slack;
    return {covering_run(low.x, high.x, observer.viewport.width),
            covering_run(low.y, high.y, observer.viewport.height)};
}

inline Run aligned(const Run& run, int block) {
    if (block == 1) return run;
    const auto down = [block](int value) { return value - (value % block + block) % block; };
    return {down(run.from), -down(-run.to)};
}

template <class T>
Span<T> visible_span(const Run& pixels, const ViewOptions& options, int room) {
    const T scale = static_cast<T>(options.resolution_scale);
    const int length = pixels.to - pixels.from;
    if (scale == 1 && options.margin == 0 && options.alignment == 1 && length <= room)
        return {1, static_cast<T>(pixels.from), length, 0, length};

    const int margin = round_up(static_cast<T>(options.margin) / scale);
    const Run padded = aligned({pixels.from - margin, pixels.to + margin}, options.alignment);
    const int start = round_down(static_cast<T>(padded.from) * scale);
    const int extent = round_up(static_cast<T>(padded.to) * scale) - start;
    if (extent <= room) return {scale, static_cast<T>(start), extent, 0, extent};

    // Too long for the target. The alignment gives way first, then the resolution; the margin keeps its texels.
    const T squeezed = lesser(scale, static_cast<T>(room - 2 * options.margin) / static_cast<T>(length));
    return {squeezed, static_cast<T>(pixels.from) * squeezed - static_cast<T>(options.margin), room, 0, room};
}

template <class T>
Span<T> screen_span(const Run& pixels, int size, const ViewOptions& options, int room) {
    const T wanted = static_cast<T>(size) * static_cast<T>(options.resolution_scale);
    const int extent = lesser(room, greater(1, round_down(wanted + T(0.5))));
    const T scale = static_cast<T>(extent) / static_cast<T>(size);
    const int margin = round_up(static_cast<T>(options.margin) / scale);
    const Run padded = aligned({pixels.from - margin, pixels.to + margin}, options.alignment);
    const Run sampled = covering_run(static_cast<T>(padded.from) * scale, static_cast<T>(padded.to) * scale, extent);
    return {scale, 0, extent, sampled.from, sampled.to};
}

/// For the visible and screen fits.
template <class T>
Crop<T> screen_crop(const Observer<T>& observer, const Runs& pixels, const ViewOptions& options,
                    const glm::ivec2& room) {
    if (options.fit == Fit::visible) {
        return {visible_span<T>(pixels.x, options, room.x), visible_span<T>(pixels.y, options, room.y)};
    }
    return {screen_span<T>(pixels.x, observer.viewport.width, options, room.x),
            screen_span<T>(pixels.y, observer.viewport.height, options, room.y)};
}

} // namespace mirrorcam::detail
