#include "c_scenes.hpp"

using namespace support;

namespace {

/// A wing of 0.5 x 1 that faces +X, a triangle with no area, and a pane of 2 x 1 that faces +Z.
CModel wing_and_pane() {
    Model model;
    model.quad({-1, 0, 0.5}, {-1, 0, 0}, {-1, 1, 0}, {-1, 1, 0.5});
    model.indices.insert(model.indices.end(), {0, 0, 0});
    return CModel(model.quad({-1, 0, 0}, {1, 0, 0}, {1, 1, 0}, {-1, 1, 0}));
}

CModel letter_l() {
    return CModel(Model{{{0, 0, 0}, {3, 0, 0}, {3, 1, 0}, {1, 1, 0}, {1, 3, 0}, {0, 3, 0}},
                        {0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5}});
}

/// The outcome of a step along local -Z, through a local point of the glass as a portal.
MirrorcamOutcome step_at(MirrorcamMirror glass, double x, double y) {
    glass.kind = MIRRORCAM_KIND_PORTAL;
    const auto in_world = [&](double z) { return glm::make_mat4(glass.world) * mc::Vec4<Real>(x, y, z, 1); };
    auto step = sized<MirrorcamCrossing>();
    return mirrorcam_crossing(&glass, glm::value_ptr(in_world(1)), glm::value_ptr(in_world(-1)), &step);
}

} // namespace

TEST_CASE("through C, a mesh gives each of its panes, largest first, and each triangle's pane") {
    const CModel model = wing_and_pane();
    const MirrorcamMesh mesh = model.mesh();
    std::vector<MirrorcamMirror> panes(3, c_rectangle(moved({0, 0, -4}), {7, 7}));
    panes[1].id = 21;
    std::vector<std::uint32_t> pane_of_triangle(5, 99);
    std::uint32_t count = 99;
    const std::vector<std::uint32_t> expected{1, 1, MIRRORCAM_NONE, 0, 0};
    CHECK(mirrorcam_from_mesh(&mesh, panes.data()) == MIRRORCAM_INVALID_AMBIGUOUS_MESH);

    SECTION("with room to spare") {
        REQUIRE(mirrorcam_panes_of(&mesh, panes.data(), 3, &count, pane_of_triangle.data()) == MIRRORCAM_OK);
        CHECK(pane_of_triangle == expected);
        CHECK((panes[0].shape == MIRRORCAM_SHAPE_PANE && panes[0].vertex_count == 4 && panes[0].rim_count == 0));
        CHECK((panes[1].shape == MIRRORCAM_SHAPE_PANE && panes[1].id == 21));
        CHECK(panes[2].shape == MIRRORCAM_SHAPE_RECTANGLE);
        // A length of 1 is 125 pixels at a distance of 4. The wing comes as near as 3.5, where it is 142.9.
        const MirrorcamView ahead = c_view(c_camera(), panes[0]);
        const MirrorcamView aside = c_view(c_camera(), panes[1]);
        CHECK(apart(glm::make_vec3(ahead.world + 12), {0, 0, -8}) < 1e-5);
        CHECK(ahead.screen_rect[2] == Approx(250).margin(2));
        CHECK(apart(glm::make_vec3(aside.world + 12), {-2, 0, 0}) < 1e-5);
        CHECK((aside.screen_rect[0] == 357 && aside.screen_rect[1] == 357));
    }
    SECTION("with room for one") {
        REQUIRE(mirrorcam_panes_of(&mesh, panes.data(), 1, &count, pane_of_triangle.data()) == MIRRORCAM_OK);
        CHECK(pane_of_triangle == expected);
        CHECK((panes[0].shape == MIRRORCAM_SHAPE_PANE && panes[1].shape == MIRRORCAM_SHAPE_RECTANGLE));
    }
    SECTION("only counted") {
        REQUIRE(mirrorcam_panes_of(&mesh, nullptr, 0, &count, nullptr) == MIRRORCAM_OK);
    }
    CHECK(count == 2);
}

