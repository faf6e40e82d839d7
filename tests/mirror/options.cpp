#include "support/scenes.hpp"

using namespace support;

namespace {

/// The wall from 2 m, in a 90° view of 1000 pixels, moved so that it covers 249.5 to 749.5 both ways.
template <class T>
mc::MirrorView<T> wall_view(const mc::ViewOptions& options) {
    return view_of(square_camera<T>(moved({0.002, -0.002, 2})), wall_mirror<T>(), options);
}

} // namespace

TEMPLATE_TEST_CASE("the screen fit keeps the whole frustum and scissors the glass", "[options]", float, double) {
    const auto view = wall_view<TestType>(with_fit(mc::Fit::screen));
    CHECK(view.target_size == glm::uvec2(1000, 1000));
    CHECK(parts(view.viewport) == glm::ivec4(0, 0, 1000, 1000));
    CHECK(parts(view.screen_rect) == glm::ivec4(249, 249, 501, 501));
    CHECK(parts(view.scissor) == glm::ivec4(250, 249, 501, 501));
    CHECK(glm::distance(glm::dvec4(view.uv_bounds), {0.2505, 0.2495, 0.7505, 0.7495}) < 1e-6);
}

TEMPLATE_TEST_CASE("a viewport's origin moves the screen rectangle and nothing else", "[options]", float, double) {
    using T = TestType;
    auto camera = example_camera<T>();
    const auto before = view_of(camera, example_mirror<T>());
    camera.origin = {1920, 7};
    const auto after = view_of(camera, example_mirror<T>());
    CHECK(parts(after.screen_rect) == parts(before.screen_rect) + glm::ivec4(1920, 7, 0, 0));
    CHECK(after.texture_matrix == before.texture_matrix);
}

TEMPLATE_TEST_CASE("a camera made from a view matrix gives the same view", "[options]", float, double) {
    using T = TestType;
    const mc::Mat4<T> view_matrix(glm::lookAtRH(glm::dvec3(1.5, 0.4, 3), {0, 0, 0}, {0, 1, 0}));
    const auto camera = *mc::camera_from_view(view_matrix, mc::Mat4<T>(wide_projection()), {1920, 1080});
    CHECK(apart(view_of(camera, example_mirror<T>()).world[3], {1.5, 0.4, -3}) < 1e-6);
    CHECK(view_of(camera, example_mirror<T>()).target_size == glm::uvec2(259, 590));
}

TEMPLATE_TEST_CASE("without the oblique clip, depth is the source's own", "[options]", float, double) {
    mc::ViewOptions options;
    options.oblique_clip = false;
    const auto view = wall_view<TestType>(options);
    CHECK(view.projection == view.plain_projection);
    CHECK(ndc_in(view, {0, 0, 8}).z == Approx(0.99 / 0.999));
}

TEMPLATE_TEST_CASE("a negative clip offset clips in front of the glass", "[options]", float, double) {
    for (const auto fit : {mc::Fit::visible, mc::Fit::window}) {
        auto options = with_fit(fit);
        options.clip_offset = -0.5F;
        CHECK(!keeps(wall_view<TestType>(options), {0, 0, 0.49}));
        CHECK(keeps(wall_view<TestType>(options), {0, 0, 0.51}));
        CHECK(keeps(wall_view<TestType>(options), {0, 0, 97.9}));
        options.clip_offset = -500;
        CHECK(!keeps(wall_view<TestType>(options), {0, 0, 97.9}));
    }
}

TEMPLATE_TEST_CASE("the greatest distance ends the cull volume and the depth range", "[options]", float, double) {
    using T = TestType;
    for (const auto fit : {mc::Fit::visible, mc::Fit::window}) {
        auto options = with_fit(fit);
        options.max_distance = 10;
        const auto view = wall_view<T>(options);
        CHECK(mc::cull_volume(view).contains({0, 0, 7.99}));
        CHECK(!mc::cull_volume(view).contains({0, 0, 8.01}));
        CHECK(keeps(view, {0, 0, 7.99}));
        CHECK(!keeps(view, {0, 0, 8.01}));

        options.max_distance = 1000;
        CHECK(!mc::cull_volume(wall_view<T>(options)).contains({0, 0, 98.1}));
        options.max_distance = 1.9F;
        CHECK(mc::mirror_view(square_camera<T>(moved({0, 0, 2})), wall_mirror<T>(), options).outcome() ==
              mc::Outcome::beyond_max_distance);
    }
}

TEMPLATE_TEST_CASE("the level-of-detail scale is the source's focal length in texels, whatever the crop", "[options]",
                   float, double) {
    using T = TestType;
    CHECK(view_of(example_camera<T>(), example_mirror<T>()).lod_scale == Approx(540 * std::sqrt(3.0)));
    mc::ViewOptions half;
    half.resolution_scale = 0.5F;
    CHECK(wall_view<T>(half).lod_scale == Approx(250));
    const auto parallel = camera_of<T>(moved({0, 0, 2}), glm::orthoRH_ZO(-4.0, 4.0, -3.0, 3.0, 0.1, 100.0));
    CHECK(view_of(parallel, wall_mirror<T>()).lod_scale == Approx(180));
}

