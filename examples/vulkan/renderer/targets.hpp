// Vulkan set-up: the images that a frame draws into, its uniforms, and the descriptor sets that read them.
#pragma once

#include "recorder.hpp"

namespace demo {

using Layout = vk::ImageLayout;
using Descriptor = vk::DescriptorType;
using Usage = vk::BufferUsageFlagBits;

/// See pass.glsl, lighting.glsl and torch.glsl.
inline constexpr std::array<vk::DescriptorSetLayoutBinding, 10> bindings{
    {{0, Descriptor::eUniformBufferDynamic, 1, both_stages},
     {1, Descriptor::eUniformBufferDynamic, 1, both_stages},
     {2, Descriptor::eCombinedImageSampler, 1, both_stages},
     {3, Descriptor::eUniformBuffer, 1, both_stages},
     {4, Descriptor::eCombinedImageSampler, 1, both_stages},
     {5, Descriptor::eUniformBufferDynamic, 1, both_stages},
     {6, Descriptor::eCombinedImageSampler, 1, both_stages},
     {7, Descriptor::eUniformBuffer, 1, both_stages},
     {8, Descriptor::eUniformBuffer, 1, both_stages},
     {9, Descriptor::eCombinedImageSampler, 1, both_stages}}};

struct Attachments {
    Image color;
    Image depth;
};

/// One eye's layers. They outlast a frame, since they may hold kept pictures.
struct Atlas {
    std::vector<glm::uvec2> sizes;
    std::vector<Attachments> layers;
};

/// What one frame draws into and reads from. An engine would keep these from frame to frame too.
struct Targets {
    Buffer uniforms;
    Buffer atlas_blocks;
    Buffer torch;
    Buffer caps;
    Attachments main;
    std::optional<Image> resolved; ///< If the main target is multisampled.
    std::vector<Attachments>& layers;
    vk::raii::DescriptorPool pool;
    std::vector<vk::raii::DescriptorSet> sets;
};

/// A buffer may not be empty.
template <class Item>
std::vector<Item> padded(std::vector<Item> items) {
    items.emplace_back();
    return items;
}

class TargetMaker {
public:
    /// `main` is the main target's formats, and `filter` is for the atlas. The handles must outlive it.
    TargetMaker(const Device& device, const Formats& main, vk::Filter filter, vk::Buffer lighting,
                vk::ImageView shadow_map, vk::ImageView torch_maps)
        : device_(device), main_(main), filter_(filter), lighting_(lighting), shadow_map_(shadow_map),
          torch_maps_(torch_maps) {}

    [[nodiscard]] const vk::DescriptorSetLayout& set_layout() const { return *set_layout_; }