TEST_CASE("through C, each face of a sheared box is drawn on the texel that it samples", "[oracle]") {
    Random random(173);
    Findings findings;
    // Sixteenths keep the faces exactly flat.
    const glm::dmat4 baked = glm::dmat4(glm::dmat3(12, 8, -4, -8, 14, 2, 6, 1, 14) / 16.0);
    const CModel box(Model().slab({1, 2, 0.5}, {1, 2, -0.5}).save(baked));
    const MirrorcamMesh mesh = box.mesh();
    std::vector<MirrorcamMirror> panes(6, sized<MirrorcamMirror>());
    std::vector<std::uint32_t> pane_of_triangle(12);
    std::uint32_t count = 0;
    REQUIRE(mirrorcam_panes_of(&mesh, panes.data(), 6, &count, pane_of_triangle.data()) == MIRRORCAM_OK);
    REQUIRE(count == 6);
    for (std::size_t triangle = 0; triangle < 12; ++triangle) {
        const glm::dmat4 world = as_stored<Real>(glm::scale(random.pose(3), {1, 2, 1.5}));
        const auto corner = [&](std::size_t i) {
            return glm::dvec3(world * glm::dvec4(box.positions[box.indices[3 * triangle + i]], 1));
        };
        const glm::dvec3 normal = glm::normalize(glm::cross(corner(1) - corner(0), corner(2) - corner(0)));
        const Pane truth{glm::dmat4(glm::dmat4x3(corner(1) - corner(0), corner(2) - corner(0), normal, corner(0))),
                         unit_triangle};
        MirrorcamMirror& pane = panes.at(pane_of_triangle[triangle]);
        write_matrix(world, pane.world);
        const glm::dvec3 eye = corner(0) + normal * 4.0 + random.in_ball(1);
        trace_view(camera_of<Real>(random.pose(eye, eye - corner(0))), truth, pane, random, findings);
    }
    check_pixel_exact<Real>(findings, 30);
}

TEST_CASE("through C, a clockwise mesh faces the other way") {
    const CModel model(Model().pane({1, 1, -2}));
    MirrorcamMesh mesh = model.mesh();
    auto mirror = sized<MirrorcamMirror>();
    std::uint32_t count = 0;
    for (const std::uint32_t clockwise : {0U, 1U, 256U}) {
        mesh.clockwise = clockwise;
        const MirrorcamOutcome expected = clockwise == 0 ? MIRRORCAM_OK : MIRRORCAM_BEHIND_MIRROR;
        REQUIRE(mirrorcam_from_mesh(&mesh, &mirror) == MIRRORCAM_OK);
        CHECK(c_view(c_camera(), mirror).outcome == expected);
        mirror = sized<MirrorcamMirror>();
        REQUIRE(mirrorcam_panes_of(&mesh, &mirror, 1, &count, nullptr) == MIRRORCAM_OK);
        CHECK(c_view(c_camera(), mirror).outcome == expected);
    }
}

