#pragma once

#include "levels.hpp"
#include "support/arena.hpp"

#include <mirrorcam/plan/occluder_mesh.hpp>

namespace bench {

/// Seeded cameras in one of OpenArena's maps.
inline std::vector<mc::Camera<float>> visits_to(const support::Arena& arena, std::size_t count) {
    support::Random random(1);
    std::vector<mc::Camera<float>> cameras(count);
    for (mc::Camera<float>& camera : cameras) camera = {arena.any_head(random), support::Arena::projection(), screen};
    return cameras;
}

} // namespace bench
