#include "compression.hpp"

#include <draco/attributes/attribute_quantization_transform.h>
#include <draco/compression/decode.h>
#include <meshoptimizer.h>

#include <stdexcept>

namespace demo::gltf {
namespace {

/// The extension's rules, which meshoptimizer only asserts.
bool is_allowed(const MeshoptLayout& layout) {
    const auto& [count, stride, mode, filter] = layout;
    if (count > most_elements || count * stride > 64 * most_elements) return false;
    if (mode == "INDICES" || (mode == "TRIANGLES" && count % 3 == 0))
        return filter == "NONE" && (stride == 2 || stride == 4);
    if (mode != "ATTRIBUTES" || stride == 0 || stride % 4 != 0 || stride > 256) return false;
    return filter == "NONE" || filter == "EXPONENTIAL" || (filter == "OCTAHEDRAL" && stride <= 8) ||
           (filter == "QUATERNION" && stride == 8);
}

/// Leaves positions quantised, since Draco tells their grid only then.
std::unique_ptr<draco::Mesh> mesh_in(std::string_view bytes) {
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    draco::Decoder decoder;
    decoder.SetSkipAttributeTransform(draco::GeometryAttribute::POSITION);
    auto mesh = decoder.DecodeMeshFromBuffer(&buffer);
    if (!mesh.ok()) throw std::runtime_error("a Draco mesh is damaged (" + mesh.status().error_msg_string() + ")");
    return std::move(mesh).value();
}

std::optional<Grid> grid_of(const draco::PointAttribute& attribute) {
    draco::AttributeQuantizationTransform grid;
    if (attribute.num_components() != 3 || !grid.InitFromAttribute(attribute)) return std::nullopt;
    return Grid{{grid.min_value(0), grid.min_value(1), grid.min_value(2)},
                grid.range() / (std::ldexp(1.0, grid.quantization_bits()) - 1)};
}

} // namespace

std::string decode_meshopt(std::string_view bytes, const MeshoptLayout& layout) {
    if (!is_allowed(layout))
        throw std::runtime_error("an EXT_meshopt_compression view has the wrong mode, filter, count or stride");
    const auto& [count, stride, mode, filter] = layout;
    auto* decode = meshopt_decodeVertexBuffer;
    if (mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
    if (mode == "INDICES") decode = meshopt_decodeIndexSequence;
    std::string decoded(count * stride, '\0');
    if (decode(decoded.data(), count, stride, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size()) != 0)
        throw std::runtime_error("an EXT_meshopt_compression view is damaged");
    if (filter == "OCTAHEDRAL") meshopt_decodeFilterOct(decoded.data(), count, stride);
    if (filter == "QUATERNION") meshopt_decodeFilterQuat(decoded.data(), count, stride);
    if (filter == "EXPONENTIAL") meshopt_decodeFilterExp(decoded.data(), count, stride);
    return decoded;
}

DracoMesh decode_draco(std::string_view bytes) {
    const auto mesh = mesh_in(bytes);
    DracoMesh decoded;
    for (draco::FaceIndex face(0); face < mesh->num_faces(); ++face)
        for (const draco::PointIndex& point : mesh->face(face)) decoded.indices.push_back(point.value());
    for (int index = 0; index < mesh->num_attributes(); ++index) {
        draco::PointAttribute& attribute = *mesh->attribute(index);
        attribute.set_normalized(false);
        Elements& elements = decoded.attributes[attribute.unique_id()] = Elements(mesh->num_points());
        for (draco::PointIndex point(0); point < mesh->num_points(); ++point) {
            const draco::AttributeValueIndex value = attribute.mapped_index(point);
            if (value.value() >= attribute.size() || !attribute.ConvertValue(value, 4, &elements[point.value()].x))
                throw std::runtime_error("a Draco mesh is damaged");
        }
        if (const std::optional<Grid> grid = grid_of(attribute)) {
            for (glm::dvec4& element : elements) element = glm::dvec4(grid->origin, 0) + element * grid->step;
            decoded.grid = grid;
        }
    }
    return decoded;
}

} // namespace demo::gltf