TEST_CASE("through C, a step into a notch, a hole or the corner of an ellipse's outline misses the glass") {
    const glm::dmat4 world = glm::scale(Random(174).pose(5), {GENERATE(1.0, -2.0), 1, 1});
    MirrorcamMirror letter = letter_l().only_pane();
    write_matrix(world, letter.world);
    CHECK((letter.vertex_count == 5 && letter.rim_count == 6 && letter.rim_loop_ends == 1U << 5U));
    CHECK(step_at(letter, 1.7, 1.7) == MIRRORCAM_NO_HIT);
    CHECK(step_at(letter, 0.9, 1.7) == MIRRORCAM_OK);
    CHECK(step_at(letter, 2.9, 0.9) == MIRRORCAM_OK);
    // Only a pane has a rim.
    letter.shape = MIRRORCAM_SHAPE_POLYGON;
    CHECK(step_at(letter, 1.7, 1.7) == MIRRORCAM_OK);

    MirrorcamMirror ring = CModel(Model().band({1, 1, 0}, {2, 2, 0})).only_pane();
    write_matrix(world, ring.world);
    CHECK((ring.rim_count == 8 && ring.rim_loop_ends == (1U << 3U | 1U << 7U)));
    CHECK(step_at(ring, 0.9, 0.2) == MIRRORCAM_NO_HIT);
    CHECK(step_at(ring, 1.1, 0.2) == MIRRORCAM_OK);

    // The 12-gon round a unit circle has a corner at 15°, and 1.035 from the middle.
    MirrorcamMirror circle = c_rectangle(world, {2, 2});
    circle.shape = MIRRORCAM_SHAPE_ELLIPSE;
    circle.placement[12] = 3;
    CHECK(step_at(circle, 3 + 1.02 * 0.9659, 1.02 * 0.2588) == MIRRORCAM_NO_HIT);
    CHECK(step_at(circle, 3 + 0.98 * 0.9659, 0.98 * 0.2588) == MIRRORCAM_OK);
}

TEST_CASE("through C, a pane whose members have been spoilt is refused") {
    const auto outcome_with = [](auto spoil) {
        MirrorcamMirror pane = letter_l().only_pane();
        spoil(pane);
        return step_at(pane, 0.5, 0.5);
    };
    CHECK(outcome_with([](auto&) {}) == MIRRORCAM_OK);
    CHECK(outcome_with([](auto& pane) { pane.rim_count = MIRRORCAM_MAX_RIM + 1; }) == MIRRORCAM_INVALID_VERTEX_COUNT);
    CHECK(outcome_with([](auto& pane) { pane.vertex_count = 2; }) == MIRRORCAM_INVALID_VERTEX_COUNT);
    CHECK(outcome_with([](auto& pane) { pane.vertex_count = 13; }) == MIRRORCAM_INVALID_VERTEX_COUNT);
    CHECK(outcome_with([](auto& pane) { pane.rim[5][1] = NAN; }) == MIRRORCAM_INVALID_MIRROR);
    CHECK(outcome_with([](auto& pane) { pane.vertices[4][0] = INFINITY; }) == MIRRORCAM_INVALID_MIRROR);
    CHECK(outcome_with([](auto& pane) { std::memset(pane.vertices, 0, sizeof(pane.vertices)); }) ==
          MIRRORCAM_INVALID_DEGENERATE_OUTLINE);
    CHECK(outcome_with([](auto& pane) {
              std::memcpy(pane.vertices, pane.rim, sizeof(pane.vertices));
              pane.vertex_count = pane.rim_count;
          }) == MIRRORCAM_INVALID_CONCAVE_OUTLINE);
}

TEST_CASE("through C, a mesh that is refused has no panes, and changes no mirror") {
    CModel model = wing_and_pane();
    MirrorcamMesh mesh = model.mesh();
    MirrorcamOutcome expected = MIRRORCAM_INVALID_MESH_INDICES;
    SECTION("an index past the positions") {
        model.indices.back() = 8;
    }
    SECTION("part of a triangle") {
        --mesh.index_count;
    }
    SECTION("a position that is no number") {
        model.positions.back().z = NAN;
        expected = MIRRORCAM_INVALID_MIRROR;
    }
    SECTION("no area") {
        for (glm::vec3& position : model.positions) position.y = 0;
        expected = MIRRORCAM_INVALID_DEGENERATE_OUTLINE;
    }
    auto pane = sized<MirrorcamMirror>();
    std::vector<std::uint32_t> pane_of_triangle(mesh.index_count / 3);
    std::uint32_t count = 99;
    CHECK(mirrorcam_panes_of(&mesh, &pane, 1, &count, pane_of_triangle.data()) == expected);
    CHECK((count == 0 && pane.shape == MIRRORCAM_SHAPE_RECTANGLE));
    for (const std::uint32_t index : pane_of_triangle) CHECK(index == MIRRORCAM_NONE);
}

