#pragma once

#include "../../mirror/mirror.hpp"
#include "../../plan/occluder.hpp"
#include "../../plan/scene_mirror.hpp"
#include "../mirrorcam.h"

// Converts the caller's structs to C++ values. A value that is out of range stays out of range, so that the C++ library
// reports it. The namespace has no name because the float and double builds give its types different members.
namespace {

namespace mc = mirrorcam;
using Real = MirrorcamReal;

template <class Value>
struct Span {
    Value* first = nullptr;
    std::size_t count = 0;

    [[nodiscard]] Value* data() const { return first; }
    [[nodiscard]] std::size_t size() const { return count; }
    [[nodiscard]] Value* begin() const { return first; }
    [[nodiscard]] Value* end() const { return first + count; }
};

template <class Number>
mc::Vec3<Number> point_from(const Number* numbers) {
    return {numbers[0], numbers[1], numbers[2]};
}

inline mc::Vec3<Real> origin_from(const Real* numbers) {
    return numbers != nullptr ? point_from(numbers) : mc::Vec3<Real>(0);
}

inline mc::Mat4<Real> matrix_from(const Real* numbers) {
    mc::Mat4<Real> matrix(0);
    for (glm::length_t i = 0; i < 16; ++i) matrix[i / 4][i % 4] = numbers[i];
    return matrix;
}

/// The C++ enums are one byte wide. A larger number becomes 255, which is no enumerator, so it cannot wrap round to
/// one.
template <class Enum>
Enum enum_from(std::uint32_t value) {
    return static_cast<Enum>(mc::detail::lesser<std::uint32_t>(value, 255));
}

inline mc::Camera<Real> camera_from(const MirrorcamCamera& given) {
    const auto has = [&given](MirrorcamClipSpace bit) { return (given.clip & bit) != 0; };
    const mc::ClipSpace clip{
        has(MIRRORCAM_CLIP_MINUS_ONE_TO_ONE) ? mc::DepthRange::minus_one_to_one : mc::DepthRange::zero_to_one,
        has(MIRRORCAM_CLIP_REVERSED_Z),
        has(MIRRORCAM_CLIP_FIRST_ROW_NDC_BOTTOM) ? mc::FirstRow::ndc_bottom : mc::FirstRow::ndc_top,
        has(MIRRORCAM_CLIP_NDC_Y_DOWN) ? mc::NdcY::down : mc::NdcY::up};
    return {matrix_from(given.world),           matrix_from(given.projection),     {given.size[0], given.size[1]}, clip,
            {given.origin[0], given.origin[1]}, {given.jitter[0], given.jitter[1]}};
}

/// Whether no vertex lies to the right of an edge. The vertices may have been kept as floats, in either build.
inline bool is_convex(const mc::detail::Shape<Real>& shape) {
    bool convex = true;
    for (std::size_t to = 0, from = shape.size() - 1; to < shape.size(); from = to++) {
        for (const mc::Vec2<Real>& vertex : shape) {
            const Real size = glm::length(shape[from]) + glm::length(shape[to]) + glm::length(vertex);
            convex &= mc::detail::wedge(shape[to] - shape[from], vertex - shape[from]) >=
                      -static_cast<Real>(mc::detail::rounding<float>) * size * size;
        }
    }
    return convex;
}

/// The caller may have changed what mirrorcam_from_mesh wrote, so it is checked again.
inline mc::Result<mc::detail::LocalGlass<Real>> pane_from(const MirrorcamMirror& given,
                                                          const mc::detail::Shape<Real>& vertices) {
    if (vertices.size() < 3 || given.rim_count > MIRRORCAM_MAX_RIM) return mc::Outcome::invalid_vertex_count;
    mc::detail::LocalGlass<Real> pane{mc::detail::Affine<Real>(1), vertices, {{}, given.rim_loop_ends}, given.relief};
    for (std::size_t i = 0; i < given.rim_count; ++i) pane.rim.corners.push_back({given.rim[i][0], given.rim[i][1]});
    bool is_usable = mc::detail::usable(pane.relief);
    for (const mc::Vec2<Real>& corner : vertices) is_usable &= mc::detail::usable(corner);
    for (const mc::Vec2<Real>& corner : pane.rim.corners) is_usable &= mc::detail::usable(corner);
    if (!is_usable) return mc::Outcome::invalid_mirror;
    if (mc::detail::area_of(vertices) <= mc::detail::tiny<Real>) return mc::Outcome::invalid_degenerate_outline;
    if (!is_convex(vertices)) return mc::Outcome::invalid_concave_outline;
    return pane;
}

inline mc::Mirror<Real> shape_from(const MirrorcamMirror& given, const mc::Mat4<Real>& world) {
    const mc::Vec2<Real> size(given.size[0], given.size[1]);
    if (given.shape == MIRRORCAM_SHAPE_RECTANGLE)
        return mc::Mirror<Real>::rectangle(world, size, point_from(given.center));
    if (given.shape == MIRRORCAM_SHAPE_ELLIPSE) return mc::Mirror<Real>::ellipse(world, size, point_from(given.center));
    if (given.shape == MIRRORCAM_SHAPE_UNBOUNDED) return mc::Mirror<Real>::unbounded(world);
    // Too many vertices get the same outcome as none.
    const std::size_t count = given.vertex_count <= MIRRORCAM_MAX_VERTICES ? given.vertex_count : 0;
    mc::detail::Shape<Real> vertices;
    for (std::size_t i = 0; i < count; ++i) vertices.push_back({given.vertices[i][0], given.vertices[i][1]});
    if (given.shape == MIRRORCAM_SHAPE_POLYGON) return mc::Mirror<Real>::polygon(world, vertices);
    return mc::detail::mirror_at(world, pane_from(given, vertices));
}

/// Flat, one-sided glass whose local space is that of `world`, wherever `placement` puts its shape.
inline mc::Mirror<Real> plain_glass_from(const MirrorcamMirror& given) {
    const mc::Mat4<Real> placement = matrix_from(given.placement);
    if (placement == mc::Mat4<Real>(1)) return shape_from(given, matrix_from(given.world));
    const mc::Mirror<Real> placed = shape_from(given, placement);
    const auto& glass = mc::detail::glass_of(placed);
    if (!glass) return placed;
    const mc::detail::Affine<Real> axes(glass->x_axis, glass->y_axis, glass->normal, glass->origin);
    const mc::detail::LocalGlass<Real> local{axes, glass->shape, mc::detail::rim_of(placed), glass->relief};
    return mc::detail::mirror_at<Real>(matrix_from(given.world), local);
}

inline mc::Mirror<Real> one_sided_from(const MirrorcamMirror& given) {
    const mc::Mirror<Real> mirror = plain_glass_from(given);
    if (given.kind == MIRRORCAM_KIND_MIRROR) return mirror;
    if (given.kind == MIRRORCAM_KIND_SEE_THROUGH) return mirror.see_through();
    if (given.kind == MIRRORCAM_KIND_CONVEX) return mirror.convex(given.radius);
    if (given.exit_mirror != nullptr)
        return mirror.portal_to(plain_glass_from(*given.exit_mirror), point_from(given.up));
    return mirror.portal_to(matrix_from(given.exit_world), point_from(given.up));
}

inline mc::Mirror<Real> mirror_from(const MirrorcamMirror& given) {
    return given.two_sided != 0 ? one_sided_from(given).two_sided() : one_sided_from(given);
}

inline mc::ViewOptions options_from(const MirrorcamMirror& given) {
    mc::ViewOptions options;
    options.fit = enum_from<mc::Fit>(given.fit);
    options.oblique_clip = given.oblique_clip != 0;
    options.clip_offset = given.clip_offset;
    options.max_distance = given.max_distance;
    options.resolution_scale = given.resolution_scale;
    options.margin = given.margin;
    options.alignment = given.alignment;
    options.target_size = {given.target_size[0], given.target_size[1]};
    options.target_rect = {given.target_rect[0], given.target_rect[1], given.target_rect[2], given.target_rect[3]};
    return options;
}

inline mc::SceneMirror<Real> scene_mirror_from(const MirrorcamMirror& given) {
    mc::SceneMirror<Real> entry{mirror_from(given), options_from(given)};
    entry.priority = given.priority;
    if (given.id != MIRRORCAM_NO_ID) entry.id = given.id;
    entry.min_resolution_scale = given.min_resolution_scale;
    entry.max_bounces = given.max_bounces;
    entry.tags = given.tags;
    entry.shows = given.shows;
    entry.redraw_interval = given.redraw_interval;
    return entry;
}

inline mc::Occluder<Real> occluder_from(const Real* corners) {
    return mc::Occluder<Real>::from_corners(point_from(corners), point_from(corners + 3), point_from(corners + 6));
}

/// A struct that has only been zeroed is no crossing, though its outcome reads as MIRRORCAM_OK.
inline mc::Result<mc::Crossing<Real>> crossing_from(const MirrorcamCrossing* given) {
    if (given == nullptr || given->outcome != MIRRORCAM_OK || point_from(given->entry_plane) == mc::Vec3<Real>(0))
        return mc::Outcome::no_hit;
    const auto plane_from = [](const Real* numbers) { return mc::Plane<Real>{point_from(numbers), numbers[3]}; };
    return mc::Crossing<Real>{matrix_from(given->exit_from_entry), plane_from(given->entry_plane),
                              plane_from(given->exit_plane)};
}

inline mc::Budget budget_from(const MirrorcamScene& given) {
    mc::Budget budget;
    budget.max_passes = given.max_passes;
    budget.max_bounces = given.max_bounces;
    budget.atlas_size = {given.atlas_size[0], given.atlas_size[1]};
    budget.max_pixels = given.max_pixels;
    budget.min_screen_area = given.min_screen_area;
    budget.min_resolution_scale = given.min_resolution_scale;
    budget.pass_overhead = given.pass_overhead;
    budget.targets = enum_from<mc::Targets>(given.targets);
    budget.latch_margin = given.latch_margin;
    return budget;
}

/// Interleaved positions, with as much of a range and its iterator as from_mesh uses.
struct StridedPositions {
    const float* first;
    std::size_t count;
    std::size_t stride; ///< In floats.

