#pragma once

#include "broad_phase.hpp"
#include "sharing.hpp"
#include "tally.hpp"

// Finds the mirrors that one pass sees, and hands them out best first.
namespace mirrorcam::detail {

/// A pass that is looked through, and the bounces of the mirrors in it.
template <class T, std::size_t Eyes>
struct Look {
    std::optional<std::size_t> node; ///< None for the main pass.
    int bounces;
    const Observers<T, Eyes>& observers;
};

/// The group of one mirror, if an eye in `eye_mask` sees it. Otherwise the last that might have gives the reason.
template <class T, std::size_t Eyes, class Entry>
Result<Group<T, Eyes>> measure(const Scene<T, Eyes, Entry>& scene, const Look<T, Eyes>& look, std::uint32_t mirror,
                               std::uint32_t eye_mask) {
    return filled<Group<T, Eyes>>([&](Group<T, Eyes>& group) {
        if (const Outcome fault = check_mirror(scene, mirror); fault != Outcome::ok) return fault;
        const Glass<T>& glass = *scene.mirrors.glass(mirror);
        // Only the main pass asks about a mirror that the broad phase ruled out, and that pass has every eye.
        if (eye_mask == 0)
            return reflecting_side(*look.observers[Eyes - 1], glass) == 0 ? Outcome::behind_mirror
                                                                          : Outcome::out_of_view;

        Outcome outcome = Outcome::not_computed;
        for (std::size_t eye = 0; eye < Eyes; ++eye) {
            if ((eye_mask >> eye & 1U) == 0 || !look.observers[eye]) continue;
            const Observer<T>& observer = *look.observers[eye];
            const auto footprint = footprint_of(glass, observer, scene.mirrors.options(mirror).max_distance);
            if (outcome != Outcome::ok) outcome = footprint.outcome();
            if (!footprint) continue;
            if (look.bounces > scene.budget.max_bounces) return Outcome::over_bounce_budget;

            const Vec2<T> half = Vec2<T>(size_of(observer.viewport)) / T(2);
            group.eye_mask |= 1U << eye;
            group.bounds[eye] = Rect<T>{footprint->bounds.low * half, footprint->bounds.high * half};
            group.screen_pixels =
                greater(group.screen_pixels, area_of(footprint->outline) * observer.sampling.pixels_per_area);
        }
        group.rank = {group.screen_pixels * scene.mirrors.priority(mirror), scene.mirrors.id(mirror)};
        group.mirror = mirror;
        return outcome;
    });
}

/// A mirror's place in line. It is small, so that one sweep over a wall of tiles can rank enough for many passes.
template <class T>
struct Ticket {
    T standing = 0; ///< Its weight; or, if it is too small for a pass of its own, a negative number in the same order.
    std::uint32_t mirror = 0;
};

/// Working memory for one Look at a time. Its fixed size keeps the work linear in the number of mirrors.
template <class T, std::size_t Eyes>
class Survey {
public:
    /// Call this when the mirrors may have changed.
    void forget() { broad_phase_.forget(); }

