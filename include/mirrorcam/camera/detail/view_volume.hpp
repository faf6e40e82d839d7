#pragma once

#include "../cull_volume.hpp"
#include "pass_camera.hpp"

// The convex volume that holds all that one camera sees, or all that several eyes see between them.
namespace MIRRORCAM_NAMESPACE::detail {

/// How far past the camera's outline a volume extends, in NDC: half a pixel of jitter for the main camera, and behind
/// glass one texel more than the glass can sample.
template <class T>
Vec2<T> seen_padding(const PassCamera<T>& camera) {
    return texels_in_ndc(camera, camera.is_behind_glass ? camera.padding + 1 : T(0.5));
}

/// The view-space plane at which a camera's sight starts.
template <class T>
Vec4<T> start_plane(const PassCamera<T>& camera) {
    return camera.is_behind_glass ? plane_to_view(camera.frame(), coefficients(camera.clip_plane))
                                  : camera.inverse.depth.near_plane;
}

/// The view-space plane through the eye that the camera sees as `line`.
template <class T>
Vec4<T> plane_behind(const PassCamera<T>& camera, const Line<T>& line) {
    const Mat4<T>& projection = camera.clip_from_view;
    return row(projection, 0) * line.x + row(projection, 1) * line.y + row(projection, 3) * line.z;
}

/// Adds a plane in world space, unless it is at infinity.
template <class T>
void add_plane(PlaneList<T>& planes, const Frame<T>& frame, const Vec4<T>& view_plane) {
    if (const auto plane = normalized_plane(plane_to_world(frame, view_plane))) planes.push_back(*plane);
}

/// Adds the plane at which the camera's sight starts. The main camera's is `near_plane`, in view space.
template <class T>
void add_start_plane(PlaneList<T>& planes, const PassCamera<T>& camera, const Vec4<T>& near_plane) {
    if (camera.is_behind_glass) return planes.push_back(camera.clip_plane);
    add_plane(planes, camera.frame(), near_plane);
}

/// Adds a plane through the eye for each of `edges`, which are in the camera's NDC, and then its far plane.
template <class T>
MIRRORCAM_FLATTEN void add_side_and_far_planes(PlaneList<T>& planes, const PassCamera<T>& camera,
                                               const Edges<T>& edges) {
    const Mat4<T> rows = glm::transpose(camera.clip_from_offset);
    const Vec3<T> position = camera.position();
    for (const Line<T>& edge : edges) {
        Vec4<T> side = to_vec4(lanes(rows[0]) * edge.x + lanes(rows[1]) * edge.y + lanes(rows[3]) * edge.z);
        side.w -= glm::dot(Vec3<T>(side), position);
        if (const auto plane = normalized_plane(side)) planes.push_back(*plane);
    }
    add_plane(planes, camera.frame(), camera.inverse.depth.far_plane);
}

template <class T>
MIRRORCAM_FLATTEN CullVolume<T> view_volume(const PassCamera<T>& camera) {
    CullVolume<T> volume;
    add_start_plane(VolumeAccess::planes(volume), camera, camera.inverse.depth.near_plane);
    add_side_and_far_planes(VolumeAccess::planes(volume), camera, edges_of(camera.outline, seen_padding(camera)));
    return volume;
}

/// Adds rays whose hull holds all that the camera sees, and the points where its far plane ends them. Both are in the
/// view space of `common`. False if no such rays exist.
template <class T, class Rays, class Ends>
bool add_bounding_rays(const PassCamera<T>& camera, const Frame<T>& common, Rays& rays, Ends& ends) {
    const Frame<T> local = frame_to_view(common, camera.frame());
    const Vec4<T> start = start_plane(camera);
    const Vec4<T>& far_plane = camera.inverse.depth.far_plane;
    const Vec2<T> padding = seen_padding(camera);
    for (const Vec2<T>& vertex : camera.outline) {
        for (const Vec2<T>& ndc : corners_of(Rect<T>{vertex - padding, vertex + padding})) {
            Ray<T> ray = ray_behind(camera.inverse, ndc);
            if (!is_perspective(camera.inverse)) {
                // Parallel rays have no eye to start from.
                const T climb = glm::dot(Vec3<T>(start), ray.direction);
                if (climb <= tiny<T>) return false;
                ray.origin = point_along(ray, -glm::dot(start, Vec4<T>(ray.origin, 1)) / climb);
            }
            rays.push_back({point_to_world(local, ray.origin), direction_to_world(local, ray.direction)});
            const auto length = distance_to_level(glm::dot(far_plane, Vec4<T>(ray.origin, 1)),
                                                  glm::dot(Vec3<T>(far_plane), ray.direction));
            if (length) ends.push_back(point_to_world(local, point_along(ray, *length)));
        }
    }
    return true;
}

/// The cameras of the eyes that see a pass.
template <class T, std::size_t Eyes>
using SeeingEyes = ScratchList<const PassCamera<T>*, Eyes>;

/// Adds the side and far planes of `lead`, each opened until it holds what the other eyes see too.
template <class T, std::size_t Eyes>
void add_opened_planes(PlaneList<T>& planes, const PassCamera<T>& lead, const SeeingEyes<T, Eyes>& eyes) {
    constexpr std::size_t most_rays = Eyes * Outline<T>::capacity * 4;
    ScratchList<Ray<T>, most_rays> rays;
    ScratchList<Vec3<T>, most_rays> ends;
    for (const PassCamera<T>* eye : eyes) {
        if (!add_bounding_rays(*eye, lead.frame(), rays, ends)) return;
    }
    Vec3<T> axis(0);
    for (const Ray<T>& ray : rays) {
        if (const auto direction = unit(ray.direction)) axis += *direction;
    }
    bool all_along_axis = true;
    for (const Ray<T>& ray : rays)
        all_along_axis &= glm::dot(axis, ray.direction) > rounding<T> * dot_size(axis, ray.direction) + tiny<T>;
    if (all_along_axis) {
        for (const Line<T>& edge : edges_of(lead.outline, seen_padding(lead))) {
            // Tilting a side toward the axis only ever lets more rays in. The side then slides back to their origins.
            Vec4<T> side = plane_behind(lead, edge);
            for (const Ray<T>& ray : rays) {
                const T leaving = -glm::dot(Vec3<T>(side), ray.direction) / glm::dot(axis, ray.direction);
                side += Vec4<T>(axis, 0) * greater(T(0), leaving);
            }
            for (const Ray<T>& ray : rays) side.w = greater(side.w, -glm::dot(Vec3<T>(side), ray.origin));
            add_plane(planes, lead.frame(), side);
        }
    }
    Vec4<T> far_plane = lead.inverse.depth.far_plane;
    for (const Vec3<T>& end : ends) far_plane.w = greater(far_plane.w, -glm::dot(Vec3<T>(far_plane), end));
    if (ends.size() == rays.size()) add_plane(planes, lead.frame(), far_plane);
}

/// One volume for all the eyes. It has the shape of the eye with the largest outline.
template <class T, std::size_t Eyes>
CullVolume<T> view_volume(const SeeingEyes<T, Eyes>& eyes) {
    if (eyes.empty()) return CullVolume<T>(Outcome::not_computed);
    if (eyes.size() == 1) return view_volume(*eyes[0]);
    const PassCamera<T>* lead = eyes[0];
    PlaneList<T> planes;
    for (const PassCamera<T>* eye : eyes) {
        if (area_of(eye->outline) > area_of(lead->outline)) lead = eye;
    }
    // The plane where sight starts serves only if it is the same for every eye.
    add_start_plane(planes, *lead, lead->inverse.depth.near_plane);
    for (const PassCamera<T>* eye : eyes) {
        PlaneList<T> own;
        add_start_plane(own, *eye, eye->inverse.depth.near_plane);
        if (own.empty() || planes.empty() || coefficients(own[0]) != coefficients(planes[0])) planes.clear();
    }
    add_opened_planes(planes, *lead, eyes);
    return CullVolume<T>(planes);
}

} // namespace MIRRORCAM_NAMESPACE::detail
