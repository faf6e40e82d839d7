#pragma once

#include "enclose.hpp"

// The glass of a mesh. Its main face is found from the direction that most of the area faces, and then the level along
// that direction at which the most area shows. The glass is an outline round that face.
namespace MIRRORCAM_NAMESPACE::detail {

/// A triangle, in world axes and measured from the origin of the mesh.
struct Facet {
    std::array<Vec3<double>, 3> corners;
    Vec3<double> normal; ///< On the side from which its local corners run anticlockwise.
    double area;         ///< Twice its area, times the cosine of its local angle to the caller's `facing`.

    [[nodiscard]] Vec3<double> middle() const { return (corners[0] + corners[1] + corners[2]) / 3.0; }
    [[nodiscard]] Vec3<double> point_at(const Vec2<double>& shares) const {
        return corners[0] + (corners[1] - corners[0]) * shares.x + (corners[2] - corners[0]) * shares.y;
    }
    /// Whether the line through `point` along `up` meets the triangle.
    [[nodiscard]] bool is_over(const Vec3<double>& point, const Vec3<double>& up) const {
        const auto turn = [&](std::size_t from, std::size_t to) {
            return glm::dot(up, glm::cross(corners[from] - point, corners[to] - point));
        };
        const Vec3<double> turns(turn(0, 1), turn(1, 2), turn(2, 0));
        return lesser(turns.x, lesser(turns.y, turns.z)) >= 0 || greater(turns.x, greater(turns.y, turns.z)) <= 0;
    }
    /// The heights of its lowest corner and of its highest.
    [[nodiscard]] Vec2<double> heights_along(const Vec3<double>& up) const {
        const Vec3<double> all(glm::dot(up, corners[0]), glm::dot(up, corners[1]), glm::dot(up, corners[2]));
        return {lesser(all.x, lesser(all.y, all.z)), greater(all.x, greater(all.y, all.z))};
    }
};

/// Sums over the triangles that have an area, and do not face away from `facing`.
struct MeshMeasures {
    double area;
    double size;  ///< The diagonal of their bounds, unless they are scattered far apart.
    double noise; ///< How far rounding to float may have moved a vertex.
};

template <class Positions, class Indices>
struct Facets {
    const Positions& positions;
    const Indices& indices;
    glm::mat<3, 3, double> linear; ///< The world matrix, less its translation.
    Vec3<double> facing;           ///< Local, and of unit length or zero.

    /// Must succeed before for_each is called.
    template <class T>
    [[nodiscard]] Outcome check_input() const {
        std::size_t count = 0;
        for (const auto index : indices) {
            static_assert(std::is_integral_v<decltype(index)>, "indices must be integers");
            // A negative index becomes a huge one.
            if (static_cast<std::uint64_t>(index) >= std::size(positions)) return Outcome::invalid_mesh_indices;
            if (!usable(std::begin(positions)[static_cast<std::ptrdiff_t>(index)])) return Outcome::invalid_mirror;
            if (!all_within(linear * local(index), static_cast<double>(huge<T>))) return Outcome::invalid_mirror;
            ++count;
        }
        return count == 0 || count % 3 != 0 ? Outcome::invalid_mesh_indices : Outcome::ok;
    }

    [[nodiscard]] Result<MeshMeasures> measure() const {
        Vec3<double> low(unlimited<double>);
        Vec3<double> high = -low;
        double area = 0;
        for_each([&](const Facet& facet) {
            area += facet.area;
            for (const Vec3<double>& corner : facet.corners) {
                low = lesser(low, corner);
                high = greater(high, corner);
            }
        });
        if (area == 0)
            return facing == Vec3<double>(0) ? Outcome::invalid_degenerate_outline : Outcome::invalid_curved_mesh;
        return MeshMeasures{area, lesser(glm::length(high - low), 3 * std::sqrt(area)),
                            glm::length(greater(-low, high)) * static_cast<double>(rounding<float>) / 4};
    }

    /// Calls `visit(facet)` for each triangle, but for those that have no area or face away.
    template <class Visit>
    void for_each(Visit visit) const {
        // A mirrored parent turns the winding round, and leaves the front where it was.
        const double turn = sign_of(glm::determinant(linear));
        for (auto index = std::begin(indices); index != std::end(indices);) {
            const std::array<Vec3<double>, 3> own{local(*index++), local(*index++), local(*index++)};
            const std::array<Vec3<double>, 3> corners{linear * own[0], linear * own[1], linear * own[2]};
            const Vec3<double> across = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
            const double length = glm::length(across);
            if (length <= tiny<double>) continue;
            double area = length;
            if (facing != Vec3<double>(0)) {
                const Vec3<double> front = glm::cross(own[1] - own[0], own[2] - own[0]);
                area *= glm::dot(front, facing) / (glm::length(front) + tiny<double>);
            }
            if (area > tiny<double>) visit(Facet{corners, across * (turn / length), area});
        }
    }

    template <class Index>
    [[nodiscard]] Vec3<double> local(Index index) const {
        return Vec3<double>(std::begin(positions)[static_cast<std::ptrdiff_t>(index)]);
    }
};

template <class V>
struct Cluster {
    V value; ///< The mean of its members, by area.
    double area;
};

/// Clusters show where most of the area lies among any number of values, in fixed memory and two sweeps. A cluster with
/// more than one part in this many of all the area is always found.
inline constexpr std::size_t cluster_count = 16;

template <class V>
using Clusters = ScratchList<Cluster<V>, cluster_count>;

/// Misra and Gries's count: a value that is near none of a full list cancels as much area from each as it brings.
template <class V, class IsNear>
void count_in(Clusters<V>& seeds, const V& value, double area, IsNear is_near) {
    double cancelled = area;
    for (Cluster<V>& seed : seeds) {
        if (is_near(seed.value, value)) {
            seed.area += area;
            return;
        }
        cancelled = lesser(cancelled, seed.area);
    }
    if (seeds.size() < seeds.capacity) return seeds.push_back({value, area});
    std::size_t kept = 0;
    for (const Cluster<V>& seed : seeds) {
        if (seed.area > cancelled) seeds[kept++] = {seed.value, seed.area - cancelled};
    }
    seeds.resize(kept);
    if (area > cancelled) seeds.push_back({value, area - cancelled});
}

/// `for_each(visit)` calls `visit(value, area)` with areas above 0. Clusters may overlap.
template <class V, class ForEach, class IsNear>
Clusters<V> clusters_of(ForEach for_each, IsNear is_near) {
    Clusters<V> seeds;
    for_each([&](const V& value, double area) { count_in(seeds, value, area, is_near); });
    Clusters<V> clusters;
    while (clusters.size() < seeds.size()) clusters.push_back({V(0), tiny<double>});
    for_each([&](const V& value, double area) {
        for (std::size_t i = 0; i < seeds.size(); ++i) {
            if (is_near(seeds[i].value, value))
                clusters[i] = {clusters[i].value + value * area, clusters[i].area + area};
        }
    });
    for (Cluster<V>& cluster : clusters) cluster.value /= cluster.area;
    return clusters;
}

/// The largest cluster for whose value `counts` is true. The result has no area if there is none.
template <class V, class Counts>
Cluster<V> largest(const Clusters<V>& clusters, Counts counts) {
    Cluster<V> best{V(0), 0};
    for (const Cluster<V>& cluster : clusters) {
        if (cluster.area > best.area && counts(cluster.value)) best = cluster;
    }
    return best;
}

template <class V>
Cluster<V> largest(const Clusters<V>& clusters) {
    return largest(clusters, [](const V& /*value*/) { return true; });
}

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
