#include "support/meshes.hpp"
#include "support/other_glass.hpp"

// Portals made from assets as they come, and what goes through them.
using namespace support;
using mc::Outcome;

namespace {

/// One asset at (0, 1, 0) and at (10, 1, 0), each turned by `upright` so that its glass faces +Z.
template <class T>
struct PortalPair {
    mc::Mat4<T> entry;
    mc::Mat4<T> exit;

    explicit PortalPair(const glm::dmat4& upright = glm::dmat4(1))
        : entry(moved({0, 1, 0}) * upright), exit(moved({10, 1, 0}) * upright) {}

    [[nodiscard]] mc::Mirror<T> glass_of(const Model& model, const mc::Mat4<T>& world) const {
        return mc::Mirror<T>::from_mesh(world, model.positions, model.indices);
    }
};

/// Checks that an upright eye 2 before `middle` looks out of the front of the glass at `exit`, and is upright there.
template <class T>
void check_leads(const mc::Mirror<T>& portal, const glm::dvec3& middle, const glm::dvec3& exit) {
    const auto view = view_of(camera_of<T>(moved(middle + glm::dvec3(0, 0, 2))), portal);
    CHECK(difference(view.world, aimed(exit - glm::dvec3(0, 0, 2), exit)) < 10 * slack<T>);
    const mc::Vec3<T> past(middle - glm::dvec3(0, 0, 0.01));
    const auto step = must(mc::crossing(portal, mc::Vec3<T>(middle + glm::dvec3(0, 0, 0.01)), past));
    CHECK(apart(step.exit_from_entry * mc::Vec4<T>(past, 1), exit + glm::dvec3(0, 0, 0.01)) < 10 * slack<T>);
}

template <class T>
mc::Mirror<T> door_at(double z) {
    return rectangle_at<T>(moved({0, 0, z}), {1.2, 2.2}).portal_to(mc::Mat4<T>(far_exit()));
}

} // namespace

TEMPLATE_TEST_CASE("a portal leads from the middle of its glass, wherever its pivot is", "[portal][emulated]", float,
                   double) {
    using T = TestType;
    using Mirror = mc::Mirror<T>;
    const PortalPair<T> pair;
    check_leads(Mirror::rectangle(pair.entry, {1, 2}, {0, 0, T(0.02)}).portal_to(pair.exit), {0, 1, 0.02},
                {10, 1, 0.02});
    check_leads(Mirror::ellipse(pair.entry, {1, 2}, {T(0.4), 1, T(0.02)}).portal_to(pair.exit), {0.4, 2, 0.02},
                {10.4, 2, 0.02});
    const Model hinged = Model().quad({0, 0, 0}, {1, 0, 0}, {1, 2, 0}, {0, 2, 0});
    check_leads(pair.glass_of(hinged, pair.entry).portal_to(pair.exit), {0.5, 2, 0}, {10.5, 2, 0});
    check_leads(Mirror::polygon(pair.entry, {{0, 0}, {1, 0}, {0.75, 2}}).portal_to(pair.exit), {0.5, 2, 0},
                {10.5, 2, 0});
    // The 12-gon round an arch is lopsided, but the arch is not.
    std::vector<glm::dvec2> arch{{0, -1}, {1, -1}};
    for (int i = 0; i <= 40; ++i)
        arch.emplace_back(0.5 + 0.5 * std::cos(glm::radians(4.5 * i)), 0.5 + 0.5 * std::sin(glm::radians(4.5 * i)));
    check_leads(Mirror::enclosing(pair.entry, arch).portal_to(pair.exit), {0.5, 1, 0}, {10.5, 1, 0});
}

TEMPLATE_TEST_CASE("a portal stays upright, whichever way its asset faces and whichever axis is up", "[portal]", float,
                   double) {
    using T = TestType;
    const glm::dmat4 z_up(glm::dmat3(0, 1, 0, 0, 0, 1, 1, 0, 0));
    for (const glm::dmat4& baked : {floor_pose(), glm::transpose(floor_pose()), facing({0, 0, 0}, {-1, 0, 0}), z_up}) {
        const PortalPair<T> pair(glm::transpose(baked));
        const Model asset = Model().pane({0.5, 1, 0}).save(baked);
        const auto entry = pair.glass_of(asset, pair.entry);
        // Glass that faces +X says nothing of whether Y or Z is its up.
        const mc::Vec3<T> up = baked == z_up ? mc::Vec3<T>(0, 0, 1) : mc::Vec3<T>(0, 1, 0);
        check_leads(entry.portal_to(pair.exit, up), {0, 1, 0}, {10, 1, 0});
        check_leads(entry.portal_to(pair.glass_of(asset, pair.exit), up), {0, 1, 0}, {10, 1, 0});
    }
}

