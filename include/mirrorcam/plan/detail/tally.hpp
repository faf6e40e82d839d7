#pragma once

#include "../frame_plan.hpp"

namespace MIRRORCAM_NAMESPACE::detail {

/// What became of the mirrors, for the caller. `parent` is the pass that sees them, or none for the main pass.
struct Tally {
    Outcome* outcomes = nullptr; ///< The caller's, one for each mirror as the main pass sees it, or null.
    DroppedMirrors dropped = {};

    void note(std::optional<std::size_t> parent, std::uint32_t mirror, Outcome outcome) const {
        if (!parent && outcomes != nullptr) outcomes[mirror] = outcome;
    }

    /// Notes the outcome, and counts it if the mirror is in view or invalid.
    void record(std::optional<std::size_t> parent, std::uint32_t mirror, Outcome outcome) {
        note(parent, mirror, outcome);
        dropped.too_small += outcome == Outcome::too_small ? 1U : 0U;
        dropped.over_pass_budget += outcome == Outcome::over_pass_budget ? 1U : 0U;
        dropped.over_bounce_budget += outcome == Outcome::over_bounce_budget ? 1U : 0U;
        dropped.over_pixel_budget += outcome == Outcome::over_pixel_budget ? 1U : 0U;
        dropped.invalid += !parent && is_invalid(outcome) ? 1U : 0U;
    }

    template <class Node>
    void record_all(const Node& node, Outcome outcome) {
        for (const std::uint32_t mirror : node.mirrors) record(node.parent, mirror, outcome);
    }
};

} // namespace MIRRORCAM_NAMESPACE::detail
