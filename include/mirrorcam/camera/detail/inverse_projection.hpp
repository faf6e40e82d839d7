#pragma once

#include "../../geometry/polygon.hpp"
#include "../../geometry/ray.hpp"
#include "../clip_space.hpp"

namespace MIRRORCAM_NAMESPACE::detail {

/// A projection read backward, as the bundle of rays behind its pixels. The homogeneous view-space points
///
///     u * per_x + v * per_y + center + t * eye
///
/// all land on NDC (u, v) with w = 1. The bundle comes from the x, y and w rows alone, so a distant, infinite or
/// oblique depth row costs it no precision, and an orthographic eye is only a point at infinity.
template <class T>
struct InverseProjection {
    Mat4<T> rays; ///< Its rows are per_x, per_y, center and eye, so that one product with a plane meets all four.
    Vec4<T> eye;
    DepthPlanes<T> depth;
    T handedness; ///< 1 if a face that is anticlockwise to the eye is anticlockwise in NDC, else -1.
};

/// A plane as a projection's rays meet it. Along the ray through (u, v), the plane's value is
///
///     value_at(line(), (u, v)) + t * at_eye()
template <class T>
struct ProjectedPlane {
    Vec4<T> values;

    [[nodiscard]] Line<T> line() const { return Line<T>(values); }
    [[nodiscard]] T at_eye() const { return values.w; }
};

template <class T>
Vec3<T> xyw(const Vec4<T>& clip) {
    return {clip.x, clip.y, clip.w};
}

/// The size of the terms of dot(cross(a, b), c).
template <class T>
T determinant_size(const Vec3<T>& a, const Vec3<T>& b, const Vec3<T>& c) {
    return (std::abs(a.y * b.z) + std::abs(a.z * b.y)) * std::abs(c.x) +
           (std::abs(a.z * b.x) + std::abs(a.x * b.z)) * std::abs(c.y) +
           (std::abs(a.x * b.y) + std::abs(a.y * b.x)) * std::abs(c.z);
}

/// Whether the eye is at the origin and the screen's axes are the view's, as in nearly every perspective.
template <class T>
bool is_pinhole(const Mat4<T>& p) {
    const T strays = std::abs(p[0].y) + std::abs(p[0].w) + std::abs(p[1].x) + std::abs(p[1].w) + std::abs(p[3].x) +
                     std::abs(p[3].y) + std::abs(p[3].w);
    return strays <= 0;
}

/// The same result as invert_rows, without the terms that are zero in a pinhole. False if the rows are singular.
template <class T>
bool invert_pinhole(const Mat4<T>& p, InverseProjection<T>& inverse) {
    // Large rows can hide a vanishing one in the determinant, so each is tested.
    if (lesser(std::abs(p[0].x), lesser(std::abs(p[1].y), std::abs(p[2].w))) < 1 / huge<T>) return false;
    const T determinant = p[0].x * p[1].y * p[2].w;
    const Vec3<T> diagonal(1 / p[0].x, 1 / p[1].y, 1 / p[2].w);
    inverse.rays = {Vec4<T>(diagonal.x, 0, -p[2].x * diagonal.x * diagonal.z, 0),
                    Vec4<T>(0, diagonal.y, -p[2].y * diagonal.y * diagonal.z, 0), Vec4<T>(0, 0, diagonal.z, 0),
                    Vec4<T>(0, 0, 0, 1)};
    inverse.eye = {0, 0, 0, 1};
    inverse.handedness = std::copysign(T(1), -determinant);
    return true;
}

/// Finds the rays from the x, y and w rows, unless those are singular. The eye may come out negated, and the
/// handedness with it.
template <class T>
MIRRORCAM_NOINLINE bool invert_rows(const Mat4<T>& projection, InverseProjection<T>& inverse) {
    // Three rows leave one of four coordinates free: w when the eye is near the origin, z when it is far along Z.
    const Vec3<T> x = xyw(projection[0]);
    const Vec3<T> y = xyw(projection[1]);
    const Vec3<T> z = xyw(projection[2]);
    const Vec3<T> w = xyw(projection[3]);
    const Vec3<T> normal = glm::cross(x, y);
    const bool distant_eye = std::abs(glm::dot(normal, w)) > std::abs(glm::dot(normal, z));
    const Vec3<T> solved = distant_eye ? w : z;
    const Vec3<T> left_free = distant_eye ? z : w;
    const T determinant = glm::dot(normal, solved);
    if (std::abs(determinant) <= rounding<T> * determinant_size(x, y, solved) + tiny<T>) return false;

    const T scale = 1 / determinant;
    const auto coordinate = [&](const Vec3<T>& from_clip) {
        return Vec4<T>(from_clip, -glm::dot(from_clip, left_free));
    };
    const Vec4<T> to_solved = coordinate(normal * scale);
    const Vec4<T> to_free(0, 0, 0, 1);
    inverse.rays = {coordinate(glm::cross(y, solved) * scale), coordinate(glm::cross(solved, x) * scale),
                    distant_eye ? to_free : to_solved, distant_eye ? to_solved : to_free};
    if (!usable(inverse.rays)) return false;
    inverse.eye = row(inverse.rays, 3);
    inverse.handedness = sign_of(distant_eye ? determinant : -determinant);

    // At the eye, clip z is all that is left of the determinant.
    const Vec4<T> z_row = row(projection, 2);
    const T noise = rounding<T> * (dot_size(z_row, inverse.eye) + dot_size(row(projection, 3), inverse.eye));
    return std::abs(glm::dot(z_row, inverse.eye)) > noise && (inverse.eye.w != 0 || inverse.rays[3].z > 0);
}

template <class T>
Outcome invert_projection(const Mat4<T>& projection, ClipSpace clip, InverseProjection<T>& inverse) {
    if (!usable(projection)) return Outcome::invalid_projection;
    const bool regular =
        is_pinhole(projection) ? invert_pinhole(projection, inverse) : invert_rows(projection, inverse);
    if (!regular) return Outcome::invalid_projection;

    // The eye is inside the far plane, which fixes its sign.
    inverse.depth = depth_planes(projection, clip);
    const T inside_far = sum_of_lanes(lanes(inverse.depth.far_plane) * lanes(inverse.eye));
    if (!(std::abs(inside_far) > tiny<T>)) return Outcome::invalid_projection;
    if (inside_far < 0) {
        inverse.eye = -inverse.eye;
        for (glm::length_t column = 0; column < 4; ++column) inverse.rays[column].w = inverse.eye[column];
        inverse.handedness = -inverse.handedness;
    }
    return inverse.eye.w < 0 ? Outcome::invalid_depth_direction : Outcome::ok;
}

template <class T>
Result<InverseProjection<T>> inverse_of(const Mat4<T>& projection, ClipSpace clip) {
    return filled<InverseProjection<T>>(
        [&](InverseProjection<T>& inverse) { return invert_projection(projection, clip, inverse); });
}

/// The rays of a projection whose NDC x and y have since been scaled and then shifted.
template <class T>
Mat4<T> remapped_rays(const Mat4<T>& rays, const Vec2<T>& scale, const Vec2<T>& shift) {
    const Lanes<T> divisor{scale.x, scale.y, 1, 1};
    const Lanes<T> per_x{0, 0, shift.x, 0};
    const Lanes<T> per_y{0, 0, shift.y, 0};
    const auto remap = [&](const Vec4<T>& column) {
        const Lanes<T> scaled = lanes(column) / divisor;
        return to_vec4(scaled - (per_x * scaled[0] + per_y * scaled[1]));
    };
    return {remap(rays[0]), remap(rays[1]), remap(rays[2]), remap(rays[3])};
}

template <class T>
bool is_perspective(const InverseProjection<T>& inverse) {
    return inverse.eye.w > 0;
}

/// `plane` is in view space.
template <class T>
ProjectedPlane<T> project_plane(const InverseProjection<T>& inverse, const Vec4<T>& plane) {
    return {to_vec4(lanes(times_direction(inverse.rays, plane)) + lanes(inverse.rays[3]) * plane.w)};
}

/// The value of `plane` where each ray meets `surface`, over clip w. The eye must be off the surface.
template <class T>
Line<T> value_on(const ProjectedPlane<T>& surface, const ProjectedPlane<T>& plane) {
    return Line<T>(to_vec4(lanes(plane.values) - lanes(surface.values) * (plane.at_eye() / surface.at_eye())));
}

/// Some homogeneous point on the ray through `ndc`.
template <class T>
Vec4<T> point_behind(const InverseProjection<T>& inverse, const Vec2<T>& ndc) {
    return row(inverse.rays, 0) * ndc.x + row(inverse.rays, 1) * ndc.y + row(inverse.rays, 2);
}

/// Where the ray through `ndc` meets `surface`. Its w is 0 at infinity, and negative if the ray goes away from it.
template <class T>
Vec4<T> point_on(const InverseProjection<T>& inverse, const ProjectedPlane<T>& surface, const Vec2<T>& ndc) {
    return point_behind(inverse, ndc) - inverse.eye * (value_at(surface.line(), ndc) / surface.at_eye());
}

template <class T>
Result<Vec3<T>> finite_point(const Vec4<T>& homogeneous) {
    if (homogeneous.w <= tiny<T>) return Outcome::at_infinity;
    return finite_or(Outcome::at_infinity, Vec3<T>(homogeneous) / homogeneous.w);
}

/// The view-space ray through `ndc`: from the eye, or from z = 0 when orthographic. Its direction is not normalised.
template <class T>
Ray<T> ray_behind(const InverseProjection<T>& inverse, const Vec2<T>& ndc) {
    const Vec4<T> point = point_behind(inverse, ndc);
    const Vec4<T>& origin = is_perspective(inverse) ? inverse.eye : point;
    return {Vec3<T>(origin) / origin.w, Vec3<T>(point) * inverse.eye.w - Vec3<T>(inverse.eye) * point.w};
}

/// The view-space z of a step forward: -1, or 1 for a left-handed projection.
template <class T>
T forward_z(const InverseProjection<T>& inverse) {
    return sign_of(inverse.rays[2].z * inverse.eye.w - inverse.eye.z * inverse.rays[3].z);
}

} // namespace MIRRORCAM_NAMESPACE::detail
