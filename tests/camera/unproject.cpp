#include "support/toolkit.hpp"

using namespace support;

TEMPLATE_TEST_CASE("the reference point has its NDC under both projections", "", float, double) {
    using T = TestType;
    const mc::Vec3<T> point(1, 0.5, -4);
    const auto opengl = mc::ClipSpace::opengl();
    CHECK(apart(must(mc::project_to_ndc(reference_perspective<T>(opengl), point)),
                {0.24356964, 0.21650635, 0.95195195}) < 3e-7);
    CHECK(apart(must(mc::project_to_ndc(reference_orthographic<T>(opengl), point)), {0.1875, 0.16666667, -0.92192192}) <
          3e-7);
}

TEMPLATE_TEST_CASE("a point level with the eye has no NDC, and one behind it is mirrored", "", float, double) {
    using T = TestType;
    const mc::Mat4<T> square(frustum_of({-1, 1, -1, 1}));
    CHECK(mc::project_to_ndc(square, {1, 2, 0}).outcome() == mc::Outcome::at_infinity);
    CHECK(mc::project_to_ndc(square, {0, 0, 0}).outcome() == mc::Outcome::at_infinity);
    CHECK(must(mc::project_to_ndc(square, {1, 2, 4})).x == about(-0.25));
    CHECK(must(mc::project_to_ndc(square, {T(1e-9), 0, T(-1e-9)})).x == about(1));

    // Here w is the difference of two terms, and only rounding is left of it.
    const mc::Mat4<T> turned(frustum_of({-1, 1, -1, 1}) * glm::inverse(aimed({0, 0, 0}, {3, 0, -7})));
    CHECK(mc::project_to_ndc(turned, {7, 0, 3}).outcome() == mc::Outcome::at_infinity);
}

TEMPLATE_TEST_CASE("the reference cursor has its point at depth 4 and its ray", "", float, double) {
    using T = TestType;
    const mc::Vec2<T> ndc(-0.5, 0.5);
    CHECK(apart(must(mc::point_at_depth(reference_perspective<T>(), ndc, 4)), {-2.052801, 1.1547005, -4}) < 1e-6);
    const auto ray = must(mc::ray_through_ndc(reference_perspective<T>(), ndc));
    CHECK(ray.origin == mc::Vec3<T>(0));
    CHECK(apart(ray.direction, {-0.44223199, 0.2487555, -0.86171432}) < 3e-7);

    const auto parallel = must(mc::ray_through_ndc(reference_orthographic<T>(), ndc));
    CHECK(apart(parallel.origin, {-8.0 / 3, 1.5, 0}) < slack<T>);
    CHECK(apart(parallel.direction, {0, 0, -1}) < slack<T>);
}

TEMPLATE_TEST_CASE("an off-centre pick is exact with the far plane at 100, 1e8 or infinity", "", float, double) {
    using T = TestType;
    for (const mc::ClipSpace clip : every_clip_space()) {
        for (const double far_distance : {100.0, 1e8, 0.0}) {
            const mc::Mat4<T> projection(frustum_of({-0.5, 1.5, -1, 1}, clip, 0.1, far_distance));
            const auto ray = must(mc::ray_through_ndc(projection, {0, 0}, clip));
            CHECK(apart(ray.direction, glm::dvec3(1, 0, -2) / std::sqrt(5.0)) < slack<T> / 8);
        }
    }
}

TEMPLATE_TEST_CASE("under any projection, a point comes back from its NDC and lies on that ray", "", float, double) {
    using T = TestType;
    for_each_specimen<T>(18, 5, [](const Specimen& specimen, const mc::Mat4<T>& projection, Random& random) {
        const mc::Vec2<T> ndc(random.in_square(1.5));
        const auto depth = static_cast<T>(random.uniform(2, 90));
        const glm::dvec3 point = specimen.point_at(glm::dvec2(ndc), static_cast<double>(depth));
        const double tolerance = slack<T> * glm::length(point);

        const mc::Vec3<T> projected = must(mc::project_to_ndc(projection, mc::Vec3<T>(point)));
        CHECK(apart(mc::Vec2<T>(projected), glm::dvec2(ndc)) < slack<T>);
        CHECK(std::abs(depth_fraction(static_cast<double>(projected.z), specimen.clip) - specimen.draw(point).z) <
              slack<T>);
        CHECK(apart(must(mc::point_at_depth(projection, ndc, depth, specimen.clip)), point) < tolerance);

        glm::dvec3 start = specimen.is_parallel() ? glm::dvec3(point.x, point.y, 0) : glm::dvec3(0);
        if (specimen.kind == Kind::eye_offset) start = {-0.032, 0, 0.01};
        const auto ray = must(mc::ray_through_ndc(projection, ndc, specimen.clip));
        CHECK(apart(ray.origin, start) < slack<T> * (1 + glm::length(start)));
        CHECK(apart(ray.direction, glm::normalize(point - start)) < slack<T>);
    });
}

