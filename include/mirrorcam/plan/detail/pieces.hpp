#pragma once

#include "../../geometry/polygon.hpp"

// A convex outline less convex shadows, in one observer's NDC.
namespace MIRRORCAM_NAMESPACE::detail {

/// In texels. Anything thinner is a crack between walls that meet, or glass that a plane cuts along its edge.
template <class T>
constexpr T least_width = T(1) / 20;

/// The area of a polygon over its length, in texels. `texels` is the size of one unit of NDC.
template <class T>
T mean_width(T area, const Rect<T>& bounds, const Vec2<T>& texels) {
    const Vec2<T> extent = (bounds.high - bounds.low) * texels;
    return area * texels.x * texels.y / (greater(extent.x, extent.y) + tiny<T>);
}

/// The part of the screen that is inside all of these lines.
template <class T>
using Shadow = std::array<Line<T>, 6>;

template <class T>
struct Piece {
    Polygon<T> outline;
    Rect<T> bounds;
};

/// What is left of an outline, in convex pieces that do not overlap.
template <class T>
class Pieces {
public:
    /// `texels` is the size of one unit of NDC.
    void start(const Polygon<T>& outline, const Rect<T>& bounds, const Vec2<T>& texels) {
        list_.clear();
        list_.push_back({outline, bounds});
        bounds_ = bounds;
        texels_ = texels;
        // Distant tiles are each thinner than a crack, and yet fill texels between them.
        crack_ = lesser(least_width<T>, mean_width(area_of(outline), bounds, texels) / 8);
    }

    [[nodiscard]] const Piece<T>* begin() const { return list_.begin(); }
    [[nodiscard]] const Piece<T>* end() const { return list_.end(); }
    [[nodiscard]] bool empty() const { return list_.empty(); }
    [[nodiscard]] const Rect<T>& bounds() const { return bounds_; }

    /// True if the shadow took anything away.
    bool subtract(const Shadow<T>& shadow) {
        bool took = false;
        for (std::size_t i = list_.size(); i-- > 0;) {
            if (!add_parts_outside(list_[i], shadow)) continue;
            list_[i] = list_[list_.size() - 1];
            list_.pop_back();
            took = true;
        }
        if (!took) return false;
        bounds_ = empty_rect<T>();
        for (const Piece<T>& piece : list_) bounds_ = united(bounds_, piece.bounds);
        return true;
    }

private:
    [[nodiscard]] bool is_crack(const Piece<T>& piece) const {
        return mean_width(area_of(piece.outline), piece.bounds, texels_) <= crack_;
    }

    /// False, with nothing added, if the shadow misses the piece or there is no room for its parts.
    bool add_parts_outside(const Piece<T>& piece, const Shadow<T>& shadow) {
        for (const Line<T>& edge : shadow) {
            if (greatest_over(piece.outline, edge) <= 0) return false;
        }
        const std::size_t size_before = list_.size();
        Piece<T> inside = piece;
        for (const Line<T>& edge : shadow) {
            if (least_over(inside.bounds, edge) >= 0) continue;
            Piece<T> outside = inside;
            cut(outside.outline, -edge, outside.bounds);
            // Left uncut, a crack is lost only where it runs beside the shadow, and not all along the line.
            if (is_crack(outside)) continue;
            // A cut can add a vertex.
            const bool full = list_.size() == list_.capacity || inside.outline.size() == Outline<T>::capacity;
            cut(inside.outline, edge, inside.bounds);
            if (full || is_crack(inside)) {
                list_.resize(size_before);
                return false;
            }
            list_.push_back(outside);
        }
        return true;
    }

    ScratchList<Piece<T>, 64> list_;
    Rect<T> bounds_;
    Vec2<T> texels_{0};
    T crack_ = 0;
};

} // namespace MIRRORCAM_NAMESPACE::detail
