#include "c_scenes.hpp"
#include "support/convex_glass.hpp"

#include <mirrorcam/gpu/pass_block.hpp>

#include <cstddef>

using namespace support;

namespace {

/// A 2 x 1 pane that faces +Y, with its middle at (1, 0.25, 0). Each position is followed by two numbers that are not.
struct InterleavedPane {
    std::array<float, 20> vertices{0, 0.25F, 0.5F,  9, 9, 2, 0.25F, 0.5F,  9, 9,
                                   2, 0.25F, -0.5F, 9, 9, 0, 0.25F, -0.5F, 9, 9};
    std::array<std::uint16_t, 6> narrow{0, 1, 2, 0, 2, 3};
    std::array<std::uint32_t, 12> both_sides{0, 1, 2, 0, 2, 3, 0, 2, 1, 0, 3, 2};

    [[nodiscard]] MirrorcamMesh mesh() const {
        return {sizeof(MirrorcamMesh), {0, 0, 0}, vertices.data(), narrow.data(), nullptr, 5 * sizeof(float), 4, 6, 0};
    }
};

} // namespace

TEST_CASE("through C, flat glass of every kind is drawn on the texel that it samples, in every clip space",
          "[oracle]") {
    Random random(170);
    Findings findings;
    for (const mc::ClipSpace clip : every_clip_space()) {
        for (int kind = 0; kind < 40; ++kind) {
            auto [camera, pane] = random_pose<Real>(random, Kind::off_centre, clip);
            camera.jitter = mc::Vec2<Real>(random.in_square(0.5));
            camera.clip.ndc_y = random.coin() ? mc::NdcY::up : mc::NdcY::down;
            if (kind % 5 == 1) pane.exit = as_stored<Real>(random.pose(10));
            pane.see_through = kind % 5 == 2;
            if (kind % 5 == 4) pane.outline.clear();
            trace_view(camera, pane, c_mirror(pane), random, findings);
        }
    }
    check_pixel_exact<Real>(findings, 1500);
}

TEST_CASE("through C, convex glass holds its true rays, and its block is that of C++") {
    Pane pane = rectangle_pane(glm::dmat4(1), lorry_mirror.size);
    pane.radius = lorry_mirror.radius;
    const glm::dvec3 eye = lorry_mirror.eye(30, 20);
    const MirrorcamView view = c_view(c_camera(viewer_at<Real>(eye)), c_mirror(pane));
    REQUIRE(view.outcome == MIRRORCAM_OK);
    for (const glm::dvec3& point : lorry_mirror.points())
        REQUIRE(volume_in(view).contains(as_drawn(view_in(view, {}), lorry_mirror.traced(eye, point)).at(10)));
    const mc::MirrorUniforms block = mc::uniform_block(view_of(viewer_at<Real>(eye), mirror_from<Real>(pane)));
    CHECK(difference(glm::make_mat4(view.uniforms.texture_matrix), block.texture_matrix) < 1e-5);
    CHECK(difference(glm::make_mat4(view.uniforms.unjittered_texture_matrix), block.unjittered_texture_matrix) < 1e-5);
    CHECK(c_view(c_camera(viewer_at<Real>(lorry_mirror.eye(70))), c_mirror(pane)).outcome == MIRRORCAM_FIELD_TOO_WIDE);
}

