#pragma once

#include "glass.hpp"

// Glass that is not a flat mirror: how it is made, and where it takes points and rays.
namespace MIRRORCAM_NAMESPACE::detail {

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
Result<Glass<T>> convex_glass(const Result<Glass<T>>& flat, T radius) {
    if (flat && (!usable(radius) || radius < static_cast<T>(1 / max_scale))) return Outcome::invalid_radius;
    Result<Glass<T>> glass = with_optics(flat, Optics::convex, true);
    if (glass) glass->power = 2 / radius;
    return glass;
}

template <class T>
Mat3<double> axes_of(const Mat4<T>& world) {
    return Mat3<double>(Mat4<double>(world));
}

/// Whether the matrix is affine and has an inverse.
template <class T>
bool is_regular(const Mat4<T>& world) {
    if (!usable(world) || !is_affine(world)) return false;
    const Mat3<double> axes = axes_of(world);
    const double volume = glm::length(axes[0]) * glm::length(axes[1]) * glm::length(axes[2]);
    return std::abs(glm::determinant(axes)) > static_cast<double>(rounding<T>) * volume + 1 / huge<double>;
}

template <class T>
Result<Glass<T>> portal_glass(const Result<Glass<T>>& entry, const Mat4<T>& entry_world, const Mat4<T>& exit_world) {
    if (!entry) return entry;
    if (!is_regular(entry_world) || !is_regular(exit_world)) return Outcome::invalid_exit;
    const Mat3<double> exit_axes = axes_of(exit_world);
    const Mat3<double> linear =
        Mat3<double>(-exit_axes[0], exit_axes[1], -exit_axes[2]) * glm::inverse(axes_of(entry_world));
    const auto is_in_range = [](const Mat3<double>& matrix) { return all_within(Mat4<double>(matrix), max_scale); };
    if (!is_in_range(linear) || std::abs(glm::determinant(linear)) <= tiny<double> || !is_in_range(glm::inverse(linear)))
        return Outcome::invalid_exit;
    const Vec3<double> origin =
        Vec3<double>(exit_world[3]) + linear * (Vec3<double>(entry->origin) - Vec3<double>(entry_world[3]));
    if (!all_within(origin, static_cast<double>(huge<T>))) return Outcome::invalid_exit;

    Result<Glass<T>> glass = with_optics(entry, Optics::portal, glm::determinant(linear) < 0);
    glass->to_exit = Mat3<T>(linear);
    glass->exit_origin = Vec3<T>(origin);
    return glass;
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
    const Mat4<T> world(Vec4<T>(x, 0), Vec4<T>(y, 0), Vec4<T>(0), Vec4<T>(portal.exit_origin, 1));
    auto glass = portal.is_unbounded() ? place_glass(world, {0, 0, 0}) : shaped_glass(world, {0, 0, 0}, portal.shape);
    if (!glass) return Outcome::invalid_exit;
    glass->handedness = portal.handedness;
    glass->normal *= portal.handedness;
    return with_optics(glass, portal.reflects ? Optics::mirror : Optics::see_through, portal.reflects);
}

/// The unit direction in which a ray goes on, after it meets the glass at `point`.
template <class T>
Result<Vec3<T>> direction_after(const Glass<T>& glass, const Vec3<T>& point, const Vec3<T>& direction) {
    if (glass.optics == Optics::see_through) return direction;
    if (glass.optics == Optics::portal) return unit(glass.to_exit * direction);
    const Vec3<T> reflected = glm::reflect(direction, glass.normal);
    if (glass.optics == Optics::mirror) return reflected;
    return unit(reflected +
                (point - glass.bounds.center) * (glass.power * std::abs(glm::dot(direction, glass.normal))));
}

} // namespace MIRRORCAM_NAMESPACE::detail
