#pragma once

#include "../geometry/fixed_list.hpp"
#include "detail/visibility/wall.hpp"

#include <iterator>

namespace MIRRORCAM_NAMESPACE {

template <class T>
class Occluder;

namespace detail {
template <class T>
const Result<Wall<T>>& wall_of(const Occluder<T>& occluder);
} // namespace detail

/// A flat part of a wall, a floor or anything else that hides glass. It is opaque from both sides, and must lie on or
/// inside what the engine draws.
template <class T>
class Occluder {
public:
    /// An invalid occluder, to fill arrays with.
    Occluder() = default;

    /// The parallelogram with these three world corners. One with no area is valid, and hides nothing.
    static Occluder from_corners(const Vec3<T>& bottom_left, const Vec3<T>& bottom_right, const Vec3<T>& top_left) {
        Occluder occluder;
        if (detail::usable(bottom_left, bottom_right, top_left))
            occluder.wall_ = detail::wall_along(bottom_left, bottom_right - bottom_left, top_left - bottom_left);
        return occluder;
    }

    /// `ok` or `invalid_occluder`. An invalid one hides nothing.
    [[nodiscard]] Outcome outcome() const { return wall_.outcome(); }

private:
    friend const Result<detail::Wall<T>>& detail::wall_of<T>(const Occluder& occluder);

    Result<detail::Wall<T>> wall_ = Outcome::invalid_occluder;
};

template <class T>
const Result<detail::Wall<T>>& detail::wall_of(const Occluder<T>& occluder) {
    return occluder.wall_;
}

namespace detail {

/// The caller's occluders, which may be the bases of larger structs.
template <class T>
struct OccluderSpan {
    StridedSpan<Occluder<T>> items;
    std::size_t count = 0;

    const Result<Wall<T>>& operator[](std::size_t index) const { return wall_of(items[index]); }

    [[nodiscard]] std::optional<std::size_t> first_invalid() const {
        for (std::size_t index = 0; index < count; ++index) {
            if (!(*this)[index]) return index;
        }
        return std::nullopt;
    }
};

template <class T>
using NoOccluders = std::array<Occluder<T>, 0>;

/// Keeps an overload to contiguous ranges of occluders.
template <class T, class Range>
using IfOccluders =
    std::enable_if_t<std::is_convertible_v<decltype(std::data(std::declval<const Range&>())), const Occluder<T>*>>;

} // namespace detail
} // namespace MIRRORCAM_NAMESPACE
