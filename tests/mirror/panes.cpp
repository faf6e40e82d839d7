#include "support/meshes.hpp"
#include "support/toolkit.hpp"

// Every flat face of a mesh, and hits on the true outline.
using namespace support;
using mc::Outcome;

namespace {

template <class T>
std::vector<mc::Pane<T>> panes_in(const Model& model, const glm::dmat4& world = glm::dmat4(1)) {
    const auto panes = must(mc::panes_of(mc::Mat4<T>(world), model.positions_in<T>(), model.indices));
    std::vector<int> uses(model.indices.size() / 3);
    for (const auto& pane : panes) {
        CHECK(std::is_sorted(pane.triangles.begin(), pane.triangles.end()));
        for (const std::uint32_t triangle : pane.triangles) ++uses.at(triangle);
    }
    CHECK(*std::max_element(uses.begin(), uses.end()) == 1);
    return panes;
}

template <class T>
mc::Mirror<T> one_mirror(const Model& model) {
    return mc::Mirror<T>::from_mesh(mc::Mat4<T>(1), model.positions_in<T>(), model.indices);
}

/// Whether a ray that comes square to the XY plane of `world` meets the glass at this point of it.
template <class T>
bool is_hit(const mc::Mirror<T>& mirror, const glm::dvec2& point, const glm::dmat4& world = glm::dmat4(1)) {
    const mc::Ray<T> ray{mc::Vec3<T>(world * glm::dvec4(point, 1, 1)), mc::Vec3<T>(-world[2])};
    return static_cast<bool>(mc::intersect(ray, mirror));
}

/// Checks that the mesh has this many panes, and that each triangle with an area lies on the front of its own.
template <class T>
void check_faces(const Model& model, std::size_t count) {
    const auto panes = panes_in<T>(model);
    CHECK(panes.size() == count);
    std::vector<const mc::Mirror<T>*> owners(model.indices.size() / 3);
    for (const auto& pane : panes) {
        for (const std::uint32_t triangle : pane.triangles) owners[triangle] = &pane.mirror;
    }
    for (std::size_t triangle = 0; triangle < owners.size(); ++triangle) {
        const auto at = [&](std::size_t corner) { return model.positions[model.indices[3 * triangle + corner]]; };
        const glm::dvec3 across = glm::cross(at(1) - at(0), at(2) - at(0));
        if (glm::length(across) < 1e-5) continue;
        REQUIRE(owners[triangle] != nullptr);
        const glm::dvec3 normal = glm::normalize(across);
        const mc::Ray<T> ray{mc::Vec3<T>((at(0) + at(1) + at(2)) / 3.0 + normal), mc::Vec3<T>(-normal)};
        CHECK(must(mc::intersect(ray, *owners[triangle])) == Approx(1).margin(1e-4));
    }
}

Model fan_of(const std::vector<glm::dvec2>& outline) {
    Model model;
    for (const glm::dvec2& corner : outline) model.positions.emplace_back(corner, 0);
    for (std::uint32_t last = 2; last < outline.size(); ++last)
        model.indices.insert(model.indices.end(), {0, last - 1, last});
    return model;
}

Model& add_rectangle(Model& model, const glm::dvec2& low, const glm::dvec2& high) {
    return model.quad({low, 0}, {high.x, low.y, 0}, {high, 0}, {low.x, high.y, 0});
}

} // namespace

