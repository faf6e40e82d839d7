#include "c_scenes.hpp"

using namespace support;

namespace {

using CPoint = std::array<Real, 3>;

/// 1.2 x 2.2, facing +Z, with its exit at (10, 0, 0).
MirrorcamMirror c_door(double z = 0) {
    MirrorcamMirror door = c_rectangle(moved({0, 0, z}), {1.2, 2.2});
    door.kind = MIRRORCAM_KIND_PORTAL;
    write_matrix(moved({10, 0, 0}), door.exit_world);
    return door;
}

/// Where the portal's pass is drawn from, for an eye that looks along -Z.
glm::dvec3 eye_behind(const MirrorcamMirror& portal, const glm::dvec3& eye) {
    MirrorcamCamera camera = c_camera();
    write_matrix(moved(eye), camera.world);
    const MirrorcamView view = c_view(camera, portal);
    REQUIRE(view.outcome == MIRRORCAM_OK);
    return glm::make_vec3(view.world + 12);
}

bool is_left_out(CLevel& level, std::uint32_t pass, std::uint32_t mirror) {
    std::int32_t answer = 2;
    REQUIRE(mirrorcam_leaves_out(level.planner(), pass, mirror, &answer) == MIRRORCAM_OK);
    REQUIRE((answer == 0 || answer == 1));
    return answer == 1;
}

} // namespace

TEST_CASE("through C, a portal turns about the middle of its glass, and about its up") {
    MirrorcamMirror portal = c_door();
    SECTION("away from the pivot") {
        std::copy_n(CPoint{Real(0.4), 1, Real(0.02)}.data(), 3,
                    GENERATE(true, false) ? portal.center : portal.placement + 12);
        CHECK(apart(eye_behind(portal, {0.4, 1, 2.02}), {10.4, 1, -1.98}) < 1e-5);
    }
    SECTION("about Y") {
        CHECK(apart(eye_behind(portal, {0.25, 0.5, 2}), {9.75, 0.5, -2}) < 1e-5);
    }
    SECTION("about X") {
        std::copy_n(CPoint{3, 0, 0}.data(), 3, portal.up);
        CHECK(apart(eye_behind(portal, {0.25, 0.5, 2}), {10.25, -0.5, -2}) < 1e-5);
    }
    SECTION("about no number") {
        portal.up[2] = NAN;
        CHECK(c_view(c_camera(), portal).outcome == MIRRORCAM_INVALID_EXIT);
    }
}

TEST_CASE("through C, a portal to other glass comes out of its middle, unscaled") {
    // It faces +X, with its middle at (20, 3, 0). Its own kind and exit do not matter.
    MirrorcamMirror other = c_door();
    write_matrix(glm::dmat4(glm::dmat4x3(0, 0, -3, 0, 3, 0, 3, 0, 0, 20, 0, 0)), other.world);
    other.center[1] = 1;
    MirrorcamMirror portal = c_door();
    portal.exit_mirror = &other;
    other.exit_mirror = &portal;
    CHECK(apart(eye_behind(portal, {0.25, 0.5, 2}), {18, 3.5, 0.25}) < 1e-5);

    // A pair: a step in at one end, and back, ends where it began.
    auto there = sized<MirrorcamCrossing>();
    auto back = sized<MirrorcamCrossing>();
    REQUIRE(mirrorcam_crossing(&portal, CPoint{0, 0, 1}.data(), CPoint{0, 0, -1}.data(), &there) == MIRRORCAM_OK);
    REQUIRE(mirrorcam_crossing(&other, CPoint{21, 3, 0}.data(), CPoint{19, 3, 0}.data(), &back) == MIRRORCAM_OK);
    CHECK(difference(glm::make_mat4(back.exit_from_entry) * glm::make_mat4(there.exit_from_entry), mc::Mat4<Real>(1)) <
          1e-5);

    other.size[0] = 0;
    CHECK(c_view(c_camera(), portal).outcome == MIRRORCAM_INVALID_EXIT);
    other.shape = 5;
    CHECK(c_view(c_camera(), portal).outcome == MIRRORCAM_INVALID_CONSTANT);
    // Only a portal's exit is read.
    portal.kind = MIRRORCAM_KIND_MIRROR;
    CHECK(apart(eye_behind(portal, {0, 0, 2}), {0, 0, -2}) < 1e-5);
}

