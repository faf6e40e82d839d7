#include "patches.hpp"

// What a few walls hide, worked out by hand.
using namespace support;
using mc::Outcome;

namespace {

/// Pixels 300 to 700 each way, 10 from patch_camera.
template <class T>
Entries<T> far_patch() {
    return {patch<T>({300, 300, 400, 400}, 10)};
}

template <class T>
glm::ivec4 seen_rect(const Planned<T>& frame, std::size_t mirror = 0) {
    return parts(frame.of(mirror).views[0]->screen_rect);
}

/// In NDC, by the shoelace formula.
template <class T>
double outline_area(const mc::MirrorView<T>& view) {
    double twice = 0;
    for (std::size_t i = 0; i < view.outline.size(); ++i)
        twice += glm::determinant(glm::dmat2(view.outline[i], view.outline[(i + 1) % view.outline.size()]));
    return twice / 2;
}

/// The corridor with a far mirror 1 wide, at x = 0.5 to 1.5 and z = 2. Its image in the near one is 6 away.
template <class T>
Entries<T> offset_corridor() {
    return {corridor<T>()[0], {rectangle_at<T>(facing({1, 0, 2}, {0, 0, -1}), {1, 1})}};
}

} // namespace

TEMPLATE_TEST_CASE("a wall hides the glass behind it from either side, and none before it", "[walls][emulated]", float,
                   double) {
    using T = TestType;
    for (const auto& wall : {screen<T>({200, 200}, {800, 800}, 5), screen<T>({800, 200}, {200, 800}, 5)}) {
        const auto frame = planned_past<T>({wall}, {patch<T>({300, 300, 400, 400}, 10), patch<T>({0, 0, 400, 400}, 4)});
        CHECK(frame.outcomes == Outcomes{Outcome::occluded, Outcome::ok});
        CHECK(seen_rect(frame, 1) == glm::ivec4(0, 0, 400, 400));
        CHECK(frame.dropped() == Indices{0, 0, 0, 0, 0});
    }
}

TEMPLATE_TEST_CASE("the crop, the outline and the cull volume shrink to what a doorway shows", "[walls][emulated]",
                   float, double) {
    using T = TestType;
    const Occluders<T> doorway{screen<T>({0, 0}, {450.5, 1000}, 5), screen<T>({549.5, 0}, {1000, 1000}, 5),
                               screen<T>({450.5, 0}, {549.5, 400.5}, 5)};
    const auto frame = planned_past(doorway, far_patch<T>());
    CHECK(seen_rect(frame) == glm::ivec4(450, 400, 100, 300));
    const mc::MirrorView<T>& view = *frame.of(0).views[0];
    // 99 x 299.25 of its 100 x 300 texels.
    CHECK(outline_area(view) == Approx(4 * 0.99 * 0.9975).epsilon(1e-4));
    // The doorway is 1 wide at 5, and so 3 wide at 15: 5 before the glass.
    const mc::CullVolume<T> volume = mc::cull_volume(view);
    CHECK(volume.contains({T(1.45), 0, -5}));
    CHECK(!volume.contains({T(1.55), 0, -5}));
}

TEMPLATE_TEST_CASE("walls that meet hide together what none hides alone", "[walls][emulated]", float, double) {
    using T = TestType;
    Random random(120);
    for (int i = 0; i < 300; ++i) {
        CAPTURE(i);
        // A corner that points at the eye, and a lintel that rests on both of its walls.
        const glm::dmat4 world = random.pose(60);
        const glm::dvec3 tip(random.in_square(0.5), random.uniform(-3, -1));
        const glm::dvec3 down(0, -9, 0);
        Occluders<T> walls{
            flat_through<mc::Occluder, T>(world, tip, tip + glm::dvec3(-7, 0, -2), tip + down),
            flat_through<mc::Occluder, T>(world, tip + glm::dvec3(7, 0, -1), tip, tip + glm::dvec3(7, 0, -1) + down),
            flat_through<mc::Occluder, T>(world, tip, tip + glm::dvec3(-7, 0, -2), tip - down),
            flat_through<mc::Occluder, T>(world, tip, tip + glm::dvec3(7, 0, -1), tip - down)};
        const std::array eyes{square_camera<T>(world)};
        const Entries<T> entries{{rectangle_at<T>(world * moved({0, 0, -10}), {14, 14})}};
        REQUIRE(planned_past(walls, eyes, entries).outcomes[0] == Outcome::occluded);
        walls.erase(walls.begin() + i % 4);
        REQUIRE(planned_past(walls, eyes, entries).outcomes[0] == Outcome::ok);
    }
}

