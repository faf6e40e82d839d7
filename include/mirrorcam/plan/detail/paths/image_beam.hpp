#pragma once

#include "image_source.hpp"

#include <algorithm>

// Beam tracing: the rays of an image source that have met all the glass of its chain. A beam may be too wide, and is
// never too narrow.
namespace MIRRORCAM_NAMESPACE::detail {

/// The plane of some glass, as the screen of a source. Its unit is the glass's radius, and +Z faces the source.
struct GlassScreen {
    Mat3<double> to_ray;   ///< From (x, y, 1) on the glass to the vector from the source to that point.
    Mat3<double> from_ray; ///< Its inverse. The w that it gives is 1 on the glass.
    double height = 0;     ///< Of the source.
    double radius = 0;
};

template <class T>
GlassScreen screen_of(const Glass<T>& glass, const Vec3<double>& source, double height) {
    using Wide = Vec3<double>;
    const Wide normal = Wide(glass.normal) * sign_of(height);
    const Wide right = glm::normalize(Wide(glass.x_axis));
    const Wide up = glm::cross(normal, right);
    const Wide middle = Wide(glass.origin) - source;
    const double depth = std::abs(height);
    const double radius = glass.is_unbounded() ? depth : static_cast<double>(glass.bounds.radius) + 1 / huge<double>;
    const Wide per_w = -normal / depth;
    const auto along = [&](const Wide& axis) { return (axis - per_w * glm::dot(axis, middle)) / radius; };
    return {{right * radius, up * radius, middle},
            glm::transpose(Mat3<double>(along(right), along(up), per_w)),
            depth,
            radius};
}

/// Planes through an image source, each as its normal. With none, the beam goes every way.
using BeamSides = ScratchList<Vec3<double>, Outline<double>::capacity>;

/// The lines of the screen that bound what the source's beam lights: its sides, and the glass that it starts from.
template <class T, class Visit>
void for_each_bound(const ImageSource<T>& source, const BeamSides& sides, const GlassScreen& screen, Visit visit) {
    if (source.parent == nullptr) return;
    visit(source.exit_normal * screen.to_ray + Line<double>(0, 0, source.height_of(source.position.nudged())));
    for (const Vec3<double>& side : sides) visit(side * screen.to_ray);
}

/// The part of bounded glass that the source's beam lights, on its screen.
template <class T>
Polygon<double> lit_outline(const ImageSource<T>& source, const BeamSides& sides, const Glass<T>& glass,
                            const GlassScreen& screen, Rect<double>& bounds) {
    const auto on_screen = [&](const Vec3<T>& axis) { return Vec2<double>(screen.from_ray * Vec3<double>(axis)); };
    const glm::mat<2, 2, double> axes(on_screen(glass.x_axis), on_screen(glass.y_axis));
    Polygon<double> outline;
    for (const Vec2<T>& vertex : glass.shape) outline.push_back(axes * Vec2<double>(vertex));
    if (glm::determinant(axes) < 0) std::reverse(outline.begin(), outline.end());
    bounds = bounds_of(outline);
    for_each_bound(source, sides, screen, [&](const Line<double>& line) {
        if (least_over(bounds, line) < 0) cut(outline, line, bounds);
    });
    return outline;
}

/// Whether any of the sphere round some glass is in the source's beam. Most glass fails this cheap test.
template <class T>
bool may_be_lit(const ImageSource<T>& source, const BeamSides& sides, const Glass<T>& glass) {
    if (source.parent == nullptr || glass.is_unbounded()) return true;
    const Vec3<double> center(glass.bounds.center);
    const double radius = static_cast<double>(glass.bounds.radius);
    const Vec3<double> ray = center - source.position.nudged();
    for (const Vec3<double>& side : sides) {
        if (glm::dot(side, ray) < -radius) return false;
    }
    return source.height_of(center) > -radius;
}

/// Adds the side that a line of the screen becomes past the glass. One that finds no room only leaves the beam wider.
template <class T>
void add_side(const Glass<T>& glass, const GlassScreen& screen, const Line<double>& line, BeamSides& sides) {
    const auto side = unit(carried_normal(glass, line * screen.from_ray));
    if (side && sides.size() < BeamSides::capacity) sides.push_back(*side);
}

} // namespace MIRRORCAM_NAMESPACE::detail
