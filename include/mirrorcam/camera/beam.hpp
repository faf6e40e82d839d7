#pragma once

#include "camera.hpp"
#include "cull_volume.hpp"

namespace mirrorcam {
namespace detail {

/// What one eye sees through an outline on its screen.
template <class T>
struct Beam {
    Frame<T> frame;
    Mat4<T> projection{0};
    ClipSpace clip;
    Outline<T> outline;
    Vec2<T> reach{0, 0};  ///< How far past the outline it extends, in NDC.
    Plane<T> entry;       ///< Where it starts, in world space.
    Vec4<T> far_plane{0}; ///< In view space.
};

/// Leaves out a plane at infinity.
template <class T, std::size_t Capacity>
void add_plane(FixedList<Plane<T>, Capacity>& planes, const Frame<T>& frame, const Vec4<T>& view_plane) {
    if (const auto plane = normalized_plane(plane_to_world(frame, view_plane))) planes.push_back(*plane);
}

/// The view-space plane through the eye that `projection` draws as `line`.
template <class T>
Vec4<T> plane_behind(const Mat4<T>& projection, const Line<T>& line) {
    return Vec4<T>(line.x, line.y, 0, line.z) * projection;
}

template <class T>
CullVolume<T> volume_of(const Beam<T>& beam) {
    typename CullVolume<T>::Planes planes;
    planes.push_back(beam.entry);
    for (const Line<T>& edge : edges_of(beam.outline, beam.reach)) {
        add_plane(planes, beam.frame, plane_behind(beam.projection, edge));
    }
    add_plane(planes, beam.frame, beam.far_plane);
    return CullVolume<T>(planes);
}

/// Calls `visit(ray, far_plane)` for rays whose hull holds the beam. Both are in the view space of `common`.
template <class T, class Visit>
Outcome for_each_bounding_ray(const Beam<T>& beam, const Frame<T>& common, Visit visit) {
    const auto lens = lens_of(beam.projection, beam.clip);
    if (!lens) return lens.outcome();
    const Frame<T> local{direction_to_view(common, beam.frame.right), direction_to_view(common, beam.frame.up),
                         direction_to_view(common, beam.frame.back), point_to_view(common, beam.frame.position)};
    const Vec4<T> entry = plane_to_view(beam.frame, coefficients(beam.entry));
    const Vec4<T> far_plane = plane_to_world(local, beam.far_plane);

    for (const Vec2<T>& vertex : beam.outline) {
        for (const Vec2<T>& ndc : corners_of(Rect<T>{vertex - beam.reach, vertex + beam.reach})) {
            Ray<T> ray = ray_behind(*lens, ndc);
            if (!is_perspective(*lens)) {
                // Parallel rays have no eye to start from.
                const T climb = glm::dot(Vec3<T>(entry), ray.direction);
                if (climb <= tiny<T>) return Outcome::at_infinity;
                ray.origin = point_along(ray, -glm::dot(entry, Vec4<T>(ray.origin, 1)) / climb);
            }
            visit(Ray<T>{point_to_world(local, ray.origin), direction_to_world(local, ray.direction)}, far_plane);
        }
    }
    return Outcome::ok;
}

/// One beam's side and far planes, each opened until it holds the other beams too.
template <class T>
class OpeningPlanes {
public:
    OpeningPlanes(const Beam<T>& lead, const Vec3<T>& axis) : axis_(axis), far_plane_(lead.far_plane) {
        for (const Line<T>& edge : edges_of(lead.outline, lead.reach))
            sides_.push_back(plane_behind(lead.projection, edge));
    }

    /// Tilts each side toward the axis until the ray no longer leaves through it. That only ever lets more rays in.
    void hold_direction(const Ray<T>& ray) {
        const T along = glm::dot(axis_, ray.direction);
        if (along <= rounding<T> * dot_size(axis_, ray.direction) + tiny<T>) sides_.clear();
        for (Vec4<T>& side : sides_)
            side += Vec4<T>(axis_, 0) * greater(T(0), -glm::dot(Vec3<T>(side), ray.direction) / along);
    }

