// The npm package's pictures, in Chromium, against the ray tracer's.
#include "blocks.hpp"
#include "convex_hall.hpp"
#include "outside.hpp"
#include "scene_json.hpp"

namespace render {
namespace {

constexpr glm::uvec2 size(320, 200);
const CameraKind asymmetric{"asymmetric", Lens::asymmetric, mc::ClipSpace::opengl()};
const CameraKind orthographic{"orthographic", Lens::orthographic, mc::ClipSpace::opengl()};

/// pages/traced.js lists the options. Each surface is drawn as its number.
std::vector<demo::Picture> draw_in_three(const demo::Scene& scene, const std::vector<Shot>& shots, int bounces,
                                         const std::string& options) {
    const auto write = [](const Shot& shot) {
        return R"({"world":)" + json_of(shot.camera.world) + R"(,"projection":)" + json_of(shot.camera.projection) +
               R"(,"size":[)" + std::to_string(shot.eye.size.x) + "," + std::to_string(shot.eye.size.y) + "]}";
    };
    const std::string job = R"({"scene":)" + json_of(scene) + R"(,"shots":)" + json_array(shots, write) +
                            R"(,"bounces":)" + std::to_string(bounces) + R"(,"options":")" + options + "\"}";
    const auto pixels = run_outside<std::uint32_t>("node '" MIRRORCAM_APIS_DIR "/../three/draw.js'",
                                                   std::vector<char>(job.begin(), job.end()));
    std::vector<demo::Picture> pictures;
    std::size_t next = 0;
    for (const Shot& shot : shots) {
        demo::Picture picture(shot.eye.size);
        for (std::uint32_t& pixel : picture.pixels) pixel = pixels.at(next++);
        pictures.push_back(without_alpha(turned_over(picture)));
    }
    return pictures;
}

/// All glass with no pass shows one fallback, which is white. That is right where the ray ends on glass.
demo::Picture with_glass_numbered(demo::Picture drawn, const Reference& reference, const demo::Scene& scene) {
    for (std::size_t i = 0; i < drawn.pixels.size(); ++i) {
        const std::uint32_t number = reference.paths()[i].number;
        if (drawn.pixels[i] == 0xFFFFFF && number >= 2 * scene.objects.size() + 2) drawn.pixels[i] = number;
    }
    return drawn;
}

/// Gives how many pixels came by the last bounce.
int check_in_three(demo::Scene scene, const std::vector<Shot>& shots, int bounces, const std::string& options,
                   const Bound& bound = everywhere(swiftshader_bound)) {
    for (demo::Object& object : scene.objects) object.material.tile = 0;
    const TracedScene tracer(scene, Naming::last_surface);
    const std::vector<demo::Picture> drawn = draw_in_three(scene, shots, bounces, options);
    int deepest = 0;
    for (std::size_t i = 0; i < shots.size(); ++i) {
        const Reference reference(tracer, shots[i].eye, bounces);
        deepest += reference.pixels_after(bounces);
        check_matches(reference, with_glass_numbered(drawn[i], reference, scene),
                      "three_" + options + "_" + shots[i].name, bound);
    }
    return deepest;
}

} // namespace

TEST_CASE("In three.js, mirrors in mirrors match the ray tracer, as Reflectors and as the panes of one mesh") {
    const std::string options = GENERATE("reflector", "reflector-reversed", "reflector-logarithmic", "merged");
    std::vector<Shot> shots;
    for (const Pose& pose : block_poses) {
        shots.push_back(make_shot(pose, asymmetric, size));
        shots.push_back(make_shot(pose, orthographic, size));
    }
    CHECK(check_in_three(blocks(), shots, 3, options) > 500);
}

TEST_CASE("In three.js, the gallery matches the ray tracer within the default budget") {
    const demo::Scene scene = demo::gallery();
    const Shot shot =
        make_shot(own_pose("gallery", scene), {"centered", Lens::centered, mc::ClipSpace::opengl()}, size);
    check_in_three(scene, {shot}, 4, "reflector-default");
}

TEST_CASE("In three.js, portals and a mirror between them match the ray tracer") {
    const demo::Scene scene = demo::portals();
    const std::vector shots{make_shot(own_pose("portals", scene), asymmetric, size),
                            make_shot({"at-the-portal", {0.6F, 1.4F, -0.5F}, {3, 1.3F, -1.2F}}, asymmetric, size)};
    CHECK(check_in_three(scene, shots, 3, "glass-walls") > 500);
}

TEST_CASE("In three.js, the hotel's own meshes as walls lose nothing that the ray tracer sees") {
    support::Random random(32);
    std::vector<Shot> shots;
    shots.reserve(10);
    for (int i = 0; i < 10; ++i)
        shots.push_back(make_shot(any_hotel_pose(std::to_string(i), random), asymmetric, size));
    // Where its surfaces run through each other, the depth buffer draws the edge, more roughly than a triangle's own.
    CHECK(check_in_three(demo::hotel(), shots, 2, "glass-walls", everywhere(0.5)) > 500);
}

TEST_CASE("In three.js, a lorry's mirror matches a traced sphere") {
    const demo::Scene scene = hall_of_blocks(demo::Shape::rectangle, {0.18F, 0.18F}, 0.4F);
    const Shot shot = close_shot({"lorry", {-0.3F, 0.26F, 0.69F}, {0, 0, 0}}, mc::ClipSpace::opengl(), 4);
    CHECK(check_in_three(scene, {shot}, 1, "glass", within(0.6, scene, shot.eye)) > 15000);
}

} // namespace render
