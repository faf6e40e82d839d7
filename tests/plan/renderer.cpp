#include "glass_rooms.hpp"

// What a renderer asks of a planned view, through chains of every kind of glass, against the ray oracle.
using namespace support;

namespace {

/// One bounce of a pixel's sightline.
template <class T>
struct Leg {
    const mc::Camera<T>& eye;
    glm::dvec2 pixel;
    const mc::MirrorView<T>& view;
    Sightline line;
    std::optional<double> way; ///< From the near plane to the line's origin, if no glass has scaled the world.
    bool is_past_portal;
    bool is_inside_convex; ///< Whether any glass before this one was convex.
};

template <class T, class Visit>
void follow_legs(const Room<T>& room, const mc::FramePlan<T, 2>& plan, const mc::Camera<T>& camera, std::size_t eye,
                 const glm::dvec2& pixel, Visit visit) {
    std::optional<double> way = 0.0;
    bool is_past_portal = false;
    bool is_inside_convex = false;
    std::optional<std::size_t> pass;
    tracer_of(room.panes).follow(sightline_through(camera, pixel), [&](const Tracer::Hit& hit, Sightline& line) {
        pass = plan.find(pass, hit.surface);
        if (!pass || !plan[*pass].views[eye]) return false;
        line = as_drawn(*plan[*pass].views[eye], line);
        if (line.to <= 0) return false;
        const Pane& pane = room.panes[hit.surface];
        is_past_portal = is_past_portal || pane.exit;
        const bool scales = pane.exit || pane.radius > 0;
        way = way && !scales ? std::optional(*way + hit.distance) : std::nullopt;
        visit(Leg<T>{camera, pixel, *plan[*pass].views[eye], line, way, is_past_portal, is_inside_convex});
        is_inside_convex = line.is_past_sphere;
        return true;
    });
}

/// Rooms of plain mirrors and of other glass, in both eyes, for every kind of projection and clip space.
template <class T, class Prepare, class Visit>
void for_each_leg(std::uint64_t seed, Prepare prepare, Visit visit) {
    Random random(seed);
    for (int i = 0; i < 120; ++i) {
        Room<T> room = i % 2 == 0 ? random_room<T>(random) : room_of_other_glass<T>(random);
        prepare(room, random);
        const mc::ClipSpace clip = every_clip_space()[random.index(8)];
        const auto eyes = random_eyes<T, 2>(random, room, any_kind(random), clip);
        const auto frame = planned(eyes, room.entries, budget_of(32, 4, 16384));
        for (std::size_t ray = 0; ray < 80; ++ray) {
            const mc::Camera<T>& eye = eyes[ray % 2];
            follow_legs(room, frame.plan, eye, ray % 2, pixel_toward(eye, Pane{}, random), visit);
        }
    }
}

template <class T>
glm::dvec3 image_of(const mc::MirrorView<T>& view, const glm::dvec3& point) {
    const glm::dvec4 image = must(mc::mirror_image(view, mc::Vec4<T>(point, 1)));
    return glm::dvec3(image) / image.w;
}

template <class T>
glm::dvec2 pixel_in(const mc::Camera<T>& eye, const glm::dvec3& point) {
    const glm::dvec4 clip = glm::dmat4(eye.projection) * glm::inverse(glm::dmat4(eye.world)) * glm::dvec4(point, 1);
    return (glm::dvec2(clip) / clip.w * glm::dvec2(1, row_sign(eye.clip)) + 1.0) / 2.0 * glm::dvec2(eye.size);
}

} // namespace

TEMPLATE_TEST_CASE("an image lies on its pixel, as far off as the light has come", "[image]", float, double) {
    using T = TestType;
    int legs = 0;
    double misplaced = 0;
    double misjudged = 0;
    // The limit on distance is absolute, so the seed is one whose rays meet no endless water kilometres away.
    for_each_leg<T>(411, vary_options<T>, [&](const Leg<T>& leg) {
        // The glass inside a convex pass has only the projective fit of that.
        if (leg.is_inside_convex) return;
        ++legs;
        for (const double distance : {0.0, 0.5, 7.0}) {
            const glm::dvec3 image = image_of(leg.view, leg.line.at(distance));
            misplaced = std::max<double>(misplaced, larger_part(pixel_in(leg.eye, image) - leg.pixel));
            if (!leg.way) continue;
            const glm::dvec3 expected = sightline_through(leg.eye, leg.pixel).at(*leg.way + distance);
            misjudged = std::max<double>(misjudged, glm::distance(image, expected));
        }
    });
    CHECK(legs > 4000);
    CHECK(misplaced <= texel_tolerance<T>);
    CHECK(misjudged <= 100 * slack<T>);
}

