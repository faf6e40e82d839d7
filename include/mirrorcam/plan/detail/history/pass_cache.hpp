#pragma once

#include "../../../mirror/detail/convex_sampling.hpp"
#include "../../../mirror/near_cap.hpp"
#include "jumps.hpp"

#include <numeric>

// Pictures that are kept from one frame to the next, for mirrors with a redraw_interval.
namespace MIRRORCAM_NAMESPACE::detail {

/// A pass whose picture is in its target.
template <class T, std::size_t Eyes>
struct CachedPass {
    std::uint64_t id;            ///< The Pass::id.
    EyeCameras<T, Eyes> cameras; ///< The cameras that drew the picture.
    Frame<T> glass_pose;         ///< The mirror's pose when the picture was drawn.
    Tile tile;
    int layer;
    float density;
    SceneMirror<T> settings;
    int frames_left;    ///< Until the picture is due to be drawn again.
    PassIndex shown_by; ///< The pass of this frame that shows the picture, if any does.
};

/// The pose of the mirror that gives a pass its id.
template <class T, std::size_t Eyes>
Frame<T> glass_pose_of(const Scene<T>& scene, const Candidate<T, Eyes>& pass) {
    const Glass<T>& glass = *scene.glass(pass.id_owner);
    const auto pose = frame_around(glass.normal, glass.y_axis, glass.origin);
    return pose ? *pose : Frame<T>{};
}

/// Moves a camera with its glass, so that the picture stays on a car's mirror as the car drives on.
template <class T>
void move_with_glass(PassCamera<T>& camera, const Frame<T>& from, const Frame<T>& to) {
    if (world_matrix(from) == world_matrix(to)) return;
    const auto turned = [&](const Vec3<T>& v) { return direction_to_world(to, direction_to_view(from, v)); };
    const auto moved_point = [&](const Vec3<T>& point) { return point_to_world(to, point_to_view(from, point)); };
    const auto moved_frame = [&](const Frame<T>& frame) {
        return Frame<T>{turned(frame.right), turned(frame.up), turned(frame.back), moved_point(frame.position)};
    };
    const auto moved_plane = [&](const Plane<T>& plane) {
        const Vec3<T> normal = turned(plane.normal);
        return Plane<T>{normal, signed_distance(plane, from.position) - glm::dot(normal, to.position)};
    };
    camera.glass_plane = moved_plane(camera.glass_plane);
    // What a portal shows stays at its exit.
    if (camera.at_entry) {
        camera.at_entry = moved_frame(*camera.at_entry);
        return;
    }
    camera.world = world_matrix(moved_frame(camera.frame()));
    camera.clip_plane = moved_plane(camera.clip_plane);
    camera.glass_point = moved_point(camera.glass_point);
    derive_matrices(camera);
}

/// Whether all of a footprint that `source` sees lies in what `kept` drew, to within half a texel.
template <class T>
bool covers(const PassCamera<T>& kept, const PassCamera<T>& source, const Footprint<T>& footprint) {
    if (glm::dot(kept.glass_plane.normal, footprint.normal) <= 0) return false;
    const Edges<T> edges = edges_of(kept.outline, texels_in_ndc(kept, kept.padding + T(0.5)));
    const Rect<T> scissor = scissor_in_ndc(kept);
    const Rect<T> drawn{scissor.low - texels_in_ndc(kept, 0.5), scissor.high + texels_in_ndc(kept, 0.5)};
    const ProjectedPlane<T> plane = projected_plane(source, footprint);
    const Frame<T> frame = kept.frame_at_glass();
    const auto is_drawn = [&](const Result<Vec2<T>>& ndc) {
        return ndc && is_inside(Rect<T>{*ndc, *ndc}, drawn) && holds(edges, *ndc);
    };
    const auto is_covered = [&](const Vec2<T>& vertex) {
        const Vec4<T> point = point_on(source.inverse, plane, vertex);
        const Vec3<T> offset =
            direction_to_world(source.frame(), Vec3<T>(point)) + (source.position() - frame.position) * point.w;
        const Vec4<T> on_glass(direction_to_view(frame, offset), point.w);
        return is_drawn(fitted_ndc(kept, on_glass)) && (!kept.convex || is_drawn(sampled_ndc(kept, on_glass)));
    };
    // Convex glass bends an edge, so its middle may stray though its ends do not.
    Vec2<T> from = footprint.outline[footprint.outline.size() - 1];
    for (const Vec2<T>& to : footprint.outline) {
        if (!is_covered(to) || (kept.convex && !is_covered((from + to) / T(2)))) return false;
        from = to;
    }
    return true;
}

/// Whether `kept` drew all of a mirror that one eye of the viewer sees, or may see from a late pose.
template <class T, std::size_t Eyes>
bool covers_mirror(const PassCamera<T>& kept, const Scene<T>& scene, const Viewer<T, Eyes>& viewer, std::size_t eye,
                   std::uint32_t mirror) {
    Result<Footprint<T>> footprint;
    find_visible(scene, viewer, eye, mirror, footprint);
    if (!footprint) return true;
    // The margin lets a new picture slide on the screen. A kept one is fixed to the glass, and needs none past its rim.
    const Beam<T>& beam = *viewer.beams[eye];
    if (Footprint<T> bare;
        scene.budget.latch_margin > 0 && find_footprint(beam, *footprint->glass, bare) == Outcome::ok) {
        for (const Line<T>& edge : edges_of(bare.outline, {0, 0})) clip_outline(*footprint, edge);
    }
    return covers(kept, *beam.camera, *footprint);
}

/// Whether the near plane cuts a portal. The cap that stands in for it is off the glass, where only a picture that was
/// drawn from this very eye is right.
template <class T>
bool needs_cap(const PassCamera<T>& camera, const Glass<T>& glass, float latch_margin) {
    Footprint<T> cap;
    return glass.optics == Optics::portal &&
           find_cap(camera, glass, static_cast<T>(2 + latch_margin), cap) == Outcome::ok;
}

/// Whether a pass that has a picture can do without drawing.
template <class T, std::size_t Eyes>
Redraw redraw_of(const Scene<T>& scene, PassTree<T, Eyes>& tree, std::size_t index, const CachedPass<T, Eyes>& cached) {
    const Candidate<T, Eyes>& pass = tree.passes[index];
    if (cached.frames_left <= 0 || !need_the_same_pass(cached.settings, scene.settings[pass.leader]) ||
        glass_of(cached.settings.mirror)->optics != scene.glass(pass.leader)->optics)
        return Redraw::due;
    const Viewer<T, Eyes> parent = tree.look_through(scene, pass.parent);
    for (std::size_t eye = 0; eye < Eyes; ++eye) {
        const Result<PassCamera<T>>& fresh = tree.cameras[index][eye];
        if (!fresh) continue;
        if (!cached.cameras[eye]) return Redraw::uncovered;
        if (!pass.parent && needs_cap(*tree.eyes[eye], *scene.glass(pass.leader), scene.budget.latch_margin))
            return Redraw::due;
        PassCamera<T> kept = *cached.cameras[eye];
        // After a zoom or a resize, the picture would be plainly too coarse.
        if (!is_same_space(fresh->clip, kept.clip) || fresh->lod_scale > T(1.5) * kept.lod_scale) return Redraw::due;
        move_with_glass(kept, cached.glass_pose, glass_pose_of(scene, pass));
        for (const std::uint32_t mirror : pass.mirrors) {
            if (!covers_mirror(kept, scene, parent, eye, mirror)) return Redraw::uncovered;
        }
    }
    return Redraw::skip;
}

/// Replaces `cameras`, which would draw the pass again, by those of its picture as this frame shows it.
template <class T, std::size_t Eyes>
void show_cached(const CachedPass<T, Eyes>& cached, const Frame<T>& glass_pose, EyeCameras<T, Eyes>& cameras) {
    for (std::size_t eye = 0; eye < Eyes; ++eye) {
        if (!cameras[eye]) continue;
        const PassCamera<T>& fresh = *cameras[eye];
        PassCamera<T> kept = *cached.cameras[eye];
        move_with_glass(kept, cached.glass_pose, glass_pose);
        kept.screen_rect = fresh.screen_rect;
        // The picture was drawn from another eye, so its texels have no place on the screen.
        kept.screen.zoom = {0, 0};
        // The main camera sees a point where this frame's glass puts it.
        kept.image = fresh.image;
        kept.image.image_from_view *= world_matrix(frame_to_view(fresh.frame(), kept.frame()));
        cameras[eye] = kept;
    }
}

template <class T, std::size_t Eyes>
class PassCache {
public:
    void clear() {
        entries_.clear();
        jumps_.clear();
    }

