#include "stage.hpp"

namespace render {
namespace {

constexpr float floor_roughness = 0.06F;

/// A rough floor, and a ring of black and white planks that stand on it.
demo::Scene fence() {
    demo::Scene scene;
    scene.add_mirror(demo::Shape::rectangle, {9, 9}, demo::pose({0, 0, 0}, 0, -90), {});
    scene.mirrors.back().surface.material.roughness = floor_roughness;
    for (int plank = 0; plank < 36; ++plank) {
        const glm::mat4 world = demo::pose({0, 0, 0}, 10.0F * static_cast<float>(plank)) * demo::pose({0, 20, -4});
        scene.add(demo::flat(demo::rectangle_outline({0.7F, 42})), world, {});
    }
    return scene;
}

/// The share of a cone of rays that ends on a white plank.
double traced_white(const TracedScene& tracer, const Eye& eye, glm::dvec2 pixel) {
    constexpr int rays = 256;
    int white = 0;
    for (int i = 0; i < rays; ++i) {
        const glm::dvec2 way = std::sqrt((i + 0.5) / rays) * glm::dvec2(std::cos(2.399963 * i), std::sin(2.399963 * i));
        const std::uint32_t number = tracer.trace(eye, pixel, 1, way * std::tan(double{floor_roughness})).number;
        white += number % 4 == 0 ? 1 : 0;
    }
    return white / double{rays};
}

} // namespace

TEST_CASE("Rough glass blurs as a cone of traced rays does, and by no other amount") {
    const demo::Scene rough = fence();
    const TracedScene tracer(rough, Naming::last_surface);
    const Shot shot = make_shot({"rough", {0.4F, 1.5F, 1.5F}, {0, -0.8F, -4}}, vulkan_cameras[GENERATE(1, 4)]);
    std::vector<std::pair<std::size_t, double>> traced;
    for (std::size_t i = 0; i < std::size_t{shot.eye.size.x} * shot.eye.size.y; i += 13) {
        const glm::dvec2 center = center_of(i, shot.eye.size);
        if (tracer.trace(shot.eye, center, 1).bounces == 1)
            traced.emplace_back(i, traced_white(tracer, shot.eye, center));
    }
    REQUIRE(traced.size() > 1000);

    const auto mean_error = [&](float share_of_angle) {
        demo::Scene scene = rough;
        scene.mirrors.back().surface.material.roughness *= share_of_angle;
        demo::Mirrors mirrors(scene, {});
        mirrors.set_margins(shot.camera);
        const demo::Frame frame = planned_frame(mirrors, shot.camera, 1);
        const demo::Picture drawn = Stage(scene, "object_stripe.frag", "glass_blur.frag").draw(frame);
        double sum = 0;
        for (const auto& [index, white] : traced) sum += std::abs((drawn.pixels[index] & 0xFFU) / 255.0 - white);
        return sum / static_cast<double>(traced.size());
    };
    // The shader's 24 taps leave steps of 1/24.
    const double error = mean_error(1);
    CHECK(error < 0.5 / 24);
    CHECK(mean_error(0) > 5 * error);
    CHECK(mean_error(0.8F) > 1.3 * error);
    CHECK(mean_error(1.25F) > 1.3 * error);
}

TEST_CASE("Rough glass beside the eye blurs alike with plain depth and with oblique depth") {
    const demo::Scene scene = demo::room();
    demo::Renderer renderer = open_or_skip([&] { return demo::Renderer(scene, {}); });
    const Shot shot = make_shot(room_poses.back(), usual_camera);
    demo::Mirrors mirrors(scene, {});
    mirrors.set_margins(shot.camera);
    const demo::Frame frame = planned_frame(mirrors, shot.camera, 1);
    const auto is_plain = [](const demo::Pass& pass) { return pass.plain_uniforms.has_value(); };
    REQUIRE(std::any_of(frame.mirror_passes.begin(), frame.mirror_passes.end(), is_plain));
    const demo::Picture plain = renderer.draw(frame).picture;
    const demo::Picture oblique = renderer.draw(without_clip_distances(frame)).picture;
    int differing = 0;
    for (std::size_t i = 0; i < plain.pixels.size(); ++i)
        differing += color_distance(plain.pixels[i], oblique.pixels[i]) > 2 ? 1 : 0;
    // The two clip a triangle at different corners, which can move its edge across a pixel's centre.
    CHECK(differing < 256 * 160 / 1000);
}

} // namespace render
