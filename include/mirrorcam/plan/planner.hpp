#pragma once

#include "detail/core.hpp"

namespace MIRRORCAM_NAMESPACE {
namespace detail {

/// Stands for the range of outcomes where the caller gives none.
struct NoOutcomes {
    static Outcome* data() { return nullptr; }
    static std::size_t size() { return unlimited<std::size_t>; }
};

struct PlannerAccess {
    template <class Planner>
    static auto& core_of(Planner& planner) {
        return planner.core_;
    }
};

} // namespace detail

/// Plans one frame after another, and remembers the last so that its choices hold still. It is large, and takes little
/// stack, so keep it on the heap or in a static. It allocates nothing, and keeps no pointer to its arguments.
template <class T, std::size_t Eyes = 1>
class Planner {
public:
    /// `eyes` is a std::array of cameras or, for one eye, a Camera. `mirrors` is a contiguous range of Mirror<T> or
    /// SceneMirror<T>. `outcomes` is a contiguous range with an Outcome for each mirror: `ok` where the main pass has a
    /// reflection to sample, and otherwise the reason that it has none. The plan lasts until the next call and no
    /// longer than the planner, so a temporary planner cannot make one.
    template <class Mirrors, class Outcomes = detail::NoOutcomes, class Cameras = std::array<Camera<T>, Eyes>>
    const Result<FramePlan<T, Eyes>>& plan(const Cameras& eyes, const Mirrors& mirrors, const Budget& budget = {},
                                           Outcomes&& outcomes = {}) & {
        return run(eyes, mirrors, detail::NoOccluders<T>{}, {}, budget, outcomes);
    }

    /// Plans only the glass that `occluders`, a contiguous range, leave in sight.
    template <class Mirrors, class Occluders, class Outcomes = detail::NoOutcomes,
              class Cameras = std::array<Camera<T>, Eyes>, class = detail::IfOccluders<T, Occluders>>
    const Result<FramePlan<T, Eyes>>& plan(const Cameras& eyes, const Mirrors& mirrors, const Occluders& occluders,
                                           const Budget& budget = {}, Outcomes&& outcomes = {}) & {
        return run(eyes, mirrors, occluders, {}, budget, outcomes);
    }

    /// Also leaves out what `filter`, a callable from a VisibilityQuery to bool, refuses. `occluders` may be `{}`.
    template <class Mirrors, class Filter, class Occluders = detail::NoOccluders<T>,
              class Outcomes = detail::NoOutcomes, class Cameras = std::array<Camera<T>, Eyes>>
    const Result<FramePlan<T, Eyes>>& plan(const Cameras& eyes, const Mirrors& mirrors, const Occluders& occluders,
                                           Filter&& filter, const Budget& budget, Outcomes&& outcomes = {}) & {
        const auto ask = [&filter](const VisibilityQuery& query) -> bool { return filter(query); };
        return run(eyes, mirrors, occluders, detail::FilterRef::to(ask), budget, outcomes);
    }

    /// Gives the last plan's passes the views of newer eyes, in place: the same viewports, and nothing outside the cull
    /// volumes that it had. The plan is unchanged if the outcome is `past_latch_margin`, or any other but `ok`.
    template <class Cameras = std::array<Camera<T>, Eyes>>
    [[nodiscard]] Outcome latch(const Cameras& eyes) {
        return core_.latch(as_array(eyes));
    }

    /// Sets bit i of masks[k] if pass i of the last plan may show object k, to any eye and from any pose that may be
    /// latched. A pass whose picture is kept draws nothing, and gets no bit. `objects` is a contiguous range of Box<T>
    /// or Sphere<T>, or is BoxArrays or SphereArrays. `masks` is a contiguous range of std::uint32_t. `occluders` may
    /// be `{}`. Several threads may call it at once. Each call traces the walls, which a Culler does only once.
    template <class Objects, class Masks, class Occluders = detail::NoOccluders<T>>
    Outcome cull(const Objects& objects, const Occluders& occluders, Masks&& masks) const {
        const std::size_t count = detail::count_of(objects, std::size(masks));
        return count <= std::size(masks) ? cull(objects, count, occluders, std::data(masks))
                                         : Outcome::invalid_argument;
    }

    /// The same for `count` objects, in any of batch_cull's layouts.
    template <class Objects, class Occluders = detail::NoOccluders<T>>
    Outcome cull(const Objects& objects, std::size_t count, const Occluders& occluders, std::uint32_t* masks) const {
        std::fill_n(masks, count, 0U);
        detail::ScratchList<detail::PassCuller<T, Eyes>, 2> passes; // More would not fit a small stack.
        const auto mark = [&] {
            detail::mark_shown(passes, detail::layout_of<T>(objects), count, masks);
            passes.clear();
        };
        const Outcome outcome = core_.prepare_culling(detail::span_of<T>(occluders), passes, mark);
        mark();
        return outcome;
    }

    /// Forgets the last frame and its pictures, as after a cut. Its plan becomes `not_computed`.
    void reset() { core_.reset(); }

private:
    friend detail::PlannerAccess;

    template <class Cameras>
    static std::array<Camera<T>, Eyes> as_array(const Cameras& eyes) {
        static_assert(sizeof(Cameras) == Eyes * sizeof(Camera<T>), "the planner needs one camera for each eye");
        return {eyes};
    }

    template <class Cameras, class Mirrors, class Occluders, class Outcomes>
    const Result<FramePlan<T, Eyes>>& run(const Cameras& eyes, const Mirrors& mirrors, const Occluders& occluders,
                                          const detail::FilterRef& filter, const Budget& budget, Outcomes& outcomes) {
        const auto* first = std::data(mirrors);
        const SceneMirror<T> defaults;
        detail::Scene<T> scene{detail::mirror_span<T>(mirrors), {&defaults, 0}, std::size(mirrors),
                               detail::span_of<T>(occluders),   filter,         budget};
        if constexpr (std::is_convertible_v<decltype(first), const SceneMirror<T>*>)
            scene.settings = {first, sizeof(*first)};
        return core_.plan(as_array(eyes), scene, std::data(outcomes), std::size(outcomes));
    }

    detail::PlannerCore<T, Eyes> core_;
};

} // namespace MIRRORCAM_NAMESPACE
