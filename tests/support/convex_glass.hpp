#pragma once

#include "toolkit.hpp"

// Real convex mirrors, and what a traced sphere shows in them.
namespace support {

/// At the origin, facing +Z, and seen from `distance`.
struct ConvexSpecimen {
    const char* name;
    glm::dvec2 size;
    bool is_round;
    double radius;
    double distance;

    template <class T>
    [[nodiscard]] mc::Mirror<T> mirror() const {
        const mc::Mat4<T> world(1);
        const mc::Vec2<T> extent(size);
        return (is_round ? mc::Mirror<T>::ellipse(world, extent) : mc::Mirror<T>::rectangle(world, extent))
            .convex(static_cast<T>(radius));
    }

    /// `slant` degrees off the normal, toward a bearing that is `bearing` degrees round from +X.
    [[nodiscard]] glm::dvec3 eye(double slant, double bearing = 0) const {
        const glm::dvec2 way(std::cos(glm::radians(bearing)), std::sin(glm::radians(bearing)));
        return glm::dvec3(way * std::sin(glm::radians(slant)), std::cos(glm::radians(slant))) * distance;
    }

    /// A grid over the glass, out to its very rim.
    [[nodiscard]] std::vector<glm::dvec3> points() const {
        std::vector<glm::dvec3> grid;
        for (int i = 0; i < 13 * 13; ++i) {
            const glm::dvec2 unit = glm::dvec2(glm::ivec2(i % 13, i / 13) - 6) / 6.0;
            grid.emplace_back(unit * size / (2 * (is_round ? std::max<double>(1, glm::length(unit)) : 1)), 0);
        }
        return grid;
    }

    /// The traced line that leaves the glass, for the sightline from `from` through a point of the flat mesh.
    [[nodiscard]] Sightline traced(const glm::dvec3& from, const glm::dvec3& point) const {
        Pane pane;
        pane.radius = radius;
        return onward({from, glm::normalize(point - from), 0, 1000}, glm::distance(from, point), pane);
    }
};

inline const ConvexSpecimen car_mirror{"car", {0.18, 0.12}, false, 1.2, 0.8};
inline const ConvexSpecimen lorry_mirror{"lorry", {0.18, 0.18}, false, 0.4, 0.8};
inline const ConvexSpecimen dome_mirror{"dome", {0.6, 0.6}, true, 0.6, 4};

/// The mirror is off the middle of the screen.
template <class T>
mc::Camera<T> viewer_at(const glm::dvec3& eye, mc::ClipSpace clip = {}) {
    return camera_of<T>(aimed(eye, {0.1, -0.05, 0}, {0.1, 1, 0}), wide_projection(clip), clip);
}

inline double degrees_between(const glm::dvec3& a, const glm::dvec3& b) {
    return glm::degrees(std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b)));
}

/// The direction that the pass draws at a texel of its target.
template <class T>
glm::dvec3 direction_at(const mc::MirrorView<T>& view, const glm::dvec2& texel) {
    const glm::dvec2 unit =
        (texel - glm::dvec2(view.viewport.x, view.viewport.y)) / glm::dvec2(view.viewport.width, view.viewport.height);
    const glm::dvec4 ndc((unit * 2.0 - 1.0) * glm::dvec2(1, row_sign(view.clip)), 0.5, 1);
    const glm::dvec4 point = glm::inverse(glm::dmat4(view.plain_projection)) * ndc;
    return glm::normalize(glm::dmat3(view.world) * glm::dvec3(point) / point.w);
}

} // namespace support
