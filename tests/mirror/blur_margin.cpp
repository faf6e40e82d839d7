#include "support/toolkit.hpp"

using namespace support;

TEMPLATE_TEST_CASE("the margin for a blur is its radius in the screen's corner", "[blur_margin]", float, double) {
    using T = TestType;
    const T half_angle = std::atan(T(0.01));
    for (const mc::ClipSpace clip : every_clip_space()) {
        // 5 pixels in the middle. The corner's ray is sqrt(3) times as long, and meets the screen at 45° along an axis.
        const auto square = camera_of<T>(moved({1, 2, 3}), frustum_of({-1, 1, -1, 1}, clip), clip, {1000, 1000});
        CHECK(must(mc::blur_margin(square, half_angle)) == 13);
        CHECK(must(mc::blur_margin(square, 0)) == 0);
        CHECK(must(mc::blur_margin(square, T(1.5))) == 1024);
        // The cone is 0.999 wide after 99.9, and a metre is 180 pixels.
        const auto parallel = camera_of<T>(glm::dmat4(1), glm::dmat4(reference_orthographic<T>(clip)), clip);
        CHECK(must(mc::blur_margin(parallel, half_angle)) == 180);
    }
}

TEMPLATE_TEST_CASE("a blur's margin needs a camera and an acute angle", "[blur_margin]", float, double) {
    using T = TestType;
    CHECK(mc::blur_margin(mc::Camera<T>{}, T(0.1)).outcome() == mc::Outcome::invalid_camera);
    for (const T bad : bad_numbers<T>())
        CHECK(mc::blur_margin(example_camera<T>(), bad).outcome() == mc::Outcome::invalid_argument);
    for (const T bad : {T(-0.1), T(2)})
        CHECK(mc::blur_margin(example_camera<T>(), bad).outcome() == mc::Outcome::invalid_argument);
}
