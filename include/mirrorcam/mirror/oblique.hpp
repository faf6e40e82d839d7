#pragma once

#include "../camera/detail/inverse_projection.hpp"
#include "../geometry/plane.hpp"

namespace MIRRORCAM_NAMESPACE {
namespace detail {

/// The depth row whose range starts on `near_plane`, and ends where that plane's value, over w, is `span`.
template <class T>
Vec4<T> depth_row_from(const Vec4<T>& near_plane, T span, const Vec4<T>& w_row, ClipSpace clip) {
    const Lanes<T> scaled = lanes(near_plane) / span;
    return depth_row<T>({to_vec4(scaled), to_vec4(lanes(w_row) - scaled)}, clip);
}

/// The greatest value, over w, that `near_plane` takes on `far_plane` behind the outline. A depth range that ends
/// there is the tightest that loses nothing. The slack covers the rounding here and in the matrix.
template <class T>
T depth_span(const ProjectedPlane<T>& near_plane, const ProjectedPlane<T>& far_plane, const Outline<T>& outline,
             const Vec2<T>& padding) {
    const Line<T> at_far = value_on(far_plane, near_plane);
    const Lanes<T> sizes = magnitudes(lanes(near_plane.values)) +
                           magnitudes(lanes(far_plane.values) * (near_plane.at_eye() / far_plane.at_eye()));
    const T terms = sum_of_lanes(sizes * (lanes(padding) + Lanes<T>{1, 1, 1, 0}));
    return greater(T(0), greatest_over(outline, at_far, padding)) + 2 * rounding<T> * terms + tiny<T>;
}

} // namespace detail

/// Lengyel's oblique near plane, for any projection: moves the near plane onto `plane`, which is in view space and
/// faces what is kept. Every point stays on its pixel. The far plane tilts, but loses nothing that it admitted.
template <class T>
Result<Mat4<T>> oblique_projection(const Mat4<T>& projection, const Plane<T>& plane, ClipSpace clip = {}) {
    const auto inverse = detail::inverse_of(projection, clip);
    if (!inverse) return inverse.outcome();
    if (!detail::is_usable_plane(plane)) return Outcome::invalid_argument;

    const Vec4<T> near_plane = detail::coefficients(plane);
    const auto near_seen = detail::project_plane(*inverse, near_plane);
    if (-near_seen.at_eye() <= detail::rounding<T> * detail::dot_size(near_plane, inverse->eye) + detail::tiny<T>) {
        return Outcome::invalid_clip_plane;
    }
    const auto far_seen = detail::project_plane(*inverse, inverse->depth.far_plane);
    const Outline<T> screen = detail::outline_of(detail::Rect<T>{});
    if (detail::greatest_over(screen, detail::value_on(far_seen, near_seen)) <= 0) return Outcome::out_of_view;

    const T span = detail::depth_span(near_seen, far_seen, screen, {0, 0});
    Mat4<T> oblique = projection;
    detail::set_depth_row(oblique, detail::depth_row_from(near_plane, span, detail::row(projection, 3), clip));
    return detail::finite_or(Outcome::invalid_projection, oblique);
}

} // namespace MIRRORCAM_NAMESPACE
