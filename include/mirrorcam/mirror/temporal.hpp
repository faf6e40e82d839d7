#pragma once

#include "../camera/depth.hpp"
#include "view.hpp"

// History for temporal anti-aliasing. It is addressed without jitter, as motion vectors are.
namespace MIRRORCAM_NAMESPACE {

/// The UV at which last frame's view showed a reflected scene point, given where that point then was. The crop, the
/// camera and the mirror may all have moved since. `out_of_view` or `behind_mirror` means that it has no history.
template <class T>
Result<Vec2<T>> previous_uv(const MirrorView<T>& previous, const detail::Given<Vec3<T>>& world_point) {
    const detail::PassCamera<T>* camera = detail::pass_camera_of(previous);
    if (camera == nullptr) return Outcome::invalid_camera;
    if (!detail::usable(world_point)) return Outcome::invalid_argument;
    if (signed_distance(previous.clip_plane, world_point) < 0) return Outcome::behind_mirror;

    const Vec4<T> view_point(point_to_view(camera->frame(), world_point), 1);
    const auto uv = detail::finite_point(detail::to_texture(previous, camera->clip_from_view, {0, 0}) * view_point);
    if (!uv) return Outcome::out_of_view;
    const Vec2<T> texel = Vec2<T>(*uv) * Vec2<T>(previous.target_size);
    const Vec2<T> first(detail::corner_of(previous.scissor));
    if (!detail::is_inside<T>({texel, texel}, {first, first + Vec2<T>(detail::size_of(previous.scissor))}))
        return Outcome::out_of_view;
    // The pass's corners, and its depths past the far plane, hold only what the cull volume happened to let in.
    if (glm::dot(camera->inverse.depth.far_plane, view_point) < 0) return Outcome::out_of_view;
    const auto sides = detail::edges_of(previous.outline, detail::seen_padding(*camera));
    if (!detail::holds(sides, detail::texel_to_ndc(*camera, texel))) return Outcome::out_of_view;
    return Vec2<T>(*uv);
}

/// The same for a point that stands still, found from what this frame's pass stored at `uv` with its `projection`.
template <class T>
Result<Vec2<T>> previous_uv(const MirrorView<T>& previous, const MirrorView<T>& current,
                            const detail::Given<Vec2<T>>& uv, detail::Given<T> stored_depth) {
    const detail::PassCamera<T>* camera = detail::pass_camera_of(current);
    if (camera == nullptr) return Outcome::invalid_camera;
    if (!detail::usable(uv)) return Outcome::invalid_argument;
    const Vec2<T> ndc = detail::texel_to_ndc(*camera, uv * Vec2<T>(current.target_size));
    const auto point = position_from_depth(current.projection, ndc, stored_depth, current.clip);
    if (!point) return point.outcome();
    return previous_uv(previous, point_to_world(camera->frame(), *point));
}

} // namespace MIRRORCAM_NAMESPACE
