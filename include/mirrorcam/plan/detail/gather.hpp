#pragma once

#include "../../mirror/mirror_view.hpp"
#include "../frame_plan.hpp"
#include "../scene_mirror.hpp"

// The first step of a frame: the caller's arguments, checked and in one value.
namespace mirrorcam::detail {

/// The caller's range. `Entry` is SceneMirror<T>, or a plain Mirror<T>, which has the default settings.
template <class T, class Entry>
struct MirrorRange {
    static constexpr bool plain = std::is_same_v<Entry, Mirror<T>>;

    const Entry* entries = nullptr;
    std::uint32_t count = 0;
    ViewOptions default_options = {};

    [[nodiscard]] const Result<Glass<T>>& glass(std::uint32_t mirror) const {
        return glass_of(mirror_of(entries[mirror]));
    }
    [[nodiscard]] const ViewOptions& options([[maybe_unused]] std::uint32_t mirror) const {
        if constexpr (!plain) return entries[mirror].options;
        return default_options;
    }
    [[nodiscard]] T priority([[maybe_unused]] std::uint32_t mirror) const {
        if constexpr (!plain) return static_cast<T>(entries[mirror].priority);
        return 1;
    }
    [[nodiscard]] std::uint64_t id(std::uint32_t mirror) const {
        if constexpr (!plain) return entries[mirror].id.value_or(mirror);
        return mirror;
    }
};

template <class T, std::size_t Eyes, class Entry>
struct Scene {
    Observers<T, Eyes> eyes;
    MirrorRange<T, Entry> mirrors;
    Budget budget;
};

/// A bad mirror does not spoil the frame, so each is checked by check_mirror when it is looked at.
template <class T, std::size_t Eyes, class Entry>
Result<Scene<T, Eyes, Entry>> gather(const std::array<Camera<T>, Eyes>& cameras, const Entry* entries,
                                     std::size_t count, const Budget& budget) {
    static_assert(Eyes >= 1 && Eyes <= 32, "a view mask has 32 bits");
    return filled<Scene<T, Eyes, Entry>>([&](Scene<T, Eyes, Entry>& scene) {
        scene.mirrors = {entries, static_cast<std::uint32_t>(count)};
        scene.budget = budget;
        Outcome fault = is_valid(budget) ? Outcome::ok : Outcome::invalid_budget;
        if (count >= unlimited<std::uint32_t>) fault = Outcome::invalid_argument;
        for (std::size_t eye = 0; eye < Eyes; ++eye) {
            scene.eyes[eye] = observer_of(cameras[eye]);
            if (!scene.eyes[eye]) fault = scene.eyes[eye].outcome();
        }
        return fault;
    });
}

template <class T, std::size_t Eyes, class Entry>
Outcome check_mirror(const Scene<T, Eyes, Entry>& scene, std::uint32_t mirror) {
    if constexpr (MirrorRange<T, Entry>::plain) {
        return scene.mirrors.glass(mirror).outcome();
    } else {
        const Entry& entry = scene.mirrors.entries[mirror];
        if (const Outcome fault = check_request(glass_of(entry.mirror), entry.options); fault != Outcome::ok)
            return fault;
        if (!usable(entry.priority) || entry.priority <= 0) return Outcome::invalid_options;
        const unsigned shorter_side = lesser(scene.budget.atlas_size.x, scene.budget.atlas_size.y);
        return static_cast<unsigned>(2 * entry.options.margin) < shorter_side ? Outcome::ok : Outcome::invalid_target;
    }
}

} // namespace mirrorcam::detail
