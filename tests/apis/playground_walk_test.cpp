// Where the playground's player can go.
#include "playground.hpp"

namespace render {
namespace {

/// A player in a scene, who starts where the test says.
struct Player {
    demo::Scene scene;
    demo::Mirrors mirrors{scene, {}};

    playground::Walker at(glm::vec3 eye, glm::vec3 target) {
        scene.eye = eye;
        scene.target = target;
        return {scene, mirrors};
    }
};

/// From the middle line of the rim of a portal of demo::portals(), which is an ellipse of 1.9 x 2.5.
float distance_from_rim(const glm::mat4& portal, glm::vec3 point) {
    float least = mc::unlimited<float>;
    for (const glm::vec2 corner : demo::ellipse_outline({1.9F, 2.5F}, 400))
        least = std::min(least, glm::distance(point, glm::vec3(portal * glm::vec4(corner, 0, 1))));
    return least;
}

} // namespace

TEST_CASE("In the playground, one walks through a portal, and not through a wall or a rim") {
    // The portal is 5.388 m ahead. The last walk stops 8 mm before it, turns to face its rim, and goes on.
    const auto pictures =
        pictures_of("click scene portals\n" + with_paths + hold("KeyW", 26) + "picture\n" + hold("KeyW", 4) +
                    "picture\nclick scene portals\n" + hold("KeyS", 10) + "picture\nclick scene portals\n" +
                    hold("KeyW", 10, 250) + hold("KeyW", 1, 190) + hold("KeyD", 4, 250) + "picture\n");
    REQUIRE(pictures.size() == 4);
    const demo::Scene scene = demo::portals();
    const TracedScene tracer(scene);
    const demo::Glass& portal = scene.mirrors.front();
    const glm::mat4 through = glm::scale(portal.exit, {-1, 1, -1}) * glm::inverse(portal.surface.world);
    check_paths(pictures[0], tracer, walked(scene, 0, {0, 0, -5.2F}), "before-the-portal");
    check_paths(pictures[1], tracer, through * walked(scene, 0, {0, 0, -6}), "after-the-portal");
    // The wall is at z = 4 and the player is 0.2 in radius, so only the part of a step that is along it goes on.
    glm::mat4 stopped = walked(scene, 0, {0, 0, 2});
    stopped[3].z = 3.8F;
    check_paths(pictures[2], tracer, stopped, "at-the-wall");
    // The room is closed, so no ray may end in the sky, whose colour this is.
    CHECK(std::count(pictures[3].pixels.begin(), pictures[3].pixels.end(), 0xFF3779B1U) == 0);
}

TEST_CASE("The playground's player goes through a portal's opening, and never gets into its rim or behind its wall") {
    Player player{demo::portals()};
    support::Random random(3);
    int crossings = 0;
    for (std::size_t walk = 0; walk < 60; ++walk) {
        const glm::mat4 portal = player.scene.mirrors.at(walk % 2).surface.world;
        // The upper half, clear of the floor.
        const glm::vec2 place = (glm::vec2(random.in_square(1)) + glm::vec2(0, 1)) * glm::vec2(1.05F, 0.65F);
        playground::Walker walker = player.at(portal * glm::vec4(place, 0.35F, 1), portal * glm::vec4(place, 0, 1));
        walker.walk({0, 0, -0.45F});
        const bool is_through = glm::distance(walker.eye(), player.scene.eye) > 1;
        const float radius = glm::length(place / glm::vec2(0.95F, 1.25F));
        if (radius < 0.87F || radius > 1) CHECK(is_through == (radius < 1));
        crossings += is_through ? 1 : 0;

        // The rim is 0.04 thick, and a corner of the near plane is 0.08 from the eye.
        float least = 1;
        glm::vec3 farthest(0);
        for (int step = 0; step < 30; ++step) {
            walker.walk(glm::vec3(random.direction()) * glm::vec3(0.3F, 0.3F, 0.05F));
            for (const std::size_t end : {0U, 1U})
                least = std::min(least, distance_from_rim(player.scene.mirrors[end].surface.world, walker.eye()));
            farthest = glm::max(farthest, walker.eye() * glm::vec3(1, 0, -1));
        }
        CHECK(least > 0.12F);
        CHECK(std::max(farthest.x, farthest.z) < 2.98F);
    }
    CHECK(crossings > 25);
}

TEST_CASE("The playground's player slides along a wall past a mirror's frame, at any angle") {
    // The wall is at x = -3, and its mirror ends at z = 0.9. The way along it is the walk's length times a sine.
    Player player{demo::portals()};
    for (const float degrees : {5.0F, 20.0F, 45.0F, 80.0F}) {
        const float angle = glm::radians(degrees);
        const glm::vec3 start(-2.75F, 1.5F, 1.5F);
        playground::Walker walker = player.at(start, start - glm::vec3(std::cos(angle), 0, std::sin(angle)));
        walker.walk({0, 0, -2 / std::sin(angle)});
        CHECK(glm::distance(walker.eye(), {-2.8F, 1.5F, -0.5F}) < 0.001F);
    }
}

TEST_CASE("The playground's player stays within the wall round the pool, and can sink to its floor") {
    Player player{demo::pool()};
    for (int degrees = 0; degrees < 360; degrees += 45) {
        playground::Walker walker =
            player.at({0, 2, 0}, demo::pose({0, 2, 0}, static_cast<float>(degrees)) * glm::vec4(0, 0, -1, 1));
        walker.walk({0, 5, -20});
        walker.walk({0, -5, 0});
        CHECK(std::max(std::abs(walker.eye().x), std::abs(walker.eye().z)) < 6.5F);
        CHECK(walker.eye().y == Approx(0.355).margin(0.006));
    }
    playground::Walker diver = player.at({0, 2, 2}, {0, 2, 0});
    diver.walk({0, -5, 0});
    CHECK(diver.eye().y == Approx(-1));
}

TEST_CASE("The playground can be played with fingers, on a phone whose view is 60° wide") {
    // The picture is 390 x 468, from y = 74. The middle of the stick is at (56, 450), and "Down" is at (352, 476).
    const auto pictures = pictures_of("phone 390 916\nclick scene portals\n" + with_paths + R"(
        finger Start 56 450 200 200
        finger Move 56 390 190 200
        frames 3
        finger End
        finger Start 352 476
        frames 2
        finger End
        frames 1
        picture
    )");
    REQUIRE(pictures.at(0).size.x < pictures.at(0).size.y);
    const demo::Scene scene = demo::portals();
    check_paths(pictures.at(0), TracedScene(scene), walked(scene, 3, {0, -0.4F, -0.6F}), "fingers");
}

} // namespace render
