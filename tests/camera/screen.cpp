#include "support/toolkit.hpp"

using namespace support;

TEMPLATE_TEST_CASE("cursor pixels count from the top left in every preset", "", float, double) {
    using T = TestType;
    const glm::uvec2 size(1920, 1080);
    const mc::Vec2<T> pixel(480, 270);
    for (const mc::ClipSpace clip :
         {mc::ClipSpace::vulkan(), mc::ClipSpace::opengl(), mc::ClipSpace::vulkan_positive_viewport()}) {
        const bool y_down = clip.ndc_y == mc::NdcY::down;
        const mc::Vec2<T> ndc(-0.5, y_down ? -0.5 : 0.5);
        CHECK(must(mc::pixel_to_ndc(pixel, size, clip)) == ndc);
        CHECK(must(mc::ndc_to_pixel(ndc, size, clip)) == pixel);

        auto camera = camera_of<T>(glm::dmat4(1), wide_projection(clip), clip);
        if (y_down) camera.projection = mc::flip_y(camera.projection);
        const auto seen = must(mc::project_to_screen(camera, {1, T(0.5), -4}));
        CHECK(apart(seen.pixel, {1193.8269, 423.08657}) < 3e-4);
        CHECK(seen.in_front);
        CHECK(seen.on_screen);
        CHECK(apart(must(mc::point_under_pixel(camera, pixel, 4)), {-2.052801, 1.1547005, -4}) < 1e-6);
        CHECK(apart(must(mc::ray_through_pixel(camera, pixel)).direction, {-0.44223199, 0.2487555, -0.86171432}) <
              3e-7);
    }
}

TEMPLATE_TEST_CASE("nothing behind or beside the eye shows up mirrored", "", float, double) {
    using T = TestType;
    const auto camera = square_camera<T>(glm::dmat4(1));
    for (const T z : {T(4), T(0)}) {
        const auto seen = must(mc::project_to_screen(camera, {1, 1, z}));
        CHECK_FALSE(seen.in_front);
        CHECK_FALSE(seen.on_screen);
        CHECK(seen.pixel.x > 500);
        CHECK(seen.pixel.y < 500);
    }
    CHECK_FALSE(must(mc::project_to_screen(camera, {0, 0, 0})).in_front);
}

TEMPLATE_TEST_CASE("a point outside the viewport or the depth range is in front but not on screen", "", float, double) {
    using T = TestType;
    for (const mc::Mat4<T>& projection : {reference_perspective<T>(), reference_orthographic<T>()}) {
        const mc::Camera<T> camera{mc::Mat4<T>(1), projection, {1920, 1080}};
        for (const glm::dvec3& point :
             {glm::dvec3(0, 0, -0.09), glm::dvec3(0, 0, -101), glm::dvec3(6, 0, -4), glm::dvec3(0, -4, -4)}) {
            const auto seen = must(mc::project_to_screen(camera, mc::Vec3<T>(point)));
            CHECK(seen.in_front);
            CHECK_FALSE(seen.on_screen);
        }
        CHECK_FALSE(must(mc::project_to_screen(camera, {0, 0, 1})).in_front);
    }
}

TEMPLATE_TEST_CASE("what an orthographic camera draws behind its position is on screen", "", float, double) {
    const auto camera = camera_of<TestType>(glm::dmat4(1), glm::orthoRH_ZO(-2.0, 2.0, -2.0, 2.0, -5.0, 15.0));
    CHECK(must(mc::project_to_screen(camera, {0, 0, 4})).on_screen);
    CHECK_FALSE(must(mc::project_to_screen(camera, {0, 0, 6})).in_front);
}

