#include "support/meshes.hpp"
#include "support/toolkit.hpp"

#include <deque>

using namespace support;
using mc::Outcome;

namespace {

template <class T>
mc::Mirror<T> mirror_of(const Model& model, const glm::dmat4& world = glm::dmat4(1),
                        const glm::dvec3& facing = {0, 0, 0}) {
    return mc::Mirror<T>::from_mesh(mc::Mat4<T>(world), model.positions_in<T>(), model.indices, mc::Vec3<T>(facing));
}

/// Checks that the mirror's corners are these points of `world`, in any order.
template <class T>
void check_corners(const mc::Mirror<T>& mirror, const glm::dmat4& world, const std::vector<glm::dvec3>& points,
                   double tolerance = 2e-5) {
    const auto corners = must(mirror.corners());
    REQUIRE(corners.size() == points.size());
    for (const glm::dvec3& point : points) {
        const glm::dvec3 expected(world * glm::dvec4(point, 1));
        CHECK(std::any_of(corners.begin(), corners.end(),
                          [&](const auto& corner) { return apart(corner, expected) < tolerance; }));
    }
}

/// Checks that the mirror is the rectangle with its corners at ±`half` in the XY plane of `world`, facing its +Z.
template <class T>
void check_rectangle(const mc::Mirror<T>& mirror, const glm::dmat4& world, const glm::dvec2& half,
                     double tolerance = 2e-5) {
    check_corners(mirror, world, {{half, 0}, {-half.x, half.y, 0}, {-half, 0}, {half.x, -half.y, 0}}, tolerance);
    CHECK(glm::dot(glm::dvec3(mirror.plane()->normal), glm::dvec3(world[2])) > 0);
}

template <class T>
void check_plane(const mc::Mirror<T>& mirror, const glm::dmat4& rigid) {
    const mc::Plane<T> plane = must(mirror.plane());
    CHECK(apart(plane.normal, glm::dvec3(rigid[2])) < 1e-5);
    CHECK(std::abs(mc::signed_distance(plane, mc::Vec3<T>(rigid[3]))) < 1e-5);
}

} // namespace

TEMPLATE_TEST_CASE("a floor whose normal is local +Y reflects the eye below it", "[from_mesh]", float, double) {
    using T = TestType;
    using Mirror = mc::Mirror<T>;
    const auto camera = camera_of<T>(aimed({0, 1.5, -3}, {0, 0, 0}));
    const Mirror quad =
        Mirror::from_mesh(mc::Mat4<T>(1), {{-2, 0, 2}, {2, 0, 2}, {2, 0, -2}, {-2, 0, -2}}, {0, 1, 2, 0, 2, 3});
    CHECK(apart(view_of(camera, quad).world[3], {0, -1.5, -3}) < slack<T>);
    CHECK(apart(view_of(camera, Mirror::unbounded({5, 0, 7}, {0, 3, 0})).world[3], {0, -1.5, -3}) < slack<T>);
    check_rectangle(quad, floor_pose(), {2, 2});
}

TEMPLATE_TEST_CASE("a point and a normal give their plane, or say that they give none", "[from_mesh]", float, double) {
    using T = TestType;
    Random random(210);
    for (int i = 0; i < 100; ++i) {
        const glm::dmat4 pose = i < 3 ? aimed({0, 0, 0}, glm::dmat3(-1)[i], {1, 1, 1}) : random.pose(5);
        check_plane(mc::Mirror<T>::unbounded(mc::Vec3<T>(pose[3]), mc::Vec3<T>(pose[2] * 0.01)), pose);
    }
    CHECK(mc::Mirror<T>::unbounded({0, 0, 0}, {0, 0, 0}).outcome() == Outcome::invalid_mirror);
    for (const T bad : bad_numbers<T>())
        CHECK(mc::Mirror<T>::unbounded({bad, 0, 0}, {0, 1, 0}).outcome() == Outcome::invalid_mirror);
}

