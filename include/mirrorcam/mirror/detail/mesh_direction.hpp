#pragma once

#include "clusters.hpp"
#include "facets.hpp"

// The direction that most of a mesh's area faces.
namespace MIRRORCAM_NAMESPACE::detail {

/// Whether two unit vectors are within a small angle, in radians.
inline bool are_within(const Vec3<double>& a, const Vec3<double>& b, double angle) {
    return glm::dot(a - b, a - b) <= angle * angle;
}

/// 2°. Small triangles of one pane differ by up to this much, once their corners are rounded.
inline constexpr double rough_angle = 0.035;
/// 0.1°. It tells a shallow bevel from a pane whose triangles are exact enough to show it.
inline constexpr double fine_angle = 0.00175;
/// A face with this share of the largest one's area might as well be the glass.
inline constexpr double rival_share = 0.9;

/// The triangles that face within `angle` of `normal`.
struct Direction {
    Vec3<double> normal;
    double angle;
    double area = 0;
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
        sum.normal += facet.normal * facet.area;
        sum.area += facet.area;
        sum.roughness += (heights.y - heights.x) * facet.area;
    });
    const auto normal = unit(sum.normal);
    return {normal ? *normal : Vec3<double>(0), sum.angle, sum.area, sum.roughness / sum.area};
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
                if (counts(facet.normal)) visit(facet.normal, facet.area);
            });
        };
        return clusters_of<Vec3<double>>(for_each,
                                         [angle](const auto& a, const auto& b) { return are_within(a, b, angle); });
    };
    const auto all = normals_within(rough_angle, [](const Vec3<double>& /*normal*/) { return true; });
    const Cluster<Vec3<double>> rough = largest(all);
    const auto is_alike = [&](const Vec3<double>& normal) { return are_within(normal, rough.value, rough_angle); };
    const auto alike = normals_within(fine_angle, is_alike);
    const Cluster<Vec3<double>> fine = largest(alike);
    Directions directions{recentred(mesh, {fine.value, 3 * fine_angle}),
                          recentred(mesh, recentred(mesh, {rough.value, rough_angle}))};

    // The back of a bevelled slab is larger than its front, so a back need not be as large to be a rival.
    const double other = largest(all, [&](const Vec3<double>& normal) { return !is_alike(normal); }).area;
    const double back = largest(all, [&](const Vec3<double>& normal) { return is_alike(-normal); }).area;
    const auto is_apart = [&](const Vec3<double>& normal) { return !are_within(normal, fine.value, 3 * fine_angle); };
    directions.rough.has_rival = other >= rival_share * rough.area || back >= rough.area / 2;
    directions.exact.has_rival = directions.rough.has_rival || largest(alike, is_apart).area >= rival_share * fine.area;
    return directions;
}

} // namespace MIRRORCAM_NAMESPACE::detail
