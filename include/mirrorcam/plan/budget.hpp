#pragma once

#include "../mirror/view_options.hpp"

namespace MIRRORCAM_NAMESPACE {

/// The most passes that a plan can hold, and so the most bounces.
inline constexpr int max_plan_passes = 32;

/// What the passes draw into.
enum class Targets : unsigned char {
    atlas,    ///< Parts of two layers.
    layers,   ///< The corner of a layer each, out of max_passes layers.
    textures, ///< The whole of a texture each, of its views' target_size.
};

struct Budget {
    int max_passes = 8;
    int max_bounces = 2;
    /// Of one layer, or of the largest texture. An atlas has two layers for each eye, or one if max_bounces is 1.
    glm::uvec2 atlas_size{4096, 4096};
    /// Over all passes: each viewport's area, once for each eye that sees it.
    std::uint64_t max_pixels = unlimited<std::uint64_t>;
    /// A pass whose glass covers fewer pixels of the main screen is not drawn.
    float min_screen_area = 0;
    /// How far the resolution may fall before a mirror is dropped, from 1/1024 to 1.
    float min_resolution_scale = 0.0625F;
    /// What a pass costs beyond its pixels, in pixels. Coplanar mirrors share a pass if that wastes no more than this.
    float pass_overhead = 65536;
    Targets targets = Targets::atlas;
    /// By how many pixels of the main screen Planner::latch may move the picture, from 0 to 1024.
    float latch_margin = 0;
};

namespace detail {

inline bool is_valid(const Budget& budget) {
    return budget.max_passes >= 0 && budget.max_passes <= max_plan_passes && budget.max_bounces >= 0 &&
           budget.max_bounces <= max_plan_passes && is_viewport_size(budget.atlas_size) &&
           all_finite(budget.min_screen_area, budget.min_resolution_scale, budget.pass_overhead, budget.latch_margin) &&
           budget.min_screen_area >= 0 && budget.min_resolution_scale >= min_texel_scale &&
           budget.min_resolution_scale <= 1 && budget.pass_overhead >= 0 && budget.targets <= Targets::textures &&
           budget.latch_margin >= 0 && budget.latch_margin <= 1024;
}

} // namespace detail
} // namespace MIRRORCAM_NAMESPACE
