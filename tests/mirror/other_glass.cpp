#include "support/other_glass.hpp"

using namespace support;
using mc::Outcome;

namespace {

/// The screen position, from the top left, at which the glass shows a point of the view's picture.
template <class T>
glm::dvec2 shown_at(const mc::MirrorView<T>& view, const glm::dvec3& point) {
    return glm::dvec2(drawn_at(view, view.projection, point)) + glm::dvec2(view.screen_rect.x, view.screen_rect.y);
}

template <class T>
Findings survey_of(Optics optics, const mc::ViewOptions& options) {
    return survey<T>(300, optics == Optics::convex ? 8 : 5, options, [optics](Pose<T>& pose, Random& random) {
        give_optics(pose.pane, optics, random.pose(19), random);
        if (pose.pane.exit) pose.pane.exit = as_stored<T>(*pose.pane.exit);
        // From the back.
        if (random.index(4) != 0) return;
        pose.pane.world[2] *= -1;
        pose.pane.two_sided = true;
        if (pose.pane.exit) (*pose.pane.exit)[2] *= -1;
    });
}

} // namespace

TEMPLATE_TEST_CASE("a portal's eye stands behind its exit, as far as the exit's scale says, and is not turned over",
                   "[portal]", float, double) {
    using T = TestType;
    const auto camera = square_camera<T>(moved({0.5, 0, 2}));
    const auto view = view_of(camera, wall_portal<T>());
    CHECK(apart(view.world[3], {8, 0, 0.5}) < slack<T>);
    CHECK(apart(view.world[0], {0, 0, 1}) < slack<T>);
    CHECK(apart(view.glass_plane.normal, {0, 0, 1}) < slack<T>);
    CHECK(apart(view.clip_plane.normal, {1, 0, 0}) < slack<T>);
    CHECK(std::abs(view.clip_plane.offset + 10) < slack<T>);
    // 4 ahead of the eye and 0.4 to its right: 50 pixels right of the middle.
    CHECK(glm::distance(shown_at(view, {12, 0, 0.9}), {550, 500}) < texel_tolerance<T>);

    const auto giant = view_of(camera, wall_portal<T>(glm::scale(far_exit(), glm::dvec3(2))));
    CHECK(apart(giant.world[3], {6, 0, 1}) < slack<T>);
    CHECK(glm::distance(shown_at(giant, {14, 0, 1.8}), {550, 500}) < texel_tolerance<T>);
    CHECK(std::abs(giant.lod_scale - 500) < T(0.01));
}

TEMPLATE_TEST_CASE("see-through water shows the fish and not the bird, and from below the bird and not the fish",
                   "[see_through]", float, double) {
    using T = TestType;
    const auto water = mc::Mirror<T>::unbounded(mc::Mat4<T>(floor_pose())).see_through();
    const glm::dvec3 fish(0, -1, -2);
    const glm::dvec3 bird(0, 1, -2);
    const auto above = view_of(square_camera<T>(moved({0, 2, 4})), water);
    CHECK(apart(above.world[3], {0, 2, 4}) == 0);
    CHECK(glm::distance(shown_at(above, fish + glm::dvec3(0.6, 0, 0)), {550, 750}) < texel_tolerance<T>);
    CHECK(keeps(above, fish));
    CHECK(!keeps(above, bird));
    const auto below = view_of(square_camera<T>(moved({0, -2, 4})), water);
    CHECK(glm::distance(shown_at(below, bird), {500, 250}) < texel_tolerance<T>);
    CHECK(keeps(below, bird));
    CHECK(!keeps(below, fish));
}

TEMPLATE_TEST_CASE("every kind of glass is right to the pixel, for every camera in every clip space", "[other_glass]",
                   float, double) {
    for (const Optics optics : every_optics) {
        CAPTURE(optics);
        check_pixel_exact<TestType>(survey_of<TestType>(optics, {}), 1500);
        check_pixel_exact<TestType>(survey_of<TestType>(optics, with_fit(mc::Fit::screen)), 1500);
        check_resampled<TestType>(survey_of<TestType>(optics, with_fit(mc::Fit::window)), 1500);
        mc::ViewOptions coarse;
        coarse.resolution_scale = 0.5F;
        coarse.margin = 3;
        check_resampled<TestType>(survey_of<TestType>(optics, coarse), 1500);
    }
}

