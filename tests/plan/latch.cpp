#include "rooms.hpp"
#include "support/strolls.hpp"

// Late latching: new eyes for a plan that is made.
using namespace support;
using mc::Outcome;

namespace {

mc::Budget with_margin(float pixels, mc::Budget budget = {}) {
    budget.latch_margin = pixels;
    return budget;
}

template <class T, std::size_t Eyes>
bool same_places(const mc::FramePlan<T, Eyes>& a, const mc::FramePlan<T, Eyes>& b) {
    const auto same_scissor = [](const auto& x, const auto& y) {
        return x.outcome() == y.outcome() && (!x || parts(x->scissor) == parts(y->scissor));
    };
    return std::equal(a.begin(), a.end(), b.begin(), b.end(), [&](const auto& x, const auto& y) {
        return x.id == y.id && x.parent == y.parent && x.layer == y.layer && parts(x.viewport) == parts(y.viewport) &&
               std::equal(x.views.begin(), x.views.end(), y.views.begin(), same_scissor);
    });
}

/// Latches poses on both sides of the margin in rooms with every kind of camera, and casts rays from those accepted.
template <class T, std::size_t Eyes, class Vary>
PlanFindings latch_in_rooms(std::uint64_t seed, Vary vary) {
    Random random(seed);
    PlanFindings findings;
    const auto planner = std::make_unique<mc::Planner<T, Eyes>>();
    int refused = 0;
    for (const mc::ClipSpace clip : every_clip_space()) {
        for (const Kind kind : every_kind) {
            Room<T> room = random_room<T>(random);
            vary(room, random);
            const auto eyes = random_eyes<T, Eyes>(random, room, kind, clip);
            planner->reset();
            const auto& plan =
                planner->plan(eyes, room.entries, room.occluders, with_margin(24, budget_of(32, 3, 16384)));
            const mc::FramePlan<T, Eyes> early = must(plan);
            for (const double amount : {0.2, 0.6, 1.5}) {
                const auto late = nudged(eyes, amount, 0.005 * amount, random);
                const Outcome outcome = planner->latch(late);
                refused += outcome == Outcome::past_latch_margin ? 1 : 0;
                REQUIRE(same_places(*plan, early));
                if (outcome == Outcome::ok) PlanWalk<T, Eyes>(room, *plan, 3, findings).cast(late, 30, random);
            }
        }
    }
    CHECK(refused > 40);
    CHECK(refused < 180);
    return findings;
}

} // namespace

TEMPLATE_TEST_CASE(
    "a head that turns 0.3 degrees and moves 2 mm is latched into the same viewports, right to the pixel",
    "[latch][emulated]", float, double) {
    using T = TestType;
    Room<T> room;
    room.add(rectangle_pane(glm::dmat4(1), {2, 2}));
    room.add(rectangle_pane(facing({0, 0, 4}, {0, 0, -1}), {2, 2}));
    Random random(200);
    PlanFindings findings;
    const auto planner = std::make_unique<mc::Planner<T, 2>>();
    for (int pose = 0; pose < 720; ++pose) {
        const glm::dmat4 head = glm::rotate(moved({0.3, 0.1, 2.5}), glm::radians(0.5 * pose), {0, 1, 0});
        const auto eyes = eyes_at<T, 2>(head);
        const auto& plan = planner->plan(eyes, room.entries, with_margin(16, budget_of(8, 3)));
        const mc::FramePlan<T, 2> early = must(plan);
        const auto late = nudged(eyes, 0.3, 0.002, random);
        REQUIRE(planner->latch(late) == Outcome::ok);
        REQUIRE(same_places(*plan, early));
        PlanWalk<T, 2>(room, *plan, 3, findings).cast(late, 6, random);
    }
    check_pixel_exact<T>(findings, 3000);
    CHECK(findings.outside_screen_rect == 0);
}

TEMPLATE_TEST_CASE("what a late pose shows was in the cull volumes of the plan", "[latch][emulated]", float, double) {
    using T = TestType;
    Random random(201);
    PlanFindings findings;
    const auto planner = std::make_unique<mc::Planner<T>>();
    for (int i = 0; i < 200; ++i) {
        Room<T> room = random_room<T>(random);
        vary_options(room, random);
        const auto eyes = random_eyes<T, 1>(random, room, Kind::infinite);
        planner->reset();
        const auto& plan = planner->plan(eyes, room.entries, with_margin(24, budget_of(32, 3, 16384)));
        const mc::FramePlan<T> early = must(plan);
        const auto late = nudged(eyes, 0.3, 0.002, random);
        if (planner->latch(late) == Outcome::ok)
            PlanWalk<T, 1>(room, *plan, 3, findings).culled_as(early).cast(late, 40, random);
    }
    check_nothing_lost(findings, 3000);
}

