#include "support/toolkit.hpp"

// Each step of a view alone. The camera is 90° and 1000 pixels square, so NDC is x and y over the distance.
using namespace support;

namespace {

template <class T>
mc::detail::Observer<T> observer_at(const glm::dvec3& eye) {
    return must(mc::detail::observer_of(square_camera<T>(moved(eye))));
}

template <class T>
mc::Result<mc::detail::Footprint<T>> footprint_from(const glm::dvec3& eye, const mc::Mirror<T>& mirror,
                                                    float max_distance = mc::unlimited<float>) {
    return mc::detail::footprint_of(*mc::detail::glass_of(mirror), observer_at<T>(eye), max_distance);
}

} // namespace

TEMPLATE_TEST_CASE("an observer has a rigid frame, and the camera's scale in its projection", "[steps]", float,
                   double) {
    using T = TestType;
    const glm::dmat4 world = glm::scale(moved({1, 2, 3}), {2, 4, 8});
    const auto observer = must(mc::detail::observer_of(square_camera<T>(world)));
    CHECK(difference(mc::world_matrix(observer.frame), moved({1, 2, 3})) < slack<T>);
    // The camera's own (1, -1, -2) is at (0.5, -0.5) in NDC.
    const glm::dvec4 drawn(observer.clip_from_offset * mc::Vec4<T>(2, -4, -16, 1));
    CHECK(apart(drawn / drawn.w * glm::dvec4(1, 1, 0, 0), {0.5, -0.5, 0}) < slack<T>);
    CHECK(observer.sampling.pixels_per_area == 250000);
    CHECK(!observer.aperture);
}

TEMPLATE_TEST_CASE("the observer behind glass stands at the eye's image and looks through the glass", "[steps]", float,
                   double) {
    using T = TestType;
    const auto view = view_of(square_camera<T>(moved({0, 0, 2})), wall_mirror<T>(), with_fit(mc::Fit::screen));
    const auto observer = must(mc::detail::observer_of(view));
    CHECK(apart(observer.frame.position, {0, 0, -2}) == 0);
    CHECK(mc::detail::area_of(must(observer.aperture).outline) == about(1));
    CHECK(apart(observer.aperture->clip_plane.normal, {0, 0, 1}) == 0);
}

TEMPLATE_TEST_CASE("a footprint is the part of the glass that is on screen and in range", "[steps]", float, double) {
    using T = TestType;
    const auto wall = wall_mirror<T>();
    // From x = 2 the glass spans NDC x from -1.5 to -0.5.
    const auto footprint = must(footprint_from({2, 0, 2}, wall));
    CHECK(apart(footprint.bounds.low, {-1, -0.5}) < slack<T>);
    CHECK(apart(footprint.bounds.high, {-0.5, 0.5}) < slack<T>);
    CHECK(mc::detail::area_of(footprint.outline) == about(0.5));
    CHECK(footprint.height == 2);

    CHECK(footprint_from({4, 0, 2}, wall).outcome() == mc::Outcome::out_of_view);
    CHECK(footprint_from({0, 0, -2}, wall).outcome() == mc::Outcome::behind_mirror);
    CHECK(footprint_from({0, 0, 2}, wall, 1.9F).outcome() == mc::Outcome::beyond_max_distance);

    // A floor 1 below ends where the far plane meets it, 100 away.
    const auto water = mc::Mirror<T>::unbounded(mc::Mat4<T>(floor_pose()));
    CHECK(must(footprint_from({0, 1, 0}, water)).bounds.high.y == Approx(-0.01).margin(1e-5));
}

TEMPLATE_TEST_CASE("a fit gives the reflected camera one texel for each pixel of the footprint", "[steps]", float,
                   double) {
    using T = TestType;
    // The glass covers columns 250.5 to 750.5 and rows 249.5 to 749.5.
    const glm::dvec3 eye(-0.002, -0.002, 2);
    const auto wall = wall_mirror<T>();
    const auto fitted = must(mc::detail::fit(observer_at<T>(eye), must(footprint_from(eye, wall)), {}));
    CHECK(parts(fitted.screen_rect) == glm::ivec4(250, 249, 501, 501));
    CHECK(fitted.size == glm::ivec2(501, 501));
    CHECK(apart(fitted.frame.position, {-0.002, -0.002, -2}) < slack<T>);
    CHECK(fitted.lod_scale == about(500));
    // The glass is 2 ahead of the reflected eye, at depth 0.
    CHECK(glm::dot(fitted.depth_row, mc::Vec4<T>(0, 0, -2, 1)) == Approx(0).margin(slack<T>));
}

TEMPLATE_TEST_CASE("emitting puts a fitted camera's picture at its place in the target, with its jitter", "[steps]",
                   float, double) {
    using T = TestType;
    mc::detail::FittedCamera<T> fitted{};
    fitted.projection = mc::Mat4<T>(frustum_of({-1, 1, -1, 1}));
    fitted.depth_row = {0, 0, -1, -2};
    fitted.size = {100, 50};
    fitted.scissor = {10, 0, 80, 50};
    fitted.screen_rect = {1, 2, 3, 4};
    fitted.internal.sampling.jitter = {T(0.01), 0};
    const auto view = mc::detail::emit_view(fitted, {{200, 300}, {400, 500}, {10, 20}});

    CHECK(parts(view.viewport) == glm::ivec4(200, 300, 100, 50));
    CHECK(parts(view.scissor) == glm::ivec4(210, 300, 80, 50));
    CHECK(parts(view.screen_rect) == glm::ivec4(11, 22, 3, 4));
    CHECK(glm::distance(glm::dvec4(view.uv_bounds), {210.5 / 400, 300.5 / 500, 289.5 / 400, 349.5 / 500}) < slack<T>);
    CHECK(apart(ndc_in(view, {2, 2, -4}), {0.51, 0.5, 0.5}) < slack<T>);
    CHECK(glm::distance(sampled_at(view, {2, 2, -4}), {275.5, 312.5}) < 1e-3);
    CHECK(apart(view.unjittered_projection * mc::Vec4<T>(2, 2, -4, 1), {2, 2, 2}) < slack<T>);
}
