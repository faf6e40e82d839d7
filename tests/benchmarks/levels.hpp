#pragma once

// The levels that plans are measured in, and the eyes that look at them.
#include "poses.hpp"
#include "support/buildings.hpp"

#include <mirrorcam/plan/planner.hpp>

#include <array>

namespace bench {

namespace mc = mirrorcam;

/// Mirrors alone, with no walls to hide any.
struct Level {
    std::vector<mc::Mirror<float>> mirrors;
    std::vector<CameraPose> heads;
};

inline mc::Camera<float> eye_of(const CameraPose& head, float offset = 0) {
    return {glm::translate(head.world, {offset, 0, 0}), head.projection, screen};
}

inline std::array<mc::Camera<float>, 2> eyes_of(const CameraPose& head) {
    return {eye_of(head, -0.032F), eye_of(head, 0.032F)};
}

/// Every head in the studios and in the hotel without walls uses all of these passes.
inline mc::Budget deep_budget() {
    mc::Budget budget;
    budget.max_passes = 16;
    budget.max_bounces = 3;
    return budget;
}

/// Dance studios, 10 apart, with a mirror on each wall and none hung quite square. The rooms stand in square rings, so
/// that a larger level holds the smaller ones. The heads are in the middle room, turned toward one of its mirrors.
inline Level studios(std::size_t count) {
    support::Random random;
    Level level;
    const auto furnish = [&](const glm::vec3& room) {
        for (const float wall : {0.0F, 90.0F, 180.0F, 270.0F}) {
            glm::mat4 world = glm::rotate(glm::translate(glm::mat4(1), room), glm::radians(wall), {0, 1, 0});
            world = glm::translate(world, {random.uniform_float(-1, 1), 1.4, -4});
            world = glm::rotate(world, glm::radians(random.uniform_float(-2, 2)), {0, 1, 0});
            level.mirrors.push_back(mc::Mirror<float>::rectangle(world, {random.uniform_float(2, 4), 2}));
        }
    };
    for (int ring = 0; level.mirrors.size() < count; ++ring) {
        for (int x = -ring; x <= ring; ++x) {
            for (int z = -ring; z <= ring; ++z) {
                if (std::abs(x) == ring || std::abs(z) == ring) furnish(glm::vec3(x, 0, z) * 10.0F);
            }
        }
    }
    level.mirrors.resize(count);
    level.heads = poses_in({{}, {}, {-0.5, 1.5, -2.5}, {0.5, 1.8, -1}, {-1, 1, -4}, {1, 2, -4}}, 64);
    return level;
}

/// The heads are in the middle rooms, turned any way.
inline Level hotel_without_walls() {
    return {support::from_quads<mc::Mirror<float>, float>(support::hotel().mirrors),
            poses_in({{}, {}, {12, 1.6, 12}, {36, 1.6, 36}, {-37, 0, -37}, {85, 3, 85}}, 64)};
}

/// A wall of 100 x 100 tiles, 10 wide, that is all in view from a slant or head-on.
inline Level tiled_wall(float eye_x) {
    Level level;
    for (int tile = 0; tile < 10'000; ++tile) {
        const glm::vec2 place = (glm::vec2(glm::ivec2(tile % 100, tile / 100)) - 49.5F) / 10.0F;
        level.mirrors.push_back(mc::Mirror<float>::rectangle(glm::translate(glm::mat4(1), {place, 0}), {0.1, 0.1}));
    }
    const glm::vec3 aim(eye_x == 0 ? glm::vec3(0) : glm::vec3(0.5));
    level.heads = poses_in({{}, {}, {eye_x, 0, 11}, {eye_x, 0, 12}, -aim, aim}, 8);
    return level;
}

/// 200 seeded cameras in a building.
inline std::vector<mc::Camera<float>> visits_to(const support::Building& building) {
    support::Random random(1);
    std::vector<mc::Camera<float>> cameras(200);
    for (mc::Camera<float>& camera : cameras) camera = {building.any_head(random), projection(), screen};
    return cameras;
}

/// 200 seeded pairs of points in a building. Most are in one room, or in two that adjoin.
inline std::vector<std::array<glm::vec3, 2>> pairs_in(const support::Building& building, double reach = 8) {
    support::Random random(1);
    std::vector<std::array<glm::vec3, 2>> pairs(200);
    for (auto& pair : pairs) {
        const auto [from, to] = building.any_two_points(random, reach);
        pair = {from, to};
    }
    return pairs;
}

} // namespace bench
