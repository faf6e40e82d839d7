#pragma once

#include "detail/inverse_projection.hpp"
#include "field_of_view.hpp"

// Every builder takes right-handed view space, looking along -Z, to the depth range of its ClipSpace, with +Y up in
// NDC. None flips Y unasked. A perspective's far distance may be `unlimited<T>` or infinity.
namespace MIRRORCAM_NAMESPACE {

/// A cross-section of a frustum, in view space: left < right and bottom < top.
template <class T>
struct Extents {
    T left = -1;
    T right = 1;
    T bottom = -1;
    T top = 1;
};

/// As in OpenXR's XrFovf, and in its order: `left` and `down` are usually negative.
template <class T>
struct FovAngles {
    T left = 0;
    T right = 0;
    T up = 0;
    T down = 0;
};

namespace detail {

/// Takes `extents`, lying where the w row is `w_at_extents`, to the edges of NDC.
template <class T>
Result<Mat4<T>> projection_from(const Extents<T>& extents, const Vec4<T>& w_row, T w_at_extents,
                                const DepthPlanes<T>& depth, ClipSpace clip) {
    if (!usable(extents.left, extents.right, extents.bottom, extents.top)) return Outcome::invalid_projection;
    const T width = extents.right - extents.left;
    const T height = extents.top - extents.bottom;
    if (width <= tiny<T> || height <= tiny<T>) return Outcome::invalid_projection;

    const Mat4<T> rows(Vec4<T>(2 * w_at_extents / width, 0, 0, 0) - w_row * ((extents.right + extents.left) / width),
                       Vec4<T>(0, 2 * w_at_extents / height, 0, 0) - w_row * ((extents.top + extents.bottom) / height),
                       depth_row(depth, clip), w_row);
    const Mat4<T> projection = glm::transpose(rows);
    // Sound arguments can still overflow, or round to a singular matrix.
    if (!inverse_of(projection, clip)) return Outcome::invalid_projection;
    return projection;
}

template <class T>
Result<Mat4<T>> perspective_through(const Extents<T>& extents, T extents_distance, T near_distance, T far_distance,
                                    ClipSpace clip) {
    const bool infinite = is_unlimited(far_distance);
    if (!usable(near_distance) || near_distance <= tiny<T>) return Outcome::invalid_projection;
    if (!infinite && (!usable(far_distance) || far_distance <= near_distance)) return Outcome::invalid_projection;

    const T excess = infinite ? 0 : near_distance / (far_distance - near_distance);
    const T near_term = near_distance * (1 + excess);
    return projection_from(extents, {0, 0, -1, 0}, extents_distance,
                           {{0, 0, -1 - excess, -near_term}, {0, 0, excess, near_term}}, clip);
}

} // namespace detail

/// An off-centre perspective, from the extents on the near plane.
template <class T>
Result<Mat4<T>> perspective_from_extents(const Extents<T>& extents, detail::Given<T> near_distance,
                                         detail::Given<T> far_distance, ClipSpace clip = {}) {
    return detail::perspective_through(extents, near_distance, near_distance, far_distance, clip);
}

/// An off-centre perspective, from four angles within ±pi / 2. As in OpenXR, left > right or down > up flips it.
template <class T>
Result<Mat4<T>> perspective_from_angles(const FovAngles<T>& angles, detail::Given<T> near_distance,
                                        detail::Given<T> far_distance, ClipSpace clip = {}) {
    for (const T angle : {angles.left, angles.right, angles.up, angles.down}) {
        if (!detail::usable(angle) || std::abs(angle) >= detail::pi<T> / 2) return Outcome::invalid_projection;
    }
    const Vec2<T> first(std::tan(angles.left), std::tan(angles.down));
    const Vec2<T> last(std::tan(angles.right), std::tan(angles.up));
    const Vec2<T> low = detail::lesser(first, last);
    const Vec2<T> high = detail::greater(first, last);
    const auto upright =
        detail::perspective_through<T>({low.x, high.x, low.y, high.y}, 1, near_distance, far_distance, clip);
    if (!upright) return upright;
    return detail::remapped<T>(*upright, {detail::sign_of(last.x - first.x), detail::sign_of(last.y - first.y)},
                               {0, 0});
}

template <class T>
Result<Mat4<T>> perspective(T vertical_fov, detail::Given<T> aspect, detail::Given<T> near_distance,
                            detail::Given<T> far_distance, ClipSpace clip = {}) {
    const auto half = half_extents(vertical_fov, aspect, 1);
    if (!half) return Outcome::invalid_projection;
    return detail::perspective_through<T>({-half->x, half->x, -half->y, half->y}, 1, near_distance, far_distance, clip);
}

/// The near distance may be zero or negative. The far distance is finite.
template <class T>
Result<Mat4<T>> orthographic_from_extents(const Extents<T>& extents, detail::Given<T> near_distance,
                                          detail::Given<T> far_distance, ClipSpace clip = {}) {
    if (!detail::usable(near_distance, far_distance) || far_distance - near_distance <= detail::tiny<T>) {
        return Outcome::invalid_projection;
    }
    const T scale = 1 / (far_distance - near_distance);
    return detail::projection_from<T>(
        extents, {0, 0, 0, 1}, 1, {{0, 0, -scale, -near_distance * scale}, {0, 0, scale, far_distance * scale}}, clip);
}

template <class T>
Result<Mat4<T>> orthographic(T half_height, detail::Given<T> aspect, detail::Given<T> near_distance,
                             detail::Given<T> far_distance, ClipSpace clip = {}) {
    if (!detail::usable(half_height, aspect)) return Outcome::invalid_projection;
    const T half_width = half_height * aspect;
    return orthographic_from_extents<T>({-half_width, half_width, -half_height, half_height}, near_distance,
                                        far_distance, clip);
}

/// Negates the whole y row. Negating [1][1] alone is wrong for an off-centre projection.
template <class T>
Mat4<T> flip_y(const Mat4<T>& projection) {
    return detail::remapped<T>(projection, {1, -1}, {0, 0});
}

/// Moves the picture by `pixels`: right and down, as it is seen.
template <class T>
Result<Mat4<T>> add_jitter(const Mat4<T>& projection, const detail::Given<Vec2<T>>& pixels, const glm::uvec2& size,
                           ClipSpace clip = {}) {
    if (!detail::usable(projection)) return Outcome::invalid_projection;
    if (!detail::usable(pixels) || size.x == 0 || size.y == 0) return Outcome::invalid_argument;
    return detail::remapped<T>(projection, {1, 1}, detail::jitter_in_ndc(pixels, size, clip));
}

} // namespace MIRRORCAM_NAMESPACE
