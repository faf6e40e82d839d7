// The C interface's promise: no constant changes its value, no member moves, and this program keeps working.
#include <mirrorcam/c/mirrorcam.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int failures = 0;

static void expect(int holds, int line) {
    if (holds) return;
    printf("%s:%d: the expectation failed\n", __FILE__, line);
    ++failures;
}

#define EXPECT(condition) expect(condition, __LINE__)
#define MEMBER(type, name, offset) EXPECT(offsetof(type, name) == (offset))
#define REAL sizeof(MirrorcamReal)
#define POINTER sizeof(const float*)

static void use_constants(void) {
    EXPECT(MIRRORCAM_NONE == 0xFFFFFFFF && MIRRORCAM_NO_ID == 0xFFFFFFFFFFFFFFFF);
    EXPECT(sizeof(MirrorcamOutcome) == 4 && sizeof(MirrorcamClipSpace) == 4 && sizeof(MirrorcamShape) == 4);
    EXPECT(sizeof(MirrorcamKind) == 4 && sizeof(MirrorcamFit) == 4 && sizeof(MirrorcamTargets) == 4);
    EXPECT(sizeof(MirrorcamRedraw) == 4);
#ifdef MIRRORCAM_C_DOUBLE
    EXPECT(REAL == sizeof(double));
#else
    EXPECT(REAL == sizeof(float));
#endif
    EXPECT(MIRRORCAM_OK == 0);
    EXPECT(MIRRORCAM_NOT_COMPUTED == 1);
    EXPECT(MIRRORCAM_BEHIND_MIRROR == 2);
    EXPECT(MIRRORCAM_OUT_OF_VIEW == 3);
    EXPECT(MIRRORCAM_BEYOND_MAX_DISTANCE == 4);
    EXPECT(MIRRORCAM_AT_INFINITY == 6);
    EXPECT(MIRRORCAM_NO_HIT == 7);
    EXPECT(MIRRORCAM_TOO_SMALL == 8);
    EXPECT(MIRRORCAM_OVER_PASS_BUDGET == 9);
    EXPECT(MIRRORCAM_OVER_BOUNCE_BUDGET == 10);
    EXPECT(MIRRORCAM_OVER_PIXEL_BUDGET == 11);
    EXPECT(MIRRORCAM_INVALID_CAMERA == 12);
    EXPECT(MIRRORCAM_INVALID_CAMERA_LAYOUT == 13);
    EXPECT(MIRRORCAM_INVALID_DEPTH_DIRECTION == 15);
    EXPECT(MIRRORCAM_INVALID_JITTER == 16);
    EXPECT(MIRRORCAM_INVALID_MIRROR == 17);
    EXPECT(MIRRORCAM_INVALID_MIRROR_LAYOUT == 18);
    EXPECT(MIRRORCAM_INVALID_VERTEX_COUNT == 19);
    EXPECT(MIRRORCAM_INVALID_CONCAVE_OUTLINE == 20);
    EXPECT(MIRRORCAM_INVALID_DEGENERATE_OUTLINE == 21);
    EXPECT(MIRRORCAM_INVALID_OPTIONS == 22);
    EXPECT(MIRRORCAM_INVALID_TARGET == 23);
    EXPECT(MIRRORCAM_INVALID_FIT == 24);
    EXPECT(MIRRORCAM_INVALID_BUDGET == 25);
    EXPECT(MIRRORCAM_INVALID_ARGUMENT == 29);
    EXPECT(MIRRORCAM_OCCLUDED == 30);
    EXPECT(MIRRORCAM_PAST_LATCH_MARGIN == 32);
    EXPECT(MIRRORCAM_INVALID_MESH_INDICES == 33);
    EXPECT(MIRRORCAM_INVALID_CURVED_MESH == 34);
    EXPECT(MIRRORCAM_INVALID_AMBIGUOUS_MESH == 35);
    EXPECT(MIRRORCAM_INVALID_EXIT == 36);
    EXPECT(MIRRORCAM_INVALID_RADIUS == 37);
    EXPECT(MIRRORCAM_SUSPECT_TRANSPOSED_PROJECTION == 38);
    EXPECT(MIRRORCAM_SUSPECT_VIEW_PROJECTION == 39);
    EXPECT(MIRRORCAM_SUSPECT_Y_FLIP == 40);
    EXPECT(MIRRORCAM_SUSPECT_DEPTH_RANGE == 41);
    EXPECT(MIRRORCAM_SUSPECT_VIEW_MATRIX == 42);
    EXPECT(MIRRORCAM_INVALID_POINTER == 256);
    EXPECT(MIRRORCAM_INVALID_ALIGNMENT == 257);
    EXPECT(MIRRORCAM_INVALID_STRUCT_SIZE == 258);
    EXPECT(MIRRORCAM_INVALID_MEMORY_SIZE == 259);
    EXPECT(MIRRORCAM_INVALID_PLANNER == 260);
    EXPECT(MIRRORCAM_INVALID_EYE_COUNT == 261);
    EXPECT(MIRRORCAM_INVALID_INDEX == 262);
    EXPECT(MIRRORCAM_INVALID_CONSTANT == 263);
    EXPECT(MIRRORCAM_CLIP_MINUS_ONE_TO_ONE == 1);
    EXPECT(MIRRORCAM_CLIP_REVERSED_Z == 2);
    EXPECT(MIRRORCAM_CLIP_FIRST_ROW_NDC_BOTTOM == 4);
    EXPECT(MIRRORCAM_CLIP_NDC_Y_DOWN == 8);
    EXPECT(MIRRORCAM_CLIP_OPENGL == 5);
    EXPECT(MIRRORCAM_CLIP_OPENGL_REVERSED == 6);
    EXPECT(MIRRORCAM_CLIP_VULKAN_POSITIVE_VIEWPORT == 12);
    EXPECT(MIRRORCAM_SHAPE_RECTANGLE == 0);
    EXPECT(MIRRORCAM_SHAPE_ELLIPSE == 1);
    EXPECT(MIRRORCAM_SHAPE_POLYGON == 2);
    EXPECT(MIRRORCAM_SHAPE_UNBOUNDED == 3);
    EXPECT(MIRRORCAM_KIND_MIRROR == 0);
    EXPECT(MIRRORCAM_KIND_PORTAL == 1);
    EXPECT(MIRRORCAM_KIND_SEE_THROUGH == 2);
    EXPECT(MIRRORCAM_KIND_CONVEX == 3);
    EXPECT(MIRRORCAM_FIT_VISIBLE == 0);
    EXPECT(MIRRORCAM_FIT_SCREEN == 1);
    EXPECT(MIRRORCAM_FIT_WINDOW == 2);
    EXPECT(MIRRORCAM_TARGETS_ATLAS == 0);
    EXPECT(MIRRORCAM_TARGETS_LAYERS == 1);
    EXPECT(MIRRORCAM_TARGETS_TEXTURES == 2);
    EXPECT(MIRRORCAM_REDRAW_DUE == 0);
    EXPECT(MIRRORCAM_REDRAW_UNCOVERED == 1);
    EXPECT(MIRRORCAM_REDRAW_SKIP == 2);
    EXPECT(MIRRORCAM_MAX_VERTICES == 12);
    EXPECT(MIRRORCAM_MAX_OUTLINE == 20);
    EXPECT(MIRRORCAM_MAX_PLANES == 24);
    EXPECT(MIRRORCAM_MAX_PASS_MIRRORS == 128);
    EXPECT(MIRRORCAM_PLANNER_ALIGNMENT == 8);
}

