// A demo's scene as JSON, which pages/scenes.js builds again in three.js.
#pragma once

#include "scene/scene.hpp"

#include <sstream>
#include <string>

namespace render {

inline std::string json_of(double number) {
    std::ostringstream text;
    text.precision(9);
    text << number;
    return text.str();
}

template <class Range, class Write>
std::string json_array(const Range& items, Write write) {
    std::string text;
    for (const auto& item : items) text += (text.empty() ? "" : ",") + write(item);
    return "[" + text + "]";
}

inline std::string json_of(const float* numbers, std::size_t count) {
    return json_array(std::vector<float>(numbers, numbers + count), [](float each) { return json_of(each); });
}

inline std::string json_of(const glm::mat4& matrix) {
    return json_of(&matrix[0].x, 16);
}

inline std::string json_of(const demo::Mesh& mesh) {
    return R"({"positions":)" + json_array(mesh.vertices, [](auto& each) { return json_of(&each.position.x, 3); }) +
           R"(,"normals":)" + json_array(mesh.vertices, [](auto& each) { return json_of(&each.normal.x, 3); }) +
           R"(,"indices":)" + json_array(mesh.indices, [](std::uint32_t each) { return std::to_string(each); }) + "}";
}

inline std::string json_of(const demo::Object& object) {
    return R"({"mesh":)" + std::to_string(object.mesh) + R"(,"world":)" + json_of(object.world) + R"(,"color":)" +
           json_of(&object.material.color.x, 3) + "}";
}

inline std::string json_of(const demo::Glass& glass) {
    return R"({"surface":)" + json_of(glass.surface) + R"(,"twoSided":)" +
           (glass.sides == demo::Sides::both ? "true" : "false") +
           (glass.optics == demo::Optics::portal ? R"(,"exit":)" + json_of(glass.exit) : "") +
           (glass.optics == demo::Optics::convex ? R"(,"radius":)" + json_of(glass.radius) : "") + "}";
}

inline std::string json_of(const demo::Scene& scene) {
    const auto write = [](const auto& each) { return json_of(each); };
    return R"({"meshes":)" + json_array(scene.meshes, write) + R"(,"objects":)" + json_array(scene.objects, write) +
           R"(,"mirrors":)" + json_array(scene.mirrors, write) + R"(,"eye":)" + json_of(&scene.eye.x, 3) +
           R"(,"target":)" + json_of(&scene.target.x, 3) + "}";
}

} // namespace render
