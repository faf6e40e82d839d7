#pragma once

#include "support/toolkit.hpp"

// What a shader does with the uniform block, in float.
namespace support {

/// Texels of the target and stored depth, and clip w. `point` is as the vertex buffer has it.
inline glm::dvec4 rasterised(const mc::MirrorUniforms::Matrix& view_projection, const glm::vec3& point,
                             const mc::PixelRect& viewport, mc::ClipSpace clip) {
    const glm::vec4 position = glm::mat4(view_projection) * glm::vec4(point, 1);
    const glm::dvec3 ndc = glm::dvec3(position) / static_cast<double>(position.w);
    const glm::dvec2 unit = (glm::dvec2(ndc) * glm::dvec2(1, row_sign(clip)) + 1.0) / 2.0;
    return {glm::dvec2(viewport.x, viewport.y) + unit * glm::dvec2(viewport.width, viewport.height),
            clip.depth == mc::DepthRange::zero_to_one ? ndc.z : (ndc.z + 1) / 2, position.w};
}

/// The texel position that a texture matrix gives for a point.
inline glm::dvec2 looked_up(const mc::MirrorUniforms::Matrix& texture_matrix, const glm::vec3& point,
                            const glm::uvec2& target_size) {
    const glm::vec4 uv = glm::mat4(texture_matrix) * glm::vec4(point, 1);
    return glm::dvec2(glm::vec2(uv) / uv.w) * glm::dvec2(target_size);
}

/// Whether no point can be drawn with the block: x is always past w, and the clip distance is negative.
inline bool clips_everything(const mc::MirrorUniforms& block) {
    const auto rejects = [](const glm::mat4& matrix) {
        return matrix[0] == glm::vec4(0) && matrix[1] == glm::vec4(0) && matrix[2] == glm::vec4(0) &&
               matrix[3].x > matrix[3].w;
    };
    return rejects(block.view_projection) && rejects(block.plain_view_projection) &&
           glm::vec3(block.clip_plane) == glm::vec3(0) && block.clip_plane.w < 0;
}

/// A screen's worth of a larger texture, away from its corner.
inline mc::ViewOptions in_an_atlas(mc::Fit fit = mc::Fit::visible) {
    mc::ViewOptions options = with_fit(fit);
    options.target_size = {4096, 2048};
    options.target_rect = {2100, 900, 1920, 1080};
    return options;
}

/// A seeded pose with a camera of any kind, in any clip space.
template <class T>
Pose<T> any_pose(Random& random) {
    mc::ClipSpace clip = every_clip_space()[random.index(8)];
    clip.ndc_y = random.coin() ? mc::NdcY::up : mc::NdcY::down;
    return random_pose<T>(random, any_kind(random), clip);
}

} // namespace support
