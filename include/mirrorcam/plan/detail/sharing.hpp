#pragma once

#include "gather.hpp"
#include "tree.hpp"

// Which of the mirrors in one pass's view can share a pass, and whether that is cheaper.
namespace MIRRORCAM_NAMESPACE::detail {

/// A mirror's place in line. It is small, so that one sweep over a wall of tiles can rank enough for many passes.
template <class T>
struct Ticket {
    T standing; ///< Its weight; or, if it is too small for a pass of its own, a negative number in the same order.
    std::uint32_t mirror;
};

/// A mirror in view, and any that have joined it. Its numbers are those of the whole group.
template <class T, std::size_t Eyes>
struct Group {
    Rank<T> rank;
    Ticket<T> ticket;    ///< Of its first mirror.
    T screen_pixels = 0; ///< Of the main screen, in the eye that sees most of it.
    T width = 0;         ///< The sum of its mirrors' mean widths in texels, each in the eye that sees it widest.
    std::array<Rect<T>, Eyes> bounds; ///< In the pixels of each observer, or nowhere for one that does not see it.
};

template <class T, std::size_t Eyes>
bool is_worth_a_pass(const Group<T, Eyes>& group, const Budget& budget) {
    return group.screen_pixels >= static_cast<T>(budget.min_screen_area) && group.width >= least_width<T>;
}

template <class T, std::size_t Eyes>
T standing_of(const Group<T, Eyes>& group, const Budget& budget) {
    return is_worth_a_pass(group, budget) ? group.rank.weight : -1 / (group.rank.weight + tiny<T>);
}

/// A pass holds no more mirrors than this, so they are grouped this many at a time.
template <class T, std::size_t Eyes>
using Groups = ScratchList<Group<T, Eyes>, max_pass_mirrors>;

/// For each of the Groups, the index of the one that it has joined, or its own.
using Leaders = std::array<std::uint8_t, max_pass_mirrors>;

inline bool can_share(const ViewOptions& a, const ViewOptions& b) {
    return a.fit != Fit::window && a.fit == b.fit && a.oblique_clip == b.oblique_clip &&
           a.clip_offset == b.clip_offset && a.max_distance == b.max_distance &&
           a.resolution_scale == b.resolution_scale && a.margin == b.margin && a.alignment == b.alignment &&
           size_of(room_of(a)) == size_of(room_of(b));
}

/// The size of the one viewport that serves every eye and, as a depth, the number of eyes that draw into it.
template <class T, std::size_t Eyes>
Vec3<T> extent_of(const Group<T, Eyes>& group, const ViewOptions& options) {
    Vec3<T> extent(0);
    for (const Rect<T>& bounds : group.bounds) {
        if (bounds.low.x <= bounds.high.x) extent = {greater(Vec2<T>(extent), bounds.high - bounds.low), extent.z + 1};
    }
    return {Vec2<T>(extent) * static_cast<T>(options.resolution_scale) + static_cast<T>(2 * options.margin), extent.z};
}

/// Adds `other` to `group`, unless their one pass would waste more pixels than `pass_overhead`.
template <class T, std::size_t Eyes>
bool join_if_cheaper(Group<T, Eyes>& group, const Group<T, Eyes>& other, const ViewOptions& options, T pass_overhead) {
    Group<T, Eyes> joined = group;
    for (std::size_t eye = 0; eye < Eyes; ++eye) joined.bounds[eye] = united(group.bounds[eye], other.bounds[eye]);
    const auto texels = [](const Vec3<T>& extent) { return extent.x * extent.y * extent.z; };
    const Vec3<T> extent = extent_of(joined, options);
    const T waste = texels(extent) - texels(extent_of(group, options)) - texels(extent_of(other, options));
    // A fixed target must hold it at full resolution, and rounding out to whole pixels can add two.
    const Vec2<T> spare = Vec2<T>(size_of(room_of(options))) - Vec2<T>(extent) - 2 * T(options.resolution_scale);
    // A screen fit takes a whole screen of the atlas, however little of it is drawn.
    if (options.fit != Fit::screen && (waste > pass_overhead || lesser(spare.x, spare.y) < 0)) return false;

    joined.rank = {group.rank.weight + other.rank.weight, lesser(group.rank.id, other.rank.id)};
    joined.screen_pixels += other.screen_pixels;
    joined.width += other.width;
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
        const Glass<T>& glass = *scene.glass(groups[i].ticket.mirror);
        leaders[i] = static_cast<std::uint8_t>(i);
        distances[i] = std::abs(plane_of(glass).offset);
        errors[i] = 8 * rounding<T> * sum_of_magnitudes(glass.origin);
    }
    // A group that has grown may reach a mirror that it passed over.
    for (bool grew = true; std::exchange(grew, false);) {
        for (std::size_t i = 0; i < groups.size(); ++i) {
            if (leaders[i] != i) continue;
            const Glass<T>& glass = *scene.glass(groups[i].ticket.mirror);
            const ViewOptions& options = scene.settings(groups[i].ticket.mirror).options;
            for (std::size_t other = i + 1; other < groups.size(); ++other) {
                const std::uint32_t mirror = groups[other].ticket.mirror;
                if (leaders[other] == other && std::abs(distances[i] - distances[other]) <= errors[i] + errors[other] &&
                    lies_in(*scene.glass(mirror), glass.origin, glass.normal) &&
                    can_share(options, scene.settings(mirror).options) &&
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

} // namespace MIRRORCAM_NAMESPACE::detail
