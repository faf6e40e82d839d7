#pragma once

#include "../atlas/atlas.hpp"
#include "identity.hpp"

// What a Planner remembers of last frame's choices, so that they hold still.
namespace MIRRORCAM_NAMESPACE::detail {

/// In each frame, selection recalls the glass that is in view and notes what it refuses. `remember` then ends the
/// frame.
template <class T>
class History {
public:
    void clear() {
        records_[now_].clear();
        eyes_past_portals_.clear();
        reorderings_ = 0;
    }

    /// Finds last frame's mirrors in this frame's range.
    void start_frame(const Scene<T>& scene, const Vec3<T>& eye) {
        // An eye that has gone through a portal sees directly what it saw in a pass, which is as good as a cut.
        const auto is_reached = [&](const Vec3<T>& past) {
            return 4 * glm::distance(past, eye) < glm::distance(eye_, eye);
        };
        if (std::any_of(eyes_past_portals_.begin(), eyes_past_portals_.end(), is_reached)) clear();
        if (!records_[now_].empty()) index_records(scene, eye - eye_, records_[now_]);
        now_ = 1 - now_;
        records_[now_].clear();
        eye_ = eye;
        mirror_count_ = scene.mirror_count;
    }

    /// Fills in `state`, which must be as it was constructed, and gives the mirror's id. `parents` has a bit for each
    /// of last frame's passes that the pass now looking at the mirror continues.
    std::uint64_t recall(const Scene<T>& scene, PassSet parents, std::uint32_t mirror, PreviousState& state) const {
        const Records& records = records_[1 - now_];
        const std::uint64_t name = name_of(scene, mirror);
        std::uint64_t id = name;
        for (std::uint64_t parent = 0; parents >> parent != 0 && !records.empty(); ++parent) {
            const Record* record = (parents >> parent & 1U) != 0 ? find(records, chained_id(parent, name)) : nullptr;
            if (record == nullptr) continue;
            const bool lacked_room = state.lacked_room || record->lacked_room;
            id = record->id;
            if (record->pass != no_pass) state = passes_[record->pass];
            state.seen = true;
            state.lacked_room = lacked_room && (record->pass == no_pass || state.fading_out);
            if (record->pass != no_pass) break;
        }
        return id;
    }

    /// Whether last frame had no pass to spare.
    [[nodiscard]] bool was_full() const { return was_full_; }

    /// Notes glass that is in view and gets no pass. In a crowd, some is forgotten, and then does not fade in.
    template <std::size_t Eyes>
    void remember_refusal(const Scene<T>& scene, const Candidate<T, Eyes>& candidate) {
        const std::size_t room = refusal_records - records_[now_].size();
        if (room > 0) add_records(scene, candidate, no_pass, lesser(room, refusal_records / 8));
    }

    template <std::size_t Eyes>
    void remember(const Scene<T>& scene, const PassTree<T, Eyes>& tree, const Layout& layout) {
        was_full_ = static_cast<int>(tree.passes.size()) == scene.budget.max_passes;
        eyes_past_portals_.clear();
        for (std::size_t index = 0; index < tree.passes.size(); ++index) {
            const Candidate<T, Eyes>& pass = tree.passes[index];
            const auto number = static_cast<std::uint8_t>(index);
            add_records(scene, pass, layout.admitted[index] ? number : no_pass, pass_records / tree.passes.size());
            if (!pass.parent && scene.glass(pass.leader)->optics == Optics::portal)
                eyes_past_portals_.push_back(at_exit(*scene.glass(pass.leader), eye_));
            const PassCrop<T, Eyes>& crop = tree.crops[index];
            PreviousState& state = passes_[index];
            state.passes = PassSet{1} << number_of(index);
            state.first_pass = number;
            state.fade = pass.fade;
            state.fading_out = pass.fading_out;
            state.layout = {crop.squeeze, size_of(crop.tile.rect), layout.layers[index], crop.finer_steps, pass.id};
        }
    }

private:
    /// One mirror, as one pass saw it.
    struct Record {
        std::uint64_t key; ///< Its parent's number, chained to its name in the next frame. index_records sets it.
        std::uint64_t id;
        Landmark<T> landmark;
        T doubt;              ///< Where two records have one key, that with the lesser doubt counts.
        std::uint32_t mirror; ///< Its index if it has no id of its own, or else `has_id`.
        std::uint8_t parent;  ///< As number_of gives it.
        std::uint8_t pass;
        bool lacked_room;
        bool can_be_spared; ///< It shares a candidate, and does not give that its id.
    };