TEMPLATE_TEST_CASE("two different mirrors are joined middle to middle, and nothing is scaled", "[portal]", float,
                   double) {
    using T = TestType;
    using Mirror = mc::Mirror<T>;
    const auto entry = Mirror::from_corners({-0.5, 0, 0}, {0.5, 0, 0}, {-0.5, 2, 0});
    const PortalPair<T> lying(glm::transpose(floor_pose()));
    for (const Mirror& exit : {Mirror::from_corners({9, 0, 0}, {11, 0, 0}, {9, 2, 0}),
                               Mirror::from_corners({11, 0, 0}, {9, 0, 0}, {11, 2, 0}, mc::Winding::clockwise),
                               rectangle_at<T>(glm::scale(moved({10, 1, 0}), {-1.2, 2.2, 0.1}), {1, 1}),
                               lying.glass_of(Model().pane({0.5, 1, 0}).save(floor_pose()), lying.exit)}) {
        check_leads(entry.portal_to(exit), {0, 1, 0}, {10, 1, 0});
        check_leads(exit.portal_to(entry), {10, 1, 0}, {0, 1, 0});
    }
    const auto grown = entry.portal_to(Mirror::from_corners({9, 0, 0}, {11, 0, 0}, {9, 2, 0}));
    check_leads(grown.moved_to(mc::Mat4<T>(glm::scale(moved({0, 5, 0}), glm::dvec3(2)))), {0, 5, 0}, {10, 1, 0});

    // Opposite walls of a level with Z up.
    const auto wall = [](const glm::dvec3& normal) {
        const Model model = Model().pane({1, 1, 0}).save(aimed(normal * -5.0, normal * -6.0, {0, 0, 1}));
        return Mirror::from_mesh(mc::Mat4<T>(1), model.positions, model.indices);
    };
    const auto step = must(mc::crossing(wall({0, -1, 0}).portal_to(wall({0, 1, 0})), {0, 4, 0}, {0, 6, 0}));
    CHECK(difference(step.exit_from_entry, moved({0, -10, 0})) < 10 * slack<T>);

    CHECK(entry.portal_to(Mirror()).outcome() == Outcome::invalid_exit);
    CHECK(entry.portal_to(entry, {0, bad_numbers<T>()[0], 0}).outcome() == Outcome::invalid_exit);
}

TEMPLATE_TEST_CASE("a portal with any pivot, facing and scale is right to the pixel", "[portal]", float, double) {
    using T = TestType;
    Random random(250);
    Findings findings;
    for (const mc::ClipSpace clip : every_clip_space()) {
        for (const Kind kind : every_kind) {
            for (int i = 0; i < 4; ++i) {
                // In the asset, the glass is turned any way but for its roll, and is away from the pivot.
                const glm::dvec3 pivot = random.in_cube(2);
                const glm::dmat4 baked = facing(pivot, random.direction());
                auto [camera, pane] = random_pose<T>(random, kind, clip);
                const glm::dvec3 corner(pane.outline[2], 0);
                const double scale = std::exp2(random.uniform(-1, 1));
                Model asset = Model().pane(corner / scale);
                for (glm::dvec3& position : asset.positions) position = baked * glm::dvec4(position, 1);
                const glm::dmat4 world = as_stored<T>(glm::scale(pane.world, glm::dvec3(scale)) * glm::inverse(baked));
                const glm::dmat4 exit =
                    as_stored<T>(glm::scale(random.pose(10), glm::exp2(random.in_cube(0.5)) * scale));
                pane = rectangle_pane(world * baked, glm::dvec2(corner) * 2.0 / scale);
                pane.exit = exit * baked;
                const auto portal = mc::Mirror<T>::from_mesh(mc::Mat4<T>(world), asset.positions, asset.indices)
                                        .portal_to(mc::Mat4<T>(exit));
                examine(camera, pane, mc::mirror_view(camera, portal), random, findings);
            }
        }
    }
    check_pixel_exact<T>(findings, 1000);
}

TEMPLATE_TEST_CASE("two ends with one uneven scale distort nothing, though the glass leans", "[portal]", float,
                   double) {
    using T = TestType;
    const PortalPair<T> pair(glm::scale(glm::dmat4(1), {1, 2, 0.5}));
    const auto entry = pair.glass_of(Model().pane({0.5, 1, 0}).save(facing({0, 0, 0}, {1, 1, 2})), pair.entry);
    const glm::dvec3 normal(must(entry.plane()).normal);
    const auto step = must(mc::crossing(entry.portal_to(pair.exit), {0, 1, 1}, {0, 1, -1}));
    const glm::dmat3 turn(step.exit_from_entry);
    CHECK(difference(glm::dmat4(turn * glm::transpose(turn)), glm::dmat4(1)) < slack<T>);
    CHECK(apart(turn * -normal, normal) < slack<T>);
}

