#include "support/toolkit.hpp"

using namespace support;

namespace {

using mc::Outcome;

/// The outcome for a camera that `spoil` has changed. It must be the same whether the mirror is in view or hidden.
template <class T, class Spoil>
Outcome camera_outcome(Spoil spoil) {
    auto camera = example_camera<T>();
    spoil(camera);
    const Outcome outcome = mc::mirror_view(camera, example_mirror<T>()).outcome();
    CHECK(mc::mirror_view(camera, rectangle_at<T>(moved({0, 0, 50}), {1, 1})).outcome() == outcome);
    return outcome;
}

template <class T, class Spoil>
Outcome options_outcome(Spoil spoil) {
    mc::ViewOptions options;
    spoil(options);
    return mc::mirror_view(example_camera<T>(), rectangle_at<T>(moved({0, 0, 50}), {1, 1}), options).outcome();
}

} // namespace

TEMPLATE_TEST_CASE("NaN or infinity in any number of a camera or mirror is refused", "[bad input]", float, double) {
    using T = TestType;
    using Camera = mc::Camera<T>;
    const mc::Mat4<T> identity(1);
    for (const auto matrix : {&Camera::world, &Camera::projection}) {
        for_each_damaged(example_camera<T>().*matrix, [&](const mc::Mat4<T>& damaged) {
            CHECK(camera_outcome<T>([&](Camera& camera) { camera.*matrix = damaged; }) == Outcome::invalid_camera);
        });
    }
    for_each_damaged(identity, [&](const mc::Mat4<T>& damaged) {
        CHECK(mc::mirror_view(example_camera<T>(), mc::Mirror<T>::rectangle(damaged, {1, 1})).outcome() ==
              Outcome::invalid_mirror);
        CHECK(mc::camera_from_view(damaged, identity, {1, 1}).outcome() == Outcome::invalid_camera);
        CHECK(mc::camera_from_view(identity, damaged, {1, 1}).outcome() == Outcome::invalid_camera);
    });
    for (const T bad : bad_numbers<T>()) {
        CHECK(camera_outcome<T>([&](Camera& camera) { camera.jitter.y = bad; }) == Outcome::invalid_camera);
        CHECK(mc::Mirror<T>::rectangle(identity, {1, bad}).outcome() == Outcome::invalid_mirror);
        CHECK(mc::Mirror<T>::ellipse(identity, {bad, 1}).outcome() == Outcome::invalid_mirror);
        CHECK(mc::Mirror<T>::rectangle(identity, {1, 1}, {0, 0, bad}).outcome() == Outcome::invalid_mirror);
        CHECK(mc::Mirror<T>::from_corners({0, 0, 0}, {1, 0, 0}, {0, bad, 0}).outcome() == Outcome::invalid_mirror);
    }
}

TEMPLATE_TEST_CASE("a singular, empty or transposed camera is invalid, not hidden", "[bad input]", float, double) {
    using T = TestType;
    using Camera = mc::Camera<T>;
    for (int i = 0; i < 3; ++i) {
        CHECK(camera_outcome<T>([i](Camera& camera) { camera.world[i] = mc::Vec4<T>(0); }) == Outcome::invalid_camera);
        CHECK(camera_outcome<T>([i](Camera& camera) { camera.world[i] = camera.world[(i + 1) % 3]; }) ==
              Outcome::invalid_camera);
    }
    for (int i = 0; i < 4; ++i) {
        CHECK(camera_outcome<T>([i](Camera& camera) { camera.projection[i] = mc::Vec4<T>(0); }) ==
              Outcome::invalid_camera);
    }
    CHECK(camera_outcome<T>([](Camera& camera) { camera = {}; }) == Outcome::invalid_camera);
    CHECK(camera_outcome<T>([](Camera& camera) { camera.world = mc::Mat4<T>(0); }) == Outcome::invalid_camera);
    CHECK(camera_outcome<T>([](Camera& camera) { camera.size.x = 0; }) == Outcome::invalid_camera);
    CHECK(camera_outcome<T>([](Camera& camera) { camera.size.y = 32769; }) == Outcome::invalid_camera);
    CHECK(camera_outcome<T>([](Camera& camera) { camera.origin.y = 2000000000; }) == Outcome::invalid_camera);
    CHECK(camera_outcome<T>([](Camera& camera) { camera.jitter.x = T(0.51); }) == Outcome::invalid_jitter);
    CHECK(camera_outcome<T>([](Camera& camera) { camera.world = glm::transpose(camera.world); }) ==
          Outcome::invalid_camera_layout);
}

