#pragma once

#include "broad_phase.hpp"
#include "queue.hpp"
#include "shortlist.hpp"

namespace mirrorcam::detail {

/// Finds the mirrors that each pass sees, and hands them out largest first.
template <class T, std::size_t Eyes, class Entry>
class Selection {
public:
    Selection(Scene<T, Entry>& scene, const Budget& budget)
        : scene_(scene), budget_(budget), passes_left_(static_cast<std::size_t>(budget.max_passes)) {}

    /// Looks at every mirror from the pass `parent`, in which they have `bounces`.
    void look_from(std::optional<std::size_t> parent, int bounces, const Viewers<T, Eyes>& viewers) {
        Look look{parent, bounces, viewers};
        // Where more are in view than the shortlist holds, and passes are left over, the next best get a round.
        for (bool again = true; again;) {
            shortlist_.clear();
            // Only the main pass reports why a mirror is hidden.
            broad_phase_.for_each(scene_, viewers, parent ? Visiting::those_kept : Visiting::all,
                                  [&](std::uint32_t mirror, std::uint32_t eyes) { consider(look, mirror, eyes); });
            const Item* last = shortlist_.cut_off();
            if (last != nullptr) look.served_up_to = *last;

            const std::size_t waiting = queue_.size();
            shortlist_.share_passes(static_cast<T>(budget_.pass_overhead),
                                    [this](std::uint32_t mirror) { return scene_.settings(mirror).options; });
            for (const Item& group : shortlist_) {
                if (shortlist_.leads(group)) enqueue(parent, group);
            }
            again = last != nullptr && queue_.size() > waiting && queue_.size() < passes_left_;
        }
    }

    /// Gives the next pass to the best candidate. The pointer lasts until the next look_from.
    const Candidate<T>* take_best() {
        if (queue_.size() == 0) return nullptr;
        --passes_left_;
        return &queue_.take_best();
    }

private:
    using Item = Contender<T, Eyes>;

    struct Look {
        std::optional<std::size_t> parent;
        int bounces;
        const Viewers<T, Eyes>& viewers;
        std::optional<Item> served_up_to = std::nullopt; ///< By earlier rounds.
    };

    static Outcome cause_of_losing(const Item& item) {
        return item.large_enough ? Outcome::over_pass_budget : Outcome::too_small;
    }

    void consider(const Look& look, std::uint32_t mirror, std::uint32_t eye_mask) {
        Item contender;
        Outcome outcome = scene_.validate(mirror, budget_.atlas_size);
        if (outcome == Outcome::ok) outcome = measure(look, mirror, eye_mask, contender);
        if (look.served_up_to) {
            if (outcome != Outcome::ok || !shortlist_.before(*look.served_up_to, contender)) return;
            scene_.retract(cause_of_losing(contender));
        }
        scene_.record(look.parent, mirror, outcome);
        if (outcome != Outcome::ok) return;
        shortlist_.offer(contender,
                         [&](const Item& loser) { scene_.record(look.parent, loser.mirror, cause_of_losing(loser)); });
    }

    /// Fills `contender` if any eye sees the mirror. Otherwise the last that might have gives the reason.
    Outcome measure(const Look& look, std::uint32_t mirror, std::uint32_t eye_mask, Item& contender) {
        const Viewers<T, Eyes>& viewers = look.viewers;
        const Glass<T>& glass = *scene_.glass(mirror);
        if (eye_mask == 0) {
            // Only the main pass asks, and it has every eye.
            return reflecting_side(viewers[Eyes - 1]->source, glass) == 0 ? Outcome::behind_mirror
                                                                          : Outcome::out_of_view;
        }
        const MirrorSettings settings = scene_.settings(mirror);
        Outcome outcome = Outcome::not_computed;
        for (std::size_t eye = 0; eye < Eyes; ++eye) {
            if ((eye_mask >> eye & 1U) == 0) continue;
            const Outcome seen = sight(viewers[eye], glass, settings.options, sighting_);
            if (outcome != Outcome::ok) outcome = seen;
            if (seen != Outcome::ok) continue;
            if (look.bounces > budget_.max_bounces) return Outcome::over_bounce_budget;

            const Rect<T>& bounds = sighting_.bounds;
            const Vec2<T> half = Vec2<T>(size_of(viewers[eye]->source.viewport)) / T(2);
            contender.eye_mask |= 1U << eye;
            contender.bounds[eye] = Rect<T>{bounds.low * half, bounds.high * half};
            contender.screen_area =
                greater(contender.screen_area, area_of(sighting_.outline) * viewers[eye]->screen_area);
        }
        contender.rank = {contender.screen_area * static_cast<T>(settings.priority), settings.id};
        contender.large_enough = contender.screen_area >= static_cast<T>(budget_.min_screen_area);
        contender.mirror = mirror;
        contender.leader = mirror;
        contender.glass = &glass;
        contender.plane_distance = std::abs(plane_of(glass).offset);
        contender.plane_error = 8 * rounding<T> * sum_of_magnitudes(glass.origin);
        return outcome;
    }

    /// The queue holds no more candidates than there are passes left for.
    void enqueue(std::optional<std::size_t> parent, const Item& group) {
        const auto refuse = [&](Outcome cause) {
            shortlist_.for_each_member(group, [&](std::uint32_t mirror) { scene_.record(parent, mirror, cause); });
        };
        if (group.screen_area < static_cast<T>(budget_.min_screen_area)) return refuse(Outcome::too_small);
        if (queue_.size() == passes_left_) {
            if (passes_left_ == 0 || !outranks(group.rank, queue_.worst().rank))
                return refuse(Outcome::over_pass_budget);
            scene_.record_all(queue_.worst().parent, queue_.worst().mirrors, Outcome::over_pass_budget);
            queue_.drop_worst();
        }
        Candidate<T>& added = queue_.add(group.rank, parent);
        shortlist_.for_each_member(group, [&](std::uint32_t mirror) { added.mirrors.push_back(mirror); });
    }

    Scene<T, Entry>& scene_;
    const Budget& budget_;
    std::size_t passes_left_;
    BroadPhase<T, Eyes> broad_phase_;
    Sighting<T> sighting_;
    Shortlist<T, Eyes> shortlist_;
    Queue<T> queue_;
};

} // namespace mirrorcam::detail
