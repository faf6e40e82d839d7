// Writes small glTF files.
#pragma once

#include "support/meshes.hpp"

#include <filesystem>
#include <fstream>
#include <string>

namespace render {

/// Four bytes, the lowest first.
inline std::string word(std::size_t value) {
    return {reinterpret_cast<const char*>(&value), 4};
}

/// Gives the path.
inline std::string write_file(const std::string& name, const std::string& bytes) {
    const std::filesystem::path path = std::filesystem::path(MIRRORCAM_GLTF_DIR) / name;
    std::filesystem::create_directories(path.parent_path());
    std::ofstream(path, std::ios::binary) << bytes;
    return path.string();
}

/// Each member but `bytes` is the inside of a JSON array or object. Material 0 is smooth metal, and 1 is red chalk.
struct GltfWriter {
    std::string bytes;
    std::string views;
    std::string accessors;
    std::string meshes;
    std::string nodes;
    std::string roots = "0";
    std::string materials; ///< From number 3 on, each after a comma.
    std::string more;      ///< Ends in a comma.
    int accessor_count = 0;
    int mesh_count = 0;
    int node_count = 0; ///< Of those from `add_node`.

    /// Gives the index of the new accessor, which is that of its buffer view too.
    template <class Element>
    std::string add(const std::vector<Element>& elements, int component_type, const std::string& type) {
        const std::string comma = accessor_count > 0 ? "," : "";
        const std::string index = std::to_string(accessor_count++);
        const std::size_t length = elements.size() * sizeof(Element);
        views += comma + R"({"buffer":0,"byteOffset":)" + std::to_string(bytes.size()) + R"(,"byteLength":)" +
                 std::to_string(length) + "}";
        accessors += comma + R"({"bufferView":)" + index + R"(,"componentType":)" + std::to_string(component_type) +
                     R"(,"count":)" + std::to_string(elements.size()) + R"(,"type":")" + type + "\"}";
        bytes.append(reinterpret_cast<const char*>(elements.data()), length);
        bytes.resize((bytes.size() + 3) / 4 * 4);
        return index;
    }

    /// `rest` is more members of the primitive, each after a comma. Gives the index of the mesh.
    int add_mesh(const std::string& name, const std::string& positions, int material, const std::string& rest) {
        meshes += std::string(meshes.empty() ? "" : ",") + R"({"name":")" + name +
                  R"(","primitives":[{"attributes":{"POSITION":)" + positions + R"(},"material":)" +
                  std::to_string(material) + rest + "}]}";
        return mesh_count++;
    }

    int add_mesh(const std::string& name, const support::Model& model, int material) {
        const std::string positions = add(model.positions_in<float>(), 5126, "VEC3");
        const std::vector<std::uint16_t> indices(model.indices.begin(), model.indices.end());
        return add_mesh(name, positions, material, R"(,"indices":)" + add(indices, 5123, "SCALAR"));
    }

    /// A root, for a file whose `roots` and `nodes` were empty at first. `rest` is more members of the node.
    void add_node(int mesh, const std::string& rest) {
        const std::string comma = node_count > 0 ? "," : "";
        nodes += comma + R"({"mesh":)" + std::to_string(mesh) + "," + rest + "}";
        roots += comma + std::to_string(node_count++);
    }

    [[nodiscard]] std::string json(const std::string& uri) const {
        return R"({"asset":{"version":"2.0"},)" + more + R"("scenes":[{"nodes":[)" + roots + R"(]}],"nodes":[)" +
               nodes + R"(],"meshes":[)" + meshes + R"(],"accessors":[)" + accessors + R"(],"bufferViews":[)" + views +
               R"(],"buffers":[{)" + uri + R"("byteLength":)" + std::to_string(bytes.size()) +
               R"(}],"materials":[{"name":"silver","pbrMetallicRoughness":{"roughnessFactor":0.02}},)"
               R"({"name":"chalk","pbrMetallicRoughness":{"metallicFactor":0,"baseColorFactor":[0.8,0.1,0.1,1]}},)"
               R"({"name":"foil","doubleSided":true,"pbrMetallicRoughness":{"roughnessFactor":0}})" +
               materials + "]}";
    }

    /// A .glb holds its buffer, and a .gltf has it in a file beside it. Gives the path.
    [[nodiscard]] std::string write(const std::string& name) const {
        if (std::filesystem::path(name).extension() != ".glb") {
            write_file(name + ".bin", bytes);
            return write_file(name, json(R"("uri":")" + name + R"(.bin",)"));
        }
        std::string text = json("");
        text.resize((text.size() + 3) / 4 * 4, ' ');
        return write_file(name, "glTF" + word(2) + word(28 + text.size() + bytes.size()) + word(text.size()) + "JSON" +
                                    text + word(bytes.size()) + "BIN" + '\0' + bytes);
    }
};

} // namespace render
