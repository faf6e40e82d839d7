#include "rooms.hpp"

using namespace support;
using mc::Outcome;

namespace {

template <class T>
mc::Ray<T> ray_of(const glm::dvec3& origin, const glm::dvec3& direction) {
    return {mc::Vec3<T>(origin), mc::Vec3<T>(direction)};
}

} // namespace

TEMPLATE_TEST_CASE("a ray gives each leg of its way through the mirrors", "[picking]", float, double) {
    using T = TestType;
    // It climbs 7 for each 24 along z, and so passes over the first mirror on its third leg.
    const auto path = must(mc::follow_ray(ray_of<T>({0, -0.875, 0}, {0, 7, -24}), corridor<T>(), 8));
    REQUIRE(path.size() == 3);
    CHECK(path[0].mirror == 0U);
    CHECK(path[0].length == about(25.0 / 12));
    CHECK(apart(path[0].ray.direction, {0, 0.28, -0.96}) < slack<T>);
    CHECK(path[1].mirror == 1U);
    CHECK(path[1].length == about(25.0 / 6));
    CHECK(apart(path[1].ray.origin, {0, -7.0 / 24, -2}) < slack<T>);
    CHECK(apart(path[1].ray.direction, {0, 0.28, 0.96}) < slack<T>);
    CHECK(apart(path[2].ray.origin, {0, 0.875, 2}) < slack<T>);
    CHECK(!path[2].mirror);
    CHECK(path[2].length == mc::unlimited<T>);
}

TEMPLATE_TEST_CASE("the bounce limit ends a ray on a mirror", "[picking]", float, double) {
    using T = TestType;
    const int limit = GENERATE(0, 1, 5, mc::max_plan_passes);
    const auto path = must(mc::follow_ray(ray_of<T>({0, 0, 0}, {0, 0, -1}), corridor<T>(), limit));
    const auto last = static_cast<std::size_t>(limit);
    REQUIRE(path.size() == last + 1);
    CHECK(path[last].mirror == last % 2);
    CHECK(path[last].length == (limit == 0 ? 2 : 4));
}

TEMPLATE_TEST_CASE("a ray takes the nearest glass, and passes through backs and invalid mirrors", "[picking]", float,
                   double) {
    using T = TestType;
    std::vector<mc::Mirror<T>> mirrors{rectangle_at<T>(moved({0, 0, -5}), {1, 1}),
                                       {},
                                       rectangle_at<T>(moved({0, 0, -3}), {1, 1}),
                                       rectangle_at<T>(facing({0, 0, -1}, {0, 0, -1}), {1, 1})};
    const auto ray = ray_of<T>({0, 0, 0}, {0, 0, -1});
    CHECK(must(mc::follow_ray(ray, mirrors, 0))[0].mirror == 2U);
    mirrors[3] = mirrors[3].two_sided();
    CHECK(must(mc::follow_ray(ray, mirrors, 0))[0].mirror == 3U);
    mirrors.clear();
    CHECK(must(mc::follow_ray(ray, mirrors, 4)).size() == 1);
}

TEMPLATE_TEST_CASE("a bad ray or bounce limit is refused", "[picking]", float, double) {
    using T = TestType;
    const auto mirrors = corridor<T>();
    CHECK(mc::follow_ray(ray_of<T>({0, 0, 0}, {0, 0, -1}), mirrors, -1).outcome() == Outcome::invalid_budget);
    CHECK(mc::follow_ray(ray_of<T>({0, 0, 0}, {0, 0, -1}), mirrors, 33).outcome() == Outcome::invalid_budget);
    CHECK(mc::follow_ray(ray_of<T>({0, 0, 0}, {0, 0, 0}), mirrors, 1).outcome() == Outcome::invalid_argument);
    for (const T bad : bad_numbers<T>()) {
        CHECK(mc::follow_ray(mc::Ray<T>{{bad, 0, 0}, {0, 0, -1}}, mirrors, 1).outcome() == Outcome::invalid_argument);
        CHECK(mc::follow_ray(mc::Ray<T>{{0, 0, 0}, {0, bad, -1}}, mirrors, 1).outcome() == Outcome::invalid_argument);
    }
}

TEMPLATE_TEST_CASE("a cursor picks what the plan draws under it, at every bounce", "[picking]", float, double) {
    using T = TestType;
    Random random(110);
    int legs = 0;
    double misplaced = 0;
    for (int i = 0; i < 100; ++i) {
        const Room<T> room = random_room<T>(random);
        const auto eyes = random_eyes<T, 1>(random, room);
        const auto plan = planned(eyes, room.entries, budget_of(32, 3, 16384)).plan;
        for (int ray = 0; ray < 40; ++ray) {
            const auto cursor = mc::ray_through_pixel(eyes[0], mc::Vec2<T>(pixel_toward(eyes[0], {}, random)));
            const auto path = must(mc::follow_ray(must(cursor), room.entries, 3));
            std::optional<std::size_t> pass;
            for (std::size_t leg = 1; leg < path.size(); ++leg, ++legs) {
                pass = plan.find(pass, path[leg - 1].mirror.value());
                if (!pass) break;
                const auto& view = *plan[*pass].views[0];
                const glm::dvec2 sample = sampled_at(view, glm::dvec3(path[leg].ray.origin));
                const glm::dvec2 drawn(
                    drawn_at(view, view.projection, glm::dvec3(mc::point_along(path[leg].ray, T(2)))));
                misplaced =
                    std::max<double>({misplaced, larger_part(drawn - sample), larger_part(glm::fract(sample) - 0.5)});
            }
        }
    }
    CHECK(legs > 2000);
    CHECK(misplaced <= texel_tolerance<T>);
}

