#pragma once

#include "../../camera/detail/observer.hpp"
#include "past.hpp"

namespace MIRRORCAM_NAMESPACE::detail {

/// A pass that is looked through.
template <class T, std::size_t Eyes>
struct Look {
    std::optional<std::size_t> node; ///< None for the main pass.
    int bounces;                     ///< Of the mirrors in it.
    int max_bounces;                 ///< That the budget and the mirrors on the way allow.
    PassSet carries_on;              ///< Itself, among last frame's passes.
    float latch_margin;
    const Observers<T, Eyes>& observers;
};

/// How far a late pose may move the observer's picture, in its NDC. `margin` is in pixels of the main screen.
template <class T>
Vec2<T> latch_slack(const Observer<T>& observer, float margin) {
    return texels_in_ndc(static_cast<T>(margin) * observer.sampling.texels_per_pixel, observer.viewport);
}

/// Lets the observer see the glass that a late pose may bring in from the sides.
template <class T>
void widen(Observer<T>& observer, float margin) {
    const Vec2<T> slack = latch_slack(observer, margin);
    observer.drawn = {observer.drawn.low - slack, observer.drawn.high + slack};
}

} // namespace MIRRORCAM_NAMESPACE::detail