    /// Slides the sides back to the ray's start, and the far plane out to where the ray's own far plane ends it.
    void hold_ends(const Ray<T>& ray, const Vec4<T>& own_far_plane) {
        for (Vec4<T>& side : sides_) hold(side, ray.origin);
        const auto length = distance_to_level(glm::dot(own_far_plane, Vec4<T>(ray.origin, 1)),
                                              glm::dot(Vec3<T>(own_far_plane), ray.direction));
        if (length) {
            hold(far_plane_, point_along(ray, *length));
        } else {
            far_plane_ = Vec4<T>(0);
        }
    }

    void add_to(typename CullVolume<T>::Planes& planes, const Frame<T>& frame) const {
        for (const Vec4<T>& side : sides_) add_plane(planes, frame, side);
        add_plane(planes, frame, far_plane_);
    }

private:
    static void hold(Vec4<T>& plane, const Vec3<T>& point) {
        plane.w = greater(plane.w, -glm::dot(Vec3<T>(plane), point));
    }

    Vec3<T> axis_;
    FixedList<Vec4<T>, Outline<T>::capacity> sides_;
    Vec4<T> far_plane_;
};

/// One convex volume that holds every beam. There must be at least one.
template <class T, std::size_t Eyes>
CullVolume<T> volume_of(const FixedList<Beam<T>, Eyes>& beams) {
    if (beams.size() == 1) return volume_of(beams[0]);

    const Beam<T>* lead = beams.begin();
    bool same_entry = true;
    for (const Beam<T>& beam : beams) {
        if (area_of(beam.outline) > area_of(lead->outline)) lead = &beam;
        same_entry &= coefficients(beam.entry) == coefficients(beams[0].entry);
    }
    bool bounded = true;
    const auto for_each_ray = [&](auto visit) {
        for (const Beam<T>& beam : beams) bounded &= for_each_bounding_ray(beam, lead->frame, visit) == Outcome::ok;
    };

    Vec3<T> axis(0);
    for_each_ray([&](const Ray<T>& ray, const Vec4<T>&) { axis += unit(ray.direction).value_or(Vec3<T>(0)); });
    OpeningPlanes<T> opening(*lead, axis);
    for_each_ray([&](const Ray<T>& ray, const Vec4<T>&) { opening.hold_direction(ray); });
    for_each_ray([&](const Ray<T>& ray, const Vec4<T>& far_plane) { opening.hold_ends(ray, far_plane); });

    typename CullVolume<T>::Planes planes;
    if (same_entry) planes.push_back(lead->entry);
    if (bounded) opening.add_to(planes, lead->frame);
    return CullVolume<T>(planes);
}

} // namespace detail

/// One world-space volume that holds what every eye sees, jitter included, for the main pass of a stereo frame.
template <class T, std::size_t Eyes>
CullVolume<T> cull_volume(const std::array<Camera<T>, Eyes>& eyes) {
    static_assert(Eyes >= 1, "a frame needs an eye");
    FixedList<detail::Beam<T>, Eyes> beams;
    for (const Camera<T>& eye : eyes) {
        const auto rigid = detail::rigid_camera(eye);
        if (!rigid) return CullVolume<T>(rigid.outcome());
        const auto entry = detail::normalized_plane(detail::plane_to_world(rigid->frame, rigid->lens.depth.near_plane));
        if (!entry) return CullVolume<T>(Outcome::invalid_camera);
        beams.push_back({rigid->frame, rigid->projection, eye.clip, detail::outline_of(detail::Rect<T>{}),
                         T(1) / Vec2<T>(eye.size), *entry, rigid->lens.depth.far_plane});
    }
    return detail::volume_of(beams);
}

/// The world-space volume that a camera sees, jitter included.
template <class T>
CullVolume<T> cull_volume(const Camera<T>& camera) {
    return cull_volume(std::array<Camera<T>, 1>{camera});
}

} // namespace mirrorcam
