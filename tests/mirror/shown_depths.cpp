#include "support/other_glass.hpp"

using namespace support;

TEMPLATE_TEST_CASE("a view shows the depths from its glass to its far plane", "[shown_depths]", float, double) {
    using T = TestType;
    for (const mc::ClipSpace clip : every_clip_space()) {
        for (const mc::Mat4<T>& projection : {reference_perspective<T>(clip), reference_orthographic<T>(clip)}) {
            const auto camera = camera_of<T>(moved({0, 0, 12}), glm::dmat4(projection), clip);
            mc::ViewOptions options = with_fit(GENERATE(mc::Fit::visible, mc::Fit::screen, mc::Fit::window));
            for (const auto& glass : {wall_mirror<T>(), wall_portal<T>(), wall_mirror<T>().see_through()}) {
                const mc::Depths<T> depths = must(mc::shown_depths(view_of(camera, glass, options)));
                CHECK(depths.nearest == Approx(12));
                CHECK(depths.farthest == Approx(100).epsilon(1e-3));
            }
            options.clip_offset = 0.5F;
            options.max_distance = 30;
            const mc::Depths<T> limited = must(mc::shown_depths(view_of(camera, wall_mirror<T>(), options)));
            CHECK(limited.nearest == Approx(11.5));
            CHECK(limited.farthest == Approx(30));
        }
    }
}

TEMPLATE_TEST_CASE("water starts where the foot of the screen meets it, and need not end", "[shown_depths]", float,
                   double) {
    using T = TestType;
    const mc::ClipSpace clip = mc::ClipSpace::vulkan().reversed();
    const auto camera = camera_of<T>(moved({0, 2, 0}), frustum_of({-1, 1, -0.5, 0.5}, clip, 0.1, 0), clip);
    const auto depths = must(mc::shown_depths(view_of(camera, mc::Mirror<T>::unbounded({0, 0, 0}, {0, 1, 0}))));
    CHECK(depths.nearest <= 4);
    CHECK(depths.nearest > T(3.98));
    CHECK(depths.farthest == mc::unlimited<T>);
}

TEMPLATE_TEST_CASE("a clip plane that has passed the eye leaves the near plane", "[shown_depths]", float, double) {
    using T = TestType;
    mc::ViewOptions options;
    options.clip_offset = 3;
    const auto view = view_of(square_camera<T>(moved({0, 0, 2})), wall_mirror<T>(), options);
    CHECK(must(mc::shown_depths(view)).nearest == Approx(0.1));
    CHECK(mc::shown_depths(mc::MirrorView<T>{}).outcome() == mc::Outcome::invalid_camera);
}
