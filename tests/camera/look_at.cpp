#include "support/toolkit.hpp"

using namespace support;

namespace {

template <class T>
void check_proper(const mc::Frame<T>& frame) {
    const glm::dmat3 axes(glm::dmat4(mc::world_matrix(frame)));
    CHECK(difference(glm::transpose(axes) * axes, glm::dmat4(1)) < slack<T>);
    CHECK(glm::determinant(axes) > 0);
}

} // namespace

TEMPLATE_TEST_CASE("looking at the origin gives the axes worked out by hand", "", float, double) {
    using T = TestType;
    const auto frame = must(mc::look_at(mc::Vec3<T>(2, 1, 2), {0, 0, 0}));
    CHECK(apart(frame.back, glm::dvec3(2, 1, 2) / 3.0) < slack<T>);
    CHECK(apart(frame.right, glm::dvec3(1, 0, -1) / std::sqrt(2.0)) < slack<T>);
    CHECK(apart(frame.up, glm::dvec3(-1, 4, -1) / std::sqrt(18.0)) < slack<T>);
    CHECK(frame.position == mc::Vec3<T>(2, 1, 2));
    CHECK(apart(mc::point_to_view(frame, {T(0.6), T(0.3), T(0.4)}), {0.14142, 0.04714, -2.23333}) < 1e-5);

    const auto head_on = must(mc::look_at(mc::Vec3<T>(0, 0, 3), {0, 0, 0}));
    CHECK(difference(mc::world_matrix(head_on), moved({0, 0, 3})) == 0);
    CHECK(mc::point_to_view(head_on, {0, 0, 0}).z == -3);
}

TEMPLATE_TEST_CASE("look_at agrees with GLM, for the hint that it reports and for the caller's", "", float, double) {
    using T = TestType;
    Random random(12);
    for (int i = 0; i < 1000; ++i) {
        const mc::Vec3<T> eye(random.in_ball(1));
        const mc::Vec3<T> target(glm::dvec3(eye) + random.direction() * random.uniform(0.01, 100));
        const auto check_against_glm = [&](const mc::Frame<T>& frame, const mc::Vec3<T>& hint) {
            const glm::dmat4 expected = glm::lookAtRH(glm::dvec3(eye), glm::dvec3(target), glm::dvec3(hint));
            const double sine = glm::dot(glm::normalize(glm::dvec3(hint)), glm::dvec3(frame.up));
            CHECK(difference(mc::view_matrix(frame), expected) < slack<T> / sine);
            check_proper(frame);
        };
        check_against_glm(must(mc::look_at(eye, target)), must(mc::look_at_hint(eye, target)));
        const mc::Vec3<T> own(random.direction() * std::pow(10, random.uniform(-6, 6)));
        check_against_glm(must(mc::look_at(eye, target, own)), own);
    }
}

TEMPLATE_TEST_CASE("the hint turns to +Z where the line of sight is steeper than 0.99", "", float, double) {
    using T = TestType;
    const auto hint_at = [](double y) {
        return must(mc::look_at_hint(mc::Vec3<T>(std::sqrt(1 - y * y), y, 0), {0, 0, 0}));
    };
    for (const double side : {1.0, -1.0}) {
        CHECK(hint_at(side * 0.9899) == mc::Vec3<T>(0, 1, 0));
        CHECK(hint_at(side * 0.9901) == mc::Vec3<T>(0, 0, 1));
    }
}

TEMPLATE_TEST_CASE("looking straight down gives a proper frame, the same each time", "", float, double) {
    using T = TestType;
    for (const T height : {T(30), T(31), T(0.001)}) {
        const auto frame = must(mc::look_at(mc::Vec3<T>(100, height, 100), {100, 0, 100}));
        CHECK(apart(frame.right, {-1, 0, 0}) < slack<T>);
        CHECK(apart(frame.up, {0, 0, 1}) < slack<T>);
        CHECK(apart(frame.back, {0, 1, 0}) < slack<T>);
    }
}

