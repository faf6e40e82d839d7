#include <mirrorcam/mirrorcam.hpp>

#include <vector>

namespace mc = mirrorcam;

const mc::Result<mc::FramePlan<float>>& planned(mc::Planner<float>& planner, const mc::Camera<float>& camera,
                                                const std::vector<mc::Mirror<float>>& mirrors) {
    return planner.plan(camera, mirrors);
}
