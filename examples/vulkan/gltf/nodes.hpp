// Where a glTF file puts its nodes, their instances and their joints.
#pragma once

#include "accessor.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

namespace demo::gltf {

inline glm::dmat4 matrix_of(const glm::dvec3& translation, const glm::dvec4& rotation, const glm::dvec3& scale) {
    // glTF has w last, and GLM first.
    const glm::dquat turn = glm::normalize(glm::dquat(rotation.w, rotation.x, rotation.y, rotation.z));
    return glm::scale(glm::translate(glm::dmat4(1), translation) * glm::mat4_cast(turn), scale);
}

inline glm::dmat4 local_matrix(const Json& node) {
    return numbers(node, "matrix",
                   matrix_of(numbers(node, "translation", glm::dvec3(0)),
                             numbers(node, "rotation", glm::dvec4(0, 0, 0, 1)), numbers(node, "scale", glm::dvec3(1))));
}

/// A node, with what it inherits.
struct PlacedNode {
    std::uint64_t index = 0;
    glm::dmat4 world{1};
    bool is_visible = true;
    std::string name;
};

/// The roots and all that is under them, breadth first.
inline std::vector<PlacedNode> place_nodes(const Document& document, const Json& roots) {
    const std::size_t node_count = member(document.root(), "nodes").size();
    std::vector<PlacedNode> placed;
    // A parent is then never moved while its children are added.
    placed.reserve(node_count);
    const auto add = [&](const Json& indices, const PlacedNode& parent) {
        for (const Json& index : indices) {
            const Json& node = document.item("nodes", whole(index));
            if (placed.size() == node_count) throw std::runtime_error("its nodes do not form a tree");
            const std::string name = node.value("name", "");
            placed.push_back({whole(index), parent.world * local_matrix(node),
                              parent.is_visible && extension(node, "KHR_node_visibility").value("visible", true),
                              name.empty() ? parent.name : name});
        }
    };
    add(roots, {});
    std::size_t next = 0;
    while (next < placed.size()) {
        const PlacedNode& parent = placed[next++];
        add(member(document.item("nodes", parent.index), "children"), parent);
    }
    return placed;
}

/// The matrices of EXT_mesh_gpu_instancing, in the node's space. A node without it has one, the identity.
inline std::vector<glm::dmat4> instances_of(Document& document, const Json& node) {
    const Json& attributes = member(extension(node, "EXT_mesh_gpu_instancing"), "attributes");
    const std::uint64_t count =
        attributes.empty() ? 1 : whole(document.item("accessors", whole(attributes.front())).at("count"));
    if (count > most_elements / 4) throw std::runtime_error("a node has too many instances");
    const auto read = [&](const char* name, const char* type, const glm::dvec4& otherwise) {
        Elements elements =
            attributes.contains(name) ? read_accessor(document, attributes.at(name), type) : Elements(count, otherwise);
        if (elements.size() != count) throw std::runtime_error("the instances of a node have differing counts");
        return elements;
    };
    const Elements translations = read("TRANSLATION", "VEC3", glm::dvec4(0));
    const Elements rotations = read("ROTATION", "VEC4", {0, 0, 0, 1});
    const Elements scales = read("SCALE", "VEC3", glm::dvec4(1));
    std::vector<glm::dmat4> matrices(count);
    for (std::size_t i = 0; i < count; ++i) matrices[i] = matrix_of(translations[i], rotations[i], scales[i]);
    return matrices;
}

/// For each joint of the node's skin, the matrix from the mesh's space to the world.
inline std::vector<glm::dmat4> joints_of(Document& document, const Json& node, const std::vector<PlacedNode>& scene) {
    if (!node.contains("skin")) return {};
    std::map<std::uint64_t, glm::dmat4> worlds;
    for (const PlacedNode& placed : scene) worlds[placed.index] = placed.world;
    const Json& skin = document.item("skins", whole(node.at("skin")));
    std::vector<glm::dmat4> joints;
    for (const Json& joint : skin.at("joints")) {
        if (worlds.count(whole(joint)) == 0) throw std::runtime_error("a skin has a joint that is not in the scene");
        joints.push_back(worlds.at(whole(joint)));
    }
    if (!skin.contains("inverseBindMatrices")) return joints;
    const Elements columns = read_accessor(document, skin.at("inverseBindMatrices"), "MAT4");
    if (columns.size() < 4 * joints.size()) throw std::runtime_error("a skin has too few inverse bind matrices");
    for (std::size_t i = 0; i < joints.size(); ++i)
        joints[i] *= glm::dmat4(columns[4 * i], columns[4 * i + 1], columns[4 * i + 2], columns[4 * i + 3]);
    return joints;
}

} // namespace demo::gltf
