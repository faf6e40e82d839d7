#pragma once

#include "gather.hpp"
#include "tree.hpp"

// Which of the mirrors in one pass's view can share a pass, and whether that is cheaper.
namespace mirrorcam::detail {

/// A mirror in view, and any that have joined it. Its numbers are those of the whole group.
template <class T, std::size_t Eyes>
struct Group {
    Rank<T> rank;
    std::uint32_t mirror = 0;
    std::uint32_t eye_mask = 0;       ///< The eyes that see it.
    T screen_pixels = 0;              ///< Of the main screen, in the eye that sees most of it.
    std::array<Rect<T>, Eyes> bounds; ///< In the pixels of each observer that sees it.
};

/// A pass holds no more mirrors than this, so they are grouped this many at a time.
template <class T, std::size_t Eyes>
using Groups = FixedList<Group<T, Eyes>, max_pass_mirrors>;

/// For each of the Groups, the index of the one that it has joined, or its own.
using Leaders = std::array<std::uint8_t, max_pass_mirrors>;

template <class T, std::size_t Eyes>
bool is_seen_by(const Group<T, Eyes>& group, std::size_t eye) {
    return (group.eye_mask >> eye & 1U) != 0;
}

inline bool can_share(const ViewOptions& a, const ViewOptions& b) {
    return a.fit != Fit::window && a.fit == b.fit && a.oblique_clip == b.oblique_clip &&
           a.clip_offset == b.clip_offset && a.max_distance == b.max_distance &&
           a.resolution_scale == b.resolution_scale && a.margin == b.margin && a.alignment == b.alignment &&
           size_of(room_of(a)) == size_of(room_of(b));
}

/// The one viewport that serves every eye.
template <class T, std::size_t Eyes>
Vec2<T> extent_of(const Group<T, Eyes>& group, const ViewOptions& options) {
    Vec2<T> size(0);
    for (std::size_t eye = 0; eye < Eyes; ++eye) {
        if (is_seen_by(group, eye)) size = greater(size, group.bounds[eye].high - group.bounds[eye].low);
    }
    return size * static_cast<T>(options.resolution_scale) + static_cast<T>(2 * options.margin);
}

template <class T, std::size_t Eyes>
T texels_of(const Group<T, Eyes>& group, const ViewOptions& options) {
    const Vec2<T> extent = extent_of(group, options);
    T texels = 0;
    for (std::size_t eye = 0; eye < Eyes; ++eye) texels += is_seen_by(group, eye) ? extent.x * extent.y : 0;
    return texels;
}

/// Whether its fixed target holds it at full resolution. Rounding out to whole pixels can add two.
template <class T, std::size_t Eyes>
bool fits_target(const Group<T, Eyes>& group, const ViewOptions& options) {
    const Vec2<T> needed = extent_of(group, options) + 2 * static_cast<T>(options.resolution_scale);
    return lesser(needed, Vec2<T>(size_of(room_of(options)))) == needed;
}

/// Adds `other` to `group`, unless their one pass would waste more pixels than `pass_overhead`.
template <class T, std::size_t Eyes>
bool join_if_cheaper(Group<T, Eyes>& group, const Group<T, Eyes>& other, const ViewOptions& options, T pass_overhead) {
    Group<T, Eyes> joined = group;
    for (std::size_t eye = 0; eye < Eyes; ++eye) {
        if (!is_seen_by(other, eye)) continue;
        joined.bounds[eye] = is_seen_by(group, eye) ? united(group.bounds[eye], other.bounds[eye]) : other.bounds[eye];
    }
    joined.eye_mask |= other.eye_mask;
    // A screen fit takes a whole screen of the atlas, however little of it is drawn.
    const T waste = texels_of(joined, options) - texels_of(group, options) - texels_of(other, options);
    if (options.fit != Fit::screen && (waste > pass_overhead || !fits_target(joined, options))) return false;

    joined.rank = {group.rank.weight + other.rank.weight, lesser(group.rank.id, other.rank.id)};
    joined.screen_pixels += other.screen_pixels;
    group = joined;
    return true;
}

/// Joins coplanar groups to better ones for as long as that saves pixels. They must be in order, best first.
template <class T, std::size_t Eyes, class Entry>
Leaders share_passes(const Scene<T, Eyes, Entry>& scene, Groups<T, Eyes>& groups) {
    Leaders leaders{};
    // Each plane's distance from the origin, with more error than lies_in allows, tells most pairs apart quickly.
    std::array<T, max_pass_mirrors> distances;
    std::array<T, max_pass_mirrors> errors;
    for (std::size_t i = 0; i < groups.size(); ++i) {
        const Glass<T>& glass = *scene.mirrors.glass(groups[i].mirror);
        leaders[i] = static_cast<std::uint8_t>(i);
        distances[i] = std::abs(plane_of(glass).offset);
        errors[i] = 8 * rounding<T> * sum_of_magnitudes(glass.origin);
    }
    // A group that has grown may reach a mirror that it passed over.
    for (bool grew = true; std::exchange(grew, false);) {
        for (std::size_t i = 0; i < groups.size(); ++i) {
            if (leaders[i] != i) continue;
            const Glass<T>& glass = *scene.mirrors.glass(groups[i].mirror);
            const ViewOptions& options = scene.mirrors.options(groups[i].mirror);
            for (std::size_t other = i + 1; other < groups.size(); ++other) {
                const std::uint32_t mirror = groups[other].mirror;
                if (leaders[other] == other && std::abs(distances[i] - distances[other]) <= errors[i] + errors[other] &&
                    lies_in(*scene.mirrors.glass(mirror), glass.origin, glass.normal) &&
                    can_share(options, scene.mirrors.options(mirror)) &&
                    join_if_cheaper(groups[i], groups[other], options, static_cast<T>(scene.budget.pass_overhead))) {
                    leaders[other] = leaders[i];
                    grew = true;
                }
            }
        }
    }
    for (std::size_t i = 0; i < groups.size(); ++i) leaders[i] = leaders[leaders[i]];
    return leaders;
}

} // namespace mirrorcam::detail
