#include "patches.hpp"

using namespace support;
using mc::Outcome;

TEMPLATE_TEST_CASE("with budget to spare, each mirror in view gets a pass of its own pixels", "[budget]", float,
                   double) {
    const auto frame = planned(three_patches<TestType>());
    CHECK(frame.plan.size() == 3);
    CHECK(parts(frame.of(0).views[0]->screen_rect) == glm::ivec4(50, 50, 100, 100));
    CHECK(extent(frame.of(0).viewport) == glm::ivec2(100));
    CHECK(extent(frame.of(1).viewport) == glm::ivec2(300));
    CHECK(extent(frame.of(2).viewport) == glm::ivec2(200));
    CHECK(frame.plan.pixels() == 140000);
    CHECK(frame.plan.resolution_scale() == 1);
    CHECK(frame.outcomes == Outcomes(3, Outcome::ok));
    CHECK(frame.dropped() == Indices(5, 0));
}

TEMPLATE_TEST_CASE("the largest on screen get the passes, and the rest are counted", "[budget]", float, double) {
    const auto entries = three_patches<TestType>();
    const auto two = planned(entries, budget_of(2, 2));
    CHECK(two.shown() == Indices{1, 2});
    CHECK(two.outcomes == Outcomes{Outcome::over_pass_budget, Outcome::ok, Outcome::ok});
    CHECK(two.dropped() == Indices{0, 1, 0, 0, 0});
    CHECK(planned(entries, budget_of(1, 2)).shown() == Indices{1});

    const auto none = planned(entries, budget_of(0, 2));
    CHECK(none.plan.empty());
    CHECK(none.outcomes == Outcomes(3, Outcome::over_pass_budget));
    CHECK(none.dropped() == Indices{0, 3, 0, 0, 0});
}

TEMPLATE_TEST_CASE("size on screen is the visible glass, not its bounds or what is off screen", "[budget]", float,
                   double) {
    using T = TestType;
    // A triangle of 45,000 pixels in bounds of 90,000; 40,000 of a million; and a square of 48,400.
    const auto triangle = mc::Mirror<T>::polygon(mc::Mat4<T>(moved({0, 0, -5})), {{0, 0}, {3, 0}, {0, 3}});
    const Entries<T> entries{{triangle}, patch<T>({800, 800, 1000, 1000}, 3), patch<T>({0, 0, 220, 220}, 4)};
    CHECK(planned(entries, budget_of(1, 1)).shown() == Indices{2});
    CHECK(planned(entries, budget_of(2, 1)).shown() == Indices{0, 2});
}

TEMPLATE_TEST_CASE("a priority multiplies a mirror's screen area", "[budget]", float, double) {
    auto entries = three_patches<TestType>();
    // 299.5² / 99.5² is 9.06.
    entries[0].priority = 9;
    CHECK(planned(entries, budget_of(1, 1)).shown() == Indices{1});
    entries[0].priority = 9.1F;
    CHECK(planned(entries, budget_of(1, 1)).shown() == Indices{0});
    entries[1].priority = 0.01F;
    CHECK(planned(entries, budget_of(2, 1)).shown() == Indices{0, 2});
}

TEMPLATE_TEST_CASE("a mirror in a mirror races the others by its area on the main screen", "[budget]", float, double) {
    using T = TestType;
    // The second bounce is 166.7 pixels wide, whatever the resolution of the first.
    auto entries = corridor<T>();
    entries[0].options.resolution_scale = GENERATE(1.0F, 0.25F, 2.0F);
    entries[0].options.fit = GENERATE(mc::Fit::visible, mc::Fit::screen, mc::Fit::window);
    entries.push_back(patch<T>({0, 0, 165, 165}, 3));
    const auto deeper = planned(entries, budget_of(2, 2));
    CHECK(deeper.shown() == Indices{0});
    CHECK(deeper.plan[0].bounces == 2);
    CHECK(deeper.outcomes[2] == Outcome::over_pass_budget);

    entries[2] = patch<T>({0, 0, 169, 169}, 3);
    const auto wider = planned(entries, budget_of(2, 2));
    CHECK(wider.shown() == Indices{0, 2});
    CHECK(wider.dropped() == Indices{0, 1, 0, 0, 0});
}

TEMPLATE_TEST_CASE("facing mirrors put the eye at z = -1, 9 and -9, until the bounce limit ends it",
                   "[budget][reported]", float, double) {
    using T = TestType;
    const Entries<T> entries{{wall_mirror<T>()}, {rectangle_at<T>(facing({0, 0, 4}, {0, 0, -1}), {2, 2})}};
    const auto frame = planned(std::array{square_camera<T>(moved({0, 0, 1}))}, entries, budget_of(8, 3));
    REQUIRE(frame.plan.size() == 3);
    CHECK(apart(frame.plan[2].views[0]->world[3], {0, 0, -1}) < slack<T>);
    CHECK(apart(frame.plan[1].views[0]->world[3], {0, 0, 9}) < slack<T>);
    CHECK(apart(frame.plan[0].views[0]->world[3], {0, 0, -9}) < slack<T>);
    CHECK(frame.dropped() == Indices{0, 0, 1, 0, 0});
    CHECK(frame.outcomes == Outcomes{Outcome::ok, Outcome::out_of_view});
}

