#include "support/toolkit.hpp"

using namespace support;

TEMPLATE_TEST_CASE("a ray meets a sphere at the nearest hit ahead, also from inside", "", float, double) {
    using T = TestType;
    const mc::Sphere<T> ball{{T(0.5), 0, -5}, 1};
    CHECK(must(mc::intersect(mc::Ray<T>{{0, 0, 0}, {0, 0, -1}}, ball)) == about(4.1339746));
    CHECK(must(mc::intersect(mc::Ray<T>{{0, 0, -5}, {0, 0, -1}}, ball)) == about(0.8660254));
    CHECK(must(mc::intersect(mc::Ray<T>{{0, 0, T(-5.5)}, {0, 0, -1}}, ball)) == about(0.3660254));
}

TEMPLATE_TEST_CASE("a ray misses a sphere beside it or behind it, and touches one that it grazes", "", float, double) {
    using T = TestType;
    const mc::Ray<T> ray;
    CHECK(mc::intersect(ray, mc::Sphere<T>{{T(1.001), 0, -5}, 1}).outcome() == mc::Outcome::no_hit);
    CHECK(mc::intersect(ray, mc::Sphere<T>{{0, 0, 5}, 1}).outcome() == mc::Outcome::no_hit);
    CHECK(must(mc::intersect(ray, mc::Sphere<T>{{1, 0, -5}, 1})) == 5);
    CHECK(must(mc::intersect(ray, mc::Sphere<T>{{0, 0, -5}, 0})) == 5);
    CHECK(must(mc::intersect(ray, mc::Sphere<T>{{0, 0, -1}, 1})) == 0);
}

TEST_CASE("a marble ten kilometres away is hit or missed to the millimetre in float") {
    const mc::Ray<float> ray;
    CHECK(must(mc::intersect(ray, mc::Sphere<float>{{0.006F, 0, -1e4F}, 0.01F})) == Approx(9999.992).epsilon(1e-7));
    CHECK(mc::intersect(ray, mc::Sphere<float>{{0.011F, 0, -1e4F}, 0.01F}).outcome() == mc::Outcome::no_hit);
}

TEMPLATE_TEST_CASE("distances come in units of the direction's length", "", float, double) {
    using T = TestType;
    const mc::Ray<T> quick{{0, 0, 0}, {0, 0, -2}};
    CHECK(must(mc::intersect(quick, mc::Sphere<T>{{0, 0, -5}, 1})) == 2);
    CHECK(must(mc::intersect(quick, mc::Plane<T>{{0, 0, 1}, 5})) == T(2.5));
    CHECK(mc::point_along(quick, 2) == mc::Vec3<T>(0, 0, -4));

    const mc::Ray<T> slow{{0, 0, 0}, {0, 0, T(-1e-12)}};
    CHECK(must(mc::intersect(slow, mc::Sphere<T>{{0, 0, 0}, T(1e9)})) == about(1e21));
}

TEMPLATE_TEST_CASE("a ray that is aimed at a point on a sphere or a plane ends there", "", float, double) {
    using T = TestType;
    Random random(3);
    for (int i = 0; i < 500; ++i) {
        const glm::dvec3 target = random.in_ball(1);
        const glm::dvec3 normal = random.direction();
        const glm::dvec3 backward = glm::normalize(normal + random.in_ball(0.8));
        const double length = random.uniform(0.1, 2);
        const double radius = random.uniform(0.5, 2);
        const mc::Ray<T> ray{mc::Vec3<T>(target + backward * length), mc::Vec3<T>(-backward)};
        const Approx expected = Approx(length).epsilon(0).margin(slack<T>);

        const mc::Sphere<T> sphere{mc::Vec3<T>(target - normal * radius), static_cast<T>(radius)};
        CHECK(must(mc::intersect(ray, sphere)) == expected);
        for (const double side : {1.0, -1.0}) {
            const auto plane = must(mc::plane_through(mc::Vec3<T>(target), mc::Vec3<T>(normal * side)));
            CHECK(must(mc::intersect(ray, plane)) == expected);
        }
    }
}

TEMPLATE_TEST_CASE("a ray misses a plane that it leaves or runs along", "", float, double) {
    using T = TestType;
    const mc::Plane<T> ground{{0, 1, 0}, 0};
    CHECK(mc::intersect(mc::Ray<T>{{0, 1, 0}, {0, 1, 0}}, ground).outcome() == mc::Outcome::no_hit);
    CHECK(mc::intersect(mc::Ray<T>{{0, 1, 0}, {1, 0, 0}}, ground).outcome() == mc::Outcome::no_hit);
    CHECK(mc::intersect(mc::Ray<T>{{0, 0, 0}, {1, 0, 0}}, ground).outcome() == mc::Outcome::no_hit);
    CHECK(must(mc::intersect(mc::Ray<T>{{0, 0, 0}, {0, 1, 0}}, ground)) == 0);
}

TEMPLATE_TEST_CASE("a senseless ray, sphere or plane is refused, not missed", "", float, double) {
    using T = TestType;
    const auto refused = [](const mc::Ray<T>& ray, const auto& shape) {
        return mc::intersect(ray, shape).outcome() == mc::Outcome::invalid_argument;
    };
    CHECK(refused({{0, 0, 1}, {0, 0, 0}}, mc::Sphere<T>{}));
    CHECK(refused({{0, 0, 1}, {0, 0, 0}}, mc::Plane<T>{}));
    CHECK(refused({}, mc::Sphere<T>{{0, 0, -5}, -1}));
    CHECK(refused({}, mc::Plane<T>{{0, 0, 2}, 1}));
    for (const T bad : bad_numbers<T>()) {
        CHECK(refused({{bad, 0, 1}, {0, 0, -1}}, mc::Sphere<T>{}));
        CHECK(refused({{0, 0, 1}, {0, bad, -1}}, mc::Plane<T>{}));
        CHECK(refused({}, mc::Sphere<T>{{0, 0, bad}, 1}));
        CHECK(refused({}, mc::Sphere<T>{{0, 0, -5}, bad}));
        CHECK(refused({}, mc::Plane<T>{{0, 0, 1}, bad}));
    }
}
