#include "shader.hpp"

using namespace support;
using mc::Outcome;

namespace {

/// The same pose a frame later: the eye and the mirror have each moved and turned, and the jitter is new.
template <class T>
Pose<T> a_frame_later(Pose<T> pose, Random& random) {
    const auto nudged = [&random](const glm::dmat4& world) {
        const glm::dmat4 shifted = world * moved(random.in_ball(0.05));
        return as_stored<T>(glm::rotate(shifted, 0.02, random.direction()));
    };
    pose.camera.world = mc::Mat4<T>(nudged(glm::dmat4(pose.camera.world)));
    pose.camera.jitter = mc::Vec2<T>(random.in_square(0.5));
    pose.pane.world = nudged(pose.pane.world);
    return pose;
}

/// The texel of a pass that shows a pixel of the screen: the crop, turned left to right.
template <class T>
glm::dvec2 texel_of_pixel(const mc::MirrorView<T>& view, const glm::dvec2& pixel) {
    const mc::PixelRect& crop = view.screen_rect;
    return {view.scissor.x + crop.x + crop.width - pixel.x, view.scissor.y + pixel.y - crop.y};
}

} // namespace

TEMPLATE_TEST_CASE("jitter changes neither the crop nor the unjittered projection, at any bounce", "[temporal]", float,
                   double) {
    using T = TestType;
    Random random(140);
    int nested = 0;
    for (int i = 0; i < 500; ++i) {
        CAPTURE(i);
        auto [camera, pane] = any_pose<T>(random);
        mc::ViewOptions options = with_fit(any_fit(random));
        options.resolution_scale = random.coin() ? 1 : 0.6F;
        auto still = mc::mirror_view(camera, mirror_from<T>(pane), options);
        camera.jitter = mc::Vec2<T>(random.in_square(0.5));
        auto shaken = mc::mirror_view(camera, mirror_from<T>(pane), options);

        const auto opposite = rectangle_at<T>(pane.world * facing({0, 0, 5}, {0.1, 0.2, -1}), {6, 4});
        for (int level = 0; level < 2; ++level) {
            REQUIRE(shaken.outcome() == still.outcome());
            if (!still) break;
            nested += level;
            REQUIRE(parts(shaken->viewport) == parts(still->viewport));
            REQUIRE(parts(shaken->scissor) == parts(still->scissor));
            REQUIRE(parts(shaken->screen_rect) == parts(still->screen_rect));
            REQUIRE(shaken->unjittered_projection == still->projection);
            still = mc::mirror_view(*still, opposite);
            shaken = mc::mirror_view(*shaken, opposite);
        }
    }
    CHECK(nested > 100);
}

TEMPLATE_TEST_CASE("jitter moves the reflection as far as the main picture, turned left to right", "[temporal]", float,
                   double) {
    using T = TestType;
    for (const mc::ClipSpace clip :
         {mc::ClipSpace::vulkan(), mc::ClipSpace::vulkan_positive_viewport(), mc::ClipSpace::opengl()}) {
        auto camera = example_camera<T>(clip);
        camera.jitter = {0.25, 0.375};
        const auto view = view_of(camera, example_mirror<T>());
        const glm::dvec3 point(-0.5, 0, 1);
        const glm::dvec2 shift(drawn_at(view, view.projection, point) -
                               drawn_at(view, view.unjittered_projection, point));
        // OpenGL's rows count from the bottom.
        const double down = clip.depth == mc::DepthRange::minus_one_to_one ? -1 : 1;
        CHECK(larger_part(shift - glm::dvec2(-0.25, 0.375 * down)) < 1e-3);
    }
}

TEMPLATE_TEST_CASE("a point's history is found when the crop, the camera and the mirror have all moved", "[temporal]",
                   float, double) {
    using T = TestType;
    Random random(141);
    int points = 0;
    int crops_moved = 0;
    glm::dvec3 errors(0);
    for (int i = 0; i < 2000; ++i) {
        Pose<T> then = any_pose<T>(random);
        // Last frame's picture, without its jitter, showed the point at this pixel.
        const glm::dvec2 pixel = pixel_toward(then.camera, then.pane, random) + random.in_square(0.4);
        const auto line = bounce(sightline_through(then.camera, pixel), then.pane);
        if (!line) continue;
        const glm::dvec3 point = line->at(random.uniform(0.3, 8));
        then.camera.jitter = mc::Vec2<T>(random.in_square(0.5));
        const Pose<T> now = a_frame_later(then, random);
        const mc::ViewOptions options = in_an_atlas(random.coin() ? mc::Fit::visible : mc::Fit::screen);
        const auto previous = view_of(then.camera, mirror_from<T>(then.pane), options);
        const auto current = mc::mirror_view(now.camera, mirror_from<T>(now.pane), with_fit(any_fit(random)));
        if (!current || !keeps(*current, point) || larger_part(glm::dvec2(ndc_in(*current, point))) > 1) continue;
        ++points;
        crops_moved += parts(current->screen_rect) != parts(previous.screen_rect) ? 1 : 0;

        const glm::dvec4 drawn = drawn_at(*current, current->projection, point);
        const mc::Vec2<T> uv(glm::dvec2(drawn) / glm::dvec2(current->target_size));
        const auto stored = static_cast<T>(now.camera.clip.reversed_z ? 1 - drawn.z : drawn.z);
        const auto miss = [&](const glm::dvec2& texel) { return larger_part(texel - texel_of_pixel(previous, pixel)); };
        const glm::dvec2 size(previous.target_size);
        const glm::dvec3 error(
            miss(glm::dvec2(must(mc::previous_uv(previous, mc::Vec3<T>(point)))) * size),
            miss(glm::dvec2(must(mc::previous_uv(previous, *current, uv, stored))) * size),
            miss(looked_up(mc::uniform_block(previous).unjittered_texture_matrix, point, previous.target_size)));
        errors = (glm::max)(errors, error);
    }
    CHECK(points > 600);
    CHECK(crops_moved > 400);
    CHECK(errors[0] <= texel_tolerance<T>);
    CHECK(errors[1] <= texel_tolerance<T>);
    CHECK(errors[2] <= texel_tolerance<float>);
}

