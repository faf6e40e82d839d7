#pragma once

#include "../result.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/matrix.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <type_traits>

namespace MIRRORCAM_NAMESPACE {

template <class T>
using Vec2 = glm::vec<2, T>;
template <class T>
using Vec3 = glm::vec<3, T>;
template <class T>
using Vec4 = glm::vec<4, T>;
template <class T>
using Mat4 = glm::mat<4, 4, T>;

/// "No limit", for a distance. Unlike infinity, it survives -ffast-math.
template <class T>
constexpr T unlimited = (std::numeric_limits<T>::max)();

namespace detail {

template <class T>
using Mat3 = glm::mat<3, 3, T>;

/// Keeps a parameter out of template deduction, so that it takes literals and braces.
template <class V>
using Given = std::enable_if_t<true, V>;

template <class T>
constexpr T pi = static_cast<T>(3.14159265358979323846);
/// The relative error that a short chain of operations can reach.
template <class T>
constexpr T rounding = 8 * std::numeric_limits<T>::epsilon();
/// The largest input. A product of three such numbers still fits in T.
template <class T>
constexpr T huge = static_cast<T>(std::is_same_v<T, float> ? 1e12 : 1e60);
/// The smallest divisor.
template <class T>
constexpr T tiny = static_cast<T>(std::is_same_v<T, float> ? 1e-30 : 1e-200);

// `min` and `max` are macros on Windows. Given a NaN as `b`, both of these return `a`.
template <class V>
V lesser(const V& a, const V& b) {
    return (glm::min)(a, b);
}
template <class V>
V greater(const V& a, const V& b) {
    return (glm::max)(a, b);
}

template <class T>
T sign_of(T value) {
    return value < 0 ? T(-1) : T(1);
}

// glm::abs compiles to branches, and the signs of rounding errors defeat their prediction.
template <class T>
T sum_of_magnitudes(const Vec3<T>& v) {
    return std::abs(v.x) + std::abs(v.y) + std::abs(v.z);
}
template <class T>
T sum_of_magnitudes(const Vec4<T>& v) {
    return std::abs(v.x) + std::abs(v.y) + std::abs(v.z) + std::abs(v.w);
}

template <class V>
auto first_number(const V& value) {
    if constexpr (std::is_arithmetic_v<V>)
        return value;
    else
        return first_number(value[0]);
}
/// The type of the numbers in a number, vector or matrix.
template <class V>
using Scalar = decltype(first_number(std::declval<V>()));

/// Whether every number is within ±limit. It reads their bits from memory, since -ffast-math removes every other test
/// for NaN.
template <class V>
bool all_within(const V& value, Scalar<V> limit) {
    using T = Scalar<V>;
    static_assert(std::is_same_v<T, float> || std::is_same_v<T, double>, "mirrorcam works in float or double");
    using Bits = std::conditional_t<std::is_same_v<T, float>, std::uint32_t, std::uint64_t>;
    constexpr Bits magnitude = ~Bits{0} >> 1U;
    Bits limit_bits = 0;
    std::memcpy(&limit_bits, &limit, sizeof(T));
    const auto* bytes = reinterpret_cast<const unsigned char*>(&value);
    // GLM's aligned types pad a vector of three.
    constexpr std::size_t count = std::is_same_v<V, Vec3<T>> ? 3 : sizeof(V) / sizeof(Bits);
    // The top bit of the sum is set where a magnitude is over the limit.
    const auto over = [&](auto bits, std::size_t index) {
        std::memcpy(&bits, bytes + index * sizeof(T), sizeof(bits));
        return (bits & magnitude) + (magnitude - limit_bits);
    };
    Bits carry = 0;
#ifdef __GNUC__
    if constexpr (count % 4 == 0) {
        // NOLINTNEXTLINE(modernize-use-using): `using` drops the attribute.
        typedef Bits Packed __attribute__((vector_size(16)));
        constexpr std::size_t width = sizeof(Packed) / sizeof(Bits);
        Packed packed{};
        MIRRORCAM_UNROLL
        for (std::size_t i = 0; i < count; i += width) packed |= over(Packed{}, i);
        std::array<std::uint64_t, 2> halves{};
        std::memcpy(halves.data(), &packed, sizeof(packed));
        return ((halves[0] | halves[1]) & (width == 4 ? 0x8000000080000000U : 0x8000000000000000U)) == 0;
    }
#endif
    for (std::size_t i = 0; i < count; ++i) carry |= over(Bits{}, i);
    return carry <= magnitude;
}

/// The test for inputs: whether every number is finite, and small enough to compute with.
template <class... V>
bool usable(const V&... values) {
    return (all_within(values, huge<Scalar<V>>) && ...);
}

/// The test for results: whether every number is finite.
template <class... V>
bool all_finite(const V&... values) {
    return (all_within(values, unlimited<Scalar<V>>) && ...);
}

/// Whether float can hold every number. Converting one that it cannot hold is undefined.
template <class... V>
bool fit_in_float(const V&... values) {
    return (all_within(values, static_cast<Scalar<V>>(unlimited<float>)) && ...);
}

template <class V>
Result<V> finite_or(Outcome failure, const V& value) {
    if (!all_finite(value)) return failure;
    return value;
}

/// Whether a distance means "no limit": `unlimited`, infinity, or anything else too large to compute with.
template <class T>
bool is_unlimited(const T& distance) {
    return !usable(distance) && distance > 0;
}

template <class T>
Result<Vec3<T>> unit(const Vec3<T>& vector) {
    const T squared = glm::dot(vector, vector);
    if (squared > tiny<T> && squared < unlimited<T>) return vector / std::sqrt(squared);
    return Outcome::invalid_argument;
}

/// The unit normal of two unit vectors, unless they are parallel within rounding.
template <class T>
Result<Vec3<T>> unit_cross(const Vec3<T>& a, const Vec3<T>& b) {
    // Subtracting the shared part first keeps the result square to `b` when the two are nearly parallel.
    const Vec3<T> normal = glm::cross(a - b * glm::dot(a, b), b);
    if (glm::dot(normal, normal) <= rounding<T> * rounding<T>) return Outcome::invalid_argument;
    return unit(normal);
}

/// The size of the terms of dot(a, b). Times `rounding`, it bounds the dot product's error.
template <class V>
typename V::value_type dot_size(const V& a, const V& b) {
    return sum_of_magnitudes(a * b);
}

template <class T>
Vec4<T> row(const Mat4<T>& matrix, glm::length_t index) {
    return {matrix[0][index], matrix[1][index], matrix[2][index], matrix[3][index]};
}

/// Makes `z` the projection's third row, which leaves every point on its pixel and changes its depth.
template <class T>
void set_depth_row(Mat4<T>& projection, const Vec4<T>& z) {
    projection[0].z = z.x;
    projection[1].z = z.y;
    projection[2].z = z.z;
    projection[3].z = z.w;
}

/// Whether the last row is (0, 0, 0, 1). The tolerance is float's in both types: doubles often start as floats.
template <class T>
bool is_affine(const Mat4<T>& matrix) {
    return sum_of_magnitudes(row(matrix, 3) - Vec4<T>(0, 0, 0, 1)) <= static_cast<T>(4 * rounding<float>);
}

} // namespace detail
} // namespace MIRRORCAM_NAMESPACE
