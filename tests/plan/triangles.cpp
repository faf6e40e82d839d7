#include "glass_rooms.hpp"
#include "support/meshes.hpp"

// What meshes hide: worked out by hand, and against the ray tracer.
using namespace support;
using mc::Outcome;

namespace {

template <class T>
mc::OccluderMesh<T> occluder_mesh(const Model& model) {
    return {model.positions_in<T>(), model.indices};
}

template <class T>
mc::Occluder<T> placed(const mc::OccluderMesh<T>& mesh, const glm::dmat4& world = glm::dmat4(1)) {
    return mc::Occluder<T>::from_mesh(mc::Mat4<T>(world), mesh);
}

/// What is planned of pixels 300 to 700 each way, 10 from patch_camera. Zeros if nothing is.
template <class T>
glm::ivec4 left_of_patch(const Occluders<T>& walls, std::size_t overflows = 0) {
    const auto frame = planned_past<T>(walls, {patch<T>({300, 300, 400, 400}, 10)});
    CHECK(frame.plan.occlusion_overflows() == overflows);
    return frame.outcomes[0] == Outcome::occluded ? glm::ivec4(0) : parts(frame.of(0).views[0]->screen_rect);
}

const glm::ivec4 whole_patch(300, 300, 400, 400);

/// The cells of a grid from -2.5 to 2.5, 5 from patch_camera, for which `is_solid(column, row)`. Rows count upward.
template <class IsSolid>
Model grid_wall(int cells, IsSolid is_solid) {
    Model wall;
    const auto at = [cells](int x, int y) { return glm::dvec3(5.0 * x / cells - 2.5, 5.0 * y / cells - 2.5, -5); };
    for (int x = 0; x < cells; ++x) {
        for (int y = 0; y < cells; ++y) {
            if (is_solid(x, y)) wall.quad(at(x, y), at(x + 1, y), at(x + 1, y + 1), at(x, y + 1));
        }
    }
    return wall;
}

/// Loose triangles, a pierced wall, a ball and a box, as one mesh of about a unit.
Model any_clutter(Random& random) {
    Model model = grid_wall(6, [&](int, int) { return random.index(4) != 0; });
    model.save(random.pose(0.5) * glm::scale(glm::dmat4(1), glm::dvec3(0.3)) * moved({0, 0, 5}));
    const auto add = [&model](Model part, const glm::dmat4& world) {
        for (const std::uint32_t index : part.save(world).indices) {
            model.indices.push_back(static_cast<std::uint32_t>(model.positions.size()));
            model.positions.push_back(part.positions[index]);
        }
    };
    add(Model().ball(5), glm::scale(random.pose(1), glm::dvec3(0.3)));
    add(Model().slab({0.1, 0.5, 0.1}, {0.1, 0.5, -0.1}), random.pose(1));
    for (int i = 0; i < 6; ++i)
        add({{glm::dvec3(0), random.in_cube(0.6), random.in_cube(0.6)}, {0, 1, 2}}, random.pose(1));
    return model;
}

/// Places one mesh three times under any affine matrices, and gives the oracle each of its triangles.
template <class T>
void add_instances(Room<T>& room, const Model& model, const mc::OccluderMesh<T>& mesh, Random& random) {
    for (int i = 0; i < 3; ++i) {
        glm::dmat4 world = room.placement * random.pose(3);
        world[0] *= random.uniform(0.5, 2) * (random.coin() ? 1 : -1);
        world[1] *= 1.5;
        world[1] += world[2] * random.uniform(-1, 1);
        world = as_stored<T>(world);
        const bool two_sided = random.index(3) == 0;
        room.occluders.push_back(two_sided ? placed(mesh, world).two_sided() : placed(mesh, world));
        for (std::size_t first = 0; first < model.indices.size(); first += 3) {
            const auto corner = [&](std::size_t k) {
                return glm::dvec3(mc::Vec3<T>(model.positions[model.indices[first + k]]));
            };
            const glm::dvec3 x = corner(1) - corner(0);
            const glm::dvec3 y = corner(2) - corner(0);
            if (glm::length(glm::cross(x, y)) < 1e-9) continue;
            room.walls.push_back(
                {world * glm::dmat4({x, 0}, {y, 0}, {glm::cross(x, y), 0}, {corner(0), 1}), unit_triangle, two_sided});
        }
    }
}

} // namespace