    static constexpr std::uint32_t has_id = unlimited<std::uint32_t>;
    static constexpr std::uint8_t no_pass = max_plan_passes;
    static constexpr std::size_t refusal_records = 1024;
    static constexpr std::size_t pass_records = 2048;
    using Records = ScratchList<Record, refusal_records + pass_records>;

    /// The pass's bit in a PassSet.
    static std::uint8_t number_of(PassIndex pass) { return static_cast<std::uint8_t>(pass ? *pass + 1 : 0); }

    /// A mirror with no id is named by its index, in a range far from the small numbers and addresses that callers
    /// give. Its first name stays its id, so each reordering starts a new range.
    [[nodiscard]] std::uint64_t name_of(const Scene<T>& scene, std::uint32_t mirror) const {
        return scene.settings[mirror].id.value_or((0xF3A95C17U + reorderings_) << 32U | mirror);
    }

    static const Record* find(const Records& records, std::uint64_t key) {
        const auto is_before = [key](const Record& record) { return record.key < key; };
        const Record* record = std::partition_point(records.begin(), records.end(), is_before);
        return record != records.end() && record->key == key ? record : nullptr;
    }

    /// Adds up to `most` records. Some mirrors of a larger candidate stand for all: the rest are new in the next frame,
    /// and take on the state of the pass that they join.
    template <std::size_t Eyes>
    void add_records(const Scene<T>& scene, const Candidate<T, Eyes>& candidate, std::uint8_t pass, std::size_t most) {
        const auto add = [&](std::uint32_t mirror, std::uint64_t id) {
            records_[now_].push_back({0, id, landmark_of(*scene.glass(mirror)), 0,
                                      scene.settings[mirror].id ? has_id : mirror, number_of(candidate.parent), pass,
                                      candidate.lacks_room, mirror != candidate.id_owner});
        };
        add(candidate.id_owner, candidate.key.mirror_id);
        const std::size_t others = candidate.mirrors.size() - 1;
        if (others == 0) return;
        std::size_t credit = 0;
        for (const std::uint32_t mirror : candidate.mirrors) {
            credit += mirror == candidate.id_owner ? 0 : lesser(others, most - 1);
            if (credit < others) continue;
            credit -= others;
            add(mirror, name_of(scene, mirror));
        }
    }

    MIRRORCAM_NOINLINE void index_records(const Scene<T>& scene, const Vec3<T>& eye_step, Records& records) {
        MirrorFinder<T> finder(scene, mirror_count_, eye_step);
        bool is_reordered = false;
        for (Record& record : records) {
            if (record.mirror == has_id) continue;
            const auto [mirror, distance] = finder.find(record.landmark, record.mirror, record.can_be_spared);
            is_reordered |= mirror != record.mirror;
            record.mirror = distance == unlimited<T> ? has_id : mirror;
            record.doubt = distance;
        }
        reorderings_ += is_reordered ? 1 : 0;
        for (Record& record : records)
            record.key = chained_id(record.parent, record.mirror == has_id ? record.id : name_of(scene, record.mirror));
        std::sort(records.begin(), records.end(), [](const Record& a, const Record& b) {
            if (a.key != b.key) return a.key < b.key;
            return a.doubt != b.doubt ? a.doubt < b.doubt : a.pass < b.pass;
        });
    }

    std::array<PreviousState, max_plan_passes> passes_;
    std::array<Records, 2> records_; ///< This frame's, and last frame's in the order of their keys.
    std::size_t now_ = 0;
    std::uint64_t reorderings_ = 0;
    std::size_t mirror_count_ = 0;
    Vec3<T> eye_{0};
    ScratchList<Vec3<T>, max_plan_passes> eyes_past_portals_; ///< Where each portal in view would take the eye.
    bool was_full_ = false;
};

} // namespace MIRRORCAM_NAMESPACE::detail
