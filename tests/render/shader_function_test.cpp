// Runs the functions of mirrorcam.glsl and mirrorcam.hlsl on the device.
#include "drivers.hpp"
#include "mirrors.hpp"
#include "renderer/device.hpp"
#include "shader_cases.hpp"

#include <glm/gtc/constants.hpp>

namespace render {
namespace {

Answer ask(const demo::Device& device, const std::string& shader, const Blocks& given, const Question& question) {
    using Type = vk::DescriptorType;
    constexpr auto stage = vk::ShaderStageFlagBits::eCompute;
    const std::array<vk::DescriptorSetLayoutBinding, 3> bindings{{{0, Type::eUniformBuffer, 1, stage},
                                                                  {1, Type::eStorageBuffer, 1, stage},
                                                                  {2, Type::eStorageBuffer, 1, stage}}};
    const std::array<vk::DescriptorPoolSize, 2> room{{{Type::eUniformBuffer, 1}, {Type::eStorageBuffer, 2}}};
    const auto set_layout = device->createDescriptorSetLayout({{}, bindings});
    const auto layout = device->createPipelineLayout({{}, *set_layout});
    const auto code = device.shader(shader);
    const auto pipeline = device->createComputePipeline(nullptr, {{}, {{}, stage, *code, "main"}, *layout});
    const auto pool = device->createDescriptorPool({vk::DescriptorPoolCreateFlagBits::eFreeDescriptorSet, 1, room});
    const auto sets = device->allocateDescriptorSets({*pool, *set_layout});

    const auto usage = vk::BufferUsageFlagBits::eUniformBuffer | vk::BufferUsageFlagBits::eStorageBuffer;
    const demo::Buffer blocks = device.buffer(std::vector{given}, usage);
    const demo::Buffer probe = device.buffer(std::vector{question}, usage);
    for (const vk::DescriptorSetLayoutBinding& binding : bindings) {
        const vk::DescriptorBufferInfo info(*(binding.binding == 2 ? probe : blocks).buffer, 0, VK_WHOLE_SIZE);
        device->updateDescriptorSets({{*sets[0], binding.binding, 0, 1, binding.descriptorType, nullptr, &info}}, {});
    }
    device.run([&](const vk::raii::CommandBuffer& commands) {
        commands.bindPipeline(vk::PipelineBindPoint::eCompute, *pipeline);
        commands.bindDescriptorSets(vk::PipelineBindPoint::eCompute, *layout, 0, *sets[0], {});
        commands.dispatch(1, 1, 1);
    });
    return probe.read<Answer>().front();
}

/// A 2 x 2 wall mirror at the origin, in a square 90 degree picture of 200 pixels that the pass fills.
mc::MirrorView<float> wall_view(glm::vec3 eye, mc::ClipSpace clip, glm::vec2 jitter = {0, 0}) {
    const mc::Camera<float> camera{mc::world_matrix(demo::expect(mc::look_at(eye, {0, 0, 0}))),
                                   demo::expect(mc::perspective(glm::half_pi<float>(), 1, 0.1F, 100, clip)),
                                   {200, 200},
                                   clip,
                                   {0, 0},
                                   jitter};
    mc::ViewOptions options{mc::Fit::screen};
    options.clip_offset = 0.1F;
    return demo::expect(mc::mirror_view(camera, mc::Mirror<float>::rectangle(glm::mat4(1), {2, 2}), options));
}

} // namespace

TEST_CASE("The GLSL and HLSL functions agree with the C++") {
    Validation validation;
    const demo::Device device = open_or_skip([&] { return demo::Device(&validation.messages); });
    const std::string shader = GENERATE("probe.comp", "probe.comp.hlsl");
    CAPTURE(shader);
    for (const ShaderCase& given : shader_cases())
        check_answer(given, ask(device, shader, given.blocks, given.question));
}

TEST_CASE("The GLSL and HLSL functions give the hand-worked answers on the device") {
    Validation validation;
    const demo::Device device = open_or_skip([&] { return demo::Device(&validation.messages); });
    const std::string shader = GENERATE("probe.comp", "probe.comp.hlsl");
    const mc::ClipSpace clip =
        GENERATE(mc::ClipSpace::vulkan(), mc::ClipSpace::direct3d().reversed(), mc::ClipSpace::opengl());
    CAPTURE(shader, clip.reversed_z, clip.first_row);
    const auto uv_of = [&](float x, float y) {
        return 0.5F + 0.5F * glm::vec2(x, clip.first_row == mc::FirstRow::ndc_top ? -y : y);
    };
    const auto answer = [&](const mc::MirrorView<float>& view, const Question& question) {
        mc::Pass<float> fading;
        fading.views[0] = view;
        fading.weight = 0.25F;
        return ask(device, shader, {mc::uniform_block(view), mc::pass_block(fading)}, question);
    };

    // The reflected eye is at (0, 0, -2), and its right is -X. The point is a wave's crest, 0.3 above the glass.
    const glm::vec4 crest(0.5F, 0.25F, 0.3F, 1);
    const Answer head_on = answer(wall_view({0, 0, 2}, clip), {crest, {4, -2, 0, 0}});
    CHECK(glm::distance(head_on.uv, uv_of(-0.25F, 0.125F)) < 1e-6F);
    CHECK(glm::distance(head_on.rippled_uv - head_on.uv, {0.02F, -0.01F}) < 1e-6F);
    CHECK(head_on.clip_distance == Approx(0.4));
    CHECK(head_on.blend_from_10_to_20 == 12.5F);

    // The glass covers texels 50 to 150. A wild ripple stops within a texel of its edge.
    const Answer wild = answer(wall_view({0, 0, 2}, clip), {crest, {1000, -1000, 0, 0}});
    CHECK(glm::distance(wild.rippled_uv, {0.75F, 0.25F}) < 0.005F);

    // A tilt of 0.05 turns the middle ray by 0.1. After 2 more it is 2 sin 0.1 aside, at a depth of 2 + 2 cos 0.1.
    Question wave;
    wave.normal_and_reach = {std::sin(0.05F), 0, std::cos(0.05F), 2};
    CHECK(glm::distance(answer(wall_view({0, 0, 2}, clip), wave).ripple, {-5.004171F, 0}) < 1e-3F);
    CHECK(ask(device, shader, {}, wave).ripple == glm::vec2(0));

    // History is addressed without the jitter, and by the point itself, which is 2.3 from the reflected eye.
    const mc::MirrorView<float> jittered = wall_view({0, 0, 2}, clip, {0.4F, -0.3F});
    CHECK(glm::distance(answer(jittered, {crest}).previous_uv, uv_of(-0.5F / 2.3F, 0.25F / 2.3F)) < 1e-6F);
    CHECK(answer(jittered, {{0, 0, -3, 1}}).previous_uv.x < 0);

    // At z = 2 the glass shows 2 each way, and the far plane is at z = 98.
    CHECK(answer(jittered, {{1.9F, -1.9F, 2, 1}}).sees == 1);
    CHECK(answer(jittered, {{2.1F, 0, 2, 1}}).sees == 0);
    CHECK(answer(jittered, {{0, 0, 99, 1}}).sees == 0);

    // From (2, 0, 2), the point (-1, 0.5, 1) is 3 * sqrt(2) ahead of the reflected eye, and 0.5 above its axis.
    const mc::MirrorView<float> oblique = wall_view({2, 0, 2}, clip);
    const float depth = stored_depth(oblique, {-1, 0.5F, 1});
    const Answer fog = answer(oblique, {crest, {}, {200.0F * uv_of(0, 0.5F / 4.242641F), depth, 0}});
    CHECK(glm::distance(fog.view_position, {0, 0.5F, -4.242641F}) < 1e-4F);

    // With the eye 2 from the glass and an object b beyond it, the radius is 100 x tan(0.1) x b / (2 + b) texels.
    const mc::MirrorView<float> square = wall_view({0, 0, 2}, clip);
    for (const float beyond : {0.0F, 2.0F, 18.0F}) {
        const float stored = stored_depth(square, {0, 0, beyond});
        const Answer blur = answer(square, {{0, 0, 0, 1}, {0, 0, 0.1F, 0}, {0, 0, stored, 0}});
        CHECK(glm::distance(blur.blur_radius, glm::vec2(10.033467F * beyond / (2 + beyond))) < 1e-3F);
    }
}

} // namespace render
