// level.cpp in C99: a mirror from a mesh, a wall that hides another, and a portal to a third.
#include <mirrorcam/c/mirrorcam.h>

#include <stdio.h>
#include <stdlib.h>

#define AT(x, y, z) {[0] = 1, [5] = 1, [10] = 1, [12] = (x), (y), (z), 1}

static void require(MirrorcamOutcome outcome) {
    if (outcome == MIRRORCAM_OK) return;
    puts(mirrorcam_describe(outcome));
    exit(1);
}

int main(void) {
    MirrorcamMirror mirrors[] = {
        {.struct_size = sizeof *mirrors, .world = AT(-1.2F, 1.5F, 0)},
        {.struct_size = sizeof *mirrors, .world = AT(0, 1.5F, -3), .size = {2, 2}},
        {.struct_size = sizeof *mirrors,
         .world = AT(1.5F, 1.1F, 0),
         .size = {1, 2},
         .exit_world = AT(20, 1.1F, 0),
         .kind = MIRRORCAM_KIND_PORTAL},
        {.struct_size = sizeof *mirrors,
         .world = {[0] = -1, [5] = 1, [10] = -1, [12] = 18, 1.2F, 5, 1},
         .size = {1, 1}},
    };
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
        .world = AT(0, 1.6F, 4),
        .projection = {[0] = 0.9742786F, [5] = 1.7320508F, [10] = -100 / 99.9F, [11] = -1, [14] = -10 / 99.9F},
        .size = {1920, 1080},
    };
    const float walls[] = {-4, 0, 0, 4, 0, 0, -4, 3, 0};
    MirrorcamOutcome outcomes[4] = {0};
    const MirrorcamScene scene = {.struct_size = sizeof scene,
                                  .eyes = &camera,
                                  .mirrors = mirrors,
                                  .occluders = walls,
                                  .outcomes = outcomes,
                                  .eye_count = 1,
                                  .mirror_count = 4,
                                  .occluder_count = 1};
    MirrorcamPlan plan = {.struct_size = sizeof plan};
    require(mirrorcam_plan(planner, &scene, &plan));

    for (uint32_t index = 0; index < plan.pass_count; ++index) {
        MirrorcamPass pass = {.struct_size = sizeof pass};
        MirrorcamView view = {.struct_size = sizeof view};
        require(mirrorcam_get_pass(planner, index, &pass, &view));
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
