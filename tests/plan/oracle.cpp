#include "rooms.hpp"

using namespace support;

namespace {

/// Seeded rooms for every kind of camera in every clip space. `vary` may change the room, the eyes and the budget.
template <class T, std::size_t Eyes, class Vary>
PlanFindings survey_rooms(std::uint64_t seed, int rooms_each, Vary vary) {
    Random random(seed);
    PlanFindings findings;
    for (const mc::ClipSpace clip : every_clip_space()) {
        for (const Kind kind : every_kind) {
            for (int i = 0; i < rooms_each; ++i) {
                Room<T> room = random_room<T>(random);
                auto eyes = random_eyes<T, Eyes>(random, room, kind, clip);
                mc::Budget budget = budget_of(32, 4, 16384);
                vary(room, eyes, budget, random);
                examine_plan(eyes, room, budget, 70, random, findings);
            }
        }
    }
    CHECK(findings.rays_by_bounce[4] > 20 * rooms_each);
    CHECK(findings.shared_rays > 100 * rooms_each);
    CHECK(findings.outside_screen_rect == 0);
    return findings;
}

constexpr auto as_it_is = [](auto&&...) {};

} // namespace

TEMPLATE_TEST_CASE("at every bounce, what a ray meets is drawn on the texel that the glass samples",
                   "[oracle][emulated]", float, double) {
    check_pixel_exact<TestType>(survey_rooms<TestType, 1>(50, 4, as_it_is), 15000);
}

TEMPLATE_TEST_CASE("the oracle agrees at every bounce for canted, asymmetric eyes", "[oracle][emulated]", float,
                   double) {
    check_pixel_exact<TestType>(survey_rooms<TestType, 2>(51, 2, as_it_is), 15000);
}

TEMPLATE_TEST_CASE("the oracle agrees for jittered eyes of two sizes, with margins, alignment and screen fits",
                   "[oracle]", float, double) {
    using T = TestType;
    const auto vary = [](Room<T>& room, std::array<mc::Camera<T>, 2>& eyes, mc::Budget&, Random& random) {
        eyes[1].size = {1600, 1200};
        for (auto& eye : eyes) eye.jitter = mc::Vec2<T>(random.in_square(0.5));
        for (auto& entry : room.entries) {
            entry.options.fit = random.index(3) == 0 ? mc::Fit::screen : mc::Fit::visible;
            entry.options.margin = random.coin() ? 0 : 5;
            entry.options.alignment = random.coin() ? 1 : 8;
        }
        room.entries[4].options = room.entries[3].options;
    };
    const PlanFindings findings = survey_rooms<T, 2>(52, 1, vary);
    check_pixel_exact<T>(findings, 7000);
}

TEMPLATE_TEST_CASE("a plan at a lowered resolution loses nothing and misplaces nothing", "[oracle]", float, double) {
    using T = TestType;
    const auto vary = [](Room<T>&, auto&, mc::Budget& budget, Random& random) {
        budget.atlas_size = {static_cast<unsigned>(random.uniform(300, 2000)),
                             static_cast<unsigned>(random.uniform(300, 2000))};
        budget.max_pixels = static_cast<std::uint64_t>(random.uniform(1e5, 3e6));
    };
    const PlanFindings findings = survey_rooms<T, 2>(53, 1, vary);
    check_resampled<T>(findings, 7000);
}

TEMPLATE_TEST_CASE("the oracle agrees when every mirror has options of its own", "[oracle]", float, double) {
    using T = TestType;
    const auto vary = [](Room<T>& room, auto&, mc::Budget&, Random& random) { vary_options(room, random); };
    const PlanFindings findings = survey_rooms<T, 2>(54, 2, vary);
    check_resampled<T>(findings, 15000);
}

TEMPLATE_TEST_CASE("the oracle agrees 32 bounces down a corridor", "[oracle][emulated]", float, double) {
    using T = TestType;
    Random random(55);
    PlanFindings findings;
    for (const mc::ClipSpace clip : every_clip_space()) {
        Room<T> room;
        room.placement = random.pose(14);
        room.add(rectangle_pane(moved({0, 0, -1}), {12, 12}));
        room.add(rectangle_pane(facing({0, 0, 1}, glm::dvec3(0, 0, -1) + random.in_ball(0.001)), {12, 12}));
        const glm::dmat4 pose = room.placement * aimed(random.in_ball(0.5), {0, 0, -8});
        const std::array eyes{camera_of<T>(pose, wide_projection(clip), clip)};
        CHECK(examine_plan(eyes, room, budget_of(32, 32), 600, random, findings).size() == 32);
    }
    CHECK(findings.rays_by_bounce[32] > 20);
    check_pixel_exact<T>(findings, 10000);
}

TEST_CASE("the walk notices a plan that was made for other eyes or other mirrors", "[oracle]") {
    Random random(56);
    Room<double> room;
    room.add(rectangle_pane(moved({0, 0, -2}), {3, 3}));
    room.add(rectangle_pane(facing({0, 0, 2}, {0, 0, -1}), {6, 6}));
    const auto findings_for = [&](const Entries<double>& entries) {
        PlanFindings findings;
        const auto plan = planned(entries).plan;
        PlanWalk<double, 1>(room, plan, 2, findings).cast({patch_camera<double>()}, 100, random);
        return findings;
    };
    check_pixel_exact<double>(findings_for(room.entries), 50);
    CHECK(findings_for({room.entries[0]}).missing_views > 0);
    CHECK(findings_for({room.entries[0], {rectangle_at<double>(facing({0, 0, 2.01}, {0, 0, -1}), {6, 6})}}).misplaced >
          0.1);
}

TEMPLATE_TEST_CASE("walls of any shape and slant cost no pixel, at any bounce", "[oracle][walls]", float, double) {
    using T = TestType;
    const auto vary = [](Room<T>& room, auto& eyes, mc::Budget&, Random& random) {
        scatter_walls(room, random);
        for (auto& eye : eyes) eye.jitter = mc::Vec2<T>(random.in_square(0.5));
    };
    for (const PlanFindings& findings : {survey_rooms<T, 1>(56, 4, vary), survey_rooms<T, 2>(57, 2, vary)}) {
        check_pixel_exact<T>(findings, 10000);
        CHECK(findings.stopped_rays > 2000);
    }
}

TEMPLATE_TEST_CASE("walls cost no pixel with any fit, margin or resolution", "[oracle][walls]", float, double) {
    using T = TestType;
    const auto vary = [](Room<T>& room, auto&, mc::Budget& budget, Random& random) {
        scatter_walls(room, random);
        vary_options(room, random);
        if (random.coin()) budget.max_pixels = 1000000;
    };
    const PlanFindings findings = survey_rooms<T, 2>(58, 2, vary);
    check_nothing_lost(findings, 10000);
    CHECK(findings.clamped <= 0.5 + texel_tolerance<T>);
    CHECK(findings.stopped_rays > 2000);
}
