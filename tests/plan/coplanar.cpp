#include "rooms.hpp"
#include "support/meshes.hpp"

#include <set>

// Glass that is nearly in one plane.
using namespace support;

namespace {

constexpr double tile_side = 0.3;

/// The place of a tile in a wall of `columns` by 4 round the origin.
glm::dmat4 tile_place(int tile, int columns) {
    return moved(
        glm::dvec3(glm::dvec2(glm::ivec2(tile % columns, tile / columns)) - glm::dvec2(columns - 1, 3) / 2.0, 0) *
        tile_side);
}

template <class T>
mc::SceneMirror<T> saved_tile(const glm::dmat4& world) {
    const auto corner = [&](double x, double y) {
        return mc::Vec3<T>(to_six_decimals(glm::dvec3(world * glm::dvec4(glm::dvec2(x, y) * tile_side / 2.0, 0, 1))));
    };
    return {mc::Mirror<T>::from_corners(corner(-1, -1), corner(1, -1), corner(-1, 1))};
}

/// From 2 to 4 before the wall, and aimed at it.
glm::dmat4 any_head_before(const glm::dmat4& wall, Random& random) {
    const glm::dvec3 eye{random.in_square(1), random.uniform(2, 4)};
    return wall * aimed(eye, {0, 0, 0});
}

} // namespace

TEMPLATE_TEST_CASE("tiles that were saved to six decimals share a pass at any angle and distance, but for a tilted one",
                   "[coplanar]", float, double) {
    using T = TestType;
    Random random(250);
    for (int i = 0; i < 300; ++i) {
        CAPTURE(i);
        const double out = std::array{1.0, 1.0, 10.0, std::is_same_v<T, float> ? 25.0 : 1e5}[random.index(4)];
        const glm::dmat4 wall = random.pose(glm::dvec3(5, 1.5, -8) * out, random.direction());
        Entries<T> entries;
        for (int tile = 0; tile < 16; ++tile) entries.push_back(saved_tile<T>(wall * tile_place(tile, 4)));
        const glm::dmat4 head = any_head_before(wall, random);
        const auto eyes = eyes_at<T, 2>(head, every_clip_space()[random.index(8)]);
        REQUIRE(planned(eyes, entries).plan.size() == 1);

        const std::size_t odd = random.index(16);
        entries[odd] =
            saved_tile<T>(glm::rotate(wall * tile_place(static_cast<int>(odd), 4), glm::radians(0.2), {0, 1, 0}));
        const auto frame = planned(eyes, entries);
        REQUIRE(frame.plan.size() == 2);
        REQUIRE(mirrors_of(frame.of(odd)) == Indices{odd});
    }
}

TEMPLATE_TEST_CASE("tiles that are off by 0.01 mm or a thousandth of a degree share a pass", "[coplanar]", float,
                   double) {
    using T = TestType;
    Random random(251);
    for (int i = 0; i < 200; ++i) {
        CAPTURE(i);
        const glm::dmat4 wall = random.pose(10);
        Entries<T> entries;
        for (int tile = 0; tile < 24; ++tile) {
            const double sign = random.coin() ? 1 : -1;
            const glm::dmat4 error =
                i % 2 == 0 ? moved({0, 0, sign * 1e-5})
                           : glm::rotate(glm::dmat4(1), glm::radians(sign * 0.001), {random.in_square(1), 0});
            entries.push_back({rectangle_at<T>(wall * tile_place(tile, 6) * error, glm::dvec2(tile_side))});
        }
        const auto frame = planned(eyes_at<T>(any_head_before(wall, random)), entries);
        REQUIRE(frame.plan.size() == 1);
        REQUIRE(frame.shown().size() == 24);
    }
}

TEMPLATE_TEST_CASE("four mirrors share a pass where that is cheaper, though it is for no two", "[coplanar]", float,
                   double) {
    using T = TestType;
    // A pinwheel. Any two waste at least 30,000 pixels, and all four only the 10,000 of the hole.
    const Entries<T> entries{patch<T>({100, 100, 300, 200}, 2), patch<T>({400, 100, 200, 300}, 2),
                             patch<T>({300, 400, 300, 200}, 2), patch<T>({100, 300, 200, 300}, 2)};
    mc::Budget budget;
    budget.pass_overhead = 5000;
    CHECK(planned(entries, budget).plan.size() == 1);
    budget.pass_overhead = 3000;
    CHECK(planned(entries, budget).plan.size() == 4);
}

