#include "glass_rooms.hpp"

// Portals, see-through glass and convex glass in plans.
using namespace support;

namespace {

/// A pair of 2 x 2 portals: at z = 0, facing +Z, and at the far exit.
template <class T>
Entries<T> portal_pair() {
    return {{wall_portal<T>()}, {rectangle_at<T>(far_exit(), {2, 2}).portal_to(mc::Mat4<T>(1))}};
}

} // namespace

TEMPLATE_TEST_CASE("every kind of glass, in any order, is right to the pixel at every bounce in both eyes",
                   "[other_glass]", float, double) {
    using T = TestType;
    Random random(320);
    PlanFindings findings;
    for (int i = 0; i < 120; ++i) {
        Room<T> room = room_of_other_glass<T>(random);
        if (i % 2 == 1) scatter_walls(room, random);
        const mc::ClipSpace clip = every_clip_space()[random.index(8)];
        const auto eyes = random_eyes<T, 2>(random, room, any_kind(random), clip);
        const double source = winding_of(eyes[0].projection, glm::inverse(eyes[0].world), clip);
        for (const auto& pass : examine_plan(eyes, room, budget_of(32, 4, 16384), 130, random, findings)) {
            if (pass.views[0]) CHECK(winding_of(pass.views[0]->projection, pass.views[0]->view, clip) * source > 0);
        }
    }
    check_pixel_exact<T>(findings, 10000);
    CHECK(findings.outside_screen_rect == 0);
    CHECK(findings.rays_by_bounce[4] > 100);
    CHECK(findings.stopped_rays > 500);
    CHECK(findings.rays_off_spheres > 1000);
    CHECK(findings.refused < findings.rays_off_spheres / 4);
}

TEMPLATE_TEST_CASE("other glass loses nothing with any options, a late pose or a kept picture", "[other_glass]", float,
                   double) {
    using T = TestType;
    Random random(321);
    PlanFindings findings;
    int latched = 0;
    int kept = 0;
    for (int i = 0; i < 80; ++i) {
        Room<T> room = room_of_other_glass<T>(random);
        vary_options(room, random);
        scatter_walls(room, random);
        const auto eyes = random_eyes<T, 2>(random, room, Kind::infinite);
        mc::Budget budget = budget_of(32, 3, 16384);
        budget.latch_margin = 16;
        for (auto& entry : room.entries) entry.redraw_interval = 100;
        Film<T, 2> film;
        film.occluders = room.occluders;
        film.next(eyes, room.entries, budget);
        for (const auto& pass : film.next(eyes, room.entries, budget).plan)
            kept += pass.redraw == mc::Redraw::skip ? 1 : 0;
        PlanWalk<T, 2>(room, film.next(eyes, room.entries, budget).plan, 3, findings).cast(eyes, 20, random);

        film.planner->reset();
        const auto& plan = film.planner->plan(eyes, room.entries, room.occluders, budget);
        const mc::FramePlan<T, 2> early = *plan;
        const auto late = nudged(eyes, 0.2, 0.0005, random);
        if (film.planner->latch(late) != mc::Outcome::ok) continue;
        ++latched;
        PlanWalk<T, 2>(room, *plan, 3, findings).culled_as(early).cast(late, 40, random);
    }
    check_resampled<T>(findings, 2000);
    CHECK(latched > 30);
    CHECK(kept > 60);
}

TEMPLATE_TEST_CASE("the walls that a portal is set into hide nothing, nor does one behind its exit", "[portal]", float,
                   double) {
    using T = TestType;
    const Entries<T> entries{{wall_portal<T>()}, {rectangle_at<T>(facing({14, 0, 0}, {-1, 0, 0}), {2, 2})}};
    const auto wall_at = [](T x) { return mc::Occluder<T>::from_corners({x, -9, -9}, {x, -9, 9}, {x, 9, -9}); };
    Occluders<T> walls{mc::Occluder<T>::from_corners({-9, -9, 0}, {9, -9, 0}, {-9, 9, 0}), wall_at(10), wall_at(9)};
    const std::array eye{square_camera<T>(moved({0, 0, 2}))};
    CHECK(planned_past(walls, eye, entries).plan.size() == 2);
    const auto path = must(mc::follow_ray(mc::Ray<T>{{0.5, 0, 2}, {0, 0, -1}}, entries, walls, 2));
    REQUIRE(path.size() == 3);
    CHECK(apart(path[1].ray.origin, {10, 0, 0.5}) < slack<T>);
    CHECK(path[1].mirror == 1U);
    CHECK(path[2].occluder == 1U);

    walls.push_back(wall_at(11));
    CHECK(planned_past(walls, eye, entries).plan.size() == 1);
}

