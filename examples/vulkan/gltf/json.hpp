// Reads the members of glTF's JSON. Anything of the wrong type or size is an error.
#pragma once

#include <glm/gtc/type_ptr.hpp>
#include <nlohmann/json.hpp>

#include <cmath>
#include <stdexcept>

namespace demo::gltf {

using Json = nlohmann::json;

/// An absent object or array is an empty one.
inline const Json& member(const Json& object, const char* key) {
    static const Json empty = Json::object();
    return object.contains(key) ? object.at(key) : empty;
}

inline const Json& extension(const Json& object, const char* name) {
    return member(member(object, "extensions"), name);
}

/// An index, a count or an offset. It has at most 32 bits, so sums and products of two do not overflow.
inline std::uint64_t whole(const Json& json) {
    const auto number = json.get<double>();
    if (number < 0 || number > UINT32_MAX || number != std::floor(number))
        throw std::runtime_error("it has " + json.dump() + " as an index, a count or an offset");
    return static_cast<std::uint64_t>(number);
}

inline std::uint64_t whole(const Json& object, const char* key, std::uint64_t otherwise) {
    return object.contains(key) ? whole(object.at(key)) : otherwise;
}

/// A GLM vector or matrix of doubles.
template <class Value>
Value numbers(const Json& object, const char* key, Value otherwise) {
    if (!object.contains(key)) return otherwise;
    const auto given = object.at(key).get<std::vector<double>>();
    if (given.size() * sizeof(double) != sizeof(Value))
        throw std::runtime_error(std::string("a ") + key + " has the wrong count of numbers");
    std::copy(given.begin(), given.end(), glm::value_ptr(otherwise));
    return otherwise;
}

} // namespace demo::gltf
