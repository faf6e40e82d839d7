#include "support/toolkit.hpp"

using namespace support;

TEMPLATE_TEST_CASE("fields of view and half-extents match the reference values at 16:9", "", float, double) {
    using T = TestType;
    const T aspect = T(16) / 9;
    CHECK(glm::degrees(must(mc::horizontal_fov(degrees<T>(60), aspect))) == about(91.4928445));
    CHECK(glm::degrees(must(mc::vertical_fov(degrees<T>(90), aspect))) == about(58.7155071));
    const auto half = must(mc::half_extents(degrees<T>(60), aspect, 10));
    CHECK(half.x == about(10.264005));
    CHECK(half.y == about(5.7735027));
    CHECK(must(mc::half_extents(degrees<T>(60), aspect, 0)) == mc::Vec2<T>(0));
}

TEMPLATE_TEST_CASE("a vertical field of view comes back from the horizontal one", "", float, double) {
    using T = TestType;
    Random random(15);
    for (int i = 0; i < 300; ++i) {
        const T vertical = degrees<T>(random.uniform(0.01, 179));
        const auto aspect = static_cast<T>(random.uniform(0.25, 4));
        const T horizontal = must(mc::horizontal_fov(vertical, aspect));
        CHECK(must(mc::vertical_fov(horizontal, aspect)) == Approx(vertical).epsilon(slack<T>));
    }
}

TEMPLATE_TEST_CASE("an angle outside 0 to pi, as one in degrees is, or an aspect of zero is refused", "", float,
                   double) {
    using T = TestType;
    const auto check_refused = [](T angle, T aspect) {
        CAPTURE(angle, aspect);
        CHECK(mc::horizontal_fov(angle, aspect).outcome() == mc::Outcome::invalid_argument);
        CHECK(mc::vertical_fov(angle, aspect).outcome() == mc::Outcome::invalid_argument);
        CHECK(mc::half_extents(angle, aspect, 1).outcome() == mc::Outcome::invalid_argument);
        CHECK(mc::perspective(angle, aspect, 1, 2).outcome() == mc::Outcome::invalid_projection);
    };
    for (const T angle : {T(0), T(-1), degrees<T>(180), T(60)}) check_refused(angle, 1);
    for (const T aspect : {T(0), T(-1)}) check_refused(1, aspect);
    for (const T bad : bad_numbers<T>()) {
        check_refused(bad, 1);
        check_refused(1, bad);
        CHECK(mc::half_extents(T(1), 1, bad).outcome() == mc::Outcome::invalid_argument);
    }
    CHECK(mc::half_extents(T(1), 1, -1).outcome() == mc::Outcome::invalid_argument);
}
