#pragma once

#include "../oblique.hpp"
#include "../reflected_frame.hpp"
#include "crop.hpp"
#include "footprint.hpp"

// Fit::window, which is Kooima's off-axis frustum: a camera at the eye's image, square to the glass, whose frustum is
// the glass's bounding rectangle. The source is the camera that looks at the glass.
namespace MIRRORCAM_NAMESPACE::detail {

/// A window fills a fixed target. Otherwise it gets the screen's pixel density at the densest visible corner, but no
/// more texels a side than the screen's longer side has.
template <class T>
MIRRORCAM_NOINLINE int window_extent(const PassCamera<T>& source, const Footprint<T>& footprint,
                                     const ViewOptions& options, glm::length_t axis, const AxisLimits<T>& limits) {
    if (has_fixed_target(options)) return limits.extent;
    const Rect<T> box = bounds_of(footprint.glass->shape);
    const Vec3<T> side = xyw(clip_from_flat(source, *footprint.glass)[axis]) * (box.high[axis] - box.low[axis]);
    const Vec2<T> screen(size_of(source.viewport));
    T pixels = 1;
    for (const Vec2<T>& ndc : footprint.outline) {
        const T inverse_w = point_on(source.inverse, projected_plane(source, footprint), ndc).w;
        pixels = greater(pixels, glm::length((Vec2<T>(side) - ndc * side.z) * inverse_w * screen) / 2);
    }
    const int wanted = round_up(lesser(greater(screen.x, screen.y), pixels) * limits.scale);
    return lesser(limits.extent, aligned({0, wanted + 2 * options.margin}, options.alignment).to);
}

/// The glass's bounding rectangle in the window's view space, where it has a constant z and its Y axis is upright.
template <class T>
struct WindowRect {
    Vec3<T> middle;
    Vec2<T> half_width; ///< It leans where the mirror is sheared.
    T half_height;
};

template <class T>
WindowRect<T> window_rect(const PassCamera<T>& source, const Glass<T>& glass, const Frame<T>& frame, T z) {
    const Rect<T> box = bounds_of(glass.shape);
    const Vec2<T> half = (box.high - box.low) / T(2);
    // The eye and its image are at the same place along the glass.
    const Vec3<T> to_middle =
        glass.origin - source.position() + glass.x_axis * (box.low.x + half.x) + glass.y_axis * (box.low.y + half.y);
    return {Vec3<T>(Vec2<T>(direction_to_view(frame, to_middle)), z),
            Vec2<T>(direction_to_view(frame, glass.x_axis)) * half.x, glm::dot(frame.up, glass.y_axis) * half.y};
}

/// Sets the camera's x, y and w rows, and its rays, to project from `eye` onto the rectangle, whose sides land on NDC
/// ±`edge`. False if the rectangle has no area, or the eye is on it.
template <class T>
bool project_onto(const WindowRect<T>& rect, const Vec4<T>& eye, const Vec2<T>& edge, PassCamera<T>& camera) {
    const T height = eye.z - rect.middle.z * eye.w;
    if (lesser(std::abs(height), lesser(std::abs(rect.half_width.x), rect.half_height)) <= tiny<T>) return false;

    // A point X goes to X * height(eye) - eye * height(X), scaled so that w is the view depth, or 1 when parallel.
    const T scale = eye.w > 0 ? sign_of(height) / eye.w : 1 / height;
    const Vec4<T> w = eye.w > 0 ? Vec4<T>(0, 0, -eye.w, eye.z) * scale : Vec4<T>(0, 0, 0, 1);
    const Vec4<T> x = Vec4<T>(height, 0, -eye.x, rect.middle.z * eye.x) * scale - w * rect.middle.x;
    const Vec4<T> y = Vec4<T>(0, height, -eye.y, rect.middle.z * eye.y) * scale - w * rect.middle.y;
    const Vec4<T> s = x / rect.half_width.x;
    const Vec4<T> t = (y - s * rect.half_width.y) / rect.half_height;
    camera.clip_from_view = glm::transpose(Mat4<T>(s * edge.x, t * edge.y, Vec4<T>(0), w));

    // The rays run through the rectangle, where clip w is height * scale.
    const Vec4<T> center = Vec4<T>(rect.middle, 1) - (eye.w > 0 ? eye / eye.w : Vec4<T>(0));
    const T per_w = 1 / (height * scale);
    camera.inverse.rays =
        glm::transpose(Mat4<T>(Vec4<T>(rect.half_width, 0, 0) * (per_w / edge.x),
                               Vec4<T>(0, rect.half_height, 0, 0) * (per_w / edge.y), center * per_w, eye));
    camera.inverse.eye = eye;
    return true;
}

/// The clip offset, less what would draw the near plane in past all that the source's near plane admits.
template <class T>
T window_offset(const PassCamera<T>& source, const Footprint<T>& footprint, T clip_offset) {
    const InverseProjection<T>& inverse = source.inverse;
    T admitted = 0;
    for (const Vec2<T>& ndc : footprint.outline) {
        const auto nearest = finite_point(point_on(inverse, project_plane(inverse, inverse.depth.near_plane), ndc));
        if (nearest) admitted = greater(admitted, glm::dot(view_plane(source, footprint), Vec4<T>(*nearest, 1)));
    }
    // A near plane on the eye would be singular.
    if (is_perspective(inverse))
        admitted = lesser(admitted, footprint.height / inverse.eye.w * (1 - 128 * rounding<T>));
    return lesser(clip_offset, admitted);
}

/// The depth span of a window that reaches as far, square to the glass, as the source sees in any direction.
template <class T>
T whole_span(const PassCamera<T>& source, const Vec4<T>& far_plane, const Vec4<T>& near_plane, const Vec4<T>& w_row) {
    T span = 0;
    for (const Vec2<T>& ndc : corners_of(Rect<T>{})) {
        const Vec4<T> corner = point_on(source.inverse, project_plane(source.inverse, far_plane), ndc);
        const Vec4<T> ahead(0, 0, near_plane.z * sum_of_magnitudes(Vec3<T>(corner)), greater(T(0), corner.w));
        span = greater(span, glm::dot(near_plane, ahead) / greater(tiny<T>, glm::dot(w_row, ahead)));
    }
    return span;
}

/// Sets the pose, the projection and the outline of the camera behind flat glass. `far_plane` is in the source's view
/// space.
template <class T>
MIRRORCAM_NOINLINE Outcome fit_window(const PassCamera<T>& source, const Footprint<T>& footprint, const Crop<T>& crop,
                                      const Vec4<T>& far_plane, const ViewOptions& options, PassCamera<T>& camera) {
    const Glass<T>& glass = *footprint.glass;
    const Vec4<T> plane = view_plane(source, footprint);
    // The window looks along the same sign of z as the source, so that view depth means the same in both passes.
    const InverseProjection<T>& inverse = source.inverse;
    const T forward = forward_z(inverse);
    Frame<T> image = columns_of(glass.reflects ? reflected(source.world, footprint.normal, plane) : source.world);
    if (glass.reflects) image.right = -image.right;
    const auto frame =
        frame_around(footprint.normal * (glass.reflects ? forward : -forward), glass.y_axis, image.position);
    if (!frame) return Outcome::invalid_mirror;
    const auto from_source = [&](const Vec4<T>& point) {
        return Vec4<T>(direction_to_view(*frame, direction_to_world(image, Vec3<T>(point))), point.w);
    };

    // The signs copy the source's Y direction and handedness, and so its winding.
    const WindowRect<T> rect = window_rect(source, glass, *frame, forward * plane.w);
    const T y_sign = sign_of(source.clip_from_view[1][1]);
    const Vec2<T> signs(-forward * inverse.handedness * y_sign * sign_of(rect.half_width.x), y_sign);
    const Vec2<T> extent(crop.size());
    const Vec2<T> edge = signs * (extent - static_cast<T>(2 * options.margin)) / extent;
    if (!project_onto(rect, from_source(inverse.eye), edge, camera)) return Outcome::out_of_view;

    const T offset = window_offset(source, footprint, static_cast<T>(options.clip_offset));
    const Vec4<T> near_plane(0, 0, forward, offset - plane.w);
    const Vec4<T> w_row = row(camera.clip_from_view, 3);
    T span = 1 / huge<T>;
    for (std::size_t i = 0; i < footprint.outline.size(); ++i) {
        // A reflection turns the outline over.
        const Vec2<T>& ndc = footprint.outline[glass.reflects ? footprint.outline.size() - 1 - i : i];
        Vec4<T> on_glass = from_source(point_on(inverse, projected_plane(source, footprint), ndc));
        on_glass.z = rect.middle.z * on_glass.w;
        const Vec3<T> landed = xyw(camera.clip_from_view * on_glass);

        // At a grazing angle, rounding leaves little of the farthest point's height, so it is moved out by that much.
        Vec4<T> farthest = from_source(point_on(inverse, project_plane(inverse, far_plane), ndc));
        farthest.z = forward * (std::abs(farthest.z) + rounding<T> * glm::length(Vec3<T>(farthest)));
        // A far plane can be too distant to square, though no number in its matrix is huge.
        if (!all_finite(landed, farthest)) return Outcome::invalid_camera;
        const T reach = glm::dot(near_plane, farthest) + 2 * rounding<T> * dot_size(near_plane, farthest);
        span = greater(span, reach / greater(tiny<T>, glm::dot(w_row, farthest)));

        const T w = greater(tiny<T>, landed.z);
        camera.outline.push_back(lesser(Vec2<T>(w), greater(Vec2<T>(-w), Vec2<T>(landed))) / w);
    }
    // A window does not follow the screen's pixels, so it has no jitter, and only a mean density.
    const T pixels = area_of(footprint.outline) * source.screen.pixels_per_area;
    camera.screen = {{0, 0}, {0, 0}, {0, 0}, 1, pixels / greater(rounding<T>, area_of(camera.outline)), {0, 0}, {}};
    if (crop.whole_window) {
        span = greater(span, whole_span(source, far_plane, near_plane, w_row));
        const Rect<T> box = bounds_of(glass.shape);
        const Vec2<T> scale = edge / (box.high - box.low + tiny<T>);
        camera.outline.clear();
        map_outline(glass.shape, scale * T(2), -(box.low + box.high) * scale, camera.outline);
    }
    camera.world = world_matrix(*frame);
    camera.depth_row = depth_row_from(near_plane, span, w_row, source.clip);
    set_depth_row(camera.clip_from_view, camera.depth_row);
    camera.inverse.depth = {near_plane / span, crop.whole_window ? w_row - near_plane / span : from_source(far_plane)};
    camera.inverse.handedness = inverse.handedness;
    camera.image = source.image;
    camera.image.image_from_view *= world_matrix(frame_to_view(image, *frame));
    camera.scissor = {0, 0, crop.x.extent, crop.y.extent};
    camera.padding = static_cast<T>(options.margin + 1);
    // Within this limit, the products that make the view's other matrices are finite.
    return all_within(camera.clip_from_view, huge<T> * huge<T>) && all_finite(camera.inverse.rays)
               ? Outcome::ok
               : Outcome::invalid_camera;
}

} // namespace MIRRORCAM_NAMESPACE::detail
