#pragma once

#include "../geometry/fixed_list.hpp"
#include "../geometry/plane.hpp"
#include "../geometry/volumes.hpp"
#include "frustum.hpp"

namespace MIRRORCAM_NAMESPACE {

namespace detail {
struct VolumeAccess;
} // namespace detail

/// A convex volume: what is on the kept side of every plane. The tests never reject what touches it, and may accept
/// what lies just outside an edge. A NaN never causes a rejection.
template <class T>
class CullVolume {
public:
    static constexpr std::size_t max_planes = 24;
    using Planes = FixedList<Plane<T>, max_planes>;

    /// The volume that accepts everything.
    CullVolume() = default;
    explicit CullVolume(const Planes& planes) : planes_(planes) {}
    /// Bad input gives a volume with no planes, so that nothing vanishes from the picture.
    explicit CullVolume(Outcome failure) : outcome_(failure) {}

    [[nodiscard]] Outcome outcome() const { return outcome_; }
    [[nodiscard]] const Planes& planes() const& { return planes_; }
    /// A copy, so that a range-for over the planes of a temporary does not dangle.
    [[nodiscard]] Planes planes() const&& { return planes_; }

    [[nodiscard]] bool contains(const Vec3<T>& point) const { return intersects(Sphere<T>{point, 0}); }

    [[nodiscard]] bool intersects(const Sphere<T>& sphere) const {
        for (const Plane<T>& plane : planes_) {
            if (signed_distance(plane, sphere.center) < -sphere.radius) return false;
        }
        return true;
    }

    [[nodiscard]] bool intersects(const Box<T>& box) const {
        for (const Plane<T>& plane : planes_) {
            const Vec3<T> innermost(plane.normal.x < 0 ? box.low.x : box.high.x,
                                    plane.normal.y < 0 ? box.low.y : box.high.y,
                                    plane.normal.z < 0 ? box.low.z : box.high.z);
            if (signed_distance(plane, innermost) < 0) return false;
        }
        return true;
    }

private:
    friend detail::VolumeAccess;

    Planes planes_;
    Outcome outcome_ = Outcome::ok;
};

namespace detail {

template <class T>
using PlaneList = FixedList<Plane<T>, CullVolume<T>::max_planes>;

/// Lets a volume's planes be added where they will stay.
struct VolumeAccess {
    template <class T>
    static PlaneList<T>& planes(CullVolume<T>& volume) {
        return volume.planes_;
    }
};

} // namespace detail

/// The six planes of any projection (in view space) or view-projection (in world space).
template <class T>
CullVolume<T> cull_volume(const Mat4<T>& to_clip, ClipSpace clip = {}) {
    const auto six = frustum_planes(to_clip, clip);
    if (!six) return CullVolume<T>(six.outcome());
    typename CullVolume<T>::Planes planes;
    for (const Plane<T>& plane : *six) planes.push_back(plane);
    return CullVolume<T>(planes);
}

} // namespace MIRRORCAM_NAMESPACE
