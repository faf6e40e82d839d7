#pragma once

#include "../../../geometry/polygon.hpp"
#include "../../../mirror/detail/mesh/buffer.hpp"
#include "../walls/wall.hpp"

#include <algorithm>

// A flat region, with any notches and holes, cut into convex cells by a binary space partition along its own edges.
namespace MIRRORCAM_NAMESPACE::detail {

/// An edge of a region's border, which has the region on its left.
struct RegionEdge {
    Vec2<double> from;
    Vec2<double> to;
    std::uint32_t corner; ///< The mesh's corner at `from`.
};

/// Leaves out each vertex that stands out from the line between its neighbours by `tolerance` or less.
template <class Vertices, class PointOf>
void drop_flat_corners(Vertices& vertices, double tolerance, PointOf point_of) {
    for (std::size_t i = 0; vertices.size() >= 3 && i < vertices.size();) {
        const std::size_t count = vertices.size();
        const Vec2<double> before = point_of(vertices[(i + count - 1) % count]);
        const Vec2<double> chord = point_of(vertices[(i + 1) % count]) - before;
        if (wedge(point_of(vertices[i]) - before, chord) > tolerance * glm::length(chord)) {
            ++i;
            continue;
        }
        std::copy(vertices.begin() + i + 1, vertices.end(), vertices.begin() + i);
        vertices.pop_back();
        i = 0;
    }
}

class ConvexCells {
public:
    ConvexCells(std::size_t most_edges, Arena& arena) : waiting_(2 * most_edges + 2, arena) {}

    /// Calls `visit(polygon)` for each cell inside the border, with at most max_face_corners vertices. The time grows
    /// with the square of the number of edges.
    template <class Visit>
    void for_each(Buffer<RegionEdge>& border, double tolerance, Visit visit) {
        // Cutting along the longest edges first leaves the largest cells.
        std::sort(border.begin(), border.end(), [](const RegionEdge& a, const RegionEdge& b) {
            const double longer = glm::dot(a.to - a.from, a.to - a.from) - glm::dot(b.to - b.from, b.to - b.from);
            return longer != 0 ? longer > 0 : a.corner < b.corner;
        });
        Rect<double> bounds = empty_rect<double>();
        for (const RegionEdge& edge : border) bounds = united(bounds, {edge.from, edge.from});
        waiting_.push_back({outline_of(bounds), bounds, 0});
        while (waiting_.size() > 0) {
            Cell cell = waiting_[waiting_.size() - 1];
            waiting_.shrink_to(waiting_.size() - 1);
            if (cell.outline.size() > max_face_corners) {
                for (const auto& half : halves_of(cell.outline))
                    waiting_.push_back({half, bounds_of(half), cell.next_edge});
                continue;
            }
            while (cell.next_edge < border.size() && !crosses(border[cell.next_edge], cell, tolerance))
                ++cell.next_edge;
            if (cell.next_edge < border.size())
                split(cell, border[cell.next_edge]);
            else if (winding_round(border, middle_of(cell.outline)) > 0)
                visit(cell.outline);
        }
    }

private:
    struct Cell {
        Polygon<double> outline;
        Rect<double> bounds;
        std::uint32_t next_edge; ///< No earlier edge crosses the cell.
    };

    void split(const Cell& cell, const RegionEdge& edge) {
        const Vec2<double> left(edge.from.y - edge.to.y, edge.to.x - edge.from.x);
        for (const double side : {-1.0, 1.0}) {
            Cell part{cell.outline, cell.bounds, cell.next_edge + 1};
            cut(part.outline, Line<double>(left, -glm::dot(left, edge.from)) * side, part.bounds);
            if (!part.outline.empty()) waiting_.push_back(part);
        }
    }

    /// Whether some of the edge is more than `tolerance` inside the cell.
    static bool crosses(const RegionEdge& edge, const Cell& cell, double tolerance) {
        if (!overlaps({lesser(edge.from, edge.to), greater(edge.from, edge.to)}, cell.bounds)) return false;
        double enters = 0;
        double leaves = 1;
        Vec2<double> start = cell.outline[cell.outline.size() - 1];
        for (const Vec2<double>& end : cell.outline) {
            const Vec2<double> side = end - start;
            const double length = glm::length(side);
            const double at_from = wedge(side, edge.from - start) - tolerance * length;
            const double at_to = wedge(side, edge.to - start) - tolerance * length;
            start = end;
            // Rounding may have turned a very short side any way.
            if (length <= tolerance / 1024) continue;
            if (at_from <= 0 && at_to <= 0) return false;
            if (at_from < 0) enters = greater(enters, at_from / (at_from - at_to));
            if (at_to < 0) leaves = lesser(leaves, at_from / (at_from - at_to));
        }
        return enters < leaves;
    }

    static int winding_round(const Buffer<RegionEdge>& border, const Vec2<double>& point) {
        int winding = 0;
        for (const RegionEdge& edge : border) winding += winding_step(edge.from - point, edge.to - point);
        return winding;
    }

    Buffer<Cell> waiting_;
};

} // namespace MIRRORCAM_NAMESPACE::detail
