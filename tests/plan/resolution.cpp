#include "rooms.hpp"

using namespace support;
using mc::Outcome;

TEMPLATE_TEST_CASE("a pixel budget that is just enough changes nothing", "[resolution]", float, double) {
    mc::Budget budget;
    budget.max_pixels = 140000;
    CHECK(planned(three_patches<TestType>(), budget).plan.resolution_scale() == 1);
    budget.max_pixels = 139999;
    CHECK(planned(three_patches<TestType>(), budget).plan.resolution_scale() < 1);
}

TEMPLATE_TEST_CASE("when pixels run short, resolution falls and no mirror is dropped", "[resolution]", float, double) {
    mc::Budget budget;
    budget.max_pixels = GENERATE(100000U, 35000U, 9000U, 1000U);
    const auto frame = planned(three_patches<TestType>(), budget);
    CHECK(frame.outcomes == Outcomes(3, Outcome::ok));
    CHECK(frame.dropped() == Indices(5, 0));
    CHECK(frame.plan.pixels() <= budget.max_pixels);
    CHECK(frame.plan.pixels() > budget.max_pixels / 2);
    // Each side rounds outward.
    const double scale = frame.plan.resolution_scale();
    CHECK(frame.of(0).viewport.width == Approx(100 * scale + 1).margin(1));
    CHECK(frame.of(1).viewport.height == Approx(300 * scale + 1).margin(1));
}

TEMPLATE_TEST_CASE("a mirror in a mirror is scaled down once, not once for each bounce", "[resolution]", float,
                   double) {
    mc::Budget budget = budget_of(8, 3);
    budget.max_pixels = 80000; // Of 288,000 at full resolution.
    const auto frame = planned(corridor<TestType>(), budget);
    REQUIRE(frame.plan.size() == 3);
    CHECK(frame.plan.resolution_scale() == 0.5F);
    for (const auto& pass : frame.plan) {
        CHECK(pass.viewport.width == Approx(500.0 / (4 * pass.bounces - 2) + 1).margin(1));
    }
}

TEMPLATE_TEST_CASE("a mirror's resolution_scale is of the screen's pixels, at every bounce", "[resolution]", float,
                   double) {
    using T = TestType;
    const float asked = GENERATE(0.5F, 2.0F);
    auto entries = facing_pair<T>();
    for (auto& entry : entries) entry.options.resolution_scale = asked;
    mc::Budget budget = budget_of(8, 8);
    budget.max_pixels = GENERATE(4000000U, 1000000U);
    const auto plan = planned(eyes_at<T>(moved({0, 0, 3})), entries, budget).plan;
    REQUIRE(plan.size() == 8);
    // Bounce n is 4n - 1 away, and at scale 1 they all have 530,000 pixels.
    const double scale = asked == 2 && budget.max_pixels == 1000000 ? 2 * std::exp2(-0.75) : asked;
    for (const auto& pass : plan) {
        CHECK(pass.resolution_scale == Approx(scale));
        CHECK(pass.viewport.width == Approx(1870.6 / (4 * pass.bounces - 1) * scale + 2).margin(2));
    }
}

TEMPLATE_TEST_CASE("a pass is no finer than the parent that shows it", "[resolution]", float, double) {
    auto entries = corridor<TestType>();
    entries[1].options.resolution_scale = 0.25F;
    const auto plan = planned(entries, budget_of(8, 3)).plan;
    REQUIRE(plan.size() == 3);
    for (const auto& pass : plan) CHECK(pass.resolution_scale == (pass.bounces == 1 ? 1 : 0.25F));
}

TEMPLATE_TEST_CASE("a pass that cannot fit leaves its place to one that can", "[resolution]", float, double) {
    using T = TestType;
    const Entries<T> entries{{wall_mirror<T>()}, {rectangle_at<T>(moved({1.6, 0, 0.1}), {0.2, 0.2})}};
    mc::Budget budget = budget_of(1, 2);
    budget.max_pixels = 200000; // The large one has 219,000 at half resolution.
    budget.min_resolution_scale = 0.5F;
    const auto frame = planned(eyes_at<T>(moved({0, 0, 2})), entries, budget);
    CHECK(frame.outcomes == Outcomes{Outcome::over_pixel_budget, Outcome::ok});
    CHECK(frame.plan.resolution_scale() == 1);
}