    /// Puts the pictures that are still good in the place of their passes, and caches those that this frame draws.
    void update(const Scene<T>& scene, PassTree<T, Eyes>& tree, Layout& layout) {
        const std::uint32_t jumped = jumps_.update(scene, tree);
        if (!entries_.empty()) reuse(scene, tree, layout, jumped);
        for (std::size_t index = 0; index < tree.passes.size(); ++index) {
            const Tile& tile = layout.tiles[index];
            if (tile.lifetime != TileLifetime::lasting) continue;
            const Candidate<T, Eyes>& pass = tree.passes[index];
            const SceneMirror<T>& settings = scene.settings[pass.leader];
            entries_.push_back({pass.id, tree.cameras[index], glass_pose_of(scene, pass), tile, layout.layers[index],
                                layout.densities[index], settings, least_loaded_wait(tile, settings.redraw_interval),
                                index});
        }
    }

    /// Notes that this frame's pictures are drawn with other cameras than the planned ones.
    void set_cameras(const PassCameras<T, Eyes>& cameras, const Layout& layout) {
        for (CachedPass<T, Eyes>& cached : entries_) {
            if (cached.shown_by && layout.redraws[*cached.shown_by] != Redraw::skip)
                cached.cameras = cameras[*cached.shown_by];
        }
    }

private:
    MIRRORCAM_NOINLINE void reuse(const Scene<T>& scene, PassTree<T, Eyes>& tree, Layout& layout,
                                  std::uint32_t jumped) {
        for (CachedPass<T, Eyes>& cached : entries_) {
            --cached.frames_left;
            cached.shown_by.reset();
        }
        Tiles tiles = match(scene, tree, layout, jumped);
        if (!pack(tiles, scene.budget)) {
            // The kept pictures leave no gap large enough. The layout has room for all, if all are drawn anew.
            std::replace(layout.redraws.begin(), layout.redraws.end(), Redraw::skip, Redraw::due);
            return entries_.clear();
        }
        layout.tiles = tiles;
        const auto is_unused = [](const CachedPass<T, Eyes>& cached) { return !cached.shown_by; };
        const auto* end = std::remove_if(entries_.begin(), entries_.end(), is_unused);
        entries_.resize(static_cast<std::size_t>(end - entries_.begin()));
        for (const CachedPass<T, Eyes>& cached : entries_) {
            const std::size_t index = cached.shown_by.value_or(0);
            show_cached(cached, glass_pose_of(scene, tree.passes[index]), tree.cameras[index]);
            layout.densities[index] = cached.density;
        }
    }

