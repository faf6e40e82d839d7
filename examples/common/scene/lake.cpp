#include "props.hpp"

#include <cmath>

namespace demo {

Scene lake() {
    Scene scene;
    scene.add_mirror(Shape::unbounded, {0, 0}, pose({0, 0, 0}, 0, -90), {{0.01F, 0.06F, 0.08F}, 0, 0, 0, 0.3F, 0.03F});
    scene.add_mirror(Shape::ellipse, {4.4F, 4.4F}, pose({4.6F, 1.7F, -7}, -52), silver);
    add_rim(scene, 0.09F);

    // Everything runs on below the surface, where the reflection must not show it.
    scene.add(lettering("MIRROR", 1.5F, 0.13F, 16), pose({-4.2F, 0.45F, -9}, 22), coral);
    scene.add(box({8.6F, 2, 1}, 0.05F), pose({-4.2F, -0.65F, -9}, 22), ivory);
    scene.add(pawn(2.6F), pose({0.3F, -0.4F, -4}), cobalt);
    scene.add(sphere(0.6F, 48), pose({-2.4F, 0.15F, -1.5F}), mustard);

    const std::size_t post = scene.add(box({0.4F, 7, 0.4F}, 0.04F));
    for (int i = 0; i < 16; ++i) {
        const auto n = static_cast<float>(i);
        scene.objects.push_back({post, pose({2 + 4 * std::sin(n * 0.45F), 0, -16 - 6 * n}, 17 * n), ivory});
    }
    for (const glm::vec3 peak : {glm::vec3(-130, 30, -300), {-210, 44, -330}, {190, 24, -380}}) {
        scene.add(lathe({{3 * peak.y, -3}, {peak.y, 0.55F * peak.y}, {0, peak.y}}, 7), pose({peak.x, 0, peak.z}), teal);
    }

    scene.set_sun({-0.7F, 0.4F, 0.6F}, {2.2F, 1.7F, 1.2F}, {0, 0, -7}, 14);
    scene.lighting.ambient_above = {0.35F, 0.45F, 0.65F, 0};
    scene.lighting.ambient_below = {0.2F, 0.25F, 0.3F, 0};
    scene.lighting.zenith = {0.08F, 0.25F, 0.8F, 0};
    scene.lighting.haze = {1.5F, 1.15F, 0.95F, 0.0012F};
    scene.eye = {0, 1.7F, 5};
    scene.target = {0, 0.9F, -8};
    return scene;
}

} // namespace demo
