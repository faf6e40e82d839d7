// Draws the manual's picture of a real level. Usage: mirrorcam_render_arena_picture FILE.png
#include "arena_scene.hpp"
#include "renderer/renderer.hpp"
#include "shots.hpp"

#include <cstdio>

namespace mc = mirrorcam;

int main(int argc, char** argv) try {
    if (argc != 2) throw std::runtime_error("Give the name of the PNG to write.");
    const support::Arena arena("oa_dm1");
    demo::Scene scene = render::scene_of(arena);
    for (const demo::Glass& glass : scene.mirrors) {
        const demo::Mesh backing = demo::flat(demo::rectangle_outline(glass.size + 0.14F));
        scene.add(backing, glass.surface.world * demo::pose({0, 0, -0.01F}), {{0.02F, 0.05F, 0.1F}});
    }
    const render::Pose pose{"arena", {-14.9F, 1.5F, -48.9F}, {-10.4F, 1.3F, -46.7F}};
    scene.lighting.ambient_above = {0.4F, 0.4F, 0.45F, 0};
    scene.lighting.ambient_below = {0.15F, 0.13F, 0.12F, 0};
    scene.lighting.haze = {0.1F, 0.11F, 0.14F, 0.02F};
    scene.lighting.lamps[0] = {{pose.eye + glm::vec3(0, 0.8F, 0), 1}, {9, 7.5F, 6, 0}};
    scene.lighting.lamps[1] = {{-6, 2, -48, 1}, {8, 8, 9, 0}};
    scene.lighting.lamps[2] = {{3, 2, -45, 1}, {40, 30, 20, 0}};

    const std::array eye{render::make_shot(pose, render::usual_camera, {1920, 1080}).camera};
    demo::Mirrors mirrors(scene, {});
    const demo::Frame frame = mirrors.frames(eye, {mc::max_plan_passes}).front();
    demo::write_png(demo::shrink(demo::Renderer(scene, {}).draw(frame).picture, 2), argv[1]);
    mirrors.drop_occluders();
    std::printf("%zu passes, or %zu with no occluders\n", frame.mirror_passes.size(),
                mirrors.frames(eye, {mc::max_plan_passes}).front().mirror_passes.size());
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
