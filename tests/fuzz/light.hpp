#pragma once

#include "arguments.hpp"
#include "promises.hpp"

#include <set>

// Bounced lights, and the paths between two points.
namespace fuzz {

template <class T>
void verify_lights(Input& input, const mc::FramePlan<T>& plan, const std::vector<mc::Mirror<T>>& mirrors) {
    std::vector<mc::MirrorLightUniforms> blocks(plan.size());
    const mc::Outcome outcome = mc::light_blocks(plan, mirrors, blocks, any_point<T>(input));
    for (std::size_t index = 0; index < plan.size(); ++index) {
        const mc::MirrorLightUniforms& block = blocks[index];
        verify_all(block.shadow_matrix, block.image_from_world, block.glass_from_world, block.world_from_glass,
                   block.position, block.far_plane, block.uv_bounds, block.rim);
        assert(plan[index].mirrors.size() == 1 && (block.weight > 0) == (outcome == mc::Outcome::ok));
        assert(block.parent == -1 || static_cast<std::size_t>(block.parent) > index);
    }
}

/// No chain of glass is visited twice. Few bounces keep the search short.
template <class T>
void any_paths(Input& input, const std::vector<mc::Mirror<T>>& mirrors, const std::vector<mc::Occluder<T>>& occluders) {
    const int most = mirrors.size() > 8 ? 1 : 4;
    const int bounces = std::min(most, input(static_cast<int>(input.random().index(5))));
    const mc::Vec3<T> from = any_point<T>(input);
    const mc::Vec3<T> to = input.choice(8) == 1 ? from : any_point<T>(input);
    std::set<std::vector<std::size_t>> chains;
    const mc::Outcome outcome =
        mc::for_each_path(from, to, mirrors, occluders, bounces, [&](const mc::RayPath<T>& path) {
            assert(path.size() <= static_cast<std::size_t>(bounces) + 1 && path[0].ray.origin == from);
            std::vector<std::size_t> chain;
            for (const mc::RayLeg<T>& leg : path) {
                verify(leg);
                assert(leg.length >= 0 && leg.mirror.has_value() == (&leg + 1 != path.end()));
                chain.push_back(leg.mirror.value_or(0));
            }
            assert(chains.insert(chain).second);
        });
    assert(outcome == mc::Outcome::ok || (mc::is_invalid(outcome) && chains.empty()));
}

} // namespace fuzz
