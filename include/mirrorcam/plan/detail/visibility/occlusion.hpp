#pragma once

#include "../walls/beam_query.hpp"
#include "aperture.hpp"
#include "hull.hpp"

// What a frame's walls leave of each piece of glass, for one eye.
namespace MIRRORCAM_NAMESPACE::detail {

/// What a beam's screen is, times the camera's clip x, y and w. It keeps products of those from overflowing.
template <class T>
T screen_scale(const PassCamera<T>& camera) {
    const Mat4<T> rows = glm::transpose(camera.clip_from_offset);
    return 1 / (sum_of_magnitudes(rows[0]) + sum_of_magnitudes(rows[1]) + sum_of_magnitudes(rows[3]));
}

/// All that the camera sees, in world space. Its first end, and so its glass, is left open.
template <class T>
BeamSpace<T> beam_space_of(const Beam<T>& beam) {
    const PassCamera<T>& camera = *beam.camera;
    const Mat4<T> rows = glm::transpose(camera.clip_from_offset);
    const T shrink = screen_scale(camera);
    const auto in_world_axes = [&](const Vec4<T>& plane) {
        return Vec4<T>(direction_to_world(camera.frame(), Vec3<T>(plane)), plane.w);
    };
    // Sight starts at whichever of the glass and its clip plane comes later. An oblique near plane is that one.
    const Vec4<T> none(0, 0, 0, 1);
    const Vec3<T>& normal = camera.clip_plane.normal;
    const Vec4<T> start(normal, lesser(beam.start.w, glm::dot(normal, camera.position() - camera.glass_point)));
    const bool has_near_plane = !camera.is_behind_glass || camera.depth_row == row(camera.clip_from_view, 2);
    const Vec4<T> near_plane = has_near_plane ? in_world_axes(camera.inverse.depth.near_plane) : none;

    BeamSpace<T> space;
    space.anchor = camera.position();
    space.screen = glm::transpose(Mat4<T>(rows[0] * shrink, rows[1] * shrink, rows[3] * shrink, Vec4<T>(0)));
    space.ends.set(glm::transpose(Mat4<T>(none, camera.is_behind_glass ? start : none, near_plane, rows[3] * shrink)));
    space.handedness = camera.inverse.handedness;
    space.zoom = sum_of_magnitudes(Vec3<T>(rows[1])) * shrink;
    space.error = rounding<T> * sum_of_magnitudes(space.anchor);
    space.narrow_to(beam.drawn);
    return space;
}

/// Makes the outline the hull of the pieces. If that has too many vertices, the outline is cut to their bounds instead.
template <class T>
void shrink_to(const Pieces<T>& pieces, T open_area, Footprint<T>& footprint) {
    Polygon<T> outline = pieces.begin()->outline;
    if (pieces.size() > 1) {
        Hull<T> hull;
        for (const Piece<T>& piece : pieces) hull.add(piece.outline);
        outline = hull.fits() ? hull.outline() : footprint.outline;
        Rect<T> bounds = footprint.bounds;
        for (std::size_t side = 0; side < 4 && !hull.fits(); ++side)
            cut(outline, sides_of(hull.bounds())[side], bounds);
    }
    if (outline.empty()) return;
    footprint.outline = outline;
    footprint.bounds = bounds_of(outline);
    footprint.hidden_area = greater(T(0), area_of(outline) - open_area);
}

/// What occlusion must allow for, if a pose may be latched.
template <class T>
struct LateEye {
    Vec2<T> slack;  ///< How far, in NDC, one thing may slide past another.
    Piece<T> glass; ///< The true outline. The footprint's has been grown by the slack.
};

/// The working memory of one eye. A nested view lasts only until the next is looked through.
template <class T>
class Occlusion {
public:
    void start_frame() {
        main_.is_listed = false;
        query_.steps_left = QueryMemory::steps_for_a_frame;
        overflows_ = 0;
        nearest_w_ = huge<T>;
    }

    void look_through(std::size_t pass) {
        nested_.is_listed = false;
        nested_pass_ = pass;
    }

