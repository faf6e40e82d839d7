#pragma once

#include "../../../geometry/polygon.hpp"
#include "wall.hpp"

// A beam as linear functions of a point, in which boxes and faces are tested. A ray is a beam with no width.
namespace MIRRORCAM_NAMESPACE::detail {

/// Four planes, as the rows of a matrix.
template <class T>
struct FourPlanes {
    Mat4<T> rows;
    std::array<Vec4<T>, 3> reach; ///< The magnitudes of its first three columns.

    FourPlanes() = default;
    explicit FourPlanes(const Mat4<T>& planes) { set(planes); }

    void set(const Mat4<T>& planes) {
        rows = planes;
        for (std::size_t i = 0; i < 3; ++i) reach[i] = to_vec4(magnitudes(lanes(planes[static_cast<int>(i)])));
    }

    /// How far each plane's value can differ from that at the middle of a box.
    [[nodiscard]] Lanes<T> spread(const Vec3<T>& half) const {
        return lanes(reach[0]) * half.x + lanes(reach[1]) * half.y + lanes(reach[2]) * half.z;
    }
};

template <class T>
struct BoxOnScreen {
    Rect<T> bounds{Vec2<T>(T(-1e6)), Vec2<T>(T(1e6))};
    T nearness = huge<T>; ///< The most that the fourth row gives, over w.
};

/// Bounds on a box. The first three rows of `screen` give the homogeneous x, y and w of a point, such as `center`.
template <class T>
BoxOnScreen<T> box_on_screen(const FourPlanes<T>& screen, const Vec3<T>& center, const Vec3<T>& half) {
    const Lanes<T> middle = lanes(times_point(screen.rows, center));
    const Lanes<T> spread = screen.spread(half);
    const Lanes<T> low = middle - spread;
    const Lanes<T> high = middle + spread;
    if (low[2] * T(1e6) <= sum_of_lanes(magnitudes(middle) + spread) + tiny<T>) return {};
    const Lanes<T> most = greater(high / low[2], high / high[2]);
    return {{to_vec2<T>(lesser(low / low[2], low / high[2])), to_vec2<T>(most)}, most[3]};
}

/// Boxes are ranked by the size of their largest face on the screen, in steps of a factor of two.
inline constexpr std::size_t size_ranks = 16;

/// The rank of a face that would be `size` long on the screen at a w of 1. The top rank starts at four screens across.
template <class T>
std::size_t size_rank(T size, T w) {
    const auto share = static_cast<float>((size + tiny<T>) / greater(w, (size + tiny<T>) / 8));
    std::uint32_t bits = 0;
    std::memcpy(&bits, &share, sizeof(bits));
    constexpr std::uint32_t lowest_exponent = 127 + 3 - (size_ranks - 1);
    return glm::clamp(bits >> 23U, lowest_exponent, 127U + 3) - lowest_exponent;
}

/// The matrices take a point less `anchor`, which is near the eye so that they have no large terms to cancel.
template <class T>
struct BeamSpace {
    Vec3<T> anchor;
    Mat4<T> screen; ///< Its rows give the homogeneous x, y and w on the screen. The last is free for a depth.
    /// What may hide is inside all four. They are the height over the glass that ends the beam, the height over the
    /// glass that it starts from, the near plane, and w. Where there is no such plane, the value is 1.
    FourPlanes<T> ends;
    FourPlanes<T> sides;
    T handedness; ///< 1 if a face whose front is to the eye is anticlockwise on the screen, else -1.
    T zoom;       ///< A unit of length, at a w of 1, is this long on the screen.
    T error;      ///< How far rounding may have moved the anchor, in world units.

    /// Puts the sides round a rectangle of the screen.
    void narrow_to(const Rect<T>& bounds) {
        const Lanes<T> per_w{-bounds.low.x, -bounds.low.y, bounds.high.x, bounds.high.y};
        const auto side = [&](const Vec4<T>& column) {
            const Lanes<T> own = lanes(column);
            return to_vec4(Lanes<T>{own[0], own[1], own[0], own[1]} * Lanes<T>{1, 1, -1, -1} + per_w * own[2]);
        };
        sides.set({side(screen[0]), side(screen[1]), side(screen[2]), side(screen[3])});
    }

    /// From 0 to size_ranks - 1, or none if the box is outside the beam.
    [[nodiscard]] std::optional<std::size_t> rank_of(const Node<T>& node) const {
        const Vec3<T> center = node.center - anchor;
        if (least_lane<T>(lanes(times_point(sides.rows, center)) + sides.spread(node.half)) < 0) return std::nullopt;
        const Lanes<T> middle = lanes(times_point(ends.rows, center));
        const Lanes<T> spread = ends.spread(node.half);
        if (least_lane<T>(middle + spread) < 0) return std::nullopt;
        return size_rank(node.face_size * zoom, middle[3] - spread[3]);
    }
};

/// The same beam in the space of a wall's tree. Its sides are left to be set.
template <class T>
MIRRORCAM_FLATTEN void move_into(const Wall<T>& wall, const BeamSpace<T>& world, BeamSpace<T>& local) {
    using Wide = Vec3<double>;
    const Mat3<double> axes(wall.axes);
    const Mat3<double> cofactors(glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]),
                                 glm::cross(axes[0], axes[1]));
    const double determinant = glm::dot(axes[0], cofactors[0]);
    const double volume = std::abs(determinant) + tiny<double>;
    const Wide offset = Wide(world.anchor) - Wide(wall.origin);
    // Any anchor gives the same planes, so a matrix that flattens the mesh needs no inverse.
    const Node<T>& root = wall.tree.nodes[0];
    const Wide nearest = glm::clamp(offset * cofactors * sign_of(determinant), Wide(root.center - root.half) * volume,
                                    Wide(root.center + root.half) * volume);
    local.anchor = Vec3<T>(nearest / volume);
    const Mat4<T> placement(Vec4<T>(wall.axes[0], 0), Vec4<T>(wall.axes[1], 0), Vec4<T>(wall.axes[2], 0),
                            Vec4<T>(Vec3<T>(axes * Wide(local.anchor) - offset), 1));
    local.screen = times_affine(world.screen, placement);
    local.ends.set(times_affine(world.ends.rows, placement));
    local.handedness = determinant < 0 ? -world.handedness : world.handedness;
    local.zoom = world.zoom * wall.scale;
    local.error = world.error;
}

} // namespace MIRRORCAM_NAMESPACE::detail