TEMPLATE_TEST_CASE("a window with a fixed target shrinks with the rest", "[resolution]", float, double) {
    auto entries = three_patches<TestType>();
    entries[1].options.fit = mc::Fit::window;
    entries[1].options.target_size = {400, 200};
    mc::Budget budget;
    budget.max_pixels = 33000; // Of 130,000.
    const auto frame = planned(entries, budget);
    CHECK(frame.plan.resolution_scale() == 0.5F);
    CHECK(extent(frame.of(1).viewport) == glm::ivec2(200, 100));
}

TEMPLATE_TEST_CASE("at the least resolution, a mirror is dropped only if it cannot fit beside the larger ones",
                   "[resolution]", float, double) {
    // At half resolution they have 2,500, 22,500 and 10,000 pixels.
    const auto entries = three_patches<TestType>();
    mc::Budget budget;
    budget.min_resolution_scale = 0.5F;
    const auto within = [&](std::uint64_t pixels) {
        budget.max_pixels = pixels;
        return planned(entries, budget);
    };
    CHECK(within(35000).shown() == Indices{0, 1, 2});
    CHECK(within(34999).shown() == Indices{1, 2});
    CHECK(within(25000).shown() == Indices{0, 1});
    CHECK(within(2500).shown() == Indices{0});
    CHECK(within(34999).outcomes == Outcomes{Outcome::over_pixel_budget, Outcome::ok, Outcome::ok});
    CHECK(within(0).dropped() == Indices{0, 0, 0, 3, 0});
    CHECK(within(0).plan.empty());
}

TEMPLATE_TEST_CASE("what is left after a drop gets its resolution back", "[resolution]", float, double) {
    using T = TestType;
    mc::Budget budget;
    budget.min_resolution_scale = 0.5F;
    budget.max_pixels = 10000;
    const auto frame = planned(Entries<T>{patch<T>({0, 0, 800, 800}, 2), patch<T>({850, 850, 100, 100}, 3)}, budget);
    CHECK(frame.shown() == Indices{1});
    CHECK(frame.plan.resolution_scale() == 1);
    CHECK(extent(frame.of(1).viewport) == glm::ivec2(100));
}

TEMPLATE_TEST_CASE("a dropped pass takes the passes inside it along", "[resolution]", float, double) {
    auto entries = corridor<TestType>();
    entries.push_back(patch<TestType>({0, 0, 100, 100}, 3));
    mc::Budget budget;
    budget.min_resolution_scale = 1;
    budget.max_pixels = 100000;
    const auto frame = planned(entries, budget);
    REQUIRE(frame.plan.size() == 1);
    CHECK(frame.shown() == Indices{2});
    CHECK(frame.outcomes[0] == Outcome::over_pixel_budget);
}

TEMPLATE_TEST_CASE("a small atlas lowers resolution before it drops a mirror", "[resolution]", float, double) {
    mc::Budget budget = budget_of(8, 1, 320);
    const auto scaled = planned(three_patches<TestType>(), budget);
    CHECK(scaled.shown() == Indices{0, 1, 2});
    // The two larger need 500 side by side.
    CHECK(scaled.plan.resolution_scale() == Approx(0.57).margin(0.07));

    budget.min_resolution_scale = 1;
    const auto full = planned(three_patches<TestType>(), budget);
    CHECK(full.outcomes == Outcomes{Outcome::over_pixel_budget, Outcome::ok, Outcome::over_pixel_budget});
}

TEMPLATE_TEST_CASE("a mirror that shows only in its parent's supersampled rim goes when the rim does", "[resolution]",
                   float, double) {
    using T = TestType;
    // The parent's right edge is at pixel 699.25. The child's image, 6 away, starts 0.4 pixel past it.
    Entries<T> entries{{rectangle_at<T>(moved({0.797 - 0.5, 0, -2}), {1, 1})},
                       {rectangle_at<T>(facing({199.65 * 6 / 500 + 0.5, 0, 2}, {0, 0, -1}), {1, 1})}};
    entries[0].options.resolution_scale = 2;
    mc::Budget budget;
    CHECK(planned(entries, budget).plan.size() == 2);
    budget.max_pixels = 70000;
    const auto frame = planned(entries, budget);
    CHECK(frame.plan.resolution_scale() == 0.5F);
    REQUIRE(frame.plan.size() == 1);
    CHECK(frame.plan[0].view_mask == 1);
}
