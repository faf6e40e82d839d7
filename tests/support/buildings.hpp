#pragma once

#include "../../examples/common/scene/hotel_plan.hpp"
#include "random.hpp"
#include "tracer.hpp"

#include <glm/ext/matrix_transform.hpp>

#include <vector>

// Seeded levels with walls, for the tests and the benchmarks. They use GLM alone.
namespace support {

/// A parallelogram that faces cross(right, up).
struct Quad {
    glm::dvec3 corner;
    glm::dvec3 right;
    glm::dvec3 up;

    [[nodiscard]] glm::dvec3 normal() const { return glm::normalize(glm::cross(right, up)); }

    /// The rectangle from `low` to `high`, in metres along the sides, and `lift` before it.
    [[nodiscard]] Quad part(const glm::dvec2& low, const glm::dvec2& high, double lift = 0) const {
        const glm::dvec3 x = glm::normalize(right);
        const glm::dvec3 y = glm::normalize(up);
        return {corner + x * low.x + y * low.y + normal() * lift, x * (high.x - low.x), y * (high.y - low.y)};
    }
};

/// A Mirror or an Occluder for each quad, with its corners rounded to T.
template <class Made, class T>
std::vector<Made> from_quads(const std::vector<Quad>& quads) {
    using Point = glm::vec<3, T>;
    std::vector<Made> made;
    made.reserve(quads.size());
    for (const auto& [corner, right, up] : quads)
        made.push_back(Made::from_corners(Point(corner), Point(corner + right), Point(corner + up)));
    return made;
}

struct Building {
    std::vector<Quad> walls;
    std::vector<Quad> mirrors;
    std::vector<Quad> floors; ///< Of the rooms. They hide nothing unless they are among the walls too.

    void move(const glm::dmat4& placement) {
        const glm::dmat3 turn(placement);
        for (std::vector<Quad>* quads : {&walls, &mirrors, &floors}) {
            for (Quad& quad : *quads)
                quad = {glm::dvec3(placement * glm::dvec4(quad.corner, 1)), turn * quad.right, turn * quad.up};
        }
    }

    /// Anywhere in a room, 1.6 over its floor, turned any way and nearly level.
    [[nodiscard]] glm::dmat4 any_head(Random& random) const {
        const Quad& floor = floors[random.index(floors.size())];
        const glm::dvec2 place = random.in_square(0.47) + 0.5;
        const glm::dvec3 eye = floor.corner + floor.right * place.x + floor.up * place.y + floor.normal() * 1.6;
        const double turn = random.uniform(0, glm::radians(360.0));
        const glm::dvec3 level =
            glm::normalize(floor.right) * std::cos(turn) + glm::normalize(floor.up) * std::sin(turn);
        return glm::inverse(
            glm::lookAtRH(eye, eye + level + floor.normal() * random.uniform(-0.15, 0.15), floor.normal()));
    }

