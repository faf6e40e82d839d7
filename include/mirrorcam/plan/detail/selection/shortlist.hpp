#pragma once

#include "../history/history.hpp"
#include "merge.hpp"

// The mirrors that one pass sees, best first, in memory of a fixed size however many there are.
namespace MIRRORCAM_NAMESPACE::detail {

/// Glass that had no pass must grow a tenth past the limit, so that a small camera movement does not bring it in and
/// out.
template <class T, std::size_t Eyes>
bool is_large_enough(const Candidate<T, Eyes>& candidate, const Budget& budget) {
    const bool was_left_out = candidate.previous.seen && !candidate.previous.is_incumbent();
    const T least_area = static_cast<T>(budget.min_screen_area) * (was_left_out ? T(1.1) : T(1));
    return candidate.screen_pixels >= least_area && candidate.width >= min_width<T>;
}

template <class T, std::size_t Eyes>
class Shortlist {
public:
    /// Calls `visit(batch)` with the candidates that the viewer sees, best first and a batch at a time, until it
    /// returns false. All the other mirrors go into the report.
    template <class Visit>
    void for_each_batch(const Scene<T>& scene, const Viewer<T, Eyes>& viewer, History& history, Report& report,
                        Visit visit) {
        std::size_t in_view = 0;
        std::size_t large = 0; // Those that could have passes of their own.
        candidates_.clear();
        entries_.clear();
        for_each_potentially_visible(scene, viewer, [&](std::uint32_t mirror, Outcome outcome) {
            if (outcome == Outcome::ok) outcome = measure(scene, viewer, history, mirror);
            if (outcome != Outcome::ok) return report.record(viewer.index, mirror, outcome);
            const SortKey<T> key = batch_order(candidates_[candidates_.size() - 1]);
            const bool is_large = key.tier != Tier::too_small;
            report.set_outcome(viewer.index, mirror, is_large ? Outcome::over_pass_budget : Outcome::too_small);
            large += is_large ? 1U : 0U;
            if (++in_view > batch_size) candidates_.pop_back();
            entries_.push_back({key, mirror});
            if (entries_.size() < entries_.capacity) return;
            std::nth_element(entries_.begin(), entries_.begin() + max_ranked, entries_.end());
            entries_.resize(max_ranked);
        });

        std::size_t visited = 0;
        for (bool wanted = true; wanted && visited < lesser(entries_.size(), max_ranked); visited += batch_size) {
            // In most views, the candidates that were kept are all that there are.
            if (in_view > batch_size) {
                Entry* last = entries_.begin() + lesser(entries_.size(), visited + batch_size);
                std::nth_element(&entries_[visited], last, entries_.end());
                candidates_.clear();
                for (Entry* entry = &entries_[visited]; entry != last; ++entry)
                    measure(scene, viewer, history, entry->mirror);
            }
            Batch<T, Eyes> batch;
            for (Candidate<T, Eyes>& candidate : candidates_) batch.push_back(&candidate);
            std::sort(batch.begin(), batch.end(),
                      [](const auto* a, const auto* b) { return batch_order(*a) < batch_order(*b); });
            wanted = visit(batch);
        }
        report.dropped.over_pass_budget += large - lesser(large, visited);
        report.dropped.too_small += in_view - lesser(in_view, greater(large, visited));
    }

private:
    static constexpr std::size_t batch_size = Batch<T, Eyes>::capacity;
    /// Enough mirrors to fill every pass, and a batch more to challenge them.
    static constexpr std::size_t max_ranked = (max_plan_passes + 1) * batch_size;

    struct Entry {
        SortKey<T> key;
        std::uint32_t mirror;

        bool operator<(const Entry& other) const { return key < other.key; }
    };

    /// Mirrors that must fade go by the pass that they had, so that those that shared one come in one batch.
    static SortKey<T> batch_order(const Candidate<T, Eyes>& candidate) {
        const SortKey<T>& key = candidate.key;
        const T score = key.tier == Tier::must_fade ? -static_cast<T>(candidate.previous.first_pass) : key.score;
        return {key.tier, score, key.mirror_id};
    }

    /// Appends a mirror's candidate, with what became of it in the last frame and its sort key, if the mirror is in
    /// view.
    MIRRORCAM_FLATTEN Outcome measure(const Scene<T>& scene, const Viewer<T, Eyes>& viewer, History& history,
                                      std::uint32_t mirror) {
        Candidate<T, Eyes>& candidate = candidates_.emplace_back();
        if (const Outcome hidden = measure_mirror(scene, viewer, mirror, candidate); hidden != Outcome::ok) {
            candidates_.pop_back();
            return hidden;
        }
        const std::uint64_t id = scene.id(mirror);
        history.recall(viewer.pass != nullptr ? viewer.pass->previous.passes : PassSet{1}, id, candidate.previous);
        if (candidate.width >= min_width<T>) history.mark_seen(viewer.index, id);
        const Tier by_size = is_large_enough(candidate, scene.budget) ? Tier::eligible : Tier::too_small;
        candidate.key = {candidate.previous.must_fade() ? Tier::must_fade : by_size,
                         candidate.screen_pixels * static_cast<T>(scene.settings[mirror].priority), id};
        return Outcome::ok;
    }

    ScratchList<Entry, max_ranked + max_ranked / 4> entries_;
    ScratchList<Candidate<T, Eyes>, batch_size + 1> candidates_; ///< The last place is for one that is being measured.
};

} // namespace MIRRORCAM_NAMESPACE::detail
