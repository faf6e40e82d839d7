#include "support/toolkit.hpp"

using namespace support;

namespace {

template <class T>
using Line = mc::detail::Line<T>;
template <class T>
using Rect = mc::detail::Rect<T>;

template <class T>
using Polygon = mc::detail::Polygon<T>;

template <class T>
Polygon<T> whole_screen() {
    return mc::detail::outline_of(Rect<T>{});
}

/// Returns the bounds of what is left.
template <class T>
Rect<T> cut(Polygon<T>& polygon, const Line<T>& line) {
    Rect<T> bounds;
    mc::detail::cut(polygon, line, bounds);
    return bounds;
}

/// Inscribed in the unit circle, with a vertex at (1, 0).
template <class T>
Polygon<T> regular_polygon(std::size_t count) {
    Polygon<T> polygon;
    for (std::size_t i = 0; i < count; ++i) {
        const double angle = glm::radians(360.0) * static_cast<double>(i) / static_cast<double>(count);
        polygon.push_back(mc::Vec2<T>(std::cos(angle), std::sin(angle)));
    }
    return polygon;
}

/// By the even-odd rule.
template <class T>
bool encloses(const mc::Outline<T>& polygon, const glm::dvec2& point) {
    bool inside = false;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const glm::dvec2 a(polygon[i]);
        const glm::dvec2 b(polygon[(i + 1) % polygon.size()]);
        if ((a.y > point.y) == (b.y > point.y)) continue;
        if (point.x < glm::mix(a.x, b.x, (point.y - a.y) / (b.y - a.y))) inside = !inside;
    }
    return inside;
}

template <class Lines>
double least_value(const Lines& lines, const glm::dvec2& point) {
    double least = 1e9;
    for (const auto& line : lines) least = std::min<double>(least, glm::dot(glm::dvec3(line), glm::dvec3(point, 1)));
    return least;
}

} // namespace

TEMPLATE_TEST_CASE("cutting a corner off the screen leaves a pentagon", "", float, double) {
    using T = TestType;
    auto polygon = whole_screen<T>();
    CHECK(mc::detail::area_of(polygon) == 4);
    cut(polygon, Line<T>(-1, -1, 1));
    CHECK(polygon.size() == 5);
    CHECK(mc::detail::area_of(polygon) == T(3.5));
    CHECK(mc::detail::greatest_over(polygon, Line<T>(1, 1, 0)) == 1);
    CHECK(mc::detail::greatest_over(polygon, Line<T>(1, -2, 0), {T(0.5), T(0.25)}) == 4);
}

TEMPLATE_TEST_CASE("a cut through vertices repeats none, and one that only touches leaves all or nothing", "", float,
                   double) {
    using T = TestType;
    const auto vertices_after = [](const Line<T>& line) {
        auto polygon = whole_screen<T>();
        cut(polygon, line);
        return polygon.size();
    };
    CHECK(vertices_after({1, 1, 0}) == 3);
    CHECK(vertices_after({1, 0, 1}) == 4);
    CHECK(vertices_after({1, 0, -1}) == 0);
    CHECK(vertices_after({1, 1, -2}) == 0);
    CHECK(vertices_after({0, 0, 1}) == 4);
    CHECK(vertices_after({0, 0, -1}) == 0);
}

TEMPLATE_TEST_CASE("a rectangle cuts a diamond on all four sides, or misses it", "", float, double) {
    using T = TestType;
    auto diamond = regular_polygon<T>(4);
    Rect<T> bounds;
    for (const Line<T>& side : mc::detail::sides_of(Rect<T>{mc::Vec2<T>(T(-0.75)), mc::Vec2<T>(T(0.75))}))
        bounds = cut(diamond, side);
    CHECK(diamond.size() == 8);
    CHECK(mc::detail::area_of(diamond) == about(1.75));
    CHECK(apart(bounds.low, {-0.75, -0.75}) < slack<T>);
    CHECK(apart(bounds.high, {0.75, 0.75}) < slack<T>);

    for (const Rect<T>& outside : {Rect<T>{{2, -1}, {3, 1}}, Rect<T>{{T(0.6), T(0.6)}, {T(0.7), T(0.7)}}}) {
        auto missed = diamond;
        for (const Line<T>& side : mc::detail::sides_of(outside)) cut(missed, side);
        CHECK(missed.empty());
    }
}

TEMPLATE_TEST_CASE("a cut that would overflow is left out, and one that fits is still made", "", float, double) {
    using T = TestType;
    constexpr std::size_t capacity = mc::Outline<T>::capacity;
    auto polygon = regular_polygon<T>(capacity);
    const auto whole = polygon;
    cut(polygon, Line<T>(-1, 0, T(0.999)));
    CHECK(std::equal(polygon.begin(), polygon.end(), whole.begin(), whole.end()));

    cut(polygon, Line<T>(-1, 0, T(0.01)));
    CHECK(polygon.size() == capacity / 2 + 3);
    CHECK(mc::detail::bounds_of(polygon).high.x == Approx(0.01).margin(slack<T>));
}

TEMPLATE_TEST_CASE("cuts never lose a point, and are exact until the polygon is full", "", float, double) {
    using T = TestType;
    Random random(4);
    int filled = 0;
    for (int round = 0; round < 100; ++round) {
        auto polygon = whole_screen<T>();
        std::vector<Line<T>> lines;
        bool full = false;
        for (std::size_t cuts = random.index(60); cuts > 0; --cuts) {
            lines.emplace_back(glm::dvec3(glm::normalize(glm::dvec2(random.direction())), random.uniform(0.79, 0.8)));
            full |= polygon.size() == mc::Outline<T>::capacity;
            cut(polygon, lines.back());
        }
        filled += full ? 1 : 0;
        int wrong = 0;
        for (int i = 0; i < 100; ++i) {
            const glm::dvec2 point = random.in_square(0.999);
            const double inset = least_value(lines, point);
            if (inset > slack<T> && !encloses(polygon, point)) ++wrong;
            if (inset < -slack<T> && !full && encloses(polygon, point)) ++wrong;
        }
        CHECK(wrong == 0);
    }
    CHECK(filled > 20);
    CHECK(filled < 80);
}

TEMPLATE_TEST_CASE("a polygon's edges hold it and its reach, and no more", "", float, double) {
    using T = TestType;
    const auto edges = mc::detail::edges_of(regular_polygon<T>(4), {T(0.25), T(0.125)});
    CHECK(edges.size() == 4);
    for (const glm::dvec2& corner :
         {glm::dvec2(1.25, 0.125), glm::dvec2(-0.25, 1.125), glm::dvec2(-1.25, -0.125), glm::dvec2(0.25, -1.125)}) {
        CHECK(least_value(edges, corner) == Approx(0).margin(slack<T>));
    }
    CHECK(least_value(edges, {0, 0}) > 0);
}

TEMPLATE_TEST_CASE("a sliver's edges still close it in", "", float, double) {
    using T = TestType;
    mc::Outline<T> sliver;
    for (const T x : {T(0), T(0.5), T(0.5)}) sliver.push_back({x, 0});
    const auto edges = mc::detail::edges_of(sliver, mc::Vec2<T>(T(0.01)));
    CHECK(least_value(edges, {0.25, 0.009}) > 0);
    for (const glm::dvec2& beyond : {glm::dvec2(-0.02, 0), glm::dvec2(0.52, 0), glm::dvec2(0.25, -0.02)}) {
        CHECK(least_value(edges, beyond) < 0);
    }
}
