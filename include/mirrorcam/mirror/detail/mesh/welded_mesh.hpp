#pragma once

#include "../mirror_class.hpp"
#include "buffer.hpp"

#include <algorithm>

// The caller's mesh, checked, with its repeated vertices welded and each triangle linked to its neighbours.
namespace MIRRORCAM_NAMESPACE::detail {

using Point = Vec3<double>;

/// The empty box, which adds nothing to a union.
inline Box<double> empty_box() {
    return {Point(huge<double> * 2), Point(huge<double> * -2)};
}

inline Box<double> united(const Box<double>& a, const Box<double>& b) {
    return {lesser(a.low, b.low), greater(a.high, b.high)};
}

inline double diagonal_of(const Box<double>& box) {
    return glm::length(box.high - box.low);
}

/// Its high bits are the best. Both zeros have one hash.
inline std::uint64_t hash_of(const Point& point) {
    std::uint64_t hash = 0;
    for (const double coordinate : {point.x, point.y, point.z}) {
        std::uint64_t bits = 0;
        std::memcpy(&bits, &coordinate, sizeof(bits));
        if (bits << 1U == 0) bits = 0;
        hash = (hash ^ hash >> 29U ^ bits ^ bits >> 32U) * 0x9E3779B97F4A7C15U;
    }
    return hash;
}

/// What must be known of a mesh before it is copied.
struct MeshSurvey {
    Mat3<double> linear{1}; ///< The world matrix, less its translation. Flatness and size are judged after it.
    std::uint32_t corner_count = 0;
    double weld_distance = 0; ///< In local space.
    double size = 0;          ///< The diagonal of the mesh's bounds, after `linear`.
    double noise = 0;         ///< How far the rounding of the positions' type may have moved a vertex, after `linear`.
    double grid_noise = 0;    ///< The same for a file that keeps four decimals or fewer, or whole numbers.
};

/// The coarsest power of ten from `step` down of which the coordinates are multiples, or 0 if that is under 0.0001.
inline double decimal_step(const Point& point, double step) {
    for (; step > 0.00005; step /= 10) {
        const Point steps = glm::abs(point) / step;
        const Point error = glm::abs(steps - glm::floor(steps + 0.5));
        if (sum_of_magnitudes(error) <= static_cast<double>(rounding<float>) * sum_of_magnitudes(steps) / 8)
            return step;
    }
    return 0;
}

template <class Positions, class Index>
bool is_position(const Positions& positions, Index index) {
    static_assert(std::is_integral_v<Index>, "indices must be integers");
    // A negative index becomes a huge one.
    return static_cast<std::uint64_t>(index) < std::size(positions);
}

template <class Positions, class Index>
decltype(auto) position_at(const Positions& positions, Index index) {
    return std::begin(positions)[static_cast<std::ptrdiff_t>(index)];
}

template <class T, class Positions, class Indices>
Result<MeshSurvey> survey_mesh(const Mat4<T>& world, const Positions& positions, const Indices& indices) {
    if (const Outcome fault = check_mirror_matrix(world); fault != Outcome::ok) return fault;
    MeshSurvey survey{axes_of(world)};
    Box<double> box = empty_box();
    double shortest = huge<double>;
    double step = 1;
    Point last(0);
    for (const auto index : indices) {
        if (!is_position(positions, index)) return Outcome::invalid_mesh_indices;
        if (!usable(position_at(positions, index))) return Outcome::invalid_mirror;
        const Point point(position_at(positions, index));
        if (survey.corner_count % 3 != 0 && point != last) shortest = lesser(shortest, sum_of_magnitudes(point - last));
        if (++survey.corner_count > max_mesh_indices) return Outcome::invalid_mesh_size;
        box = united(box, {point, point});
        step = decimal_step(point, step);
        last = point;
    }
    if (survey.corner_count == 0 || survey.corner_count % 3 != 0) return Outcome::invalid_mesh_indices;

    const Mat3<double> stretch(glm::abs(survey.linear[0]), glm::abs(survey.linear[1]), glm::abs(survey.linear[2]));
    const Point farthest = greater(-box.low, box.high);
    const Point reach = stretch * farthest;
    if (!all_within(farthest, static_cast<double>(huge<T>)) || !all_within(reach, static_cast<double>(huge<T>)))
        return Outcome::invalid_mirror;
    using Number = Scalar<std::decay_t<decltype(position_at(positions, 0))>>;
    survey.noise = glm::length(reach) * static_cast<double>(rounding<Number>) / 2;
    survey.grid_noise = 0.7 * step * glm::length(stretch * Point(1));
    survey.size = glm::length(stretch * (box.high - box.low));
    survey.weld_distance = lesser(diagonal_of(box) / 1e6, shortest / 16) + tiny<double>;
    return survey;
}

/// Triangle t has the corners 3t to 3t + 2, anticlockwise. A corner also names the edge that starts at it.
class WeldedMesh {
public:
    template <class Positions, class Indices>
    WeldedMesh(const MeshSurvey& survey, const Positions& positions, const Indices& indices, Winding winding,
               Arena& arena)
        : survey_(survey), local_(survey.corner_count, arena), placed_(survey.corner_count, arena),
          vertices_(survey.corner_count, arena), twins_(survey.corner_count, arena),
          turn_(sign_of(glm::determinant(survey.linear))) {
        std::size_t slots = 4;
        while (slots < survey.corner_count + survey.corner_count / 4) slots *= 2;
        Buffer<std::uint32_t> table(slots, arena);
        Buffer<Edge> edges(survey.corner_count, arena);
        if (arena.has_failed) return;
        table.assign(slots, no_index);
        // Adding this rounds a coordinate to a multiple of a power of two that is near the welding distance.
        const double offset = std::ldexp(1.5, std::ilogb(survey.weld_distance) + 52);
        for (const auto index : indices) vertices_.push_back(weld(Point(position_at(positions, index)), offset, table));
        for (std::uint32_t first = 0; winding == Winding::clockwise && first < vertices_.size(); first += 3)
            std::swap(vertices_[first + 1], vertices_[first + 2]);
        link_shared_edges(table, edges);
        link_t_junctions(table, edges);
    }

