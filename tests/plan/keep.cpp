#include "rooms.hpp"
#include "support/strolls.hpp"

// Pictures that are kept between redraws.
using namespace support;
using mc::Redraw;

namespace {

template <class T>
Entries<T> redrawn_every(int frames, Entries<T> entries) {
    for (auto& entry : entries) entry.redraw_interval = frames;
    return entries;
}

/// What the render targets hold, as plans are drawn into them.
template <class T, std::size_t Eyes>
class Canvas {
public:
    int kept = 0;
    int wrong_samples = 0; ///< Of a viewport that holds something other than what the pass's views drew.

    void draw(const mc::FramePlan<T, Eyes>& plan) {
        for (std::size_t index = 0; index < plan.size(); ++index) {
            const auto& pass = plan[index];
            kept += pass.redraw == Redraw::skip ? 1 : 0;
            if (pass.redraw == Redraw::skip) continue;
            const auto is_overdrawn = [&](const auto& old) {
                return old.layer == pass.layer && overlap(old.viewport, pass.viewport);
            };
            drawn_.erase(std::remove_if(drawn_.begin(), drawn_.end(), is_overdrawn), drawn_.end());
            drawn_.push_back(pass);
            sample_inside(plan, index);
        }
        sample_inside(plan, std::nullopt);
    }

private:
    void sample_inside(const mc::FramePlan<T, Eyes>& plan, std::optional<std::size_t> parent) {
        for (const auto& pass : plan) {
            const auto same_view = [](const auto& now, const auto& then) {
                return !now ||
                       (then && now->texture_matrix == then->texture_matrix && now->uv_bounds == then->uv_bounds);
            };
            const auto shows_it = [&](const auto& old) {
                return old.id == pass.id && old.layer == pass.layer &&
                       std::equal(pass.views.begin(), pass.views.end(), old.views.begin(), same_view);
            };
            wrong_samples += pass.parent == parent && std::none_of(drawn_.begin(), drawn_.end(), shows_it) ? 1 : 0;
        }
    }

    std::vector<mc::Pass<T, Eyes>> drawn_;
};

template <class T, std::size_t Eyes>
void turn_in_rooms(std::uint64_t seed) {
    Random random(seed);
    PlanFindings findings;
    Canvas<T, Eyes> canvas;
    for (const mc::ClipSpace clip : every_clip_space()) {
        for (const mc::Targets targets :
             {mc::Targets::atlas, mc::Targets::atlas, mc::Targets::layers, mc::Targets::textures}) {
            Room<T> room = random_room<T>(random);
            if (random.coin()) vary_options(room, random);
            if (random.coin()) scatter_walls(room, random);
            for (auto& entry : room.entries) entry.redraw_interval = 1 + static_cast<int>(random.index(4));
            mc::Budget budget = budget_of(12, 4, random.coin() ? 4096 : 1200);
            budget.targets = targets;
            Film<T, Eyes> film;
            film.occluders = room.occluders;
            // From where it was drawn, and with no far plane to turn, a kept picture is as right as a new one.
            auto eyes = random_eyes<T, Eyes>(random, room, Kind::infinite, clip);
            for (int frame = 0; frame < 12; ++frame) {
                eyes = nudged(eyes, random.coin() ? 0.01 : 2, 0, random);
                const auto plan = film.next(eyes, room.entries, budget).plan;
                canvas.draw(plan);
                PlanWalk<T, Eyes>(room, plan, budget.max_bounces, findings).cast(eyes, 20, random);
            }
        }
    }
    CHECK(canvas.kept > 200);
    CHECK(canvas.wrong_samples == 0);
    check_nothing_lost(findings, 4000);
    // Among the fits is the window, whose limit in float is one texel.
    CHECK(findings.misplaced <= (std::is_same_v<T, float> ? 1 : texel_tolerance<T>));
    CHECK(findings.clamped <= 1 + texel_tolerance<T>);
}

} // namespace

TEMPLATE_TEST_CASE("a picture keeps its place and its matrices until its redraw is due", "[keep][emulated]", float,
                   double) {
    using T = TestType;
    const auto entries = redrawn_every<T>(3, {{wall_mirror<T>()}});
    Film<T> film;
    mc::MirrorView<T> drawn;
    for (int frame = 0; frame < 10; ++frame) {
        const auto result = film.next(eyes_at<T>(moved({0.01 * frame, 0, 3})), entries);
        const auto& view = *result.of(0).views[0];
        if (frame % 3 == 0) drawn = view;
        CHECK(result.of(0).redraw == (frame % 3 == 0 ? Redraw::due : Redraw::skip));
        CHECK((result.plan.pixels() == 0) == (frame % 3 != 0));
        CHECK(apart(view.world[3], {0.01 * (frame - frame % 3), 0, -3}) < 1e-6);
        CHECK(view.texture_matrix == drawn.texture_matrix);
        CHECK(parts(view.viewport) == parts(drawn.viewport));
        CHECK(view.screen_rect.x == Approx(960 - 935.3 * (1 + 0.01 * frame) / 3).margin(1));
    }
    CHECK(planned(eyes_at<T>(moved({0, 0, 3})), entries).of(0).redraw == Redraw::due);
}