TEMPLATE_TEST_CASE("a margin surrounds the glass, past the screen's edge too, and widens the cull volume", "[options]",
                   float, double) {
    using T = TestType;
    mc::ViewOptions options;
    options.margin = 20;
    const auto view = wall_view<T>(options);
    CHECK(view.target_size == glm::uvec2(541, 541));
    CHECK(glm::distance(sampled_at(view, {1, 1, 0}), {20.5, 20.5}) < 1e-3);

    // At z = 2 a texel is 0.008 wide, and the edge of the glass lies at x = 1.998.
    CHECK(mc::cull_volume(view).contains({1.998 + 0.008 * 20, 0, 2}));
    CHECK(!mc::cull_volume(view).contains({1.998 + 0.008 * 22, 0, 2}));
    CHECK(!mc::cull_volume(wall_view<T>({})).contains({1.998 + 0.008 * 2, 0, 2}));

    const auto filling = square_camera<T>(moved({0, 0, 0.5}));
    CHECK(view_of(filling, wall_mirror<T>(), options).target_size == glm::uvec2(1040, 1040));
    options.fit = mc::Fit::screen;
    CHECK(parts(wall_view<T>(options).scissor) == glm::ivec4(230, 229, 541, 541));
    CHECK(parts(view_of(filling, wall_mirror<T>(), options).scissor) == glm::ivec4(0, 0, 1000, 1000));
}

TEMPLATE_TEST_CASE("an aligned crop keeps a half-resolution grid on the screen's blocks as the camera moves",
                   "[options]", float, double) {
    using T = TestType;
    mc::ViewOptions options;
    options.alignment = 16;
    options.resolution_scale = 0.5F;
    options.margin = 3;
    for (int step = 0; step < 60; ++step) {
        const auto camera = square_camera<T>(moved({step * 0.021, step * 0.013, 2}));
        const auto view = view_of(camera, wall_mirror<T>(), options);
        CHECK(view.target_size % 8U == glm::uvec2(0));
        const Pane wall = rectangle_pane(glm::dmat4(1), {2, 2});
        const glm::dvec2 blocks =
            sampled_at(view, bounce(sightline_through(camera, {16 * 26, 16 * 36}), wall)->origin) / 8.0;
        CHECK(larger_part(blocks - glm::round(blocks)) < 1e-4);
    }
}

TEMPLATE_TEST_CASE("a view uses a part of a fixed target, and shrinks only along an axis that must", "[options]", float,
                   double) {
    using T = TestType;
    mc::ViewOptions options;
    options.target_size = {2048, 512};
    CHECK(parts(wall_view<T>(options).viewport) == glm::ivec4(0, 0, 501, 501));
    CHECK(wall_view<T>(options).target_size == options.target_size);
    options.target_rect = {100, 12, 600, 300};
    CHECK(parts(wall_view<T>(options).viewport) == glm::ivec4(100, 12, 501, 300));

    options.margin = 10;
    const auto squeezed = wall_view<T>(options);
    CHECK(parts(squeezed.viewport) == glm::ivec4(100, 12, 521, 300));
    CHECK(sampled_at(squeezed, {0, 1, 0}).y == Approx(12 + 10 + 0.5 * 280 / 501));

    // Blocks of 512 do not fit, though the pixels do.
    options = {};
    options.target_size = {600, 600};
    options.alignment = 512;
    CHECK(wall_view<T>(options).lod_scale == Approx(500));

    options.fit = mc::Fit::screen;
    CHECK(parts(wall_view<T>(options).viewport) == glm::ivec4(0, 0, 600, 600));
}

TEMPLATE_TEST_CASE("the oracle agrees under any mix of options", "[options]", float, double) {
    using T = TestType;
    Random random(20);
    Findings exact;
    Findings resampled;
    for (int i = 0; i < 3000; ++i) {
        const mc::ClipSpace clip = every_clip_space()[random.index(8)];
        const auto [camera, pane] = random_pose<T>(random, any_kind(random), clip);
        auto options = with_fit(static_cast<mc::Fit>(i % 3));
        options.margin = static_cast<int>(random.index(3) * 7);
        options.alignment = 1 + static_cast<int>(random.index(20));
        const bool one_to_one = random.coin() && options.fit != mc::Fit::window;
        if (!one_to_one) options.resolution_scale = static_cast<float>(random.uniform(0.1, 1.3));
        if (random.coin()) {
            options.target_size = {2300, 1500};
            options.target_rect = one_to_one ? mc::PixelRect{37, 101, 2100, 1300} : mc::PixelRect{1000, 3, 300, 700};
        }
        const auto view = mc::mirror_view(camera, mirror_from<T>(pane), options);
        examine(camera, pane, view, random, one_to_one ? exact : resampled);
        if (!view) continue;
        REQUIRE(covers(view->viewport, view->scissor));
        const glm::ivec2 size(view->target_size);
        REQUIRE(covers(options.target_size.x == 0 ? mc::PixelRect{0, 0, size.x, size.y} : options.target_rect,
                       view->viewport));
    }
    check_pixel_exact<T>(exact, 4000);
    check_resampled<T>(resampled, 8000);
}
