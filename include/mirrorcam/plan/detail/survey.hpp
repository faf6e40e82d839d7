#pragma once

#include "broad_phase.hpp"
#include "pass_footprint.hpp"
#include "sharing.hpp"
#include "tally.hpp"

// Finds the mirrors that one pass sees, and hands them out best first.
namespace MIRRORCAM_NAMESPACE::detail {

template <class T>
Outcome why_unseen(const Observer<T>& observer, const Glass<T>& glass) {
    return eye_height(observer, glass) == 0 ? Outcome::behind_mirror : Outcome::out_of_view;
}

/// Adds what one eye sees of a group's one mirror.
template <class T, std::size_t Eyes>
void add_footprint(Group<T, Eyes>& group, std::size_t eye, const Observer<T>& observer, const Footprint<T>& footprint) {
    const Vec2<T> texels = texels_per_ndc(observer);
    const T area = area_of(footprint.outline);
    const T pixels = (area - footprint.hidden_area) * observer.sampling.pixels_per_area;
    group.width = greater(group.width, mean_width(area, footprint.bounds, texels));
    group.bounds[eye] = Rect<T>{footprint.bounds.low * texels, footprint.bounds.high * texels};
    group.screen_pixels = greater(group.screen_pixels, pixels);
}

/// Ranks a group of one mirror, and looks up its past.
template <class T, std::size_t Eyes, class Entry>
void enter(const Scene<T, Eyes, Entry>& scene, const Look<T, Eyes>& look, std::uint32_t mirror, Group<T, Eyes>& group) {
    group.rank = {group.screen_pixels * static_cast<T>(scene.settings(mirror).priority), scene.id(mirror)};
    if (scene.history != nullptr) {
        group.past = scene.history->recall(look.carries_on, group.rank.id);
        if (group.width >= least_width<T>) scene.history->see(look.node, group.rank.id);
    }
    group.ticket = ticket_of(group, mirror, scene.budget);
}

/// The group of one mirror, if an eye in `eye_mask` sees it. Otherwise the last that might have gives the reason.
template <class T, std::size_t Eyes, class Entry>
Result<Group<T, Eyes>> measure(const Scene<T, Eyes, Entry>& scene, const Look<T, Eyes>& look, std::uint32_t mirror,
                               std::uint32_t eye_mask) {
    return filled<Group<T, Eyes>>([&](Group<T, Eyes>& group) {
        if (const Outcome fault = check_mirror(scene, mirror); fault != Outcome::ok) return fault;
        // Only the main pass asks about a mirror that the broad phase ruled out, and that pass has every eye.
        if (eye_mask == 0) return why_unseen(*look.observers[Eyes - 1], *scene.glass(mirror));

        const bool too_deep = look.bounces > lesser(look.max_bounces, scene.settings(mirror).max_bounces);
        Outcome outcome = Outcome::not_computed;
        for (std::size_t eye = 0; eye < Eyes; ++eye) {
            group.bounds[eye] = empty_rect<T>();
            if ((eye_mask >> eye & 1U) == 0 || !look.observers[eye]) continue;
            const auto footprint = visible_footprint(scene, look, eye, mirror);
            if (outcome != Outcome::ok) outcome = footprint.outcome();
            if (footprint) add_footprint(group, eye, *look.observers[eye], *footprint);
            if (too_deep && group.width >= least_width<T>) return Outcome::over_bounce_budget;
        }
        if (too_deep && outcome == Outcome::ok) return Outcome::too_small;
        if (outcome == Outcome::ok) enter(scene, look, mirror, group);
        return outcome;
    });
}

/// How many tickets one sweep keeps.
inline constexpr std::size_t line_length = std::size_t{8} * max_pass_mirrors;

/// The working memory of a survey. Its fixed size keeps the work linear in the number of mirrors.
template <class T, std::size_t Eyes>
struct Shortlist {
    ScratchList<Ticket<T>, line_length + line_length / 4> line;
    Groups<T, Eyes> groups;
    RunFronts<T> fronts;
    std::size_t in_view = 0;
    std::size_t large = 0; ///< Those in view that could have passes of their own.

