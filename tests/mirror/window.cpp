#include "support/scenes.hpp"

using namespace support;

TEMPLATE_TEST_CASE("the window fit maps the glass's own coordinates to the texture", "[window]", float, double) {
    for (const mc::ClipSpace clip : every_clip_space()) {
        const auto view =
            view_of(example_camera<TestType>(clip), example_mirror<TestType>(), with_fit(mc::Fit::window));
        for (const glm::dvec2& st : {glm::dvec2(0, 0), {1, 0}, {1, 1}, {0.25, 0.6}}) {
            const glm::dvec2 uv = sampled_at(view, {st.x - 0.5, 2 * st.y - 1, 0}) / glm::dvec2(view.target_size);
            CHECK(glm::distance(uv, {1 - st.x, clip.first_row == mc::FirstRow::ndc_top ? 1 - st.y : st.y}) < 1e-6);
        }
    }
}

TEMPLATE_TEST_CASE("the window camera is at the reflected eye, square to the glass, with no oblique plane", "[window]",
                   float, double) {
    const auto camera = example_camera<TestType>();
    const auto view = view_of(camera, example_mirror<TestType>(), with_fit(mc::Fit::window));
    CHECK(difference(view.world, glm::dmat4(-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 1.5, 0.4, -3, 1)) < 1e-6);
    CHECK(view.projection == view.plain_projection);
    const glm::dmat4 rows = glm::transpose(glm::dmat4(view.projection));
    const glm::dmat4 by_hand = glm::transpose(glm::frustumRH_ZO(1.0, 2.0, -1.4, 0.6, 3.0, 100.0));
    for (const int row : {0, 1, 3}) CHECK(glm::distance(rows[row], by_hand[row]) < 1e-5);

    for (const auto& check : (*mc::check_invariants(camera.world, view.world, view.glass_plane)).checks) {
        CHECK(check.passed == (check.invariant != mc::Invariant::reflected_forward));
    }
}

TEMPLATE_TEST_CASE("a window fills its target, less the margin", "[window]", float, double) {
    auto options = with_fit(mc::Fit::window);
    options.target_size = {4096, 100};
    options.target_rect = {96, 10, 4000, 80};
    options.margin = 4;
    const auto view = view_of(example_camera<TestType>(), example_mirror<TestType>(), options);
    CHECK(parts(view.viewport) == parts(options.target_rect));
    CHECK(parts(view.scissor) == parts(options.target_rect));
    CHECK(glm::distance(sampled_at(view, {0.5, 1, 0}), {100, 14}) < 0.01);
    CHECK(glm::distance(sampled_at(view, {-0.5, -1, 0}), {4092, 86}) < 0.01);
}

TEMPLATE_TEST_CASE("a window with no target matches the screen's density, up to the screen's size", "[window]", float,
                   double) {
    using T = TestType;
    const auto window = with_fit(mc::Fit::window);
    CHECK(view_of(square_camera<T>(moved({0, 0, 3})), example_mirror<T>(), window).target_size == glm::uvec2(167, 334));
    CHECK(view_of(square_camera<T>(moved({0, 1, 0})), floor_mirror<T>(), window).target_size == glm::uvec2(1000, 1000));
}

TEMPLATE_TEST_CASE("an unbounded plane refuses the window fit", "[window]", float, double) {
    using T = TestType;
    const auto water = mc::Mirror<T>::unbounded(mc::Mat4<T>(1));
    CHECK(mc::mirror_view(example_camera<T>(), water, with_fit(mc::Fit::window)).outcome() == mc::Outcome::invalid_fit);
}