TEMPLATE_TEST_CASE("any pose that is latched is right to the pixel, for every camera and past walls",
                   "[latch][emulated]", float, double) {
    using T = TestType;
    const auto with_walls = [](Room<T>& room, Random& random) {
        if (random.coin()) scatter_walls(room, random);
    };
    check_pixel_exact<T>(latch_in_rooms<T, 1>(202, with_walls), 1000);
    check_pixel_exact<T>(latch_in_rooms<T, 2>(203, with_walls), 2000);

    const PlanFindings varied = latch_in_rooms<T, 2>(204, vary_options<T>);
    check_nothing_lost(varied, 1500);
    // Among the fits is the window, whose limit in float is one texel.
    CHECK(varied.misplaced <= (std::is_same_v<T, float> ? 1 : texel_tolerance<T>));
    CHECK(varied.clamped <= 0.5 + texel_tolerance<T>);
}

TEMPLATE_TEST_CASE("a late pose loses nothing in a hotel", "[latch][emulated]", float, double) {
    using T = TestType;
    const Building building = hotel();
    const Tracer tracer = tracer_of(building);
    const auto occluders = from_quads<mc::Occluder<T>, T>(building.walls);
    const Entries<T> entries = entries_in<T>(building);
    Random random(205);
    Audit audit;
    const auto planner = std::make_unique<mc::Planner<T, 2>>();
    for (int frame = 0; frame < 60; ++frame) {
        const auto eyes = eyes_at<T, 2>(building.any_head(random));
        planner->reset();
        const auto& plan = planner->plan(eyes, entries, occluders, with_margin(24, budget_of(32, 2)));
        const auto late = nudged(eyes, 0.3, 0.002, random);
        if (planner->latch(late) == Outcome::ok) audit_plan(tracer, late, *plan, 2, 30, random, audit);
    }
    CHECK(audit.frames > 54);
    check_nothing_lost(audit, 10000);
    CHECK(audit.clamped <= 0.05);
    CHECK(audit.past_outline <= 0.05);
}

TEMPLATE_TEST_CASE("glass just off the screen has a pass if a late pose can bring it in", "[latch]", float, double) {
    // The patches start 2 and 12 pixels past the screen's right edge.
    const Entries<TestType> entries{patch<TestType>({1002, 500, 4, 4}, 2), patch<TestType>({1012, 100, 4, 4}, 3)};
    mc::Budget budget;
    CHECK(planned(entries, budget).shown().empty());
    budget.latch_margin = 8;
    CHECK(planned(entries, budget).shown() == Indices{0});
}

TEMPLATE_TEST_CASE("a kept window's outline is all its glass, anticlockwise whichever way Y runs", "[latch]", float,
                   double) {
    using T = TestType;
    // Half of the glass is off the screen. All of it is the whole of NDC, whose area is 4.
    Entries<T> entries{patch<T>({900, 400, 200, 200}, 2)};
    entries[0].options.fit = mc::Fit::window;
    entries[0].redraw_interval = 2;
    const auto planner = std::make_unique<mc::Planner<T>>();
    auto camera = square_camera<T>(glm::dmat4(1));
    if (GENERATE(false, true)) {
        camera.projection = mc::flip_y(camera.projection);
        camera.clip = mc::ClipSpace::vulkan_positive_viewport();
    }
    const auto& plan = planner->plan(camera, entries);
    REQUIRE((plan && plan->size() == 1));
    const auto& outline = (*plan)[0].views[0]->outline;
    double area = 0;
    for (std::size_t i = 0; i < outline.size(); ++i)
        area += glm::determinant(glm::dmat2(outline[i], outline[(i + 1) % outline.size()])) / 2;
    CHECK(area == about(4));
}

TEMPLATE_TEST_CASE("a kept picture covers the glass that a late pose brings into view", "[latch]", float, double) {
    using T = TestType;
    for (const Building& building : {hall(), warren()}) {
        const Tracer tracer = tracer_of(building);
        Entries<T> entries = entries_in<T>(building);
        for (auto& entry : entries) entry.redraw_interval = 8;
        for (std::size_t mirror = 0; mirror < entries.size(); mirror += 2) entries[mirror].options.margin = 30;
        const auto occluders = from_quads<mc::Occluder<T>, T>(building.walls);
        const auto planner = std::make_unique<mc::Planner<T>>();
        Stroll stroll(building, tracer, 0);
        Random random(206);
        Audit audit;
        std::ptrdiff_t kept = 0;
        for (int frame = 0; frame < 300; ++frame) {
            const auto eyes = eyes_at<T>(stroll.next_head());
            const auto& plan = planner->plan(eyes, entries, occluders, with_margin(24, budget_of(32, 2)));
            const auto late = nudged(eyes, 0.5, 0, random);
            if (planner->latch(late) == Outcome::ok) audit_plan(tracer, late, *plan, 2, 60, random, audit);
            kept += std::count_if(plan->begin(), plan->end(),
                                  [](const auto& pass) { return pass.redraw == mc::Redraw::skip; });
        }
        CHECK(audit.frames > 250);
        CHECK(kept > 50);
        CHECK(audit.missing_views == 0);
        CHECK(audit.clamped <= 1 + texel_tolerance<T>);
    }
}

