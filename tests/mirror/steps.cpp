#include "support/toolkit.hpp"

// Each step of a view alone. The camera is 90° and 1000 pixels square, so NDC is x and y over the distance.
using namespace support;

namespace {

template <class T>
mc::detail::PassCamera<T> camera_at(const glm::dvec3& eye) {
    return must(mc::detail::read_camera(square_camera<T>(moved(eye))));
}

template <class T>
mc::Result<mc::detail::Footprint<T>> footprint_from(const glm::dvec3& eye, const mc::Mirror<T>& mirror) {
    const auto camera = camera_at<T>(eye);
    return mc::detail::filled<mc::detail::Footprint<T>>([&](auto& footprint) {
        return mc::detail::find_footprint(mc::detail::beam_of(camera), *mc::detail::glass_of(mirror), footprint);
    });
}

} // namespace

TEMPLATE_TEST_CASE("a camera is read with a rigid frame, and its scale in its projection", "[steps]", float, double) {
    using T = TestType;
    const glm::dmat4 world = glm::scale(moved({1, 2, 3}), {2, 4, 8});
    const auto camera = must(mc::detail::read_camera(square_camera<T>(world)));
    CHECK(difference(camera.world, moved({1, 2, 3})) < slack<T>);
    // The camera's own (1, -1, -2) is at (0.5, -0.5) in NDC.
    const glm::dvec4 drawn(camera.clip_from_offset * mc::Vec4<T>(2, -4, -16, 1));
    CHECK(apart(drawn / drawn.w * glm::dvec4(1, 1, 0, 0), {0.5, -0.5, 0}) < slack<T>);
    CHECK(camera.screen.pixels_per_area == 250000);
    CHECK(!camera.is_behind_glass);
}

TEMPLATE_TEST_CASE("the inverse that a camera behind glass inherits is that of its own projection", "[steps]", float,
                   double) {
    using T = TestType;
    for (const mc::Fit fit : {mc::Fit::visible, mc::Fit::screen, mc::Fit::window}) {
        const auto view = view_of(square_camera<T>(moved({0.3, -0.2, 2})), wall_mirror<T>(), with_fit(fit));
        const auto& camera = *mc::detail::pass_camera_of(view);
        const glm::dvec4 drawn(view.plain_projection * mc::detail::point_behind(camera.inverse, {T(0.25), T(-0.5)}));
        CHECK(glm::distance(glm::dvec3(drawn.x, drawn.y, drawn.w), {0.25, -0.5, 1}) < slack<T>);
    }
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
    CHECK(mc::detail::is_within_distance(camera_at<T>({2, 0, 2}), footprint, 2.1F));
    CHECK(!mc::detail::is_within_distance(camera_at<T>({2, 0, 2}), footprint, 1.9F));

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
    const auto source = camera_at<T>(eye);
    const auto footprint = must(footprint_from(eye, wall));
    mc::detail::PassCamera<T> fitted{};
    REQUIRE(mc::detail::fit_camera(source, footprint, mc::detail::crop_of(source, footprint, {}), {}, fitted) ==
            mc::Outcome::ok);
    CHECK(parts(fitted.screen_rect) == glm::ivec4(250, 249, 501, 501));
    CHECK(parts(fitted.viewport) == glm::ivec4(0, 0, 501, 501));
    CHECK(apart(fitted.position(), {-0.002, -0.002, -2}) < slack<T>);
    CHECK(fitted.lod_scale == about(500));
    // The glass is 2 ahead of the reflected eye, at depth 0.
    CHECK(glm::dot(fitted.depth_row, mc::Vec4<T>(0, 0, -2, 1)) == Approx(0).margin(slack<T>));
}

TEMPLATE_TEST_CASE("emitting puts a fitted camera's picture at its place in the target, with its jitter", "[steps]",
                   float, double) {
    using T = TestType;
    mc::MirrorView<T> view;
    mc::detail::PassCamera<T>& fitted = view;
    fitted.clip_from_view = mc::Mat4<T>(frustum_of({-1, 1, -1, 1}));
    fitted.depth_row = {0, 0, -1, -2};
    fitted.viewport = {0, 0, 100, 50};
    fitted.scissor = {10, 0, 80, 50};
    fitted.screen.jitter = {T(0.01), 0};
    mc::detail::derive_matrices(fitted);
    mc::detail::emit_view(view, {200, 300}, {400, 500});

    CHECK(parts(view.viewport) == glm::ivec4(200, 300, 100, 50));
    CHECK(parts(view.scissor) == glm::ivec4(210, 300, 80, 50));
    CHECK(glm::distance(glm::dvec4(view.uv_bounds), {210.5 / 400, 300.5 / 500, 289.5 / 400, 349.5 / 500}) < slack<T>);
    CHECK(apart(ndc_in(view, {2, 2, -4}), {0.51, 0.5, 0.5}) < slack<T>);
    CHECK(glm::distance(sampled_at(view, {2, 2, -4}), {275.5, 312.5}) < 1e-3);
    CHECK(apart(view.unjittered_projection * mc::Vec4<T>(2, 2, -4, 1), {2, 2, 2}) < slack<T>);
}

TEMPLATE_TEST_CASE("supersampling through portal after portal leaves the texel grid's origin in range", "[steps]",
                   float, double) {
    using T = TestType;
    // The portal leads back to just in front of itself, so each bounce shows nearly all of the next.
    const auto portal = rectangle_at<T>(moved({0.5, 0.5, 0}), {0.01, 0.01})
                            .portal_to(mc::Mat4<T>(facing({0.5, 0.5, 0.0001}, {0, 0, -1})));
    mc::ViewOptions options;
    options.resolution_scale = 4;
    auto camera = square_camera<T>(moved({0, 0, 1}));
    camera.projection[2].x = camera.projection[2].y = T(-0.4);
    auto view = view_of(camera, portal, options);
    for (int bounce = 2; bounce <= 5; ++bounce) view = must(mc::mirror_view(view, portal, options));
    // The glass starts at column 947, which five bounces multiply to 970,000, and a sixth would take past 2^20.
    const auto grid = [](const mc::detail::PassCamera<T>& of) { return of.screen.grid_origin.x; };
    CHECK(grid(view) == Approx(947 * 1024).epsilon(0.01));
    CHECK(grid(must(mc::mirror_view(view, portal, options))) == 1 << 20);
}
