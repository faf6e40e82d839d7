// quick_start.cpp in C99: walks a camera past a wall mirror, and prints what each reflection would cost.
#include <mirrorcam/c/mirrorcam.h>

#include <math.h>
#include <stdio.h>

// An engine has these matrices already. This camera looks at the origin, 60° high, from 0.1 to 100.
static MirrorcamCamera camera_at(float x, float y, float z) {
    const float level = hypotf(x, z);
    const float distance = hypotf(level, y);
    const float rise = y / distance;
    const float focal = sqrtf(3);
    // clang-format off
    const MirrorcamCamera camera = {
        .struct_size = sizeof camera,
        .world = {z / level, 0, -x / level, 0,
                  -rise * x / level, level / distance, -rise * z / level, 0,
                  x / distance, rise, z / distance, 0,
                  x, y, z, 1},
        .projection = {[0] = focal * 9 / 16, [5] = focal, [10] = -100 / 99.9F, [11] = -1, [14] = -10 / 99.9F},
        .size = {1920, 1080},
    };
    // clang-format on
    return camera;
}

static int shows_sphere(const MirrorcamView* view, float x, float y, float z, float radius) {
    for (uint32_t i = 0; i < view->plane_count; ++i) {
        const float* plane = view->planes[i];
        if (plane[0] * x + plane[1] * y + plane[2] * z + plane[3] < -radius) return 0;
    }
    return 1;
}

int main(void) {
    // 1 m wide and 2 m high, at the origin, facing +Z.
    MirrorcamMirror mirror;
    mirrorcam_mirror_init(&mirror, sizeof mirror);
    mirror.size[0] = 1;
    mirror.size[1] = 2;

    for (int step = 0; step <= 8; ++step) {
        const MirrorcamCamera camera = camera_at(1.5F, 0.4F, 6 - (float)step);
        printf("eye z = %+.1f: ", (double)camera.world[14]);

        MirrorcamView view = {.struct_size = sizeof view};
        const MirrorcamOutcome outcome = mirrorcam_mirror_view(&camera, &mirror, NULL, &view);
        if (outcome != MIRRORCAM_OK) {
            puts(mirrorcam_describe(outcome));
            continue;
        }

        // An engine now draws the scene into view.viewport, and then the glass, both with the block view.uniforms.
        const int width = view.viewport[2];
        const int height = view.viewport[3];
        printf("reflected eye z = %+.1f, draws %3d x %4d (%4.1f%% of the screen), the ball is %s\n",
               (double)view.world[14], width, height, 100.0 * width * height / (1920 * 1080),
               shows_sphere(&view, -1, 0, 2, 0.2F) ? "in view" : "culled");
    }
    return 0;
}
