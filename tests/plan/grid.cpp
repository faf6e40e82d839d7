#include "patches.hpp"

#include <set>

// A pass's texels must stand still on the screen, or its picture shimmers.
using namespace support;

namespace {

/// How far, in texels, the point that a pixel position shows lies from where a grid that starts at the screen's corner
/// has it. Each bounce turns the picture left to right.
template <class T>
double off_grid(const mc::MirrorView<T>& view, const Sightline& line, const glm::dvec2& pixel, const glm::dvec2& scale,
                int bounces) {
    const glm::dvec2 error = sampled_at(view, line.origin) - pixel * scale * glm::dvec2(bounces % 2 == 0 ? 1 : -1, 1);
    return larger_part(error - glm::round(error));
}

} // namespace

TEMPLATE_TEST_CASE("nested passes stay on the screen's grid while the eye slides", "[grid]", float, double) {
    using T = TestType;
    const std::array panes{rectangle_pane(glm::dmat4(1), {2, 2}),
                           rectangle_pane(facing({0, 0, 4}, {0, 0, -1}), {2, 2})};
    Random random(170);
    double worst = 0;
    for (int frame = 0; frame < 600; ++frame) {
        auto entries = facing_pair<T>();
        const bool varied = frame % 2 == 1;
        entries[1].options.resolution_scale = varied ? std::array{0.3F, 0.25F, 0.75F}[random.index(3)] : 0.5F;
        entries[1].options.alignment = varied ? 1 : 2;
        for (auto& entry : entries) entry.options.fit = varied && random.coin() ? mc::Fit::screen : mc::Fit::visible;
        const auto eyes =
            eyes_at<T, 2>(moved({0.001 * frame - 0.3, 0.0005 * frame, 3}), every_clip_space()[random.index(8)]);
        const auto plan = planned(eyes, entries, budget_of(8, 4, 8192)).plan;
        REQUIRE(plan.size() == 4);

        const glm::dvec2 pixel(961.5, 538.5);
        const std::size_t eye = random.index(2);
        Sightline line = sightline_through(eyes[eye], pixel);
        for (int bounces = 1; bounces <= 4; ++bounces) {
            line = bounce(line, panes[bounces % 2 == 1 ? 0 : 1]).value();
            const glm::dvec2 scale(bounces == 1 ? 1 : entries[1].options.resolution_scale);
            const auto& view = *plan[static_cast<std::size_t>(4 - bounces)].views[eye];
            worst = std::max<double>(worst, off_grid(view, line, pixel, scale, bounces));
        }
    }
    // A scale is a float.
    CHECK(worst <= std::max<double>(texel_tolerance<T>, 1e-4));
}

TEMPLATE_TEST_CASE("a pass that is squeezed into the atlas stays on one grid, and says so", "[grid]", float, double) {
    using T = TestType;
    const Pane pane = rectangle_pane(glm::dmat4(1), {12, 4});
    const glm::dmat4 projection = in_clip_space(glm::perspectiveRH_NO(glm::radians(60.0), 32.0 / 9, 0.1, 100.0), {});
    Film<T> film;
    std::vector<float> scales;
    for (int frame = 0; frame < 600; ++frame) {
        const glm::dmat4 head = glm::rotate(moved({0, 0, 1}), glm::radians(0.15 * frame), {0, 1, 0});
        const auto camera = camera_of<T>(head, projection, {}, {5120, 1440});
        const auto pass = film.next({camera}, {{mirror_from<T>(pane)}}).of(0);
        const glm::dvec2 pixel(5000.5, 700.5);
        const auto line = bounce(sightline_through(camera, pixel), pane);
        if (!line) continue;
        REQUIRE(off_grid(*pass.views[0], *line, pixel, {pass.resolution_scale, 1}, 1) <= 0.05);
        if (scales.empty() || scales.back() != pass.resolution_scale) scales.push_back(pass.resolution_scale);
    }
    // 4096 texels for 5120 pixels; then a quarter octave down; then none.
    REQUIRE(scales.size() == 3);
    CHECK(scales[0] == Approx(0.8));
    CHECK(scales[1] == Approx(0.8409).epsilon(1e-4));
    CHECK(scales[2] == 1);
}

TEMPLATE_TEST_CASE("a squeeze does not come and go as the glass trembles at its limit", "[grid]", float, double) {
    using T = TestType;
    Film<T> film;
    std::set<float> scales;
    for (int frame = 0; frame < 20; ++frame) {
        const Entries<T> entries{patch<T>({0, 0, frame % 2 == 0 ? 513 : 511, 100}, 2)};
        scales.insert(film.next(entries, budget_of(1, 1, 512)).of(0).resolution_scale);
    }
    CHECK(scales.size() == 1);
}