TEMPLATE_TEST_CASE("a sprite's image is square to the main camera, and its front faces the pass", "[billboard]", float,
                   double) {
    using T = TestType;
    double leaning = 0;
    double short_of_up = 0;
    int faces_away = 0;
    for_each_leg<T>(411, vary_options<T>, [&](const Leg<T>& leg) {
        const mc::Frame<T> frame = must(mc::billboard_frame(leg.view));
        const glm::dvec3 world_up(0, 1, 0);
        const glm::dvec3 main_back(leg.eye.world[2]);
        const double nearest = glm::length(glm::cross(world_up, glm::dvec3(frame.back)));
        if (!leg.is_past_portal)
            short_of_up = std::max<double>(short_of_up, nearest - glm::dot(glm::dvec3(frame.up), world_up));
        // The sprite's back must stand to its ray as the main camera's does to the pixel's.
        const double seen = glm::dot(main_back, sightline_through(leg.eye, leg.pixel).direction);
        faces_away += leg.way && glm::dot(glm::dvec3(frame.back), leg.line.direction) * seen <= 0 ? 1 : 0;
        if (mc::image_from_world(leg.view)[3].w != 1) return;
        for (const glm::dvec3 axis : {glm::dvec3(frame.right), glm::dvec3(frame.up)}) {
            const glm::dvec3 edge = image_of(leg.view, leg.line.at(2) + axis) - image_of(leg.view, leg.line.at(2));
            leaning = std::max<double>(leaning, std::abs(glm::dot(glm::normalize(edge), main_back)));
        }
    });
    CHECK(leaning <= 10 * slack<T>);
    CHECK(short_of_up <= slack<T>);
    CHECK(faces_away == 0);
}

TEMPLATE_TEST_CASE("a view in place draws every bounce on the main camera's pixels", "[in_place]", float, double) {
    using T = TestType;
    const auto without_windows = [](Room<T>& room, Random& random) {
        vary_options(room, random);
        for (auto& entry : room.entries) {
            if (entry.options.fit == mc::Fit::window) entry.options.fit = mc::Fit::visible;
        }
    };
    Findings findings;
    double misplaced = 0;
    int wrong_windings = 0;
    for_each_leg<T>(412, without_windows, [&](const Leg<T>& leg) {
        // Convex glass may be refused, and otherwise has its projective fit.
        if (leg.line.is_off_sphere && mc::in_place(leg.view).outcome() == mc::Outcome::invalid_fit) return;
        const auto placed = must(mc::in_place(leg.view));
        if (leg.line.is_past_sphere) return;
        // It also finds whether the scissor holds the pixel.
        examine(placed, mc::cull_volume(placed), leg.line, findings);
        const glm::dvec2 drawn(drawn_at(placed, placed.projection, leg.line.at(1)));
        misplaced = std::max<double>(misplaced, larger_part(drawn - leg.pixel));
        const double source = winding_of(leg.eye.projection, glm::inverse(leg.eye.world), leg.eye.clip);
        const bool flips = winding_of(placed.projection, placed.view, placed.clip) * source < 0;
        wrong_windings += flips == placed.flips_winding ? 0 : 1;
    });
    check_pixel_exact<T>(findings, 4000);
    CHECK(misplaced <= texel_tolerance<T>);
    CHECK(wrong_windings == 0);
}

TEMPLATE_TEST_CASE("every point that a view shows lies within its depths", "[shown_depths]", float, double) {
    using T = TestType;
    int outside = 0;
    for_each_leg<T>(413, vary_options<T>, [&](const Leg<T>& leg) {
        const mc::Depths<T> depths = must(mc::shown_depths(leg.view));
        const glm::dvec3 back(leg.view.world[2]);
        const glm::dvec3 ahead = glm::dot(back, leg.line.direction) < 0 ? -back : back;
        for (const double distance : {1e-3, std::min<double>(1000, leg.line.to * 0.99)}) {
            const double depth = glm::dot(ahead, leg.line.at(distance) - glm::dvec3(leg.view.world[3]));
            outside +=
                depth >= static_cast<double>(depths.nearest) && depth <= static_cast<double>(depths.farthest) ? 0 : 1;
        }
    });
    CHECK(outside == 0);
}

TEMPLATE_TEST_CASE("a kept picture has today's image, and no place on the screen", "[image]", float, double) {
    using T = TestType;
    const auto at = [](double z) {
        mc::SceneMirror<T> entry{rectangle_at<T>(moved({0, 0, z}), {1, 1})};
        entry.redraw_interval = 10;
        return entry;
    };
    Film<T> film;
    film.next({at(-2)});
    const auto kept = film.next({at(-2.125)}).of(0);
    REQUIRE(kept.redraw == mc::Redraw::skip);
    CHECK(apart(image_of(must(kept.views[0]), {1, 2, 3}), {1, 2, -7.25}) < 10 * slack<T>);
    CHECK(mc::in_place(*kept.views[0]).outcome() == mc::Outcome::invalid_fit);
}
