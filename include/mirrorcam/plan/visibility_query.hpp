#pragma once

#include "../geometry/numbers.hpp"

namespace MIRRORCAM_NAMESPACE {

/// What a planner asks the caller's filter: may this mirror be seen in this view? False leaves it out of that view.
struct VisibilityQuery {
    std::size_t mirror = 0; ///< An index into the range of mirrors.
    /// The mirror that the view looks through. None for the main pass. Where mirrors share a pass, the filter is asked
    /// for each in turn, and one yes is enough.
    std::optional<std::size_t> seen_in;
    std::optional<std::uint64_t> pass_id; ///< The view's Pass::id. None for the main pass.
    int bounces = 1;                      ///< What the mirror's own pass would have: 1 in the main pass.
    /// Where the view's sight starts: at the camera, just before the glass of `seen_in`, or just past a portal's exit.
    Vec3<double> origin{0, 0, 0};
};

} // namespace MIRRORCAM_NAMESPACE
