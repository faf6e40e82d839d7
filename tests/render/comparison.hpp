#pragma once

#include "picture.hpp"
#include "traced_scene.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <string>

namespace render {

/// How near to a traced edge a pixel's centre must lie for the rasteriser to put it on the other side.
inline constexpr double edge_bound = 0.05;

/// SwiftShader snaps a vertex to 1/16 pixel, which moves it by under √2/16. That comes on top of the usual bound.
inline constexpr double swiftshader_bound = edge_bound + 1.4143 / 16;

inline glm::dvec2 center_of(std::size_t index, glm::uvec2 size) {
    return glm::dvec2(glm::uvec2(index % size.x, index / size.x)) + 0.5;
}

inline demo::Picture without_alpha(demo::Picture picture) {
    for (std::uint32_t& pixel : picture.pixels) pixel &= 0xFFFFFFU;
    return picture;
}

/// The most that two colours differ in one channel, out of 255.
inline int color_distance(std::uint32_t a, std::uint32_t b) {
    const glm::vec3 apart = glm::abs(glm::vec3(glm::unpackUnorm4x8(a) - glm::unpackUnorm4x8(b)));
    return static_cast<int>(std::lround(255 * std::max({apart.x, apart.y, apart.z})));
}

/// The bound for one pixel, in pixels, given its centre and its path.
using Bound = std::function<double(glm::dvec2, const Path&)>;

inline Bound everywhere(double pixels) {
    return [pixels](glm::dvec2 /*center*/, const Path& /*path*/) { return pixels; };
}

struct Verdict {
    int wrong = 0;            ///< Pixels that differ, away from any edge.
    demo::Picture difference; ///< Red for those, and yellow for pixels that differ within the bound of an edge.
};

/// The traced picture of a scene.
class Reference {
public:
    /// The tracer must outlive it.
    Reference(const TracedScene& tracer, const Eye& eye, int max_bounces);

    [[nodiscard]] const std::vector<Path>& paths() const { return paths_; }
    /// How many pixels have come by `bounces` mirrors or more.
    [[nodiscard]] int pixels_after(int bounces) const;

    [[nodiscard]] Verdict judge(const demo::Picture& drawn, const Bound& bound = everywhere(edge_bound)) const;

    /// Writes NAME-drawn.png, NAME-traced.png and NAME-difference.png, and says where.
    [[nodiscard]] std::string save(const demo::Picture& drawn, const Verdict& verdict, const std::string& name) const;

private:
    [[nodiscard]] bool near_edge(glm::dvec2 center, std::uint32_t route, double radius) const;

    const TracedScene& tracer_;
    Eye eye_;
    int max_bounces_;
    std::vector<Path> paths_;
};

} // namespace render
