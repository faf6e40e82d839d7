#pragma once

#include "footprint.hpp"
#include "sphere.hpp"

// The rays off convex glass, the point where they most nearly meet, and their best projective fit. They are named by
// the NDC of the flat camera, which would draw the glass if it were flat, and are in that camera's view space.
namespace MIRRORCAM_NAMESPACE::detail {

/// The cosine of 85°: the most that a ray may be off the axis of a pass.
inline constexpr double least_axial_cosine = 0.087;
/// The sine of 20°: the most that a ray may head behind the plane of its glass, where nothing is drawn.
inline constexpr double greatest_dip = 0.342;

/// The part of the flat camera's outline that is glass, or all of it if none is. A late pose's margin takes the outline
/// past the glass, where rays might miss the sphere.
template <class T>
Polygon<double> glass_in_outline(const PassCamera<T>& camera, const Glass<T>& glass) {
    Footprint<T> shown{&glass, {}, 0, polygon_of<T>(camera.outline), bounds_of(camera.outline)};
    const T side = sign_of(glm::dot(glass.normal, toward_eye(camera, glass.origin)));
    Footprint<T> whole;
    project_outline<T>({&camera, shown.bounds, {}}, glass, camera.inverse.handedness * glass.handedness * side, whole);
    if (!whole.outline.empty()) {
        for (const Line<T>& edge : edges_of(whole.outline, {0, 0})) clip_outline(shown, edge);
    }
    return polygon_of<double, T>(shown.outline.empty() ? camera.outline : shown.outline);
}

class ConvexRays {
public:
    using Wide = Vec3<double>;

    Wide apex;
    Wide facing; ///< The plane's normal.
    double curvature;
    InverseProjection<double> flat;
    Polygon<double> rim; ///< Round the glass that the pass must show.

    template <class T>
    ConvexRays(const PassCamera<T>& camera, const Glass<T>& glass)
        : apex(axes_of(camera.view) * (Wide(glass.origin) - Wide(camera.position()))),
          facing(glm::normalize(axes_of(camera.view) * Wide(camera.glass_plane.normal))),
          curvature(static_cast<double>(glass.curvature)),
          flat{Mat4<double>(camera.inverse.rays), Vec4<double>(camera.inverse.eye), {}, 1},
          rim(glass_in_outline(camera, glass)) {
        // A sliver needs some width for a fit.
        Rect<double> bounds = bounds_of(rim);
        const double width = glm::distance(bounds.low, bounds.high) / 4096 + 1e-7;
        rim = grown<double>(rim, {width, width}, bounds);
    }

    /// Its origin counts from the apex.
    [[nodiscard]] Result<Ray<double>> at(const Vec2<double>& ndc) const {
        const Ray<double> ray = ray_behind(flat, ndc);
        const auto mirrored = unit(ray.direction);
        if (!mirrored || glm::dot(*mirrored, facing) <= rounding<double>) return Outcome::field_too_wide;
        const Wide start = ray.origin - apex;
        const Wide on_plane = start - *mirrored * (glm::dot(facing, start) / glm::dot(facing, *mirrored));
        const auto onward = off_sphere({on_plane, glm::reflect(*mirrored, facing)}, facing, curvature);
        return onward && glm::dot(onward->direction, facing) < -greatest_dip ? Outcome::field_too_wide : onward;
    }

