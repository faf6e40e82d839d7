#pragma once

#include "scenes.hpp"

#include <limits>
#include <string_view>

// What the tests of the geometry and the camera toolkit share.
namespace support {

/// The error allowed in a result near 1: some tens of roundings.
template <class T>
inline constexpr double slack = 32 * static_cast<double>(std::numeric_limits<T>::epsilon());

/// For reference values, which have seven or eight figures.
inline Approx about(double expected) {
    return Approx(expected).epsilon(1e-6).margin(1e-12);
}

template <class T>
T degrees(double angle) {
    return static_cast<T>(glm::radians(angle));
}

/// What no function takes as a coordinate.
template <class T>
std::array<T, 4> bad_numbers() {
    using Limits = std::numeric_limits<T>;
    return {Limits::quiet_NaN(), Limits::infinity(), -Limits::infinity(), Limits::lowest()};
}

/// Calls `visit` with copies of `matrix` that have each bad number in each place.
template <class T, class Visit>
void for_each_damaged(const mc::Mat4<T>& matrix, Visit visit) {
    for (const T bad : bad_numbers<T>()) {
        for (int place = 0; place < 16; ++place) {
            CAPTURE(bad, place);
            mc::Mat4<T> damaged = matrix;
            damaged[place / 4][place % 4] = bad;
            visit(damaged);
        }
    }
}

/// The value of a result that must be ok.
template <class V>
V must(const mc::Result<V>& result) {
    REQUIRE(result.outcome() == mc::Outcome::ok);
    return *result;
}

inline bool says(mc::Outcome outcome, std::string_view words) {
    return std::string_view(mc::describe(outcome)).find(words) != std::string_view::npos;
}

template <class T>
double apart(const mc::Vec2<T>& actual, const glm::dvec2& expected) {
    return glm::distance(glm::dvec2(actual), expected);
}

/// A projection, with what a test needs to know of it and the library must work out.
struct Specimen {
    glm::dmat4 matrix;
    mc::ClipSpace clip;
    Kind kind;
    bool oblique = false;

    [[nodiscard]] bool is_parallel() const { return kind == Kind::orthographic; }
    [[nodiscard]] double forward_z() const { return kind == Kind::left_handed ? 1 : -1; }

    /// x and y in NDC, and depth as a fraction of the way from near to far.
    [[nodiscard]] glm::dvec3 draw(const glm::dvec3& point) const {
        const glm::dvec4 drawn = matrix * glm::dvec4(point, 1);
        return {glm::dvec2(drawn) / drawn.w, depth_fraction(drawn.z / drawn.w, clip)};
    }

    /// The view-space point that is drawn at `ndc` and lies at this view depth, from two linear equations.
    [[nodiscard]] glm::dvec3 point_at(const glm::dvec2& ndc, double view_depth) const {
        const auto miss = [&](const glm::dvec4& drawn) { return glm::dvec2(drawn) - ndc * drawn.w; };
        const double z = forward_z() * view_depth;
        return {glm::inverse(glm::dmat2(miss(matrix[0]), miss(matrix[1]))) * -miss(matrix[2] * z + matrix[3]), z};
    }

    /// How far inside the frustum a point is drawn, in NDC. It is negative outside.
    [[nodiscard]] double inset(const glm::dvec3& point) const {
        if ((matrix * glm::dvec4(point, 1)).w <= 0) return -1;
        const glm::dvec3 drawn = draw(point);
        return std::min<double>({1 - larger_part(glm::dvec2(drawn)), drawn.z, 1 - drawn.z});
    }
};

/// The same pixels, with a tilted near plane about one unit ahead.
inline Specimen tilted(Specimen specimen, Random& random) {
    const glm::dvec4 near_plane(random.in_square(0.05), specimen.forward_z(), -1);
    const double span = specimen.is_parallel() ? 100 : 0.99;
    glm::dmat4 rows = glm::transpose(specimen.matrix);
    rows[2] = near_plane * (2 / span) - rows[3];
    specimen.matrix = in_clip_space(glm::transpose(rows), specimen.clip);
    specimen.oblique = true;
    return specimen;
}

/// Calls `visit(specimen, projection, random)` for every kind of projection, plain and oblique, in every convention.
template <class T, class Visit>
void for_each_specimen(std::uint64_t seed, int rounds, Visit visit) {
    Random random(seed);
    for (mc::ClipSpace clip : every_clip_space()) {
        for (const Kind kind : every_kind) {
            for (int round = 0; round < 2 * rounds; ++round) {
                clip.ndc_y = random.coin() ? mc::NdcY::up : mc::NdcY::down;
                Specimen specimen{projection_of(kind, clip, random), clip, kind};
                if (round % 2 == 1) specimen = tilted(specimen, random);
                specimen.matrix = as_stored<T>(specimen.matrix);
                CAPTURE(kind, specimen.oblique, clip.depth, clip.reversed_z, clip.first_row, clip.ndc_y, round);
                visit(specimen, mc::Mat4<T>(specimen.matrix), random);
            }
        }
    }
}

/// 60° high, 16:9, near 0.1 and far 100.
template <class T>
mc::Mat4<T> reference_perspective(mc::ClipSpace clip = {}) {
    return mc::Mat4<T>(wide_projection(clip));
}

/// Half-height 3, and otherwise the same.
template <class T>
mc::Mat4<T> reference_orthographic(mc::ClipSpace clip = {}) {
    return mc::Mat4<T>(in_clip_space(glm::orthoRH_NO(-16.0 / 3, 16.0 / 3, -3.0, 3.0, 0.1, 100.0), clip));
}

/// Calls `visit` with matrices that project nothing: not finite, or singular in each way.
template <class T, class Visit>
void for_each_broken_projection(Visit visit) {
    for (const mc::Mat4<T>& sound : {reference_perspective<T>(), reference_orthographic<T>()}) {
        for_each_damaged(sound, visit);
        for (int row = 0; row < 4; ++row) {
            for (const int factor : {0, 1}) {
                CAPTURE(row, factor);
                mc::Mat4<T> rows = glm::transpose(sound);
                rows[row] = rows[(row + 1) % 4] * static_cast<T>(factor);
                visit(glm::transpose(rows));
            }
        }
    }
    visit(mc::Mat4<T>(0));
}

} // namespace support
