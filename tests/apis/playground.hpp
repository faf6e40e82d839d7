// The playground's web page, played in Chromium. Its "Paths" shading has the ray tracer's numbers in false colours.
// The player walks 0.2 m in a frame of 100 ms. An arrow turns by 10°, and a drag by 0.3° a pixel.
#pragma once

#include "outside.hpp"
#include "stage.hpp"

#include <playground/level.hpp>

#include <sstream>

namespace render {

/// Beside the panel, in a window of 1000 x 360.
inline constexpr glm::uvec2 page_size(640, 360);

/// Where a thin rim cuts its glass, SwiftShader's coarse vertices move the line by more than they move an edge.
inline const std::string on_mesa = "--use-angle=gl-egl --ignore-gpu-blocklist";

/// See play.py.
template <class Out>
std::vector<Out> play(const std::string& script, const std::string& flags) {
    return run_outside<Out>("python3 -B '" MIRRORCAM_APIS_DIR "/play.py' '" MIRRORCAM_PLAYGROUND "' 1000 360 " + flags,
                            std::vector(script.begin(), script.end()));
}

inline std::vector<demo::Picture> pictures_of(const std::string& script, const std::string& flags = on_mesa) {
    const std::vector<std::uint32_t> words = play<std::uint32_t>(script, flags);
    std::vector<demo::Picture> pictures;
    for (auto next = words.begin(); next != words.end();) {
        demo::Picture& picture = pictures.emplace_back(glm::uvec2(next[0], next[1]));
        std::copy_n(next + 2, picture.pixels.size(), picture.pixels.begin());
        next += 2 + static_cast<std::ptrdiff_t>(picture.pixels.size());
    }
    return pictures;
}

inline std::vector<std::string> answers_of(const std::string& script, const std::string& flags = on_mesa) {
    const std::vector<char> text = play<char>(script, flags);
    std::istringstream stream(std::string(text.begin(), text.end()));
    std::vector<std::string> lines;
    for (std::string line; std::getline(stream, line);) lines.push_back(line);
    return lines;
}

/// The lines that hold a key down for some frames.
inline std::string hold(const std::string& key, int frames, int milliseconds = 100) {
    return "press " + key + "\nframes " + std::to_string(frames) + " " + std::to_string(milliseconds) + "\nrelease " +
           key + "\n";
}

/// The lines that turn the head by a drag of so many pixels.
inline std::string drag(int right, int down) {
    const std::string end = std::to_string(680 + right) + " " + std::to_string(180 + down) + "\n";
    return "mouse Pressed 680 180\nmouse Moved " + end + "mouse Released " + end;
}

/// The scene's own pose, turned about the vertical, and then moved by metres to its right, up and back.
inline glm::mat4 walked(const demo::Scene& scene, float degrees_left, glm::vec3 metres, float degrees_up = 0) {
    const glm::vec3 ahead = glm::normalize(scene.target - scene.eye);
    const float heading = glm::degrees(std::atan2(-ahead.x, -ahead.z)) + degrees_left;
    return demo::pose(scene.eye, heading) * demo::pose(metres, 0, glm::degrees(std::asin(ahead.y)) + degrees_up);
}

/// It spans 60° across the picture's shorter side. A ray tracer needs no near plane.
inline Eye eye_at(const glm::mat4& world, glm::uvec2 size = page_size) {
    const glm::dvec2 half = glm::dvec2(size) * (std::tan(glm::radians(30.0)) / std::min(size.x, size.y));
    return {world, size, -half, half, false, 1e-4};
}

inline Reference check_paths(demo::Picture drawn, const TracedScene& tracer, const glm::mat4& world,
                             const std::string& name) {
    Reference reference(tracer, eye_at(world, drawn.size), 5);
    for (std::size_t i = 0; i < drawn.pixels.size(); ++i) {
        const std::uint32_t number = reference.paths()[i].number;
        if ((number * 0x3779B1U | 0xFF000000U) == drawn.pixels[i]) drawn.pixels[i] = number;
    }
    CHECK(reference.pixels_after(1) > 5000);
    check_matches(reference, drawn, "playground_" + name);
    return reference;
}

/// With no steadiness, nothing fades. The first frame takes no time.
inline const std::string with_paths = "click shading paths\nclick steady\nframes 1\n";

} // namespace render
