#include "file.hpp"

#include "nodes.hpp"
#include "primitive.hpp"

namespace demo::gltf {
namespace {

Finish finish_of(const Json& material) {
    const Json& pbr = member(material, "pbrMetallicRoughness");
    const glm::vec3 glow = numbers(material, "emissiveFactor", glm::dvec3(0));
    const Json& extensions = member(material, "extensions");
    Finish finish{material.value("name", ""),
                  numbers(pbr, "baseColorFactor", glm::dvec4(1)),
                  pbr.value("metallicFactor", 1.0F),
                  pbr.value("roughnessFactor", 1.0F),
                  material.contains("emissiveTexture") ? 0 : glow.r + glow.g + glow.b,
                  material.value("doubleSided", false),
                  material.value("alphaMode", "OPAQUE") == "OPAQUE" &&
                      !extensions.contains("KHR_materials_transmission")};
    if (!extensions.contains("KHR_materials_pbrSpecularGlossiness")) return finish;

    // In this older model, a metal is a material with a strong specular colour. Beside a texture, the factors are only
    // upper bounds.
    const Json& older = extensions.at("KHR_materials_pbrSpecularGlossiness");
    const bool is_textured = older.contains("specularGlossinessTexture");
    const glm::vec3 specular = numbers(older, "specularFactor", glm::dvec3(1));
    finish.color = numbers(older, "diffuseFactor", glm::dvec4(1));
    finish.metallic = !is_textured && std::max({specular.r, specular.g, specular.b}) > 0.5F ? 1 : 0;
    finish.roughness = is_textured ? 1 : 1 - older.value("glossinessFactor", 1.0F);
    return finish;
}

Viewpoint viewpoint_of(const Json& camera, const glm::mat4& world) {
    if (camera.value("type", "") == "orthographic") {
        const Json& lens = camera.at("orthographic");
        return {world, lens.at("znear").get<float>(), 0, lens.at("ymag").get<float>()};
    }
    const Json& lens = camera.at("perspective");
    const auto fov = lens.at("yfov").get<float>();
    if (fov <= 0 || fov >= glm::pi<float>())
        throw std::runtime_error("its camera's yfov must be in radians, between 0 and pi");
    return {world, lens.at("znear").get<float>(), fov};
}

/// Instances let a small file ask for more than any memory holds, so the list has limits.
struct PartList {
    std::vector<Part> parts;
    std::uint64_t triangles = 0;
    std::uint64_t vertices = 0;

    void add(Part part, const glm::dmat4& world_from_mesh) {
        triangles += part.indices.size() / 3;
        vertices += part.positions.size();
        if (parts.size() == 1'000'000 || triangles > 10'000'000 || vertices > 100'000'000)
            throw std::runtime_error("it has over a million parts, 10 million triangles or 100 million vertices");
        part.world = world_from_mesh * glm::dmat4(part.world);
        parts.push_back(std::move(part));
    }
};

void add_mesh(Document& document, const PlacedNode& placed, const std::vector<PlacedNode>& scene, PartList& list) {
    const Json& node = document.item("nodes", placed.index);
    const Json& mesh = document.item("meshes", whole(node.at("mesh")));
    const Json& weights = member(node.contains("weights") ? node : mesh, "weights");
    const std::vector<glm::dmat4> instances = instances_of(document, node);
    const std::vector<glm::dmat4> joints = joints_of(document, node, scene);
    for (const Json& json : mesh.at("primitives")) {
        const Primitive primitive(document, json);
        Part part = geometry_of(primitive, weights);
        part.node_name = placed.name;
        part.mesh_name = mesh.value("name", "");
        if (part.mesh_name.empty()) part.mesh_name = "mesh " + node.at("mesh").dump();
        if (json.contains("material")) part.finish = finish_of(document.item("materials", whole(json.at("material"))));
        // A skin takes the place of the node's own matrix.
        if (!joints.empty() && member(json, "attributes").contains("JOINTS_0")) {
            apply_skin(part, skin_matrices(primitive, joints, part.positions.size()));
            list.add(part, glm::dmat4(1));
        } else {
            for (const glm::dmat4& instance : instances) list.add(part, placed.world * instance);
        }
    }
}

File file_of(Document document) {
    if (member(document.root(), "scenes").empty()) throw std::runtime_error("it has no scene");
    const Json& roots = member(document.item("scenes", whole(document.root(), "scene", 0)), "nodes");
    const std::vector<PlacedNode> scene = place_nodes(document, roots);
    PartList list;
    std::optional<Viewpoint> camera;
    for (const PlacedNode& placed : scene) {
        const Json& node = document.item("nodes", placed.index);
        // A hidden node keeps its camera.
        if (node.contains("camera") && !camera)
            camera = viewpoint_of(document.item("cameras", whole(node.at("camera"))), placed.world);
        if (node.contains("mesh") && placed.is_visible) add_mesh(document, placed, scene, list);
    }
    return {std::move(list.parts), camera};
}

} // namespace

File read_file(const std::string& path) try { return file_of(Document(path)); } catch (const Json::exception& error) {
    // The text starts with a code in brackets, and may end by quoting megabytes of the file.
    const std::string text = error.what();
    throw std::runtime_error("Cannot use " + path + ": it is not valid glTF: " + text.substr(text.find("] ") + 2, 160) +
                             ".");
} catch (const std::exception& error) {
    throw std::runtime_error("Cannot use " + path + ": " + error.what() + ".");
}

} // namespace demo::gltf
