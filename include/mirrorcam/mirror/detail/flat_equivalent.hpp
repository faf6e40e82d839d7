#pragma once

#include "../oblique.hpp"
#include "footprint.hpp"

// What a camera sees in a portal or in convex glass, an equivalent camera sees in flat glass, on the same pixels. So
// fitting knows only flat glass, which reflects or does not. The source is the camera that looks at the real glass.
namespace MIRRORCAM_NAMESPACE::detail {

template <class T>
struct FlatEquivalent {
    PassCamera<T> camera;
    Glass<T> glass;
    Footprint<T> footprint; ///< It points to `glass`.
};

/// Reads a camera that has the source's pixels, with another pose and projection.
template <class T>
bool read_in_place_of(const PassCamera<T>& source, const Mat4<T>& world, const Mat4<T>& projection,
                      PassCamera<T>& camera) {
    const PixelRect& viewport = source.viewport;
    const Camera<T> given{world, projection, glm::uvec2(size_of(viewport)), source.clip, corner_of(viewport)};
    if (read_camera(given, camera) != Outcome::ok) return false;
    camera.screen = source.screen;
    camera.image = source.image;
    camera.flips_winding = source.flips_winding;
    return true;
}

/// Adds a step from the camera's view space to the image in its source's. False if that scales the world too much.
template <class T>
bool extend_image_mapping(const Mat4<double>& source_from_view, PassCamera<T>& camera) {
    const Mat4<double> product = Mat4<double>(camera.image.image_from_view) * source_from_view;
    if (!all_within(product, static_cast<double>(huge<T>))) return false;
    camera.image.image_from_view = Mat4<T>(product);
    return true;
}

/// The source, moved to the portal's exit. If that would mirror it, it is reflected back, and the exit is a mirror.
template <class T>
bool portal_camera(const PassCamera<T>& source, const Glass<T>& portal, const Vec4<T>& far_plane,
                   FlatEquivalent<T>& flat) {
    const Result<Glass<T>> exit = exit_of(portal);
    if (!exit) return false;
    flat.glass = *exit;
    const auto moved = [&](const Vec3<T>& vector) {
        return portal.reflects ? glm::reflect(portal.to_exit * vector, exit->normal) : portal.to_exit * vector;
    };
    const auto [right, up, back, position] = source.frame();
    const Frame<T> axes{moved(right), moved(up), moved(back), exit->origin + moved(position - portal.origin)};
    const Mat4<T> world = world_matrix(axes);
    PassCamera<T>& camera = flat.camera;
    const auto world_up = unit(portal.to_exit * Vec3<T>(source.image.world_up));
    if (!world_up || !read_in_place_of(source, world, source.clip_from_view, camera)) return false;
    camera.image.world_up = {*world_up, 0};
    camera.inverse.depth.far_plane = far_plane;
    if (is_rigid(axes)) return true;

    // The portal scales, and read_camera has moved that scale into the projection.
    const Mat4<T> source_from_view = without_scale(Mat4<T>(1), world, camera.frame());
    camera.inverse.depth.far_plane = far_plane * source_from_view;
    return extend_image_mapping(Mat4<double>(source_from_view), camera);
}

/// How far the source sees in any direction of the footprint, and at most `huge`.
template <class T>
T longest_sight(const PassCamera<T>& source, const Footprint<T>& footprint, const Vec4<T>& far_plane) {
    const ProjectedPlane<T> end = project_plane(source.inverse, far_plane);
    T longest = 0;
    for (const Vec2<T>& ndc : footprint.outline) {
        const auto point = finite_point(point_on(source.inverse, end, ndc));
        if (!point || !usable(*point)) return huge<T>;
        longest = greater(longest, glm::length(*point));
    }
    return longest;
}

/// From the view space of `frame` to the source's. Where flat glass would put an image at q from its middle, and d
/// behind it, convex glass puts that image at q / (1 + d x power). Its power is 2 over its radius.
template <class T>
Mat4<double> convex_image(const PassCamera<T>& source, const Footprint<T>& footprint, const Frame<T>& frame) {
    using Wide = Vec3<double>;
    const Glass<T>& glass = *footprint.glass;
    const Wide to_middle(glass.bounds.center - source.position());
    const Mat3<double> to_view = axes_of(source.view);
    const auto image_of = [&](const Vec3<T>& point, double w) {
        const double shrink = w - glm::dot(Wide(footprint.normal), Wide(point)) * static_cast<double>(glass.power);
        return Vec4<double>(to_view * (Wide(point) + to_middle * shrink), shrink);
    };
    return {image_of(frame.right, 0), image_of(frame.up, 0), image_of(frame.back, 0),
            image_of(frame.position - glass.bounds.center, 1)};
}

/// To first order, an eye at p from the middle of convex glass, and h over it, sees what one at p / (1 + h x power)
/// sees in flat glass. That map keeps lines straight and the glass in place, so it gives a projection too.
template <class T>
bool convex_camera(const PassCamera<T>& source, const Footprint<T>& footprint, const Vec4<T>& far_plane,
                   FlatEquivalent<T>& flat) {
    using Wide = Vec3<double>;
    const Glass<T>& glass = flat.glass = *footprint.glass;
    const Vec3<T> to_middle = glass.bounds.center - source.position();
    const T eye_w = source.inverse.eye.w;
    const Vec3<T> to_eye = (source.eye_offset() - to_middle * eye_w) / (eye_w + glass.power * footprint.height);
    const Mat4<double> to_clip(source.clip_from_offset);
    const Vec4<double> bend = to_clip * Vec4<double>(Wide(to_middle), 1) * static_cast<double>(glass.power);
    const auto row_of = [&](glm::length_t index) {
        return Wide(row(to_clip, index)) - Wide(footprint.normal) * bend[index];
    };

    // The camera looks the way that clip w grows, with its up along the source's on the screen.
    const double forward = static_cast<double>(forward_z(source.inverse));
    const Vec2<double> up(source.clip_from_view[1]);
    const auto back = unit(row_of(3) * forward);
    const auto hint = unit(row_of(0) * up.x + row_of(1) * up.y);
    const auto frame =
        back && hint ? frame_around(*back, *hint, Wide(glass.bounds.center + to_eye)) : Outcome::invalid_radius;
    if (!frame) return false;
    const double per_depth = glm::length(row_of(3));
    const auto in_frame = [&](glm::length_t index) {
        return Vec4<double>(direction_to_view(*frame, row_of(index)) / per_depth, 0);
    };

    // The source's depths do not carry over: the image of all the world ends half a radius behind the glass.
    const T inverse_w = greatest_over(footprint.outline, value_on_glass(source, footprint, {0, 0, 0, 1}));
    const double near_distance = 0.5 / (per_depth * static_cast<double>(greater(1 / huge<T>, inverse_w)));
    const double end = greater(2 * near_distance,
                               static_cast<double>(longest_sight(source, footprint, far_plane) + glm::length(to_eye)));
    const Vec4<double> w_row(0, 0, forward, 0);
    const Vec4<double> depth =
        depth_row_from<double>({0, 0, forward, -near_distance}, 1 - near_distance / end, w_row, source.clip);
    const Mat4<double> projection = glm::transpose(Mat4<double>(in_frame(0), in_frame(1), depth, w_row));
    return all_within(projection, static_cast<double>(huge<T>)) &&
           read_in_place_of(source, Mat4<T>(world_matrix(*frame)), Mat4<T>(projection), flat.camera) &&
           extend_image_mapping(convex_image(source, footprint, flat.camera.frame()), flat.camera);
}

/// For a portal or convex glass. The equivalent camera sees as far as `far_plane`, which is in the source's view space.
template <class T>
Outcome find_flat_equivalent(const PassCamera<T>& source, const Footprint<T>& footprint, const Vec4<T>& far_plane,
                             FlatEquivalent<T>& flat) {
    const Glass<T>& glass = *footprint.glass;
    const bool is_portal = glass.optics == Optics::portal;
    if (is_portal && !portal_camera(source, glass, far_plane, flat)) return Outcome::invalid_exit;
    if (!is_portal && !convex_camera(source, footprint, far_plane, flat)) return Outcome::invalid_radius;

    const Vec3<T> normal = flat.glass.normal * sign_of(glm::dot(footprint.normal, glass.normal));
    // An eye that is all but through a portal may be rounded past its exit.
    const T height = greater(1 / huge<T>, glm::dot(normal, toward_eye(flat.camera, flat.glass.origin)));
    flat.footprint = {&flat.glass, normal, height, footprint.outline, footprint.bounds};
    flat.footprint.reaches_eye = is_portal;
    return Outcome::ok;
}

} // namespace MIRRORCAM_NAMESPACE::detail
