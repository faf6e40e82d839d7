#include "support/convex_glass.hpp"

// When convex glass is too wide for one pass, and when it must not be.
using namespace support;
using mc::Outcome;

TEMPLATE_TEST_CASE("a field that one pass cannot hold is refused, and a part of it that fits is not", "[convex]", float,
                   double) {
    using T = TestType;
    const auto outcome_of = [](const mc::Camera<T>& camera, const mc::Mirror<T>& glass, mc::Fit fit = {}) {
        return mc::mirror_view(camera, glass, with_fit(fit)).outcome();
    };
    const mc::Mirror<T> dome = dome_mirror.mirror<T>();
    // At 30° the far rim's ray is 120° from the normal, and at 45° it passes the sphere.
    CHECK(outcome_of(viewer_at<T>(dome_mirror.eye(30)), dome) == Outcome::field_too_wide);
    CHECK(outcome_of(viewer_at<T>(dome_mirror.eye(45)), dome) == Outcome::field_too_wide);
    // At 15° it is 87° from the normal, which is a window's axis.
    CHECK(outcome_of(viewer_at<T>(dome_mirror.eye(15)), dome, mc::Fit::window) == Outcome::field_too_wide);
    const auto head_on = square_camera<T>(moved({0, 0, 2}));
    CHECK(outcome_of(head_on, wall_mirror<T>().convex(T(0.9))) == Outcome::field_too_wide);
    CHECK(outcome_of(head_on, mc::Mirror<T>::unbounded(mc::Mat4<T>(1)).convex(2)) == Outcome::field_too_wide);
    CHECK(!mc::is_invalid(Outcome::field_too_wide));
    CHECK(says(Outcome::field_too_wide, "probe"));

    // This camera sees only the near half.
    const glm::dvec3 eye = dome_mirror.eye(45);
    const auto half = view_of(square_camera<T>(aimed(eye, {0, 0, 0}), {0, 0.2, -0.03, 0.03}), dome);
    const Sightline line = dome_mirror.traced(eye, {0.15, 0.05, 0});
    CHECK(degrees_between(direction_at(half, sampled_at(half, line)), line.direction) < 0.001);
}

TEMPLATE_TEST_CASE("glass of any size and shape is not refused while its rays are within 70 degrees of its normal",
                   "[convex]", float, double) {
    using T = TestType;
    Random random(3101);
    int views = 0;
    for (int i = 0; i < 500; ++i) {
        CAPTURE(i);
        const double unit = std::pow(10, random.uniform(-1, 0.7));
        const glm::dvec2 size = (glm::pow)(glm::dvec2(10), random.in_square(1.5) - 1.5) * unit;
        const ConvexSpecimen glass{"", size, false, glm::length(size) * std::pow(10, random.uniform(0, 3)),
                                   unit * random.uniform(2, 15)};
        const glm::dvec3 eye = glass.eye(random.uniform(0, 70), random.uniform(0, 360));
        const std::vector<glm::dvec3> points = glass.points();
        const auto is_steep = [&](const glm::dvec3& point) { return glass.traced(eye, point).direction.z > 0.342; };
        if (!std::all_of(points.begin(), points.end(), is_steep)) continue;
        const auto camera = camera_of<T>(random.pose(eye, eye), wide_projection());
        REQUIRE(mc::mirror_view(camera, glass.mirror<T>(), with_fit(any_fit(random))).outcome() == Outcome::ok);
        ++views;
    }
    CHECK(views > 300);
}

TEMPLATE_TEST_CASE("a sliver of convex glass at the screen's edge still shows its true rays", "[convex]", float,
                   double) {
    using T = TestType;
    const glm::dvec3 eye = lorry_mirror.eye(0);
    // The screen ends at the glass's rim, less 30, 3 or 0.3 pixels. Each is 1.6 mm of the glass.
    for (const double width : {0.048, 0.0048, 0.00048}) {
        const double start = (0.09 - width) / 0.8;
        const auto view = view_of(square_camera<T>(moved(eye), {start, start + 2, -1, 1}), lorry_mirror.mirror<T>());
        for (const double y : {-0.09, -0.03, 0.0, 0.09}) {
            const Sightline line = lorry_mirror.traced(eye, {0.09 - width / 2, y, 0});
            CHECK(degrees_between(direction_at(view, sampled_at(view, line)), line.direction) < 0.001);
        }
    }
}

TEMPLATE_TEST_CASE("a dome within 22 degrees of head-on is never refused, wherever it is on the screen", "[convex]",
                   float, double) {
    using T = TestType;
    Random random(3102);
    for (int i = 0; i < 600; ++i) {
        CAPTURE(i);
        const glm::dvec3 eye = dome_mirror.eye(random.uniform(0, i % 2 == 0 ? 22 : 15), random.uniform(0, 360));
        // The turn either keeps all of it on the screen, or may leave a sliver.
        const auto camera = camera_of<T>(random.pose(eye, eye + random.in_ball(i % 2 == 0 ? 1.6 : 4)));
        const Outcome outcome = mc::mirror_view(camera, dome_mirror.mirror<T>()).outcome();
        REQUIRE((outcome == Outcome::ok || outcome == Outcome::out_of_view));
    }
    const glm::dmat4 aside = glm::rotate(aimed(dome_mirror.eye(20), {0, 0, 0}), glm::radians(-40.0), {0, 1, 0});
    CHECK(mc::mirror_view(camera_of<T>(aside), dome_mirror.mirror<T>()).outcome() == Outcome::ok);
}

TEMPLATE_TEST_CASE("convex glass keeps its pass and its eye as it slides off the screen", "[convex]", float, double) {
    using T = TestType;
    const ConvexSpecimen tall{"tall", {0.2, 0.4}, false, 1.8, 2};
    for (const auto& [glass, slant] : {std::pair(lorry_mirror, 15.0), {tall, 55}, {dome_mirror, 12}}) {
        const glm::dvec3 eye = glass.eye(slant, 30);
        const glm::dmat4 head = aimed(eye, {0, 0, 0});
        const glm::dvec3 first(view_of(camera_of<T>(head), glass.template mirror<T>()).world[3]);
        for (int step = 0; step < 600; ++step) {
            CAPTURE(glass.name, step);
            const double yaw = glm::radians(45 + step / 60.0);
            const auto view =
                mc::mirror_view(camera_of<T>(glm::rotate(head, yaw, {0, 1, 0})), glass.template mirror<T>());
            if (view.outcome() == Outcome::out_of_view) break;
            REQUIRE(apart(must(view).world[3], first) < 1e-4);
        }
    }
}
