#pragma once

#include "../geometry/detail/simd.hpp"

namespace MIRRORCAM_NAMESPACE {

enum class DepthRange : unsigned char { zero_to_one, minus_one_to_one };

/// Whether texel row 0 holds NDC y = +1 or y = -1.
enum class FirstRow : unsigned char { ndc_top, ndc_bottom };

/// Which way NDC y runs in the picture as it is seen. It tells OpenGL from Vulkan with a positive viewport, whose
/// texel rows agree, and matters only for cursors, jitter and the names "top" and "bottom".
enum class NdcY : unsigned char { up, down };

struct ClipSpace {
    DepthRange depth = DepthRange::zero_to_one;
    bool reversed_z = false;
    FirstRow first_row = FirstRow::ndc_top;
    NdcY ndc_y = NdcY::up;

    /// Vulkan with a negative viewport height. This is the default.
    static constexpr ClipSpace vulkan() { return {}; }
    /// Vulkan with a positive viewport height, and Y flipped in the projection.
    static constexpr ClipSpace vulkan_positive_viewport() {
        return {DepthRange::zero_to_one, false, FirstRow::ndc_bottom, NdcY::down};
    }
    static constexpr ClipSpace opengl() { return {DepthRange::minus_one_to_one, false, FirstRow::ndc_bottom}; }
    static constexpr ClipSpace direct3d() { return {}; }
    static constexpr ClipSpace metal() { return {}; }
    static constexpr ClipSpace webgpu() { return {}; }

    /// Near at 1 and far at 0. OpenGL gets that range from glClipControl.
    [[nodiscard]] constexpr ClipSpace reversed() const { return {DepthRange::zero_to_one, true, first_row, ndc_y}; }
};

// Every convention is decided here, and nothing else reads a ClipSpace's members.
namespace detail {

inline bool is_same_space(ClipSpace a, ClipSpace b) {
    return a.depth == b.depth && a.reversed_z == b.reversed_z && a.first_row == b.first_row && a.ndc_y == b.ndc_y;
}

/// NDC depth at the two ends of the range.
template <class T>
struct DepthEnds {
    T at_near;
    T at_far;
};

/// The NDC depth that a depth buffer stores as 0.
template <class T>
T lowest_depth(ClipSpace clip) {
    return clip.depth == DepthRange::minus_one_to_one ? T(-1) : T(0);
}

template <class T>
DepthEnds<T> depth_ends(ClipSpace clip) {
    if (clip.reversed_z) return {1, lowest_depth<T>(clip)};
    return {lowest_depth<T>(clip), 1};
}

template <class T>
T ndc_from_stored(T stored, ClipSpace clip) {
    return lowest_depth<T>(clip) + stored * (1 - lowest_depth<T>(clip));
}

template <class T>
T stored_from_ndc(T depth, ClipSpace clip) {
    return (depth - lowest_depth<T>(clip)) / (1 - lowest_depth<T>(clip));
}

/// A projection's depth, free of convention: its near and far planes, facing in, and scaled to add up to its w row.
template <class T>
struct DepthPlanes {
    Vec4<T> near_plane;
    Vec4<T> far_plane;
};

template <class T>
DepthPlanes<T> depth_planes(const Mat4<T>& projection, ClipSpace clip) {
    const DepthEnds<T> ends = depth_ends<T>(clip);
    // The scale is 1 / (at_far - at_near), with no division: the range is ±1 or ±2 long.
    const T scale = (ends.at_far - ends.at_near) * (lowest_depth<T>(clip) < 0 ? T(0.25) : T(1));
    const Lanes<T> z = lanes(row(projection, 2));
    const Lanes<T> w = lanes(row(projection, 3));
    return {to_vec4((z - w * ends.at_near) * scale), to_vec4((w * ends.at_far - z) * scale)};
}

template <class T>
Vec4<T> depth_row(const DepthPlanes<T>& planes, ClipSpace clip) {
    const DepthEnds<T> ends = depth_ends<T>(clip);
    return to_vec4(lanes(planes.far_plane) * ends.at_near + lanes(planes.near_plane) * ends.at_far);
}

/// The signs of NDC x and y along growing texel columns and rows.
template <class T>
Vec2<T> texel_axes(ClipSpace clip) {
    return {1, clip.first_row == FirstRow::ndc_top ? -1 : 1};
}

/// The signs of NDC x and y to the right and down in the picture as it is seen.
template <class T>
Vec2<T> cursor_axes(ClipSpace clip) {
    return {1, clip.ndc_y == NdcY::up ? -1 : 1};
}

/// A jitter of `pixels`, right and down as it is seen, as a shift in NDC.
template <class T>
Vec2<T> jitter_in_ndc(const Vec2<T>& pixels, const glm::uvec2& size, ClipSpace clip) {
    return pixels * cursor_axes<T>(clip) * T(2) / Vec2<T>(size);
}

} // namespace detail
} // namespace MIRRORCAM_NAMESPACE
