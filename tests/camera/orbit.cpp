#include "support/toolkit.hpp"

using namespace support;

TEMPLATE_TEST_CASE("azimuth runs from +Z toward +X, and elevation toward +Y", "", float, double) {
    using T = TestType;
    const auto position = must(mc::orbit_to_position(mc::Orbit<T>{5, degrees<T>(30), degrees<T>(20)}));
    CHECK(apart(position, {2.3492316, 1.7101007, 4.0689884}) < 1e-6);

    const auto orbit = must(mc::orbit_from_position(mc::Vec3<T>(2, 1, 2)));
    CHECK(orbit.radius == about(3));
    CHECK(glm::degrees(orbit.azimuth) == about(45));
    CHECK(glm::degrees(orbit.elevation) == about(19.471221));
}

TEMPLATE_TEST_CASE("the azimuth is 0 at the poles, and the origin gives all zeros", "", float, double) {
    using T = TestType;
    for (const double side : {1.0, -1.0}) {
        const auto exact = must(mc::orbit_from_position(mc::Vec3<T>(-0.0, 4 * side, -0.0)));
        CHECK(exact.azimuth == 0);
        CHECK(glm::degrees(exact.elevation) == about(90 * side));
        const auto rounded = must(mc::orbit_to_position(mc::Orbit<T>{4, 2, degrees<T>(90 * side)}));
        CHECK(must(mc::orbit_from_position(rounded)).azimuth == 0);

        const auto origin = must(mc::orbit_from_position(mc::Vec3<T>(static_cast<T>(0 * side))));
        CHECK(mc::Vec3<T>(origin.radius, origin.azimuth, origin.elevation) == mc::Vec3<T>(0));
    }
}

TEMPLATE_TEST_CASE("an orbit of any size comes back from its position", "", float, double) {
    using T = TestType;
    Random random(14);
    for (int i = 0; i < 500; ++i) {
        const mc::Orbit<T> orbit{static_cast<T>(std::pow(10, random.uniform(-25, 11))),
                                 degrees<T>(random.uniform(-179.9, 179.9)), degrees<T>(random.uniform(-89.9, 89.9))};
        const auto found = must(mc::orbit_from_position(must(mc::orbit_to_position(orbit))));
        CHECK(apart(mc::Vec3<T>(found.radius / orbit.radius, found.azimuth, found.elevation),
                    {1, orbit.azimuth, orbit.elevation}) < slack<T>);
    }
}

TEMPLATE_TEST_CASE("an orbit needs finite numbers and a radius that is not negative", "", float, double) {
    using T = TestType;
    CHECK(mc::orbit_to_position(mc::Orbit<T>{-1, 0, 0}).outcome() == mc::Outcome::invalid_argument);
    for (const T bad : bad_numbers<T>()) {
        for (const mc::Orbit<T>& orbit : {mc::Orbit<T>{bad, 0, 0}, mc::Orbit<T>{1, bad, 0}, mc::Orbit<T>{1, 0, bad}}) {
            CHECK(mc::orbit_to_position(orbit).outcome() == mc::Outcome::invalid_argument);
        }
        CHECK(mc::orbit_from_position(mc::Vec3<T>(1, 1, bad)).outcome() == mc::Outcome::invalid_argument);
    }
}