    /// Calls `serve(groups)` with the mirrors in view, best first and a passful at a time, until it returns false. The
    /// mirrors that are never served go into the tally.
    template <class Entry, class Serve>
    void look_through(const Scene<T, Eyes, Entry>& scene, const Look<T, Eyes>& look, Tally& tally, Serve serve) {
        std::size_t large = 0;
        std::size_t in_view = 0;
        groups_.clear();
        line_up(scene, look, std::nullopt, [&](std::uint32_t mirror, const Result<Group<T, Eyes>>& group) {
            if (!group) return tally.record(look.node, mirror, group.outcome());
            // This stands unless the mirror is served.
            tally.note(look.node, mirror, is_large(scene, *group) ? Outcome::over_pass_budget : Outcome::too_small);
            large += is_large(scene, *group) ? 1U : 0U;
            if (in_view++ < groups_.capacity) groups_.push_back(*group);
        });

        std::size_t served = 0;
        for (std::size_t next = 0; next < line_.size();) {
            const std::size_t end = lesser(line_.size(), next + groups_.capacity);
            if (in_view <= groups_.capacity) {
                std::sort(groups_.begin(), groups_.end(), [&](const Group<T, Eyes>& a, const Group<T, Eyes>& b) {
                    return comes_before(scene)(ticket_of(scene, a), ticket_of(scene, b));
                });
            } else {
                measure_again(scene, look, next, end);
            }
            served += groups_.size();
            if (!serve(groups_) || served >= in_view) break;
            next = end;
            if (next < line_.size()) continue;
            line_up(scene, look, line_[next - 1], [](std::uint32_t, const Result<Group<T, Eyes>>&) {});
            next = 0;
        }
        tally.dropped.over_pass_budget += large - lesser(large, served);
        tally.dropped.too_small += in_view - lesser(in_view, greater(large, served));
    }

private:
    static constexpr std::size_t line_length = 8 * max_pass_mirrors;

    template <class Entry>
    static bool is_large(const Scene<T, Eyes, Entry>& scene, const Group<T, Eyes>& group) {
        return group.screen_pixels >= static_cast<T>(scene.budget.min_screen_area);
    }

    template <class Entry>
    static Ticket<T> ticket_of(const Scene<T, Eyes, Entry>& scene, const Group<T, Eyes>& group) {
        return {is_large(scene, group) ? group.rank.weight : -1 / (group.rank.weight + tiny<T>), group.mirror};
    }

    template <class Entry>
    static auto comes_before(const Scene<T, Eyes, Entry>& scene) {
        return [&mirrors = scene.mirrors](const Ticket<T>& a, const Ticket<T>& b) {
            return a.standing != b.standing ? a.standing > b.standing : mirrors.id(a.mirror) < mirrors.id(b.mirror);
        };
    }

    /// Shows every mirror to `report`, and keeps the tickets of the best in view that come after `served_last`.
    template <class Entry, class Report>
    void line_up(const Scene<T, Eyes, Entry>& scene, const Look<T, Eyes>& look, std::optional<Ticket<T>> served_last,
                 Report report) {
        const auto before = comes_before(scene);
        std::optional<Ticket<T>> best_lost;
        const auto keep_best = [&] {
            std::nth_element(line_.begin(), line_.begin() + line_length, line_.end(), before);
            best_lost = line_[line_length];
            while (line_.size() > line_length) line_.pop_back();
        };
        line_.clear();
        // Only the main pass reports why a mirror is hidden.
        const Visiting which = look.node ? Visiting::those_kept : Visiting::all;
        broad_phase_.for_each(scene.mirrors, look.observers, which, [&](std::uint32_t mirror, std::uint32_t eye_mask) {
            const auto group = measure(scene, look, mirror, eye_mask);
            report(mirror, group);
            if (!group) return;
            const Ticket<T> ticket = ticket_of(scene, *group);
            if ((served_last && !before(*served_last, ticket)) || (best_lost && !before(ticket, *best_lost))) return;
            line_.push_back(ticket);
            if (line_.size() == line_.capacity) keep_best();
        });
        if (line_.size() > line_length) keep_best();
        std::sort(line_.begin(), line_.end(), before);
    }

    template <class Entry>
    void measure_again(const Scene<T, Eyes, Entry>& scene, const Look<T, Eyes>& look, std::size_t next,
                       std::size_t end) {
        groups_.clear();
        for (; next < end; ++next) {
            if (const auto group = measure(scene, look, line_[next].mirror, ~0U)) groups_.push_back(*group);
        }
    }

    BroadPhase<T, Eyes> broad_phase_;
    FixedList<Ticket<T>, line_length + line_length / 4> line_;
    Groups<T, Eyes> groups_;
};

} // namespace mirrorcam::detail
