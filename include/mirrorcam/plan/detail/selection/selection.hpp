#pragma once

#include "shortlist.hpp"

// Which mirrors get passes, and so which fade in and which fade out. Glass that had a pass in the last frame
// `must_fade`: it is selected again, since it may lose its pass only by fading out. `mark_losers` then decides whether
// it does.
namespace MIRRORCAM_NAMESPACE::detail {

/// By score alone. One mirror can tie with itself in two passes, and then the pass that was selected first wins.
template <class T, std::size_t Eyes>
bool outranks(const Candidate<T, Eyes>& a, const Candidate<T, Eyes>& b) {
    if (a.key.score != b.key.score) return a.key.score > b.key.score;
    return a.key.mirror_id != b.key.mirror_id ? a.key.mirror_id < b.key.mirror_id : a.parent < b.parent;
}

template <class T, std::size_t Eyes>
class Selection {
public:
    Selection(const Scene<T>& scene, History<T>& history, Shortlist<T, Eyes>& shortlist, PassTree<T, Eyes>& tree,
              Report& report)
        : scene_(scene), history_(history), shortlist_(shortlist), tree_(tree), report_(report),
          bar_(scene.budget.max_passes) {}

    /// Best first: a pass that is selected adds the mirrors that it sees to the queue, and a candidate that would not
    /// fit even at the least resolution leaves its turn to the next. The tree ends with the selected passes, fitted at
    /// full resolution.
    void run() {
        Candidates<T, Eyes>& passes = tree_.passes;
        passes.clear();
        history_.start_frame(scene_, tree_.eyes[0]->position());
        tree_.scale = {};
        start_visibility(scene_, tree_.look_through(scene_, std::nullopt));
        add_candidates_seen_in(std::nullopt);
        for (AtlasLoad load(scene_.budget); !load.is_full() && selected_ < passes.size();) {
            Candidate<T, Eyes>& next = passes[selected_];
            Candidate<T, Eyes>* best = std::min_element(&next, passes.end(), ComesFirst());
            if (best->key.tier == Tier::over_pixel_budget) break;
            if (best != &next) exchange(*best, next);
            if (try_select(selected_, load)) {
                add_candidates_seen_in(selected_++);
            } else {
                next.key.tier = Tier::over_pixel_budget;
                next.lacks_room = true;
            }
        }

        if (selected_ > 0 && passes[0].previous.must_fade()) mark_losers();
        for (std::size_t index = selected_; index < passes.size(); ++index) refuse(passes[index]);
        passes.resize(selected_);
        step_fades();
    }

private:
    struct ComesFirst {
        bool operator()(const Candidate<T, Eyes>& a, const Candidate<T, Eyes>& b) const {
            return a.key.tier != b.key.tier ? a.key.tier < b.key.tier : outranks(a, b);
        }
    };

    /// It is not inlined, so that its large temporary is off the stack while mirrors are measured.
    MIRRORCAM_NOINLINE static void exchange(Candidate<T, Eyes>& a, Candidate<T, Eyes>& b) { std::swap(a, b); }

    void refuse(const Candidate<T, Eyes>& candidate) {
        report_.record(candidate, refusal_of(candidate));
        if (candidate.width >= min_width<T>) history_.remember_refusal(scene_, candidate);
    }

    void add_candidates_seen_in(PassIndex pass) {
        const Viewer<T, Eyes> viewer = tree_.look_through(scene_, pass);
        Batch<T, Eyes> batch;
        shortlist_.gather(scene_, viewer, history_, report_, batch);
        worst_ = nullptr;
        for (Candidate<T, Eyes>* candidate : batch) {
            if (candidate->is_large_enough || (candidate->previous.must_fade() && candidate->width >= min_width<T>)) {
                rank(viewer, *candidate);
                enqueue(*candidate);
            } else {
                refuse(*candidate);
            }
        }
    }

    /// Sets the candidate's id and its final score.
    void rank(const Viewer<T, Eyes>& viewer, Candidate<T, Eyes>& candidate) {
        candidate.id = chained_id(viewer.pass != nullptr ? viewer.pass->id : 0, candidate.key.mirror_id);
        if (!candidate.previous.must_fade() && !bar_.admits(candidate.key.score)) return;
        shortlist_.measure_cover(viewer, candidate);
        candidate.key.score *= candidate.uncovered;
        // To take an incumbent's pass, glass must be a quarter larger and four texels wider, which no small camera
        // movement can make it.
        if (candidate.previous.is_incumbent())
            candidate.key.score *= T(1.25) + 4 / greater(min_width<T>, candidate.width * candidate.uncovered);
        if (candidate.is_large_enough) bar_.add(candidate.key.score);
    }

