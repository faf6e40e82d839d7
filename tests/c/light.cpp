#include "c_scenes.hpp"
#include "support/beams.hpp"

using namespace support;

namespace {

using Legs = std::vector<MirrorcamLeg>;

std::int32_t keep_path(const MirrorcamLeg* legs, std::uint32_t count, void* paths) {
    static_cast<std::vector<Legs>*>(paths)->emplace_back(legs, legs + count);
    return 1;
}

} // namespace

TEST_CASE("in C, a lamp before two tiles makes a light of each") {
    CLevel level({c_rectangle(moved({-0.6, 0, -2}), {1, 1}), c_rectangle(moved({0.6, 0, -2}), {1, 2})});
    std::array<MirrorcamLightUniforms, 2> given{};
    REQUIRE(level.plan() == MIRRORCAM_OK);
    CHECK(mirrorcam_light_blocks(level.planner(), nullptr, given.data()) == MIRRORCAM_INVALID_ARGUMENT);
    REQUIRE(mirrorcam_plan_light(level.planner(), &level.scene, &level.summary) == MIRRORCAM_OK);
    REQUIRE(level.summary.pass_count == 2);
    CHECK(mirrorcam_light_blocks(level.planner(), nullptr, nullptr) == MIRRORCAM_INVALID_POINTER);
    const std::array<Real, 3> origin{0, 0, -1};
    REQUIRE(mirrorcam_light_blocks(level.planner(), origin.data(), given.data()) == MIRRORCAM_OK);
    CHECK(glm::make_vec4(given[0].position) == glm::vec4(0, 0, -3, 1));
    CHECK(given[0].parent == -1);
    CHECK(given[0].weight == 1);
    CHECK(given[0].rim_ends == 8);

    // The larger tile comes first. In the lamp's own plane, each patch is twice the size of its tile.
    mc::MirrorLightUniforms larger;
    std::memcpy(static_cast<void*>(&larger), given.data(), sizeof(larger));
    CHECK(back_to_glass(larger, {0.21F, 1.9F, 1}));
    CHECK_FALSE(back_to_glass(larger, {0.19F, 1.9F, 1}));

    CLevel stereo(level.mirrors, {c_camera(), c_camera()});
    REQUIRE(stereo.plan() == MIRRORCAM_OK);
    CHECK(mirrorcam_light_blocks(stereo.planner(), nullptr, given.data()) == MIRRORCAM_INVALID_EYE_COUNT);
    CHECK(mirrorcam_plan_light(stereo.planner(), &stereo.scene, &stereo.summary) == MIRRORCAM_INVALID_EYE_COUNT);
}

TEST_CASE("in C, paths are found in a scene that is given, or in the last one") {
    CLevel level({c_rectangle(glm::dmat4(1), {2, 2})});
    const std::array<Real, 3> from{-1, 0, 2};
    const std::array<Real, 3> to{5, 0, 6};
    std::vector<Legs> paths;
    const auto search = [&](const MirrorcamScene* scene, std::int32_t bounces = 2,
                            MirrorcamPathVisitor visit = keep_path) {
        paths.clear();
        return mirrorcam_for_each_path(level.planner(), scene, from.data(), to.data(), bounces, visit, &paths);
    };
    CHECK(search(nullptr) == MIRRORCAM_NOT_COMPUTED);
    REQUIRE(level.plan() == MIRRORCAM_OK);
    REQUIRE(search(nullptr) == MIRRORCAM_OK);
    REQUIRE(paths.size() == 2);
    REQUIRE(paths[1].size() == 2);
    CHECK(paths[1][0].mirror == 0);
    CHECK(paths[1][0].length == about(2.5));
    CHECK((paths[1][1].mirror == MIRRORCAM_NONE && paths[1][1].occluder == MIRRORCAM_NONE));
    CHECK(apart(glm::make_vec3(paths[1][1].origin), {0.5, 0, 0}) < 1e-6);
    CHECK(apart(glm::make_vec3(paths[1][1].direction), {0.6, 0, 0.8}) < 1e-6);
    std::uint32_t pass = 0;
    CHECK(mirrorcam_find_pass(level.planner(), MIRRORCAM_NONE, 0, &pass) == MIRRORCAM_OK);

    // A screen across the straight way, in a scene with no eyes.
    const std::array<Real, 9> wall{2, -1, 3.5, 2, -1, 4.5, 2, 1, 3.5};
    MirrorcamScene scene = level.scene;
    scene.eyes = nullptr;
    scene.eye_count = 0;
    scene.occluders = wall.data();
    scene.occluder_count = 1;
    REQUIRE(search(&scene) == MIRRORCAM_OK);
    REQUIRE(paths.size() == 1);
    CHECK(paths[0].size() == 2);
    CHECK(mirrorcam_find_pass(level.planner(), MIRRORCAM_NONE, 0, &pass) == MIRRORCAM_NOT_COMPUTED);

    const MirrorcamPathVisitor first_only = [](const MirrorcamLeg* legs, std::uint32_t count, void* kept) {
        return keep_path(legs, count, kept) - 1;
    };
    CHECK(search(&level.scene, 2, first_only) == MIRRORCAM_OK);
    CHECK(paths.size() == 1);
    CHECK(search(nullptr, 33) == MIRRORCAM_INVALID_BUDGET);
    CHECK(search(nullptr, 2, nullptr) == MIRRORCAM_INVALID_POINTER);
    CHECK(mirrorcam_for_each_path(level.planner(), nullptr, nullptr, to.data(), 1, keep_path, &paths) ==
          MIRRORCAM_INVALID_POINTER);
    scene.mirror_count = 9;
    CHECK(search(&scene) == MIRRORCAM_INVALID_MEMORY_SIZE);
    CHECK(search(nullptr) == MIRRORCAM_NOT_COMPUTED);
}
