#include "rooms.hpp"

using namespace support;
using mc::Outcome;

namespace {

/// Two squares of 200 pixels in one plane, `gap` pixels apart. Sharing wastes 199.5 x (gap + 0.5) pixels.
template <class T>
Entries<T> coplanar_pair(int gap) {
    return {patch<T>({50, 400, 200, 200}, 4), patch<T>({250 + gap, 400, 200, 200}, 4)};
}

/// Rows of 16 tiles in one plane, each 30 pixels square.
template <class T>
Entries<T> tiled_wall(int count) {
    Entries<T> entries;
    for (int i = 0; i < count; ++i) entries.push_back(patch<T>({i % 16 * 32, i / 16 * 32, 30, 30}, 4));
    return entries;
}

} // namespace

TEMPLATE_TEST_CASE("coplanar mirrors side by side share a pass", "[sharing]", float, double) {
    const auto frame = planned(coplanar_pair<TestType>(10), budget_of(1, 1));
    REQUIRE(frame.plan.size() == 1);
    CHECK(mirrors_of(frame.plan[0]) == Indices{0, 1});
    CHECK(extent(frame.plan[0].viewport) == glm::ivec2(410, 200));
    CHECK(frame.shown() == Indices{0, 1});
    CHECK(frame.outcomes == Outcomes(2, Outcome::ok));
}

TEMPLATE_TEST_CASE("coplanar mirrors share only while that wastes less than a pass costs", "[sharing]", float, double) {
    using T = TestType;
    mc::Budget budget;
    budget.pass_overhead = 20000;
    CHECK(planned(coplanar_pair<T>(98), budget).plan.size() == 1);
    CHECK(planned(coplanar_pair<T>(102), budget).plan.size() == 2);
    budget.pass_overhead = mc::unlimited<float>;
    CHECK(planned(coplanar_pair<T>(400), budget).plan.size() == 1);
    budget.pass_overhead = 0;
    CHECK(planned(coplanar_pair<T>(1), budget).plan.size() == 2);
    CHECK(planned(coplanar_pair<T>(-50), budget).plan.size() == 1);
}

TEMPLATE_TEST_CASE("the cost of sharing counts resolution, margins and the screen fit's whole viewport", "[sharing]",
                   float, double) {
    mc::Budget budget;
    budget.pass_overhead = 20000;
    const auto passes_with = [&budget](int gap, const mc::ViewOptions& options) {
        auto entries = coplanar_pair<TestType>(gap);
        for (auto& entry : entries) entry.options = options;
        return planned(entries, budget).plan.size();
    };
    mc::ViewOptions half;
    half.resolution_scale = 0.5F;
    CHECK(passes_with(390, half) == 1);
    CHECK(passes_with(410, half) == 2);
    // The margins take 80 pixels of the gap, and the pass is 280 high.
    mc::ViewOptions wide;
    wide.margin = 40;
    CHECK(passes_with(145, wide) == 1);
    CHECK(passes_with(155, wide) == 2);
    CHECK(passes_with(500, with_fit(mc::Fit::screen)) == 1);
}

TEMPLATE_TEST_CASE("mirrors that would move the picture by over a quarter of a texel do not share", "[sharing]", float,
                   double) {
    using T = TestType;
    const auto passes_with = [](const glm::dmat4& second) {
        return planned(Entries<T>{{rectangle_at<T>(moved({-0.5, 0, -4}), {1, 1})}, {rectangle_at<T>(second, {1, 1})}},
                       budget_of(8, 1))
            .plan.size();
    };
    // A step of s moves it by up to 2 s x 500 / 4 texels, and a tilt of a radians by 2 a x 500.
    CHECK(passes_with(moved({0.5, 0, -4.001})) == 2);
    CHECK(passes_with(moved({0.5, 0, -4.0007})) == 1);
    CHECK(passes_with(glm::rotate(moved({0.5, 0, -4}), 0.00025, {1, 0, 0})) == 2);
    CHECK(passes_with(glm::rotate(moved({0.5, 0, -4}), 0.00015, {1, 0, 0})) == 1);
    CHECK(passes_with(glm::rotate(moved({0.5, 0, -4}), 1.0, {0, 0, 1})) == 1);
}

TEMPLATE_TEST_CASE("tiles that an engine places on a turned wall share, despite its rounding", "[sharing]", float,
                   double) {
    using T = TestType;
    Random random(80);
    for (int i = 0; i < 200; ++i) {
        CAPTURE(i);
        const glm::dmat4 wall = random.pose(i % 2 == 0 ? 2 : 200);
        Entries<T> entries;
        for (int tile = 0; tile < 9; ++tile) {
            const glm::dmat4 local =
                glm::rotate(moved({tile % 3 - 1, tile / 3 - 1, 0}), random.uniform(0, 6), {0, 0, 1});
            entries.push_back({mc::Mirror<T>::rectangle(mc::Mat4<T>(wall) * mc::Mat4<T>(local), {1, 1})});
        }
        const auto frame = planned(std::array{square_camera<T>(wall * moved({0.3, 0.2, 5}))}, entries);
        REQUIRE(frame.plan.size() == 1);
        REQUIRE(frame.plan[0].mirrors.size() == 9);
    }
}

