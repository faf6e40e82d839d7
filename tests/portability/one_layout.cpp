// Built twice: with GLM's packed types, and with its aligned ones. The build says which function REPORT is.
#include "layout_report.hpp"

#include <mirrorcam/mirrorcam.hpp>

#include <typeinfo>

namespace mc = mirrorcam;

LayoutReport REPORT() {
    const mc::Frame<float> pose = *mc::look_at(glm::vec3(0, 0, 2), {0, 0, 0});
    const glm::mat4 projection = *mc::perspective_from_extents(mc::Extents<float>{}, 1, 101);
    const mc::Camera<float> camera{mc::world_matrix(pose), projection, {1022, 1022}};
    const mc::MirrorView<float> view = *mc::mirror_view(camera, mc::Mirror<float>::rectangle(glm::mat4(1), {2, 2}));
    return {sizeof(pose), typeid(pose).name(), view.world[3].z, view.viewport.width};
}
