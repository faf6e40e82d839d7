#pragma once

#include "../candidate.hpp"
#include "wall.hpp"

// The shadow that a wall casts on a camera's screen, and what is left of an outline when shadows are taken from it.
namespace MIRRORCAM_NAMESPACE::detail {

/// The part of a camera's NDC that is inside all of these lines.
template <class T>
using Shadow = std::array<Line<T>, 6>;

template <class T>
struct Piece {
    Polygon<T> outline;
    Rect<T> bounds;
};

/// What is left of an outline, in convex pieces that do not overlap.
template <class T>
class Pieces {
public:
    /// `texels` is the size of one unit of NDC.
    void start(const Polygon<T>& outline, const Rect<T>& bounds, const Vec2<T>& texels) {
        list_.clear();
        list_.push_back({outline, bounds});
        bounds_ = bounds;
        texels_ = texels;
        // Distant tiles are each thinner than a crack, and yet fill texels between them.
        crack_ = lesser(min_width<T>, mean_width(area_of(outline), bounds, texels) / 8);
    }

    [[nodiscard]] const Piece<T>* begin() const { return list_.begin(); }
    [[nodiscard]] const Piece<T>* end() const { return list_.end(); }
    [[nodiscard]] bool empty() const { return list_.empty(); }
    [[nodiscard]] const Rect<T>& bounds() const { return bounds_; }

    [[nodiscard]] T area() const {
        T sum = 0;
        for (const Piece<T>& piece : list_) sum += area_of(piece.outline);
        return sum;
    }

    /// `shadow` is a range of lines, such as a Shadow. True if it took anything away.
    template <class Lines>
    bool subtract(const Lines& shadow) {
        bool took = false;
        for (std::size_t i = list_.size(); i-- > 0;) {
            if (!add_parts_outside(list_[i], shadow)) continue;
            list_[i] = list_[list_.size() - 1];
            list_.pop_back();
            took = true;
        }
        if (!took) return false;
        bounds_ = empty_rect<T>();
        for (const Piece<T>& piece : list_) bounds_ = united(bounds_, piece.bounds);
        return true;
    }

private:
    [[nodiscard]] bool is_crack(const Piece<T>& piece) const {
        return mean_width(area_of(piece.outline), piece.bounds, texels_) <= crack_;
    }

    /// False, with nothing added, if the shadow misses the piece or there is no room for its parts.
    template <class Lines>
    bool add_parts_outside(const Piece<T>& piece, const Lines& shadow) {
        for (const Line<T>& edge : shadow) {
            if (greatest_over(piece.outline, edge) <= 0) return false;
        }
        const std::size_t size_before = list_.size();
        Piece<T> inside = piece;
        for (const Line<T>& edge : shadow) {
            if (least_over(inside.bounds, edge) >= 0) continue;
            Piece<T> outside = inside;
            cut(outside.outline, -edge, outside.bounds);
            // Left uncut, a crack is lost only where it runs beside the shadow, and not all along the line.
            if (is_crack(outside)) continue;
            // A cut can add a vertex.
            const bool full = list_.size() == list_.capacity || inside.outline.size() == Outline<T>::capacity;
            cut(inside.outline, edge, inside.bounds);
            if (full || is_crack(inside)) {
                list_.resize(size_before);
                return false;
            }
            list_.push_back(outside);
        }
        return true;
    }

