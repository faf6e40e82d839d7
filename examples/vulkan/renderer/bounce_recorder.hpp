// The commands that draw all the passes of a bounce, inside one render pass.
#pragma once

#include "bounces.hpp"
#include "recorder.hpp"

namespace demo {

/// What the commands of a frame's bounces refer to, beside its Resources.
struct BounceBuffers {
    vk::Buffer instances; ///< Bounces::instances.
    vk::Buffer fills;     ///< Bounces::fills.
};

inline void draw_bounce(const Commands& commands, const Resources& resources, const BounceBuffers& buffers,
                        const Pipelines& pipelines, const Bounce& bounce) {
    const Frame& frame = resources.frame;
    std::vector<vk::ClearRect> areas;
    areas.reserve(bounce.scissors.size());
    for (const mc::PixelRect& scissor : bounce.scissors) areas.emplace_back(rect_of(scissor), 0, 1);
    commands.clearAttachments({{vk::ImageAspectFlagBits::eColor, 0, no_color()},
                               {vk::ImageAspectFlagBits::eDepth, 0, farthest_depth(frame.clip)}},
                              areas);

    // The viewport is the whole layer. The vertex shader moves each instance to its own pass's part.
    const glm::ivec2 size(frame.layers[bounce.layer]);
    commands.setViewport(0, viewport_of({0, 0, size.x, size.y}, frame.clip.first_row));
    commands.setScissor(0, rect_of(bounce.area));
    commands.setFrontFace(vk::FrontFace::eCounterClockwise);
    commands.setDepthCompareOp(nearer(frame.clip));
    // Glass samples the next bounce, which is on the other layer.
    commands.bindDescriptorSets(vk::PipelineBindPoint::eGraphics, resources.layout, 0,
                                *resources.sets[1 - bounce.layer], {0, 0, 0});

    const auto fill = [&](const vk::raii::Pipeline& pipeline, const InstanceRange& instances) {
        if (!*pipeline || instances.count == 0) return;
        commands.bindPipeline(vk::PipelineBindPoint::eGraphics, *pipeline);
        commands.draw(3, instances.count, 0, instances.first);
        resources.count.add(instances.count);
    };
    commands.bindVertexBuffers(1, buffers.fills, {0});
    fill(pipelines.mask, bounce.masks);
    fill(pipelines.sky, bounce.skies);

    const auto draw = [&](const vk::raii::Pipeline& pipeline, const std::vector<MeshDraw>& draws) {
        commands.bindPipeline(vk::PipelineBindPoint::eGraphics, *pipeline);
        for (const auto& [mesh, instances] : draws) {
            commands.drawIndexed(mesh.count, instances.count, mesh.first, 0, instances.first);
            resources.count.add(instances.count);
        }
    };
    commands.bindVertexBuffers(1, buffers.instances, {0});
    draw(pipelines.objects, bounce.objects);
    draw(pipelines.glass, bounce.glass);
}

} // namespace demo
