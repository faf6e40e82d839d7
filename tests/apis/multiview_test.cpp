// Both eyes in one draw, by Vulkan's multiview.
#include "job.hpp"
#include "renderer/recorder.hpp"

namespace render {
namespace {

using Layout = vk::ImageLayout;
using Usage = vk::BufferUsageFlagBits;

/// Replays the jobs of two eyes, which differ only in their blocks. Each target has a slice for each eye.
class Multiview {
public:
    Multiview(const demo::Device& device, const std::array<Job, 2>& eyes)
        : device_(device), job_(eyes[0]), blocks_(device.buffer(interleaved(eyes), Usage::eUniformBuffer)),
          corners_(device.buffer(vertices_of(job_), Usage::eVertexBuffer)) {}

    std::array<demo::Picture, 2> draw() {
        const glm::uvec2 size(job_.header.picture_size);
        std::array pictures{demo::Picture(size), demo::Picture(size)};
        const demo::Buffer pixels = device_.buffer(demo::Picture(size * glm::uvec2(1, 2)).pixels, Usage::eTransferDst);
        device_.run([&](const demo::Commands& commands) {
            commands.bindVertexBuffers(0, {*corners_.buffer, *identity_.buffer}, {0, 0});
            for (std::uint32_t index = 0; index < job_.steps.size(); ++index) draw_step(commands, index);
            demo::Image& picture = targets_[picture_target];
            picture.become(commands, Layout::eTransferSrcOptimal);
            const vk::ImageSubresourceLayers slices(vk::ImageAspectFlagBits::eColor, 0, 0, 2);
            commands.copyImageToBuffer(*picture.image, picture.layout, *pixels.buffer,
                                       vk::BufferImageCopy(0, 0, 0, slices, {}, {size.x, size.y, 1}));
        });
        const auto both = pixels.read<std::uint32_t>();
        const auto middle = both.begin() + static_cast<std::ptrdiff_t>(both.size() / 2);
        pictures[0].pixels.assign(both.begin(), middle);
        pictures[1].pixels.assign(middle, both.end());
        return pictures;
    }

private:
    static constexpr std::uint32_t both_eyes = 0b11;
    static constexpr auto color_format = vk::Format::eR8G8B8A8Unorm;
    static constexpr std::array<vk::DescriptorSetLayoutBinding, 2> bindings{
        {{0, vk::DescriptorType::eUniformBufferDynamic, 1, demo::both_stages},
         {1, vk::DescriptorType::eCombinedImageSampler, 1, demo::both_stages}}};
    static constexpr std::array<vk::DescriptorPoolSize, 2> room{
        {{bindings[0].descriptorType, 2}, {bindings[1].descriptorType, 2}}};

    static std::vector<Step> interleaved(const std::array<Job, 2>& eyes) {
        std::vector<Step> steps;
        for (std::size_t index = 0; index < eyes[0].steps.size(); ++index)
            for (const Job& eye : eyes) steps.push_back(eye.steps.at(index));
        return steps;
    }

    static std::vector<demo::Vertex> vertices_of(const Job& job) {
        std::vector<demo::Vertex> vertices;
        vertices.reserve(job.corners.size());
        for (const glm::vec4& corner : job.corners) vertices.push_back({corner, {0, 0, 1}});
        return vertices;
    }

    [[nodiscard]] demo::Image slices(vk::Format format) const {
        const glm::uvec2 size(job_.header.target_size);
        return device_.image(format, {size.x, size.y}, vk::SampleCountFlagBits::e1, 2);
    }

    [[nodiscard]] vk::raii::DescriptorSet set_for(const demo::Image& layer) const {
        vk::raii::DescriptorSet set = std::move(device_->allocateDescriptorSets({*pool_, *set_layout_}).front());
        const vk::DescriptorBufferInfo steps(*blocks_.buffer, 0, 2 * sizeof(Step));
        const vk::DescriptorImageInfo atlas(*sampler_, *layer.view, Layout::eShaderReadOnlyOptimal);
        device_->updateDescriptorSets({{*set, 0, 0, 1, bindings[0].descriptorType, nullptr, &steps},
                                       {*set, 1, 0, 1, bindings[1].descriptorType, &atlas}},
                                      {});
        return set;
    }