TEST_CASE("through C, a mesh's glass follows its matrix, and as a portal it turns about its own middle", "[oracle]") {
    const InterleavedPane source;
    const MirrorcamMesh mesh = source.mesh();
    auto mirror = sized<MirrorcamMirror>();
    REQUIRE(mirrorcam_from_mesh(&mesh, &mirror) == MIRRORCAM_OK);
    CHECK(mirror.vertex_count == 4);

    Random random(171);
    Findings findings;
    const glm::dmat4 local = moved({1, 0.25, 0}) * floor_pose();
    for (int i = 0; i < 60; ++i) {
        const glm::dmat4 world = as_stored<Real>(glm::scale(random.pose(5), {i % 3 == 0 ? -1 : 1, 2, 1.5}));
        const glm::dmat4 exit = as_stored<Real>(glm::scale(random.pose(5), {1, 2, 1.5}));
        write_matrix(world, mirror.world);
        write_matrix(exit, mirror.exit_world);
        Pane pane = rectangle_pane(world * local, {2, 1});
        mirror.kind = i % 2 == 0 ? MIRRORCAM_KIND_MIRROR : MIRRORCAM_KIND_PORTAL;
        if (i % 2 == 1) pane.exit = exit * local;
        const glm::dvec3 eye(world * glm::dvec4(random.in_cube(0.5) + glm::dvec3(1, 1.5, 0), 1));
        trace_view(camera_of<Real>(random.pose(eye, eye - glm::dvec3(pane.world[3]))), pane, mirror, random, findings);
    }
    check_pixel_exact<Real>(findings, 300);
}

TEST_CASE("through C, a mesh with two sides needs a direction, and a refused mesh changes nothing") {
    const InterleavedPane source;
    MirrorcamMesh mesh = source.mesh();
    mesh.indices32 = source.both_sides.data();
    MirrorcamMirror mirror = c_rectangle(glm::dmat4(1), {1, 1});
    CHECK(mirrorcam_from_mesh(&mesh, &mirror) == MIRRORCAM_INVALID_POINTER);
    mesh.indices16 = nullptr;
    mesh.index_count = 12;
    CHECK(mirrorcam_from_mesh(&mesh, &mirror) == MIRRORCAM_INVALID_AMBIGUOUS_MESH);
    CHECK(mirror.shape == MIRRORCAM_SHAPE_RECTANGLE);

    mesh.facing[1] = -1;
    REQUIRE(mirrorcam_from_mesh(&mesh, &mirror) == MIRRORCAM_OK);
    CHECK(apart(glm::make_vec3(mirror.placement + 8), {0, -1, 0}) < 1e-6);
    CHECK(apart(glm::make_vec3(mirror.placement + 12), {1, 0.25, 0}) < 1e-6);

    mesh.position_count = 3;
    CHECK(mirrorcam_from_mesh(&mesh, &mirror) == MIRRORCAM_INVALID_MESH_INDICES);
    mesh.position_stride = 8;
    CHECK(mirrorcam_from_mesh(&mesh, &mirror) == MIRRORCAM_INVALID_ALIGNMENT);
    mesh.position_stride = 14;
    CHECK(mirrorcam_from_mesh(&mesh, &mirror) == MIRRORCAM_INVALID_ALIGNMENT);
}