    /// Two points in rooms, from 1.2 to 2 over their floors and at most `reach` apart.
    [[nodiscard]] std::pair<glm::dvec3, glm::dvec3> any_two_points(Random& random, double reach) const {
        const auto any_point = [&] {
            const glm::dvec3 head(any_head(random)[3]);
            return head + floors[0].normal() * random.uniform(-0.4, 0.4);
        };
        const glm::dvec3 first = any_point();
        glm::dvec3 second = any_point();
        while (glm::distance(first, second) > reach) second = any_point();
        return {first, second};
    }
};

inline std::vector<Pane> glass_in(const Building& building) {
    std::vector<Pane> glass;
    glass.reserve(building.mirrors.size());
    for (const Quad& quad : building.mirrors)
        glass.push_back({{{quad.right, 0}, {quad.up, 0}, {quad.normal(), 0}, {quad.corner, 1}}, unit_square});
    return glass;
}

/// Its surfaces are the mirrors and then the walls, from their corners before those are rounded.
inline Tracer tracer_of(const Building& building) {
    std::vector<Face> faces;
    faces.reserve(building.mirrors.size() + building.walls.size());
    for (const Quad& quad : building.mirrors)
        faces.push_back({quad.corner, quad.right, quad.up, &unit_square, Seen::front, faces.size()});
    for (const Quad& quad : building.walls)
        faces.push_back({quad.corner, quad.right, quad.up, &unit_square, Seen::both, faces.size()});
    return {glass_in(building), faces};
}

inline constexpr double storey = demo::room_height;

/// The rooms with walls of no thickness. `lift()` gives how far the mirrors of a wall hang off it.
template <class Lift>
Building building_of(const std::vector<demo::RoomPlan>& rooms, Lift lift) {
    Building building;
    const glm::dvec3 up(0, 1, 0);
    for (const demo::RoomPlan& room : rooms) {
        const glm::dvec3 middle(room.middle);
        const glm::dvec3 half(room.half.x, 0, room.half.y);
        building.floors.push_back({middle - half, {0, 0, 2 * half.z}, {2 * half.x, 0, 0}});
        for (const demo::RoomWall& wall : room.walls) {
            const double turn = glm::radians(double{wall.turn});
            const glm::dvec3 inward = glm::round(glm::dvec3(std::sin(turn), 0, std::cos(turn)));
            const Quad front{middle - inward * double{wall.setback}, glm::cross(up, inward), up};
            const Quad back{front.corner, -front.right, up};
            for (const auto& [low, high] : wall.slabs) building.walls.push_back(front.part(low, high));
            const double off_wall = lift();
            for (const auto& [place, size, on_back] : wall.mirrors)
                building.mirrors.push_back(
                    (on_back ? back : front).part(place - size / 2.0F, place + size / 2.0F, off_wall));
        }
    }
    return building;
}

/// The demo's hotel, with its mirrors 2 cm off the walls. With 8 x 8 rooms it has 368 walls.
inline Building hotel(int rooms_a_side = demo::hotel_rooms_a_side) {
    return building_of(demo::plan_hotel(rooms_a_side), [] { return 0.02; });
}

/// Cubes of 10 to 40 cm, anywhere in the rooms up to head height.
template <class Box>
std::vector<Box> props_in(const Building& building, std::size_t count) {
    Random random(3);
    std::vector<Box> props(count);
    for (Box& prop : props) {
        const Quad& floor = building.floors[random.index(building.floors.size())];
        const glm::dvec2 place = random.in_square(0.45) + 0.5;
        const double height = random.uniform(0.2, 2);
        const glm::dvec3 middle = floor.corner + floor.right * place.x + floor.up * place.y + floor.normal() * height;
        const double half = random.uniform(0.05, 0.2);
        prop = {middle - half, middle + half};
    }
    return props;
}

/// Up to two square pillars, and perhaps a screen that leans and may have glass set into it.
inline void furnish(Building& building, const Quad& floor, Random& random) {
    const auto any_place = [&] {
        const glm::dvec2 place = random.in_square(0.3) + 0.5;
        return floor.corner + floor.right * place.x + floor.up * place.y;
    };
    const auto any_heading = [&] { return glm::normalize(random.direction() * glm::dvec3(1, 0, 1)); };
    for (std::size_t pillars = random.index(3); pillars > 0; --pillars) {
        glm::dvec3 corner = any_place();
        glm::dvec3 side = any_heading();
        side *= random.uniform(0.25, 0.7);
        for (int face = 0; face < 4; ++face, corner += side, side = {side.z, 0, -side.x})
            building.walls.push_back({corner, side, {0, storey, 0}});
    }
    if (random.coin()) return;
    const glm::dvec3 along = any_heading();
    const glm::dvec3 lean = glm::cross(along, glm::dvec3(0, 1, 0)) * random.uniform(-0.8, 0.8);
    const Quad screen{any_place() - along * 0.7, along * 1.4, lean + glm::dvec3(0, 2, 0)};
    building.walls.push_back(screen);
    if (random.coin()) building.mirrors.push_back(screen.part({0.1, 0.3}, {1.3, 1.9}));
}

/// 6 x 6 uneven rooms with floors, ceilings, pillars and screens, all turned off the axes. Half of the walls have their
/// glass flush with them, and a quarter of the rooms a mirror from wall to wall for a floor.
inline Building warren() {
    Random random(12);
    // In steps of 1/64, which float adds exactly, so that the walls meet.
    std::vector<glm::vec2> lines{{0, 0}};
    for (int room = 0; room < 6; ++room)
        lines.push_back(lines.back() + glm::vec2(glm::round((random.in_square(2.75) + 6.25) * 64.0) / 64.0));
    Building building = building_of(demo::plan_rooms(lines, random), [&] { return random.coin() ? 0 : 0.02; });
    for (const Quad& floor : building.floors) {
        building.walls.push_back(floor);
        building.walls.push_back({floor.corner + glm::dvec3(0, storey, 0), floor.right, floor.up});
        if (random.index(4) == 0) building.mirrors.push_back(floor);
        furnish(building, floor, random);
    }
    building.move(glm::rotate(glm::translate(glm::dmat4(1), {-13.7, 2.9, -21.3}), 0.61, {0.2, 1, -0.1}));
    return building;
}

} // namespace support