TEMPLATE_TEST_CASE("for any camera, a point comes back from its pixel and lies on that pixel's ray", "", float,
                   double) {
    using T = TestType;
    for_each_specimen<T>(26, 4, [](const Specimen& specimen, const mc::Mat4<T>&, Random& random) {
        const glm::dvec3 scale = random.coin() ? glm::dvec3(1) : glm::dvec3(-1.5, 0.75, 2);
        const glm::dmat4 world = glm::scale(random.pose(1), scale);
        const auto camera = camera_of<T>(world, specimen.matrix, specimen.clip);
        const glm::dvec2 ndc = random.in_square(1.2);
        const double depth = random.uniform(2, 120);
        const glm::dvec3 local = specimen.point_at(ndc, depth);
        const glm::dvec3 point(world * glm::dvec4(local, 1));
        const glm::dvec2 pixel(960 + 960 * ndc.x, 540 + 540 * (specimen.clip.ndc_y == mc::NdcY::up ? -ndc.y : ndc.y));
        const double tolerance = slack<T> * glm::length(point);

        const auto seen = must(mc::project_to_screen(camera, mc::Vec3<T>(point)));
        CHECK(apart(seen.pixel, pixel) < 2 * 1920 * slack<T>);
        CHECK(seen.in_front);
        if (std::abs(specimen.inset(local)) > slack<T>) CHECK(seen.on_screen == (specimen.inset(local) > 0));
        CHECK(apart(must(mc::point_under_pixel(camera, mc::Vec2<T>(pixel), static_cast<T>(depth * scale.z))), point) <
              tolerance);

        const auto ray = must(mc::ray_through_pixel(camera, mc::Vec2<T>(pixel)));
        CHECK(apart(mc::point_along(ray, static_cast<T>(apart(ray.origin, point))), point) < tolerance);
    });
}

TEMPLATE_TEST_CASE("what is under a still cursor stays still under jitter and in a moved viewport", "", float, double) {
    using T = TestType;
    const auto steady = example_camera<T>();
    auto shaken = steady;
    shaken.jitter = {T(0.5), T(-0.25)};
    shaken.origin = {300, 200};
    CHECK(must(mc::ray_through_pixel(shaken, {10, 20})).direction ==
          must(mc::ray_through_pixel(steady, {10, 20})).direction);
    CHECK(apart(must(mc::project_to_screen(shaken, {0, 0, 0})).pixel, {960, 540}) < 1920 * slack<T>);
}

TEMPLATE_TEST_CASE("each screen query names the fault in a bad camera", "", float, double) {
    using T = TestType;
    const auto check_refused = [](mc::Outcome cause, const auto& damage) {
        auto camera = example_camera<T>();
        damage(camera);
        CHECK(mc::project_to_screen(camera, {0, 0, 0}).outcome() == cause);
        CHECK(mc::ray_through_pixel(camera, {1, 1}).outcome() == cause);
        CHECK(mc::point_under_pixel(camera, {1, 1}, 1).outcome() == cause);
    };
    using Camera = mc::Camera<T>;
    for_each_broken_projection<T>([&](const mc::Mat4<T>& broken) {
        check_refused(mc::Outcome::invalid_camera, [&](Camera& camera) { camera.projection = broken; });
    });
    check_refused(mc::Outcome::invalid_camera, [](Camera& camera) { camera.world[1] = camera.world[2]; });
    check_refused(mc::Outcome::invalid_camera, [](Camera& camera) { camera.size.y = 0; });
    check_refused(mc::Outcome::invalid_camera, [](Camera& camera) { camera.size.x = mc::max_viewport_size + 1; });
    check_refused(mc::Outcome::invalid_camera_layout, [](Camera& camera) { camera.world[0].w = 1; });
    check_refused(mc::Outcome::invalid_depth_direction, [](Camera& camera) { camera.clip.reversed_z = true; });
    check_refused(mc::Outcome::invalid_jitter, [](Camera& camera) { camera.jitter.x = T(0.51); });
}

TEMPLATE_TEST_CASE("a bad pixel, point, depth or size is refused", "", float, double) {
    using T = TestType;
    constexpr auto refusal = mc::Outcome::invalid_argument;
    const auto camera = example_camera<T>();
    CHECK(mc::pixel_to_ndc(mc::Vec2<T>(0), {0, 1}).outcome() == refusal);
    CHECK(mc::ndc_to_pixel(mc::Vec2<T>(0), {1, 0}).outcome() == refusal);
    CHECK(mc::point_under_pixel(camera, {1, 1}, -1).outcome() == refusal);
    for (const T bad : bad_numbers<T>()) {
        CHECK(mc::ndc_to_pixel(mc::Vec2<T>(0, bad), {1, 1}).outcome() == refusal);
        CHECK(mc::project_to_screen(camera, {0, 0, bad}).outcome() == refusal);
        CHECK(mc::ray_through_pixel(camera, {bad, 1}).outcome() == refusal);
        CHECK(mc::point_under_pixel(camera, {1, bad}, 1).outcome() == refusal);
    }
}
