// Reads glTF's arrays. The loader checks few of a file's numbers, so each index and length is checked here.
#pragma once

#include <glm/glm.hpp>
#include <tiny_gltf.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <stdexcept>

namespace demo::gltf {

template <class Item>
const Item& item_of(const std::vector<Item>& items, int index, const std::string& kind) {
    if (index < 0 || static_cast<std::size_t>(index) >= items.size())
        throw std::runtime_error("it refers to " + kind + " " + std::to_string(index) + ", which it does not have");
    return items[static_cast<std::size_t>(index)];
}

/// Where `count` elements lie in a buffer view.
struct Elements {
    int view;
    std::size_t offset;
    std::size_t count;
    int component_type;
    std::size_t components;
    bool normalized = false;
};

template <class Stored>
std::vector<double> numbers_as(const tinygltf::Model& model, const Elements& elements) {
    const tinygltf::BufferView& view = item_of(model.bufferViews, elements.view, "buffer view");
    const std::vector<unsigned char>& bytes = item_of(model.buffers, view.buffer, "buffer").data;
    const std::size_t size = elements.components * sizeof(Stored);
    const std::size_t stride = std::max(view.byteStride, size);
    const auto fits = [](std::size_t start, std::size_t length, std::size_t room) {
        return start <= room && length <= room - start;
    };
    if (!fits(view.byteOffset, view.byteLength, bytes.size()) || !fits(elements.offset, size, view.byteLength) ||
        elements.count - 1 > (view.byteLength - elements.offset - size) / stride)
        throw std::runtime_error("an accessor runs past the end of buffer view " + std::to_string(elements.view));

    std::vector<double> numbers(elements.count * elements.components);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        Stored stored{};
        const std::size_t place = i / elements.components * stride + i % elements.components * sizeof(Stored);
        std::memcpy(&stored, &bytes[view.byteOffset + elements.offset + place], sizeof(Stored));
        numbers[i] = static_cast<double>(stored);
        if (!std::isfinite(numbers[i])) throw std::runtime_error("an accessor holds NaN or infinity");
        if (elements.normalized && std::is_integral_v<Stored>)
            numbers[i] = std::max(-1.0, numbers[i] / std::numeric_limits<Stored>::max());
    }
    return numbers;
}

inline std::vector<double> numbers_of(const tinygltf::Model& model, const Elements& elements) {
    switch (elements.component_type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
        return numbers_as<std::int8_t>(model, elements);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
        return numbers_as<std::uint8_t>(model, elements);
    case TINYGLTF_COMPONENT_TYPE_SHORT:
        return numbers_as<std::int16_t>(model, elements);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
        return numbers_as<std::uint16_t>(model, elements);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
        return numbers_as<std::uint32_t>(model, elements);
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
        return numbers_as<float>(model, elements);
    default:
        throw std::runtime_error("an accessor has the component type " + std::to_string(elements.component_type));
    }
}

inline std::uint32_t index_below(double number, std::size_t count) {
    if (number < 0 || number >= static_cast<double>(count))
        throw std::runtime_error("an index is " +
                                 std::to_string(static_cast<long long>(glm::clamp(number, -1e18, 1e18))) +
                                 " where there are " + std::to_string(count) + " vertices");
    return static_cast<std::uint32_t>(number);
}

/// All the numbers of an accessor whose type must be `type`, with its sparse values put in.
inline std::vector<double> read_accessor(const tinygltf::Model& model, int index, int type) {
    const tinygltf::Accessor& accessor = item_of(model.accessors, index, "accessor");
    if (accessor.type != type || accessor.count == 0 || accessor.count > 100'000'000)
        throw std::runtime_error("accessor " + std::to_string(index) +
                                 " has the wrong type, or a count that is not 1 to 100 million");
    const auto components =
        static_cast<std::size_t>(tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(type)));
    Elements elements{accessor.bufferView,    accessor.byteOffset, accessor.count,
                      accessor.componentType, components,          accessor.normalized};
    std::vector<double> numbers =
        accessor.bufferView < 0 ? std::vector<double>(accessor.count * components) : numbers_of(model, elements);
    if (!accessor.sparse.isSparse) return numbers;

    const auto& [count, is_sparse, indices, values] = accessor.sparse;
    elements.view = values.bufferView;
    elements.offset = static_cast<std::size_t>(values.byteOffset);
    elements.count = static_cast<std::size_t>(count);
    const std::vector<double> changed = numbers_of(model, elements);
    const std::vector<double> places =
        numbers_of(model, {indices.bufferView, static_cast<std::size_t>(indices.byteOffset), elements.count,
                           indices.componentType, 1});
    for (std::size_t i = 0; i < places.size(); ++i)
        std::copy_n(&changed[i * components], components,
                    &numbers[index_below(places[i], accessor.count) * components]);
    return numbers;
}

inline std::vector<glm::vec3> read_vectors(const tinygltf::Model& model, int index) {
    const std::vector<double> numbers = read_accessor(model, index, TINYGLTF_TYPE_VEC3);
    std::vector<glm::vec3> vectors;
    for (std::size_t i = 0; i < numbers.size(); i += 3)
        vectors.emplace_back(numbers[i], numbers[i + 1], numbers[i + 2]);
    return vectors;
}

} // namespace demo::gltf
