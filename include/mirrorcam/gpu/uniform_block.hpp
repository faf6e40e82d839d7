#pragma once

#include "../mirror/relative.hpp"

namespace MIRRORCAM_NAMESPACE {

/// One view, for shaders: the twin of the struct in the shader files beside this one. It holds only column-major
/// 4 x 4 matrices and 4-vectors, so every shading language lays it out alike. As constructed, it clips everything.
struct alignas(16) MirrorUniforms {
    // Named outright, since GLM's default types follow the user's macros.
    using Matrix = glm::mat<4, 4, float, glm::packed_highp>;
    using Vector = glm::vec<4, float, glm::packed_highp>;

    Matrix view_projection{Vector(0), Vector(0), Vector(0), Vector(2, 2, 2, 1)};
    Matrix plain_view_projection{Vector(0), Vector(0), Vector(0), Vector(2, 2, 2, 1)};
    Matrix view{1};
    Matrix texture_matrix{Vector(0), Vector(0), Vector(0), Vector(0, 0, 0, 1)};
    /// Last frame's takes a scene point to its history.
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

/// From view space to texels of the target and stored depth.
template <class T>
Mat4<double> texel_from_view(const MirrorView<T>& view) {
    const Mat4<double> projection(view.projection);
    const Vec2<double> half = Vec2<double>(size_of(view.viewport)) / 2.0;
    const Mat4<double> to_texel =
        remapped(projection, half * texel_axes<double>(view.clip), Vec2<double>(corner_of(view.viewport)) + half);
    const double at_zero = stored_from_ndc(0.0, view.clip);
    return with_depth_row(to_texel, row(projection, 2) * (1 - at_zero) + row(projection, 3) * at_zero);
}

} // namespace detail

/// World positions in the block are less `origin`: see relative_to. A view that is damaged, or that float cannot
/// hold, gives the block that clips everything.
template <class T>
MirrorUniforms uniform_block(const MirrorView<T>& view, const detail::Given<Vec3<T>>& origin = {0, 0, 0}) {
    using Matrix = MirrorUniforms::Matrix;
    using Vector = MirrorUniforms::Vector;
    const auto local = relative_to(view, origin);
    if (!local) return {};
    const Mat4<double> to_texel = detail::texel_from_view(view);
    if (std::abs(glm::determinant(to_texel)) <= detail::tiny<double>) return {};
    const Mat4<double> from_texel = glm::inverse(to_texel);
    if (!detail::all_within(from_texel, static_cast<double>(unlimited<float>))) return {};

    const Vec2<float> size(local->target_size);
    const MirrorUniforms block{Matrix(local->projection * local->view),
                               Matrix(local->plain_projection * local->view),
                               Matrix(local->view),
                               Matrix(local->texture_matrix),
                               Matrix(detail::to_texture(*local, detail::steady_projection(*local)) * local->view),
                               Matrix(from_texel),
                               Vector(detail::coefficients(local->clip_plane)),
                               Vector(detail::coefficients(local->glass_plane)),
                               Vector(local->uv_bounds),
                               Vector(1 / size.x, 1 / size.y, size.x, size.y),
                               Vector(local->world[3])};
    const bool finite =
        detail::all_finite(block.view_projection, block.plain_view_projection, block.unjittered_texture_matrix);
    return finite ? block : MirrorUniforms{};
}

/// For an eye that does not see the mirror, the block that clips everything.
template <class T>
MirrorUniforms uniform_block(const Result<MirrorView<T>>& view, const detail::Given<Vec3<T>>& origin = {0, 0, 0}) {
    return view ? uniform_block(*view, origin) : MirrorUniforms{};
}

} // namespace MIRRORCAM_NAMESPACE
