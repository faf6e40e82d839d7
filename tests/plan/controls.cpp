#include "patches.hpp"

// What a SceneMirror may ask of the budget.
using namespace support;
using mc::Outcome;

namespace {

constexpr std::uint32_t water_tag = 2;

/// A driver at the origin: a rear-view mirror, two wing mirrors, and a lake all round.
template <class T>
Entries<T> car_by_a_lake() {
    Entries<T> entries;
    for (const glm::dvec3& place :
         {glm::dvec3(0.2, 0.15, -0.6), glm::dvec3(-0.6, -0.1, -0.8), glm::dvec3(0.9, -0.1, -1.1)})
        entries.push_back({rectangle_at<T>(facing(place, glm::dvec3(0, 0, 1) - glm::normalize(place)), {0.2, 0.1})});
    entries.push_back({mc::Mirror<T>::unbounded(mc::Mat4<T>(moved({0, -1.5, 0}) * floor_pose()))});
    return entries;
}

} // namespace

TEMPLATE_TEST_CASE("a car's mirrors can stay sharp, with no lake in them, while the lake pays", "[controls]", float,
                   double) {
    using T = TestType;
    const auto eyes = eyes_at<T>(glm::dmat4(1));
    auto entries = car_by_a_lake<T>();
    mc::Budget budget;
    budget.max_pixels = 250000;
    const auto unsteered = planned(eyes, entries, budget);
    CHECK(unsteered.of(0).resolution_scale < 0.5F);
    CHECK(unsteered.plan.find(unsteered.plan.find(std::nullopt, 0), 3));

    entries[3].tags = water_tag;
    for (std::size_t mirror = 0; mirror < 3; ++mirror) {
        entries[mirror].min_resolution_scale = 1;
        entries[mirror].shows = ~water_tag;
    }
    const auto frame = planned(eyes, entries, budget);
    REQUIRE(frame.plan.size() == 4);
    CHECK(frame.plan.pixels() <= 250000);
    CHECK(frame.of(3).resolution_scale < 0.5F);
    for (std::size_t mirror = 0; mirror < 3; ++mirror) {
        CHECK(frame.of(mirror).resolution_scale == 1);
        CHECK(extent(frame.of(mirror).viewport) == extent(frame.of(mirror).views[0]->screen_rect));
    }
}

TEMPLATE_TEST_CASE("a mirror is dropped before it goes below its least resolution", "[controls]", float, double) {
    auto entries = three_patches<TestType>();
    entries[1].min_resolution_scale = 0.5F;
    mc::Budget budget;
    budget.max_pixels = 24000;
    const auto frame = planned(entries, budget);
    CHECK(extent(frame.of(1).viewport) == glm::ivec2(150));
    CHECK(frame.of(2).resolution_scale < 0.2F);
    budget.max_pixels = 22000;
    CHECK(planned(entries, budget).outcomes == Outcomes{Outcome::ok, Outcome::over_pixel_budget, Outcome::ok});
}

TEMPLATE_TEST_CASE("a mirror's max_bounces ends every chain that it is part of", "[controls]", float, double) {
    const auto passes_with = [](int first, int second) {
        auto entries = corridor<TestType>();
        entries[0].max_bounces = first;
        entries[1].max_bounces = second;
        const auto frame = planned(entries, budget_of(8, 6));
        CHECK(frame.plan.dropped().over_bounce_budget == 1);
        return frame.plan.size();
    };
    CHECK(passes_with(32, 32) == 6);
    CHECK(passes_with(3, 32) == 3);
    CHECK(passes_with(32, 3) == 3);
    CHECK(passes_with(1, 32) == 1);
    CHECK(passes_with(32, 1) == 1);
    CHECK(passes_with(0, 32) == 0);
}

TEMPLATE_TEST_CASE("tags decide what shows in a mirror, and never what the main pass sees", "[controls]", float,
                   double) {
    auto entries = corridor<TestType>();
    entries[0].tags = 0;
    CHECK(planned(entries, budget_of(8, 6)).plan.size() == 2);
    entries[0].tags = 0b110;
    entries[1].shows = 0b011;
    CHECK(planned(entries, budget_of(8, 6)).plan.size() == 6);
    entries[0].shows = 0;
    const auto frame = planned(entries, budget_of(8, 6));
    CHECK(frame.plan.size() == 1);
    CHECK(frame.dropped() == Indices(5, 0));
}

TEMPLATE_TEST_CASE("coplanar mirrors share a pass only if they ask the same of it", "[controls]", float, double) {
    using T = TestType;
    Entries<T> entries(6, patch<T>({0, 0, 100, 100}, 2));
    entries[1].tags = water_tag;
    entries[2].shows = water_tag;
    entries[3].min_resolution_scale = 1;
    entries[4].max_bounces = 1;
    entries[5].redraw_interval = 2;
    const auto frame = planned(entries);
    CHECK(frame.plan.size() == 5);
    CHECK(mirrors_of(frame.of(0)) == Indices{0, 1});
}

TEMPLATE_TEST_CASE("a control that is out of range spoils only its mirror", "[controls]", float, double) {
    using T = TestType;
    Entries<T> entries(8, patch<T>({0, 0, 100, 100}, 2));
    entries[1].min_resolution_scale = -0.1F;
    entries[2].min_resolution_scale = 1.1F;
    entries[3].min_resolution_scale = std::numeric_limits<float>::quiet_NaN();
    entries[4].max_bounces = -1;
    entries[5].max_bounces = 33;
    entries[6].redraw_interval = 0;
    entries[7].redraw_interval = 1025;
    Outcomes expected(8, Outcome::invalid_options);
    expected[0] = Outcome::ok;
    CHECK(planned(entries).outcomes == expected);

    mc::Budget budget;
    for (const float margin : {-1.0F, 1025.0F, std::numeric_limits<float>::quiet_NaN()}) {
        budget.latch_margin = margin;
        CHECK(new_planner<T>()->plan(patch_camera<T>(), entries, budget).outcome() == Outcome::invalid_budget);
    }
}