TEMPLATE_TEST_CASE("a pose past the margin is reported, and leaves the plan as it was", "[latch][emulated]", float,
                   double) {
    using T = TestType;
    const auto planner = std::make_unique<mc::Planner<T>>();
    const Entries<T> entries{patch<T>({400, 400, 200, 200}, 2)};
    const auto& plan = planner->plan(patch_camera<T>(), entries, with_margin(10));
    CHECK(extent(plan->begin()->viewport) == glm::ivec2(220));
    const auto step_to = [&](double x) { return planner->latch(square_camera<T>(moved({x, 0, 0}))); };
    const auto turn_to = [&](double angle) {
        return planner->latch(square_camera<T>(glm::rotate(glm::dmat4(1), angle, {0, 1, 0})));
    };

    // A turn moves the side of the screen by 1000 pixels a radian, and a step the glass by 250 a metre.
    CHECK(turn_to(0.0095) == Outcome::ok);
    CHECK(turn_to(0.0105) == Outcome::past_latch_margin);
    CHECK(step_to(0.02) == Outcome::ok);
    CHECK(step_to(0.041) == Outcome::past_latch_margin);
    CHECK(apart(plan->begin()->views[0]->world[3], {0.02, 0, -4}) < 1e-6);

    planner->plan(patch_camera<T>(), entries);
    CHECK(step_to(0) == Outcome::ok);
    CHECK(step_to(0.001) == Outcome::past_latch_margin);
}

TEMPLATE_TEST_CASE("latching names bad input, and needs nothing that the plan was given", "[latch][emulated]", float,
                   double) {
    using T = TestType;
    const auto planner = std::make_unique<mc::Planner<T>>();
    auto camera = patch_camera<T>();
    CHECK(planner->latch(camera) == Outcome::not_computed);
    const auto& plan = planner->plan(camera, corridor<T>(), with_margin(10));
    CHECK(planner->latch(mc::Camera<T>{}) == Outcome::invalid_camera);
    CHECK(planner->latch(camera_of<T>(glm::dmat4(1))) == Outcome::invalid_argument);
    camera.clip = mc::ClipSpace::vulkan_positive_viewport();
    CHECK(planner->latch(camera) == Outcome::invalid_argument);
    camera.clip = mc::ClipSpace::vulkan().reversed();
    camera.projection = mc::Mat4<T>(frustum_of({-1, 1, -1, 1}, camera.clip));
    CHECK(planner->latch(camera) == Outcome::invalid_argument);
    CHECK(planner->latch(square_camera<T>(aimed({0, 0, 0}, {0, 0, 1}))) == Outcome::past_latch_margin);

    CHECK(std::make_unique<mc::Planner<T>>(*planner)->latch(patch_camera<T>()) == Outcome::ok);
    CHECK(planner->latch(square_camera<T>(moved({0.01, 0, 0}))) == Outcome::ok);
    CHECK(apart(plan->begin()->views[0]->world[3], {0.01, 0, 8}) < 1e-6);
    planner->plan(mc::Camera<T>{}, corridor<T>());
    CHECK(planner->latch(patch_camera<T>()) == Outcome::not_computed);
}

TEMPLATE_TEST_CASE("a picture that is drawn from a late pose is kept with that pose", "[latch][emulated]", float,
                   double) {
    using T = TestType;
    Entries<T> entries{patch<T>({400, 400, 200, 200}, 2)};
    entries[0].redraw_interval = 4;
    const auto planner = std::make_unique<mc::Planner<T>>();
    for (const double x : {0.01, -0.01}) {
        const auto& plan = planner->plan(patch_camera<T>(), entries, with_margin(10));
        REQUIRE(planner->latch(square_camera<T>(moved({x, 0, 0}))) == Outcome::ok);
        CHECK(apart(plan->begin()->views[0]->world[3], {0.01, 0, -4}) < 1e-6);
    }
}

