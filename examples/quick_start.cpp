// Walks a camera past a wall mirror, and prints what each reflection would cost.
#include <mirrorcam/mirrorcam.hpp>

#include <glm/trigonometric.hpp>

#include <cstdio>

namespace mc = mirrorcam;

int main() {
    // 1 m wide and 2 m high, at the origin, facing +Z.
    const auto mirror = mc::Mirror<float>::rectangle(glm::mat4(1.0F), {1.0F, 2.0F});
    const glm::uvec2 screen(1920, 1080);
    const auto projection = mc::perspective(glm::radians(60.0F), 16.0F / 9.0F, 0.1F, 100.0F);
    if (!projection) return 1;

    for (int step = 0; step <= 8; ++step) {
        const glm::vec3 eye(1.5F, 0.4F, 6.0F - static_cast<float>(step));
        const auto frame = mc::look_at(eye, {0.0F, 0.0F, 0.0F});
        if (!frame) return 1;
        const mc::Camera<float> camera{mc::world_matrix(*frame), *projection, screen};

        std::printf("eye z = %+.1f: ", static_cast<double>(eye.z));
        const auto view = mc::mirror_view(camera, mirror);
        if (!view) {
            std::printf("%s\n", mc::describe(view.outcome()));
            continue;
        }

        // An engine now draws the scene with view->projection * view->view into view->viewport, and then the glass
        // with textureProj(reflection, view->texture_matrix * world_position).
        const mc::PixelRect pixels = view->viewport;
        const bool shows_ball = mc::cull_volume(*view).intersects(mc::Sphere<float>{{-1.0F, 0.0F, 2.0F}, 0.2F});
        std::printf("reflected eye z = %+.1f, draws %3d x %4d (%4.1f%% of the screen), the ball is %s\n",
                    static_cast<double>(view->world[3].z), pixels.width, pixels.height,
                    100.0 * pixels.width * pixels.height / (screen.x * screen.y), shows_ball ? "in view" : "culled");
    }
}
