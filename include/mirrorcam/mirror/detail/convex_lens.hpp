#pragma once

#include "../view_options.hpp"
#include "projective_fit.hpp"

// The pinhole that stands for the rays off convex glass, and where it puts them among the texels of the flat camera.
namespace MIRRORCAM_NAMESPACE::detail {

struct ConvexLens {
    Vec3<double> eye{0};            ///< In the flat camera's view space, as the directions are.
    double depth = 0;               ///< How far the eye is behind the plane.
    Mat3<double> from_direction{1}; ///< To the pass's homogeneous NDC. Its third row has unit length.
    Mat3<double> from_flat{1};      ///< From the flat camera's NDC to the pass's, by the projective fit.
    Vec2<double> zoom{1};           ///< The part of both maps that makes room for the rays that the fit leaves outside.
    Vec2<double> shift{0};
    Polygon<double> outline; ///< In the pass's NDC. It holds the true rays, and the fitted ones.
};

inline Vec2<double> projected(const Mat3<double>& map, const Vec3<double>& point) {
    const Vec3<double> mapped = map * point;
    return Vec2<double>(mapped) / greater(1e-12, mapped.z);
}

/// Sets the outline: the edges of the flat camera's, each moved out as far as the rays go. False if one is too far off
/// the axis.
inline bool enclose_rays(const ConvexRays& rays, const Polygon<double>& flat_outline, ConvexLens& lens) {
    Edges<double> edges = edges_of<double>(flat_outline, {0, 0});
    for (Line<double>& edge : edges) edge.z = -unlimited<double>;
    Rect<double> bounds = empty_rect<double>();
    const auto enclose = [&](const Vec2<double>& ndc) {
        bounds = united(bounds, {ndc, ndc});
        for (Line<double>& edge : edges) edge.z = greater(edge.z, -glm::dot(Vec2<double>(edge), ndc));
    };
    for (const Vec2<double>& vertex : flat_outline) {
        if ((lens.from_flat * Vec3<double>(vertex, 1)).z <= 0) return false;
        enclose(projected(lens.from_flat, {vertex, 1}));
    }
    // The rim's image curves. Between two rays it strays by an eighth of their second difference, and this takes twice
    // that.
    Vec2<double> bulge(1e-9);
    std::array<Vec2<double>, 2> before{};
    const bool all_ahead =
        rays.along_rim([&](int step, const Vec2<double>& /*ndc*/, const Ray<double>& ray, double /*weight*/) {
            const Vec2<double> ndc = projected(lens.from_direction, ray.direction);
            if (step >= 2) bulge = greater(bulge, glm::abs(ndc - 2.0 * before[1] + before[0]) / 4.0);
            before = {before[1], ndc};
            enclose(ndc);
            return (lens.from_direction * ray.direction).z >= least_axial_cosine;
        });
    if (!all_ahead) return false;

    bounds = {bounds.low - bulge, bounds.high + bulge};
    lens.outline = outline_of(bounds);
    for (const Line<double>& edge : edges)
        cut(lens.outline, edge + Line<double>(0, 0, glm::dot(glm::abs(Vec2<double>(edge)), bulge)), bounds);
    return !lens.outline.empty();
}

/// Zooms and shifts the lens, so that the rectangle `from` of its NDC becomes `to`.
inline void move_lens(const Rect<double>& from, const Rect<double>& to, ConvexLens& lens) {
    lens.zoom = (to.high - to.low + tiny<double>) / (from.high - from.low + tiny<double>);
    lens.shift = to.low - from.low * lens.zoom;
    const Mat3<double> move = zoom_matrix(lens.zoom, lens.shift);
    lens.from_direction = move * lens.from_direction;
    lens.from_flat = move * lens.from_flat;
    for (Vec2<double>& vertex : lens.outline) vertex = vertex * lens.zoom + lens.shift;
}

/// Sets the eye and the two maps. `flat` is the flat camera's projection. False if the rays are too nearly alike.
inline bool aim_lens(const ConvexRays& rays, const Vec3<double>& meeting, const Mat3<double>& fit,
                     const Mat4<double>& flat, Fit kind, ConvexLens& lens) {
    lens.eye = rays.apex + meeting;
    lens.depth = -glm::dot(rays.facing, meeting);
    if (!all_finite(fit[0], fit[1], fit[2], lens.eye) || std::abs(glm::determinant(fit)) <= tiny<double>) return false;
    // The fit, undone, spreads the rays most evenly over the texels. A window stays square to its glass instead.
    const Mat3<double> rows = kind == Fit::window
                                  ? Mat3<double>(Vec3<double>(row(flat, 0)), Vec3<double>(row(flat, 1)), rays.facing)
                                  : glm::transpose(glm::inverse(fit));
    lens.from_direction = glm::transpose(rows / glm::length(rows[2]));
    if (kind == Fit::window) lens.from_flat = lens.from_direction * fit;
    return true;
}

/// Brings the outline a texel inside the margin, so that no jitter takes a ray past the last texel's centre.
template <class T>
void fit_in_scissor(const PassCamera<T>& camera, int margin, ConvexLens& lens) {
    const Rect<T> scissor = scissor_in_ndc(camera);
    const Vec2<double> texel(texels_in_ndc(camera, 1));
    const Vec2<double> whole(scissor.high - scissor.low);
    const Vec2<double> room = greater(whole - texel * (2.0 * margin + 2), texel / 2.0);
    const Vec2<double> first = Vec2<double>(scissor.low) + (whole - room) / 2.0;
    const Rect<double> bounds = bounds_of(lens.outline);
    const Vec2<double> size = lesser(room, bounds.high - bounds.low);
    const Vec2<double> low = greater(first, lesser(bounds.low, first + room - size));
    move_lens(bounds, {low, low + size}, lens);
}

/// Fills in `lens`, which must be as it was constructed. `camera` is the flat one.
template <class T>
Outcome find_lens(const ConvexRays& rays, const PassCamera<T>& camera, const Glass<T>& glass,
                  const ViewOptions& options, ConvexLens& lens) {
    const Result<Ray<double>> meeting = eye_and_axis(rays, camera, glass);
    const Result<Mat3<double>> fit = meeting ? projective_fit(rays, meeting->direction) : meeting.outcome();
    if (!fit) return fit.outcome();
    if (!aim_lens(rays, meeting->origin, *fit, Mat4<double>(camera.clip_from_view), options.fit, lens))
        return Outcome::invalid_radius;
    const Polygon<double> flat_outline = polygon_of<double>(camera.outline);
    if (!enclose_rays(rays, flat_outline, lens)) return Outcome::field_too_wide;
    if (options.fit == Fit::window) {
        const Rect<double> bounds = bounds_of(flat_outline);
        move_lens(bounds_of(lens.outline), {bounds.low, greater(bounds.high, bounds.low + 1e-7)}, lens);
    }
    fit_in_scissor(camera, options.margin, lens);
    return Outcome::ok;
}

/// The fewest texels that the rays move by for one texel of the flat camera, anywhere on the glass and in any
/// direction. `texels` is the size of one unit of NDC.
inline double least_density(const ConvexRays& rays, const ConvexLens& lens, const Vec2<double>& texels) {
    const Vec2<double> middle = middle_of<double>(rays.rim);
    const Vec2<double> step(rays.small_step() / 64);
    double least = unlimited<double>;
    const auto measure = [&](const Vec2<double>& ndc) {
        const std::array<Result<Ray<double>>, 3> near_by{rays.at(ndc), rays.at({ndc.x + step.x, ndc.y}),
                                                         rays.at({ndc.x, ndc.y + step.y})};
        if (!near_by[0] || !near_by[1] || !near_by[2]) return;
        const auto texel_of = [&](std::size_t index) {
            return projected(lens.from_direction, near_by[index]->direction) * texels;
        };
        const Vec2<double> x = (texel_of(1) - texel_of(0)) / (step.x * texels.x);
        const Vec2<double> y = (texel_of(2) - texel_of(0)) / (step.y * texels.y);
        // The smaller singular value of the matrix with these columns.
        least = lesser(least, std::abs(glm::length(Vec2<double>(x.x + y.y, x.y - y.x)) -
                                       glm::length(Vec2<double>(x.x - y.y, x.y + y.x))) /
                                  2);
    };
    measure(middle);
    for (std::size_t i = 0; i < rays.rim.size(); ++i) {
        const Vec2<double> half_way = (rays.rim[i] + rays.rim[(i + 1) % rays.rim.size()]) / 2.0;
        for (const double reach : {0.5, 1.0}) {
            measure(glm::mix(middle, rays.rim[i], reach));
            measure(glm::mix(middle, half_way, reach));
        }
    }
    return least;
}

} // namespace MIRRORCAM_NAMESPACE::detail