TEMPLATE_TEST_CASE("the largest viewport, and a last row that is off by rounding, are accepted", "[bad input]", float,
                   double) {
    auto camera = square_camera<TestType>(moved({0, 0, 0.5}));
    camera.size = {32768, 32768};
    camera.world[3][3] = static_cast<TestType>(1.0000002);
    CHECK(view_of(camera, wall_mirror<TestType>()).target_size == camera.size);
}

TEMPLATE_TEST_CASE("a perspective whose depth runs against its clip space is refused", "[bad input]", float, double) {
    using T = TestType;
    for (const mc::ClipSpace clip : every_clip_space()) {
        for (const double far_distance : {100.0, 0.0}) {
            const auto outcome = camera_outcome<T>([&](mc::Camera<T>& camera) {
                camera.projection = mc::Mat4<T>(frustum_of({-1, 1, -1, 1}, clip, 0.1, far_distance));
                camera.clip = clip;
                camera.clip.reversed_z = !clip.reversed_z;
            });
            CHECK(outcome == Outcome::invalid_depth_direction);
        }
    }
}

TEMPLATE_TEST_CASE("an empty, collapsed or transposed mirror is invalid, not hidden", "[bad input]", float, double) {
    using T = TestType;
    const auto outcome_of = [](const glm::dmat4& world, const glm::dvec2& size) {
        return mc::mirror_view(example_camera<T>(), rectangle_at<T>(world, size)).outcome();
    };
    CHECK(outcome_of(glm::dmat4(1), {0, 1}) == Outcome::invalid_mirror);
    CHECK(outcome_of(glm::dmat4(1), {1, -1}) == Outcome::invalid_mirror);
    CHECK(outcome_of(glm::dmat4(0), {1, 1}) == Outcome::invalid_mirror);
    CHECK(outcome_of(glm::dmat4(glm::dmat3(1, 2, 3, 2, 4, 6, 0, 0, 1)), {1, 1}) == Outcome::invalid_mirror);
    CHECK(outcome_of(glm::transpose(moved({0, 1, 0})), {1, 1}) == Outcome::invalid_mirror_layout);
}

