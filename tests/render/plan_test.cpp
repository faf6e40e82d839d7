#include "stage.hpp"
#include "support/random.hpp"

#include <glm/gtc/color_space.hpp>

#include <set>

namespace render {
namespace {

constexpr glm::uvec2 large{640, 360};

/// Checks each eye of a headset whose displays turn outward, and gives their frames.
std::vector<demo::Frame> check_stereo(Stage& stage, const Pose& head) {
    const CameraKind kind{"stereo", Lens::asymmetric, mc::ClipSpace::vulkan().reversed()};
    const std::array shots{
        make_shot(head.name + "-left", world_of(head) * demo::pose({-0.032F, 0, 0}, 15), kind, {320, 320}),
        make_shot(head.name + "-right", world_of(head) * demo::pose({0.032F, 0, 0}, -15), kind, {320, 320})};
    auto frames =
        demo::Mirrors(stage.scene, {})
            .frames(std::array{shots[0].camera, shots[1].camera}, ample_budget(shots[0].eye.size, stage.scene.bounces));
    for (std::size_t eye = 0; eye < shots.size(); ++eye) {
        const Reference reference(stage.tracer, shots[eye].eye, stage.scene.bounces);
        CHECK(reference.pixels_after(1) > 1000);
        check_both_ways(stage, reference, without_clip_distances(frames[eye]), shots[eye].name);
    }
    return frames;
}

} // namespace

TEST_CASE("A planned room matches the ray tracer, with each mirror showing in the other") {
    Stage stage(demo::room());
    int twice_reflected = 0;
    for (std::size_t i = 0; i < room_poses.size(); ++i)
        for (std::size_t k = i % 2; k < vulkan_cameras.size(); k += 2)
            twice_reflected += check_plan(stage, make_shot(room_poses[i], vulkan_cameras[k]), 2).pixels_after(2);
    CHECK(twice_reflected > 20000);
}

TEST_CASE("Seeded poses of any orientation match the ray tracer") {
    support::Random random(4);
    for (const auto build : {demo::room, demo::corridor}) {
        Stage stage(build());
        int reflected = 0;
        for (std::size_t i = 0; i < 24; ++i) {
            const glm::dvec3 eye = glm::dvec3(0, 1.5, 0) + random.in_cube(1.4);
            const glm::dvec3 target = glm::dvec3(0, 1, -3) + random.in_ball(2);
            const Shot shot = make_shot("seeded-" + std::to_string(i), random.pose(eye, eye - target),
                                        vulkan_cameras[i % vulkan_cameras.size()], {161, 119});
            reflected += check_plan(stage, shot, 4).pixels_after(1);
        }
        CHECK(reflected > 100000);
    }
}

TEST_CASE("The outline's mask changes no pixel of a lit picture, with ripples, blur and filtering") {
    for (const auto build : {demo::room, demo::lake}) {
        const demo::Scene scene = build();
        Validation validation;
        demo::RendererOptions lit;
        lit.validation_messages = &validation.messages;
        demo::Renderer renderer = open_or_skip([&] { return demo::Renderer(scene, lit); });
        const Shot shot = make_shot({"mask", scene.eye, scene.target, 20}, vulkan_cameras[2], {320, 180});

        mc::ViewOptions coarse;
        coarse.resolution_scale = 0.3F;
        for (const mc::ViewOptions& options : {mc::ViewOptions{}, coarse, mc::ViewOptions{mc::Fit::window}}) {
            demo::Mirrors mirrors(scene, options);
            mirrors.set_margins(shot.camera);
            const demo::Frame frame = planned_frame(mirrors, shot.camera, 2);
            CHECK(std::any_of(frame.mirror_passes.begin(), frame.mirror_passes.end(),
                              [](const demo::Pass& pass) { return !pass.mask.empty(); }));
            const bool same = renderer.draw(frame).picture.pixels == renderer.draw(without_masks(frame)).picture.pixels;
            CHECK(same);
        }
    }
}

TEST_CASE("The README's view matches the ray tracer at 1920 x 1080") {
    Stage stage(demo::room());
    const Shot shot = make_shot(own_pose("full-hd", stage.scene), usual_camera, {1920, 1080});
    CHECK(check_plan(stage, shot, 2).pixels_after(2) > 50000);
}

TEST_CASE("A corridor between facing mirrors matches the ray tracer through twelve bounces") {
    Stage stage(demo::corridor());
    for (const CameraKind& kind : {vulkan_cameras[2], vulkan_cameras[4], vulkan_cameras[5]})
        CHECK(check_plan(stage, make_shot(own_pose("corridor", stage.scene), kind, large), 12).pixels_after(12) > 100);
}

TEST_CASE("A gallery of twelve mirrors of mixed shapes matches the ray tracer") {
    Stage stage(demo::gallery());
    const auto mirrors_seen = [&](const Pose& pose) {
        const Reference reference = check_plan(stage, make_shot(pose, usual_camera, large), 2);
        std::set<std::size_t> seen;
        for (const Path& path : reference.paths())
            if (path.glass) seen.insert(*path.glass);
        return seen.size();
    };
    CHECK(mirrors_seen(own_pose("gallery", stage.scene)) == 12);
    // The lower row is two-sided.
    CHECK(mirrors_seen({"gallery-from-behind", {-4, 1.4F, -8.2F}, {1, 1.4F, -6.6F}}) >= 3);
}

TEST_CASE("Coplanar panes that share a pass match the ray tracer") {
    demo::Scene scene = demo::room();
    const glm::mat4 wall = scene.mirrors.front().surface.world;
    scene.mirrors.erase(scene.mirrors.begin());
    for (const float x : {-1.1F, 0.0F, 1.1F})
        scene.add_mirror(demo::Shape::ellipse, {1, 2.4F}, wall * demo::pose({x, 0, 0}), {});
    Stage stage(scene);
    const Shot shot = make_shot(own_pose("panes", scene), usual_camera, large);
    CHECK(check_plan(stage, shot, 2).pixels_after(2) > 1000);
    // The panes and the floor, and each in the other.
    CHECK(planned_frame({scene, {}}, shot.camera, 2).mirror_passes.size() == 4);
}

TEST_CASE("A hotel that is planned with occluders matches the ray tracer") {
    Stage stage(demo::hotel());
    CHECK(check_plan(stage, make_shot(own_pose("hotel", stage.scene), usual_camera, large), 2).pixels_after(2) > 1000);
    check_stereo(stage, own_pose("hotel", stage.scene));

    support::Random random(5);
    int reflected = 0;
    for (std::size_t i = 0; i < 30; ++i) {
        const Pose pose = any_hotel_pose("hotel-" + std::to_string(i), random);
        reflected += check_plan(stage, make_shot(pose, vulkan_cameras[i % vulkan_cameras.size()]), 3).pixels_after(1);
    }
    CHECK(reflected > 30000);
}

TEST_CASE("A plan that is latched to a late pose matches the ray tracer from there") {
    Stage stage(demo::hotel());
    const demo::Mirrors mirrors(stage.scene, {});
    const glm::mat4 head = world_of(own_pose("hotel", stage.scene));
    const Shot early = make_shot("early", head, usual_camera, large);
    const Shot late = make_shot("latched", head * demo::pose({0.002F, 0, 0}, 0.5F, 0.3F), usual_camera, large);
    mc::Budget budget = ample_budget(large, 2);
    budget.latch_margin = 10;
    const auto planner = std::make_unique<mc::Planner<float>>();
    const auto& plan = planner->plan(early.camera, mirrors.all(), mirrors.occluders(), budget);
    REQUIRE(planner->latch(late.camera) == mc::Outcome::ok);
    const demo::Frame frame = mirrors.frames_of(*planner, *plan, std::array{late.camera}, budget).front();
    check_matches(Reference(stage.tracer, late.eye, 2), stage.draw(frame), late.name);
}

TEST_CASE("A reflection that the budget adds fades in over four pictures") {
    const demo::Scene scene = demo::room();
    demo::Renderer renderer = open_or_skip([&] { return demo::Renderer(scene, {}); });
    const demo::Mirrors mirrors(scene, {});
    const std::array eyes{make_shot(own_pose("fade", scene), usual_camera, {160, 90}).camera};
    const auto planner = std::make_unique<mc::Planner<float>>();
    const auto next_picture = [&](int passes) {
        return renderer.draw(mirrors.frames(*planner, eyes, {passes, 1, {512, 512}}).front()).picture.pixels;
    };
    const auto green = [](std::uint32_t pixel) { return glm::convertSRGBToLinear(glm::unpackUnorm4x8(pixel)).g; };
    const auto whole = next_picture(8);
    const auto none = next_picture(0);
    for (const float weight : {0.25F, 0.5F, 0.75F, 1.0F}) {
        const auto drawn = next_picture(8);
        float error = 0;
        float contrast = 0;
        for (std::size_t i = 0; i < drawn.size(); ++i) {
            error = std::max(error, std::abs(green(drawn[i]) - glm::mix(green(none[i]), green(whole[i]), weight)));
            contrast = std::max(contrast, std::abs(green(whole[i]) - green(none[i])));
        }
        // A step of 8-bit sRGB is up to 0.009.
        CHECK(error < 0.01F);
        CHECK(contrast > 0.3F);
    }
}

TEST_CASE("Water matches the ray tracer all the way to the horizon") {
    Stage stage(demo::lake());
    const CameraKind endless{"infinite", Lens::infinite, mc::ClipSpace::vulkan().reversed()};
    for (const Pose& pose : {own_pose("lake", stage.scene), Pose{"lake-rolled", {-3, 6, 4}, {2, 1, -9}, 25},
                             Pose{"lake-swimming", {1, 0.06F, 2}, {0, 0.3F, -8}}}) {
        const Reference reference = check_plan(stage, make_shot(pose, endless, large), 2);
        double farthest = 0;
        for (const Path& path : reference.paths()) farthest = std::max(farthest, glm::length(path.on_glass));
        CHECK(farthest > 300 * pose.eye.y);
        CHECK(reference.pixels_after(2) > 100);
    }
}

TEST_CASE("Each of two canted eyes matches the ray tracer, from one plan") {
    Stage room(demo::room());
    check_stereo(room, own_pose("room", room.scene));
    Stage corridor(demo::corridor());
    CHECK(check_stereo(corridor, own_pose("corridor", corridor.scene)).front().mirror_passes.size() == 12);

    // Turned so that the wall mirror is in the left eye alone. The right eye's block must then draw nothing at all.
    demo::Frame right = check_stereo(room, {"one-eye", {0.5F, 1.4F, 0.5F}, {3.2F, 0.6F, -3}}).back();
    const auto wall = std::find_if(right.mirror_passes.begin(), right.mirror_passes.end(), [](const demo::Pass& pass) {
        return pass.bounces == 1 && pass.mirrors.front() == 0;
    });
    REQUIRE(wall != right.mirror_passes.end());
    right.main_pass.uniforms = wall->uniforms;
    const demo::Picture drawn = room.draw(right);
    CHECK(std::set(drawn.pixels.begin(), drawn.pixels.end()) == std::set{1U});
}

} // namespace render
