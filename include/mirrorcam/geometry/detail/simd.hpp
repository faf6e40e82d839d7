#pragma once

#include "../numbers.hpp"

// SIMD helpers for the hot paths. To an optimiser, one of GLM's default vectors is four scalars, and a product of
// them costs more in shuffles than in arithmetic.
namespace MIRRORCAM_NAMESPACE::detail {

/// A Vec4 as one SIMD register, where the compiler has a type for that. It takes + - * / with another or with a number,
/// `[]`, `lesser` and `greater`. `to_vec4` converts it back.
template <class T>
Vec4<T> lanes(const Vec4<T>& vector) {
    return vector;
}
/// A Vec2 takes the first two lanes, and the others hold zeros.
template <class T>
Vec4<T> lanes(const Vec2<T>& vector) {
    return {vector, 0, 0};
}
template <class T>
Vec4<T> to_vec4(const Vec4<T>& vector) {
    return vector;
}

#ifdef __GNUC__
using FloatLanes = float __attribute__((vector_size(16)));
inline FloatLanes lanes(const Vec4<float>& vector) {
    FloatLanes packed{};
    std::memcpy(&packed, &vector, sizeof(packed));
    return packed;
}
inline FloatLanes lanes(const Vec2<float>& vector) {
    using Halves = double __attribute__((vector_size(16)));
    double both = 0;
    std::memcpy(&both, &vector, sizeof(both));
    return reinterpret_cast<FloatLanes>(Halves{both, 0});
}
inline Vec4<float> to_vec4(FloatLanes packed) {
    Vec4<float> vector;
    std::memcpy(static_cast<void*>(&vector), &packed, sizeof(packed));
    return vector;
}
inline FloatLanes lesser(FloatLanes a, FloatLanes b) {
    return b < a ? b : a;
}
inline FloatLanes greater(FloatLanes a, FloatLanes b) {
    return a < b ? b : a;
}
#endif

template <class T>
using Lanes = decltype(lanes(std::declval<Vec4<T>>()));

/// The first two lanes.
template <class T>
Vec2<T> to_vec2(const Lanes<T>& packed) {
    Vec2<T> vector;
    std::memcpy(static_cast<void*>(&vector), &packed, 2 * sizeof(T));
    return vector;
}

template <class L>
L magnitudes(const L& packed) {
    return greater(packed, -packed);
}

template <class L>
auto sum_of_lanes(const L& packed) {
    const L halves = packed + L{packed[2], packed[3], packed[2], packed[3]};
    return halves[0] + halves[1];
}

template <class T>
T least_lane(const Lanes<T>& packed) {
    const Lanes<T> halves = lesser(packed, Lanes<T>{packed[2], packed[3], packed[2], packed[3]});
    return lesser(halves[0], halves[1]);
}

/// `matrix` times (x, y, z, 0), for the first three numbers of `v`.
template <class T, class V>
Vec4<T> times_direction(const Mat4<T>& matrix, const V& v) {
    return to_vec4(lanes(matrix[0]) * v.x + lanes(matrix[1]) * v.y + lanes(matrix[2]) * v.z);
}

/// `matrix` times (x, y, z, 1), for the first three numbers of `v`.
template <class T, class V>
Vec4<T> times_point(const Mat4<T>& matrix, const V& v) {
    return to_vec4(lanes(times_direction(matrix, v)) + lanes(matrix[3]));
}

/// `matrix` times a matrix whose last row is (0, 0, 0, 1).
template <class T>
Mat4<T> times_affine(const Mat4<T>& matrix, const Mat4<T>& affine) {
    return {times_direction(matrix, affine[0]), times_direction(matrix, affine[1]), times_direction(matrix, affine[2]),
            times_point(matrix, affine[3])};
}

/// The projection, with its NDC x and y scaled and then shifted.
template <class T>
Mat4<T> remapped(const Mat4<T>& projection, const Vec2<T>& scale, const Vec2<T>& shift) {
    const Lanes<T> keep{scale.x, scale.y, 1, 1};
    const auto remap = [&](const Vec4<T>& column) { return to_vec4(lanes(column) * keep + lanes(shift) * column.w); };
    return {remap(projection[0]), remap(projection[1]), remap(projection[2]), remap(projection[3])};
}

} // namespace MIRRORCAM_NAMESPACE::detail
