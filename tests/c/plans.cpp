#include "c_scenes.hpp"

#include <numeric>

using namespace support;

namespace {

/// Follows one eye's sightlines through a C plan, as its shaders would.
struct CWalk {
    const Room<Real>& room;
    CLevel& level;
    mc::ClipSpace clip;
    std::size_t eye;
    PlanFindings& findings;

    void follow(const Sightline& line, std::uint32_t parent, int bounces) const {
        double to_wall = line.to;
        for (const Pane& wall : room.walls) {
            if (const auto stopped = bounce(line, wall)) to_wall = std::min<double>(to_wall, stopped->met_after);
        }
        for (std::uint32_t mirror = 0; mirror < room.panes.size() && bounces <= level.scene.max_bounces; ++mirror) {
            const auto next = next_bounce(line, room.panes[mirror]);
            if (!next || next->met_after > to_wall) continue;
            const std::uint32_t index = level.find(mirror, parent);
            if (index == MIRRORCAM_NONE) {
                ++findings.missing_views;
                continue;
            }
            const CPass pass = level.pass(index);
            REQUIRE((pass.parent == parent && pass.bounces == bounces && (pass.view_mask >> eye & 1U) == 1));
            REQUIRE(std::count(pass.mirrors, pass.mirrors + pass.mirror_count, mirror) == 1);
            examine(view_in(pass.views[eye], clip), volume_in(pass), *next, findings);
            ++findings.rays_by_bounce[static_cast<std::size_t>(bounces)];
            follow(*next, index, bounces + 1);
        }
    }
};

template <std::size_t Eyes>
void trace_level(mc::ClipSpace clip, Random& random, PlanFindings& findings) {
    Room<Real> room = random_room<Real>(random);
    scatter_walls(room, random);
    const auto eyes = random_eyes<Real, Eyes>(random, room, Kind::off_centre, clip);
    CLevel level({}, std::vector<MirrorcamCamera>(Eyes));
    std::transform(eyes.begin(), eyes.end(), level.eyes.begin(), c_camera);
    for (const Pane& pane : room.panes) level.mirrors.push_back(c_mirror(pane));
    for (const Pane& wall : room.walls) level.add_wall(wall.world);
    level.scene.max_passes = 32;
    level.scene.max_bounces = 2;
    level.scene.atlas_size[0] = level.scene.atlas_size[1] = 16384;
    REQUIRE(level.plan() == MIRRORCAM_OK);
    for (std::size_t eye = 0; eye < Eyes; ++eye) {
        const CWalk walk{room, level, clip, eye, findings};
        for (int ray = 0; ray < 70; ++ray)
            walk.follow(sightline_through(eyes[eye], pixel_toward(eyes[eye], Pane{}, random)), MIRRORCAM_NONE, 1);
    }
}

/// Squares of 100, 300 and 200 pixels, in planes of their own.
std::vector<MirrorcamMirror> c_patches() {
    return {c_patch(50, 50, 100, 2), c_patch(600, 100, 300, 9), c_patch(100, 600, 200, 4)};
}

using Fates = std::vector<MirrorcamOutcome>;

} // namespace

TEST_CASE("through C, a plan among walls is right at every bounce, for one eye and for two", "[oracle][emulated]") {
    Random random(172);
    PlanFindings findings;
    for (const mc::ClipSpace clip : every_clip_space()) {
        trace_level<1>(clip, random, findings);
        trace_level<2>(clip, random, findings);
    }
    CHECK(findings.rays_by_bounce[2] > 50);
    check_pixel_exact<Real>(findings, 400);
}

TEST_CASE("through C, each limit of the budget does what it does by hand") {
    CLevel level(c_patches());
    SECTION("none") {
        CHECK(level.planned_pass(1).resolution_scale == 1);
        CHECK(level.summary.pass_count == 3);
        CHECK(level.summary.pixels == 140000);
        CHECK(level.summary.invalid_occluder == MIRRORCAM_NONE);
    }
    SECTION("passes and priority") {
        level.scene.max_passes = 1;
        level.mirrors[0].priority = 10;
        REQUIRE(level.plan() == MIRRORCAM_OK);
        CHECK(level.outcomes == Fates{MIRRORCAM_OK, MIRRORCAM_OVER_PASS_BUDGET, MIRRORCAM_OVER_PASS_BUDGET});
        CHECK(level.summary.over_pass_budget == 2);
    }
    SECTION("zeros") {
        (GENERATE(true, false) ? level.scene.max_passes : level.scene.max_bounces) = 0;
        REQUIRE(level.plan() == MIRRORCAM_OK);
        CHECK(level.summary.pass_count == 0);
    }
    SECTION("area") {
        level.scene.min_screen_area = 20000;
        level.mirrors[2].size[0] = 0;
        REQUIRE(level.plan() == MIRRORCAM_OK);
        CHECK(level.outcomes == Fates{MIRRORCAM_TOO_SMALL, MIRRORCAM_OK, MIRRORCAM_INVALID_MIRROR});
        CHECK((level.summary.too_small == 1 && level.summary.invalid == 1));
    }
    SECTION("pixels") {
        level.scene.max_pixels = 35000;
        CHECK(level.planned_pass(1).viewport[2] == 150);
        CHECK(level.summary.resolution_scale == 0.5F);
        level.scene.after_cut = 1;
        level.mirrors[0].min_resolution_scale = 1;
        CHECK(level.planned_pass(0).viewport[2] == 100);
        level.scene.min_resolution_scale = 1;
        REQUIRE(level.plan() == MIRRORCAM_OK);
        CHECK(level.summary.over_pixel_budget == 2);
    }
    SECTION("targets") {
        level.scene.atlas_size[1] = 512;
        CHECK(glm::make_vec2(level.planned_pass(0).views[0].target_size) == glm::uvec2(4096, 512));
        level.scene.targets = MIRRORCAM_TARGETS_TEXTURES;
        CHECK(glm::make_vec2(level.planned_pass(0).views[0].target_size) == glm::uvec2(128, 128));
        CHECK(level.pass(0).layer + level.pass(1).layer + level.pass(2).layer == 3);
    }
    SECTION("sharing") {
        level.mirrors = {c_patch(50, 50, 100, 2), c_patch(200, 50, 100, 2)};
        CHECK(level.planned_pass(0).mirror_count == 2);
        level.scene.after_cut = 1;
        level.scene.pass_overhead = 0;
        CHECK(level.planned_pass(0).mirror_count == 1);
    }
    SECTION("walls") {
        level.add_wall(glm::scale(moved({0, 0, -1}), {2, 2, 1}));
        level.add_wall(moved({1e100, 0, 0}));
        REQUIRE(level.plan() == MIRRORCAM_OK);
        CHECK(level.outcomes == Fates{MIRRORCAM_OK, MIRRORCAM_OCCLUDED, MIRRORCAM_OK});
        CHECK(level.summary.invalid_occluder == 1);
        CHECK(level.find(1) == MIRRORCAM_NONE);
    }
}

