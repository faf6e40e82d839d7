// Times frames of the hotel that are planned with and without occluders.
#include "renderer/renderer.hpp"
#include "shots.hpp"

#include <cstdio>

namespace {

using namespace render;

constexpr int poses = 12;

struct Side {
    const char* name;
    demo::Mirrors mirrors;
    double mirror_ms = 0;
    double main_ms = 0;
};

} // namespace

int main() try {
    demo::Scene scene = demo::hotel();
    const demo::Mirrors with_occluders(scene, {});
    scene.walls.clear();
    std::array<Side, 2> sides{{{"with", with_occluders}, {"without", {scene, {}}}}};

    demo::Renderer renderer(scene, {});
    std::printf("device: %s\n", renderer.device_name().c_str());
    support::Random random(6);
    // The sides take turns, so that a busy machine slows them alike. A first, untimed pose compiles the shaders.
    for (int i = 0; i <= poses; ++i) {
        const Pose pose = i == 0 ? Pose{"first", scene.eye, scene.target} : any_hotel_pose("timed", random);
        const Shot shot = make_shot(pose, usual_camera, {1920, 1080});
        for (Side& side : sides) {
            const demo::Rendering drawn = renderer.draw(side.mirrors.frames(std::array{shot.camera}, {}).front());
            if (i == 0) continue;
            side.mirror_ms += drawn.whole_atlas().ms / poses;
            side.main_ms += drawn.main.ms / poses;
        }
    }
    for (const Side& side : sides) {
        std::printf("%s/mirrors: %.3f ms\n%s/frame: %.3f ms\n", side.name, side.mirror_ms, side.name,
                    side.mirror_ms + side.main_ms);
    }
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
