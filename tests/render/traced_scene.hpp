// A demo's scene in the ray tracer, with each pixel's path as the number that the test shaders draw.
#pragma once

#include "scene/scene.hpp"
#include "support/tracer.hpp"

#include <optional>

namespace render {

/// A camera as geometry, with no matrix convention. Pixels count right and down from the picture's top left corner.
struct Eye {
    glm::dmat4 world;
    glm::uvec2 size;
    glm::dvec2 low;  ///< The picture's bottom left corner in view space, at distance 1.
    glm::dvec2 high; ///< Its top right.
    bool orthographic = false;
    double near_distance = 0.05;
    glm::dvec2 jitter{0}; ///< How far the picture has moved, in pixels.

    /// Where a world point appears.
    [[nodiscard]] glm::dvec2 pixel_of(glm::dvec3 point) const;
};

/// Where a ray ends, and how it got there.
struct Path {
    std::uint32_t route = 0;  ///< Of the whole path, as shaders/numbers.glsl gives it. An edge is where this changes.
    std::uint32_t number = 0; ///< What the pixel must hold: that, or the number of the last surface.
    int bounces = 0;
    std::optional<double> length;     ///< From the eye to the last surface, unless it reaches the sky.
    std::optional<std::size_t> glass; ///< The first mirror that it bounces from,
    glm::dvec3 on_glass{0};           ///< and where.
    glm::dvec3 end{0};                ///< On the last surface, if there is one,
    glm::dvec3 normal{0};             ///< and its unit normal there, unless it is glass.
};

/// What a path's number tells apart.
enum class Naming : std::uint8_t { whole_path, last_surface };

class TracedScene {
public:
    /// The scene must outlive it.
    explicit TracedScene(const demo::Scene& scene, Naming naming = Naming::whole_path);

    /// `stray` turns the ray aside as it leaves the first glass: by these tangents, along two axes square to it.
    [[nodiscard]] Path trace(const Eye& eye, glm::dvec2 pixel, int max_bounces, glm::dvec2 stray = {0, 0}) const;

    [[nodiscard]] const support::Tracer& tracer() const { return tracer_; }
    [[nodiscard]] const std::vector<support::Pane>& panes() const { return panes_; }

private:
    /// Where the line starts to see. The near plane cuts away everything but portals.
    [[nodiscard]] double start_of(support::Sightline line, double near_distance) const;

    const demo::Scene& scene_;
    Naming naming_;
    std::vector<support::Pane> panes_;
    support::Tracer tracer_;
};

} // namespace render
