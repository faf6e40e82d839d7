// Which of a mesh's flat faces are mirrors. The edge of a slab and a facet of a tap are panes too, but not worth a
// pass.
#pragma once

#include "file.hpp"

#include <mirrorcam/mirrorcam.hpp>

namespace demo::gltf {

namespace mc = mirrorcam;

/// In metres. A pane's width is its area over its greatest length.
inline constexpr float least_glass_width = 0.05F;

struct GlassPane {
    mc::Pane<float> pane;
    bool is_on_solid; ///< Its piece of the mesh is closed, so nobody sees it from behind.
};

/// The panes of `part` that are wide enough, and have 1/32 or more of the area of their connected piece of the mesh.
std::vector<GlassPane> glass_among(const std::vector<mc::Pane<float>>& panes, const Part& part, float least_width);

} // namespace demo::gltf
