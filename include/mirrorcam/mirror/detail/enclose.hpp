#pragma once

#include "glass.hpp"

// A convex outline of few vertices round any number of points. `for_each(visit)` calls `visit` with each point, and is
// called several times. The work is in double, so that sides that are nearly parallel still meet where they should.
namespace MIRRORCAM_NAMESPACE::detail {

inline constexpr std::size_t probe_count = 32;

/// Something for each vertex or side of a polygon, anticlockwise.
template <class V>
struct Ring : ScratchList<V, probe_count> {
    /// The index wraps round.
    [[nodiscard]] const V& at(std::size_t index) const { return (*this)[index % this->size()]; }

    /// Removes the item with the least `cost(before, item, after)`, unless that is above `limit`.
    template <class Cost>
    bool drop_cheapest(Cost cost, double limit) {
        std::optional<std::size_t> cheapest;
        for (std::size_t i = 0; i < this->size(); ++i) {
            const double own = cost(at(i + this->size() - 1), at(i), at(i + 1));
            if (own > limit) continue;
            cheapest = i;
            limit = own;
        }
        if (!cheapest) return false;
        for (std::size_t i = *cheapest + 1; i < this->size(); ++i) (*this)[i - 1] = (*this)[i];
        this->pop_back();
        return true;
    }
};

/// Axes in which the points are about as wide as they are long, and about 1 across.
struct PrincipalAxes {
    Vec2<double> origin;
    glm::mat<2, 2, double> axes;
};

template <class ForEach, class Score>
Vec2<double> best_point(ForEach for_each, Score score) {
    Vec2<double> best(0);
    double highest = -1;
    for_each([&](const Vec2<double>& point) {
        if (score(point) <= highest) return;
        highest = score(point);
        best = point;
    });
    return best;
}

/// Fails if the points lie on one line, as far as the rounding of T can tell.
template <class T, class ForEach>
Result<PrincipalAxes> principal_axes(ForEach for_each) {
    const auto farthest_from = [&](const Vec2<double>& from) {
        return best_point(for_each, [&](const Vec2<double>& point) { return glm::dot(point - from, point - from); });
    };
    const Vec2<double> outermost = farthest_from({0, 0});
    const Vec2<double> start = farthest_from(outermost);
    const Vec2<double> along = outermost - start;
    const auto off_line = [&](const Vec2<double>& point) { return std::abs(wedge(along, point - start)); };
    const double area = off_line(best_point(for_each, off_line));
    const double noise = static_cast<double>(rounding<T>) * glm::length(along) * glm::length(outermost);
    if (area <= noise + static_cast<double>(tiny<T>)) return Outcome::invalid_degenerate_outline;
    return PrincipalAxes{start + along / 2.0,
                         {along, Vec2<double>(-along.y, along.x) * (area / glm::dot(along, along))}};
}

inline double triangle_area(const Vec2<double>& a, const Vec2<double>& b, const Vec2<double>& c) {
    return std::abs(wedge(b - a, c - a)) / 2;
}

/// The outermost point in each of some directions, less those that only rounding keeps off their neighbours' line.
template <class ForEach>
Ring<Vec2<double>> outermost_points(ForEach for_each) {
    std::array<Vec2<double>, probe_count> directions{};
    std::array<double, probe_count> reaches{};
    Ring<Vec2<double>> points;
    for (std::size_t i = 0; i < probe_count; ++i) {
        const double angle = 2 * pi<double> * static_cast<double>(i) / probe_count;
        directions[i] = {std::cos(angle), std::sin(angle)};
        reaches[i] = -unlimited<double>;
        points.push_back({0, 0});
    }
    for_each([&](const Vec2<double>& point) {
        for (std::size_t i = 0; i < probe_count; ++i) {
            if (glm::dot(directions[i], point) <= reaches[i]) continue;
            reaches[i] = glm::dot(directions[i], point);
            points[i] = point;
        }
    });
    while (points.size() > 3 && points.drop_cheapest(triangle_area, 1e-4)) {
    }
    return points;
}

/// A line along each side of the polygon, moved out until it holds every point.
template <class ForEach>
Ring<Line<double>> sides_round(const Ring<Vec2<double>>& polygon, ForEach for_each) {
    Ring<Line<double>> sides;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Vec2<double> along = polygon.at(i + 1) - polygon[i];
        sides.push_back({-along.y, along.x, -unlimited<double>});
    }
    for_each([&](const Vec2<double>& point) {
        for (Line<double>& side : sides) side.z = greater(side.z, -glm::dot(Vec2<double>(side), point));
    });
    return sides;
}

/// Where two lines meet. The second must turn left from the first.
inline Vec2<double> crossing_of(const Line<double>& first, const Line<double>& second) {
    const Vec3<double> point = glm::cross(first, second);
    return Vec2<double>(point) / point.z;
}

/// The area that a polygon gains when a side goes and its neighbours meet.
inline double gain_without(const Line<double>& before, const Line<double>& side, const Line<double>& after) {
    if (wedge(Vec2<double>(before), Vec2<double>(after)) <= 1e-12) return unlimited<double>;
    return triangle_area(crossing_of(before, side), crossing_of(before, after), crossing_of(side, after));
}

template <class T>
struct Enclosure {
    Vec2<double> center;
    Shape<T> shape; ///< From the centre, so that T loses nothing to an outline that lies far from its origin.
};

template <class T, class ForEach>
Result<Enclosure<T>> enclose(ForEach for_each) {
    const Result<PrincipalAxes> principal = principal_axes<T>(for_each);
    if (!principal) return principal.outcome();
    const glm::mat<2, 2, double> to_axes = glm::inverse(principal->axes);
    const auto for_each_in_axes = [&](auto visit) {
        for_each([&](const Vec2<double>& point) { visit(to_axes * (point - principal->origin)); });
    };
    Ring<Line<double>> sides = sides_round(outermost_points(for_each_in_axes), for_each_in_axes);
    while (sides.size() > max_glass_vertices) sides.drop_cheapest(gain_without, unlimited<double>);

    Enclosure<T> enclosure{principal->origin, {}};
    for (std::size_t i = 0; i < sides.size(); ++i)
        enclosure.shape.push_back(Vec2<T>(principal->axes * crossing_of(sides[i], sides.at(i + 1))));
    return enclosure;
}

} // namespace MIRRORCAM_NAMESPACE::detail