TEMPLATE_TEST_CASE("a gap of a tenth of a pixel between walls shows glass, and one of a hundredth is a crack",
                   "[walls][emulated]", float, double) {
    using T = TestType;
    const auto through_gap = [](double gap) {
        return planned_past<T>({screen<T>({0, 0}, {500.4, 1000}, 5), screen<T>({500.4 + gap, 0}, {1000, 1000}, 3)},
                               far_patch<T>());
    };
    CHECK(seen_rect(through_gap(0.1)) == glm::ivec4(500, 300, 1, 400));
    CHECK(through_gap(0.01).outcomes[0] == Outcome::occluded);
}

TEMPLATE_TEST_CASE("a staircase of steps that are each as thin as a crack takes no edge off the glass",
                   "[walls][emulated]", float, double) {
    using T = TestType;
    Occluders<T> steps;
    for (int i = 1; i <= 50; ++i) steps.push_back(screen<T>({300.25 + 0.04 * i, 699}, {310, 720}, 2 + 0.1 * i));
    CHECK(seen_rect(planned_past(steps, far_patch<T>())) == glm::ivec4(300, 300, 400, 400));
}

TEMPLATE_TEST_CASE("a wall hides neither a mirror that is flush with it, nor what that shows", "[walls][emulated]",
                   float, double) {
    using T = TestType;
    Random random(121);
    for (int i = 0; i < 400; ++i) {
        CAPTURE(i);
        // The corners are rounded to float in both types, as a level's often are.
        const glm::dmat4 world = random.pose(i % 2 == 0 ? 5 : 200);
        const auto at = [&](double x, double y, double z) {
            return mc::Vec3<T>(glm::vec3(world * glm::dvec4(x, y, z, 1)));
        };
        const double reach = random.uniform(1.5, 30);
        Entries<T> entries{{mc::Mirror<T>::from_corners(at(-1, -1, -2), at(1, -1, -2), at(-1, 1, -2))},
                           {mc::Mirror<T>::from_corners(at(1, -1, 2), at(-1, -1, 2), at(1, 1, 2))}};
        entries[0].options.clip_offset = static_cast<float>(random.index(2)) * 0.1F;
        const Occluders<T> walls{mc::Occluder<T>::from_corners(at(-reach, -1, -2), at(2, -1, -2), at(-reach, 2, -2)),
                                 mc::Occluder<T>::from_corners(at(-2, -2, 2), at(reach, -2, 2), at(-2, 1, 2))};
        const std::array eyes{square_camera<T>(world * moved(random.in_cube(0.4)))};
        const auto open = planned(eyes, entries, budget_of(8, 3));
        const auto walled = planned_past(walls, eyes, entries, budget_of(8, 3));
        REQUIRE(walled.plan.size() == 3);
        REQUIRE(walled.plan.pixels() == open.plan.pixels());
    }
}

