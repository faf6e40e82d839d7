#pragma once

#include "../oblique.hpp"
#include "../reflected_frame.hpp"
#include "crop.hpp"
#include "footprint.hpp"
#include "observer_behind.hpp"

// The window fit: a camera at the eye behind the glass, square to the glass, whose frustum is the glass's bounding
// rectangle.
namespace MIRRORCAM_NAMESPACE::detail {

/// A fixed target is filled. Otherwise the window gets the screen's pixel density at the densest visible corner, but
/// no more texels a side than the screen's longer side has.
template <class T>
int window_extent(const Observer<T>& observer, const Footprint<T>& footprint, const ViewOptions& options,
                  glm::length_t axis, const Allowance<T>& allowance) {
    if (has_fixed_target(options)) return allowance.room;
    const Rect<T> box = bounds_of(footprint.glass->shape);
    const Vec3<T> side = xyw(clip_from_flat(observer, *footprint.glass)[axis]) * (box.high[axis] - box.low[axis]);
    const Vec2<T> screen(size_of(observer.viewport));
    T pixels = 1;
    for (const Vec2<T>& ndc : footprint.outline) {
        const T inverse_w = point_on(observer.inverse, seen_plane(observer, footprint), ndc).w;
        pixels = greater(pixels, glm::length((Vec2<T>(side) - ndc * side.z) * inverse_w * screen) / 2);
    }
    const int wanted = round_up(lesser(greater(screen.x, screen.y), pixels) * allowance.scale);
    return lesser(allowance.room, aligned({0, wanted + 2 * options.margin}, options.alignment).to);
}

/// The glass's bounding rectangle in the window's view space, where it has a constant z and its Y axis is upright.
template <class T>
struct Pane {
    Vec3<T> middle;
    Vec2<T> half_width; ///< It leans where the mirror is sheared.
    T half_height;
};

template <class T>
Pane<T> pane_of(const Observer<T>& observer, const Glass<T>& glass, const Frame<T>& frame, T z) {
    const Rect<T> box = bounds_of(glass.shape);
    const Vec2<T> half = (box.high - box.low) / T(2);
    // The eye and its image are at the same place along the glass.
    const Vec3<T> to_middle = glass.origin - observer.frame.position + glass.x_axis * (box.low.x + half.x) +
                              glass.y_axis * (box.low.y + half.y);
    return {Vec3<T>(Vec2<T>(direction_to_view(frame, to_middle)), z),
            Vec2<T>(direction_to_view(frame, glass.x_axis)) * half.x, glm::dot(frame.up, glass.y_axis) * half.y};
}

/// The x, y and w rows that project from `eye` onto the pane, whose sides land on NDC ±`edge`. None if the pane has no
/// area, or the eye is on it.
template <class T>
Result<Mat4<T>> project_onto(const Pane<T>& pane, const Vec4<T>& eye, const Vec2<T>& edge) {
    const T height = eye.z - pane.middle.z * eye.w;
    if (lesser(std::abs(height), lesser(std::abs(pane.half_width.x), pane.half_height)) <= tiny<T>)
        return Outcome::out_of_view;

    // A point X goes to X * height(eye) - eye * height(X), scaled so that w is the view depth, or 1 when parallel.
    const T scale = eye.w > 0 ? sign_of(height) / eye.w : 1 / height;
    const Vec4<T> w = eye.w > 0 ? Vec4<T>(0, 0, -eye.w, eye.z) * scale : Vec4<T>(0, 0, 0, 1);
    const Vec4<T> x = Vec4<T>(height, 0, -eye.x, pane.middle.z * eye.x) * scale - w * pane.middle.x;
    const Vec4<T> y = Vec4<T>(0, height, -eye.y, pane.middle.z * eye.y) * scale - w * pane.middle.y;
    const Vec4<T> s = x / pane.half_width.x;
    const Vec4<T> t = (y - s * pane.half_width.y) / pane.half_height;
    return glm::transpose(Mat4<T>(s * edge.x, t * edge.y, Vec4<T>(0), w));
}

/// The clip offset, less what would draw the near plane in past all that the observer's near plane admits.
template <class T>
T window_offset(const Observer<T>& observer, const Footprint<T>& footprint, T clip_offset) {
    const InverseProjection<T>& inverse = observer.inverse;
    T admitted = 0;
    for (const Vec2<T>& ndc : footprint.outline) {
        const auto nearest = finite_point(point_on(inverse, through(inverse, inverse.depth.near_plane), ndc));
        if (nearest) admitted = greater(admitted, glm::dot(view_plane(observer, footprint), Vec4<T>(*nearest, 1)));
    }
    // A near plane on the eye would be singular.
    if (is_perspective(inverse))
        admitted = lesser(admitted, footprint.height / inverse.eye.w * (1 - 128 * rounding<T>));
    return lesser(clip_offset, admitted);
}

/// The depth span of a window that reaches as far, square to the glass, as the observer sees in any direction.
template <class T>
T whole_span(const Observer<T>& observer, const Vec4<T>& far_plane, const Vec4<T>& near_plane, const Vec4<T>& w_row) {
    T span = 0;
    for (const Vec2<T>& ndc : corners_of(Rect<T>{})) {
        const Vec4<T> corner = point_on(observer.inverse, through(observer.inverse, far_plane), ndc);
        const Vec4<T> ahead(0, 0, near_plane.z * sum_of_magnitudes(Vec3<T>(corner)), greater(T(0), corner.w));
        span = greater(span, glm::dot(near_plane, ahead) / greater(tiny<T>, glm::dot(w_row, ahead)));
    }
    return span;
}

/// All of the glass, in the NDC of a window whose rectangle has its corners at ±`edge`.
template <class T>
Polygon<T> whole_outline(const Shape<T>& shape, const Vec2<T>& edge) {
    const Rect<T> box = bounds_of(shape);
    Polygon<T> outline;
    for (std::size_t i = 0; i < shape.size(); ++i) {
        const Vec2<T>& vertex = shape[edge.x * edge.y > 0 ? i : shape.size() - 1 - i];
        outline.push_back((vertex * T(2) - box.low - box.high) / (box.high - box.low + tiny<T>)*edge);
    }
    return outline;
}

/// `far_plane` is in the observer's view space.
template <class T>
Outcome fit_to_window(const Observer<T>& observer, const Footprint<T>& footprint, const Crop<T>& crop,
                      const Vec4<T>& far_plane, const ViewOptions& options, FittedCamera<T>& fitted) {
    const Glass<T>& glass = *footprint.glass;
    const Vec4<T> plane = view_plane(observer, footprint);
    // It looks along the same sign of z as the observer, so that view depth means the same in both passes.
    const InverseProjection<T>& inverse = observer.inverse;
    const T forward = forward_z(inverse);
    Frame<T> image = glass.reflects ? reflected(observer.frame, footprint.normal, plane) : observer.frame;
    if (glass.reflects) image.right = -image.right;
    const auto frame = frame_around(shown_side(footprint) * forward, glass.y_axis, image.position);
    if (!frame) return Outcome::invalid_mirror;
    const auto from_observer = [&](const Vec4<T>& point) {
        return Vec4<T>(direction_to_view(*frame, direction_to_world(image, Vec3<T>(point))), point.w);
    };

    // The signs copy the observer's Y direction and handedness, and so its winding.
    const Pane<T> pane = pane_of(observer, glass, *frame, forward * plane.w);
    const T y_sign = sign_of(observer.projection[1][1]);
    const Vec2<T> signs(-forward * inverse.handedness * y_sign * sign_of(pane.half_width.x), y_sign);
    const Vec2<T> extent(crop.size());
    const Vec2<T> edge = signs * (extent - static_cast<T>(2 * options.margin)) / extent;
    const auto projection = project_onto(pane, from_observer(inverse.eye), edge);
    if (!projection) return projection.outcome();

    const T offset = window_offset(observer, footprint, static_cast<T>(options.clip_offset));
    const Vec4<T> near_plane(0, 0, forward, offset - plane.w);
    const ProjectedPlane<T> far_seen = through(inverse, far_plane);
    const Vec4<T> w_row = row(*projection, 3);
    T span = 1 / huge<T>;
    for (std::size_t i = 0; i < footprint.outline.size(); ++i) {
        const Vec2<T>& ndc = vertex_behind(footprint, i);
        Vec4<T> on_glass = from_observer(point_on(inverse, seen_plane(observer, footprint), ndc));
        on_glass.z = pane.middle.z * on_glass.w;
        const Vec3<T> landed = xyw(*projection * on_glass);

        // At a grazing angle, rounding leaves little of the farthest point's height, so it is moved out by that much.
        Vec4<T> farthest = from_observer(point_on(inverse, far_seen, ndc));
        farthest.z = forward * (std::abs(farthest.z) + rounding<T> * glm::length(Vec3<T>(farthest)));
        // A far plane can be too distant to square, though no number in its matrix is huge.
        if (!all_finite(landed, farthest)) return Outcome::invalid_camera;
        const T far_w = greater(tiny<T>, glm::dot(w_row, farthest));
        span =
            greater(span, (glm::dot(near_plane, farthest) + 2 * rounding<T> * dot_size(near_plane, farthest)) / far_w);

        const T w = greater(tiny<T>, landed.z);
        fitted.outline.push_back(lesser(Vec2<T>(w), greater(Vec2<T>(-w), Vec2<T>(landed))) / w);
    }
    const bool whole = crop.coverage == Coverage::whole;
    if (whole) span = greater(span, whole_span(observer, far_plane, near_plane, w_row));
    fitted.depth_row = depth_row_from(near_plane, span, w_row, observer.clip);
    fitted.frame = *frame;
    fitted.projection = with_depth_row(*projection, fitted.depth_row);
    fitted.scissor = {0, 0, crop.x.extent, crop.y.extent};
    // A window does not follow the screen's pixels, so it has no jitter, and only a mean density.
    const T pixels = area_of(footprint.outline) * observer.sampling.pixels_per_area;
    Sampling<T> sampling{{0, 0}, 1, pixels / greater(rounding<T>, area_of(fitted.outline))};
    sampling.flips_winding = observer.sampling.flips_winding;
    fitted.internal.sampling = sampling;
    fitted.internal.far_plane = from_observer(far_plane);
    fitted.internal.glass_point = glass.origin;
    fitted.internal.glass_error = plane_error(glass);
    fitted.internal.padding = static_cast<T>(options.margin + 1);
    if (!whole) return Outcome::ok;
    fitted.outline = whole_outline(glass.shape, edge);
    fitted.internal.far_plane = w_row - near_plane / span;
    return Outcome::ok;
}

} // namespace MIRRORCAM_NAMESPACE::detail
