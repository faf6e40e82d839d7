// Which of a mesh's flat faces are mirrors. The edge of a slab and a facet of a tap are panes too, but not worth a
// pass.
#pragma once

#include "file.hpp"

#include <mirrorcam/mirrorcam.hpp>

namespace demo::gltf {

namespace mc = mirrorcam;

struct GlassPane {
    mc::Pane<float> pane;
    bool is_on_solid; ///< Its piece of the mesh is closed, so nobody sees it from behind.
};

enum class Fittings : std::uint8_t { leave, take };

/// The panes of `part` that have 1/32 or more of the area of their connected piece of the mesh. A fitting is such a
/// pane that is narrow, small, or a small face of something thick, as on a tap.
std::vector<GlassPane> glass_among(const std::vector<mc::Pane<float>>& panes, const Part& part, Fittings fittings);

} // namespace demo::gltf