TEMPLATE_TEST_CASE("a grid that was saved to six decimals is one rectangle, whichever way it faces", "[from_mesh]",
                   float, double) {
    Random random(211);
    for (int i = 0; i < 100; ++i) {
        CAPTURE(i);
        const glm::dmat4 baked = random.pose(3);
        const glm::dvec2 half = i % 2 == 0 ? glm::dvec2(0.5, 0.8) : glm::exp2(random.in_square(2.5) - 2.0);
        Model grid = Model().pane({half, 0}, i % 10 == 0 ? 40 : 4).save(baked);
        grid.indices.insert(grid.indices.begin(), {0, 1, 1, 2, 2, 2});
        check_rectangle(mirror_of<TestType>(grid), baked, half);
    }
}

TEMPLATE_TEST_CASE("a lopsided pane keeps its own corners, under a mirrored parent too", "[from_mesh]", float, double) {
    Random random(219);
    for (int i = 0; i < 50; ++i) {
        CAPTURE(i);
        const glm::dmat4 baked = random.pose(1);
        const glm::dmat4 world = glm::scale(random.pose(3), {i % 2 == 0 ? 1 : -1, 2, 0.5});
        const Model pane = Model().quad({-1, -0.5, 0}, {1.5, -0.2, 0}, {0.4, 0.3, 0}, {-0.7, 0.6, 0}).save(baked);
        check_corners(mirror_of<TestType>(pane, world), world, pane.positions);
    }
}

TEST_CASE("a pane is found though it was coarsely rounded for the size of its triangles", "[from_mesh]") {
    const auto [step, cells] = GENERATE(table<double, int>({{1e-3, 1}, {1e-3, 4}, {1e-4, 16}, {1e-4, 64}, {3e-5, 64}}));
    Random random(215);
    for (int i = 0; i < 12; ++i) {
        CAPTURE(step, cells, i);
        const glm::dmat4 baked = random.pose(1);
        Model grid = Model().pane({0.3, 0.5, 0}, cells).save(baked);
        for (glm::dvec3& position : grid.positions) position = glm::round(position / step) * step;
        const auto mirror = mirror_of<float>(grid);
        // Rounding moves a corner by under a step, and two corners are 0.6 apart.
        CHECK(apart(must(mirror.plane()).normal, glm::dvec3(baked[2])) < 2 * step / 0.6);
        for (const glm::vec3& corner : must(mirror.corners())) {
            const glm::dvec2 local(glm::inverse(baked) * glm::dvec4(corner, 1));
            CHECK(std::max<double>(std::abs(local.x) - 0.3, std::abs(local.y) - 0.5) < 4 * step);
        }
    }
}

TEMPLATE_TEST_CASE("a mirrored, sheared or unevenly scaled parent keeps the front in front", "[from_mesh]", float,
                   double) {
    Random random(212);
    for (int i = 0; i < 100; ++i) {
        CAPTURE(i);
        const glm::dmat4 baked = random.pose(1);
        glm::dmat4 parent = random.pose(5);
        for (int axis = 0; axis < 3; ++axis) parent[axis] *= random.uniform(0.3, 3);
        parent[i % 3] *= i % 2 == 0 ? -1 : 1;
        check_rectangle(mirror_of<TestType>(Model().pane({0.5, 0.8, 0}, 2).save(baked), parent), parent * baked,
                        {0.5, 0.8});
    }
}

TEMPLATE_TEST_CASE("a bevel does not tilt the plane, and is inside the outline", "[from_mesh]", float, double) {
    using T = TestType;
    const double drop = 0.1 * std::tan(glm::radians(GENERATE(6.0, 20.0, 1.0, 0.4)));
    Random random(445);
    for (int i = 0; i < 20; ++i) {
        const glm::dmat4 baked = random.pose(2);
        Model all_round = Model().band({0.4, 0.6, 0}, {0.5, 0.7, -drop}).pane({0.4, 0.6, 0}, 1 + i).save(baked);
        check_rectangle(mirror_of<T>(all_round), baked, {0.5, 0.7});
        check_plane(mirror_of<T>(all_round), baked);

        // On one side only, in many more triangles than the pane and with half its area. From 6° it is a second pane.
        const auto bevel = [&](double u, double v) { return glm::dvec3(0.6 + 0.2 * u, 0.6 * v, -2 * drop * (1 + u)); };
        const auto one_sided = mirror_of<T>(Model().sheet(10, bevel).pane({0.4, 0.6, 0}).save(baked));
        if (drop < 0.005)
            check_plane(one_sided, baked);
        else
            CHECK(one_sided.outcome() == Outcome::invalid_ambiguous_mesh);
    }
}

