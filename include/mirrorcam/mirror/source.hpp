#pragma once

#include "view.hpp"

namespace mirrorcam::detail {

/// Whatever looks at a mirror: a camera, or another mirror's view.
template <class T>
struct Source {
    RigidCamera<T> camera;
    Mat4<T> clip_from_offset; ///< From a world point less the camera's position.
    Vec3<T> eye_offset;       ///< The lens's eye, less its w, along the world's axes.
    ClipSpace clip;
    PixelRect viewport;
    Rect<T> drawn;     ///< The part of the viewport that is drawn, in NDC.
    Vec4<T> far_plane; ///< In view space.
    LensPlane<T> near_seen;
    LensPlane<T> far_seen;
    Vec2<T> jitter;     ///< In NDC.
    T texels_per_pixel; ///< Against the main screen.
};

/// What further limits a source that is a mirror's view.
template <class T>
struct Portal {
    Edges<T> edges;
    Plane<T> clip_plane;
    LensPlane<T> clip_seen;
    Vec3<T> glass_point;
    Vec3<T> glass_normal;
};

template <class T>
Outcome read_source(const Camera<T>& camera, Source<T>& source) {
    if (const Outcome fault = read_camera(camera, source.camera); fault != Outcome::ok) return fault;
    const glm::ivec2 size(camera.size);
    const Frame<T>& frame = source.camera.frame;
    source.clip_from_offset = times_affine<T>(source.camera.projection, {frame.right.x, frame.up.x, frame.back.x},
                                              {frame.right.y, frame.up.y, frame.back.y},
                                              {frame.right.z, frame.up.z, frame.back.z}, {0, 0, 0});
    source.eye_offset = direction_to_world(frame, Vec3<T>(source.camera.lens.eye));
    source.clip = camera.clip;
    source.viewport = {camera.origin.x, camera.origin.y, size.x, size.y};
    source.far_plane = source.camera.lens.depth.far_plane;
    source.far_seen = through(source.camera.lens, source.far_plane);
    // The near and far planes add up to the w row.
    source.near_seen = {Line<T>(0, 0, 1) - source.far_seen.line, -source.far_seen.at_eye};
    source.jitter = jitter_in_ndc(camera.jitter, camera.size, camera.clip);
    source.texels_per_pixel = 1;
    return Outcome::ok;
}

template <class T>
Outcome read_source(const MirrorView<T>& parent, Source<T>& source) {
    const Camera<T> camera{parent.world, steady_projection(parent), glm::uvec2(size_of(parent.viewport)), parent.clip,
                           corner_of(parent.viewport)};
    if (const Outcome fault = read_source(camera, source); fault != Outcome::ok) return fault;

    const glm::ivec2 start = corner_of(parent.scissor);
    const Vec2<T> first = texel_to_ndc(parent, Vec2<T>(start));
    const Vec2<T> last = texel_to_ndc(parent, Vec2<T>(start + size_of(parent.scissor)));
    source.drawn = {lesser(first, last), greater(first, last)};
    source.far_plane = parent.internal.far_plane;
    source.far_seen = through(source.camera.lens, source.far_plane);
    source.jitter = parent.internal.jitter;
    source.texels_per_pixel = parent.internal.texels_per_pixel;
    return Outcome::ok;
}

template <class T>
Portal<T> portal_of(const MirrorView<T>& parent, const Source<T>& source) {
    return {edges_of(parent.outline, reach_in_ndc(parent.internal.reach, size_of(parent.viewport))), parent.clip_plane,
            through(source.camera.lens, plane_to_view(source.camera.frame, coefficients(parent.clip_plane))),
            parent.internal.glass_point, parent.glass_plane.normal};
}

} // namespace mirrorcam::detail
