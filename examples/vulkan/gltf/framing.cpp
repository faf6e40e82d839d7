#include "framing.hpp"

#define GLM_ENABLE_EXPERIMENTAL
#include <glm/gtx/intersect.hpp>

#include <algorithm>
#include <limits>

namespace demo::gltf {
namespace {

/// How far a ray goes before it meets an object, up to `limit`.
float free_distance(const Scene& scene, const glm::vec3& origin, const glm::vec3& direction, float limit) {
    for (const Object& object : scene.objects) {
        const Mesh& mesh = scene.meshes[object.mesh];
        for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
            const auto at = [&](std::size_t corner) {
                return glm::vec3(mesh.vertices[mesh.indices[first + corner]].position);
            };
            glm::vec2 place(0);
            float distance = 0;
            if (glm::intersectRayTriangle(origin, direction, at(0), at(1), at(2), place, distance) && distance > 0)
                limit = std::min(limit, distance);
        }
    }
    return limit;
}

void aim_at(Scene& scene, const Glass& glass, float scene_radius) {
    const Bounds own = bounds_of({scene.meshes[glass.surface.mesh]});
    const glm::vec3 normal(glass.surface.world[2]);
    const bool level = std::abs(normal.y) > 0.7F;
    const glm::vec3 aside = level ? glm::vec3(1, 0, 0) : glm::normalize(glm::cross(glm::vec3(0, 1, 0), normal));
    const glm::vec3 ahead = level ? normal * 0.5F + glm::vec3(0, 0, 1) : normal + glm::vec3(0, 0.15F, 0);
    const float wanted = glm::clamp(2 * scene_radius, 2.5F * own.radius, 6 * own.radius);
    scene.target = glass.surface.world * glm::vec4(own.center, 1);
    float best = -1;
    for (const float turn : {0.5F, -0.5F, 0.25F, -0.25F, 1.0F, -1.0F, 0.0F}) {
        const glm::vec3 direction = glm::normalize(ahead + aside * turn);
        const float distance = free_distance(scene, scene.target + direction * (wanted / 20), direction, wanted);
        if (distance <= best) continue;
        best = distance;
        scene.eye = scene.target + direction * (wanted / 20 + 0.9F * distance);
    }
}

} // namespace

Bounds bounds_of(const std::vector<Mesh>& meshes) {
    glm::vec3 low(std::numeric_limits<float>::max());
    glm::vec3 high = -low;
    for (const Mesh& mesh : meshes) {
        for (const Vertex& vertex : mesh.vertices) {
            low = glm::min(low, glm::vec3(vertex.position));
            high = glm::max(high, glm::vec3(vertex.position));
        }
    }
    return low.x > high.x ? Bounds() : Bounds{(low + high) / 2.0F, glm::distance(low, high) / 2};
}

void light(Scene& scene, const Bounds& bounds) {
    scene.set_sun({0.4F, 0.8F, 0.5F}, {1.2F, 1.1F, 0.9F}, bounds.center, bounds.radius);
    // Enough for a closed room, which the sun does not reach.
    scene.lighting.ambient_above = {0.75F, 0.78F, 0.85F, 0};
    scene.lighting.ambient_below = {0.4F, 0.37F, 0.33F, 0};
}

void aim(Scene& scene, const Bounds& bounds, const std::optional<Viewpoint>& camera) {
    // The back of a slab is a mirror too, so those that face the middle of the scene come first. The point is a little
    // aside, so that a lone slab has a front.
    const glm::vec3 middle = bounds.center + glm::vec3(0.01F, 0.02F, 0.04F) * bounds.radius;
    const auto rank_of = [&](const Glass& glass) {
        const glm::mat4& world = glass.surface.world;
        const bool faces =
            glass.sides == Sides::both || glm::dot(glm::vec3(world[2]), middle - glm::vec3(world[3])) > 0;
        return std::pair(faces, bounds_of({scene.meshes[glass.surface.mesh]}).radius);
    };
    const auto largest = std::max_element(scene.mirrors.begin(), scene.mirrors.end(),
                                          [&](const Glass& a, const Glass& b) { return rank_of(a) < rank_of(b); });
    scene.target = bounds.center;
    scene.eye = bounds.center + glm::vec3(1, 0.8F, 2) * bounds.radius;
    if (largest != scene.mirrors.end()) aim_at(scene, *largest, bounds.radius);
    scene.lens.near_distance = glm::distance(scene.eye, scene.target) / 100;
    if (!camera) return;

    scene.eye = camera->world[3];
    scene.target = scene.eye - glm::normalize(glm::vec3(camera->world[2])) * bounds.radius;
    scene.lens = {glm::vec3(camera->world[1]), glm::degrees(camera->fov), camera->near_distance, camera->half_height,
                  2 * (glm::distance(scene.eye, bounds.center) + bounds.radius) *
                      static_cast<float>(scene.bounces + 1)};
}

} // namespace demo::gltf