TEMPLATE_TEST_CASE("a rounded bevel is glass, and a frame that stands proud or a board behind is not", "[from_mesh]",
                   float, double) {
    const glm::dvec3 pane(0.4, 0.6, 0);
    Model rounded =
        Model().pane(pane).band(pane, {0.42, 0.62, -0.002}).band({0.42, 0.62, -0.002}, {0.43, 0.63, -0.006});
    check_rectangle(mirror_of<TestType>(rounded), glm::dmat4(1), {0.43, 0.63});

    Model framed = Model().band({0.4, 0.6, 0.002}, {0.48, 0.68, 0.002}).band(pane, {0.4, 0.6, 0.002}).pane(pane);
    framed.band({0.48, 0.68, -0.02}, {0.5, 0.7, -0.02});
    check_rectangle(mirror_of<TestType>(framed), glm::dmat4(1), {0.4, 0.6});
}

TEMPLATE_TEST_CASE("glass that hides a larger board, or a cabinet's body, is the face", "[from_mesh]", float, double) {
    using T = TestType;
    const glm::dmat4 baked = Random(216).pose(1);
    const glm::dvec3 front(baked[2]);
    for (const int cells : {1, 7}) {
        Model on_board = Model().pane({0.6, 0.6, -0.02}, cells).pane({0.5, 0.5, 0}, cells).save(baked);
        check_rectangle(mirror_of<T>(on_board), baked, {0.5, 0.5});
    }
    Model cabinet = Model().slab({0.3, 0.4, -0.02}, {0.3, 0.4, -0.15}).slab({0.3, 0.4, 0}, {0.3, 0.4, -0.018});
    check_rectangle(mirror_of<T>(cabinet.save(baked), glm::dmat4(1), front), baked, {0.3, 0.4});

    Model doors =
        Model().pane({0.14, 0.4, 0}).save(moved({0.32, 0, 0})).pane({0.14, 0.4, 0}).save(moved({-0.16, 0, 0}));
    check_rectangle(mirror_of<T>(doors.pane({0.3, 0.4, -0.02})), glm::dmat4(1), {0.3, 0.4});
    // A clip hides too little to be the glass.
    check_rectangle(mirror_of<T>(Model().pane({1, 1, 0}).pane({0.04, 0.04, 0.01})), glm::dmat4(1), {1, 1});
}

TEMPLATE_TEST_CASE("a far piece with no area does not blur a mesh's levels", "[from_mesh]", float, double) {
    Model stray = Model().pane({1.1, 1.1, -0.02}).pane({1, 1, 0});
    stray.quad(glm::dvec3(200), glm::dvec3(200), glm::dvec3(200), glm::dvec3(200));
    check_rectangle(mirror_of<TestType>(stray), glm::dmat4(1), {1, 1});
}

TEMPLATE_TEST_CASE("a shelf, a frame or a door is never taken for the glass", "[from_mesh]", float, double) {
    using T = TestType;
    const auto shelf = [](Model model) {
        return model.quad({-0.6, -0.5, 0.5}, {0.6, -0.5, 0.5}, {0.6, -0.5, 0}, {-0.6, -0.5, 0});
    };
    const auto frame = [](double width) {
        const glm::dvec3 inner(0.15, 0.2, 0.025);
        return Model()
            .pane({0.15, 0.2, 0})
            .band({0.15, 0.2, 0}, inner)
            .band(inner, inner + glm::dvec3(width, width, 0));
    };
    const auto door = [](const glm::dvec3& glass) { return Model().pane({0.4, 1, -0.005}).pane(glass); };
    const std::vector<std::pair<Model, glm::dvec2>> models{{shelf(Model().pane({0.3, 0.45, 0})), {0.3, 0.45}},
                                                           {frame(0.08), {0.15, 0.2}},
                                                           {frame(0.3), {0.15, 0.2}},
                                                           {door({0.2, 0.7, 0}), {0.2, 0.7}},
                                                           {door({0.4, 0.5, 0}), {0.4, 0.5}},
                                                           {door({0.1, 0.1, 0}), {0.1, 0.1}}};
    Random random(230);
    for (std::size_t i = 0; i < 20 * models.size(); ++i) {
        CAPTURE(i);
        const glm::dmat4 baked = random.pose(2);
        auto [model, half] = models[i % models.size()];
        model.save(baked);
        for (const glm::dvec3& toward : {glm::dvec3(0), glm::dvec3(baked[2])}) {
            const auto mirror = mirror_of<T>(model, glm::dmat4(1), toward);
            if (mirror.outcome() != Outcome::invalid_ambiguous_mesh) check_rectangle(mirror, baked, half);
        }
    }
    check_rectangle(mirror_of<T>(models[0].first, glm::dmat4(1), {0, 0, 1}), glm::dmat4(1), {0.3, 0.45});
    check_rectangle(mirror_of<T>(frame(0.05)), glm::dmat4(1), {0.15, 0.2});
}

