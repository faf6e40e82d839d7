#pragma once

#include "../../camera/detail/pass_camera.hpp"
#include "../view_options.hpp"

// Which texels a pass has. "Pixels" here are those of its source, the camera that looks at the glass. Texels lie on a
// grid that is fixed to the main screen, so that a reflection does not shimmer as its crop moves.
namespace MIRRORCAM_NAMESPACE::detail {

/// Whole pixels or texels along one axis: `from` is the first, and `to` the one after the last.
struct Interval {
    int from = 0;
    int to = 0;

    [[nodiscard]] int length() const { return to - from; }
};

/// The texels of a pass along one axis.
template <class T>
struct AxisCrop {
    Interval pixels;     ///< The pixels that the glass covers, counted from the start of the source's viewport.
    T scale = 1;         ///< Texels for each pixel.
    T start = 0;         ///< Where the pass begins, in texels from the start of the source's viewport.
    int extent = 0;      ///< The length of the pass's viewport.
    Interval scissor;    ///< Counted from `start`.
    int grid_origin = 0; ///< Where the pass begins on the grid, or 0 if it is not on the grid.
};

template <class T>
struct Crop {
    AxisCrop<T> x;
    AxisCrop<T> y;
    /// Whether Fit::window must hold the glass that is off screen too, as a picture that is kept or latched must.
    bool whole_window = false;

