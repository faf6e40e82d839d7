// Hands compressed data to meshoptimizer and Draco. Both functions throw if the data is damaged.
#pragma once

#include <glm/glm.hpp>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace demo::gltf {

/// A few bytes of a file can ask for any number of elements in one array, so the number has a limit.
inline constexpr std::uint64_t most_elements = 30'000'000;

/// The members of an EXT_meshopt_compression object.
struct MeshoptLayout {
    std::uint64_t count;
    std::uint64_t stride;
    std::string mode;
    std::string filter;
};

std::string decode_meshopt(std::string_view bytes, const MeshoptLayout& layout);

/// Quantised positions are `origin` plus whole multiples of `step`.
struct Grid {
    glm::dvec3 origin;
    double step;
};

/// Scalars and vectors of any size. The components that an element lacks are 0.
using Elements = std::vector<glm::dvec4>;

struct DracoMesh {
    std::map<std::uint64_t, Elements> attributes; ///< By their unique IDs. Integers are not yet normalised.
    std::vector<std::uint32_t> indices;           ///< Three for each triangle.
    std::optional<Grid> grid;                     ///< If Draco quantised the positions.
};

DracoMesh decode_draco(std::string_view bytes);

} // namespace demo::gltf
