#include "support/other_glass.hpp"

// Walking through a portal.
using namespace support;
using mc::Outcome;

namespace {

template <class T, class Corners>
bool is_under(const mc::Camera<T>& camera, const Corners& corners, const glm::dvec2& pixel) {
    const Sightline line = sightline_through(camera, pixel);
    double least = 1;
    double most = -1;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const glm::dvec3 from = glm::dvec3(corners[i]) - line.origin;
        const double turn =
            glm::dot(line.direction, glm::cross(from, glm::dvec3(corners[(i + 1) % corners.size()]) - line.origin));
        least = std::min<double>(least, turn);
        most = std::max<double>(most, turn);
    }
    return least >= 0 || most <= 0;
}

} // namespace

TEMPLATE_TEST_CASE("a portal that is nearer than the near plane fills the screen", "[crossing]", float, double) {
    using T = TestType;
    for (const double distance : {0.05, 1e-3, 1e-7}) {
        const auto camera = square_camera<T>(moved({0, 0, distance}));
        CHECK(mc::mirror_view(camera, wall_mirror<T>()).outcome() == Outcome::out_of_view);
        const auto view = view_of(camera, wall_portal<T>());
        CHECK(parts(view.screen_rect) == glm::ivec4(0, 0, 1000, 1000));
        // Its depths are those that the camera has once it is through.
        CHECK(difference(view.projection, camera.projection) < slack<T>);
        const auto cap = must(mc::near_cap(camera, wall_portal<T>()));
        for (const glm::dvec2& pixel : {glm::dvec2(0, 0), {1000, 0}, {0, 1000}, {1000, 1000}})
            CHECK(is_under(camera, cap, pixel));
    }
    CHECK(mc::near_cap(square_camera<T>(moved({0, 0, 0.11})), wall_portal<T>()).outcome() == Outcome::out_of_view);
    CHECK(mc::near_cap(square_camera<T>(moved({0, 0, -0.01})), wall_portal<T>()).outcome() == Outcome::behind_mirror);
}

TEMPLATE_TEST_CASE("the cap covers what the near plane cuts from a portal, and samples the far side there",
                   "[crossing]", float, double) {
    using T = TestType;
    Random random(310);
    int capped = 0;
    double misplaced = 0;
    for (int i = 0; i < 400; ++i) {
        CAPTURE(i);
        Pane pane = rectangle_pane(as_stored<T>(random.pose(1)), {0.5, 0.5});
        pane.exit = as_stored<T>(random.pose(1));
        const glm::dvec3 eye{random.in_square(0.3), std::pow(10, random.uniform(-5, -1))};
        const mc::ClipSpace clip = every_clip_space()[random.index(8)];
        const Kind kind = std::array{Kind::centred, Kind::off_centre, Kind::infinite, Kind::y_flipped}[random.index(4)];
        const glm::dmat4 head = pane.world * random.pose(eye, random.direction() + glm::dvec3(0, 0, 0.5));
        const auto camera = camera_of<T>(head, projection_of(kind, clip, random), clip);
        const auto view = mc::mirror_view(camera, mirror_from<T>(pane));
        const auto cap = mc::near_cap(camera, mirror_from<T>(pane));
        // A line within rounding of the edge could go either way.
        Pane inside = pane;
        for (glm::dvec2& corner : inside.outline) corner -= glm::sign(corner) * 1e-5;
        for (int ray = 0; ray < 20; ++ray) {
            const glm::dvec2 pixel = pixel_toward(camera, Pane{}, random);
            Sightline line = sightline_through(camera, pixel);
            line.from = -glm::distance(line.origin, glm::dvec3(camera.world[3]));
            const auto beyond = bounce(line, inside);
            if (!beyond || beyond->met_after > 0) continue;
            ++capped;
            REQUIRE(is_under(camera, must(cap), pixel));
            const glm::dvec3 far_point = beyond->at(5);
            CHECK(keeps(must(view), far_point));
            const glm::dvec2 drawn(drawn_at(*view, view->projection, far_point));
            misplaced = std::max<double>(misplaced, larger_part(sampled_at(*view, line.at(0.1)) - drawn));
        }
    }
    CHECK(capped > 2000);
    CHECK(misplaced <= texel_tolerance<T>);
}

