// The reflection camera that tutorials build from GLM. It checks no input and draws the whole screen.
#include "../timing.hpp"
#include "peer_check.hpp"

namespace bench {
namespace {

struct Reflection {
    glm::mat4 world;
    glm::mat4 view;
    glm::mat4 projection;
    glm::mat4 texture_matrix;
};

/// The textbook oblique near plane for depth in [0, 1], in the form that needs no inverse.
glm::mat4 oblique(glm::mat4 projection, const glm::vec4& plane) {
    const glm::vec4 corner((glm::sign(plane.x) + projection[2][0]) / projection[0][0],
                           (glm::sign(plane.y) + projection[2][1]) / projection[1][1], -1,
                           (1 + projection[2][2]) / projection[3][2]);
    const glm::vec4 row = plane * (1 / glm::dot(plane, corner));
    for (glm::length_t column = 0; column < 4; ++column) projection[column][2] = row[column];
    return projection;
}

Reflection reflection_of(const CameraPose& pose, const glm::vec4& plane) {
    const glm::vec3 normal(plane);
    const glm::vec3 eye = glm::vec3(pose.world[3]) - normal * (2 * glm::dot(plane, pose.world[3]));
    const glm::vec3 forward = glm::reflect(-glm::vec3(pose.world[2]), normal);
    const glm::vec3 up = glm::reflect(glm::vec3(pose.world[1]), normal);

    const glm::mat4 view = glm::lookAtRH(eye, eye + forward, up);
    const glm::mat4 world = glm::inverse(view);
    const glm::mat4 uv_from_ndc(0.5, 0, 0, 0, 0, -0.5, 0, 0, 0, 0, 1, 0, 0.5, 0.5, 0, 1);
    return {world, view, oblique(pose.projection, plane * world), uv_from_ndc * pose.projection * view};
}

void glm_recipe(benchmark::State& state) {
    const std::vector<CameraPose> poses = poses_in(wall_mirror);
    glm::vec4 plane(0, 0, 1, 0);
    escape(plane);
    time_calls(state, poses, [&](const CameraPose& pose) { return reflection_of(pose, plane); });

    const Reflection first = reflection_of(poses[0], plane);
    if (!reflects(poses[0], first.view, first.projection, 0)) state.SkipWithError("the recipe gave a wrong camera");
}
BENCHMARK(glm_recipe);

} // namespace
} // namespace bench
