#include "support/toolkit.hpp"

using namespace support;

namespace {

/// What an API does with NDC, by the viewport transform in its specification.
struct GraphicsApi {
    const char* name;
    mc::ClipSpace preset;
    double row_per_y;    ///< The texel row is the middle one plus this times NDC y times half the height.
    double lowest_depth; ///< The NDC depth that is stored as 0.
    double engine_y;     ///< The sign that an engine gives its projection's y row, to see the picture upright.
};

const std::array graphics_apis{GraphicsApi{"Vulkan, negative height", mc::ClipSpace::vulkan(), -1, 0, 1},
                               GraphicsApi{"Vulkan", mc::ClipSpace::vulkan_positive_viewport(), 1, 0, -1},
                               GraphicsApi{"OpenGL", mc::ClipSpace::opengl(), 1, -1, 1},
                               GraphicsApi{"Direct3D", mc::ClipSpace::direct3d(), -1, 0, 1},
                               GraphicsApi{"Metal", mc::ClipSpace::metal(), -1, 0, 1},
                               GraphicsApi{"WebGPU", mc::ClipSpace::webgpu(), -1, 0, 1},
                               GraphicsApi{"the default", {}, -1, 0, 1}};

} // namespace

TEMPLATE_TEST_CASE("with its preset, each API draws a reflection upright, at the glass's depth and where it is sampled",
                   "", float, double) {
    using T = TestType;
    const GraphicsApi api = GENERATE(from_range(graphics_apis));
    const bool reversed = GENERATE(false, true);
    CAPTURE(api.name, reversed);
    // Reversed depth is always in [0, 1], which OpenGL gets from glClipControl.
    const double lowest = reversed ? 0 : api.lowest_depth;
    const auto build = lowest == 0 ? glm::frustumRH_ZO<double> : glm::frustumRH_NO<double>;
    glm::dmat4 projection = reversed ? build(-9, 9, -9, 9, 9, 1) : build(-1, 1, -1, 1, 1, 9);
    projection[1][1] *= api.engine_y;
    const auto camera =
        camera_of<T>(moved({0, 0, 2}), projection, reversed ? api.preset.reversed() : api.preset, {1000, 1000});

    // The ray to this point on the glass bounces on to (0.75, 1.2, 1).
    const glm::dvec3 on_glass(0.5, 0.8, 0);
    CHECK(apart(must(mc::project_to_screen(camera, mc::Vec3<T>(on_glass))).pixel, {625, 300}) < 1e-3);
    const auto view = view_of(camera, wall_mirror<T>(), with_fit(mc::Fit::screen));
    const double drawn_row = 500 + 500 * api.row_per_y * ndc_in(view, {0.75, 1.2, 1}).y;
    CHECK(sampled_at(view, on_glass).y == Approx(drawn_row).margin(1e-3));
    CHECK((ndc_in(view, on_glass).z - lowest) / (1 - lowest) == Approx(reversed ? 1 : 0).margin(1e-5));
}
