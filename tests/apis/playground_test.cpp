// The playground's web page, played in Chromium. Its "Paths" view has the ray tracer's numbers in false colours.
#include "outside.hpp"
#include "portal_walk.hpp"

#include <glm/gtc/color_space.hpp>
#include <playground/level.hpp>

namespace render {
namespace {

constexpr glm::uvec2 page_size(640, 360);

/// Where a thin rim cuts its glass, SwiftShader's coarse vertices move the line by more than they move an edge.
const std::string on_mesa = "--use-angle=gl-egl --ignore-gpu-blocklist";

/// See play.py.
template <class Out>
std::vector<Out> play(const std::string& script, const std::string& flags) {
    return run_outside<Out>("python3 -B '" MIRRORCAM_APIS_DIR "/play.py' '" MIRRORCAM_PLAYGROUND "' 640 360 " + flags,
                            std::vector(script.begin(), script.end()));
}

std::vector<demo::Picture> pictures_of(const std::string& script, const std::string& flags = on_mesa) {
    const std::vector<std::uint32_t> pixels = play<std::uint32_t>(script, flags);
    std::vector<demo::Picture> pictures;
    for (auto next = pixels.begin(); next != pixels.end(); next += std::ptrdiff_t{page_size.x} * page_size.y) {
        demo::Picture& picture = pictures.emplace_back(page_size);
        std::copy_n(next, picture.pixels.size(), picture.pixels.begin());
    }
    return pictures;
}

/// The scene's own pose, turned about the vertical, and then moved by metres to its right, up and back.
glm::mat4 walked(const demo::Scene& scene, float degrees_left, glm::vec3 metres) {
    const glm::vec3 ahead = glm::normalize(scene.target - scene.eye);
    const float heading = glm::degrees(std::atan2(-ahead.x, -ahead.z)) + degrees_left;
    return demo::pose(scene.eye, heading) * demo::pose(metres, 0, glm::degrees(std::asin(ahead.y)));
}

void check_paths(demo::Picture drawn, const demo::Scene& scene, const glm::mat4& world, int bounces,
                 const std::string& name) {
    const glm::dvec2 half = glm::dvec2(page_size) * (std::tan(glm::radians(30.0)) / page_size.y);
    const TracedScene tracer(scene);
    const Reference reference(tracer, {world, page_size, -half, half}, bounces);
    for (std::size_t i = 0; i < drawn.pixels.size(); ++i) {
        const std::uint32_t number = reference.paths()[i].number;
        if ((number * 0x3779B1U | 0xFF000000U) == drawn.pixels[i]) drawn.pixels[i] = number;
    }
    CHECK(reference.pixels_after(1) > 5000);
    check_matches(reference, drawn, "playground_" + name);
}

/// The playground's colours have a gamma of 2.2.
demo::Picture in_srgb(demo::Picture picture) {
    for (std::uint32_t& pixel : picture.pixels)
        pixel = glm::packUnorm4x8(glm::convertLinearToSRGB(glm::pow(glm::unpackUnorm4x8(pixel), glm::vec4(2.2F))));
    return picture;
}

/// Paths on, the overlay off and the controls hidden. The first frame takes no time.
const std::string bare = "tap Digit8\ntap Digit9\ntap Digit0\nframes 1\n";

} // namespace

// The player walks 0.2 m in a frame. An arrow turns by 10°, and a drag by 0.3° a pixel.
TEST_CASE("The playground shows what the ray tracer does, after a few steps in each scene") {
    const auto pictures = pictures_of(bare + R"(
        press KeyW
        frames 3
        release KeyW
        picture
        tap Digit4
        tap Digit5
        press ArrowLeft
        frames 1
        release ArrowLeft
        picture
        tap Digit2
        press KeyD
        frames 2
        release KeyD
        picture
        tap Digit3
        tap Digit5
        frames 1
        mouse Pressed 300 100
        mouse Moved 320 100
        mouse Released 320 100
        frames 5
        picture
    )");
    REQUIRE(pictures.size() == 4);
    const demo::Scene hotel = demo::hotel();
    check_paths(pictures[0], hotel, walked(hotel, 0, {0, 0, -0.6F}), 2, "hotel");
    const glm::vec3 back_then = demo::pose({0, 0, 0}, -10) * glm::vec4(0, 0, -0.6F, 0);
    check_paths(pictures[1], hotel, walked(hotel, 10, back_then), 2, "hotel-without-walls");
    check_paths(pictures[2], demo::pool(), walked(demo::pool(), 0, {0.4F, 0, 0}), 2, "pool");
    check_paths(pictures[3], demo::portals(), walked(demo::portals(), -6, {0, 0, 0}), 5, "portals");
}

TEST_CASE("In the playground, one walks through a portal, and not through a wall") {
    const auto pictures = pictures_of("tap Digit3\n" + bare + R"(
        press KeyW
        frames 26
        picture
        frames 4
        picture
        release KeyW
        tap Digit3
        frames 1
        press KeyS
        frames 7
        picture
        frames 3
        picture
    )");
    REQUIRE(pictures.size() == 4);
    const demo::Scene scene = demo::portals();
    const demo::Glass& portal = scene.mirrors.front();
    const glm::mat4 through = glm::scale(portal.exit, {-1, 1, -1}) * glm::inverse(portal.surface.world);
    check_paths(pictures[0], scene, walked(scene, 0, {0, 0, -5.2F}), 5, "before-the-portal");
    check_paths(pictures[1], scene, through * walked(scene, 0, {0, 0, -6}), 5, "after-the-portal");
    // The wall is at z = 4 and the player is 0.2 in radius, so only the part of a step that is along it goes on.
    glm::mat4 stopped = walked(scene, 0, {0, 0, 2});
    stopped[3].z = walked(scene, 0, {0, 0, 1.4F})[3].z;
    check_paths(pictures[2], scene, walked(scene, 0, {0, 0, 1.4F}), 5, "near-the-wall");
    check_paths(pictures[3], scene, stopped, 5, "at-the-wall");
}

TEST_CASE("In the playground on SwiftShader, each lit frame of a sideways step through a portal is right") {
    // The portal is 5.388 m ahead, and a millisecond is 2 mm.
    std::string script = "tap Digit3\ntap Digit9\ntap Digit0\nframes 1\npress KeyW\nframes 26\nrelease KeyW\n"
                         "press ArrowRight\nframes 9\nrelease ArrowRight\npress KeyA\n";
    const std::array steps{80, 12, 3, 4, 15};
    for (const int milliseconds : steps) script += "frames 1 " + std::to_string(milliseconds) + "\npicture\n";
    const auto pictures = pictures_of(script, "");
    REQUIRE(pictures.size() == steps.size());

    PortalWalk walk;
    const glm::dvec2 half = glm::dvec2(page_size) * (std::tan(glm::radians(30.0)) / page_size.y);
    const glm::mat4 projection = *mc::perspective(glm::radians(60.0F), 16.0F / 9, 0.05F, 200.0F, mc::ClipSpace());
    float metres = 5.2F;
    for (std::size_t i = 0; i < steps.size(); ++i) {
        metres += 0.002F * static_cast<float>(steps.at(i));
        const bool is_through = metres > 5.388F;
        const glm::mat4 world =
            (is_through ? walk.exit_from_entry(0) : glm::mat4(1)) * walked(walk.scene, -90, {-metres, 0, 0});
        const Shot shot{"sideways", {world, page_size, -half, half}, {world, projection, page_size}};
        CAPTURE(metres);
        CHECK(walk.wrong_pixels(in_srgb(pictures[i]), shot, is_through ? 1 : 0, 5) == 0);
    }
}

TEST_CASE("The playground's torch goes through the portal and off the mirror, as in the Vulkan demo") {
    const demo::Picture drawn =
        in_srgb(pictures_of("tap Digit3\ntap KeyT\ntap Digit9\ntap Digit0\nframes 1\npicture\n").at(0));
    demo::Scene scene = demo::portals();
    scene.lighting = playground::at_night(scene.lighting);
    const demo::Mirrors mirrors(scene, {});
    const glm::mat4 world = walked(scene, 0, {0, 0, 0});
    const glm::mat4 projection = *mc::perspective(glm::radians(60.0F), 16.0F / 9, 0.05F, 200.0F, mc::ClipSpace());
    demo::Frame frame = planned_frame(mirrors, {world, projection, page_size}, scene.bounces);
    frame.torch = demo::light_of(playground::torch_below(world), scene, mirrors,
                                 *std::make_unique<mc::Planner<float>>(), {}, scene.bounces);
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

TEST_CASE("The playground's player goes through a portal anywhere in its ellipse, and never gets behind its wall") {
    demo::Scene scene = demo::portals();
    const demo::Mirrors mirrors(scene, {});
    support::Random random(3);
    int crossings = 0;
    for (int walk = 0; walk < 400; ++walk) {
        const glm::mat4 portal = scene.mirrors.at(static_cast<std::size_t>(walk % 2)).surface.world;
        const glm::vec2 place = glm::vec2(random.in_square(1)) * glm::vec2(0.95F, 1.1F);
        scene.eye = portal * glm::vec4(place, 0.35F, 1);
        scene.target = portal * glm::vec4(place, 0, 1);
        playground::Walker walker(scene, mirrors);
        for (int step = 0; step < 8; ++step) walker.walk({0, 0, -0.05F});
        const bool is_through = glm::distance(walker.eye(), scene.eye) > 1;
        const float radius = glm::length(place / glm::vec2(0.95F, 1.25F));
        if (std::abs(radius - 1) > 0.001F) CHECK(is_through == (radius < 1));
        crossings += is_through ? 1 : 0;

        bool stays_inside = true;
        for (int step = 0; step < 200; ++step) {
            walker.walk(glm::vec3(random.direction()) * 0.1F);
            stays_inside = stays_inside && walker.eye().z > -2.98F && walker.eye().x < 2.98F;
        }
        CHECK(stays_inside);
    }
    CHECK(crossings > 200);
}

TEST_CASE("The playground can be played with fingers") {
    // The third button is "Portals". The middle of the stick is at (38, 298), its radius is 32, and "down" is beside
    // it.
    const auto pictures = pictures_of(R"(
        frames 1
        finger Start 130 346
        finger End
        frames 1
        finger Start 38 298 400 100
        finger Move 38 250 390 100
        frames 3
        finger End
        finger Start 90 315
        frames 2
        finger End
        tap Digit8
        tap Digit9
        tap Digit0
        frames 5
        picture
    )");
    check_paths(pictures.at(0), demo::portals(), walked(demo::portals(), 3, {0, -0.4F, -0.6F}), 5, "fingers");
}

TEST_CASE("Each switch of the playground changes its picture, and a full round changes it back") {
    const auto [key, round] = GENERATE(std::pair("Digit4", 2), std::pair("Digit6", 7), std::pair("Digit7", 4),
                                       std::pair("Digit9", 2), std::pair("KeyT", 2));
    CAPTURE(key);
    // With no steadiness, nothing fades.
    std::string script = "tap Digit5\ntap Digit0\nframes 1\npicture\n";
    for (int i = 0; i < round; ++i) script += std::string("tap ") + key + "\nframes 1\npicture\n";
    const auto pictures = pictures_of(script);
    CHECK_FALSE(static_cast<bool>(pictures.at(1).pixels == pictures.front().pixels));
    CHECK(static_cast<bool>(pictures.back().pixels == pictures.front().pixels));
}

TEST_CASE("With no WebGL2, the playground says so") {
    const std::vector<char> text = play<char>("text", "--disable-webgl2");
    CHECK(std::string(text.begin(), text.end()).find("This browser has no WebGL2") == 0);
}

} // namespace render
