#pragma once

#include "glass.hpp"

// Glass in its mirror's local space, as it is kept so that the mirror can move.
namespace MIRRORCAM_NAMESPACE::detail {

/// An affine matrix without its last row.
template <class T>
using Affine = glm::mat<4, 3, T>;

inline constexpr std::size_t max_rim_corners = 24;

/// The true edge of the glass, in the units of its convex shape. With no corners and no ellipse, it is that shape.
template <class T>
struct Rim {
    /// Closed loops: anticlockwise round glass, and clockwise round a hole.
    FixedList<Vec2<T>, max_rim_corners> corners;
    std::uint32_t loop_ends = 0; ///< A bit for each corner that is the last of its loop.
    bool is_ellipse = false;     ///< The glass is the ellipse that touches the middles of its shape's bounds.
};

/// Calls `visit(from, to)` for each edge of each of the rim's loops.
template <class T, class Visit>
void for_each_edge(const Rim<T>& rim, Visit visit) {
    for (std::size_t i = 0, first = 0; i < rim.corners.size(); ++i) {
        const bool ends_loop = (rim.loop_ends >> i & 1U) != 0 || i + 1 == rim.corners.size();
        visit(rim.corners[i], rim.corners[ends_loop ? first : i + 1]);
        if (ends_loop) first = i + 1;
    }
}

template <class T>
T area_of(const Rim<T>& rim) {
    T area = 0;
    for_each_edge(rim, [&area](const Vec2<T>& from, const Vec2<T>& to) { area += wedge(from, to) / 2; });
    return area;
}

template <class T>
struct LocalGlass {
    Affine<T> placement{1}; ///< The glass's two axes, a direction on its front side, and its middle.
    Shape<T> shape;
    Rim<T> rim;
    T relief = 0; ///< As in Glass, in units of the placement's third column.
};

template <class T>
LocalGlass<T> centered_at(const Vec3<T>& middle) {
    LocalGlass<T> local;
    local.placement[3] = middle;
    return local;
}

template <class T>
Outcome check_mirror_matrix(const Mat4<T>& world) {
    if (!usable(world)) return Outcome::invalid_mirror;
    if (is_affine(world)) return Outcome::ok;
    return world[3][3] == 0 ? Outcome::invalid_mirror : Outcome::invalid_mirror_layout;
}

/// Flat, one-sided glass in world space.
template <class T>
Result<Glass<T>> glass_in_world(const Mat4<T>& world, const LocalGlass<T>& local) {
    if (!usable(local.placement[3])) return Outcome::invalid_mirror;
    if (const Outcome fault = check_mirror_matrix(world); fault != Outcome::ok) return fault;
    Result<Glass<T>> glass = glass_along(Affine<T>(world) * Mat4<T>(local.placement), local.shape);
    if (glass && local.relief > 0) {
        const T rise = glm::dot(glass->normal, Mat3<T>(world) * local.placement[2]);
        glass->relief = lesser(huge<T>, local.relief * std::abs(rise));
    }
    if (glass && !local.rim.corners.empty()) glass->is_solid = area_of(local.rim) >= T(0.9) * area_of(local.shape);
    return glass;
}

/// Whether glass with this unit normal faces along `up`, or against it. A hundredth of a radian is more than rounding
/// tilts glass by.
inline bool faces_along(const Vec3<double>& normal, const Vec3<double>& up) {
    return 100 * glm::length(glm::cross(up, normal)) <= glm::length(up) + tiny<double>;
}

/// Unit axes whose Z is `normal`, and whose Y is `up` laid into the glass. Where the glass faces along `up`, that gives
/// way to +Z, or else to +Y.
inline Mat3<double> axes_facing(const Vec3<double>& normal, Vec3<double> up = {0, 1, 0}) {
    if (faces_along(normal, up)) up = faces_along(normal, {0, 0, 1}) ? Vec3<double>(0, 1, 0) : Vec3<double>(0, 0, 1);
    const Vec3<double> right = glm::normalize(glm::cross(up, normal));
    return {right, glm::cross(normal, right), normal};
}

} // namespace MIRRORCAM_NAMESPACE::detail
