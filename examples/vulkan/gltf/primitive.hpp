// The triangles of one primitive, after its morph targets and its skin have moved them.
#pragma once

#include "accessor.hpp"
#include "file.hpp"

#include <glm/gtc/matrix_inverse.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include <numeric>

namespace demo::gltf {

/// Its attributes come from its Draco mesh if that has them, and otherwise from their accessors.
class Primitive {
public:
    Primitive(Document& document, const Json& json)
        : document_(document), json_(json), draco_json_(extension(json, "KHR_draco_mesh_compression")) {
        if (!draco_json_.empty()) draco_ = decode_draco(document.view(whole(draco_json_.at("bufferView"))));
    }

    /// Empty if the primitive lacks it.
    [[nodiscard]] Elements attribute(const std::string& name, const std::string& type) const {
        if (!member(json_, "attributes").contains(name)) return {};
        const Json& ids = member(draco_json_, "attributes");
        if (!ids.contains(name)) return read_accessor(document_, json_.at("attributes").at(name), type);
        const auto found = draco_.attributes.find(whole(ids.at(name)));
        if (found == draco_.attributes.end()) throw std::runtime_error("a Draco mesh lacks its " + name);
        return normalized(found->second, accessor_of(name));
    }

    /// That of the positions, if they are quantised.
    [[nodiscard]] std::optional<Grid> grid() const {
        const Grid grid = draco_.grid.value_or(Grid{glm::dvec3(0), step_of(accessor_of("POSITION"))});
        return grid.step > 0 ? std::optional(grid) : std::nullopt;
    }

    /// Adds each morph target's attribute to `elements`, times its weight and `scale`.
    void morph(Elements& elements, const std::string& name, const Json& weights, double scale) const {
        const Json& targets = member(json_, "targets");
        for (std::size_t target = 0; target < std::min(targets.size(), weights.size()); ++target) {
            const auto weight = weights.at(target).get<double>();
            if (weight == 0 || !targets.at(target).contains(name)) continue;
            const Elements moves = read_accessor(document_, targets.at(target).at(name), "VEC3");
            if (moves.size() != elements.size()) throw std::runtime_error("a morph target has the wrong count");
            for (std::size_t i = 0; i < moves.size(); ++i) elements[i] += weight * scale * moves[i];
        }
    }

    /// Three indices for each triangle of a list, a strip or a fan.
    [[nodiscard]] std::vector<std::uint32_t> triangles(std::size_t vertex_count) const {
        enum Mode : std::uint8_t { list = 4, strip = 5, fan = 6 };
        const std::uint64_t mode = draco_json_.empty() ? whole(json_, "mode", list) : std::uint64_t{list};
        const std::vector<std::uint32_t> order = vertex_order(vertex_count);
        std::vector<std::uint32_t> indices;
        for (std::size_t last = 2; last < order.size(); ++last) {
            if (mode == list && last % 3 == 2)
                indices.insert(indices.end(), {order[last - 2], order[last - 1], order[last]});
            if (mode == fan) indices.insert(indices.end(), {order[0], order[last - 1], order[last]});
            if (mode == strip)
                indices.insert(indices.end(), {order[last - 2 + last % 2], order[last - 1 - last % 2], order[last]});
        }
        return indices;
    }

private:
    [[nodiscard]] const Json& accessor_of(const std::string& name) const {
        return document_.item("accessors", whole(json_.at("attributes").at(name)));
    }

    [[nodiscard]] std::vector<std::uint32_t> vertex_order(std::size_t vertex_count) const {
        std::vector<std::uint32_t> order;
        const auto add = [&](double index) { order.push_back(index_below(index, vertex_count, "vertices")); };
        if (!draco_json_.empty()) {
            for (const std::uint32_t index : draco_.indices) add(index);
        } else if (json_.contains("indices")) {
            for (const glm::dvec4& index : read_accessor(document_, json_.at("indices"), "SCALAR")) add(index.x);
        } else {
            order.resize(vertex_count);
            std::iota(order.begin(), order.end(), 0U);
        }
        return order;
    }

    Document& document_;
    const Json& json_;
    const Json& draco_json_;
    DracoMesh draco_;
};

/// For each vertex, the sum of its joints' matrices by their weights.
inline std::vector<glm::dmat4> skin_matrices(const Primitive& primitive, const std::vector<glm::dmat4>& joints,
                                             std::size_t vertex_count) {
    std::vector<glm::dmat4> matrices(vertex_count, glm::dmat4(0));
    for (int set = 0; true; ++set) {
        const Elements indices = primitive.attribute("JOINTS_" + std::to_string(set), "VEC4");
        const Elements weights = primitive.attribute("WEIGHTS_" + std::to_string(set), "VEC4");
        if (indices.empty()) return matrices;
        if (indices.size() != vertex_count || weights.size() != vertex_count)
            throw std::runtime_error("a skinned mesh has the wrong count of joints or weights");
        for (std::size_t vertex = 0; vertex < vertex_count; ++vertex) {
            for (int i = 0; i < 4; ++i) {
                if (weights[vertex][i] == 0) continue;
                matrices[vertex] +=
                    weights[vertex][i] * joints[index_below(indices[vertex][i], joints.size(), "joints")];
            }
        }
    }
}

/// Moves the vertices of a part from its mesh's space to the world, each by its own matrix.
inline void apply_skin(Part& part, const std::vector<glm::dmat4>& matrices) {
    for (std::size_t i = 0; i < matrices.size(); ++i) {
        const glm::mat4 world = matrices[i] * glm::dmat4(part.world);
        part.positions[i] = world * glm::vec4(part.positions[i], 1);
        if (!part.normals.empty()) part.normals[i] = glm::inverseTranspose(glm::mat3(world)) * part.normals[i];
    }
    part.world = glm::mat4(1);
}

/// A part with no names or finish, whose `world` leads to its mesh's space. Quantised positions stay whole numbers,
/// from which `panes_of` knows how far rounding has bent the glass.
inline Part geometry_of(const Primitive& primitive, const Json& weights) {
    Elements positions = primitive.attribute("POSITION", "VEC3");
    if (positions.empty()) return {};
    Part part;
    const std::optional<Grid> grid = primitive.grid();
    if (grid) {
        for (glm::dvec4& position : positions)
            position = glm::round((position - glm::dvec4(grid->origin, 0)) / grid->step);
        part.world = glm::scale(glm::translate(glm::dmat4(1), grid->origin), glm::dvec3(grid->step));
    }
    primitive.morph(positions, "POSITION", weights, grid ? 1 / grid->step : 1);
    part.positions = {positions.begin(), positions.end()};
    if (Elements normals = primitive.attribute("NORMAL", "VEC3"); normals.size() == positions.size()) {
        primitive.morph(normals, "NORMAL", weights, 1);
        part.normals = {normals.begin(), normals.end()};
    }
    part.indices = primitive.triangles(positions.size());
    return part;
}

} // namespace demo::gltf
