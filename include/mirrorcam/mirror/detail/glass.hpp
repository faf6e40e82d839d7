#pragma once

#include "../../geometry/plane.hpp"
#include "../../geometry/polygon.hpp"
#include "../../geometry/volumes.hpp"

// A checked mirror of any kind: how it is made, and where it takes points and rays.
namespace MIRRORCAM_NAMESPACE::detail {

inline constexpr std::size_t max_glass_vertices = 12;

template <class T>
using Shape = FixedList<Vec2<T>, max_glass_vertices>;

/// The kind of glass.
enum class Optics : unsigned char { mirror, see_through, portal, convex };

template <class T>
struct ConvexSteps;

/// A checked mirror, in world space.
template <class T>
struct Glass {
    Sphere<T> bounds; ///< Its radius is `unlimited` for an unbounded plane.
    /// A plane that keeps every eye to which the glass reflects, whatever the rounding. Zero if it is two-sided.
    Vec4<T> front{0};
    Vec3<T> normal{0, 0, 1};
    Vec3<T> origin{0, 0, 0}; ///< The middle of its outline's bounds.
    Vec3<T> x_axis{1, 0, 0};
    Vec3<T> y_axis{0, 1, 0};
    T handedness = 1; ///< 1 where cross(x_axis, y_axis) is along the normal, else -1.
    /// How far rounding may have moved the plane, anywhere between the glass and the world's origin.
    T plane_error = 0;
    T relief = 0; ///< How far the triangles that it was read from stand off its plane.
    bool two_sided = false;
    bool is_solid = true; ///< Whether the glass fills nine tenths of its convex shape, or more.
    Optics optics = Optics::mirror;
    bool reflects = true; ///< Whether it turns what it shows left to right, as a portal with a mirrored exit does too.
    Shape<T> shape;       ///< Convex and anticlockwise, in units of the two axes. Empty for an unbounded plane.
    T curvature = 0;      ///< For convex glass, 1 over its radius.
    /// For convex glass, its code. Only a program that makes such glass compiles that.
    const ConvexSteps<T>* convex = nullptr;
    Mat3<T> to_exit{1};     ///< For a portal, the map from a vector at the entry to the same at the exit.
    Vec3<T> exit_origin{0}; ///< For a portal, where `origin` comes out.

    [[nodiscard]] bool is_unbounded() const { return shape.empty(); }
    /// Whether the camera behind the glass stands at the viewer's own eye, or at the eye's image in the glass's plane.
    [[nodiscard]] bool is_flat() const { return optics == Optics::mirror || optics == Optics::see_through; }
};

template <class T>
Vec3<T> point_on_glass(const Glass<T>& glass, const Vec2<T>& local) {
    return glass.origin + (glass.x_axis * local.x + glass.y_axis * local.y);
}

template <class T>
Plane<T> plane_of(const Glass<T>& glass) {
    return {glass.normal, -glm::dot(glass.normal, glass.origin)};
}

/// Whether the glass lies in the plane through `point`, as far as the rounding of their positions can tell.
template <class T>
bool is_flush_with(const Glass<T>& glass, const Vec3<T>& point, const Vec3<T>& normal) {
    const T middle_height = std::abs(glm::dot(normal, glass.bounds.center - point));
    // Most glass is nowhere near the plane.
    if (middle_height > glass.bounds.radius / 2 + glass.plane_error + rounding<T> * sum_of_magnitudes(point))
        return false;
    const Vec3<T> apart = glass.origin - point;
    const T error = rounding<T> / 2 * (dot_size(normal, glass.origin) + dot_size(normal, point));
    const auto tilt = [&] { return sum_of_magnitudes(glm::cross(glass.normal, normal)); };
    if (std::abs(glm::dot(normal, apart)) <= error + rounding<T> / 2 * sum_of_magnitudes(apart) &&
        tilt() <= 2 * rounding<T>)
        return true;
    // Small glass that is far from the origin has a rougher normal than that, and yet no point of it stands out.
    const T spare = error - middle_height;
    return spare > 0 && !glass.is_unbounded() && glass.bounds.radius * tilt() <= spare;
}

/// The most by which the glass stands off the plane of `other`. Unbounded glass is measured at its origin.
template <class T>
T step_between(const Glass<T>& glass, const Glass<T>& other) {
    const Line<T> height(glm::dot(other.normal, glass.x_axis), glm::dot(other.normal, glass.y_axis),
                         glm::dot(other.normal, glass.origin - other.origin));
    T step = glass.is_unbounded() ? std::abs(height.z) : 0;
    for (const Vec2<T>& vertex : glass.shape) step = greater(step, std::abs(value_at(height, vertex)));
    return step;
}

/// Whether two pieces of glass lie in one plane, to within 1/4096 of their size, and their bounding spheres meet.
template <class T>
bool is_in_place_of(const Glass<T>& glass, const Glass<T>& other) {
    const T smaller = lesser(glass.bounds.radius, other.bounds.radius);
    if (glm::distance(glass.origin, other.origin) - smaller >= greater(glass.bounds.radius, other.bounds.radius))
        return false;
    return is_flush_with(glass, other.origin, other.normal) ||
           (!glass.is_unbounded() && step_between(glass, other) <= smaller / 4096 + other.plane_error);
}

/// Flat, one-sided glass. The columns of `axes` are its two axes, a direction on its front side, and its middle.
template <class T>
Result<Glass<T>> glass_along(const glm::mat<4, 3, T>& axes, const Shape<T>& shape) {
    // Under shear the third column leans off the normal, so it gives only the side.
    const auto x = unit(axes[0]);
    const auto y = unit(axes[1]);
    const auto normal = x && y ? unit_cross(*x, *y) : Outcome::invalid_mirror;
    Vec2<T> half(0);
    for (const Vec2<T>& vertex : shape) half = greater(half, glm::abs(vertex));
    const Vec3<T> across = axes[0] * half.x;
    const Vec3<T> upward = axes[1] * half.y;
    if (!normal || !usable(across, upward, axes[3])) return Outcome::invalid_mirror;
    // The longer half-diagonal of the bounding parallelogram.
    const T radius =
        std::sqrt(glm::dot(across, across) + glm::dot(upward, upward) + 2 * std::abs(glm::dot(across, upward)));

    Glass<T> glass;
    glass.origin = axes[3];
    glass.x_axis = axes[0];
    glass.y_axis = axes[1];
    glass.shape = shape;
    glass.bounds = {glass.origin, shape.empty() ? unlimited<T> : radius};
    glass.handedness = sign_of(glm::dot(*normal, axes[2]));
    glass.normal = *normal * glass.handedness;
    glass.plane_error = rounding<T> * (sum_of_magnitudes(glass.origin) + radius);
    glass.front = {glass.normal, glass.plane_error + plane_of(glass).offset};
    return glass;
}

/// The same polygon, anticlockwise, if it is convex and has an area.
template <class T>
Result<Shape<T>> convex_shape(const Shape<T>& vertices) {
    for (const Vec2<T>& vertex : vertices) {
        if (!usable(vertex)) return Outcome::invalid_mirror;
    }
    // Testing every vertex against every edge catches stars too, whose corners all turn one way.
    bool any_left = false;
    bool any_right = false;
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        const Vec2<T>& from = vertices[i];
        const Vec2<T> edge = vertices[(i + 1) % vertices.size()] - from;
        for (const Vec2<T>& vertex : vertices) {
            if (&vertex != &from && vertex == from) return Outcome::invalid_degenerate_outline;
            const Vec2<T> span = glm::abs(edge) + glm::abs(vertex - from);
            const T noise = rounding<T> * glm::dot(Vec2<T>(span.y, span.x), glm::abs(vertex) + glm::abs(from));
            any_left |= wedge(edge, vertex - from) > noise;
            any_right |= wedge(edge, vertex - from) < -noise;
        }
    }
    if (any_left == any_right) return any_left ? Outcome::invalid_concave_outline : Outcome::invalid_degenerate_outline;
    if (any_left) return vertices;

