#pragma once

#include "../geometry/plane.hpp"
#include "unproject.hpp"

// "Bottom" and "top" are those of the picture as it is seen.
namespace MIRRORCAM_NAMESPACE {
namespace detail {

/// Checks the rows of a projection or a view-projection, whose eye may be anywhere and look any way.
template <class T>
Outcome check_frustum(const Vec4<T>& x, const Vec4<T>& y, const Vec4<T>& w, const Vec4<T>& near_plane) {
    // In double, so that nothing overflows or adds to float's rounding.
    const Vec3<double> a(x);
    const Vec3<double> b(y);
    const Vec3<double> forward(w);
    const Vec3<double> inward(near_plane);
    const bool parallel = forward == Vec3<double>(0);
    const Vec3<double> axis = parallel ? inward : forward;
    const double volume = glm::dot(glm::cross(a, b), axis);
    if (std::abs(volume) <= static_cast<double>(rounding<T>) * determinant_size(a, b, axis) + tiny<double>) {
        return Outcome::invalid_projection;
    }
    if (parallel) return w.w > 0 ? Outcome::ok : Outcome::invalid_projection;

    const Vec3<double> eye = -Vec3<double>(x.w, y.w, w.w) * glm::inverse(glm::dmat3(a, b, forward));
    const double past_near = glm::dot(Vec4<double>(near_plane), Vec4<double>(eye, 1));
    // Far from the origin, rounding can hide the near distance altogether, and the planes are still worth having.
    const double noise = static_cast<double>(rounding<T>) * dot_size(inward, eye);
    if (past_near > noise) return Outcome::invalid_depth_direction;
    return past_near == 0 && noise == 0 ? Outcome::invalid_projection : Outcome::ok;
}

/// The far plane, or zero where that is only the rounding left over from subtracting two equal rows.
template <class T>
Vec4<T> trusted_far_plane(const Mat4<T>& to_clip, ClipSpace clip) {
    const Vec4<T> plane = depth_planes(to_clip, clip).far_plane;
    const Vec3<T> cancelled = Vec3<T>(row(to_clip, 3)) * (depth_ends<T>(clip).at_far * rounding<T> / 4);
    return glm::dot(Vec3<T>(plane), Vec3<T>(plane)) > glm::dot(cancelled, cancelled) ? plane : Vec4<T>(0);
}

} // namespace detail

/// Left, right, bottom, top, near, far, with normals pointing in. They are in the space that `to_clip` starts from: it
/// may be a projection or a view-projection. An infinite far plane has the offset `unlimited`, and accepts everything.
template <class T>
Result<std::array<Plane<T>, 6>> frustum_planes(const Mat4<T>& to_clip, ClipSpace clip = {}) {
    if (!detail::usable(to_clip)) return Outcome::invalid_projection;
    const Vec4<T> x = detail::row(to_clip, 0);
    const Vec4<T> down = detail::row(to_clip, 1) * detail::cursor_axes<T>(clip).y;
    const Vec4<T> w = detail::row(to_clip, 3);
    const detail::DepthPlanes<T> depth = detail::depth_planes(to_clip, clip);
    if (const Outcome fault = detail::check_frustum(x, down, w, depth.near_plane); fault != Outcome::ok) return fault;

    std::array<Plane<T>, 6> planes;
    const std::array<Vec4<T>, 5> bounded{w + x, w - x, w - down, w + down, depth.near_plane};
    for (std::size_t i = 0; i < bounded.size(); ++i) {
        const auto plane = detail::normalized_plane(bounded[i]);
        if (!plane) return Outcome::invalid_projection;
        planes[i] = *plane;
    }
    planes[5] = detail::normalized_plane(detail::trusted_far_plane(to_clip, clip))
                    .value_or(Plane<T>{-planes[4].normal, unlimited<T>});
    return planes;
}

/// In view space: 0 to 3 near and 4 to 7 far, each face anticlockwise from the bottom left. A corner beyond the view
/// depth `max_distance` is drawn in to it; with no such limit, one at or past infinity gives `at_infinity`.
template <class T>
Result<std::array<Vec3<T>, 8>> frustum_corners(const Mat4<T>& projection, ClipSpace clip = {},
                                               detail::Given<T> max_distance = unlimited<T>) {
    const auto inverse = detail::inverse_of(projection, clip);
    if (!inverse) return inverse.outcome();
    const bool limited = !detail::is_unlimited(max_distance);
    if (limited && (!detail::usable(max_distance) || max_distance <= 0)) return Outcome::invalid_argument;

    std::array<Vec3<T>, 8> corners{};
    std::size_t count = 0;
    for (const Vec4<T>& face : {inverse->depth.near_plane, inverse->depth.far_plane}) {
        for (const Vec2<T>& upright : detail::corners_of(detail::Rect<T>{})) {
            const Vec2<T> ndc(upright.x, -upright.y * detail::cursor_axes<T>(clip).y);
            auto corner = detail::finite_point(detail::point_on(*inverse, detail::project_plane(*inverse, face), ndc));
            if (limited && (!corner || corner->z * detail::forward_z(*inverse) > max_distance)) {
                corner = detail::point_at_depth(*inverse, ndc, max_distance);
            }
            if (!corner) return corner.outcome();
            corners[count++] = *corner;
        }
    }
    return corners;
}

} // namespace MIRRORCAM_NAMESPACE