TEMPLATE_TEST_CASE("a triangle hides from its front alone, unless its mesh is drawn from both sides",
                   "[triangles][emulated]", float, double) {
    using T = TestType;
    // It covers the screen left of column 500.5.
    const std::vector<glm::dvec3> corners{{0.005, -50, 0}, {0.005, 50, 0}, {-50, 0, 0}};
    const mc::OccluderMesh<T> mesh(corners, {0, 1, 2});
    const mc::OccluderMesh<T> clockwise(corners, {0, 2, 1}, mc::Winding::clockwise);
    const glm::dmat4 ahead = moved({0, 0, -5});
    const glm::dmat4 turned = glm::rotate(ahead, glm::radians(180.0), {1, 0, 0});
    const glm::ivec4 right_half(500, 300, 200, 400);
    CHECK(left_of_patch<T>({placed(mesh, ahead)}) == right_half);
    CHECK(left_of_patch<T>({placed(clockwise, ahead)}) == right_half);
    CHECK(left_of_patch<T>({placed(mesh, turned)}) == whole_patch);
    CHECK(left_of_patch<T>({placed(mesh, turned).two_sided()}) == right_half);

    // A mirrored matrix leaves the front on the side of local +Z, and one that flattens the mesh still draws it.
    CHECK(left_of_patch<T>({placed(mesh, glm::scale(ahead, {-1, 1, 1}))}) == glm::ivec4(300, 300, 200, 400));
    CHECK(left_of_patch<T>({placed(mesh, glm::scale(ahead, {1, 1, -1}))}) == whole_patch);
    CHECK(left_of_patch<T>({placed(mesh, glm::scale(ahead, {1, 1, 0}))}) == right_half);
    CHECK(left_of_patch<T>({placed(mesh, glm::scale(ahead, {0, 0, 0}))}) == whole_patch);
}

TEMPLATE_TEST_CASE("a wall of many triangles hides all but its one hole, wherever that is", "[triangles][emulated]",
                   float, double) {
    using T = TestType;
    Random random(400);
    for (int i = 0; i < 40; ++i) {
        // A cell is 10 pixels wide. The wall is moved by half a pixel, and saved turned off the axes.
        const glm::ivec2 hole(6 + random.index(38), 6 + random.index(38));
        const glm::dmat4 turn = random.pose(20);
        Model wall = grid_wall(50, [&](int x, int y) { return glm::ivec2(x, y) != hole; }).save(turn);
        const glm::dmat4 back = moved({0.005, -0.005, 0}) * glm::inverse(turn);
        const auto mesh = occluder_mesh<T>(wall);
        CHECK(left_of_patch<T>({placed(mesh, back)}) == glm::ivec4(250 + 10 * hole.x, 740 - 10 * hole.y, 11, 11));

        const auto whole = occluder_mesh<T>(grid_wall(50, [](int, int) { return true; }).save(turn));
        CHECK(left_of_patch<T>({placed(whole, back)}) == glm::ivec4(0));
    }
}

TEMPLATE_TEST_CASE("merged faces stop the rays that their triangles do, and no others", "[triangles]", float, double) {
    using T = TestType;
    Random random(401);
    const std::array<mc::Mirror<T>, 0> no_mirrors;
    for (int i = 0; i < 30; ++i) {
        // Islands, holes, and cells that touch only at a corner. Two triangles come twice, and one has no area.
        std::array<std::array<bool, 12>, 12> solid{};
        const auto cell = [&](int x, int y) -> bool& {
            return solid[static_cast<unsigned>(x)][static_cast<unsigned>(y)];
        };
        Model wall = grid_wall(
            12, [&](int x, int y) { return cell(x, y) = random.index(10) < 5U + static_cast<unsigned>(i % 5); });
        wall.indices.insert(wall.indices.end(), {0, 1, 2, 8, 9, 10, 5, 5, 6});
        const auto warp = [](const glm::dvec3& p) { return p + glm::dvec3(0.05 * p.y * p.y, 0, 0); };
        for (glm::dvec3& position : wall.positions) position = i % 2 == 0 ? position : warp(position);
        const glm::dmat4 turn = random.pose(10);
        const auto mesh = occluder_mesh<T>(wall.save(turn));
        const std::array walls{placed(mesh)};
        for (int n = 0; n < 144 * 4; ++n) {
            const glm::dvec2 place = glm::dvec2(n % 12, n / 12 % 12) + 0.5 + random.in_square(0.48);
            const glm::dvec3 flat(place * (5.0 / 12) - 2.5, -5);
            const glm::dvec3 aim = i % 2 == 0 ? flat : warp(flat);
            const mc::Ray<T> ray{mc::Vec3<T>(turn[3]), mc::Vec3<T>(glm::dmat3(turn) * aim)};
            const mc::RayLeg<T> leg = must(mc::follow_ray(ray, no_mirrors, walls, 0))[0];
            REQUIRE(leg.occluder.has_value() == cell(n % 12, n / 12 % 12));
            if (leg.occluder) REQUIRE(leg.length == Approx(glm::length(aim)).margin(1e-4));
        }
    }
}