TEMPLATE_TEST_CASE("a corridor ends at the first limit that it meets", "[budget]", float, double) {
    const auto entries = corridor<TestType>();
    const auto by_passes = planned(entries, budget_of(5, 32));
    CHECK(by_passes.plan.size() == 5);
    CHECK(by_passes.dropped() == Indices{0, 1, 0, 0, 0});

    // Bounces 4 and 5 cover 5,102 and 3,086 pixels.
    mc::Budget budget = budget_of(32, 32);
    budget.min_screen_area = 5000;
    const auto by_area = planned(entries, budget);
    CHECK(by_area.plan.size() == 4);
    CHECK(by_area.dropped() == Indices{1, 0, 0, 0, 0});

    // Bounce 25 is 98 away, and the next is past the far plane.
    const auto by_distance = planned(entries, budget_of(32, 32));
    CHECK(by_distance.plan.size() == 25);
    CHECK(by_distance.dropped() == Indices(5, 0));
}

TEMPLATE_TEST_CASE("with no bounces allowed there are no passes", "[budget]", float, double) {
    const auto frame = planned(three_patches<TestType>(), budget_of(8, 0));
    CHECK(frame.plan.empty());
    CHECK(frame.outcomes == Outcomes(3, Outcome::over_bounce_budget));
    CHECK(frame.dropped() == Indices{0, 0, 3, 0, 0});
}

TEMPLATE_TEST_CASE("a mirror below the least screen area gets no pass, whatever its priority", "[budget]", float,
                   double) {
    auto entries = three_patches<TestType>();
    entries[0].priority = 1000;
    mc::Budget budget;
    budget.min_screen_area = 9899; // 99.5² is 9,900.25.
    CHECK(planned(entries, budget).plan.size() == 3);
    budget.min_screen_area = 9901;
    const auto frame = planned(entries, budget);
    CHECK(frame.outcomes == Outcomes{Outcome::too_small, Outcome::ok, Outcome::ok});
    CHECK(frame.dropped() == Indices{1, 0, 0, 0, 0});
}

TEMPLATE_TEST_CASE("a hidden mirror has its reason, and is not counted as dropped", "[budget]", float, double) {
    using T = TestType;
    Entries<T> entries{{rectangle_at<T>(facing({0, 0, -2}, {0, 0, -1}), {1, 1})},
                       patch<T>({1010, 0, 100, 100}, 3),
                       patch<T>({0, 0, 100, 100}, 101),
                       patch<T>({0, 0, 100, 100}, 20)};
    entries[3].options.max_distance = 19;
    const auto frame = planned(entries, budget_of(GENERATE(0, 8), 2));
    CHECK(frame.plan.empty());
    CHECK(frame.outcomes ==
          Outcomes{Outcome::behind_mirror, Outcome::out_of_view, Outcome::out_of_view, Outcome::beyond_max_distance});
    CHECK(frame.dropped() == Indices(5, 0));
}

TEMPLATE_TEST_CASE("each mirror is drawn with its own options", "[budget]", float, double) {
    using T = TestType;
    auto entries = three_patches<T>();
    entries.push_back(patch<T>({600, 600, 200, 200}, 5));
    entries[0].options.fit = mc::Fit::screen;
    entries[1].options.resolution_scale = 0.5F;
    entries[1].options.oblique_clip = false;
    entries[2].options.margin = 7;
    entries[2].options.clip_offset = 0.5F;
    entries[2].options.max_distance = 10;
    entries[3].options.fit = mc::Fit::window;
    entries[3].options.target_size = {512, 512};
    entries[3].options.target_rect = {100, 100, 64, 32};
    const auto frame = planned(entries);

    CHECK(extent(frame.of(0).viewport) == glm::ivec2(1000));
    CHECK(extent(frame.of(0).views[0]->scissor) == glm::ivec2(100));
    CHECK(extent(frame.of(1).viewport) == glm::ivec2(150));
    CHECK(frame.of(1).views[0]->projection == frame.of(1).views[0]->plain_projection);
    CHECK(extent(frame.of(2).viewport) == glm::ivec2(214));
    CHECK(extent(frame.of(3).viewport) == glm::ivec2(64, 32));
    CHECK(frame.of(3).views[0]->target_size == glm::uvec2(4096));

    // The line from the third's reflected eye, (0, 0, -8), through the middle of its glass.
    const auto kept_at = [volume = mc::cull_volume(frame.of(2))](double depth) {
        return volume.contains(mc::Vec3<T>(glm::dvec3(-0.6 * depth, -0.4 * depth, depth - 8)));
    };
    CHECK(!kept_at(3.4));
    CHECK(kept_at(3.6));
    CHECK(kept_at(9.9));
    CHECK(!kept_at(10.1));
}
