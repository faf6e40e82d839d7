#pragma once

#include "../../../mirror/detail/mesh/welded_mesh.hpp"
#include "convex_cells.hpp"

// Triangles that share edges in one plane become a few convex faces, so that a finely split wall costs what a plain one
// does. Only rounding is forgiven: a face never covers what its triangles did not.
namespace MIRRORCAM_NAMESPACE::detail {

/// Sets each corner's twin: the corner whose edge runs back along the edge that starts at it, or `no_index`.
template <class T>
void link_twins(const Vec3<T>* corners, std::uint32_t count, Buffer<std::uint32_t>& twins, Arena& arena) {
    Buffer<std::uint64_t> edges(count, arena);
    if (arena.has_failed) return;
    const auto end_of = [corners](std::uint32_t corner) { return corners[WeldedMesh::next(corner)]; };
    // An edge's hash is the same both ways, so sorting brings twins together.
    for (std::uint32_t corner = 0; corner < count; ++corner)
        edges.push_back(((hash_of(Point(corners[corner])) + hash_of(Point(end_of(corner)))) >> 28U << 28U) | corner);
    std::sort(edges.begin(), edges.end());
    twins.assign(count, no_index);
    for (std::uint32_t i = 0; i < count; ++i) {
        const auto own = static_cast<std::uint32_t>(edges[i] & 0xFFFFFFFU);
        for (std::uint32_t j = i + 1; j < lesser(count, i + 8) && (edges[i] ^ edges[j]) >> 28U == 0; ++j) {
            const auto other = static_cast<std::uint32_t>(edges[j] & 0xFFFFFFFU);
            if (twins[own] != no_index || twins[other] != no_index) continue;
            if (corners[own] != end_of(other) || corners[other] != end_of(own)) continue;
            twins[own] = other;
            twins[other] = own;
        }
    }
}

template <class T>
class FaceMerger {
public:
    /// `corners` has three for each triangle.
    FaceMerger(Vec3<T>* corners, std::uint32_t count, const Buffer<std::uint32_t>& twins, Arena& arena)
        : corners_(corners), count_(count), twins_(twins), region_of_(count / 3, arena), members_(count / 3, arena),
          loop_(count / 3 + 2, arena), border_(most_edges(count / 3), arena), cells_(most_edges(count / 3), arena),
          merged_corners_(count / 3 * 2, arena), merged_sizes_(count / 3, arena) {}

    /// Rewrites the corners, calls `visit(face)` with the Run of each face, and gives the new number of corners.
    template <class Visit>
    std::uint32_t run(Visit visit) {
        region_of_.assign(count_ / 3, no_index);
        for (std::uint32_t seed = 0; seed < count_ / 3; ++seed) {
            if (region_of_[seed] != no_index) continue;
            grow_region(seed);
            // A sliver's own plane is too rough to grow from, but it may yet join its neighbours.
            if (members_.size() == 1) region_of_[seed] = no_index;
            if (members_.size() == 1 || !trace_border() || !add_faces()) continue;
            for (const std::uint32_t triangle : members_) region_of_[triangle] = merged;
        }

        std::uint32_t size = 0;
        const auto keep = [&](const Vec3<T>* first, std::uint32_t count) {
            visit(Run(size, count));
            for (std::uint32_t i = 0; i < count; ++i) corners_[size++] = first[i];
        };
        for (std::uint32_t triangle = 0; triangle < count_ / 3; ++triangle) {
            if (region_of_[triangle] != merged) keep(corners_ + std::size_t{3} * triangle, 3);
        }
        const Vec3<T>* next = merged_corners_.begin();
        for (const std::uint8_t count : merged_sizes_) keep(std::exchange(next, next + count), count);
        return size;
    }

private:
    static constexpr std::uint32_t merged = no_index - 1;
    static constexpr std::uint32_t traced = no_index - 1; ///< In place of the twin of an edge on a border.

    /// A region with a longer border keeps its triangles, so that the time stays in proportion to their number.
    static std::size_t most_edges(std::size_t triangles) {
        return lesser<std::size_t>(lesser<std::size_t>(triangles + 2, 2048),
                                   static_cast<std::size_t>(16 * std::sqrt(static_cast<double>(triangles))));
    }

    [[nodiscard]] Point point(std::uint32_t corner) const { return Point(corners_[corner]); }

    [[nodiscard]] Point area_normal(std::uint32_t triangle) const {
        const Point first = point(3 * triangle);
        return glm::cross(point(3 * triangle + 1) - first, point(3 * triangle + 2) - first);
    }

    /// A flood fill. The plane is fitted again at each step, since a small seed's is rough.
    void grow_region(std::uint32_t seed) {
        members_.shrink_to(0);
        members_.push_back(seed);
        region_of_[seed] = seed;
        origin_ = point(3 * seed);
        normal_ = area_normal(seed);
        tolerance_ = 0;
        // The list grows as it is read.
        for (std::uint32_t next = 0; next < members_.size();) {
            const std::uint32_t first = 3 * members_[next++];
            for (std::uint32_t corner = first; corner < first + 3; ++corner) {
                const std::uint32_t twin = twins_[corner];
                if (twin < traced && region_of_[twin / 3] == no_index) try_to_join(twin, seed);
            }
        }
    }

