#include "rooms.hpp"

using namespace support;
using mc::Outcome;

namespace {

/// Whether the block puts a point outside the clip volume by both of its matrices, and by its clip distance.
bool clips_away(const mc::MirrorUniforms& block, const glm::vec4& point) {
    const glm::vec4 clip = glm::mat4(block.view_projection) * point;
    const glm::vec4 plain = glm::mat4(block.plain_view_projection) * point;
    return clip.x > clip.w && plain.x > plain.w && glm::dot(glm::vec4(block.clip_plane), point) < 0;
}

} // namespace

TEMPLATE_TEST_CASE("each eye is reflected from its own pose", "[stereo]", float, double) {
    using T = TestType;
    const std::array eyes{square_camera<T>(aimed({-0.032, 0, 2}, {-0.782, 0, 1})),
                          square_camera<T>(aimed({0.032, 0.01, 2.02}, {0.782, 0.01, 1.02}))};
    const auto frame = planned(eyes, Entries<T>{{wall_mirror<T>()}});
    const auto& pass = frame.of(0);
    REQUIRE(pass.view_mask == 3);
    CHECK(apart(pass.views[0]->world[3], {-0.032, 0, -2}) < slack<T>);
    CHECK(apart(pass.views[1]->world[3], {0.032, 0.01, -2.02}) < slack<T>);
    CHECK(apart(-pass.views[0]->world[2], {-0.6, 0, 0.8}) < slack<T>);
    CHECK(apart(-pass.views[1]->world[2], {0.6, 0, 0.8}) < slack<T>);
}

TEMPLATE_TEST_CASE("both eyes get one viewport, as large as the larger needs, and each its own scissor", "[stereo]",
                   float, double) {
    using T = TestType;
    // The second eye has the glass 250 pixels farther right, and half of it off screen.
    const std::array eyes{patch_camera<T>(), square_camera<T>(moved({-1, 0, 0}))};
    const auto frame = planned(eyes, Entries<T>{patch<T>({650, 100, 200, 300}, 2)});
    const auto& pass = frame.of(0);
    CHECK(extent(pass.viewport) == glm::ivec2(200, 300));
    CHECK(parts(pass.views[0]->viewport) == parts(pass.viewport));
    CHECK(parts(pass.views[1]->viewport) == parts(pass.viewport));
    CHECK(extent(pass.views[0]->scissor) == glm::ivec2(200, 300));
    CHECK(extent(pass.views[1]->scissor) == glm::ivec2(100, 300));
    CHECK(frame.plan.pixels() == 2 * 200 * 300);
}

TEMPLATE_TEST_CASE("an eye that does not see a mirror is masked out, and its block clips everything", "[stereo]", float,
                   double) {
    using T = TestType;
    const std::size_t seeing = GENERATE(0U, 1U);
    const double x = seeing == 0 ? -1 : 1;
    const auto frame = planned(headset<T>({0, 0, 0}), Entries<T>{{rectangle_at<T>(moved({2 * x, 0, -2}), {0.4, 0.4})}});
    const auto& pass = frame.of(0);
    CHECK(frame.outcomes[0] == Outcome::ok);
    CHECK(pass.view_mask == 1U << seeing);
    CHECK(pass.views[1 - seeing].outcome() == Outcome::out_of_view);
    CHECK(frame.plan.pixels() == static_cast<unsigned>(pass.viewport.width * pass.viewport.height));

    const glm::vec4 reflected(4 * x, 0, 0, 1);
    CHECK(mc::cull_volume(pass).contains(mc::Vec3<T>(reflected)));
    CHECK(!clips_away(mc::uniform_block(pass.views[seeing]), reflected));
    CHECK(clips_away(mc::uniform_block(pass.views[1 - seeing]), reflected));
}

TEMPLATE_TEST_CASE("a mirror races by the eye that sees most of it", "[stereo]", float, double) {
    using T = TestType;
    const Entries<T> entries{{rectangle_at<T>(moved({0, 0, -2.01}), {0.35, 0.35})},
                             {rectangle_at<T>(moved({GENERATE(-2, 2), 0, -2}), {0.4, 0.4})}};
    CHECK(planned(headset<T>({0, 0, 0}), entries, budget_of(1, 1)).shown() == Indices{1});
}

TEMPLATE_TEST_CASE("eyes on either side of a two-sided mirror each see their own side", "[stereo]", float, double) {
    using T = TestType;
    Random random(90);
    Room<T> room;
    room.add({facing({0, 0, -0.5}, {1, 0, 0}), rectangle_pane({}, {0.7, 0.5}).outline, true});
    room.add(rectangle_pane(moved({0, 0, -3}), {6, 6}));
    PlanFindings findings;
    const auto plan = examine_plan(headset<T>({0, 0, 0}), room, budget_of(8, 2), 500, random, findings);
    const auto& pass = plan[plan.find(std::nullopt, 0).value()];
    REQUIRE(pass.view_mask == 3);
    CHECK(apart(pass.views[0]->glass_plane.normal, {-1, 0, 0}) < slack<T>);
    CHECK(apart(pass.views[1]->glass_plane.normal, {1, 0, 0}) < slack<T>);
    CHECK(findings.rays_by_bounce[2] > 100);
    check_pixel_exact<T>(findings, 500);

    room.entries[0].mirror = rectangle_at<T>(room.panes[0].world, {0.7, 0.5});
    const auto one_sided = planned(headset<T>({0, 0, 0}), room.entries);
    CHECK(one_sided.of(0).view_mask == 2);
    CHECK(one_sided.of(0).views[0].outcome() == Outcome::behind_mirror);
}

