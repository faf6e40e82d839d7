#include "props.hpp"

namespace demo {

Scene portals() {
    Scene scene;
    add_walls(scene, {-3, 0, -3}, {3, 3.2F, 4}, teal, plaster);
    scene.add(flat(rectangle_outline({6.2F, 7.2F})), pose({0, 0, 0.5F}, 0, -90), tiles);
    scene.add_dimmer({0, -1, 0}, {9, 1, 9}, 0);

    add_portals(scene, {pose({-0.7F, 1.35F, -2.98F}), pose({2.98F, 1.35F, -1.1F}, -90)}, {1.9F, 2.5F}, 0.04F, 1.5F);
    scene.add_mirror(Shape::rectangle, {3.6F, 2.2F}, pose({-2.97F, 1.2F, -0.9F}, 90), silver);
    add_rim(scene, 0.035F);

    scene.add(lettering("MIRROR", 0.4F, 0.025F), pose({-2.93F, 2.55F, -1.2F}, 90), mustard);
    scene.add(pawn(1.1F), pose({0.9F, -0.002F, -1.7F}), coral);
    scene.add(vase(0.9F), pose({-2.2F, -0.002F, -2.1F}), cobalt);
    add_spiral(scene, {1.9F, 0, -2.5F}, 16);

    scene.lighting.ambient_above = scene.lighting.ambient_below = {0.45F, 0.45F, 0.47F, 0};
    scene.lighting.lamps[0] = {{0, 2.7F, -0.5F, 1}, {7, 6, 4.5F, 0}};
    scene.eye = {-0.3F, 1.5F, 2.4F};
    scene.target = {0, 1.35F, -3};
    scene.bounces = 5;
    return scene;
}

} // namespace demo
