#include "c_scenes.hpp"

using namespace support;

namespace {

/// The 2 x 2 wall mirror, seen from (0, 0, 2), and a wall at z = 4 that hides the reflection's half with x below 0.
CLevel half_hidden_mirror(std::size_t eyes = 1) {
    CLevel level({c_mirror(rectangle_pane(glm::dmat4(1), {2, 2}))},
                 std::vector(eyes, c_camera(square_camera<Real>(moved({0, 0, 2})))));
    level.add_wall(glm::scale(moved({-10, -10, 4}), {10, 20, 1}));
    return level;
}

/// A culler in just the bytes that it asks for.
struct CCuller {
    std::vector<unsigned char> memory;
    std::uint32_t overflows = 7;

    explicit CCuller(std::uint32_t eyes = 1) : memory(mirrorcam_culler_size(eyes), 0xAB) {}

    MirrorcamCuller* get() { return reinterpret_cast<MirrorcamCuller*>(memory.data()); }
    MirrorcamOutcome prepare(CLevel& level) {
        return mirrorcam_culler_prepare(get(), memory.size(), level.planner(), &overflows);
    }
};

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

TEST_CASE("in C, a culler hides what the wall does, after its planner has gone") {
    for (const std::uint32_t eyes : {1U, 2U}) {
        CCuller culler(eyes);
        {
            CLevel level = half_hidden_mirror(eyes);
            REQUIRE(level.plan() == MIRRORCAM_OK);
            REQUIRE(culler.prepare(level) == MIRRORCAM_OK);
        }
        CHECK(culler.overflows == 0);
        // Before the wall, behind it, beside it, and outside the beam.
        const std::array<Real, 16> spheres{-1, 0, 3, 0.125, -1, 0, 5, 0.125, 1, 0, 5, 0.125, 9, 0, 5, 0.125};
        std::array<std::uint32_t, 4> masks{7, 7, 7, 7};
        CHECK(mirrorcam_culler_spheres(culler.get(), spheres.data(), 0, 4, masks.data()) == MIRRORCAM_OK);
        CHECK(masks == std::array<std::uint32_t, 4>{1, 0, 1, 0});
        const std::array<Real, 12> boxes{-2, 0, 5, -1, 1, 6, 1, 0, 5, 2, 1, 6};
        CHECK(mirrorcam_culler_boxes(culler.get(), boxes.data(), 0, 2, masks.data()) == MIRRORCAM_OK);
        CHECK((masks[0] == 0 && masks[1] == 1));
    }
}

TEST_CASE("in C, a culler counts a pass whose wall is too finely carved to trace") {
    CLevel level = half_hidden_mirror();
    // Thousands of uneven triangles are in sight, and a plan traces about one thousand.
    const auto carving = [](double u, double v) {
        return glm::dvec3(4 * u, 4 * v, 0.01 * std::sin(900 * u * u + 700 * u * v));
    };
    level.set_mesh(Model().sheet(120, carving), moved({0, 0, 3}));
    level.placed.two_sided = 1;
    REQUIRE(level.plan() == MIRRORCAM_OK);
    CCuller culler;
    REQUIRE(culler.prepare(level) == MIRRORCAM_OK);
    CHECK(culler.overflows == 1);
}

TEST_CASE("in C, a culler that is too small, moved, never prepared or a planner gets an outcome") {
    CHECK((mirrorcam_culler_size(0) == 0 && mirrorcam_culler_size(3) == 0));
    CLevel level = half_hidden_mirror();
    const auto cull = [](const void* memory) {
        const std::array<Real, 4> sphere{1, 0, 5, 1};
        std::uint32_t mask = 7;
        const MirrorcamOutcome outcome =
            mirrorcam_culler_spheres(static_cast<const MirrorcamCuller*>(memory), sphere.data(), 0, 1, &mask);
        CHECK(mask == (outcome == MIRRORCAM_OK ? 1U : 0U));
        return outcome;
    };
    CCuller culler;
    CHECK(cull(culler.get()) == MIRRORCAM_INVALID_CULLER);
    CHECK(culler.prepare(level) == MIRRORCAM_NOT_COMPUTED);
    CHECK(culler.overflows == 0);
    REQUIRE(level.plan() == MIRRORCAM_OK);
    REQUIRE(mirrorcam_culler_prepare(culler.get(), culler.memory.size(), level.planner(), nullptr) == MIRRORCAM_OK);
    CHECK(cull(culler.get()) == MIRRORCAM_OK);
    CHECK(cull(CCuller(culler).get()) == MIRRORCAM_INVALID_CULLER);
    CHECK(cull(level.planner()) == MIRRORCAM_INVALID_CULLER);
    CHECK(cull(nullptr) == MIRRORCAM_INVALID_POINTER);
    CHECK(cull(&culler.memory[4]) == MIRRORCAM_INVALID_ALIGNMENT);
    CHECK(mirrorcam_culler_prepare(nullptr, culler.memory.size(), level.planner(), nullptr) ==
          MIRRORCAM_INVALID_POINTER);

    // The last frame's masks must not outlive a failure.
    CLevel stereo = half_hidden_mirror(2);
    REQUIRE(stereo.plan() == MIRRORCAM_OK);
    CHECK(culler.prepare(stereo) == MIRRORCAM_INVALID_MEMORY_SIZE);
    CHECK(cull(culler.get()) == MIRRORCAM_INVALID_CULLER);
}

TEST_CASE("in C, two facing mirrors have one pass in each bounce's mask, and the deeper is the other's child") {
    CLevel level(
        {c_rectangle(moved({0, 0, -2}), {2, 2}), c_rectangle(glm::scale(moved({0, 0, 2}), {-1, 1, -1}), {2, 2})});
    std::uint32_t mask = 7;
    CHECK(mirrorcam_bounce_mask(level.planner(), 1, &mask) == MIRRORCAM_NOT_COMPUTED);
    CHECK(mask == 0);
    REQUIRE(level.plan() == MIRRORCAM_OK);
    const auto mask_of = [&](auto function, auto argument) {
        CHECK(function(level.planner(), argument, &mask) == MIRRORCAM_OK);
        return mask;
    };
    // The deeper pass is drawn first.
    CHECK(mask_of(mirrorcam_bounce_mask, 1) == 2);
    CHECK(mask_of(mirrorcam_bounce_mask, 2) == 1);
    CHECK(mask_of(mirrorcam_bounce_mask, 3) == 0);
    CHECK(mask_of(mirrorcam_child_mask, 0U) == 0);
    CHECK(mask_of(mirrorcam_child_mask, 1U) == 1);
    CHECK(mask_of(mirrorcam_child_mask, MIRRORCAM_NONE) == 2);
    CHECK(mirrorcam_child_mask(level.planner(), 2, &mask) == MIRRORCAM_INVALID_INDEX);
    CHECK(mask == 0);
    CHECK(mirrorcam_child_mask(level.planner(), 0, nullptr) == MIRRORCAM_INVALID_POINTER);
    CHECK(mirrorcam_bounce_mask(level.planner(), 1, nullptr) == MIRRORCAM_INVALID_POINTER);
}
