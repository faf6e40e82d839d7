#pragma once

#include "catch.hpp"
#include "ray_oracle.hpp"

// What the ray oracle's findings must be.
namespace support {

/// 0.05 texel in float and 1e-6 in double.
template <class T>
inline constexpr double texel_tolerance = std::is_same_v<T, float> ? 0.05 : 1e-6;

/// What every fit owes. The caller checks the texel errors, whose limits depend on the fit.
inline void check_nothing_lost(const Findings& findings, int least_rays) {
    CHECK(findings.rays >= least_rays);
    CHECK(findings.missing_views == 0);
    CHECK(findings.outside_depth_range == 0);
    CHECK(findings.out_of_order == 0);
    CHECK(findings.culled == 0);
    CHECK(findings.not_clipped == 0);
}

template <class T>
void check_pixel_exact(const Findings& findings, int least_rays) {
    check_nothing_lost(findings, least_rays);
    CHECK(findings.misplaced <= texel_tolerance<T>);
    CHECK(findings.off_centre <= texel_tolerance<T>);
    CHECK(findings.clamped <= texel_tolerance<T>);
}

/// For views whose texels are not the source's pixels.
template <class T>
void check_resampled(const Findings& findings, int least_rays) {
    check_nothing_lost(findings, least_rays);
    CHECK(findings.misplaced <= texel_tolerance<T>);
    // A sample can fall anywhere in the outermost texel, and is then clamped to its centre.
    CHECK(findings.clamped <= 0.5 + texel_tolerance<T>);
}

} // namespace support
