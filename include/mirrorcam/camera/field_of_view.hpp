#pragma once

#include "../geometry/numbers.hpp"

namespace MIRRORCAM_NAMESPACE {

/// Half the width and height of the view at `distance`. The angle is between 0 and pi; `aspect` is width / height.
template <class T>
Result<Vec2<T>> half_extents(T vertical_fov, detail::Given<T> aspect, detail::Given<T> distance) {
    if (!detail::usable(vertical_fov, aspect, distance) || vertical_fov <= 0 || vertical_fov >= detail::pi<T> ||
        aspect <= 0 || distance < 0) {
        return Outcome::invalid_argument;
    }
    const T half_height = std::tan(vertical_fov / 2) * distance;
    return detail::finite_or(Outcome::invalid_argument, Vec2<T>(half_height * aspect, half_height));
}

template <class T>
Result<T> horizontal_fov(T vertical, detail::Given<T> aspect) {
    const auto half = half_extents(vertical, aspect, 1);
    if (!half) return half.outcome();
    return 2 * std::atan(half->x);
}

template <class T>
Result<T> vertical_fov(T horizontal, detail::Given<T> aspect) {
    if (!detail::usable(aspect) || aspect <= detail::tiny<T>) return Outcome::invalid_argument;
    return horizontal_fov(horizontal, 1 / aspect);
}

} // namespace MIRRORCAM_NAMESPACE
