#pragma once

#include "../../geometry/numbers.hpp"

// The caller's mesh, checked, as triangles with the size and the turn that they have in the world.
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

} // namespace MIRRORCAM_NAMESPACE::detail