TEMPLATE_TEST_CASE("a window's history is where the line to the point crossed its glass", "[temporal]", float, double) {
    using T = TestType;
    auto camera = square_camera<T>(moved({0, 0, 2}));
    camera.jitter = {0.5, -0.5};
    const auto previous = view_of(camera, wall_mirror<T>(), with_fit(mc::Fit::window));
    // At (0.5, 0.25), which is 3/4 of the way across and 5/8 of the way up.
    CHECK(apart<T>(must(mc::previous_uv(previous, {1, 0.5, 2})), {0.25, 0.375}) < slack<T>);
}

TEMPLATE_TEST_CASE("a point that last frame did not draw has no history", "[temporal]", float, double) {
    using T = TestType;
    const auto previous = view_of(square_camera<T>(moved({0, 0, 2})), wall_mirror<T>(),
                                  with_fit(GENERATE(mc::Fit::visible, mc::Fit::screen)));
    // At z = 2 the glass shows 2 each way.
    for (const glm::dvec2 way : {glm::dvec2(1, 0), glm::dvec2(-1, 0), glm::dvec2(0, 1), glm::dvec2(0, -1)}) {
        CHECK(mc::previous_uv(previous, mc::Vec3<T>(way * 1.98, 2)).outcome() == Outcome::ok);
        CHECK(mc::previous_uv(previous, mc::Vec3<T>(way * 2.02, 2)).outcome() == Outcome::out_of_view);
    }
    CHECK(mc::previous_uv(previous, {0, 0, -1}).outcome() == Outcome::behind_mirror);

    // In front of the glass, but behind the reflected eye.
    const auto over_floor = view_of(square_camera<T>(moved({0, 1, 0})), floor_mirror<T>());
    CHECK(mc::previous_uv(over_floor, {0, 1, 5}).outcome() == Outcome::out_of_view);
}

TEMPLATE_TEST_CASE("a point that last frame culled has no history, though it lies in the viewport", "[temporal]", float,
                   double) {
    using T = TestType;
    mc::ViewOptions options = with_fit(GENERATE(mc::Fit::visible, mc::Fit::screen, mc::Fit::window));
    const auto ellipse = mc::Mirror<T>::ellipse(mc::Mat4<T>(1), {1, 1});
    for (const mc::ClipSpace clip : every_clip_space()) {
        const auto camera = camera_of<T>(moved({0, 0, 2}), wide_projection(clip), clip);
        options.max_distance = mc::unlimited<float>;
        const auto previous = view_of(camera, ellipse, options);
        // At z = 2 the glass shows a circle of radius 1, and the far plane is at z = 98.
        CHECK(mc::previous_uv(previous, {0.7, 0.7, 2}).outcome() == Outcome::ok);
        CHECK(mc::previous_uv(previous, {0.9, 0.9, 2}).outcome() == Outcome::out_of_view);
        CHECK(mc::previous_uv(previous, {0, 0, 97}).outcome() == Outcome::ok);
        CHECK(mc::previous_uv(previous, {0, 0, 99}).outcome() == Outcome::out_of_view);

        options.max_distance = 10;
        const auto short_sighted = view_of(camera, ellipse, options);
        CHECK(mc::previous_uv(short_sighted, {0, 0, 7.9}).outcome() == Outcome::ok);
        CHECK(mc::previous_uv(short_sighted, {0, 0, 8.1}).outcome() == Outcome::out_of_view);
    }
}

TEMPLATE_TEST_CASE("history refuses a damaged view or a bad number", "[temporal]", float, double) {
    using T = TestType;
    const auto view = view_of(example_camera<T>(), example_mirror<T>());
    const mc::MirrorView<T> empty;
    CHECK(mc::previous_uv(empty, {0, 0, 1}).outcome() == Outcome::invalid_camera);
    CHECK(mc::previous_uv(empty, view, {0.5, 0.5}, 0.5).outcome() == Outcome::invalid_camera);
    CHECK(mc::previous_uv(view, empty, {0.5, 0.5}, 0.5).outcome() == Outcome::invalid_camera);
    for (const T bad : bad_numbers<T>()) {
        CHECK(mc::previous_uv(view, {0, bad, 1}).outcome() == Outcome::invalid_argument);
        CHECK(mc::previous_uv(view, view, {bad, 0.5}, 0.5).outcome() == Outcome::invalid_argument);
        CHECK(mc::previous_uv(view, view, {0.5, 0.5}, bad).outcome() == Outcome::invalid_argument);
    }
}
