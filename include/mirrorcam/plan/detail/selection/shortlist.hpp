#pragma once

#include "../history/history.hpp"
#include "cover.hpp"

// The best candidates that one pass sees, in memory of a fixed size however many mirrors there are.
namespace MIRRORCAM_NAMESPACE::detail {

/// Why a candidate that was never selected has no pass.
template <class T, std::size_t Eyes>
Outcome refusal_of(const Candidate<T, Eyes>& candidate) {
    if (!candidate.is_large_enough) return Outcome::too_small;
    return candidate.key.tier == Tier::over_pixel_budget ? Outcome::over_pixel_budget : Outcome::over_pass_budget;
}

/// Glass that had no pass must grow a tenth past the limit, so that a small camera movement does not bring it in and
/// out.
template <class T, std::size_t Eyes>
void set_tier(Candidate<T, Eyes>& candidate, const Budget& budget) {
    const bool was_left_out = candidate.previous.seen && !candidate.previous.is_incumbent();
    const T least_area = static_cast<T>(budget.min_screen_area) * (was_left_out ? T(1.1) : T(1));
    candidate.is_large_enough = candidate.screen_pixels >= least_area && candidate.width >= min_width<T>;
    const Tier by_size = candidate.is_large_enough ? Tier::eligible : Tier::too_small;
    candidate.key.tier = candidate.previous.must_fade() ? Tier::must_fade : by_size;
}

template <class T, std::size_t Eyes>
class Shortlist {
public:
    /// Fills `batch` with merged candidates, which last until the next call. All the other mirrors go into the report.
    /// Whenever the batch is full it merges, which makes room for any number of tiles, or else loses its worse half.
    void gather(const Scene<T>& scene, const Viewer<T, Eyes>& viewer, const History<T>& history, Report& report,
                Batch<T, Eyes>& batch) {
        // Past its size, the batch keeps the places that have fallen free.
        std::size_t places = 0;
        for_each_potentially_visible(scene, viewer, [&](std::uint32_t mirror, Outcome outcome) {
            if (outcome == Outcome::ok) {
                if (batch.size() == batch_size) make_room(scene, viewer, history, report, batch);
                Candidate<T, Eyes>*& place = batch.begin()[batch.size()];
                if (batch.size() == places) place = &candidates_[places++];
                outcome = measure(scene, viewer, history, mirror, *new (place) Candidate<T, Eyes>);
            }
            if (outcome == Outcome::ok) return batch.resize(batch.size() + 1);
            report.record(viewer.index, mirror, outcome);
            if (viewer.pass != nullptr && !report.is_backed(*viewer.index) &&
                is_on_back_of(scene, mirror, *viewer.pass))
                report.backed_passes |= 1U << *viewer.index;
        });
        merge(scene, viewer, history, batch);
        cover_.start(viewer, batch, 16);
    }

    /// Sets the candidate's `uncovered`.
    void measure_cover(const Viewer<T, Eyes>& viewer, Candidate<T, Eyes>& candidate) {
        if (candidate.uncovered > least_uncovered<T>)
            candidate.uncovered = lesser(candidate.uncovered, cover_.uncovered_share(viewer, candidate));
    }

private:
    /// Mirrors that must fade go by the pass that they had and then by id, so that a shared pass keeps its leader.
    static void sort(Batch<T, Eyes>& batch) {
        const auto order_of = [](const Candidate<T, Eyes>* candidate) -> SortKey<T> {
            const SortKey<T>& key = candidate->key;
            return {key.tier, key.tier == Tier::must_fade ? -static_cast<T>(candidate->previous.first_pass) : key.score,
                    key.mirror_id};
        };
        std::sort(batch.begin(), batch.end(), [&](const auto* a, const auto* b) { return order_of(a) < order_of(b); });
    }

    static void merge(const Scene<T>& scene, const Viewer<T, Eyes>& viewer, const History<T>& history,
                      Batch<T, Eyes>& batch) {
        sort(batch);
        if (scene.is_light) return;
        Merger<T, Eyes>(scene, viewer, batch, history.was_full()).run();
        std::size_t kept = 0;
        for (Candidate<T, Eyes>*& candidate : batch) {
            if (candidate->mirrors.empty()) continue;
            if (candidate->mirrors.size() > 1) set_tier(*candidate, scene.budget);
            std::swap(batch[kept++], candidate);
        }
        batch.resize(kept);
    }

    MIRRORCAM_NOINLINE void make_room(const Scene<T>& scene, const Viewer<T, Eyes>& viewer, const History<T>& history,
                                      Report& report, Batch<T, Eyes>& batch) {
        merge(scene, viewer, history, batch);
        cover_.start(viewer, batch, 1);
        if (batch.size() > batch_size * 3 / 4) drop_worse_half(scene, viewer, report, batch);
    }

    void drop_worse_half(const Scene<T>& scene, const Viewer<T, Eyes>& viewer, Report& report, Batch<T, Eyes>& batch) {
        Bar<T> bar(scene.budget.max_passes);
        for (std::size_t i = 0; i < batch.size(); ++i) {
            Candidate<T, Eyes>& candidate = *batch[i];
            if (candidate.uncovered == 1 && bar.admits(candidate.key.score)) measure_cover(viewer, candidate);
            ranked_[i] = {candidate.key, &candidate};
            ranked_[i].first.score *= candidate.uncovered;
            if (bar.admits(ranked_[i].first.score)) bar.add(ranked_[i].first.score);
        }
        std::nth_element(ranked_.data(), ranked_.data() + batch_size / 2, ranked_.data() + batch.size(),
                         [](const auto& a, const auto& b) { return a.first < b.first; });
        for (std::size_t i = 0; i < batch.size(); ++i) {
            batch[i] = ranked_[i].second;
            if (i >= batch_size / 2) report.record(*batch[i], refusal_of(*batch[i]));
        }
        batch.resize(batch_size / 2);
    }

    /// Makes `candidate` that of one mirror, with what became of it in the last frame and its sort key.
    MIRRORCAM_FLATTEN static Outcome measure(const Scene<T>& scene, const Viewer<T, Eyes>& viewer,
                                             const History<T>& history, std::uint32_t mirror,
                                             Candidate<T, Eyes>& candidate) {
        if (const Outcome hidden = measure_mirror(scene, viewer, mirror, candidate); hidden != Outcome::ok)
            return hidden;
        const PassSet parents = viewer.pass != nullptr ? viewer.pass->previous.passes : PassSet{1};
        candidate.key.mirror_id = history.recall(scene, parents, mirror, candidate.previous);
        if (scene.glass(mirror)->optics == Optics::convex) {
            if (const Outcome refusal = measure_convex(scene, viewer, candidate); refusal != Outcome::ok)
                return refusal;
        }
        candidate.key.score = candidate.screen_pixels * static_cast<T>(scene.settings[mirror].priority);
        set_tier(candidate, scene.budget);
        return Outcome::ok;
    }

    std::array<Candidate<T, Eyes>, batch_size> candidates_;
    std::array<std::pair<SortKey<T>, Candidate<T, Eyes>*>, batch_size> ranked_; ///< Only drop_worse_half uses it.
    Cover<T, Eyes> cover_;
};

} // namespace MIRRORCAM_NAMESPACE::detail
