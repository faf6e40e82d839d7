#pragma once

#include "planner.hpp"

namespace MIRRORCAM_NAMESPACE {

/// Planner::cull in two steps, for objects that come in many ranges: the walls are traced once, and not for each range.
/// It keeps no pointer to the planner or the occluders, and allocates nothing. It is too large for a small stack.
template <class T, std::size_t Eyes = 1>
class Culler {
public:
    /// For the planner's last plan. `occluders` may be `{}`.
    template <class Occluders = detail::NoOccluders<T>>
    Outcome prepare(const Planner<T, Eyes>& planner, const Occluders& occluders) {
        passes_.clear();
        outcome_ =
            detail::PlannerAccess::core_of(planner).prepare_culling(detail::span_of<T>(occluders), passes_, [] {});
        return outcome_;
    }

    /// In how many passes the walls were too intricate to trace in full. Some hidden objects are then kept.
    [[nodiscard]] std::size_t overflows() const {
        const auto has_run_out = [](const detail::PassCuller<T, Eyes>& pass) { return pass.work.has_run_out; };
        return static_cast<std::size_t>(std::count_if(passes_.begin(), passes_.end(), has_run_out));
    }

    /// As Planner::cull. Several threads may call it at once.
    template <class Objects, class Masks>
    Outcome cull(const Objects& objects, Masks&& masks) const {
        const std::size_t count = detail::count_of(objects, std::size(masks));
        return count <= std::size(masks) ? cull(objects, count, std::data(masks)) : Outcome::invalid_argument;
    }

    template <class Objects>
    Outcome cull(const Objects& objects, std::size_t count, std::uint32_t* masks) const {
        std::fill_n(masks, count, 0U);
        detail::mark_shown(passes_, detail::layout_of<T>(objects), count, masks);
        return outcome_;
    }

private:
    detail::ScratchList<detail::PassCuller<T, Eyes>, max_plan_passes> passes_;
    Outcome outcome_ = Outcome::not_computed;
};

} // namespace MIRRORCAM_NAMESPACE
