#include "support/toolkit.hpp"

#include <list>

using namespace support;
using mc::Outcome;

namespace {

using Points = std::vector<glm::dvec2>;

double cross_of(const glm::dvec2& from, const glm::dvec2& to, const glm::dvec2& point) {
    return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

/// By Andrew's monotone chain.
double hull_area(Points points) {
    std::sort(points.begin(), points.end(),
              [](const auto& a, const auto& b) { return a.x != b.x ? a.x < b.x : a.y < b.y; });
    const glm::dvec2 origin = points[0];
    double area = 0;
    for (int side = 0; side < 2; ++side, std::reverse(points.begin(), points.end())) {
        Points chain;
        for (const glm::dvec2& point : points) {
            while (chain.size() >= 2 && cross_of(chain[chain.size() - 2], chain.back(), point) <= 0) chain.pop_back();
            chain.push_back(point);
        }
        for (std::size_t i = 1; i < chain.size(); ++i) area += cross_of(origin, chain[i - 1], chain[i]) / 2;
    }
    return area;
}

/// Checks that the outline holds every point, within 6% of their hull's area. Gives its number of vertices.
template <class T>
std::size_t check_encloses(const Points& points) {
    const std::list<mc::Vec2<T>> given(points.begin(), points.end());
    const auto corners = must(mc::Mirror<T>::enclosing(mc::Mat4<T>(1), given).corners());
    const Points outline(corners.begin(), corners.end());
    double outside = 0;
    double size = 0;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const glm::dvec2& next = outline[(i + 1) % outline.size()];
        size = std::max<double>(size, glm::length(next));
        for (const auto& point : given)
            outside = std::max<double>(outside, -cross_of(outline[i], next, glm::dvec2(point)) /
                                                    glm::distance(outline[i], next));
    }
    CHECK(outside <= size * std::max<double>(slack<T>, 1e-12));
    CHECK(hull_area(outline) <= 1.06 * hull_area(points));
    return outline.size();
}

Points arc(int count, double degrees) {
    Points points;
    for (int i = 0; i < count; ++i)
        points.emplace_back(std::cos(glm::radians(degrees * i)), std::sin(glm::radians(degrees * i)));
    return points;
}

} // namespace

TEMPLATE_TEST_CASE("an outline holds a 32-gon, an arch, an L, a strip and a closed ring", "[enclosing]", float,
                   double) {
    using T = TestType;
    CHECK(check_encloses<T>(arc(32, 360.0 / 32)) == 12);
    Points arch = arc(17, 180.0 / 16);
    arch.insert(arch.end(), {{-1, -2}, {1, -2}});
    check_encloses<T>(arch);
    CHECK(check_encloses<T>({{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}) == 5);
    CHECK(check_encloses<T>({{0, 0}, {2, 0}, {0, 1}, {2, 1}}) == 4);
    CHECK(check_encloses<T>(arc(7, 60)) == 6);
    CHECK(check_encloses<T>({{0, 0}, {0, 1}, {1, 0}}) == 3);
    for (int count = 13; count <= 70; ++count) check_encloses<T>(arc(count, 360.0 / count));
}

TEMPLATE_TEST_CASE("an outline holds any cloud of points, however thin, turned or far from its origin", "[enclosing]",
                   float, double) {
    Random random(220);
    for (int i = 0; i < 600; ++i) {
        CAPTURE(i);
        const glm::dmat2 turn(glm::rotate(glm::dmat4(1), random.uniform(0, 7), {0, 0, 1}));
        const glm::dvec2 stretch = glm::exp2(random.in_square(4));
        const glm::dvec2 offset = random.in_square(i % 5 == 0 ? 50 : 1);
        // From a star, through a circle, to a square with round corners.
        const double power = std::exp2(random.uniform(-1, 3.5));
        Points points(4 + random.index(i % 2 == 0 ? 20 : 400));
        for (glm::dvec2& point : points) {
            point = random.in_square(1);
            if (i % 3 != 0)
                point /= std::pow(std::pow(std::abs(point.x), power) + std::pow(std::abs(point.y), power), 1 / power);
            point = turn * (point * stretch) + offset;
        }
        check_encloses<TestType>(points);
    }
}

TEMPLATE_TEST_CASE("an enclosing mirror lies where its matrix puts it", "[enclosing]", float, double) {
    using T = TestType;
    const auto mirror =
        mc::Mirror<T>::enclosing(mc::Mat4<T>(moved({0, 1, 0}) * floor_pose()), {{4, 1}, {6, 3}, {6, 1}, {4, 3}});
    CHECK(must(mc::intersect(mc::Ray<T>{{5.9, 3, -2.9}, {0, -1, 0}}, mirror)) == Approx(2));
    CHECK(!mc::intersect(mc::Ray<T>{{6.1, 3, -2.9}, {0, -1, 0}}, mirror));
}

TEMPLATE_TEST_CASE("points that enclose nothing get an outcome that names the cause", "[enclosing]", float, double) {
    using T = TestType;
    using Mirror = mc::Mirror<T>;
    const mc::Mat4<T> world(1);
    CHECK(Mirror::enclosing(world, {}).outcome() == Outcome::invalid_vertex_count);
    CHECK(Mirror::enclosing(world, {{0, 0}, {1, 1}}).outcome() == Outcome::invalid_vertex_count);
    CHECK(Mirror::enclosing(world, {{1, 1}, {1, 1}, {1, 1}}).outcome() == Outcome::invalid_degenerate_outline);
    CHECK(Mirror::enclosing(world, {{0.1, 0.3}, {0.2, 0.6}, {0.7, 2.1}}).outcome() ==
          Outcome::invalid_degenerate_outline);
    CHECK(Mirror::enclosing(mc::Mat4<T>(0), {{0, 0}, {1, 0}, {0, 1}}).outcome() == Outcome::invalid_mirror);
    for (const T bad : bad_numbers<T>())
        CHECK(Mirror::enclosing(world, {{0, 0}, {1, 0}, {0, bad}}).outcome() == Outcome::invalid_mirror);
}