TEST_CASE("through C, each option does what it does by hand") {
    MirrorcamCamera camera = c_camera();
    camera.origin[0] = 7;
    MirrorcamMirror mirror = c_patch(101, 203, 100, 2);
    const auto viewport = [&] { return glm::make_vec4(c_view(camera, mirror).viewport); };
    const MirrorcamView plain = c_view(camera, mirror);
    CHECK(glm::make_vec4(plain.viewport) == glm::ivec4(0, 0, 100, 100));
    CHECK(glm::make_vec4(plain.screen_rect) == glm::ivec4(108, 203, 100, 100));
    CHECK(plain.lod_scale == Approx(500));
    CHECK(plain.outline_count == 4);
    for (std::size_t i = 0; i < 4; ++i) CHECK(std::abs(plain.outline[i][0] * plain.outline[i][1]) == Approx(0.990025));
    CHECK(difference(glm::make_mat4(plain.unjittered_projection), glm::make_mat4(plain.projection)) == 0);
    CHECK(difference(glm::make_mat4(plain.plain_projection), glm::make_mat4(plain.projection)) > 0.1);

    SECTION("size") {
        mirror.margin = 3;
        CHECK(viewport() == glm::ivec4(0, 0, 106, 106));
        // Columns 105 to 211 grow to 100 to 220, and rows 200 to 306 to 200 to 310.
        mirror.alignment = 10;
        CHECK(viewport() == glm::ivec4(0, 0, 120, 110));
        // The blocks are still 10 texels: columns 47 to 104 grow to 40 to 110, and rows 98 to 155 to 90 to 160.
        mirror.resolution_scale = 0.5F;
        CHECK(viewport() == glm::ivec4(0, 0, 70, 70));
    }
    SECTION("target") {
        std::copy_n(std::array{512U, 256U}.data(), 2, mirror.target_size);
        std::copy_n(std::array{16, 32, 50, 200}.data(), 4, mirror.target_rect);
        CHECK(viewport() == glm::ivec4(16, 32, 50, 100));
        CHECK(glm::make_vec2(c_view(camera, mirror).target_size) == glm::uvec2(512, 256));
    }
    SECTION("fit") {
        mirror.fit = MIRRORCAM_FIT_SCREEN;
        CHECK(viewport() == glm::ivec4(0, 0, 1000, 1000));
        CHECK(glm::make_vec4(c_view(camera, mirror).scissor) == glm::ivec4(799, 203, 100, 100));
    }
    SECTION("clipping") {
        mirror.clip_offset = 0.5F;
        mirror.oblique_clip = 0;
        const MirrorcamView view = c_view(camera, mirror);
        CHECK(difference(glm::make_mat4(view.plain_projection), glm::make_mat4(view.projection)) == 0);
        CHECK(view.glass_plane[3] == Approx(2));
        CHECK(view.clip_plane[3] == Approx(2.5));
        mirror.max_distance = 1;
        CHECK(c_view(camera, mirror).outcome == MIRRORCAM_BEYOND_MAX_DISTANCE);
    }
    SECTION("centre") {
        mirror.center[0] = Real(0.04);
        CHECK(c_view(camera, mirror).screen_rect[0] == 118);
    }
    SECTION("blocks") {
        const MirrorcamView view = c_view(camera, mirror, std::array<Real, 3>{0, 0, 10}.data());
        CHECK(apart(glm::make_vec3(view.uniforms.eye), {0, 0, -14}) < 1e-5);
        CHECK(view.uniforms.texel_size[2] == 100);
        CHECK(view.pass_uniforms.weight == 1);
        CHECK(view.pass_uniforms.planes[0][3] == Approx(12));
    }
}

TEST_CASE("through C, a step goes through a portal, and the near plane's cut has a cap") {
    MirrorcamMirror portal = c_rectangle(moved({0, 0, -0.05}), {2, 2});
    const std::array<Real, 3> before{0, 0, 1};
    const std::array<Real, 3> after{0, 0, -1};
    auto step = sized<MirrorcamCrossing>();
    CHECK(mirrorcam_crossing(&portal, before.data(), after.data(), &step) == MIRRORCAM_INVALID_EXIT);
    portal.kind = MIRRORCAM_KIND_PORTAL;
    write_matrix(moved({5, 0, 10}), portal.exit_world);
    REQUIRE(mirrorcam_crossing(&portal, before.data(), after.data(), &step) == MIRRORCAM_OK);
    CHECK(apart(glm::make_mat4(step.exit_from_entry) * mc::Vec4<Real>(1, 2, -1, 1), {4, 2, 10.95}) < 1e-5);
    CHECK(step.entry_plane[3] == Approx(0.05));
    CHECK(step.exit_plane[3] == Approx(-10));
    CHECK(mirrorcam_crossing(&portal, after.data(), before.data(), &step) == MIRRORCAM_NO_HIT);
    CHECK(step.outcome == MIRRORCAM_NO_HIT);
    CHECK(mirrorcam_sphere_crossing(&portal, before.data(), 1, &step) == MIRRORCAM_NO_HIT);
    REQUIRE(mirrorcam_sphere_crossing(&portal, before.data(), Real(1.1), &step) == MIRRORCAM_OK);
    CHECK(step.exit_plane[3] == Approx(-10));

    const MirrorcamCamera camera = c_camera();
    std::array<Real, std::size_t{3} * MIRRORCAM_MAX_OUTLINE> corners{};
    std::uint32_t count = 0;
    REQUIRE(mirrorcam_near_cap(&camera, &portal, corners.data(), &count) == MIRRORCAM_OK);
    REQUIRE(count == 4);
    // The glass covers the whole of a 90° screen, so each corner lies outside that.
    for (std::size_t i = 0; i < 12; i += 3)
        CHECK(std::abs(corners[i] * corners[i + 1]) >= corners[i + 2] * corners[i + 2]);
    portal.world[14] = -1;
    CHECK(mirrorcam_near_cap(&camera, &portal, corners.data(), &count) == MIRRORCAM_OUT_OF_VIEW);
    CHECK(count == 0);
}

