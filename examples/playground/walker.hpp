// The player, who slides along walls and goes through portals.
#pragma once

#include "settings.hpp"

#include <cmath>

namespace playground {

class Walker {
public:
    /// Both must outlive it.
    Walker(const demo::Scene& scene, const demo::Mirrors& mirrors) : scene_(scene), mirrors_(mirrors), eye_(scene.eye) {
        face(scene.target - scene.eye);
    }

    [[nodiscard]] glm::vec3 eye() const { return eye_; }
    [[nodiscard]] glm::mat4 world() const { return demo::pose(eye_, degrees_.x, degrees_.y); }

    /// To the left, and up.
    void turn(glm::vec2 degrees) {
        degrees_ = {std::remainder(degrees_.x + degrees.x, 360.0F), glm::clamp(degrees_.y + degrees.y, -85.0F, 85.0F)};
    }

    /// Metres to the right, straight up, and back. A step must be shorter than the player is wide.
    void walk(glm::vec3 metres) {
        const glm::vec3 step = glm::mat3(demo::pose({0, 0, 0}, degrees_.x)) * metres;
        // One axis at a time, so that a wall stops only the part of the step that goes into it.
        for (int axis = 0; axis < 3; ++axis) {
            glm::vec3 next = eye_;
            next[axis] += step[axis];
            if (step[axis] == 0) continue;
            if (cross_a_portal(next, step, axis)) return;
            if (clearance(next) >= clearance(eye_)) eye_ = next;
        }
    }

private:
    static constexpr float radius = 0.2F;

    void face(glm::vec3 ahead) {
        degrees_ = glm::degrees(glm::vec2(std::atan2(-ahead.x, -ahead.z), std::asin(glm::normalize(ahead).y)));
    }

    /// What is left of `step` after `axis` goes through too, unless it ends in the exit's rim.
    bool cross_a_portal(glm::vec3 next, glm::vec3 step, int axis) {
        for (const mc::SceneMirror<float>& entry : mirrors_.all()) {
            const auto crossing = mc::crossing(entry.mirror, eye_, next);
            if (!crossing) continue;
            eye_ = crossing->exit_from_entry * glm::vec4(next, 1);
            while (++axis < 3) next[axis] += step[axis];
            next = crossing->exit_from_entry * glm::vec4(next, 1);
            if (clearance(next) >= clearance(eye_)) eye_ = next;
            face(crossing->exit_from_entry * -world()[2]);
            return true;
        }
        return false;
    }

    /// How far it is to the nearest object's box, up to the player's radius. The wall behind a portal is no obstacle.
    [[nodiscard]] float clearance(glm::vec3 point) const {
        for (std::size_t index = 0; index < scene_.mirrors.size(); ++index) {
            const demo::Glass& glass = scene_.mirrors[index];
            const mc::Ray<float> inward{point, -glm::vec3(glass.surface.world[2])};
            const auto distance = mc::intersect(inward, mirrors_.all()[index].mirror);
            if (glass.optics == demo::Optics::portal && distance && *distance < 2 * radius) return radius;
        }
        float least = radius;
        for (const mc::Box<float>& box : mirrors_.object_bounds())
            least = std::min(least, glm::distance(point, glm::clamp(point, box.low, box.high)));
        return least;
    }

    const demo::Scene& scene_;
    const demo::Mirrors& mirrors_;
    glm::vec3 eye_;
    glm::vec2 degrees_{0}; ///< The turn about Y, and the tilt.
};

} // namespace playground
