#pragma once

#include "../local_glass.hpp"
#include "buffer.hpp"

#include <algorithm>

// From closed loops of any number of points to outlines of few corners, which lose none of what the loops hold.
namespace MIRRORCAM_NAMESPACE::detail {

/// Glass in the plane, measured from the middle of its bounds.
struct Outlines {
    Vec2<double> middle;
    Shape<double> shape;
    Rim<double> rim;
    double area;          ///< Inside the given loops.
    double outlined_area; ///< Inside the rim or, if there is none, the shape.
};

class Outliner {
public:
    Outliner(std::size_t most_points, Arena& arena)
        : points_(most_points, arena), nodes_(2 * most_points + 1, arena), alive_(most_points + 1, arena),
          costs_(most_points + 1, arena) {}

    /// Adds a point, which is a corner of the present loop once `close_loop` is called.
    void add(const Vec2<double>& point) {
        points_.push_back(point);
        nodes_.push_back({point, nodes_.size() - 1, nodes_.size() + 1});
    }

    void close_loop() {
        nodes_[loop_start_].previous = nodes_.size() - 1;
        nodes_[nodes_.size() - 1].next = loop_start_;
        loop_start_ = nodes_.size();
    }

    /// The outlines of what has been added, which is then forgotten. With no loops, the glass is the points' hull. It
    /// fails if they lie on one line, to within `noise`.
    Result<Outlines> finish(double noise) {
        const std::uint32_t loop_corners = loop_start_;
        nodes_.shrink_to(loop_corners);
        const Result<Outlines> outlines = outlines_of(loop_corners, noise);
        points_.shrink_to(0);
        nodes_.shrink_to(0);
        loop_start_ = 0;
        return outlines;
    }

private:
    /// A corner in a circular linked list. One that has been removed has no `next`.
    struct Node {
        Vec2<double> point;
        std::uint32_t previous;
        std::uint32_t next;
    };

    /// A way to remove a corner that only adds area.
    struct Removal {
        double cost;       ///< The area that it adds.
        Vec2<double> next; ///< Where the next corner then lies.
    };

    Result<Outlines> outlines_of(std::uint32_t loop_corners, double noise) {
        Rect<double> bounds = empty_rect<double>();
        for (const Vec2<double>& point : points_) bounds = united(bounds, {point, point});
        if (points_.size() < 3) return Outcome::invalid_degenerate_outline;
        Outlines outlines{(bounds.low + bounds.high) / 2.0, {}, {}, 0, 0};
        for (Vec2<double>& point : points_) point -= outlines.middle;
        for (Node& node : nodes_) node.point -= outlines.middle;

        add_hull();
        const std::uint32_t end = nodes_.size();
        const double hull_area = revive(loop_corners, end);
        if (hull_area <= noise * glm::length(bounds.high - bounds.low) + tiny<double>)
            return Outcome::invalid_degenerate_outline;
        outlines.area = loop_corners > 0 ? revive(0, loop_corners) : hull_area;
        // Most faces are their own hull.
        const bool is_hull = loop_corners == end - loop_corners && loop_corners <= 4 &&
                             std::abs(outlines.area - hull_area) <= hull_area / 1e9;
        if (!is_hull && simplify(max_rim_corners, hull_area / 1e6)) outlines.rim = take_loops();
        outlines.outlined_area = area_of(outlines.rim);

        revive(loop_corners, end);
        simplify(max_glass_vertices, hull_area / 1e4);
        const Rim<double> convex = take_loops();
        for (const Vec2<double>& corner : convex.corners) outlines.shape.push_back(corner);
        const double shape_area = area_of(convex);
        if (outlines.rim.corners.empty() || std::abs(outlines.outlined_area - shape_area) <= hull_area / 1e5) {
            outlines.rim = {};
            outlines.outlined_area = shape_area;
        }
        return outlines;
    }

    /// Appends the loop round the points' convex hull, by Andrew's monotone chain.
    void add_hull() {
        std::sort(points_.begin(), points_.end(),
                  [](const Vec2<double>& a, const Vec2<double>& b) { return a.x != b.x ? a.x < b.x : a.y < b.y; });
        for (int side = 0; side < 2; ++side) {
            const std::uint32_t first = nodes_.size();
            for (const Vec2<double>& point : points_) {
                const auto turns_left = [&](const Node* last) {
                    return wedge(last->point - last[-1].point, point - last->point) > 0;
                };
                while (nodes_.size() >= first + 2 && !turns_left(nodes_.end() - 1)) nodes_.shrink_to(nodes_.size() - 1);
                nodes_.push_back({point, nodes_.size() - 1, nodes_.size() + 1});
            }
            nodes_.shrink_to(nodes_.size() - 1);
            std::reverse(points_.begin(), points_.end());
        }
        close_loop();
    }

