#pragma once

#include <glm/glm.hpp>

#include <cstdint>
#include <random>

namespace demo {

/// Seeded numbers that are the same with every standard library, as its distributions are not.
class Random {
public:
    explicit Random(std::uint64_t seed = std::mt19937::default_seed)
        : engine_(static_cast<std::uint32_t>(seed ^ seed >> 32U)) {}

    /// Every bit of the fraction is random, which takes two draws for a double and one for a float.
    double uniform(double low, double high) {
        const std::uint64_t upper = engine_();
        return low + (high - low) * static_cast<double>(upper << 21U | engine_() >> 11U) * 0x1p-53;
    }
    float uniform_float(float low, float high) {
        return low + (high - low) * static_cast<float>(engine_() >> 8U) * 0x1p-24F;
    }
    /// From 0 to count - 1.
    std::size_t index(std::size_t count) { return static_cast<std::size_t>(engine_() % count); }
    bool coin() { return index(2) == 0; }

    // Braces fix the order of the calls.
    glm::dvec2 in_square(double half) { return {uniform(-half, half), uniform(-half, half)}; }
    glm::dvec3 in_cube(double half) { return {uniform(-half, half), uniform(-half, half), uniform(-half, half)}; }

    glm::dvec3 in_ball(double radius) {
        while (true) {
            const glm::dvec3 point = in_cube(1);
            if (glm::length(point) <= 1 && glm::length(point) > 1e-3) return point * radius;
        }
    }
    glm::dvec3 direction() { return glm::normalize(in_ball(1)); }

    /// A rigid world matrix whose +Z is `back`, with any roll.
    glm::dmat4 pose(const glm::dvec3& position, const glm::dvec3& back) {
        const glm::dvec3 z = glm::normalize(back);
        const glm::dvec3 x = glm::normalize(glm::cross(direction(), z));
        return {glm::dvec4(x, 0), glm::dvec4(glm::cross(z, x), 0), glm::dvec4(z, 0), glm::dvec4(position, 1)};
    }
    /// A rigid world matrix of any orientation, within `radius` of the origin.
    glm::dmat4 pose(double radius) {
        const glm::dvec3 position = in_ball(radius);
        return pose(position, direction());
    }

private:
    std::mt19937 engine_;
};

} // namespace demo
