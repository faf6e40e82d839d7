// From an artist's meshes to mirrors.
#include "import.hpp"

#include "framing.hpp"
#include "glass.hpp"
#include "report.hpp"

#include <algorithm>
#include <numeric>
#include <sstream>

namespace demo::gltf {
namespace {

bool is_called(const Part& part, const std::string& name) {
    return name == part.finish.name || name == part.mesh_name || name == part.node_name;
}

using Triangles = std::vector<std::uint32_t>;

Triangles all_triangles(const Part& part) {
    Triangles triangles(part.indices.size() / 3);
    std::iota(triangles.begin(), triangles.end(), 0);
    return triangles;
}

/// In the world, with three vertices for each of the triangles that has an area.
Mesh baked(const Part& part, const Triangles& triangles) {
    const glm::mat3 linear(part.world);
    const bool mirrored = glm::determinant(linear) < 0;
    const glm::mat3 for_normals = glm::transpose(glm::inverse(linear));
    Mesh mesh;
    for (const std::size_t triangle : triangles) {
        const std::size_t first = 3 * triangle;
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

void add_glass(const Part& part, const GlassPane& glass, Scene& scene) {
    const auto corners = *glass.pane.mirror.corners();
    const glm::vec3 normal = glass.pane.mirror.plane()->normal;
    const glm::vec3 right = glm::normalize(corners[1] - corners[0]);
    const glm::mat4 world(glm::vec4(right, 0), glm::vec4(glm::cross(normal, right), 0), glm::vec4(normal, 0),
                          glm::vec4(corners[0], 1));
    Mesh local;
    local.append(baked(part, glass.pane.triangles), glm::inverse(world));
    std::vector<glm::vec2> outline;
    for (const glm::vec3& corner : corners) outline.emplace_back((corner - corners[0]) * glm::mat3(world));
    const bool both = part.finish.double_sided && !glass.is_on_solid;
    const Material material{part.finish.color * 0.2F, 0, 0, 0, 0.9F};
    if (both) local = with_back(local);
    scene.mirrors.push_back(
        {{scene.add(local), world, material}, Shape::polygon, {0, 0}, outline, both ? Sides::both : Sides::front});
    // The mirror is made from the outline alone, so triangles that stood off its plane would hide it.
    for (Vertex& vertex : local.vertices) vertex.position.z = 0;
    if (part.finish.is_opaque) scene.opaque.append(local, world);
}

/// The scene's mirrors from `first` on.
std::string describe_glass(const Scene& scene, std::size_t first) {
    const auto text_of = [](const glm::vec3& vector) {
        const glm::vec3 shown = glm::round(vector * 1000.0F) / 1000.0F + 0.0F;
        std::ostringstream text;
        text << '(' << shown.x << ", " << shown.y << ", " << shown.z << ')';
        return text.str();
    };
    const Glass& glass = scene.mirrors[first];
    std::ostringstream report;
    if (first + 1 < scene.mirrors.size())
        report << "mirrors " << first << " to " << scene.mirrors.size() - 1 << "; the largest is ";
    report << (glass.sides == Sides::both ? "two-sided " : "") << "mirror " << first << ", with "
           << glass.outline.size() << " corners, facing " << text_of(glass.surface.world[2]) << "; one corner is at "
           << text_of(glass.surface.world[3]);
    return report.str();
}

/// Moves the part's glass into mirrors of the scene, leaves the rest in `mesh`, and says what it found.
Verdict take_glass(const Part& part, bool named, Mesh& mesh, Scene& scene) {
    const auto panes = mc::panes_of(part.world, part.positions, part.indices);
    if (!panes) return {Fate::no_glass_found, std::string("not a mirror: ") + mc::describe(panes.outcome())};
    const std::vector<GlassPane> found = glass_among(*panes, part, named ? Fittings::take : Fittings::leave);
    if (found.empty())
        return {Fate::no_glass_found, "not a mirror: its flat faces are facets of a curve, or too small"};
    std::vector<bool> is_glass(part.indices.size() / 3);
    for (const GlassPane& glass : found) {
        add_glass(part, glass, scene);
        for (const std::uint32_t triangle : glass.pane.triangles) is_glass[triangle] = true;
    }
    Triangles rest = all_triangles(part);
    rest.erase(std::remove_if(rest.begin(), rest.end(), [&](std::uint32_t each) { return is_glass[each]; }),
               rest.end());
    mesh = baked(part, rest);
    return {Fate::glass, describe_glass(scene, scene.mirrors.size() - found.size())};
}

Verdict judge(const Part& part, bool named, Mesh& mesh, Scene& scene) {
    if (part.indices.empty()) return {Fate::not_searched, "left out: it is points or lines, or has no positions"};
    if (mesh.vertices.empty()) return {Fate::not_searched, "left out: it has no triangle with an area"};
    const Finish& finish = part.finish;
    if (named || (finish.metallic >= 0.9F && finish.roughness <= 0.1F)) return take_glass(part, named, mesh, scene);
    std::ostringstream text;
    text << "not a mirror: metallic " << finish.metallic << " and roughness " << finish.roughness
         << " are not smooth metal";
    return {Fate::not_searched, text.str()};
}

} // namespace

Scene scene_of(const File& file, const std::vector<std::string>& mirror_names, std::ostream& report) {
    for (const std::string& name : mirror_names) {
        if (std::none_of(file.parts.begin(), file.parts.end(), [&](const Part& part) { return is_called(part, name); }))
            throw std::runtime_error("No material, mesh or node of the scene is called '" + name + "'.");
    }
    std::vector<Mesh> meshes(file.parts.size());
    std::transform(file.parts.begin(), file.parts.end(), meshes.begin(),
                   [](const Part& part) { return baked(part, all_triangles(part)); });
    const Bounds bounds = bounds_of(meshes);
    if (bounds.radius == 0) throw std::runtime_error("The scene has no triangles to draw.");

    Scene scene;
    std::vector<Verdict> verdicts;
    for (std::size_t index = 0; index < meshes.size(); ++index) {
        const Part& part = file.parts[index];
        const Finish& finish = part.finish;
        Mesh& mesh = meshes[index];
        const auto is_its = [&](const std::string& name) { return is_called(part, name); };
        verdicts.push_back(judge(part, std::any_of(mirror_names.begin(), mirror_names.end(), is_its), mesh, scene));
        if (mesh.vertices.empty()) continue;
        if (finish.double_sided) mesh = with_back(mesh);
        if (finish.is_opaque) scene.opaque.append(mesh);
        scene.add(mesh, glm::mat4(1), {finish.color, glm::clamp(1 - finish.roughness, 0.0F, 1.0F), finish.glow});
    }
    print_report(file.parts, verdicts, scene.mirrors.size(), report);
    light(scene, bounds);
    aim(scene, bounds, file.camera);
    return scene;
}

} // namespace demo::gltf
