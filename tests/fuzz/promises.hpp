#pragma once

#include "input.hpp"

#include <cassert>

// What must hold of each kind of result. These tests share nothing with the library's own.
namespace fuzz {

inline void verify(double number) {
    assert(std::isfinite(number));
}

template <glm::length_t Length, class T, glm::qualifier Q>
void verify(const glm::vec<Length, T, Q>& vector) {
    for (glm::length_t i = 0; i < Length; ++i) verify(vector[i]);
}

template <class T, glm::qualifier Q>
void verify(const glm::mat<4, 4, T, Q>& matrix) {
    for (glm::length_t i = 0; i < 4; ++i) verify(matrix[i]);
}

template <class... Values>
void verify_all(const Values&... values);

template <class T>
void verify(const mc::Plane<T>& plane) {
    verify_all(plane.normal, plane.offset);
}

template <class T>
void verify(const mc::Ray<T>& ray) {
    verify_all(ray.origin, ray.direction);
}

template <class T>
void verify(const mc::RayLeg<T>& leg) {
    verify_all(leg.ray, leg.length);
}

template <class T>
void verify(const mc::Frame<T>& frame) {
    verify_all(frame.right, frame.up, frame.back, frame.position);
}

template <class T>
void verify(const mc::Crossing<T>& crossing) {
    verify_all(crossing.exit_from_entry, crossing.entry_plane, crossing.exit_plane);
}

template <class T>
void verify(const mc::Mirror<T>& mirror) {
    assert(mirror.outcome() == mc::Outcome::ok || mc::is_invalid(mirror.outcome()));
    verify_all(mirror.plane(), mirror.corners());
}

template <class T>
void verify(const mc::Depths<T>& depths) {
    verify_all(depths.nearest, depths.farthest);
    assert(depths.nearest <= depths.farthest);
}

template <class T>
void verify(const mc::Orbit<T>& orbit) {
    verify_all(orbit.radius, orbit.azimuth, orbit.elevation);
}

template <class T>
void verify(const mc::Extents<T>& extents) {
    verify_all(extents.left, extents.right, extents.bottom, extents.top);
}

template <class T>
void verify(const mc::ScreenPoint<T>& point) {
    verify(point.pixel);
}

template <class T>
void verify(const mc::Camera<T>& camera) {
    verify_all(camera.world, camera.projection, camera.jitter);
}

template <class T>
void verify(const mc::InvariantReport<T>& report) {
    for (const mc::InvariantCheck<T>& entry : report.checks) verify(report[entry.invariant].error);
}

template <class T>
void verify(const mc::CullVolume<T>& volume) {
    verify_all(volume.planes());
}

inline bool is_inside(const mc::PixelRect& inner, const mc::PixelRect& outer) {
    return inner.width > 0 && inner.height > 0 && inner.x >= outer.x && inner.y >= outer.y &&
           inner.x + inner.width <= outer.x + outer.width && inner.y + inner.height <= outer.y + outer.height;
}

template <class T>
void verify(const mc::MirrorView<T>& view) {
    verify_all(view.world, view.view, view.projection, view.plain_projection, view.unjittered_projection,
               view.texture_matrix, view.uv_bounds, view.clip_plane, view.glass_plane, view.lod_scale, view.outline);
    const mc::detail::PassCamera<T>& camera = view;
    verify_all(camera.inverse.depth.far_plane, camera.glass_point, camera.glass_error, camera.padding,
               camera.screen.jitter, camera.screen.texels_per_pixel, camera.screen.pixels_per_area);
    const glm::ivec2 target(view.target_size);
    assert(is_inside(view.viewport, {0, 0, target.x, target.y}));
    assert(is_inside(view.scissor, view.viewport));
}

inline void verify(const mc::MirrorUniforms& block) {
    verify_all(block.view_projection, block.plain_view_projection, block.view, block.texture_matrix,
               block.unjittered_texture_matrix, block.view_from_texel, block.clip_plane, block.glass_plane,
               block.uv_bounds, block.texel_size, block.eye);
}

template <class Range, class = decltype(std::declval<Range>().begin())>
void verify(const Range& range) {
    for (const auto& value : range) verify_all(value);
}

template <class V>
void verify(const mc::Result<V>& result) {
    assert(result.outcome() != mc::Outcome::not_computed);
    if (result) verify(*result);
}

template <class... Values>
void verify_all(const Values&... values) {
    (verify(values), ...);
}

/// For plain arithmetic, which has no outcome to give and so passes a bad number on. The call must not be optimised
/// out.
template <class Value>
void keep(const Value& value) {
    asm volatile("" : : "r"(&value) : "memory");
}

} // namespace fuzz
