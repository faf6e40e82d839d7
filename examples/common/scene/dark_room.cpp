#include "props.hpp"

#include <glm/gtc/matrix_transform.hpp>

namespace demo {

Scene dark_room() {
    Scene scene;
    add_walls(scene, {-3.5F, 0, -3}, {3.5F, 3.2F, 4}, plaster, plaster);
    scene.add(flat(rectangle_outline({7.2F, 7.2F})), pose({0, 0, 0.5F}, 0, -90), {{0.5F, 0.42F, 0.34F}, 0.2F});
    scene.add_dimmer({0, -1, 0}, {9, 1, 9}, 0);

    // The beam goes from the torch to the mirror, into the orange portal, and out of the blue one to the floor.
    const glm::vec3 torch(-2.1F, 1, 0.6F);
    const glm::vec3 mirror(-1.7F, 1.35F, -2.4F);
    const glm::vec3 entry(3.48F, 1.45F, -1.25F);
    const auto aimed = [](glm::vec3 from, glm::vec3 ahead) {
        return glm::inverse(glm::lookAtRH(from, from + ahead, {0, 1, 0}));
    };
    const glm::mat4 glass = aimed(mirror, glm::normalize(mirror - torch) + glm::normalize(mirror - entry));
    scene.add_mirror(Shape::polygon, {1.1F, 0.85F}, glass, silver, 6);
    add_rim(scene, 0.02F);
    scene.add(tube({{0, 0}, {0, 0.97F}}, 0.02F), pose({mirror.x, 0, mirror.z}), brass);

    add_portals(scene, {pose(entry, -90), pose({0.55F, 3.18F, -1.1F}, 90, 90)}, {1.2F, 1.5F}, 0.03F, 1);

    scene.torch = Torch{aimed(torch, mirror - torch), {75, 62, 40}, 26};
    scene.add(lathe({{0, 0}, {0.03F, 0}, {0.03F, 0}, {0.03F, 0.2F}, {0.06F, 0.29F}, {0.06F, 0.29F}, {0, 0.29F}}),
              scene.torch->world * pose({0, 0, 0.3F}, 0, -90), {{0.9F, 0.6F, 0.2F}, 0.9F, 0.12F});
    scene.add(tube({{0, 0}, {0, 0.96F}}, 0.015F), pose({torch.x - 0.02F, 0, torch.z + 0.18F}), brass);
    scene.add(pawn(0.85F), pose({0.1F, -0.002F, -0.35F}), coral);
    scene.add(vase(1.3F), pose({1.9F, -0.002F, -1.55F}), cobalt);

    scene.lighting.ambient_above = scene.lighting.ambient_below = {0.05F, 0.06F, 0.09F, 0};
    scene.eye = {-0.7F, 1.75F, 3.85F};
    scene.target = {0.35F, 1.4F, -3};
    scene.lens.fov = 48;
    scene.bounces = 3;
    return scene;
}

} // namespace demo