TEMPLATE_TEST_CASE("redraws are spread evenly over the frames", "[keep][emulated]", float, double) {
    using T = TestType;
    const std::vector<int> intervals =
        GENERATE(std::vector{4, 4, 4, 4}, std::vector{2, 4, 4}, std::vector{2, 2}, std::vector{3, 3, 6, 6});
    Entries<T> entries;
    for (const int interval : intervals) {
        entries.push_back(patch<T>({0, 0, 100, 100}, 2 + static_cast<double>(entries.size())));
        entries.back().redraw_interval = interval;
    }
    Film<T> film;
    CHECK(film.next(entries).plan.pixels() == 10000 * entries.size());
    for (int frame = 0; frame < 30; ++frame) CHECK(film.next(entries).plan.pixels() == 10000);
}

TEMPLATE_TEST_CASE("a kept picture is redrawn early when glass that it lacks comes into view", "[keep][emulated]",
                   float, double) {
    using T = TestType;
    const auto entries = redrawn_every<T>(100, {{rectangle_at<T>(glm::dmat4(1), {6, 2})}});
    const auto redraw_at = [&](Film<T>& film, double x) {
        return film.next({square_camera<T>(moved({x, 0, 2}))}, entries).of(0).redraw;
    };
    // The screen shows 2 each way, and the glass ends at 3.
    Film<T> film;
    CHECK(redraw_at(film, 2) == Redraw::due);
    CHECK(redraw_at(film, 2.1) == Redraw::skip);
    CHECK(redraw_at(film, 2) == Redraw::skip);
    CHECK(redraw_at(film, 1.99) == Redraw::uncovered);
    CHECK(redraw_at(film, 1.99) == Redraw::skip);

    film.occluders = {mc::Occluder<T>::from_corners({2, -2, 1}, {4, -2, 1}, {2, 2, 1})};
    film.planner->reset();
    CHECK(redraw_at(film, 2) == Redraw::due);
    film.occluders.clear();
    CHECK(redraw_at(film, 2) == Redraw::uncovered);
}

TEMPLATE_TEST_CASE("a kept picture is redrawn for an eye that it lacks, or for the other side of its glass",
                   "[keep][emulated]", float, double) {
    using T = TestType;
    const auto entries = redrawn_every<T>(100, {{wall_mirror<T>().two_sided()}});
    const auto facing_it = square_camera<T>(moved({0, 0, 2}));
    const auto behind_it = square_camera<T>(aimed({0, 0, -2}, {0, 0, 0}));
    const auto turned_away = square_camera<T>(aimed({0, 0, 2}, {0, 0, 3}));
    Film<T, 2> film;
    film.next({facing_it, turned_away}, entries);
    CHECK(film.next({facing_it, facing_it}, entries).of(0).redraw == Redraw::uncovered);
    const auto one_eyed = film.next({turned_away, facing_it}, entries).of(0);
    CHECK((one_eyed.redraw == Redraw::skip && one_eyed.view_mask == 2));
    CHECK(film.next({behind_it, behind_it}, entries).of(0).redraw == Redraw::uncovered);
}

TEMPLATE_TEST_CASE("a window that is kept is whole, though it was partly off screen", "[keep][emulated]", float,
                   double) {
    using T = TestType;
    auto entries = redrawn_every<T>(100, {{rectangle_at<T>(glm::dmat4(1), {6, 2})}});
    entries[0].options.fit = mc::Fit::window;
    Film<T> film;
    film.occluders = {mc::Occluder<T>::from_corners({2, -2, 1}, {4, -2, 1}, {2, 2, 1})};
    const auto first = film.next({square_camera<T>(moved({2, 0, 2}))}, entries).of(0);
    // From the reflected eye through the far end of the glass, (-2.9, 0.9, 0).
    for (const double along : {1.1, 2.0, 15.0}) {
        const glm::dvec3 point = glm::mix(glm::dvec3(2, 0, -2), glm::dvec3(-2.9, 0.9, 0), along);
        CHECK(keeps(*first.views[0], point));
        CHECK(mc::cull_volume(first).contains(mc::Vec3<T>(point)));
    }
    CHECK(film.next({square_camera<T>(aimed({2, 0, 2}, {-3, 0, 0}))}, entries).of(0).redraw == Redraw::skip);
}

TEMPLATE_TEST_CASE("a kept picture moves with its glass", "[keep][emulated]", float, double) {
    using T = TestType;
    Film<T> film;
    std::optional<glm::dvec2> texel;
    for (int frame = 0; frame < 4; ++frame) {
        const glm::dmat4 car = glm::rotate(moved({0, 0, -0.5 * frame}), 0.05 * frame, {0, 1, 0});
        const auto entries = redrawn_every<T>(4, {{rectangle_at<T>(car * moved({0.3, 0, -1}), {0.3, 0.1})}});
        const auto pass = film.next(eyes_at<T>(car), entries).of(0);
        const glm::dvec2 now = sampled_at(*pass.views[0], glm::dvec3(car * glm::dvec4(0.4, 0.02, -1, 1)));
        CHECK((pass.redraw == Redraw::skip) == texel.has_value());
        CHECK(larger_part(now - texel.value_or(now)) <= texel_tolerance<T>);
        texel = texel.value_or(now);
    }
}