TEMPLATE_TEST_CASE("picking goes where the oracle's light goes, through every kind of glass", "[other_glass]", float,
                   double) {
    using T = TestType;
    Random random(322);
    int legs = 0;
    for (int i = 0; i < 600; ++i) {
        const Room<T> room = room_of_other_glass<T>(random);
        const mc::Ray<T> ray{mc::Vec3<T>(room.placement[3]),
                             mc::Vec3<T>(glm::dmat3(room.placement) * (random.in_cube(1) * glm::dvec3(1, 0.2, 1)))};
        std::vector<Sightline> lines{{ray.origin, glm::normalize(glm::dvec3(ray.direction)), 0, 1e9}};
        const auto path = must(mc::follow_ray(ray, room.entries, 3));
        tracer_of(room.panes).follow(lines[0], [&](const Tracer::Hit& /*hit*/, const Sightline& line) {
            if (line.to <= 0) return false;
            lines.push_back(line);
            return lines.size() <= path.size();
        });
        for (std::size_t leg = 0; leg < path.size(); ++leg) {
            CHECK(apart(path[leg].ray.origin, lines[leg].origin) < 1000 * slack<T>);
            CHECK(apart(path[leg].ray.direction, lines[leg].direction) < 100 * slack<T>);
            REQUIRE(path[leg].mirror.has_value() == (leg + 1 < lines.size()));
            legs += path[leg].mirror ? 1 : 0;
        }
    }
    CHECK(legs > 300);
}

TEMPLATE_TEST_CASE("water's reflection and refraction get a pass each, and only like glass shares one", "[see_through]",
                   float, double) {
    using T = TestType;
    mc::ViewOptions rippled;
    rippled.margin = 8;
    const auto left = rectangle_at<T>(moved({-0.5, 0, -2}), {1, 1});
    const auto right = rectangle_at<T>(moved({0.5, 0, -2}), {1, 1});
    const auto frame = planned(
        Entries<T>{{left, rippled}, {right, rippled}, {left.see_through(), rippled}, {right.see_through(), rippled}});
    REQUIRE(frame.plan.size() == 2);
    CHECK(mirrors_of(frame.of(0)) == Indices{0, 1});
    CHECK(mirrors_of(frame.of(2)) == Indices{2, 3});
    for (const auto& pass : frame.plan) CHECK(extent(pass.viewport) == glm::ivec2(516, 266));

    const mc::Mat4<T> exit(far_exit());
    CHECK(planned(Entries<T>{{left.portal_to(exit)}, {right.portal_to(exit)}}, budget_of(8, 1)).plan.size() == 2);
    CHECK(planned(Entries<T>{{left.convex(2)}, {right.convex(2)}}).plan.size() == 2);
}

TEMPLATE_TEST_CASE("with an eye on each side of a portal, each sees the other side", "[portal]", float, double) {
    using T = TestType;
    // The head is in the doorway and looks along the wall, so its right eye is through.
    const Entries<T> entries = portal_pair<T>();
    auto eyes = eyes_at<T, 2>(aimed({0, 0, 0.001}, {-1, 0, 0.001}));
    const mc::Vec3<T> head(0, 0, 0.001);
    CHECK(!mc::crossing(entries[0].mirror, head, mc::Vec3<T>(eyes[0].world[3])));
    eyes[1].world =
        must(mc::crossing(entries[0].mirror, head, mc::Vec3<T>(eyes[1].world[3]))).exit_from_entry * eyes[1].world;
    const auto frame = planned(eyes, entries, budget_of(8, 1));
    REQUIRE(frame.plan.size() == 2);
    CHECK(frame.of(0).view_mask == 1);
    CHECK(frame.of(1).view_mask == 2);
    CHECK(apart(must(frame.of(0).views[0]).world[3], {9.967, 0, 0}) < slack<T>);
    CHECK(apart(must(frame.of(1).views[1]).world[3], {0, 0, -0.031}) < slack<T>);
}

TEMPLATE_TEST_CASE("a small portal is planned right up to the eye", "[portal]", float, double) {
    using T = TestType;
    const auto keyhole = rectangle_at<T>(moved({0, 0, -0.02}), {0.01, 0.01}).portal_to(mc::Mat4<T>(far_exit()));
    CHECK(std::abs(planned(Entries<T>{{keyhole}}).of(0).viewport.width - 250) <= 2);
}

TEMPLATE_TEST_CASE("a kept picture stays on a portal that moves, and goes when the glass changes kind", "[portal]",
                   float, double) {
    using T = TestType;
    const auto at = [](double x) {
        mc::SceneMirror<T> entry{rectangle_at<T>(moved({x, 0, -2}), {1, 1}).portal_to(mc::Mat4<T>(far_exit()))};
        entry.redraw_interval = 10;
        return entry;
    };
    Film<T> film;
    const auto first = must(film.next({at(0)}).of(0).views[0]);
    const auto later = film.next({at(0.125)}).of(0);
    CHECK(later.redraw == mc::Redraw::skip);
    CHECK(larger_part(sampled_at(must(later.views[0]), {0.375, 0.25, -2}) - sampled_at(first, {0.25, 0.25, -2})) <
          texel_tolerance<T>);
    CHECK(difference(later.views[0]->world, first.world) == 0);
    auto closed = at(0.125);
    closed.mirror = closed.mirror.convex(3);
    CHECK(film.next({closed}).of(0).redraw == mc::Redraw::due);
}

