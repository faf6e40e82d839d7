#pragma once

#include "tree.hpp"

#include <algorithm>

// What a Planner remembers of last frame's choices.
namespace MIRRORCAM_NAMESPACE::detail {

/// A set of well-mixed keys, of any number. It may claim a key that it lacks, more often as it fills.
class KeySet {
public:
    void clear() { words_.fill(0); }
    void add(std::uint64_t key) { words_[key % words_.size()] |= bits_of(key); }
    [[nodiscard]] bool may_hold(std::uint64_t key) const { return (~words_[key % words_.size()] & bits_of(key)) == 0; }

private:
    static std::uint64_t bits_of(std::uint64_t key) {
        const std::uint64_t one = 1;
        return one << (key >> 16U) % 64 | one << (key >> 32U) % 64 | one << (key >> 48U) % 64;
    }

    std::array<std::uint64_t, 128> words_{};
};

/// How far the resolution has been lowered, in quarter octaves, and for how many frames it could have been higher.
struct Pace {
    int step = 0;
    int calm_frames = 0;
};

/// A frame calls `start`, then `see`, `recall` and `refuse` for the glass in view, then `forget` and `remember` for its
/// passes.
class History {
public:
    Pace pace;

    /// After a cut.
    void reset() {
        start();
        forget(0);
        pace = {};
    }

    void start() { seen_now_.clear(); }
    void see(std::optional<std::size_t> viewer, std::uint64_t mirror_id) { seen_now_.add(key_of(viewer, mirror_id)); }
    /// For want of pixels.
    void refuse(std::optional<std::size_t> viewer, std::uint64_t mirror_id) {
        seen_now_.add(refusal_key(key_of(viewer, mirror_id)));
    }

    /// `viewers` are last frame's passes that the one now looking at the mirror carries on.
    [[nodiscard]] Past recall(PassSet viewers, std::uint64_t mirror_id) const {
        Past past;
        for (std::uint64_t viewer = 0; viewers >> viewer != 0; ++viewer) {
            const std::uint64_t key = chained_id(viewer, mirror_id);
            if ((viewers >> viewer & 1U) == 0 || !seen_before_.may_hold(key)) continue;
            past.seen = true;
            past.lacked_room = past.lacked_room || seen_before_.may_hold(refusal_key(key));
            const std::uint64_t* member = std::lower_bound(members_.begin(), members_.end(), key & ~node_bits);
            if (member != members_.end() && (*member ^ key) <= node_bits) {
                Past shown = pasts_[*member & node_bits];
                shown.lacked_room = shown.leaving && past.lacked_room;
                return shown;
            }
        }
        return past;
    }

    /// Of the pass that a node carries on.
    [[nodiscard]] Habits habits_of(const Past& past) const {
        return past.fade > 0 ? habits_[past.first_node] : Habits{};
    }

    /// Whether last frame had no pass to spare.
    [[nodiscard]] bool was_full() const { return was_full_; }

    /// Makes way for this frame's passes. `spare` is how many more the budget had.
    void forget(int spare) {
        seen_before_ = seen_now_;
        members_.clear();
        was_full_ = spare == 0;
    }

    /// `id_of(mirror)` gives a mirror's id. Call `settle` after the last node.
    template <class T, class IdOf>
    void remember(const Node<T>& node, std::size_t index, const Habits& habits, IdOf id_of) {
        pasts_[index] = {PassSet{2} << index, static_cast<std::uint8_t>(index), node.fade, true, false, node.leaving};
        habits_[index] = habits;
        for (const std::uint32_t mirror : node.mirrors) {
            const std::uint64_t key = key_of(node.parent, id_of(mirror));
            seen_before_.add(key);
            members_.push_back((key & ~node_bits) | index);
        }
    }

    void settle() { std::sort(members_.begin(), members_.end()); }

private:
    static constexpr std::uint64_t node_bits = max_plan_passes - 1;
    static_assert((node_bits & max_plan_passes) == 0, "a node's index must fill whole bits");

    static std::uint64_t key_of(std::optional<std::size_t> viewer, std::uint64_t mirror_id) {
        return chained_id(viewer ? *viewer + 1 : 0, mirror_id);
    }

    static std::uint64_t refusal_key(std::uint64_t key) { return chained_id(key, 0); }

    std::array<Past, max_plan_passes> pasts_;
    std::array<Habits, max_plan_passes> habits_;
    /// A key for each mirror of each pass, with the pass's node in its lowest bits. In order.
    ScratchList<std::uint64_t, std::size_t{max_plan_passes} * max_pass_mirrors> members_;
    KeySet seen_before_; ///< All the glass that was in view, with a pass or without.
    KeySet seen_now_;
    bool was_full_ = false;
};

} // namespace MIRRORCAM_NAMESPACE::detail