TEMPLATE_TEST_CASE("a curved mesh hides what is behind it, and nothing from an eye inside it", "[triangles]", float,
                   double) {
    using T = TestType;
    const auto ball = occluder_mesh<T>(Model().ball(40));
    CHECK(left_of_patch<T>({placed(ball, glm::scale(moved({0, 0, -5}), glm::dvec3(3)))}) == glm::ivec4(0));
    CHECK(left_of_patch<T>({placed(ball, glm::scale(glm::dmat4(1), glm::dvec3(3)))}) == whole_patch);
    CHECK(left_of_patch<T>({placed(ball, glm::scale(glm::dmat4(1), glm::dvec3(3))).two_sided()}) == glm::ivec4(0));
}

TEMPLATE_TEST_CASE("glass is not hidden by its own triangles, however coarsely they were saved", "[triangles]", float,
                   double) {
    using T = TestType;
    Random random(402);
    for (int i = 0; i < 60; ++i) {
        CAPTURE(i);
        const glm::dmat4 world = random.pose(3);
        Model model = Model().pane({0.15, 0.1, 0}, 1 + i % 4).save(world);
        for (glm::dvec3& position : model.positions) position = glm::round(position * 1000.0) / 1000.0;
        const auto mesh = occluder_mesh<T>(model);
        const auto glass = mc::Mirror<T>::from_mesh(mc::Mat4<T>(1), model.positions_in<T>(), model.indices);
        const Entries<T> entries{{glass.moved_to(mc::Mat4<T>(1))},
                                 {rectangle_at<T>(world * facing({0, 0, 1}, {0, 0, -1}), {2, 2})}};
        const std::array eyes{square_camera<T>(world * moved({0, 0, 0.4}))};
        const auto walled = planned_past<T>({placed(mesh).two_sided()}, eyes, entries, budget_of(8, 3));
        const auto open = planned(eyes, entries, budget_of(8, 3));
        REQUIRE(walled.plan.size() == 3);
        for (std::size_t pass = 0; pass < 3; ++pass)
            REQUIRE(mc::detail::area_of(walled.plan[pass].views[0]->outline) ==
                    Approx(mc::detail::area_of(open.plan[pass].views[0]->outline)).epsilon(1e-3));
    }
}

TEMPLATE_TEST_CASE("a mesh half a millimetre before glass is that glass, rounded, and one a millimetre before hides it",
                   "[triangles]", float, double) {
    using T = TestType;
    const auto sheet = occluder_mesh<T>(Model().pane({0.4, 0.4, 0}));
    const Entries<T> glass{{rectangle_at<T>(moved({0, 0, -2}), {0.6, 0.6})}};
    CHECK(planned_past<T>({placed(sheet, moved({0, 0, -1.9995}))}, glass).outcomes[0] == Outcome::ok);
    CHECK(planned_past<T>({placed(sheet, moved({0, 0, -1.999}))}, glass).outcomes[0] == Outcome::occluded);
}

TEMPLATE_TEST_CASE("an uneven wall of thousands of faces leaves no speck of the glass, and keeps its one hole",
                   "[triangles]", float, double) {
    using T = TestType;
    Random random(407);
    mc::Budget latched;
    latched.latch_margin = 8;
    for (int i = 0; i < 10; ++i) {
        CAPTURE(i);
        const glm::dvec2 pitch = random.in_square(900);
        const auto uneven = [&](Model wall) {
            for (glm::dvec3& p : wall.positions) p.z += 0.001 * std::sin(pitch.x * p.x * p.x + pitch.y * p.y * p.x);
            return occluder_mesh<T>(wall);
        };
        // 3,200 triangles are before the glass. A cell is 10 pixels wide, and the wall is moved by half a pixel.
        const glm::dmat4 world = moved({0.005, -0.005, 0});
        const auto solid = uneven(grid_wall(50, [](int, int) { return true; }));
        CHECK(left_of_patch<T>({placed(solid, world)}) == glm::ivec4(0));
        CHECK(planned_past<T>({placed(solid, world)}, {patch<T>({350, 350, 300, 300}, 10)}, latched).plan.empty());

        const glm::ivec2 hole(glm::dvec2(25) + random.in_square(18));
        const auto pierced = uneven(grid_wall(50, [&](int x, int y) { return glm::ivec2(x, y) != hole; }));
        CHECK(left_of_patch<T>({placed(pierced, world)}) == glm::ivec4(250 + 10 * hole.x, 740 - 10 * hole.y, 11, 11));
    }
}

