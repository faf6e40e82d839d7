#pragma once

#include "../mirror/view.hpp"
#include "budget.hpp"

namespace mirrorcam {

/// One drawing of the scene into the atlas.
template <class T, std::size_t Eyes = 1>
struct Pass {
    /// An eye that does not see the pass has the reason instead. Its array slice is `layer * Eyes + eye`.
    std::array<Result<MirrorView<T>>, Eyes> views;
    PixelRect viewport;          ///< In the atlas, and the same for every eye.
    std::uint32_t view_mask = 0; ///< Bit `eye` is set where views[eye] is ok.
    int bounces = 1;             ///< 1 for a mirror that is seen directly.
    int layer = 0;               ///< The atlas layer drawn to. Its mirrors' reflections are in the other.
    /// The pass in which its mirrors are seen, as an index into the plan. None for the main pass.
    std::optional<std::size_t> parent;
    /// Indices into the range of mirrors: more than one where coplanar mirrors share the pass.
    FixedList<std::uint32_t, max_pass_mirrors> mirrors;
    /// The same in every frame for the same chain of mirrors. A shared pass goes by its mirrors' least id.
    std::uint64_t id = 0;
};

/// How often a mirror in view got no pass, by cause. It counts once for each pass that sees it.
struct DroppedMirrors {
    std::size_t too_small = 0;
    std::size_t over_pass_budget = 0;
    std::size_t over_bounce_budget = 0;
    std::size_t over_pixel_budget = 0;
    std::size_t invalid = 0; ///< Once for each, in view or not.
};

namespace detail {

template <class T, std::size_t Eyes>
using Passes = FixedList<Pass<T, Eyes>, max_plan_passes>;

template <class T, std::size_t Eyes, class Entry>
class Planner;

template <class T, std::size_t Eyes>
std::uint64_t pixels_of(const Pass<T, Eyes>& pass) {
    std::uint64_t eyes = 0;
    for (const auto& view : pass.views) eyes += view ? 1U : 0U;
    return eyes * static_cast<std::uint64_t>(pass.viewport.width) * static_cast<std::uint64_t>(pass.viewport.height);
}

} // namespace detail

/// The passes of a frame in drawing order: deepest first, and all before the main pass.
template <class T, std::size_t Eyes = 1>
class FramePlan {
public:
    [[nodiscard]] std::size_t size() const { return passes_.size(); }
    [[nodiscard]] bool empty() const { return passes_.empty(); }
    [[nodiscard]] const Pass<T, Eyes>* begin() const { return passes_.begin(); }
    [[nodiscard]] const Pass<T, Eyes>* end() const { return passes_.end(); }
    const Pass<T, Eyes>& operator[](std::size_t index) const { return passes_[index]; }

    /// The pass to sample when drawing `mirror` inside the pass `parent` (std::nullopt: the main pass), if there is
    /// one.
    [[nodiscard]] std::optional<std::size_t> find(std::optional<std::size_t> parent, std::size_t mirror) const {
        for (std::size_t index = 0; index < passes_.size(); ++index) {
            if (passes_[index].parent != parent) continue;
            for (const std::uint32_t member : passes_[index].mirrors) {
                if (member == mirror) return index;
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] const DroppedMirrors& dropped() const { return dropped_; }

    /// 1, or less where every pass was scaled down to fit the budget.
    [[nodiscard]] float resolution_scale() const { return resolution_scale_; }

    /// As Budget::max_pixels counts them.
    [[nodiscard]] std::uint64_t pixels() const {
        std::uint64_t total = 0;
        for (const Pass<T, Eyes>& pass : passes_) total += detail::pixels_of(pass);
        return total;
    }

private:
    template <class, std::size_t, class>
    friend class detail::Planner;

    detail::Passes<T, Eyes> passes_;
    DroppedMirrors dropped_;
    float resolution_scale_ = 1;
};

/// One world-space volume that holds the views of all the eyes, for multiview.
template <class T, std::size_t Eyes>
CullVolume<T> cull_volume(const Pass<T, Eyes>& pass) {
    FixedList<detail::Beam<T>, Eyes> beams;
    for (const auto& view : pass.views) {
        if (view && !detail::is_sound(*view)) return CullVolume<T>(Outcome::invalid_camera);
        if (view) beams.push_back(detail::beam_of(*view));
    }
    return beams.empty() ? CullVolume<T>(Outcome::not_computed) : detail::volume_of(beams);
}

} // namespace mirrorcam