TEMPLATE_TEST_CASE("a sheared orthographic projection has slanted, parallel rays", "", float, double) {
    using T = TestType;
    glm::dmat4 cabinet(1);
    cabinet[2] = {0.3, 0.4, 1, 0};
    const mc::Mat4<T> projection(glm::orthoRH_ZO(-2.0, 2.0, -2.0, 2.0, 0.1, 100.0) * cabinet);
    const auto ray = must(mc::ray_through_ndc(projection, {T(0.5), -1}));
    CHECK(apart(ray.origin, {1, -2, 0}) < slack<T>);
    CHECK(apart(ray.direction, glm::normalize(glm::dvec3(0.3, 0.4, -1))) < slack<T>);
}

TEMPLATE_TEST_CASE("only an orthographic view has points at and behind its position", "", float, double) {
    using T = TestType;
    for (const T depth : {T(0), T(-2)}) {
        CHECK(mc::point_at_depth(reference_perspective<T>(), {0, 0}, depth).outcome() == mc::Outcome::invalid_argument);
        CHECK(must(mc::point_at_depth(reference_orthographic<T>(), {0, 0}, depth)).z == about(-depth));
    }
}

TEMPLATE_TEST_CASE("a broken projection or a bad coordinate gives no ray and no point", "", float, double) {
    using T = TestType;
    for_each_broken_projection<T>([](const mc::Mat4<T>& broken) {
        CHECK(mc::ray_through_ndc(broken, {0, 0}).outcome() == mc::Outcome::invalid_projection);
        CHECK(mc::point_at_depth(broken, {0, 0}, 1).outcome() == mc::Outcome::invalid_projection);
    });
    const auto sound = reference_perspective<T>();
    for (const T bad : bad_numbers<T>()) {
        CHECK(mc::project_to_ndc(mc::Mat4<T>(bad), {0, 0, -1}).outcome() == mc::Outcome::invalid_projection);
        CHECK(mc::project_to_ndc(sound, {0, bad, -1}).outcome() == mc::Outcome::invalid_argument);
        CHECK(mc::ray_through_ndc(sound, {bad, 0}).outcome() == mc::Outcome::invalid_argument);
        CHECK(mc::point_at_depth(sound, {0, bad}, 1).outcome() == mc::Outcome::invalid_argument);
        CHECK(mc::point_at_depth(sound, {0, 0}, bad).outcome() == mc::Outcome::invalid_argument);
    }
}

TEMPLATE_TEST_CASE("a row that all but vanishes breaks a projection, however large the others are", "", float, double) {
    using T = TestType;
    for (const mc::Mat4<T>& sound : {reference_perspective<T>(), reference_orthographic<T>()}) {
        mc::Mat4<T> broken = sound * T(1e10);
        CHECK(mc::ray_through_ndc(broken, {0.5, 0}));
        broken[0].x = T(std::is_same_v<T, float> ? 1e-30 : 1e-200);
        CHECK(mc::ray_through_ndc(broken, {0.5, 0}).outcome() == mc::Outcome::invalid_projection);
    }
}

TEMPLATE_TEST_CASE("a perspective whose depth runs against its clip space is named as such", "", float, double) {
    using T = TestType;
    for_each_specimen<T>(19, 1, [](const Specimen& specimen, const mc::Mat4<T>& projection, Random&) {
        if (specimen.is_parallel()) return;
        mc::ClipSpace wrong = specimen.clip;
        wrong.reversed_z = !wrong.reversed_z;
        CHECK(mc::ray_through_ndc(projection, {0, 0}, wrong).outcome() == mc::Outcome::invalid_depth_direction);
        CHECK(mc::frustum_planes(projection, wrong).outcome() == mc::Outcome::invalid_depth_direction);
    });
}