    Shape<T> reversed;
    for (std::size_t i = vertices.size(); i > 0; --i) reversed.push_back(vertices[i - 1]);
    return reversed;
}

/// The most that a portal may stretch or shrink the world by. Its inverse is the least radius of convex glass.
inline constexpr double max_scale = 1e6;

template <class T>
Result<Glass<T>> with_optics(Result<Glass<T>> glass, Optics optics, bool reflects) {
    if (!glass) return glass;
    glass->optics = optics;
    glass->reflects = reflects;
    return glass;
}

template <class T>
Result<Glass<T>> convex_glass(const Result<Glass<T>>& flat, T radius, const ConvexSteps<T>* steps) {
    if (flat && (!usable(radius) || radius < static_cast<T>(1 / max_scale))) return Outcome::invalid_radius;
    Result<Glass<T>> glass = with_optics(flat, Optics::convex, true);
    if (!glass) return glass;
    glass->curvature = 1 / radius;
    glass->convex = steps;
    return glass;
}

template <class T>
Mat3<double> axes_of(const Mat4<T>& world) {
    return Mat3<double>(Mat4<double>(world));
}

/// Where a point comes out of a portal.
template <class T>
Vec3<T> at_exit(const Glass<T>& portal, const Vec3<T>& point) {
    return portal.exit_origin + portal.to_exit * (point - portal.origin);
}

/// The flat glass at a portal's exit. Things come out on its front side if it reflects, and otherwise on its back side.
template <class T>
Result<Glass<T>> exit_of(const Glass<T>& portal) {
    const Vec3<T> x = portal.to_exit * portal.x_axis;
    const Vec3<T> y = portal.to_exit * portal.y_axis;
    auto glass = glass_along<T>({x, y, Vec3<T>(0), portal.exit_origin}, portal.shape);
    if (!glass) return Outcome::invalid_exit;
    glass->handedness = portal.handedness;
    glass->normal *= portal.handedness;
    return with_optics(glass, portal.reflects ? Optics::mirror : Optics::see_through, portal.reflects);
}

/// The flat glass that light leaves: the glass itself, or that at a portal's exit.
template <class T>
Result<Glass<T>> glass_left_by(const Glass<T>& glass) {
    return glass.optics == Optics::portal ? exit_of(glass) : glass;
}

/// About how much a portal stretches lengths. It is 1 for other glass.
template <class T>
T exit_scale(const Glass<T>& glass) {
    return greater(glm::length(glass.to_exit[0]), glm::length(glass.to_exit[1]));
}

} // namespace MIRRORCAM_NAMESPACE::detail
