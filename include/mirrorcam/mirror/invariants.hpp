#pragma once

#include "../camera/frame.hpp"
#include "../geometry/plane.hpp"

namespace MIRRORCAM_NAMESPACE {

/// What holds for every reflected camera. The last does not apply to Fit::window.
enum class Invariant : unsigned char {
    right_perpendicular_to_up,
    right_perpendicular_to_forward,
    up_perpendicular_to_forward,
    unit_axes,
    right_cross_up_is_back,
    positive_determinant,
    reflected_position,
    reflected_forward,
};

constexpr const char* describe(Invariant invariant) {
    switch (invariant) {
    case Invariant::right_perpendicular_to_up:
        return "right is perpendicular to up";
    case Invariant::right_perpendicular_to_forward:
        return "right is perpendicular to forward";
    case Invariant::up_perpendicular_to_forward:
        return "up is perpendicular to forward";
    case Invariant::unit_axes:
        return "right, up and forward have unit length";
    case Invariant::right_cross_up_is_back:
        return "cross(right, up) is back";
    case Invariant::positive_determinant:
        return "the determinant is positive";
    case Invariant::reflected_position:
        return "the position is the reflected source position";
    case Invariant::reflected_forward:
        return "forward is the reflected source forward";
    }
    return "no invariant";
}

template <class T>
struct InvariantCheck {
    Invariant invariant = Invariant::right_perpendicular_to_up;
    T error = 0; ///< A dot product or a distance, 0 at best. A determinant that fails gives its distance from 1.
    bool passed = false;
};

template <class T>
struct InvariantReport {
    std::array<InvariantCheck<T>, 8> checks; ///< In the order of Invariant.
    bool passed = false;                     ///< All eight.

    const InvariantCheck<T>& operator[](Invariant invariant) const {
        return checks[static_cast<std::size_t>(invariant)];
    }
};

/// Checks the world matrix of any reflected camera against its source's. The position's tolerance grows with the
/// size of the coordinates.
template <class T>
Result<InvariantReport<T>> check_invariants(const Mat4<T>& source_world, const Mat4<T>& reflected_world,
                                            const Plane<T>& plane,
                                            detail::Given<T> tolerance = 32 * detail::rounding<T>) {
    const auto source = frame_from_world(source_world);
    if (!source) return source.outcome();
    if (const Outcome fault = detail::check_camera_matrix(reflected_world); fault != Outcome::ok) return fault;
    if (!detail::is_usable_plane(plane)) return Outcome::invalid_mirror;
    if (!detail::usable(tolerance) || tolerance < 0) return Outcome::invalid_argument;

    const auto [right, up, back, position] = detail::columns_of(reflected_world);
    const auto stretch = [](const Vec3<T>& axis) { return std::abs(glm::length(axis) - 1); };
    const T determinant = glm::dot(glm::cross(right, up), back);
    const T coordinates = glm::length(source->position) + std::abs(plane.offset);

    InvariantReport<T> report{{}, true};
    bool finite = true;
    const auto record = [&](Invariant invariant, T error, T limit) {
        report.checks[static_cast<std::size_t>(invariant)] = {invariant, error, error <= limit};
        report.passed &= error <= limit;
        finite &= detail::all_finite(error);
    };
    record(Invariant::right_perpendicular_to_up, std::abs(glm::dot(right, up)), tolerance);
    record(Invariant::right_perpendicular_to_forward, std::abs(glm::dot(right, back)), tolerance);
    record(Invariant::up_perpendicular_to_forward, std::abs(glm::dot(up, back)), tolerance);
    record(Invariant::unit_axes, detail::greater(stretch(right), detail::greater(stretch(up), stretch(back))),
           tolerance);
    record(Invariant::right_cross_up_is_back, glm::distance(glm::cross(right, up), back), tolerance);
    record(Invariant::positive_determinant, determinant > 0 ? 0 : 1 - determinant, 0);
    record(Invariant::reflected_position, glm::distance(position, reflect_point(plane, source->position)),
           tolerance * coordinates);
    const auto unit_back = detail::unit(back);
    record(Invariant::reflected_forward, glm::distance(unit_back ? *unit_back : back, reflect_dir(plane, source->back)),
           tolerance);
    if (!finite) return Outcome::invalid_camera;
    return report;
}

} // namespace MIRRORCAM_NAMESPACE
