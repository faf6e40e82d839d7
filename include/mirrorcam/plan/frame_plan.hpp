#pragma once

#include "../mirror/view.hpp"
#include "budget.hpp"
#include "mirror_set.hpp"

namespace MIRRORCAM_NAMESPACE {

/// Whether a pass must be drawn in this frame.
enum class Redraw : unsigned char {
    due,       ///< Yes. It always is, unless its mirror has a redraw_interval.
    uncovered, ///< Yes, early: glass has come into view that the kept picture lacks.
    skip,      ///< No. Its viewport still holds the picture that its views drew.
};

/// One drawing of the scene into the atlas.
template <class T, std::size_t Eyes = 1>
struct Pass {
    /// An eye that does not see the pass has the reason instead. Its array slice is `layer * Eyes + eye`.
    std::array<Result<MirrorView<T>>, Eyes> views;
    PixelRect viewport;          ///< In the atlas, and the same for every eye.
    std::uint32_t view_mask = 0; ///< Bit `eye` is set where views[eye] is ok.
    int bounces = 1;             ///< 1 for a mirror that is seen directly.
    int layer = 0;               ///< The layer drawn to or, with Targets::textures, the number of its texture.
    /// The pass in which its mirrors are seen, as an index into the plan. None for the main pass.
    std::optional<std::size_t> parent;
    /// Indices into the range of mirrors, ascending: more than one where coplanar mirrors share the pass.
    MirrorSet mirrors;
    /// The same in every frame for the same chain of mirrors. A shared pass goes by its mirrors' least id.
    std::uint64_t id = 0;
    /// Above 0 and up to 1: draw the glass with mix(fallback, reflection, weight).
    float weight = 1;
    /// The pass's texels for each pixel of the main screen, along its coarser axis. This is less than the mirror asked
    /// for if the budget, the size of the target or a coarser parent lowered it.
    float resolution_scale = 1;
    Redraw redraw = Redraw::due;
};

/// How often a mirror in view got no pass, by cause. A mirror counts once for each pass that sees it.
struct DroppedMirrors {
    std::size_t too_small = 0;
    std::size_t over_pass_budget = 0;
    std::size_t over_bounce_budget = 0;
    std::size_t over_pixel_budget = 0;
    std::size_t invalid = 0; ///< Each invalid mirror counts once, in view or not.
};

namespace detail {

inline constexpr std::size_t max_glass_at_exit = 32;

/// The glass that lies on a pass's clip plane, and so must be left out of it.
struct GlassOnClipPlane {
    bool has_own_mirrors = true; ///< False for a portal, whose clip plane is at its exit.
    /// At a portal's exit, on a mirror's back, or in the same place as see-through glass.
    FixedList<std::uint32_t, max_glass_at_exit> others;
};

/// What a FramePlan holds, open to the step that fills it in.
template <class T, std::size_t Eyes>
struct PlanContents {
    ScratchList<Pass<T, Eyes>, max_plan_passes> passes;
    DroppedMirrors dropped;
    float resolution_scale = 1;
    std::optional<std::size_t> invalid_occluder;
    std::size_t occlusion_overflows = 0;
    bool is_light = false; ///< Whether plan_light made it.
    std::array<GlassOnClipPlane, max_plan_passes> on_clip_plane;
};

struct PlanAccess {
    template <class Plan>
    static auto& contents_of(Plan& plan) {
        return plan.contents_;
    }
};

inline std::uint64_t pixels_of(const PixelRect& rect) {
    return static_cast<std::uint64_t>(rect.width) * static_cast<std::uint64_t>(rect.height);
}

} // namespace detail

/// The passes of a frame in drawing order: deepest first, and all before the main pass.
template <class T, std::size_t Eyes = 1>
class FramePlan {
public:
    [[nodiscard]] std::size_t size() const { return contents_.passes.size(); }
    [[nodiscard]] bool empty() const { return contents_.passes.empty(); }
    [[nodiscard]] const Pass<T, Eyes>* begin() const { return contents_.passes.begin(); }
    [[nodiscard]] const Pass<T, Eyes>* end() const { return contents_.passes.end(); }
    const Pass<T, Eyes>& operator[](std::size_t index) const& { return contents_.passes[index]; }
    /// A copy, so that a pass of a temporary plan does not dangle.
    Pass<T, Eyes> operator[](std::size_t index) const&& { return contents_.passes[index]; }

    /// The pass to sample when drawing `mirror` inside the pass `parent` (std::nullopt: the main pass), if there is
    /// one.
    [[nodiscard]] std::optional<std::size_t> find(std::optional<std::size_t> parent, std::size_t mirror) const {
        for (std::size_t index = 0; index < size(); ++index) {
            const Pass<T, Eyes>& pass = contents_.passes[index];
            if (pass.parent == parent && pass.mirrors.contains(mirror)) return index;
        }
        return std::nullopt;
    }

    /// Whether the glass of `mirror` must not be drawn inside `pass` (std::nullopt: the main pass), which looks through
    /// it. That is the pass's own glass and any on its back or, for a portal, the glass at its exit.
    [[nodiscard]] bool leaves_out(std::optional<std::size_t> pass, std::size_t mirror) const {
        if (!pass || *pass >= size()) return false;
        const detail::GlassOnClipPlane& glass = contents_.on_clip_plane[*pass];
        return (glass.has_own_mirrors && contents_.passes[*pass].mirrors.contains(mirror)) ||
               std::find(glass.others.begin(), glass.others.end(), mirror) != glass.others.end();
    }

    [[nodiscard]] const DroppedMirrors& dropped() const { return contents_.dropped; }

    /// 1, or less where every pass was scaled down to fit the budget.
    [[nodiscard]] float resolution_scale() const { return contents_.resolution_scale; }

    /// The index of the first occluder whose outcome() is not `ok`, if there is one. The plan is made without those.
    [[nodiscard]] std::optional<std::size_t> invalid_occluder() const { return contents_.invalid_occluder; }

    /// How often the walls were too intricate to work out in full. Some hidden glass may then be drawn.
    [[nodiscard]] std::size_t occlusion_overflows() const { return contents_.occlusion_overflows; }

    /// The pixels that are drawn in this frame, as Budget::max_pixels counts them.
    [[nodiscard]] std::uint64_t pixels() const {
        std::uint64_t total = 0;
        for (const Pass<T, Eyes>& pass : *this) {
            if (pass.redraw == Redraw::skip) continue;
            for (const auto& view : pass.views) total += view ? detail::pixels_of(pass.viewport) : 0;
        }
        return total;
    }

private:
    friend detail::PlanAccess;

    detail::PlanContents<T, Eyes> contents_;
};

/// One world-space volume that holds the views of all the eyes, for multiview.
template <class T, std::size_t Eyes>
CullVolume<T> cull_volume(const Pass<T, Eyes>& pass) {
    detail::SeeingEyes<T, Eyes> seeing;
    for (const Result<MirrorView<T>>& view : pass.views) {
        if (!view) continue;
        const detail::PassCamera<T>* camera = detail::pass_camera_of(*view);
        if (camera == nullptr) return CullVolume<T>(Outcome::invalid_camera);
        seeing.push_back(camera);
    }
    return detail::view_volume(seeing);
}

#ifdef MIRRORCAM_SEPARATE_COMPILATION
extern template CullVolume<float> cull_volume(const Pass<float, 1>&);
extern template CullVolume<float> cull_volume(const Pass<float, 2>&);
extern template CullVolume<double> cull_volume(const Pass<double, 1>&);
extern template CullVolume<double> cull_volume(const Pass<double, 2>&);
#endif

} // namespace MIRRORCAM_NAMESPACE
