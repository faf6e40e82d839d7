#pragma once

#include "../mirror/view_options.hpp"

namespace MIRRORCAM_NAMESPACE {

/// The most passes that a plan can hold, and so the most bounces.
inline constexpr int max_plan_passes = 32;
/// The most mirrors that can share a pass.
inline constexpr int max_pass_mirrors = 128;

struct Budget {
    int max_passes = 8;
    int max_bounces = 2;
    /// Of one layer. The engine keeps two layers for each eye, or one if max_bounces is 1.
    glm::uvec2 atlas_size{4096, 4096};
    /// Over all passes: each viewport's area, once for each eye that sees it.
    std::uint64_t max_pixels = unlimited<std::uint64_t>;
    /// A pass whose glass covers fewer pixels of the main screen is not drawn.
    float min_screen_area = 0;
    /// How far the resolution may fall before a mirror is dropped, from 1/1024 to 1.
    float min_resolution_scale = 0.0625F;
    /// What a pass costs beyond its pixels, in pixels. Coplanar mirrors share a pass if that wastes no more than this.
    float pass_overhead = 65536;
};

namespace detail {

inline bool is_valid(const Budget& budget) {
    return budget.max_passes >= 0 && budget.max_passes <= max_plan_passes && budget.max_bounces >= 0 &&
           budget.max_bounces <= max_plan_passes && is_viewport_size(budget.atlas_size) &&
           all_finite(budget.min_screen_area, budget.min_resolution_scale, budget.pass_overhead) &&
           budget.min_screen_area >= 0 && budget.min_resolution_scale >= least_resolution_scale &&
           budget.min_resolution_scale <= 1 && budget.pass_overhead >= 0;
}

} // namespace detail
} // namespace MIRRORCAM_NAMESPACE
