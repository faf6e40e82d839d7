#pragma once

#include "../mirror/relative.hpp"

namespace MIRRORCAM_NAMESPACE {

/// One view, for shaders: the twin of the struct in the shader files beside this one. It holds only column-major
/// 4 x 4 matrices and 4-vectors, so every shading language lays it out alike. As constructed, it clips everything.
struct alignas(16) MirrorUniforms {
    // The qualifier is spelled out, since GLM's default types follow the user's macros.
    using Matrix = glm::mat<4, 4, float, glm::packed_highp>;
    using Vector = glm::vec<4, float, glm::packed_highp>;

    Matrix view_projection{Vector(0), Vector(0), Vector(0), Vector(2, 2, 2, 1)};
    Matrix plain_view_projection{Vector(0), Vector(0), Vector(0), Vector(2, 2, 2, 1)};
    Matrix view{1};
    Matrix texture_matrix{Vector(0), Vector(0), Vector(0), Vector(0, 0, 0, 1)};
    /// Without jitter. In last frame's block, it takes a scene point to that point's history.
    Matrix unjittered_texture_matrix{Vector(0), Vector(0), Vector(0), Vector(0, 0, 0, 1)};
    /// From (texel x, texel y, stored depth, 1) of a pass drawn with `view_projection` to homogeneous view space.
    Matrix view_from_texel{Vector(0), Vector(0), Vector(0), Vector(0, 0, 0, 1)};
    Vector clip_plane{0, 0, 0, -1}; ///< The normal, then the offset.
    Vector glass_plane{0, 0, 0, 0};
    Vector uv_bounds{0, 0, 0, 0};
    Vector texel_size{1, 1, 1, 1}; ///< 1 / width, 1 / height, width and height of the target.
    Vector eye{0, 0, 0, 1};        ///< The reflected camera's position.
};

static_assert(sizeof(MirrorUniforms) == 6 * 64 + 5 * 16, "the block must have no padding");

namespace detail {

/// From (texel x, texel y, stored depth, 1) to homogeneous view space. Zero if the view's depth row is singular.
template <class T>
Mat4<double> view_from_texel(const MirrorView<T>& view) {
    const PassCamera<T>& camera = view;
    // Each of the projection's rays slides along the eye to NDC depth 0. A step of the eye alone then adds depth.
    const Mat4<double> rays(camera.inverse.rays);
    const Vec4<double> depths = rays * Vec4<double>(row(view.projection, 2));
    if (!(std::abs(depths.w) > tiny<double>)) return Mat4<double>(0);
    const Vec4<double> per_depth = row(rays, 3) / depths.w;
    const Vec4<double> per_x = row(rays, 0) - per_depth * depths.x;
    const Vec4<double> per_y = row(rays, 1) - per_depth * depths.y;
    const Vec4<double> center = row(rays, 2) - per_depth * depths.z;

    const Vec2<double> half = Vec2<double>(size_of(view.viewport)) / 2.0;
    const Vec2<double> per_texel = texel_axes<double>(view.clip) / half;
    const Vec2<double> first =
        -(Vec2<double>(corner_of(view.viewport)) + half) * per_texel - Vec2<double>(camera.screen.jitter);
    const auto lowest = lowest_depth<double>(view.clip);
    return {per_x * per_texel.x, per_y * per_texel.y, per_depth * (1 - lowest),
            center + per_x * first.x + per_y * first.y + per_depth * lowest};
}

template <class T>
MIRRORCAM_FLATTEN MirrorUniforms uniforms_of(const MirrorView<T>& view) {
    using Matrix = MirrorUniforms::Matrix;
    using Vector = MirrorUniforms::Vector;
    const PassCamera<T>& camera = view;
    const Mat4<T> to_clip = times_affine(view.projection, view.view);
    const Mat4<T> to_plain = times_affine(view.plain_projection, view.view);
    const Mat4<T> to_history = times_affine(to_texture(view, camera.clip_from_view, {0, 0}), view.view);
    const Mat4<double> from_texel = view_from_texel(view);
    const Mat4<T> vectors(coefficients(view.clip_plane), coefficients(view.glass_plane), view.uv_bounds, view.world[3]);
    if (all_within(from_texel[2], 0.0) ||
        !fit_in_float(to_clip, to_plain, view.texture_matrix, to_history, from_texel, vectors, view.view[3]))
        return {};

    const Vec2<float> size{glm::ivec2(view.target_size)};
    return {
        Matrix(to_clip),    Matrix(to_plain),
        Matrix(view.view),  Matrix(view.texture_matrix),
        Matrix(to_history), Matrix(from_texel),
        Vector(vectors[0]), Vector(vectors[1]),
        Vector(vectors[2]), Vector(to_vec4(Lanes<float>{1, 1, size.x, size.y} / Lanes<float>{size.x, size.y, 1, 1})),
        Vector(vectors[3])};
}

/// No depth row of flat glass has a number this large.
inline constexpr float convex_mark = 1e31F;

/// Sampling has no use for the third rows of the two texture matrices, so they carry the sphere to the shaders. The
/// first is its homogeneous centre's x, y and z, and the mark. The second is the jitter in UV, ConvexGlass::sine, and
/// the centre's w.
template <class T>
MirrorUniforms with_sphere(const MirrorView<T>& view, MirrorUniforms block) {
    const PassCamera<T>& camera = view;
    const Vec4<T> center = view.world * camera.convex->center;
    const Vec2<T> jitter = camera.screen.jitter * texel_axes<T>(view.clip) * Vec2<T>(size_of(view.viewport)) /
                           (T(2) * Vec2<T>(view.target_size));
    const Vec4<T> rest(jitter, camera.convex->sine, center.w);
    if (!fit_in_float(center, rest) || block.glass_plane == MirrorUniforms::Vector(0)) return {};
    for (glm::length_t column = 0; column < 4; ++column) {
        block.texture_matrix[column].z = column < 3 ? static_cast<float>(center[column]) : convex_mark;
        block.unjittered_texture_matrix[column].z = static_cast<float>(rest[column]);
    }
    return block;
}

/// For an origin that has moved, or convex glass.
template <class T>
MIRRORCAM_NOINLINE MirrorUniforms other_uniforms(const MirrorView<T>& given, const Vec3<T>& origin) {
    const MirrorView<T> view = with_origin(given, origin);
    const PassCamera<T>& camera = view;
    return camera.convex ? with_sphere(view, uniforms_of(view)) : uniforms_of(view);
}

} // namespace detail

/// World positions in the block are less `origin`: see relative_to. A view that was never computed, or that float
/// cannot hold, gives the block that clips everything.
template <class T>
MirrorUniforms uniform_block(const MirrorView<T>& view, const detail::Given<Vec3<T>>& origin = {0, 0, 0}) {
    const detail::PassCamera<T>* camera = detail::pass_camera_of(view);
    if (camera == nullptr) return {};
    if (!camera->convex && detail::all_within(origin, T(0))) return detail::uniforms_of(view);
    return detail::usable(origin) ? detail::other_uniforms(view, origin) : MirrorUniforms{};
}

/// For an eye that does not see the mirror, the block that clips everything.
template <class T>
MirrorUniforms uniform_block(const Result<MirrorView<T>>& view, const detail::Given<Vec3<T>>& origin = {0, 0, 0}) {
    return view ? uniform_block(*view, origin) : MirrorUniforms{};
}

#ifdef MIRRORCAM_SEPARATE_COMPILATION
extern template MirrorUniforms uniform_block<float>(const MirrorView<float>&, const Vec3<float>&);
extern template MirrorUniforms uniform_block<double>(const MirrorView<double>&, const Vec3<double>&);
#endif

} // namespace MIRRORCAM_NAMESPACE
