#pragma once

#include "../../../camera/detail/inverse_projection.hpp"
#include "../../../mirror/detail/glass.hpp"
#include "beam_space.hpp"

// The shadow of one face of a wall: the part of a beam's screen that it hides.
namespace MIRRORCAM_NAMESPACE::detail {

/// Glass at one end of a beam. A face that is flush with it hides nothing, so the wall that a mirror is set into, and
/// the mirror's own triangles, hide neither the mirror nor what it shows. As constructed, there is no glass.
template <class T>
struct BeamEnd {
    Vec3<T> normal{0};
    T error = 0;
    T radius = 0;
};

/// An unbounded plane has no size of its own, so it goes by the `height` from which it is seen. `deviation` is how far
/// other glass of the same pass stands off this one's plane.
template <class T>
BeamEnd<T> beam_end(const Glass<T>& glass, T height, T deviation = 0) {
    // Twice the height covers a triangle that is tilted by up to 45 degrees, though the tolerance fades.
    return {glass.normal, glass.plane_error + 2 * (glass.relief + deviation),
            glass.is_unbounded() ? 8 * height : glass.bounds.radius};
}

/// The glass that a beam ends on, and the glass that it starts from.
template <class T>
using BeamEnds = std::array<BeamEnd<T>, 2>;

/// How far a face must stand out from the glass to count as in front of it. The tolerance fades as the two turn square
/// to each other, where it would open a crack: at the foot of a wall on a mirror floor.
template <class T>
T flush_tolerance(const BeamEnd<T>& glass, const Vec3<T>& normal, T radius, T error, T file_error) {
    // The shares of the two sizes cover corners that were placed by hand.
    const T size = lesser(greater(radius / 4, glass.radius), 16 * lesser(radius, glass.radius));
    const T cosine = glm::dot(normal, glass.normal);
    return (glass.error + error + greater(size / 2048, lesser(file_error, glass.radius / 128))) * cosine * cosine;
}

/// A convex face, in the space of its wall's tree or, with no tree, in world axes.
template <class T>
struct WallFace {
    const Wall<T>* wall;
    const Vec3<T>* corners;
    std::size_t count;
    Vec3<T> anchor; ///< The beam's, in the same space.
};

/// Calls `use(face)` with the one face of a wall that has no tree.
template <class T, class Use>
void with_only_face(const Wall<T>& wall, const BeamSpace<T>& world, Use use) {
    const std::array corners{Vec3<T>(0), wall.axes[0], wall.axes[0] + wall.axes[1], wall.axes[1]};
    use(WallFace<T>{&wall, corners.data(), corners.size(), world.anchor - wall.origin});
}

template <class T>
WallFace<T> face_of(const Wall<T>& wall, std::uint32_t index, const BeamSpace<T>& local) {
    const Run run = wall.tree.faces[index];
    return {&wall, wall.tree.corners + run.first(), run.count(), local.anchor};
}

template <class T>
struct Shadow {
    ScratchList<Line<T>, max_face_corners + 3> edges; ///< The shadow is inside them all.
    Rect<T> bounds;
    /// Its rows are lines. On the face behind a point of the screen, the values of the beam's four ends are in
    /// proportion to theirs. It is set only if the face crosses an end, or the caller asked for it.
    glm::mat<3, 4, T> ends;
    Line<T> horizon; ///< In the same proportion, the line whose value stands for 1.
    T least_w;       ///< Of the face's corners.
};

/// A lower bound on the w of the face behind a part of the screen. The shadow must have its `ends`.
template <class T>
T least_w(const Shadow<T>& shadow, const Rect<T>& part) {
    const T greatest_inverse = greater(T(0), -least_over(part, -shadow.horizon));
    return greater(shadow.least_w, shadow.ends[2].w / (greatest_inverse + shadow.ends[2].w / huge<T> + tiny<T>));
}

template <class L>
L cross_of_lanes(const L& a, const L& b) {
    const auto turned = [](const L& v) { return L{v[1], v[2], v[0], v[3]}; };
    return turned(a * turned(b) - turned(a) * b);
}

/// How far the face must be inside each of the beam's ends to hide anything. `least` are its least values on them.
template <class T>
Lanes<T> flush_lifts(const BeamSpace<T>& space, const BeamEnds<T>& glass, const WallFace<T>& face,
                     const std::array<Vec3<T>, 2>& diagonals, const Lanes<T>& least) {
    const Wall<T>& wall = *face.wall;
    // Doubles often start as floats, and a mesh's faces are flat only to that rounding.
    const T extent = sum_of_magnitudes(face.corners[0]) + sum_of_magnitudes(diagonals[0]);
    const T error = space.error + 4 * rounding<T> * sum_of_magnitudes(wall.origin) +
                    static_cast<T>(rounding<float>) * wall.scale * extent;
    const auto is_clear = [&](int end) {
        const BeamEnd<T>& own = glass[static_cast<std::size_t>(end)];
        return own.radius == 0 || least[end] > own.error + error + own.radius / 128;
    };
    if (is_clear(0) && is_clear(1)) return Lanes<T>{0, 0, 0, 0};

    const Vec3<T> u = wall.tree.nodes != nullptr ? wall.axes * diagonals[0] : diagonals[0];
    const Vec3<T> v = wall.tree.nodes != nullptr ? wall.axes * diagonals[1] : diagonals[1];
    const T radius = std::sqrt(greater(glm::dot(u, u), glm::dot(v, v))) / 2 + tiny<T>;
    const Vec3<T> area = glm::cross(u / radius, v / radius);
    const Vec3<T> normal = area / std::sqrt(glm::dot(area, area) + tiny<T>);
    // A mesh may have been saved with three decimals, and the glass placed by exact numbers.
    const T file_error = wall.tree.nodes != nullptr ? T(0.00087) * wall.scale : 0;
    return Lanes<T>{flush_tolerance(glass[0], normal, radius, error, file_error),
                    flush_tolerance(glass[1], normal, radius, error, file_error), 0, 0};
}

/// False if the face hides nothing: it is outside the beam, turned away, edge-on or flush with the glass.
template <class T>
bool cast_shadow(const BeamSpace<T>& space, const BeamEnds<T>& glass, const WallFace<T>& face, bool needs_depth,
                 Shadow<T>& shadow) {
    std::array<Vec3<T>, max_face_corners> offsets;
    Lanes<T> most = lanes(Vec4<T>(-unlimited<T>));
    for (std::size_t i = 0; i < face.count; ++i) {
        offsets[i] = face.corners[i] - face.anchor;
        most = greater(most, lanes(times_point(space.sides.rows, offsets[i])));
    }
    if (least_lane<T>(most) < 0) return false;

    const std::array diagonals = diagonals_of(face.corners, face.count);
    Lanes<T> first = lanes(times_point(space.screen, offsets[0]));
    Lanes<T> u = lanes(times_direction(space.screen, diagonals[0]));
    Lanes<T> v = lanes(times_direction(space.screen, diagonals[1]));
    // A common factor keeps products of three from overflowing.
    const T shrink = 1 / (sum_of_lanes(magnitudes(first) + magnitudes(u) + magnitudes(v)) + tiny<T>);
    u *= shrink;
    v *= shrink;
    first *= shrink;
    const Lanes<T> horizon = cross_of_lanes(u, v);
    const T determinant = sum_of_lanes(first * horizon);
    if (!face.wall->two_sided && determinant * space.handedness <= 0) return false;
    if (std::abs(determinant) <=
        rounding<T> * determinant_size(Vec3<T>(to_vec4(u)), Vec3<T>(to_vec4(v)), Vec3<T>(to_vec4(first))) + tiny<T>)
        return false;
    const T turn = sign_of(determinant);

    const Lanes<T> at_first = lanes(times_point(space.ends.rows, offsets[0]));
    Lanes<T> least = most = at_first;
    for (std::size_t i = 1; i < face.count; ++i) {
        const Lanes<T> values = lanes(times_point(space.ends.rows, offsets[i]));
        least = lesser(least, values);
        most = greater(most, values);
    }
    if (least_lane<T>(most) <= 0) return false;
    const Lanes<T> lifts = flush_lifts(space, glass, face, diagonals, least);
    if (least_lane<T>(most - lifts) <= 0) return false;
    least -= lifts;

    shadow.edges.clear();
    if (needs_depth || least_lane<T>(least) < 0) {
        // Cramer's rule gives the line that has a plane's values at one corner and along the two diagonals.
        const Lanes<T> across_u = cross_of_lanes(v, first);
        const Lanes<T> across_v = cross_of_lanes(first, u);
        const Lanes<T> along_u = lanes(times_direction(space.ends.rows, diagonals[0]));
        const Lanes<T> along_v = lanes(times_direction(space.ends.rows, diagonals[1]));
        for (int i = 0; i < 3; ++i) {
            shadow.ends[i] =
                to_vec4(((at_first - lifts) * horizon[i] + along_u * across_u[i] + along_v * across_v[i]) * turn);
        }
        shadow.horizon = Line<T>(to_vec4(horizon * turn));
        shadow.least_w = least[3];
        for (int end = 0; end < 3; ++end) {
            if (least[end] < 0) shadow.edges.push_back({shadow.ends[0][end], shadow.ends[1][end], shadow.ends[2][end]});
        }
    }

    // An edge's line is the plane through it and the eye, which holds for corners behind the eye.
    Lanes<T> low = lanes(Vec4<T>(unlimited<T>));
    Lanes<T> high = -low;
    const bool is_ahead = least[3] > 1 / huge<T>;
    for (std::size_t to = 0, from = face.count - 1; to < face.count; from = to++) {
        const Lanes<T> start = lanes(times_point(space.screen, offsets[from]));
        const Lanes<T> step = lanes(times_direction(space.screen, face.corners[to] - face.corners[from]));
        shadow.edges.push_back(Line<T>(to_vec4(cross_of_lanes(start, step * (turn * shrink)))));
        const Lanes<T> point = start / (is_ahead ? greater(start[2], 1 / huge<T>) : 1);
        low = lesser(low, point);
        high = greater(high, point);
    }
    shadow.bounds =
        is_ahead ? Rect<T>{to_vec2<T>(low), to_vec2<T>(high)} : Rect<T>{Vec2<T>(-huge<T>), Vec2<T>(huge<T>)};
    return true;
}

} // namespace MIRRORCAM_NAMESPACE::detail
