#pragma once

#include "../../../mirror/intersect.hpp"

#include <utility>

// The image source method: a point as it is seen through a chain of glass. The work is in double for both scalars.
namespace MIRRORCAM_NAMESPACE::detail {

/// Times a coordinate, a length that is too short to matter in T and yet survives the rounding of a long chain.
template <class T>
constexpr double path_precision = std::is_same_v<T, float> ? 0x1p-21 : 0x1p-38;

/// A point, and a tiny step from it in no special direction. Whether a path meets glass is decided after that step. So
/// a path that runs exactly into a corner, or onto the seam of two tiles, is found once.
struct NudgedPoint {
    Vec3<double> exact;
    Vec3<double> nudge;

    [[nodiscard]] Vec3<double> nudged() const { return exact + nudge; }
};

template <class T>
struct ImageSource {
    NudgedPoint position{Vec3<double>(0), Vec3<double>(0)};
    /// What this is an image of. The source itself has no parent, and none of the rest.
    const ImageSource* parent = nullptr;
    const Mirror<T>* mirror = nullptr;
    std::size_t index = 0; ///< Of the mirror.
    int bounces = 0;
    Vec3<double> exit_origin{0}; ///< Where light leaves the middle of the glass.
    Vec3<double> exit_normal{0}; ///< Toward the side on which it leaves.

    [[nodiscard]] const Glass<T>& glass() const { return *glass_of(*mirror); }
    [[nodiscard]] double height_of(const Vec3<double>& point) const {
        return glm::dot(exit_normal, point - exit_origin);
    }
};

/// Where a vector at the glass points once light has gone through. Convex glass has no such map.
template <class T>
Vec3<double> carried(const Glass<T>& glass, const Vec3<double>& vector) {
    if (glass.optics == Optics::mirror) return glm::reflect(vector, glm::normalize(Vec3<double>(glass.normal)));
    return glass.optics == Optics::portal ? Mat3<double>(glass.to_exit) * vector : vector;
}

/// The same for the normal of a plane. Its length may change.
template <class T>
Vec3<double> carried_normal(const Glass<T>& glass, const Vec3<double>& normal) {
    return glass.optics == Optics::portal ? normal * glm::inverse(Mat3<double>(glass.to_exit)) : carried(glass, normal);
}

/// How high the source is over the side of the glass that takes its light, or 0 if there is no such side. It is
/// negative for the back of two-sided glass.
template <class T>
double source_height(const ImageSource<T>& source, const Glass<T>& glass) {
    const double height = glm::dot(Vec3<double>(glass.normal), source.position.exact - Vec3<double>(glass.origin));
    if (height <= 0 && !glass.two_sided) return 0;
    const double noise = static_cast<double>(glass.plane_error) + sum_of_magnitudes(source.position.nudge);
    return std::abs(height) > noise + 1 / huge<double> && glass.optics != Optics::convex ? height : 0;
}

/// The image of `source` in a mirror over which it has this source_height. There is none in the plane that the light
/// has just left, or where portals have scaled it out of range.
template <class T>
std::optional<ImageSource<T>> image_in(const ImageSource<T>& source, const Mirror<T>& mirror, std::size_t index,
                                       double height) {
    using Wide = Vec3<double>;
    const Glass<T>& glass = *glass_of(mirror);
    if (source.parent != nullptr && is_flush_with(glass, Vec3<T>(source.exit_origin), Vec3<T>(source.exit_normal)))
        return std::nullopt;
    const bool is_portal = glass.optics == Optics::portal;
    const Wide origin(is_portal ? glass.exit_origin : glass.origin);
    const NudgedPoint position{origin + carried(glass, source.position.exact - Wide(glass.origin)),
                               carried(glass, source.position.nudge)};
    const Wide onward = carried_normal(glass, Wide(glass.normal) * -sign_of(height));
    const Wide normal = is_portal ? glm::normalize(onward) : onward;
    const ImageSource<T> image{position, &source, &mirror, index, source.bounces + 1, origin, normal};
    const bool is_behind = -image.height_of(position.exact) > sum_of_magnitudes(position.nudge) + 1 / huge<double>;
    if (!is_behind || !all_within(position.exact, static_cast<double>(huge<T>))) return std::nullopt;
    return image;
}

/// Where the line from `position`, an image, to `end` leaves the plane of that image's glass.
template <class T>
Vec3<double> exit_point(const ImageSource<T>& image, const Vec3<double>& position, const Vec3<double>& end) {
    const double height = greater(0.0, image.height_of(end));
    return end + (position - end) * (height / (height - image.height_of(position)));
}

/// From the middle of the image's glass to the point at which light went in, if it left at `exit`.
template <class T>
Vec3<double> entry_offset(const ImageSource<T>& image, const Vec3<double>& exit) {
    const Glass<T>& glass = image.glass();
    const Vec3<double> offset = exit - image.exit_origin;
    return glass.optics == Optics::portal ? glm::inverse(Mat3<double>(glass.to_exit)) * offset : offset;
}

/// Whether the way back from `to` to the source meets the true glass of every mirror of the chain, and
/// `counts(image, offset)` holds at each. The offset is from the middle of that glass.
template <class T, class Test>
bool meets_all_glass(const ImageSource<T>& last, const NudgedPoint& to, Test counts) {
    // A point on the glass gets its light before the bounce.
    double least_height =
        last.parent != nullptr ? static_cast<double>(last.glass().plane_error) + sum_of_magnitudes(to.nudge) : 0;
    Vec3<double> end = to.nudged();
    for (const ImageSource<T>* image = &last; image->parent != nullptr; image = image->parent) {
        if (image->height_of(end) <= std::exchange(least_height, 0)) return false;
        const Vec3<double> offset = entry_offset(*image, exit_point(*image, image->position.nudged(), end));
        const double reach = 1.001 * static_cast<double>(lesser(image->glass().bounds.radius, huge<T>));
        if (!(glm::dot(offset, offset) <= reach * reach) || !is_over_glass(*image->mirror, Vec3<T>(offset)) ||
            !counts(*image, offset))
            return false;
        end = Vec3<double>(image->glass().origin) + offset;
    }
    return true;
}

} // namespace MIRRORCAM_NAMESPACE::detail
