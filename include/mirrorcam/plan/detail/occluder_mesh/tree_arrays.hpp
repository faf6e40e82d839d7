#pragma once

#include "box_tree.hpp"
#include "face_merger.hpp"

// From the caller's triangles to the arrays of a FaceTree: check, merge, and sort into boxes.
namespace MIRRORCAM_NAMESPACE::detail {

/// `Array` is std::vector, or has its resize, shrink_to_fit, size and data. One with no memory keeps its size.
template <class T, template <class...> class Array>
class TreeArrays {
public:
    template <class Positions, class Indices>
    Outcome build(const Positions& positions, const Indices& indices, Winding winding) {
        const Result<MeshBounds> bounds = bounds_of_mesh(positions, indices);
        if (!bounds) return bounds.outcome();
        if (bounds->corner_count == 0) return Outcome::ok;
        // Measured from the box's nearest point to the origin, a distant mesh has a near one's precision.
        pivot_ = glm::clamp(Point(0), bounds->box.low, bounds->box.high);
        if (!resize(corners_, bounds->corner_count)) return Outcome::invalid_mesh_size;
        const std::uint32_t count = copy_triangles(positions, indices, winding);
        const double per_size = 1 / (sum_of_magnitudes(bounds->box.high - bounds->box.low) + tiny<double>);
        return count == 0 || (merge_faces(count) && sort_into_boxes(per_size)) ? Outcome::ok
                                                                               : Outcome::invalid_mesh_size;
    }

    [[nodiscard]] Result<Wall<T>> placed(const Mat4<T>& world) const {
        return placed_tree<T>(world, {nodes_.size() > 0 ? nodes_.data() : nullptr, faces_.data(), corners_.data()},
                              pivot_);
    }

private:
    struct MeshBounds {
        Box<double> box = empty_box();
        std::size_t corner_count = 0;
    };

    template <class Positions, class Indices>
    static Result<MeshBounds> bounds_of_mesh(const Positions& positions, const Indices& indices) {
        MeshBounds bounds;
        for (const auto index : indices) {
            if (!is_position(positions, index)) return Outcome::invalid_mesh_indices;
            if (!usable(position_at(positions, index))) return Outcome::invalid_occluder;
            const Point point(position_at(positions, index));
            if (!all_within(point, static_cast<double>(huge<T>))) return Outcome::invalid_occluder;
            if (++bounds.corner_count > max_mesh_indices) return Outcome::invalid_mesh_size;
            bounds.box = united(bounds.box, {point, point});
        }
        if (bounds.corner_count % 3 != 0) return Outcome::invalid_mesh_indices;
        return bounds;
    }

    template <class V>
    static bool resize(Array<V>& array, std::size_t size) {
        array.resize(size);
        array.shrink_to_fit();
        return array.size() == size;
    }

    /// Leaves out those with no area, and gives the number of corners.
    template <class Positions, class Indices>
    std::uint32_t copy_triangles(const Positions& positions, const Indices& indices, Winding winding) {
        Vec3<T>* const first = corners_.data();
        Vec3<T>* next = first;
        for (const auto index : indices) {
            *next++ = Vec3<T>(Point(position_at(positions, index)) - pivot_);
            if ((next - first) % 3 != 0) continue;
            if (winding == Winding::clockwise) std::swap(next[-2], next[-1]);
            if (glm::cross(Point(next[-2]) - Point(next[-3]), Point(next[-1]) - Point(next[-3])) == Point(0)) next -= 3;
        }
        return static_cast<std::uint32_t>(next - first);
    }

    bool merge_faces(std::uint32_t count) {
        std::size_t face_count = 0;
        {
            Arena arena;
            Buffer<std::uint32_t> twins(count, arena);
            link_twins(corners_.data(), count, twins, arena);
            FaceMerger<T> merger(corners_.data(), count, twins, arena);
            if (arena.has_failed || !resize(faces_, count / 3)) return false;
            count = merger.run([&](Run face) { faces_.data()[face_count++] = face; });
        }
        return resize(faces_, face_count) && resize(corners_, count);
    }

    bool sort_into_boxes(double per_size) {
        std::size_t node_count = 0;
        {
            Arena arena;
            Buffer<BoxedFace> boxed(faces_.size(), arena);
            if (arena.has_failed || !resize(nodes_, most_nodes(faces_.size()))) return false;
            const auto scaled = [per_size](const Vec3<T>& point) {
                const Vec3<float> own(Point(point) * per_size);
                return std::array{own.x, own.y, own.z};
            };
            for (std::size_t i = 0; i < faces_.size(); ++i) {
                const Box<T> box = box_of(corners_.data(), faces_.data()[i]);
                boxed.push_back({scaled(box.low), scaled(box.high), faces_.data()[i]});
            }
            node_count = BoxTreeBuilder<T>(boxed.begin(), corners_.data(), nodes_.data()).run(faces_.size());
            for (std::size_t i = 0; i < faces_.size(); ++i) faces_.data()[i] = boxed[i].corners;
        }
        return resize(nodes_, node_count);
    }

    Point pivot_{0};
    Array<Vec3<T>> corners_;
    Array<Run> faces_;
    Array<Node<T>> nodes_;
};

} // namespace MIRRORCAM_NAMESPACE::detail