TEMPLATE_TEST_CASE("a portal that moves onto a still eye takes it through once", "[crossing][emulated]", float,
                   double) {
    using T = TestType;
    const mc::Vec3<T> eye(0, 0, T(0.51));
    std::vector<int> frames;
    for (int frame = 1; frame < 60; ++frame) {
        const auto step = mc::crossing(door_at<T>((frame - 1) / 30.0), door_at<T>(frame / 30.0), eye, eye);
        if (!step) continue;
        frames.push_back(frame);
        CHECK(apart(step->exit_from_entry * mc::Vec4<T>(eye, 1), {10 + 16 / 30.0 - 0.51, 0, 0}) < 10 * slack<T>);
    }
    CHECK(frames == std::vector{16});
}

TEMPLATE_TEST_CASE("an eye that travels with a portal does not cross it", "[crossing]", float, double) {
    using T = TestType;
    for (const double offset : {-0.2, 0.2}) {
        for (const double step : {-20 / 60.0, 20 / 60.0}) {
            CHECK(mc::crossing(door_at<T>(0), door_at<T>(step), mc::Vec3<T>(0, 0, offset),
                               mc::Vec3<T>(0, 0, offset + step))
                      .outcome() == Outcome::no_hit);
        }
    }
}

TEMPLATE_TEST_CASE("a door that swings takes in what its glass sweeps over, and nothing else", "[crossing]", float,
                   double) {
    using T = TestType;
    const auto closed =
        mc::Mirror<T>::rectangle(mc::Mat4<T>(1), {1, 2}, {0.5, 0, 0}).portal_to(mc::Mat4<T>(far_exit()));
    const auto open = closed.moved_to(mc::Mat4<T>(glm::rotate(glm::dmat4(1), -0.2, {0, 1, 0})));
    const auto takes = [&](const mc::Vec3<T>& eye) { return static_cast<bool>(mc::crossing(closed, open, eye, eye)); };
    CHECK(takes({T(0.9), 0, T(0.1)}));
    CHECK(!takes({T(1.1), 0, T(0.1)}));
    CHECK(!takes({T(0.3), 0, T(0.1)}));
    CHECK(mc::crossing(mc::Mirror<T>(), open, {0, 0, 1}, {0, 0, 1}).outcome() == Outcome::invalid_mirror);
}

TEMPLATE_TEST_CASE("a crate is cut only if it is going through, and then until it is through", "[crossing][emulated]",
                   float, double) {
    using T = TestType;
    const auto crate = [](double x, double z) { return mc::Sphere<T>{mc::Vec3<T>(x, 0, z), T(0.9)}; };
    CHECK(mc::crossing(door_at<T>(0), crate(0, -0.7)).outcome() == Outcome::no_hit);
    CHECK(mc::crossing(door_at<T>(0), crate(1.2, 0.5)).outcome() == Outcome::no_hit);

    for (const auto& [portal, side] : {std::pair{door_at<T>(0), 1.0}, {door_at<T>(0).two_sided(), -1.0}}) {
        mc::Result<mc::Crossing<T>> cut;
        for (int step = 0; step < 25; ++step) {
            const double height = 1.25 - 0.1 * step;
            cut = mc::crossing(portal, crate(0.1, height * side), cut);
            REQUIRE(static_cast<bool>(cut) == (std::abs(height) < 0.9));
            if (cut) CHECK(apart(cut->entry_plane.normal, {0, 0, side}) == 0);
        }
    }
    // It slides on along the wall, or is taken far away.
    const auto cut = mc::crossing(door_at<T>(0), crate(0, 0.5));
    CHECK(mc::crossing(door_at<T>(0), crate(0.7, 0.5), cut).outcome() == Outcome::no_hit);
    CHECK(mc::crossing(door_at<T>(0), crate(10, -0.5), cut).outcome() == Outcome::no_hit);
}

TEMPLATE_TEST_CASE("an eye on a portal's plane still tells a wall from what stands 2 cm before it", "[portal]", float,
                   double) {
    using T = TestType;
    for (const double height : {1e-3, 2e-4}) {
        const auto camera = camera_of<T>(aimed({0, 0, height}, {1, 0, height}));
        const auto view = view_of(camera, door_at<T>(0));
        // A rasteriser moves a vertex by up to 1/512 of a texel, and so moves depth by that much of its slope.
        const glm::dvec4 nearer = drawn_at(view, view.projection, {11, 0, 2});
        const glm::dvec4 farther =
            drawn_at(view, view.projection, glm::mix(glm::dvec3(10 - height, 0, 0), glm::dvec3(11, 0, 2), 1.01));
        const glm::dvec4 aside = drawn_at(view, view.projection, {11.01, 0, 2});
        const double slope = std::abs((aside.z - nearer.z) / (aside.x - nearer.x));
        CHECK(farther.z - nearer.z > slope / 256);
        // What stands 3 mm past the exit at its far rim is drawn, and what is behind it is not.
        CHECK(keeps(view, {10.003, 0, 0.6}));
        CHECK(!keeps(view, {10 - height / 4, 0, 0.3}));
    }
}
