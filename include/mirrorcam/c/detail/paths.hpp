#pragma once

#include "../../plan/paths.hpp"
#include "to_c.hpp"

// Hands each path to the caller's function, as an array of legs.
namespace {

struct CVisitor {
    MirrorcamPathVisitor visit;
    void* user;

    bool operator()(const mc::RayPath<Real>& path) const {
        std::array<MirrorcamLeg, mc::RayPath<Real>::capacity> legs;
        for (std::size_t i = 0; i < path.size(); ++i) {
            put(path[i].ray.origin, legs[i].origin);
            put(path[i].ray.direction, legs[i].direction);
            legs[i].length = path[i].length;
            legs[i].mirror = to_c(path[i].mirror);
        }
        return visit(legs.data(), static_cast<std::uint32_t>(path.size()), user) != 0;
    }
};

} // namespace
