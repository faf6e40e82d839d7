// The playground's pictures.
#include "playground.hpp"
#include "portal_walk.hpp"

#include <glm/gtc/color_space.hpp>

namespace render {
namespace {

/// The playground's colours have a gamma of 2.2.
demo::Picture in_srgb(demo::Picture picture) {
    for (std::uint32_t& pixel : picture.pixels)
        pixel = glm::packUnorm4x8(glm::convertLinearToSRGB(glm::pow(glm::unpackUnorm4x8(pixel), glm::vec4(2.2F))));
    return picture;
}

/// The mean colour of a square of pixels, out of 255.
glm::vec3 mean_of(const demo::Picture& picture, glm::uvec2 corner, unsigned side) {
    glm::vec3 sum(0);
    for (unsigned i = 0; i < side * side; ++i)
        sum += glm::vec3(
            glm::unpackUnorm4x8(picture.pixels.at((corner.y + i / side) * picture.size.x + corner.x + i % side)));
    return 255.0F * sum / static_cast<float>(side * side);
}

/// How far apart two pictures are in their lower halves, when both are blurred over squares of 12 pixels.
float blurred_distance(const demo::Picture& a, const demo::Picture& b) {
    float sum = 0;
    float count = 0;
    for (unsigned y = a.size.y / 2; y + 12 <= a.size.y; y += 12) {
        for (unsigned x = 0; x + 12 <= a.size.x; x += 12) {
            sum += glm::distance(mean_of(a, {x, y}, 12), mean_of(b, {x, y}, 12));
            ++count;
        }
    }
    return sum / count;
}

demo::Picture upside_down(demo::Picture picture) {
    const auto row = [&](unsigned y) { return picture.pixels.begin() + std::ptrdiff_t{y} * picture.size.x; };
    for (unsigned y = 0; y < picture.size.y / 2; ++y) std::swap_ranges(row(y), row(y + 1), row(picture.size.y - 1 - y));
    return picture;
}

} // namespace

TEST_CASE("The playground shows what the ray tracer does, after a few steps in each scene") {
    const auto pictures = pictures_of(
        with_paths + hold("KeyW", 3) + "picture\nclick byBounce\n" + hold("ArrowLeft", 1) +
        "picture\nclick byBounce\nclick scene gallery\nframes 1\npicture\nclick scene pool\n" + hold("KeyD", 2) +
        "picture\nclick scene portals\nclick walls\nclick steady\n" + drag(20, 0) + "frames 5\npicture\n");
    REQUIRE(pictures.size() == 5);
    const auto check = [&](std::size_t index, const std::string& name, float degrees, glm::vec3 metres) {
        const demo::Scene scene = playground::scene_named(name);
        check_paths(pictures[index], TracedScene(scene), walked(scene, degrees, metres), name + std::to_string(index));
    };
    check(0, "hotel", 0, {0, 0, -0.6F});
    check(1, "hotel", 10, demo::pose({0, 0, 0}, -10) * glm::vec4(0, 0, -0.6F, 0));
    check(2, "gallery", 0, {0, 0, 0});
    check(3, "pool", 0, {0.4F, 0, 0});
    check(4, "portals", -6, {0, 0, 0});
}

TEST_CASE("On the playground's first screen all glass reflects, and each outline lies on glass") {
    const auto pictures =
        pictures_of("frames 1\npicture outlines\npicture\nclick marks\nframes 1\npicture\n"
                    "click marks\nclick steady\nclick bounces 1\nframes 1\npicture\nclick marks\nframes 1\npicture\n");
    REQUIRE(pictures.size() == 5);
    // No glass is hatched, until there are too few bounces.
    CHECK(static_cast<bool>(pictures[1].pixels == pictures[2].pixels));
    CHECK_FALSE(static_cast<bool>(pictures[3].pixels == pictures[4].pixels));

    const demo::Scene scene = playground::scene_named("hotel");
    const TracedScene tracer(scene);
    const Eye eye = eye_at(walked(scene, 0, {0, 0, 0}));
    int outlined = 0;
    int astray = 0;
    for (std::size_t i = 0; i < pictures[0].pixels.size(); ++i) {
        if (pictures[0].pixels[i] == 0) continue;
        // A line is two pixels wide, and its edges are smoothed.
        bool is_on_glass = false;
        for (const glm::dvec2 way : {glm::dvec2(0, 0), {3, 3}, {-3, 3}, {3, -3}, {-3, -3}})
            is_on_glass = is_on_glass || tracer.trace(eye, center_of(i, page_size) + way, 1).glass;
        ++outlined;
        astray += is_on_glass ? 0 : 1;
    }
    CHECK(outlined > 2000);
    CHECK(astray == 0);
}

TEST_CASE("In the playground on SwiftShader, each lit frame of a sideways step through a portal is right") {
    // The portal is 5.388 m ahead, and a millisecond is 2 mm.
    std::string script = "click scene portals\nclick marks\nframes 1\n" + hold("KeyW", 13, 200) +
                         hold("ArrowRight", 4, 225) + "press KeyA\n";
    const std::array steps{80, 12, 3, 4, 15};
    for (const int milliseconds : steps) script += "frames 1 " + std::to_string(milliseconds) + "\npicture\n";
    const auto pictures = pictures_of(script, "");
    REQUIRE(pictures.size() == steps.size());

    PortalWalk walk;
    const glm::mat4 projection = *mc::perspective(glm::radians(60.0F), 16.0F / 9, 0.05F, 200.0F, mc::ClipSpace());
    float metres = 5.2F;
    for (std::size_t i = 0; i < steps.size(); ++i) {
        metres += 0.002F * static_cast<float>(steps.at(i));
        const bool is_through = metres > 5.388F;
        const glm::mat4 world =
            (is_through ? walk.exit_from_entry(0) : glm::mat4(1)) * walked(walk.scene, -90, {-metres, 0, 0});
        const Shot shot{"sideways", eye_at(world), {world, projection, page_size}};
        CAPTURE(metres);
        CHECK(walk.wrong_pixels(in_srgb(pictures[i]), shot, is_through ? 1 : 0, 5) == 0);
    }
}

TEST_CASE("The playground's torch goes through the portal and off the mirror, as in the Vulkan demo") {
    const demo::Picture drawn =
        in_srgb(pictures_of("click scene portals\nclick torch\nclick marks\nframes 1\npicture\n").at(0));
    demo::Scene scene = demo::portals();
    scene.lighting = playground::at_night(scene.lighting);
    const demo::Mirrors mirrors(scene, {});
    const glm::mat4 world = walked(scene, 0, {0, 0, 0});
    const glm::mat4 projection = *mc::perspective(glm::radians(60.0F), 16.0F / 9, 0.05F, 200.0F, mc::ClipSpace());
    demo::Frame frame = planned_frame(mirrors, {world, projection, page_size}, scene.bounces);
    frame.torch = demo::light_of(playground::torch_below(world), scene, mirrors,
                                 *std::make_unique<mc::Planner<float>>(), {}, scene.bounces);
    scene.torch = playground::torch_below(world);
    demo::Renderer renderer(scene, {});
    const auto differing_pixels = [&] {
        const demo::Picture expected = renderer.draw(frame).picture;
        std::size_t count = 0;
        for (std::size_t i = 0; i < drawn.pixels.size(); ++i)
            count += color_distance(drawn.pixels[i], expected.pixels[i]) > 8 ? 1 : 0;
        return count;
    };
    CHECK(differing_pixels() < drawn.pixels.size() / 200);
    frame.torch.uniforms.bounced_count.x = 0;
    CHECK(differing_pixels() > drawn.pixels.size() / 20);
}

TEST_CASE("The playground's ripples move, and a tight budget blurs them without making them larger") {
    const std::string both = "picture\nclick budget sixteenth\nframes 1 0\npicture\nclick budget ample\n";
    const auto pictures = pictures_of("click scene pool\nclick steady\nframes 1\n" + both + "frames 4 250\n" + both);
    REQUIRE(pictures.size() == 4);
    CHECK_FALSE(static_cast<bool>(pictures[0].pixels == pictures[1].pixels));
    // In a second the picture changes by as much as the ripples are large. The coarse one has a fifth of the texels
    // along each side, and its blur can only take some of that change away.
    const float sharp = blurred_distance(pictures[0], pictures[2]);
    const float coarse = blurred_distance(pictures[1], pictures[3]);
    CHECK(sharp > 2);
    CHECK(coarse > sharp / 2);
    CHECK(coarse < sharp);
}

TEST_CASE("The playground's pool is whole at 2 cm from its surface, and from below it is blue and mirrors at a slant") {
    // The eye starts 1.8 m up, and looks down by 21°.
    const auto pictures = pictures_of("click scene pool\n" + with_paths + hold("KeyW", 4, 250) + drag(0, -70) +
                                      hold("KeyQ", 4, 200) + hold("KeyQ", 1, 90) + "picture\n" + hold("KeyQ", 1, 20) +
                                      "picture\nclick shading lit\nframes 1\npicture\n");
    REQUIRE(pictures.size() == 3);
    const demo::Scene scene = demo::pool();
    const TracedScene tracer(scene);
    check_paths(pictures[0], tracer, walked(scene, 0, {0, -1.78F, -2}, 21), "over-the-water");
    check_paths(pictures[1], tracer, walked(scene, 0, {0, -1.82F, -2}, 21), "under-the-water");

    // Every ray meets the surface beyond the critical angle of 48.6°. So what is above the horizon is what is below it.
    const demo::Picture& lit = pictures[2];
    CHECK(blurred_distance(lit, upside_down(lit)) < 12);
    for (const glm::uvec2 corner : {glm::uvec2(0, 0), {0, 180}, {460, 0}, {460, 180}}) {
        const glm::vec3 color = mean_of(lit, corner, 180);
        CHECK(color.x < 0.6F * std::min(color.y, color.z));
    }
}

} // namespace render
