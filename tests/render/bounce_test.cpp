// Drawing a whole bounce at once. check_plan sets both ways of drawing beside the ray tracer in the other tests'
// scenes.
#include "stage.hpp"

#include <set>

namespace render {
namespace {

constexpr glm::uvec2 bounce_size{480, 270};

/// Those of a frame's objects and glass that its mirror passes draw.
std::set<std::size_t> meshes_in_mirrors(const demo::Scene& scene, const demo::Frame& frame) {
    std::set<std::size_t> meshes;
    for (const demo::Pass& pass : frame.mirror_passes) {
        for (const std::size_t object : pass.objects) meshes.insert(scene.objects[object].mesh);
        for (const demo::GlassDraw& glass : pass.glass) meshes.insert(scene.mirrors[glass.mirror].surface.mesh);
    }
    return meshes;
}

} // namespace

TEST_CASE("Twelve mirrors take one render pass, and no more draws than one mirror that shows the same meshes") {
    Stage stage(demo::gallery());
    const Shot shot = make_shot(own_pose("gallery", stage.scene), usual_camera, bounce_size);
    const demo::Frame twelve = planned_frame({stage.scene, {}}, shot.camera, 1);
    REQUIRE(twelve.mirror_passes.size() == 12);
    const demo::Rendering together = stage.renderer.draw(twelve);
    REQUIRE(together.atlas.size() == 1);
    // The masks take one more.
    CHECK(together.atlas[0].draws == meshes_in_mirrors(stage.scene, twelve).size() + 1);

    const demo::Rendering apart = stage.renderer.draw(pass_by_pass(twelve));
    CHECK(apart.atlas.size() == 12);
    CHECK(apart.whole_atlas().draws > 50 * together.atlas[0].draws);

    // One of the twelve, given the objects of them all.
    demo::Frame one = twelve;
    for (demo::Pass& pass : one.mirror_passes) pass.is_kept = true;
    demo::Pass& only = one.mirror_passes.front();
    only = *std::find_if(twelve.mirror_passes.begin(), twelve.mirror_passes.end(),
                         [](auto& pass) { return !pass.mask.empty(); });
    for (const demo::Pass& pass : twelve.mirror_passes) {
        only.objects.insert(only.objects.end(), pass.objects.begin(), pass.objects.end());
        only.glass.insert(only.glass.end(), pass.glass.begin(), pass.glass.end());
    }
    CHECK(together.atlas[0].draws <= stage.renderer.draw(one).whole_atlas().draws);
}

TEST_CASE("Render passes grow with the bounces, and not with the mirrors") {
    Stage stage(demo::room());
    const demo::Frame frame =
        planned_frame({stage.scene, {}}, make_shot(own_pose("room", stage.scene), usual_camera, bounce_size).camera, 2);
    REQUIRE(frame.mirror_passes.size() > 2);
    CHECK(stage.renderer.draw(frame).atlas.size() == 2);
}

TEST_CASE("Pictures that are kept last while their neighbours are drawn, in both eyes and both ways of drawing") {
    const demo::Drawing drawing = GENERATE(demo::Drawing::by_bounce, demo::Drawing::by_pass);
    Stage stage(GENERATE(demo::gallery(), demo::portals(), demo::room()));
    demo::Mirrors mirrors(stage.scene, {});
    mirrors.set_drawing(drawing);
    for (std::size_t mirror = 0; mirror < stage.scene.mirrors.size(); mirror += 2)
        mirrors.set_redraw_interval(mirror, 3);
    const glm::mat4 head = world_of(own_pose("kept", stage.scene));
    const std::array shots{make_shot("kept-left", head * demo::pose({-0.032F, 0, 0}), usual_camera, {320, 180}),
                           make_shot("kept-right", head * demo::pose({0.032F, 0, 0}), usual_camera, {320, 180})};
    const std::array references{Reference(stage.tracer, shots[0].eye, 3), Reference(stage.tracer, shots[1].eye, 3)};
    const auto planner = std::make_unique<mc::Planner<float, 2>>();
    int mixed = 0;
    for (int frame = 0; frame < 5; ++frame) {
        const auto frames =
            mirrors.frames(*planner, std::array{shots[0].camera, shots[1].camera}, ample_budget(shots[0].eye.size, 3));
        for (std::size_t eye = 0; eye < 2; ++eye)
            check_matches(references.at(eye), stage.draw(frames[eye]), shots.at(eye).name + std::to_string(frame));
        const auto& passes = frames[0].mirror_passes;
        const auto is_kept = [](const demo::Pass& pass) { return pass.is_kept; };
        mixed +=
            std::any_of(passes.begin(), passes.end(), is_kept) && !std::all_of(passes.begin(), passes.end(), is_kept)
                ? 1
                : 0;
    }
    CHECK(mixed >= 2);
}

TEST_CASE("Lit pictures are alike both ways, with sky, ripples, blur, clear water and every fit") {
    const demo::Scene scene = GENERATE(demo::lake(), demo::pool(), demo::room());
    Validation validation;
    demo::RendererOptions lit;
    lit.validation_messages = &validation.messages;
    demo::Renderer renderer = open_or_skip([&] { return demo::Renderer(scene, lit); });
    const Shot shot = make_shot(own_pose("lit", scene), vulkan_cameras[2], bounce_size);
    for (const mc::Fit fit : {mc::Fit::visible, mc::Fit::screen, mc::Fit::window}) {
        demo::Mirrors mirrors(scene, {fit});
        mirrors.set_margins(shot.camera);
        const demo::Frame frame = planned_frame(mirrors, shot.camera, 2);
        const demo::Picture together = renderer.draw(frame).picture;
        const demo::Picture apart = renderer.draw(pass_by_pass(frame)).picture;
        std::size_t unlike = 0;
        for (std::size_t i = 0; i < apart.pixels.size(); ++i)
            unlike += color_distance(together.pixels[i], apart.pixels[i]) > 2 ? 1U : 0U;
        // Vertices are snapped to other places, so a pixel on an edge may fall on its other side.
        CHECK(unlike < apart.pixels.size() / 1000);
    }
}

} // namespace render
