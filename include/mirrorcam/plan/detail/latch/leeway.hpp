#pragma once

#include "../pass_tree.hpp"

// How far a late eye may be from the planned one, with the plan still right.
namespace MIRRORCAM_NAMESPACE::detail {

/// The most pixels by which anything that `late` sees lies from where `planned` has it, or has slid past anything else.
/// Nothing that matters is nearer to the eye than `nearest` or, if that is 0, than the near plane. A grid of rays
/// stands for the picture.
template <class T>
T greatest_shift(const PassCamera<T>& planned, const PassCamera<T>& late, T nearest) {
    const InverseProjection<T>& inverse = late.inverse;
    const ProjectedPlane<T> near_plane = project_plane(inverse, inverse.depth.near_plane);
    const ProjectedPlane<T> far_plane = project_plane(inverse, inverse.depth.far_plane);
    const Vec3<T> step = late.position() - planned.position();
    if (!usable(step) || std::abs(near_plane.at_eye()) <= tiny<T>) return unlimited<T>;
    const auto as_planned = [&](const Vec4<T>& point) {
        const Vec3<T> offset = direction_to_world(late.frame(), Vec3<T>(point)) + step * point.w;
        const Vec3<T> clip = xyw(planned.clip_from_offset * Vec4<T>(offset, point.w));
        return usable(clip) && clip.z > 1 / huge<T> ? Vec2<T>(clip) / clip.z : Vec2<T>(huge<T>);
    };
    Vec2<T> shift(0);
    for (int ray = 0; ray < 9; ++ray) {
        const Vec2<T> ndc(glm::ivec2(ray % 3, ray / 3) - 1);
        Vec4<T> first = point_on(inverse, near_plane, ndc);
        if (is_perspective(inverse) && nearest > tiny<T>) {
            const T reach = glm::length(Vec3<T>(first) - Vec3<T>(inverse.eye) * (first.w / inverse.eye.w));
            first += inverse.eye * ((reach / nearest - first.w) / inverse.eye.w);
        }
        const Vec2<T> close = as_planned(first);
        const Vec2<T> distant = as_planned(point_on(inverse, far_plane, ndc));
        shift =
            greater(greater(shift, glm::abs(close - distant)), greater(glm::abs(close - ndc), glm::abs(distant - ndc)));
    }
    shift *= texels_per_ndc(planned);
    return greater(shift.x, shift.y);
}

/// A lower bound on the distance from the eye to the footprint's glass.
template <class T>
T least_distance(const PassCamera<T>& camera, const Footprint<T>& footprint) {
    const Line<T> inverse_w = value_on_glass(camera, footprint, {0, 0, 0, 1});
    const T w_per_unit = glm::length(Vec3<T>(row(camera.clip_from_view, 3)));
    return 1 / (greater(T(0), greatest_over(footprint.outline, inverse_w)) * w_per_unit + 1 / huge<T>);
}

/// What limits one eye's late pose. Distances are from the planned eye.
template <class T>
struct Leeway {
    T nearest = huge<T>; ///< To the glass in view, and the walls that hide glass.
    /// Glass that is out of view, and so has no pass, is `nearest_aside` away. A step of `gap` may bring it into view.
    T nearest_aside = huge<T>;
    T gap = huge<T>;
    /// A longer step may show the front of glass that has no pass, being edge-on or turned away.
    T to_edge_on = huge<T>;

