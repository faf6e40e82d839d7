// One of the demo's scenes, with a player in it and a planner for what the player sees.
#pragma once

#include "torch.hpp"
#include "walker.hpp"

#include <map>
#include <string>
#include <tuple>

namespace playground {

/// It hangs straight below the eye, and so is never on the other side of an upright portal.
inline demo::Torch torch_below(const glm::mat4& eye) {
    return {demo::pose({0, -0.18F, 0}) * eye, {20, 18, 13}};
}

inline demo::Lighting at_night(demo::Lighting lighting) {
    const glm::vec4 night(0.06F, 0.07F, 0.11F, 1);
    for (glm::vec4* color : {&lighting.sun, &lighting.ambient_above, &lighting.ambient_below, &lighting.zenith,
                             &lighting.haze, &lighting.water})
        *color *= night;
    for (demo::Lamp& lamp : lighting.lamps) lamp.color *= night;
    return lighting;
}

inline demo::Scene scene_named(const std::string& name) {
    const std::map<std::string, demo::Scene (*)()> scenes{
        {"hotel", demo::hotel}, {"gallery", demo::gallery}, {"pool", demo::pool}, {"portals", demo::portals}};
    demo::Scene scene = scenes.at(name)();
    if (name == "hotel") {
        // No two mirrors face each other here, so every reflection ends within a few bounces.
        scene.eye = {25.8F, 1.6F, 26.15F};
        scene.target = {28.7F, 1.25F, 28.9F};
    }
    if (name == "gallery") scene.eye.z = 3; // From there, all twelve mirrors fit a square picture.
    return scene;
}

/// Every triangle that is drawn, but for the glass's.
inline demo::Scene with_triangles_as_walls(demo::Scene scene) {
    scene.walls.clear();
    for (const demo::Object& object : scene.objects) scene.opaque.append(scene.meshes[object.mesh], object.world);
    return scene;
}

/// It spans 60° across the screen's shorter side.
inline mc::Camera<float> camera_at(glm::mat4 world, glm::uvec2 size, bool has_water) {
    constexpr mc::ClipSpace clip = mc::ClipSpace::opengl();
    const glm::vec2 half =
        glm::vec2(size) * (std::tan(glm::radians(30.0F)) / static_cast<float>(std::min(size.x, size.y)));
    float near_distance = 0.05F;
    if (has_water) {
        // The near plane would cut a strip out of the surface. So it comes closer, and the eye stays just off it.
        float& height = world[3].y;
        height = std::copysign(std::max(std::abs(height), 0.01F), height);
        near_distance = std::min(near_distance, std::abs(height) / glm::length(glm::vec3(half, 1)));
    }
    const float aspect = half.x / half.y;
    return {world, demo::expect(mc::perspective(2 * std::atan(half.y), aspect, near_distance, 200.0F, clip)), size,
            clip};
}

/// One frame. It lasts until the level is next looked at.
struct Sight {
    mc::Camera<float> camera;
    const demo::Mirrors& mirrors;
    const mc::FramePlan<float>& plan;
    demo::Frame frame;
    demo::Lighting lighting;
};

class Level {
public:
    explicit Level(demo::Scene scene) : scene_(with_triangles_as_walls(std::move(scene))) {
        without_walls_.drop_occluders();
    }
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;

    [[nodiscard]] const demo::Scene& scene() const { return scene_; }

    /// See Walker::turn and Walker::walk.
    void advance(float seconds, glm::vec2 degrees, glm::vec3 metres) {
        scene_.lighting.seconds += seconds;
        walker_.turn(degrees);
        walker_.walk(metres);
    }

    [[nodiscard]] Sight look(const Settings& settings, glm::uvec2 size) {
        const std::array eyes{camera_at(walker_.world(), size, scene_.lighting.water.w > 0)};
        const mc::Budget budget = settings.budget(size);
        demo::Mirrors& mirrors = settings.walls ? with_walls_ : without_walls_;
        // A margin counts texels, and a tight budget has fewer.
        mc::Camera<float> coarse = eyes[0];
        coarse.size = glm::ceil(glm::vec2(size) * std::sqrt(std::min(1.0F, settings.screens)));
        mirrors.set_margins(coarse);

        // A planner takes its time to use a larger budget, but the player wants to see what a choice does.
        const std::tuple choice(settings.passes, settings.screens, settings.bounces);
        if (std::exchange(last_choice_, choice) != choice || !settings.steady) planner_.reset();
        const auto& plan = planner_.plan(eyes, mirrors.all(), mirrors.occluders(), budget);
        if (!plan) throw std::runtime_error(mc::describe(plan.outcome()));
        Sight sight{eyes[0], mirrors, *plan, mirrors.frames_of(planner_, *plan, eyes, budget).front(), scene_.lighting};
        if (settings.walls) cull_main_pass(sight);
        if (!settings.torch) return sight;

        if (!settings.steady) torch_planner_.reset();
        const demo::Torch torch = torch_below(walker_.world());
        sight.frame.torch = demo::light_of(torch, scene_, mirrors, torch_planner_, eyes[0].clip, settings.bounces);
        sight.lighting = at_night(scene_.lighting);
        return sight;
    }

private:
    /// A window just before the eye has the main pass's view, so the walls can cull that too.
    void cull_main_pass(Sight& sight) {
        const mc::Camera<float>& camera = sight.camera;
        const std::array window{mc::Mirror<float>::unbounded(camera.world * demo::pose({0, 0, -0.051F})).see_through()};
        main_planner_.reset();
        if (!main_planner_.plan(camera, window, sight.mirrors.occluders())) return;
        std::vector<std::uint32_t> masks(scene_.objects.size());
        main_planner_.cull(sight.mirrors.object_bounds(), sight.mirrors.occluders(), masks);
        std::vector<std::size_t>& objects = sight.frame.main_pass.objects;
        const auto is_hidden = [&](std::size_t object) { return masks[object] == 0; };
        objects.erase(std::remove_if(objects.begin(), objects.end(), is_hidden), objects.end());
    }

    demo::Scene scene_;
    demo::Mirrors with_walls_{scene_, {}};
    demo::Mirrors without_walls_ = with_walls_;
    Walker walker_{scene_, with_walls_};
    std::tuple<int, float, int> last_choice_;
    mc::Planner<float> planner_;
    mc::Planner<float> main_planner_;
    mc::Planner<float> torch_planner_;
};

} // namespace playground
