#pragma once

#include "clusters.hpp"
#include "facets.hpp"

// The main face of a mesh: first the direction that most of its area faces, then the level along that direction at
// which the most area shows.
namespace MIRRORCAM_NAMESPACE::detail {

/// Whether two unit vectors are within a small angle, in radians.
inline bool are_within(const Vec3<double>& a, const Vec3<double>& b, double angle) {
    return glm::dot(a - b, a - b) <= angle * angle;
}

/// 2°. Small triangles of one pane differ by up to this much, once their corners are rounded.
inline constexpr double rough_angle = 0.035;
/// 0.1°. It tells a shallow bevel from a pane whose triangles are exact enough to show it.
inline constexpr double fine_angle = 0.00175;
/// A face with this share of the largest one's weight might as well be the glass.
inline constexpr double rival_share = 0.9;

/// The triangles that face within `angle` of `normal`.
struct Direction {
    Vec3<double> normal;
    double angle;
    double weight = 0;
    double roughness = 0; ///< The mean difference in height between the corners of a triangle.
    bool has_rival = false;

    [[nodiscard]] bool has(const Facet& facet) const { return are_within(facet.normal, normal, angle); }
};

/// Moves the normal to the mean of its triangles'. A cluster is centred on whichever triangle came first.
template <class Mesh>
Direction recentred(const Mesh& mesh, const Direction& direction) {
    Direction sum{Vec3<double>(0), direction.angle, tiny<double>};
    mesh.for_each([&](const Facet& facet) {
        if (!direction.has(facet)) return;
        const Vec2<double> heights = facet.heights_along(direction.normal);
        sum.normal += facet.normal * facet.weight;
        sum.weight += facet.weight;
        sum.roughness += (heights.y - heights.x) * facet.weight;
    });
    const auto normal = unit(sum.normal);
    return {normal ? *normal : Vec3<double>(0), sum.angle, sum.weight, sum.roughness / sum.weight};
}

/// Nearly the same direction, judged two ways. Only the levels of their triangles tell which is right.
struct Directions {
    Direction exact; ///< Right for a pane with a shallow bevel.
    Direction rough; ///< Right for a pane that rounding has made into small steps.
};

template <class Mesh>
Directions main_directions(const Mesh& mesh) {
    const auto normals_within = [&](double angle, auto counts) {
        const auto for_each = [&](auto visit) {
            mesh.for_each([&](const Facet& facet) {
                if (counts(facet.normal)) visit(facet.normal, facet.weight);
            });
        };
        return clusters_of<Vec3<double>>(for_each,
                                         [angle](const auto& a, const auto& b) { return are_within(a, b, angle); });
    };
    const auto all = normals_within(rough_angle, [](const Vec3<double>& /*normal*/) { return true; });
    const Cluster<Vec3<double>> rough = heaviest(all);
    const auto is_alike = [&](const Vec3<double>& normal) { return are_within(normal, rough.value, rough_angle); };
    const auto alike = normals_within(fine_angle, is_alike);
    const Cluster<Vec3<double>> fine = heaviest(alike);
    Directions directions{recentred(mesh, {fine.value, 3 * fine_angle}),
                          recentred(mesh, recentred(mesh, {rough.value, rough_angle}))};

    // The back of a bevelled slab is larger than its front, so a back need not be as large to be a rival.
    const double other = heaviest(all, [&](const Vec3<double>& normal) { return !is_alike(normal); }).weight;
    const double back = heaviest(all, [&](const Vec3<double>& normal) { return is_alike(-normal); }).weight;
    const auto is_apart = [&](const Vec3<double>& normal) { return !are_within(normal, fine.value, 3 * fine_angle); };
    directions.rough.has_rival = other >= rival_share * rough.weight || back >= rough.weight / 2;
    directions.exact.has_rival =
        directions.rough.has_rival || heaviest(alike, is_apart).weight >= rival_share * fine.weight;
    return directions;
}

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

/// The share of a level's `weight` that no parallel triangle lies in front of, judged at points spread evenly over it.
template <class Mesh>
double share_in_sight(const Mesh& mesh, const Level& level, double weight) {
    constexpr std::size_t count = 64;
    ScratchList<Vec3<double>, count> points;
    double passed = 0;
    mesh.for_each([&](const Facet& facet) {
        passed += level.has(facet) ? facet.weight / weight * count : 0;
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
    double weight;
    bool has_rival;
};

template <class Mesh>
Face face_toward(const Mesh& mesh, const Direction& direction, double flatness) {
    const auto for_each_height = [&](auto visit) {
        mesh.for_each([&](const Facet& facet) {
            if (direction.has(facet)) visit(glm::dot(direction.normal, facet.middle()), facet.weight);
        });
    };
    const auto is_near = [flatness](double a, double b) { return std::abs(a - b) <= flatness; };
    Clusters<double> levels = clusters_of<double>(for_each_height, is_near);
    // A backing board is larger than its glass, and mostly hidden by it.
    const double least = heaviest(levels).weight / cluster_count;
    for (Cluster<double>& own : levels) {
        const auto is_above = [&](double height) { return height > own.value + 2 * flatness; };
        if (own.weight > least && heaviest(levels, is_above).weight > own.weight / cluster_count)
            own.weight *= share_in_sight(mesh, {direction, own.value, flatness}, own.weight);
    }
    const Cluster<double> best = heaviest(levels);
    const double other = heaviest(levels, [&](double height) { return !is_near(height, best.value); }).weight;

    // Weighted by area, the errors that rounding puts into neighbouring triangles cancel.
    const Level level{direction, best.value, flatness};
    Face sum{Vec3<double>(0), Vec3<double>(0), flatness, tiny<double>, false};
    mesh.for_each([&](const Facet& facet) {
        if (!level.has(facet)) return;
        sum.normal += facet.normal * facet.weight;
        sum.point += facet.middle() * facet.weight;
        sum.weight += facet.weight;
    });
    const auto normal = unit(sum.normal / sum.weight);
    return {normal ? *normal : Vec3<double>(0), sum.point / sum.weight, flatness, sum.weight,
            direction.has_rival || other >= rival_share * best.weight};
}

template <class Mesh>
Result<Face> main_face(const Mesh& mesh, const MeshMeasures& measures) {
    const auto [exact, rough] = main_directions(mesh);
    const double flatness = measures.size / 10000 + measures.noise;
    Face face = face_toward(mesh, exact, flatness);
    const auto try_instead = [&](const Face& other) { face = face.weight < rival_share * other.weight ? other : face; };
    if (face.weight < rival_share * rough.weight) try_instead(face_toward(mesh, rough, flatness));
    // Coarse rounding shows in the triangles themselves. So does the curve of a dome, but that has rivals.
    if (face.weight < 0.6 * rough.weight && !rough.has_rival)
        try_instead(face_toward(mesh, rough, flatness + lesser(rough.roughness, measures.size / 1000)));
    if (face.normal == Vec3<double>(0) || face.weight <= measures.weight / cluster_count)
        return Outcome::invalid_curved_mesh;
    if (face.has_rival) return Outcome::invalid_ambiguous_mesh;
    return face;
}

} // namespace MIRRORCAM_NAMESPACE::detail