    [[nodiscard]] bool allows(const PassCamera<T>& planned, const PassCamera<T>& late, T pixels) const {
        const T step = glm::distance(planned.position(), late.position());
        return step <= to_edge_on &&
               greatest_shift(planned, late, step > gap ? lesser(nearest, nearest_aside) : nearest) <= pixels;
    }
};

/// How far the bounded glass lies outside the volume, at the least. It is 0 or less if the glass may be inside.
template <class T>
T distance_outside(const Glass<T>& glass, const PlaneList<T>& volume) {
    T distance = -huge<T>;
    for (const Plane<T>& plane : volume) {
        T inside = -unlimited<T>;
        for (const Vec2<T>& vertex : glass.shape)
            inside = greater(inside, signed_distance(plane, point_on_glass(glass, vertex)));
        distance = greater(distance, -inside);
    }
    return distance;
}

/// Narrows the leeway by the glass that has no pass in the viewer, and that a step could show there.
template <class T, std::size_t Eyes>
void add_unplanned_glass(const Scene<T>& scene, const PassTree<T, Eyes>& tree, PassIndex viewer, std::size_t eye,
                         Leeway<T>& leeway) {
    const Result<PassCamera<T>>& camera = tree.cameras_of(viewer)[eye];
    if (!camera || !is_perspective(camera->inverse) || !can_look_through(*camera) ||
        (viewer && tree.passes[*viewer].bounces >= tree.passes[*viewer].max_bounces))
        return;
    const PlaneList<T> volume = planes_of(beam_with_slack(*camera, scene.budget));
    const auto has_pass = [&](std::uint32_t mirror) {
        return std::any_of(tree.passes.begin(), tree.passes.end(), [&](const Candidate<T, Eyes>& pass) {
            return pass.parent == viewer && pass.footprints[eye] && pass.mirrors.contains(mirror);
        });
    };
    for (std::uint32_t mirror = 0; mirror < scene.mirror_count; ++mirror) {
        const Result<Glass<T>>& glass = scene.glass(mirror);
        if (!glass) continue;
        const Vec3<T> to_eye = toward_eye(*camera, glass->origin) / camera->inverse.eye.w;
        const T signed_height = glm::dot(glass->normal, to_eye);
        const T height = glass->two_sided ? std::abs(signed_height) : signed_height;
        const T distance = greater(std::abs(height), glm::length(to_eye) - glass->bounds.radius);
        // Glass that is seen at under a thousandth of a radian may be too thin for a pass.
        const bool is_edge_on = 1000 * height <= distance && -height < leeway.to_edge_on;
        const bool is_near = !viewer && distance < leeway.nearest && !glass->is_unbounded() && height > -distance / 8;
        if ((!is_edge_on && !is_near) || has_pass(mirror)) continue;
        if (viewer && is_flush_with(*glass, camera->glass_point, camera->clip_plane.normal)) continue;
        const T outside = glass->is_unbounded() ? 0 : greater(T(0), distance_outside(*glass, volume));
        if (is_edge_on) leeway.to_edge_on = lesser(leeway.to_edge_on, greater(outside, -height));
        if (!is_near) continue;
        leeway.nearest_aside = lesser(leeway.nearest_aside, greater(distance, 1 / huge<T>));
        leeway.gap = lesser(leeway.gap, greater(outside, -height));
    }
}

template <class T, std::size_t Eyes>
MIRRORCAM_NOINLINE Leeway<T> leeway_of(const Scene<T>& scene, const PassTree<T, Eyes>& tree, std::size_t eye) {
    const PassCamera<T>& camera = *tree.eyes[eye];
    const Vec4<T>& near_plane = camera.inverse.depth.near_plane;
    // The near plane clips walls and mirrors, but not portals.
    const T near_distance = std::abs(near_plane.w) / (glm::length(Vec3<T>(near_plane)) + 1 / huge<T>);
    const bool has_margin = scene.budget.latch_margin > 0;
    Leeway<T> leeway;
    leeway.nearest = greater(near_distance, has_margin ? tree.visibility.occlusion[eye].nearest_wall() : 0);
    for (const Candidate<T, Eyes>& pass : tree.passes) {
        const Result<Footprint<T>>& footprint = pass.footprints[eye];
        if (pass.parent || !footprint) continue;
        const T distance = least_distance(camera, *footprint);
        leeway.nearest = lesser(
            leeway.nearest, footprint->glass->optics == Optics::portal ? distance : greater(distance, near_distance));
    }
    if (!has_margin) return leeway;
    add_unplanned_glass(scene, tree, std::nullopt, eye, leeway);
    for (std::size_t index = 0; index < tree.passes.size(); ++index)
        add_unplanned_glass(scene, tree, index, eye, leeway);
    return leeway;
}

} // namespace MIRRORCAM_NAMESPACE::detail