TEMPLATE_TEST_CASE("small tiles hide no water that lies on them, however wide it is or far its pivot",
                   "[walls][emulated]", float, double) {
    using T = TestType;
    Random random(129);
    for (int i = 0; i < 300; ++i) {
        CAPTURE(i);
        const glm::dmat4 world = random.pose(1);
        const glm::dvec3 pivot(i % 3 == 0 ? glm::dvec2(0) : random.in_square(3000), 0);
        const mc::Mat4<T> placed(world * moved(pivot));
        const auto at = [&](double x, double y) { return mc::Vec3<T>(world * glm::dvec4(x, y, 0, 1)); };
        const auto water = i % 3 == 0 ? mc::Mirror<T>::from_corners(at(-5e3, -5e3), at(5e3, -5e3), at(-5e3, 5e3))
                                      : mc::Mirror<T>::unbounded(placed);
        const Entries<T> entries{{water}, {rectangle_at<T>(world * facing({0, 0, 1}, {0, 0, -1}), {0.2, 0.2})}};
        const Occluders<T> tile{flat_through<mc::Occluder, T>(world, {-0.3, -0.3, 0}, {0.3, -0.3, 0}, {-0.3, 0.3, 0})};
        const std::array eyes{square_camera<T>(world * moved({0, 0, 0.25}))};
        const auto walled = planned_past(tile, eyes, entries);
        REQUIRE(walled.plan.size() == 2);
        REQUIRE(extent(walled.of(0).viewport) == glm::ivec2(1000));
        const auto path = must(mc::follow_ray(must(mc::ray_through_pixel(eyes[0], {500, 500})), entries, tile, 1));
        REQUIRE(path[0].mirror == 0U);
        REQUIRE(path[1].mirror == 1U);
    }
}

TEMPLATE_TEST_CASE("a cloth a millimetre before the glass hides it", "[walls][emulated]", float, double) {
    using T = TestType;
    const auto frame = planned_past<T>({screen<T>({240, 240}, {760, 760}, 1.999)}, corridor<T>());
    CHECK(frame.outcomes[0] == Outcome::occluded);
}

TEMPLATE_TEST_CASE("a wall that crosses the glass's plane hides with its front part alone", "[walls][emulated]", float,
                   double) {
    using T = TestType;
    // It runs from x = -4 at 4 away to x = 4 at 16, and so meets the glass at x = 0.
    const auto slanted = flat_through<mc::Occluder, T>(moved({0.01, 0, 0}), {-4, -9, -4}, {4, -9, -16}, {-4, 9, -4});
    CHECK(seen_rect(planned_past<T>({slanted}, far_patch<T>())) == glm::ivec4(500, 300, 200, 400));
}

TEMPLATE_TEST_CASE("a mirror floor ends at the wall that stands on it, and one beyond the wall is hidden",
                   "[walls][emulated]", float, double) {
    using T = TestType;
    Random random(122);
    for (int i = 0; i < 200; ++i) {
        CAPTURE(i);
        const glm::dmat4 world = random.pose(40);
        const std::array eyes{square_camera<T>(world)};
        const Occluders<T> wall{flat_through<mc::Occluder, T>(world, {-9, -1, -3}, {9, -1, -3}, {-9, 2, -3})};
        const glm::dmat4 floor = world * moved({0, -1, -6}) * floor_pose();
        // The wall's foot is on row 500 + 500 / 3.
        for (const auto& glass : {rectangle_at<T>(floor, {16, 16}), mc::Mirror<T>::unbounded(mc::Mat4<T>(floor))})
            REQUIRE(seen_rect(planned_past<T>(wall, eyes, {{glass}})) == glm::ivec4(0, 666, 1000, 334));
        REQUIRE(planned_past<T>(wall, eyes, {{rectangle_at<T>(floor, {16, 6})}}).outcomes[0] == Outcome::occluded);
    }
}

