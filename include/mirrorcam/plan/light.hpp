#pragma once

#include "planner.hpp"

// A light is a camera. What that camera would see in glass is what the light shines on by way of the glass.
namespace MIRRORCAM_NAMESPACE {
namespace detail {

/// Texels round each beam, for a shadow map's filter.
inline constexpr int light_margin = 2;

/// How far the triangles of the glass that a beam leaves, or of a wall flush with it, may stand off its plane once a
/// GPU has rounded them.
template <class T>
T surface_error(const Glass<T>& glass, const PassCamera<T>& camera) {
    const T distance = sum_of_magnitudes(camera.position() - camera.glass_point);
    return 2 * (camera.glass_error + glass.relief * exit_scale(glass)) +
           16 * static_cast<T>(rounding<float>) * distance;
}

/// Moves the clip plane off the glass. A shadow pass draws back faces, so the wall that the glass is set into would
/// otherwise shade the whole beam. The share of the radius covers corners that were placed by hand.
template <class T>
void lift_clip_plane(const Glass<T>& glass, PassCamera<T>& camera) {
    const T radius = glass.is_unbounded() ? 0 : exit_scale(glass) * glass.bounds.radius;
    camera.clip_plane.offset -= surface_error(glass, camera) + radius / 1024;
}

/// The sun has no range. Its box holds the scene, so each bounce adds the box's diagonal to the far distance.
template <class T>
Camera<T> with_room_to_bounce(Camera<T> light, int bounces) {
    const Mat4<T>& projection = light.projection;
    if (!usable(projection) || Vec3<T>(row(projection, 3)) != Vec3<T>(0)) return light;
    const Vec4<T> near_plane = depth_planes(projection, light.clip).near_plane;
    // Each of these is the inverse of a side of the box, times w.
    const Vec3<T> density(glm::length(Vec3<T>(row(projection, 0))) / 2, glm::length(Vec3<T>(row(projection, 1))) / 2,
                          glm::length(Vec3<T>(near_plane)));
    const T least = lesser(density.x, density.y);
    if (least <= density.z / huge<T> + 1 / huge<T>) return light;
    const T depths_in_diagonal = glm::length(Vec3<T>(density.z / density.x, density.z / density.y, 1));
    const Vec4<T> gentler = near_plane / (1 + static_cast<T>(bounces) * depths_in_diagonal);
    set_depth_row(light.projection, depth_row<T>({gentler, row(projection, 3) - gentler}, light.clip));
    return light;
}

} // namespace detail

/// Plans the lights that glass makes of one spot light or sun, which is given as the camera of its shadow map. Each
/// pass is one bounced light: its view has that light's pose and the matrices of its own shadow map. The other
/// arguments are as in Planner::plan, and `occluders` may be `{}`. Only the glass of a SceneMirror counts, and not its
/// settings.
///
/// Unlike a camera's, the passes must be clipped by `clip_plane`, they have one mirror each, and an atlas has them all
/// on one layer. Convex glass gets none, and is `occluded`. The plan cannot be latched.
template <class T, class Mirrors, class Occluders = detail::NoOccluders<T>, class Outcomes = detail::NoOutcomes>
const Result<FramePlan<T>>& plan_light(Planner<T>& planner, const Camera<T>& light, const Mirrors& mirrors,
                                       const Occluders& occluders, const Budget& budget = {},
                                       Outcomes&& outcomes = {}) {
    SceneMirror<T> settings;
    // The margins may not fill the atlas, and the planner checks that only of settings that the caller gave.
    const bool has_room = detail::lesser(budget.atlas_size.x, budget.atlas_size.y) > 2U * detail::light_margin;
    settings.options.margin = has_room ? detail::light_margin : 0;
    // An oblique near plane tilts the stored depth, and would need more bias the nearer the light came to the glass.
    settings.options.oblique_clip = false;
    detail::Scene<T> scene{
        detail::mirror_span<T>(mirrors), {&settings, 0}, std::size(mirrors), detail::span_of<T>(occluders), {}, budget};
    const auto is_flat = [&scene](const VisibilityQuery& query) {
        return detail::glass_of(scene.mirrors[query.mirror])->optics != detail::Optics::convex;
    };
    scene.filter = detail::FilterRef::to(is_flat);
    scene.is_light = true;
    const bool has_budget = detail::is_valid(budget);
    if (has_budget) scene.budget.latch_margin = 0;
    const Camera<T> source = has_budget ? detail::with_room_to_bounce(light, budget.max_bounces) : light;

    Result<FramePlan<T>>& plan =
        detail::PlannerAccess::core_of(planner).plan({source}, scene, std::data(outcomes), std::size(outcomes));
    if (!plan) return plan;
    for (Pass<T>& pass : detail::PlanAccess::contents_of(*plan).passes)
        detail::lift_clip_plane<T>(*detail::glass_of(scene.mirrors[pass.mirrors[0]]), *pass.views[0]);
    return plan;
}

} // namespace MIRRORCAM_NAMESPACE
