#pragma once

#include "../../camera/detail/observer.hpp"
#include "glass.hpp"

// The second step of a view: the part of some glass that an observer sees.
namespace mirrorcam::detail {

template <class T>
struct Footprint {
    const Glass<T>* glass;
    Vec3<T> normal;         ///< In world space, toward the eye.
    Vec4<T> plane;          ///< The glass's, in the observer's view space, facing the eye.
    ProjectedPlane<T> seen; ///< The same plane, as the observer's rays meet it.
    Outline<T> outline;     ///< In the observer's NDC.
    Rect<T> bounds;         ///< Of the outline.
};

/// From the glass's own space, where it lies in z = 0, to the observer's clip space.
template <class T>
Mat4<T> clip_from_glass(const Observer<T>& observer, const Glass<T>& glass) {
    return times_affine(observer.clip_from_offset, glass.x_axis, glass.y_axis, glass.normal,
                        glass.origin - observer.frame.position);
}

template <class T>
Vec4<T> clip_step(const Mat4<T>& to_clip, const Vec2<T>& local) {
    return to_clip[0] * local.x + to_clip[1] * local.y;
}

template <class T>
Vec4<T> clip_point(const Mat4<T>& to_clip, const Vec2<T>& local) {
    return clip_step(to_clip, local) + to_clip[3];
}

/// Cuts the outline by `line`, which most often misses it.
template <class T>
void narrow(Footprint<T>& footprint, const Line<T>& line) {
    if (least_over(footprint.bounds, line) >= 0) return;
    cut(footprint.outline, line);
    if (!footprint.outline.empty()) footprint.bounds = bounds_of(footprint.outline);
}

/// Whether every vertex is beyond the same side of the screen, or behind the eye.
template <class T>
bool is_off_screen(const Mat4<T>& to_clip, const Shape<T>& shape) {
    Vec3<T> low(unlimited<T>);
    Vec3<T> high(-unlimited<T>);
    for (const Vec2<T>& local : shape) {
        const Vec3<T> vertex = xyw(clip_point(to_clip, local));
        low = lesser(low, vertex - vertex.z);
        high = greater(high, vertex + vertex.z);
    }
    return high.z <= 0 || high.x < 0 || high.y < 0 || low.x > 0 || low.y > 0;
}

/// The glass's outline in `drawn`, at any depth. `turn` is 1 if its vertices run anticlockwise there, else -1.
template <class T>
void project_outline(const Mat4<T>& to_clip, const Shape<T>& shape, T turn, const Rect<T>& drawn,
                     Footprint<T>& footprint) {
    // Cutting a polygon loses precision in proportion to its size, so only vertices this near the screen are divided.
    constexpr T guard_band = 16;
    Outline<T>& outline = footprint.outline;
    const std::size_t count = shape.size();
    Rect<T> bounds{Vec2<T>(unlimited<T>), Vec2<T>(-unlimited<T>)};
    outline.clear();
    for (std::size_t i = 0; i < count; ++i) {
        const Vec4<T> vertex = clip_point(to_clip, shape[turn > 0 ? i : count - 1 - i]);
        if (!(vertex.w > 1 / huge<T>)) break;
        const Vec2<T> ndc = Vec2<T>(vertex) / vertex.w;
        outline.push_back(ndc);
        bounds = united(bounds, {ndc, ndc});
    }
    const Vec2<T> farthest = greater(-bounds.low, bounds.high);
    if (outline.size() == count && greater(farthest.x, farthest.y) < guard_band) {
        const bool changed = cut(outline, bounds, drawn);
        footprint.bounds = changed && !outline.empty() ? bounds_of(outline) : bounds;
        return;
    }

    // Otherwise the screen is cut by the plane through the eye and each edge, which holds for corners behind the eye.
    outline.clear();
    if (is_off_screen(to_clip, shape)) return;
    outline = outline_of(drawn);
    footprint.bounds = drawn;
    Vec2<T> from = shape[count - 1];
    for (const Vec2<T>& to : shape) {
        narrow(footprint, glm::cross(xyw(clip_point(to_clip, from)), xyw(clip_step(to_clip, to - from))) * turn);
        from = to;
    }
}

/// The side of the glass that reflects toward the eye: 1 for its front, -1 for its back and 0 for neither.
template <class T>
T reflecting_side(const Observer<T>& observer, const Glass<T>& glass) {
    // From the glass to the eye, or toward it when it is at infinity.
    const Vec3<T> to_eye = (observer.frame.position - glass.origin) * observer.inverse.eye.w + observer.eye_offset;
    const T height = glm::dot(glass.normal, to_eye);
    const T side = glass.two_sided ? sign_of(height) : 1;
    return height * side > rounding<T> * dot_size(glass.normal, to_eye) + 1 / huge<T> ? side : 0;
}

/// Fills in the footprint as if the observer had no aperture.
template <class T>
Outcome project_glass(const Observer<T>& observer, const Glass<T>& glass, Footprint<T>& footprint) {
    const InverseProjection<T>& inverse = observer.inverse;
    const T side = reflecting_side(observer, glass);
    if (side == 0) return Outcome::behind_mirror;

    if (glass.shape.empty()) {
        footprint.outline = outline_of(observer.drawn);
        footprint.bounds = observer.drawn;
    } else {
        const T turn = inverse.handedness * glass.handedness * side;
        project_outline(clip_from_glass(observer, glass), glass.shape, turn, observer.drawn, footprint);
        if (footprint.outline.empty()) return Outcome::out_of_view;
    }
    const Frame<T>& frame = observer.frame;
    footprint.glass = &glass;
    footprint.normal = glass.normal * side;
    footprint.plane = {direction_to_view(frame, footprint.normal),
                       glm::dot(footprint.normal, frame.position - glass.origin)};
    footprint.seen = through(inverse, footprint.plane);
    // This is the eye's height again, but rounded differently, and later steps divide by it.
    if (footprint.seen.at_eye <= tiny<T>) return Outcome::behind_mirror;

    // Below the horizon, a ray meets the plane at a point whose w is positive.
    if (glass.shape.empty()) narrow(footprint, value_on(footprint.seen, infinity_through(inverse)));
    narrow(footprint, value_on(footprint.seen, observer.near_seen));
    narrow(footprint, value_on(footprint.seen, observer.far_seen));
    return footprint.outline.empty() ? Outcome::out_of_view : Outcome::ok;
}

template <class T>
void narrow_to(const Aperture<T>& aperture, Footprint<T>& footprint) {
    // No mirror shows itself or its neighbours in the same plane, though a clip offset may admit their backs.
    if (lies_in(*footprint.glass, aperture.glass_point, aperture.glass_normal)) footprint.outline.clear();
    narrow(footprint, value_on(footprint.seen, aperture.clip_seen));
    for (const Line<T>& edge : aperture.edges) narrow(footprint, edge);
}

/// Whether any of the footprint is nearer than the view depth `distance`.
template <class T>
bool comes_within(const Footprint<T>& footprint, const InverseProjection<T>& inverse, T distance) {
    const ProjectedPlane<T> limit = through(inverse, depth_limit(inverse, distance));
    return greatest_over(footprint.outline, value_on(footprint.seen, limit)) > 0;
}

template <class T>
Result<Footprint<T>> footprint_of(const Glass<T>& glass, const Observer<T>& observer, float max_distance) {
    return filled<Footprint<T>>([&](Footprint<T>& footprint) {
        if (const Outcome hidden = project_glass(observer, glass, footprint); hidden != Outcome::ok) return hidden;
        if (observer.aperture) narrow_to(*observer.aperture, footprint);
        if (footprint.outline.empty()) return Outcome::out_of_view;
        if (is_unlimited(max_distance)) return Outcome::ok;
        const bool in_range = comes_within(footprint, observer.inverse, static_cast<T>(max_distance));
        return in_range ? Outcome::ok : Outcome::beyond_max_distance;
    });
}

} // namespace mirrorcam::detail
