#include "traced_scene.hpp"

#include <cmath>
#include <limits>

namespace render {
namespace {

/// The tracer counts the mirrors first, and then the objects.
const demo::Object& surface_in(const demo::Scene& scene, std::size_t index) {
    return index < scene.mirrors.size() ? scene.mirrors[index].surface : scene.objects[index - scene.mirrors.size()];
}

/// Their shapes are left to the meshes.
std::vector<support::Pane> panes_in(const demo::Scene& scene) {
    std::vector<support::Pane> panes;
    for (const demo::Glass& glass : scene.mirrors) {
        support::Pane& pane = panes.emplace_back(support::Pane{glass.surface.world, {}});
        if (glass.optics == demo::Optics::portal) pane.exit = glass.exit;
        if (glass.optics == demo::Optics::convex) pane.radius = glass.radius;
        pane.see_through = glass.optics == demo::Optics::clear;
    }
    return panes;
}

std::vector<support::Face> faces_in(const demo::Scene& scene) {
    using support::Seen;
    std::vector<support::Face> faces;
    for (std::size_t index = 0; index < scene.mirrors.size() + scene.objects.size(); ++index) {
        const demo::Mesh& mesh = scene.meshes[surface_in(scene, index).mesh];
        const glm::dmat4 world(surface_in(scene, index).world);
        if (mesh.vertices.back().position.w == 0) {
            faces.push_back({world[3], world[0], world[1], &support::whole_plane, Seen::front, index});
            continue;
        }
        const auto corner = [&](std::size_t i) {
            return glm::dvec3(world * glm::dvec4(mesh.vertices[mesh.indices[i]].position));
        };
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
            faces.push_back({corner(i), corner(i + 1) - corner(i), corner(i + 2) - corner(i), &support::unit_triangle,
                             Seen::front, index});
        }
    }
    return faces;
}

bool on_dark_tile(const demo::Material& material, glm::dvec3 point) {
    const double tile = material.tile;
    return tile > 0 && glm::mod(std::floor(point.x / tile) + std::floor(point.z / tile), 2.0) == 1;
}

glm::dvec3 turned_aside(glm::dvec3 ahead, glm::dvec2 tangents) {
    const glm::dvec3 aside = glm::normalize(glm::cross(ahead, {0.1, 1, 0.2}));
    return glm::normalize(ahead + tangents.x * aside + tangents.y * glm::cross(ahead, aside));
}

} // namespace

glm::dvec2 Eye::pixel_of(glm::dvec3 point) const {
    const glm::dvec3 seen(glm::inverse(world) * glm::dvec4(point, 1));
    const glm::dvec2 across = (glm::dvec2(seen) / (orthographic ? 1 : -seen.z) - low) / (high - low);
    return glm::dvec2(across.x, 1 - across.y) * glm::dvec2(size) + jitter;
}

TracedScene::TracedScene(const demo::Scene& scene, Naming naming)
    : scene_(scene), naming_(naming), panes_(panes_in(scene)), tracer_(panes_, faces_in(scene)) {}

double TracedScene::start_of(support::Sightline line, double near_distance) const {
    line.to = near_distance;
    while (const auto hit = tracer_.first_hit(line)) {
        if (hit->is_glass && scene_.mirrors[hit->surface].optics == demo::Optics::portal) break;
        line.from = hit->distance;
    }
    return line.from;
}

Path TracedScene::trace(const Eye& eye, glm::dvec2 pixel, int max_bounces, glm::dvec2 stray) const {
    const glm::dvec2 across = (pixel - eye.jitter) / glm::dvec2(eye.size);
    const glm::dvec2 spot = glm::mix(eye.low, eye.high, glm::dvec2(across.x, 1 - across.y));
    const glm::dvec2 none(0);
    const glm::dvec3 per_depth(eye.world * glm::dvec4(eye.orthographic ? none : spot, -1, 0));
    support::Sightline direct{eye.world * glm::dvec4(eye.orthographic ? spot : none, 0, 1), glm::normalize(per_depth),
                              0, std::numeric_limits<double>::infinity()};
    direct.from = start_of(direct, eye.near_distance * glm::length(per_depth));

    Path path;
    std::uint32_t weight = 1;
    double length = 0;
    const auto meet = [&](std::uint32_t own) {
        path.route += weight * own;
        path.number = naming_ == Naming::whole_path ? path.route : own;
        weight *= 65599;
    };
    tracer_.follow(direct, [&](const support::Tracer::Hit& hit, support::Sightline& line) {
        // The shaders count the objects first, and then the mirrors.
        const std::size_t drawn =
            hit.is_glass ? hit.surface + scene_.objects.size() : hit.surface - scene_.mirrors.size();
        const bool is_dark = on_dark_tile(surface_in(scene_, hit.surface).material, line.entered);
        meet(static_cast<std::uint32_t>(2 * drawn + (is_dark ? 3 : 2)));
        length += hit.distance;
        if (!hit.is_glass || path.bounces == max_bounces) {
            path.length = length;
            path.end = line.entered;
            if (!hit.is_glass) path.normal = glm::normalize(glm::cross(hit.face->x, hit.face->y));
            return false;
        }
        if (path.bounces++ == 0) {
            path.glass = hit.surface;
            path.on_glass = line.entered;
            if (stray != none) line.direction = turned_aside(line.direction, stray);
        }
        return true;
    });
    if (!path.length) meet(1);
    return path;
}

} // namespace render