    /// Finds the passes whose pictures are still good, and gives the tiles that are then left to place. A pass inside
    /// such a pass is in the picture already, and is skipped with an empty tile.
    Tiles match(const Scene<T>& scene, PassTree<T, Eyes>& tree, Layout& layout, std::uint32_t jumped) {
        Tiles tiles = layout.tiles;
        for (std::size_t index = 0; index < tree.passes.size(); ++index) {
            const Candidate<T, Eyes>& pass = tree.passes[index];
            if (pass.parent && layout.redraws[*pass.parent] == Redraw::skip) {
                layout.redraws[index] = Redraw::skip;
                tiles[index] = {};
            }
            if (tiles[index].lifetime != TileLifetime::lasting) continue;
            CachedPass<T, Eyes>* cached = std::find_if(entries_.begin(), entries_.end(), [&](const auto& entry) {
                return entry.id == pass.id && !entry.shown_by && entry.layer == layout.layers[index];
            });
            if (cached == entries_.end()) continue;
            const Redraw redraw = redraw_of(scene, tree, index, *cached);
            layout.redraws[index] = redraw == Redraw::skip && (jumped >> index & 1U) != 0 ? Redraw::due : redraw;
            if (layout.redraws[index] != Redraw::skip) continue;
            cached->shown_by = index;
            tiles[index] = {cached->tile.rect, 0, pass.bounces, 1, TileLifetime::pinned};
        }
        return tiles;
    }

    /// In how many frames to redraw a picture that is drawn now: a whole interval, unless an earlier frame is clearly
    /// less busy. Two pictures fall due together only if their waits agree modulo the common divisor of their
    /// intervals.
    [[nodiscard]] int least_loaded_wait(const Tile& tile, int interval) const {
        const auto load_after = [&](int wait) {
            double pixels = 0;
            for (const CachedPass<T, Eyes>& other : entries_) {
                const int common = std::gcd(interval, other.settings.redraw_interval);
                if ((wait - other.frames_left) % common == 0)
                    pixels += static_cast<double>(other.tile.pixels()) * common / other.settings.redraw_interval;
            }
            return pixels;
        };
        int best = interval;
        double least = load_after(interval) - static_cast<double>(tile.pixels()) / 4;
        for (int wait = interval - 1; wait > 0 && least > 0; --wait) {
            const double load = load_after(wait);
            if (load >= least) continue;
            best = wait;
            least = load;
        }
        return best;
    }

    ScratchList<CachedPass<T, Eyes>, max_plan_passes> entries_;
    Jumps<T> jumps_;
};

} // namespace MIRRORCAM_NAMESPACE::detail
