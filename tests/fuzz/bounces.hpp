#pragma once

#include "arguments.hpp"
#include "promises.hpp"

// What is asked of a plan once it is made: its objects' masks, its blocks and its table of glass.
namespace fuzz {

/// Walls only ever take bits away, and only a pass that is drawn has one.
template <class T, std::size_t Eyes>
void cull_anything(Input& input, const mc::Planner<T, Eyes>& planner, const mc::Result<mc::FramePlan<T, Eyes>>& plan,
                   const std::vector<mc::Occluder<T>>& occluders) {
    std::vector<mc::Box<T>> boxes(input.random().index(input.choice(8) == 1 ? 200 : 8));
    for (mc::Box<T>& box : boxes) {
        const mc::Vec3<T> middle = any_point<T>(input);
        box = {middle - input.number<T>(0, 1), middle + input.number<T>(0, 1)};
    }
    std::vector<std::uint32_t> in_volumes(boxes.size());
    std::vector<std::uint32_t> masks(boxes.size());
    const mc::Outcome expected = plan ? mc::Outcome::ok : mc::Outcome::not_computed;
    assert(planner.cull(boxes, {}, in_volumes) == expected && planner.cull(boxes, occluders, masks) == expected);
    std::uint32_t drawn = 0;
    for (int bounces = 1; plan && bounces <= mc::max_plan_passes; ++bounces) drawn |= mc::bounce_mask(*plan, bounces);
    for (std::size_t i = 0; i < boxes.size(); ++i)
        assert((masks[i] & ~in_volumes[i]) == 0 && (in_volumes[i] & ~drawn) == 0);

    static mc::Culler<T, Eyes> culler;
    if (input.choice(4) != 1) return;
    assert(culler.prepare(planner, occluders) == expected && culler.cull(boxes, in_volumes) == expected);
    assert(in_volumes == masks);
    const std::array spheres{any_sphere<T>(input)};
    keep(culler.cull(spheres, masks));
}

template <class T, std::size_t Eyes>
void verify_blocks(const mc::FramePlan<T, Eyes>& plan, std::size_t mirror_count) {
    std::vector<mc::GlassPasses> table(mirror_count);
    assert(mc::glass_table(plan, table) == mc::Outcome::ok);
    for (std::size_t index = 0; index < plan.size(); ++index) {
        const mc::MirrorAtlasUniforms block = mc::atlas_block(plan, index, Eyes - 1);
        verify_all(block.mirror, block.placement, block.scissor, block.weight);
        assert((mc::child_mask(plan, plan[index].parent) & table[plan[index].mirrors[0]].sampled) == 1U << index);
    }
}

} // namespace fuzz
