#include "support/scenes.hpp"

// Faults that users of other engines have reported. The toolkit's and the planner's are tested beside those.
using namespace support;

TEMPLATE_TEST_CASE("an orthographic source is clipped at the glass", "[reported]", float, double) {
    using T = TestType;
    const auto view = view_of(
        camera_of<T>(aimed({3, 0, 3}, {0, 0, 0}), glm::orthoRH_ZO(-4.0, 4.0, -4.0, 4.0, 0.1, 100.0)), wall_mirror<T>());
    CHECK(ndc_in(view, {0, 0, 0}).z == Approx(0).margin(1e-6));
    CHECK(keeps(view, {0, 0, 1}));
    CHECK(!keeps(view, {0, 0, -1}));
}

TEMPLATE_TEST_CASE("a view offset changes sign in the reflection", "[reported]", float, double) {
    using T = TestType;
    const auto view = view_of(square_camera<T>(moved({0, 0, 2}), {-0.5, 1.5, -1, 1}),
                              rectangle_at<T>(glm::dmat4(1), {4, 4}), with_fit(mc::Fit::screen));
    CHECK(ndc_in(view, {1.6, 0, 0}).x == Approx(-0.3));
}

TEMPLATE_TEST_CASE("an asymmetric eye keeps its own frustum", "[reported]", float, double) {
    using T = TestType;
    const auto view = view_of(square_camera<T>(moved({-0.032, 0, 2}), {-1.4, 0.8, -1.2, 1}), wall_mirror<T>(),
                              with_fit(mc::Fit::screen));
    CHECK(glm::distance(glm::dvec2(ndc_in(view, {0, 0, 1})), {-0.282424, 0.090909}) < 2e-6);
    CHECK(apart(view.world[3], {-0.032, 0, -2}) < 1e-7);
}

TEMPLATE_TEST_CASE("reversed depth is 1 at the glass, with a finite or an infinite far plane", "[reported]", float,
                   double) {
    using T = TestType;
    const auto clip = mc::ClipSpace::vulkan().reversed();
    const double far_distance = GENERATE(100.0, 0.0);
    const auto view =
        view_of(camera_of<T>(aimed({2, 0, 2}, {0, 0, 0}), frustum_of({-1, 1, -1, 1}, clip, 0.1, far_distance), clip),
                wall_mirror<T>());
    CHECK(ndc_in(view, {0, 0, 0}).z == Approx(1));
    CHECK(keeps(view, {-1, 0, 1}));
    CHECK(!keeps(view, {1, 0, -1}));
}

TEMPLATE_TEST_CASE("the oblique plane loses nothing when Y is flipped in the matrix", "[reported]", float, double) {
    using T = TestType;
    auto camera = square_camera<T>(moved({0, 1, 0}), {-1, 1, -0.5, 1.5});
    camera.projection = mc::flip_y(camera.projection);
    const auto view = view_of(camera, floor_mirror<T>());
    CHECK(keeps(view, {0, -1 + 0.499 * 99.9, -99.9}));
    CHECK(keeps(view, {0, -1 + 0.101 * 99.9, -99.9}));
}

TEMPLATE_TEST_CASE("an oblique depth turns back into view depth, for fog", "[reported]", float, double) {
    using T = TestType;
    const auto view = view_of(square_camera<T>(aimed({2, 0, 2}, {0, 0, 0})), wall_mirror<T>());
    const mc::Vec3<T> ndc(ndc_in(view, {-1, 0, 1}));
    CHECK(-mc::position_from_depth(view.projection, mc::Vec2<T>(ndc), ndc.z)->z == Approx(4.242641));
}

TEMPLATE_TEST_CASE("culling ends at the source's far plane, not the oblique one", "[reported]", float, double) {
    const auto volume = mc::cull_volume(view_of(square_camera<TestType>(moved({0, 1, 0})), floor_mirror<TestType>()));
    CHECK(volume.contains({0, 9, -40}));
    CHECK(!volume.contains({0, 249, -1000}));
}

TEMPLATE_TEST_CASE("the clip plane alone rejects what is behind the glass, for logarithmic depth", "[reported]", float,
                   double) {
    const auto view = view_of(square_camera<TestType>(moved({0, 0, 2})), wall_mirror<TestType>());
    CHECK(mc::signed_distance(view.clip_plane, {0, 0, -1}) == -1);
    CHECK(drawn_at(view, view.plain_projection, {0, 0, -1}).z == Approx(0.9 / 0.999));
}

TEMPLATE_TEST_CASE("an eye on the glass gives a clear outcome or a sound view", "[reported]", float, double) {
    using T = TestType;
    for (const auto fit : {mc::Fit::visible, mc::Fit::screen, mc::Fit::window}) {
        CHECK(mc::mirror_view(square_camera<T>(moved({0, 0, 0})), floor_mirror<T>(), with_fit(fit)).outcome() ==
              mc::Outcome::behind_mirror);
        for (const double height : {1e-6, 1e-4, 1e-2, 1.0}) {
            const auto view = view_of(square_camera<T>(moved({0, height, 0})), floor_mirror<T>(), with_fit(fit));
            CHECK(std::isnormal(glm::determinant(glm::dmat4(view.projection))));
            CHECK(std::isnormal(glm::determinant(glm::dmat4(view.texture_matrix))));
            CHECK(mc::cull_volume(view).contains(mc::Vec3<T>(0, height, -4)));
            CHECK(keeps(view, {0, height, -4}));
        }
    }
}

