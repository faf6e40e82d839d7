#pragma once

#include "scene_mirror.hpp"
#include "viewer.hpp"

namespace mirrorcam::detail {

/// The caller's mirrors, and the record of those that get no pass. `Entry` is Mirror<T> or SceneMirror<T>.
template <class T, class Entry>
struct Scene {
    const Entry* entries;
    std::uint32_t count;
    Outcome* outcomes; ///< One for each entry, or null.
    DroppedMirrors dropped = {};

    [[nodiscard]] const Result<Glass<T>>& glass(std::uint32_t mirror) const {
        return glass_of(mirror_of(entries[mirror]));
    }
    [[nodiscard]] MirrorSettings settings(std::uint32_t mirror) const { return settings_of(entries[mirror], mirror); }

    [[nodiscard]] Outcome validate(std::uint32_t mirror, const glm::uvec2& atlas_size) const {
        if constexpr (std::is_same_v<Entry, Mirror<T>>) {
            return glass(mirror).outcome();
        } else {
            const Entry& entry = entries[mirror];
            if (const Outcome fault = check_request(glass(mirror), entry.options); fault != Outcome::ok) return fault;
            if (!usable(entry.priority) || entry.priority <= 0) return Outcome::invalid_options;
            const bool has_room = static_cast<unsigned>(2 * entry.options.margin) < lesser(atlas_size.x, atlas_size.y);
            return has_room ? Outcome::ok : Outcome::invalid_target;
        }
    }

    /// Notes what became of a mirror as the pass `parent` sees it.
    void record(std::optional<std::size_t> parent, std::uint32_t mirror, Outcome outcome) {
        if (!parent && outcomes != nullptr) outcomes[mirror] = outcome;
        dropped.too_small += outcome == Outcome::too_small ? 1U : 0U;
        dropped.over_pass_budget += outcome == Outcome::over_pass_budget ? 1U : 0U;
        dropped.over_bounce_budget += outcome == Outcome::over_bounce_budget ? 1U : 0U;
        dropped.over_pixel_budget += outcome == Outcome::over_pixel_budget ? 1U : 0U;
        dropped.invalid += !parent && outcome >= Outcome::invalid_camera ? 1U : 0U;
    }

    /// Takes back the count of a mirror that gets another chance.
    void retract(Outcome cause) { --(cause == Outcome::too_small ? dropped.too_small : dropped.over_pass_budget); }

    template <class Mirrors>
    void record_all(std::optional<std::size_t> parent, const Mirrors& mirrors, Outcome outcome) {
        for (const std::uint32_t mirror : mirrors) record(parent, mirror, outcome);
    }
};

} // namespace mirrorcam::detail
