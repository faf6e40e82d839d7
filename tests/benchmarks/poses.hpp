#pragma once

// The inputs that every side of every comparison gets. They use GLM alone.
#include "support/random.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/glm.hpp>

#include <cstddef>
#include <vector>

namespace bench {

inline const glm::uvec2 screen{1920, 1080};
inline constexpr float vertical_fov = glm::radians(60.0F);
inline constexpr float aspect = 16.0F / 9;
inline constexpr float near_distance = 0.1F;
inline constexpr float far_distance = 100;

inline glm::mat4 projection() {
    return glm::perspectiveRH_ZO(vertical_fov, aspect, near_distance, far_distance);
}

/// A rectangular mirror, with the boxes in which the eye stands and at which it aims.
struct Setting {
    glm::mat4 mirror_world;
    glm::vec2 mirror_size;
    glm::vec3 eye_low;
    glm::vec3 eye_high;
    glm::vec3 aim_low;
    glm::vec3 aim_high;
};

inline const Setting wall_mirror{glm::mat4(1), {1, 2}, {-2, 0, 1}, {2, 0.5, 5}, {-1, -0.5, 0}, {1, 0.5, 0}};

struct CameraPose {
    glm::mat4 world;
    glm::mat4 projection;
};

inline glm::mat4 clip_from_world(const CameraPose& pose) {
    return pose.projection * glm::inverse(pose.world);
}

inline glm::mat4 aimed(const glm::vec3& eye, const glm::vec3& target) {
    return glm::inverse(glm::lookAtRH(eye, target, {0, 1, 0}));
}

inline glm::vec3 in_box(const glm::vec3& low, const glm::vec3& high, support::Random& random) {
    return low + (high - low) * glm::vec3(random.in_cube(0.5) + 0.5);
}

/// The default is too many for a branch predictor to learn, and few enough to stay in the cache.
inline std::vector<CameraPose> poses_in(const Setting& setting, std::size_t count = 4096) {
    support::Random random;
    std::vector<CameraPose> poses(count);
    for (CameraPose& pose : poses) {
        const glm::vec3 eye = in_box(setting.eye_low, setting.eye_high, random);
        pose = {aimed(eye, in_box(setting.aim_low, setting.aim_high, random)), projection()};
    }
    return poses;
}

inline constexpr float object_radius = 0.5F;

inline std::vector<glm::vec3> object_centers() {
    support::Random random;
    std::vector<glm::vec3> centers(100'000);
    for (glm::vec3& center : centers) center = random.in_cube(30);
    return centers;
}

} // namespace bench
