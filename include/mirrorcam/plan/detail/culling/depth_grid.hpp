#pragma once

#include "../../../geometry/polygon.hpp"

// A coarse depth buffer that bounds how far a pass sees. Its depths are reversed: a point's nearness is its value on
// the far plane over its w. That is 0 on the far plane, and linear across the screen on a flat face, in any projection.
namespace MIRRORCAM_NAMESPACE::detail {

/// Boxes are tested exactly against each cell, so a finer grid gains little: 128 keeps only a tenth fewer of them.
inline constexpr int grid_side = 16;

/// The cells from `low` up to, and without, `high`.
struct Cells {
    glm::ivec2 low{0, 0};
    glm::ivec2 high{grid_side, grid_side};

    /// Whether `test(cell)` holds for any.
    template <class Test>
    [[nodiscard]] bool any(Test test) const {
        for (int y = low.y; y < high.y; ++y) {
            for (int x = low.x; x < high.x; ++x) {
                if (test(glm::ivec2(x, y))) return true;
            }
        }
        return false;
    }
};

/// For each cell, the least nearness of what is seen there.
template <class T>
struct DepthGrid {
    std::array<T, std::size_t{grid_side} * grid_side> cells;

    T& operator[](const glm::ivec2& cell) { return cells[index_of(cell)]; }
    T operator[](const glm::ivec2& cell) const { return cells[index_of(cell)]; }

    static std::size_t index_of(const glm::ivec2& cell) {
        return static_cast<std::size_t>(cell.y) * grid_side + static_cast<std::size_t>(cell.x);
    }
};

/// Which cells count as a polygon's.
enum class Coverage : unsigned char { touched, whole };

/// Where a grid's cells lie in a pass's NDC. They overlap a little, for rounding.
template <class T>
class GridLayout {
public:
    GridLayout() = default;
    explicit GridLayout(const Rect<T>& bounds)
        : low_(bounds.low), cell_(greater(bounds.high - bounds.low, Vec2<T>(rounding<T>)) / T(grid_side)),
          per_cell_(T(1) / cell_) {}

    [[nodiscard]] Vec2<T> middle_of(const glm::ivec2& cell) const { return low_ + (Vec2<T>(cell) + T(0.5)) * cell_; }
    /// From a cell's middle to its corner.
    [[nodiscard]] Vec2<T> reach() const { return cell_ * (T(0.5) + overlap); }

    /// With no overlap.
    [[nodiscard]] Rect<T> rect_of(const Cells& cells) const {
        return {low_ + Vec2<T>(cells.low) * cell_, low_ + Vec2<T>(cells.high) * cell_};
    }

    /// Those of `within` that the rectangle touches.
    [[nodiscard]] Cells cells_under(const Rect<T>& rect, const Cells& within = {}) const {
        const auto both = [](const Vec2<T>& a, const Vec2<T>& b) { return Lanes<T>{a.x, a.y, b.x, b.y}; };
        const Lanes<T> ends = (both(rect.low, rect.high) - both(low_, low_)) * both(per_cell_, per_cell_) +
                              Lanes<T>{-overlap, -overlap, 1 + overlap, 1 + overlap};
        const Vec2<T> least(within.low);
        const Vec2<T> most(within.high);
        const glm::ivec4 cells(to_vec4(lesser(greater(ends, both(least, least)), both(most, most))));
        return {{cells.x, cells.y}, {cells.z, cells.w}};
    }

    /// The line that gives, for a cell's column and row, the least value of `line` in that cell.
    [[nodiscard]] Line<T> least_in_cell(const Line<T>& line) const {
        const Vec2<T> slope(line);
        return {slope * cell_, value_at(line, middle_of({0, 0})) - glm::dot(glm::abs(slope), reach())};
    }

    /// Conservative rasterisation: calls `visit(cell)` for each of `cells` that is inside all of the edges.
    template <std::size_t Capacity, class Visit>
    void for_each_cell(const ScratchList<Line<T>, Capacity>& edges, Coverage coverage, const Cells& cells,
                       Visit visit) const {
        ScratchList<Line<T>, Capacity> tests;
        for (const Line<T>& edge : edges)
            tests.push_back(coverage == Coverage::whole ? least_in_cell(edge) : -least_in_cell(-edge));
        for (int y = cells.low.y; y < cells.high.y; ++y) {
            int first = cells.low.x;
            int last = cells.high.x - 1;
            for (const Line<T>& test : tests) {
                const auto is_outside = [&](int x) { return value_at(test, Vec2<T>(x, y)) < 0; };
                while (first <= last && is_outside(first)) ++first;
                while (first < last && is_outside(last)) --last;
            }
            for (int x = first; x <= last; ++x) visit(glm::ivec2(x, y));
        }
    }

private:
    static constexpr T overlap = T(1) / 256;

    Vec2<T> low_{0};
    Vec2<T> cell_{1};
    Vec2<T> per_cell_{1};
};

} // namespace MIRRORCAM_NAMESPACE::detail
