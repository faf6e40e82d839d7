#pragma once

#include "support/random.hpp"

#include <mirrorcam/mirrorcam.hpp>

#include <fuzzer/FuzzedDataProvider.h>

#include <cstring>

namespace fuzz {

namespace mc = mirrorcam;

/// Arguments from the fuzzer's bytes. Raw numbers rarely get past the first check, so most inputs instead seed a
/// plausible scene, and spend their other bytes on spoiling a few of its numbers.
class Input {
public:
    Input(const std::uint8_t* data, std::size_t size)
        : bytes_(data, size), all_raw_(choice(8) == 1), random_(bytes_.ConsumeIntegral<std::uint32_t>()),
          spared_(choice(256)), size_exponent_(rare_exponent()), distance_exponent_(rare_exponent()) {}

    /// From 0 to count - 1, under the fuzzer's direct control.
    int choice(int count) { return bytes_.ConsumeIntegralInRange(0, count - 1); }

    /// For the plausible values.
    support::Random& random() { return random_; }

    /// `plausible`, or a spoilt form of it.
    template <class Number, class = std::enable_if_t<std::is_arithmetic_v<Number>>>
    Number operator()(Number plausible) {
        // Raw sizes and counts would be refused before any of the other numbers were read.
        if (all_raw_ && std::is_floating_point_v<Number>) return raw<Number>();
        return is_due() ? spoilt(plausible) : plausible;
    }

    template <glm::length_t Length, class T>
    glm::vec<Length, T> operator()(glm::vec<Length, T> vector) {
        if constexpr (std::is_floating_point_v<T>) {
            if (is_due()) vector *= spoilt(T(1));
        }
        for (glm::length_t i = 0; i < Length; ++i) vector[i] = (*this)(vector[i]);
        return vector;
    }

    template <class T>
    mc::Mat4<T> operator()(mc::Mat4<T> matrix) {
        // Scaling rows, as well as columns, reaches extreme matrices that are still regular.
        const mc::Vec4<T> row_scales = (*this)(mc::Vec4<T>(1));
        const mc::Vec3<T> axis_scales = (*this)(mc::Vec3<T>(1));
        for (glm::length_t i = 0; i < 4; ++i)
            matrix[i] = (*this)(matrix[i] * row_scales * (i < 3 ? axis_scales[i] : 1));
        return matrix;
    }

    /// Scales and moves every pose of one input alike, so that a scene stays whole at any size and any distance.
    template <class T>
    [[nodiscard]] mc::Mat4<T> placement() const {
        mc::Mat4<T> matrix(scaled(T(1), size_exponent_));
        matrix[3] = mc::Vec4<T>(mc::Vec3<T>(1, -1, 0.5) * (scaled(T(1), distance_exponent_) - 1), 1);
        return matrix;
    }

    template <class T>
    T number(double low, double high) {
        return (*this)(static_cast<T>(random_.uniform(low, high)));
    }

    /// Spoilt, it can be any value of the underlying byte.
    template <class Enum>
    Enum enumerator(std::size_t count) {
        return static_cast<Enum>((*this)(static_cast<unsigned char>(random_.index(count))));
    }

private:
    int rare_exponent() { return choice(4) == 1 ? choice(256) - 128 : 0; }

    /// An exponent within ±128 spans the magnitudes that the library accepts, and a little more.
    template <class T>
    static T scaled(T value, int exponent) {
        return std::ldexp(value, std::is_same_v<T, float> ? exponent / 3 : exponent * 8 / 5);
    }

    bool is_due() {
        if (bytes_.remaining_bytes() == 0 || spared_-- > 0) return false;
        // Short gaps spoil neighbours together.
        spared_ = choice(2) == 0 ? choice(8) : choice(256);
        return true;
    }

    template <class Number>
    Number raw() {
        const auto bits = bytes_.ConsumeIntegral<std::uint64_t>();
        Number number = 0;
        std::memcpy(&number, &bits, sizeof(Number));
        return number;
    }

    template <class Number>
    Number spoilt(Number value) {
        using Limits = std::numeric_limits<Number>;
        if constexpr (std::is_integral_v<Number>) {
            const auto small = static_cast<Number>((1 << choice(17)) + choice(3) - 1);
            return bytes_.PickValueInArray<Number>(
                {small, small, small, raw<Number>(), Limits::lowest(), Limits::max()});
        } else {
            const int exponent = choice(256) - 128;
            switch (choice(8)) {
            case 0:
                return raw<Number>();
            case 1:
                return bytes_.PickValueInArray<Number>(
                    {0, -value, std::round(value), std::nextafter(value, Number(0))});
            case 2:
                return bytes_.PickValueInArray<Number>({Limits::quiet_NaN(), Limits::infinity(), -Limits::infinity(),
                                                        Limits::max(), Limits::lowest(), Limits::denorm_min()});
            case 3:
                return value + std::ldexp(Number(1), exponent / 3);
            case 4:
                return std::ldexp(value, exponent * (Limits::max_exponent / 128));
            default:
                return scaled(value, exponent);
            }
        }
    }

    FuzzedDataProvider bytes_;
    bool all_raw_;
    support::Random random_;
    int spared_; ///< How many more numbers pass unspoilt.
    int size_exponent_;
    int distance_exponent_;
};

// One for each topic, in float and in double.
template <class T>
void frames_and_geometry(Input& input);
template <class T>
void projections_and_culling(Input& input);
template <class T>
void mirrors_and_views(Input& input);
template <class T>
void meshes_and_portals(Input& input);
template <class T>
void whole_frames(Input& input);
// In float alone: the double build is the same source.
void c_interface(Input& input);

} // namespace fuzz
