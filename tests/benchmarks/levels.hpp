#pragma once

// Levels of mirrors alone, with no walls to hide any.
#include "poses.hpp"

#include <array>

namespace bench {

struct Pane {
    glm::mat4 world;
    glm::vec2 size;
};

struct Level {
    std::vector<Pane> panes;
    std::vector<CameraPose> heads;
};

/// On the wall that is `distance` from the middle of the room, facing in.
inline glm::mat4 on_wall(const glm::vec3& room, float degrees, const glm::vec2& place, float distance) {
    const glm::mat4 turned = glm::rotate(glm::translate(glm::mat4(1), room), glm::radians(degrees), {0, 1, 0});
    return glm::translate(turned, {place, -distance});
}

inline constexpr std::array wall_angles{0.0F, 90.0F, 180.0F, 270.0F};

/// Dance studios, 10 apart, with a mirror on each wall and none hung quite square. The rooms stand in square rings, so
/// that a larger level holds the smaller ones. The heads are in the middle room, turned toward one of its mirrors.
inline Level studios(std::size_t count) {
    Random random;
    Level level;
    const auto furnish = [&](const glm::vec3& room) {
        for (const float wall : wall_angles) {
            const glm::mat4 square = on_wall(room, wall, {random.between(-1, 1), 1.4}, 4);
            const glm::mat4 world = glm::rotate(square, glm::radians(random.between(-2, 2)), {0, 1, 0});
            level.panes.push_back({world, {random.between(2, 4), 2}});
        }
    };
    for (int ring = 0; level.panes.size() < count; ++ring) {
        for (int x = -ring; x <= ring; ++x) {
            for (int z = -ring; z <= ring; ++z) {
                if (std::abs(x) == ring || std::abs(z) == ring) furnish(glm::vec3(x, 0, z) * 10.0F);
            }
        }
    }
    level.panes.resize(count);
    level.heads = poses_in({{}, {}, {-0.5, 1.5, -2.5}, {0.5, 1.8, -1}, {-1, 1, -4}, {1, 2, -4}}, 64);
    return level;
}

/// 8 x 8 rooms of 6 x 6, with 135 mirrors on their 256 walls. Those along one line of walls are coplanar. The heads are
/// in the middle rooms, turned any way.
inline Level hotel() {
    Random random;
    Level level;
    int walls_left = 256;
    for (int room = 0; room < 64; ++room) {
        const glm::ivec3 place(room % 8, 0, room / 8);
        for (const float wall : wall_angles) {
            const float wanted = 135 - static_cast<float>(level.panes.size());
            if (random.between(0, static_cast<float>(walls_left--)) >= wanted) continue;
            const glm::mat4 world = on_wall(glm::vec3(place) * 6.0F, wall, {random.between(-1.8F, 1.8F), 1.5}, 2.98F);
            level.panes.push_back({world, {random.between(0.6F, 2.2F), random.between(0.8F, 1.7F)}});
        }
    }
    level.heads = poses_in({{}, {}, {9, 1.6, 9}, {33, 1.6, 33}, {-40, 0, -40}, {82, 3, 82}}, 64);
    return level;
}

/// A wall of 100 x 100 tiles, 10 wide, that is all in view from a slant or head-on.
inline Level tiled_wall(float eye_x) {
    Level level;
    for (int tile = 0; tile < 10'000; ++tile) {
        const glm::vec2 place = (glm::vec2(glm::ivec2(tile % 100, tile / 100)) - 49.5F) / 10.0F;
        level.panes.push_back({glm::translate(glm::mat4(1), {place, 0}), {0.1, 0.1}});
    }
    const glm::vec3 aim(eye_x == 0 ? glm::vec3(0) : glm::vec3(0.5));
    level.heads = poses_in({{}, {}, {eye_x, 0, 11}, {eye_x, 0, 12}, -aim, aim}, 8);
    return level;
}

} // namespace bench
