#include "rooms.hpp"
#include "support/convex_glass.hpp"

// Convex glass in plans. The walks of other_glass.cpp have it among walls and other mirrors too.
using namespace support;
using mc::Outcome;

TEMPLATE_TEST_CASE("each eye of a planned dome follows its own rays, as finely as a lone view does", "[convex]", float,
                   double) {
    using T = TestType;
    const auto eyes = eyes_at<T, 2>(aimed(dome_mirror.eye(12), {0, 0, 0}));
    const auto frame = planned(eyes, Entries<T>{{dome_mirror.mirror<T>()}});
    for (std::size_t eye = 0; eye < 2; ++eye) {
        const mc::MirrorView<T> view = must(frame.of(0).views[eye]);
        CHECK(view.scissor.width == view_of(eyes[eye], dome_mirror.mirror<T>()).scissor.width);
        for (const glm::dvec3& point : dome_mirror.points()) {
            const Sightline line = dome_mirror.traced(eyes[eye].world[3], point);
            REQUIRE(degrees_between(direction_at(view, sampled_at(view, line)), line.direction) < 0.001);
        }
    }
}

TEMPLATE_TEST_CASE("glass that is too wide for one eye has a pass for neither", "[convex]", float, double) {
    using T = TestType;
    const std::array eyes{viewer_at<T>(dome_mirror.eye(10)), viewer_at<T>(dome_mirror.eye(35))};
    const auto frame = planned(eyes, Entries<T>{{dome_mirror.mirror<T>()}});
    CHECK(frame.plan.size() == 0);
    CHECK(frame.outcomes[0] == Outcome::field_too_wide);
    CHECK(frame.plan.dropped().invalid == 0);
}

TEMPLATE_TEST_CASE("a wall that hides the far half of a dome leaves a field that fits", "[convex]", float, double) {
    using T = TestType;
    const std::array eye{viewer_at<T>(dome_mirror.eye(30))};
    const Entries<T> entries{{dome_mirror.mirror<T>()}};
    CHECK(planned(eye, entries).outcomes[0] == Outcome::field_too_wide);
    const Occluders<T> wall{mc::Occluder<T>::from_corners({-2, -2, T(0.01)}, {0, -2, T(0.01)}, {-2, 2, T(0.01)})};
    CHECK(planned_past(wall, eye, entries).outcomes[0] == Outcome::ok);
}

TEMPLATE_TEST_CASE("a dome sees a mirror far to its side, past the wall that it is set into", "[convex]", float,
                   double) {
    using T = TestType;
    // It is 56° off the dome's normal. Flat glass would show 4° to each side.
    const Entries<T> entries{{dome_mirror.mirror<T>()}, {rectangle_at<T>(facing({6, 0, 4}, {-1, 0, 0}), {2, 2})}};
    const std::array eye{viewer_at<T>(dome_mirror.eye(0))};
    Occluders<T> walls{mc::Occluder<T>::from_corners({-9, -9, 0}, {9, -9, 0}, {-9, 9, 0})};
    CHECK(planned_past(walls, eye, entries).plan.size() == 2);
    walls.push_back(mc::Occluder<T>::from_corners({3, -9, 0}, {3, -9, 9}, {3, 9, 0}));
    CHECK(planned_past(walls, eye, entries).plan.size() == 1);
}

TEMPLATE_TEST_CASE("a latch margin that is wider than a distant dome does not make it too wide", "[convex]", float,
                   double) {
    using T = TestType;
    const glm::dvec3 head = dome_mirror.eye(10) * 6.0;
    mc::Budget budget;
    budget.latch_margin = 32;
    const auto planner = new_planner<T, 1>();
    const auto& plan = planner->plan(viewer_at<T>(head), Entries<T>{{dome_mirror.mirror<T>()}}, budget);
    REQUIRE(plan->size() == 1);
    REQUIRE(planner->latch(camera_of<T>(glm::rotate(glm::dmat4(viewer_at<T>(head).world), 0.015, {0, 1, 0}))) ==
            Outcome::ok);
    const mc::MirrorView<T> view = must((*plan)[0].views[0]);
    for (const glm::dvec3& point : dome_mirror.points()) {
        const Sightline line = dome_mirror.traced(head, point);
        REQUIRE(degrees_between(direction_at(view, sampled_at(view, line)), line.direction) < 0.01);
    }
}