TEMPLATE_TEST_CASE("senseless options are refused, also for a hidden mirror", "[bad input]", float, double) {
    using T = TestType;
    using Options = mc::ViewOptions;
    for (const auto field : {&Options::clip_offset, &Options::max_distance, &Options::resolution_scale}) {
        for (const float bad : bad_numbers<float>()) {
            CHECK(options_outcome<T>([&](Options& options) { options.*field = bad; }) == Outcome::invalid_options);
        }
    }
    CHECK(options_outcome<T>([](Options& options) { options.fit = static_cast<mc::Fit>(3); }) ==
          Outcome::invalid_options);
    CHECK(options_outcome<T>([](Options& options) { options.max_distance = 0; }) == Outcome::invalid_options);
    for (const float scale : {0.0F, -1.0F, 4.5F}) {
        CHECK(options_outcome<T>([&](Options& options) { options.resolution_scale = scale; }) ==
              Outcome::invalid_options);
    }
    for (const int count : {-1, 1025}) {
        CHECK(options_outcome<T>([&](Options& options) { options.margin = count; }) == Outcome::invalid_options);
        CHECK(options_outcome<T>([&](Options& options) { options.alignment = count; }) == Outcome::invalid_options);
    }

    const auto target_outcome = [](const glm::uvec2& size, const mc::PixelRect& rect, int margin) {
        return options_outcome<T>([&](Options& options) {
            options.target_size = size;
            options.target_rect = rect;
            options.margin = margin;
        });
    };
    CHECK(target_outcome({64, 64}, {32, 32, 32, 32}, 15) == Outcome::behind_mirror);
    CHECK(target_outcome({64, 64}, {32, 32, 32, 32}, 16) == Outcome::invalid_target);
    CHECK(target_outcome({64, 64}, {32, 32, 33, 32}, 0) == Outcome::invalid_target);
    CHECK(target_outcome({64, 64}, {-1, 0, 32, 32}, 0) == Outcome::invalid_target);
    CHECK(target_outcome({64, 64}, {1, 1, 0, 0}, 0) == Outcome::invalid_target);
    CHECK(target_outcome({64, 0}, {}, 0) == Outcome::invalid_target);
    CHECK(target_outcome({0, 0}, {0, 0, 32, 32}, 0) == Outcome::invalid_target);
}

TEMPLATE_TEST_CASE("a view that was never computed, or was damaged, is refused as input", "[bad input]", float,
                   double) {
    using T = TestType;
    auto damaged = view_of(example_camera<T>(), example_mirror<T>());
    damaged.world[3].x = std::numeric_limits<T>::quiet_NaN();
    for (const auto& view : {mc::MirrorView<T>{}, damaged}) {
        CHECK(mc::mirror_view(view, wall_mirror<T>()).outcome() == Outcome::invalid_camera);
        CHECK(mc::cull_volume(view).outcome() == Outcome::invalid_camera);
        CHECK(mc::relative_to(view, {0, 0, 0}).outcome() == Outcome::invalid_camera);
        CHECK(mc::previous_uv(view, {0, 0, 1}).outcome() == Outcome::invalid_camera);
        CHECK(mc::previous_uv(view, view, {0, 0}, 0).outcome() == Outcome::invalid_camera);
    }
    auto endless = view_of(example_camera<T>(), example_mirror<T>());
    endless.view[2].y = std::numeric_limits<T>::infinity();
    CHECK(mc::mirror_view(endless, wall_mirror<T>()).outcome() == Outcome::invalid_camera);
}

TEMPLATE_TEST_CASE("is_invalid tells wrong input from a scene with nothing to draw", "", float, double) {
    using T = TestType;
    const auto camera = square_camera<T>(moved({0, 0, 2}));
    const auto wall = wall_mirror<T>();
    mc::ViewOptions short_sighted;
    short_sighted.max_distance = 1;
    for (const auto& hidden :
         {mc::mirror_view(square_camera<T>(moved({0, 0, -2})), wall), mc::mirror_view(camera, wall, short_sighted),
          mc::mirror_view(square_camera<T>(moved({9, 0, 2})), wall)}) {
        CHECK(!hidden);
        CHECK(!mc::is_invalid(hidden.outcome()));
    }
    for (const mc::Outcome fine : {mc::Outcome::ok, mc::Outcome::not_computed, mc::Outcome::over_pixel_budget})
        CHECK(!mc::is_invalid(fine));

    short_sighted.max_distance = -1;
    CHECK(mc::is_invalid(mc::mirror_view(camera, wall, short_sighted).outcome()));
    CHECK(mc::is_invalid(mc::mirror_view(mc::Camera<T>{}, wall).outcome()));
    CHECK(mc::is_invalid(mc::mirror_view(camera, mc::Mirror<T>{}).outcome()));
    CHECK(mc::is_invalid(mc::intersect(mc::Ray<T>{{0, 0, 1}, {0, 0, 0}}, wall).outcome()));
}
