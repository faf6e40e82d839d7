// Poses and cameras. Each is told twice: as geometry for the ray tracer, and as matrices for the library.
#pragma once

#include "mirrors.hpp"
#include "support/random.hpp"
#include "traced_scene.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include <string>

namespace render {

namespace mc = mirrorcam;

struct Pose {
    std::string name;
    glm::vec3 eye;
    glm::vec3 target;
    float roll = 0; ///< In degrees.
};

enum class Lens { centered, asymmetric, jittered, orthographic, infinite };

struct CameraKind {
    std::string name;
    Lens lens;
    mc::ClipSpace clip;
};

struct Shot {
    std::string name;
    Eye eye;
    mc::Camera<float> camera;
};

/// In demo::room(), whose wall mirror spans x from -2.3 to 1 and y from 0 to 2.7, at z = -2.96.
inline const std::vector<Pose> room_poses{{"head-on", {-0.65F, 1.35F, 1.5F}, {-0.65F, 1.35F, -3}},
                                          {"oblique", {2.1F, 1.3F, 1}, {-0.55F, 1, -2.6F}},
                                          {"grazing", {2.2F, 1.5F, -2.62F}, {-1, 1.1F, -2.96F}},
                                          {"rolled", {0.9F, 1.6F, 0.8F}, {-0.7F, 1.2F, -3}, 37},
                                          {"partly-off-screen", {0.4F, 1.9F, 0.2F}, {2.3F, 1.7F, -3}},
                                          {"nose-to-the-glass", {-0.9F, 1.1F, -2.89F}, {-0.8F, 1.05F, -3.3F}},
                                          {"floor-behind-the-eye", {0.9F, 0.25F, 1}, {-1, 0.2F, -2}, -8}};

/// In any room of demo::hotel(), turned any way and nearly level.
inline Pose any_hotel_pose(const std::string& name, support::Random& random) {
    const glm::dvec2 room = glm::floor(random.in_square(4) + 4.0);
    const glm::dvec2 place = room * 6.0 + 3.0 + random.in_square(2.7);
    const glm::dvec3 eye(place.x, 1.6, place.y);
    return {name, eye, eye + glm::normalize(random.direction() * glm::dvec3(1, 0.1, 1))};
}

inline const CameraKind usual_camera{"centered", Lens::centered, {}};

inline const std::vector<CameraKind> vulkan_cameras{
    usual_camera,
    {"asymmetric", Lens::asymmetric, {}},
    {"jittered", Lens::jittered, {}},
    {"orthographic", Lens::orthographic, {}},
    {"reversed-infinite", Lens::infinite, mc::ClipSpace::vulkan().reversed()},
    {"flipped-in-the-matrix", Lens::asymmetric, mc::ClipSpace::vulkan_positive_viewport()}};

inline glm::mat4 world_of(const Pose& pose) {
    return glm::rotate(glm::inverse(glm::lookAtRH(pose.eye, pose.target, {0, 1, 0})), glm::radians(pose.roll),
                       {0, 0, 1});
}

inline Shot make_shot(const std::string& name, const glm::mat4& world, const CameraKind& kind, glm::uvec2 size) {
    const glm::dvec2 half = glm::dvec2(size) / (size.y * (kind.lens == Lens::orthographic ? 0.9 : 1.8));
    const glm::dvec2 shift = kind.lens == Lens::asymmetric ? glm::dvec2(0.21, -0.13) : glm::dvec2(0);
    Eye eye{world, size, shift - half, shift + half, kind.lens == Lens::orthographic};
    if (kind.lens == Lens::jittered) eye.jitter = {0.37, -0.44};

    const auto near_distance = static_cast<float>(eye.near_distance);
    const float far_distance = kind.lens == Lens::infinite ? mc::unlimited<float> : 200;
    const glm::vec4 sides = glm::vec4(eye.low, eye.high) * (eye.orthographic ? 1 : near_distance);
    const mc::Extents<float> extents{sides.x, sides.z, sides.y, sides.w};
    const glm::mat4 upright =
        demo::expect(eye.orthographic ? mc::orthographic_from_extents(extents, near_distance, far_distance, kind.clip)
                                      : mc::perspective_from_extents(extents, near_distance, far_distance, kind.clip));
    const glm::mat4 projection = kind.clip.ndc_y == mc::NdcY::down ? mc::flip_y(upright) : upright;
    return {name + "_" + kind.name, eye, {world, projection, size, kind.clip, {0, 0}, eye.jitter}};
}

inline Shot make_shot(const Pose& pose, const CameraKind& kind, glm::uvec2 size = {256, 160}) {
    return make_shot(pose.name, world_of(pose), kind, size);
}

} // namespace render
