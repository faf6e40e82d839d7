#include "ray_tracer.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace render {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

glm::dvec3 normal_of(const demo::Object& glass) {
    return glm::normalize(glm::cross(glm::dvec3(glass.world[0]), glm::dvec3(glass.world[1])));
}

bool on_dark_tile(const demo::Material& material, glm::dvec3 point) {
    const double tile = material.tile;
    return tile > 0 && glm::mod(std::floor(point.x / tile) + std::floor(point.z / tile), 2.0) == 1;
}

glm::dvec3 turned_aside(glm::dvec3 direction, glm::dvec2 tangents) {
    const glm::dvec3 ahead = glm::normalize(direction);
    const glm::dvec3 aside = glm::normalize(glm::cross(ahead, {0.1, 1, 0.2}));
    return ahead + tangents.x * aside + tangents.y * glm::cross(ahead, aside);
}

} // namespace

glm::dvec2 Eye::pixel_of(glm::dvec3 point) const {
    const glm::dvec3 seen(glm::inverse(world) * glm::dvec4(point, 1));
    const glm::dvec2 across = (glm::dvec2(seen) / (orthographic ? 1 : -seen.z) - low) / (high - low);
    return glm::dvec2(across.x, 1 - across.y) * glm::dvec2(size) + jitter;
}

RayTracer::RayTracer(const demo::Scene& scene, Naming naming) : scene_(scene), naming_(naming) {
    for (std::size_t index = 0; index < scene.objects.size() + scene.mirrors.size(); ++index) {
        const demo::Mesh& mesh = scene.meshes[surface(index).mesh];
        const auto corner = [&](std::size_t i) {
            return glm::dvec3(glm::dmat4(surface(index).world) * glm::dvec4(mesh.vertices[mesh.indices[i]].position));
        };
        if (mesh.vertices.back().position.w == 0) {
            endless_.push_back(index);
            continue;
        }
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3)
            triangles_.push_back({corner(i), corner(i + 1) - corner(i), corner(i + 2) - corner(i), index});
    }
    build(0, triangles_.size());
}

const demo::Object& RayTracer::surface(std::size_t index) const {
    return index < scene_.objects.size() ? scene_.objects[index]
                                         : scene_.mirrors[index - scene_.objects.size()].surface;
}

void RayTracer::build(std::size_t first, std::size_t count) {
    const auto begin = triangles_.begin() + static_cast<std::ptrdiff_t>(first);
    const auto end = begin + static_cast<std::ptrdiff_t>(count);
    const auto middle_of = [](const Triangle& t) { return t.corner + (t.edge1 + t.edge2) / 3.0; };
    Node node{glm::dvec3(infinity), glm::dvec3(-infinity), first, count, 0};
    for (auto t = begin; t != end; ++t) {
        node.low = glm::min(node.low, t->corner + glm::min(glm::min(t->edge1, t->edge2), 0.0) - 1e-9);
        node.high = glm::max(node.high, t->corner + glm::max(glm::max(t->edge1, t->edge2), 0.0) + 1e-9);
    }

    const std::size_t index = nodes_.size();
    nodes_.push_back(node);
    if (count > 4) {
        // Walls go apart from trinkets first, or every box would be as large as the room.
        const glm::dvec3 extent = node.high - node.low;
        auto split = std::partition(begin, end, [&](const Triangle& t) {
            return std::max(glm::length(t.edge1), glm::length(t.edge2)) > 0.3 * glm::length(extent);
        });
        int axis = extent.x > extent.y ? 0 : 1;
        if (extent.z > extent[axis]) axis = 2;
        if (split == begin || split == end) {
            split = begin + (end - begin) / 2;
            std::nth_element(begin, split, end,
                             [&](auto& a, auto& b) { return middle_of(a)[axis] < middle_of(b)[axis]; });
        }
        const auto left = static_cast<std::size_t>(split - begin);
        nodes_[index].count = 0;
        build(first, left);
        build(first + left, count - left);
    }
    nodes_[index].next = nodes_.size();
}

