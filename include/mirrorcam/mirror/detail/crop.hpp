#pragma once

#include "../../camera/detail/observer.hpp"
#include "../view_options.hpp"

// Which texels a pass has. Pixels here are the observer's, whether it draws to the screen or behind other glass.
namespace MIRRORCAM_NAMESPACE::detail {

/// Whole pixels or texels along one axis: `from` is the first, and `to` the one after the last.
struct Run {
    int from;
    int to;

    [[nodiscard]] int length() const { return to - from; }
};

/// The texels of a pass along one axis.
template <class T>
struct Span {
    Run pixels;  ///< Those that the glass covers, counted from the start of the observer's viewport.
    T scale;     ///< Texels for each pixel.
    T start;     ///< Where the pass begins, in texels from the start of the observer's viewport.
    int extent;  ///< The length of the viewport.
    Run sampled; ///< The scissor, counted from `start`.
    int origin;  ///< Where the pass begins on the grid that is fixed to the screen, or 0 if it is on none.
};

/// What a window's outline, depth range and cull volume hold. A picture that is kept needs the glass off screen too.
enum class Coverage : unsigned char { visible, whole };

template <class T>
struct Crop {
    Span<T> x;
    Span<T> y;
    Coverage coverage = Coverage::visible;

    [[nodiscard]] glm::ivec2 size() const { return {x.extent, y.extent}; }
};

/// What a pass may take along one axis.
template <class T>
struct Allowance {
    T scale;  ///< Texels for each pixel.
    int room; ///< The longest viewport.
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

/// The texels that hold `pixels` on a grid that is fixed to the screen. The observer's first pixel is at `origin`
/// there.
template <class T>
Run texels_holding(const Run& pixels, int origin, T scale) {
    return {round_down(static_cast<T>(origin + pixels.from) * scale),
            round_up(static_cast<T>(origin + pixels.to) * scale)};
}

template <class T>
Span<T> span_on_grid(const Run& pixels, int origin, T scale, const Run& texels) {
    const double start = texels.from - origin * static_cast<double>(scale);
    return {pixels, scale, static_cast<T>(start), texels.length(), {0, texels.length()}, texels.from};
}

/// The pixels with the margin round them, out to whole blocks of the grid.
template <class T>
Run padded(const Run& pixels, int origin, T scale, const ViewOptions& options) {
    const int margin = round_up(static_cast<T>(options.margin) / scale);
    const Run blocks = aligned({origin + pixels.from - margin, origin + pixels.to + margin}, options.alignment);
    return {blocks.from - origin, blocks.to - origin};
}

template <class T>
Span<T> visible_span(const Run& pixels, int origin, const ViewOptions& options, const Allowance<T>& allowance) {
    const auto [scale, room] = allowance;
    const int length = pixels.length();
    if (scale == 1 && options.margin == 0 && options.alignment == 1 && length <= room)
        return {pixels, 1, static_cast<T>(pixels.from), length, {0, length}, origin + pixels.from};

    const Run texels = texels_holding(padded(pixels, origin, scale, options), origin, scale);
    if (texels.length() <= room) return span_on_grid(pixels, origin, scale, texels);

    // Too long for the target. The alignment gives way first, then the resolution; the margin keeps its texels.
    const int inner_room = room - 2 * options.margin;
    if (const Run bare = texels_holding(pixels, origin, scale); bare.length() <= inner_room)
        return span_on_grid(pixels, origin, scale, {bare.from - options.margin, bare.from - options.margin + room});
    const T squeezed = lesser(scale, static_cast<T>(inner_room) / static_cast<T>(length));
    return {pixels, squeezed,  static_cast<T>(pixels.from) * squeezed - static_cast<T>(options.margin),
            room,   {0, room}, 0};
}

template <class T>
Span<T> screen_span(const Run& pixels, const Observer<T>& observer, glm::length_t axis, const ViewOptions& options,
                    const Allowance<T>& allowance) {
    const int size = size_of(observer.viewport)[axis];
    const int origin = observer.sampling.grid_origin[axis];
    const Run texels = texels_holding({0, size}, origin, allowance.scale);
    Span<T> span = span_on_grid(pixels, origin, allowance.scale, texels);
    // A camera's viewport is stretched over whole texels. Another pass's changes with each frame, and would shimmer.
    if (!observer.aperture || span.extent > allowance.room) {
        const int extent =
            lesser(allowance.room, greater(1, round_down(static_cast<T>(size) * allowance.scale + T(0.5))));
        span = {pixels, static_cast<T>(extent) / static_cast<T>(size), 0, extent, {}, 0};
    }
    const Run wanted = padded(pixels, origin, span.scale, options);
    span.sampled = covering_run(static_cast<T>(wanted.from) * span.scale - span.start,
                                static_cast<T>(wanted.to) * span.scale - span.start, span.extent);
    return span;
}

} // namespace MIRRORCAM_NAMESPACE::detail
