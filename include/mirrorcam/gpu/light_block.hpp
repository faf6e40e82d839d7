#pragma once

#include "../mirror/image.hpp"
#include "../plan/light.hpp"
#include "uniform_block.hpp"

namespace MIRRORCAM_NAMESPACE {

/// One bounced light: the twin of the struct in the shader files. An array of max_plan_passes takes 16 KB, which every
/// API can bind as one uniform buffer. As constructed, it lights nothing.
struct alignas(16) MirrorLightUniforms {
    /// From a world point to the homogeneous UV and stored depth of the light's shadow map, in its target.
    MirrorUniforms::Matrix shadow_matrix{1};
    /// From a lit point to where it would be if the light had gone straight on. Shade that point as the source would.
    MirrorUniforms::Matrix image_from_world{1};
    /// From a world point to the homogeneous (x, y) at which its ray left the glass. Its z is the height over the
    /// glass.
    MirrorUniforms::Matrix glass_from_world{0};
    /// From that (x, y, 0) to the world point at which the ray met the glass. Its Z is the unit normal on that side.
    MirrorUniforms::Matrix world_from_glass{1};
    MirrorUniforms::Vector position{0, 0, 0, 1}; ///< With a w of 0, the unit direction toward a sun.
    MirrorUniforms::Vector far_plane{0, 0, 0, -1};
    /// Round the beam, in the shadow map: the least u and v, and then the greatest.
    MirrorUniforms::Vector uv_bounds{0, 0, 0, 0};
    /// The corners of the true outline, two in each, as in Rim. With none, the outline is the ellipse whose half axes
    /// are the inverses of the first two numbers.
    std::array<MirrorUniforms::Vector, detail::max_rim_corners / 2> rim{};
    std::uint32_t rim_ends = 0; ///< A bit for each corner that is the last of its loop.
    std::int32_t parent = -1;   ///< The light that shines on this one's glass, or -1 for the source.
    std::int32_t layer = 0;
    float weight = 0;
};

static_assert(max_plan_passes * sizeof(MirrorLightUniforms) == 16384, "the array must fit the least uniform buffer");

namespace detail {

/// Sets the outline, in units of `half` along the glass's axes.
template <class T>
void set_rim(const Mirror<T>& mirror, const Vec2<T>& half, MirrorLightUniforms& block) {
    const Shape<T>& shape = glass_of(mirror)->shape;
    const Rim<T>& rim = rim_of(mirror);
    if (rim.is_ellipse) block.rim[0] = {1, 1, 0, 0};
    if (rim.is_ellipse || shape.empty()) return;
    const std::size_t count = rim.corners.empty() ? shape.size() : rim.corners.size();
    for (std::size_t i = 0; i < count; ++i) {
        const Vec2<T> corner = (rim.corners.empty() ? shape[i] : rim.corners[i]) / half;
        block.rim[i / 2][i % 2 == 0 ? 0 : 2] = static_cast<float>(corner.x);
        block.rim[i / 2][i % 2 == 0 ? 1 : 3] = static_cast<float>(corner.y);
    }
    const std::uint32_t last = 1U << (count - 1);
    block.rim_ends = (rim.corners.empty() ? 0 : rim.loop_ends % last) | last;
}

/// The projection from `eye`, a homogeneous point, onto the plane whose two axes, unit normal and origin are these
/// columns. It gives homogeneous coordinates along the axes and, as z, the height over the plane.
inline Mat4<double> projection_onto(const Mat4<double>& plane, const Vec4<double>& eye) {
    const Mat4<double> local = glm::inverse(plane);
    const Vec4<double> from = local * eye;
    const Vec4<double> height = row(local, 2);
    const double scale = 1 / (std::abs(from.z) + from.w + 1 / huge<double>);
    const auto along = [&](glm::length_t axis) { return (height * from[axis] - row(local, axis) * from.z) * scale; };
    return glm::transpose(Mat4<double>(along(0), along(1), height, along(3)));
}

/// Where the source's own frustum and the view's scissor both hold, in the UV of the target.
template <class T>
Vec4<T> beam_bounds(const MirrorView<T>& view) {
    const ScreenMapping<T>& screen = static_cast<const PassCamera<T>&>(view).screen;
    const Mat4<T> to_uv = to_texture(view, remapped(Mat4<T>(1), screen.zoom, screen.shift), screen.jitter);
    const Vec2<T> first(to_uv * Vec4<T>(-1, -1, 0, 1));
    const Vec2<T> last(to_uv * Vec4<T>(1, 1, 0, 1));
    return {greater(lesser(first, last), Vec2<T>(view.uv_bounds)),
            lesser(greater(first, last), Vec2<T>(view.uv_bounds.z, view.uv_bounds.w))};
}

template <class T>
Result<MirrorLightUniforms> light_block(const Pass<T>& pass, const Mirror<T>& mirror, const Vec3<T>& origin) {
    using Wide = Vec3<double>;
    const MirrorView<T>& view = *pass.views[0];
    const PassCamera<T>& camera = view;
    const Glass<T>& glass = *glass_of(mirror);
    if (camera.glass_point != (glass.optics == Optics::portal ? glass.exit_origin : glass.origin))
        return Outcome::invalid_argument;
    const Vec2<T> half =
        glass.is_unbounded() ? Vec2<T>(1) : greater(bounds_of(glass.shape).high, -bounds_of(glass.shape).low);
    const Mat4<double> entry(Vec4<double>(Wide(glass.x_axis * half.x), 0), Vec4<double>(Wide(glass.y_axis * half.y), 0),
                             Vec4<double>(Wide(view.glass_plane.normal), 0),
                             Vec4<double>(Wide(glass.origin) - Wide(origin), 1));
    const Mat4<double> to_exit(Mat3<double>(glass.optics == Optics::portal ? glass.to_exit : Mat3<T>(1)));
    const Mat4<double> exit(to_exit * entry[0], to_exit * entry[1], Vec4<double>(Wide(view.clip_plane.normal), 0),
                            Vec4<double>(Wide(camera.glass_point) - Wide(origin), 1));
    const auto to_image = image_from_moved_world<float>(camera, origin);
    if (!to_image || std::abs(glm::determinant(exit)) <= 1 / huge<double>) return Outcome::invalid_argument;

    const Frame<double> frame = frame_in_moved_world(camera, origin);
    Vec4<double> eye = world_matrix(frame) * Vec4<double>(camera.inverse.eye);
    eye /= is_perspective(camera.inverse) ? eye.w : glm::length(eye);
    Mat4<double> to_glass = projection_onto(exit, eye);
    // The back of a thin wall that is flush with the glass faces the light, and must stay dark.
    to_glass[3].z -= static_cast<double>(surface_error(glass, camera)) / 2;

    Mat4<double> to_shadow(to_texture(view, view.projection, {0, 0}));
    const auto lowest = lowest_depth<double>(view.clip);
    set_depth_row(to_shadow, (row(to_shadow, 2) - row(to_shadow, 3) * lowest) / (1 - lowest));
    to_shadow *= view_matrix(frame);
    const Vec4<double> far_plane = plane_to_world(frame, Vec4<double>(camera.inverse.depth.far_plane));
    if (!fit_in_float(to_shadow, to_glass, entry, eye, far_plane, beam_bounds(view))) return Outcome::invalid_argument;

    using Matrix = MirrorUniforms::Matrix;
    using Vector = MirrorUniforms::Vector;
    MirrorLightUniforms block{Matrix(to_shadow), Matrix(*to_image), Matrix(to_glass),         Matrix(entry),
                              Vector(eye),       Vector(far_plane), Vector(beam_bounds(view))};
    set_rim(mirror, half, block);
    block.parent = pass.parent ? static_cast<std::int32_t>(*pass.parent) : -1;
    block.layer = pass.layer;
    block.weight = pass.weight;
    return block;
}

} // namespace detail

/// Fills a contiguous range of MirrorLightUniforms with one for each pass of a plan from plan_light, and the rest with
/// those that light nothing. `mirrors` must be the plan's, where they were. World positions in the blocks are less
/// `origin`, as in uniform_block. With any outcome but `ok`, no block lights anything.
template <class T, class Mirrors, class Blocks>
Outcome light_blocks(const FramePlan<T>& plan, const Mirrors& mirrors, Blocks&& blocks,
                     const detail::Given<Vec3<T>>& origin = {0, 0, 0}) {
    // The range may be of any struct of this size, and is never read, so it may be memory that a GPU has mapped.
    static_assert(sizeof(*std::data(blocks)) == sizeof(MirrorLightUniforms), "the range must hold the lights' blocks");
    const auto store = [&](std::size_t index, const MirrorLightUniforms& block) {
        std::memcpy(static_cast<void*>(std::data(blocks) + index), &block, sizeof(block));
    };
    const auto darken = [&](std::size_t first, Outcome outcome) {
        for (std::size_t index = first; index < std::size(blocks); ++index) store(index, {});
        return outcome;
    };
    if (!detail::PlanAccess::contents_of(plan).is_light || std::size(blocks) < plan.size() || !detail::usable(origin))
        return darken(0, Outcome::invalid_argument);
    for (std::size_t index = 0; index < plan.size(); ++index) {
        const Pass<T>& pass = plan[index];
        if (pass.mirrors[0] >= std::size(mirrors)) return darken(0, Outcome::invalid_argument);
        const Mirror<T>& mirror = detail::mirror_of<T>(std::data(mirrors)[pass.mirrors[0]]);
        if (mirror.outcome() != Outcome::ok) return darken(0, mirror.outcome());
        const Result<MirrorLightUniforms> block = detail::light_block(pass, mirror, origin);
        if (!block) return darken(0, block.outcome());
        store(index, *block);
    }
    return darken(plan.size(), Outcome::ok);
}

} // namespace MIRRORCAM_NAMESPACE