TEMPLATE_TEST_CASE("a distance of 1e-4 or less is refused, unless the caller sets another limit", "", float, double) {
    using T = TestType;
    const mc::Vec3<T> origin(0);
    const auto check_every_form = [&](T distance, mc::Outcome expected, auto... limit) {
        const mc::Vec3<T> eye(0, 0, distance);
        CHECK(mc::look_at(eye, origin, limit...).outcome() == expected);
        CHECK(mc::look_at(eye, origin, {0, 1, 0}, limit...).outcome() == expected);
        CHECK(mc::look_at_hint(eye, origin, limit...).outcome() == expected);
        CHECK(mc::look_at_from(mc::Frame<T>{}, eye, origin, limit...).outcome() == expected);
    };
    check_every_form(T(1e-4), mc::Outcome::invalid_look_distance);
    check_every_form(T(1.01e-4), mc::Outcome::ok);
    check_every_form(T(1e-9), mc::Outcome::ok, T(0));
    check_every_form(0, mc::Outcome::invalid_look_distance, T(0));
    check_every_form(2, mc::Outcome::invalid_look_distance, T(2));
    check_every_form(2, mc::Outcome::invalid_argument, T(-1));
    for (const T bad : bad_numbers<T>()) {
        check_every_form(bad, mc::Outcome::invalid_argument);
        check_every_form(2, mc::Outcome::invalid_argument, bad);
        CHECK(mc::look_at(origin, {1, bad, 1}).outcome() == mc::Outcome::invalid_argument);
    }
}

TEMPLATE_TEST_CASE("a zero or parallel hint is refused, never swapped for another", "", float, double) {
    using T = TestType;
    const mc::Vec3<T> eye(1, 2, 3);
    for (const T scale : {T(0), T(1), T(-0.3), T(7e5)}) {
        CHECK(mc::look_at(eye, {0, 0, 0}, eye * scale).outcome() == mc::Outcome::invalid_up_hint);
    }
    for (const T bad : bad_numbers<T>()) {
        CHECK(mc::look_at(eye, {0, 0, 0}, {0, bad, 0}).outcome() == mc::Outcome::invalid_up_hint);
    }
    check_proper(must(mc::look_at(eye, {0, 0, 0}, {T(1.0001), 2, 3})));
}

TEMPLATE_TEST_CASE("a camera that carries its frame passes over both poles with no roll", "", float, double) {
    using T = TestType;
    mc::Frame<T> frame;
    for (int step = 1; step <= 360; ++step) {
        const double angle = glm::radians(static_cast<double>(step));
        frame = must(mc::look_at_from(frame, mc::Vec3<T>(0, 5 * std::sin(angle), 5 * std::cos(angle)), {0, 0, 0}));
        CHECK(apart(frame.right, {1, 0, 0}) < slack<T>);
        CHECK(apart(frame.up, {0, std::cos(angle), -std::sin(angle)}) < slack<T>);
    }
}

TEMPLATE_TEST_CASE("a carried frame turns about the one axis square to both lines of sight", "", float, double) {
    using T = TestType;
    Random random(13);
    for (int i = 0; i < 500; ++i) {
        const glm::dmat4 before = random.pose(1);
        const glm::dvec3 axis = glm::normalize(glm::cross(glm::dvec3(before[2]), random.direction()));
        const double angle = random.uniform(0, 3.1);
        const glm::dmat4 after = glm::rotate(glm::dmat4(1), angle, axis) * before;

        const auto previous = must(mc::frame_from_world(mc::Mat4<T>(before)));
        const auto frame = must(mc::look_at_from(previous, mc::Vec3<T>(after[2]), {0, 0, 0}));
        CHECK(apart(frame.up, glm::dvec3(after[1])) < slack<T> / std::cos(angle / 2));
        CHECK(frame.position == mc::Vec3<T>(after[2]));
        check_proper(frame);
    }
}

TEMPLATE_TEST_CASE("an about-turn keeps the camera upright", "", float, double) {
    using T = TestType;
    const auto frame = must(mc::look_at_from(mc::Frame<T>{}, mc::Vec3<T>(0), {0, 0, 1}));
    CHECK(frame.up == mc::Vec3<T>(0, 1, 0));
    CHECK(frame.right == mc::Vec3<T>(-1, 0, 0));
}

TEMPLATE_TEST_CASE("a collapsed previous frame is refused", "", float, double) {
    using T = TestType;
    mc::Frame<T> previous;
    previous.up = previous.back;
    CHECK(mc::look_at_from(previous, mc::Vec3<T>(1), {0, 0, 0}).outcome() == mc::Outcome::invalid_camera);
}
