#include "shader.hpp"

using namespace support;

namespace {

/// A seeded pose in double, and the same one 5,000 km away, whose eye is at `origin`.
struct DistantPose {
    Pose<double> home; ///< With its eye at the world's origin, for the oracle.
    Pose<double> away;
    glm::dvec3 origin;
};

Pane pane_moved(Pane pane, const glm::dvec3& by) {
    pane.world[3] += glm::dvec4(by, 0);
    return pane;
}

DistantPose distant_pose(Random& random) {
    Pose<double> away = any_pose<double>(random);
    const glm::dvec3 shift = random.direction() * 5e6;
    away.camera.world[3] += glm::dvec4(shift, 0);
    away.camera.jitter = random.in_square(0.5);
    away.pane = pane_moved(away.pane, shift);

    const glm::dvec3 origin(away.camera.world[3]);
    Pose<double> home{away.camera, pane_moved(away.pane, -origin)};
    home.camera.world[3] = {0, 0, 0, 1};
    return {home, away, origin};
}

} // namespace

TEST_CASE("5,000 km from the origin, a view relative to the eye is exact in float", "[large]") {
    Random random(130);
    Findings findings;
    for (int i = 0; i < 1000; ++i) {
        const auto [home, away, origin] = distant_pose(random);
        const auto view = mc::mirror_view(away.camera, mirror_from<double>(away.pane),
                                          in_an_atlas(random.coin() ? mc::Fit::visible : mc::Fit::screen));
        for (int ray = 0; ray < 6; ++ray) {
            const auto line =
                bounce(sightline_through(home.camera, pixel_toward(home.camera, home.pane, random)), home.pane);
            if (!line) continue;
            const auto local = must(mc::relative_to(must(view), origin));
            examine(local, mc::cull_volume(local), *line, findings);
        }
    }
    check_pixel_exact<float>(findings, 2500);
}

TEST_CASE("5,000 km from the origin, a shader's float arithmetic stays within 0.05 texel", "[large]") {
    Random random(131);
    int rays = 0;
    double misplaced = 0;
    double with_no_origin = 0;
    for (int i = 0; i < 2000; ++i) {
        const auto [home, away, origin] = distant_pose(random);
        const auto line =
            bounce(sightline_through(home.camera, pixel_toward(home.camera, home.pane, random)), home.pane);
        if (!line) continue;
        ++rays;
        const auto view = view_of(away.camera, mirror_from<double>(away.pane), in_an_atlas());
        const glm::dvec3 point = line->at(random.uniform(0.1, 20));
        const auto error_about = [&view, &line, &point, eye = origin](const glm::dvec3& chosen) {
            const mc::MirrorUniforms block = mc::uniform_block(view, chosen);
            const glm::dvec2 sample = looked_up(block.texture_matrix, line->origin + (eye - chosen), view.target_size);
            const glm::dvec2 drawn(rasterised(block.view_projection, point + (eye - chosen), view.viewport, view.clip));
            return std::max<double>(larger_part(drawn - sample), larger_part(glm::fract(sample) - 0.5));
        };
        // The origin need only be near the eye.
        misplaced = std::max<double>({misplaced, error_about(origin), error_about(glm::round(origin / 8.0) * 8.0)});
        with_no_origin = std::max<double>(with_no_origin, error_about({0, 0, 0}));
    }
    CHECK(rays > 900);
    CHECK(misplaced <= 0.05);
    CHECK(with_no_origin > 10);
}

TEST_CASE("a mirror in a distant mirror is exact, whether it is nested before or after the move to float", "[large]") {
    Random random(132);
    Findings findings;
    for (int i = 0; i < 600; ++i) {
        const auto [home, away, origin] = distant_pose(random);
        const auto first =
            bounce(sightline_through(home.camera, pixel_toward(home.camera, home.pane, random)), home.pane);
        if (!first) continue;
        const glm::dvec3 position = first->at(random.uniform(1, 5));
        const Pane second =
            rectangle_pane(as_stored<float>(random.pose(position, random.in_ball(0.7) - first->direction)), {2, 2});
        const Sightline line = bounce(*first, second).value();

        const auto parent = view_of(away.camera, mirror_from<double>(away.pane));
        const auto before = must(mc::mirror_view(parent, mirror_from<double>(pane_moved(second, origin))));
        const auto after = must(mc::mirror_view(must(mc::relative_to(parent, origin)), mirror_from<float>(second)));
        for (const auto& local : {must(mc::relative_to(before, origin)), after})
            examine(local, mc::cull_volume(local), line, findings);
    }
    check_pixel_exact<float>(findings, 500);
}

TEMPLATE_TEST_CASE("moving the origin changes a view's positions and nothing else", "[large]", float, double) {
    using T = TestType;
    const auto view =
        view_of(example_camera<T>(mc::ClipSpace::opengl()), example_mirror<T>(), in_an_atlas(mc::Fit::screen));
    const auto local = must(mc::relative_to(view, {1, 2, 3}));
    CHECK(apart(local.world[3], {0.5, -1.6, -6}) < slack<float>);
    CHECK(local.glass_plane.offset == 3);
    CHECK(local.clip_plane.offset == 3);
    CHECK(difference(local.world * local.view, glm::dmat4(1)) < slack<float>);
    CHECK(local.projection == glm::mat4(view.projection));
    CHECK(local.lod_scale == static_cast<float>(view.lod_scale));
    CHECK(parts(local.screen_rect) == parts(view.screen_rect));
    CHECK(parts(local.scissor) == parts(view.scissor));

    CHECK(mc::relative_to(mc::MirrorView<T>{}, {0, 0, 0}).outcome() == mc::Outcome::invalid_camera);
    for (const T bad : bad_numbers<T>())
        CHECK(mc::relative_to(view, {bad, 0, 0}).outcome() == mc::Outcome::invalid_argument);
}