TEMPLATE_TEST_CASE("a mesh of several mirrors is refused as one, and gives them all as panes", "[panes][emulated]",
                   float, double) {
    using T = TestType;
    const auto dressing = [](double degrees) {
        const glm::dvec3 out = glm::dvec3(std::cos(glm::radians(degrees)), 0, std::sin(glm::radians(degrees))) * 0.4;
        const glm::dvec3 back = out * glm::dvec3(-1, 1, 1);
        const glm::dvec3 up(0, 1, 0);
        const glm::dvec3 right(0.4, -0.5, 0);
        const glm::dvec3 left(-0.4, -0.5, 0);
        return Model()
            .pane({0.4, 0.5, 0})
            .quad(right, right + out, right + out + up, right + up)
            .quad(left + back, left, left + up, left + back + up);
    };
    const Model two_walls = Model().pane({1, 0.5, 0}).quad({2, 0, 1}, {2, 0, 2}, {2, 1, 2}, {2, 1, 1});
    // The floor mirrors of OpenArena's oa_dm2: squares of 64 units, of which two are at one height.
    Model tiles;
    for (const glm::dvec3& corner : {glm::dvec3(2672, -2080, 104),
                                     {2592, -520, 8},
                                     {2528, -224, 8},
                                     {2512, -64, -88},
                                     {1280, -1408, 120},
                                     {1248, -1056, 328}})
        tiles.quad(corner, corner + glm::dvec3(64, 0, 0), corner + glm::dvec3(64, 64, 0),
                   corner + glm::dvec3(0, 64, 0));
    check_faces<T>(tiles, 6);
    CHECK(says(one_mirror<T>(tiles).outcome(), "panes_of"));

    Random random(240);
    for (const auto& [model, count] :
         {std::pair{dressing(30), 3U}, {dressing(-30), 3U}, {dressing(8), 3U}, {two_walls, 2U}}) {
        const Model saved = Model(model).save(random.pose(2));
        check_faces<T>(saved, count);
        CHECK(says(one_mirror<T>(saved).outcome(), "panes_of"));
    }
}

TEMPLATE_TEST_CASE("a pyramid, a ball and a slab give each face", "[panes]", float, double) {
    using T = TestType;
    const Model pyramid{{{-1, 0, 1}, {1, 0, 1}, {1, 0, -1}, {-1, 0, -1}, {0, 1, 0}},
                        {0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4}};
    Random random(241);
    for (int i = 0; i < 5; ++i) {
        const glm::dmat4 baked = i == 0 ? glm::dmat4(1) : random.pose(2);
        check_faces<T>(Model(pyramid).save(baked), 4);
        // Each of its 64 quads is flat.
        check_faces<T>(Model().ball(8).save(baked), 64);
        for (const double thickness : {0.1, 0.004, 0.001})
            check_faces<T>(Model().slab({0.5, 0.8, 0}, {0.5, 0.8, -thickness}).save(baked), 6);
    }
    Model both_sides = Model().pane({1, 1, 0}, 3);
    both_sides.indices.insert(both_sides.indices.end(), Model(both_sides).indices.size(), 0);
    std::reverse_copy(both_sides.indices.begin(), both_sides.indices.begin() + 54, both_sides.indices.begin() + 54);
    check_faces<T>(both_sides, 2);
}

TEMPLATE_TEST_CASE("a bevel belongs to its pane, in each mirror of a batch", "[panes]", float, double) {
    Model batch;
    Random random(242);
    for (int i = 0; i < 20; ++i) {
        const Model one =
            Model().pane({0.4, 0.6, 0}, 2).band({0.4, 0.6, 0}, {0.425, 0.625, -0.004}).save(random.pose(30));
        for (const std::uint32_t index : one.indices)
            batch.indices.push_back(index + static_cast<std::uint32_t>(batch.positions.size()));
        batch.positions.insert(batch.positions.end(), one.positions.begin(), one.positions.end());
    }
    const auto panes = panes_in<TestType>(batch);
    CHECK(panes.size() == 20);
    for (const auto& pane : panes) {
        REQUIRE(pane.triangles.size() == 16);
        CHECK(pane.triangles[15] == pane.triangles[0] + 15);
        const auto corners = must(pane.mirror.corners());
        REQUIRE(corners.size() == 4);
        CHECK(glm::distance(corners[0], corners[2]) == Approx(std::hypot(0.85, 1.25)).margin(1e-4));
    }
}