TEMPLATE_TEST_CASE("the eye's position decides the side, or an orthographic camera's direction", "[reported]", float,
                   double) {
    using T = TestType;
    const auto wall = wall_mirror<T>();
    const auto behind = square_camera<T>(aimed({0, 0, -2}, {0, 0, 0}));
    CHECK(mc::mirror_view(behind, wall).outcome() == mc::Outcome::behind_mirror);
    CHECK(apart(view_of(behind, wall.two_sided()).world[3], {0, 0, 2}) == 0);
    CHECK(mc::mirror_view(square_camera<T>(aimed({0, 0, 2}, {0, 0, 3})), wall).outcome() == mc::Outcome::out_of_view);
    CHECK(mc::mirror_view(square_camera<T>(aimed({-3, 0, 0.5}, {0, 0, 1})), wall));

    const glm::dmat4 box = glm::orthoRH_ZO(-4.0, 4.0, -4.0, 4.0, 0.1, 100.0);
    CHECK(mc::mirror_view(camera_of<T>(aimed({-5, 0, -0.5}, {0, 0, -1}), box), wall));
    CHECK(mc::mirror_view(camera_of<T>(aimed({-5, 0, 0.5}, {0, 0, 1}), box), wall).outcome() ==
          mc::Outcome::behind_mirror);
}

TEMPLATE_TEST_CASE("a floor with corners behind the eye gets a frustum over its visible part", "[reported]", float,
                   double) {
    // Its far edge is 1.7 / 10 below the horizon, which is row 585 of 1000.
    const auto view = view_of(square_camera<TestType>(moved({0, 1.701, 0})), floor_mirror<TestType>());
    CHECK(parts(view.screen_rect) == glm::ivec4(0, 585, 1000, 415));
}

TEMPLATE_TEST_CASE("a camera that looks straight down at a floor sees itself", "[reported]", float, double) {
    using T = TestType;
    const glm::dmat4 world(mc::world_matrix(*mc::look_at(mc::Vec3<T>(100, 30, 100), {100, 0, 100})));
    const auto view = view_of(square_camera<T>(world), mc::Mirror<T>::unbounded(mc::Mat4<T>(floor_pose())));
    CHECK(glm::determinant(view.world) == Approx(1));
    CHECK(larger_part(glm::dvec2(ndc_in(view, {100, 30, 100}))) < 1e-6);
}

TEMPLATE_TEST_CASE("glass away from the pivot reflects about itself", "[reported]", float, double) {
    using T = TestType;
    const auto mirror = mc::Mirror<T>::rectangle(mc::Mat4<T>(1), {1, 1}, {0, 0, 0.15});
    CHECK(apart(view_of(square_camera<T>(aimed({1, 0, 1}, {0, 0, 0})), mirror).world[3], {1, 0, -0.7}) < 1e-6);
}

TEMPLATE_TEST_CASE("a scaled parent tilts the normal with the glass", "[reported]", float, double) {
    using T = TestType;
    const glm::dmat4 world = glm::rotate(glm::scale(glm::dmat4(1), {2, 1, 1}), glm::radians(45.0), {0, 1, 0});
    const auto view = view_of(square_camera<T>(moved({0, 0, 3})), rectangle_at<T>(world, {2, 2}));
    CHECK(apart(view.glass_plane.normal, {0.447214, 0, 0.894427}) < 1e-6);
    CHECK(apart(view.world[3], {-2.4, 0, -1.8}) < 2e-6);
    CHECK(apart(rectangle_at<T>(glm::scale(glm::dmat4(1), {-1, 1, 1}), {2, 2}).plane()->normal, {0, 0, 1}) == 0);
}

TEMPLATE_TEST_CASE("an infinite or very distant far plane carries over to the reflection", "[reported]", float,
                   double) {
    using T = TestType;
    for (const auto& projection : {frustum_of({-1, 1, -1, 1}, {}, 0.1, 0), frustum_of({-1, 1, -1, 1}, {}, 1, 1e8)}) {
        const auto view = view_of(camera_of<T>(moved({0, 0, 2}), projection), wall_mirror<T>());
        CHECK(mc::cull_volume(view).contains({0, 0, 1e7}));
        CHECK(keeps(view, {0, 0, 1e7}));
    }
}

TEMPLATE_TEST_CASE("a lowered clip plane closes the gap at the waterline, and never moves the pose", "[reported]",
                   float, double) {
    using T = TestType;
    // Looking down at 50°, so that both points lie behind visible glass.
    const auto camera = square_camera<T>(aimed({0, 5, 0}, {0, -1, -5}));
    for (const auto fit : {mc::Fit::visible, mc::Fit::screen, mc::Fit::window}) {
        auto options = with_fit(fit);
        options.clip_offset = 1.5F;
        const auto view = view_of(camera, floor_mirror<T>(), options);
        CHECK(apart(view.world[3], {0, -5, 0}) == 0);
        CHECK(keeps(view, {0, -1, -5}));
        CHECK(mc::cull_volume(view).contains({0, -1, -5}));
        CHECK(!keeps(view, {0, -2, -5}));
        CHECK(!mc::cull_volume(view).contains({0, -2, -5}));

        for (const float past_the_eye : {4.999F, 5.0F, 50.0F}) {
            options.clip_offset = past_the_eye;
            const auto plain = view_of(camera, floor_mirror<T>(), options);
            CHECK(plain.projection == plain.plain_projection);
            CHECK(keeps(plain, {0, -2, -5}));
            CHECK(keeps(plain, {0, 5, -10}));
        }
    }
}

TEMPLATE_TEST_CASE("a mirror with only a corner on screen gets a viewport of a few pixels", "[reported]", float,
                   double) {
    // At a distance of 2 the screen is 4 across, and a pixel 0.004.
    const auto view = view_of(square_camera<TestType>(moved({2.989, 2.989, 2})), wall_mirror<TestType>());
    CHECK(parts(view.screen_rect) == glm::ivec4(0, 997, 3, 3));
    CHECK(view.target_size == glm::uvec2(3, 3));
}
