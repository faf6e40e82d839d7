#include "stage.hpp"

namespace render {
namespace {

struct InPlaceStage : Stage {
    explicit InPlaceStage(demo::Scene built, demo::Samples samples = demo::Samples::one)
        : Stage(std::move(built), "object_number.frag", "glass_last.frag", samples) {}

    TracedScene last_surfaces{scene, Naming::last_surface};

    /// Gives how many of its passes were in place, and how many had a texture.
    glm::ivec2 check_shot(const Shot& shot, int bounces) {
        const Reference reference(last_surfaces, shot.eye, bounces);
        const demo::Frame frame = planned_frame({scene, {}, demo::Target::in_place}, shot.camera, bounces);
        check_matches(reference, draw(without_clip_distances(frame)), "in-place_" + shot.name);
        glm::ivec2 counts(0);
        for (const demo::Pass& pass : frame.mirror_passes) ++counts[pass.target == demo::Target::in_place ? 0 : 1];
        return counts;
    }
};

/// The least and the most that the mean of Vulkan's four standard samples can be, if each may move by the edge bound.
glm::dvec2 mean_of_samples(const TracedScene& tracer, const Eye& eye, glm::dvec2 center, int bounces) {
    glm::dvec2 sum(0);
    for (const glm::dvec2 eighths : {glm::dvec2(-1, -3), {3, -1}, {-3, 1}, {1, 3}}) {
        glm::dvec2 range(255, 0);
        for (const glm::dvec2 way : {glm::dvec2(0, 0), {1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
            const double number = tracer.trace(eye, center + eighths / 8.0 + way * edge_bound, bounces).number;
            range = {std::min(range.x, number), std::max(range.y, number)};
        }
        sum += range;
    }
    return sum / 4.0;
}

} // namespace

TEST_CASE("Mirrors in mirrors, drawn in place, match the ray tracer") {
    demo::Scene room = demo::room();
    for (demo::Glass& glass : room.mirrors) glass.surface.material.roughness = 0;
    InPlaceStage stage(room);
    glm::ivec2 passes(0);
    for (std::size_t i = 0; i < room_poses.size(); ++i)
        for (std::size_t k = i % 2; k < vulkan_cameras.size(); k += 2)
            passes += stage.check_shot(make_shot(room_poses[i], vulkan_cameras[k]), 2);
    CHECK(passes.x > 40);
    CHECK(passes.y == 0);
}

TEST_CASE("Flat glass of every kind matches the ray tracer in place, beside passes that need a texture") {
    glm::ivec2 passes(0);
    for (const auto build : {demo::corridor, demo::portals, demo::lake, demo::pool}) {
        InPlaceStage stage(build());
        const Pose pose = own_pose("scene-" + std::to_string(stage.scene.objects.size()), stage.scene);
        // The lake's hills lie beyond any finite far plane.
        const CameraKind endless{"infinite", Lens::infinite, mc::ClipSpace::vulkan_positive_viewport().reversed()};
        for (const CameraKind& kind : {build == demo::lake ? endless : vulkan_cameras[2], vulkan_cameras[4]})
            passes += stage.check_shot(make_shot(pose, kind), stage.scene.bounces);
    }
    CHECK(passes.x > 40);
    CHECK(passes.y >= 6);
}

TEST_CASE("A portal at the near plane matches the ray tracer in place") {
    InPlaceStage stage(demo::portals());
    for (const float height : {0.06F, 0.03F, 0.002F}) {
        const glm::mat4 world = stage.scene.mirrors.front().surface.world * demo::pose({0.2F, 0.1F, height}, 50, -5);
        CHECK(stage.check_shot(make_shot("cap-" + std::to_string(height), world, usual_camera, {256, 160}), 3).x > 0);
    }
}

TEST_CASE("A reflection in place keeps the main pass's multisampling") {
    // Shading runs once for each pixel, so a chequer's edges are not sampled.
    demo::Scene scene = demo::portals();
    for (demo::Object& object : scene.objects) object.material.tile = 0;
    InPlaceStage stage(scene, demo::Samples::four);
    const Shot shot = make_shot(own_pose("multisampled", scene), usual_camera);
    const demo::Picture drawn = stage.draw(planned_frame({scene, {}, demo::Target::in_place}, shot.camera, 2));

    int wrong = 0;
    int blended_in_glass = 0;
    for (std::size_t i = 0; i < drawn.pixels.size(); ++i) {
        const glm::dvec2 center = center_of(i, drawn.size);
        const glm::dvec2 mean = mean_of_samples(stage.last_surfaces, shot.eye, center, 2);
        const double number = drawn.pixels[i];
        // The mean is rounded to a whole number.
        wrong += number < std::floor(mean.x) || number > std::ceil(mean.y) ? 1 : 0;
        const Path path = stage.last_surfaces.trace(shot.eye, center, 2);
        blended_in_glass += path.bounces > 0 && std::abs(number - path.number) > 1 ? 1 : 0;
    }
    CHECK(wrong == 0);
    CHECK(blended_in_glass > 300);
}

} // namespace render