TEMPLATE_TEST_CASE("a wall that the renderer clips away hides nothing", "[walls][emulated]", float, double) {
    using T = TestType;
    // The near plane is 0.1 away.
    CHECK(planned_past<T>({screen<T>({0, 0}, {1000, 1000}, 0.09)}, far_patch<T>()).outcomes[0] == Outcome::ok);
    CHECK(planned_past<T>({screen<T>({0, 0}, {1000, 1000}, 0.11)}, far_patch<T>()).outcomes[0] == Outcome::occluded);

    // A wall beside the corridor, that crosses the near mirror's reflected beam 0.5 before the glass.
    Entries<T> entries{{rectangle_at<T>(moved({3, 0, -2}), {2, 2})},
                       {rectangle_at<T>(facing({9, 0, 2}, {0, 0, -1}), {2, 2})}};
    const Occluders<T> beside{
        flat_through<mc::Occluder, T>(glm::dmat4(1), {3.2, -3, -1.5}, {9, -3, -1.5}, {3.2, 3, -1.5})};
    const std::array eyes{square_camera<T>(glm::dmat4(1), {0, 3, -1, 1})};
    CHECK(planned_past(beside, eyes, entries).plan.size() == 1);
    entries[0].options.clip_offset = -0.6F;
    CHECK(planned_past(beside, eyes, entries).plan.size() == 2);
}

TEMPLATE_TEST_CASE("walls hide glass in a reflection, and not the glass that only a reflection shows",
                   "[walls][emulated]", float, double) {
    using T = TestType;
    // Behind the camera, from x = 0.75 on, at z = 1: 5 away in the image. It leaves x = 0.5 to 0.9 of the far mirror.
    const Occluders<T> behind{flat_through<mc::Occluder, T>(glm::dmat4(1), {0.755, -3, 1}, {3, -3, 1}, {0.755, 3, 1})};
    const auto frame = planned_past(behind, offset_corridor<T>());
    REQUIRE(frame.plan.size() == 2);
    // Columns 500 + 500 * 0.5 / 6 to 500 + 500 * 0.755 / 5.
    CHECK(extent(frame.plan[0].viewport) == glm::ivec2(576 - 541, 84));

    // A small mirror behind a partition, which the camera sees only by way of the wall mirror beside them.
    const Entries<T> round_corner{{rectangle_at<T>(facing({2, 0, -3}, {-1, 0, 0}), {2, 2})},
                                  {rectangle_at<T>(moved({0, 0, -6}), {1, 1})}};
    const auto hidden = planned_past<T>({screen<T>({400, 400}, {600, 600}, 3)}, round_corner);
    CHECK(hidden.outcomes == Outcomes{Outcome::ok, Outcome::occluded});
    CHECK(hidden.plan.find(hidden.plan.find(std::nullopt, 0), 1).has_value());
}

TEMPLATE_TEST_CASE("a pillar before a mirror hides what the glass behind it would show", "[walls][emulated]", float,
                   double) {
    using T = TestType;
    // The far mirror's image is on columns 542 to 625. The pillar is too near to be in the reflection of those.
    const Occluders<T> pillar{screen<T>({535, 0}, {630, 1000}, 0.5)};
    Entries<T> entries = offset_corridor<T>();
    const auto frame = planned_past(pillar, entries);
    CHECK(frame.plan.size() == 1);
    CHECK(extent(frame.of(0).viewport) == glm::ivec2(500, 500));
    entries[0].options.fit = mc::Fit::window;
    CHECK(planned_past(pillar, entries).plan.size() == 1);

    // With a margin of 10, ripples can reach columns 620 to 625 and 542 to 545.
    entries[0].options = {};
    entries[0].options.margin = 10;
    CHECK(planned_past(pillar, entries).plan.size() == 2);
}

TEMPLATE_TEST_CASE("each eye has its own walls", "[walls][emulated]", float, double) {
    using T = TestType;
    // A card at 0.2 covers the left eye's view of the glass, 4 ahead and 0.2 wide, and is clear of the right eye's.
    const Occluders<T> card{flat_through<mc::Occluder, T>(glm::dmat4(1), {-1, -1, -0.2}, {0, -1, -0.2}, {-1, 1, -0.2})};
    const auto frame = planned_past<T>(card, headset<T>({0, 0, 0}), {{rectangle_at<T>(moved({0, 0, -4}), {0.2, 0.2})}});
    CHECK(frame.of(0).view_mask == 2);
    CHECK(frame.of(0).views[0].outcome() == Outcome::occluded);
}

