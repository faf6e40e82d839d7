// What the player can switch.
#pragma once

#include "mirrors.hpp"

#include <string>

namespace playground {

namespace mc = mirrorcam;

/// The key of each Command, in order.
inline constexpr std::string_view command_keys = "123456789T0";
enum class Command : std::uint8_t {
    hotel,
    pool,
    portals,
    walls,
    steady,
    bounces,
    budget,
    paths,
    overlay,
    torch,
    controls
};

struct Allowance {
    const char* name;
    int passes;
    float screens; ///< Of pixels, over all the passes.
};

inline constexpr std::array<Allowance, 4> allowances{{{"ample", mc::max_plan_passes, 16},
                                                      {"4 passes", 4, 16},
                                                      {"1 pass", 1, 16},
                                                      {"1/16 screen", mc::max_plan_passes, 1 / 16.0F}}};

struct Settings {
    Command place = Command::hotel;
    bool restart = true; ///< The place has been chosen, and not yet entered.
    bool walls = true;   ///< The planner is told of them.
    bool steady = true;  ///< It remembers the last frame.
    int bounces = 2;
    std::size_t allowance = 0;
    bool paths = false; ///< A pixel's colour names the surfaces that its light came by.
    bool overlay = true;
    bool torch = false; ///< The player carries one, in the dark.
    bool controls = true;

    void obey(Command command) {
        if (command <= Command::portals) {
            place = command;
            restart = true;
        }
        if (command == Command::walls) walls = !walls;
        if (command == Command::steady) steady = !steady;
        if (command == Command::bounces) bounces = (bounces + 1) % 7;
        if (command == Command::budget) allowance = (allowance + 1) % allowances.size();
        if (command == Command::paths) paths = !paths;
        if (command == Command::overlay) overlay = !overlay;
        if (command == Command::torch) torch = !torch;
        if (command == Command::controls) controls = !controls;
    }

    [[nodiscard]] bool is_on(Command command) const {
        const std::array switches{walls, steady, true, true, paths, overlay, torch, controls};
        if (command <= Command::portals) return command == place;
        return switches.at(static_cast<std::size_t>(command) - static_cast<std::size_t>(Command::walls));
    }

    [[nodiscard]] std::string label(Command command) const {
        const std::array<std::string, 10> names{"Hotel",
                                                "Pool",
                                                "Portals",
                                                "Walls",
                                                "Steady",
                                                "Bounces: " + std::to_string(bounces),
                                                std::string("Budget: ") + allowances.at(allowance).name,
                                                "Paths",
                                                "Overlay",
                                                "Torch"};
        return names.at(static_cast<std::size_t>(command));
    }

    [[nodiscard]] mc::Budget budget(glm::uvec2 screen) const {
        // No WebGL2 device has smaller textures than 2048.
        const glm::uvec2 atlas(std::min(2048U, std::max(screen.x, screen.y) * 3 / 2 + 16));
        const Allowance& given = allowances.at(allowance);
        return {given.passes, bounces, atlas,
                static_cast<std::uint64_t>(given.screens * static_cast<float>(screen.x * screen.y))};
    }
};

} // namespace playground
