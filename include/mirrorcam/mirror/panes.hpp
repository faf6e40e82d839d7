#pragma once

#include "mirror.hpp"

#include <vector>

namespace MIRRORCAM_NAMESPACE {

/// A connected flat face of a mesh, with its bevel.
template <class T>
struct Pane {
    Mirror<T> mirror;
    /// Ascending. Triangle t has the mesh's indices 3t, 3t + 1 and 3t + 2.
    std::vector<std::uint32_t> triangles;
};

/// Every pane of a mesh, largest first: from a range of local positions, and one of three indices for each triangle.
/// Each triangle that has an area is in one pane.
template <class T, class Positions = std::initializer_list<Vec3<T>>, class Indices = std::initializer_list<int>>
Result<std::vector<Pane<T>>> panes_of(const Mat4<T>& world, const Positions& positions, const Indices& indices,
                                      Winding winding = Winding::anticlockwise) {
    return detail::filled<std::vector<Pane<T>>>([&](std::vector<Pane<T>>& panes) {
        const auto add = [&panes](const Mirror<T>& mirror, const detail::Faces& faces, const detail::Face& face) {
            panes.reserve(faces.ranked().size());
            panes.push_back({mirror, {}});
            std::vector<std::uint32_t>& triangles = panes.back().triangles;
            triangles.reserve(face.count);
            faces.for_each_triangle(face, [&triangles](std::uint32_t triangle) { triangles.push_back(triangle); });
            std::sort(triangles.begin(), triangles.end());
        };
        return detail::for_each_pane(world, positions, indices, winding, add);
    });
}

} // namespace MIRRORCAM_NAMESPACE
