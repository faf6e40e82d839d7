#include "props.hpp"

namespace demo {

Scene pool() {
    Scene scene;
    scene.add_mirror(Shape::rectangle, {6.04F, 6.04F}, pose({0, 0, 0}, 0, -90),
                     {{0.1F, 0.45F, 0.6F}, 0, 0, 0, 0.12F, 0.014F}, 0, Sides::both);
    scene.mirrors.back().optics = Optics::clear;

    // Each block overhangs by its own amount, so that no two faces share a plane and fight over a pixel.
    scene.add_block({-7, -1.5F, -7}, {7, 0.16F, -3}, ivory);
    scene.add_block({-7, -1.5F, 3}, {7, 0.16F, 7}, ivory);
    scene.add_block({-6.9F, -1.4F, -3.1F}, {-3, 0.15F, 3.1F}, ivory);
    scene.add_block({3, -1.4F, -3.1F}, {6.9F, 0.15F, 3.1F}, ivory);
    for (const float turn : {0.0F, 90.0F, 180.0F, 270.0F})
        scene.add(box({13.3F, 2.5F, 0.3F}, 0.03F), pose({0, 0, 0}, turn) * pose({0.14F, 1.3F, -6.65F}),
                  Material{{0.2F, 0.42F, 0.42F}, 0});
    scene.add(flat(rectangle_outline({6.2F, 6.2F})), pose({0, -1.2F, 0}, 0, -90), tiles);

    scene.add(lettering("MIRROR", 0.9F, 0.07F, 16), pose({-0.3F, 0.25F, -3.4F}), coral);
    scene.add(pawn(2.3F), pose({1.6F, -1.202F, -1.2F}), cobalt);
    scene.add(sphere(0.4F, 48), pose({-1.7F, 0.1F, -0.6F}), mustard);
    scene.add(torus(0.4F, 0.11F), pose({-0.4F, -1.1F, -0.9F}), coral);
    add_spiral(scene, {0.3F, -1.2F, 0.3F}, 9);

    scene.set_sun({-0.5F, 0.8F, 0.45F}, {1.5F, 1.35F, 1.1F}, {0, 0, 0}, 10);
    scene.lighting.ambient_above = {0.35F, 0.45F, 0.6F, 0};
    scene.lighting.ambient_below = {0.2F, 0.25F, 0.3F, 0};
    scene.lighting.water = {0.02F, 0.25F, 0.38F, 0.22F};
    scene.eye = {0, 1.8F, 4.2F};
    scene.target = {0, -0.2F, -1};
    return scene;
}

} // namespace demo