RayTracer::Hit RayTracer::nearest(const Ray& ray, double start, std::optional<std::size_t> leaving) const {
    Hit hit{infinity, std::nullopt};
    const auto offer = [&](double t, std::size_t index) {
        if (t > start && t < hit.t && index != leaving) hit = {t, index};
    };
    for (const std::size_t index : endless_) {
        const glm::dvec3 normal = normal_of(surface(index));
        const double closing = -glm::dot(normal, ray.direction);
        if (closing > 0) offer(glm::dot(normal, ray.origin - glm::dvec3(surface(index).world[3])) / closing, index);
    }

    const glm::dvec3 per_unit = 1.0 / (ray.direction + 1e-300);
    for (std::size_t n = 0; n < nodes_.size();) {
        const Node& node = nodes_[n];
        const glm::dvec3 to_low = (node.low - ray.origin) * per_unit;
        const glm::dvec3 to_high = (node.high - ray.origin) * per_unit;
        const glm::dvec3 in = glm::min(to_low, to_high);
        const glm::dvec3 out = glm::max(to_low, to_high);
        const bool enters = std::max(std::max(in.x, in.y), std::max(in.z, start)) <=
                            std::min(std::min(out.x, out.y), std::min(out.z, hit.t));
        n = enters ? n + 1 : node.next;
        for (std::size_t i = node.first; enters && i < node.first + node.count; ++i) {
            // Cramer's rule. The slack keeps a ray from slipping between two triangles.
            const Triangle& triangle = triangles_[i];
            const glm::dvec3 normal = glm::cross(triangle.edge1, triangle.edge2);
            const double closing = -glm::dot(normal, ray.direction);
            if (closing <= 1e-14) continue;
            const glm::dvec3 offset = ray.origin - triangle.corner;
            const glm::dvec3 moment = glm::cross(offset, ray.direction);
            const double u = glm::dot(triangle.edge2, moment) / closing;
            const double v = -glm::dot(triangle.edge1, moment) / closing;
            if (std::min(std::min(u, v), 1 - u - v) >= -1e-9)
                offer(glm::dot(normal, offset) / closing, triangle.surface);
        }
    }
    return hit;
}

bool RayTracer::is_portal(std::size_t index) const {
    return index >= scene_.objects.size() &&
           scene_.mirrors[index - scene_.objects.size()].optics == demo::Optics::portal;
}

RayTracer::Hit RayTracer::first_hit(const Ray& ray, const Eye& eye) const {
    Hit hit = nearest(ray, 0, std::nullopt);
    while (hit.surface && hit.t <= eye.near_distance && !is_portal(*hit.surface))
        hit = nearest(ray, hit.t, std::nullopt);
    return hit;
}

RayTracer::Ray RayTracer::after(const Ray& ray, const demo::Glass& glass) {
    const glm::dmat4 world(glass.surface.world);
    if (glass.optics == demo::Optics::clear) return ray;
    if (glass.optics == demo::Optics::portal) {
        const auto carried = [&](glm::dvec4 v) {
            return glm::dmat4(glass.exit) * (glm::inverse(world) * v * glm::dvec4(-1, 1, -1, 1));
        };
        return {carried({ray.origin, 1}), carried({ray.direction, 0})};
    }
    const glm::dvec3 normal = normal_of(glass.surface);
    if (glass.optics == demo::Optics::flat) return {ray.origin, glm::reflect(ray.direction, normal)};
    // It comes from the image of a point on the old ray, by the equation of a thin mirror.
    const glm::dvec3 from_middle = ray.origin - glm::dvec3(world[3]);
    const glm::dvec3 before = from_middle - ray.direction;
    return {ray.origin, from_middle - glm::reflect(before, normal) / (1 + 2 * glm::dot(normal, before) / glass.radius)};
}

Path RayTracer::trace(const Eye& eye, glm::dvec2 pixel, int max_bounces, glm::dvec2 stray) const {
    // One unit of t is one unit of view depth.
    const glm::dvec2 across = (pixel - eye.jitter) / glm::dvec2(eye.size);
    const glm::dvec2 spot = glm::mix(eye.low, eye.high, glm::dvec2(across.x, 1 - across.y));
    const glm::dvec2 none(0);
    Ray ray{eye.world * glm::dvec4(eye.orthographic ? spot : none, 0, 1),
            eye.world * glm::dvec4(eye.orthographic ? none : spot, -1, 0)};

    Path path;
    std::uint32_t weight = 1;
    double length = 0;
    const auto meet = [&](std::uint32_t own) {
        path.route += weight * own;
        path.number = naming_ == Naming::whole_path ? path.route : own;
    };
    for (Hit hit = first_hit(ray, eye); hit.surface;) {
        const demo::Object& object = surface(*hit.surface);
        ray.origin += hit.t * ray.direction;
        length += hit.t * glm::length(ray.direction);
        meet(static_cast<std::uint32_t>(2 * *hit.surface + (on_dark_tile(object.material, ray.origin) ? 3 : 2)));
        if (*hit.surface < scene_.objects.size() || path.bounces == max_bounces) {
            path.length = length;
            return path;
        }
        if (path.bounces++ == 0) {
            path.glass = *hit.surface - scene_.objects.size();
            path.on_glass = ray.origin;
        }
        ray = after(ray, scene_.mirrors[*hit.surface - scene_.objects.size()]);
        if (path.bounces == 1 && stray != none) ray.direction = turned_aside(ray.direction, stray);
        hit = nearest(ray, -1e-9, is_portal(*hit.surface) ? std::nullopt : hit.surface);
        weight *= 65599;
    }
    meet(1);
    return path;
}

} // namespace render
