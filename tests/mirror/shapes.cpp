#include "support/scenes.hpp"

using namespace support;

TEMPLATE_TEST_CASE("a rectangle's corners run anticlockwise from its bottom left", "[mirror]", float, double) {
    const auto corners = rectangle_at<TestType>(moved({1, 2, 3}) * floor_pose(), {2, 4}).corners();
    REQUIRE(corners->size() == 4);
    CHECK(apart((*corners)[0], {0, 2, 5}) == 0);
    CHECK(apart((*corners)[1], {2, 2, 5}) == 0);
    CHECK(apart((*corners)[2], {2, 2, 1}) == 0);
    CHECK(apart((*corners)[3], {0, 2, 1}) == 0);
}

TEMPLATE_TEST_CASE("the plane holds the glass and faces the Z column's side under any transform", "[mirror]", float,
                   double) {
    Random random(1);
    for (int i = 0; i < 500; ++i) {
        const glm::dmat4 world = random.pose(5) *
                                 glm::scale(glm::dmat4(1), random.direction() * 0.5 + glm::sign(random.direction())) *
                                 random.pose(1);
        const auto mirror = rectangle_at<TestType>(world, {1, 2});
        const auto plane = *mirror.plane();
        CHECK(glm::length(plane.normal) == Approx(1).margin(1e-6));
        CHECK(glm::dot(glm::dvec3(plane.normal), glm::dvec3(world[2])) > 0);
        for (const auto& corner : *mirror.corners()) CHECK(std::abs(mc::signed_distance(plane, corner)) < 1e-5);
    }
}

TEMPLATE_TEST_CASE("a zero Z column faces along X cross Y", "[mirror]", float, double) {
    CHECK(apart(rectangle_at<TestType>(glm::scale(floor_pose(), {1, 1, 0}), {1, 1}).plane()->normal, {0, 1, 0}) == 0);
}

TEMPLATE_TEST_CASE("three corners give the rectangle that is seen from its front", "[mirror]", float, double) {
    const auto mirror = mc::Mirror<TestType>::from_corners({2, 0, -1}, {2, 0, 3}, {2, 1, -1});
    CHECK(apart(mirror.plane()->normal, {-1, 0, 0}) == 0);
    CHECK(apart((*mirror.corners())[0], {2, 0, -1}) == 0);
    CHECK(apart((*mirror.corners())[2], {2, 1, 3}) == 0);
    CHECK(mc::Mirror<TestType>::from_corners({0, 0, 0}, {1, 1, 1}, {3, 3, 3}).outcome() == mc::Outcome::invalid_mirror);
}

TEMPLATE_TEST_CASE("an ellipse's polygon encloses it within the same bounding rectangle", "[mirror]", float, double) {
    using T = TestType;
    const auto mirror = mc::Mirror<T>::ellipse(mc::Mat4<T>(1), {2, 4});
    for (int degrees = 0; degrees < 360; ++degrees) {
        const double angle = glm::radians(static_cast<double>(degrees));
        const glm::dvec3 rim(std::cos(angle), 2 * std::sin(angle), 0);
        CHECK(mc::intersect(mc::Ray<T>{mc::Vec3<T>(rim * 0.99999 + glm::dvec3(0, 0, 1))}, mirror));
        CHECK(
            !mc::intersect(mc::Ray<T>{mc::Vec3<T>(rim * 1.036 + glm::dvec3(0, 0, 1))}, mirror)); // 1 / cos 15° = 1.0353
    }
    for (const auto& corner : *mirror.corners()) CHECK(larger_part(glm::dvec2(corner) / glm::dvec2(1, 2)) < 1.00001);
}

TEMPLATE_TEST_CASE("a polygon may run either way round, and have a vertex along an edge", "[mirror]", float, double) {
    using T = TestType;
    const auto one = mc::Mirror<T>::polygon(mc::Mat4<T>(1), {{-0.5, -1}, {0, -1}, {0.5, -1}, {0.5, 1}, {-0.5, 1}});
    const auto other = mc::Mirror<T>::polygon(mc::Mat4<T>(1), {{-0.5, 1}, {0.5, 1}, {0.5, -1}, {-0.5, -1}});
    for (const auto& mirror : {one, other})
        CHECK(parts(view_of(example_camera<T>(), mirror).viewport) == glm::ivec4(0, 0, 259, 590));
}