    [[nodiscard]] Targets targets_for(const Frame& frame, vk::Extent2D size) {
        std::vector<Vertex> caps;
        for (const Cap& cap : frame.main_pass.caps) caps.insert(caps.end(), cap.triangles.begin(), cap.triangles.end());

        Atlas& atlas = atlases_.at(frame.eye);
        if (atlas.sizes != frame.layers) atlas = {frame.layers, {}};
        while (atlas.layers.size() < frame.layers.size()) {
            const vk::Extent2D extent(frame.layers[atlas.layers.size()].x, frame.layers[atlas.layers.size()].y);
            atlas.layers.push_back({device_.image(main_.color, extent), device_.image(vk::Format::eD32Sfloat, extent)});
        }

        const auto count = static_cast<std::uint32_t>(frame.layers.size());
        const std::array<vk::DescriptorPoolSize, 3> room{{{Descriptor::eUniformBufferDynamic, 3 * count},
                                                          {Descriptor::eCombinedImageSampler, 4 * count},
                                                          {Descriptor::eUniformBuffer, 3 * count}}};
        Targets targets{
            device_.buffer(uniforms_of(frame), Usage::eUniformBuffer),
            device_.buffer(atlas_blocks_of(frame), Usage::eUniformBuffer),
            device_.buffer(std::vector{frame.torch.uniforms}, Usage::eUniformBuffer),
            device_.buffer(padded(caps), Usage::eVertexBuffer),
            {device_.image(main_.color, size, main_.samples), device_.image(main_.depth, size, main_.samples)},
            main_.samples == vk::SampleCountFlagBits::e1 ? std::nullopt
                                                         : std::optional(device_.image(main_.color, size)),
            atlas.layers,
            device_->createDescriptorPool({vk::DescriptorPoolCreateFlagBits::eFreeDescriptorSet, count, room}),
            {}};
        for (const Attachments& layer : atlas.layers) targets.sets.push_back(make_set(targets, layer));
        return targets;
    }

private:
    [[nodiscard]] vk::raii::DescriptorSet make_set(const Targets& targets, const Attachments& layer) const {
        vk::raii::DescriptorSet set = std::move(device_->allocateDescriptorSets({*targets.pool, *set_layout_}).front());
        const vk::DescriptorBufferInfo pass(*targets.uniforms.buffer, 0, sizeof(PassUniforms));
        const vk::DescriptorImageInfo atlas(*atlas_sampler_, *layer.color.view, Layout::eShaderReadOnlyOptimal);
        const vk::DescriptorImageInfo depths(*depth_sampler_, *layer.depth.view, Layout::eShaderReadOnlyOptimal);
        const vk::DescriptorBufferInfo blocks(*targets.atlas_blocks.buffer, 0, VK_WHOLE_SIZE);
        const vk::DescriptorBufferInfo lighting(lighting_, 0, VK_WHOLE_SIZE);
        const vk::DescriptorImageInfo shadows(*shadow_sampler_, shadow_map_, Layout::eShaderReadOnlyOptimal);
        const vk::DescriptorBufferInfo torch(*targets.torch.buffer, 0, VK_WHOLE_SIZE);
        const vk::DescriptorImageInfo torch_maps(*shadow_sampler_, torch_maps_, Layout::eShaderReadOnlyOptimal);
        device_->updateDescriptorSets({{*set, 0, 0, 1, bindings[0].descriptorType, nullptr, &pass},
                                       {*set, 1, 0, 1, bindings[1].descriptorType, nullptr, &pass},
                                       {*set, 2, 0, 1, bindings[2].descriptorType, &atlas},
                                       {*set, 3, 0, 1, bindings[3].descriptorType, nullptr, &lighting},
                                       {*set, 4, 0, 1, bindings[4].descriptorType, &shadows},
                                       {*set, 5, 0, 1, bindings[5].descriptorType, nullptr, &pass},
                                       {*set, 6, 0, 1, bindings[6].descriptorType, &depths},
                                       {*set, 7, 0, 1, bindings[7].descriptorType, nullptr, &blocks},
                                       {*set, 8, 0, 1, bindings[8].descriptorType, nullptr, &torch},
                                       {*set, 9, 0, 1, bindings[9].descriptorType, &torch_maps}},
                                      {});
        return set;
    }

    const Device& device_;
    Formats main_;
    vk::Filter filter_;
    vk::Buffer lighting_;
    vk::ImageView shadow_map_;
    vk::ImageView torch_maps_;
    vk::raii::Sampler atlas_sampler_ = device_->createSampler({{}, filter_, filter_});
    vk::raii::Sampler depth_sampler_ = device_->createSampler({});
    vk::raii::Sampler shadow_sampler_ =
        device_->createSampler(vk::SamplerCreateInfo({}, filter_, filter_)
                                   .setAddressModeU(vk::SamplerAddressMode::eClampToEdge)
                                   .setAddressModeV(vk::SamplerAddressMode::eClampToEdge)
                                   .setCompareEnable(VK_TRUE)
                                   .setCompareOp(vk::CompareOp::eLessOrEqual));

    vk::raii::DescriptorSetLayout set_layout_ = device_->createDescriptorSetLayout({{}, bindings});
    std::array<Atlas, 2> atlases_;
};

} // namespace demo
