// level.cpp in C99: a mirror from a mesh, a wall that hides another, and a portal to a third.
#include <mirrorcam/c/mirrorcam.h>

#include <stdio.h>
#include <stdlib.h>

static void require(MirrorcamOutcome outcome) {
    if (outcome == MIRRORCAM_OK) return;
    puts(mirrorcam_describe(outcome));
    exit(1);
}

static void move_to(float world[16], float x, float y, float z) {
    world[12] = x;
    world[13] = y;
    world[14] = z;
}

static MirrorcamMirror rectangle_at(float x, float y, float z, float width, float height) {
    MirrorcamMirror mirror;
    require(mirrorcam_mirror_init(&mirror, sizeof mirror));
    move_to(mirror.world, x, y, z);
    mirror.size[0] = width;
    mirror.size[1] = height;
    return mirror;
}

int main(void) {
    MirrorcamMirror mirrors[] = {
        rectangle_at(-1.2F, 1.5F, 0, 0, 0), // 0: on the wall ahead, with the shape of the mesh below
        rectangle_at(0, 1.5F, -3, 2, 2),    // 1: in the next room
        rectangle_at(1.5F, 1.1F, 0, 1, 2),  // 2: a portal in the wall
        rectangle_at(18, 1.2F, 5, 1, 1),    // 3: turned to face the portal's exit
    };
    mirrors[2].kind = MIRRORCAM_KIND_PORTAL;
    move_to(mirrors[2].exit_world, 20, 1.1F, 0);
    mirrors[3].world[0] = mirrors[3].world[10] = -1;

    const float positions[] = {-0.5F, -1, 0, 0.5F, -1, 0, 0.5F, 1, 0, -0.5F, 1, 0};
    const uint16_t indices[] = {0, 1, 2, 0, 2, 3};
    const MirrorcamMesh mesh = {.struct_size = sizeof mesh,
                                .positions = positions,
                                .indices16 = indices,
                                .position_count = 4,
                                .index_count = 6};
    require(mirrorcam_from_mesh(&mesh, &mirrors[0]));

    // One eye, and room for 4 mirrors and 1 occluder. Keep it from frame to frame.
    const size_t size = mirrorcam_planner_size(1, 4, 1);
    MirrorcamPlanner* planner = malloc(size);
    require(mirrorcam_planner_init(planner, size, 1, 4, 1));

    // 60° high, from 0.1 to 100.
    const MirrorcamCamera camera = {
        .struct_size = sizeof camera,
        .world = {[0] = 1, [5] = 1, [10] = 1, [13] = 1.6F, [14] = 4, [15] = 1},
        .projection = {[0] = 0.9742786F, [5] = 1.7320508F, [10] = -100 / 99.9F, [11] = -1, [14] = -10 / 99.9F},
        .size = {1920, 1080},
    };
    const float walls[] = {-4, 0, 0, 4, 0, 0, -4, 3, 0};
    MirrorcamOutcome outcomes[4] = {0};
    MirrorcamScene scene;
    require(mirrorcam_scene_init(&scene, sizeof scene));
    scene.eyes = &camera;
    scene.eye_count = 1;
    scene.mirrors = mirrors;
    scene.mirror_count = 4;
    scene.occluders = walls;
    scene.occluder_count = 1;
    scene.outcomes = outcomes;
    MirrorcamPlan plan = {.struct_size = sizeof plan};
    require(mirrorcam_plan(planner, &scene, &plan));

    for (uint32_t index = 0; index < plan.pass_count; ++index) {
        MirrorcamPass pass = {.struct_size = sizeof pass};
        MirrorcamView view = {.struct_size = sizeof view};
        require(mirrorcam_get_pass(planner, index, NULL, &pass, &view));
        printf("mirror %u, bounce %d: draw %d x %d in layer %d\n", pass.mirrors[0], pass.bounces, pass.viewport[2],
               pass.viewport[3], pass.layer);
    }
    for (uint32_t mirror = 0; mirror < scene.mirror_count; ++mirror) {
        uint32_t index = MIRRORCAM_NONE;
        require(mirrorcam_find_pass(planner, MIRRORCAM_NONE, mirror, &index));
        if (index != MIRRORCAM_NONE)
            printf("In the main pass, mirror %u samples pass %u.\n", mirror, index);
        else
            printf("In the main pass, mirror %u has none. %s\n", mirror, mirrorcam_describe(outcomes[mirror]));
    }
    free(planner);
    return 0;
}