    /// Makes the loops in this range of nodes the ones that are worked on, and gives their area.
    double revive(std::uint32_t first, std::uint32_t last) {
        double area = 0;
        alive_.shrink_to(0);
        for (std::uint32_t index = first; index < last; ++index) {
            if (nodes_[index].next == no_index) continue;
            alive_.push_back(index);
            area += wedge(nodes_[index].point, nodes_[nodes_[index].next].point) / 2;
        }
        return area;
    }

    /// A corner that turns right is cut off. One that turns left goes with the edge after it, if the edges on either
    /// side of that one meet when they are drawn on.
    [[nodiscard]] Removal removal_of(const Node& node) const {
        const Node& next = nodes_[node.next];
        const Vec2<double> before = node.point - nodes_[node.previous].point;
        const Vec2<double> edge = next.point - node.point;
        const Vec2<double> after = nodes_[next.next].point - next.point;
        const double turn = wedge(before, edge);
        if (turn <= rounding<double> * glm::dot(glm::abs(before), glm::abs(Vec2<double>(edge.y, edge.x))))
            return {std::abs(turn) / 2, next.point};
        const double onward = wedge(edge, after);
        const double meeting = wedge(before, after);
        if (onward <= 0 || meeting <= onward / 1e9 + tiny<double>) return {unlimited<double>, next.point};
        return {turn * onward / meeting / 2, node.point + before * (onward / meeting)};
    }

    /// Removes the cheapest corners until at most `most` are left, and then those that cost next to nothing. Each round
    /// takes a share of them, so the time is n log n. False if too many are left.
    bool simplify(std::size_t most, double negligible) {
        for (std::size_t left = alive_.size(), before = 0; left != before;) {
            before = left;
            costs_.shrink_to(0);
            for (const std::uint32_t index : alive_) costs_.push_back(removal_of(nodes_[index]).cost);
            const auto free =
                std::count_if(costs_.begin(), costs_.end(), [=](double cost) { return cost <= negligible; });
            const std::size_t wanted = greater(static_cast<std::size_t>(free), left - lesser(left, most));
            if (wanted == 0) return true;
            std::nth_element(costs_.begin(), &costs_[wanted / 4], costs_.end());
            const double limit = lesser(costs_[wanted / 4], unlimited<double> / 2);
            for (const std::uint32_t index : alive_) {
                Node& node = nodes_[index];
                const Removal removal = removal_of(node);
                if (removal.cost > (left > most ? limit : lesser(limit, negligible))) continue;
                nodes_[node.next].point = removal.next;
                nodes_[node.next].previous = node.previous;
                nodes_[node.previous].next = node.next;
                node.next = no_index;
                --left;
            }
            const auto is_gone = [this](std::uint32_t index) { return nodes_[index].next == no_index; };
            alive_.shrink_to(
                static_cast<std::size_t>(std::remove_if(alive_.begin(), alive_.end(), is_gone) - alive_.begin()));
        }
        return alive_.size() <= most;
    }

    /// The living nodes are in the order of their loops, so a loop ends where it links back.
    [[nodiscard]] Rim<double> take_loops() const {
        Rim<double> rim;
        for (const std::uint32_t index : alive_) {
            if (rim.corners.size() == max_rim_corners) break;
            if (nodes_[index].next <= index) rim.loop_ends |= 1U << rim.corners.size();
            rim.corners.push_back(nodes_[index].point);
        }
        return rim;
    }

    Buffer<Vec2<double>> points_;
    Buffer<Node> nodes_; ///< The given loops, and then the hull.
    Buffer<std::uint32_t> alive_;
    Buffer<double> costs_;
    std::uint32_t loop_start_ = 0;
};

/// The glass whose outlines these are, in the plane through `origin` with these axes.
template <class T>
Result<LocalGlass<T>> local_glass_of(const Outlines& outlines, const Mat3<double>& axes, const Vec3<double>& origin) {
    Affine<double> placement(axes);
    placement[3] = origin + axes * Vec3<double>(outlines.middle, 0);
    bool fits = all_within(placement[3], static_cast<double>(huge<T>));
    const auto narrow = [&fits](const auto& corners, auto& narrowed) {
        for (const Vec2<double>& corner : corners) {
            fits = fits && all_within(corner, static_cast<double>(huge<T>));
            if (fits) narrowed.push_back(Vec2<T>(corner));
        }
    };
    LocalGlass<T> local;
    narrow(outlines.shape, local.shape);
    narrow(outlines.rim.corners, local.rim.corners);
    if (!fits) return Outcome::invalid_mirror;
    local.placement = Affine<T>(placement);
    local.rim.loop_ends = outlines.rim.loop_ends;
    return local;
}

} // namespace MIRRORCAM_NAMESPACE::detail
