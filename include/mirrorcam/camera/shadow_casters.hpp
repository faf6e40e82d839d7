#pragma once

#include "cull_volume.hpp"

namespace MIRRORCAM_NAMESPACE {
namespace detail {

template <class T>
using WidePlanes = ScratchList<Vec4<double>, CullVolume<T>::max_planes>;

/// Whether the line where two of the planes meet runs along the volume that they all bound.
template <class Planes>
bool share_an_edge(const Planes& planes, const Vec4<double>& a, const Vec4<double>& b) {
    constexpr double level = 1e-12;
    const Vec3<double> along = glm::cross(Vec3<double>(a), Vec3<double>(b));
    const double squared = glm::dot(along, along);
    if (squared <= level) return false;
    const Vec4<double> point(glm::cross(along, Vec3<double>(b) * a.w - Vec3<double>(a) * b.w) / squared, 1);
    double from = -unlimited<double>;
    double to = unlimited<double>;
    for (const Vec4<double>& plane : planes) {
        if (&plane == &a || &plane == &b) continue;
        const double height = glm::dot(plane, point);
        const double climb = glm::dot(Vec3<double>(plane), along);
        if (climb > level) from = greater(from, -height / climb);
        if (climb < -level) to = lesser(to, -height / climb);
        if (std::abs(climb) <= level && height < 0) return false;
    }
    return from < to;
}

} // namespace detail

/// The volume of all that can cast a shadow into `shown`, which includes what lies behind a mirror. `light` is a
/// position with w = 1, or the direction toward the light with w = 0.
template <class T>
CullVolume<T> shadow_casters(const CullVolume<T>& shown, const detail::Given<Vec4<T>>& light) {
    if (shown.outcome() != Outcome::ok) return shown;
    if (!detail::usable(light) || light.w < 0 || light == Vec4<T>(0)) return CullVolume<T>(Outcome::invalid_argument);
    detail::WidePlanes<T> planes;
    for (const Plane<T>& plane : shown.planes()) {
        if (detail::usable(plane.normal, plane.offset)) planes.push_back(Vec4<double>(detail::coefficients(plane)));
    }

    // The result is the hull of the volume and the light. A plane that finds no room only leaves the hull larger.
    typename CullVolume<T>::Planes hull;
    const auto add = [&hull](const Vec4<double>& coefficients) {
        const auto plane = detail::normalized_plane(coefficients);
        if (plane && std::abs(plane->offset) <= static_cast<double>(detail::huge<T>) &&
            hull.size() < CullVolume<T>::max_planes)
            hull.push_back({Vec3<T>(plane->normal), static_cast<T>(plane->offset)});
    };
    const auto at_light = [&light](const Vec4<double>& plane) { return glm::dot(plane, Vec4<double>(light)); };
    for (const Vec4<double>& kept : planes) {
        if (at_light(kept) >= 0) add(kept);
    }
    for (const Vec4<double>& kept : planes) {
        for (const Vec4<double>& crossed : planes) {
            // This plane runs through the light and an edge of the volume's silhouette.
            if (at_light(kept) > 0 && at_light(crossed) < 0 && detail::share_an_edge(planes, kept, crossed))
                add(crossed * at_light(kept) - kept * at_light(crossed));
        }
    }
    // A face that has no end has its edge at infinity.
    for (const Vec4<double>& crossed : planes) {
        if (light.w > 0 && at_light(crossed) < 0)
            add(crossed * static_cast<double>(light.w) - Vec4<double>(0, 0, 0, at_light(crossed)));
    }
    return CullVolume<T>(hull);
}

} // namespace MIRRORCAM_NAMESPACE
