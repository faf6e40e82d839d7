// One of the demo's scenes, with a player in it and a planner for what the player sees.
#pragma once

#include "walker.hpp"

namespace playground {

/// One frame. It lasts until the level is next looked at.
struct Sight {
    mc::Camera<float> camera;
    const mc::FramePlan<float>& plan;
    demo::Frame frame;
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
        return {eyes[0], *plan, mirrors_.frames_of(planner_, *plan, eyes, budget).front()};
    }

private:
    demo::Scene scene_;
    demo::Mirrors mirrors_{scene_, {}};
    Walker walker_{scene_, mirrors_};
    mc::Planner<float> planner_;
};

} // namespace playground