static void use_members(void) {
    MEMBER(MirrorcamCamera, struct_size, 0);
    MEMBER(MirrorcamCamera, clip, 4);
    MEMBER(MirrorcamCamera, world, 8);
    MEMBER(MirrorcamCamera, projection, 8 + 16 * REAL);
    MEMBER(MirrorcamCamera, size, 8 + 32 * REAL);
    MEMBER(MirrorcamCamera, origin, 16 + 32 * REAL);
    MEMBER(MirrorcamCamera, jitter, 24 + 32 * REAL);

    MEMBER(MirrorcamMirror, struct_size, 0);
    MEMBER(MirrorcamMirror, shape, 4);
    MEMBER(MirrorcamMirror, id, 8);
    MEMBER(MirrorcamMirror, world, 16);
    MEMBER(MirrorcamMirror, size, 16 + 16 * REAL);
    MEMBER(MirrorcamMirror, center, 16 + 18 * REAL);
    MEMBER(MirrorcamMirror, vertices, 16 + 21 * REAL);
    MEMBER(MirrorcamMirror, placement, 16 + 45 * REAL);
    MEMBER(MirrorcamMirror, exit_world, 16 + 61 * REAL);
    MEMBER(MirrorcamMirror, radius, 16 + 77 * REAL);
    MEMBER(MirrorcamMirror, vertex_count, 16 + 78 * REAL);
    MEMBER(MirrorcamMirror, kind, 20 + 78 * REAL);
    MEMBER(MirrorcamMirror, two_sided, 24 + 78 * REAL);
    MEMBER(MirrorcamMirror, fit, 28 + 78 * REAL);
    MEMBER(MirrorcamMirror, oblique_clip, 32 + 78 * REAL);
    MEMBER(MirrorcamMirror, clip_offset, 36 + 78 * REAL);
    MEMBER(MirrorcamMirror, max_distance, 40 + 78 * REAL);
    MEMBER(MirrorcamMirror, resolution_scale, 44 + 78 * REAL);
    MEMBER(MirrorcamMirror, margin, 48 + 78 * REAL);
    MEMBER(MirrorcamMirror, alignment, 52 + 78 * REAL);
    MEMBER(MirrorcamMirror, target_size, 56 + 78 * REAL);
    MEMBER(MirrorcamMirror, target_rect, 64 + 78 * REAL);
    MEMBER(MirrorcamMirror, priority, 80 + 78 * REAL);
    MEMBER(MirrorcamMirror, min_resolution_scale, 84 + 78 * REAL);
    MEMBER(MirrorcamMirror, max_bounces, 88 + 78 * REAL);
    MEMBER(MirrorcamMirror, tags, 92 + 78 * REAL);
    MEMBER(MirrorcamMirror, shows, 96 + 78 * REAL);
    MEMBER(MirrorcamMirror, redraw_interval, 100 + 78 * REAL);

    MEMBER(MirrorcamMesh, struct_size, 0);
    MEMBER(MirrorcamMesh, facing, 4);
    MEMBER(MirrorcamMesh, positions, 16);
    MEMBER(MirrorcamMesh, indices16, 16 + 1 * POINTER);
    MEMBER(MirrorcamMesh, indices32, 16 + 2 * POINTER);
    MEMBER(MirrorcamMesh, position_stride, 16 + 3 * POINTER);
    MEMBER(MirrorcamMesh, position_count, 16 + 4 * POINTER);
    MEMBER(MirrorcamMesh, index_count, 16 + 5 * POINTER);

    MEMBER(MirrorcamUniforms, view_projection, 0);
    MEMBER(MirrorcamUniforms, plain_view_projection, 64);
    MEMBER(MirrorcamUniforms, view, 128);
    MEMBER(MirrorcamUniforms, texture_matrix, 192);
    MEMBER(MirrorcamUniforms, unjittered_texture_matrix, 256);
    MEMBER(MirrorcamUniforms, view_from_texel, 320);
    MEMBER(MirrorcamUniforms, clip_plane, 384);
    MEMBER(MirrorcamUniforms, glass_plane, 400);
    MEMBER(MirrorcamUniforms, uv_bounds, 416);
    MEMBER(MirrorcamUniforms, texel_size, 432);
    MEMBER(MirrorcamUniforms, eye, 448);

    MEMBER(MirrorcamPassUniforms, planes, 0);
    MEMBER(MirrorcamPassUniforms, plane_count, 384);
    MEMBER(MirrorcamPassUniforms, weight, 388);
    MEMBER(MirrorcamPassUniforms, unused, 392);
    MEMBER(MirrorcamPassUniforms, image_from_world, 400);

    MEMBER(MirrorcamView, struct_size, 0);
    MEMBER(MirrorcamView, outcome, 4);
    MEMBER(MirrorcamView, world, 8);
    MEMBER(MirrorcamView, view, 8 + 16 * REAL);
    MEMBER(MirrorcamView, projection, 8 + 32 * REAL);
    MEMBER(MirrorcamView, plain_projection, 8 + 48 * REAL);
    MEMBER(MirrorcamView, unjittered_projection, 8 + 64 * REAL);
    MEMBER(MirrorcamView, texture_matrix, 8 + 80 * REAL);
    MEMBER(MirrorcamView, target_size, 8 + 96 * REAL);
    MEMBER(MirrorcamView, viewport, 16 + 96 * REAL);
    MEMBER(MirrorcamView, scissor, 32 + 96 * REAL);
    MEMBER(MirrorcamView, screen_rect, 48 + 96 * REAL);
    MEMBER(MirrorcamView, uv_bounds, 64 + 96 * REAL);
    MEMBER(MirrorcamView, clip_plane, 64 + 100 * REAL);
    MEMBER(MirrorcamView, glass_plane, 64 + 104 * REAL);
    MEMBER(MirrorcamView, lod_scale, 64 + 108 * REAL);
    MEMBER(MirrorcamView, outline_count, 64 + 109 * REAL);
    MEMBER(MirrorcamView, plane_count, 68 + 109 * REAL);
    MEMBER(MirrorcamView, outline, 72 + 109 * REAL);
    MEMBER(MirrorcamView, planes, 72 + 149 * REAL);
    MEMBER(MirrorcamView, uniforms, 72 + 245 * REAL);
    MEMBER(MirrorcamView, pass_uniforms, 536 + 245 * REAL);

    MEMBER(MirrorcamCrossing, struct_size, 0);
    MEMBER(MirrorcamCrossing, outcome, 4);
    MEMBER(MirrorcamCrossing, exit_from_entry, 8);
    MEMBER(MirrorcamCrossing, entry_plane, 8 + 16 * REAL);
    MEMBER(MirrorcamCrossing, exit_plane, 8 + 20 * REAL);

    MEMBER(MirrorcamScene, struct_size, 0);
    MEMBER(MirrorcamScene, after_cut, 4);
    MEMBER(MirrorcamScene, eyes, 8);
    MEMBER(MirrorcamScene, mirrors, 8 + 1 * POINTER);
    MEMBER(MirrorcamScene, occluders, 8 + 2 * POINTER);
    MEMBER(MirrorcamScene, outcomes, 8 + 3 * POINTER);
    MEMBER(MirrorcamScene, eye_count, 8 + 4 * POINTER);
    MEMBER(MirrorcamScene, mirror_count, 12 + 4 * POINTER);
    MEMBER(MirrorcamScene, occluder_count, 16 + 4 * POINTER);
    MEMBER(MirrorcamScene, max_passes, 20 + 4 * POINTER);
    MEMBER(MirrorcamScene, max_pixels, 24 + 4 * POINTER);
    MEMBER(MirrorcamScene, max_bounces, 32 + 4 * POINTER);
    MEMBER(MirrorcamScene, atlas_size, 36 + 4 * POINTER);
    MEMBER(MirrorcamScene, min_screen_area, 44 + 4 * POINTER);
    MEMBER(MirrorcamScene, min_resolution_scale, 48 + 4 * POINTER);
    MEMBER(MirrorcamScene, pass_overhead, 52 + 4 * POINTER);
    MEMBER(MirrorcamScene, targets, 56 + 4 * POINTER);
    MEMBER(MirrorcamScene, latch_margin, 60 + 4 * POINTER);

    MEMBER(MirrorcamPlan, struct_size, 0);
    MEMBER(MirrorcamPlan, pass_count, 4);
    MEMBER(MirrorcamPlan, resolution_scale, 8);
    MEMBER(MirrorcamPlan, invalid_occluder, 12);
    MEMBER(MirrorcamPlan, pixels, 16);
    MEMBER(MirrorcamPlan, too_small, 24);
    MEMBER(MirrorcamPlan, over_pass_budget, 32);
    MEMBER(MirrorcamPlan, over_bounce_budget, 40);
    MEMBER(MirrorcamPlan, over_pixel_budget, 48);
    MEMBER(MirrorcamPlan, invalid, 56);

    MEMBER(MirrorcamPass, struct_size, 0);
    MEMBER(MirrorcamPass, parent, 4);
    MEMBER(MirrorcamPass, id, 8);
    MEMBER(MirrorcamPass, viewport, 16);
    MEMBER(MirrorcamPass, layer, 32);
    MEMBER(MirrorcamPass, bounces, 36);
    MEMBER(MirrorcamPass, view_mask, 40);
    MEMBER(MirrorcamPass, redraw, 44);
    MEMBER(MirrorcamPass, weight, 48);
    MEMBER(MirrorcamPass, resolution_scale, 52);
    MEMBER(MirrorcamPass, mirror_count, 56);
    MEMBER(MirrorcamPass, plane_count, 60);
    MEMBER(MirrorcamPass, mirrors, 64);
    MEMBER(MirrorcamPass, planes, 576);
}

