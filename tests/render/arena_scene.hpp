// A map of OpenArena as a scene of the demo: in metres with Y up, and with one plain colour for each texture.
#pragma once

#include "scene/scene.hpp"
#include "support/arena.hpp"

#include <map>

namespace render {

inline const glm::dmat4 scene_from_arena{glm::dmat3(0.03, 0, 0, 0, 0, -0.03, 0, 0.03, 0)};

/// A frame of the map, with unit axes, as one of the scene.
inline glm::mat4 pose_in_scene(const glm::dmat4& world) {
    return glm::scale(scene_from_arena * world, glm::dvec3(1 / 0.03));
}

inline demo::Scene scene_of(const support::Arena& arena) {
    const support::ArenaFile& file = arena.file;
    std::map<std::string, demo::Mesh> by_texture;
    for (std::size_t triangle = 0; triangle < file.textures.size(); ++triangle) {
        const auto at = [&](std::size_t corner) {
            return glm::vec3(scene_from_arena * glm::dvec4(file.positions[file.indices[3 * triangle + corner]], 1));
        };
        const glm::vec3 area = glm::cross(at(2) - at(0), at(1) - at(0));
        if (area == glm::vec3(0)) continue;
        demo::Mesh& mesh = by_texture[file.textures[triangle]];
        for (const glm::vec3& corner : {at(0), at(2), at(1)}) {
            mesh.indices.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
            mesh.vertices.push_back({{corner, 1}, glm::normalize(area)});
        }
    }

    demo::Scene scene;
    support::Random random(3);
    for (const auto& [texture, mesh] : by_texture) {
        const glm::vec3 hue =
            glm::mix(glm::vec3(0.75F, 0.45F, 0.25F), glm::vec3(0.35F, 0.5F, 0.55F), random.uniform_float(0, 1));
        scene.add(mesh, glm::mat4(1), {hue * random.uniform_float(0.3F, 1.1F)});
        scene.opaque.append(mesh);
    }
    // Flush glass would fight its wall for depth.
    for (const support::Pane& pane : arena.glass) {
        scene.add_mirror(demo::Shape::rectangle, pane.outline[2] * 0.06,
                         pose_in_scene(pane.world) * demo::pose({0, 0, 0.02F}), {glm::vec3(0.1F), 0, 0, 0, 0.8F});
    }
    return scene;
}

} // namespace render
