#pragma once

#include "poses.hpp"
#include "support/buildings.hpp"

namespace bench {

/// 200 seeded cameras in a building. `Camera` is either release's.
template <class Camera>
std::vector<Camera> visits_to(const support::Building& building) {
    support::Random random(1);
    std::vector<Camera> cameras(200);
    for (Camera& camera : cameras) camera = {building.any_head(random), projection(), screen};
    return cameras;
}

} // namespace bench
