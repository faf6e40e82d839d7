#pragma once

#include "enclose.hpp"
#include "mesh_face.hpp"

// The glass of a mesh: its main face, and an outline round that face.
namespace MIRRORCAM_NAMESPACE::detail {

/// The face is glass, and so is a bevel that falls away from it. A frame that stands proud of it, or a board, is not.
inline bool is_glass(const Facet& facet, const Face& face, double size) {
    if (glm::dot(facet.normal, face.normal) < 0.5) return false;
    const Vec2<double> heights = facet.heights_along(face.normal) - glm::dot(face.normal, face.point);
    const double reach = greater(4 * face.flatness, size / 1000);
    if (are_within(facet.normal, face.normal, rough_angle)) return heights.x <= reach && heights.y >= -reach;
    return heights.y <= reach && heights.x > -size / 20;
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
    const auto toward = unit(Vec3<double>(facing));
    const Facets<Positions, Indices> mesh{positions, indices, glm::mat<3, 3, double>(Mat4<double>(world)),
                                          toward ? *toward : Vec3<double>(0)};
    if (const Outcome fault = mesh.template check_input<T>(); fault != Outcome::ok) return fault;
    const Result<MeshMeasures> measures = mesh.measure();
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
