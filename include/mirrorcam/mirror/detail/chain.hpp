#pragma once

#include "footprint.hpp"
#include "optics.hpp"

// The map from what a pass draws to where the main camera sees it, one bounce at a time.
namespace MIRRORCAM_NAMESPACE::detail {

/// From a point less `behind`, the position of the camera behind a portal or convex glass, to its image less the
/// observer's position.
template <class T>
Mat4<double> carry_of(const Observer<T>& observer, const Footprint<T>& footprint, const Vec3<T>& behind) {
    const Glass<T>& glass = *footprint.glass;
    if (glass.optics == Optics::portal) return Mat4<double>(glm::inverse(Mat3<double>(glass.to_exit)));

    // A point p from the middle, and h over the glass, has its image at the reflection of p, over 1 + h x power.
    const Vec3<double> normal(footprint.normal);
    const Vec3<double> to_middle(glass.bounds.center - observer.frame.position);
    const auto image_of = [&](const Vec3<double>& point, double w) {
        const double shrink = w + glm::dot(normal, point) * static_cast<double>(glass.power);
        return Vec4<double>(glm::reflect(point, normal) + to_middle * shrink, shrink);
    };
    return {image_of({1, 0, 0}, 0), image_of({0, 1, 0}, 0), image_of({0, 0, 1}, 0),
            image_of(Vec3<double>(behind - glass.bounds.center), 1)};
}

/// All the glass that the observer looks through, and then a reflection along `normal`, unless that is zero.
template <class T>
Chain<T> chain_after(const Observer<T>& observer, const Vec3<T>& normal) {
    const Mat4<T> reflection = reflection_matrix(Plane<T>{normal, 0});
    if (!observer.aperture) return {reflection, observer.frame.position, observer.frame.back, observer.frame.up};
    Chain<T> chain = observer.aperture->chain;
    chain.image_from_offset *= reflection;
    return chain;
}

/// Adds a portal or convex glass. False if that scales the world by too much.
template <class T>
bool carry_chain(const Observer<T>& observer, const Footprint<T>& footprint, const Vec3<T>& behind, Chain<T>& chain) {
    const Mat4<double> product = Mat4<double>(chain.image_from_offset) * carry_of(observer, footprint, behind);
    if (!all_within(product, static_cast<double>(huge<T>))) return false;
    chain.image_from_offset = Mat4<T>(product);
    if (footprint.glass->optics != Optics::portal) return true;
    const auto up = unit(footprint.glass->to_exit * chain.main_up);
    if (up) chain.main_up = *up;
    return static_cast<bool>(up);
}

} // namespace MIRRORCAM_NAMESPACE::detail
