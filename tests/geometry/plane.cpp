#include "support/toolkit.hpp"

using namespace support;

TEMPLATE_TEST_CASE("a plane gets a unit normal, and distances are positive on its side", "", float, double) {
    using T = TestType;
    const auto plane = must(mc::plane_through(mc::Vec3<T>(7, 2, 1), {0, 30, 40}));
    CHECK(apart(plane.normal, {0, 0.6, 0.8}) < slack<T>);
    CHECK(plane.offset == about(-2));
    CHECK(mc::signed_distance(plane, {-9, 5, 5}) == about(5));
    CHECK(mc::signed_distance(plane, {3, 0, 0}) == about(-2));
}

TEMPLATE_TEST_CASE("a plane needs a finite point and a normal that is not zero", "", float, double) {
    using T = TestType;
    CHECK(mc::plane_through(mc::Vec3<T>(1), {0, 0, 0}).outcome() == mc::Outcome::invalid_argument);
    for (const T bad : bad_numbers<T>()) {
        CHECK(mc::plane_through(mc::Vec3<T>(0, bad, 0), {0, 0, 1}).outcome() == mc::Outcome::invalid_argument);
        CHECK(mc::plane_through(mc::Vec3<T>(0), {bad, 0, 1}).outcome() == mc::Outcome::invalid_argument);
    }
}

TEMPLATE_TEST_CASE("a table top at height 1 turns heights over and ignores a direction's place", "", float, double) {
    using T = TestType;
    const mc::Plane<T> table{{0, 1, 0}, -1};
    CHECK(mc::reflect_point(table, {2, 4, 5}) == mc::Vec3<T>(2, -2, 5));
    CHECK(mc::reflect_point(table, {2, 1, 5}) == mc::Vec3<T>(2, 1, 5));
    CHECK(mc::reflect_dir(table, {2, 4, 5}) == mc::Vec3<T>(2, -4, 5));
}

TEMPLATE_TEST_CASE("an image is as far behind any plane as its object is in front", "", float, double) {
    using T = TestType;
    Random random(2);
    for (int i = 0; i < 500; ++i) {
        const glm::dmat4 pose = random.pose(1);
        const auto plane = must(mc::plane_through(mc::Vec3<T>(pose[3]), mc::Vec3<T>(pose[2] * 3.0)));
        const glm::dvec3 local = random.in_ball(1);
        const mc::Vec3<T> object(pose * glm::dvec4(local, 1));
        const glm::dvec4 behind(local.x, local.y, -local.z, 0);

        CHECK(apart(mc::reflect_point(plane, object), glm::dvec3(pose * behind + pose[3])) < slack<T>);
        CHECK(apart(mc::reflect_dir(plane, mc::Vec3<T>(pose * glm::dvec4(local, 0))), glm::dvec3(pose * behind)) <
              slack<T>);
        const glm::dmat4 by_change_of_basis = glm::scale(pose, {1, 1, -1}) * glm::inverse(pose);
        CHECK(difference(mc::reflection_matrix(plane), by_change_of_basis) < slack<T>);
        CHECK(glm::determinant(mc::reflection_matrix(plane)) == Approx(-1).margin(slack<T>));
    }
}

TEMPLATE_TEST_CASE("a plane at infinity has no normalised form", "", float, double) {
    using T = TestType;
    CHECK_FALSE(mc::detail::normalized_plane(mc::Vec4<T>(0, 0, 0, 1)));
    CHECK_FALSE(mc::detail::normalized_plane(mc::Vec4<T>(0, 0, T(1e-6), mc::unlimited<T>)));
    CHECK(mc::detail::normalized_plane(mc::Vec4<T>(0, 0, 4, 2))->offset == T(0.5));
}
