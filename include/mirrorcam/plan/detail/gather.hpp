#pragma once

#include "../../mirror/mirror_view.hpp"
#include "../frame_plan.hpp"
#include "../scene_mirror.hpp"
#include "history.hpp"
#include "occlusion.hpp"

// The first step of a frame: the caller's arguments, checked and in one value.
namespace MIRRORCAM_NAMESPACE::detail {

/// `Entry` is SceneMirror<T>, or a plain Mirror<T>, which has the default settings.
template <class T, std::size_t Eyes, class Entry>
struct Scene {
    static constexpr bool plain = std::is_same_v<Entry, Mirror<T>>;

    Observers<T, Eyes> eyes;
    Budget budget;
    const Entry* entries = nullptr;
    std::uint32_t count = 0;
    SceneMirror<T> defaults;
    Occlusion<T, Eyes> occlusion;
    History* history = nullptr; ///< Null for a frame with no past.

    [[nodiscard]] Look<T, Eyes> main_look() const {
        return {std::nullopt, 1, budget.max_bounces, main_pass_alone, budget.latch_margin, eyes};
    }
    [[nodiscard]] const Result<Glass<T>>& glass(std::uint32_t mirror) const {
        return glass_of(mirror_of(entries[mirror]));
    }
    [[nodiscard]] Vec4<T> front(std::uint32_t mirror) const {
        return glass(mirror) ? glass(mirror)->front : Vec4<T>(0);
    }
    [[nodiscard]] const SceneMirror<T>& settings([[maybe_unused]] std::uint32_t mirror) const {
        if constexpr (!plain) return entries[mirror];
        return defaults;
    }
    /// A mirror with none goes by its index, in a range far from the small numbers and addresses that callers give.
    [[nodiscard]] std::uint64_t id(std::uint32_t mirror) const {
        const std::uint64_t by_index = 0xF3A95C1700000000U | mirror;
        return plain ? by_index : settings(mirror).id.value_or(by_index);
    }
    [[nodiscard]] Habits habits_of(const Past& past) const {
        return history != nullptr ? history->habits_of(past) : Habits{};
    }
    /// Whether the node's picture may be kept for later frames.
    [[nodiscard]] bool is_lasting(const Node<T>& node) const { return settings(node.mirrors[0]).redraw_interval > 1; }
};

/// A bad mirror does not spoil the frame, so each is checked by check_mirror when it is looked at.
template <class T, std::size_t Eyes, class Entry>
Result<Scene<T, Eyes, Entry>> gather(const std::array<Camera<T>, Eyes>& cameras, const Entry* entries,
                                     std::size_t count, const Budget& budget,
                                     const Occlusion<T, Eyes>& occlusion = {}) {
    static_assert(Eyes >= 1 && Eyes <= 32, "a view mask has 32 bits");
    return filled<Scene<T, Eyes, Entry>>([&](Scene<T, Eyes, Entry>& scene) {
        scene.entries = entries;
        scene.count = static_cast<std::uint32_t>(count);
        scene.budget = budget;
        scene.occlusion = occlusion;
        Outcome fault = is_valid(budget) ? Outcome::ok : Outcome::invalid_budget;
        if (count >= unlimited<std::uint32_t>) fault = Outcome::invalid_argument;
        for (std::size_t eye = 0; eye < Eyes; ++eye) {
            scene.eyes[eye] = observer_of(cameras[eye]);
            if (!scene.eyes[eye]) fault = scene.eyes[eye].outcome();
        }
        if (fault != Outcome::ok) return fault;
        for (auto& eye : scene.eyes) widen(*eye, budget.latch_margin);
        occlusion.prepare(scene.main_look());
        return Outcome::ok;
    });
}

template <class T, std::size_t Eyes, class Entry>
Outcome check_mirror(const Scene<T, Eyes, Entry>& scene, std::uint32_t mirror) {
    if (scene.plain) return scene.glass(mirror).outcome();
    const SceneMirror<T>& entry = scene.settings(mirror);
    if (const Outcome fault = check_request(glass_of(entry.mirror), entry.options); fault != Outcome::ok) return fault;
    if (!has_valid_controls(entry)) return Outcome::invalid_options;
    const unsigned shorter_side = lesser(scene.budget.atlas_size.x, scene.budget.atlas_size.y);
    return static_cast<unsigned>(2 * entry.options.margin) < shorter_side ? Outcome::ok : Outcome::invalid_target;
}

} // namespace MIRRORCAM_NAMESPACE::detail