    /// Shrinks the footprint to the hull of what the walls leave, for a late eye too if there is one. `pieces()` are
    /// then what is left.
    MIRRORCAM_NOINLINE Outcome hide(const OccluderSpan<T>& walls, const Beam<T>& beam, Footprint<T>& footprint,
                                    const LateEye<T>* late = nullptr) {
        const PassCamera<T>& camera = *beam.camera;
        View& view = camera.is_behind_glass ? nested_ : main_;
        const Piece<T> whole{footprint.outline, footprint.bounds};
        pieces_.start(whole, texels_per_ndc(camera));
        Cutter cutter{pieces_, late != nullptr && is_perspective(camera.inverse)};
        cutter.is_cut = add_aperture(camera, whole);
        if (pieces_.empty()) return Outcome::occluded;
        if (!std::exchange(view.is_listed, true)) {
            view.space = beam_space_of(beam);
            list_walls(walls, view.space, view.walls);
        }

        const Vec4<T> plane(footprint.normal, glm::dot(footprint.normal, camera.position() - footprint.glass->origin));
        const BeamEnds<T> glass{beam_end(*footprint.glass, footprint.height, footprint.plane_deviation),
                                camera.is_behind_glass ? apertures_[nested_pass_].glass : BeamEnd<T>{}};
        const Sight sight{walls, camera, view, glass, plane, cutter};
        if (cutter.has_slack) touched_.clear();
        const bool fits = cast_shadows(sight, {0, 0}, view.walls, cutter.has_slack ? &touched_ : nullptr);
        bool is_exact = fits || cast_tile_by_tile(sight, {0, 0}, whole);
        const T open_area = pieces_.area();

        // A gap between two edges is widest at a corner of the square in which the late eye lies.
        if (const T nearest_w = cutter.nearest_w; late != nullptr && nearest_w < huge<T>) {
            const Vec2<T> shear = late->slack * (nearest_w / greater(footprint.height, nearest_w / 1024));
            for (const Vec2<T>& corner : corners_of(Rect<T>{-shear, shear})) {
                if (pieces_.size() == pieces_.capacity || pieces_.failures() > 0) return give_up(camera, whole);
                pieces_.next_round();
                add_aperture(camera, late->glass);
                is_exact &= cast_shadows(sight, corner, fits ? touched_ : view.walls) ||
                            cast_tile_by_tile(sight, corner, late->glass);
            }
            if (!camera.is_behind_glass) nearest_w_ = lesser(nearest_w_, nearest_w);
        }
        if (pieces_.empty()) return Outcome::occluded;
        overflows_ += is_exact ? 0 : 1;
        if (cutter.is_cut) shrink_to(pieces_, open_area, footprint);
        return Outcome::ok;
    }

    [[nodiscard]] const Pieces<T>& pieces() const { return pieces_; }
    [[nodiscard]] Apertures<T>& apertures() { return apertures_; }
    [[nodiscard]] const Apertures<T>& apertures() const { return apertures_; }

    /// How often in this frame glass was left less hidden than it may be.
    [[nodiscard]] std::size_t overflows() const { return overflows_; }
    void count_overflow() { ++overflows_; }

    /// With slack, a lower bound on the distance from the main camera's eye to any wall that hid glass from it.
    [[nodiscard]] T nearest_wall() const {
        if (nearest_w_ >= huge<T>) return huge<T>;
        return nearest_w_ / (glm::length(Vec3<T>(row(main_.space.screen, 2))) + 1 / huge<T>);
    }

private:
    struct View {
        bool is_listed = false; ///< The rest is worked out when some glass first needs it.
        BeamSpace<T> space;
        WallList walls;
    };

    /// The target of a beam query.
    struct Cutter {
        Pieces<T>& pieces;
        bool has_slack = false;
        bool is_cut = false;
        T nearest_w = huge<T>; ///< With slack, of the faces that took anything.

        [[nodiscard]] const Rect<T>& bounds() const { return pieces.bounds(); }
        [[nodiscard]] bool needs_depth() const { return has_slack; }

