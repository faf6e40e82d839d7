#pragma once

#include "../atlas/atlas.hpp"

// What a Planner remembers of last frame's choices, so that they hold still.
namespace MIRRORCAM_NAMESPACE::detail {

/// A set of well-mixed keys, of any number. It may claim a key that it lacks, more often as it fills.
class BloomFilter {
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

/// In each frame, selection recalls and marks the glass that is in view. `remember` then ends the frame.
class History {
public:
    void clear() {
        seen_before_.clear();
        members_.clear();
    }

    void start_frame() { seen_now_.clear(); }
    void mark_seen(PassIndex parent, std::uint64_t mirror_id) { seen_now_.add(hash_of(parent, mirror_id)); }
    void mark_lacking_room(PassIndex parent, std::uint64_t mirror_id) {
        seen_now_.add(lacking_room(hash_of(parent, mirror_id)));
    }

    /// Fills in `state`, which must be as it was constructed. `parents` has a bit for each of last frame's passes that
    /// the pass now looking at the mirror continues.
    void recall(PassSet parents, std::uint64_t mirror_id, PreviousState& state) const {
        for (std::uint64_t parent = 0; parents >> parent != 0; ++parent) {
            if ((parents >> parent & 1U) == 0) continue;
            const std::uint64_t key = chained_id(parent, mirror_id);
            if (!seen_before_.may_hold(key)) continue;
            state.seen = true;
            const bool lacked_room = state.lacked_room || seen_before_.may_hold(lacking_room(key));
            state.lacked_room = lacked_room;
            const std::uint64_t* member = std::lower_bound(members_.begin(), members_.end(), key & ~index_bits);
            if (member != members_.end() && (*member ^ key) <= index_bits) {
                state = passes_[*member & index_bits];
                state.lacked_room = state.fading_out && lacked_room;
                return;
            }
        }
    }

    /// Whether last frame had no pass to spare.
    [[nodiscard]] bool was_full() const { return was_full_; }

    template <class T, std::size_t Eyes>
    void remember(const Scene<T>& scene, const PassTree<T, Eyes>& tree, const Layout& layout) {
        seen_before_ = seen_now_;
        members_.clear();
        was_full_ = static_cast<int>(tree.passes.size()) == scene.budget.max_passes;
        for (std::size_t index = 0; index < tree.passes.size(); ++index) {
            if (!layout.admitted[index]) continue;
            const Candidate<T, Eyes>& pass = tree.passes[index];
            const PassCrop<T, Eyes>& crop = tree.crops[index];
            PreviousState& state = passes_[index];
            state.passes = PassSet{1} << number_of(index);
            state.first_pass = static_cast<std::uint8_t>(index);
            state.fade = pass.fade;
            state.seen = true;
            state.fading_out = pass.fading_out;
            state.layout = {crop.squeeze, size_of(crop.tile.rect), layout.layers[index], pass.id};
            for (const std::uint32_t mirror : pass.mirrors) {
                const std::uint64_t key = hash_of(pass.parent, scene.id(mirror));
                seen_before_.add(key);
                members_.push_back((key & ~index_bits) | index);
            }
        }
        std::sort(members_.begin(), members_.end());
    }

private:
    static constexpr std::uint64_t index_bits = max_plan_passes - 1;
    static_assert((index_bits & max_plan_passes) == 0, "a pass's index must fill whole bits");

    /// The pass's bit in a PassSet.
    static std::uint64_t number_of(PassIndex pass) { return pass ? *pass + 1 : 0; }
    static std::uint64_t hash_of(PassIndex parent, std::uint64_t mirror_id) {
        return chained_id(number_of(parent), mirror_id);
    }
    static std::uint64_t lacking_room(std::uint64_t key) { return chained_id(key, 0); }

    std::array<PreviousState, max_plan_passes> passes_;
    /// A key for each mirror of each pass, with the pass's index in its lowest bits. Sorted.
    ScratchList<std::uint64_t, std::size_t{max_plan_passes} * max_pass_mirrors> members_;
    BloomFilter seen_before_; ///< All the glass that was in view, with a pass or without.
    BloomFilter seen_now_;
    bool was_full_ = false;
};

} // namespace MIRRORCAM_NAMESPACE::detail
