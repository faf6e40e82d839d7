#pragma once

#include "detail/occluder_mesh/tree_arrays.hpp"
#include "occluder.hpp"

#include <vector>

namespace MIRRORCAM_NAMESPACE {

/// Opaque triangles in local space, prepared once for Occluder::from_mesh. They may be open, overlap and have any
/// shape. A triangle hides only from its front.
template <class T>
class OccluderMesh {
public:
    /// A valid mesh with no triangles.
    OccluderMesh() = default;

    /// From a range of positions, and one of three indices for each triangle. It keeps neither.
    template <class Positions = std::initializer_list<Vec3<T>>, class Indices = std::initializer_list<int>>
    OccluderMesh(const Positions& positions, const Indices& indices, Winding winding = Winding::anticlockwise)
        : outcome_(arrays_.build(positions, indices, winding)) {}

    /// `ok`, `invalid_mesh_indices`, `invalid_mesh_size`, or `invalid_occluder` for a bad position.
    [[nodiscard]] Outcome outcome() const { return outcome_; }

private:
    friend Occluder<T>;

    detail::TreeArrays<T, std::vector> arrays_;
    Outcome outcome_ = Outcome::ok;
};

} // namespace MIRRORCAM_NAMESPACE