TEMPLATE_TEST_CASE("a plan leaves out the glass that a pass looks through, and no other", "[portal][emulated]", float,
                   double) {
    using T = TestType;
    const auto entry = rectangle_at<T>(moved({-1, 0, -3}), {1, 1});
    const auto exit = mc::Mirror<T>::ellipse(mc::Mat4<T>(facing({10, 2, 3}, {1, 2, 3})), {1, 2}).two_sided();
    const auto pool = rectangle_at<T>(moved({0, -1, -3}) * floor_pose(), {1, 1});
    const Entries<T> entries{
        {entry.portal_to(exit)}, {exit.portal_to(entry)}, {rectangle_at<T>(moved({1, 0, -3}), {1, 1})},
        {pool.two_sided()},      {pool.see_through()},    {}};
    const auto frame = planned(entries);
    const auto left_out_of = [&](std::optional<std::size_t> pass) {
        Indices mirrors;
        for (std::size_t mirror = 0; mirror < entries.size(); ++mirror) {
            if (frame.plan.leaves_out(pass, mirror)) mirrors.push_back(mirror);
        }
        return mirrors;
    };
    CHECK(left_out_of(std::nullopt).empty());
    CHECK(left_out_of(frame.plan.size()).empty());
    CHECK(left_out_of(frame.plan.find(std::nullopt, 0)) == Indices{1});
    CHECK(left_out_of(frame.plan.find(std::nullopt, 2)) == Indices{2});
    CHECK(left_out_of(frame.plan.find(std::nullopt, 4)) == Indices{3, 4});
}

TEMPLATE_TEST_CASE("a pass leaves out the mirrors that are back to back with its own", "[emulated]", float, double) {
    using T = TestType;
    const auto back_at = [](const glm::dvec3& place) {
        return rectangle_at<T>(glm::rotate(moved(place), glm::pi<double>(), {0, 1, 0}), {1, 1});
    };
    const Entries<T> entries{{rectangle_at<T>(moved({0, 0, -3}), {1, 1})},
                             {rectangle_at<T>(moved({1, 0, -3}), {1, 1})},
                             {back_at({0, 0, -3})},
                             {back_at({1, 0, -3})},
                             {back_at({0, 0, -2})},
                             {back_at({9, 0, -3})}};
    const auto frame = planned(entries);
    const auto pass = frame.plan.find(std::nullopt, 0);
    REQUIRE(pass == frame.plan.find(std::nullopt, 1));
    for (std::size_t mirror = 0; mirror < entries.size(); ++mirror)
        CHECK(frame.plan.leaves_out(pass, mirror) == (mirror < 4));

    // These tiles' bounds do not meet. Whichever leads their pass, a back on either is found.
    for (const double x : {0.0, 1.5}) {
        const auto one =
            planned(Entries<T>{entries[0], {rectangle_at<T>(moved({1.5, 0, -3}), {1, 1})}, {back_at({x, 0, -3})}});
        REQUIRE(one.plan.size() == 1);
        CHECK(one.plan.leaves_out(0, 2));
    }
}

TEMPLATE_TEST_CASE("a mirror beside a portal's exit has all of its picture, though it is nearer than the near plane",
                   "[portal]", float, double) {
    using T = TestType;
    Room<T> room;
    Pane door = rectangle_pane(glm::dmat4(1), {1.2, 2.2});
    door.exit = moved({10, 0, 0});
    room.add(door);
    room.add(rectangle_pane(facing({9.4, 0, 1}, {1, 0, 0}), {2, 2.2}));
    const glm::dmat4 head = glm::rotate(moved({0.55, 0, 0.12}), glm::radians(33.0), {0, 1, 0});
    const std::array eyes{
        camera_of<T>(head, in_clip_space(glm::perspectiveRH_NO(glm::radians(60.0), 16.0 / 9, 0.3, 100.0), {}))};
    const auto frame = planned(eyes, room.entries);
    const auto& inner = frame.plan[frame.plan.find(frame.plan.find(std::nullopt, 0), 1).value()];
    int columns = 0;
    for (int column = 0; column < 1920; ++column) {
        Sightline line = sightline_through(eyes[0], {column + 0.5, 540.5});
        line.from = -glm::distance(line.origin, glm::dvec3(head[3]));
        const auto past_door = bounce(line, room.panes[0]);
        const auto reflected = past_door ? bounce(*past_door, room.panes[1]) : std::nullopt;
        if (!reflected) continue;
        ++columns;
        const double texel = sampled_at(*inner.views[0], reflected->entered).x - inner.viewport.x;
        CHECK((texel > 0 && texel < inner.viewport.width));
    }
    CHECK(columns > 300);
}
