#include "shader.hpp"

using namespace support;

namespace {

/// As mirror_sees has it, in float.
bool shader_sees(const mc::MirrorPassUniforms& block, const glm::vec3& point) {
    return std::all_of(block.planes.begin(), block.planes.begin() + block.plane_count,
                       [&](const auto& plane) { return glm::dot(glm::vec4(plane), glm::vec4(point, 1)) >= 0; });
}

bool is_blank(const mc::MirrorPassUniforms& block) {
    return block.weight == 0 && block.plane_count == 1 && glm::vec4(block.planes[0]) == glm::vec4(0, 0, 0, -1);
}

} // namespace

TEMPLATE_TEST_CASE("the second block sees what a ray through the glass does, about any origin", "[pass_block]", float,
                   double) {
    using T = TestType;
    const glm::dvec3 origin = std::is_same_v<T, float> ? glm::dvec3(8, 0, -4) : glm::dvec3(5e6, 0, -1e6);
    for (const mc::ClipSpace clip : every_clip_space()) {
        const auto camera = camera_of<T>(moved(origin + glm::dvec3(0, 0, 2)), wide_projection(clip), clip);
        const auto ellipse = mc::Mirror<T>::ellipse(mc::Mat4<T>(moved(origin)), {1, 1});
        const mc::MirrorPassUniforms block = mc::pass_block(view_of(camera, ellipse), mc::Vec3<T>(origin));
        CHECK(block.weight == 1);
        // At z = 2 the glass shows a circle of radius 1, and the far plane is at z = 98.
        CHECK(shader_sees(block, {0.7, 0.7, 2}));
        CHECK(shader_sees(block, {0, 0, 97}));
        CHECK(!shader_sees(block, {0.9, 0.9, 2}));
        CHECK(!shader_sees(block, {0, 0, 99}));
        CHECK(!shader_sees(block, {0, 0, -0.1}));
    }
}

TEMPLATE_TEST_CASE("the second block has its pass's weight, and is blank for an eye with no view or for bad input",
                   "[pass_block]", float, double) {
    using T = TestType;
    mc::Pass<T, 2> pass;
    pass.views[1] = view_of(example_camera<T>(), example_mirror<T>());
    pass.weight = 0.75F;
    CHECK(mc::pass_block(pass, 1).weight == 0.75F);
    CHECK(is_blank(mc::pass_block(pass, 0)));
    CHECK(is_blank(mc::pass_block(pass, 2)));
    CHECK(is_blank(mc::pass_block(mc::MirrorView<T>())));
    for (const T bad : bad_numbers<T>()) CHECK(is_blank(mc::pass_block(pass, 1, {0, bad, 0})));
    if constexpr (std::is_same_v<T, double>) CHECK(is_blank(mc::pass_block(pass, 1, {0, 0, 1e39})));
    pass.weight = std::numeric_limits<float>::quiet_NaN();
    CHECK(is_blank(mc::pass_block(pass, 1)));
}
