#pragma once

#include "screen_fit.hpp"
#include "window_fit.hpp"

// The third step of a view: the camera behind the glass, drawing no more than the footprint needs.
namespace mirrorcam::detail {

/// The observer's far plane or the plane of `max_distance`, whichever comes first.
template <class T>
Vec4<T> far_plane_within(const Observer<T>& observer, float max_distance) {
    if (is_unlimited(max_distance)) return observer.far_plane;
    const InverseProjection<T>& inverse = observer.inverse;
    const T distance = static_cast<T>(max_distance);
    const Vec4<T> limit = depth_limit(inverse, distance);
    const bool nearer = glm::dot(observer.far_plane, Vec4<T>(0, 0, forward_z(inverse) * distance, 1)) > 0;
    return nearer && glm::dot(limit, inverse.eye) > tiny<T> ? limit : observer.far_plane;
}

/// `room` is the largest viewport allowed.
template <class T>
Crop<T> crop_of(const Observer<T>& observer, const Footprint<T>& footprint, const ViewOptions& options,
                const glm::ivec2& room) {
    const Runs pixels = covering_pixels(observer, footprint.bounds);
    Crop<T> crop = options.fit == Fit::window ? window_crop(observer, footprint, options, room)
                                              : screen_crop(observer, pixels, options, room);
    crop.screen_rect = {observer.viewport.x + pixels.x.from, observer.viewport.y + pixels.y.from,
                        pixels.x.to - pixels.x.from, pixels.y.to - pixels.y.from};
    return crop;
}

template <class T>
Result<FittedCamera<T>> fit(const Observer<T>& observer, const Footprint<T>& footprint, const Crop<T>& crop,
                            const ViewOptions& options) {
    return filled<FittedCamera<T>>([&](FittedCamera<T>& fitted) {
        fitted.clip = observer.clip;
        fitted.size = size_of(crop);
        fitted.screen_rect = crop.screen_rect;
        fitted.glass_plane = {footprint.normal, -glm::dot(footprint.normal, footprint.glass->origin)};
        fitted.clip_plane = {footprint.normal, fitted.glass_plane.offset + static_cast<T>(options.clip_offset)};
        const Vec4<T> far_plane = far_plane_within(observer, options.max_distance);
        return options.fit == Fit::window ? fit_to_window(observer, footprint, crop, far_plane, options, fitted)
                                          : fit_to_screen(observer, footprint, crop, far_plane, options, fitted);
    });
}

/// For a view that has its target to itself, and so need not match another eye's size.
template <class T>
Result<FittedCamera<T>> fit(const Observer<T>& observer, const Footprint<T>& footprint, const ViewOptions& options) {
    return fit(observer, footprint, crop_of(observer, footprint, options, size_of(room_of(options))), options);
}

} // namespace mirrorcam::detail