TEMPLATE_TEST_CASE("an orthographic camera sees a portal from its own position on", "[crossing]", float, double) {
    using T = TestType;
    const auto at = [](double z) {
        return camera_of<T>(moved({0, 0, z}), glm::orthoRH_ZO(-2.0, 2.0, -2.0, 2.0, 1.0, 9.0), {}, {400, 400});
    };
    CHECK(parts(view_of(at(0.5), wall_portal<T>()).screen_rect) == glm::ivec4(100, 100, 200, 200));
    CHECK(is_under(at(0.5), must(mc::near_cap(at(0.5), wall_portal<T>())), {101, 101}));
    CHECK(!is_under(at(0.5), must(mc::near_cap(at(0.5), wall_portal<T>())), {99, 101}));
    CHECK(mc::mirror_view(at(-0.5), wall_portal<T>()).outcome() == Outcome::out_of_view);
}

TEMPLATE_TEST_CASE("a step into the glass carries a pose and a velocity to the exit", "[crossing]", float, double) {
    using T = TestType;
    const auto portal = wall_portal<T>(glm::scale(far_exit(), glm::dvec3(2)));
    const auto step = must(mc::crossing(portal, {0.5, 0, 0.25}, {0.5, 0, -0.25}));
    CHECK(apart(step.exit_from_entry * mc::Vec4<T>(0.5, 0, -0.25, 1), {10.5, 0, 1}) < slack<T>);
    CHECK(apart(step.exit_from_entry * mc::Vec4<T>(0, 0, -3, 0), {6, 0, 0}) < slack<T>);

    // Short of it, beside it, out of it, and a step whose end alone is over it.
    CHECK(mc::crossing(portal, {0, 0, 1}, {0, 0, 0.125}).outcome() == Outcome::no_hit);
    CHECK(mc::crossing(portal, {1.5, 0, 1}, {1.5, 0, -1}).outcome() == Outcome::no_hit);
    CHECK(mc::crossing(portal, {0, 0, -1}, {0, 0, 1}).outcome() == Outcome::no_hit);
    CHECK(mc::crossing(portal, {3, 0, 1}, {0, 0, -1}).outcome() == Outcome::no_hit);
    CHECK(apart(must(mc::crossing(portal.two_sided(), {0, 0, -1}, {0, 0, 1})).exit_plane.normal, {-1, 0, 0}) <
          slack<T>);

    CHECK(mc::crossing(wall_mirror<T>(), {0, 0, 1}, {0, 0, -1}).outcome() == Outcome::invalid_exit);
    CHECK(mc::near_cap(example_camera<T>(), wall_mirror<T>()).outcome() == Outcome::invalid_exit);
    for (const T bad : bad_numbers<T>()) {
        CHECK(mc::crossing(portal, {0, 0, 1}, {bad, 0, -1}).outcome() == Outcome::invalid_argument);
        CHECK(mc::crossing(portal, {{0, 0, 0}, bad}).outcome() == Outcome::invalid_argument);
    }
}

