#pragma once

#include "traced_paths.hpp"

#include <mirrorcam/mirrorcam.hpp>

// What a shader does with the blocks of bounced lights, in float.
namespace support {

namespace mc = mirrorcam;

using LightBlocks = std::array<mc::MirrorLightUniforms, mc::max_plan_passes>;

/// By the parity of the edges that lie to the right of the point.
inline bool is_in_rim(const mc::MirrorLightUniforms& light, const glm::vec2& point) {
    if (light.rim_ends == 0) return glm::length(point * glm::vec2(light.rim[0])) <= 1;
    const auto corner = [&](std::size_t i) {
        const glm::vec4 pair = light.rim.at(i / 2);
        return (i % 2 == 0 ? glm::vec2(pair.x, pair.y) : glm::vec2(pair.z, pair.w)) - point;
    };
    bool is_inside = false;
    for (std::size_t i = 0, first = 0; light.rim_ends >> i != 0; ++i) {
        const bool closes = (light.rim_ends >> i & 1U) != 0;
        const glm::vec2 from = corner(i);
        const glm::vec2 to = corner(closes ? std::exchange(first, i + 1) : i + 1);
        if ((from.y > 0) != (to.y > 0) && glm::mix(from.x, to.x, from.y / (from.y - to.y)) > 0) is_inside = !is_inside;
    }
    return is_inside;
}

/// mirror_in_beam: where the point's ray met the light's own glass, if it did.
inline std::optional<glm::vec3> back_to_glass(const mc::MirrorLightUniforms& light, const glm::vec3& position) {
    const glm::vec4 point(position, 1);
    const glm::vec4 glass = glm::mat4(light.glass_from_world) * point;
    if (glass.z <= 0 || glass.w <= 0 || glm::dot(glm::vec4(light.far_plane), point) < 0) return std::nullopt;
    const glm::vec4 shadow = glm::mat4(light.shadow_matrix) * point;
    if (shadow.w <= 0) return std::nullopt;
    const glm::vec2 uv = glm::vec2(shadow) / shadow.w;
    const glm::vec4 bounds = light.uv_bounds;
    if (uv.x < bounds.x || uv.y < bounds.y || uv.x > bounds.z || uv.y > bounds.w) return std::nullopt;
    if (!is_in_rim(light, glm::vec2(glass) / glass.w)) return std::nullopt;
    return glm::mat4(light.world_from_glass) * glm::vec4(glm::vec2(glass) / glass.w, 0, 1);
}

/// Where the point's ray met the first glass, if it is in the beams of the light and of all its parents.
template <class Blocks>
std::optional<glm::vec3> back_to_source(const Blocks& lights, std::size_t index, const glm::vec3& point) {
    const auto on_glass = back_to_glass(lights[index], point);
    const int parent = lights[index].parent;
    return on_glass && parent >= 0 ? back_to_source(lights, static_cast<std::size_t>(parent), *on_glass) : on_glass;
}

/// The glass that a light has passed, from the source on.
template <class T>
Chain chain_of(const mc::FramePlan<T>& plan, std::optional<std::size_t> index) {
    Chain chain;
    for (; index; index = plan[*index].parent) chain.insert(chain.begin(), plan[*index].mirrors[0]);
    return chain;
}

} // namespace support
