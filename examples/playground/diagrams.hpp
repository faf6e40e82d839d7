// The shapes that the page draws to show a plan: on the screen, and on a map seen from above.
#pragma once

#include "level.hpp"

namespace playground {

/// Where the rays through the corners of a view's outline have this depth, in world space.
inline std::vector<glm::vec3> outline_at(const mc::MirrorView<float>& view, const glm::mat4& projection, double depth) {
    const glm::dmat4 to_world = glm::dmat4(view.world) * glm::inverse(glm::dmat4(projection));
    std::vector<glm::vec3> points;
    for (const glm::vec2& corner : view.outline) {
        const glm::dvec4 point = to_world * glm::dvec4(corner, depth, 1);
        points.emplace_back(point / point.w);
    }
    return points;
}

/// From 0 to 1, to the right and down.
inline std::vector<glm::vec2> outline_on_screen(const Sight& sight, const mc::MirrorView<float>& view) {
    const glm::mat4 to_clip = sight.frame.main_pass.uniforms.view_projection * mc::image_from_world(view);
    std::vector<glm::vec2> loop;
    // Any point of a ray has the same image, and a distant one has it most exactly.
    for (const glm::vec3& point : outline_at(view, view.plain_projection, 0.99)) {
        const glm::vec4 clip = to_clip * glm::vec4(point, 1);
        loop.push_back((glm::vec2(clip.x, -clip.y) / clip.w + 1.0F) / 2.0F);
    }
    return loop;
}

/// The pass's eye, and then the corners of its glass: that is the near plane of the oblique projection.
inline std::vector<glm::vec2> beam_from_above(const mc::MirrorView<float>& view) {
    std::vector<glm::vec2> points{{view.world[3].x, view.world[3].z}};
    for (const glm::vec3& corner : outline_at(view, view.projection, -1)) points.emplace_back(corner.x, corner.z);
    return points;
}

/// The least and greatest x and z of each object that stands on the floor.
struct FloorPlan {
    std::vector<glm::vec4> drawn; ///< By some mirror pass.
    std::vector<glm::vec4> culled;
};

inline FloorPlan objects_from_above(const Sight& sight) {
    const std::vector<mc::Box<float>>& boxes = sight.mirrors.object_bounds();
    std::vector<bool> is_drawn(boxes.size());
    for (const demo::Pass& pass : sight.frame.mirror_passes)
        for (const std::size_t object : pass.objects) is_drawn[object] = true;
    FloorPlan plan;
    for (std::size_t object = 0; object < boxes.size(); ++object) {
        const auto& [low, high] = boxes[object];
        if (low.y < 1 && high.y > 0.25F)
            (is_drawn[object] ? plan.drawn : plan.culled).emplace_back(low.x, low.z, high.x, high.z);
    }
    return plan;
}

} // namespace playground