TEMPLATE_TEST_CASE("ground that is 4 km wide hides a small mirror 10 cm below it", "[triangles]", float, double) {
    using T = TestType;
    const auto ground = occluder_mesh<T>(Model().pane({2000, 2000, -9.9}, 4));
    const Entries<T> small{{rectangle_at<T>(moved({0, 0, -10}), {1, 1})}};
    CHECK(planned_past<T>({placed(ground)}, small).outcomes[0] == Outcome::occluded);
    const auto one =
        flat_through<mc::Occluder, T>(moved({0, 0, -9.9}), {-2e3, -2e3, 0}, {2e3, -2e3, 0}, {-2e3, 2e3, 0});
    CHECK(planned_past<T>({one}, small).outcomes[0] == Outcome::occluded);
}

TEMPLATE_TEST_CASE("a level far from the origin has no cracks", "[triangles]", float, double) {
    using T = TestType;
    Random random(403);
    for (int i = 0; i < 40; ++i) {
        const glm::dmat4 world = random.pose(glm::normalize(random.in_cube(1)) * 5000.0, random.direction());
        const Model corner =
            Model().sheet(8, [](double u, double v) { return glm::dvec3(4 * u, 4 * v, -1 - std::abs(u)); }).save(world);
        const auto mesh = occluder_mesh<T>(corner);
        const Entries<T> entries{{rectangle_at<T>(world * moved({0, 0, -10}), {8, 8})}};
        REQUIRE(planned_past<T>({placed(mesh)}, std::array{square_camera<T>(world)}, entries).outcomes[0] ==
                Outcome::occluded);
    }
}

TEMPLATE_TEST_CASE("clutter never keeps a wall from hiding glass, and too much of it is counted", "[triangles]", float,
                   double) {
    using T = TestType;
    Random random(404);
    Model leaves;
    for (int i = 0; i < 20'000; ++i) {
        const glm::dvec3 at = random.in_cube(1) + glm::dvec3(0, 0, -3);
        leaves.quad(at, at + glm::dvec3(0.004, 0, 0), at + glm::dvec3(0.004, 0.004, 0), at + glm::dvec3(0, 0.004, 0));
    }
    const auto bush = occluder_mesh<T>(leaves);
    CHECK(left_of_patch<T>({placed(bush)}, 2) == whole_patch);
    CHECK(left_of_patch<T>({placed(bush), screen<T>({0, 0}, {1000, 1000}, 9)}) == glm::ivec4(0));
    const auto with_wall = occluder_mesh<T>(leaves.pane({9, 9, -9}));
    CHECK(left_of_patch<T>({placed(with_wall)}) == glm::ivec4(0));

    // The largest of 6,000 occluders counts, wherever it is in the range.
    for (const std::size_t place : Indices{0, 3000, 5999}) {
        Occluders<T> crowd(6000, screen<T>({10, 10}, {20, 20}, 4));
        CHECK(left_of_patch(crowd, 1) == whole_patch);
        crowd[place] = screen<T>({0, 0}, {1000, 1000}, 9);
        CHECK(left_of_patch(crowd) == glm::ivec4(0));
    }
}

TEMPLATE_TEST_CASE("a grille whose gaps are each as thin as a crack still shows the glass", "[triangles]", float,
                   double) {
    using T = TestType;
    Occluders<T> slats;
    for (int i = 0; i < 100; ++i) slats.push_back(screen<T>({495 + 0.1 * i, 0}, {495.06 + 0.1 * i, 1000}, 5));
    CHECK(planned_past<T>(slats, {patch<T>({496, 300, 8, 400}, 10)}).outcomes[0] == Outcome::ok);
}