    /// Counts a mirror in view, and gives the outcome that stands unless it is served.
    Outcome count(const Group<T, Eyes>& group) {
        if (in_view++ < groups.capacity) groups.push_back(group);
        if (group.ticket.standing < 0) return Outcome::too_small;
        ++large;
        return Outcome::over_pass_budget;
    }
};

/// Lines up the best mirrors in view that come after `served_last`. The first sweep also counts them all.
template <class T, std::size_t Eyes, class Entry, class Admits, class Before>
void sweep(const Scene<T, Eyes, Entry>& scene, const Look<T, Eyes>& look, Admits admits,
           const std::optional<Ticket<T>> served_last, Before before, Shortlist<T, Eyes>& memory, Tally& tally) {
    auto& line = memory.line;
    std::optional<Ticket<T>> best_lost;
    line.clear();
    for_each_in_sight(scene, look.observers, memory.fronts, [&](std::uint32_t mirror, std::uint32_t eye_mask) {
        const bool refused = eye_mask != 0 && !admits(mirror) && check_mirror(scene, mirror) == Outcome::ok;
        const auto group = refused ? Outcome::occluded : measure(scene, look, mirror, eye_mask);
        if (!served_last && !group) tally.record(look.node, mirror, group.outcome());
        if (!group || (served_last && !before(*served_last, group->ticket))) return;
        if (!served_last) tally.note(look.node, mirror, memory.count(*group));
        if (!best_lost || before(group->ticket, *best_lost)) line.push_back(group->ticket);
        if (line.size() < line.capacity) return;
        std::nth_element(line.begin(), line.begin() + line_length, line.end(), before);
        best_lost = line[line_length];
        line.resize(line_length);
    });
    if (line.size() > memory.groups.capacity) std::sort(line.begin(), line.end(), before);
}

/// Calls `serve(groups)` with the mirrors in view that `admits` allows, best first and a passful at a time, until it
/// returns false. All the other mirrors go into the tally.
template <class T, std::size_t Eyes, class Entry, class Admits, class Serve>
void survey(const Scene<T, Eyes, Entry>& scene, const Look<T, Eyes>& look, Admits admits, Shortlist<T, Eyes>& memory,
            Tally& tally, Serve serve) {
    const auto before = [&scene](const Ticket<T>& a, const Ticket<T>& b) {
        return a.standing != b.standing ? a.standing > b.standing : scene.id(a.mirror) < scene.id(b.mirror);
    };
    auto& [line, groups, fronts, in_view, large] = memory;
    groups.clear();
    in_view = large = 0;
    sweep(scene, look, admits, {}, before, memory, tally);
    std::size_t served = 0;
    for (bool wanted = true; wanted && served < in_view; served += groups.capacity) {
        const std::size_t next = served % line_length;
        if (next == 0 && served > 0) {
            // The line is short only if the caller's filter has changed its answers.
            if (line.size() < line_length) break;
            sweep(scene, look, admits, {line[line_length - 1]}, before, memory, tally);
        }
        if (in_view > groups.capacity) {
            groups.clear();
            for (std::size_t i = next; i < lesser(line.size(), next + groups.capacity); ++i) {
                if (const auto group = measure(scene, look, line[i].mirror, ~0U)) groups.push_back(*group);
            }
        }
        std::sort(groups.begin(), groups.end(),
                  [&](const auto& a, const auto& b) { return before(a.ticket, b.ticket); });
        wanted = serve(groups);
    }
    tally.dropped.over_pass_budget += large - lesser(large, served);
    tally.dropped.too_small += in_view - lesser(in_view, greater(large, served));
}

} // namespace MIRRORCAM_NAMESPACE::detail
