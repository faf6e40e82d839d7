#pragma once

#include "convex_lens.hpp"
#include "flat_fit.hpp"

// The camera behind convex glass. It starts as the flat camera, whose texels it keeps. It then moves to where the true
// rays most nearly meet, and takes a projection that holds them all.
namespace MIRRORCAM_NAMESPACE::detail {

/// How far the camera sees in any direction of its outline, and at most `huge`.
template <class T>
T longest_sight(const PassCamera<T>& camera) {
    const ProjectedPlane<T> end = project_plane(camera.inverse, camera.inverse.depth.far_plane);
    T longest = 0;
    for (const Vec2<T>& ndc : camera.outline) {
        const auto point = finite_point(point_on(camera.inverse, end, ndc));
        if (!point || !usable(*point)) return huge<T>;
        longest = greater(longest, glm::length(*point));
    }
    return longest;
}

/// From a point that the lens shows to its image, as the flat camera would have that. Both are in the flat camera's
/// view space. The image lies on the ray of the projective fit. The plane stays in place, and what is far off along the
/// axis comes half a radius from it.
inline Mat4<double> convex_image(const ConvexRays& rays, const ConvexLens& lens) {
    const Vec4<double> plane = rays.plane();
    const ProjectedPlane<double> glass = project_plane(rays.flat, plane);
    const Mat3<double> to_flat = glm::inverse(lens.from_flat) * lens.from_direction;
    const auto on_glass = [&](const Vec3<double>& direction) {
        const Vec4<double> point = Vec4<double>(to_flat * direction, 0) * rays.flat.rays;
        return point - rays.flat.eye * (glm::dot(plane, point) / glass.at_eye());
    };
    const Vec4<double> lift = rays.flat.eye / glass.at_eye();
    const Vec3<double> middle = glm::inverse(lens.from_direction) * Vec3<double>(middle_of<double>(lens.outline), 1);
    const double per_height = on_glass(middle).w / glm::dot(rays.facing, middle);
    const auto image_of = [&](const Vec3<double>& point, double w) {
        const double height = glm::dot(plane, Vec4<double>(point, w));
        return on_glass(point - lens.eye * w) / (per_height * lens.depth) +
               lift * (height / (lens.depth * (2 * rays.curvature - lift.w)));
    };
    return {image_of({1, 0, 0}, 0), image_of({0, 1, 0}, 0), image_of({0, 0, 1}, 0), image_of({0, 0, 0}, 1)};
}

/// The projection with these x, y and w rows, whose w is the view depth. The source's depths do not carry over: the
/// image of all the world ends half a radius behind the glass.
inline Mat4<double> convex_projection(const Mat3<double>& rows, double near_distance, double end, ClipSpace clip) {
    const Vec4<double> w_row(0, 0, sign_of(rows[2].z), 0);
    const double span = 1 - near_distance / greater(2 * near_distance, end);
    const Vec4<double> depth = depth_row_from<double>({0, 0, w_row.z, -near_distance}, span, w_row, clip);
    return glm::transpose(Mat4<double>(Vec4<double>(rows[0], 0), Vec4<double>(rows[1], 0), depth, w_row));
}

/// Sets all that ties the bent camera to the glass and to the main screen. `frame` is its pose in the view space of the
/// flat camera, which `camera` still is.
template <class T>
bool map_through_lens(const ConvexRays& rays, const ConvexLens& lens, const Frame<double>& frame,
                      PassCamera<T>& camera) {
    const Mat4<double> flat_from_view = world_matrix(frame);
    const Mat4<double> image = Mat4<double>(camera.image.image_from_view) * convex_image(rays, lens) * flat_from_view;
    // The flat camera sees the mirror image of a point as the viewer sees the point itself.
    Mat4<double> on_glass =
        Mat4<double>(camera.clip_from_view) * reflection_matrix<double>({rays.facing, rays.plane().w}) * flat_from_view;
    for (glm::length_t column = 0; column < 4; ++column) {
        const Vec3<double> clip = lens.from_flat * xyw(on_glass[column]);
        on_glass[column] = {clip.x, clip.y, on_glass[column].z, clip.z};
    }
    const Vec4<double> center(point_to_view(frame, rays.apex) * rays.curvature - direction_to_view(frame, rays.facing),
                              rays.curvature);
    constexpr auto limit = static_cast<double>(huge<T>);
    if (!all_within(image, limit) || !all_within(on_glass, limit * limit) || !all_within(center, limit)) return false;
    camera.image.image_from_view = Mat4<T>(image);
    // The flat camera is as far from the centre's mirror image as the viewer is from the centre.
    const Vec4<double>& eye = rays.flat.eye;
    const double sine =
        eye.w / glm::length((Vec3<double>(eye) - rays.apex * eye.w) * rays.curvature - rays.facing * eye.w);
    camera.convex = ConvexGlass<T>{Mat4<T>(on_glass), Vec4<T>(center), static_cast<T>(sine)};

    ScreenMapping<T>& screen = camera.screen;
    const Vec2<T> zoom(lens.zoom);
    screen.zoom *= zoom;
    screen.shift = screen.shift * zoom + Vec2<T>(lens.shift);
    screen.jitter *= zoom;
    screen.pixels_per_area /= zoom.x * zoom.y;
    return true;
}

/// Turns the flat camera into the one that looks through the lens.
template <class T>
Outcome bend_camera(const ConvexRays& rays, const ConvexLens& lens, const ViewOptions& options, PassCamera<T>& camera) {
    // It looks the way that clip w grows, with its up along the flat camera's on the screen.
    Mat3<double> rows = glm::transpose(lens.from_direction);
    const Vec2<double> up(camera.clip_from_view[1]);
    const auto hint = unit(rows[0] * up.x + rows[1] * up.y);
    const auto forward = static_cast<double>(forward_z(camera.inverse));
    const auto frame = hint ? frame_around(rows[2] * forward, *hint, lens.eye) : Outcome::invalid_radius;
    if (!frame) return Outcome::invalid_radius;
    for (glm::length_t index = 0; index < 3; ++index) rows[index] = direction_to_view(*frame, rows[index]);

    // A window's near plane is its glass. Any other starts well before the glass, and leaves that to the oblique one.
    const bool is_window = options.fit == Fit::window;
    const Line<double> climb = rays.facing * glm::inverse(lens.from_direction);
    const double near_distance = is_window
                                     ? greater(lens.depth - static_cast<double>(options.clip_offset), lens.depth / 1024)
                                     : lens.depth / (2 * greatest_over<double>(lens.outline, climb));
    const double end = static_cast<double>(longest_sight(camera)) + glm::distance(lens.eye, rays.apex);
    const Mat4<double> projection = convex_projection(rows, near_distance, end, camera.clip);
    const Mat4<double> world = Mat4<double>(camera.world) * world_matrix(*frame);
    constexpr auto limit = static_cast<double>(huge<T>);
    if (!all_within(projection, limit) || !all_within(world, limit) || !map_through_lens(rays, lens, *frame, camera))
        return Outcome::invalid_radius;

    camera.world = Mat4<T>(world);
    camera.clip_from_view = Mat4<T>(projection);
    if (invert_projection(camera.clip_from_view, camera.clip, camera.inverse) != Outcome::ok)
        return Outcome::invalid_radius;
    derive_matrices(camera);
    camera.lod_scale = lod_scale_of(camera.clip_from_view, camera.viewport.height);
    camera.outline.clear();
    for (const Vec2<double>& vertex : lens.outline) camera.outline.push_back(Vec2<T>(vertex));
    // The glass samples between the texels' centres.
    camera.padding += 1;

    camera.depth_row = row(camera.clip_from_view, 2);
    if (options.oblique_clip && !is_window) {
        const Footprint<T> footprint{nullptr, {}, static_cast<T>(lens.depth), polygon_of<T>(camera.outline), {}};
        const T offset = static_cast<T>(options.clip_offset);
        const Vec4<T> plane(Vec3<T>(direction_to_view(*frame, rays.facing)), offset - footprint.height);
        camera.depth_row = oblique_depth_row(camera, footprint, plane, camera.inverse.depth.far_plane, offset,
                                             texels_in_ndc(camera, camera.padding + 1));
    }
    return all_finite(camera.depth_row, camera.lod_scale) ? Outcome::ok : Outcome::invalid_radius;
}

/// Makes `camera` the flat one, and gives what `use(rays, lens)` does, or the reason that there is no lens.
template <class T, class Use>
std::invoke_result_t<Use, const ConvexRays&, const ConvexLens&>
with_lens(const PassCamera<T>& source, const Footprint<T>& footprint, const Crop<T>& crop, const Vec4<T>& far_plane,
          const ViewOptions& options, PassCamera<T>& camera, Use use) {
    if (const Outcome fault = fit_flat(source, footprint, crop, far_plane, options, camera); fault != Outcome::ok)
        return fault;
    if (!can_look_through(camera)) return Outcome::invalid_camera;
    const ConvexRays rays(camera, *footprint.glass);
    ConvexLens lens;
    if (const Outcome fault = find_lens(rays, camera, *footprint.glass, options, lens); fault != Outcome::ok)
        return fault;
    return use(rays, lens);
}

template <class T>
Outcome fit_convex(const PassCamera<T>& source, const Footprint<T>& footprint, const Crop<T>& crop,
                   const Vec4<T>& far_plane, const ViewOptions& options, PassCamera<T>& camera) {
    const auto bend = [&](const ConvexRays& rays, const ConvexLens& lens) {
        return bend_camera(rays, lens, options, camera);
    };
    return with_lens(source, footprint, crop, far_plane, options, camera, bend);
}

/// How many quarter octaves finer than that of flat glass the pass must be, from 0 to 8: its coarsest part gets 7/8 of
/// a texel for each pixel. It fails for a field that one pass cannot hold.
template <class T>
Result<double> finer_by(const PassCamera<T>& source, const Footprint<T>& footprint, Fit fit) {
    const ViewOptions plain{fit == Fit::window ? fit : Fit::visible};
    PassCamera<T> camera;
    const auto measure = [&](const ConvexRays& rays, const ConvexLens& lens) -> Result<double> {
        const double density = least_density(rays, lens, Vec2<double>(texels_per_ndc(camera)));
        return -4 * std::log2(glm::clamp(density / 0.875, 0.25, 1.0));
    };
    return with_lens(source, footprint, crop_of(source, footprint, plain), source.inverse.depth.far_plane, plain,
                     camera, measure);
}

template <class T>
struct ConvexSteps {
    Result<double> (*finer_by)(const PassCamera<T>& source, const Footprint<T>& footprint, Fit fit);
    Outcome (*fit)(const PassCamera<T>& source, const Footprint<T>& footprint, const Crop<T>& crop,
                   const Vec4<T>& far_plane, const ViewOptions& options, PassCamera<T>& camera);
};

template <class T>
inline constexpr ConvexSteps<T> convex_steps{finer_by<T>, fit_convex<T>};

#ifdef MIRRORCAM_SEPARATE_COMPILATION
extern template Result<double> finer_by(const PassCamera<float>&, const Footprint<float>&, Fit);
extern template Result<double> finer_by(const PassCamera<double>&, const Footprint<double>&, Fit);
extern template Outcome fit_convex(const PassCamera<float>&, const Footprint<float>&, const Crop<float>&,
                                   const Vec4<float>&, const ViewOptions&, PassCamera<float>&);
extern template Outcome fit_convex(const PassCamera<double>&, const Footprint<double>&, const Crop<double>&,
                                   const Vec4<double>&, const ViewOptions&, PassCamera<double>&);
#endif

} // namespace MIRRORCAM_NAMESPACE::detail
