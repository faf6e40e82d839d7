#include "c_scenes.hpp"

using namespace support;

namespace {

/// An engine's visibility that refuses one mirror in the main pass, and notes what it was asked.
struct Rooms {
    std::uint32_t hidden = MIRRORCAM_NONE;
    std::vector<MirrorcamVisibilityQuery> asked;

    static std::int32_t answer(const MirrorcamVisibilityQuery* query, void* user) {
        Rooms& rooms = *static_cast<Rooms*>(user);
        rooms.asked.push_back(*query);
        return query->seen_in == MIRRORCAM_NONE && query->mirror == rooms.hidden ? 0 : 1;
    }

    [[nodiscard]] MirrorcamVisibilityQuery first_about(std::uint32_t mirror, std::uint32_t seen_in) const {
        const auto found = std::find_if(asked.begin(), asked.end(), [&](const MirrorcamVisibilityQuery& query) {
            return query.mirror == mirror && query.seen_in == seen_in;
        });
        REQUIRE(found != asked.end());
        return *found;
    }
};

} // namespace

TEST_CASE("in C, a mirror that the filter refuses is occluded, for one eye and for two") {
    for (const std::size_t eyes : {1U, 2U}) {
        CLevel level({c_patch(100, 100, 100, 2), c_patch(600, 600, 100, 3)}, std::vector(eyes, c_camera()));
        Rooms rooms{1, {}};
        level.scene.filter = Rooms::answer;
        level.scene.filter_user = &rooms;
        REQUIRE(level.plan() == MIRRORCAM_OK);
        CHECK(level.outcomes == std::vector<MirrorcamOutcome>{MIRRORCAM_OK, MIRRORCAM_OCCLUDED});
        level.scene.filter = nullptr;
        REQUIRE(level.plan() == MIRRORCAM_OK);
        CHECK(level.summary.pass_count == 2);
    }
}

TEST_CASE("in C, the filter is asked from the camera, and then from just past a portal's exit") {
    // The exit is at x = 20 and faces +Z, toward a mirror that faces it.
    CLevel level({c_rectangle(glm::dmat4(1), {2, 2}), c_rectangle(glm::scale(moved({20, 0, 3}), {-1, 1, -1}), {1, 1})},
                 {c_camera(square_camera<Real>(moved({0, 0, 2})))});
    level.mirrors[0].kind = MIRRORCAM_KIND_PORTAL;
    write_matrix(moved({20, 0, 0}), level.mirrors[0].exit_world);
    Rooms rooms;
    level.scene.filter = Rooms::answer;
    level.scene.filter_user = &rooms;
    const CPass pass = level.planned_pass(0);

    const MirrorcamVisibilityQuery direct = rooms.first_about(0, MIRRORCAM_NONE);
    CHECK(direct.pass_id == MIRRORCAM_NO_ID);
    CHECK(direct.bounces == 1);
    CHECK(apart(glm::make_vec3(direct.origin), {0, 0, 2}) == 0);

    const MirrorcamVisibilityQuery beyond = rooms.first_about(1, 0);
    CHECK(beyond.pass_id == pass.id);
    CHECK(beyond.bounces == 2);
    CHECK(apart(glm::make_vec3(beyond.origin), {20, 0, 2.0 / 1024}) < 1e-3);
}

TEST_CASE("in C, each mirror of a shared pass has a visibility origin before its own middle") {
    // The second eye is behind the glass, and the third mirror is in a pass of its own.
    CLevel level({c_rectangle(moved({-0.75, 0, -4}), {1, 1}), c_rectangle(moved({0.75, 0, -4}), {1, 1}),
                  c_rectangle(moved({0, 2, -5}), {1, 1})},
                 {c_camera(), c_camera(square_camera<Real>(moved({0, 0, -9})))});
    std::array<Real, 3> point{};
    const auto ask = [&](std::uint32_t pass, std::uint32_t eye, std::uint32_t mirror) {
        return mirrorcam_visibility_origin(level.planner(), pass, eye, mirror, point.data());
    };
    CHECK(ask(0, 0, 0) == MIRRORCAM_NOT_COMPUTED);
    REQUIRE(level.planned_pass(0).mirror_count == 2);
    const std::uint32_t shared = level.find(0);
    for (const std::uint32_t mirror : {0U, 1U}) {
        REQUIRE(ask(shared, 0, mirror) == MIRRORCAM_OK);
        CHECK(apart(glm::make_vec3(point.data()), {1.5 * mirror - 0.75, 0, -4 + std::hypot(0.75, 4) / 1024}) < 1e-4);
    }
    CHECK(ask(shared, 1, 0) == MIRRORCAM_BEHIND_MIRROR);
    CHECK(point == std::array<Real, 3>{});
    CHECK(ask(shared, 2, 0) == MIRRORCAM_INVALID_INDEX);
    CHECK(ask(shared, 0, 2) == MIRRORCAM_INVALID_INDEX);
    CHECK(ask(shared, 0, MIRRORCAM_NONE) == MIRRORCAM_INVALID_INDEX);
    CHECK(ask(MIRRORCAM_NONE, 0, 0) == MIRRORCAM_INVALID_INDEX);
    CHECK(mirrorcam_visibility_origin(level.planner(), shared, 0, 0, nullptr) == MIRRORCAM_INVALID_POINTER);
}