TEMPLATE_TEST_CASE("T-junctions, hairline cracks and repeated triangles leave a pane whole", "[panes]", float, double) {
    Model bricks;
    add_rectangle(add_rectangle(add_rectangle(bricks, {0, 0}, {2, 1}), {0, 1}, {0.7, 2}), {0.7, 1}, {2, 2});
    Model cracked;
    add_rectangle(add_rectangle(cracked, {0, 0}, {1, 2}), {1 + 1e-7, 0}, {2, 2});
    Model repeated;
    add_rectangle(add_rectangle(repeated, {0, 0}, {2, 2}), {0, 0}, {2, 2});
    for (const Model& model : {bricks, cracked}) check_faces<TestType>(model, 1);
    for (const Model& model : {bricks, cracked, repeated}) {
        const auto mirror = one_mirror<TestType>(model);
        CHECK(must(mirror.corners()).size() == 4);
        for (const glm::dvec2& seam : {glm::dvec2(1, 1), {0.7, 1.5}, {0.3, 1}}) CHECK(is_hit(mirror, seam));
    }
}

TEMPLATE_TEST_CASE("a ray or a step passes through a notch, a hole or the gap between two panes", "[outline][emulated]",
                   float, double) {
    using T = TestType;
    const auto ell = one_mirror<T>(fan_of({{0, 0}, {3, 0}, {3, 1}, {1, 1}, {1, 3}, {0, 3}}));
    CHECK(must(ell.corners()).size() == 5);
    CHECK(!is_hit(ell, {1.7, 1.7}));
    CHECK(!is_hit(ell, {1.001, 1.001}));
    CHECK(is_hit(ell, {0.999, 2}));
    CHECK(is_hit(ell, {2, 1}));
    const auto portal = ell.portal_to(mc::Mat4<T>(moved({10, 0, 0})));
    CHECK(mc::crossing(portal, {T(1.7), T(1.7), 1}, {T(1.7), T(1.7), -1}).outcome() == Outcome::no_hit);
    CHECK(mc::crossing(portal, {T(1.7), T(0.7), 1}, {T(1.7), T(0.7), -1}).outcome() == Outcome::ok);
    CHECK(mc::crossing(portal, {{T(1.7), T(1.7), T(0.1)}, 0.5}).outcome() == Outcome::no_hit);

    const auto ring = one_mirror<T>(Model().band({0.5, 0.5, 0}, {1, 1, 0}));
    CHECK(!is_hit(ring, {0.499, 0}));
    CHECK(is_hit(ring, {0.501, 0}));

    Model apart;
    add_rectangle(add_rectangle(apart, {-1.5, -1}, {-0.5, 1}), {0.5, -1}, {1.5, 1});
    check_faces<T>(apart, 2);
    const std::array both{one_mirror<T>(apart)};
    CHECK(must(mc::follow_ray(mc::Ray<T>{{0, 0, 1}, {0, 0, -1}}, both, 2)).size() == 1);
    CHECK(must(mc::follow_ray(mc::Ray<T>{{1, 0, 1}, {0, 0, -1}}, both, 2)).size() == 2);
    for (int i = 2; i < 12; ++i) add_rectangle(apart, {2 * i, -1}, {2 * i + 1, 1});
    CHECK(one_mirror<T>(apart).outcome() == Outcome::invalid_ambiguous_mesh);
}

