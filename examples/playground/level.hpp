// One of the demo's scenes, with a player in it and a planner for what the player sees.
#pragma once

#include "torch.hpp"
#include "walker.hpp"

namespace playground {

/// It hangs straight below the eye, and so is never on the other side of an upright portal.
inline demo::Torch torch_below(const glm::mat4& eye) {
    return {demo::pose({0, -0.18F, 0}) * eye, {20, 18, 13}};
}

inline demo::Lighting at_night(demo::Lighting lighting) {
    const glm::vec4 night(0.06F, 0.07F, 0.11F, 1);
    for (glm::vec4* color :
         {&lighting.sun, &lighting.ambient_above, &lighting.ambient_below, &lighting.zenith, &lighting.haze})
        *color *= night;
    for (demo::Lamp& lamp : lighting.lamps) lamp.color *= night;
    return lighting;
}

/// One frame. It lasts until the level is next looked at.
struct Sight {
    mc::Camera<float> camera;
    const mc::FramePlan<float>& plan;
    demo::Frame frame;
    demo::Lighting lighting;
};

class Level {
public:
    explicit Level(demo::Scene scene) : scene_(std::move(scene)) {}
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;

    [[nodiscard]] const demo::Scene& scene() const { return scene_; }
    [[nodiscard]] const demo::Mirrors& mirrors() const { return mirrors_; }

    /// See Walker::turn and Walker::walk.
    void move(glm::vec2 degrees, glm::vec3 metres) {
        walker_.turn(degrees);
        walker_.walk(metres);
    }

    [[nodiscard]] Sight look(const Settings& settings, glm::uvec2 size) {
        constexpr mc::ClipSpace clip = mc::ClipSpace::opengl();
        const float aspect = static_cast<float>(size.x) / static_cast<float>(size.y);
        const glm::mat4 projection = demo::expect(mc::perspective(glm::radians(60.0F), aspect, 0.05F, 200.0F, clip));
        const std::array eyes{mc::Camera<float>{walker_.world(), projection, size, clip}};
        const mc::Budget budget = settings.budget(size);

        if (!settings.steady) planner_.reset();
        const auto& plan = settings.walls ? planner_.plan(eyes, mirrors_.all(), mirrors_.occluders(), budget)
                                          : planner_.plan(eyes, mirrors_.all(), budget);
        if (!plan) throw std::runtime_error(mc::describe(plan.outcome()));
        Sight sight{eyes[0], *plan, mirrors_.frames_of(planner_, *plan, eyes, budget).front(), scene_.lighting};
        if (!settings.torch) return sight;

        if (!settings.steady) torch_planner_.reset();
        sight.frame.torch =
            demo::light_of(torch_below(walker_.world()), scene_, mirrors_, torch_planner_, clip, settings.bounces);
        sight.lighting = at_night(scene_.lighting);
        return sight;
    }

private:
    demo::Scene scene_;
    demo::Mirrors mirrors_{scene_, {}};
    Walker walker_{scene_, mirrors_};
    mc::Planner<float> planner_;
    mc::Planner<float> torch_planner_;
};

} // namespace playground
