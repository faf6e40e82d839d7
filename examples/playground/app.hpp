// The whole playground, for a window that has an OpenGL ES 3.0 context and passes its events on. Positions are pixels.
#pragma once

#include "controls.hpp"
#include "overlay.hpp"
#include "renderer.hpp"
#include "sketch_renderer.hpp"

namespace playground {

class App {
public:
    void press(const std::string& key) { controls_.press(key, settings_); }
    void release(const std::string& key) { controls_.release(key); }
    void touch(int pointer, glm::vec2 at) { controls_.touch(pointer, at / scale_, settings_); }
    void drag(int pointer, glm::vec2 to) { controls_.drag(pointer, to / scale_); }
    void lift(int pointer) { controls_.lift(pointer); }
    void release_all() { controls_.release_all(); }

    /// `seconds` have passed since the last call.
    void draw(glm::ivec2 screen, float seconds) {
        if (std::exchange(settings_.restart, false)) enter(settings_.place);
        // A slow frame must not carry the player through a wall.
        seconds = std::min(seconds, 0.125F);
        level_->move(controls_.take_turn(seconds), controls_.pace() * (metres_a_second * seconds));

        screen = glm::max(screen, 1);
        const Sight sight = level_->look(settings_, screen);
        atlas_.resize(sight.frame.layers.front());
        if (settings_.overlay) atlas_.wipe();
        renderer_.draw(sight.frame, sight.lighting, atlas_, settings_.paths ? Shading::paths : Shading::lit);

        scale_ = static_cast<float>(std::max(1, (std::min(screen.x, screen.y) + 180) / 360));
        const glm::vec2 size = glm::vec2(screen) / scale_;
        Sketch sketch;
        if (settings_.overlay) Overlay(sketch, size, *level_, sight).draw();
        controls_.draw(sketch, size, settings_);
        sketch_renderer_.draw(sketch, atlas_, screen, scale_);
    }

private:
    static constexpr float metres_a_second = 2;

    void enter(Command place) {
        constexpr std::array scenes{demo::hotel, demo::pool, demo::portals};
        level_ = std::make_unique<Level>(scenes.at(static_cast<std::size_t>(place))());
        renderer_.load(level_->scene());
        settings_.bounces = level_->scene().bounces;
    }

    Settings settings_;
    Controls controls_;
    std::unique_ptr<Level> level_;
    float scale_ = 1; ///< Pixels to a unit of the sketch.
    Atlas atlas_;
    Renderer renderer_;
    SketchRenderer sketch_renderer_;
};

} // namespace playground
