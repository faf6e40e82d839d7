#include "glass_rooms.hpp"
#include "support/seen_points.hpp"

// Planner::cull against the ray tracer.
using namespace support;

namespace {

/// Gives how many points the rays saw. The culler may be from before the plan was latched.
template <class T, std::size_t Eyes>
std::size_t check_none_lost(const Tracer& tracer, const std::array<mc::Camera<T>, Eyes>& eyes,
                            const mc::FramePlan<T, Eyes>& plan, const mc::Culler<T, Eyes>& culler, Random& random) {
    const SeenPoints<T> seen = seen_points(tracer, eyes, plan, 150, random);
    std::vector<std::uint32_t> masks(seen.boxes.size());
    REQUIRE(culler.cull(seen.boxes, masks) == mc::Outcome::ok);
    CHECK(seen.lost_in(masks) == 0);
    return masks.size();
}

} // namespace

TEMPLATE_TEST_CASE("in a hotel, culling keeps all that is seen, and few of the props in the volumes", "[culling]",
                   float, double) {
    using T = TestType;
    const Building building = hotel();
    const Tracer tracer = tracer_of(building);
    const auto walls = from_quads<mc::Occluder<T>, T>(building.walls);
    const auto props = props_in<mc::Box<T>>(building, 10000);
    const auto planner = new_planner<T>();
    const auto culler = std::make_unique<mc::Culler<T>>();
    Random random(433);
    KeptShare kept;
    std::size_t points = 0;
    for (int frame = 0; frame < 80; ++frame) {
        const std::array eyes{camera_of<T>(building.any_head(random))};
        planner->reset();
        const auto& plan = planner->plan(eyes, entries_in<T>(building), walls);
        culler->prepare(*planner, walls);
        points += check_none_lost(tracer, eyes, *plan, *culler, random);
        kept.add(*planner, *plan, props, walls);
    }
    CHECK(points > 10000);
    CHECK(kept.share() <= 0.15);
}

TEMPLATE_TEST_CASE("culling keeps all that two eyes see, in every kind of glass, projection, clip space and fit",
                   "[culling]", float, double) {
    using T = TestType;
    const auto planner = new_planner<T, 2>();
    const auto culler = std::make_unique<mc::Culler<T, 2>>();
    Random random(434);
    KeptShare kept;
    std::size_t points = 0;
    for (int i = 0; i < 150; ++i) {
        CAPTURE(i);
        Room<T> room = i % 2 == 0 ? room_of_other_glass<T>(random) : random_room<T>(random);
        scatter_walls(room, random);
        if (i % 3 == 0) vary_options(room, random);
        const auto eyes = random_eyes<T, 2>(random, room, any_kind(random), every_clip_space()[random.index(8)]);
        planner->reset();
        const Occluders<T> in_plan = i % 5 == 0 ? Occluders<T>() : room.occluders;
        const auto& plan = planner->plan(eyes, room.entries, in_plan, budget_of(32, 3, 16384));
        culler->prepare(*planner, room.occluders);
        points += check_none_lost(tracer_of(room.panes, room.walls), eyes, *plan, *culler, random);
        std::vector<mc::Box<T>> specks(200);
        for (mc::Box<T>& speck : specks) speck.low = speck.high = room.placement * glm::dvec4(random.in_cube(12), 1);
        kept.add(*planner, *plan, specks, room.occluders);
    }
    CHECK(points > 50000);
    CHECK(kept.share() < 0.9); // Or the walls would not have been put to the test.
}

TEMPLATE_TEST_CASE("masks that were made before a latch keep all that the late eyes see", "[culling]", float, double) {
    using T = TestType;
    const Building building = warren();
    const Tracer tracer = tracer_of(building);
    const auto walls = from_quads<mc::Occluder<T>, T>(building.walls);
    const auto planner = new_planner<T, 2>();
    const auto culler = std::make_unique<mc::Culler<T, 2>>();
    mc::Budget budget = budget_of(32, 2, 8192);
    budget.latch_margin = 48;
    Random random(435);
    std::size_t points = 0;
    for (int frame = 0; frame < 50; ++frame) {
        CAPTURE(frame);
        const auto eyes = eyes_at<T, 2>(building.any_head(random));
        planner->reset();
        const auto& plan = planner->plan(eyes, entries_in<T>(building), walls, budget);
        culler->prepare(*planner, walls);
        // The longest steps that the margin allows.
        int latched = 0;
        for (double step = 0.16; step > 0.005 && latched < 3; step *= 0.85) {
            const auto late = nudged(eyes, 0.1, step, random);
            if (planner->latch(late) != mc::Outcome::ok) continue;
            ++latched;
            points += check_none_lost(tracer, late, *plan, *culler, random);
        }
    }
    CHECK(points > 50000);
}
