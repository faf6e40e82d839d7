#include "patches.hpp"

#include <set>

// A planner's choices from one frame to the next.
using namespace support;
using mc::Outcome;

namespace {

using Fades = std::vector<float>;

/// Mirror images of each other about x = 0, in planes of their own.
template <class T>
Entries<T> equal_pair(double side) {
    return {{rectangle_at<T>(facing({-1, 0, 0}, {0.2, 0, 1}), {side, side})},
            {rectangle_at<T>(facing({1, 0, 0}, {-0.2, 0, 1}), {side, side})}};
}

/// How many different choices a planner makes in 300 frames of a 2 mm sway.
template <class T, std::size_t Eyes>
std::size_t choices_under_sway(const Entries<T>& entries, const mc::Budget& budget, mc::ClipSpace clip = {}) {
    Random random(150);
    Film<T, Eyes> film;
    std::set<Fades> choices;
    for (int frame = 0; frame < 300; ++frame) {
        const auto eyes = eyes_at<T, Eyes>(moved(glm::dvec3(0, 0, 3) + random.in_ball(0.002)), clip);
        choices.insert(film.next(eyes, entries, budget).weights());
    }
    return choices.size();
}

/// A square of `side` pixels, to the left of one of 200.
template <class T>
Entries<T> rivals(int side) {
    return {patch<T>({0, 0, side, side}, 2), patch<T>({700, 0, 200, 200}, 3)};
}

} // namespace

TEMPLATE_TEST_CASE("two equal mirrors that race for one pass never swap under a sway", "[steady]", float, double) {
    using T = TestType;
    for (const mc::ClipSpace clip : every_clip_space())
        CHECK(choices_under_sway<T, 1>(equal_pair<T>(1), budget_of(1, 1), clip) == 1);
    CHECK(choices_under_sway<T, 2>(equal_pair<T>(1), budget_of(1, 1)) == 1);
    CHECK(choices_under_sway<T, 1>(equal_pair<T>(0.01), budget_of(1, 1)) == 1);

    // Each has about 93,000 pixels.
    mc::Budget room_for_one;
    room_for_one.max_pixels = 150000;
    room_for_one.min_resolution_scale = 1;
    CHECK(choices_under_sway<T, 1>(equal_pair<T>(1), room_for_one) == 1);
}

TEMPLATE_TEST_CASE("two equal mirrors inside another never swap under a sway", "[steady]", float, double) {
    using T = TestType;
    const Entries<T> entries{{rectangle_at<T>(glm::dmat4(1), {3, 3})},
                             {rectangle_at<T>(facing({-1, 0, 4}, {0.1, 0, -1}), {1, 1})},
                             {rectangle_at<T>(facing({1, 0, 4}, {-0.1, 0, -1}), {1, 1})}};
    Random random(151);
    Film<T> film;
    std::set<std::uint64_t> ids;
    for (int frame = 0; frame < 300; ++frame) {
        const auto eyes = eyes_at<T>(moved(glm::dvec3(0, 0, 3) + random.in_ball(0.002)));
        for (const auto& pass : film.next(eyes, entries, budget_of(2, 2)).plan) ids.insert(pass.id);
    }
    CHECK(ids.size() == 2);
}

TEMPLATE_TEST_CASE("when the eye trembles at the pixel budget, the resolution drops once and stays", "[steady]", float,
                   double) {
    using T = TestType;
    // The glass is 1870.6 / z pixels wide: 1002 with the rounding at z = 1.870, and 1000 at 1.871.
    mc::Budget budget;
    budget.max_pixels = 1000000;
    Film<T> film;
    for (int frame = 0; frame < 300; ++frame) {
        const auto eyes = eyes_at<T>(moved({0, 0, frame % 2 == 0 ? 1.871 : 1.870}));
        const float scale = film.next(eyes, {{wall_mirror<T>()}}, budget).plan.resolution_scale();
        REQUIRE(scale == Approx(frame == 0 ? 1 : 0.8409).epsilon(1e-4));
    }
}

TEMPLATE_TEST_CASE("the resolution comes back in one step, within a second of the load falling", "[steady]", float,
                   double) {
    using T = TestType;
    mc::Budget budget;
    budget.max_pixels = 50000;
    Film<T> film;
    REQUIRE(film.next(Entries<T>{patch<T>({0, 0, 800, 800}, 2)}, budget).plan.resolution_scale() == 0.25F);
    std::vector<float> scales(60);
    for (float& scale : scales)
        scale = film.next(Entries<T>{patch<T>({0, 0, 200, 200}, 2)}, budget).plan.resolution_scale();
    scales.erase(std::unique(scales.begin(), scales.end()), scales.end());
    CHECK(scales == std::vector{0.25F, 1.0F});
}