    /// Lets a candidate wait in a free place, or in that of a worse one.
    void enqueue(const Candidate<T, Eyes>& candidate) {
        Candidates<T, Eyes>& passes = tree_.passes;
        if (passes.size() < passes.capacity) return passes.push_back(candidate);
        if (worst_ == nullptr) worst_ = std::max_element(&passes[selected_], passes.end(), ComesFirst());
        if (!ComesFirst()(candidate, *worst_)) return refuse(candidate);
        refuse(*worst_);
        *std::exchange(worst_, nullptr) = candidate;
    }

    /// Sets the candidate's `smallest_tile`, and first its footprints if mirrors have merged with it.
    const Tile& set_smallest_tile(const Viewer<T, Eyes>& parent, Candidate<T, Eyes>& candidate) {
        if (candidate.mirrors.size() > 1) update_footprints(scene_, parent, candidate);
        const BudgetScale least{scene_.budget.min_resolution_scale, 1, false};
        return candidate.smallest_tile.emplace(
            crop_pass(scene_, tree_.passes, candidate, tree_.cameras_of(candidate.parent), least, {}).tile);
    }

    /// Fits the pass and adds it to the load, if there is room for it.
    bool try_select(std::size_t index, AtlasLoad& load) {
        Candidate<T, Eyes>& pass = tree_.passes[index];
        const Viewer<T, Eyes> parent = tree_.look_through(scene_, pass.parent);
        const Tile& tile = set_smallest_tile(parent, pass);
        if (pass.key.tier == Tier::must_fade)
            load.add(tile);
        else if (!load.add_if_room(tile, pass.previous.lacked_room))
            return false;
        // Two mirrors that were given one id would give their passes one too.
        const auto has_its_id = [&pass](const Candidate<T, Eyes>& other) { return other.id == pass.id; };
        while (std::any_of(tree_.passes.begin(), &pass, has_its_id)) pass.id = chained_id(pass.id, pass.leader);
        tree_.fit(scene_, parent, index);
        return true;
    }

    /// Selects again by score alone, among the selected passes and those that wait. A selected one that loses fades
    /// out.
    void mark_losers() {
        Candidates<T, Eyes>& all = tree_.passes;
        std::array<bool, Candidates<T, Eyes>::capacity> tried{};
        for (Candidate<T, Eyes>& candidate : all) {
            candidate.fading_out = true;
            candidate.lacks_room = false;
        }
        for (AtlasLoad load(scene_.budget); !load.is_full();) {
            std::optional<std::size_t> best;
            for (std::size_t index = 0; index < all.size(); ++index) {
                const Candidate<T, Eyes>& own = all[index];
                if (tried[index] || !own.is_large_enough || (own.parent && all[*own.parent].fading_out)) continue;
                if (!best || outranks(own, all[*best])) best = index;
            }
            if (!best) return;
            tried[*best] = true;
            Candidate<T, Eyes>& own = all[*best];
            const Tile& tile =
                own.smallest_tile ? *own.smallest_tile : set_smallest_tile(tree_.look_through(scene_, own.parent), own);
            own.fading_out = own.lacks_room = !load.add_if_room(tile, own.previous.lacked_room);
        }
    }

    /// Moves each pass's weight by a step. No pass gets ahead of its parent, so that none vanishes with it.
    void step_fades() {
        for (Candidate<T, Eyes>& pass : tree_.passes) {
            const int if_new = pass.fading_out ? 0 : fade_steps;
            const int wanted = pass.previous.seen ? pass.previous.fade + (pass.fading_out ? -1 : 1) : if_new;
            const int most = pass.parent ? tree_.passes[*pass.parent].fade : fade_steps;
            pass.fade = static_cast<std::uint8_t>(glm::clamp(wanted, 0, most));
        }
    }

    const Scene<T>& scene_;
    History<T>& history_;
    Shortlist<T, Eyes>& shortlist_;
    PassTree<T, Eyes>& tree_;
    Report& report_;
    Bar<T> bar_;
    Candidate<T, Eyes>* worst_ = nullptr; ///< Of those that wait, if it is known.
    std::size_t selected_ = 0; ///< The candidates that wait are in the tree too, behind this many selected passes.
};

} // namespace MIRRORCAM_NAMESPACE::detail