TEMPLATE_TEST_CASE("clockwise fronts and a left-handed world need only their winding", "[from_mesh]", float, double) {
    using T = TestType;
    Model model = Model().pane({0.6, 0.9, -0.02}).band({0.45, 0.75, 0}, {0.5, 0.8, -0.01}).pane({0.45, 0.75, 0});
    std::reverse(model.indices.begin(), model.indices.end());
    check_rectangle(
        mc::Mirror<T>::from_mesh(mc::Mat4<T>(1), model.positions, model.indices, {}, mc::Winding::clockwise),
        glm::dmat4(1), {0.5, 0.8});

    // In a left-handed world, an eye at -Z that looks along +Z has +X on its right.
    const auto camera = camera_of<T>(aimed({0, 0, -3}, {0, 0, 0}));
    CHECK(mc::mirror_view(camera, mc::Mirror<T>::from_corners({-1, -1, 0}, {1, -1, 0}, {-1, 1, 0})).outcome() ==
          Outcome::behind_mirror);
    CHECK(says(Outcome::behind_mirror, "Winding::clockwise"));
    const auto mirror = mc::Mirror<T>::from_corners({-1, -1, 0}, {1, -1, 0}, {-1, 1, 0}, mc::Winding::clockwise);
    CHECK(apart(view_of(camera, mirror).world[3], {0, 0, 3}) < slack<T>);
}

TEMPLATE_TEST_CASE("two panes at an angle are ambiguous, and a narrow lip is not glass", "[from_mesh]", float, double) {
    const auto winged = [](double width, double degrees) {
        const glm::dvec3 out = glm::dvec3(std::cos(glm::radians(degrees)), 0, -std::sin(glm::radians(degrees))) * width;
        const glm::dvec3 low(0.5, -0.5, 0);
        const glm::dvec3 high(0.5, 0.5, 0);
        return mirror_of<TestType>(Model().pane(high).quad(low, low + out, high + out, high));
    };
    for (const double degrees : {0.5, 1.0, -1.0, 2.0, 3.0, 40.0})
        CHECK(winged(1, degrees).outcome() == Outcome::invalid_ambiguous_mesh);
    for (const double degrees : {30.0, -30.0, 3.0, -5.0, 90.0, -90.0})
        CHECK(winged(0.4, degrees).outcome() == Outcome::invalid_ambiguous_mesh);
    check_rectangle(winged(0.1, -30), glm::dmat4(1), {0.5, 0.5});
}

TEMPLATE_TEST_CASE("a face is as large as it is in the world", "[from_mesh]", float, double) {
    const Model corner = Model().pane({1, 1, 0}).quad({1, -1, 0}, {1, -1, -1}, {1, 1, -1}, {1, 1, 0});
    CHECK(mirror_of<TestType>(corner).outcome() == Outcome::invalid_ambiguous_mesh);
    check_plane(mirror_of<TestType>(corner, glm::scale(glm::dmat4(1), {1, 1, 0.05})), glm::dmat4(1));
    check_plane(mirror_of<TestType>(corner, glm::scale(glm::dmat4(1), {0.02, 1, 1})), facing({0.02, 0, 0}, {1, 0, 0}));
}

