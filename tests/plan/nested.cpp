#include "rooms.hpp"

using namespace support;
using mc::Outcome;

namespace {

/// A 2 x 2 mirror 2 ahead of patch_camera. Its view starts at (0, 0, -4), and is 6 x 6 at z = 2.
template <class T>
mc::MirrorView<T> corridor_view(const mc::ViewOptions& options = {}) {
    return view_of(patch_camera<T>(), corridor<T>()[0].mirror, options);
}

template <class T>
mc::Mirror<T> facing_back(const glm::dvec3& position, const glm::dvec2& size) {
    return rectangle_at<T>(facing(position, {0, 0, -1}), size);
}

/// Follows a sightline into every pane of the room, by one mirror_view after another.
template <class T, class Source>
void follow_nested(const Source& source, const Room<T>& room, const Sightline& line, int bounces, Findings& findings) {
    for (std::size_t mirror = 0; mirror < room.panes.size() && bounces > 0; ++mirror) {
        const auto next = next_bounce(line, room.panes[mirror]);
        if (!next) continue;
        const auto view = mc::mirror_view(source, room.entries[mirror].mirror, room.entries[mirror].options);
        findings.missing_views += view ? 0 : 1;
        if (!view) continue;
        examine(*view, mc::cull_volume(*view), *next, findings);
        follow_nested(*view, room, *next, bounces - 1, findings);
    }
}

/// The line that a view draws at the centre of a random texel, from where it leaves the pane.
template <class T>
std::optional<Sightline> through_texel(const mc::MirrorView<T>& view, Pane pane, Random& random) {
    const mc::Camera<T> camera{view.world, view.plain_projection, glm::uvec2(extent(view.viewport)), view.clip};
    Sightline line = sightline_through(camera, pixel_toward(camera, {}, random));
    // The far end of an infinite window's depth range lies past infinity, which turns the line round.
    if (glm::dot(line.direction, glm::dvec3(view.glass_plane.normal)) < 0) line.direction = -line.direction;
    line.from = -1;
    pane.two_sided = true;
    const auto crossing = bounce(line, pane);
    if (!crossing) return std::nullopt;
    return Sightline{crossing->origin, line.direction, 1e-9, 20, -crossing->normal};
}

} // namespace

TEMPLATE_TEST_CASE("a mirror in a mirror is seen only inside its parent's outline", "[nested]", float, double) {
    using T = TestType;
    // The triangle's image at z = 2 is the half of the 6 x 6 square where x + y < 0.
    const auto triangle = mc::Mirror<T>::polygon(mc::Mat4<T>(moved({0, 0, -2})), {{-1, -1}, {1, -1}, {-1, 1}});
    const auto parent =
        view_of(patch_camera<T>(), triangle, with_fit(GENERATE(mc::Fit::visible, mc::Fit::screen, mc::Fit::window)));
    CHECK(mc::mirror_view(parent, facing_back<T>({-2, -2, 2}, {1, 1})).outcome() == Outcome::ok);
    CHECK(mc::mirror_view(parent, facing_back<T>({0.6, 0.6, 2}, {1, 1})).outcome() == Outcome::out_of_view);
    CHECK(mc::mirror_view(parent, facing_back<T>({-3.6, 0, 2}, {1, 1})).outcome() == Outcome::out_of_view);

    const auto volume = mc::cull_volume(must(mc::mirror_view(parent, facing_back<T>({0, 0, 2}, {4, 4}))));
    CHECK(volume.contains(mc::Vec3<T>(-0.1, -0.1, 0)));
    CHECK(!volume.contains(mc::Vec3<T>(0.1, 0.1, 0)));
}

TEMPLATE_TEST_CASE("a mirror in a mirror is seen only in front of its parent's plane", "[nested]", float, double) {
    using T = TestType;
    const auto parent = corridor_view<T>();
    CHECK(mc::mirror_view(parent, facing_back<T>({0, 0, -2.01}, {1, 1})).outcome() == Outcome::out_of_view);
    CHECK(mc::mirror_view(parent, facing_back<T>({0, 0, -1.99}, {1, 1})).outcome() == Outcome::ok);

    // A floor from z = -3.5 to 0.5, of which the part past z = -2 shows: 0.498 x 500 / 2 to 0.498 x 500 / 4.5 pixels.
    const auto floor = rectangle_at<T>(moved({0, -0.498, -1.5}) * floor_pose(), {1, 4});
    const auto view = must(mc::mirror_view(parent, floor));
    CHECK(view.viewport.height == 125 - 55);
    CHECK(apart(view.world[3], {0, -0.996, -4}) < slack<T>);
}

TEMPLATE_TEST_CASE("the parent's margin and greatest distance hold for the mirrors in it", "[nested]", float, double) {
    using T = TestType;
    // It starts 8.3 pixels outside the parent's glass.
    const auto beside = facing_back<T>({3.6, 0, 2}, {1, 1});
    mc::ViewOptions options;
    options.margin = 8;
    CHECK(mc::mirror_view(corridor_view<T>(options), beside).outcome() == Outcome::out_of_view);
    options.margin = 9;
    CHECK(mc::mirror_view(corridor_view<T>(options), beside).outcome() == Outcome::ok);

    options.max_distance = 7;
    const auto parent = corridor_view<T>(options);
    CHECK(mc::mirror_view(parent, facing_back<T>({0, 0, 3.1}, {1, 1})).outcome() == Outcome::out_of_view);
    const auto volume = mc::cull_volume(must(mc::mirror_view(parent, facing_back<T>({0, 0, 2}, {1, 1}))));
    CHECK(volume.contains(mc::Vec3<T>(0, 0, 1.1)));
    CHECK(!volume.contains(mc::Vec3<T>(0, 0, 0.9)));
}

