#include "c_scenes.hpp"

using namespace support;

namespace {

/// The 2 x 2 wall mirror, seen from (0, 0, 2), and a wall at z = 4 that hides the reflection's half with x below 0.
CLevel half_hidden_mirror() {
    CLevel level({c_mirror(rectangle_pane(glm::dmat4(1), {2, 2}))}, {c_camera(square_camera<Real>(moved({0, 0, 2})))});
    level.add_wall(glm::scale(moved({-10, -10, 4}), {10, 20, 1}));
    return level;
}

} // namespace

TEST_CASE("in C, a wall hides boxes and spheres in a reflection, at any stride and count") {
    CLevel level = half_hidden_mirror();
    REQUIRE(level.plan() == MIRRORCAM_OK);
    const std::array<mc::Vec3<Real>, 4> middles{{{-1, 0, 3}, {-1, 0, 5}, {1, 0, 5}, {9, 0, 5}}};
    for (const std::uint32_t count : {4U, 40U, 300U}) {
        std::vector<Real> boxes;
        std::vector<Real> spheres; // With a fifth number of the engine's own.
        std::vector<std::uint32_t> expected;
        for (std::uint32_t i = 0; i < count; ++i) {
            const mc::Vec3<Real> low = middles[i % 4] - Real(0.125);
            const mc::Vec3<Real> high = middles[i % 4] + Real(0.125);
            boxes.insert(boxes.end(), {low.x, low.y, low.z, high.x, high.y, high.z});
            spheres.insert(spheres.end(), {low.x, low.y, low.z, 0.125, 100});
            expected.push_back(1 - i % 2);
        }
        std::vector<std::uint32_t> masks(count, 7);
        CHECK(mirrorcam_cull_boxes(level.planner(), boxes.data(), 0, count, masks.data()) == MIRRORCAM_OK);
        CHECK(masks == expected);
        CHECK(mirrorcam_cull_spheres(level.planner(), spheres.data(), 5 * sizeof(Real), count, masks.data()) ==
              MIRRORCAM_OK);
        CHECK(masks == expected);
    }
}

TEST_CASE("in C, the blocks and the table describe a mirror's one pass") {
    CLevel level = half_hidden_mirror();
    const CPass pass = level.planned_pass(0);
    MirrorcamAtlasUniforms block{};
    REQUIRE(mirrorcam_atlas_blocks(level.planner(), 0, nullptr, &block) == MIRRORCAM_OK);
    CHECK(glm::make_mat4(block.mirror.view_projection) == glm::make_mat4(pass.views[0].uniforms.view_projection));
    // The glass is 500 pixels wide, in a layer of 4096.
    CHECK(block.placement[0] == Approx(500.0 / 4096).margin(2.0 / 4096));
    CHECK((block.weight == 1 && block.children == 0 && block.layer == 0));
    MirrorcamGlassPasses row{7, 7};
    REQUIRE(mirrorcam_glass_table(level.planner(), &row) == MIRRORCAM_OK);
    CHECK((row.sampled == 1 && row.left_out_of == 1));
}

TEST_CASE("in C, culling, blocks and the table name what is wrong") {
    CLevel level = half_hidden_mirror();
    const std::array<Real, 6> box{};
    std::uint32_t mask = 7;
    MirrorcamAtlasUniforms block{};
    MirrorcamGlassPasses row{};
    CHECK(mirrorcam_cull_boxes(level.planner(), box.data(), 0, 1, &mask) == MIRRORCAM_NOT_COMPUTED);
    CHECK(mask == 0);
    CHECK(mirrorcam_atlas_blocks(level.planner(), 0, nullptr, &block) == MIRRORCAM_NOT_COMPUTED);
    CHECK(mirrorcam_glass_table(level.planner(), &row) == MIRRORCAM_NOT_COMPUTED);

    REQUIRE(level.plan() == MIRRORCAM_OK);
    CHECK(mirrorcam_cull_boxes(level.planner(), nullptr, 0, 0, nullptr) == MIRRORCAM_OK);
    CHECK(mirrorcam_cull_boxes(level.planner(), nullptr, 0, 1, &mask) == MIRRORCAM_INVALID_POINTER);
    CHECK(mirrorcam_cull_spheres(level.planner(), box.data(), 0, 1, nullptr) == MIRRORCAM_INVALID_POINTER);
    CHECK(mirrorcam_cull_boxes(nullptr, box.data(), 0, 1, &mask) == MIRRORCAM_INVALID_POINTER);
    CHECK(mirrorcam_cull_boxes(level.planner(), box.data(), 5 * sizeof(Real), 1, &mask) == MIRRORCAM_INVALID_ALIGNMENT);
    CHECK(mirrorcam_cull_spheres(level.planner(), box.data(), 65, 1, &mask) == MIRRORCAM_INVALID_ALIGNMENT);
    CHECK(mirrorcam_atlas_blocks(level.planner(), 1, nullptr, &block) == MIRRORCAM_INVALID_INDEX);
    CHECK(mirrorcam_atlas_blocks(level.planner(), 0, nullptr, nullptr) == MIRRORCAM_INVALID_POINTER);
    CHECK(mirrorcam_glass_table(level.planner(), nullptr) == MIRRORCAM_INVALID_POINTER);
}
