#pragma once

#include "../plan/frame_plan.hpp"
#include "uniform_block.hpp"

// What it takes to draw all the passes of a bounce at once. A mask of passes has bit i for pass i of the plan.
namespace MIRRORCAM_NAMESPACE {

/// One eye of one pass: the twin of the struct in the shader files. An array of max_plan_passes takes 16 KB, which
/// every API can bind as one uniform buffer. As constructed, it clips everything and has no weight.
struct alignas(16) MirrorAtlasUniforms {
    MirrorUniforms mirror;
    /// From the pass's NDC to the whole layer's: a scale for x and y, and then a shift.
    MirrorUniforms::Vector placement{1, 1, 0, 0};
    MirrorUniforms::Vector scissor{1, 1, -1, -1}; ///< In the pass's NDC: the least x and y, and then the greatest.
    float weight = 0;
    std::uint32_t children = 0; ///< The passes of the glass that is seen in this one.
    std::int32_t layer = 0;
    std::int32_t unused = 0;
};

static_assert(max_plan_passes * sizeof(MirrorAtlasUniforms) == 16384, "the array must fit the least uniform buffer");

namespace detail {

template <class T, std::size_t Eyes, class Test>
std::uint32_t mask_where(const FramePlan<T, Eyes>& plan, Test test) {
    std::uint32_t mask = 0;
    for (std::size_t index = 0; index < plan.size(); ++index) mask |= test(plan[index]) ? 1U << index : 0U;
    return mask;
}

} // namespace detail

/// The passes of one bounce that must be drawn in this frame. In an atlas they share a layer.
template <class T, std::size_t Eyes>
std::uint32_t bounce_mask(const FramePlan<T, Eyes>& plan, int bounces) {
    return detail::mask_where(
        plan, [&](const Pass<T, Eyes>& pass) { return pass.bounces == bounces && pass.redraw != Redraw::skip; });
}

/// The passes of the glass that is seen in the pass `parent` (std::nullopt: the main pass).
template <class T, std::size_t Eyes>
std::uint32_t child_mask(const FramePlan<T, Eyes>& plan, std::optional<std::size_t> parent) {
    return detail::mask_where(plan, [&](const Pass<T, Eyes>& pass) { return pass.parent == parent; });
}

/// World positions in the block are less `origin`, as in uniform_block. A pass that the plan lacks, or that the eye
/// does not see, gives the block that clips everything.
template <class T, std::size_t Eyes>
MirrorAtlasUniforms atlas_block(const FramePlan<T, Eyes>& plan, std::size_t index, std::size_t eye = 0,
                                const detail::Given<Vec3<T>>& origin = {0, 0, 0}) {
    if (index >= plan.size() || eye >= Eyes || !plan[index].views[eye] || !detail::usable(origin)) return {};
    using Vector = MirrorUniforms::Vector;
    const Pass<T, Eyes>& pass = plan[index];
    const MirrorView<T>& view = *pass.views[eye];
    const Vec2<double> target(view.target_size);
    const Vec2<double> size(detail::size_of(view.viewport));
    const Vec2<double> middle = (2.0 * Vec2<double>(detail::corner_of(view.viewport)) + size - target) / target;
    const detail::Rect<T> scissor = detail::scissor_in_ndc<T>(view);
    return {uniform_block(view, origin),       Vector(size / target, middle * detail::texel_axes<double>(view.clip)),
            Vector(scissor.low, scissor.high), pass.weight,
            child_mask(plan, index),           pass.layer};
}

/// One mirror's row in the table from a pass and a mirror to the pass that the glass samples.
struct GlassPasses {
    std::uint32_t sampled = 0;     ///< Its own passes. At most one of them is among any pass's children.
    std::uint32_t left_out_of = 0; ///< The passes that must not draw this glass, as FramePlan::leaves_out says.
};

/// Fills a contiguous range that has a GlassPasses for each of the plan's mirrors. If it is too short, the outcome is
/// `invalid_argument`, and the rows that it has are right.
template <class T, std::size_t Eyes, class Table>
Outcome glass_table(const FramePlan<T, Eyes>& plan, Table&& table) {
    auto* const rows = std::data(table);
    const std::size_t count = std::size(table);
    for (std::size_t mirror = 0; mirror < count; ++mirror) rows[mirror] = {};
    Outcome outcome = Outcome::ok;
    const auto add = [&](std::uint32_t mirror, std::uint32_t sampled, std::uint32_t left_out_of) {
        if (mirror < count)
            rows[mirror] = {rows[mirror].sampled | sampled, rows[mirror].left_out_of | left_out_of};
        else
            outcome = Outcome::invalid_argument;
    };
    for (std::size_t index = 0; index < plan.size(); ++index) {
        const std::uint32_t bit = 1U << index;
        const detail::GlassOnClipPlane& glass = detail::PlanAccess::contents_of(plan).on_clip_plane[index];
        for (const std::uint32_t mirror : plan[index].mirrors) add(mirror, bit, glass.has_own_mirrors ? bit : 0);
        for (const std::uint32_t mirror : glass.others) add(mirror, 0, bit);
    }
    return outcome;
}

} // namespace MIRRORCAM_NAMESPACE