TEMPLATE_TEST_CASE("a bad mesh is named and hides nothing, and the plan is still made", "[triangles][emulated]", float,
                   double) {
    using T = TestType;
    const auto check = [](const mc::Occluder<T>& occluder, Outcome cause) {
        CHECK(occluder.outcome() == cause);
        const auto frame = planned_past<T>({screen<T>({0, 0}, {400.5, 1000}, 5), occluder.two_sided()},
                                           {patch<T>({300, 300, 400, 400}, 10)});
        CHECK(frame.plan.invalid_occluder() == (cause == Outcome::ok ? std::nullopt : std::optional<std::size_t>(1)));
        CHECK(parts(frame.of(0).views[0]->screen_rect) == glm::ivec4(400, 300, 300, 400));
    };
    const auto check_mesh = [&](const mc::OccluderMesh<T>& mesh, Outcome cause) {
        CHECK(mesh.outcome() == cause);
        check(placed(mesh), cause);
    };
    const Model wall = Model().pane({9, 9, -1});
    const auto corners = wall.positions_in<T>();
    check_mesh({}, Outcome::ok);
    check_mesh({corners, std::vector<int>{}}, Outcome::ok);
    check_mesh({corners, {0, 0, 1, 2, 2, 2}}, Outcome::ok);
    check_mesh({corners, {0, 1, 2, 0, 2, 4}}, Outcome::invalid_mesh_indices);
    check_mesh({corners, {0, 1, 2, 0, 2, -1}}, Outcome::invalid_mesh_indices);
    check_mesh({corners, {0, 1, 2, 0, 2}}, Outcome::invalid_mesh_indices);
    for (const T bad : bad_numbers<T>()) {
        auto damaged = corners;
        damaged[3].y = bad;
        check_mesh({damaged, wall.indices}, Outcome::invalid_occluder);
    }
    CHECK(says(Outcome::invalid_occluder, "mesh position"));

    const auto mesh = occluder_mesh<T>(wall);
    for_each_damaged(mc::Mat4<T>(1), [&](const mc::Mat4<T>& world) {
        check(mc::Occluder<T>::from_mesh(world, mesh), Outcome::invalid_occluder);
    });
    check(placed(mesh, glm::transpose(moved({0, 0, -3}))), Outcome::invalid_occluder);
}

TEMPLATE_TEST_CASE("an occluder outlasts a move of its mesh, and a copy of the mesh its original", "[triangles]", float,
                   double) {
    using T = TestType;
    std::vector<mc::OccluderMesh<T>> meshes{occluder_mesh<T>(Model().pane({9, 9, -1}))};
    const mc::Occluder<T> occluder = placed(meshes[0]);
    meshes.resize(100);
    CHECK(left_of_patch<T>({occluder}) == glm::ivec4(0));
    const mc::OccluderMesh<T> copy = meshes[0];
    meshes.clear();
    CHECK(left_of_patch<T>({placed(copy)}) == glm::ivec4(0));
}

TEMPLATE_TEST_CASE("among meshes under any matrices, all glass is right to the pixel for two eyes of any kind",
                   "[triangles]", float, double) {
    using T = TestType;
    Random random(405);
    PlanFindings exact;
    PlanFindings varied;
    for (int i = 0; i < 48; ++i) {
        const Model model = any_clutter(random);
        const auto mesh = occluder_mesh<T>(model);
        Room<T> room = i % 2 == 0 ? room_of_other_glass<T>(random) : random_room<T>(random);
        add_instances(room, model, mesh, random);
        if (i % 3 == 0) vary_options(room, random);
        const auto eyes = random_eyes<T, 2>(random, room, any_kind(random), every_clip_space()[random.index(8)]);
        examine_plan(eyes, room, budget_of(32, 3, 16384), 200, random, i % 3 == 0 ? varied : exact);
    }
    check_pixel_exact<T>(exact, 2500);
    check_nothing_lost(varied, 1000);
    CHECK(varied.clamped <= 0.5 + texel_tolerance<T>);
    CHECK(exact.stopped_rays > 500);
}

TEMPLATE_TEST_CASE("a ray stops at the triangle that the ray tracer meets first", "[triangles]", float, double) {
    using T = TestType;
    Random random(406);
    int stopped = 0;
    for (int i = 0; i < 20; ++i) {
        const Model model = any_clutter(random);
        const auto mesh = occluder_mesh<T>(model);
        Room<T> room;
        add_instances(room, model, mesh, random);
        const Tracer tracer = tracer_of(room.walls);
        for (int n = 0; n < 300; ++n) {
            const mc::Ray<T> ray{mc::Vec3<T>(random.in_cube(3)), mc::Vec3<T>(random.direction())};
            const auto hit = tracer.first_hit({ray.origin, glm::normalize(glm::dvec3(ray.direction)), 0, 1e9});
            const mc::RayLeg<T> leg = must(mc::follow_ray(ray, room.entries, room.occluders, 0))[0];
            REQUIRE(leg.occluder.has_value() == hit.has_value());
            if (!hit) continue;
            REQUIRE(*leg.occluder == hit->surface * 3 / room.walls.size());
            REQUIRE(leg.length == Approx(hit->distance).margin(1e-3));
            ++stopped;
        }
    }
    CHECK(stopped > 200);
}
