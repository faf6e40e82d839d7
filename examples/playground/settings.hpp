// What the page's form sets.
#pragma once

#include "mirrors.hpp"

namespace playground {

namespace mc = mirrorcam;

/// The main pass takes the last of the shaders' blocks.
inline constexpr int most_passes = mc::max_plan_passes - 1;

/// In `paths`, a pixel's colour names the surfaces that its light came by.
enum class Shading : std::uint8_t { lit, triangles, paths };

struct Settings {
    bool walls = true;     ///< The planner is given the scene's triangles.
    bool steady = true;    ///< It remembers the last frame.
    bool by_bounce = true; ///< One instanced draw for each mesh serves a whole bounce.
    bool torch = false;    ///< The player carries one, in the dark.
    bool marks = true;     ///< Glass with no pass is hatched.
    int bounces = 5;
    int passes = most_passes;
    float screens = 16; ///< Of pixels, over all the passes.
    Shading shading = Shading::lit;

    [[nodiscard]] mc::Budget budget(glm::uvec2 screen) const {
        // No WebGL2 device has smaller textures than 2048.
        const glm::uvec2 atlas(std::min(2048U, std::max(screen.x, screen.y) * 3 / 2 + 16));
        return {std::min(passes, most_passes), bounces, atlas,
                static_cast<std::uint64_t>(screens * static_cast<float>(screen.x * screen.y))};
    }
};

} // namespace playground