    ScratchList<Piece<T>, 64> list_;
    Rect<T> bounds_;
    Vec2<T> texels_{0};
    T crack_ = 0;
};

/// A wall's origin and axes, as the x, y and w of the camera's clip space.
template <class T>
std::array<Vec3<T>, 3> projected(const PassCamera<T>& camera, const Wall<T>& wall) {
    const auto to_clip = clip_from_flat(camera, wall);
    return {xyw(to_clip[2]), xyw(to_clip[0]), xyw(to_clip[1])};
}

/// The wall's bounds in the camera's NDC. Where the wall passes the eye's plane, they run off the screen on that side.
template <class T>
Rect<T> screen_bounds(const PassCamera<T>& camera, const Wall<T>& wall) {
    const auto [origin, x, y] = projected(camera, wall);
    const std::array<Vec3<T>, 4> corners{origin, origin + x, origin + x + y, origin + y};
    constexpr T least_w = 1 / huge<T>;
    Rect<T> bounds = empty_rect<T>();
    for (std::size_t to = 0, from = 3; to < corners.size(); from = to++) {
        const Vec3<T>& a = corners[from];
        const Vec3<T>& b = corners[to];
        if (b.z > least_w) bounds = united(bounds, {Vec2<T>(b) / b.z, Vec2<T>(b) / b.z});
        if ((a.z > least_w) == (b.z > least_w)) continue;
        const Vec2<T> beyond = glm::mix(Vec2<T>(a), Vec2<T>(b), (a.z - least_w) / (a.z - b.z)) / least_w;
        bounds = united(bounds, {beyond, beyond});
    }
    return bounds;
}

/// The view-space plane before which a wall hides nothing: the main camera's near plane or, behind glass, whichever of
/// the glass and its clip plane comes later.
template <class T>
Vec4<T> start_of_sight(const Beam<T>& beam, const Wall<T>& wall) {
    const PassCamera<T>& camera = *beam.camera;
    if (!camera.is_behind_glass) return beam.start;
    const Vec3<T>& normal = camera.clip_plane.normal;
    const T past_glass = glm::dot(normal, camera.position() - camera.glass_point);
    return {Vec3<T>(beam.start), lesser(beam.start.w, past_glass) - flush_tolerance(wall, normal, camera.glass_error)};
}

/// Where the wall stands between the start of the camera's sight and the plane of the footprint's glass. None if it
/// is seen edge-on, or its numbers are too large to cut with.
template <class T>
Result<Shadow<T>> shadow_of(const Wall<T>& wall, const Beam<T>& beam, const Footprint<T>& footprint) {
    const PassCamera<T>& camera = *beam.camera;
    const Vec3<T> offset = camera.position() - wall.origin;
    const Vec4<T> wall_plane(direction_to_view(camera.frame(), wall.normal), glm::dot(wall.normal, offset));
    const ProjectedPlane<T> surface = project_plane(camera.inverse, wall_plane);
    const Vec3<T> to_eye = toward_eye(camera, wall.origin);
    if (std::abs(surface.at_eye()) <= rounding<T> * sum_of_magnitudes(to_eye) + 1 / huge<T>)
        return Outcome::out_of_view;

    const auto where_wall_is_inside = [&](const Vec4<T>& plane) {
        return value_on(surface, project_plane(camera.inverse, plane));
    };
    // Each of the two planes was measured from its own origin, and has the rounding of that distance.
    const T error =
        rounding<T> / 4 *
        (dot_size(wall.normal, offset) + dot_size(footprint.normal, camera.position() - footprint.glass->origin));
    const Vec4<T> lift(0, 0, 0, flush_tolerance(wall, footprint.normal, plane_error(footprint)) + error);

    // An edge's line is the plane through it and the eye, which holds for corners behind the eye.
    const auto [origin, x, y] = projected(camera, wall);
    const T turn = camera.inverse.handedness * sign_of(surface.at_eye());
    const Shadow<T> shadow{where_wall_is_inside(view_plane(camera, footprint) - lift),
                           glm::cross(origin, x) * turn,
                           glm::cross(origin + x, y) * turn,
                           glm::cross(x, origin + y) * turn,
                           glm::cross(y, origin) * turn,
                           where_wall_is_inside(start_of_sight(beam, wall))};
    for (const Line<T>& edge : shadow) {
        if (!all_within(edge, huge<T> * huge<T>)) return Outcome::out_of_view;
    }
    return shadow;
}

/// A shadow that falls inside a pass's outline, so that the next bounce is hidden there too. Its sides are planes
/// through the eye behind the glass, in world axes and measured from that camera's position.
template <class T>
using BlindSpot = std::array<Vec4<T>, std::tuple_size_v<Shadow<T>>>;

/// `shadow` is on the screen of `camera`, which looks at flat glass.
template <class T>
BlindSpot<T> blind_spot_behind(const PassCamera<T>& camera, const Footprint<T>& footprint, const Shadow<T>& shadow) {
    BlindSpot<T> spot;
    for (std::size_t i = 0; i < spot.size(); ++i) {
        const Vec4<T> side = plane_behind(camera, shadow[i] / (sum_of_magnitudes(shadow[i]) + tiny<T>));
        const Vec3<T> normal = direction_to_world(camera.frame(), Vec3<T>(side));
        spot[i] = {footprint.glass->reflects ? glm::reflect(normal, footprint.normal) : normal, side.w};
    }
    return spot;
}

/// A blind spot as the camera behind the glass sees it, less the texels that the glass can sample past its edges.
template <class T>
Shadow<T> shadow_of(const BlindSpot<T>& spot, const PassCamera<T>& camera) {
    const Vec2<T> padding = texels_in_ndc(camera, camera.padding);
    Shadow<T> shadow;
    for (std::size_t i = 0; i < spot.size(); ++i) {
        const Vec4<T> side(direction_to_view(camera.frame(), Vec3<T>(spot[i])), spot[i].w);
        const Line<T> edge = project_plane(camera.inverse, side).line();
        // A line of zeros has nothing inside it.
        shadow[i] = usable(edge) ? edge : Line<T>(0);
        shadow[i].z -= glm::dot(glm::abs(Vec2<T>(shadow[i])), padding);
    }
    return shadow;
}

} // namespace MIRRORCAM_NAMESPACE::detail
