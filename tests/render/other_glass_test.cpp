#include "stage.hpp"

namespace render {
namespace {

/// The place of the first portal of demo::portals(), or of its exit as one who comes out sees it.
glm::dmat4 doorway(const demo::Scene& scene, bool through) {
    const demo::Glass& portal = scene.mirrors.front();
    return through ? glm::scale(glm::dmat4(portal.exit), {-1, 1, -1}) : glm::dmat4(portal.surface.world);
}

} // namespace

TEST_CASE("Portals and clear water match the ray tracer") {
    for (const auto build : {demo::portals, demo::pool}) {
        Stage stage(build());
        const std::string name = "other-" + std::to_string(stage.scene.objects.size());
        int seen = 0;
        for (const CameraKind& kind : vulkan_cameras)
            seen += check_plan(stage, make_shot(own_pose(name, stage.scene), kind, {400, 240}), stage.scene.bounces)
                        .pixels_after(1);
        CHECK(seen > 10000);
    }
}

TEST_CASE("Clear water matches the ray tracer from below") {
    Stage stage(demo::pool());
    CHECK(check_plan(stage, make_shot({"diving", {0, -0.6F, 2.5F}, {0, 0.3F, -2}}, usual_camera), 2).pixels_after(1) >
          10000);
}

TEST_CASE("Every frame of a walk through a portal matches the ray tracer") {
    Stage stage(demo::portals());
    const demo::Mirrors mirrors(stage.scene, {});
    // Facing the portal, nearly along the wall, and backing in.
    const float turn = GENERATE(10.0F, 75.0F, 160.0F);
    const CameraKind& kind = vulkan_cameras[turn == 75 ? 4 : 2];
    const auto planner = std::make_unique<mc::Planner<float>>();
    glm::mat4 carried(1);
    std::optional<glm::vec3> last;
    int capped = 0;
    for (const float height : {0.5F, 0.1F, 0.04F, 0.004F, 1e-4F, 1e-7F, -1e-4F, -0.004F, -0.04F, -0.5F}) {
        const glm::mat4 local = demo::pose({0.2F, 0.1F, height}, turn, -5);
        glm::mat4 world = carried * glm::mat4(doorway(stage.scene, false)) * local;
        if (const auto step = mc::crossing(mirrors.all().front().mirror, last.value_or(world[3]), world[3])) {
            carried = step->exit_from_entry;
            world = carried * world;
        }
        last = world[3];
        const bool through = carried != glm::mat4(1);
        CHECK(through == (height < 1e-5F));
        CHECK(glm::distance(glm::dvec4(world[3]), doorway(stage.scene, through) * glm::dvec4(local[3])) < 1e-4);

        const Shot shot =
            make_shot("walk-" + std::to_string(turn) + "-" + std::to_string(height), world, kind, {256, 160});
        const auto frames = mirrors.frames(*planner, std::array{shot.camera}, ample_budget(shot.eye.size, 4));
        capped += static_cast<int>(frames.front().main_pass.caps.size());
        const Reference reference(stage.tracer, shot.eye, 4);
        check_both_ways(stage, reference, frames.front(), shot.name);
        check_matches(reference, stage.draw(pass_by_pass(without_clip_distances(frames.front()))),
                      shot.name + "_oblique");
    }
    CHECK(capped >= 3);
}

TEST_CASE("The frames before and after a crossing show the same surfaces") {
    Stage stage(demo::portals());
    const demo::Mirrors mirrors(stage.scene, {});
    const auto drawn = [&](bool through, int bounces) {
        const glm::mat4 world =
            glm::mat4(doorway(stage.scene, through)) * demo::pose({0.2F, 0.1F, through ? -2e-5F : 2e-5F}, 20);
        return stage.draw(
            planned_frame(mirrors, make_shot("crossing", world, usual_camera, {256, 160}).camera, bounces));
    };
    const demo::Picture before = drawn(false, 4);
    const demo::Picture after = drawn(true, 3);
    // Before, each pixel's number has the portal's own folded in.
    const auto portal = static_cast<std::uint32_t>(2 * stage.scene.objects.size() + 2);
    int differing = 0;
    for (std::size_t i = 0; i < before.pixels.size(); ++i)
        differing += before.pixels[i] == portal + 65599 * after.pixels[i] ? 0 : 1;
    // The step of 0.04 mm moves an edge by a hundredth of a pixel at most, and under a tenth of the pixels are on one.
    CHECK(differing < 256 * 160 / 1000);
}

} // namespace render
