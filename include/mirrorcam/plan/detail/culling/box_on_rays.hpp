#pragma once

#include "../../../camera/detail/pass_camera.hpp"

// The slab test, for all the rays of a cell at once: between which nearnesses can they be inside a box?
namespace MIRRORCAM_NAMESPACE::detail {

/// The homogeneous point with NDC (x, y) and nearness n is `offsets` and `weights` times (x, y, 1, n).
template <class T>
struct PassRays {
    Mat4<T>
        offsets; ///< Its rows give the offset from the camera in world axes, and then along the clip plane's normal.
    Vec4<T> weights;
    T start; ///< That last offset, on the clip plane.
};

/// Nearness is the value on `far_plane`, which is in view space, over `w_scale` times clip w. There are no rays if the
/// far plane is all but at the eye.
template <class T>
std::optional<PassRays<T>> rays_of(const PassCamera<T>& camera, const Vec4<T>& far_plane, T w_scale) {
    const ProjectedPlane<T> end = project_plane(camera.inverse, far_plane);
    if (end.at_eye() <= sum_of_magnitudes(camera.inverse.eye) / huge<T>) return std::nullopt;
    const Vec4<T> step = camera.inverse.eye / end.at_eye();
    PassRays<T> rays;
    for (int i = 0; i < 4; ++i) {
        const Vec4<T> point = i < 3 ? row(camera.inverse.rays, i) - step * end.values[i] : step * w_scale;
        const Vec3<T> offset = direction_to_world(camera.frame(), Vec3<T>(point));
        rays.offsets[i] = {offset, glm::dot(camera.clip_plane.normal, offset)};
        rays.weights[i] = point.w;
    }
    rays.start = -signed_distance(camera.clip_plane, camera.position());
    return usable(rays.offsets, rays.weights, rays.start) ? std::optional(rays) : std::nullopt;
}

/// The part of a box that is past the clip plane.
template <class T>
class BoxOnRays {
public:
    /// The corners are offsets from the camera, and may be out by `error`. `reach` is half of a cell's size in NDC.
    BoxOnRays(const PassRays<T>& rays, const Vec3<T>& low, const Vec3<T>& high, T error, const Vec2<T>& reach) {
        const Lanes<T> from = lanes(Vec4<T>(low, rays.start)) - error;
        const Lanes<T> to = lanes(Vec4<T>(high, 0)) + error;
        planes_[0].set([&](int i) { return lanes(rays.offsets[i]) - from * rays.weights[i]; }, reach);
        planes_[1].set([&](int i) { return (to * rays.weights[i] - lanes(rays.offsets[i])) * Lanes<T>{1, 1, 1, 0}; },
                       reach);
    }

    /// Whether a ray of the cell round `middle` may be in the box at this nearness or more.
    [[nodiscard]] bool is_reached(const Vec2<T>& middle, T nearness) const {
        Lanes<T> least{nearness, nearness, nearness, nearness};
        Lanes<T> most = lanes(Vec4<T>(unlimited<T>));
        for (const Planes& planes : planes_) {
            const Lanes<T> value = planes.per_x * middle.x + planes.per_y * middle.y + planes.at_far;
            least = greater(least, value * planes.to_least);
            most = lesser(most, value * planes.to_most + planes.no_most);
        }
        return least_lane<T>(most) >= -least_lane<T>(-least) * (1 - 16 * rounding<T>);
    }

private:
    /// Four planes. A ray's value on one, at the far plane, gives the least or the most nearness that is inside it.
    struct Planes {
        Lanes<T> per_x, per_y;
        Lanes<T> at_far; ///< At the cell's innermost corner.
        Lanes<T> to_least, to_most, no_most;

        /// `term(i)` is the planes' factor for x, y, 1 or the nearness.
        template <class Term>
        void set(Term term, const Vec2<T>& reach) {
            per_x = term(0);
            per_y = term(1);
            at_far = term(2) + magnitudes(per_x) * reach.x + magnitudes(per_y) * reach.y;
            const Lanes<T> rate = term(3);
            const Lanes<T> size = magnitudes(per_x) + magnitudes(per_y) + magnitudes(at_far);
            const Lanes<T> inverse = T(1) / greater(magnitudes(rate), size / huge<T> + tiny<T>);
            const Lanes<T> rises = lanes(glm::step(Vec4<T>(0), to_vec4(rate)));
            to_least = -inverse * rises;
            to_most = inverse * (T(1) - rises);
            no_most = rises * huge<T> * huge<T>;
        }
    };

    std::array<Planes, 2> planes_;
};

} // namespace MIRRORCAM_NAMESPACE::detail