/// 90° and square, from 1 to 101. It sees the wall from pixel 255.5 to 766.5, which rounds out to 512 pixels.
static const MirrorcamCamera viewer = {
    .struct_size = sizeof(MirrorcamCamera),
    .world = {[0] = 1, [5] = 1, [10] = 1, [14] = 2, [15] = 1},
    .projection = {[0] = 1, [5] = 1, [10] = -1.01F, [11] = -1, [14] = -1.01F},
    .size = {1022, 1022},
};

static MirrorcamMirror wall(void) {
    MirrorcamMirror mirror;
    EXPECT(mirrorcam_mirror_init(&mirror, sizeof mirror) == MIRRORCAM_OK && mirror.id == MIRRORCAM_NO_ID);
    mirror.size[0] = mirror.size[1] = 2;
    return mirror;
}

static void use_views(void) {
    const float positions[] = {-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0};
    const uint16_t indices[] = {0, 1, 2, 0, 2, 3};
    const MirrorcamMesh mesh = {.struct_size = sizeof mesh,
                                .positions = positions,
                                .indices16 = indices,
                                .position_count = 4,
                                .index_count = 6};
    MirrorcamMirror glass = wall();
    EXPECT(mirrorcam_check_camera(&viewer) == MIRRORCAM_OK);
    EXPECT(mirrorcam_from_mesh(&mesh, &glass) == MIRRORCAM_OK && glass.vertex_count == 4);

    MirrorcamView views[2] = {{.struct_size = sizeof(MirrorcamView)}, {.struct_size = 77}};
    EXPECT(mirrorcam_mirror_view(&viewer, &glass, NULL, views) == MIRRORCAM_OK && views[0].viewport[2] == 512);
    EXPECT(views[0].struct_size == sizeof(MirrorcamView) && views[1].struct_size == 77);
    EXPECT(mirrorcam_is_invalid(mirrorcam_mirror_view(NULL, &glass, NULL, views)));
    EXPECT(strlen(mirrorcam_describe(views[0].outcome)) > 0);

    glass.kind = MIRRORCAM_KIND_PORTAL;
    memcpy(glass.exit_world, viewer.world, sizeof glass.exit_world);
    const MirrorcamReal from[] = {0, 0, 1};
    const MirrorcamReal to[] = {0, 0, -1};
    MirrorcamCrossing crossing = {.struct_size = sizeof crossing};
    EXPECT(mirrorcam_crossing(&glass, from, to, &crossing) == MIRRORCAM_OK && crossing.exit_plane[3] == -2);
    EXPECT(mirrorcam_sphere_crossing(&glass, from, 2, &crossing) == MIRRORCAM_OK);

    glass.world[14] = 1.5F;
    MirrorcamReal corners[MIRRORCAM_MAX_OUTLINE * 3];
    uint32_t count = 0;
    EXPECT(mirrorcam_near_cap(&viewer, &glass, corners, &count) == MIRRORCAM_OK && count == 4);
}