TEMPLATE_TEST_CASE("hidden glass in one eye's frustum is occluded, whichever eye that is", "[walls]", float, double) {
    using T = TestType;
    // The eyes are 4 apart, and each sees 1 to either side of itself at the distance of the glass.
    const std::array eyes{square_camera<T>(moved({-2, 0, 0})), square_camera<T>(moved({2, 0, 0}))};
    const Occluders<T> wall{flat_through<mc::Occluder, T>(glm::dmat4(1), {-9, -9, -0.5}, {9, -9, -0.5}, {-9, 9, -0.5})};
    const Entries<T> entries{{rectangle_at<T>(moved({-2, 0, -1}), {1, 1})},
                             {rectangle_at<T>(moved({2, 0, -1}), {1, 1})}};
    CHECK(planned_past(wall, eyes, entries).outcomes == Outcomes{Outcome::occluded, Outcome::occluded});
}

TEMPLATE_TEST_CASE("a wall hides glass when it is the base of an engine's own struct", "[walls]", float, double) {
    using T = TestType;
    struct Entity : mc::Occluder<T> {
        std::array<int, 3> handles;
    };
    const std::vector<Entity> walls{{mc::Occluder<T>::from_corners({50, 0, 0}, {51, 0, 0}, {50, 1, 0}), {}},
                                    {mc::Occluder<T>::from_corners({-9, -9, -1}, {9, -9, -1}, {-9, 9, -1}), {}}};
    const std::array mirrors{rectangle_at<T>(moved({0, 0, -2}), {1, 1})};
    std::array<Outcome, 1> outcomes{};
    const auto planner = std::make_unique<mc::Planner<T>>();
    REQUIRE(planner->plan(square_camera<T>(glm::dmat4(1)), mirrors, walls, {}, outcomes));
    CHECK(outcomes[0] == Outcome::occluded);
}

TEMPLATE_TEST_CASE("passes go to the largest visible area", "[walls][emulated]", float, double) {
    using T = TestType;
    // A frame 10 wide is left of the larger mirror: 15,600 pixels, though its outline still holds 160,000.
    const Occluders<T> board{screen<T>({310, 310}, {690, 690}, 5)};
    Entries<T> entries = far_patch<T>();
    entries.push_back(patch<T>({0, 0, 130, 130}, 4));
    CHECK(planned_past(board, entries, budget_of(1, 1)).shown() == Indices{1});
    entries[1] = patch<T>({0, 0, 120, 120}, 4);
    CHECK(planned_past(board, entries, budget_of(1, 1)).shown() == Indices{0});

    mc::Budget budget;
    budget.min_screen_area = 16000;
    CHECK(planned_past(board, far_patch<T>(), budget).outcomes[0] == Outcome::too_small);
}

TEMPLATE_TEST_CASE("glass whose visible part is past max_distance gets no pass", "[walls][emulated]", float, double) {
    using T = TestType;
    Entries<T> floor{{rectangle_at<T>(moved({0, -1, -6}) * floor_pose(), {4, 10})}};
    floor[0].options.max_distance = 4;
    // The floor at a depth d is on row 500 + 500 / d.
    CHECK(planned_past<T>({screen<T>({0, 630}, {1000, 1000}, 0.5)}, floor).outcomes[0] == Outcome::ok);
    CHECK(planned_past<T>({screen<T>({0, 620}, {1000, 1000}, 0.5)}, floor).outcomes[0] == Outcome::beyond_max_distance);
}

