#include "props.hpp"

#include <glm/gtc/matrix_transform.hpp>

namespace demo {
namespace {

const Material rubber{{0.02F, 0.02F, 0.022F}, 0.2F};

/// Turned so that the scene's eye sees along `view` in it. A radius of 0 is flat.
void add_car_mirror(Scene& scene, glm::vec3 place, glm::vec3 view, glm::vec2 size, float radius) {
    const glm::vec3 normal = glm::normalize(scene.eye - place) + glm::normalize(view);
    const glm::mat4 world = glm::inverse(glm::lookAtRH(place, place - normal, {0, 1, 0}));
    scene.add_mirror(Shape::rectangle, size, world, silver);
    scene.mirrors.back().optics = radius > 0 ? Optics::convex : Optics::flat;
    scene.mirrors.back().radius = radius;
    scene.add(box({size + 0.014F, 0.03F}, 0.007F), world * pose({0, 0, -0.017F}), rubber);
}

/// Heading along -Z.
void add_other_car(Scene& scene, glm::vec3 place, const Material& paint) {
    const glm::mat4 world = pose(place);
    scene.add(box({1.8F, 0.6F, 4.2F}, 0.15F), world * pose({0, 0.55F, 0}), paint);
    scene.add(box({1.55F, 0.6F, 2.1F}, 0.2F), world * pose({0, 1.1F, 0.3F}), teal);
    for (const float side : {-0.65F, 0.65F}) {
        scene.add(sphere(0.12F), world * pose({side, 0.62F, -2.05F}), {{1, 0.9F, 0.7F}, 0, 4});
        for (const float end : {-1.3F, 1.3F})
            scene.add(box({0.25F, 0.6F, 0.6F}, 0.12F), world * pose({side * 1.25F, 0.29F, end}), rubber);
    }
}

} // namespace

Scene car() {
    Scene scene;
    // The driver sits on the left, and looks across at the far wing mirror.
    scene.eye = {-0.37F, 1.18F, 0.3F};
    scene.target = {0.63F, 1.21F, -0.3F};
    scene.lens.fov = 36;
    add_car_mirror(scene, {0, 1.3F, -0.1F}, {0, -0.03F, 1}, {0.24F, 0.065F}, 0);
    add_car_mirror(scene, {-0.98F, 1.02F, -0.06F}, {-0.21F, -0.02F, 1}, {0.18F, 0.12F}, 1.4F);
    add_car_mirror(scene, {0.98F, 1.02F, -0.06F}, {0.16F, -0.02F, 1}, {0.18F, 0.12F}, 1.2F);
    scene.add(box({1.7F, 0.62F, 4.3F}, 0.1F), pose({0, 0.6F, 0}), coral);
    scene.add(box({1.5F, 0.14F, 0.35F}, 0.05F), pose({0, 0.9F, -0.42F}), rubber);
    scene.add(box({1.44F, 0.02F, 1.3F}), pose({0, 0.905F, 0.4F}), teal);
    scene.add(torus(0.17F, 0.018F), pose({-0.37F, 0.92F, -0.15F}, 0, 70), rubber);
    // The windscreen's frame, and the mirrors' stalks.
    scene.add(tube({{-0.8F, 0}, {-0.66F, 0.55F}, {0.66F, 0.55F}, {0.8F, 0}}, 0.018F), pose({0, 0.9F, -0.42F}, 0, 30),
              rubber);
    scene.add(box({0.02F, 0.07F, 0.02F}), pose({0, 1.35F, -0.14F}), rubber);
    for (const float side : {-1.0F, 1.0F})
        scene.add(tube({{0.78F * side, 0.89F}, {0.93F * side, 0.91F}, {0.99F * side, 0.955F}}, 0.012F),
                  pose({0, 0, -0.08F}), rubber);

    scene.add(flat(rectangle_outline({400, 400})), pose({0, -0.02F, 0}, 0, -90), {{0.12F, 0.25F, 0.08F}, 0});
    scene.add(flat(rectangle_outline({11, 400})), pose({0, 0, 0}, 0, -90), {{0.09F, 0.09F, 0.1F}, 0});
    const std::size_t dash = scene.add(box({0.14F, 0.02F, 2.5F}));
    const std::size_t tree = scene.add(lathe({{0.2F, 0}, {0.2F, 1}, {1.3F, 1}, {0, 5.5F}}, 12));
    for (int i = -14; i < 14; ++i) {
        for (const float side : {-1.0F, 1.0F}) {
            scene.objects.push_back({dash, pose({1.8F * side, 0, 7 * static_cast<float>(i)}), ivory});
            scene.objects.push_back(
                {tree, pose({8 * side, -0.05F, 9 * static_cast<float>(i) + 2 * side}), {{0.04F, 0.2F, 0.08F}, 0}});
        }
    }
    add_other_car(scene, {-3.5F, 0, 7}, cobalt);
    add_other_car(scene, {0.3F, 0, 18}, ivory);
    add_other_car(scene, {3.5F, 0, 11}, mustard);

    scene.set_sun({0.4F, 0.7F, -0.5F}, {1.7F, 1.5F, 1.2F}, {0, 0, 6}, 22);
    scene.lighting.ambient_above = {0.45F, 0.52F, 0.68F, 0};
    scene.lighting.ambient_below = {0.25F, 0.25F, 0.25F, 0};
    scene.lighting.haze.w = 0.003F;
    return scene;
}

} // namespace demo