TEST_CASE("through C, 900 tiles share one pass, whose list of mirrors lasts through a latch") {
    std::vector<MirrorcamMirror> tiles{c_patch(800, 800, 100, 2)};
    for (int tile = 0; tile < 900; ++tile) tiles.push_back(c_patch(100 + tile % 30 * 10, 100 + tile / 30 * 10, 10, 4));
    CLevel level(tiles);
    level.scene.latch_margin = 8;
    const CPass shared = level.planned_pass(1);
    const CPass single = level.pass(level.find(0));
    REQUIRE(mirrorcam_latch(level.planner(), level.eyes.data()) == MIRRORCAM_OK);
    CHECK(level.summary.pass_count == 2);
    std::vector<std::uint32_t> expected(900);
    std::iota(expected.begin(), expected.end(), 1U);
    CHECK(std::vector(shared.mirrors, shared.mirrors + shared.mirror_count) == expected);
    CHECK((single.mirror_count == 1 && single.mirrors[0] == 0));
}

TEST_CASE("through C, a mirror limits what is seen in it") {
    CLevel level({c_rectangle(moved({0, 0, -2}), {2, 2}), c_rectangle(facing({0, 0, 2}, {0, 0, -1}), {2, 2})});
    level.scene.after_cut = 1;
    const auto pass_count = [&level] { return level.plan() == MIRRORCAM_OK ? level.summary.pass_count : 0; };
    CHECK(pass_count() == 2);
    CHECK(level.summary.over_bounce_budget == 1);
    level.scene.max_bounces = 5;
    CHECK(pass_count() == 5);
    level.mirrors[1].max_bounces = 3;
    CHECK(pass_count() == 3);
    level.mirrors[0].shows = 1;
    CHECK(pass_count() == 3);
    level.mirrors[1].tags = 2;
    CHECK(pass_count() == 1);
}

TEST_CASE("through C, a planner remembers the last frame until a cut") {
    CLevel level(c_patches());
    SECTION("ids") {
        level.mirrors[0].id = 0;
        const std::uint64_t id = level.planned_pass(0).id;
        std::swap(level.mirrors[0], level.mirrors[2]);
        CHECK(level.planned_pass(2).id == id);
    }
    SECTION("fades") {
        level.scene.max_passes = 2;
        REQUIRE(level.plan() == MIRRORCAM_OK);
        level.scene.max_passes = 3;
        const CPass fading = level.planned_pass(0);
        CHECK(fading.weight == 0.25F);
        CHECK(fading.views[0].pass_uniforms.weight == 0.25F);
        level.scene.after_cut = 1;
        CHECK(level.planned_pass(0).weight == 1);
    }
    SECTION("kept pictures") {
        level.mirrors[0].redraw_interval = 4;
        std::vector<MirrorcamRedraw> redraws(9);
        for (MirrorcamRedraw& redraw : redraws) redraw = level.planned_pass(0).redraw;
        CHECK(std::count(redraws.begin() + 1, redraws.end(), MIRRORCAM_REDRAW_SKIP) == 6);
    }
    SECTION("late poses") {
        level.scene.latch_margin = 8;
        REQUIRE(level.plan() == MIRRORCAM_OK);
        MirrorcamCamera late = c_camera();
        late.world[12] = Real(0.004);
        REQUIRE(mirrorcam_latch(level.planner(), &late) == MIRRORCAM_OK);
        late.world[12] = 1;
        CHECK(mirrorcam_latch(level.planner(), &late) == MIRRORCAM_PAST_LATCH_MARGIN);
        const CPass pass = level.pass(level.find(0), std::array<Real, 3>{0, 3, 0}.data());
        CHECK(apart(glm::make_vec3(pass.views[0].uniforms.eye), {0.004, -3, -4}) < 1e-5);
    }
}
