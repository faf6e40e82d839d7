#pragma once

#include "local_glass.hpp"

// How a portal is joined to its exit. The work is in double, so that a rigid portal stays rigid in float.
namespace MIRRORCAM_NAMESPACE::detail {

/// Whether the matrix is affine and has an inverse.
template <class T>
bool is_regular(const Mat4<T>& world) {
    if (!usable(world) || !is_affine(world)) return false;
    const Mat3<double> axes = axes_of(world);
    const double volume = glm::length(axes[0]) * glm::length(axes[1]) * glm::length(axes[2]);
    return std::abs(glm::determinant(axes)) > static_cast<double>(rounding<T>) * volume + 1 / huge<double>;
}

/// The unit normal of glass whose two axes and front are these columns.
inline Vec3<double> front_of(const Mat3<double>& axes) {
    const Vec3<double> normal = glm::normalize(glm::cross(glm::normalize(axes[0]), glm::normalize(axes[1])));
    return normal * sign_of(glm::dot(normal, axes[2]));
}

/// The rigid axes of the glass's right, up and front, after `linear` has moved it. `up` is local.
template <class T>
Mat3<double> upright_axes(const Mat3<double>& linear, const Affine<T>& placement, const Vec3<T>& up) {
    const Mat3<double> local = axes_of(Mat4<T>(placement));
    return axes_facing(front_of(linear * local), linear * axes_facing(front_of(local), Vec3<double>(up))[1]);
}

/// Takes what goes into the front of `entry` out of the front of `exit`.
inline Mat3<double> turn_between(const Mat3<double>& entry, const Mat3<double>& exit) {
    return Mat3<double>(-exit[0], exit[1], -exit[2]) * glm::transpose(entry);
}

/// The half turn about the glass's up, in local space. It is rigid once the scale of `world` is applied, so that two
/// ends with the same uneven scale distort nothing.
template <class T>
Mat3<double> half_turn(const Mat4<T>& world, const Affine<T>& placement, const Vec3<T>& up) {
    Mat3<double> scale(1);
    for (glm::length_t i = 0; i < 3; ++i) scale[i][i] = glm::length(axes_of(world)[i]);
    const Mat3<double> axes = upright_axes(scale, placement, up);
    return glm::inverse(scale) * turn_between(axes, axes) * scale;
}

/// `exit` takes a vector in the entry's local space to the exit, and its last column is the middle of the exit's glass.
template <class T>
Result<Glass<T>> portal_glass(const Result<Glass<T>>& entry, const Mat4<T>& entry_world, const Affine<double>& exit) {
    if (!entry) return entry;
    if (!is_regular(entry_world) || !all_within(exit[3], static_cast<double>(huge<T>))) return Outcome::invalid_exit;
    const Mat3<double> linear = Mat3<double>(exit) * glm::inverse(axes_of(entry_world));
    const auto has_bounded_scale = [](const Mat3<double>& matrix) {
        return all_within(Mat4<double>(matrix), max_scale);
    };
    if (!has_bounded_scale(linear) || std::abs(glm::determinant(linear)) <= tiny<double> ||
        !has_bounded_scale(glm::inverse(linear)))
        return Outcome::invalid_exit;

    Result<Glass<T>> glass = with_optics(entry, Optics::portal, glm::determinant(linear) < 0);
    glass->to_exit = Mat3<T>(linear);
    glass->exit_origin = Vec3<T>(exit[3]);
    return glass;
}

} // namespace MIRRORCAM_NAMESPACE::detail
