#pragma once

#include "../../geometry/ray.hpp"

// Rays off convex glass. Its sphere lies behind its plane, and touches that at the apex: the middle of the outline's
// bounds. The work is in double, since a nearly flat sphere leaves small differences.
namespace MIRRORCAM_NAMESPACE::detail {

/// The sphere's normal where a ray with a unit `direction` meets it, or comes nearest to it. `from_center` is a point
/// of the ray less the centre, in radii. The normal of a ray that misses is longer than 1.
inline Vec3<double> sphere_normal(const Vec3<double>& from_center, const Vec3<double>& direction) {
    const Vec3<double> aside = from_center - direction * glm::dot(from_center, direction);
    return aside - direction * std::sqrt(greater(0.0, 1 - glm::dot(aside, aside)));
}

/// The reflection of a ray that starts on the plane, with a unit direction. Both origins count from the apex. `facing`
/// is the plane's normal on the ray's side, and `curvature` is 1 over the radius.
inline Result<Ray<double>> off_sphere(const Ray<double>& ray, const Vec3<double>& facing, double curvature) {
    const Vec3<double> tilt = ray.origin * curvature;
    const double closing = -glm::dot(facing + tilt, ray.direction);
    if (closing <= glm::length(tilt)) return Outcome::field_too_wide;
    const Vec3<double> normal = sphere_normal(facing + tilt, ray.direction);
    const double distance = glm::dot(tilt, ray.origin) / (closing - glm::dot(normal, ray.direction));
    return Ray<double>{point_along(ray, distance), glm::reflect(ray.direction, normal)};
}

} // namespace MIRRORCAM_NAMESPACE::detail
