#pragma once

#include "../geometry/numbers.hpp"

namespace MIRRORCAM_NAMESPACE {

/// A position about the origin.
template <class T>
struct Orbit {
    T radius = 0;
    T azimuth = 0;   ///< About +Y: 0 at +Z, growing toward +X.
    T elevation = 0; ///< Above the XZ plane.
};

/// The radius must not be negative.
template <class T>
Result<Vec3<T>> orbit_to_position(const Orbit<T>& orbit) {
    if (!detail::usable(orbit.radius, orbit.azimuth, orbit.elevation) || orbit.radius < 0) {
        return Outcome::invalid_argument;
    }
    const T level = std::cos(orbit.elevation);
    return Vec3<T>(level * std::sin(orbit.azimuth), std::sin(orbit.elevation), level * std::cos(orbit.azimuth)) *
           orbit.radius;
}

/// The azimuth is within ±pi, and 0 at the poles. The origin gives all zeros.
template <class T>
Result<Orbit<T>> orbit_from_position(const Vec3<T>& position) {
    if (!detail::usable(position)) return Outcome::invalid_argument;
    const T level = std::hypot(position.x, position.z);
    const T radius = std::hypot(level, position.y);
    const bool at_pole = level <= radius * detail::rounding<T>;
    return Orbit<T>{radius, at_pole ? 0 : std::atan2(position.x, position.z), std::atan2(position.y, level)};
}

} // namespace MIRRORCAM_NAMESPACE