TEST_CASE("through C, a door that moves onto a still eye is crossed once, and one that keeps its distance never") {
    const auto crossings = [](double door_speed, double eye_start, double eye_speed) {
        int count = 0;
        for (int frame = 0; frame < 60; ++frame) {
            const auto eye = [&](int at) { return CPoint{0, 0, static_cast<Real>(eye_start + eye_speed * at / 60)}; };
            const MirrorcamMirror before = c_door(door_speed * frame / 60);
            const MirrorcamMirror now = c_door(door_speed * (frame + 1) / 60);
            auto step = sized<MirrorcamCrossing>();
            if (mirrorcam_moving_crossing(&before, &now, eye(frame).data(), eye(frame + 1).data(), &step) ==
                MIRRORCAM_NO_HIT)
                continue;
            ++count;
            // After 16 frames the door is 0.0233 past the eye.
            const auto arrival = glm::make_mat4(step.exit_from_entry) * mc::Vec4<Real>(0, 0, eye(frame + 1)[2], 1);
            CHECK(apart(arrival, {10, 0, 32.0 / 60 - 0.51}) < 1e-5);
        }
        return count;
    };
    CHECK(crossings(2, 0.51, 0) == 1);
    CHECK(crossings(-20, 0.2, -20) == 0);
    CHECK(crossings(-20, -0.2, -20) == 0);
}

TEST_CASE("through C, a crate is cut only if it came in by the front") {
    const MirrorcamMirror door = c_door();
    const auto radius = Real(0.9);
    const CPoint behind{0, 0, Real(-0.7)};
    auto state = sized<MirrorcamCrossing>();
    const auto move_to = [&](const CPoint& center) {
        return mirrorcam_sphere_crossing_after(&door, center.data(), radius, &state, &state);
    };
    // A struct that has only been zeroed is no earlier crossing.
    CHECK(move_to(behind) == MIRRORCAM_NO_HIT);
    CHECK(move_to({1, 0, Real(0.5)}) == MIRRORCAM_NO_HIT);
    CHECK(move_to(behind) == MIRRORCAM_NO_HIT);
    CHECK(move_to({0, 0, Real(0.5)}) == MIRRORCAM_OK);
    CHECK(move_to(behind) == MIRRORCAM_OK);
    CHECK(apart(glm::make_mat4(state.exit_from_entry) * mc::Vec4<Real>(0, 0, behind[2], 1), {10, 0, 0.7}) < 1e-5);

    auto other = sized<MirrorcamCrossing>();
    CHECK(mirrorcam_sphere_crossing_after(&door, behind.data(), radius, &state, &other) == MIRRORCAM_OK);
    CHECK(mirrorcam_sphere_crossing_after(&door, behind.data(), radius, nullptr, &other) == MIRRORCAM_NO_HIT);
    CHECK(mirrorcam_sphere_crossing(&door, behind.data(), radius, &other) == MIRRORCAM_NO_HIT);

    SECTION("until it is through") {
        CHECK(move_to({0, 0, -1}) == MIRRORCAM_NO_HIT);
    }
    SECTION("or its last answer is spoilt") {
        state.entry_plane[0] = NAN;
        CHECK(move_to(behind) == MIRRORCAM_INVALID_ARGUMENT);
    }
    CHECK(move_to(behind) == MIRRORCAM_NO_HIT);
}

TEST_CASE("through C, a pass leaves out its own mirror, or the glass at its portal's exit") {
    CLevel level({c_door(-3), c_rectangle(moved({10, 0, 0}), {1.2, 2.2}), c_patch(50, 50, 100, 2)});
    if (GENERATE(true, false)) level.mirrors[0].exit_mirror = &level.mirrors[1];
    REQUIRE(level.plan() == MIRRORCAM_OK);
    for (std::uint32_t mirror = 0; mirror < 3; ++mirror) {
        CHECK(is_left_out(level, level.find(0), mirror) == (mirror == 1));
        CHECK(is_left_out(level, level.find(2), mirror) == (mirror == 2));
        CHECK(!is_left_out(level, MIRRORCAM_NONE, mirror));
    }
}