TEMPLATE_TEST_CASE("a kept picture rides on a wing mirror, and is drawn early for glass that it lacks", "[convex]",
                   float, double) {
    using T = TestType;
    const glm::dvec3 eye = car_mirror.eye(40);
    Film<T> film;
    const auto next = [&](const glm::dvec3& car, double left) {
        mc::SceneMirror<T> entry{car_mirror.mirror<T>().moved_to(mc::Mat4<T>(moved(car)))};
        entry.id = 1;
        entry.redraw_interval = 10;
        return film.next(std::array{square_camera<T>(aimed(car + eye, car), {left, left + 1, -0.5, 0.5})}, {entry})
            .of(0);
    };
    next({0, 0, 0}, 0);
    const auto kept = next({0, 0, 0.02}, 0);
    REQUIRE(kept.redraw == mc::Redraw::skip);
    Sightline line = car_mirror.traced(eye, {0.07, 0.04, 0});
    line.entered.z = 0.02;
    CHECK(degrees_between(direction_at(*kept.views[0], sampled_at(*kept.views[0], line)), line.direction) < 0.001);
    CHECK(next({0, 0, 0.04}, -0.02).redraw == mc::Redraw::uncovered);
}

TEMPLATE_TEST_CASE("a picked ray leaves the true sphere, and ends where that sends it nowhere", "[convex]", float,
                   double) {
    using T = TestType;
    const Entries<T> entries{{dome_mirror.mirror<T>()}};
    // Half a radius from the axis, the normal is at 30°. The ray is 0.0804 behind the plane, and leaves at 60°.
    const auto path = must(mc::follow_ray(mc::Ray<T>{{T(0.2999999), 0, 4}, {0, 0, -1}}, entries, 2));
    REQUIRE(path.size() == 2);
    CHECK(path[0].length == about(4));
    CHECK(apart(path[1].ray.direction, {0.866025, 0, 0.5}) < 1e-5);
    CHECK(apart(path[1].ray.origin, {0.439230, 0, 0}) < 1e-5);

    const auto lost = must(mc::follow_ray(mc::Ray<T>{{T(2.71), 0, 3}, {-1, 0, -1}}, entries, 2));
    REQUIRE(lost.size() == 1);
    CHECK(lost[0].mirror == 0U);
}

TEMPLATE_TEST_CASE("a tremor of the head changes a convex pass's resolution once at most", "[convex]", float, double) {
    using T = TestType;
    const Entries<T> entries{{car_mirror.mirror<T>()}};
    // The steps of resolution fall somewhere among these slants.
    for (int half_degrees = 80; half_degrees < 130; ++half_degrees) {
        CAPTURE(half_degrees);
        Film<T> film;
        int changes = 0;
        int last = 0;
        for (int frame = 0; frame < 6; ++frame) {
            const glm::dvec3 eye = car_mirror.eye(half_degrees / 2.0 + (frame % 2) * 0.5);
            const int rows = film.next(std::array{viewer_at<T>(eye)}, entries).of(0).viewport.height;
            changes += frame > 0 && std::abs(rows - last) > last / 10 ? 1 : 0;
            last = rows;
        }
        REQUIRE(changes <= 1);
    }
}

TEMPLATE_TEST_CASE("a pillar before a wing mirror does not move its pass's eye", "[convex]", float, double) {
    using T = TestType;
    const std::array eye{viewer_at<T>(car_mirror.eye(45))};
    const Entries<T> entries{{car_mirror.mirror<T>()}};
    const Occluders<T> pillar{mc::Occluder<T>::from_corners({-1, -1, T(0.01)}, {0, -1, T(0.01)}, {-1, 1, T(0.01)})};
    const mc::MirrorView<T> open = must(planned(eye, entries).of(0).views[0]);
    const mc::MirrorView<T> hidden = must(planned_past(pillar, eye, entries).of(0).views[0]);
    CHECK(hidden.screen_rect.width < open.screen_rect.width * 3 / 4);
    CHECK(apart(hidden.world[3], glm::dvec3(open.world[3])) < 1e-4);
}

TEMPLATE_TEST_CASE("a window that is kept must hold all of its glass, or it has no pass", "[convex]", float, double) {
    using T = TestType;
    // The far rim's ray is 87° from the normal. The camera sees only the near half.
    const std::array eye{square_camera<T>(aimed(dome_mirror.eye(15), {0, 0, 0}), {0, 0.2, -0.03, 0.03})};
    Entries<T> entries{{dome_mirror.mirror<T>(), with_fit(mc::Fit::window)}};
    CHECK(planned(eye, entries).outcomes[0] == Outcome::ok);
    entries[0].redraw_interval = 4;
    Film<T> film;
    for (int frame = 0; frame < 3; ++frame) {
        const auto next = film.next(eye, entries);
        CHECK(next.plan.size() == 0);
        CHECK(next.outcomes[0] == Outcome::field_too_wide);
    }
}
