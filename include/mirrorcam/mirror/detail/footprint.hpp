#pragma once

#include "../../camera/detail/view_volume.hpp"
#include "glass.hpp"

// The part of some glass that a camera sees: its outline on the screen, clipped to the camera's beam.
namespace MIRRORCAM_NAMESPACE::detail {

/// A camera, with the limits of its sight worked out once for all the glass that is clipped to them.
template <class T>
struct Beam {
    const PassCamera<T>* camera = nullptr;
    Rect<T> drawn;    ///< The part of the viewport that is drawn, in NDC.
    Edges<T> sides;   ///< Round the glass that the camera looks through, with its padding. The main camera has none.
    Vec4<T> start{0}; ///< The clip plane or, for the main camera, the near plane. In view space.
};

template <class T>
Beam<T> beam_of(const PassCamera<T>& camera) {
    if (!camera.is_behind_glass) return {&camera, {}, {}, start_plane(camera)};
    return {&camera, scissor_in_ndc(camera), edges_of(camera.outline, texels_in_ndc(camera, camera.padding)),
            start_plane(camera)};
}

template <class T>
struct Footprint {
    const Glass<T>* glass = nullptr;
    Vec3<T> normal{0};        ///< The glass's normal on the side of the eye, in world space.
    T height = 0;             ///< The eye's height over the glass. For an eye at infinity, that of its direction.
    Polygon<T> outline;       ///< In the camera's NDC.
    Rect<T> bounds;           ///< Round the outline.
    T hidden_area = 0;        ///< The area inside the outline that walls hide.
    T plane_deviation = 0;    ///< How far the other mirrors of a shared pass stand off this glass's plane.
    bool reaches_eye = false; ///< Whether the near plane leaves it whole: for a light, or at a portal's exit.
    /// By how many quarter octaves the pass of convex glass must be finer than that of flat glass.
    std::uint8_t finer_steps = 0;
};

/// How far from the footprint's plane its glass may be.
template <class T>
T plane_error(const Footprint<T>& footprint) {
    return footprint.glass->plane_error + footprint.plane_deviation;
}

/// The glass's plane in the camera's view space, facing the eye.
template <class T>
Vec4<T> view_plane(const PassCamera<T>& camera, const Footprint<T>& footprint) {
    const T offset = glm::dot(footprint.normal, camera.position() - footprint.glass->origin);
    return to_vec4(lanes(times_direction(camera.view, footprint.normal)) + Lanes<T>{0, 0, 0, offset});
}

/// The glass's plane, as the camera's rays meet it.
template <class T>
ProjectedPlane<T> projected_plane(const PassCamera<T>& camera, const Footprint<T>& footprint) {
    return {Vec4<T>(project_plane(camera.inverse, view_plane(camera, footprint)).line(), footprint.height)};
}

/// The value that a view-space plane has on the glass behind each point of the screen, over clip w.
template <class T>
Line<T> value_on_glass(const PassCamera<T>& camera, const Footprint<T>& footprint, const Vec4<T>& plane) {
    return value_on(projected_plane(camera, footprint), project_plane(camera.inverse, plane));
}

/// From a point (x, y, 1) along the axes of some glass, or of a wall, to the camera's clip space.
template <class T, class Flat>
glm::mat<3, 4, T> clip_from_flat(const PassCamera<T>& camera, const Flat& flat) {
    const Mat4<T>& to_clip = camera.clip_from_offset;
    return {times_direction(to_clip, flat.x_axis), times_direction(to_clip, flat.y_axis),
            times_point(to_clip, flat.origin - camera.position())};
}

/// Keeps the part of the outline inside `line`. Most lines miss the outline, as its bounds show.
template <class T>
void clip_outline(Footprint<T>& footprint, const Line<T>& line) {
    if (least_over(footprint.bounds, line) < 0) cut(footprint.outline, line, footprint.bounds);
}

/// Sets the outline to that of the glass, at any depth. It may stray a little off the screen. `winding` is 1 if the
/// glass's vertices run anticlockwise on the screen, else -1.
template <class T>
void project_outline(const Beam<T>& beam, const Glass<T>& glass, T winding, Footprint<T>& footprint) {
    const auto to_clip = clip_from_flat(*beam.camera, glass);
    const auto step = [&](const Vec2<T>& local) { return lanes(to_clip[0]) * local.x + lanes(to_clip[1]) * local.y; };
    const std::size_t count = glass.shape.size();
    std::size_t behind = 0;
    Lanes<T> least = lanes(Vec4<T>(unlimited<T>));
    Lanes<T> most = -least;
    footprint.outline.resize(count);
    Vec2<T>* vertex = footprint.outline.begin();
    for (const Vec2<T>& local : glass.shape) {
        const Lanes<T> clip = step(local) + lanes(to_clip[2]);
        if (clip[3] > 1 / huge<T>) {
            const Lanes<T> ndc = clip / clip[3];
            *vertex++ = to_vec2<T>(ndc);
            least = lesser(ndc, least);
            most = greater(ndc, most);
        } else {
            ++behind;
        }
    }
    const Rect<T> bounds{{least[0], least[1]}, {most[0], most[1]}};
    if (behind == 0 && count > 0) {
        const Rect<T>& drawn = beam.drawn;
        const Lanes<T> shared = lesser(most - lanes(drawn.low), lanes(drawn.high) - least);
        if (lesser(shared[0], shared[1]) <= 0) return footprint.outline.clear();
        // Cutting a polygon loses precision in proportion to its size, so the vertices serve only inside a guard band.
        const Lanes<T> reach = greater(most, -least);
        if (reach[0] <= 16 && reach[1] <= 16) {
            // This is std::reverse, whose header would add a sixth to what a file with one view parses.
            for (Vec2<T>* first = footprint.outline.begin(); winding < 0 && first < --vertex;)
                std::swap(*first++, *vertex);
            footprint.bounds = bounds;
            return;
        }
    }
    if (count > 0 && behind == count) return footprint.outline.clear();

    // Otherwise the screen is cut by the plane through the eye and each edge, which holds for corners behind the eye.
    footprint.outline = outline_of(beam.drawn);
    footprint.bounds = beam.drawn;
    for (std::size_t to = 0, from = count - 1; to < count; from = to++) {
        const Vec3<T> start = xyw(to_vec4(step(glass.shape[from]) + lanes(to_clip[2])));
        clip_outline(footprint, glm::cross(start, xyw(to_vec4(step(glass.shape[to] - glass.shape[from])))) * winding);
    }
}

/// Keeps what is between the beam's sides, and in the drawn part of the viewport.
template <class T>
void clip_to_sides(const Beam<T>& beam, Footprint<T>& footprint) {
    for (const Line<T>& side : beam.sides) clip_outline(footprint, side);
    const Rect<T>& drawn = beam.drawn;
    const Rect<T>& bounds = footprint.bounds;
    if (bounds.low.x < drawn.low.x) cut(footprint.outline, {1, 0, -drawn.low.x}, footprint.bounds);
    if (bounds.high.x > drawn.high.x) cut(footprint.outline, {-1, 0, drawn.high.x}, footprint.bounds);
    if (bounds.low.y < drawn.low.y) cut(footprint.outline, {0, 1, -drawn.low.y}, footprint.bounds);
    if (bounds.high.y > drawn.high.y) cut(footprint.outline, {0, -1, drawn.high.y}, footprint.bounds);
}

/// Keeps the part of the glass that is inside a view-space plane.
template <class T>
MIRRORCAM_FLATTEN void clip_to_plane(const PassCamera<T>& camera, const Vec4<T>& plane, Footprint<T>& footprint) {
    clip_outline(footprint, value_on_glass(camera, footprint, plane));
}

/// Keeps what is past the camera's near plane and its clip plane, and short of its far plane.
template <class T>
void clip_in_depth(const Beam<T>& beam, Footprint<T>& footprint) {
    const PassCamera<T>& camera = *beam.camera;
    const Glass<T>& glass = *footprint.glass;
    const DepthPlanes<T>& depth = camera.inverse.depth;
    const Lanes<T> center =
        lanes(times_direction(camera.view, glass.bounds.center - camera.position())) + Lanes<T>{0, 0, 0, 1};
    const Lanes<T> radius = Lanes<T>{1, 1, 1, 0} * (glass.is_unbounded() ? 0 : glass.bounds.radius);
    // Most glass is wholly inside, as its bounding sphere shows.
    const auto may_cross = [&](const Vec4<T>& plane) {
        return glass.is_unbounded() || sum_of_lanes(lanes(plane) * center - magnitudes(lanes(plane)) * radius) <= 0;
    };
    // Below the horizon, a ray meets the plane at a point whose w is positive.
    if (glass.is_unbounded()) clip_to_plane<T>(camera, {0, 0, 0, 1}, footprint);
    // An oblique near plane takes the place of the camera's own, and may be nearer.
    if (may_cross(depth.near_plane) && (!camera.is_behind_glass || camera.depth_row == row(camera.clip_from_view, 2))) {
        // A player walks into a portal, so it covers its pixels right up to the eye.
        if (glass.optics != Optics::portal && !footprint.reaches_eye)
            clip_to_plane(camera, depth.near_plane, footprint);
        else if (!is_perspective(camera.inverse))
            clip_to_plane(camera, eye_plane(camera), footprint);
    }
    if (may_cross(depth.far_plane)) clip_to_plane(camera, depth.far_plane, footprint);
    if (camera.is_behind_glass && may_cross(beam.start)) clip_to_plane(camera, beam.start, footprint);
}

/// How high the eye is over the front of the glass, or 0 if the glass does not reflect toward the eye. It is negative
/// for an eye that sees the back of two-sided glass.
template <class T>
T eye_height(const PassCamera<T>& camera, const Glass<T>& glass) {
    const Vec3<T> terms = glass.normal * toward_eye(camera, glass.origin);
    const T height = terms.x + terms.y + terms.z;
    const T noise = rounding<T> * sum_of_magnitudes(terms) + 1 / huge<T>;
    return height > noise || (glass.two_sided && -height > noise) ? height : 0;
}

/// The footprint, at any distance. It is good only if the outcome is `ok`.
template <class T>
MIRRORCAM_FLATTEN Outcome find_footprint(const Beam<T>& beam, const Glass<T>& glass, Footprint<T>& footprint) {
    const PassCamera<T>& camera = *beam.camera;
    const T height = eye_height(camera, glass);
    if (height == 0) return Outcome::behind_mirror;
    // No mirror shows itself or its neighbours in the same plane, though a clip offset may admit their backs.
    if (camera.is_behind_glass && is_flush_with(glass, camera.glass_point, camera.clip_plane.normal))
        return Outcome::out_of_view;
    footprint.glass = &glass;
    footprint.normal = glass.normal * sign_of(height);
    footprint.height = std::abs(height);

    project_outline(beam, glass, camera.inverse.handedness * glass.handedness * sign_of(height), footprint);
    if (!footprint.outline.empty()) clip_to_sides(beam, footprint);
    if (!footprint.outline.empty()) clip_in_depth(beam, footprint);
    return footprint.outline.empty() ? Outcome::out_of_view : Outcome::ok;
}

/// Whether any of the footprint is nearer than `max_distance`.
template <class T>
bool is_within_distance(const PassCamera<T>& camera, const Footprint<T>& footprint, float max_distance) {
    if (max_distance > huge<float>) return true;
    const Vec4<T> limit(0, 0, -forward_z(camera.inverse), static_cast<T>(max_distance));
    return greatest_over(footprint.outline, value_on_glass(camera, footprint, limit)) > 0;
}

} // namespace MIRRORCAM_NAMESPACE::detail
