#pragma once

#include "../../plan/paths.hpp"
#include "planner_memory.hpp"
#include "to_c.hpp"

// Hands paths and rays to the caller, as arrays of legs.
namespace {

/// Returns how many legs it wrote.
inline std::uint32_t put_legs(const mc::RayPath<Real>& path, MirrorcamLeg* legs) {
    for (std::size_t i = 0; i < path.size(); ++i) {
        put(path[i].ray.origin, legs[i].origin);
        put(path[i].ray.direction, legs[i].direction);
        legs[i].length = path[i].length;
        legs[i].mirror = to_c(path[i].mirror);
        legs[i].occluder = to_c(path[i].occluder);
    }
    return static_cast<std::uint32_t>(path.size());
}

struct CVisitor {
    MirrorcamPathVisitor visit;
    void* user;

    bool operator()(const mc::RayPath<Real>& path) const {
        std::array<MirrorcamLeg, mc::RayPath<Real>::capacity> legs;
        return visit(legs.data(), put_legs(path, legs.data()), user) != 0;
    }
};

/// Calls `use(mirrors, occluders)` with those of `scene` or, if that is null, of the planner's last scene.
template <class Use>
MirrorcamOutcome with_scene(MirrorcamPlanner* planner, const MirrorcamScene* scene, Use use) {
    return with_planner(planner, [&](const PlannerHeader& header, auto& state) -> MirrorcamOutcome {
        const MirrorcamOutcome fault = scene != nullptr ? load_scene(scene, header, state) : MIRRORCAM_OK;
        if (fault != MIRRORCAM_OK) return fault;
        return state.has_scene ? use(state.mirrors, state.occluders) : MIRRORCAM_NOT_COMPUTED;
    });
}

} // namespace