TEMPLATE_TEST_CASE("a late step is refused where it moves a near portal's rim, or shows glass that has no pass",
                   "[latch][emulated]", float, double) {
    using T = TestType;
    const auto latched = [](const Entries<T>& entries, const glm::dvec3& eye, const glm::dvec3& step) {
        Film<T> film;
        film.next(eyes_at<T>(moved(eye)), entries, with_margin(16));
        return film.planner->latch(eyes_at<T>(moved(eye + step)));
    };
    // At 2 cm, a millimetre is 47 pixels.
    const Entries<T> door{{rectangle_at<T>(glm::dmat4(1), {1.2, 2.2}).portal_to(mc::Mat4<T>(moved({10, 0, 0})))}};
    CHECK(latched(door, {0.595, 0, 0.02}, {-0.001, 0, 0}) == Outcome::past_latch_margin);
    CHECK(latched(door, {0.595, 0, 0.02}, {-0.0001, 0, 0}) == Outcome::ok);

    // The near mirror is 22 pixels off the screen, and 5 cm brings in 71 columns of it.
    const auto ahead = rectangle_at<T>(moved({0, 0, -10}), {2, 2});
    const Entries<T> beside{{rectangle_at<T>(moved({0.725, 0, -0.5}), {0.4, 0.4})}, {ahead}};
    CHECK(latched(beside, {0, 0, 0}, {0.05, 0, 0}) == Outcome::past_latch_margin);
    CHECK(latched(beside, {0, 0, 0}, {0.002, 0, 0}) == Outcome::ok);
    CHECK(latched(beside, {-0.3, 0, 0}, {0.05, 0, 0}) == Outcome::ok);

    // The eye is 1 mm behind the plane of glass that is straight ahead.
    const Entries<T> edge_on{{rectangle_at<T>(facing({0.001, 0, -2}, {1, 0, 0}), {2, 2})}, {ahead}};
    CHECK(latched(edge_on, {0, 0, 0}, {0.005, 0, 0}) == Outcome::past_latch_margin);
    CHECK(latched(edge_on, {0, 0, 0}, {0.0005, 0, 0}) == Outcome::ok);
}

TEMPLATE_TEST_CASE("among near glass, every late pose is refused or right", "[latch]", float, double) {
    using T = TestType;
    Random random(205);
    PlanFindings findings;
    Film<T> film;
    for (int i = 0; i < 800; ++i) {
        Room<T> room;
        for (int mirror = 0; mirror < 4; ++mirror) {
            const glm::dvec3 place = random.direction() * std::pow(10, random.uniform(-0.7, 0.7));
            room.add(rectangle_pane(random.pose(place, random.direction() - glm::normalize(place)), {0.4, 0.4}));
        }
        const auto eyes = eyes_at<T>(glm::dmat4(1));
        film.planner->reset();
        const auto& plan = film.planner->plan(eyes, room.entries, with_margin(16, budget_of(32, 2, 16384)));
        for (const double metres : {0.002, 0.02, 0.2}) {
            const auto late = nudged(eyes, 0.1, metres, random);
            if (film.planner->latch(late) == Outcome::ok)
                PlanWalk<T, 1>(room, *plan, 2, findings).cast(late, 60, random);
        }
    }
    CHECK(findings.rays > 2000);
    CHECK(findings.missing_views == 0);
    CHECK(findings.clamped <= texel_tolerance<T>);
}

TEMPLATE_TEST_CASE("glass has a pass if a late eye can see it between two walls, but not where they meet", "[latch]",
                   float, double) {
    using T = TestType;
    // The walls overlap by 2 pixels. A step of 8 mm to the right moves the near one by 4 pixels, and the far one by
    // 0.8.
    const Entries<T> entries{patch<T>({300, 300, 400, 400}, 10)};
    Film<T> film;
    film.occluders = {screen<T>({0, 0}, {501, 1000}, 1), screen<T>({499, 0}, {1000, 1000}, 5)};
    CHECK(film.next(entries).outcomes[0] == Outcome::occluded);
    const auto frame = film.next(entries, with_margin(16));
    CHECK(film.planner->latch(square_camera<T>(moved({0.008, 0, 0}))) == Outcome::ok);
    CHECK(covers(frame.of(0).views[0]->screen_rect, {497, 300, 2, 400}));
    CHECK(frame.of(0).viewport.width < 60);

    const glm::dvec3 foot(0, -9, -1);
    film.occluders = {flat_through<mc::Occluder, T>(glm::dmat4(1), foot, {-9, -9, -2}, {0, 9, -1}),
                      flat_through<mc::Occluder, T>(glm::dmat4(1), foot, {9, -9, -5}, {0, 9, -1})};
    CHECK(film.next(entries, with_margin(16)).outcomes[0] == Outcome::occluded);
}
