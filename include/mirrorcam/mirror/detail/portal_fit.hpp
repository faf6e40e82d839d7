#pragma once

#include "flat_fit.hpp"

// What a camera sees in a portal, the same camera at the exit sees in flat glass, on the same pixels. That glass
// reflects or does not. The source is the camera that looks at the entry.
namespace MIRRORCAM_NAMESPACE::detail {

/// The source, moved to the portal's exit. If that would mirror it, it is reflected back, and the exit is a mirror. It
/// sees as far as `far_plane`, which is in the source's view space.
template <class T>
bool move_to_exit(const PassCamera<T>& source, const Glass<T>& portal, const Glass<T>& exit, const Vec4<T>& far_plane,
                  PassCamera<T>& camera) {
    const auto moved = [&](const Vec3<T>& vector) {
        return portal.reflects ? glm::reflect(portal.to_exit * vector, exit.normal) : portal.to_exit * vector;
    };
    const auto [right, up, back, position] = source.frame();
    const Frame<T> axes{moved(right), moved(up), moved(back), exit.origin + moved(position - portal.origin)};
    const Mat4<T> world = world_matrix(axes);
    const auto world_up = unit(portal.to_exit * Vec3<T>(source.image.world_up));
    const PixelRect& viewport = source.viewport;
    const Camera<T> given{world, source.clip_from_view, glm::uvec2(size_of(viewport)), source.clip,
                          corner_of(viewport)};
    if (!world_up || read_camera(given, camera) != Outcome::ok) return false;
    camera.screen = source.screen;
    camera.image = source.image;
    camera.image.world_up = {*world_up, 0};
    camera.flips_winding = source.flips_winding;
    camera.inverse.depth.far_plane = far_plane;
    if (is_rigid(axes)) return true;

    // The portal scales, and read_camera has moved that scale into the projection.
    const Mat4<T> source_from_view = without_scale(Mat4<T>(1), world, camera.frame());
    camera.inverse.depth.far_plane = far_plane * source_from_view;
    const Mat4<double> to_image = Mat4<double>(camera.image.image_from_view) * Mat4<double>(source_from_view);
    if (!all_within(to_image, static_cast<double>(huge<T>))) return false;
    camera.image.image_from_view = Mat4<T>(to_image);
    return true;
}

template <class T>
MIRRORCAM_NOINLINE Outcome fit_portal(const PassCamera<T>& source, const Footprint<T>& footprint, const Crop<T>& crop,
                                      const Vec4<T>& far_plane, const ViewOptions& options, PassCamera<T>& camera) {
    const Glass<T>& glass = *footprint.glass;
    const Result<Glass<T>> exit = exit_of(glass);
    PassCamera<T> moved;
    if (!exit || !move_to_exit(source, glass, *exit, far_plane, moved)) return Outcome::invalid_exit;

    const Vec3<T> normal = exit->normal * sign_of(glm::dot(footprint.normal, glass.normal));
    // An eye that is all but through a portal may be rounded past its exit.
    const T height = greater(1 / huge<T>, glm::dot(normal, toward_eye(moved, exit->origin)));
    Footprint<T> beyond{&*exit, normal, height, footprint.outline, footprint.bounds};
    beyond.reaches_eye = true;
    if (const Outcome fault = fit_flat(moved, beyond, crop, moved.inverse.depth.far_plane, options, camera);
        fault != Outcome::ok)
        return fault;
    if (!usable(camera.clip_from_view)) return Outcome::invalid_exit;

    // The pass draws at the exit, but its picture is sampled on the glass of the entry.
    const auto [right, up, back, position] = camera.frame();
    camera.at_entry = Frame<T>{right * glass.to_exit, up * glass.to_exit, back * glass.to_exit, source.position()};
    camera.glass_plane = {footprint.normal, -glm::dot(footprint.normal, glass.origin)};
    return Outcome::ok;
}

} // namespace MIRRORCAM_NAMESPACE::detail