TEMPLATE_TEST_CASE("whatever shares a pass is within a quarter of a texel of the oracle", "[coplanar]", float, double) {
    using T = TestType;
    Random random(252);
    PlanFindings findings;
    std::size_t parted = 0;
    for (int i = 0; i < 400; ++i) {
        Room<T> room;
        room.placement = random.pose(2);
        const double roughness = std::pow(10, random.uniform(-5.5, -3));
        for (int tile = 0; tile < 12; ++tile) {
            const glm::dmat4 shifted = tile_place(tile, 3) * moved(random.in_ball(3 * roughness));
            room.add(rectangle_pane(glm::rotate(shifted, roughness, random.direction()), glm::dvec2(tile_side)));
        }
        if (i % 4 == 0) room.add({glm::rotate(moved({0, 0, roughness}), roughness, {1, 0, 0}), {}});
        const glm::dvec3 eye{random.in_square(2), random.uniform(0.3, 4)};
        const glm::dmat4 head = room.placement * aimed(eye, random.in_ball(0.5));
        const mc::ClipSpace clip = every_clip_space()[random.index(8)];
        const glm::dmat4 projection = projection_of(any_kind(random), clip, random);
        const std::array eyes{camera_of<T>(head, projection, clip),
                              camera_of<T>(head * moved({0.3, 0, 0}), projection, clip)};
        parted += examine_plan(eyes, room, budget_of(32, 1, 16384), 30, random, findings).size() > 1 ? 1U : 0U;
    }
    CHECK(findings.missing_views == 0);
    CHECK(findings.misplaced <= 0.25);
    CHECK(findings.shared_rays > 2000);
    CHECK(parted > 100);
}

TEST_CASE("parallel mirrors 1 cm apart stay apart 20 km from the origin", "[coplanar]") {
    Random random(253);
    for (int i = 0; i < 100; ++i) {
        const glm::dvec3 way = i == 0 ? glm::dvec3(0, 0, 1) : random.direction();
        const glm::dmat4 wall = random.pose(way * 20000.0, i % 2 == 0 ? way : random.direction());
        const Entries<float> entries{{rectangle_at<float>(wall * moved({-0.5, 0, 0}), {1, 1})},
                                     {rectangle_at<float>(wall * moved({0.5, 0, 0.01}), {1, 1})}};
        CHECK(planned(eyes_at<float>(any_head_before(wall, random)), entries).plan.size() == 2);
    }
}

TEMPLATE_TEST_CASE("a shared pass shows neither its own glass nor the wall behind that", "[coplanar]", float, double) {
    using T = TestType;
    // The second stands 0.5 mm proud of the first, on a panel of its own.
    const Entries<T> entries{{rectangle_at<T>(moved({-0.6, 0, -4}), {1.2, 1.2})},
                             {rectangle_at<T>(moved({0.5, 0, -3.9995}), {1, 1}).two_sided()},
                             {rectangle_at<T>(moved({1.5, 0, 4}) * facing({0, 0, 0}, {0, 0, -1}), {1.2, 1.2})}};
    const Occluders<T> panel{mc::Occluder<T>::from_corners({0, -0.5, -3.9995}, {1, -0.5, -3.9995}, {0, 0.5, -3.9995})};
    const auto plan = planned_past(panel, entries).plan;
    REQUIRE(plan.size() == 2);
    CHECK(mirrors_of(plan[0]) == Indices{2});
    CHECK(mirrors_of(plan[1]) == Indices{0, 1});
}

TEMPLATE_TEST_CASE("glass at the limit of one plane does not part and join under a sway", "[coplanar]", float, double) {
    using T = TestType;
    Film<T> film;
    for (const double step : {0.0007, 0.001, 0.0007, 0.001, 0.002}) {
        const Entries<T> entries{{rectangle_at<T>(moved({-0.5, 0, -4}), {1, 1})},
                                 {rectangle_at<T>(moved({0.5, 0, -4 - step}), {1, 1})}};
        CHECK(film.next(entries).plan.size() == (step < 0.002 ? 1 : 2));
    }
}

TEMPLATE_TEST_CASE("no two passes have one id, whatever ids their mirrors have", "[coplanar]", float, double) {
    Entries<TestType> entries = three_patches<TestType>();
    const auto ids = [&] {
        const auto frame = planned(entries);
        return std::array{frame.of(0).id, frame.of(1).id, frame.of(2).id};
    };
    const std::uint64_t by_index = ids()[1];
    entries[0].id = 1;
    CHECK(ids()[1] == by_index);
    for (const auto last : {std::optional<std::uint64_t>(), std::optional<std::uint64_t>(1)}) {
        entries[2].id = last;
        const auto all = ids();
        CHECK(std::set(all.begin(), all.end()).size() == 3);
    }
}