    /// Calls `visit(step, ndc, ray, weight)` at even steps along each edge of the rim, from 0 at its start. The weights
    /// add up to the rim's length. False if a ray is lost, or `visit` gives false.
    template <class Visit>
    [[nodiscard]] bool along_rim(Visit visit) const {
        constexpr int steps = 8;
        Vec2<double> from = rim[rim.size() - 1];
        for (const Vec2<double>& to : rim) {
            const double weight = glm::distance(from, to) / steps;
            for (int step = 0; step <= steps; ++step) {
                const Vec2<double> ndc = glm::mix(from, to, static_cast<double>(step) / steps);
                const Result<Ray<double>> ray = at(ndc);
                if (!ray || !visit(step, ndc, *ray, step % steps == 0 ? weight / 2 : weight)) return false;
            }
            from = to;
        }
        return true;
    }
};

/// The point with the least sum of squared distances to the rim's rays, from the apex, and their mean direction.
inline Result<Ray<double>> meeting_point(const ConvexRays& rays) {
    using Wide = Vec3<double>;
    const Result<Ray<double>> middle = rays.at(middle_of<double>(rays.rim));
    if (!middle) return middle;
    // Rays that are all but parallel do not say where they meet. They are drawn to the thin mirror's answer.
    const double height =
        std::abs(glm::dot(Vec4<double>(rays.facing, -glm::dot(rays.facing, rays.apex)), rays.flat.eye));
    const double depth = height / (rays.flat.eye.w + 2 * rays.curvature * height + tiny<double>);
    const Wide guess =
        point_along(*middle, -depth / greater(least_axial_cosine, glm::dot(middle->direction, rays.facing)));

    Mat3<double> squares(0);
    Wide pull(0);
    Wide axis(0);
    const bool all_kept =
        rays.along_rim([&](int /*step*/, const Vec2<double>& /*ndc*/, const Ray<double>& ray, double weight) {
            const Mat3<double> across =
                (Mat3<double>(1 + 1e-12) - glm::outerProduct(ray.direction, ray.direction)) * weight;
            squares += across;
            pull += (ray.origin - guess - ray.direction * glm::dot(ray.origin - guess, ray.direction)) * weight;
            axis += ray.direction * weight;
            return true;
        });
    const auto mean = all_kept ? unit(axis) : Outcome::field_too_wide;
    if (!mean) return Outcome::field_too_wide;
    const double trace = squares[0].x + squares[1].y + squares[2].z;
    const Wide point = guess + glm::inverse(squares / trace) * pull / trace;
    // Rays that mostly skim the plane meet before it, or leave it nothing to show.
    if (!(glm::dot(rays.facing, point) < -tiny<double>) || glm::dot(rays.facing, *mean) <= 0)
        return Outcome::field_too_wide;
    return Ray<double>{point, *mean};
}

/// The sums of a point's outer product with itself, times 1, x, y and x² + y² of where it should go.
using TransformSums = std::array<Mat3<double>, 4>;

/// The least-squares solution of the direct linear transform.
inline Mat3<double> solve_transform(const TransformSums& sums) {
    // Given the third row, the first two are linear in it. What they leave over is a quadratic form in that row.
    const Mat3<double> inverse = glm::inverse(sums[0]);
    const Mat3<double> left_over = sums[3] - sums[1] * inverse * sums[1] - sums[2] * inverse * sums[2];
    const Mat3<double> form = left_over / (sums[3][2].z + tiny<double>)+Mat3<double>(1e-9);
    const Vec3<double> third = glm::cross(form[0], form[1]) / glm::cross(form[0], form[1]).z;
    return glm::transpose(Mat3<double>(inverse * (sums[1] * third), inverse * (sums[2] * third), third));
}

/// From (NDC, 1) to the direction of the ray there, as nearly as a projective map can have it along the rim. The
/// errors are measured in the plane that is square to the unit `axis`.
inline Result<Mat3<double>> projective_fit(const ConvexRays& rays, const Vec3<double>& axis) {
    using Wide = Vec3<double>;
    const Wide right = glm::normalize(glm::cross(axis, std::abs(axis.y) < 0.7 ? Wide(0, 1, 0) : Wide(1, 0, 0)));
    const Mat3<double> axes(right, glm::cross(axis, right), axis);
    const Rect<double> bounds = bounds_of(rays.rim);
    const Vec2<double> zoom = 2.0 / (bounds.high - bounds.low);
    const Mat3<double> centered = zoom_matrix<double>(zoom, -(bounds.low + bounds.high) * zoom / 2.0);

    TransformSums sums{Mat3<double>(0), Mat3<double>(0), Mat3<double>(0), Mat3<double>(0)};
    const bool all_ahead =
        rays.along_rim([&](int /*step*/, const Vec2<double>& ndc, const Ray<double>& ray, double weight) {
            const Wide local = ray.direction * axes;
            if (local.z < least_axial_cosine) return false;
            const Vec2<double> tangent = Vec2<double>(local) / local.z;
            const Wide point = centered * Wide(ndc, 1);
            const Mat3<double> square = glm::outerProduct(point, point * weight);
            const Vec4<double> factors(1, tangent, glm::dot(tangent, tangent));
            for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += square * factors[static_cast<glm::length_t>(i)];
            return true;
        });
    if (!all_ahead) return Outcome::field_too_wide;

    return axes * solve_transform(sums) * centered;
}

} // namespace MIRRORCAM_NAMESPACE::detail
