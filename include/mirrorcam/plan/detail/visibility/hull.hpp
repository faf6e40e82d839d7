#pragma once

#include "../../../geometry/polygon.hpp"

#include <algorithm>

namespace MIRRORCAM_NAMESPACE::detail {

/// The convex hull of outlines by Andrew's monotone chain, or their bounding rectangle where the hull would overflow an
/// Outline.
template <class T>
class Hull {
public:
    /// A point that stands out from the line between its neighbours by less than `slack` may be left out.
    explicit Hull(T slack = 0) : slack_(slack) {}

    MIRRORCAM_FLATTEN void add(const Outline<T>& outline) {
        for (const Vec2<T>& vertex : outline) {
            bounds_ = united(bounds_, {vertex, vertex});
            chains_fit_ =
                chains_fit_ && all_finite(vertex) && add_to_chain(lower_, vertex) && add_to_chain(upper_, -vertex);
        }
    }

    [[nodiscard]] bool fits() const {
        // Each chain starts on the vertex that ends the other.
        const std::size_t ends = lower_.size() + upper_.size();
        return chains_fit_ && ends >= 3 + 2 && ends <= Outline<T>::capacity + 2;
    }

    [[nodiscard]] const Rect<T>& bounds() const { return bounds_; }

    [[nodiscard]] Polygon<T> outline() const {
        if (!fits()) return outline_of(bounds_);
        Polygon<T> hull = lower_;
        for (std::size_t i = 1; i + 1 < upper_.size(); ++i) hull.push_back(-upper_[i]);
        return hull;
    }

private:
    /// Keeps `chain` as the underside of the hull, from left to right. False if it overflows.
    bool add_to_chain(Outline<T>& chain, const Vec2<T>& point) const {
        const auto is_after = [&point](const Vec2<T>& v) { return v.x != point.x ? v.x > point.x : v.y > point.y; };
        const auto turns_left = [this](const Vec2<T>& a, const Vec2<T>& b, const Vec2<T>& c) {
            return wedge(b - a, c - b) > slack_ * (c.x - a.x + std::abs(c.y - a.y));
        };
        // The point takes the place of the vertices from `first` to just before `last`.
        Vec2<T>* last = chain.begin();
        while (last != chain.end() && !is_after(*last)) ++last;
        Vec2<T>* first = last;
        if (first != chain.begin() && last != chain.end() && !turns_left(first[-1], point, *last)) return true;
        while (first - chain.begin() >= 2 && !turns_left(first[-2], first[-1], point)) --first;
        while (chain.end() - last >= 2 && !turns_left(point, last[0], last[1])) ++last;

        if (first == last) {
            if (chain.size() == Outline<T>::capacity) return false;
            chain.push_back(point);
            std::copy_backward(first, chain.end() - 1, chain.end());
        } else if (first + 1 != last) {
            const Vec2<T>* end = std::copy(last, chain.end(), first + 1);
            while (chain.end() != end) chain.pop_back();
        }
        *first = point;
        return true;
    }

    T slack_;
    Polygon<T> lower_;
    Polygon<T> upper_; ///< Of the points turned half round, which puts it underneath.
    Rect<T> bounds_ = empty_rect<T>();
    bool chains_fit_ = true;
};

} // namespace MIRRORCAM_NAMESPACE::detail
