#pragma once

#include "../walls/beam_query.hpp"
#include "../walls/pieces.hpp"
#include "image_beam.hpp"

// What walls leave of the glass in an image source's beam. It only prunes, so it has little memory, and asks only the
// walls that look largest.
namespace MIRRORCAM_NAMESPACE::detail {

/// A wall this near to an end of a path, along it, does not block it: the point may have been put on that wall.
template <class T>
double end_clearance(const Vec3<double>& point, double length) {
    return 8 * path_precision<T> * (sum_of_magnitudes(point) + length);
}

/// No leg of a path takes more walls to be flush with the glass than this does.
template <class T>
BeamEnd<T> widest_end(const Glass<T>& glass) {
    return beam_end(glass, huge<T> / 16);
}

/// The walls that look largest in the beam of one image source.
template <class T>
struct BeamWallList {
    const ImageSource<T>* source = nullptr;
    RankedList<ListedWall, 128> walls;
    Vec4<T> start{0};       ///< The plane that the beam starts from, measured from its apex.
    BeamEnd<T> start_glass; ///< The glass in that plane.
};

template <class T>
MIRRORCAM_NOINLINE void list_beam_walls(const OccluderSpan<T>& walls, const ImageSource<T>& source,
                                        const BeamSides& sides, BeamWallList<T>& list) {
    list.source = &source;
    list.start = {0, 0, 0, 1};
    list.start_glass = {};
    ScratchList<FourPlanes<T>, BeamSides::capacity / 4 + 1> groups;
    if (source.parent != nullptr) {
        list.start = Vec4<T>(Vec4<double>(source.exit_normal, source.height_of(source.position.nudged())));
        if (const auto left = glass_left_by(source.glass())) list.start_glass = widest_end(*left);
        const auto plane = [&](std::size_t i) { return i < sides.size() ? Vec4<T>(Vec3<T>(sides[i]), 0) : list.start; };
        for (std::size_t i = 0; i <= sides.size(); i += 4)
            groups.emplace_back().set(glm::transpose(Mat4<T>(plane(i), plane(i + 1), plane(i + 2), plane(i + 3))));
    }
    list.walls.clear();
    const Vec3<T> apex(source.position.nudged());
    for (std::uint32_t index = 0; index < walls.count; ++index) {
        const Result<Wall<T>>& wall = walls[index];
        if (!wall || wall->bounds.face_size == 0) continue;
        const Vec3<T> center = wall->bounds.center - apex;
        const Vec3<T>& half = wall->bounds.half;
        const FourPlanes<T>* group = groups.begin();
        while (group != groups.end() &&
               least_lane<T>(lanes(times_point(group->rows, center)) + group->spread(half)) >= 0)
            ++group;
        if (group != groups.end()) continue;
        const T distance =
            greater(std::abs(center.x) - half.x, greater(std::abs(center.y) - half.y, std::abs(center.z) - half.z));
        list.walls.push(size_rank(wall->bounds.face_size, distance), {whole_screen, index});
    }
}

template <class T>
class BeamWalls {
public:
    explicit BeamWalls(const OccluderSpan<T>& walls) : walls_(walls) {}

    /// Call it before the first `hide` for each source, since an earlier one may have had the same address.
    void start(const ImageSource<T>& source) { list_for(source).source = nullptr; }

    /// Cuts the outline to the bounds of what the walls leave. Returns its cost, in looks at a wall.
    MIRRORCAM_NOINLINE std::int64_t hide(const ImageSource<T>& source, const BeamSides& sides, const Glass<T>& glass,
                                         const GlassScreen& screen, Polygon<double>& outline, Rect<double>& bounds) {
        const Vec3<double> apex = source.position.nudged();
        const double distance = sum_of_magnitudes(screen.to_ray[2]) + screen.radius;
        // Rounding leaves cracks between the shadows of walls that meet. This is their width on the screen.
        const double crack = 4 * path_precision<T> * (sum_of_magnitudes(apex) + distance) / screen.radius;
        if (crack > 0.01) return 0;
        BeamWallList<T>& list = list_for(source);
        const bool is_listed = list.source == &source;
        if (!is_listed) list_beam_walls(walls_, source, sides, list);

        const Piece<T> whole{polygon_of<T>(outline), {Vec2<T>(bounds.low), Vec2<T>(bounds.high)}};
        pieces_.start(whole, Vec2<T>(min_width<T> / static_cast<T>(crack)));
        pieces_.add(whole);
        BeamSpace<T> space = space_of(apex, list.start, screen, 2 * end_clearance<T>(apex, distance));
        const BeamEnds<T> ends{widest_end(glass), list.start_glass};
        Cutter cutter{pieces_};
        memory_.steps_left = steps_for_a_query;
        BeamQuery<T, Cutter, Memory>(walls_, ends, space, memory_, cutter).run(list.walls);
        pieces_.close_cracks();

        if (pieces_.empty()) outline.clear();
        const Rect<double> open{Vec2<double>(pieces_.bounds().low) - crack,
                                Vec2<double>(pieces_.bounds().high) + crack};
        for (const Line<double>& side : sides_of(open)) {
            if (!outline.empty() && least_over(bounds, side) < 0) cut(outline, side, bounds);
        }
        return 16 * (4 + steps_for_a_query - memory_.steps_left) +
               (is_listed ? 0 : static_cast<std::int64_t>(walls_.count));
    }

private:
    using Memory = QueryMemoryFor<256>;
    static constexpr std::ptrdiff_t steps_for_a_query = 512;

    /// The target of the beam query.
    struct Cutter {
        Pieces<T, 16>& pieces;

        [[nodiscard]] const Rect<T>& bounds() const { return pieces.bounds(); }
        static bool needs_depth() { return false; }

        BeamChange take(const Shadow<T>& shadow) {
            if (!overlaps(shadow.bounds, bounds())) return BeamChange::none;
            const bool took = pieces.subtract(shadow.edges, shadow.bounds);
            if (pieces.empty() || pieces.failures() > 0) return BeamChange::finished;
            return took ? BeamChange::narrowed : BeamChange::none;
        }
    };

    /// Bounces take turns on two lists, so a beam's list outlasts those of its children.
    BeamWallList<T>& list_for(const ImageSource<T>& source) {
        return lists_[static_cast<std::size_t>(source.bounces % 2)];
    }

    /// The w of the space is the distance from the source along the normal. Walls count from `clearance` on.
    static BeamSpace<T> space_of(const Vec3<double>& apex, const Vec4<T>& start, const GlassScreen& screen,
                                 double clearance) {
        const Mat3<T> rows(screen.from_ray * screen.height);
        const Vec3<T> ahead = glm::transpose(rows)[2];
        BeamSpace<T> space;
        space.anchor = Vec3<T>(apex);
        space.screen = {Vec4<T>(rows[0], 0), Vec4<T>(rows[1], 0), Vec4<T>(rows[2], 0), Vec4<T>(0)};
        space.ends.set(glm::transpose(Mat4<T>(Vec4<T>(-ahead, static_cast<T>(screen.height)), start,
                                              Vec4<T>(ahead, static_cast<T>(-clearance)), Vec4<T>(ahead, 0))));
        space.handedness = 1;
        space.zoom = 1;
        space.error = rounding<T> * sum_of_magnitudes(space.anchor);
        return space;
    }

    OccluderSpan<T> walls_;
    std::array<BeamWallList<T>, 2> lists_;
    Memory memory_;
    Pieces<T, 16> pieces_;
};

} // namespace MIRRORCAM_NAMESPACE::detail
