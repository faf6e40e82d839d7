#pragma once

#include "gather.hpp"

// Which of the mirrors in one pass's view can share a pass, and whether that is cheaper.
namespace MIRRORCAM_NAMESPACE::detail {

/// A mirror's place in line. It is small, so that one sweep over a wall of tiles can rank enough for many passes.
template <class T>
struct Ticket {
    /// Its weight. If it is too small for a pass of its own, a negative number in the same order. If it holds a place,
    /// more than any weight, and the same as for those that shared its pass.
    T standing;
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
    Past past;
};

/// Glass that was too small must grow a tenth past the limit, so that a sway does not bring it in and out.
template <class T, std::size_t Eyes>
bool is_worth_a_pass(const Group<T, Eyes>& group, const Budget& budget) {
    const T least_area = static_cast<T>(budget.min_screen_area) * (group.past.is_waiting() ? T(1.1) : T(1));
    return group.screen_pixels >= least_area && group.width >= least_width<T>;
}

template <class T, std::size_t Eyes>
Ticket<T> ticket_of(const Group<T, Eyes>& group, std::uint32_t mirror, const Budget& budget) {
    const T weight = group.rank.weight;
    if (group.past.holds_a_place()) return {unlimited<T> / static_cast<T>(2 + group.past.first_node), mirror};
    return {is_worth_a_pass(group, budget) ? weight : -1 / (weight + tiny<T>), mirror};
}

/// To take an incumbent's pass, glass must be a quarter larger and four texels wider. A sway makes neither difference.
template <class T, std::size_t Eyes>
Rank<T> rank_of(const Group<T, Eyes>& group) {
    if (!group.past.is_incumbent()) return group.rank;
    return {group.rank.weight * (T(1.25) + 4 / greater(least_width<T>, group.width)), group.rank.id};
}

/// A pass holds no more mirrors than this, so they are grouped this many at a time.
template <class T, std::size_t Eyes>
using Groups = ScratchList<Group<T, Eyes>, max_pass_mirrors>;

/// For each of the Groups, the index of the one that it has joined, or its own.
using Leaders = std::array<std::uint8_t, max_pass_mirrors>;

inline bool ask_the_same(const ViewOptions& a, const ViewOptions& b) {
    return a.fit == b.fit && a.oblique_clip == b.oblique_clip && a.clip_offset == b.clip_offset &&
           a.max_distance == b.max_distance && a.resolution_scale == b.resolution_scale && a.margin == b.margin &&
           a.alignment == b.alignment && size_of(room_of(a)) == size_of(room_of(b));
}

template <class T>
bool ask_the_same(const SceneMirror<T>& a, const SceneMirror<T>& b) {
    return ask_the_same(a.options, b.options) && a.min_resolution_scale == b.min_resolution_scale &&
           a.max_bounces == b.max_bounces && a.shows == b.shows && a.redraw_interval == b.redraw_interval;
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

/// How many pixels two groups may waste by sharing a pass of `texels`. Those that shared one before may waste an eighth
/// more; or any number if no pass was spare, since parting would drop one of them with no fade.
template <class T, std::size_t Eyes, class Entry>
T waste_allowed(const Scene<T, Eyes, Entry>& scene, const Past& a, const Past& b, T texels) {
    const T overhead = static_cast<T>(scene.budget.pass_overhead);
    if ((a.passes & b.passes) == 0) return overhead;
    return scene.history->was_full() ? unlimited<T> : overhead + (overhead / 8 + texels / 8);
}

/// Adds `other` to `group`, unless their one pass would waste too many pixels.
template <class T, std::size_t Eyes, class Entry>
bool join_if_cheaper(const Scene<T, Eyes, Entry>& scene, Group<T, Eyes>& group, const Group<T, Eyes>& other) {
    const ViewOptions& options = scene.settings(group.ticket.mirror).options;
    Group<T, Eyes> joined = group;
    for (std::size_t eye = 0; eye < Eyes; ++eye) joined.bounds[eye] = united(group.bounds[eye], other.bounds[eye]);
    const auto texels = [](const Vec3<T>& extent) { return extent.x * extent.y * extent.z; };
    const Vec3<T> extent = extent_of(joined, options);
    const T waste = texels(extent) - texels(extent_of(group, options)) - texels(extent_of(other, options));
    // A fixed target must hold it at full resolution, and rounding out to whole pixels can add two.
    const Vec2<T> spare = Vec2<T>(size_of(room_of(options))) - Vec2<T>(extent) - 2 * T(options.resolution_scale);
    // A screen fit takes a whole screen of the atlas, however little of it is drawn.
    const bool wasteful = waste > waste_allowed(scene, group.past, other.past, texels(extent));
    if (options.fit != Fit::screen && (wasteful || lesser(spare.x, spare.y) < 0)) return false;

    joined.rank = {group.rank.weight + other.rank.weight, lesser(group.rank.id, other.rank.id)};
    joined.screen_pixels += other.screen_pixels;
    joined.width += other.width;
    // A pass goes by its least id, and carries on the one that had that id.
    joined.past = other.rank.id < group.rank.id ? united(other.past, group.past) : united(group.past, other.past);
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
            const SceneMirror<T>& settings = scene.settings(groups[i].ticket.mirror);
            if (leaders[i] != i || settings.options.fit == Fit::window) continue;
            const Glass<T>& glass = *scene.glass(groups[i].ticket.mirror);
            for (std::size_t other = i + 1; other < groups.size(); ++other) {
                const std::uint32_t mirror = groups[other].ticket.mirror;
                if (leaders[other] == other && std::abs(distances[i] - distances[other]) <= errors[i] + errors[other] &&
                    lies_in(*scene.glass(mirror), glass.origin, glass.normal) &&
                    ask_the_same(settings, scene.settings(mirror)) && fade_alike(groups[i].past, groups[other].past) &&
                    join_if_cheaper(scene, groups[i], groups[other])) {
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
