#pragma once

#include "../poses.hpp"

namespace bench {

/// Whether a peer did the job for `wall_mirror`: its eye is the image of the pose's, and the glass is its near plane.
inline bool reflects(const CameraPose& pose, const glm::mat4& view, const glm::mat4& projection, float near_depth) {
    const glm::vec4 eye = view * (pose.world[3] * glm::vec4(1, 1, -1, 1));
    const glm::vec4 glass = projection * view * glm::vec4(0.25, 0.25, 0, 1);
    return glm::length(glm::vec3(eye)) < 1e-3F && glm::abs(glass.z - near_depth * glass.w) < 1e-3F;
}

} // namespace bench
