#pragma once

#include "../../../geometry/volumes.hpp"

// A checked occluder: one parallelogram, or a tree of boxes round the convex faces of a mesh.
namespace MIRRORCAM_NAMESPACE::detail {

inline constexpr std::size_t max_face_corners = 8;
inline constexpr std::uint32_t max_node_children = 4;

/// Up to 15 items of an array, in 32 bits.
class Run {
public:
    Run() = default;
    Run(std::size_t first, std::size_t count) : bits_(static_cast<std::uint32_t>(first << 4U | count)) {}

    [[nodiscard]] std::uint32_t first() const { return bits_ >> 4U; }
    [[nodiscard]] std::uint32_t count() const { return bits_ & 15U; }

private:
    std::uint32_t bits_ = 0;
};

/// A box round some faces.
template <class T>
struct Node {
    /// A leaf's count has this added to it.
    static constexpr std::uint32_t leaf_flag = 8;

    Vec3<T> center{0};
    T face_size = 0; ///< The square root of the area of the largest face.
    Vec3<T> half{0};
    Run children; ///< Nodes or, for a leaf, faces.

    [[nodiscard]] bool is_leaf() const { return children.count() >= leaf_flag; }
    [[nodiscard]] std::uint32_t child_count() const { return children.count() % leaf_flag; }
};

/// The arrays of a mesh, which someone else owns.
template <class T>
struct FaceTree {
    const Node<T>* nodes = nullptr;   ///< The root comes first. Null if there are no faces.
    const Run* faces = nullptr;       ///< Each is a run of corners: convex, and anticlockwise from the front.
    const Vec3<T>* corners = nullptr; ///< Measured from the mesh's pivot.
};

/// Two vectors along a convex face. Their cross product points to its front, and is at most twice its area.
template <class V>
std::array<V, 2> diagonals_of(const V* corners, std::size_t count) {
    return {corners[count / 2] - corners[0], corners[3 * count / 4] - corners[count / 4]};
}

template <class T>
struct Wall {
    Node<T> bounds; ///< In world space, with no children. A wall whose `face_size` is 0 hides nothing.
    /// The world point origin + axes * p is the tree's point p. With no tree, the wall is the unit square in p's XY.
    Vec3<T> origin{0};
    Mat3<T> axes{1};
    T scale = 1; ///< The length of the longest axis, if there is a tree.
    bool two_sided = true;
    FaceTree<T> tree;
};

template <class T>
Wall<T> parallelogram(const Vec3<T>& origin, const Vec3<T>& x_axis, const Vec3<T>& y_axis) {
    const double area = glm::length(glm::cross(Vec3<double>(x_axis), Vec3<double>(y_axis)));
    Wall<T> wall;
    wall.bounds.center = origin + (x_axis + y_axis) / T(2);
    wall.bounds.half = (glm::abs(x_axis) + glm::abs(y_axis)) / T(2);
    wall.bounds.face_size = static_cast<T>(std::sqrt(area));
    wall.origin = origin;
    wall.axes = {x_axis, y_axis, Vec3<T>(0)};
    return wall;
}

/// `pivot` is the point of the mesh's own space from which the tree's corners are measured.
template <class T>
Result<Wall<T>> placed_tree(const Mat4<T>& world, const FaceTree<T>& tree, const Vec3<double>& pivot) {
    if (!usable(world) || !is_affine(world)) return Outcome::invalid_occluder;
    Wall<T> wall;
    if (tree.nodes == nullptr) return wall;
    using Wide = Vec3<double>;
    const Node<T>& root = tree.nodes[0];
    const Mat3<double> axes{Mat4<double>(world)};
    const Mat3<double> stretch(glm::abs(axes[0]), glm::abs(axes[1]), glm::abs(axes[2]));
    const Wide origin = Wide(world[3]) + axes * pivot;
    const Wide half = stretch * Wide(root.half);
    const Wide reach = glm::abs(origin) + stretch * glm::abs(Wide(root.center)) + half;
    if (!all_within(reach, static_cast<double>(huge<T>))) return Outcome::invalid_occluder;

    wall.scale = static_cast<T>(greater(glm::length(axes[0]), greater(glm::length(axes[1]), glm::length(axes[2]))));
    wall.bounds.center = Vec3<T>(origin + axes * Wide(root.center));
    wall.bounds.half = Vec3<T>(half + reach * static_cast<double>(rounding<T>));
    wall.bounds.face_size = lesser(root.face_size * wall.scale, huge<T>);
    wall.origin = Vec3<T>(origin);
    wall.axes = Mat3<T>(world);
    wall.two_sided = false;
    wall.tree = tree;
    return wall;
}

} // namespace MIRRORCAM_NAMESPACE::detail
