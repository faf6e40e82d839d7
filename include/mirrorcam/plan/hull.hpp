#pragma once

#include "../geometry/polygon.hpp"

#include <algorithm>

namespace mirrorcam::detail {

/// Adds the chain of left turns along sorted points, all but its last. False if the hull overflows.
template <class T, class Iterator>
bool add_chain(Outline<T>& hull, Iterator point, const Iterator& end) {
    const std::size_t start = hull.size();
    for (; point != end; ++point) {
        while (hull.size() >= start + 2 &&
               wedge(hull[hull.size() - 1] - hull[hull.size() - 2], *point - hull[hull.size() - 1]) <= 0) {
            hull.pop_back();
        }
        if (hull.size() == Outline<T>::capacity) return false;
        hull.push_back(*point);
    }
    hull.pop_back();
    return true;
}

/// The convex hull of two outlines, or their bounding rectangle where the hull would overflow.
template <class T>
Outline<T> hull_of(const Outline<T>& a, const Outline<T>& b) {
    FixedList<Vec2<T>, 2 * Outline<T>::capacity> points;
    for (const Outline<T>* outline : {&a, &b}) {
        for (const Vec2<T>& vertex : *outline) {
            if (all_finite(vertex)) points.push_back(vertex);
        }
    }
    std::sort(points.begin(), points.end(),
              [](const Vec2<T>& p, const Vec2<T>& q) { return p.x != q.x ? p.x < q.x : p.y < q.y; });

    // The lower chain runs left to right, and the upper one back.
    Outline<T> hull;
    const bool fits = !points.empty() && add_chain(hull, points.begin(), points.end()) &&
                      add_chain(hull, std::reverse_iterator(points.end()), std::reverse_iterator(points.begin()));
    return fits && hull.size() >= 3 ? hull : outline_of(united(bounds_of(a), bounds_of(b)));
}

} // namespace mirrorcam::detail
