// Keys, and a mouse or fingers on the buttons, the stick and the picture. Positions are in a sketch's units.
#pragma once

#include "settings.hpp"
#include "sketch.hpp"

#include <map>
#include <set>

namespace playground {

class Controls {
public:
    /// A key goes by its place on a US keyboard: "W", "1" or "Up".
    void press(const std::string& key, Settings& settings) {
        const std::size_t place = command_keys.find(key);
        if (held_.insert(key).second && key.size() == 1 && place != std::string_view::npos)
            settings.obey(static_cast<Command>(place));
    }
    void release(const std::string& key) { held_.erase(key); }

    void touch(int pointer, glm::vec2 at, Settings& settings) {
        for (const Button& button : buttons_) {
            if (!button.bounds.holds(at)) continue;
            settings.obey(button.command);
            return;
        }
        Grip grip = Grip::picture;
        if (glm::distance(at, stick_) < stick_radius) grip = Grip::stick;
        if (beside_stick(Grip::up).holds(at)) grip = Grip::up;
        if (beside_stick(Grip::down).holds(at)) grip = Grip::down;
        pointers_[pointer] = {at, settings.controls ? grip : Grip::picture};
    }
    void drag(int pointer, glm::vec2 to) {
        const auto found = pointers_.find(pointer);
        if (found == pointers_.end()) return;
        if (found->second.grip == Grip::picture) dragged_ += to - found->second.at;
        found->second.at = to;
    }
    void lift(int pointer) { pointers_.erase(pointer); }

    /// For a window that loses the focus, and so will not hear what is let go.
    void release_all() {
        held_.clear();
        pointers_.clear();
    }

    /// Degrees to the left and up, since the last call.
    glm::vec2 take_turn(float seconds) {
        return glm::vec2(axis("Left", "Right") * 100 * seconds, 0) - std::exchange(dragged_, glm::vec2(0)) * 0.3F;
    }

    /// To the right, up and back, and no longer than 1.
    [[nodiscard]] glm::vec3 pace() const {
        const glm::vec2 level = tilt() + glm::vec2(axis("D", "A"), axis("S", "W") + axis("Down", "Up"));
        glm::vec3 wish(level.x, axis("E", "Q"), level.y);
        for (const auto& [id, pointer] : pointers_) {
            if (pointer.grip == Grip::up) ++wish.y;
            if (pointer.grip == Grip::down) --wish.y;
        }
        return wish / std::max(1.0F, glm::length(wish));
    }

    /// Lays the controls out along the foot of a screen of this size.
    void draw(Sketch& sketch, glm::vec2 size, const Settings& settings) {
        buttons_.clear();
        if (!settings.controls) return;
        sketch.begin({{0, 0}, size});
        const float top = draw_buttons(sketch, size, settings);
        stick_ = {stick_radius + 6, top - stick_radius - 6};
        sketch.fill(disc(stick_, stick_radius), backdrop);
        sketch.fill(disc(stick_ + tilt() * (stick_radius - 14), 14), {1, 1, 1, 0.3F});
        sketch.write(stick_ - glm::vec2(10, 4), "walk");
        for (const auto& [grip, label] : {std::pair(Grip::up, "E up"), std::pair(Grip::down, "Q down")}) {
            sketch.fill(beside_stick(grip).corners(), backdrop);
            sketch.write(beside_stick(grip).low + glm::vec2(4, 11), label);
        }
        sketch.caption({beside_stick(Grip::down).high.x + 4, top - 33},
                       "Drag to look. WASD or the stick to walk.\n0 hides the controls.");
    }

private:
    static constexpr float stick_radius = 32;

    struct Button {
        Command command;
        Rect bounds;
    };
    enum class Grip : std::uint8_t { picture, stick, up, down };
    struct Pointer {
        glm::vec2 at;
        Grip grip;
    };

    static std::vector<glm::vec2> disc(glm::vec2 center, float radius) {
        std::vector<glm::vec2> outline = demo::ellipse_outline(glm::vec2(2 * radius));
        for (glm::vec2& point : outline) point += center;
        return outline;
    }

    [[nodiscard]] Rect beside_stick(Grip grip) const {
        const glm::vec2 low = stick_ + glm::vec2(stick_radius + 4, grip == Grip::up ? -stick_radius : 2);
        return {low, low + glm::vec2(42, stick_radius - 2)};
    }

    [[nodiscard]] float axis(const char* more, const char* less) const {
        return static_cast<float>(held_.count(more)) - static_cast<float>(held_.count(less));
    }

    [[nodiscard]] glm::vec2 tilt() const {
        for (const auto& [id, pointer] : pointers_) {
            if (pointer.grip == Grip::stick)
                return (pointer.at - stick_) / std::max(stick_radius, glm::distance(pointer.at, stick_));
        }
        return {0, 0};
    }

    /// Rows wrap upward. Gives the top of the last.
    float draw_buttons(Sketch& sketch, glm::vec2 size, const Settings& settings) {
        glm::vec2 corner(4, size.y - 24);
        for (int index = 0; index < static_cast<int>(Command::controls); ++index) {
            const auto command = static_cast<Command>(index);
            const std::string text =
                std::string(command_keys.substr(static_cast<std::size_t>(index), 1)) + " " + settings.label(command);
            const float width = Sketch::size_of(text).x + 11;
            if (corner.x + width > size.x) corner = {4, corner.y - 23};
            buttons_.push_back({command, {corner, corner + glm::vec2(width, 20)}});
            const glm::vec4 lit(0.1F, 0.36F, 0.62F, 0.9F);
            sketch.fill(buttons_.back().bounds.corners(), settings.is_on(command) ? lit : backdrop);
            sketch.write(corner + 6.0F, text);
            corner.x += width + 3;
        }
        return corner.y;
    }

    std::set<std::string> held_;
    std::map<int, Pointer> pointers_;
    glm::vec2 dragged_{0};
    std::vector<Button> buttons_;
    glm::vec2 stick_{0};
};

} // namespace playground
