#pragma once

#include "frame.hpp"
#include "no_device.hpp"
#include "picture.hpp"
#include "scene/scene.hpp"

#include <memory>

namespace demo {

enum class Pixels {
    colors, ///< sRGB, filtered, under a sky and a sun.
    numbers ///< 32 bits that arrive unchanged; 1 where nothing was drawn.
};

/// For each pixel of the main target.
enum class Samples { one, four };

struct RendererOptions {
    Pixels pixels = Pixels::colors;
    std::string object_shader = "object.frag";
    std::string glass_shader = "glass.frag";
    std::vector<std::string>* validation_messages =
        nullptr; ///< Turns the validation layer on. Must outlive the renderer.
    Samples samples = Samples::one;
};

struct DrawCount {
    std::size_t draws = 0;
    std::size_t instances = 0;

    void add(std::size_t count) {
        ++draws;
        instances += count;
    }
};

/// Of one render pass, or of several.
struct Cost : DrawCount {
    int bounces = 0;
    double ms = 0; ///< By the device's clock.
};

struct Rendering {
    Picture picture;
    std::vector<Cost> atlas; ///< For each render pass that draws to the atlas.
    Cost main;               ///< It takes in the passes that are drawn in place.
    double record_ms = 0;    ///< The time that the CPU took to make the atlas's instances and commands.

    [[nodiscard]] Cost whole_atlas() const {
        Cost sum;
        for (const Cost& part : atlas)
            sum = {{sum.draws + part.draws, sum.instances + part.instances}, 0, sum.ms + part.ms};
        return sum;
    }
};

/// Draws stills of one scene with Vulkan, with no window. It keeps each eye's atlas from one frame to the next.
class Renderer {
public:
    /// Throws NoDevice.
    Renderer(const Scene& scene, const RendererOptions& options);
    ~Renderer();

    [[nodiscard]] std::string device_name() const;
    Rendering draw(const Frame& frame);

private:
    class Vulkan;
    std::unique_ptr<Vulkan> vulkan_;
};

} // namespace demo
