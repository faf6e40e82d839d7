#pragma once

#include "detail/pass_camera.hpp"

// Mistakes that leave a camera valid, and its picture wrong.
namespace MIRRORCAM_NAMESPACE {
namespace detail {

/// Whether the matrix looks along Z from near the origin, as a projection alone does. A headset's may be an eye aside.
template <class T>
bool is_bare_projection(const Mat4<T>& p) {
    const T tolerance = T(0.001);
    const T scale = std::abs(p[0].x) + std::abs(p[0].y) + std::abs(p[1].x) + std::abs(p[1].y);
    if (std::abs(p[0].w) + std::abs(p[1].w) > tolerance * std::abs(p[2].w)) return false;
    if (p[2].w == 0) return std::abs(p[2].x) + std::abs(p[2].y) <= tolerance * scale && p[3].w > 0;
    return std::abs(p[3].x) + std::abs(p[3].y) <= scale / 8 && std::abs(p[3].w) <= std::abs(p[2].w) / 8;
}

/// Whether a projection holds the inverse of `world` too.
template <class T>
bool is_view_projection(const Mat4<T>& projection, const Mat4<T>& world) {
    return !is_bare_projection(projection) && is_bare_projection(projection * world);
}

/// Judged by the last row, which is (0, 0, ±1, 0) in a perspective and (0, 0, 0, 1) in an orthographic projection.
template <class T>
bool is_transposed(const Mat4<T>& projection, const Mat4<T>& world) {
    const Mat4<T> turned = glm::transpose(projection);
    if (is_affine(turned)) return !is_affine(projection);
    if (is_bare_projection(turned)) return std::abs(turned[2].w) == 1 && std::abs(projection[2].w) != 1;
    return is_view_projection(turned, world) && !is_view_projection(projection, world);
}

/// Whether the near distance has no more than this many figures, as one that a person chose has.
template <class T>
bool has_round_near_distance(const Mat4<T>& projection, ClipSpace clip, int figures) {
    const Vec4<T> plane = depth_planes(projection, clip).near_plane;
    if (std::abs(plane.z) <= std::abs(plane.w) / huge<T> + tiny<T>) return false;
    const T distance = std::abs(plane.w / plane.z);
    // An orthographic matrix holds the near distance only as a small difference from half the far one.
    const T error = static_cast<T>(4 * rounding<float>) * distance +
                    static_cast<T>(rounding<float>) * std::abs(projection[3].w / plane.z);
    if (distance <= error + 1 / huge<T>) return true;
    const T unit = std::pow(T(10), std::floor(std::log10(distance)) + static_cast<T>(1 - figures));
    return std::abs(distance - std::round(distance / unit) * unit) <= error;
}

/// Whether the near distance is a round number only if the matrix is read in the other depth range.
template <class T>
bool has_other_depth_range(const Camera<T>& camera) {
    ClipSpace other = camera.clip;
    other.depth = camera.clip.depth == DepthRange::zero_to_one ? DepthRange::minus_one_to_one : DepthRange::zero_to_one;
    return !has_round_near_distance(camera.projection, camera.clip, 3) &&
           has_round_near_distance(camera.projection, other, 2);
}

/// Whether the camera's right is level and its top upward, in a world whose up is Y or Z.
template <class T>
bool has_level_horizon(const glm::mat<3, 3, T>& axes) {
    const T level = static_cast<T>(rounding<float>) * glm::length(axes[0]);
    return (std::abs(axes[0].y) <= level && axes[1].y >= -level) ||
           (std::abs(axes[0].z) <= level && axes[1].z >= -level);
}

/// Whether the projection flips Y and the clip space does not say so, or the reverse. A view space that looks along +Z
/// may have its Y down, as in computer vision, so it is never suspected.
template <class T>
bool has_undeclared_flip(const PassCamera<T>& checked, const Camera<T>& camera) {
    const Mat4<T>& p = camera.projection;
    const bool upright = std::abs(p[1].y) > std::abs(p[0].y) && p[0].x > 0 && forward_z(checked.inverse) < 0;
    return upright && (p[1].y < 0) != (camera.clip.ndc_y == NdcY::down);
}

} // namespace detail

/// For debug builds: `ok`, the outcome that any call would give for this camera, or a `suspect_` outcome that names its
/// likely mistake. A suspect camera may be right, and a wrong one may pass.
template <class T>
[[nodiscard]] Outcome check_camera(const Camera<T>& camera) {
    if (const Outcome fault = detail::check_camera_matrix(camera.world); fault != Outcome::ok) return fault;
    if (!detail::usable(camera.projection)) return Outcome::invalid_camera;
    if (detail::is_transposed(camera.projection, camera.world)) return Outcome::suspect_transposed_projection;
    if (detail::is_view_projection(camera.projection, camera.world)) return Outcome::suspect_view_projection;
    const auto checked = detail::read_camera(camera);
    if (!checked) return checked.outcome();
    if (detail::has_undeclared_flip(*checked, camera)) return Outcome::suspect_y_flip;
    if (detail::has_other_depth_range(camera)) return Outcome::suspect_depth_range;
    const glm::mat<3, 3, T> axes(camera.world);
    const bool inverted = !detail::has_level_horizon(axes) && detail::has_level_horizon(glm::transpose(axes));
    return inverted ? Outcome::suspect_view_matrix : Outcome::ok;
}

} // namespace MIRRORCAM_NAMESPACE