TEMPLATE_TEST_CASE("a box is ambiguous until the caller says which way it faces", "[from_mesh]", float, double) {
    using T = TestType;
    const Model box = Model().slab({0.5, 0.8, 0.01}, {0.5, 0.8, -0.01});
    const Model bevelled = Model().slab({0.45, 0.75, 0.01}, {0.5, 0.8, 0});
    const Model cube = Model().slab({1, 1, 1}, {1, 1, -1});
    const Model side_by_side = Model().pane({1, 1, 0}).save(moved({2, 0, 0})).pane({1, 1, 0.1});
    for (const Model& model : {box, bevelled, cube, side_by_side})
        CHECK(mirror_of<T>(model).outcome() == Outcome::invalid_ambiguous_mesh);

    const glm::dmat4 world = facing({1, 2, 3}, {1, 0, 1});
    check_rectangle(mirror_of<T>(box, world, {0, 0, 1}), world * moved({0, 0, 0.01}), {0.5, 0.8});
    check_rectangle(mirror_of<T>(box, world, {-2, 1, -1}), world * facing({0, 0, -0.01}, {0, 0, -1}), {0.5, 0.8});
    check_rectangle(mirror_of<T>(bevelled, world, {0, 0, 1}), world * moved({0, 0, 0.01}), {0.5, 0.8});
    const glm::dmat4 squashed = glm::scale(glm::dmat4(1), {1, 2, 0.01});
    check_rectangle(mirror_of<T>(cube, squashed, {1, 0, 0.8}), moved({0, 0, 0.01}), {1, 2});
    check_rectangle(mirror_of<T>(cube, world, {0.2, 1, 0}), world * moved({0, 1, 0}) * floor_pose(), {1, 1});
}

TEMPLATE_TEST_CASE("a ball or a dome has no flat face", "[from_mesh]", float, double) {
    using T = TestType;
    const auto dome = [](double u, double v) {
        return glm::dvec3(0.09 * u, 0.05 * v, -(0.0081 * u * u + 0.0025 * v * v) / 2.4);
    };
    for (const Model& model : {Model().ball(8), Model().ball(32), Model().sheet(16, dome)}) {
        CHECK(mirror_of<T>(model).outcome() == Outcome::invalid_curved_mesh);
        CHECK(!mirror_of<T>(model, glm::dmat4(1), {0, 0, 1}).plane());
    }
    CHECK(mirror_of<T>(Model().pane({1, 1, 0}), glm::dmat4(1), {0, 0, -1}).outcome() == Outcome::invalid_curved_mesh);
    // A face in a crowd of others, which come first.
    check_plane(mirror_of<T>(Model().ball(32).pane({1, 1, 2})), moved({0, 0, 2}));
}

TEMPLATE_TEST_CASE("a mesh may have any integers and either precision, in any container", "[from_mesh]", std::uint8_t,
                   std::int16_t, std::uint32_t, std::int64_t) {
    const std::deque<TestType> indices{0, 1, 2, 0, 2, 3};
    const Model pane = Model().pane({1, 2, 0});
    check_rectangle(mc::Mirror<float>::from_mesh(glm::mat4(1), pane.positions, indices), glm::dmat4(1), {1, 2});
    check_rectangle(mc::Mirror<double>::from_mesh(glm::dmat4(1), pane.positions_in<float>(), indices), glm::dmat4(1),
                    {1, 2});
    for (const auto bad : {static_cast<TestType>(4), static_cast<TestType>(-1)})
        CHECK(
            mc::Mirror<float>::from_mesh(glm::mat4(1), pane.positions, std::array<TestType, 3>{0, 1, bad}).outcome() ==
            Outcome::invalid_mesh_indices);
}

