// Lit pictures of a walk through the first portal of demo::portals(). The other portal is 2 cm before its wall.
#pragma once

#include "stage.hpp"

namespace render {

/// Whether filtering could give `color` from the 3 x 3 pixels round an index, to within 8 of 255. Glass samples its
/// pass a fraction of a texel off, since the rasteriser snaps its vertices.
inline bool is_blend_of(std::uint32_t color, const demo::Picture& picture, std::size_t index) {
    glm::vec3 low(1);
    glm::vec3 high(0);
    for (const std::size_t row : {index - picture.size.x, index, index + picture.size.x}) {
        for (const std::size_t at : {row - 1, row, row + 1}) {
            low = glm::min(low, glm::vec3(glm::unpackUnorm4x8(picture.pixels.at(at))));
            high = glm::max(high, glm::vec3(glm::unpackUnorm4x8(picture.pixels.at(at))));
        }
    }
    return color_distance(color,
                          glm::packUnorm4x8({glm::clamp(glm::vec3(glm::unpackUnorm4x8(color)), low, high), 1})) <= 8;
}

struct PortalWalk {
    demo::Scene scene = demo::portals();
    TracedScene tracer{scene};
    Validation validation;
    demo::Renderer renderer = open_or_skip([&] {
        return demo::Renderer(scene, {demo::Pixels::colors, "object.frag", "glass.frag", &validation.messages});
    });

    [[nodiscard]] glm::mat4 exit_from_entry(std::size_t portal) const {
        const demo::Glass& glass = scene.mirrors[portal];
        return glm::scale(glass.exit, {-1, 1, -1}) * glm::inverse(glass.surface.world);
    }

    /// What the portal shows, drawn as a main pass from behind its exit.
    demo::Picture from_far_side(std::size_t portal, mc::Camera<float> camera, int bounces) {
        const glm::mat4& exit = scene.mirrors[portal].exit;
        camera.world = exit_from_entry(portal) * camera.world;
        demo::Frame frame = planned_frame({scene, {}}, camera, bounces - 1);
        frame.main_pass.uniforms.clip_plane = {glm::vec3(exit[2]), -glm::dot(exit[2], exit[3])};
        return renderer.draw(frame).picture;
    }

    /// The pixels of `drawn` that differ from the far side's picture, where the ray tracer meets the
    /// portal beside the eye, or else from the picture of a new planner. Those next to a traced edge are left out.
    int wrong_pixels(const demo::Picture& drawn, const Shot& shot, std::size_t portal, int bounces) {
        const Reference traced(tracer, shot.eye, bounces);
        const demo::Picture beyond = from_far_side(portal, shot.camera, bounces);
        const demo::Picture direct = renderer.draw(planned_frame({scene, {}}, shot.camera, bounces)).picture;
        const std::size_t width = drawn.size.x;
        int wrong = 0;
        for (std::size_t i = width + 1; i + width + 1 < drawn.pixels.size(); ++i) {
            const Path& path = traced.paths()[i];
            const auto is_alike = [&](std::size_t other) { return traced.paths()[other].route == path.route; };
            if (!(is_alike(i - 1) && is_alike(i + 1) && is_alike(i - width) && is_alike(i + width))) continue;
            const demo::Picture& expected = path.glass == portal ? beyond : direct;
            if (!is_blend_of(drawn.pixels[i], expected, i)) ++wrong;
        }
        return wrong;
    }

    /// One planner goes through with no reset, facing `turn` degrees to the left of the way in. `alter` may change each
    /// frame. Gives the wrong pixels of the worst frame.
    template <class Alter>
    int worst_frame(float turn, const CameraKind& kind, demo::Target target, const Alter& alter) {
        const demo::Mirrors mirrors(scene, {}, target);
        const auto planner = std::make_unique<mc::Planner<float>>();
        int worst = 0;
        for (const float height : {0.04F, 0.005F, 1e-4F, -1e-4F, -0.005F, -0.04F}) {
            const glm::mat4 world = scene.mirrors[0].surface.world * demo::pose({0.2F, 0.1F, height}, turn, -3);
            const Shot shot = make_shot("lit-walk", height > 0 ? world : exit_from_entry(0) * world, kind, {256, 160});
            const auto frames = mirrors.frames(*planner, std::array{shot.camera}, ample_budget(shot.eye.size, 3));
            const demo::Picture drawn = renderer.draw(alter(frames.front())).picture;
            worst = std::max(worst, wrong_pixels(drawn, shot, height > 0 ? 0 : 1, 3));
        }
        return worst;
    }

    /// Sideways both ways, and slanted. In each, glass and its wall are seen through the portal beside the eye.
    void check_walks() {
        const auto as_it_is = [](const demo::Frame& frame) { return frame; };
        CHECK(worst_frame(-90, usual_camera, demo::Target::own, as_it_is) == 0);
        CHECK(worst_frame(-90, vulkan_cameras[4], demo::Target::in_place, as_it_is) == 0);
        CHECK(worst_frame(-55, vulkan_cameras[4], demo::Target::own, as_it_is) == 0);
        CHECK(worst_frame(100, vulkan_cameras[2], demo::Target::own, as_it_is) == 0);
    }
};

} // namespace render
