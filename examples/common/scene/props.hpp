// Materials and objects that several scenes share.
#pragma once

#include "scene.hpp"

namespace demo {

inline const Material plaster{{0.80F, 0.74F, 0.66F}, 0};
inline const Material terracotta{{0.62F, 0.27F, 0.16F}, 0};
inline const Material ivory{{0.86F, 0.82F, 0.74F}, 0.6F};
inline const Material brass{{0.72F, 0.44F, 0.13F}, 0.9F};
inline const Material teal{{0.025F, 0.15F, 0.17F}, 0.1F};
inline const Material coral{{0.80F, 0.13F, 0.06F}, 0.9F};
inline const Material cobalt{{0.04F, 0.14F, 0.55F}, 0.9F};
inline const Material mustard{{0.85F, 0.52F, 0.06F}, 0.6F};
inline const Material neon{{1, 0.42F, 0.2F}, 0, 3.2F};
inline const Material tiles{{0.78F, 0.74F, 0.68F}, 0.4F, 0, 0.6F};
inline const Material silver{{0.12F, 0.22F, 0.26F}, 0, 0, 0, 0.84F};

/// A chess pawn of the given height.
inline Mesh pawn(float height, std::uint32_t sides = 40) {
    std::vector<glm::vec2> profile{{0, 0},          {0.27F, 0},     {0.27F, 0},      {0.285F, 0.04F}, {0.27F, 0.085F},
                                   {0.21F, 0.12F},  {0.21F, 0.12F}, {0.215F, 0.16F}, {0.15F, 0.23F},  {0.11F, 0.34F},
                                   {0.085F, 0.48F}, {0.08F, 0.6F},  {0.08F, 0.6F},   {0.16F, 0.615F}, {0.175F, 0.635F},
                                   {0.16F, 0.655F}, {0, 0.7F}};
    for (glm::vec2& point : profile) point *= height;
    Mesh mesh = lathe(profile, sides);
    mesh.append(sphere(0.165F * height, sides), pose({0, 0.835F * height, 0}));
    return mesh;
}

inline Mesh vase(float height, std::uint32_t sides = 32) {
    std::vector<glm::vec2> profile{{0, 0},         {0.14F, 0},      {0.14F, 0},     {0.23F, 0.12F},
                                   {0.28F, 0.26F}, {0.285F, 0.38F}, {0.24F, 0.52F}, {0.14F, 0.66F},
                                   {0.08F, 0.78F}, {0.075F, 0.9F},  {0.11F, 1},     {0, 0.97F}};
    for (glm::vec2& point : profile) point *= height;
    return lathe(profile, sides);
}

/// Steps that wind to the left as they climb, and to the right in a mirror.
inline void add_spiral(Scene& scene, glm::vec3 foot, int steps) {
    constexpr float rise = 0.085F;
    const float height = rise * static_cast<float>(steps + 1);
    scene.add(tube({{0, 0}, {0, height}}, 0.022F), pose(foot), brass);
    const std::size_t step = scene.add(box({0.42F, 0.045F, 0.13F}, 0.012F));
    for (int i = 0; i < steps; ++i) {
        const auto n = static_cast<float>(i);
        const glm::vec3 color = glm::mix(mustard.color, coral.color, n / static_cast<float>(steps - 1));
        const glm::mat4 world = pose(foot + glm::vec3(0, rise * (n + 0.6F), 0), 24 * n) * pose({0.16F, 0, 0});
        scene.objects.push_back({step, world, {color, 0.6F}});
    }
}

/// A rim round the mirror that was added last.
inline void add_rim(Scene& scene, float radius, const Material& material = brass) {
    std::vector<glm::vec2> path = scene.mirrors.back().outline;
    path.push_back(path.front());
    scene.add(tube(path, radius), scene.mirrors.back().surface.world, material);
    scene.objects.back().is_trim = true;
}

/// Two oval portals that lead to each other, with an orange rim and a blue one.
inline void add_portals(Scene& scene, const std::array<glm::mat4, 2>& places, glm::vec2 size, float rim, float glow) {
    const std::array colors{glm::vec3(1, 0.25F, 0.02F), glm::vec3(0.03F, 0.3F, 1)};
    for (std::size_t i = 0; i < places.size(); ++i) {
        scene.add_mirror(Shape::ellipse, size, places.at(i), {{0.1F, 0.1F, 0.1F}, 0, 0, 0, 1});
        scene.mirrors.back().optics = Optics::portal;
        scene.mirrors.back().exit = places.at(1 - i);
        add_rim(scene, rim, {colors.at(i), 0, glow});
    }
}

/// Four walls and a ceiling round the space between two corners.
inline void add_walls(Scene& scene, glm::vec3 low, glm::vec3 high, const Material& sides, const Material& ends) {
    // Each kind overhangs by its own amount, so that no two faces share a plane and fight over a pixel.
    scene.add_block(low - 0.17F, {low.x, high.y + 0.17F, high.z + 0.17F}, sides);
    scene.add_block({high.x, low.y - 0.17F, low.z - 0.17F}, high + 0.17F, sides);
    scene.add_block(low - 0.14F, {high.x + 0.14F, high.y + 0.14F, low.z}, ends);
    scene.add_block({low.x - 0.14F, low.y - 0.14F, high.z}, high + 0.14F, ends);
    scene.add_block({low.x - 0.11F, high.y, low.z - 0.11F}, high + 0.11F, plaster);
}

} // namespace demo
