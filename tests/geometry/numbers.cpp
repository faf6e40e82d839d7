#include "support/toolkit.hpp"

using namespace support;

TEMPLATE_TEST_CASE("the limit on a number's size is exact, on both sides of zero", "", float, double) {
    using T = TestType;
    for (const T inside : {T(0), -T(0), std::numeric_limits<T>::denorm_min(), T(2), T(-2)}) {
        CHECK(mc::detail::all_within(inside, T(2)));
    }
    CHECK_FALSE(mc::detail::all_within(std::nextafter(T(2), T(3)), T(2)));
    CHECK_FALSE(mc::detail::all_within(std::nextafter(T(-2), T(-3)), T(2)));
    CHECK_FALSE(mc::detail::all_within(-std::numeric_limits<T>::quiet_NaN(), T(2)));
}

TEMPLATE_TEST_CASE("one bad number anywhere makes a vector or a matrix unusable", "", float, double) {
    using T = TestType;
    CHECK(mc::detail::usable(T(1e9), mc::Vec3<T>(1, 2, 3), mc::Mat4<T>(1)));
    for_each_damaged(mc::Mat4<T>(1), [](const mc::Mat4<T>& matrix) {
        CHECK_FALSE(mc::detail::usable(T(1), matrix));
        CHECK_FALSE(mc::detail::usable(matrix[0], matrix[1], matrix[2], matrix[3]));
    });
}

TEMPLATE_TEST_CASE("the largest number is finite, and like infinity it means no limit", "", float, double) {
    using T = TestType;
    using Limits = std::numeric_limits<T>;
    CHECK(mc::detail::all_finite(mc::unlimited<T>));
    CHECK_FALSE(mc::detail::all_finite(Limits::infinity()));
    CHECK(mc::detail::is_unlimited(mc::unlimited<T>));
    CHECK(mc::detail::is_unlimited(Limits::infinity()));
    for (const T limited : {T(1e8), Limits::quiet_NaN(), -Limits::infinity()}) {
        CHECK_FALSE(mc::detail::is_unlimited(limited));
    }
}

TEMPLATE_TEST_CASE("the normal of two nearly parallel vectors is still square to them", "", float, double) {
    using T = TestType;
    Random random(1);
    for (int i = 0; i < 500; ++i) {
        const glm::dmat4 pose = random.pose(1);
        const mc::Vec3<T> a(glm::normalize(pose[2] + pose[0] * (slack<T> * random.uniform(1, 1000))));
        const mc::Vec3<T> b(pose[2]);
        const auto normal = mc::detail::unit_cross(a, b);
        REQUIRE(normal);
        CHECK(std::abs(glm::dot(*normal, a)) < slack<T>);
        CHECK(std::abs(glm::dot(*normal, b)) < slack<T>);
        CHECK_FALSE(mc::detail::unit_cross(b, -b));
    }
}
