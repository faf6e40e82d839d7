// What the player bumps into: the scene's own triangles.
#pragma once

#include "settings.hpp"

namespace playground {

inline glm::vec3 nearest_on_triangle(glm::vec3 point, const std::array<glm::vec3, 3>& corners) {
    const glm::vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    glm::vec3 nearest = corners[0];
    bool is_over = true;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const glm::vec3 from = corners.at(i);
        const glm::vec3 edge = corners.at((i + 1) % 3) - from;
        const float share = glm::dot(point - from, edge) / std::max(glm::dot(edge, edge), 1e-12F);
        const glm::vec3 on_edge = from + edge * glm::clamp(share, 0.0F, 1.0F);
        if (glm::distance(point, on_edge) < glm::distance(point, nearest)) nearest = on_edge;
        is_over = is_over && glm::dot(glm::cross(edge, point - from), normal) > 0;
    }
    return is_over ? point - normal * (glm::dot(point - corners[0], normal) / glm::dot(normal, normal)) : nearest;
}

inline bool lies_behind(const mc::Box<float>& box, const mc::Plane<float>& plane) {
    return mc::signed_distance(plane, glm::mix(box.low, box.high, glm::greaterThan(plane.normal, glm::vec3(0)))) < 0;
}

class Solids {
public:
    /// The eye keeps this far from a surface,
    static constexpr float radius = 0.2F;
    /// and this far from glass and its rim. So it slides along a wall without touching what hangs there.
    static constexpr float trim_radius = 0.12F;

    /// Both must outlive it.
    Solids(const demo::Scene& scene, const demo::Mirrors& mirrors) : scene_(scene), mirrors_(mirrors) {}

    /// The shortest move that takes the eye clear of the surface that it is deepest in, or zero.
    [[nodiscard]] glm::vec3 push_on(glm::vec3 eye) const {
        const std::optional<mc::Plane<float>> portal = portal_beside(eye);
        glm::vec3 push(0);
        for (std::size_t index = 0; index < scene_.objects.size(); ++index) {
            const demo::Object& object = scene_.objects[index];
            const mc::Box<float>& box = mirrors_.object_bounds()[index];
            // The wall behind a portal is no obstacle.
            if (portal && lies_behind(box, *portal)) continue;
            deepen(push, eye, object, box, object.is_trim ? trim_radius : radius);
        }
        for (std::size_t index = 0; index < scene_.mirrors.size(); ++index) {
            const demo::Glass& glass = scene_.mirrors[index];
            if (glass.optics == demo::Optics::flat)
                deepen(push, eye, glass.surface, mirrors_.glass_bounds()[index], trim_radius);
        }
        return push;
    }

private:
    /// The plane of the portal whose opening the eye is in, or just before.
    [[nodiscard]] std::optional<mc::Plane<float>> portal_beside(glm::vec3 eye) const {
        for (std::size_t index = 0; index < scene_.mirrors.size(); ++index) {
            if (scene_.mirrors[index].optics != demo::Optics::portal) continue;
            const mc::Mirror<float>& portal = mirrors_.all()[index].mirror;
            const mc::Plane<float> plane = *portal.plane();
            const auto distance = mc::intersect({eye + plane.normal * radius, -plane.normal}, portal);
            if (distance && *distance < 3 * radius) return plane;
        }
        return std::nullopt;
    }

    void deepen(glm::vec3& push, glm::vec3 eye, const demo::Object& object, const mc::Box<float>& box,
                float clearance) const {
        if (glm::distance(eye, glm::clamp(eye, box.low, box.high)) >= clearance) return;
        const demo::Mesh& mesh = scene_.meshes[object.mesh];
        const auto corner = [&](std::size_t at) {
            return glm::vec3(object.world * mesh.vertices[mesh.indices[at]].position);
        };
        for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
            const glm::vec3 away =
                eye - nearest_on_triangle(eye, {corner(first), corner(first + 1), corner(first + 2)});
            const float depth = clearance - glm::length(away);
            if (depth > glm::length(push) && depth < clearance) push = glm::normalize(away) * depth;
        }
    }

    const demo::Scene& scene_;
    const demo::Mirrors& mirrors_;
};

} // namespace playground