    [[nodiscard]] StridedPositions begin() const { return *this; }
    [[nodiscard]] std::size_t size() const { return count; }
    mc::Vec3<float> operator[](std::ptrdiff_t index) const {
        return point_from(first + static_cast<std::size_t>(index) * stride);
    }
};

/// Indices of either width as one type, so that from_mesh is compiled once.
struct AnyIndices {
    const MirrorcamMesh* mesh;
    std::size_t at = 0;

    [[nodiscard]] AnyIndices begin() const { return {mesh, 0}; }
    [[nodiscard]] AnyIndices end() const { return {mesh, mesh->index_count}; }
    std::uint32_t operator*() const { return mesh->indices16 != nullptr ? mesh->indices16[at] : mesh->indices32[at]; }
    bool operator!=(const AnyIndices& other) const { return at != other.at; }
    AnyIndices& operator++() {
        ++at;
        return *this;
    }
};

inline StridedPositions positions_of(const MirrorcamMesh& mesh) {
    return {mesh.positions, mesh.position_count, mesh.position_stride == 0 ? 3 : mesh.position_stride / sizeof(float)};
}

inline mc::Winding winding_of(const MirrorcamMesh& mesh) {
    return mesh.clockwise != 0 ? mc::Winding::clockwise : mc::Winding::anticlockwise;
}

} // namespace
