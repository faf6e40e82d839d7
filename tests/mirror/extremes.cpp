#include "support/toolkit.hpp"

using namespace support;

TEST_CASE("a window refuses a far plane that is too distant to compute with") {
    const glm::dmat4 endless = glm::orthoRH_ZO(-4.0, 4.0, -4.0, 4.0, 0.1, 1e23);
    const auto camera = camera_of<float>(aimed({3, 0, 3}, {0, 0, 0}), endless);
    CHECK(mc::mirror_view(camera, wall_mirror<float>(), with_fit(mc::Fit::window)).outcome() ==
          mc::Outcome::invalid_camera);
}

TEMPLATE_TEST_CASE("a view whose scissor has left its viewport is refused", "", float, double) {
    using T = TestType;
    mc::ViewOptions options;
    options.target_size = {2048, 2048};
    auto view = view_of(example_camera<T>(), example_mirror<T>(), options);
    ++view.scissor.x;
    CHECK(mc::relative_to(view, {0, 0, 0}).outcome() == mc::Outcome::invalid_camera);
    CHECK(mc::mirror_view(view, floor_mirror<T>()).outcome() == mc::Outcome::invalid_camera);
}
