#include "file.hpp"

#include "accessor.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <filesystem>
#include <numeric>

namespace demo::gltf {
namespace {

tinygltf::Model load_model(const std::string& path) {
    const std::filesystem::path extension = std::filesystem::path(path).extension();
    if (extension != ".glb" && extension != ".gltf") throw std::runtime_error("its name must end in .glb or .gltf");
    if (!std::filesystem::is_regular_file(path)) throw std::runtime_error("there is no such file");
    tinygltf::TinyGLTF loader;
    loader.SetImageLoader([](auto... /*image*/) { return true; }, nullptr);
    tinygltf::Model model;
    std::string error;
    std::string warning;
    const bool loaded = extension == ".glb" ? loader.LoadBinaryFromFile(&model, &error, &warning, path)
                                            : loader.LoadASCIIFromFile(&model, &error, &warning, path);
    for (const std::string& needed : model.extensionsRequired) {
        if (needed.find("_compression") != std::string::npos)
            throw std::runtime_error("its meshes need " + needed + "; export it without compression");
    }
    if (!loaded)
        throw std::runtime_error("it does not load as glTF 2.0: " + error.substr(0, error.find_last_not_of(".\n") + 1));
    return model;
}

glm::dmat4 local_matrix(const tinygltf::Node& node) {
    const auto is_given = [](const std::vector<double>& numbers, std::size_t count) {
        if (!numbers.empty() && numbers.size() != count)
            throw std::runtime_error("a node's transform has the wrong count of numbers");
        return !numbers.empty();
    };
    if (is_given(node.matrix, 16)) return glm::make_mat4(node.matrix.data());
    glm::dmat4 matrix(1);
    if (is_given(node.translation, 3)) matrix = glm::translate(matrix, glm::make_vec3(node.translation.data()));
    // glTF has w last, and GLM first.
    if (const auto& q = node.rotation; is_given(q, 4))
        matrix *= glm::mat4_cast(glm::normalize(glm::dquat(q[3], q[0], q[1], q[2])));
    return is_given(node.scale, 3) ? glm::scale(matrix, glm::make_vec3(node.scale.data())) : matrix;
}

Finish finish_of(const tinygltf::Model& model, int index) {
    if (index < 0) return {};
    const tinygltf::Material& material = item_of(model.materials, index, "material");
    const tinygltf::PbrMetallicRoughness& pbr = material.pbrMetallicRoughness;
    const auto& glow = material.emissiveFactor;
    return {material.name,
            pbr.baseColorFactor.size() == 4 ? glm::vec3(glm::make_vec3(pbr.baseColorFactor.data())) : glm::vec3(1),
            static_cast<float>(pbr.metallicFactor),
            static_cast<float>(pbr.roughnessFactor),
            material.emissiveTexture.index < 0 ? static_cast<float>(std::accumulate(glow.begin(), glow.end(), 0.0)) : 0,
            material.doubleSided,
            material.alphaMode == "OPAQUE" && material.extensions.count("KHR_materials_transmission") == 0};
}

std::vector<std::uint32_t> triangles_of(const std::vector<std::uint32_t>& order, int mode) {
    std::vector<std::uint32_t> indices;
    for (std::size_t last = 2; last < order.size(); ++last) {
        if (mode == TINYGLTF_MODE_TRIANGLES && last % 3 == 2)
            indices.insert(indices.end(), {order[last - 2], order[last - 1], order[last]});
        if (mode == TINYGLTF_MODE_TRIANGLE_FAN) indices.insert(indices.end(), {order[0], order[last - 1], order[last]});
        if (mode == TINYGLTF_MODE_TRIANGLE_STRIP)
            indices.insert(indices.end(), {order[last - 2 + last % 2], order[last - 1 - last % 2], order[last]});
    }
    return indices;
}

void read_primitive(const tinygltf::Model& model, const tinygltf::Primitive& primitive, Part& part) {
    part.finish = finish_of(model, primitive.material);
    const auto& attributes = primitive.attributes;
    if (attributes.count("POSITION") == 0) return;
    part.positions = read_vectors(model, attributes.at("POSITION"));
    if (attributes.count("NORMAL") > 0) part.normals = read_vectors(model, attributes.at("NORMAL"));
    if (part.normals.size() != part.positions.size()) part.normals.clear();

    std::vector<std::uint32_t> order(primitive.indices < 0 ? part.positions.size() : 0);
    std::iota(order.begin(), order.end(), 0U);
    if (primitive.indices >= 0) {
        for (const double index : read_accessor(model, primitive.indices, TINYGLTF_TYPE_SCALAR))
            order.push_back(index_below(index, part.positions.size()));
    }
    part.indices = triangles_of(order, primitive.mode);
}

Viewpoint viewpoint_of(const tinygltf::Camera& camera, const glm::mat4& world) {
    if (camera.type == "orthographic")
        return {world, static_cast<float>(camera.orthographic.znear), 0, static_cast<float>(camera.orthographic.ymag)};
    if (camera.perspective.yfov <= 0 || camera.perspective.yfov >= glm::pi<double>())
        throw std::runtime_error("its camera's yfov must be in radians, between 0 and pi");
    return {world, static_cast<float>(camera.perspective.znear), static_cast<float>(camera.perspective.yfov)};
}

File file_of(const tinygltf::Model& model) {
    struct Visit {
        int node;
        glm::dmat4 parent;
    };
    if (model.scenes.empty()) throw std::runtime_error("it has no scene");
    std::vector<Visit> visits;
    for (const int root : item_of(model.scenes, std::max(0, model.defaultScene), "scene").nodes)
        visits.push_back({root, glm::dmat4(1)});
    File file;
    for (std::size_t next = 0; next < visits.size(); ++next) {
        const tinygltf::Node& node = item_of(model.nodes, visits[next].node, "node");
        if (next >= model.nodes.size()) throw std::runtime_error("its nodes do not form a tree");
        const glm::dmat4 world = visits[next].parent * local_matrix(node);
        for (const int child : node.children) visits.push_back({child, world});
        if (node.camera >= 0 && !file.camera)
            file.camera = viewpoint_of(item_of(model.cameras, node.camera, "camera"), world);
        if (node.mesh < 0) continue;
        const tinygltf::Mesh& mesh = item_of(model.meshes, node.mesh, "mesh");
        for (const tinygltf::Primitive& primitive : mesh.primitives) {
            file.parts.push_back({node.name,
                                  mesh.name.empty() ? "mesh " + std::to_string(node.mesh) : mesh.name,
                                  world,
                                  {},
                                  {},
                                  {},
                                  {}});
            read_primitive(model, primitive, file.parts.back());
        }
    }
    return file;
}

} // namespace

File read_file(const std::string& path) try { return file_of(load_model(path)); } catch (const std::exception& error) {
    throw std::runtime_error("Cannot use " + path + ": " + error.what() + ".");
}

} // namespace demo::gltf
