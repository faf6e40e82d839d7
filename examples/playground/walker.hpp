// The player, who slides along walls and goes through portals.
#pragma once

#include "solids.hpp"

#include <cmath>

namespace playground {

class Walker {
public:
    /// Both must outlive it.
    Walker(const demo::Scene& scene, const demo::Mirrors& mirrors)
        : mirrors_(mirrors), solids_(scene, mirrors), eye_(scene.eye), top_(scene.eye.y) {
        face(scene.target - scene.eye);
        // Where there is no ceiling, the player still stays below the top of the walls.
        for (const mc::Box<float>& box : mirrors.object_bounds()) top_ = std::max(top_, box.high.y - Solids::radius);
    }

    [[nodiscard]] glm::vec3 eye() const { return eye_; }
    [[nodiscard]] glm::mat4 world() const { return demo::pose(eye_, degrees_.x, degrees_.y); }

    /// To the left, and up.
    void turn(glm::vec2 degrees) {
        degrees_ = {std::remainder(degrees_.x + degrees.x, 360.0F), glm::clamp(degrees_.y + degrees.y, -85.0F, 85.0F)};
    }

    /// Metres to the right, straight up, and back.
    void walk(glm::vec3 metres) {
        // A step is too short to get past a surface.
        const float steps = std::ceil(glm::length(metres) / (Solids::trim_radius / 2));
        for (int taken = 0; taken < static_cast<int>(steps); ++taken)
            step(glm::mat3(demo::pose({0, 0, 0}, degrees_.x)) * metres / steps);
    }

private:
    void face(glm::vec3 ahead) {
        degrees_ = glm::degrees(glm::vec2(std::atan2(-ahead.x, -ahead.z), std::asin(glm::normalize(ahead).y)));
    }

    /// A surface stops only the part of a step that goes into it. A gap that is too narrow stops it all.
    void step(glm::vec3 way) {
        glm::vec3 next = eye_ + way;
        next.y = std::min(next.y, top_);
        for (int contact = 0; contact < 4; ++contact) {
            const glm::vec3 push = solids_.push_on(next);
            if (glm::length(push) < 1e-4F) {
                move_to(next);
                return;
            }
            next += push;
        }
    }

    void move_to(glm::vec3 next) {
        const glm::vec3 last = std::exchange(eye_, next);
        for (const mc::SceneMirror<float>& entry : mirrors_.all()) {
            const auto crossing = mc::crossing(entry.mirror, last, next);
            if (!crossing) continue;
            eye_ = crossing->exit_from_entry * glm::vec4(next, 1);
            face(crossing->exit_from_entry * -world()[2]);
            return;
        }
    }

    const demo::Mirrors& mirrors_;
    Solids solids_;
    glm::vec3 eye_;
    float top_;
    glm::vec2 degrees_{0}; ///< The turn about Y, and the tilt.
};

} // namespace playground
