#include "support/scenes.hpp"

using namespace support;

namespace {

/// Positive for a triangle that is anticlockwise in NDC.
double winding(const glm::dmat4& to_clip, const std::array<glm::dvec3, 3>& triangle) {
    glm::dmat3 clip(0);
    for (int i = 0; i < 3; ++i) {
        const glm::dvec4 vertex = to_clip * glm::dvec4(triangle[static_cast<std::size_t>(i)], 1);
        clip[i] = {vertex.x, vertex.y, vertex.w};
    }
    return glm::determinant(clip);
}

/// A triangle across a sightline whose front, the anticlockwise side, is toward the viewer.
std::array<glm::dvec3, 3> triangle_facing(const Sightline& line) {
    const glm::dvec3 across = glm::normalize(glm::cross(line.direction, glm::dvec3(0.3, 0.5, 0.7)));
    return {line.at(1), line.at(1) + across, line.at(1) + glm::cross(across, line.direction)};
}

/// How far the corners reach in NDC. Past 1, the glass samples outside its texture.
template <class Corners>
double corner_reach(const glm::dmat4& to_clip, const Corners& corners) {
    double reach = 0;
    for (const auto& corner : corners) {
        const glm::dvec4 clip = to_clip * glm::dvec4(corner, 1);
        reach = std::max<double>(reach, larger_part(glm::dvec2(clip) / clip.w));
    }
    return reach;
}

} // namespace

TEMPLATE_TEST_CASE("the reflection is not upside down", "[classic]", float, double) {
    for (const mc::ClipSpace clip : every_clip_space()) {
        for (const auto fit : {mc::Fit::visible, mc::Fit::screen, mc::Fit::window}) {
            const auto view = view_of(example_camera<TestType>(clip), example_mirror<TestType>(), with_fit(fit));
            CHECK(ndc_in(view, {0, 0.5, 1}).y > ndc_in(view, {0, -0.5, 1}).y);
            const bool top_comes_first = sampled_at(view, {0, 1, 0}).y < sampled_at(view, {0, -1, 0}).y;
            CHECK(top_comes_first == (clip.first_row == mc::FirstRow::ndc_top));
        }
    }
}

TEMPLATE_TEST_CASE("a front face has the main pass's winding in every fit", "[classic]", float, double) {
    using T = TestType;
    Random random(3);
    int compared = 0;
    for (int i = 0; i < 1500; ++i) {
        const mc::ClipSpace clip = every_clip_space()[random.index(8)];
        auto [camera, pane] = random_pose<T>(random, any_kind(random), clip);
        if (random.coin()) camera.world[0] = -camera.world[0];
        if (random.coin()) pane.world[0] = -pane.world[0];
        if (random.coin()) pane.world[2] = -pane.world[2];
        pane.two_sided = true;
        const Sightline direct = sightline_through(camera, pixel_toward(camera, pane, random));
        const auto reflected = bounce(direct, pane);
        if (!reflected) continue;

        const auto view = view_of(camera, mirror_from<T>(pane), with_fit(static_cast<mc::Fit>(i % 3)));
        const double main =
            winding(glm::dmat4(camera.projection) * glm::inverse(glm::dmat4(camera.world)), triangle_facing(direct));
        REQUIRE(main * winding(glm::dmat4(view.projection) * glm::dmat4(view.view), triangle_facing(*reflected)) > 0);

        for (std::size_t k = 2; k < view.outline.size(); ++k) {
            const glm::dmat2 turn(view.outline[k - 1] - view.outline[k - 2], view.outline[k] - view.outline[k - 1]);
            REQUIRE(glm::determinant(turn) > -1e-5);
        }
        ++compared;
    }
    CHECK(compared > 500);
}

TEMPLATE_TEST_CASE("the reflected camera follows its source", "[classic]", float, double) {
    for (int step = -5; step <= 5; ++step) {
        const glm::dvec3 eye(step * 0.25, 0.5, 3 + step * 0.125);
        const auto view = view_of(camera_of<TestType>(aimed(eye, {0, 0, 0})), wall_mirror<TestType>());
        CHECK(apart(view.world[3], {eye.x, eye.y, -eye.z}) < 1e-6);
        CHECK(apart(view.world[2], glm::normalize(glm::dvec3(eye.x, eye.y, -eye.z))) < 1e-6);
    }
}

TEMPLATE_TEST_CASE("there is no seam at the edges, where a symmetric field of view has one", "[classic]", float,
                   double) {
    using T = TestType;
    const auto corners = *example_mirror<T>().corners();
    const auto view = view_of(example_camera<T>(), example_mirror<T>());
    const double reach = corner_reach(glm::dmat4(view.projection) * glm::dmat4(view.view), corners);
    CHECK(reach <= 1);
    CHECK(reach > 1 - 2.0 / 259);

    // From the mirror's size and distance: tangents of 0.5 and 1 over 3.378. The near edge's is 0.31819, or 1.075 of
    // that.
    const double distance = glm::length(glm::dvec3(1.5, 0.4, 3));
    const glm::dmat4 symmetric = glm::perspectiveRH_ZO(2 * std::atan(1 / distance), 0.5, 0.1, 100.0);
    CHECK(corner_reach(symmetric * glm::dmat4(view.view), corners) == Approx(1.0748).margin(1e-3));
}
