#include "patches.hpp"

// Glass that covers no texel gets no pass, with or without walls.
using namespace support;
using mc::Outcome;

namespace {

/// The eye slides a millimetre a frame, and is aimed at (-1, 1, 0).
template <class T>
mc::Camera<T> sliding_eye(const glm::dmat4& world, int frame, double aside = 0) {
    return camera_of<T>(world * aimed({2 + 0.001 * frame, 1.6, 1.5}, {-1, 1, 0}) * moved({aside, 0, 0}));
}

} // namespace

TEMPLATE_TEST_CASE("the two faces of a mirrored pillar never show each other", "[slivers]", float, double) {
    using T = TestType;
    Random random(130);
    for (const glm::dmat4& world : {glm::dmat4(1), random.pose(5), random.pose(50)}) {
        const Entries<T> faces{{flat_through<mc::Mirror, T>(world, {-1, 0, 0}, {0, 0, 0}, {-1, 3, 0})},
                               {flat_through<mc::Mirror, T>(world, {0, 0, 0}, {0, 0, -1}, {0, 3, 0})}};
        for (int frame = 0; frame < 600; ++frame) {
            CAPTURE(frame);
            REQUIRE(planned(std::array{sliding_eye<T>(world, frame)}, faces).plan.size() == 2);
            const std::array eyes{sliding_eye<T>(world, frame), sliding_eye<T>(world, frame, 0.064)};
            const auto one_bounce = planned(eyes, faces, budget_of(8, 1));
            REQUIRE(one_bounce.plan.dropped().over_bounce_budget == 0);
        }
    }
}

TEMPLATE_TEST_CASE("mirrors that are back to back never show each other, far from the origin too", "[slivers]", float,
                   double) {
    using T = TestType;
    Random random(139);
    for (int i = 0; i < 400; ++i) {
        CAPTURE(i);
        const glm::dmat4 world = random.pose(400);
        const Entries<T> faces{{flat_through<mc::Mirror, T>(world, {0, 0.8, 0}, {2.8, 0.8, 0}, {0, 2, 0})},
                               {flat_through<mc::Mirror, T>(world, {2.8, 0, 0}, {0.7, 0, 0}, {2.8, 2, 0})}};
        const auto eye = camera_of<T>(world * aimed({3.4, 1.7, 2.6}, {1.4, 1.4, 0}));
        REQUIRE(planned(std::array{eye}, faces).plan.size() == 1);
    }
}

TEMPLATE_TEST_CASE("two-sided mirrors that cross at a right angle reflect twice, and no more", "[slivers]", float,
                   double) {
    using T = TestType;
    Random random(131);
    for (const glm::dmat4& world : {glm::dmat4(1), random.pose(5), random.pose(50)}) {
        Entries<T> cross{{flat_through<mc::Mirror, T>(world, {-1, 0, 0}, {1, 0, 0}, {-1, 3, 0})},
                         {flat_through<mc::Mirror, T>(world, {0, 0, 1}, {0, 0, -1}, {0, 3, 1})}};
        for (auto& entry : cross) entry.mirror = entry.mirror.two_sided();
        for (int frame = 0; frame < 600; frame += 3) {
            CAPTURE(frame);
            const std::array eyes{sliding_eye<T>(world, frame), sliding_eye<T>(world, frame, 0.064)};
            REQUIRE(planned(eyes, cross, budget_of(32, 8)).plan.size() == 4);
        }
    }
}

TEMPLATE_TEST_CASE("glass that is edge-on to one eye is drawn for the other alone", "[slivers]", float, double) {
    using T = TestType;
    // It is 0.01 mm to the left of the left eye, which sees it 0.002 of a pixel wide.
    const Entries<T> side{{rectangle_at<T>(facing({-0.03201, 0, -2}, {1, 0, 0}), {1, 1})}};
    const auto eyes = headset<T>({0, 0, 0});
    CHECK(planned(std::array{eyes[0]}, side).outcomes[0] == Outcome::too_small);
    const auto frame = planned(eyes, side);
    CHECK(frame.of(0).view_mask == 2);
    CHECK(frame.of(0).views[0].outcome() == Outcome::too_small);
}

TEMPLATE_TEST_CASE("tiles that are each too thin for a texel get a pass between them, past a wall too", "[slivers]",
                   float, double) {
    using T = TestType;
    // Each is a fortieth of a pixel high, and together they are two pixels, from row 499.5.
    Entries<T> tiles;
    for (int row = 0; row < 80; ++row)
        tiles.push_back({rectangle_at<T>(moved({0, (0.4875 - row / 40.0) / 100, -5}), {3.99, 0.00025})});
    const auto frame = planned_past<T>({screen<T>({0, 0}, {400.5, 1000}, 2)}, tiles);
    REQUIRE(frame.shown().size() == 80);
    CHECK(parts(frame.of(0).views[0]->screen_rect) == glm::ivec4(400, 499, 300, 3));
}
