// Which files the demo can draw rightly: their version, and the extensions that they require.
#pragma once

#include "json.hpp"

#include <set>

namespace demo::gltf {

inline bool is_known_extension(const std::string& name) {
    static const std::set<std::string> known{
        // These are read.
        "EXT_mesh_gpu_instancing", "EXT_meshopt_compression", "KHR_draco_mesh_compression",
        "KHR_materials_pbrSpecularGlossiness", "KHR_materials_transmission", "KHR_mesh_quantization",
        "KHR_node_visibility",
        // The demo draws no textures.
        "EXT_texture_astc", "EXT_texture_avif", "EXT_texture_webp", "KHR_texture_basisu", "KHR_texture_transform",
        "MSFT_texture_dds",
        // It has its own lights and shading.
        "EXT_lights_ies", "EXT_lights_image_based", "KHR_lights_punctual", "KHR_materials_anisotropy",
        "KHR_materials_clearcoat", "KHR_materials_diffuse_transmission", "KHR_materials_dispersion",
        "KHR_materials_emissive_strength", "KHR_materials_ior", "KHR_materials_iridescence", "KHR_materials_sheen",
        "KHR_materials_specular", "KHR_materials_unlit", "KHR_materials_volume",
        // It draws one still picture, of the default scene.
        "KHR_animation_pointer", "KHR_interactivity", "KHR_materials_variants", "KHR_node_hoverability",
        "KHR_node_selectability", "KHR_xmp_json_ld"};
    return known.count(name) > 0;
}

inline std::runtime_error wrong_version(const std::string& version) {
    return std::runtime_error("it is glTF " + version + ", and the demo reads glTF 2.0");
}

inline void check_requirements(const Json& root) {
    const Json& asset = member(root, "asset");
    if (!asset.contains("version")) throw std::runtime_error("it has no asset.version, so it is not glTF 2.0");
    // Early exporters wrote the version as a number.
    const Json& given = asset.at("version");
    const std::string version = given.is_number() ? given.dump() : given.get<std::string>();
    if (version.substr(0, version.find('.')) != "2") throw wrong_version(version);
    if (const std::string least = asset.value("minVersion", "2.0"); least != "2.0") throw wrong_version(least);

    std::string unknown;
    for (const Json& required : member(root, "extensionsRequired")) {
        const auto name = required.get<std::string>();
        if (!is_known_extension(name)) unknown += (unknown.empty() ? "" : " and ") + name;
    }
    if (!unknown.empty()) throw std::runtime_error("it requires " + unknown + ", which the demo does not read");
}

} // namespace demo::gltf
