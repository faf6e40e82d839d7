#pragma once

#include "../../camera/detail/observer.hpp"

// The camera behind glass. The fourth step of a view makes it, and it is the observer of the next bounce.
namespace MIRRORCAM_NAMESPACE::detail {

/// What a view must keep, beyond its public members, for its cull volume and for the mirrors seen in it.
template <class T>
struct ViewInternals {
    Vec4<T> far_plane{0};   ///< The source's, or that of max_distance, in view space.
    Vec3<T> glass_point{0}; ///< On the plane of the glass, or of a portal's exit, in world space.
    T glass_error = 0;      ///< How far rounding may have moved that plane.
    T padding = 0;          ///< How many texels past the outline the glass can sample.
    Sampling<T> sampling;
    /// For a portal, the camera as it stands at the entry: it takes a point there to view space, and may not be rigid.
    Result<Frame<T>> at_entry = {};
    Chain<T> chain = {};
};

/// What takes a point on the glass to the view space of a camera with this `frame`.
template <class T>
const Frame<T>& frame_at_glass(const Frame<T>& frame, const ViewInternals<T>& internal) {
    return internal.at_entry ? *internal.at_entry : frame;
}

/// A view before it has jitter or a place in a target. Members that MirrorView has too mean the same here.
template <class T>
struct FittedCamera {
    Frame<T> frame;
    Mat4<T> projection; ///< With no oblique clip.
    Vec4<T> depth_row;  ///< The one that the pass draws with.
    ClipSpace clip;
    glm::ivec2 size;   ///< Of the viewport.
    PixelRect scissor; ///< From the viewport's corner.
    PixelRect screen_rect;
    Plane<T> glass_plane;
    Plane<T> clip_plane;
    Polygon<T> outline;
    T lod_scale;
    ViewInternals<T> internal;
};

/// `texel` is a position in the viewport's target.
template <class T>
Vec2<T> texel_to_ndc(const Vec2<T>& texel, const PixelRect& viewport, ClipSpace clip) {
    return ((texel - Vec2<T>(corner_of(viewport))) * T(2) / Vec2<T>(size_of(viewport)) - T(1)) * texel_axes<T>(clip);
}

/// The camera's scissor in its NDC, with `slack` texels more on every side.
template <class T>
Rect<T> scissor_in_ndc(const FittedCamera<T>& fitted, T slack) {
    const PixelRect viewport{0, 0, fitted.size.x, fitted.size.y};
    const glm::ivec2 start = corner_of(fitted.scissor);
    const Vec2<T> first = texel_to_ndc(Vec2<T>(start) - slack, viewport, fitted.clip);
    const Vec2<T> last = texel_to_ndc(Vec2<T>(start + size_of(fitted.scissor)) + slack, viewport, fitted.clip);
    return {lesser(first, last), greater(first, last)};
}

/// `corner` is where the camera's viewport starts in its target.
template <class T>
Outcome read_behind(const FittedCamera<T>& fitted, const glm::ivec2& corner, Observer<T>& observer) {
    const Camera<T> camera{world_matrix(fitted.frame), fitted.projection, glm::uvec2(fitted.size), fitted.clip, corner};
    if (const Outcome fault = read_camera(camera, observer); fault != Outcome::ok) return fault;

    const ViewInternals<T>& internal = fitted.internal;
    observer.drawn = scissor_in_ndc(fitted, T(0));
    observer.far_plane = internal.far_plane;
    observer.sampling = internal.sampling;
    // Supersampling at every bounce would overflow it. So far out, the grid gives way.
    constexpr int farthest = 1 << 20;
    observer.sampling.grid_origin = glm::clamp(internal.sampling.grid_origin, -farthest, farthest);
    observer.aperture = Aperture<T>{fitted.outline,
                                    internal.padding,
                                    edges_of(fitted.outline, texels_in_ndc(internal.padding, observer.viewport)),
                                    fitted.clip_plane,
                                    plane_to_view(observer.frame, coefficients(fitted.clip_plane)),
                                    internal.glass_point,
                                    fitted.clip_plane.normal,
                                    internal.glass_error,
                                    internal.chain};
    return Outcome::ok;
}

} // namespace MIRRORCAM_NAMESPACE::detail
