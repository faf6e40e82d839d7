#pragma once

#include "footprint.hpp"
#include "sphere.hpp"

// The rays off convex glass, and the point where they most nearly meet. They are in the view space of the flat camera,
// which would draw the glass if it were flat.
namespace MIRRORCAM_NAMESPACE::detail {

/// The cosine of 85°: the most that a ray may be off the axis of a pass.
inline constexpr double least_axial_cosine = 0.087;
/// The sine of 20°: the most that a ray may head behind the plane of its glass, where nothing is drawn.
inline constexpr double greatest_dip = 0.342;

/// The glass that is in the flat camera's outline, or that outline if none is. A late pose's margin takes the outline
/// past the glass, where rays might miss the sphere.
template <class T>
Polygon<double> glass_in_outline(const PassCamera<T>& camera, const Glass<T>& glass) {
    const T side = sign_of(glm::dot(glass.normal, toward_eye(camera, glass.origin)));
    Footprint<T> shown;
    project_outline<T>({&camera, bounds_of(camera.outline), {}}, glass,
                       camera.inverse.handedness * glass.handedness * side, shown);
    for (const Line<T>& edge : edges_of(camera.outline, {0, 0})) clip_outline(shown, edge);
    return shown.outline.empty() ? polygon_of<double>(camera.outline) : polygon_of<double>(shown.outline);
}

/// Calls `visit(step, point, ray, weight)` at even steps along each edge, from 0 at its start, with `ray_at(point)`.
/// The weights add up to the polygon's length. False if a ray is lost, or `visit` gives false.
template <class RayAt, class Visit>
bool along_edges(const Outline<double>& polygon, RayAt ray_at, Visit visit) {
    constexpr int steps = 8;
    Vec2<double> from = polygon[polygon.size() - 1];
    for (const Vec2<double>& to : polygon) {
        const double weight = (glm::distance(from, to) + 1e-12) / steps;
        for (int step = 0; step <= steps; ++step) {
            const Vec2<double> point = glm::mix(from, to, static_cast<double>(step) / steps);
            const Result<Ray<double>> ray = ray_at(point);
            if (!ray || !visit(step, point, *ray, step % steps == 0 ? weight / 2 : weight)) return false;
        }
        from = to;
    }
    return true;
}

/// The origins of its rays count from the apex.
struct ConvexRays {
    using Wide = Vec3<double>;

    Wide apex;
    Wide facing; ///< The plane's normal.
    double curvature;
    InverseProjection<double> flat;
    Polygon<double> rim; ///< Round the glass that the pass must show, in the flat camera's NDC.

    template <class T>
    ConvexRays(const PassCamera<T>& camera, const Glass<T>& glass)
        : apex(axes_of(camera.view) * (Wide(glass.origin) - Wide(camera.position()))),
          facing(glm::normalize(axes_of(camera.view) * Wide(camera.glass_plane.normal))),
          curvature(static_cast<double>(glass.curvature)),
          flat{Mat4<double>(camera.inverse.rays), Vec4<double>(camera.inverse.eye), {}, 1},
          rim(glass_in_outline(camera, glass)) {}

    [[nodiscard]] Vec4<double> plane() const { return {facing, -glm::dot(facing, apex)}; }

    /// A step in NDC that is small beside the rim, and that even a sliver or a point has room to be measured by.
    [[nodiscard]] double small_step() const {
        const Rect<double> bounds = bounds_of(rim);
        return glm::distance(bounds.low, bounds.high) / 1024 + 1e-7;
    }

    /// `point` is on the plane, and counts from the apex.
    [[nodiscard]] Result<Ray<double>> from_plane(const Wide& point) const {
        const auto mirrored = unit((apex + point) * flat.eye.w - Wide(flat.eye));
        if (!mirrored) return Outcome::field_too_wide;
        const auto onward = off_sphere({point, glm::reflect(*mirrored, facing)}, facing, curvature);
        return onward && glm::dot(onward->direction, facing) < -greatest_dip ? Outcome::field_too_wide : onward;
    }

