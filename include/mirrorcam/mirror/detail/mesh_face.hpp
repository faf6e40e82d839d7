#pragma once

#include "mesh_direction.hpp"

// The main face of a mesh: among the triangles that face its main direction, the level at which the most area shows.
namespace MIRRORCAM_NAMESPACE::detail {

/// The triangles of one direction that lie flat at one height along it.
struct Level {
    const Direction& direction;
    double height;
    double flatness;

    [[nodiscard]] bool has(const Facet& facet) const {
        const Vec2<double> heights = facet.heights_along(direction.normal);
        return direction.has(facet) && heights.y - heights.x <= 3 * flatness &&
               std::abs(glm::dot(direction.normal, facet.middle()) - height) <= flatness;
    }
};

/// The share of a level's `area` that no parallel triangle lies in front of, judged at points spread evenly over it.
template <class Mesh>
double share_in_sight(const Mesh& mesh, const Level& level, double area) {
    constexpr std::size_t count = 64;
    ScratchList<Vec3<double>, count> points;
    double passed = 0;
    mesh.for_each([&](const Facet& facet) {
        passed += level.has(facet) ? facet.area / area * count : 0;
        while (points.size() < count && static_cast<double>(points.size()) + 0.5 < passed) {
            // Multiples of two numbers with no common measure fill a square evenly, and folding it makes a triangle.
            const Vec2<double> at =
                glm::fract(Vec2<double>(0.7548777, 0.5698403) * static_cast<double>(points.size() + 1));
            points.push_back(facet.point_at(at.x + at.y > 1 ? 1.0 - at : at));
        }
    });
    const Vec3<double>& up = level.direction.normal;
    mesh.for_each([&](const Facet& facet) {
        if (!level.direction.has(facet) || facet.heights_along(up).x <= level.height + 2 * level.flatness) return;
        for (std::size_t i = points.size(); i > 0; --i) {
            if (!facet.is_over(points[i - 1], up)) continue;
            points[i - 1] = points[points.size() - 1];
            points.pop_back();
        }
    });
    return static_cast<double>(points.size()) / count;
}

/// A flat face, in world axes and measured from the origin of the mesh.
struct Face {
    Vec3<double> normal; ///< Zero if the face has no triangles.
    Vec3<double> point;
    double flatness; ///< Triangles within this distance of the face's level belong to the face.
    double area;
    bool has_rival;
};

template <class Mesh>
Face face_toward(const Mesh& mesh, const Direction& direction, double flatness) {
    const auto for_each_height = [&](auto visit) {
        mesh.for_each([&](const Facet& facet) {
            if (direction.has(facet)) visit(glm::dot(direction.normal, facet.middle()), facet.area);
        });
    };
    const auto is_near = [flatness](double a, double b) { return std::abs(a - b) <= flatness; };
    Clusters<double> levels = clusters_of<double>(for_each_height, is_near);
    // A backing board is larger than its glass, and mostly hidden by it.
    const double least = largest(levels).area / cluster_count;
    for (Cluster<double>& own : levels) {
        const auto is_above = [&](double height) { return height > own.value + 2 * flatness; };
        if (own.area > least && largest(levels, is_above).area > own.area / cluster_count)
            own.area *= share_in_sight(mesh, {direction, own.value, flatness}, own.area);
    }
    const Cluster<double> best = largest(levels);
    const double other = largest(levels, [&](double height) { return !is_near(height, best.value); }).area;

    // Weighted by area, the errors that rounding puts into neighbouring triangles cancel.
    const Level level{direction, best.value, flatness};
    Face sum{Vec3<double>(0), Vec3<double>(0), flatness, tiny<double>, false};
    mesh.for_each([&](const Facet& facet) {
        if (!level.has(facet)) return;
        sum.normal += facet.normal * facet.area;
        sum.point += facet.middle() * facet.area;
        sum.area += facet.area;
    });
    const auto normal = unit(sum.normal / sum.area);
    return {normal ? *normal : Vec3<double>(0), sum.point / sum.area, flatness, sum.area,
            direction.has_rival || other >= rival_share * best.area};
}

template <class Mesh>
Result<Face> main_face(const Mesh& mesh, const MeshMeasures& measures) {
    const auto [exact, rough] = main_directions(mesh);
    const double flatness = measures.size / 10000 + measures.noise;
    Face face = face_toward(mesh, exact, flatness);
    const auto try_instead = [&](const Face& other) { face = face.area < rival_share * other.area ? other : face; };
    if (face.area < rival_share * rough.area) try_instead(face_toward(mesh, rough, flatness));
    // Coarse rounding shows in the triangles themselves. So does the curve of a dome, but that has rivals.
    if (face.area < 0.6 * rough.area && !rough.has_rival)
        try_instead(face_toward(mesh, rough, flatness + lesser(rough.roughness, measures.size / 1000)));
    if (face.normal == Vec3<double>(0) || face.area <= measures.area / cluster_count)
        return Outcome::invalid_curved_mesh;
    if (face.has_rival) return Outcome::invalid_ambiguous_mesh;
    return face;
}

} // namespace MIRRORCAM_NAMESPACE::detail
