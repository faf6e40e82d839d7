#pragma once

#include "glass.hpp"
#include "source.hpp"
#include "view_options.hpp"

namespace mirrorcam::detail {

/// A mirror as a source sees it.
template <class T>
struct Sighting {
    Vec3<T> normal; ///< In world space, toward the eye.
    Vec4<T> plane;  ///< In the source's view space, toward the eye.
    LensPlane<T> seen;
    Outline<T> outline; ///< The visible part, in the source's NDC.
    Rect<T> bounds;     ///< Of the outline.
};

/// From the glass's own space, where it lies in z = 0, to the source's clip space.
template <class T>
Mat4<T> clip_from_glass(const Source<T>& source, const Glass<T>& glass) {
    return times_affine(source.clip_from_offset, glass.x_axis, glass.y_axis, glass.normal,
                        glass.origin - source.camera.frame.position);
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
void narrow(Sighting<T>& sighting, const Line<T>& line) {
    if (least_over(sighting.bounds, line) >= 0) return;
    cut(sighting.outline, line);
    if (!sighting.outline.empty()) sighting.bounds = bounds_of(sighting.outline);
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
                     Sighting<T>& sighting) {
    // Cutting a polygon loses precision in proportion to its size, so only vertices this near the screen are divided.
    constexpr T guard_band = 16;
    Outline<T>& outline = sighting.outline;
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
        sighting.bounds = changed && !outline.empty() ? bounds_of(outline) : bounds;
        return;
    }

    // Otherwise the screen is cut by the plane through the eye and each edge, which holds for corners behind the eye.
    outline.clear();
    if (is_off_screen(to_clip, shape)) return;
    outline = outline_of(drawn);
    sighting.bounds = drawn;
    Vec2<T> from = shape[count - 1];
    for (const Vec2<T>& to : shape) {
        narrow(sighting, glm::cross(xyw(clip_point(to_clip, from)), xyw(clip_step(to_clip, to - from))) * turn);
        from = to;
    }
}

/// The side of the glass that reflects toward the eye: 1 for its front, -1 for its back and 0 for neither.
template <class T>
T reflecting_side(const Source<T>& source, const Glass<T>& glass) {
    // From the glass to the eye, or toward it when it is at infinity.
    const Vec3<T> to_eye = (source.camera.frame.position - glass.origin) * source.camera.lens.eye.w + source.eye_offset;
    const T height = glm::dot(glass.normal, to_eye);
    const T side = glass.two_sided ? sign_of(height) : 1;
    return height * side > rounding<T> * dot_size(glass.normal, to_eye) + 1 / huge<T> ? side : 0;
}

template <class T>
Outcome sight_directly(const Source<T>& source, const Glass<T>& glass, Sighting<T>& sighting) {
    const Lens<T>& lens = source.camera.lens;
    const T side = reflecting_side(source, glass);
    if (side == 0) return Outcome::behind_mirror;

    if (glass.shape.empty()) {
        sighting.outline = outline_of(source.drawn);
        sighting.bounds = source.drawn;
    } else {
        const T turn = lens.handedness * glass.handedness * side;
        project_outline(clip_from_glass(source, glass), glass.shape, turn, source.drawn, sighting);
        if (sighting.outline.empty()) return Outcome::out_of_view;
    }
    const Frame<T>& frame = source.camera.frame;
    sighting.normal = glass.normal * side;
    sighting.plane = {direction_to_view(frame, sighting.normal),
                      glm::dot(sighting.normal, frame.position - glass.origin)};
    sighting.seen = through(lens, sighting.plane);
    // The two ways to the eye's height round differently.
    if (sighting.seen.at_eye <= tiny<T>) return Outcome::behind_mirror;

    // Below the horizon, a ray meets the plane at a point whose w is positive.
    if (glass.shape.empty()) narrow(sighting, value_on(sighting.seen, infinity_through(lens)));
    narrow(sighting, value_on(sighting.seen, source.near_seen));
    narrow(sighting, value_on(sighting.seen, source.far_seen));
    return sighting.outline.empty() ? Outcome::out_of_view : Outcome::ok;
}

template <class T>
void narrow_to(const Portal<T>& portal, const Glass<T>& glass, Sighting<T>& sighting) {
    // No mirror shows itself or its neighbours in the same plane, though a clip offset may admit their backs.
    if (lies_in(glass, portal.glass_point, portal.glass_normal)) sighting.outline.clear();
    narrow(sighting, value_on(sighting.seen, portal.clip_seen));
    for (const Line<T>& edge : portal.edges) narrow(sighting, edge);
}

/// Fills `sighting`, unless the glass is hidden. `portal` is null for a source that is a camera.
template <class T>
Outcome sight(const Source<T>& source, const Portal<T>* portal, const Glass<T>& glass, const ViewOptions& options,
              Sighting<T>& sighting) {
    if (const Outcome hidden = sight_directly(source, glass, sighting); hidden != Outcome::ok) return hidden;
    if (portal != nullptr) narrow_to(*portal, glass, sighting);
    if (sighting.outline.empty()) return Outcome::out_of_view;
    if (is_unlimited(options.max_distance)) return Outcome::ok;

    const Lens<T>& lens = source.camera.lens;
    const auto limit = through(lens, depth_limit(lens, static_cast<T>(options.max_distance)));
    return greatest_over(sighting.outline, value_on(sighting.seen, limit)) > 0 ? Outcome::ok
                                                                               : Outcome::beyond_max_distance;
}

/// The source's far plane or the plane of `max_distance`, whichever comes first.
template <class T>
Vec4<T> far_plane_within(const Source<T>& source, float max_distance) {
    if (is_unlimited(max_distance)) return source.far_plane;
    const Lens<T>& lens = source.camera.lens;
    const T distance = static_cast<T>(max_distance);
    const Vec4<T> limit = depth_limit(lens, distance);
    const bool nearer = glm::dot(source.far_plane, Vec4<T>(0, 0, forward_z(lens) * distance, 1)) > 0;
    return nearer && glm::dot(limit, lens.eye) > tiny<T> ? limit : source.far_plane;
}

} // namespace mirrorcam::detail
