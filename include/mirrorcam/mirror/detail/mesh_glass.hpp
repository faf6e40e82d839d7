#pragma once

#include "enclose.hpp"
#include "mesh_direction.hpp"

// The glass of a mesh: the way that most of it faces, then the level at which most of that lies, then an outline.
namespace MIRRORCAM_NAMESPACE::detail {

/// In world axes, from the origin of the mesh.
struct Face {
    Vec3<double> normal; ///< Zero if it has no triangles.
    Vec3<double> point;
    double flatness; ///< Triangles within this of its level belong to it.
    double weight;
    bool has_rival; ///< At another level.
};

/// The largest flat face among the triangles of one direction.
template <class Mesh>
Face face_toward(const Mesh& mesh, const Direction& direction, double flatness) {
    const auto level_of = [&](const Facet& facet) { return glm::dot(direction.normal, facet.middle()); };
    const auto for_each_level = [&](auto visit) {
        mesh.for_each([&](const Facet& facet) {
            if (direction.has(facet)) visit(level_of(facet), facet.weight);
        });
    };
    const auto is_near = [flatness](double a, double b) { return std::abs(a - b) <= flatness; };
    const Clusters<double> levels = clusters_of<double>(for_each_level, is_near);
    const Cluster<double> level = heaviest(levels);
    const double other = heaviest(levels, [&](double value) { return !is_near(value, level.value); }).weight;

    // Weighted by area, the errors that rounding puts into neighbouring triangles cancel.
    Face face{Vec3<double>(0), Vec3<double>(0), flatness, tiny<double>, other >= rival_share * level.weight};
    mesh.for_each([&](const Facet& facet) {
        if (!direction.has(facet) || !is_near(level_of(facet), level.value)) return;
        const auto& [a, b, c] = facet.corners;
        face.normal += facet.normal * glm::length(glm::cross(b - a, c - a));
        face.point += facet.middle() * facet.weight;
        face.weight += facet.weight;
    });
    const auto normal = unit(face.normal);
    return {normal ? *normal : Vec3<double>(0), face.point / face.weight, flatness, face.weight, face.has_rival};
}

template <class Mesh>
Result<Face> main_face(const Mesh& mesh, const MeshMeasures& measures) {
    double total = 0;
    mesh.for_each([&total](const Facet& facet) { total += facet.weight; });
    if (total == 0 && mesh.facing == Vec3<double>(0)) return Outcome::invalid_degenerate_outline;
    const Directions directions = main_directions(mesh);
    const Direction& rough = directions.rough;
    const double flatness = measures.size / 10000 + measures.noise;
    Face face = face_toward(mesh, directions.exact, flatness);
    const auto try_rough = [&](double tolerance) {
        if (const Face other = face_toward(mesh, rough, tolerance); face.weight < rival_share * other.weight)
            face = other;
    };
    if (face.weight < rival_share * rough.weight) try_rough(flatness);
    // Coarse rounding shows in the triangles themselves. So does the curve of a dome, but that has rivals.
    if (face.weight < 0.6 * rough.weight && !directions.has_rival)
        try_rough(flatness + lesser(rough.roughness, measures.size / 1000));
    if (face.normal == Vec3<double>(0) || face.weight <= total / cluster_count) return Outcome::invalid_curved_mesh;
    if (directions.has_rival || face.has_rival) return Outcome::invalid_ambiguous_mesh;
    return face;
}

/// The face is glass, and so is a bevel that falls away from it. A frame that stands proud of it, or a board, is not.
inline bool is_glass(const Facet& facet, const Face& face, double size) {
    if (glm::dot(facet.normal, face.normal) < 0.5) return false;
    const Vec2<double> heights = facet.heights_along(face.normal) - glm::dot(face.normal, face.point);
    const double lowest = heights.x;
    const double highest = heights.y;
    const double reach = greater(4 * face.flatness, size / 1000);
    const bool touches = lowest <= reach && highest >= -reach;
    return touches || (highest < 0 && lowest > -size / 20 && !are_within(facet.normal, face.normal, rough_angle));
}

/// Axes whose Z is `normal`, and whose Y is the one of `linear` or, for a floor, its -Z.
inline glm::mat<3, 3, double> axes_facing(const Vec3<double>& normal, const glm::mat<3, 3, double>& linear) {
    Vec3<double> right = glm::cross(Vec3<double>(0, 0, -1), normal);
    for (const Vec3<double>& up : {Vec3<double>(0, 1, 0), -linear[2], linear[1]}) {
        if (2 * glm::length(glm::cross(up, normal)) > glm::length(up) + tiny<double>) right = glm::cross(up, normal);
    }
    right = glm::normalize(right);
    return {right, glm::cross(normal, right), normal};
}

template <class T>
Mat4<T> world_from(const glm::mat<3, 3, double>& axes, const Vec3<double>& origin) {
    Mat4<double> world(axes);
    world[3] = {origin, 1};
    return Mat4<T>(world);
}

template <class T, class Positions, class Indices>
Result<Glass<T>> mesh_glass(const Mat4<T>& world, const Positions& positions, const Indices& indices,
                            const Vec3<T>& facing) {
    if (!usable(facing)) return Outcome::invalid_mirror;
    if (const Outcome fault = check_mirror_matrix(world); fault != Outcome::ok) return fault;
    const Facets<Positions, Indices> mesh{positions, indices, glm::mat<3, 3, double>(world), Vec3<double>(facing)};
    const auto measures = mesh.template check<T>();
    if (!measures) return measures.outcome();
    const Result<Face> face = main_face(mesh, *measures);
    if (!face) return face.outcome();

    const glm::mat<3, 3, double> axes = axes_facing(face->normal, mesh.linear);
    const auto enclosure = enclose<T>([&](auto visit) {
        mesh.for_each([&](const Facet& facet) {
            if (!is_glass(facet, *face, measures->size)) return;
            for (const Vec3<double>& corner : facet.corners) visit(Vec2<double>((corner - face->point) * axes));
        });
    });
    if (!enclosure) return enclosure.outcome();
    const Vec3<double> origin = Vec3<double>(world[3]) + face->point + axes * Vec3<double>(enclosure->center, 0);
    return shaped_glass(world_from<T>(axes, origin), {0, 0, 0}, enclosure->shape);
}

} // namespace MIRRORCAM_NAMESPACE::detail
