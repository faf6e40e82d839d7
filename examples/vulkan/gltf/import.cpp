// From an artist's meshes to mirrors.
#include "import.hpp"

#include "framing.hpp"

#include <mirrorcam/mirrorcam.hpp>

#include <algorithm>
#include <iomanip>
#include <sstream>

namespace demo::gltf {
namespace {

namespace mc = mirrorcam;
using Mirror = mc::Mirror<float>;

bool is_called(const Part& part, const std::string& name) {
    return name == part.finish.name || name == part.mesh_name || name == part.node_name;
}

/// In the world, with three vertices for each triangle that has an area.
Mesh baked(const Part& part) {
    const glm::mat3 linear(part.world);
    const bool mirrored = glm::determinant(linear) < 0;
    const glm::mat3 for_normals = glm::transpose(glm::inverse(linear));
    Mesh mesh;
    for (std::size_t first = 0; first < part.indices.size(); first += 3) {
        const std::array order{part.indices[first], part.indices[first + (mirrored ? 2 : 1)],
                               part.indices[first + (mirrored ? 1 : 2)]};
        const auto at = [&](std::size_t corner) {
            return glm::vec3(part.world * glm::vec4(part.positions[order.at(corner)], 1));
        };
        const glm::vec3 flat = glm::normalize(glm::cross(at(1) - at(0), at(2) - at(0)));
        for (std::size_t corner = 0; corner < 3 && glm::length(flat) > 0.5F; ++corner) {
            const glm::vec3 smooth =
                part.normals.empty() ? flat : glm::normalize(for_normals * part.normals[order.at(corner)]);
            mesh.indices.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
            mesh.vertices.push_back({{at(corner), 1}, glm::length(smooth) > 0.5F ? smooth : flat});
        }
    }
    return mesh;
}

Mesh with_back(Mesh mesh) {
    Mesh back = mesh;
    std::reverse(back.indices.begin(), back.indices.end());
    for (Vertex& vertex : back.vertices) vertex.normal = -vertex.normal;
    mesh.append(back);
    return mesh;
}

/// Takes the triangles that face along `normal` out of a baked mesh.
Mesh take_front(Mesh& mesh, const glm::vec3& normal) {
    std::array<Mesh, 2> parts;
    for (std::size_t first = 0; first < mesh.vertices.size(); first += 3) {
        const auto at = [&](std::size_t corner) { return glm::vec3(mesh.vertices[first + corner].position); };
        const bool is_front = glm::dot(glm::normalize(glm::cross(at(1) - at(0), at(2) - at(0))), normal) > 0.5F;
        parts.at(is_front ? 0 : 1)
            .append({{mesh.vertices[first], mesh.vertices[first + 1], mesh.vertices[first + 2]}, {0, 1, 2}});
    }
    mesh = parts[1];
    return parts[0];
}

/// Of a box's two faces, the glass is taken to be the one toward `viewer`.
Mirror mirror_of(const Part& part, const Mesh& mesh, const glm::vec3& viewer) {
    const Mirror mirror = Mirror::from_mesh(part.world, part.positions, part.indices);
    if (mirror.outcome() != mc::Outcome::invalid_ambiguous_mesh) return mirror;
    const glm::vec3 facing = glm::inverse(glm::mat3(part.world)) * (viewer - bounds_of({mesh}).center);
    const Mirror chosen = Mirror::from_mesh(part.world, part.positions, part.indices, facing);
    return chosen.plane() ? chosen : mirror;
}

/// Moves the front of `mesh` into a mirror of the scene.
void add_glass(const Mirror& mirror, const Finish& finish, Mesh& mesh, Scene& scene, std::ostream& report) {
    const auto corners = *mirror.corners();
    const glm::vec3 normal = mirror.plane()->normal;
    const glm::vec3 right = glm::normalize(corners[1] - corners[0]);
    const glm::mat4 world(glm::vec4(right, 0), glm::vec4(glm::cross(normal, right), 0), glm::vec4(normal, 0),
                          glm::vec4(corners[0], 1));
    Mesh local;
    local.append(take_front(mesh, normal), glm::inverse(world));
    std::vector<glm::vec2> outline;
    for (const glm::vec3& corner : corners) outline.emplace_back((corner - corners[0]) * glm::mat3(world));
    const bool both = finish.double_sided && mesh.vertices.empty();
    const Material material{finish.color * 0.2F, 0, 0, 0, 0.9F};
    scene.mirrors.push_back({{scene.add(both ? with_back(local) : local), world, material},
                             Shape::polygon,
                             {0, 0},
                             outline,
                             both ? Sides::both : Sides::front});
    const auto text_of = [](const glm::vec3& vector) {
        const glm::vec3 shown = glm::round(vector * 1000.0F) / 1000.0F + 0.0F;
        std::ostringstream text;
        text << '(' << shown.x << ", " << shown.y << ", " << shown.z << ')';
        return text.str();
    };
    report << (both ? "two-sided " : "") << "mirror " << scene.mirrors.size() - 1 << ", with " << corners.size()
           << " corners, facing " << text_of(normal) << "; one corner is at " << text_of(corners[0]);
}

/// Says what becomes of the part, and leaves in `mesh` what is not glass.
void judge(const Part& part, bool named, const glm::vec3& viewer, Mesh& mesh, Scene& scene, std::ostream& report) {
    const Finish& finish = part.finish;
    if (part.indices.empty()) {
        report << "left out: it is points or lines, or has no positions";
    } else if (mesh.vertices.empty()) {
        report << "left out: it has no triangle with an area";
    } else if (!named && (finish.metallic < 0.9F || finish.roughness > 0.1F)) {
        report << "not a mirror: metallic " << finish.metallic << " and roughness " << finish.roughness
               << " are not smooth metal";
    } else if (const Mirror mirror = mirror_of(part, mesh, viewer); mirror.outcome() != mc::Outcome::ok) {
        report << "not a mirror: " << mc::describe(mirror.outcome());
    } else {
        add_glass(mirror, finish, mesh, scene, report);
    }
}

} // namespace

Scene scene_of(const File& file, const std::vector<std::string>& mirror_names, std::ostream& report) {
    for (const std::string& name : mirror_names) {
        if (std::none_of(file.parts.begin(), file.parts.end(), [&](const Part& part) { return is_called(part, name); }))
            throw std::runtime_error("No material, mesh or node of the scene is called '" + name + "'.");
    }
    std::vector<Mesh> meshes(file.parts.size());
    std::transform(file.parts.begin(), file.parts.end(), meshes.begin(), baked);
    const Bounds bounds = bounds_of(meshes);
    if (bounds.radius == 0) throw std::runtime_error("The scene has no triangles to draw.");
    // A little aside, so that a lone box has a front.
    const glm::vec3 viewer =
        file.camera ? glm::vec3(file.camera->world[3]) : bounds.center + glm::vec3(0.01F, 0.02F, 0.04F) * bounds.radius;

    Scene scene;
    for (std::size_t index = 0; index < meshes.size(); ++index) {
        const Part& part = file.parts[index];
        const Finish& finish = part.finish;
        Mesh& mesh = meshes[index];
        report << part.mesh_name << " (node " << std::quoted(part.node_name) << ", material "
               << std::quoted(finish.name) << "): ";
        const auto is_its = [&](const std::string& name) { return is_called(part, name); };
        judge(part, std::any_of(mirror_names.begin(), mirror_names.end(), is_its), viewer, mesh, scene, report);
        report << '\n';
        if (!mesh.vertices.empty())
            scene.add(finish.double_sided ? with_back(mesh) : mesh, glm::mat4(1),
                      {finish.color, glm::clamp(1 - finish.roughness, 0.0F, 1.0F), finish.glow});
    }
    light(scene, bounds);
    aim(scene, bounds, file.camera);
    return scene;
}

} // namespace demo::gltf