TEMPLATE_TEST_CASE("a star of up to 24 corners is exact, and one of more loses no glass", "[outline]", float, double) {
    using T = TestType;
    Random random(243);
    for (int i = 0; i < 60; ++i) {
        const std::size_t count = 4 + random.index(i % 3 == 0 ? 80 : 21);
        Pane star{random.pose(3), {}};
        for (std::size_t corner = 0; corner < count; ++corner) {
            const double angle = glm::radians(360.0) * static_cast<double>(corner) / static_cast<double>(count);
            star.outline.push_back(glm::dvec2(std::cos(angle), std::sin(angle)) * random.uniform(0.3, 1));
        }
        std::vector<glm::dvec2> fan{{0, 0}};
        fan.insert(fan.end(), star.outline.begin(), star.outline.end());
        fan.push_back(star.outline[0]);
        const auto mirror = one_mirror<T>(fan_of(fan).save(star.world));
        for (std::size_t corner = 1; corner <= count; ++corner) {
            CAPTURE(i, count, corner);
            const glm::dvec2 on_edge = glm::mix(fan[corner], fan[corner + 1], random.uniform(0, 1));
            CHECK(is_hit(mirror, on_edge * 0.998, star.world));
            if (count <= 24) CHECK(!is_hit(mirror, on_edge * 1.002, star.world));
        }
    }
}

TEMPLATE_TEST_CASE("an ellipse is hit on the ellipse itself", "[outline]", float, double) {
    using T = TestType;
    const glm::dmat4 world = glm::scale(Random(244).pose(3), {2, 0.5, 1});
    const auto mirror = mc::Mirror<T>::ellipse(mc::Mat4<T>(world), {1, 3}, {1, 0, 0});
    for (int degrees = 0; degrees < 360; degrees += 5) {
        const glm::dvec2 out(0.5 * std::cos(glm::radians(1.0 * degrees)), 1.5 * std::sin(glm::radians(1.0 * degrees)));
        CHECK(is_hit(mirror, glm::dvec2(1, 0) + out * 0.9999, world));
        CHECK(!is_hit(mirror, glm::dvec2(1, 0) + out * 1.0001, world));
    }
}

TEMPLATE_TEST_CASE("a strip of 128 corners that were rounded to 1 mm loses none of them, at any angle", "[outline]",
                   float, double) {
    using T = TestType;
    const bool is_tilted = GENERATE(false, true);
    const glm::dvec2 half = GENERATE(glm::dvec2(1, 0.05), glm::dvec2(1.5, 0.015));
    std::vector<glm::dvec2> oval;
    oval.reserve(128);
    for (int i = 0; i < 128; ++i)
        oval.push_back(half * glm::dvec2(std::cos(glm::radians(i * 2.8125)), std::sin(glm::radians(i * 2.8125))));
    for (int degrees = 0; degrees < 180; ++degrees) {
        CAPTURE(is_tilted, half.x, degrees);
        const glm::dvec3 axis = is_tilted ? glm::dvec3(1, 2, 3) : glm::dvec3(0, 0, 1);
        Model strip = fan_of(oval).save(glm::rotate(glm::dmat4(1), glm::radians(1.0 * degrees), axis));
        for (glm::dvec3& position : strip.positions) position = glm::round(position * 1000.0) / 1000.0;
        const auto mirror = one_mirror<T>(strip);
        const auto corners = must(mirror.corners());
        const glm::dvec3 normal(must(mirror.plane()).normal);
        double outside = 0;
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const glm::dvec3 from(corners[i]);
            const glm::dvec3 outward =
                glm::normalize(glm::cross(glm::dvec3(corners[(i + 1) % corners.size()]) - from, normal));
            for (const glm::dvec3& position : strip.positions)
                outside = std::max<double>(outside, glm::dot(outward, position - from));
        }
        CHECK(outside < 1e-5);
    }
}

TEMPLATE_TEST_CASE("a bevel that folds back in local space takes no glass from its pane", "[outline]", float, double) {
    using T = TestType;
    const Model model{{{0, -1, 2}, {0, 1, 2}, {-1, 0, 0}, {0.15, 0, 0}}, {0, 1, 2, 0, 3, 1}};
    const auto panes = panes_in<T>(model, glm::scale(glm::dmat4(1), {1, 1, 0.02}));
    const mc::Ray<T> ray{{T(-0.1), T(-0.7), 1}, {0, 0, -1}};
    CHECK(must(mc::intersect(ray, panes.at(0).mirror)) == Approx(1 - 1.8 * 0.02));
}