TEMPLATE_TEST_CASE("a two-sided mirror shares by its back", "[sharing]", float, double) {
    using T = TestType;
    const auto turned_away = rectangle_at<T>(facing({0.5, 0, -4}, {0, 0, -1}), {1, 1});
    Entries<T> entries{{rectangle_at<T>(moved({-0.5, 0, -4}), {1, 1})}, {turned_away}};
    CHECK(planned(entries).shown() == Indices{0});
    entries[1].mirror = turned_away.two_sided();
    const auto frame = planned(entries);
    REQUIRE(frame.plan.size() == 1);
    CHECK(mirrors_of(frame.plan[0]) == Indices{0, 1});
}

TEMPLATE_TEST_CASE("mirrors with different options, and windows, keep their own passes", "[sharing]", float, double) {
    std::array<mc::ViewOptions, 8> changed;
    changed[0].fit = mc::Fit::screen;
    changed[1].oblique_clip = false;
    changed[2].clip_offset = 0.1F;
    changed[3].max_distance = 50;
    changed[4].resolution_scale = 0.5F;
    changed[5].margin = 1;
    changed[6].alignment = 2;
    changed[7].target_size = {512, 512};
    auto entries = coplanar_pair<TestType>(0);
    for (const mc::ViewOptions& options : changed) {
        entries[0].options = {};
        entries[1].options = options;
        CHECK(planned(entries).plan.size() == 2);
        entries[0].options = options;
        CHECK(planned(entries).plan.size() == 1);
    }
    entries[0].options = entries[1].options = with_fit(mc::Fit::window);
    CHECK(planned(entries).plan.size() == 2);
}

TEMPLATE_TEST_CASE("sharing a pass does not squeeze mirrors into a target that each would fit alone", "[sharing]",
                   float, double) {
    auto entries = coplanar_pair<TestType>(0);
    for (auto& entry : entries) entry.options.target_size = {256, 256};
    const auto frame = planned(entries);
    CHECK(frame.plan.pixels() == 2 * 200 * 200);
}

TEMPLATE_TEST_CASE("a shared pass races, and meets the least screen area, with all its glass", "[sharing]", float,
                   double) {
    using T = TestType;
    auto entries = coplanar_pair<T>(10);
    entries.push_back(patch<T>({600, 0, 270, 270}, 5));
    CHECK(planned(entries, budget_of(1, 1)).shown() == Indices{0, 1});
    mc::Budget budget;
    budget.min_screen_area = 75000;
    CHECK(planned(entries, budget).outcomes == Outcomes{Outcome::ok, Outcome::ok, Outcome::too_small});

    entries[2] = patch<T>({600, 0, 290, 290}, 5);
    const auto beaten = planned(entries, budget_of(1, 1));
    CHECK(beaten.shown() == Indices{2});
    CHECK(beaten.dropped() == Indices{0, 2, 0, 0, 0});
}

TEMPLATE_TEST_CASE("a small mirror between two that are far apart joins them into one pass", "[sharing]", float,
                   double) {
    using T = TestType;
    auto entries = coplanar_pair<T>(200);
    mc::Budget budget;
    budget.pass_overhead = 10000;
    CHECK(planned(entries, budget).plan.size() == 2);
    entries.push_back(patch<T>({260, 400, 180, 200}, 4));
    CHECK(planned(entries, budget).plan.size() == 1);
}

TEMPLATE_TEST_CASE("a shared outline with too many vertices loses no pixel", "[sharing]", float, double) {
    using T = TestType;
    // Six discs, each turned 5° from the last, have 72 vertices on their hull.
    Random random(81);
    Room<T> room;
    for (int i = 0; i < 6; ++i)
        room.add_ellipse(glm::rotate(moved({0, 0, -3}), glm::radians(5.0 * i), {0, 0, 1}), {3, 3});
    room.add(rectangle_pane(facing({0, 0, 1}, {0.1, 0, -1}), {20, 20}));
    PlanFindings findings;
    const auto plan = examine_plan(std::array{patch_camera<T>()}, room, budget_of(8, 3), 200, random, findings);
    REQUIRE(plan.size() == 3);
    CHECK(plan[2].mirrors.size() == 6);
    check_pixel_exact<T>(findings, 1000);
}

TEMPLATE_TEST_CASE("a wall of many tiles leaves the spare passes to other mirrors", "[sharing]", float, double) {
    auto entries = tiled_wall<TestType>(GENERATE(128, 200));
    entries.push_back(patch<TestType>({800, 800, 25, 25}, 3));
    const auto frame = planned(entries);
    CHECK(frame.outcomes.back() == Outcome::ok);
    CHECK(frame.dropped() == Indices(5, 0));
}
