// Vulkan set-up: graphics pipelines. The main pass and every mirror pass draw with the same ones.
#pragma once

#include "../scene/batch.hpp"
#include "device.hpp"

#include <array>
#include <cstddef>

namespace demo {

/// How many of `vertex_attributes` a vertex shader reads.
enum class Reads : std::uint32_t { nothing = 0, positions = 5, everything = 8 };

struct PipelineSpec {
    std::string vertex_shader;
    std::string fragment_shader; ///< Empty, to draw depth alone.
    Reads reads;
    vk::Format color_format = vk::Format::eUndefined;
};

inline constexpr std::array<vk::VertexInputBindingDescription, 2> vertex_bindings{
    {{0, sizeof(Vertex), vk::VertexInputRate::eVertex}, {1, sizeof(Instance), vk::VertexInputRate::eInstance}}};

inline constexpr auto four_floats = vk::Format::eR32G32B32A32Sfloat;
inline constexpr std::array<vk::VertexInputAttributeDescription, 8> vertex_attributes{
    {{0, 0, four_floats, offsetof(Vertex, position)},
     {2, 1, four_floats, offsetof(Instance, world)},
     {3, 1, four_floats, offsetof(Instance, world) + 16},
     {4, 1, four_floats, offsetof(Instance, world) + 32},
     {5, 1, four_floats, offsetof(Instance, world) + 48},
     {1, 0, vk::Format::eR32G32B32Sfloat, offsetof(Vertex, normal)},
     {6, 1, four_floats, offsetof(Instance, material)},
     {7, 1, four_floats, offsetof(Instance, material) + 16}}};

inline vk::raii::Pipeline make_pipeline(const Device& device, vk::PipelineLayout layout, const PipelineSpec& spec) {
    const bool shaded = !spec.fragment_shader.empty();
    const bool solid = spec.reads != Reads::nothing;

    const auto vertex = device.shader(spec.vertex_shader);
    const auto fragment = shaded ? device.shader(spec.fragment_shader) : nullptr;
    const std::array<vk::PipelineShaderStageCreateInfo, 2> stages{
        {{{}, vk::ShaderStageFlagBits::eVertex, *vertex, "main"},
         {{}, vk::ShaderStageFlagBits::eFragment, *fragment, "main"}}};

    const vk::PipelineVertexInputStateCreateInfo input(
        {}, solid ? 2 : 0, vertex_bindings.data(), static_cast<std::uint32_t>(spec.reads), vertex_attributes.data());
    const vk::PipelineInputAssemblyStateCreateInfo assembly({}, vk::PrimitiveTopology::eTriangleList);
    const vk::PipelineViewportStateCreateInfo viewport({}, 1, nullptr, 1, nullptr);
    // A mirror view keeps the winding, so no pass needs another front face.
    const auto raster = vk::PipelineRasterizationStateCreateInfo()
                            .setCullMode(solid && shaded ? vk::CullModeFlagBits::eBack : vk::CullModeFlagBits::eNone)
                            .setFrontFace(vk::FrontFace::eCounterClockwise)
                            .setLineWidth(1);
    const vk::PipelineMultisampleStateCreateInfo samples;
    // Only the sky, which is shaded but not solid, leaves the depth as it is.
    const vk::PipelineDepthStencilStateCreateInfo depth({}, VK_TRUE, solid || !shaded ? VK_TRUE : VK_FALSE);
    using Channel = vk::ColorComponentFlagBits;
    const vk::ColorComponentFlags written =
        shaded ? Channel::eR | Channel::eG | Channel::eB | Channel::eA : vk::ColorComponentFlags();
    const auto opaque = vk::PipelineColorBlendAttachmentState().setColorWriteMask(written);
    const vk::PipelineColorBlendStateCreateInfo blend({}, VK_FALSE, {},
                                                      spec.color_format == vk::Format::eUndefined ? 0 : 1, &opaque);
    const std::array states{vk::DynamicState::eViewport, vk::DynamicState::eScissor, vk::DynamicState::eDepthCompareOp};
    const vk::PipelineDynamicStateCreateInfo dynamic({}, states);
    const vk::PipelineRenderingCreateInfo targets(0, blend.attachmentCount, &spec.color_format, vk::Format::eD32Sfloat);

    vk::GraphicsPipelineCreateInfo info({}, shaded ? 2 : 1, stages.data(), &input, &assembly, nullptr, &viewport,
                                        &raster, &samples, &depth, &blend, &dynamic, layout);
    return device->createGraphicsPipeline(nullptr, info.setPNext(&targets));
}

} // namespace demo