TEMPLATE_TEST_CASE("glass at a limit of the budget fades out once, and comes back only when it is well inside it",
                   "[steady]", float, double) {
    using T = TestType;
    mc::Budget least_area;
    least_area.min_screen_area = 10000;
    mc::Budget pixels;
    pixels.max_pixels = 50000;
    pixels.min_resolution_scale = 1;
    for (const mc::Budget& budget : {least_area, pixels}) {
        Film<T> film;
        const auto next_weight = [&](int side) { return film.next(rivals<T>(side), budget).weights()[0]; };
        // The limit is a side of 100.
        const int good = budget.min_screen_area > 0 ? 101 : 99;
        REQUIRE(next_weight(good) == 1);
        for (const float weight : {0.75F, 0.5F, 0.25F, 0.0F, 0.0F, 0.0F}) {
            CHECK(next_weight(200 - good) <= weight);
            CHECK(next_weight(good) <= weight);
        }
        CHECK(next_weight(budget.min_screen_area > 0 ? 110 : 70) == 0.25F);
    }
}

TEMPLATE_TEST_CASE("coplanar mirrors at the limit of sharing do not part and join", "[steady]", float, double) {
    using T = TestType;
    // Sharing wastes 200 pixels for each one of the gap, and may waste 20,000.
    mc::Budget budget;
    budget.pass_overhead = 20000;
    const auto with_gap = [](int gap) {
        return Entries<T>{patch<T>({0, 0, 200, 200}, 2), patch<T>({200 + gap, 0, 200, 200}, 2)};
    };
    Film<T> film;
    REQUIRE(film.next(with_gap(102), budget).plan.size() == 2);
    for (int frame = 0; frame < 10; ++frame)
        CHECK(film.next(with_gap(frame % 2 == 0 ? 98 : 102), budget).plan.size() == 1);
    const auto parted = film.next(with_gap(400), budget);
    CHECK(parted.plan.size() == 2);
    CHECK(parted.weights() == Fades{1, 1});
}

TEMPLATE_TEST_CASE("a mirror that is clearly larger wins: one fades out, and then the other in", "[steady]", float,
                   double) {
    using T = TestType;
    Film<T> film;
    film.next(rivals<T>(100), budget_of(1, 1));
    CHECK(film.next(rivals<T>(210), budget_of(1, 1)).weights() == Fades{0, 1});
    for (const Fades& expected : {Fades{0, 0.75}, Fades{0, 0.5}, Fades{0, 0.25}, Fades{0.25, 0}, Fades{0.5, 0},
                                  Fades{0.75, 0}, Fades{1, 0}, Fades{1, 0}}) {
        const auto frame = film.next(rivals<T>(250), budget_of(1, 1));
        CHECK(frame.weights() == expected);
        CHECK(frame.outcomes[expected[0] == 0 ? 0 : 1] == Outcome::over_pass_budget);
    }
}

TEMPLATE_TEST_CASE("a mirror that is clearly larger wins the pixels too", "[steady]", float, double) {
    using T = TestType;
    mc::Budget budget;
    budget.min_resolution_scale = 1;
    budget.max_pixels = 80000;
    Film<T> film;
    CHECK(film.next(rivals<T>(100), budget).weights() == Fades{1, 1});
    for (int frame = 0; frame < 10; ++frame) CHECK(film.next(rivals<T>(250), budget).plan.pixels() <= 80000);
    CHECK(film.next(rivals<T>(250), budget).weights() == Fades{1, 0});
}

TEMPLATE_TEST_CASE("a mirror that only just fits the pixels still wins from a far smaller one", "[steady]", float,
                   double) {
    using T = TestType;
    mc::Budget budget = budget_of(GENERATE(1, 8), 1);
    budget.min_resolution_scale = 1;
    budget.max_pixels = 251000;
    Entries<T> entries = rivals<T>(500);
    entries[1].priority = 100;
    Film<T> film;
    REQUIRE(film.next(entries, budget_of(1, 1)).weights() == Fades{0, 1});
    entries[1].priority = 1;
    for (int frame = 0; frame < 10; ++frame) film.next(entries, budget);
    CHECK(film.next(entries, budget).weights() == Fades{1, 0});
}

TEMPLATE_TEST_CASE("a fade turns back from where it is", "[steady]", float, double) {
    using T = TestType;
    Film<T> film;
    for (const int side : {100, 400, 400}) film.next(rivals<T>(side), budget_of(1, 1));
    CHECK(film.next(rivals<T>(100), budget_of(1, 1)).weights() == Fades{0, 0.75});
    CHECK(film.next(rivals<T>(100), budget_of(1, 1)).weights() == Fades{0, 1});
}

