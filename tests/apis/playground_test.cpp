// The playground's web page, played in Chromium. Its "Paths" view has the ray tracer's numbers in false colours.
#include "outside.hpp"
#include "stage.hpp"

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

std::vector<demo::Picture> pictures_of(const std::string& script) {
    const std::vector<std::uint32_t> pixels = play<std::uint32_t>(script, on_mesa);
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
    const auto [key, round] =
        GENERATE(std::pair("Digit4", 2), std::pair("Digit6", 7), std::pair("Digit7", 4), std::pair("Digit9", 2));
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