static void use_planner(void) {
    const size_t size = mirrorcam_planner_size(2, 2, 1);
    MirrorcamPlanner* planner = malloc(size);
    EXPECT(mirrorcam_planner_init(planner, size, 2, 2, 1) == MIRRORCAM_OK);

    const MirrorcamCamera eyes[] = {viewer, viewer};
    MirrorcamMirror mirrors[] = {wall(), wall()};
    mirrors[0].world[14] = -4;
    const MirrorcamReal occluder[] = {-2, -2, -1, 2, -2, -1, -2, 2, -1};
    MirrorcamOutcome outcomes[2] = {0};
    MirrorcamScene scene;
    EXPECT(mirrorcam_scene_init(&scene, sizeof scene) == MIRRORCAM_OK && scene.max_passes == 8);
    scene.eyes = eyes;
    scene.mirrors = mirrors;
    scene.occluders = occluder;
    scene.outcomes = outcomes;
    scene.eye_count = scene.mirror_count = 2;
    scene.occluder_count = 1;
    MirrorcamPlan plan = {.struct_size = sizeof plan};
    EXPECT(mirrorcam_plan(planner, &scene, &plan) == MIRRORCAM_OK && plan.pass_count == 1);
    EXPECT(outcomes[0] == MIRRORCAM_OCCLUDED && outcomes[1] == MIRRORCAM_OK);
    EXPECT(mirrorcam_latch(planner, eyes) == MIRRORCAM_OK);

    uint32_t index = MIRRORCAM_NONE;
    EXPECT(mirrorcam_find_pass(planner, MIRRORCAM_NONE, 1, &index) == MIRRORCAM_OK && index == 0);
    MirrorcamPass pass = {.struct_size = sizeof pass};
    MirrorcamView views[2] = {{.struct_size = sizeof(MirrorcamView)}, {.struct_size = sizeof(MirrorcamView)}};
    EXPECT(mirrorcam_get_pass(planner, index, NULL, &pass, views) == MIRRORCAM_OK && pass.view_mask == 3);
    EXPECT(views[1].viewport[2] == 512 && views[1].world[14] == -2);
    free(planner);
}

int main(void) {
    use_constants();
    use_members();
    use_views();
    use_planner();
    printf("The C interface: %d failures\n", failures);
    return failures == 0 ? 0 : 1;
}
