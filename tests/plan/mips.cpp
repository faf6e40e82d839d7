#include "rooms.hpp"

// A margin and an alignment of one mip's texel serve that mip at every scale.
using namespace support;

TEMPLATE_TEST_CASE("mip 3 has a grid that stays put and taps that stay inside, at any scale", "[mips][emulated]", float,
                   double) {
    using T = TestType;
    const auto [max_pixels, atlas_side, asked] = GENERATE(table<std::uint64_t, unsigned, float>(
        {{400000, 4096, 1}, {150000, 4096, 1}, {40000, 4096, 1}, {4000000, 300, 1}, {4000000, 4096, 0.7F}}));
    const mc::Targets targets = GENERATE(mc::Targets::atlas, mc::Targets::textures);
    const mc::Fit fit = GENERATE(mc::Fit::visible, mc::Fit::screen);
    const auto pose_of = [](double side) {
        return glm::rotate(moved({side, 0, 0}), glm::radians(-15 * side), {0, 1, 0});
    };
    Entries<T> entries{{rectangle_at<T>(pose_of(-1), {1.2, 1.6})}, {rectangle_at<T>(pose_of(1), {1.2, 1.6})}};
    for (auto& entry : entries) {
        entry.options.margin = entry.options.alignment = 8;
        entry.options.resolution_scale = asked;
        entry.options.fit = fit;
    }
    mc::Budget budget = budget_of(8, 1, atlas_side);
    budget.max_pixels = max_pixels;
    budget.targets = targets;

    Film<T> film;
    std::array<std::pair<float, glm::dvec2>, 2> last{};
    for (int frame = 0; frame < 40; ++frame) {
        const auto eyes = eyes_at<T>(moved({0.004 * frame, 0.003 * frame, 3}));
        const auto result = film.next(eyes, entries, budget);
        for (std::size_t mirror = 0; mirror < 2; ++mirror) {
            CAPTURE(max_pixels, atlas_side, asked, targets, fit, frame, mirror);
            const auto& pass = result.of(mirror);
            const auto& view = *pass.views[0];
            const Pane pane = rectangle_pane(pose_of(mirror == 0 ? -1 : 1), {1.2, 1.6});
            // A bilinear tap reads the mip's texels that lie within half a texel of it.
            for (const glm::dvec2& corner : pane.outline) {
                const glm::dvec2 texel = sampled_at(view, pane.world * glm::dvec4(corner, 0, 1));
                const glm::ivec2 first = glm::ivec2(glm::floor((texel - 4.0) / 8.0)) * 8;
                CHECK(covers(view.scissor, {first.x, first.y, 16, 16}));
            }
            // One pixel of the screen keeps its place within a texel of the mip.
            const auto line = bounce(sightline_through(eyes[0], {mirror == 0 ? 650.5 : 1250.5, 540.5}), pane);
            const glm::dvec2 texel = sampled_at(view, line.value().entered);
            if (pass.resolution_scale == last[mirror].first)
                CHECK(larger_part(glm::mod(texel - last[mirror].second + 4.0, 8.0) - 4.0) < 0.05);
            last[mirror] = {pass.resolution_scale, texel};
        }
    }
}
