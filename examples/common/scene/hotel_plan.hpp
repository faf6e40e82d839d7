// The floor plan of the hotel, for the demo, the tests and the benchmarks. In metres, with Y up.
#pragma once

#include "random.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace demo {

inline constexpr float room_height = 3;

/// One wall of a room. In its own space, the origin is the middle of its foot, X runs along it and +Z faces the room.
struct RoomWall {
    struct Slab {
        glm::vec2 low;
        glm::vec2 high;
    };
    struct HungMirror {
        glm::vec2 middle; ///< As seen from the side that it hangs on.
        glm::vec2 size;
        bool on_back; ///< It faces the next room.
    };

    float turn;    ///< About Y, in degrees: 0, 90, 180 or 270.
    float setback; ///< From the room's middle.
    bool is_outer;
    std::vector<Slab> slabs;
    std::vector<HungMirror> mirrors;
};

struct RoomPlan {
    struct Ornament {
        glm::vec2 offset; ///< From the room's middle, along X and Z.
        float turn;       ///< About Y, in degrees.
    };

    glm::ivec2 place; ///< Its column and its row.
    glm::vec3 middle; ///< Of its floor.
    glm::vec2 half;   ///< Half of its size, along X and Z.
    /// The walls on two of its sides, and those on the others if it has no neighbour there.
    std::vector<RoomWall> walls;
    std::array<Ornament, 3> ornaments{};
};

/// 55% of the time, hangs a mirror between `from` and `to` along the wall.
inline void perhaps_hang_mirror(RoomWall& wall, bool on_back, float from, float to, Random& random) {
    constexpr float gap = 0.12F;
    if (random.uniform_float(0, 1) > 0.55F) return;
    const glm::vec2 size{std::min<float>(to - from - 2 * gap, random.uniform_float(0.6F, 2.2F)),
                         random.uniform_float(0.8F, 1.7F)};
    const float x = random.uniform_float(from + size.x / 2 + gap, to - size.x / 2 - gap);
    wall.mirrors.push_back({{x, 1.5F}, size, on_back});
}

/// An outer wall is whole. An inner one is three slabs round a doorway of 1 x 2.1, with its mirrors on the widest.
inline RoomWall plan_wall(float turn, float setback, float end, bool is_outer, Random& random) {
    RoomWall wall{turn, setback, is_outer, {}, {}};
    if (is_outer) {
        wall.slabs = {{{-end, 0}, {end, room_height}}};
        perhaps_hang_mirror(wall, false, -end, end, random);
        return wall;
    }
    const float door = random.uniform_float(0.2F - end, end - 1.2F);
    wall.slabs = {
        {{-end, 0}, {door, room_height}}, {{door + 1, 0}, {end, room_height}}, {{door, 2.1F}, {door + 1, room_height}}};
    const RoomWall::Slab widest = wall.slabs[door > -0.5F ? 0 : 1];
    perhaps_hang_mirror(wall, false, widest.low.x, widest.high.x, random);
    perhaps_hang_mirror(wall, true, -widest.high.x, -widest.low.x, random);
    return wall;
}

/// The rooms between the walls whose X and Z are each of `lines`, row by row.
inline std::vector<RoomPlan> plan_rooms(const std::vector<glm::vec2>& lines, Random& random) {
    const std::size_t count = lines.size() - 1;
    std::vector<RoomPlan> rooms;
    for (std::size_t index = 0; index < count * count; ++index) {
        const glm::vec2 low(lines[index % count].x, lines[index / count].y);
        const glm::vec2 half = (glm::vec2(lines[index % count + 1].x, lines[index / count + 1].y) - low) / 2.0F;
        RoomPlan room{{index % count, index / count}, {low.x + half.x, 0, low.y + half.y}, half, {}};
        for (const int axis : {0, 1}) {
            const float turn = axis == 0 ? 90 : 0;
            room.walls.push_back(plan_wall(turn, half[axis], half[1 - axis], room.place[axis] == 0, random));
            if (room.place[axis] == static_cast<int>(count) - 1)
                room.walls.push_back(plan_wall(turn + 180, half[axis], half[1 - axis], true, random));
        }
        const glm::vec2 reach = half - 0.7F;
        for (RoomPlan::Ornament& ornament : room.ornaments) {
            ornament = {{random.uniform_float(-reach.x, reach.x), random.uniform_float(-reach.y, reach.y)},
                        random.uniform_float(0, 360)};
        }
        rooms.push_back(room);
    }
    return rooms;
}

inline constexpr int hotel_rooms_a_side = 8;
inline constexpr float hotel_room_width = 6;

/// Square rooms, from the origin toward +X and +Z.
inline std::vector<RoomPlan> plan_hotel(int rooms_a_side = hotel_rooms_a_side) {
    Random random;
    std::vector<glm::vec2> lines;
    for (int line = 0; line <= rooms_a_side; ++line) lines.emplace_back(hotel_room_width * static_cast<float>(line));
    return plan_rooms(lines, random);
}

} // namespace demo
