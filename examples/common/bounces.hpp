// A frame's mirror passes as instanced draws: for each bounce, one draw for each mesh, whatever the number of mirrors.
#pragma once

#include "frame.hpp"
#include "scene/batch.hpp"

#include <algorithm>
#include <map>

namespace demo {

/// One object in one pass.
struct PassInstance {
    Instance instance;
    std::uint32_t pass;
    std::uint32_t object;    ///< Its index in the Batch.
    glm::uvec2 glass_passes; ///< As in GlassDraw.
};

/// A triangle over one pass's viewport, for its sky or for a line of its mask.
struct FillInstance {
    glm::vec4 line_and_depth;
    std::uint32_t pass;
};

struct InstanceRange {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
};

struct MeshDraw {
    IndexRange mesh;
    InstanceRange instances;
};

/// One render pass.
struct Bounce {
    int bounces;
    std::size_t layer;
    std::vector<mc::PixelRect> scissors; ///< The rest of the layer may hold kept pictures, so only these are cleared.
    mc::PixelRect area;                  ///< Round them all.
    InstanceRange masks;
    InstanceRange skies;
    std::vector<MeshDraw> objects;
    std::vector<MeshDraw> glass;
};

inline mc::PixelRect united(const mc::PixelRect& a, const mc::PixelRect& b) {
    const int x = std::min(a.x, b.x);
    const int y = std::min(a.y, b.y);
    return {x, y, std::max(a.x + a.width, b.x + b.width) - x, std::max(a.y + a.height, b.y + b.height) - y};
}

class Bounces {
public:
    std::vector<Bounce> in_order; ///< Deepest first.
    std::vector<PassInstance> instances;
    std::vector<FillInstance> fills;

    Bounces(const Frame& frame, const Batch& batch) {
        // A plan's passes come deepest first, so those of one bounce are neighbours.
        std::vector<std::uint32_t> passes;
        for (std::uint32_t index = 0; index < frame.mirror_passes.size(); ++index) {
            const Pass& pass = frame.mirror_passes[index];
            if (!passes.empty() && frame.mirror_passes[passes.front()].bounces != pass.bounces)
                add(frame, batch, passes);
            if (pass.draws_to_atlas()) passes.push_back(index);
        }
        if (!passes.empty()) add(frame, batch, passes);
    }

private:
    using ByMesh = std::map<std::uint32_t, std::vector<PassInstance>>; ///< By the mesh's first index.

    /// Makes a Bounce of the passes, and empties their list.
    void add(const Frame& frame, const Batch& batch, std::vector<std::uint32_t>& passes) {
        const Pass& first = frame.mirror_passes[passes.front()];
        Bounce bounce{first.bounces, first.layer, {}, first.scissor, {}, {}, {}, {}};
        const auto place = [&](ByMesh& meshes, std::uint32_t pass, std::size_t object, glm::uvec2 glass_passes) {
            if (batch.ranges[object].count == 0) return;
            meshes[batch.ranges[object].first].push_back(
                {batch.instances[object], pass, static_cast<std::uint32_t>(object), glass_passes});
        };
        ByMesh objects;
        ByMesh glass;
        std::vector<FillInstance> masks;
        std::vector<FillInstance> skies;
        for (const std::uint32_t index : passes) {
            const Pass& pass = frame.mirror_passes[index];
            bounce.scissors.push_back(pass.scissor);
            bounce.area = united(bounce.area, pass.scissor);
            for (const glm::vec3& line : pass.mask) masks.push_back({{line, frame.clip.reversed_z ? 1 : 0}, index});
            skies.push_back({glm::vec4(0), index});
            for (const std::size_t object : pass.objects) place(objects, index, object, {0, 0});
            for (const GlassDraw& own : pass.glass) place(glass, index, batch.first_mirror + own.mirror, own.passes);
        }
        bounce.masks = append(fills, masks);
        bounce.skies = append(fills, skies);
        bounce.objects = draws_of(objects, batch);
        bounce.glass = draws_of(glass, batch);
        in_order.push_back(std::move(bounce));
        passes.clear();
    }

    std::vector<MeshDraw> draws_of(const ByMesh& meshes, const Batch& batch) {
        std::vector<MeshDraw> draws;
        draws.reserve(meshes.size());
        for (const auto& [first_index, own] : meshes)
            draws.push_back({batch.ranges[own.front().object], append(instances, own)});
        return draws;
    }

    template <class Item>
    static InstanceRange append(std::vector<Item>& all, const std::vector<Item>& more) {
        const InstanceRange range{static_cast<std::uint32_t>(all.size()), static_cast<std::uint32_t>(more.size())};
        all.insert(all.end(), more.begin(), more.end());
        return range;
    }
};

/// The array of blocks, with the uniforms that the same passes would have one by one.
inline std::vector<mc::MirrorAtlasUniforms> atlas_blocks_of(const Frame& frame) {
    std::vector<mc::MirrorAtlasUniforms> blocks(mc::max_plan_passes);
    for (std::size_t index = 0; index < frame.mirror_passes.size() && frame.drawing == Drawing::by_bounce; ++index) {
        const Pass& pass = frame.mirror_passes[index];
        blocks[index] = pass.in_atlas;
        blocks[index].mirror = pass.drawn_uniforms();
    }
    return blocks;
}

} // namespace demo