TEST_CASE("in C, a mesh hides glass from the sides that it is drawn on, and a bad one is named", "[c]") {
    CModel wall(Model().pane({9, 9, 0}, 3));
    const MirrorcamMesh given = wall.mesh();
    MirrorcamOccluderMesh* mesh = nullptr;
    REQUIRE(mirrorcam_occluder_mesh_create(&given, &mesh) == MIRRORCAM_OK);
    auto placed = sized<MirrorcamMeshOccluder>();
    placed.mesh = mesh;
    CLevel level({c_patch(300, 300, 400, 10)});
    level.add_wall(moved({50, 0, 0}));
    level.scene.mesh_occluders = &placed;
    level.scene.mesh_occluder_count = 1;
    const auto fate_behind = [&](const glm::dmat4& world) {
        write_matrix(world, placed.world);
        REQUIRE(level.plan() == MIRRORCAM_OK);
        CHECK(level.summary.occlusion_overflows == 0);
        return level.outcomes[0];
    };
    const glm::dmat4 turned = facing({0, 0, -5}, {0, 0, -1});
    CHECK(fate_behind(moved({0, 0, -5})) == MIRRORCAM_OCCLUDED);
    CHECK(fate_behind(turned) == MIRRORCAM_OK);
    CHECK(apart(glm::make_vec3(level.pass(0).views[0].visibility_origin), {0, 0, -10 + 10.0 / 1024}) < 1e-4);
    placed.two_sided = 1;
    CHECK(fate_behind(turned) == MIRRORCAM_OCCLUDED);
    mirrorcam_occluder_mesh_destroy(mesh);

    wall.indices[4] = 99;
    CHECK(mirrorcam_occluder_mesh_create(&given, &mesh) == MIRRORCAM_INVALID_MESH_INDICES);
    placed.mesh = mesh;
    CHECK(fate_behind(turned) == MIRRORCAM_OK);
    CHECK(level.summary.invalid_occluder == 1);
    CHECK(mirrorcam_occluder_mesh_create(nullptr, &mesh) == MIRRORCAM_INVALID_POINTER);
    CHECK(mirrorcam_occluder_mesh_create(&given, nullptr) == MIRRORCAM_INVALID_POINTER);
    mirrorcam_occluder_mesh_destroy(nullptr);
    level.scene.mesh_occluder_count = 40;
    CHECK(level.plan() == MIRRORCAM_INVALID_MEMORY_SIZE);
}

TEST_CASE("in C, glass is not hidden by its own triangles, though they stand off its plane", "[c]") {
    // One corner of a pane 20 cm wide is a millimetre proud.
    const CModel pane(Model().quad({-0.1, -0.1, -1}, {0.1, -0.1, -1}, {0.1, 0.1, -0.999}, {-0.1, 0.1, -1}));
    const MirrorcamMesh given = pane.mesh();
    MirrorcamOccluderMesh* mesh = nullptr;
    REQUIRE(mirrorcam_occluder_mesh_create(&given, &mesh) == MIRRORCAM_OK);
    auto placed = sized<MirrorcamMeshOccluder>();
    placed.mesh = mesh;
    write_matrix(glm::dmat4(1), placed.world);
    CLevel level({pane.only_pane()});
    const std::uint32_t corners = level.planned_pass(0).views[0].outline_count;
    const std::uint64_t pixels = level.summary.pixels;
    level.scene.mesh_occluders = &placed;
    level.scene.mesh_occluder_count = 1;
    CHECK(level.planned_pass(0).views[0].outline_count == corners);
    CHECK(level.summary.pixels == pixels);
    mirrorcam_occluder_mesh_destroy(mesh);
}