    [[nodiscard]] glm::ivec2 size() const { return {x.extent, y.extent}; }
};

/// The most that a pass may take along one axis.
template <class T>
struct AxisLimits {
    T scale;    ///< Texels for each pixel.
    int extent; ///< The longest viewport.
};

inline float quarter_octaves(int steps) {
    return steps == 0 ? 1 : std::exp2(static_cast<float>(steps) / 4);
}

// The callers bound the value, so these two need none of std::floor's care, which costs a call before SSE4.
template <class T>
int round_down(T value) {
    const int whole = static_cast<int>(value);
    return whole - static_cast<int>(static_cast<T>(whole) > value);
}
template <class T>
int round_up(T value) {
    return -round_down(-value);
}

/// The columns and the rows whose centres an outline with these `bounds` can cover: at least one, and none outside the
/// viewport. Rounding outward leaves room for half a pixel of the main camera's jitter, and a supersampled source needs
/// more of its own pixels for that.
template <class T>
std::array<Interval, 2> covering_pixels(const PassCamera<T>& source, const Rect<T>& bounds) {
    const glm::ivec2 size = size_of(source.viewport);
    const Lanes<T> length = lanes(Vec4<T>(glm::ivec4(size, size)));
    const T slack = greater(source.screen.texels_per_pixel, T(1)) - 1;
    // The gaps to the first column, the first row, the last column and the last row.
    const auto& [low, high] = bounds;
    const Lanes<T> ndc = texel_axes<T>(source.clip).y > 0 ? Lanes<T>{low.x, low.y, -high.x, -high.y}
                                                          : Lanes<T>{low.x, -high.y, -high.x, low.y};
    const Lanes<T> exact = (ndc * length + length - slack) / T(2);
    const glm::ivec4 gaps(to_vec4(lesser(greater(Lanes<T>{0, 0, 0, 0}, exact), length - T(1))));
    return {Interval{gaps.x, greater(gaps.x + 1, size.x - gaps.z)},
            Interval{gaps.y, greater(gaps.y + 1, size.y - gaps.w)}};
}

/// The interval, widened to multiples of `block`.
inline Interval aligned(const Interval& interval, int block) {
    if (block == 1) return interval;
    const auto down = [block](int value) { return value - (value % block + block) % block; };
    return {down(interval.from), -down(-interval.to)};
}

/// The grid's texels that hold `pixels`. The source's first pixel is at `origin` on the grid.
template <class T>
Interval texels_holding(const Interval& pixels, int origin, T scale) {
    return {round_down(static_cast<T>(origin + pixels.from) * scale),
            round_up(static_cast<T>(origin + pixels.to) * scale)};
}

template <class T>
AxisCrop<T> crop_on_grid(const Interval& pixels, int origin, T scale, const Interval& texels) {
    const double start = texels.from - origin * static_cast<double>(scale);
    return {pixels, scale, static_cast<T>(start), texels.length(), {0, texels.length()}, texels.from};
}

/// The side of the blocks of texels that a crop is made of. It does not follow the scale that a budget picks, since a
/// mip's texel does not.
inline int block_of(const ViewOptions& options) {
    return options.alignment == 1 ? 1 : options.alignment * round_up(options.resolution_scale);
}

/// The texels with the margin round them, out to whole blocks.
inline Interval padded(const Interval& texels, const ViewOptions& options) {
    return aligned({texels.from - options.margin, texels.to + options.margin}, block_of(options));
}

/// The crop of Fit::visible.
template <class T>
AxisCrop<T> visible_crop(const Interval& pixels, int origin, const ViewOptions& options, const AxisLimits<T>& limits) {
    const auto [scale, room] = limits;
    const Interval texels = padded(texels_holding(pixels, origin, scale), options);
    if (texels.length() <= room) return crop_on_grid(pixels, origin, scale, texels);

    // The pass is too long for the target. The alignment gives way first, then the resolution, but never the margin.
    const int inner_room = room - 2 * options.margin;
    if (const Interval bare = texels_holding(pixels, origin, scale); bare.length() <= inner_room)
        return crop_on_grid(pixels, origin, scale, {bare.from - options.margin, bare.from - options.margin + room});
    const T squeezed = lesser(scale, static_cast<T>(inner_room) / static_cast<T>(pixels.length()));
    const T start = static_cast<T>(pixels.from) * squeezed - static_cast<T>(options.margin);
    return {pixels, squeezed, start, room, {0, room}, 0};
}

/// The crop of Fit::screen. With `is_turned`, the pass's texels run against the source's.
template <class T>
MIRRORCAM_NOINLINE AxisCrop<T> screen_crop(const Interval& pixels, const PassCamera<T>& source, glm::length_t axis,
                                           const ViewOptions& options, const AxisLimits<T>& limits, bool is_turned) {
    const int size = size_of(source.viewport)[axis];
    const int origin = source.screen.grid_origin[axis];
    const Interval whole = texels_holding({0, size}, origin, limits.scale);
    const Interval blocks = aligned(whole, block_of(options));
    AxisCrop<T> crop = crop_on_grid(pixels, origin, limits.scale, blocks.length() <= limits.extent ? blocks : whole);
    // The main viewport is stretched over whole texels. Another pass's size changes in each frame, and would shimmer.
    if (!source.is_behind_glass || crop.extent > limits.extent) {
        const int extent = lesser(limits.extent, greater(1, round_down(static_cast<T>(size) * limits.scale + T(0.5))));
        crop = {pixels, static_cast<T>(extent) / static_cast<T>(size), 0, extent, {}, 0};
    }
    // Blocks count from the pass's first texel.
    const int first = is_turned ? crop.extent : 0;
    const Interval wanted = padded({round_down(static_cast<T>(pixels.from) * crop.scale - crop.start) - first,
                                    round_up(static_cast<T>(pixels.to) * crop.scale - crop.start) - first},
                                   options);
    const int from = glm::clamp(wanted.from + first, 0, crop.extent - 1);
    crop.scissor = {from, glm::clamp(wanted.to + first, from + 1, crop.extent)};
    return crop;
}

/// The same for convex glass whose scale is `finer_steps` above that of flat glass. The viewport keeps its size, and
/// the glass takes more of it.
template <class T>
MIRRORCAM_NOINLINE AxisCrop<T> finer_screen_crop(const Interval& pixels, const PassCamera<T>& source,
                                                 glm::length_t axis, const ViewOptions& options,
                                                 const AxisLimits<T>& limits, int finer_steps) {
    const T flat_scale = limits.scale / static_cast<T>(quarter_octaves(finer_steps));
    const int extent =
        greater(2 * options.margin + 1,
                screen_crop<T>(pixels, source, axis, options, {flat_scale, limits.extent}, false).extent);
    AxisCrop<T> crop = visible_crop<T>(pixels, source.screen.grid_origin[axis], options, {limits.scale, extent});
    crop.extent = extent;
    return crop;
}

} // namespace MIRRORCAM_NAMESPACE::detail
