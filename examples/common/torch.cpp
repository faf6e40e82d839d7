#include "torch.hpp"

#include <glm/gtc/matrix_transform.hpp>

namespace demo {
namespace {

/// A light is given as the camera of its shadow map.
mc::Camera<float> camera_of(const Torch& torch, mc::ClipSpace clip) {
    const auto projection = torch.half_width > 0
                                ? mc::orthographic(torch.half_width, 1, 0.05F, torch.range, clip)
                                : mc::perspective(glm::radians(torch.degrees), 1, 0.05F, torch.range, clip);
    return {torch.world, expect(projection), glm::uvec2(torch_map_size), clip};
}

glm::mat4 uv_from_clip(mc::ClipSpace clip) {
    const float depth = clip.depth == mc::DepthRange::zero_to_one ? 1 : 0.5F;
    return glm::scale(glm::translate(glm::mat4(1), {0.5F, 0.5F, 1 - depth}),
                      {0.5F, clip.first_row == mc::FirstRow::ndc_top ? -0.5F : 0.5F, depth});
}

/// The share of the torch's light that the glass on its way has left.
float share_left(const mc::FramePlan<float>& plan, std::optional<std::size_t> pass, const Scene& scene) {
    float share = 1;
    for (; pass; pass = plan[*pass].parent) {
        const std::size_t mirror = plan[*pass].mirrors[0];
        if (mirror < scene.mirrors.size()) share *= scene.mirrors[mirror].surface.material.reflectance;
    }
    return share;
}

} // namespace

TorchLight light_of(const Torch& torch, const Scene& scene, const Mirrors& mirrors, mc::Planner<float>& planner,
                    mc::ClipSpace clip, int bounces) {
    const mc::Camera<float> camera = camera_of(torch, clip);
    TorchLight light;
    TorchUniforms& uniforms = light.uniforms;
    const mc::Budget budget{static_cast<int>(uniforms.bounced.size()), bounces, camera.size};
    const auto& plan = mc::plan_light(planner, camera, mirrors.all(), mirrors.occluders(), budget);
    const mc::Outcome outcome = plan ? mc::light_blocks(*plan, mirrors.all(), uniforms.bounced) : plan.outcome();
    if (outcome != mc::Outcome::ok) throw std::runtime_error(mc::describe(outcome));

    // Objects and glass both cast shadows. They are in the order of a Batch's instances.
    std::vector<mc::Box<float>> casters = mirrors.object_bounds();
    casters.insert(casters.end(), mirrors.glass_bounds().begin(), mirrors.glass_bounds().end());
    std::vector<std::uint32_t> masks(casters.size());
    planner.cull(casters, mirrors.occluders(), masks);
    for (std::size_t index = 0; index < plan->size(); ++index) {
        const mc::MirrorView<float>& view = *(*plan)[index].views[0];
        ShadowPass& pass = light.passes.emplace_back(ShadowPass{
            view.projection * view.view, view.viewport, {}, {view.clip_plane.normal, view.clip_plane.offset}});
        for (std::size_t caster = 0; caster < casters.size(); ++caster) {
            const bool is_left_out =
                caster >= scene.objects.size() && plan->leaves_out(index, caster - scene.objects.size());
            if ((masks[caster] >> index & 1U) != 0 && !is_left_out) pass.instances.push_back(caster);
        }
        uniforms.bounced.at(index).weight *= share_left(*plan, index, scene);
    }
    uniforms.bounced_count.x = static_cast<int>(plan->size());

    // The torch itself is an ordinary light.
    const glm::mat4 to_clip = camera.projection * glm::inverse(camera.world);
    ShadowPass& own =
        light.passes.emplace_back(ShadowPass{to_clip, {0, torch_map_size, torch_map_size, torch_map_size}, {}});
    const mc::CullVolume<float> volume = mc::cull_volume(camera);
    for (std::size_t caster = 0; caster < casters.size(); ++caster)
        if (volume.intersects(casters[caster])) own.instances.push_back(caster);
    uniforms.shadow_matrix = uv_from_clip(clip) * to_clip;
    uniforms.position = torch.world[torch.half_width > 0 ? 2 : 3];
    uniforms.color = torch.color;
    uniforms.texel = 2 / (camera.projection[0][0] * torch_map_size);
    light.first_row = clip.first_row;
    return light;
}

} // namespace demo
