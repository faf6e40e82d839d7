#pragma once

#include "../../camera/detail/observer.hpp"
#include "../view_options.hpp"

// Which texels a pass has. Pixels here are the observer's, whether it draws to the screen or behind other glass.
namespace MIRRORCAM_NAMESPACE::detail {

/// Whole pixels or texels along one axis: `from` is the first, and `to` the one after the last.
struct Run {
    int from;
    int to;
};

/// The texels of a pass along one axis. They lie on a grid that starts at the observer's first column or row.
template <class T>
struct Span {
    Run pixels;  ///< Those that the glass covers, counted from the start of the observer's viewport.
    T scale;     ///< Texels for each pixel.
    T start;     ///< Where the pass begins on the grid.
    int extent;  ///< The length of the viewport.
    Run sampled; ///< The scissor, counted from `start`.
};

template <class T>
struct Crop {
    Span<T> x;
    Span<T> y;

    [[nodiscard]] glm::ivec2 size() const { return {x.extent, y.extent}; }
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

/// The pixels along an axis whose centres an outline with these `bounds` can cover. Rounding outward leaves room for
/// half a pixel of jitter, which for a supersampled observer is more than half of one of its own.
template <class T>
Run covering_pixels(const Observer<T>& observer, const Rect<T>& bounds, glm::length_t axis) {
    const int size = size_of(observer.viewport)[axis];
    const T half = static_cast<T>(size) / 2;
    const Vec2<T> ends = Vec2<T>(bounds.low[axis], bounds.high[axis]) * (half * texel_axes<T>(observer.clip)[axis]);
    const T slack = greater(T(0), observer.sampling.texels_per_pixel - 1) / 2;
    return covering_run(lesser(ends.x, ends.y) + half - slack, greater(ends.x, ends.y) + half + slack, size);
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
        return {pixels, 1, static_cast<T>(pixels.from), length, {0, length}};

    const int margin = round_up(static_cast<T>(options.margin) / scale);
    const Run padded = aligned({pixels.from - margin, pixels.to + margin}, options.alignment);
    const int start = round_down(static_cast<T>(padded.from) * scale);
    const int extent = round_up(static_cast<T>(padded.to) * scale) - start;
    if (extent <= room) return {pixels, scale, static_cast<T>(start), extent, {0, extent}};

    // Too long for the target. The alignment gives way first, then the resolution; the margin keeps its texels.
    const T squeezed = lesser(scale, static_cast<T>(room - 2 * options.margin) / static_cast<T>(length));
    return {pixels, squeezed, static_cast<T>(pixels.from) * squeezed - static_cast<T>(options.margin), room, {0, room}};
}

template <class T>
Span<T> screen_span(const Run& pixels, int size, const ViewOptions& options, int room) {
    const T wanted = static_cast<T>(size) * static_cast<T>(options.resolution_scale);
    const int extent = lesser(room, greater(1, round_down(wanted + T(0.5))));
    const T scale = static_cast<T>(extent) / static_cast<T>(size);
    const int margin = round_up(static_cast<T>(options.margin) / scale);
    const Run padded = aligned({pixels.from - margin, pixels.to + margin}, options.alignment);
    const Run sampled = covering_run(static_cast<T>(padded.from) * scale, static_cast<T>(padded.to) * scale, extent);
    return {pixels, scale, 0, extent, sampled};
}

} // namespace MIRRORCAM_NAMESPACE::detail