    void draw_step(const demo::Commands& commands, std::uint32_t index) {
        const Step& step = job_.steps[index];
        const std::size_t sampled = step.target == 0 ? 1 : 0;
        demo::Image& target = targets_.at(static_cast<std::size_t>(step.target));
        targets_.at(sampled).become(commands, Layout::eShaderReadOnlyOptimal);
        target.become(commands, Layout::eColorAttachmentOptimal);
        depth_.become(commands, Layout::eDepthStencilAttachmentOptimal);
        const vk::RenderingAttachmentInfo color(*target.view, target.layout);
        const vk::RenderingAttachmentInfo depth(*depth_.view, depth_.layout);
        commands.beginRendering({{}, demo::rect_of(step.viewport), 1, both_eyes, color, &depth});
        commands.bindPipeline(vk::PipelineBindPoint::eGraphics, *pipeline_);
        commands.setViewport(0, demo::viewport_of(step.viewport, mc::FirstRow::ndc_top));
        commands.setScissor(0, demo::rect_of(step.viewport));
        commands.setFrontFace(vk::FrontFace::eCounterClockwise);
        commands.setDepthCompareOp(step.drawing == Drawing::wipe ? vk::CompareOp::eAlways : vk::CompareOp::eLess);
        const auto offset = static_cast<std::uint32_t>(sizeof(Step) * 2 * index);
        commands.bindDescriptorSets(vk::PipelineBindPoint::eGraphics, *layout_, 0, *sets_.at(sampled), offset);
        commands.draw(static_cast<std::uint32_t>(step.count), 1, static_cast<std::uint32_t>(step.first), 0);
        commands.endRendering();
    }

    const demo::Device& device_;
    const Job& job_;
    demo::Buffer blocks_;
    demo::Buffer corners_;
    demo::Buffer identity_ = device_.buffer(std::vector{demo::Instance{glm::mat4(1), {}}}, Usage::eVertexBuffer);
    std::array<demo::Image, 3> targets_{slices(color_format), slices(color_format), slices(color_format)};
    demo::Image depth_ = slices(vk::Format::eD32Sfloat);
    vk::raii::Sampler sampler_ = device_->createSampler({});
    vk::raii::DescriptorSetLayout set_layout_ = device_->createDescriptorSetLayout({{}, bindings});
    vk::raii::PipelineLayout layout_ = device_->createPipelineLayout({{}, *set_layout_});
    vk::raii::DescriptorPool pool_ =
        device_->createDescriptorPool({vk::DescriptorPoolCreateFlagBits::eFreeDescriptorSet, 2, room});
    std::array<vk::raii::DescriptorSet, 2> sets_{set_for(targets_[0]), set_for(targets_[1])};
    vk::raii::Pipeline pipeline_ = demo::make_pipeline(
        device_, *layout_, {color_format, vk::Format::eD32Sfloat, vk::SampleCountFlagBits::e1, both_eyes},
        {"multiview.vert", "multiview.frag", demo::Reads::positions, demo::Writes::both});
};

} // namespace

TEST_CASE("Vulkan's multiview draws the ray tracer's picture for both eyes, even where only one sees a mirror") {
    Validation validation;
    const demo::Device device(&validation.messages);
    const demo::Scene scene = blocks();
    const TracedScene tracer(scene, Naming::last_surface);
    int for_one_eye = 0;
    for (const Pose& pose : block_poses) {
        const auto eye = [&](const std::string& name, float side) {
            const glm::mat4 world = world_of(pose) * demo::pose({0.032F * side, 0, 0}, -15 * side);
            return make_shot("multiview_" + pose.name + name, world, vulkan_cameras[1], {320, 240});
        };
        const std::array shots{eye("-left", -1), eye("-right", 1)};
        const auto frames = demo::Mirrors(scene, {}).frames(std::array{shots[0].camera, shots[1].camera},
                                                            ample_budget(shots[0].eye.size, 3));
        for (const demo::Frame& frame : frames)
            for (const demo::Pass& pass : frame.mirror_passes) for_one_eye += pass.fade.weight == 0 ? 1 : 0;

        const std::array jobs{Job(scene, frames[0]), Job(scene, frames[1])};
        const std::array pictures = Multiview(device, jobs).draw();
        for (const std::size_t side : {0U, 1U}) {
            const Reference reference(tracer, shots.at(side).eye, 3);
            CHECK(reference.pixels_after(1) > 5000);
            check_matches(reference, pictures.at(side), shots.at(side).name, everywhere(swiftshader_bound));
        }
    }
    CHECK(for_one_eye > 0);
}

} // namespace render
