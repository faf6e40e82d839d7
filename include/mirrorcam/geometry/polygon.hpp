#pragma once

#include "detail/simd.hpp"
#include "fixed_list.hpp"

namespace MIRRORCAM_NAMESPACE {

/// A convex polygon on a screen, anticlockwise in NDC.
template <class T>
using Outline = FixedList<Vec2<T>, 20>;

namespace detail {

/// The linear function x * u + y * v + z of a point (u, v), or the half-plane where that is 0 or more.
template <class T>
using Line = Vec3<T>;

template <class T>
using Polygon = ScratchList<Vec2<T>, Outline<T>::capacity>;
template <class T>
using Edges = ScratchList<Line<T>, Outline<T>::capacity>;

template <class T>
struct Rect {
    Vec2<T> low{-1, -1};
    Vec2<T> high{1, 1};
};

/// The empty rectangle, which adds nothing to a union.
template <class T>
Rect<T> empty_rect() {
    return {Vec2<T>(unlimited<T>), Vec2<T>(-unlimited<T>)};
}

template <class T>
bool is_inside(const Rect<T>& inner, const Rect<T>& outer) {
    return inner.low.x >= outer.low.x && inner.low.y >= outer.low.y && inner.high.x <= outer.high.x &&
           inner.high.y <= outer.high.y;
}

template <class T>
bool overlaps(const Rect<T>& a, const Rect<T>& b) {
    return a.high.x > b.low.x && a.high.y > b.low.y && a.low.x < b.high.x && a.low.y < b.high.y;
}

template <class T>
T value_at(const Line<T>& line, const Vec2<T>& point) {
    return line.x * point.x + line.y * point.y + line.z;
}

/// Positive when `b` points to the left of `a`.
template <class T>
T wedge(const Vec2<T>& a, const Vec2<T>& b) {
    return a.x * b.y - a.y * b.x;
}

/// What an edge adds to the number of times that its loop winds anticlockwise round (0, 0).
template <class T>
int winding_step(const Vec2<T>& from, const Vec2<T>& to) {
    const bool rises = to.y > 0;
    if ((from.y > 0) == rises || (wedge(from, to) > 0) != rises) return 0;
    return rises ? 1 : -1;
}

template <class T>
std::array<Vec2<T>, 4> corners_of(const Rect<T>& rect) {
    return {rect.low, Vec2<T>(rect.high.x, rect.low.y), rect.high, Vec2<T>(rect.low.x, rect.high.y)};
}

template <class T>
Polygon<T> outline_of(const Rect<T>& rect) {
    Polygon<T> polygon;
    for (const Vec2<T>& corner : corners_of(rect)) polygon.push_back(corner);
    return polygon;
}

template <class To, class T, std::size_t Capacity>
Polygon<To> polygon_of(const FixedList<Vec2<T>, Capacity>& outline) {
    Polygon<To> polygon;
    for (const Vec2<T>& vertex : outline) polygon.push_back(Vec2<To>(vertex));
    return polygon;
}

template <class T>
inline Rect<T> united(const Rect<T>& a, const Rect<T>& b) {
    return {lesser(a.low, b.low), greater(a.high, b.high)};
}

template <class T>
Rect<T> common_part(const Rect<T>& a, const Rect<T>& b) {
    return {greater(a.low, b.low), lesser(a.high, b.high)};
}

template <class T, std::size_t Capacity>
Rect<T> bounds_of(const FixedList<Vec2<T>, Capacity>& polygon) {
    Rect<T> bounds{polygon[0], polygon[0]};
    for (const Vec2<T>& vertex : polygon) bounds = united(bounds, {vertex, vertex});
    return bounds;
}

template <class T, std::size_t Capacity>
T area_of(const FixedList<Vec2<T>, Capacity>& polygon) {
    if (polygon.size() < 3) return 0;
    T twice = 0;
    Vec2<T> from = polygon[1] - polygon[0];
    for (const Vec2<T>* vertex = polygon.begin() + 2; vertex != polygon.end(); ++vertex) {
        const Vec2<T> to = *vertex - polygon[0];
        twice += wedge(from, to);
        from = to;
    }
    return std::abs(twice) / 2;
}

/// The mean of the vertices, which lies inside the polygon.
template <class T>
Vec2<T> middle_of(const Outline<T>& polygon) {
    Vec2<T> sum(0);
    for (const Vec2<T>& vertex : polygon) sum += vertex;
    return sum / static_cast<T>(polygon.size());
}

/// The two parts on either side of a diagonal. The polygon must have four vertices or more.
template <class T>
std::array<Polygon<T>, 2> halves_of(const Outline<T>& polygon) {
    std::array<Polygon<T>, 2> halves;
    const std::size_t count = polygon.size();
    for (std::size_t i = 0; i <= count / 2; ++i) halves[0].push_back(polygon[i]);
    for (std::size_t i = count / 2; i <= count; ++i) halves[1].push_back(polygon[i % count]);
    return halves;
}

/// The map of homogeneous points that multiplies them by `zoom`, and then adds `shift`.
template <class T>
Mat3<T> zoom_matrix(const Vec2<T>& zoom, const Vec2<T>& shift) {
    return {zoom.x, 0, 0, 0, zoom.y, 0, shift.x, shift.y, 1};
}

/// Appends the polygon's vertices times `scale`, plus `shift`, in an order that keeps them anticlockwise.
template <class T, class Vertices>
void map_outline(const Vertices& polygon, const Vec2<T>& scale, const Vec2<T>& shift, Outline<T>& mapped) {
    const auto map = [&](const Vec2<T>& vertex) { return to_vec2<T>(lanes(vertex) * lanes(scale) + lanes(shift)); };
    if ((scale.x > 0) == (scale.y > 0)) {
        for (const Vec2<T>& vertex : polygon) mapped.push_back(map(vertex));
    } else {
        for (const Vec2<T>* vertex = polygon.end(); vertex != polygon.begin();) mapped.push_back(map(*--vertex));
    }
}

/// The greatest value of `line` over the polygon, widened by `padding` along each axis.
template <class T>
T greatest_over(const Outline<T>& polygon, const Line<T>& line, const Vec2<T>& padding = {0, 0}) {
    T greatest = -unlimited<T>;
    for (const Vec2<T>& vertex : polygon) greatest = greater(line.x * vertex.x + line.y * vertex.y, greatest);
    return greatest + line.z + std::abs(line.x) * padding.x + std::abs(line.y) * padding.y;
}

template <class T>
T least_over(const Rect<T>& rect, const Line<T>& line) {
    return lesser(line.x * rect.low.x, line.x * rect.high.x) + lesser(line.y * rect.low.y, line.y * rect.high.y) +
           line.z;
}

/// Sutherland-Hodgman clipping: keeps the part inside `line`, and sets `bounds` round that part. A cut that would
/// overflow the polygon is left out, so the result is never too small.
template <class T>
MIRRORCAM_FLATTEN void cut(Polygon<T>& polygon, const Line<T>& line, Rect<T>& bounds) {
    if (polygon.empty()) return;
    std::array<Lanes<T>, 2 * Outline<T>::capacity> kept;
    Lanes<T>* next = kept.data();
    const Vec2<T>& last = polygon[polygon.size() - 1];
    Lanes<T> from = lanes(last);
    // Each vertex's side is computed once, since -ffast-math may round two copies of one expression differently.
    const T last_value = value_at(line, last);
    T from_value = last_value;
    for (const Vec2<T>& vertex : polygon) {
        const Lanes<T> to = lanes(vertex);
        const T to_value = &vertex == &last ? last_value : value_at(line, vertex);
        if (to_value < 0 ? from_value > 0 : from_value < 0 && to_value > 0)
            *next++ = (to * from_value - from * to_value) / (from_value - to_value);
        if (to_value >= 0) *next++ = to;
        from = to;
        from_value = to_value;
    }
    const auto count = static_cast<std::size_t>(next - kept.data());
    if (count < 3) return polygon.clear();
    if (count > Outline<T>::capacity) return;
    polygon.resize(count);
    Lanes<T> least = kept[0];
    Lanes<T> most = kept[0];
    for (std::size_t i = 0; i < count; ++i) {
        polygon.begin()[i] = to_vec2<T>(kept[i]);
        least = lesser(kept[i], least);
        most = greater(kept[i], most);
    }
    bounds = {to_vec2<T>(least), to_vec2<T>(most)};
}

template <class T>
std::array<Line<T>, 4> sides_of(const Rect<T>& rect) {
    return {Line<T>(1, 0, -rect.low.x), Line<T>(-1, 0, rect.high.x), Line<T>(0, 1, -rect.low.y),
            Line<T>(0, -1, rect.high.y)};
}

/// Half-planes that hold the polygon, widened by `padding`. Each rests on the outermost vertex, so it holds every
/// vertex even where rounding has turned a short edge.
template <class T>
MIRRORCAM_FLATTEN Edges<T> edges_of(const Outline<T>& polygon, const Vec2<T>& padding) {
    Edges<T> edges;
    const auto add = [&](const Vec2<T>& inward) {
        edges.push_back({inward, greatest_over(polygon, Line<T>(-inward, 0), padding)});
    };
    Vec2<T> from = polygon[polygon.size() - 1];
    for (const Vec2<T>& to : polygon) {
        const Vec2<T> along = to - from;
        const T length = std::abs(along.x) + std::abs(along.y);
        if (length > rounding<T>) add(Vec2<T>(-along.y, along.x) / length);
        from = to;
    }
    if (edges.size() < 3) {
        // A sliver has too few directions to close it in.
        edges.clear();
        for (const Line<T>& side : sides_of(Rect<T>{})) add(Vec2<T>(side));
    }
    return edges;
}

template <class T>
bool holds(const Edges<T>& edges, const Vec2<T>& point) {
    bool inside = true;
    for (const Line<T>& edge : edges) inside &= value_at(edge, point) >= 0;
    return inside;
}

/// The polygon with each edge moved out by `padding` along each axis. `bounds` must be round the polygon, and are moved
/// to be round the result.
template <class T>
Polygon<T> grown(const Outline<T>& polygon, const Vec2<T>& padding, Rect<T>& bounds) {
    bounds = {bounds.low - padding, bounds.high + padding};
    Polygon<T> result = outline_of(bounds);
    for (const Line<T>& edge : edges_of(polygon, padding)) cut(result, edge, bounds);
    return result;
}

} // namespace detail
} // namespace MIRRORCAM_NAMESPACE
