// Reads glTF's typed arrays.
#pragma once

#include "document.hpp"

#include <cstring>

namespace demo::gltf {

struct ComponentType {
    std::size_t size;
    double greatest; ///< What a normalised integer is divided by. It is 0 for floats.
    double (*read)(const char* bytes);
};

template <class Stored>
ComponentType component_type_for() {
    return {sizeof(Stored), std::is_integral_v<Stored> ? static_cast<double>(std::numeric_limits<Stored>::max()) : 0,
            [](const char* bytes) {
                Stored stored{};
                std::memcpy(&stored, bytes, sizeof(Stored));
                return static_cast<double>(stored);
            }};
}

inline ComponentType component_type_of(const Json& accessor) {
    static const std::map<std::uint64_t, ComponentType> types{
        {5120, component_type_for<std::int8_t>()},   {5121, component_type_for<std::uint8_t>()},
        {5122, component_type_for<std::int16_t>()},  {5123, component_type_for<std::uint16_t>()},
        {5125, component_type_for<std::uint32_t>()}, {5126, component_type_for<float>()}};
    const std::uint64_t code = whole(accessor.at("componentType"));
    if (types.count(code) == 0) throw std::runtime_error("an accessor has the component type " + std::to_string(code));
    return types.at(code);
}

/// The difference between neighbouring values of an accessor of integers, or 0 for one of floats.
inline double step_of(const Json& accessor) {
    const double greatest = component_type_of(accessor).greatest;
    if (greatest == 0) return 0;
    return accessor.value("normalized", false) ? 1 / greatest : 1;
}

inline Elements normalized(Elements elements, const Json& accessor) {
    const double step = step_of(accessor);
    if (step == 0 || step == 1) return elements;
    for (glm::dvec4& element : elements) element = glm::max(element * step, -1.0);
    return elements;
}

inline std::uint32_t index_below(double number, std::size_t count, const std::string& things) {
    if (number >= 0 && number < static_cast<double>(count)) return static_cast<std::uint32_t>(number);
    throw std::runtime_error("an index is " + std::to_string(std::llround(number)) + " where there are " +
                             std::to_string(count) + " " + things);
}

/// `place` has a `bufferView` and perhaps a `byteOffset`. Each column of a matrix is an element of the result.
inline Elements elements_at(Document& document, const Json& place, std::uint64_t count, const ComponentType& type,
                            std::size_t components) {
    const std::uint64_t view = whole(place.at("bufferView"));
    const std::uint64_t size = components * type.size;
    const std::uint64_t stride = std::max(whole(document.item("bufferViews", view), "byteStride", 0), size);
    const std::string_view bytes =
        slice(document.view(view), whole(place, "byteOffset", 0), count == 0 ? 0 : (count - 1) * stride + size,
              "an accessor runs past the end of buffer view " + std::to_string(view));
    const std::size_t rows = std::min<std::size_t>(components, 4);
    Elements elements(count * components / rows, glm::dvec4(0));
    for (std::size_t i = 0; i < count * components; ++i) {
        const double number = type.read(&bytes[i / components * stride + i % components * type.size]);
        if (!std::isfinite(number)) throw std::runtime_error("an accessor holds NaN or infinity");
        elements[i / rows][static_cast<int>(i % rows)] = number;
    }
    return elements;
}

/// The values of an accessor whose type must be `type`, with its sparse values put in. A MAT4 gives four columns each.
inline Elements read_accessor(Document& document, const Json& index, const std::string& type) {
    static const std::map<std::string, std::size_t> sizes{{"SCALAR", 1}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
    const Json& accessor = document.item("accessors", whole(index));
    const std::size_t components = sizes.at(type);
    const std::size_t columns = (components + 3) / 4;
    const std::uint64_t count = whole(accessor.at("count"));
    if (accessor.value("type", "") != type) throw std::runtime_error("accessor " + index.dump() + " is not a " + type);
    if (count * columns > most_elements) throw std::runtime_error("accessor " + index.dump() + " is too large");
    const ComponentType component_type = component_type_of(accessor);
    Elements elements = accessor.contains("bufferView")
                            ? elements_at(document, accessor, count, component_type, components)
                            : Elements(count * columns, glm::dvec4(0));
    if (const Json& sparse = member(accessor, "sparse"); !sparse.empty()) {
        const std::uint64_t changes = whole(sparse.at("count"));
        const Json& indices = sparse.at("indices");
        const Elements places = elements_at(document, indices, changes, component_type_of(indices), 1);
        const Elements values = elements_at(document, sparse.at("values"), changes, component_type, components);
        for (std::size_t i = 0; i < changes; ++i)
            std::copy_n(&values[i * columns], columns,
                        &elements[index_below(places[i].x, count, "elements") * columns]);
    }
    return normalized(std::move(elements), accessor);
}

} // namespace demo::gltf
