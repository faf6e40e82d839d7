// What the demo takes from a glTF file. Textures, lights and animations are left out.
#pragma once

#include <glm/glm.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace demo::gltf {

/// The defaults are glTF's.
struct Finish {
    std::string name;
    glm::vec3 color{1};
    float metallic = 1;
    float roughness = 1;
    float glow = 0;
    bool double_sided = false;
    bool is_opaque = true; ///< It has no blending, cut-outs or transmission.
};

/// One primitive of one instance of a node's mesh.
struct Part {
    std::string node_name; ///< If the node has none, that of its nearest ancestor with one.
    std::string mesh_name;
    glm::mat4 world{1};
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;     ///< One for each position, or none.
    std::vector<std::uint32_t> indices; ///< Three for each triangle. None for points and lines.
    Finish finish;
};

struct Viewpoint {
    glm::mat4 world;
    float near_distance;
    float fov = 0;         ///< Vertical, in radians, for a perspective.
    float half_height = 0; ///< For an orthographic camera.
};

struct File {
    std::vector<Part> parts;
    std::optional<Viewpoint> camera; ///< The first in the scene.
};

/// Reads the visible part of the default scene of a .glb or .gltf file. Throws an error that names the file and its
/// fault.
File read_file(const std::string& path);

} // namespace demo::gltf
