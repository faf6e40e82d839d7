// The shadow map of a scene's sun, which both renderers draw.
#pragma once

#include "frame.hpp"
#include "scene/scene.hpp"

#include <numeric>

namespace demo {

inline constexpr int sun_map_size = 2048;

/// Its depths are in [0, 1]. Every object casts a shadow, unless the scene has no sun.
inline ShadowPass sun_pass(const Scene& scene) {
    ShadowPass pass{scene.lighting.shadow_from_world, {0, 0, sun_map_size, sun_map_size}, {}};
    if (scene.lighting.sun != glm::vec4(0)) pass.instances.resize(scene.objects.size());
    std::iota(pass.instances.begin(), pass.instances.end(), 0);
    return pass;
}

} // namespace demo
