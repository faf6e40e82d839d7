// The scenes of the glTF tests, and what the demo makes of a file.
#pragma once

#include "gltf/import.hpp"
#include "gltf_files.hpp"
#include "support/catch.hpp"

#include <sstream>

namespace render {

using support::Model;

struct Import {
    std::ostringstream stream;
    demo::Scene scene;
    std::string report = stream.str();

    explicit Import(const std::string& path, const std::vector<std::string>& names = {})
        : scene(demo::gltf::scene_of(demo::gltf::read_file(path), names, stream)) {}

    [[nodiscard]] bool says(const std::string& words) const { return report.find(words) != std::string::npos; }
};

inline std::string error_of(const std::string& path, const std::vector<std::string>& names = {}) try {
    return "no error, but " + Import(path, names).report;
} catch (const std::runtime_error& error) {
    return error.what();
}

inline void check_says(const std::string& text, const std::string& words) {
    INFO(text);
    CHECK(text.find(words) != std::string::npos);
}

inline bool is_near(const glm::vec3& a, const glm::vec3& b) {
    return glm::distance(a, b) < 1e-5F;
}

inline Model& add_to(Model& batch, Model part, const glm::mat4& place) {
    for (const std::uint32_t index : part.indices)
        batch.indices.push_back(static_cast<std::uint32_t>(batch.positions.size()) + index);
    part.save(glm::dmat4(place));
    batch.positions.insert(batch.positions.end(), part.positions.begin(), part.positions.end());
    return batch;
}

/// A bevelled slab at z = -2 under a mirrored and stretched parent, a floor at y = 0 that faces local +Y, a ball of the
/// same metal, and a block of chalk. Node 5 is a camera that is rolled.
inline GltfWriter furnished_room() {
    GltfWriter file;
    file.add_mesh("slab", Model().slab({0.49, 0.99, 0}, {0.5, 1, -0.02}), 0);
    file.add_mesh("floor", Model().quad({-3, 0, 3}, {3, 0, 3}, {3, 0, -3}, {-3, 0, -3}), 0);
    file.add_mesh("ball", Model().ball(16), 0);
    file.add_mesh("block", Model().slab({0.3, 0.3, 0.3}, {0.3, 0.3, -0.3}), 1);
    file.nodes =
        R"({"children":[1],"translation":[0,0,-2],"scale":[-3,1,1]},{"mesh":0,"translation":[0,1.2,0]},{"mesh":1},)"
        R"({"mesh":2,"matrix":[0.3,0,0,0, 0,0.3,0,0, 0,0,0.3,0, -0.8,0.5,0,1]},)"
        R"({"name":"plinth","mesh":3,"translation":[0.6,0.4,-0.5],"rotation":[0,0.3826834,0,0.9238795]},)"
        R"({"camera":0,"translation":[0.5,1.2,3],"rotation":[0,0,0.0871557,0.9961947]})";
    file.roots = "0,2,3,4,5";
    file.more = R"("cameras":[{"type":"perspective","perspective":{"yfov":0.7,"znear":0.2}}],)";
    return file;
}

/// A closed box round the origin.
inline Model box_of_size(const glm::dvec3& size) {
    return Model().slab(size / 2.0, size * glm::dvec3(0.5, 0.5, -0.5));
}

/// A closed cylinder of 24 sides along Z.
inline Model cylinder(double diameter, double length) {
    const auto rim = [&](int side, double z) {
        const double angle = glm::radians(15.0 * (side % 24));
        return glm::dvec3(std::cos(angle) * diameter / 2, std::sin(angle) * diameter / 2, z);
    };
    Model model;
    for (int i = 0; i < 24; ++i) model.quad(rim(i, 0), rim(i + 1, 0), rim(i + 1, length), rim(i, length));
    for (int i = 0; i < 24; i += 2) {
        model.quad({0, 0, length}, rim(i, length), rim(i + 1, length), rim(i + 2, length));
        model.quad({0, 0, 0}, rim(i + 2, 0), rim(i + 1, 0), rim(i, 0));
    }
    return model;
}

/// A room of 4 by 2.6 by 4 m with a basin, 13 chrome parts of taps, and a mirror of 1.2 by 0.8 m at z = -1.98.
inline GltfWriter bathroom() {
    GltfWriter file;
    file.materials = R"(,{"name":"chrome","pbrMetallicRoughness":{"roughnessFactor":0.05}},)"
                     R"({"name":"tile","pbrMetallicRoughness":{"metallicFactor":0,"baseColorFactor":[0.5,0.7,0.8,1]}})";
    file.roots.clear();
    const auto place = [&](const std::string& name, const Model& model, int material, const std::string& at) {
        file.add_node(file.add_mesh(name, model, material), R"("translation":[)" + at + "]");
    };
    place("room", Model().slab({2, 1.3, -2}, {2, 1.3, 2}), 4, "0,1.3,0");
    place("basin", box_of_size({1.4, 0.8, 0.5}), 1, "0,0.4,-1.74");
    place("stool", box_of_size({0.4, 1.5, 0.4}), 1, "-0.9,0.75,0.6");
    place("rail", cylinder(0.03, 0.6), 3, "0.9,1,-2");
    for (const std::string x : {"-0.4", "0.4"}) {
        place("body", box_of_size({0.07, 0.16, 0.07}), 3, x + ",0.88,-1.9");
        place("spout", box_of_size({0.06, 0.03, 0.18}), 3, x + ",0.98,-1.84");
        place("lever", box_of_size({0.06, 0.01, 0.11}), 3, x + ",1.01,-1.86");
        place("rose", cylinder(0.08, 0.01), 3, x + ",1.1,-1.99");
        place("knob", cylinder(0.07, 0.04), 3, x + ",1.1,-1.975");
        place("valve", cylinder(0.12, 0.06), 3, x + ",0.6,-1.48");
    }
    place("mirror", Model().pane({0.6, 0.4, 0}), 0, "0,1.6,-1.98");
    return file;
}

} // namespace render