        BeamChange take(const Shadow<T>& shadow) {
            const Rect<T> before = pieces.bounds();
            if (!overlaps(shadow.bounds, before)) return BeamChange::none;
            // The faces that are left are smaller still, so glass that is in too many pieces is given up on.
            if (!pieces.subtract(shadow.edges, shadow.bounds))
                return pieces.failures() > 16 ? BeamChange::finished : BeamChange::none;
            is_cut = true;
            if (has_slack) nearest_w = lesser(nearest_w, least_w(shadow, common_part(before, shadow.bounds)));
            if (pieces.is_round_empty()) return BeamChange::finished;
            return is_inside(before, pieces.bounds()) ? BeamChange::none : BeamChange::narrowed;
        }
    };

    /// What the queries for one piece of glass share.
    struct Sight {
        const OccluderSpan<T>& walls;
        const PassCamera<T>& camera;
        const View& view;
        const BeamEnds<T>& glass;
        const Vec4<T>& plane; ///< Of the glass, measured from the eye.
        Cutter& cutter;
    };

    /// Cuts the latest round. False if that ran out of room or of steps. A late eye sees the same glass on the same
    /// pixels, and the rest sheared by its height over that glass.
    bool cast_shadows(const Sight& sight, const Vec2<T>& shear, const WallList& listed, WallList* touched = nullptr) {
        if (pieces_.is_round_empty()) return true;
        BeamSpace<T> space = sight.view.space;
        for (int i = 0; i < 4; ++i) {
            space.ends.rows[i].x = sight.plane[i];
            space.screen[i] += Vec4<T>(shear * sight.plane[i], 0, 0);
        }
        space.ends.set(space.ends.rows);
        BeamQuery<T, Cutter>(sight.walls, sight.glass, space, query_, sight.cutter).run(listed, touched);
        pieces_.close_cracks();
        return pieces_.is_round_empty() || (!query_.has_overflowed && pieces_.failures() == 0);
    }

    /// Does the latest round again, in tiles. A solid wall of many small faces needs many pieces only until it is all
    /// taken away, and a tile needs fewer. False, with the round as it was, if a tile does not fit either.
    MIRRORCAM_NOINLINE bool cast_tile_by_tile(const Sight& sight, const Vec2<T>& shear, const Piece<T>& whole) {
        if (query_.steps_left <= QueryMemory::least_steps) return false;
        constexpr int across = 4;
        untiled_ = pieces_;
        const Rect<T>& open = untiled_.bounds();
        const auto corner = [&](int x, int y) { return glm::mix(open.low, open.high, Vec2<T>(x, y) / T(across)); };
        pieces_.drop_round();
        for (int tile = 0; tile < across * across; ++tile) {
            const int x = tile % across;
            const int y = tile / across;
            Piece<T> part = whole;
            for (const Line<T>& side : sides_of(Rect<T>{corner(x, y), corner(x + 1, y + 1)}))
                cut(part.outline, side, part.bounds);
            if (pieces_.is_sliver(part)) continue;
            const bool has_room = pieces_.size() < pieces_.capacity;
            pieces_.next_round(T(1) / (across * across));
            if (has_room) add_aperture(sight.camera, part);
            if (has_room && cast_shadows(sight, shear, sight.view.walls)) continue;
            pieces_ = untiled_;
            return false;
        }
        return true;
    }

    Outcome give_up(const PassCamera<T>& camera, const Piece<T>& whole) {
        ++overflows_;
        pieces_.start(whole, texels_per_ndc(camera));
        pieces_.add(whole);
        return Outcome::ok;
    }

    /// Adds the parts of `whole` that the camera sees through its own glass. True if that may be less than all.
    bool add_aperture(const PassCamera<T>& camera, const Piece<T>& whole) {
        if (camera.is_behind_glass &&
            apertures_[nested_pass_].add_parts(whole, texels_in_ndc(camera, camera.padding), pieces_))
            return true;
        pieces_.add(whole);
        return false;
    }

    View main_;
    View nested_;
    std::size_t nested_pass_ = 0;
    Apertures<T> apertures_;
    QueryMemory query_;
    WallList touched_; ///< By the first of the queries for a late eye. The others look at no more.
    Pieces<T> pieces_;
    Pieces<T> untiled_; ///< What to go back to if the tiles do not fit.
    std::size_t overflows_ = 0;
    T nearest_w_ = huge<T>;
};

} // namespace MIRRORCAM_NAMESPACE::detail
