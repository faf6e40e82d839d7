#pragma once

#include "rooms.hpp"
#include "support/other_glass.hpp"

namespace support {

/// Glass of any kind on four walls, whose portals come out of the walls too, and a mirror that stands anywhere.
template <class T>
Room<T> room_of_other_glass(Random& random) {
    const std::array normals{glm::dvec3(0, 0, 1), glm::dvec3(0, 0, -1), glm::dvec3(1, 0, 0), glm::dvec3(-1, 0, 0)};
    const auto on_wall = [&random](const glm::dvec3& normal) {
        const glm::dvec3 position = normal * -4.0 + random.in_cube(0.5);
        return facing(position, normal + random.in_ball(0.15));
    };
    Room<T> room;
    room.placement = random.pose(10);
    for (const glm::dvec3& normal : normals) {
        Pane pane = rectangle_pane(on_wall(normal), {4, 3});
        const Optics optics = every_optics[random.index(6)];
        give_optics(pane, optics, on_wall(normals[random.index(4)]), random);
        room.add(pane);
    }
    room.add({random.pose(3), random_outline(random, {3, 2}), true});
    return room;
}

} // namespace support
