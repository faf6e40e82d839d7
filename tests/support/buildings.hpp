#pragma once

#include "random.hpp"

#include <glm/ext/matrix_transform.hpp>

#include <algorithm>
#include <vector>

// Seeded levels with walls, for the tests and the benchmarks. They use GLM alone.
namespace support {

/// A parallelogram that faces cross(right, up).
struct Quad {
    glm::dvec3 corner;
    glm::dvec3 right;
    glm::dvec3 up;

    [[nodiscard]] glm::dvec3 normal() const { return glm::normalize(glm::cross(right, up)); }
    [[nodiscard]] Quad from_behind() const { return {corner + right, -right, up}; }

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
};

inline constexpr double storey = 3;

/// 55% of the time, hangs a mirror somewhere on `face`, `lift` off it.
inline void perhaps_hang(Building& building, const Quad& face, double lift, Random& random) {
    if (random.uniform(0, 1) > 0.55) return;
    const double room = glm::length(face.right);
    const glm::dvec2 size{std::min<double>(room, random.uniform(0.6, 2.2)), random.uniform(0.8, 1.7)};
    const glm::dvec2 low{random.uniform(0, room - size.x), 1.5 - size.y / 2};
    building.mirrors.push_back(face.part(low, low + size, lift));
}

/// Three rectangles round a doorway of 1 x 2.1, and perhaps a mirror on each face of the widest.
inline void add_inner_wall(Building& building, const Quad& wall, double lift, Random& random) {
    const double length = glm::length(wall.right);
    const double door = random.uniform(0.2, length - 1.2);
    const Quad left = wall.part({0, 0}, {door, storey});
    const Quad right = wall.part({door + 1, 0}, {length, storey});
    building.walls.insert(building.walls.end(), {left, right, wall.part({door, 2.1}, {door + 1, storey})});
    const Quad& widest = 2 * door + 1 > length ? left : right;
    for (const Quad& face : {widest, widest.from_behind()}) perhaps_hang(building, face, lift, random);
}

/// The rooms between these lines along x and z. `lift()` gives how far the mirrors of a wall hang off it.
template <class Lift>
Building rooms_between(const std::vector<double>& xs, const std::vector<double>& zs, Lift lift, Random& random) {
    Building building;
    const auto add_outer_wall = [&](const Quad& wall) {
        building.walls.push_back(wall);
        perhaps_hang(building, wall, lift(), random);
    };
    const glm::dvec3 up(0, storey, 0);
    for (std::size_t i = 1; i < xs.size(); ++i) {
        for (std::size_t k = 1; k < zs.size(); ++k) {
            const glm::dvec3 low(xs[i - 1], 0, zs[k - 1]);
            const glm::dvec3 x(xs[i] - low.x, 0, 0);
            const glm::dvec3 z(0, 0, zs[k] - low.z);
            building.floors.push_back({low, z, x});
            if (k == 1) add_outer_wall({low, x, up});
            if (k > 1) add_inner_wall(building, {low, x, up}, lift(), random);
            if (i == 1) add_outer_wall({low + z, -z, up});
            if (i > 1) add_inner_wall(building, {low + z, -z, up}, lift(), random);
            if (k + 1 == zs.size()) add_outer_wall({low + x + z, -x, up});
            if (i + 1 == xs.size()) add_outer_wall({low + x, z, up});
        }
    }
    return building;
}

/// Square rooms of 6 m, with mirrors 2 cm off the walls. With 8 x 8 rooms it has 368 walls.
inline Building hotel(int rooms_a_side = 8) {
    Random random(11);
    std::vector<double> lines;
    for (int line = 0; line <= rooms_a_side; ++line) lines.push_back(6.0 * line);
    return rooms_between(lines, lines, [] { return 0.02; }, random);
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
    std::vector<double> xs{0};
    std::vector<double> zs{0};
    for (int room = 0; room < 6; ++room) {
        xs.push_back(xs.back() + random.uniform(3.5, 9));
        zs.push_back(zs.back() + random.uniform(3.5, 9));
    }
    Building building = rooms_between(xs, zs, [&] { return random.coin() ? 0 : 0.02; }, random);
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
