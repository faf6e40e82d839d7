// Convex glass to judge against a traced sphere. One pass has one eye, so the things in it stand far enough off for the
// limits of docs/mathematics.md.
#pragma once

#include "scene/props.hpp"
#include "stage.hpp"

namespace render {

/// A pixel of convex glass may show what lies `degrees` from its own ray. It is also resampled, from the nearest of
/// texels that may be 8/7 of a pixel wide.
inline Bound within(double degrees, const demo::Scene& scene, const Eye& eye) {
    return [degrees, &scene, eye](glm::dvec2 center, const Path& path) {
        if (!path.glass || scene.mirrors[*path.glass].optics != demo::Optics::convex) return edge_bound;
        const demo::Glass& glass = scene.mirrors[*path.glass];
        // A sphere spreads the pixels' rays by at least 1 + 2 x the eye's height over the radius.
        const double height = (glm::inverse(glm::dmat4(glass.surface.world)) * eye.world[3]).z;
        const glm::dvec2 spot = glm::mix(eye.low, eye.high, center / glm::dvec2(eye.size));
        const double pixel = (eye.high.x - eye.low.x) / eye.size.x / (1 + glm::dot(spot, spot));
        return edge_bound + 0.81 + glm::radians(degrees) / (pixel * (1 + 2 * height / glass.radius));
    };
}

/// Through a lens that is `zoom` times as long as the usual one.
inline Shot close_shot(const Pose& pose, const mc::ClipSpace clip, float zoom) {
    Shot shot = make_shot(pose, {"close", Lens::centered, clip}, {400, 300});
    shot.camera.projection[0].x *= zoom;
    shot.camera.projection[1].y *= zoom;
    shot.eye.low /= zoom;
    shot.eye.high /= zoom;
    return shot;
}

/// Glass at the origin that faces +Z, in a hall of blocks that are 10 m away or more.
inline demo::Scene hall_of_blocks(demo::Shape shape, glm::vec2 size, float radius) {
    demo::Scene scene;
    scene.add_mirror(shape, size, glm::mat4(1), demo::silver);
    scene.mirrors.back().optics = demo::Optics::convex;
    scene.mirrors.back().radius = radius;
    const std::size_t block = scene.add(demo::box({0.9F, 0.9F, 0.2F}));
    for (int turn = -80; turn <= 80; turn += 10) {
        for (int tilt = -70; tilt <= 70; tilt += 10) {
            const glm::mat4 world = demo::pose({0, 0, 0}, static_cast<float>(turn), static_cast<float>(tilt));
            scene.objects.push_back({block, world * demo::pose({0, 0, 10.1F}), demo::ivory});
        }
    }
    return scene;
}

} // namespace render
