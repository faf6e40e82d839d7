#pragma once

#include "../../camera/batch_cull.hpp"
#include "../occluder.hpp"
#include "shadow.hpp"

#include <algorithm>

// All that may hide glass from one observer.
namespace MIRRORCAM_NAMESPACE::detail {

template <class T>
struct OccluderRange {
    const Occluder<T>* first = nullptr;
    std::size_t count = 0;

    const Result<Wall<T>>& operator[](std::size_t index) const { return wall_of(first[index]); }
};

template <class T>
struct WallInView {
    Rect<T> bounds; ///< In the observer's NDC.
    T depth;        ///< The view depth of its nearest corner.
    std::size_t index;
};

/// A view keeps at least this many of its walls, the nearest.
inline constexpr std::size_t walls_per_view = 768;
inline constexpr std::size_t blind_spots_per_view = 8;

template <class T>
using BlindSpots = ScratchList<BlindSpot<T>, blind_spots_per_view>;

/// Nearest first, so that hidden glass is found to be so after a few.
template <class T>
using WallsInView = ScratchList<WallInView<T>, walls_per_view + walls_per_view / 3>;

template <class T>
struct Obstacles {
    ScratchList<Shadow<T>, blind_spots_per_view> blind_spots;
    WallsInView<T> walls;
};

/// In world space.
template <class T>
Vec3<T> line_of_sight(const Observer<T>& observer) {
    return observer.frame.back * forward_z(observer.inverse);
}

/// Calls `visit(index, wall)` for each valid wall whose bounding sphere touches the volume.
template <class T, class Visit>
void for_each_wall_in(const Planes<T>& volume, const OccluderRange<T>& walls, Visit visit) {
    std::array<Sphere<T>, short_cull_block> spheres;
    for (std::size_t first = 0; first < walls.count; first += short_cull_block) {
        const std::size_t count = lesser(short_cull_block, walls.count - first);
        for (std::size_t i = 0; i < count; ++i) {
            if (walls[first + i]) spheres[i] = walls[first + i]->bounds;
        }
        std::array<std::uint8_t, short_cull_block> kept{};
        cull_block<short_cull_block>(volume, std::as_const(spheres).data(), 0, kept.data());
        for (std::size_t i = 0; i < count; ++i) {
            if (kept[i] != 0 && walls[first + i]) visit(first + i, *walls[first + i]);
        }
    }
}

template <class T>
void find_walls(const Observer<T>& observer, const OccluderRange<T>& walls, WallsInView<T>& found) {
    // The index settles ties, so that every standard library gives the same plan.
    const auto is_nearer = [](const WallInView<T>& a, const WallInView<T>& b) {
        return a.depth != b.depth ? a.depth < b.depth : a.index < b.index;
    };
    const Vec3<T> forward = line_of_sight(observer);
    T farthest_kept = unlimited<T>;
    found.clear();
    for_each_wall_in(planes_in_sight(observer), walls, [&](std::size_t index, const Wall<T>& wall) {
        const T depth = glm::dot(forward, wall.origin - observer.frame.position) +
                        lesser(T(0), glm::dot(forward, wall.x_axis)) + lesser(T(0), glm::dot(forward, wall.y_axis));
        if (depth > farthest_kept) return;
        const Rect<T> bounds = screen_bounds(observer, wall);
        if (overlaps(bounds, observer.drawn)) found.push_back({bounds, depth, index});
        if (found.size() < found.capacity) return;
        std::nth_element(found.begin(), found.begin() + walls_per_view, found.end(), is_nearer);
        farthest_kept = found[walls_per_view].depth;
        found.resize(walls_per_view);
    });
    std::sort(found.begin(), found.end(), is_nearer);
}

/// Sets `pieces` to what the obstacles leave of the footprint. Calls `took(shadow)` for each that takes some of it.
template <class T, class Took>
void subtract(const Observer<T>& observer, const Footprint<T>& footprint, const OccluderRange<T>& walls,
              const Obstacles<T>& obstacles, Pieces<T>& pieces, Took took) {
    pieces.start(footprint.outline, footprint.bounds, texels_per_ndc(observer));
    for (const Shadow<T>& shadow : obstacles.blind_spots) {
        if (pieces.subtract(shadow)) took(shadow);
    }
    const Sphere<T>& glass = footprint.glass->bounds;
    const T glass_depth = glm::dot(line_of_sight(observer), glass.center - observer.frame.position);
    for (const WallInView<T>& wall : obstacles.walls) {
        if (pieces.empty() || wall.depth - glass_depth > glass.radius) return;
        if (!overlaps(wall.bounds, pieces.bounds())) continue;
        const auto shadow = shadow_of(*walls[wall.index], observer, footprint);
        if (shadow && pieces.subtract(*shadow)) took(*shadow);
    }
}

} // namespace MIRRORCAM_NAMESPACE::detail
