// Vulkan set-up: graphics pipelines. The main pass and every mirror pass draw with the same shaders and state.
#pragma once

#include "bounces.hpp"
#include "device.hpp"

#include <array>
#include <cstddef>

namespace demo {

/// How many of `vertex_attributes` a vertex shader reads.
enum class Reads : std::uint32_t { nothing = 0, positions = 5, everything = 9 };

enum class Writes : std::uint8_t { color, depth, both, blend_and_depth };

/// What a pipeline draws into.
struct Formats {
    vk::Format color = vk::Format::eUndefined;
    vk::Format depth = vk::Format::eD32Sfloat;
    vk::SampleCountFlagBits samples = vk::SampleCountFlagBits::e1;
    std::uint32_t view_mask = 0; ///< For multiview.
};

/// The specialisation constants of lighting.glsl. A scene's shaders leave out what it does not have.
struct Features {
    vk::Bool32 torch = VK_FALSE;
    vk::Bool32 water = VK_FALSE;
};

inline Features features_of(const Scene& scene) {
    const auto has_waves = [](const Glass& glass) { return glass.surface.material.ripple > 0; };
    const bool has_water =
        scene.lighting.water.w > 0 || std::any_of(scene.mirrors.begin(), scene.mirrors.end(), has_waves);
    return {scene.torch ? VK_TRUE : VK_FALSE, has_water ? VK_TRUE : VK_FALSE};
}

struct PipelineSpec {
    std::string vertex_shader;
    std::string fragment_shader;
    Reads reads;
    Writes writes;
    Drawing drawing = Drawing::by_pass; ///< By bounce, it takes the shaders that were compiled with BY_BOUNCE.
    Features features = {};
};

inline constexpr std::array<vk::VertexInputBindingDescription, 2> vertex_bindings{
    {{0, sizeof(Vertex), vk::VertexInputRate::eVertex}, {1, sizeof(Instance), vk::VertexInputRate::eInstance}}};

inline constexpr auto four_floats = vk::Format::eR32G32B32A32Sfloat;
inline constexpr std::array<vk::VertexInputAttributeDescription, 9> vertex_attributes{
    {{0, 0, four_floats, offsetof(Vertex, position)},
     {2, 1, four_floats, offsetof(Instance, world)},
     {3, 1, four_floats, offsetof(Instance, world) + 16},
     {4, 1, four_floats, offsetof(Instance, world) + 32},
     {5, 1, four_floats, offsetof(Instance, world) + 48},
     {1, 0, vk::Format::eR32G32B32Sfloat, offsetof(Vertex, normal)},
     {6, 1, four_floats, offsetof(Instance, material)},
     {7, 1, four_floats, offsetof(Instance, material) + 16},
     {8, 1, vk::Format::eR32Sfloat, offsetof(Instance, material) + 32}}};

struct VertexInput {
    std::vector<vk::VertexInputBindingDescription> bindings;
    std::vector<vk::VertexInputAttributeDescription> attributes;
};

inline VertexInput vertex_input(const PipelineSpec& spec) {
    const bool solid = spec.reads != Reads::nothing;
    VertexInput input{{vertex_bindings.begin(), vertex_bindings.begin() + (solid ? 2 : 0)},
                      {vertex_attributes.begin(), vertex_attributes.begin() + static_cast<int>(spec.reads)}};
    if (spec.drawing == Drawing::by_pass) return input;
    constexpr auto integer = vk::Format::eR32Uint;
    if (solid) {
        input.bindings[1].stride = sizeof(PassInstance);
        input.attributes.insert(input.attributes.end(),
                                {{9, 1, integer, offsetof(PassInstance, pass)},
                                 {10, 1, integer, offsetof(PassInstance, object)},
                                 {11, 1, vk::Format::eR32G32Uint, offsetof(PassInstance, glass_passes)}});
        return input;
    }
    input.bindings.emplace_back(1, sizeof(FillInstance), vk::VertexInputRate::eInstance);
    input.attributes.emplace_back(9, 1, integer, offsetof(FillInstance, pass));
    // The sky, which writes no depth, has no line.
    if (spec.writes != Writes::color)
        input.attributes.emplace_back(10, 1, four_floats, offsetof(FillInstance, line_and_depth));
    return input;
}

inline vk::PipelineColorBlendAttachmentState blending(Writes writes) {
    using Channel = vk::ColorComponentFlagBits;
    using Factor = vk::BlendFactor;
    const auto all = Channel::eR | Channel::eG | Channel::eB | Channel::eA;
    return vk::PipelineColorBlendAttachmentState(writes == Writes::blend_and_depth ? VK_TRUE : VK_FALSE)
        .setSrcColorBlendFactor(Factor::eSrcAlpha)
        .setDstColorBlendFactor(Factor::eOneMinusSrcAlpha)
        .setDstAlphaBlendFactor(Factor::eOne)
        .setColorWriteMask(writes == Writes::depth ? vk::ColorComponentFlags() : all);
}

inline vk::raii::Pipeline make_pipeline(const Device& device, vk::PipelineLayout layout, const Formats& formats,
                                        const PipelineSpec& spec) {
    const bool shaded = formats.color != vk::Format::eUndefined; // A shadow map is not.
    const bool solid = spec.reads != Reads::nothing;
    const bool stencilled = formats.depth == depth_and_stencil;

    const std::string variant = spec.drawing == Drawing::by_bounce ? "bounce." : "";
    const auto vertex = device.shader(variant + spec.vertex_shader);
    const auto fragment = device.shader(variant + spec.fragment_shader);
    const std::array<vk::SpecializationMapEntry, 2> constants{
        {{0, offsetof(Features, torch), sizeof(vk::Bool32)}, {1, offsetof(Features, water), sizeof(vk::Bool32)}}};
    const vk::SpecializationInfo features(2, constants.data(), sizeof(Features), &spec.features);
    const std::array<vk::PipelineShaderStageCreateInfo, 2> stages{
        {{{}, vk::ShaderStageFlagBits::eVertex, *vertex, "main"},
         {{}, vk::ShaderStageFlagBits::eFragment, *fragment, "main", &features}}};

    const VertexInput vertices = vertex_input(spec);
    const vk::PipelineVertexInputStateCreateInfo input({}, vertices.bindings, vertices.attributes);
    const vk::PipelineInputAssemblyStateCreateInfo assembly({}, vk::PrimitiveTopology::eTriangleList);
    const vk::PipelineViewportStateCreateInfo viewport({}, 1, nullptr, 1, nullptr);
    const auto raster = vk::PipelineRasterizationStateCreateInfo()
                            .setCullMode(solid && shaded ? vk::CullModeFlagBits::eBack : vk::CullModeFlagBits::eNone)
                            .setLineWidth(1);
    const vk::PipelineMultisampleStateCreateInfo samples({}, formats.samples);
    const vk::StencilOpState stencil({}, {}, {}, {}, 0xFF, 0xFF);
    const vk::PipelineDepthStencilStateCreateInfo depth({}, VK_TRUE, spec.writes == Writes::color ? VK_FALSE : VK_TRUE,
                                                        {}, VK_FALSE, stencilled ? VK_TRUE : VK_FALSE, stencil,
                                                        stencil);
    const auto attachment = blending(spec.writes);
    const vk::PipelineColorBlendStateCreateInfo blend({}, VK_FALSE, {}, shaded ? 1 : 0, &attachment);
    using State = vk::DynamicState;
    const std::array states{State::eViewport,  State::eScissor,   State::eDepthCompareOp,
                            State::eFrontFace, State::eStencilOp, State::eStencilReference};
    const vk::PipelineDynamicStateCreateInfo dynamic({}, states);
    const vk::PipelineRenderingCreateInfo targets(formats.view_mask, blend.attachmentCount, &formats.color,
                                                  formats.depth, stencilled ? formats.depth : vk::Format::eUndefined);

    vk::GraphicsPipelineCreateInfo info({}, 2, stages.data(), &input, &assembly, nullptr, &viewport, &raster, &samples,
                                        &depth, &blend, &dynamic, layout);
    return device->createGraphicsPipeline(nullptr, info.setPNext(&targets));
}

} // namespace demo