    [[nodiscard]] const MeshSurvey& survey() const { return survey_; }
    [[nodiscard]] std::uint32_t triangle_count() const { return survey_.corner_count / 3; }
    [[nodiscard]] std::uint32_t vertex_count() const { return local_.size(); }

    static std::uint32_t next(std::uint32_t corner) { return corner % 3 == 2 ? corner - 2 : corner + 1; }
    [[nodiscard]] std::uint32_t vertex(std::uint32_t corner) const { return vertices_[corner]; }
    [[nodiscard]] const Point& local(std::uint32_t corner) const { return local_[vertices_[corner]]; }
    /// After the survey's `linear`.
    [[nodiscard]] const Point& placed(std::uint32_t corner) const { return placed_[vertices_[corner]]; }
    /// The edge of the neighbour that runs back along this one, or `no_index`. At a T-junction their lengths differ.
    [[nodiscard]] std::uint32_t twin(std::uint32_t corner) const { return twins_[corner]; }

    /// The normal of a placed triangle, as long as twice its area. A mirrored matrix leaves the front where it was.
    [[nodiscard]] Point area_normal(std::uint32_t triangle) const {
        const Point& first = placed(3 * triangle);
        return glm::cross(placed(3 * triangle + 1) - first, placed(3 * triangle + 2) - first) * turn_;
    }

    /// The same in the mesh's own space.
    [[nodiscard]] Point local_area_normal(std::uint32_t triangle) const {
        const Point& first = local(3 * triangle);
        return glm::cross(local(3 * triangle + 1) - first, local(3 * triangle + 2) - first);
    }

private:
    struct Edge {
        std::uint32_t key;
        std::uint32_t corner;
    };

    /// Of the edges that meet in one place, each is compared with this many others.
    static constexpr std::uint32_t most_tries = 16;

    /// The vertex at the point, which is added to the hash table if it is new.
    std::uint32_t weld(const Point& point, double offset, Buffer<std::uint32_t>& table) {
        const Point cell = point + offset;
        for (std::uint64_t hash = hash_of(cell) >> 32U;; ++hash) {
            std::uint32_t& slot = table[static_cast<std::size_t>(hash & (table.size() - 1))];
            if (slot == no_index) {
                slot = local_.size();
                local_.push_back(point);
                placed_.push_back(survey_.linear * point);
            }
            if (local_[slot] + offset == cell) return slot;
        }
    }

    /// False for a triangle that names one vertex twice.
    [[nodiscard]] bool has_edges(std::uint32_t corner) const {
        const std::uint32_t a = vertex(corner);
        const std::uint32_t b = vertex(next(corner));
        const std::uint32_t c = vertex(next(next(corner)));
        return a != b && b != c && c != a;
    }

