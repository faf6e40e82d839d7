#pragma once

#include "../mirror/image.hpp"
#include "../plan/frame_plan.hpp"
#include "uniform_block.hpp"

namespace MIRRORCAM_NAMESPACE {

/// The second block of a view, for fades, history and motion: the twin of the struct in the shader files. As
/// constructed, it sees nothing and has no weight.
struct alignas(16) MirrorPassUniforms {
    /// The planes of the view's cull volume, each as its normal and then its offset.
    std::array<MirrorUniforms::Vector, CullVolume<float>::max_planes> planes{MirrorUniforms::Vector(0, 0, 0, -1)};
    std::int32_t plane_count = 1;
    float weight = 0;
    glm::vec<2, float, glm::packed_highp> unused{0, 0};
    MirrorUniforms::Matrix image_from_world{1};
};

static_assert(sizeof(MirrorPassUniforms) == (CullVolume<float>::max_planes + 5) * 16, "the block must have no padding");

/// For a view with no plan, whose weight is 1. World positions in the block are less `origin`, as in uniform_block. A
/// view that was never computed, or that float cannot hold, gives the block that sees nothing.
template <class T>
MirrorPassUniforms pass_block(const MirrorView<T>& view, const detail::Given<Vec3<T>>& origin = {0, 0, 0}) {
    const detail::PassCamera<T>* camera = detail::pass_camera_of(view);
    if (camera == nullptr || !detail::usable(origin)) return {};
    const auto to_image = detail::image_from_moved_world<float>(*camera, origin);
    if (!to_image) return {};
    const CullVolume<T> volume = detail::view_volume(*camera);
    MirrorPassUniforms block{{}, 0, 1, {0, 0}, MirrorUniforms::Matrix(*to_image)};
    for (const Plane<T>& plane : volume.planes()) {
        const Vec4<T> moved(plane.normal, signed_distance(plane, origin));
        if (!detail::fit_in_float(moved)) return {};
        block.planes[static_cast<std::size_t>(block.plane_count++)] = MirrorUniforms::Vector(moved);
    }
    return block;
}

/// For one eye of a pass. An eye that does not see the pass gets the block that sees nothing.
template <class T, std::size_t Eyes>
MirrorPassUniforms pass_block(const Pass<T, Eyes>& pass, std::size_t eye = 0,
                              const detail::Given<Vec3<T>>& origin = {0, 0, 0}) {
    if (eye >= Eyes || !pass.views[eye] || !detail::usable(pass.weight)) return {};
    MirrorPassUniforms block = pass_block(*pass.views[eye], origin);
    block.weight *= pass.weight;
    return block;
}

#ifdef MIRRORCAM_SEPARATE_COMPILATION
extern template MirrorPassUniforms pass_block<float>(const MirrorView<float>&, const Vec3<float>&);
extern template MirrorPassUniforms pass_block<double>(const MirrorView<double>&, const Vec3<double>&);
#endif

} // namespace MIRRORCAM_NAMESPACE
