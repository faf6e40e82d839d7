#pragma once

#include "../../../camera/batch_cull.hpp"
#include "../../../mirror/detail/flat_equivalent.hpp"
#include "broad_phase.hpp"
#include "hull.hpp"
#include "shadow.hpp"

// A frame's walls, as one eye of each pass sees them.
namespace MIRRORCAM_NAMESPACE::detail {

template <class T>
struct WallInView {
    Rect<T> bounds; ///< In the camera's NDC.
    T depth;        ///< The view depth of its nearest corner.
    std::size_t index;
};

/// A view keeps at least this many of its walls, the nearest.
inline constexpr std::size_t walls_per_view = 768;
inline constexpr std::size_t blind_spots_per_view = 8;

template <class T>
using BlindSpots = ScratchList<BlindSpot<T>, blind_spots_per_view>;

/// Nearest first, so that a few walls are enough to show that glass is hidden.
template <class T>
using WallsInView = ScratchList<WallInView<T>, walls_per_view + walls_per_view / 3>;

/// All that may hide glass from one eye of one pass.
template <class T>
struct Obstacles {
    ScratchList<Shadow<T>, blind_spots_per_view> blind_spots;
    WallsInView<T> walls;
};

/// The direction in which the camera looks, in world space.
template <class T>
Vec3<T> line_of_sight(const PassCamera<T>& camera) {
    return camera.frame().back * forward_z(camera.inverse);
}

/// Calls `visit(index, wall)` for each valid wall whose bounding sphere touches the volume.
template <class T, class Visit>
void for_each_wall_in(const PlaneList<T>& volume, const OccluderSpan<T>& walls, Visit visit) {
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
void find_walls(const Beam<T>& beam, const OccluderSpan<T>& walls, WallsInView<T>& found) {
    const PassCamera<T>& camera = *beam.camera;
    // The index settles ties, so that every standard library gives the same plan.
    const auto is_nearer = [](const WallInView<T>& a, const WallInView<T>& b) {
        return a.depth != b.depth ? a.depth < b.depth : a.index < b.index;
    };
    const Vec3<T> forward = line_of_sight(camera);
    T farthest_kept = unlimited<T>;
    found.clear();
    for_each_wall_in(planes_of(beam), walls, [&](std::size_t index, const Wall<T>& wall) {
        const T depth = glm::dot(forward, wall.origin - camera.position()) +
                        lesser(T(0), glm::dot(forward, wall.x_axis)) + lesser(T(0), glm::dot(forward, wall.y_axis));
        if (depth > farthest_kept) return;
        const Rect<T> bounds = screen_bounds(camera, wall);
        if (overlaps(bounds, beam.drawn)) found.push_back({bounds, depth, index});
        if (found.size() < found.capacity) return;
        std::nth_element(found.begin(), found.begin() + walls_per_view, found.end(), is_nearer);
        farthest_kept = found[walls_per_view].depth;
        found.resize(walls_per_view);
    });
    std::sort(found.begin(), found.end(), is_nearer);
}

/// Sets `pieces` to what the obstacles leave of the footprint. Calls `took(shadow)` for each that takes some of it.
template <class T, class Took>
void subtract(const Beam<T>& beam, const Footprint<T>& footprint, const OccluderSpan<T>& walls,
              const Obstacles<T>& obstacles, Pieces<T>& pieces, Took took) {
    const PassCamera<T>& camera = *beam.camera;
    pieces.start(footprint.outline, footprint.bounds, texels_per_ndc(camera));
    for (const Shadow<T>& shadow : obstacles.blind_spots) {
        if (pieces.subtract(shadow)) took(shadow);
    }
    const Sphere<T>& glass = footprint.glass->bounds;
    const T glass_depth = glm::dot(line_of_sight(camera), glass.center - camera.position());
    for (const WallInView<T>& wall : obstacles.walls) {
        if (pieces.empty() || wall.depth - glass_depth > glass.radius) return;
        if (!overlaps(wall.bounds, pieces.bounds())) continue;
        const auto shadow = shadow_of(*walls[wall.index], beam, footprint);
        if (shadow && pieces.subtract(*shadow)) took(*shadow);
    }
}

/// Makes the outline the hull of the pieces. If that has too many vertices, the outline is cut to their bounds instead.
template <class T>
void shrink_to(const Pieces<T>& pieces, Footprint<T>& footprint) {
    Hull<T> hull;
    for (const Piece<T>& piece : pieces) hull.add(piece.outline);
    Polygon<T> outline = hull.fits() ? hull.outline() : footprint.outline;
    if (!hull.fits()) {
        Rect<T> bounds = footprint.bounds;
        for (const Line<T>& side : sides_of(pieces.bounds())) cut(outline, side, bounds);
    }
    if (outline.empty()) return;
    footprint.outline = outline;
    footprint.bounds = bounds_of(outline);
    footprint.hidden_area = greater(T(0), area_of(outline) - pieces.area());
}

/// The working memory of one eye. With no walls, its functions do nothing.
template <class T>
class Occlusion {
public:
    /// Lists the obstacles in a pass's beam. The main pass's list lasts for the frame, and any other until the next.
    void prepare(const OccluderSpan<T>& walls, const Beam<T>& beam, PassIndex pass) {
        if (walls.count == 0) return;
        Obstacles<T>& obstacles = obstacles_of(beam);
        find_walls(beam, walls, obstacles.walls);
        if (!pass) return;
        obstacles.blind_spots.clear();
        for (const BlindSpot<T>& spot : blind_spots_[*pass])
            obstacles.blind_spots.push_back(shadow_of(spot, *beam.camera));
    }

    /// Shrinks the footprint to the hull of what the walls leave.
    Outcome hide(const OccluderSpan<T>& walls, const Beam<T>& beam, Footprint<T>& footprint) {
        return walls.count == 0 ? Outcome::ok : hide_behind(walls, beam, footprint);
    }

    /// Keeps the shadows that fall inside the footprint of `pass`, for when that pass is looked through. A pass that
    /// must hold all of its glass gives no footprint.
    void keep_blind_spots(const OccluderSpan<T>& walls, const Beam<T>& beam, const Footprint<T>* footprint,
                          std::size_t pass) {
        BlindSpots<T>& spots = blind_spots_[pass];
        spots.clear();
        if (walls.count == 0 || footprint == nullptr) return;
        const auto keep_behind = [&](const PassCamera<T>& camera, const Footprint<T>& flat) {
            subtract(beam, *footprint, walls, obstacles_of(beam), pieces_, [&](const Shadow<T>& shadow) {
                if (spots.size() < spots.capacity) spots.push_back(blind_spot_behind(camera, flat, shadow));
            });
        };
        const PassCamera<T>& source = *beam.camera;
        if (footprint->glass->is_flat())
            keep_behind(source, *footprint);
        else if (FlatEquivalent<T> flat;
                 find_flat_equivalent(source, *footprint, source.inverse.depth.far_plane, flat) == Outcome::ok)
            keep_behind(flat.camera, flat.footprint);
    }

    /// A lower bound on the distance from the main camera's eye to any wall in its view.
    [[nodiscard]] T nearest_wall(const OccluderSpan<T>& walls, const PassCamera<T>& camera) const {
        T nearest = huge<T>;
        if (walls.count == 0 || !is_perspective(camera.inverse)) return nearest;
        const Vec3<T> eye = camera.position() + camera.eye_offset() / camera.inverse.eye.w;
        for (const WallInView<T>& wall : of_main_pass_.walls) {
            if (wall.depth < nearest) nearest = lesser(nearest, least_distance(*walls[wall.index], eye));
        }
        return nearest;
    }

private:
    Obstacles<T>& obstacles_of(const Beam<T>& beam) {
        return beam.camera->is_behind_glass ? of_nested_pass_ : of_main_pass_;
    }

    MIRRORCAM_NOINLINE Outcome hide_behind(const OccluderSpan<T>& walls, const Beam<T>& beam, Footprint<T>& footprint) {
        bool is_whole = true;
        subtract(beam, footprint, walls, obstacles_of(beam), pieces_,
                 [&](const Shadow<T>& /*shadow*/) { is_whole = false; });
        if (is_whole) return Outcome::ok;
        if (pieces_.empty()) return Outcome::occluded;
        shrink_to(pieces_, footprint);
        return Outcome::ok;
    }

    Obstacles<T> of_main_pass_;
    Obstacles<T> of_nested_pass_;
    std::array<BlindSpots<T>, max_plan_passes> blind_spots_;
    Pieces<T> pieces_;
};

} // namespace MIRRORCAM_NAMESPACE::detail