TEMPLATE_TEST_CASE("no mirror shows itself or its neighbours in the same plane", "[nested]", float, double) {
    using T = TestType;
    Random random(100);
    int parents = 0;
    for (int i = 0; i < 600; ++i) {
        CAPTURE(i);
        auto [camera, pane] = random_pose<T>(random, any_kind(random));
        pane.two_sided = true;
        mc::ViewOptions options = with_fit(any_fit(random));
        options.clip_offset = random.coin() ? 0 : 0.1F;
        const auto parent = mc::mirror_view(camera, mirror_from<T>(pane), options);
        if (!parent) continue;
        ++parents;
        const glm::dmat4 beside =
            glm::rotate(pane.world * moved({random.in_square(2), 0}), random.uniform(0, 6), {0, 0, 1});
        for (const Pane& other : {pane, Pane{beside, pane.outline, true}, Pane{beside, {}, true}}) {
            REQUIRE(mc::mirror_view(*parent, mirror_from<T>(other)).outcome() == Outcome::out_of_view);
        }
    }
    CHECK(parents > 500);
}

TEMPLATE_TEST_CASE("an outline that overflows its capacity loses no pixel", "[nested]", float, double) {
    using T = TestType;
    // Two 12-gons of one apparent size, turned 15° apart, meet in 24 vertices. Each further bounce adds more.
    Random random(101);
    Findings findings;
    std::size_t most_vertices = 0;
    std::vector<Pane> panes;
    std::vector<mc::MirrorView<T>> views;
    for (int n = 0; n < 6; ++n) {
        Pane pane{as_stored<T>(glm::rotate(facing({0, 0, n % 2 == 0 ? -1 : 1}, {0, 0, n % 2 == 0 ? 1 : -1}),
                                           glm::radians(13.0 * n), {0, 0, 1})),
                  {}};
        for (int i = 0; i < 12; ++i) {
            const double angle = glm::radians(30.0 * i);
            pane.outline.emplace_back(glm::vec2(glm::dvec2(std::cos(angle), std::sin(angle)) * 0.8 * (2.0 * n + 1)));
        }
        panes.push_back(pane);
        views.push_back(n == 0 ? view_of(patch_camera<T>(), mirror_from<T>(pane))
                               : must(mc::mirror_view(views.back(), mirror_from<T>(pane))));
        most_vertices = std::max<std::size_t>(most_vertices, views.back().outline.size());
    }
    CHECK(most_vertices == mc::Outline<T>::capacity);

    for (int ray = 0; ray < 1500; ++ray) {
        // Each edge comes within 386.4 pixels of the middle.
        const double angle = random.uniform(0, 7);
        const glm::dvec2 pixel =
            glm::floor(glm::dvec2(std::cos(angle), std::sin(angle)) * random.uniform(382, 394)) + 500.5;
        std::optional<Sightline> line = sightline_through(patch_camera<T>(), pixel);
        for (std::size_t n = 0; n < panes.size(); ++n) {
            line = bounce(*line, panes[n]);
            if (!line) break;
            examine(views[n], mc::cull_volume(views[n]), *line, findings);
        }
    }
    check_pixel_exact<T>(findings, 4000);
}

TEMPLATE_TEST_CASE("the oracle agrees through nested views, in any mix of fits and options", "[nested][oracle]", float,
                   double) {
    using T = TestType;
    Random random(102);
    Findings aligned;
    Findings mixed;
    for (const mc::ClipSpace clip : every_clip_space()) {
        for (const Kind kind : every_kind) {
            Room<T> room = random_room<T>(random);
            const auto camera = random_eyes<T, 1>(random, room, kind, clip)[0];
            const auto cast = [&](Findings& findings) {
                for (int ray = 0; ray < 90; ++ray) {
                    follow_nested(camera, room, sightline_through(camera, pixel_toward(camera, {}, random)), 5,
                                  findings);
                }
            };
            for (auto& entry : room.entries) entry.options.fit = random.coin() ? mc::Fit::visible : mc::Fit::screen;
            cast(aligned);
            vary_options(room, random);
            cast(mixed);
        }
    }
    check_pixel_exact<T>(aligned, 4000);
    check_nothing_lost(mixed, 4000);
    CHECK(mixed.misplaced <= texel_tolerance<T>);
}

TEMPLATE_TEST_CASE("a mirror in a window or a scaled view has one texel for each of its parent's", "[nested][oracle]",
                   float, double) {
    using T = TestType;
    Random random(103);
    Findings findings;
    for (int i = 0; i < 600; ++i) {
        const Room<T> room = random_room<T>(random);
        const mc::ClipSpace clip = every_clip_space()[random.index(8)];
        const auto camera = random_eyes<T, 1>(random, room, any_kind(random), clip)[0];
        mc::ViewOptions options = with_fit(random.coin() ? mc::Fit::window : mc::Fit::visible);
        options.resolution_scale = 0.7F;
        const std::size_t mirror = random.index(4);
        const auto parent = mc::mirror_view(camera, room.entries[mirror].mirror, options);
        for (int ray = 0; parent && ray < 30; ++ray) {
            // A window also draws the glass that is off screen, where no mirror needs a reflection.
            const auto line = through_texel(*parent, room.panes[mirror], random);
            const auto seen = line ? mc::project_to_screen(camera, mc::Vec3<T>(line->origin)) : Outcome::no_hit;
            if (seen && seen->on_screen) follow_nested(*parent, room, *line, 2, findings);
        }
    }
    check_pixel_exact<T>(findings, 1500);
}
