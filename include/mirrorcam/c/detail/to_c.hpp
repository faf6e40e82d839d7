#pragma once

#include "../../gpu/atlas_block.hpp"
#include "../../gpu/pass_block.hpp"
#include "../../mirror/crossing.hpp"
#include "../../mirror/visibility_origin.hpp"
#include "../../plan/visibility_query.hpp"
#include "from_c.hpp"

#include <cstring>

// Converts the C++ library's results and defaults to the caller's structs.
namespace {

static_assert(MIRRORCAM_MAX_VERTICES == mc::Mirror<Real>::max_vertices &&
              MIRRORCAM_MAX_OUTLINE == mc::Outline<Real>::capacity &&
              MIRRORCAM_MAX_PLANES == mc::CullVolume<Real>::max_planes &&
              MIRRORCAM_MAX_RIM == mc::detail::max_rim_corners);
static_assert(sizeof(MirrorcamUniforms) == sizeof(mc::MirrorUniforms) &&
              sizeof(MirrorcamPassUniforms) == sizeof(mc::MirrorPassUniforms) &&
              sizeof(MirrorcamAtlasUniforms) == sizeof(mc::MirrorAtlasUniforms));

/// All zeros, but for `struct_size`.
template <class Struct>
Struct zeroed() {
    Struct out{};
    out.struct_size = sizeof(Struct);
    return out;
}

/// Each constant of mirrorcam.h has the number of its Outcome.
inline MirrorcamOutcome to_c(mc::Outcome outcome) {
    return static_cast<MirrorcamOutcome>(outcome);
}

inline std::uint32_t to_c(const std::optional<std::size_t>& index) {
    return index ? static_cast<std::uint32_t>(*index) : MIRRORCAM_NONE;
}

template <glm::length_t Length, class Number, glm::qualifier Q, class Out>
void put(const glm::vec<Length, Number, Q>& vector, Out* out) {
    for (glm::length_t i = 0; i < Length; ++i) out[i] = static_cast<Out>(vector[i]);
}

template <class Number>
void put(const mc::Mat4<Number>& matrix, Real* out) {
    for (glm::length_t i = 0; i < 16; ++i) out[i] = static_cast<Real>(matrix[i / 4][i % 4]);
}

inline void put(const mc::Plane<Real>& plane, Real* out) {
    put(mc::detail::coefficients(plane), out);
}

inline void put(const mc::PixelRect& rect, std::int32_t* out) {
    put(glm::ivec4(rect.x, rect.y, rect.width, rect.height), out);
}

/// Returns how many values it wrote.
template <class List, class Out>
std::uint32_t put_each(const List& list, Out* out) {
    for (const auto& value : list) put(value, *out++);
    return static_cast<std::uint32_t>(list.size());
}

inline void put_blocks(const mc::MirrorUniforms& uniforms, const mc::MirrorPassUniforms& pass_uniforms,
                       MirrorcamView& out) {
    std::memcpy(&out.uniforms, &uniforms, sizeof(uniforms));
    std::memcpy(&out.pass_uniforms, &pass_uniforms, sizeof(pass_uniforms));
}

/// Its uniform blocks clip everything, so a caller that ignores the outcome draws nothing.
inline MirrorcamView failed_view(MirrorcamOutcome outcome) {
    auto out = zeroed<MirrorcamView>();
    out.outcome = outcome;
    put_blocks({}, {}, out);
    return out;
}

/// `fade` is the `weight` of the view's pass, or 1 for a view outside a plan.
inline MirrorcamView to_c(const mc::Result<mc::MirrorView<Real>>& view, const mc::Vec3<Real>& block_origin,
                          float fade) {
    if (!view) return failed_view(to_c(view.outcome()));
    auto out = zeroed<MirrorcamView>();
    put(view->world, out.world);
    put(view->view, out.view);
    put(view->projection, out.projection);
    put(view->plain_projection, out.plain_projection);
    put(view->unjittered_projection, out.unjittered_projection);
    put(view->texture_matrix, out.texture_matrix);
    put(view->target_size, out.target_size);
    put(view->viewport, out.viewport);
    put(view->scissor, out.scissor);
    put(view->screen_rect, out.screen_rect);
    put(view->uv_bounds, out.uv_bounds);
    put(view->clip_plane, out.clip_plane);
    put(view->glass_plane, out.glass_plane);
    out.lod_scale = view->lod_scale;
    if (const auto origin = mc::visibility_origin(*view)) put(*origin, out.visibility_origin);
    out.outline_count = put_each(view->outline, out.outline);
    out.plane_count = put_each(mc::cull_volume(*view).planes(), out.planes);
    mc::MirrorPassUniforms pass_uniforms = mc::pass_block(*view, block_origin);
    pass_uniforms.weight *= fade;
    put_blocks(mc::uniform_block(*view, block_origin), pass_uniforms, out);
    return out;
}

inline MirrorcamCrossing failed_crossing(MirrorcamOutcome outcome) {
    auto out = zeroed<MirrorcamCrossing>();
    out.outcome = outcome;
    return out;
}

inline MirrorcamCrossing to_c(const mc::Result<mc::Crossing<Real>>& crossing) {
    if (!crossing) return failed_crossing(to_c(crossing.outcome()));
    auto out = zeroed<MirrorcamCrossing>();
    put(crossing->exit_from_entry, out.exit_from_entry);
    put(crossing->entry_plane, out.entry_plane);
    put(crossing->exit_plane, out.exit_plane);
    return out;
}

/// `mirrors` is the pass's, as an array.
template <std::size_t Eyes>
MirrorcamPass to_c(const mc::Pass<Real, Eyes>& pass, const std::uint32_t* mirrors) {
    auto out = zeroed<MirrorcamPass>();
    out.parent = to_c(pass.parent);
    out.id = pass.id;
    put(pass.viewport, out.viewport);
    out.layer = pass.layer;
    out.bounces = pass.bounces;
    out.view_mask = pass.view_mask;
    out.redraw = static_cast<MirrorcamRedraw>(pass.redraw);
    out.weight = pass.weight;
    out.resolution_scale = pass.resolution_scale;
    out.mirror_count = static_cast<std::uint32_t>(pass.mirrors.size());
    out.mirrors = mirrors;
    out.plane_count = put_each(mc::cull_volume(pass).planes(), out.planes);
    return out;
}

inline MirrorcamVisibilityQuery to_c(const mc::VisibilityQuery& query) {
    MirrorcamVisibilityQuery out{};
    out.mirror = static_cast<std::uint32_t>(query.mirror);
    out.seen_in = to_c(query.seen_in);
    out.pass_id = query.pass_id.value_or(MIRRORCAM_NO_ID);
    out.bounces = query.bounces;
    put(query.origin, out.origin);
    return out;
}

inline MirrorcamPlan empty_plan() {
    auto out = zeroed<MirrorcamPlan>();
    out.resolution_scale = 1;
    out.invalid_occluder = MIRRORCAM_NONE;
    return out;
}

template <std::size_t Eyes>
MirrorcamPlan to_c(const mc::FramePlan<Real, Eyes>& plan) {
    auto out = zeroed<MirrorcamPlan>();
    out.pass_count = static_cast<std::uint32_t>(plan.size());
    out.resolution_scale = plan.resolution_scale();
    out.invalid_occluder = to_c(plan.invalid_occluder());
    out.pixels = plan.pixels();
    out.occlusion_overflows = plan.occlusion_overflows();
    out.too_small = plan.dropped().too_small;
    out.over_pass_budget = plan.dropped().over_pass_budget;
    out.over_bounce_budget = plan.dropped().over_bounce_budget;
    out.over_pixel_budget = plan.dropped().over_pixel_budget;
    out.invalid = plan.dropped().invalid;
    return out;
}

inline MirrorcamMirror default_mirror() {
    const mc::SceneMirror<Real> entry{};
    auto out = zeroed<MirrorcamMirror>();
    out.id = MIRRORCAM_NO_ID;
    for (Real* matrix : {out.world, out.placement, out.exit_world}) put(mc::Mat4<Real>(1), matrix);
    out.up[1] = 1;
    out.oblique_clip = 1;
    out.max_distance = entry.options.max_distance;
    out.resolution_scale = entry.options.resolution_scale;
    out.alignment = entry.options.alignment;
    out.priority = entry.priority;
    out.max_bounces = entry.max_bounces;
    out.tags = entry.tags;
    out.shows = entry.shows;
    out.redraw_interval = entry.redraw_interval;
    return out;
}

inline MirrorcamScene default_scene() {
    const mc::Budget budget;
    auto out = zeroed<MirrorcamScene>();
    out.max_passes = budget.max_passes;
    out.max_pixels = budget.max_pixels;
    out.max_bounces = budget.max_bounces;
    put(budget.atlas_size, out.atlas_size);
    out.min_resolution_scale = budget.min_resolution_scale;
    out.pass_overhead = budget.pass_overhead;
    return out;
}

/// A copy of `mirror` with the outline and the placement of `pane`, which is given in the mirror's local space.
inline MirrorcamMirror with_shape(MirrorcamMirror mirror, const mc::Mirror<Real>& pane) {
    const mc::detail::Glass<Real>& glass = *mc::detail::glass_of(pane);
    using Column = mc::Vec4<Real>;
    mirror.shape = MIRRORCAM_SHAPE_PANE;
    mirror.rim_count = put_each(mc::detail::rim_of(pane).corners, mirror.rim);
    mirror.rim_loop_ends = mc::detail::rim_of(pane).loop_ends;
    mirror.relief = glass.relief;
    mirror.vertex_count = put_each(glass.shape, mirror.vertices);
    put(mc::Mat4<Real>(Column(glass.x_axis, 0), Column(glass.y_axis, 0), Column(glass.normal, 0),
                       Column(glass.origin, 1)),
        mirror.placement);
    return mirror;
}

} // namespace