TEMPLATE_TEST_CASE("a wall with no area hides nothing, and a bad one is named and hides nothing", "[walls][emulated]",
                   float, double) {
    using T = TestType;
    using Occluder = mc::Occluder<T>;
    Occluders<T> walls{Occluder::from_corners({0, 0, -1}, {0, 0, -1}, {0, 0, -1}),
                       Occluder::from_corners({-9, -9, -1}, {9, 9, -1}, {3, 3, -1}),
                       Occluder::from_corners({0, -9, 1}, {0, -9, -9}, {0, 9, 1}), // The eye is on it.
                       screen<T>({0, 0}, {400.5, 1000}, 5)};
    for (const Occluder& wall : walls) CHECK(wall.outcome() == Outcome::ok);
    CHECK(!planned_past(walls, far_patch<T>()).plan.invalid_occluder());

    walls.resize(6);
    CHECK(walls[5].outcome() == Outcome::invalid_occluder);
    CHECK(mc::is_invalid(Outcome::invalid_occluder));
    CHECK(!mc::is_invalid(Outcome::occluded));
    for (const T bad : bad_numbers<T>()) {
        for (std::size_t place = 0; place < 9; ++place) {
            std::array<mc::Vec3<T>, 3> corners{{{-9, -9, -1}, {9, -9, -1}, {-9, 9, -1}}};
            corners[place / 3][static_cast<glm::length_t>(place % 3)] = bad;
            walls[4] = Occluder::from_corners(corners[0], corners[1], corners[2]);
            CHECK(walls[4].outcome() == Outcome::invalid_occluder);
            const auto frame = planned_past(walls, far_patch<T>());
            CHECK(frame.plan.invalid_occluder() == 4U);
            CHECK(seen_rect(frame) == glm::ivec4(400, 300, 300, 400));
        }
    }
}

TEMPLATE_TEST_CASE("more walls, pieces or corners than there is room for lose no glass", "[walls][emulated]", float,
                   double) {
    using T = TestType;
    // A fence of 200 pickets leaves 200 pieces. A wall behind it hides all but the last gap, or all.
    Occluders<T> fence;
    for (int i = 0; i < 200; ++i) fence.push_back(screen<T>({300 + 2 * i, 0}, {301.5 + 2 * i, 1000}, 2 + i / 100.0));
    CHECK(seen_rect(planned_past(fence, far_patch<T>())) == glm::ivec4(301, 300, 399, 400));
    fence.push_back(screen<T>({0, 0}, {699.25, 1000}, 5));
    CHECK(seen_rect(planned_past(fence, far_patch<T>())) == glm::ivec4(699, 300, 1, 400));

    // The nearest of 3,000 walls counts, wherever it is in the range.
    Occluders<T> crowd;
    for (int i = 0; i < 3000; ++i) crowd.push_back(screen<T>({10, 10}, {20, 20}, 6 + i % 7 / 2.0));
    CHECK(seen_rect(planned_past(crowd, far_patch<T>())) == glm::ivec4(300, 300, 400, 400));
    crowd.push_back(screen<T>({0, 0}, {1000, 1000}, 5));
    CHECK(planned_past(crowd, far_patch<T>()).outcomes[0] == Outcome::occluded);

    // A porthole of 32 sides, whose flats are 0.995 from its middle at 5: 99.5 pixels.
    Occluders<T> porthole;
    for (int i = 0; i < 32; ++i) {
        const glm::dmat4 turned = glm::rotate(glm::dmat4(1), glm::radians(11.25 * i), {0, 0, 1});
        porthole.push_back(flat_through<mc::Occluder, T>(turned, {0.995, -5, -5}, {5, -5, -5}, {0.995, 5, -5}));
    }
    CHECK(covers(planned_past(porthole, far_patch<T>()).of(0).views[0]->screen_rect, {400, 400, 200, 200}));
    // Glazing bars leave four pieces that each fit an outline, though their hull does not.
    porthole.push_back(screen<T>({499, 0}, {501, 1000}, 4));
    porthole.push_back(screen<T>({0, 499}, {1000, 501}, 4));
    CHECK(seen_rect(planned_past(porthole, far_patch<T>())) == glm::ivec4(400, 400, 200, 200));
}
