#include "arena_scene.hpp"
#include "stage.hpp"

namespace render {

TEST_CASE("A real level, whose triangles are the planner's walls, matches the ray tracer") {
    const support::Arena arena("oa_dm1");
    Stage stage(scene_of(arena));
    const demo::Mirrors mirrors(stage.scene, {});
    support::Random random(9);
    int reflected = 0;
    for (int i = 0; i < 12; ++i) {
        const glm::mat4 head = pose_in_scene(arena.any_head(random));
        const Shot shot =
            make_shot({"arena-" + std::to_string(i), head[3], head[3] - head[2]}, usual_camera, {320, 180});
        const Reference reference(stage.tracer, shot.eye, 2);
        reflected += reference.pixels_after(1);
        check_matches(reference, stage.draw(planned_frame(mirrors, shot.camera, 2)), shot.name);
    }
    CHECK(reflected > 5000);
}

} // namespace render
