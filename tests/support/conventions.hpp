#pragma once

#include "random.hpp"

#include <mirrorcam/camera/clip_space.hpp>

#include <glm/ext/matrix_clip_space.hpp>

#include <array>

// Every convention, and source projections for each that owe nothing to the library.
namespace support {

namespace mc = mirrorcam;

/// Both depth ranges, both directions and both row orders.
inline std::array<mc::ClipSpace, 8> every_clip_space() {
    std::array<mc::ClipSpace, 8> spaces;
    std::size_t count = 0;
    for (const auto depth : {mc::DepthRange::zero_to_one, mc::DepthRange::minus_one_to_one}) {
        for (const bool reversed : {false, true}) {
            for (const auto row : {mc::FirstRow::ndc_top, mc::FirstRow::ndc_bottom})
                spaces[count++] = {depth, reversed, row};
        }
    }
    return spaces;
}

enum class Kind {
    centred,
    off_centre,
    jittered,
    tiled,
    orthographic,
    infinite,
    y_flipped,
    left_handed,
    quarter_turned,
    eye_offset
};

inline constexpr std::array every_kind{Kind::centred,        Kind::off_centre, Kind::jittered,  Kind::tiled,
                                       Kind::orthographic,   Kind::infinite,   Kind::y_flipped, Kind::left_handed,
                                       Kind::quarter_turned, Kind::eye_offset};

inline Kind any_kind(Random& random) {
    return every_kind[random.index(every_kind.size())];
}

/// An OpenGL projection, moved to another depth convention.
inline glm::dmat4 in_clip_space(const glm::dmat4& opengl, mc::ClipSpace clip) {
    glm::dmat4 remap(1);
    if (clip.reversed_z) remap[2][2] = -1;
    if (clip.depth == mc::DepthRange::zero_to_one) {
        remap[2][2] /= 2;
        remap[3][2] = 0.5;
    }
    return remap * opengl;
}

/// Tangents are left, right, bottom and top at distance 1. A far distance of 0 stands for infinity.
inline glm::dmat4 frustum_of(const glm::dvec4& tangents, mc::ClipSpace clip = {}, double near_distance = 0.1,
                             double far_distance = 100) {
    const glm::dvec4 at = tangents * near_distance;
    glm::dmat4 opengl =
        glm::frustumRH_NO(at.x, at.y, at.z, at.w, near_distance, far_distance > 0 ? far_distance : 2 * near_distance);
    if (far_distance <= 0) {
        opengl[2][2] = -1;
        opengl[3][2] = -2 * near_distance;
    }
    return in_clip_space(opengl, clip);
}

/// For a 16:9 screen, with near 0.1 and far 100.
inline glm::dmat4 projection_of(Kind kind, mc::ClipSpace clip, Random& random) {
    const double top = std::tan(glm::radians(random.uniform(40, 100)) / 2);
    const glm::dvec4 centred(-top * 16 / 9, top * 16 / 9, -top, top);
    const glm::dvec2 slide = random.in_square(0.6 * top);
    const glm::dvec4 off_centre = centred + glm::dvec4(slide.x, slide.x, slide.y, slide.y);
    glm::dmat4 change(1);
    switch (kind) {
    case Kind::centred:
        return frustum_of(centred, clip);
    case Kind::off_centre:
        return frustum_of(off_centre, clip);
    case Kind::jittered:
        change[3] = glm::dvec4(random.in_square(1) / glm::dvec2(1920, 1080), 0, 1);
        return change * frustum_of(centred, clip);
    case Kind::tiled:
        return frustum_of(glm::dvec4(centred.y / 8, centred.y, centred.z, centred.z / 8), clip);
    case Kind::orthographic:
        return in_clip_space(
            glm::orthoRH_NO(off_centre.x * 5, off_centre.y * 5, off_centre.z * 5, off_centre.w * 5, 0.1, 100.0), clip);
    case Kind::infinite:
        return frustum_of(off_centre, clip, 0.1, 0);
    case Kind::y_flipped:
        change[1][1] = -1;
        return change * frustum_of(off_centre, clip);
    case Kind::left_handed:
        change[2][2] = -1;
        return frustum_of(off_centre, clip) * change;
    case Kind::quarter_turned:
        change[0] = {0, 1, 0, 0};
        change[1] = {-1, 0, 0, 0};
        return change * frustum_of({off_centre.z, off_centre.w, off_centre.x, off_centre.y}, clip);
    case Kind::eye_offset:
        change[3] = {0.032, 0, -0.01, 1};
        return frustum_of(off_centre, clip) * change;
    }
    return change;
}

} // namespace support
