#include "support/scenes.hpp"

using namespace support;

TEMPLATE_TEST_CASE("the off-axis rule gives the worked example's bounds", "[off-axis]", float, double) {
    using T = TestType;
    const auto frame = *mc::reflected_frame(example_camera<T>().world, mc::Plane<T>{});
    const auto extents = *mc::off_axis_extents(frame, *example_mirror<T>().corners(), T(0.1));
    CHECK(extents.left == Approx(-0.014723).margin(1e-6));
    CHECK(extents.right == Approx(0.012845).margin(1e-6));
    CHECK(extents.bottom == Approx(-0.031135).margin(1e-6));
    CHECK(extents.top == Approx(0.031819).margin(1e-6));
}

TEMPLATE_TEST_CASE("the off-axis rule says when it has no answer", "[off-axis]", float, double) {
    using T = TestType;
    using mc::Outcome;
    const auto floor = floor_mirror<T>();
    const auto below = *mc::reflected_frame(mc::Mat4<T>(moved({0, 1.7, 0})), *floor.plane());
    CHECK(mc::off_axis_extents(below, *floor.corners(), 1).outcome() == Outcome::corner_behind_eye);

    const mc::Frame<T> origin;
    const T nan = std::numeric_limits<T>::quiet_NaN();
    const std::array<mc::Vec3<T>, 4> edge_on{{{0, 0, -1}, {0, 1, -1}, {0, 1, -2}, {0, 0, -2}}};
    CHECK(mc::off_axis_extents(origin, edge_on, 1).outcome() == Outcome::invalid_degenerate_outline);
    CHECK(mc::off_axis_extents(origin, edge_on, 0).outcome() == Outcome::invalid_argument);
    CHECK(mc::off_axis_extents(origin, std::array{mc::Vec3<T>(nan)}, 1).outcome() == Outcome::invalid_mirror);
    CHECK(mc::off_axis_extents(mc::Frame<T>{mc::Vec3<T>(nan)}, edge_on, 1).outcome() == Outcome::invalid_camera);
}
