#include "portal_walk.hpp"

namespace render {

TEST_CASE("Each lit frame of a sideways or slanted walk through a portal shows what is seen from its far side") {
    PortalWalk().check_walks();
}

TEST_CASE("Near a portal with a redraw_interval, the cap and the glass both match the ray tracer") {
    Stage stage(demo::portals());
    demo::Mirrors mirrors(stage.scene, {});
    mirrors.set_redraw_interval(0, 4);
    const auto planner = std::make_unique<mc::Planner<float>>();
    int capped = 0;
    for (int step = 12; step > 0; --step) {
        const glm::vec3 place = glm::vec3(0.643F, 0, 0.766F) * (0.025F * (static_cast<float>(step) - 0.5F));
        const glm::mat4 world = stage.scene.mirrors.front().surface.world * demo::pose(place, 40);
        const Shot shot = make_shot("kept-cap-" + std::to_string(step), world, usual_camera, {256, 160});
        const demo::Frame frame =
            mirrors.frames(*planner, std::array{shot.camera}, ample_budget(shot.eye.size, 1)).front();
        const demo::Picture drawn = stage.draw(frame);
        if (frame.main_pass.caps.empty()) continue;
        ++capped;
        check_matches(Reference(stage.tracer, shot.eye, 1), drawn, shot.name);
    }
    CHECK(capped >= 3);
}

} // namespace render
