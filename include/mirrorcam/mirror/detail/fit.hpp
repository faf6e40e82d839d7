#pragma once

#include "carry.hpp"
#include "chain.hpp"
#include "screen_fit.hpp"
#include "window_fit.hpp"

// The fourth step of a view: the camera behind the glass, drawing no more than the footprint needs.
namespace MIRRORCAM_NAMESPACE::detail {

/// The observer's far plane or the plane of `max_distance`, whichever comes first.
template <class T>
Vec4<T> far_plane_within(const Observer<T>& observer, float max_distance) {
    if (is_unlimited(max_distance)) return observer.far_plane;
    const InverseProjection<T>& inverse = observer.inverse;
    const T distance = static_cast<T>(max_distance);
    const Vec4<T> limit(0, 0, -forward_z(inverse), distance);
    const bool nearer = glm::dot(observer.far_plane, Vec4<T>(0, 0, forward_z(inverse) * distance, 1)) > 0;
    return nearer && glm::dot(limit, inverse.eye) > tiny<T> ? limit : observer.far_plane;
}

template <class T>
Span<T> span_of(const Observer<T>& observer, const Footprint<T>& footprint, const ViewOptions& options,
                glm::length_t axis, const Allowance<T>& allowance) {
    const Run pixels = covering_pixels(observer, footprint.bounds, axis);
    if (options.fit == Fit::visible)
        return visible_span(pixels, observer.sampling.grid_origin[axis], options, allowance);
    if (options.fit == Fit::screen) return screen_span(pixels, observer, axis, options, allowance);
    const int extent = window_extent(observer, footprint, options, axis, allowance);
    return {pixels, 1, 0, extent, {0, extent}, 0};
}

/// For a view that has its target to itself, and so need not match another eye's size.
template <class T>
Crop<T> crop_of(const Observer<T>& observer, const Footprint<T>& footprint, const ViewOptions& options) {
    const T scale = static_cast<T>(options.resolution_scale);
    const PixelRect room = room_of(options);
    return {span_of(observer, footprint, options, 0, {scale, room.width}),
            span_of(observer, footprint, options, 1, {scale, room.height})};
}

template <class T>
T lod_scale_of(const Mat4<T>& projection, int rows) {
    const Vec4<T> w = row(projection, 3);
    const T depth_squared = glm::dot(Vec3<T>(w), Vec3<T>(w));
    const Vec2<T> y(projection[0].y, projection[1].y);
    return std::sqrt(glm::dot(y, y) / (depth_squared > tiny<T> ? depth_squared : w.w * w.w + tiny<T>)) *
           static_cast<T>(rows) / 2;
}

/// The parts of the camera that lie on the side which plain glass shows.
template <class T>
Outcome fit_behind(const Observer<T>& observer, const Footprint<T>& footprint, const Crop<T>& crop,
                   const Vec4<T>& far_plane, const ViewOptions& options, FittedCamera<T>& fitted) {
    const Vec3<T> shown = shown_side(footprint);
    fitted.clip_plane = {shown, static_cast<T>(options.clip_offset) - glm::dot(shown, footprint.glass->origin)};
    if (options.fit != Fit::window)
        fit_to_screen(observer, footprint, crop, far_plane, options, fitted);
    else if (const Outcome fault = fit_to_window(observer, footprint, crop, far_plane, options, fitted);
             fault != Outcome::ok)
        return fault;
    fitted.lod_scale = lod_scale_of(fitted.projection, crop.y.extent);
    // Within this limit, the products that make the view's other matrices are finite.
    const bool bounded = all_within(fitted.projection, huge<T> * huge<T>) && usable(fitted.internal.sampling.jitter);
    return bounded && all_finite(fitted.depth_row, fitted.lod_scale) ? Outcome::ok : Outcome::invalid_camera;
}

template <class T>
Outcome fit_stand_in(const Observer<T>& observer, const Footprint<T>& footprint, const Crop<T>& crop,
                     const Vec4<T>& far_plane, const ViewOptions& options, FittedCamera<T>& fitted) {
    const Result<StandIn<T>> own = stand_in_for(observer, footprint, far_plane);
    if (!own) return own.outcome();
    const Outcome outcome = fit_behind(own->observer, own->footprint, crop, own->observer.far_plane, options, fitted);
    if (outcome != Outcome::ok) return outcome;
    fitted.internal.chain = chain_after(observer, Vec3<T>(0));
    const bool is_mild = carry_chain(observer, footprint, fitted.frame.position, fitted.internal.chain);
    const Glass<T>& glass = *footprint.glass;
    if (glass.optics != Optics::portal) return is_mild ? Outcome::ok : Outcome::invalid_radius;
    if (!is_mild || !usable(fitted.projection)) return Outcome::invalid_exit;
    const Frame<T>& frame = fitted.frame;
    fitted.internal.at_entry = Frame<T>{frame.right * glass.to_exit, frame.up * glass.to_exit,
                                        frame.back * glass.to_exit, observer.frame.position};
    return Outcome::ok;
}

template <class T>
Result<FittedCamera<T>> fit(const Observer<T>& observer, const Footprint<T>& footprint, const Crop<T>& crop,
                            const ViewOptions& options) {
    return filled<FittedCamera<T>>([&](FittedCamera<T>& fitted) {
        fitted.clip = observer.clip;
        fitted.size = crop.size();
        fitted.screen_rect = {observer.viewport.x + crop.x.pixels.from, observer.viewport.y + crop.y.pixels.from,
                              crop.x.pixels.length(), crop.y.pixels.length()};
        fitted.glass_plane = {footprint.normal, -glm::dot(footprint.normal, footprint.glass->origin)};
        const Vec4<T> far_plane = far_plane_within(observer, options.max_distance);
        if (!is_plain(*footprint.glass)) return fit_stand_in(observer, footprint, crop, far_plane, options, fitted);
        fitted.internal.chain = chain_after(observer, footprint.glass->reflects ? footprint.normal : Vec3<T>(0));
        return fit_behind(observer, footprint, crop, far_plane, options, fitted);
    });
}

template <class T>
Result<FittedCamera<T>> fit(const Observer<T>& observer, const Footprint<T>& footprint, const ViewOptions& options) {
    return fit(observer, footprint, crop_of(observer, footprint, options), options);
}

} // namespace MIRRORCAM_NAMESPACE::detail
