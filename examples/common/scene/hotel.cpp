#include "hotel_plan.hpp"
#include "props.hpp"

namespace demo {
namespace {

constexpr float half_thickness = 0.05F;

/// The planner gets each slab's middle plane, which lies inside what is drawn.
void add_room_wall(Scene& scene, const RoomWall& wall, const glm::mat4& world, const Material& material) {
    const auto at = [&](float x, float y) { return glm::vec3(world * glm::vec4(x, y, 0, 1)); };
    for (const auto& [low, high] : wall.slabs) {
        scene.add(box({high - low, 2 * half_thickness}), world * pose({(low + high) / 2.0F, 0}), material);
        scene.walls.push_back({at(low.x, low.y), at(high.x, low.y), at(low.x, high.y)});
    }
    for (const auto& [middle, size, on_back] : wall.mirrors) {
        const glm::mat4 face = on_back ? world * pose({0, 0, 0}, 180) : world;
        scene.add_mirror(Shape::rectangle, size, face * pose({middle, half_thickness + 0.02F}), silver);
        add_rim(scene, 0.025F);
    }
}

void add_room(Scene& scene, const RoomPlan& room) {
    const std::array paints{plaster, Material{{0.2F, 0.42F, 0.42F}, 0}, Material{{0.75F, 0.55F, 0.25F}, 0}};
    for (const RoomWall& wall : room.walls) {
        const auto paint = static_cast<std::size_t>(room.place.x + room.place.y) + (wall.turn == 0 ? 1 : 0);
        add_room_wall(scene, wall, pose(room.middle, wall.turn) * pose({0, 0, -wall.setback}),
                      wall.is_outer ? terracotta : paints.at(paint % paints.size()));
    }

    // Meshes 0 to 2 are the ornaments.
    const std::array glazes{coral, cobalt, mustard, ivory};
    for (std::size_t i = 0; i < room.ornaments.size(); ++i) {
        const auto& [offset, turn] = room.ornaments[i];
        const glm::mat4 world = pose(room.middle + glm::vec3(offset.x, -0.01F, offset.y), turn);
        scene.objects.push_back({i, world, glazes.at((scene.objects.size() + i) % glazes.size())});
    }
}

} // namespace

Scene hotel() {
    Scene scene;
    scene.meshes = {pawn(1.3F, 20), vase(1.1F, 20), lettering("R", 1, 0.08F, 12)};
    for (const RoomPlan& room : plan_hotel()) add_room(scene, room);

    constexpr float half = hotel_rooms_a_side * hotel_room_width / 2;
    const Mesh storey = flat(rectangle_outline(glm::vec2(2 * half)));
    scene.add(storey, pose({half, 0.005F, half}, 0, -90), tiles);
    scene.add(storey, pose({half, room_height - 0.005F, half}, 0, 90), plaster);
    scene.add_dimmer({half, -1, half}, {half, 1, half}, 0);
    scene.add_dimmer({half, room_height + 1, half}, {half, 1, half}, 0);

    scene.eye = {26, 1.6F, 29.2F};
    scene.target = {29.8F, 1.3F, 30.4F};
    scene.lighting.ambient_above = {0.5F, 0.5F, 0.54F, 0};
    scene.lighting.ambient_below = {0.42F, 0.38F, 0.34F, 0};
    const glm::vec4 warm(5, 4.3F, 3.4F, 0);
    scene.lighting.lamps = {{{{27.5F, 2.3F, 27.5F, 1}, warm},
                             {{33, 2.3F, 27, 1}, warm},
                             {{27, 2.3F, 33, 1}, warm},
                             {{33, 2.3F, 33, 1}, warm}}};
    return scene;
}

} // namespace demo
