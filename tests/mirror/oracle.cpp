#include "support/scenes.hpp"

using namespace support;

namespace {

/// Runs the oracle in all three fits. The window fit's samples fall between texels, and it may be 1 texel off in float.
template <class T, class Vary>
void check_every_fit(std::uint64_t seed, int poses_each, Vary vary) {
    const int least_rays = poses_each * 300;
    check_pixel_exact<T>(survey<T>(seed, poses_each, with_fit(mc::Fit::visible), vary), least_rays);
    check_pixel_exact<T>(survey<T>(seed, poses_each, with_fit(mc::Fit::screen), vary), least_rays);
    const Findings window = survey<T>(seed, poses_each, with_fit(mc::Fit::window), vary);
    check_nothing_lost(window, least_rays);
    CHECK(window.misplaced <= (std::is_same_v<T, float> ? 1 : 1e-6));
}

} // namespace

TEMPLATE_TEST_CASE("what a bounced ray meets is drawn where the glass samples, in every convention",
                   "[oracle][emulated]", float, double) {
    check_every_fit<TestType>(10, 25, [](Pose<TestType>&, Random&) {});
}

TEMPLATE_TEST_CASE("the oracle agrees for polygons that are sheared, mirrored and seen from behind",
                   "[oracle][emulated]", float, double) {
    check_every_fit<TestType>(11, 8, [](Pose<TestType>& pose, Random& random) {
        pose.pane.outline = random_outline(random, {4, 3});
        pose.pane.two_sided = true;
        pose.pane.world *=
            glm::dmat4(glm::dmat3{random.coin() ? -1.5 : 0.7, 0, 0, 0.4, 1, 0, 0.3, 0, random.coin() ? -2 : 1});
    });
}

TEMPLATE_TEST_CASE("the oracle agrees for scaled, sheared, mirrored and jittered cameras", "[oracle][emulated]", float,
                   double) {
    using T = TestType;
    check_every_fit<T>(12, 8, [](Pose<T>& pose, Random& random) {
        pose.camera.world *=
            mc::Mat4<T>(glm::dmat3{random.coin() ? -1.2 : 0.9, 0, 0, 0.2, 1, 0, 0, 0.1, random.uniform(0.7, 1.2)});
        pose.camera.jitter = mc::Vec2<T>(random.in_square(0.5));
        pose.camera.clip.ndc_y = random.coin() ? mc::NdcY::up : mc::NdcY::down;
    });
}

TEMPLATE_TEST_CASE("the oracle agrees for unbounded planes, and for a floor 20 km wide", "[oracle][emulated]", float,
                   double) {
    using T = TestType;
    check_pixel_exact<T>(survey<T>(13, 8, {}, [](Pose<T>& pose, Random&) { pose.pane.outline.clear(); }), 3000);
    check_pixel_exact<T>(
        survey<T>(14, 8, {}, [](Pose<T>& pose, Random&) { pose.pane = rectangle_pane(pose.pane.world, {2e4, 2e4}); }),
        3000);
}

TEMPLATE_TEST_CASE("scenes from millimetres to tens of kilometres are equally exact", "[oracle][emulated]", float,
                   double) {
    using T = TestType;
    const double unit = GENERATE(1e-3, 1e3, 1e4);
    CAPTURE(unit);
    Random random(15);
    Findings findings;
    findings.unit = unit;
    for (int i = 0; i < 300; ++i) {
        const mc::ClipSpace clip = every_clip_space()[random.index(8)];
        auto [camera, pane] = random_pose<T>(random, any_kind(random), clip);
        camera.world[3] *= mc::Vec4<T>(unit, unit, unit, 1);
        camera.projection[3] *= static_cast<T>(unit);
        pane.world = as_stored<T>(glm::scale(glm::dmat4(1), glm::dvec3(unit)) * pane.world);
        examine(camera, pane, mc::mirror_view(camera, mirror_from<T>(pane)), random, findings);
    }
    check_pixel_exact<T>(findings, 1000);
}

TEST_CASE("the oracle notices a view that is slightly wrong", "[oracle][emulated]") {
    const auto camera = example_camera<double>();
    const auto findings_for = [&camera](auto spoil) {
        auto view = mc::mirror_view(camera, example_mirror<double>());
        spoil(*view);
        Random random(16);
        Findings findings;
        for (int round = 0; round < 10; ++round)
            examine(camera, rectangle_pane(glm::dmat4(1), {1, 2}), view, random, findings);
        return findings;
    };
    using View = mc::MirrorView<double>;
    CHECK(findings_for([](View& view) { view.viewport.x += 1; }).misplaced > 0.9);
    CHECK(findings_for([](View& view) { view.projection = view.plain_projection; }).not_clipped > 0);
    CHECK(findings_for([](View& view) { view.projection[2][2] *= 1.1; }).outside_depth_range > 0);
    CHECK(findings_for([](View& view) { view.clip_plane.offset = -1; }).culled > 0);
}

TEMPLATE_TEST_CASE("the crop and the cull volume are no larger than the glass needs", "[oracle][emulated]", float,
                   double) {
    using T = TestType;
    Random random(17);
    int outside = 0;
    for (int i = 0; i < 400; ++i) {
        const auto [camera, pane] = random_pose<T>(random, any_kind(random));
        const auto view = mc::mirror_view(camera, mirror_from<T>(pane));
        if (!view) continue;
        glm::dvec2 low(1);
        glm::dvec2 high(-1);
        for (const auto& vertex : view->outline) {
            low = (glm::min)(low, glm::dvec2(vertex));
            high = (glm::max)(high, glm::dvec2(vertex));
        }
        const glm::dvec2 size(view->target_size);
        REQUIRE(larger_part((2.0 - (high - low)) * size / 2.0) < 2.01);

        // A ray that meets the plane, but 10 pixels from any that meets the glass, shows nothing worth drawing.
        const glm::dvec2 pixel = pixel_toward(camera, {}, random);
        const auto beside = bounce(sightline_through(camera, pixel), {pane.world, {}});
        bool close = false;
        for (int k = 0; k < 121; ++k)
            close |=
                bounce(sightline_through(camera, pixel + glm::dvec2(k % 11 - 5, k / 11 - 5) * 2.0), pane).has_value();
        if (!beside || close) continue;
        REQUIRE(!mc::cull_volume(*view).contains(mc::Vec3<T>(beside->at(1))));
        ++outside;
    }
    CHECK(outside > 100);
}