TEMPLATE_TEST_CASE("an outline that is not a convex polygon is refused with its cause", "[mirror]", float, double) {
    using T = TestType;
    using mc::Outcome;
    const auto outcome_of = [](const std::vector<mc::Vec2<T>>& vertices) {
        const auto mirror = mc::Mirror<T>::polygon(mc::Mat4<T>(1), vertices).two_sided();
        CHECK(mirror.plane().outcome() == mirror.outcome());
        CHECK(mirror.corners().outcome() == mirror.outcome());
        return mc::mirror_view(example_camera<T>(), mirror).outcome();
    };
    CHECK(outcome_of({{0, 0}, {1, 0}}) == Outcome::invalid_vertex_count);
    CHECK(outcome_of(std::vector<mc::Vec2<T>>(13, {0, 0})) == Outcome::invalid_vertex_count);
    CHECK(outcome_of({{0, 0}, {4, 0}, {1, 1}, {0, 4}}) == Outcome::invalid_concave_outline);
    CHECK(outcome_of({{0, 0}, {1, 1}, {1, 0}, {0, 1}}) == Outcome::invalid_concave_outline);
    CHECK(outcome_of({{0, 10}, {6, -8}, {-9, 3}, {9, 3}, {-6, -8}}) == Outcome::invalid_concave_outline);
    CHECK(outcome_of({{0, 0}, {1, 1}, {3, 3}}) == Outcome::invalid_degenerate_outline);
    CHECK(outcome_of({{0, 0}, {1, 0}, {0, 1}, {0, 0}}) == Outcome::invalid_degenerate_outline);
    CHECK(outcome_of({{0, 0}, {1, 0}, {0, std::numeric_limits<T>::quiet_NaN()}}) == Outcome::invalid_mirror);
}

TEMPLATE_TEST_CASE("a ray meets a mirror only inside its outline, ahead, and on a side that reflects", "[mirror]",
                   float, double) {
    using T = TestType;
    using Ray = mc::Ray<T>;
    const auto wall = wall_mirror<T>();
    CHECK(*mc::intersect(Ray{{3, 0, 4}, mc::Vec3<T>(-3, 0, -4) / T(5)}, wall) == Approx(5));
    CHECK(mc::intersect(Ray{{1.5, 0, 4}, {0, 0, -1}}, wall).outcome() == mc::Outcome::no_hit);
    CHECK(mc::intersect(Ray{{0, 0, 4}, {0, 0, 1}}, wall).outcome() == mc::Outcome::no_hit);
    CHECK(mc::intersect(Ray{{0, 0, 4}, {1, 0, 0}}, wall).outcome() == mc::Outcome::no_hit);
    CHECK(mc::intersect(Ray{{0, 0, -4}, {0, 0, 1}}, wall).outcome() == mc::Outcome::behind_mirror);
    CHECK(*mc::intersect(Ray{{0, 0, -4}, {0, 0, 1}}, wall.two_sided()) == 4);
    CHECK(*mc::intersect(Ray{{500, 0, 4}, {0, 0, -1}}, mc::Mirror<T>::unbounded(mc::Mat4<T>(1))) == 4);
    CHECK(*mc::intersect(Ray{{0.5, 0, 4}, {0, 0, -1}},
                         rectangle_at<T>(glm::scale(glm::dmat4(1), {-1, 1, 1}), {2, 2})) == 4);
    CHECK(mc::intersect(Ray{{0, 0, 4}, {0, 0, 0}}, wall).outcome() == mc::Outcome::invalid_argument);
    CHECK(mc::intersect(Ray{}, mc::Mirror<T>{}).outcome() == mc::Outcome::invalid_mirror);
}
