// The judge of the render tests. It follows rays in double precision, and uses nothing from mirrorcam.
#pragma once

#include "scene/scene.hpp"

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
};

/// What a path's number tells apart.
enum class Naming : std::uint8_t { whole_path, last_surface };

class RayTracer {
public:
    /// The scene must outlive it.
    explicit RayTracer(const demo::Scene& scene, Naming naming = Naming::whole_path);

    /// `stray` turns the ray aside as it leaves the first glass: by these tangents, along two axes square to it.
    [[nodiscard]] Path trace(const Eye& eye, glm::dvec2 pixel, int max_bounces, glm::dvec2 stray = {0, 0}) const;

private:
    struct Ray {
        glm::dvec3 origin;
        glm::dvec3 direction;
    };
    struct Triangle {
        glm::dvec3 corner, edge1, edge2;
        std::size_t surface; ///< Objects come first, then mirrors.
    };
    /// A box round a run of triangles. An inner node's children follow it; `next` is the node after them.
    struct Node {
        glm::dvec3 low, high;
        std::size_t first, count, next;
    };
    struct Hit {
        double t;
        std::optional<std::size_t> surface;
    };

    [[nodiscard]] const demo::Object& surface(std::size_t index) const;
    void build(std::size_t first, std::size_t count);
    /// The nearest front face beyond `start`, other than the surface that the ray is leaving.
    [[nodiscard]] Hit nearest(const Ray& ray, double start, std::optional<std::size_t> leaving) const;
    /// The near plane cuts away everything but portals.
    [[nodiscard]] Hit first_hit(const Ray& ray, const Eye& eye) const;
    [[nodiscard]] bool is_portal(std::size_t index) const;
    /// For a ray that starts on the glass.
    static Ray after(const Ray& ray, const demo::Glass& glass);

    const demo::Scene& scene_;
    Naming naming_;
    std::vector<Triangle> triangles_;
    std::vector<std::size_t> endless_;
    std::vector<Node> nodes_;
};

} // namespace render