TEMPLATE_TEST_CASE("a broken mesh gets an outcome that names the cause", "[from_mesh]", float, double) {
    using T = TestType;
    const Model pane = Model().pane({1, 1, 0});
    CHECK(mirror_of<T>({}).outcome() == Outcome::invalid_mesh_indices);
    CHECK(mirror_of<T>({pane.positions, {0, 1, 2, 3}}).outcome() == Outcome::invalid_mesh_indices);
    CHECK(mirror_of<T>({pane.positions, {0, 1, 1}}).outcome() == Outcome::invalid_degenerate_outline);
    CHECK(mirror_of<T>(pane, glm::scale(glm::dmat4(1), {1, 0, 1})).outcome() == Outcome::invalid_degenerate_outline);
    CHECK(mirror_of<T>(pane, glm::transpose(moved({1, 2, 3}))).outcome() == Outcome::invalid_mirror_layout);
    for (const T bad : bad_numbers<T>()) {
        Model damaged = pane;
        damaged.positions.emplace_back(bad);
        CHECK(mirror_of<T>(damaged).outcome() == Outcome::ok);
        damaged.positions[1].y = bad;
        CHECK(mirror_of<T>(damaged).outcome() == Outcome::invalid_mirror);
        CHECK(mirror_of<T>(pane, moved({bad, 0, 0})).outcome() == Outcome::invalid_mirror);
        CHECK(mirror_of<T>(pane, glm::dmat4(1), {bad, 0, 1}).outcome() == Outcome::invalid_mirror);
    }
}

TEMPLATE_TEST_CASE("a mirror from a mesh is right to the pixel in every clip space", "[from_mesh]", float, double) {
    using T = TestType;
    Random random(214);
    Findings findings;
    for (const mc::ClipSpace clip : every_clip_space()) {
        for (const Kind kind : every_kind) {
            const auto [camera, pane] = random_pose<T>(random, kind, clip);
            const glm::dvec3 corner(pane.outline[2], 0);
            const Model model = Model().band(corner, corner + glm::dvec3(0.02, 0.02, -0.002)).pane(corner, 3);
            const auto view = mc::mirror_view(camera, mirror_of<T>(model, pane.world));
            for (int i = 0; i < 4; ++i) examine(camera, pane, view, random, findings);
        }
    }
    check_pixel_exact<T>(findings, 1000);
}

TEMPLATE_TEST_CASE("tiles and a small disc are one mirror, though they were turned and saved to few decimals",
                   "[from_mesh]", float, double) {
    const double step = GENERATE(1e-3, 1e-4);
    Model tiles;
    for (int tile = 0; tile < 100; ++tile) {
        const glm::dvec3 low = glm::dvec3(glm::ivec3(tile % 10, tile / 10, 0)) * 0.105;
        tiles.quad(low, low + glm::dvec3(0.1, 0, 0), low + glm::dvec3(0.1, 0.1, 0), low + glm::dvec3(0, 0.1, 0));
    }
    Model disc{{{0, 0, 0}}, {}};
    for (std::uint32_t i = 0; i < 32; ++i) {
        disc.positions.emplace_back(0.1 * std::cos(glm::radians(11.25 * i)), 0.1 * std::sin(glm::radians(11.25 * i)),
                                    0);
        disc.indices.insert(disc.indices.end(), {0, 1 + i, 1 + (i + 1) % 32});
    }
    Random random(231);
    for (int i = 0; i < 60; ++i) {
        CAPTURE(step, i);
        Model model = Model(i % 2 == 0 ? tiles : disc).save(random.pose(1));
        for (glm::dvec3& position : model.positions) position = glm::round(position / step) * step;
        const auto plane = must(mirror_of<TestType>(model).plane());
        for (const auto& position : model.positions_in<TestType>())
            REQUIRE(std::abs(static_cast<double>(mc::signed_distance(plane, position))) < 3 * step);
    }
}

TEMPLATE_TEST_CASE("doors are the glass of a body just behind them, but not beside a door that is set back",
                   "[from_mesh]", float, double) {
    const auto doors = [](double gap) {
        return Model()
            .pane({0.2, 0.35, 0})
            .save(moved({0.4 + gap, 0, 0}))
            .pane({0.2, 0.35, 0})
            .save(moved({-0.2 - gap / 2, 0, 0}));
    };
    check_rectangle(mirror_of<TestType>(doors(0.004).pane({0.4, 0.35, -0.004})), glm::dmat4(1), {0.402, 0.35});
    for (const double depth : {-0.02, -0.1})
        CHECK(mirror_of<TestType>(doors(0.4).pane({0.25, 0.35, depth})).outcome() == Outcome::invalid_ambiguous_mesh);
}