TEMPLATE_TEST_CASE("the passes inside a kept picture are drawn only with it, and do not fade for that",
                   "[keep][emulated]", float, double) {
    auto entries = corridor<TestType>();
    entries[0].redraw_interval = 2;
    Film<TestType> film;
    for (int frame = 0; frame < 6; ++frame) {
        const auto plan = film.next(entries, budget_of(8, 2)).plan;
        CHECK(plan.size() == (frame % 2 == 0 ? 2 : 1));
        CHECK(plan[0].weight == 1);
    }
}

TEMPLATE_TEST_CASE("a cut, a new atlas, new settings, a zoom or a frame out of view ends a kept picture",
                   "[keep][emulated]", float, double) {
    using T = TestType;
    const auto entries = redrawn_every<T>(100, {patch<T>({0, 0, 100, 100}, 2)});
    Film<T> film;
    film.next(entries);
    REQUIRE(film.next(entries).of(0).redraw == Redraw::skip);
    film.planner->reset();
    CHECK(film.next(entries).of(0).redraw == Redraw::due);
    film.next(Entries<T>{});
    CHECK(film.next(entries).of(0).redraw == Redraw::due);
    CHECK(film.next(redrawn_every(50, entries)).of(0).redraw == Redraw::due);
    CHECK(film.next(redrawn_every(50, entries), budget_of(8, 2, 2048)).of(0).redraw == Redraw::due);

    const auto redraw_after = [&](const mc::Camera<T>& camera, float resolution_scale) {
        Entries<T> changed = entries;
        changed[0].options.resolution_scale = resolution_scale;
        film.planner->reset();
        film.next(entries);
        return film.next({camera}, changed).of(0).redraw;
    };
    const mc::ClipSpace reversed = mc::ClipSpace::vulkan().reversed();
    const glm::dvec4 tangents(-1, 1, -1, 1);
    CHECK(redraw_after(patch_camera<T>(), 0.5F) == Redraw::due);
    CHECK(redraw_after(camera_of<T>(glm::dmat4(1), frustum_of(tangents), {}, {1100, 1100}), 1) == Redraw::skip);
    CHECK(redraw_after(camera_of<T>(glm::dmat4(1), frustum_of(tangents), {}, {2000, 2000}), 1) == Redraw::due);
    CHECK(redraw_after(camera_of<T>(glm::dmat4(1), frustum_of(tangents, reversed), reversed, {1000, 1000}), 1) ==
          Redraw::due);
}

TEMPLATE_TEST_CASE("a kept picture gives up its place when it stands in the way of a new pass", "[keep][emulated]",
                   float, double) {
    using T = TestType;
    Entries<T> entries{patch<T>({0, 0, 200, 500}, 2), patch<T>({0, 0, 100, 400}, 3)};
    entries[1].redraw_interval = 100;
    Film<T> film;
    REQUIRE(film.next(entries, budget_of(8, 1, 500)).of(1).viewport.x == 200);
    entries[0] = patch<T>({0, 0, 400, 500}, 2);
    const auto frame = film.next(entries, budget_of(8, 1, 500));
    CHECK(frame.of(1).redraw == Redraw::due);
    CHECK(frame.plan.pixels() == 240000);
}

TEMPLATE_TEST_CASE("as the eye turns, kept pictures are never drawn over, and show what the oracle sees", "[keep]",
                   float, double) {
    turn_in_rooms<TestType, 1>(190);
    turn_in_rooms<TestType, 2>(191);
}

TEMPLATE_TEST_CASE("on a walk, kept pictures cover all the glass that rays meet", "[keep]", float, double) {
    using T = TestType;
    for (const Building& building : {hall(), warren()}) {
        const Tracer tracer = tracer_of(building);
        Random random(192);
        Entries<T> entries = entries_in<T>(building);
        for (auto& entry : entries) entry.redraw_interval = 2 + static_cast<int>(random.index(3));
        Stroll stroll(building, tracer, 0);
        Film<T, 2> film;
        film.occluders = from_quads<mc::Occluder<T>, T>(building.walls);
        Canvas<T, 2> canvas;
        Audit audit;
        for (int frame = 0; frame < 300; ++frame) {
            const auto eyes = eyes_at<T, 2>(stroll.next_head());
            const auto plan = film.next(eyes, entries, budget_of(32, 3)).plan;
            canvas.draw(plan);
            audit_plan(tracer, eyes, plan, 3, 120, random, audit);
        }
        CHECK(canvas.kept > 50);
        CHECK(canvas.wrong_samples == 0);
        CHECK(audit.missing_views == 0);
        CHECK(audit.clamped <= 1 + texel_tolerance<T>);
        CHECK(audit.past_outline <= 1);
    }
}
