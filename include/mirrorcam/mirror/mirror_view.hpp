#pragma once

#include "mirror.hpp"
#include "screen_fit.hpp"
#include "window_fit.hpp"

namespace mirrorcam {
namespace detail {

template <class T>
Outcome check_request(const Result<Glass<T>>& glass, const ViewOptions& options) {
    if (!glass) return glass.outcome();
    if (options.fit == Fit::window && glass->shape.empty()) return Outcome::invalid_fit;
    return check_options(options);
}

/// `room` is the largest viewport allowed.
template <class T>
Crop<T> crop_of(const Source<T>& source, const Glass<T>& glass, const Sighting<T>& sighting, const ViewOptions& options,
                const glm::ivec2& room) {
    const Runs pixels = covering_pixels(source, sighting.bounds);
    Crop<T> crop = options.fit == Fit::window ? window_crop(source, glass, sighting, options, room)
                                              : screen_crop(source, pixels, options, room);
    crop.screen_rect = {source.viewport.x + pixels.x.from, source.viewport.y + pixels.y.from,
                        pixels.x.to - pixels.x.from, pixels.y.to - pixels.y.from};
    return crop;
}

template <class T>
T lod_scale_of(const Mat4<T>& projection, int rows) {
    const Vec4<T> w = row(projection, 3);
    const T depth_squared = glm::dot(Vec3<T>(w), Vec3<T>(w));
    const Vec2<T> y(projection[0].y, projection[1].y);
    return std::sqrt(glm::dot(y, y) / (depth_squared > tiny<T> ? depth_squared : w.w * w.w + tiny<T>)) *
           static_cast<T>(rows) / 2;
}

template <class T>
Outcome fill_view(const Source<T>& source, const Glass<T>& glass, const Sighting<T>& sighting, const Crop<T>& crop,
                  const ViewOptions& options, MirrorView<T>& view) {
    if (options.fit != Fit::window) {
        fit_to_screen(source, sighting, crop, options, view);
    } else if (const Outcome fault = fit_to_window(source, glass, sighting, crop, options, view);
               fault != Outcome::ok) {
        return fault;
    }
    view.projection = view.unjittered_projection;
    if (view.internal.jitter.x != 0 || view.internal.jitter.y != 0) {
        view.projection = remapped<T>(view.projection, {1, 1}, view.internal.jitter);
        view.plain_projection = remapped<T>(view.plain_projection, {1, 1}, view.internal.jitter);
    }

    view.clip = source.clip;
    view.glass_plane = {sighting.normal, -glm::dot(sighting.normal, glass.origin)};
    view.clip_plane = {sighting.normal, view.glass_plane.offset + static_cast<T>(options.clip_offset)};
    view.internal.glass_point = glass.origin;
    view.screen_rect = crop.screen_rect;
    view.lod_scale = lod_scale_of(view.plain_projection, crop.y.extent);

    view.viewport = {0, 0, crop.x.extent, crop.y.extent};
    place(view, corner_of(room_of(options)),
          has_fixed_target(options) ? options.target_size : glm::uvec2(size_of(view.viewport)));

    // Every other number is bounded by the input, or is a factor of one of these.
    return all_finite(view.projection, view.texture_matrix, view.lod_scale) ? Outcome::ok : Outcome::invalid_camera;
}

/// `portal` is null for a mirror that is seen directly.
template <class T>
Result<MirrorView<T>> view_from(const Source<T>& source, const Portal<T>* portal, const Mirror<T>& mirror,
                                const ViewOptions& options) {
    const auto& glass = glass_of(mirror);
    if (const Outcome fault = check_request(glass, options); fault != Outcome::ok) return fault;

    Sighting<T> sighting;
    if (const Outcome hidden = sight(source, portal, *glass, options, sighting); hidden != Outcome::ok) return hidden;

    const Crop<T> crop = crop_of(source, *glass, sighting, options, size_of(room_of(options)));
    return filled<MirrorView<T>>(
        [&](MirrorView<T>& view) { return fill_view(source, *glass, sighting, crop, options, view); });
}

} // namespace detail

/// The reflection that `camera` sees in `mirror`. Bad input is reported even where the mirror is hidden.
template <class T>
Result<MirrorView<T>> mirror_view(const Camera<T>& camera, const Mirror<T>& mirror, const ViewOptions& options = {}) {
    detail::Source<T> source;
    if (const Outcome fault = detail::read_source(camera, source); fault != Outcome::ok) return fault;
    return detail::view_from<T>(source, nullptr, mirror, options);
}

/// A mirror seen in another: only the part inside the parent's outline and in front of its clip plane. The options'
/// source pixels are the parent's texels.
template <class T>
Result<MirrorView<T>> mirror_view(const MirrorView<T>& parent, const Mirror<T>& mirror,
                                  const ViewOptions& options = {}) {
    if (!detail::is_sound(parent)) return Outcome::invalid_camera;
    detail::Source<T> source;
    if (const Outcome fault = detail::read_source(parent, source); fault != Outcome::ok) return fault;
    const detail::Portal<T> portal = detail::portal_of(parent, source);
    return detail::view_from(source, &portal, mirror, options);
}

} // namespace mirrorcam
