#include "patches.hpp"

// What each step of a frame does, in the plainest scene that shows it.
using namespace support;
using mc::Outcome;

TEMPLATE_TEST_CASE("selection takes the largest glass first, at whatever bounce", "[steps]", float, double) {
    using T = TestType;
    // The corridor's bounces are 500, 167 and 100 pixels wide. The patches, 150 and 50 wide, are beside it.
    Entries<T> entries = corridor<T>();
    entries.push_back(patch<T>({0, 0, 150, 150}, 3));
    entries.push_back(patch<T>({900, 900, 50, 50}, 5));
    const auto mirrors_within = [&](int passes) {
        Indices mirrors;
        for (const auto& pass : planned(entries, budget_of(passes, 3)).plan) mirrors.push_back(pass.mirrors[0]);
        return mirrors;
    };
    CHECK(mirrors_within(2) == Indices{1, 0});
    CHECK(mirrors_within(3) == Indices{1, 0, 2});
    CHECK(mirrors_within(4) == Indices{0, 1, 0, 2});
}

TEMPLATE_TEST_CASE("the layout has the highest quarter octave of resolution that fits", "[steps]", float, double) {
    using T = TestType;
    const auto plan_within = [&](std::uint64_t pixels) {
        mc::Budget budget;
        budget.max_pixels = pixels;
        return planned(three_patches<T>(), budget).plan;
    };
    // Squares of 300, 200 and 100 have 140,000 pixels.
    CHECK(plan_within(140000).resolution_scale() == 1);
    CHECK(plan_within(139999).resolution_scale() == about(std::pow(2, -0.25)));
    const auto halved = plan_within(35000);
    CHECK(halved.resolution_scale() == 0.5F);
    CHECK(parts(halved[0].viewport) == glm::ivec4(0, 0, 150, 150));
    CHECK(parts(halved[1].viewport) == glm::ivec4(150, 0, 100, 100));
    CHECK(parts(halved[2].viewport) == glm::ivec4(250, 0, 50, 50));
}

TEMPLATE_TEST_CASE("a hull has the outermost vertices of its outlines, or else their bounds", "[steps]", float,
                   double) {
    using T = TestType;
    mc::detail::Hull<T> squares;
    for (const T low : {T(1), T(0), T(2)})
        squares.add(mc::detail::outline_of(mc::detail::Rect<T>{{low, low}, {low + 1, low + 1}}));
    // A 3 x 3 square, less two corners of 2 x 2 / 2.
    CHECK(squares.outline().size() == 6);
    CHECK(mc::detail::area_of(squares.outline()) == 5);

    mc::detail::Hull<T> circle;
    for (int i = 0; i < 48; ++i) {
        mc::Outline<T> point;
        point.push_back({std::cos(degrees<T>(7.5 * i)), std::sin(degrees<T>(7.5 * i))});
        circle.add(point);
    }
    CHECK(mc::detail::area_of(circle.outline()) == about(4));
}