TEST_CASE("through C, each member of a uniform block is where the shaders read it") {
#define CHECK_OFFSET(block, member) CHECK(offsetof(Mirrorcam##block, member) == offsetof(mc::Mirror##block, member))
    CHECK_OFFSET(Uniforms, plain_view_projection);
    CHECK_OFFSET(Uniforms, view);
    CHECK_OFFSET(Uniforms, texture_matrix);
    CHECK_OFFSET(Uniforms, unjittered_texture_matrix);
    CHECK_OFFSET(Uniforms, view_from_texel);
    CHECK_OFFSET(Uniforms, clip_plane);
    CHECK_OFFSET(Uniforms, glass_plane);
    CHECK_OFFSET(Uniforms, uv_bounds);
    CHECK_OFFSET(Uniforms, texel_size);
    CHECK_OFFSET(Uniforms, eye);
    CHECK_OFFSET(PassUniforms, plane_count);
    CHECK_OFFSET(PassUniforms, weight);
    CHECK_OFFSET(PassUniforms, image_from_world);
#undef CHECK_OFFSET
}

TEST_CASE("through C, a camera whose Y is flipped against its clip space is suspect") {
    MirrorcamCamera camera = c_camera();
    CHECK(mirrorcam_check_camera(&camera) == MIRRORCAM_OK);
    camera.projection[5] *= -1;
    CHECK(mirrorcam_check_camera(&camera) == MIRRORCAM_SUSPECT_Y_FLIP);
}

#ifdef MIRRORCAM_C_DOUBLE
TEST_CASE("through C, a portal 5,000 km from its exit has a sharp block about each end") {
    MirrorcamMirror portal = c_patch(450, 450, 100, 2);
    portal.kind = MIRRORCAM_KIND_PORTAL;
    const glm::dvec3 exit(5e6 + 0.3, 0, 0);
    write_matrix(moved(exit), portal.exit_world);
    CLevel level({portal});
    REQUIRE(level.plan() == MIRRORCAM_OK);
    const CPass at_exit = level.pass(0, glm::value_ptr(exit));
    const CPass at_entry = level.pass(0);
    // The line through (0.1, 0, -2) is 25 pixels right of the middle, and leaves the exit through its (-0.1, 0, 0).
    const glm::vec4 drawn = glm::make_mat4(at_exit.views[0].uniforms.view_projection) * glm::vec4(-0.2F, 0, 2, 1);
    const glm::vec4 read = glm::make_mat4(at_entry.views[0].uniforms.texture_matrix) * glm::vec4(0.1F, 0, -2, 1);
    CHECK(std::abs(drawn.x / drawn.w) * 50 == Approx(25).margin(0.05));
    CHECK(read.x / read.w * 4096 == Approx(50 + 50 * drawn.x / drawn.w).margin(0.05));
}
#endif