TEMPLATE_TEST_CASE("an eye that stops on the glass is on one side, and sees the other", "[crossing]", float, double) {
    using T = TestType;
    Random random(311);
    int crossed = 0;
    for (int i = 0; i < 2000; ++i) {
        CAPTURE(i);
        const double reach = std::pow(10, random.uniform(-1, 3));
        const glm::dmat4 entry = as_stored<T>(random.pose(reach));
        const glm::dmat4 exit =
            as_stored<T>(glm::scale(random.pose(reach), glm::dvec3(std::exp2(random.index(3)) / 2)));
        const auto there = rectangle_at<T>(entry, {2, 2}).portal_to(mc::Mat4<T>(exit));
        const auto back = rectangle_at<T>(exit, {2, 2}).portal_to(mc::Mat4<T>(entry));
        const double height =
            random.uniform(-3, 12) * (reach + 1) * static_cast<double>(std::numeric_limits<T>::epsilon());
        auto camera = camera_of<T>(entry * moved({random.in_square(0.5), height}));
        const auto step =
            mc::crossing(there, mc::Vec3<T>(entry * glm::dvec4(0, 0, 1, 1)), mc::Vec3<T>(camera.world[3]));
        if (step) {
            ++crossed;
            camera.world = step->exit_from_entry * camera.world * mc::Mat4<T>(facing({0, 0, 0}, {0, 0, -1}));
            const mc::Vec3<T> eye(camera.world[3]);
            REQUIRE(mc::crossing(back, eye, eye).outcome() == Outcome::no_hit);
            REQUIRE(mc::crossing(back, eye, eye - mc::Vec3<T>(exit[2])).outcome() == Outcome::ok);
        }
        REQUIRE(parts(view_of(camera, step ? back : there).screen_rect) == glm::ivec4(0, 0, 1920, 1080));
    }
    CHECK(crossed > 400);
    CHECK(crossed < 1800);
}

TEMPLATE_TEST_CASE("the camera that is carried through sees what the portal showed it", "[crossing]", float, double) {
    using T = TestType;
    Random random(312);
    for (int i = 0; i < 200; ++i) {
        Pane pane = rectangle_pane(random.pose(5), {2, 2});
        give_optics(pane, every_optics[random.index(4)], random.pose(5), random);
        const glm::dvec3 eye{random.in_square(0.5), 0.01};
        const auto before = camera_of<T>(pane.world * random.pose(eye, random.in_ball(0.3) + glm::dvec3(0, 0, 1)));
        const auto view = view_of(before, mirror_from<T>(pane), with_fit(mc::Fit::screen));
        const auto step = must(mc::crossing(mirror_from<T>(pane), mc::Vec3<T>(before.world[3]),
                                            mc::Vec3<T>(pane.world * glm::dvec4(0, 0, -0.01, 1))));
        mc::Camera<T> after = before;
        after.world = step.exit_from_entry * before.world;

        const glm::dvec2 pixel = pixel_toward(before, Pane{}, random);
        const glm::dvec2 drawn(drawn_at(view, view.projection, sightline_through(after, pixel).at(3)));
        CHECK(larger_part(drawn - sampled_at(view, sightline_through(before, pixel).at(1))) < texel_tolerance<T>);
    }
}

TEMPLATE_TEST_CASE("each point of an object that is half through is kept on one side only", "[crossing]", float,
                   double) {
    using T = TestType;
    Random random(313);
    for (int i = 0; i < 200; ++i) {
        Pane pane = rectangle_pane(random.pose(5), {2, 2});
        give_optics(pane, every_optics[random.index(4)], random.pose(5), random);
        const auto cut =
            must(mc::crossing(mirror_from<T>(pane), {mc::Vec3<T>(pane.world * glm::dvec4(0.9, 0, 0.3, 1)), 0.5}));
        CHECK(difference(cut.exit_from_entry, carry_of(pane)) < 10 * slack<T>);
        for (const double z : {0.01, -0.01}) {
            const mc::Vec4<T> point(pane.world * glm::dvec4(random.in_square(1), z, 1));
            CHECK((mc::signed_distance(cut.entry_plane, mc::Vec3<T>(point)) > 0) == (z > 0));
            CHECK((mc::signed_distance(cut.exit_plane, mc::Vec3<T>(cut.exit_from_entry * point)) > 0) == (z < 0));
        }
    }
    CHECK(mc::crossing(wall_portal<T>(), {{0, 0, T(0.51)}, 0.5}).outcome() == Outcome::no_hit);
}