    void try_to_join(std::uint32_t edge, std::uint32_t seed) {
        const Point apex = point(WeldedMesh::next(WeldedMesh::next(edge)));
        const Point offset = apex - origin_;
        // Doubles often start as floats, so both get float's rounding, unless that is much of the region's size.
        const double reach = greater(sum_of_magnitudes(apex), sum_of_magnitudes(origin_));
        const double tolerance = greater(
            tolerance_, lesser(static_cast<double>(rounding<float>) / 2 * reach, sum_of_magnitudes(offset) / 1024));
        const Point unit_normal = normal_ / (glm::length(normal_) + tiny<double>);
        if (std::abs(glm::dot(unit_normal, offset)) > tolerance) return;
        const Point own = area_normal(edge / 3);
        if (glm::dot(own, unit_normal) <= 0.9 * glm::length(own)) return;
        region_of_[edge / 3] = seed;
        members_.push_back(edge / 3);
        normal_ += own;
        tolerance_ = tolerance;
    }

    [[nodiscard]] bool is_inner(std::uint32_t edge) const {
        return twins_[edge] < traced && region_of_[twins_[edge] / 3] == members_[0];
    }

    /// Leaves out the axis that the region faces most.
    [[nodiscard]] Vec2<double> flattened(std::uint32_t corner) const {
        const Point offset = point(corner) - origin_;
        return {offset[axes_[0]], offset[axes_[1]]};
    }

    [[nodiscard]] Vec3<T> lifted(const Vec2<double>& flat) const {
        Point offset(0);
        offset[axes_[0]] = flat.x;
        offset[axes_[1]] = flat.y;
        offset[axes_[2]] = -glm::dot(normal_, offset) / normal_[axes_[2]];
        return Vec3<T>(origin_ + offset);
    }

    /// Sets `border_`, with each straight run of edges as one. False if it has too many.
    bool trace_border() {
        const Point facing = glm::abs(normal_);
        const int up = facing.x >= greater(facing.y, facing.z) ? 0 : 1 + static_cast<int>(facing.z > facing.y);
        axes_ = {(up + 1) % 3, (up + 2) % 3, up};
        if (normal_[up] < 0) std::swap(axes_[0], axes_[1]);

        border_.shrink_to(0);
        for (const std::uint32_t triangle : members_) {
            for (std::uint32_t start = 3 * triangle; start < 3 * triangle + 3; ++start) {
                if (twins_[start] == traced || is_inner(start)) continue;
                loop_.shrink_to(0);
                for (std::uint32_t edge = start; twins_[edge] != traced;) {
                    loop_.push_back(edge);
                    twins_[edge] = traced;
                    for (edge = WeldedMesh::next(edge); is_inner(edge);) edge = WeldedMesh::next(twins_[edge]);
                }
                if (!add_loop()) return false;
            }
        }
        return true;
    }

    bool add_loop() {
        const std::uint32_t count = loop_.size();
        const auto at = [&](std::uint32_t index) { return flattened(loop_[index % count]); };
        const auto is_between = [&](std::uint32_t from, std::uint32_t index, std::uint32_t to) {
            const Vec2<double> before = at(index) - at(from);
            const Vec2<double> after = at(to) - at(index);
            return glm::dot(before, after) > 0 &&
                   std::abs(wedge(before, after)) <= tolerance_ * glm::length(before + after);
        };
        for (std::uint32_t from = 0, to = 1; from < count; from = to++) {
            // Testing the middle of the run too keeps a gentle arc from passing as straight.
            while (to < count && is_between(from, to, to + 1) && is_between(from, (from + to + 1) / 2, to + 1)) ++to;
            if (border_.size() == most_edges(members_.size())) return false;
            border_.push_back({at(from), at(to), loop_[from]});
        }
        return true;
    }

    struct Vertex {
        Vec2<double> flat;
        Vec3<T> point;
    };

    /// A cell's vertex is the mesh's own where there is one, so that faces meet exactly as their triangles did.
    [[nodiscard]] Vertex vertex_at(const Vec2<double>& flat) const {
        for (const RegionEdge& edge : border_) {
            if (greater(std::abs(edge.from.x - flat.x), std::abs(edge.from.y - flat.y)) <= tolerance_)
                return {edge.from, corners_[edge.corner]};
        }
        return {flat, lifted(flat)};
    }

    /// False, with none added, unless the faces save a third of the corners, as a quad does.
    bool add_faces() {
        const std::uint32_t corners_before = merged_corners_.size();
        const std::uint32_t faces_before = merged_sizes_.size();
        bool fits = true;
        cells_.for_each(border_, tolerance_, [&](const Polygon<double>& cell) {
            ScratchList<Vertex, max_face_corners> face;
            for (const Vec2<double>& flat : cell) face.push_back(vertex_at(flat));
            drop_flat_corners(face, tolerance_, [](const Vertex& vertex) { return vertex.flat; });
            if (face.size() < 3) return;
            fits = fits && merged_corners_.size() - corners_before + face.size() <= std::size_t{2} * members_.size();
            if (!fits) return;
            for (const Vertex& vertex : face) merged_corners_.push_back(vertex.point);
            merged_sizes_.push_back(static_cast<std::uint8_t>(face.size()));
        });
        if (fits && merged_sizes_.size() > faces_before) return true;
        merged_corners_.shrink_to(corners_before);
        merged_sizes_.shrink_to(faces_before);
        return false;
    }

    Vec3<T>* corners_;
    std::uint32_t count_;
    const Buffer<std::uint32_t>& twins_;
    Buffer<std::uint32_t> region_of_; ///< For each triangle, its region's seed, `merged` or `no_index`.

    // The newest region.
    Buffer<std::uint32_t> members_;
    Point origin_{0};
    Point normal_{0}; ///< As long as twice its area.
    double tolerance_ = 0;
    std::array<int, 3> axes_{};
    Buffer<std::uint32_t> loop_;
    Buffer<RegionEdge> border_;
    ConvexCells cells_;

    Buffer<Vec3<T>> merged_corners_;
    Buffer<std::uint8_t> merged_sizes_;
};

} // namespace MIRRORCAM_NAMESPACE::detail