TEMPLATE_TEST_CASE("every kind of glass keeps the source's winding, in a rigid frame", "[other_glass]", float, double) {
    using T = TestType;
    Random random(301);
    for (int i = 0; i < 600; ++i) {
        CAPTURE(i);
        const mc::ClipSpace clip = every_clip_space()[random.index(8)];
        auto [camera, pane] = random_pose<T>(random, any_kind(random), clip);
        give_optics(pane, every_optics[static_cast<std::size_t>(i) % 6], random.pose(19), random);
        const auto view = mc::mirror_view(camera, mirror_from<T>(pane), with_fit(any_fit(random)));
        if (!view) continue;
        const double source = winding_of(camera.projection, glm::inverse(camera.world), clip);
        CHECK(winding_of(view->projection, view->view, clip) * source > 0);
        CHECK(difference(view->world * view->view, glm::dmat4(1)) < 100 * slack<T>);
        CHECK(glm::determinant(view->world) > 0);
        const auto& outline = view->outline;
        CHECK(glm::determinant(glm::dmat2(outline[1] - outline[0], outline[2] - outline[0])) > -slack<T>);
    }
}

TEMPLATE_TEST_CASE("a portal is seen through itself, smaller each time", "[portal]", float, double) {
    using T = TestType;
    // The exit is 4 before the entry and faces it, so the nth entry is seen 4n - 2 away.
    const auto portal = wall_portal<T>(facing({0, 0, 4}, {0, 0, -1})).two_sided();
    auto view = view_of(square_camera<T>(moved({0, 0, 2})), portal);
    for (int bounce = 2; bounce <= 12; ++bounce) {
        view = must(mc::mirror_view(view, portal));
        CHECK(apart(view.world[3], {0, 0, 4 * bounce + 2}) < 10 * slack<T>);
        CHECK(std::abs(view.viewport.width - 1000.0 / (4 * bounce - 2)) <= 2);
    }
}

TEMPLATE_TEST_CASE("a clip offset and a greatest distance work on the side that glass shows", "[other_glass]", float,
                   double) {
    using T = TestType;
    mc::ViewOptions options;
    options.clip_offset = 0.25F;
    options.max_distance = 5;
    const auto camera = square_camera<T>(moved({0, 0, 2}));
    const auto window = view_of(camera, wall_mirror<T>().see_through(), options);
    CHECK(keeps(window, {0, 0, 0.2}));
    CHECK(!keeps(window, {0, 0, 0.3}));
    // The distance is measured before the exit doubles it, from an eye at x = 6.
    const auto giant = view_of(camera, wall_portal<T>(glm::scale(far_exit(), glm::dvec3(2))), options);
    CHECK(keeps(giant, {9.8, 0, 0}));
    CHECK(!keeps(giant, {9.7, 0, 0}));
    CHECK(mc::cull_volume(giant).contains({T(15.9), 0, 0}));
    CHECK(!mc::cull_volume(giant).contains({T(16.1), 0, 0}));
    const auto convex = mc::cull_volume(view_of(camera, wall_mirror<T>().convex(4), options));
    CHECK(convex.contains({0, 0, 3}));
    CHECK(!convex.contains({0, 0, 7}));
}

TEST_CASE("a portal between far places is narrowed once for each side", "[portal]") {
    const glm::dvec3 entry(20000, 0, 0);
    const glm::dvec3 exit(0, 0, -30000);
    const auto portal = rectangle_at<double>(moved(entry), {2, 2}).portal_to(moved(exit));
    const auto view = view_of(square_camera<double>(moved(entry + glm::dvec3(0, 0, 2))), portal);
    CHECK(glm::distance(sampled_at(must(mc::relative_to(view, entry)), {0.4, 0, 0}), {350, 250}) < 0.01);
    CHECK(glm::distance(shown_at(must(mc::relative_to(view, exit)), {-0.8, 0, 2}), {600, 500}) < 0.01);
    CHECK(must(mc::rounding_error(must(mc::relative_to(view, exit)))) > 1);
}

TEMPLATE_TEST_CASE("a bad exit or radius is named", "[other_glass]", float, double) {
    using T = TestType;
    const auto camera = square_camera<T>(moved({0, 0, 2}));
    for (const glm::dmat4& exit : {glm::dmat4(0), glm::scale(far_exit(), {1, 1, 0}), glm::transpose(far_exit()),
                                   glm::scale(far_exit(), glm::dvec3(1e7)), glm::scale(far_exit(), glm::dvec3(1e-7)),
                                   glm::dmat4(glm::dmat3(1, 0, 0, 0, 1, 0, 1, 1, 0))})
        CHECK(mc::mirror_view(camera, wall_portal<T>(exit)).outcome() == Outcome::invalid_exit);
    for_each_damaged(mc::Mat4<T>(1), [](const mc::Mat4<T>& exit) {
        CHECK(wall_mirror<T>().portal_to(exit).outcome() == Outcome::invalid_exit);
    });
    for (const T radius : bad_numbers<T>()) CHECK(wall_mirror<T>().convex(radius).outcome() == Outcome::invalid_radius);
    for (const T radius : {T(0), T(-1)})
        CHECK(mc::mirror_view(camera, wall_mirror<T>().convex(radius)).outcome() == Outcome::invalid_radius);
    CHECK(mc::Mirror<T>().portal_to(mc::Mat4<T>(0)).convex(0).see_through().outcome() == Outcome::invalid_mirror);
}
