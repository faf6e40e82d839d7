#pragma once

#include "../mirror/view_options.hpp"
#include "contender.hpp"

// Which mirrors can share a pass, and whether that is cheaper.
namespace mirrorcam::detail {

template <class T, std::size_t Eyes>
bool are_coplanar(const Contender<T, Eyes>& a, const Contender<T, Eyes>& b) {
    // The first test only saves time.
    return std::abs(a.plane_distance - b.plane_distance) <= a.plane_error + b.plane_error &&
           lies_in(*b.glass, a.glass->origin, a.glass->normal);
}

inline bool can_share(const ViewOptions& a, const ViewOptions& b) {
    return a.fit != Fit::window && a.fit == b.fit && a.oblique_clip == b.oblique_clip &&
           a.clip_offset == b.clip_offset && a.max_distance == b.max_distance &&
           a.resolution_scale == b.resolution_scale && a.margin == b.margin && a.alignment == b.alignment &&
           size_of(room_of(a)) == size_of(room_of(b));
}

/// The one viewport that serves every eye.
template <class T, std::size_t Eyes>
Vec2<T> extent_of(const Contender<T, Eyes>& item, const ViewOptions& options) {
    Vec2<T> size(0);
    for (std::size_t eye = 0; eye < Eyes; ++eye) {
        if (is_seen_by(item, eye)) size = greater(size, item.bounds[eye].high - item.bounds[eye].low);
    }
    return size * static_cast<T>(options.resolution_scale) + static_cast<T>(2 * options.margin);
}

template <class T, std::size_t Eyes>
T texels_of(const Contender<T, Eyes>& item, const ViewOptions& options) {
    const Vec2<T> extent = extent_of(item, options);
    T texels = 0;
    for (std::size_t eye = 0; eye < Eyes; ++eye) texels += is_seen_by(item, eye) ? extent.x * extent.y : 0;
    return texels;
}

/// Whether its fixed target holds it at full resolution. Rounding out to whole pixels can add two.
template <class T, std::size_t Eyes>
bool fits_target(const Contender<T, Eyes>& item, const ViewOptions& options) {
    const Vec2<T> needed = extent_of(item, options) + 2 * static_cast<T>(options.resolution_scale);
    return lesser(needed, Vec2<T>(size_of(room_of(options)))) == needed;
}

/// Adds `other` to `group`, unless their one pass would waste more pixels than `pass_overhead`.
template <class T, std::size_t Eyes>
bool join_if_cheaper(Contender<T, Eyes>& group, const Contender<T, Eyes>& other, const ViewOptions& options,
                     T pass_overhead) {
    Contender<T, Eyes> joined = group;
    for (std::size_t eye = 0; eye < Eyes; ++eye) {
        if (!is_seen_by(other, eye)) continue;
        joined.bounds[eye] = is_seen_by(group, eye) ? united(group.bounds[eye], other.bounds[eye]) : other.bounds[eye];
    }
    joined.eye_mask |= other.eye_mask;
    // A screen fit takes a whole screen of the atlas, however little of it is drawn.
    const T waste = texels_of(joined, options) - texels_of(group, options) - texels_of(other, options);
    if (options.fit != Fit::screen && (waste > pass_overhead || !fits_target(joined, options))) return false;

    joined.rank = {group.rank.weight + other.rank.weight, lesser(group.rank.id, other.rank.id)};
    joined.members += other.members;
    joined.screen_area += other.screen_area;
    group = joined;
    return true;
}

} // namespace mirrorcam::detail