    [[nodiscard]] Result<Ray<double>> at(const Vec2<double>& ndc) const {
        const Ray<double> ray = ray_behind(flat, ndc);
        const double climb = glm::dot(ray.direction, facing);
        if (climb <= rounding<double> * sum_of_magnitudes(ray.direction)) return Outcome::field_too_wide;
        const Wide start = ray.origin - apex;
        return from_plane(start - ray.direction * (glm::dot(facing, start) / climb));
    }

    template <class Visit>
    [[nodiscard]] bool along_rim(Visit visit) const {
        return along_edges(rim, [this](const Vec2<double>& ndc) { return at(ndc); }, visit);
    }
};

/// The point with the least sum of squared distances to the rays along a polygon, and their mean direction.
template <class RayAt>
Result<Ray<double>> meeting_point(const ConvexRays& rays, const Outline<double>& polygon, RayAt ray_at) {
    using Wide = Vec3<double>;
    const Result<Ray<double>> middle = ray_at(middle_of(polygon));
    if (!middle) return middle;
    // Rays that are all but parallel do not say where they meet. They are drawn to the thin mirror's answer.
    const double height = std::abs(glm::dot(rays.plane(), rays.flat.eye));
    const double depth = height / (rays.flat.eye.w + 2 * rays.curvature * height + tiny<double>);
    const Wide guess =
        point_along(*middle, -depth / greater(least_axial_cosine, glm::dot(middle->direction, rays.facing)));

    Mat3<double> squares(0);
    Wide pull(0);
    Wide axis(0);
    Wide last(0);
    const auto add = [&](int step, const Vec2<double>& /*point*/, const Ray<double>& ray, double weight) {
        squares += (Mat3<double>(1 + 1e-12) - glm::outerProduct(ray.direction, ray.direction)) * weight;
        pull += (ray.origin - guess - ray.direction * glm::dot(ray.origin - guess, ray.direction)) * weight;
        // The mean goes by angle, or it would lean to where the rays crowd.
        if (step > 0) axis += (last + ray.direction) * (glm::distance(last, ray.direction) + 1e-12);
        last = ray.direction;
        return true;
    };
    const auto mean = along_edges(polygon, ray_at, add) ? unit(axis) : Outcome::field_too_wide;
    if (!mean) return Outcome::field_too_wide;
    const double trace = squares[0].x + squares[1].y + squares[2].z;
    return Ray<double>{guess + glm::inverse(squares / trace) * pull / trace, *mean};
}

/// The pass's eye, from the apex, and the mean direction of the rays that it must hold. The eye is that of the whole
/// glass, so that it does not jump as walls hide parts, unless some of that glass loses its rays.
template <class T>
Result<Ray<double>> eye_and_axis(const ConvexRays& rays, const PassCamera<T>& camera, const Glass<T>& glass) {
    Result<Ray<double>> meeting = meeting_point(rays, rays.rim, [&](const Vec2<double>& ndc) { return rays.at(ndc); });
    if (meeting && !glass.is_unbounded()) {
        const glm::mat<2, 3, double> axes(Vec3<double>(times_direction(camera.view, glass.x_axis)),
                                          Vec3<double>(times_direction(camera.view, glass.y_axis)));
        const auto ray_at = [&](const Vec2<double>& local) {
            const Vec3<double> point = axes * local;
            return rays.from_plane(point - rays.facing * glm::dot(rays.facing, point));
        };
        if (const auto whole = meeting_point(rays, polygon_of<double>(glass.shape), ray_at))
            meeting->origin = whole->origin;
    }
    // Rays that mostly skim the plane meet before it, or leave it nothing to show.
    const bool is_behind = meeting && glm::dot(rays.facing, meeting->origin) < -tiny<double>;
    return is_behind && glm::dot(rays.facing, meeting->direction) > 0 ? meeting : Outcome::field_too_wide;
}

} // namespace MIRRORCAM_NAMESPACE::detail