    /// A counting sort of the edges by their lower vertex, and then a sort of each vertex's few by their other one.
    void link_shared_edges(Buffer<std::uint32_t>& ends, Buffer<Edge>& edges) {
        const auto for_each_edge = [this](auto visit) {
            for (std::uint32_t corner = 0; corner < vertices_.size(); ++corner) {
                const std::uint32_t from = vertex(corner);
                const std::uint32_t to = vertex(next(corner));
                if (has_edges(corner)) visit(lesser(from, to), Edge{greater(from, to), corner});
            }
        };
        twins_.assign(vertices_.size(), no_index);
        ends.assign(local_.size() + 1, 0);
        for_each_edge([&](std::uint32_t lower, const Edge& /*edge*/) { ++ends[lower + 1]; });
        for (std::uint32_t i = 0; i < local_.size(); ++i) ends[i + 1] += ends[i];
        edges.assign(ends[local_.size()], {});
        for_each_edge([&](std::uint32_t lower, const Edge& edge) { edges[ends[lower]++] = edge; });

        Edge* edge = edges.begin();
        for (std::uint32_t lower = 0; lower < local_.size(); ++lower) {
            Edge* const last = edges.begin() + ends[lower];
            std::sort(edge, last, [](const Edge& a, const Edge& b) {
                return a.key != b.key ? a.key < b.key : a.corner < b.corner;
            });
            while (edge != last) {
                const Edge* const first = edge++;
                while (edge != last && edge->key == first->key && edge - first < std::ptrdiff_t{most_tries}) ++edge;
                link_flattest(first, edge);
            }
        }
    }

    /// Pairs off edges that have the same two ends. Where there are more than two, the flattest pairs come first.
    void link_flattest(const Edge* first, const Edge* last) {
        const auto normal_at = [this](const Edge* edge) {
            const auto normal = unit(area_normal(edge->corner / 3));
            return normal ? *normal : Point(0);
        };
        for (std::ptrdiff_t pairs = (last - first) / 2; pairs > 0; --pairs) {
            std::array<std::uint32_t, 2> best{no_index, no_index};
            double flattest = -2;
            for (const Edge* a = first; a != last; ++a) {
                for (const Edge* b = a + 1; b != last && twin(a->corner) == no_index; ++b) {
                    if (twin(b->corner) != no_index || vertex(a->corner) == vertex(b->corner)) continue;
                    const double cosine = last - first == 2 ? 1 : glm::dot(normal_at(a), normal_at(b));
                    if (cosine > flattest) best = {a->corner, b->corner};
                    flattest = greater(flattest, cosine);
                }
            }
            if (best[0] == no_index) return;
            twins_[best[0]] = best[1];
            twins_[best[1]] = best[0];
        }
    }

    /// Links an open edge to one that leaves its end and runs back along it. `newest` and `open` make a linked list of
    /// the open edges that leave each vertex.
    void link_t_junctions(Buffer<std::uint32_t>& newest, Buffer<Edge>& open) {
        newest.assign(local_.size(), no_index);
        open.shrink_to(0);
        for (std::uint32_t corner = 0; corner < vertices_.size(); ++corner) {
            if (twin(corner) != no_index || !has_edges(corner)) continue;
            open.push_back({newest[vertex(corner)], corner});
            newest[vertex(corner)] = open.size() - 1;
        }
        for (const Edge& edge : open) {
            const Point& joint = local(next(edge.corner));
            const Point back = local(edge.corner) - joint;
            std::uint32_t at = newest[vertex(next(edge.corner))];
            for (std::uint32_t tries = 0; at != no_index && tries < most_tries; at = open[at].key, ++tries) {
                const std::uint32_t other = open[at].corner;
                const Point along = local(next(other)) - joint;
                if (twin(edge.corner) != no_index || twin(other) != no_index || other / 3 == edge.corner / 3 ||
                    100 * sum_of_magnitudes(glm::cross(along, back)) >= glm::dot(along, back))
                    continue;
                twins_[edge.corner] = other;
                twins_[other] = edge.corner;
            }
        }
    }

    MeshSurvey survey_;
    Buffer<Point> local_;
    Buffer<Point> placed_;
    Buffer<std::uint32_t> vertices_; ///< Of each corner.
    Buffer<std::uint32_t> twins_;
    double turn_;
};

} // namespace MIRRORCAM_NAMESPACE::detail