TEMPLATE_TEST_CASE("a ray leaves a two-sided mirror without meeting it again", "[picking]", float, double) {
    using T = TestType;
    Random random(111);
    for (int i = 0; i < 300; ++i) {
        const glm::dmat4 world = random.pose(100);
        const std::array mirrors{rectangle_at<T>(world, {4, 4}).two_sided(),
                                 rectangle_at<T>(world * moved({0.3, 0.1, 0}), {4, 4}).two_sided()};
        const glm::dvec3 from(world * glm::dvec4(random.in_square(3), random.coin() ? 1 : -1, 1));
        const glm::dvec3 to(world * glm::dvec4(random.in_square(1), 0, 1));
        REQUIRE(must(mc::follow_ray(ray_of<T>(from, to - from), mirrors, 8)).size() == 2);
    }
}

TEMPLATE_TEST_CASE("a ray aimed into the corner between two mirrors comes back", "[picking]", float, double) {
    using T = TestType;
    Random random(112);
    int lost = 0;
    for (int i = 0; i < 200; ++i) {
        const glm::dmat4 placement = i == 0 ? glm::dmat4(1) : random.pose(10);
        const auto ray = ray_of<T>(glm::dvec3(placement[3]), glm::dvec3(placement * glm::dvec4(1, 0, 1, 0)));
        const auto path = must(mc::follow_ray(ray, mirror_cube<T>(placement), 2));
        const bool returned =
            path.size() == 3 && apart(path[2].ray.direction, -glm::dvec3(path[0].ray.direction)) < slack<T>;
        lost += returned ? 0 : 1;
    }
    CHECK(lost == 0);
}

TEMPLATE_TEST_CASE("a wall ends a ray's path, unless it is flush with glass, invalid or has no area", "[picking]",
                   float, double) {
    using T = TestType;
    using Occluder = mc::Occluder<T>;
    // The ray climbs 7 for each 24 along z, and comes back to z = 1 at y = 7 / 12.
    const Occluders<T> walls{Occluder(), Occluder::from_corners({0, -9, -1}, {0, 9, -1}, {0, 0, -1}),
                             Occluder::from_corners({-3, -3, -2}, {3, -3, -2}, {-3, 3, -2}),
                             Occluder::from_corners({-1, T(0.5), 1}, {1, T(0.5), 1}, {0, 1, 1})};
    const auto path = must(mc::follow_ray(ray_of<T>({0, -0.875, 0}, {0, 7, -24}), corridor<T>(), walls, 8));
    REQUIRE(path.size() == 2);
    CHECK((path[0].mirror == 0U && !path[0].occluder));
    CHECK((path[1].occluder == 3U && !path[1].mirror));
    CHECK(path[1].length == about(3.125));

    // The last wall leans to the right, and has left x = -0.9 at that height.
    CHECK(must(mc::follow_ray(ray_of<T>({-0.9, -0.875, 0}, {0, 7, -24}), corridor<T>(), walls, 8)).size() == 3);
    CHECK(must(mc::follow_ray(ray_of<T>({2, 0, 0}, {0, 0, -1}), corridor<T>(), walls, 8))[0].occluder == 2U);
}

TEMPLATE_TEST_CASE("no ray slips between walls that meet, or under one that stands on glass", "[picking]", float,
                   double) {
    using T = TestType;
    Random random(142);
    for (int i = 0; i < 2000; ++i) {
        CAPTURE(i);
        const glm::dmat4 world = random.pose(50);
        const auto at = [&](const glm::dvec3& point) { return mc::Vec3<T>(world * glm::dvec4(point, 1)); };
        const Occluders<T> corner{mc::Occluder<T>::from_corners(at({0, 0, 0}), at({4, 0, 0}), at({0, 3, 0})),
                                  mc::Occluder<T>::from_corners(at({0, 0, 4}), at({0, 0, 0}), at({0, 3, 4}))};
        const Entries<T> floor{{mc::Mirror<T>::unbounded(mc::Mat4<T>(world * floor_pose()))}};
        const mc::Vec3<T> eye = at(random.in_cube(1) + 1.5);
        const glm::dvec3 seam =
            i % 2 == 0 ? glm::dvec3(0, random.uniform(0, 2), 0) : glm::dvec3(random.uniform(0, 3), 0, 0);
        const auto path = must(mc::follow_ray(mc::Ray<T>{eye, at(seam) - eye}, floor, corner, 2));
        REQUIRE(path[path.size() - 1].occluder.has_value());
    }
}
