#pragma once

#include "../visibility/occlusion.hpp"
#include "box_on_rays.hpp"
#include "depth_query.hpp"

namespace MIRRORCAM_NAMESPACE::detail {

template <class T>
Box<T> box_round(const Box<T>& box) {
    return box;
}
template <class T>
Box<T> box_round(const Sphere<T>& sphere) {
    return {sphere.center - sphere.radius, sphere.center + sphere.radius};
}

template <class T>
T distance_from(const Vec3<T>& point, const Box<T>& box) {
    return glm::length(greater(greater(box.low - point, point - box.high), Vec3<T>(0)));
}
template <class T>
T distance_from(const Vec3<T>& point, const Sphere<T>& sphere) {
    return glm::distance(point, sphere.center) - sphere.radius;
}

/// How far one eye of a pass sees inside the pass's volume.
template <class T>
class EyeDepths {
public:
    /// Nothing is seen that is farther than `range` from the camera.
    void start(const PassCamera<T>& camera, T range) {
        eye_ = camera.position();
        range_ = range;
        rays_.reset();
    }

    /// `slack` is how far, in NDC, a late pose may slide one thing past another.
    MIRRORCAM_NOINLINE void add_walls(const OccluderSpan<T>& walls, const PassCamera<T>& camera,
                                      const Aperture<T>& aperture, const Vec2<T>& slack, TraceWork& work) {
        if (!can_look_through(camera) || !usable(camera.inverse.depth.far_plane)) return;
        const Vec4<T> far_plane = camera.inverse.depth.far_plane / sum_of_magnitudes(camera.inverse.depth.far_plane);
        const T w_scale = screen_scale(camera);
        rays_ = rays_of(camera, far_plane, w_scale);
        if (!rays_) return;
        // Parallel rays are measured back from the far plane.
        error_ = sum_of_magnitudes(eye_) + (is_perspective(camera.inverse) ? 0 : far_distance(camera));
        slack_ = slack;

        Opening<T> opening{aperture, {{}, bounds_of(camera.outline)}, seen_padding(camera), texels_per_ndc(camera)};
        opening.whole.outline = grown(camera.outline, opening.padding, opening.whole.bounds);
        layout_ = GridLayout<T>(opening.whole.bounds);
        BeamSpace<T> space = beam_space_of(beam_of(camera));
        const Vec4<T> far_in_world(direction_to_world(camera.frame(), Vec3<T>(far_plane)), far_plane.w);
        for (int i = 0; i < 4; ++i) space.screen[i].w = space.ends.rows[i].x = far_in_world[i];
        space.ends.set(space.ends.rows);
        screen_.set(space.screen);
        trace(walls, opening, space, depths_, work);
        if (slack.x > 0) add_late_eyes(walls, opening, space, w_scale, work);
    }

    [[nodiscard]] bool hides_nothing() const { return !rays_ && range_ >= huge<T>; }

    template <class Object>
    [[nodiscard]] bool may_show(const Object& object) const {
        if (!is_usable(object)) return true;
        if (range_ < huge<T> && distance_from(eye_, object) > range_) return false;
        if (!rays_) return true;
        const Box<T> box = box_round(object);
        const Vec3<T> low = box.low - eye_;
        const Vec3<T> high = box.high - eye_;
        const T error = rounding<T> * (error_ + sum_of_magnitudes(low) + sum_of_magnitudes(high));
        const BoxOnScreen<T> seen = box_on_screen(screen_, (low + high) / T(2), glm::abs(high - low) / T(2) + error);
        std::optional<BoxOnRays<T>> exact;
        return layout_.cells_under({seen.bounds.low - slack_, seen.bounds.high + slack_})
            .any([&](const glm::ivec2& cell) {
                // The bias keeps a wall from hiding its own box, and what lies flat on it.
                const T nearness = depths_[cell] * (1 - T(1) / 4096);
                if (seen.nearness < nearness) return false;
                if (!exact) exact.emplace(*rays_, low, high, error, layout_.reach() + slack_);
                return exact->is_reached(layout_.middle_of(cell), nearness);
            });
    }

private:
    static bool is_usable(const Box<T>& box) { return usable(box.low, box.high); }
    static bool is_usable(const Sphere<T>& sphere) { return usable(sphere.center, sphere.radius); }

    /// It is not inlined, so that five traces take the stack of one.
    MIRRORCAM_NOINLINE void trace(const OccluderSpan<T>& walls, const Opening<T>& opening, const BeamSpace<T>& space,
                                  DepthGrid<T>& depths, TraceWork& work) const {
        DepthQuery<T>(walls, opening, layout_, space, depths).run(work);
    }

    /// A late eye sees the glass on the same pixels, and the rest sheared by its height over the glass. A gap between
    /// two edges is widest at a corner of the square in which that eye lies.
    MIRRORCAM_NOINLINE void add_late_eyes(const OccluderSpan<T>& walls, const Opening<T>& opening, BeamSpace<T>& space,
                                          T w_scale, TraceWork& work) {
        const Line<T> height_at_far(row(rays_->offsets, 3) - rays_->weights * rays_->start);
        const T greatest_height = greater(greatest_over(opening.whole.outline, height_at_far), 1 / huge<T>);
        const Vec2<T> shear = lesser(slack_ * (w_scale / greatest_height), Vec2<T>(4096));
        for (const Vec2<T>& corner : corners_of(Rect<T>{-shear, shear})) {
            for (int i = 0; i < 4; ++i)
                space.screen[i] = screen_.rows[i] + Vec4<T>(corner * space.ends.rows[i].y, 0, 0);
            DepthGrid<T> late;
            trace(walls, opening, space, late, work);
            for (std::size_t i = 0; i < late.cells.size(); ++i)
                depths_.cells[i] = lesser(depths_.cells[i], late.cells[i]);
        }
    }

    Vec3<T> eye_;
    T range_;
    std::optional<PassRays<T>> rays_; ///< With none, walls hide nothing, and the rest is not set.
    T error_;                         ///< Times `rounding`, how far a point may be out.
    FourPlanes<T> screen_;            ///< As box_on_screen takes it, from a point less the eye.
    Vec2<T> slack_;
    GridLayout<T> layout_;
    DepthGrid<T> depths_;
};

} // namespace MIRRORCAM_NAMESPACE::detail