TEMPLATE_TEST_CASE("glass that comes into view with room to spare starts at 1, and glass that waited fades in",
                   "[steady]", float, double) {
    using T = TestType;
    Entries<T> entries = three_patches<T>();
    Film<T> film;
    CHECK(film.next(entries, budget_of(2, 1)).weights() == Fades{0, 1, 1});
    entries.push_back(patch<T>({600, 600, 50, 50}, 5));
    CHECK(film.next(entries).weights() == Fades{0.25, 1, 1, 1});
    CHECK(planned(entries).weights() == Fades(4, 1));
    film.planner->reset();
    CHECK(film.next(entries).weights() == Fades(4, 1));
}

TEMPLATE_TEST_CASE("a pass that outgrows the pixel budget fades out within it", "[steady]", float, double) {
    using T = TestType;
    mc::Budget budget;
    budget.max_pixels = 4096;
    budget.min_resolution_scale = 1;
    budget.targets = GENERATE(mc::Targets::atlas, mc::Targets::textures);
    Film<T> film;
    REQUIRE(film.next(Entries<T>{patch<T>({0, 0, 64, 64}, 2)}, budget).weights() == Fades{1});
    for (const float weight : {0.75F, 0.5F, 0.25F, 0.0F}) {
        const auto frame = film.next(Entries<T>{patch<T>({0, 0, 70, 70}, 2)}, budget);
        CHECK(frame.weights() == Fades{weight});
        CHECK(frame.plan.pixels() <= 4096);
    }
}

TEMPLATE_TEST_CASE("a budget that is cut holds at once, though a fade has then no room", "[steady]", float, double) {
    using T = TestType;
    Film<T> film;
    film.next(three_patches<T>());
    CHECK(film.next(three_patches<T>(), budget_of(1, 1)).weights() == Fades{0, 1, 0});
    mc::Budget nothing;
    nothing.max_pixels = 0;
    const auto frame = film.next(three_patches<T>(), nothing);
    CHECK(frame.plan.empty());
    CHECK(frame.outcomes == Outcomes(3, Outcome::over_pixel_budget));
}

TEMPLATE_TEST_CASE("the passes inside one that fades out go with it", "[steady]", float, double) {
    using T = TestType;
    Entries<T> entries = corridor<T>();
    Film<T> film;
    REQUIRE(film.next(entries, budget_of(3, 3)).plan.size() == 3);
    mc::Budget budget = budget_of(3, 3);
    budget.min_screen_area = 300000;
    for (const float weight : {0.75F, 0.5F, 0.25F}) {
        const auto frame = film.next(entries, budget);
        REQUIRE(frame.plan.size() == 3);
        for (const auto& pass : frame.plan) CHECK(pass.weight == weight);
    }
    CHECK(film.next(entries, budget).outcomes[0] == Outcome::too_small);
}

TEMPLATE_TEST_CASE("a mirror's past follows its id while others are added, removed and reordered", "[steady]", float,
                   double) {
    using T = TestType;
    Random random(152);
    Film<T> film;
    int frame = 0;
    for (const float weight : {1.0F, 1.0F, 0.75F, 0.5F, 0.25F, 0.0F}) {
        Entries<T> entries = rivals<T>(std::array{100, 210, 400, 400, 400, 400}[static_cast<std::size_t>(frame++)]);
        entries[0].id = 900;
        entries[1].id = 7041;
        std::size_t place = 1;
        for (std::size_t more = 1 + random.index(4); more > 0; --more, ++place) {
            entries.insert(entries.begin(), patch<T>({0, 900, 10, 10}, 5 + static_cast<double>(more)));
            entries[0].id = 10000 + random.index(1000000);
        }
        if (frame % 2 == 0) std::swap(entries[0], entries[std::exchange(place, 0)]);
        CHECK(film.next(entries, budget_of(1, 1)).weights()[place] == weight);
    }
}

TEMPLATE_TEST_CASE("a mirror that holds a pass keeps it in a crowd of larger newcomers until it has faded", "[steady]",
                   float, double) {
    using T = TestType;
    Entries<T> entries{patch<T>({0, 0, 5, 5}, 2)};
    Film<T> film;
    film.next(entries, budget_of(2, 1));
    for (int i = 0; i < 1500; ++i)
        entries.push_back(patch<T>({10 + i % 40 * 24, 10 + i / 40 * 24, 20, 20}, 3 + i * 0.01));
    for (const float weight : {0.75F, 0.5F, 0.25F, 0.0F}) {
        const auto frame = film.next(entries, budget_of(2, 1));
        CHECK(frame.weights()[0] == weight);
        CHECK(frame.plan.size() == 2);
        CHECK(frame.plan.dropped().over_pass_budget == 1499);
    }
}