TEMPLATE_TEST_CASE("one volume for two eyes keeps what only one of them sees, wherever they stand",
                   "[stereo][reported]", float, double) {
    using T = TestType;
    const glm::dmat4 head = GENERATE(glm::dmat4(1), moved({100, 0, 0}), Random(92).pose(100));
    auto eyes = headset<T>({0, 0, 0});
    for (auto& eye : eyes) eye.world = mc::Mat4<T>(head * glm::dmat4(eye.world));
    const auto frame = planned(eyes, Entries<T>{{mc::Mirror<T>::unbounded(mc::Mat4<T>(head * moved({0, 0, -2})))}});
    const auto& pass = frame.of(0);
    const auto at = [&head](double x, double z) { return mc::Vec3<T>(head * glm::dvec4(x, 0, z, 1)); };
    for (const std::size_t eye : {0U, 1U}) {
        // 10 ahead, an eye sees 11.54 to its own side and 7.50 to the other.
        const double side = eye == 0 ? -1 : 1;
        CHECK(mc::cull_volume(eyes).contains(at(11.5 * side, -10)));
        CHECK(!mc::cull_volume(eyes[1 - eye]).contains(at(11.5 * side, -10)));
        CHECK(!mc::cull_volume(eyes).contains(at(12 * side, -10)));
        // The same points as the mirror shows them.
        CHECK(mc::cull_volume(pass).contains(at(11.5 * side, 6)));
        CHECK(!mc::cull_volume(*pass.views[1 - eye]).contains(at(11.5 * side, 6)));
        CHECK(!mc::cull_volume(pass).contains(at(12 * side, 6)));
        // Close up, the eye's own place counts: 0.11 ahead it sees 0.159 aside, and a head's middle only 0.127.
        CHECK(mc::cull_volume(eyes).contains(at(0.155 * side, -0.11)));
    }
    CHECK(!mc::cull_volume(pass).contains(at(0, -2.1)));
    CHECK(mc::cull_volume(pass).contains(at(0, 95)));
    CHECK(!mc::cull_volume(pass).contains(at(0, 97)));
}

TEMPLATE_TEST_CASE("a pass's volume ends at the glass when its eyes see different mirrors of one wall", "[stereo]",
                   float, double) {
    using T = TestType;
    Random random(91);
    for (int i = 0; i < 20; ++i) {
        CAPTURE(i);
        Room<T> room;
        room.placement = random.pose(14);
        room.add(rectangle_pane(moved({-1.95, 0, -2}), {0.6, 3}));
        room.add(rectangle_pane(moved({-1.3, 0, -2}), {0.6, 1}));
        auto eyes = headset<T>({0, 0, 0});
        for (auto& eye : eyes) eye.world = mc::Mat4<T>(room.placement * glm::dmat4(eye.world));
        mc::Budget budget;
        budget.pass_overhead = 1e6;
        const auto frame = planned(eyes, room.entries, budget);
        REQUIRE(frame.plan.size() == 1);
        REQUIRE(frame.plan[0].view_mask == 3);
        // Half way from the reflected eyes to the glass.
        REQUIRE(!mc::cull_volume(frame.plan[0]).contains(mc::Vec3<T>(room.placement * glm::dvec4(-0.8, 0, -3, 1))));
    }
}

TEMPLATE_TEST_CASE(
    "coplanar mirrors do not share where the one viewport of both eyes would waste more than a pass costs", "[stereo]",
    float, double) {
    using T = TestType;
    // Only the left eye sees the first, about 140 x 950 pixels, and only the right eye the second, 140 x 25.
    const Entries<T> entries{{rectangle_at<T>(moved({-1.95, 0, -2}), {0.53, 3.8})},
                             {rectangle_at<T>(moved({1.95, 0, -2}), {0.53, 0.1})}};
    const auto frame = planned(headset<T>({0, 0, 0}), entries);
    CHECK(frame.plan.size() == 2);
    CHECK(frame.plan.pixels() < 140000);
}

TEMPLATE_TEST_CASE("the volume of an empty or damaged pass accepts everything, and says why", "[stereo]", float,
                   double) {
    using T = TestType;
    CHECK(mc::cull_volume(mc::Pass<T, 2>{}).outcome() == Outcome::not_computed);
    auto pass = planned(headset<T>({0, 0, 0}), corridor<T>()).of(0);
    pass.views[1]->world[3].x = std::numeric_limits<T>::quiet_NaN();
    CHECK(mc::cull_volume(pass).outcome() == Outcome::invalid_camera);
    CHECK(mc::cull_volume(pass).contains({0, 500, 0}));
}