TEMPLATE_TEST_CASE("a mirror that is moved is the mirror that would be made there", "[moved_to]", float, double) {
    using T = TestType;
    using Mirror = mc::Mirror<T>;
    const Model ell = fan_of({{0, 0}, {3, 0}, {3, 1}, {1, 1}, {1, 3}, {0, 3}}).save(moved({-0.5, -0.5, 0.1}));
    const auto all_at = [&](const glm::dmat4& matrix) {
        const mc::Mat4<T> world(matrix);
        const Mirror mesh = Mirror::from_mesh(world, ell.positions, ell.indices);
        const Mirror oval = Mirror::ellipse(world, {1, 2}, {0, 0.25, 0.125});
        return std::array{mesh,
                          mesh.portal_to(mc::Mat4<T>(moved({10, 0, 0}))),
                          oval.convex(12),
                          oval.two_sided(),
                          oval.see_through(),
                          Mirror::unbounded(world)};
    };
    Random random(245);
    auto mirrors = all_at(random.pose(3));
    for (int i = 0; i < 30; ++i) {
        const glm::dmat4 world = glm::scale(random.pose(3), {i % 2 == 0 ? 1 : -1, 1.5, 0.75});
        const glm::dvec3 eye(world * glm::dvec4(0.2, 0.1, 3, 1));
        const auto camera = camera_of<T>(random.pose(eye, eye - glm::dvec3(world[3])));
        for (std::size_t kind = 0; kind < mirrors.size(); ++kind) {
            CAPTURE(i, kind);
            mirrors[kind] = mirrors[kind].moved_to(mc::Mat4<T>(world));
            const Mirror made = all_at(world)[kind];
            CHECK(difference(view_of(camera, mirrors[kind]).world, view_of(camera, made).world) < 20 * slack<T>);
            for (const glm::dvec2& point : {glm::dvec2(0, 0), {1.2, 1.2}, {0.48, 0.6}})
                CHECK(is_hit(mirrors[kind], point, world) == is_hit(made, point, world));
        }
    }
    const auto leaning = Mirror::from_corners({0, 0, 0}, {2, 0, 0}, {1, 1, 0}).moved_to(mc::Mat4<T>(moved({0, 0, 5})));
    // Its local Y runs from the bottom left to the top left.
    CHECK(apart(must(leaning.corners())[0], {-std::sqrt(0.5), -std::sqrt(2.0), 5}) < slack<T>);
    CHECK(leaning.moved_to(mc::Mat4<T>(0)).outcome() == Outcome::invalid_mirror);
    CHECK(Mirror().moved_to(mc::Mat4<T>(1)).outcome() == Outcome::invalid_mirror);
}

TEST_CASE("panes_of names what is wrong with a mesh", "[panes]") {
    const Model pane = Model().pane({1, 1, 0});
    const glm::mat4 unit(1);
    CHECK(mc::panes_of(unit, pane.positions, {0, 1, 4}).outcome() == Outcome::invalid_mesh_indices);
    CHECK(mc::panes_of(unit, pane.positions, {0, 1, 1}).outcome() == Outcome::invalid_degenerate_outline);
    CHECK(mc::panes_of(glm::mat4(0), pane.positions, pane.indices).outcome() == Outcome::invalid_mirror);
    CHECK(mc::panes_of(unit, {{0, 0, 0}, {1, 0, 0}, {0, NAN, 0}}, {0, 1, 2}).outcome() == Outcome::invalid_mirror);
    const auto turned = must(mc::panes_of(unit, pane.positions, pane.indices, mc::Winding::clockwise));
    CHECK(must(turned.at(0).mirror.plane()).normal == glm::vec3(0, 0, -1));
}
