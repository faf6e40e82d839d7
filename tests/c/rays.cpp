#include "c_scenes.hpp"

using namespace support;

namespace {

/// A ray that meets the 2 x 2 mirror at its middle, after 2.5, and leaves along (0.6, 0, 0.8).
struct Shot {
    CLevel level{{c_rectangle(glm::dmat4(1), {2, 2})}};
    std::array<Real, 3> origin{-1.5, 0, 2};
    std::array<Real, 3> direction{3, 0, -4};
    std::array<MirrorcamLeg, 3> legs{};
    std::uint32_t count = 7;

    MirrorcamOutcome follow(const MirrorcamScene* scene, std::int32_t bounces = 2) {
        return mirrorcam_follow_ray(level.planner(), scene, origin.data(), direction.data(), bounces, legs.data(),
                                    &count);
    }
};

} // namespace

TEST_CASE("in C, a ray bounces off glass, and goes on without end") {
    Shot shot;
    REQUIRE(shot.level.plan() == MIRRORCAM_OK);
    REQUIRE(shot.follow(nullptr) == MIRRORCAM_OK);
    REQUIRE(shot.count == 2);
    CHECK(shot.legs[0].length == about(2.5));
    CHECK((shot.legs[0].mirror == 0 && shot.legs[0].occluder == MIRRORCAM_NONE));
    CHECK(apart(glm::make_vec3(shot.legs[1].origin), {0, 0, 0}) < 1e-6);
    CHECK(apart(glm::make_vec3(shot.legs[1].direction), {0.6, 0, 0.8}) < 1e-6);
    CHECK(shot.legs[1].length == (std::numeric_limits<Real>::max)());
    CHECK((shot.legs[1].mirror == MIRRORCAM_NONE && shot.legs[1].occluder == MIRRORCAM_NONE));
    CHECK(shot.level.find(0) == MIRRORCAM_NONE); // The plan is still there to be asked.

    shot.legs[1].mirror = 7;
    REQUIRE(shot.follow(nullptr, 0) == MIRRORCAM_OK);
    CHECK((shot.count == 1 && shot.legs[1].mirror == 7));
}

TEST_CASE("in C, a ray stops at a mesh that faces it, whose index follows the parallelograms'") {
    Shot shot;
    shot.level.add_wall(moved({50, 0, 0}));
    REQUIRE(shot.level.plan() == MIRRORCAM_OK);
    shot.level.set_mesh(Model().pane({4, 4, 0}, 3), facing({3, 0, 4}, {0, 0, -1}));
    CHECK(shot.follow(&shot.level.scene) == MIRRORCAM_OK);
    CHECK(shot.count == 2);
    CHECK(shot.legs[1].length == Approx(5));
    CHECK((shot.legs[1].mirror == MIRRORCAM_NONE && shot.legs[1].occluder == 1));
}

TEST_CASE("in C, a ray that cannot be followed has no legs, and an outcome that says why") {
    Shot shot;
    CHECK(shot.follow(nullptr) == MIRRORCAM_NOT_COMPUTED);
    CHECK(shot.count == 0);
    REQUIRE(shot.level.plan() == MIRRORCAM_OK);
    CHECK(shot.follow(nullptr, -1) == MIRRORCAM_INVALID_BUDGET);
    CHECK(shot.follow(nullptr, 33) == MIRRORCAM_INVALID_BUDGET);
    MirrorcamPlanner* planner = shot.level.planner();
    const Real* point = shot.origin.data();
    CHECK(mirrorcam_follow_ray(nullptr, nullptr, point, point, 1, shot.legs.data(), &shot.count) ==
          MIRRORCAM_INVALID_POINTER);
    CHECK(mirrorcam_follow_ray(planner, nullptr, nullptr, point, 1, shot.legs.data(), &shot.count) ==
          MIRRORCAM_INVALID_POINTER);
    CHECK(mirrorcam_follow_ray(planner, nullptr, point, nullptr, 1, shot.legs.data(), &shot.count) ==
          MIRRORCAM_INVALID_POINTER);
    CHECK(mirrorcam_follow_ray(planner, nullptr, point, point, 1, nullptr, &shot.count) == MIRRORCAM_INVALID_POINTER);
    CHECK(mirrorcam_follow_ray(planner, nullptr, point, point, 1, shot.legs.data(), nullptr) ==
          MIRRORCAM_INVALID_POINTER);
    for (const Real bad : {Real(0), std::numeric_limits<Real>::quiet_NaN()}) {
        shot.direction = {bad, 0, 0};
        CHECK(shot.follow(nullptr) == MIRRORCAM_INVALID_ARGUMENT);
        CHECK(shot.count == 0);
    }
}
