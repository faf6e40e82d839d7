#include "job.hpp"
#include "outside.hpp"
#include "portal_walk.hpp"

namespace render {
namespace {

/// WebGPU reads rows back in multiples of 256 bytes.
constexpr glm::uvec2 api_size(384, 240);

/// Three bounces, from each pose.
void check_api(const std::string& command, const CameraKind& kind, double bound) {
    const demo::Scene scene = blocks();
    const TracedScene tracer(scene, Naming::last_surface);
    int nested = 0;
    for (const Pose& pose : block_poses) {
        const Shot shot = make_shot(pose, kind, api_size);
        demo::Picture drawn(api_size);
        drawn.pixels =
            run_outside<std::uint32_t>(command, Job(scene, planned_frame({scene, {}}, shot.camera, 3)).bytes());
        REQUIRE(drawn.pixels.size() == std::size_t{api_size.x} * api_size.y);
        if (kind.clip.first_row == mc::FirstRow::ndc_bottom) drawn = turned_over(drawn);

        const Reference reference(tracer, shot.eye, 3);
        nested += reference.pixels_after(3);
        check_matches(reference, drawn, shot.name, everywhere(bound));
    }
    CHECK(nested > 500);
}

} // namespace

TEST_CASE("WebGL2 draws the ray tracer's picture") {
    check_api(in_chromium("draw.js", "webGl"), {"webgl", Lens::asymmetric, mc::ClipSpace::opengl()}, swiftshader_bound);
}

TEST_CASE("WebGL2 refuses to sample one layer of an array while it draws to another") {
    const demo::Scene scene = blocks();
    const Shot shot = make_shot(block_poses.front(), {"webgl", Lens::centered, mc::ClipSpace::opengl()}, api_size);
    const Job job(scene, planned_frame({scene, {}}, shot.camera, 2));
    constexpr std::uint32_t invalid_operation = 0x502;
    CHECK(run_outside<std::uint32_t>(in_chromium("draw.js", "webGlErrorWithAnArray"), job.bytes()).at(0) ==
          invalid_operation);
}

TEST_CASE("WebGPU draws the ray tracer's picture in compatibility mode, with two textures and one buffer of blocks") {
    const std::string command = in_chromium("draw.js", "webGpu");
    check_api(command, {"webgpu", Lens::asymmetric, mc::ClipSpace::webgpu()}, swiftshader_bound);
    check_api(command, {"webgpu-reversed", Lens::infinite, mc::ClipSpace::webgpu().reversed()}, swiftshader_bound);
}

TEST_CASE("Core WebGPU can sample one layer of an array while it draws to another") {
    check_api(in_chromium("draw.js", "coreWebGpuWithAnArray"),
              {"webgpu-array", Lens::centered, mc::ClipSpace::webgpu()}, swiftshader_bound);
}

TEST_CASE("WebGPU refuses a view of one layer in compatibility mode, and a block straight after another") {
    const demo::Scene scene = blocks();
    const Shot shot = make_shot(block_poses.front(), {"webgpu", Lens::centered, mc::ClipSpace::webgpu()}, api_size);
    const Job job(scene, planned_frame({scene, {}}, shot.camera, 2));
    const auto error_says = [&](const std::string& function, const std::string& words) {
        const std::vector<char> text = run_outside<char>(in_chromium("draw.js", function), job.bytes());
        const std::string error(text.begin(), text.end());
        CAPTURE(function, error);
        CHECK(error.find(words) != std::string::npos);
    };
    error_says("webGpuErrorWithAnArray", "compatibility mode");
    error_says("webGpuErrorAfterOneBlock", "256");
}

TEST_CASE("Direct3D 11 draws the ray tracer's picture") {
    const std::string command = "wine '" MIRRORCAM_JOB_DIR "/direct3d.exe' '" MIRRORCAM_APIS_DIR "/../..'";
    check_api(command, {"direct3d", Lens::asymmetric, mc::ClipSpace::direct3d()}, edge_bound);
    check_api(command, {"direct3d-reversed", Lens::infinite, mc::ClipSpace::direct3d().reversed()}, edge_bound);
}

TEST_CASE("The demo draws the ray tracer's picture on SwiftShader, with its masks and clip distances") {
    Stage stage(blocks());
    REQUIRE(stage.renderer.device_name().find("SwiftShader") == 0);
    for (const Pose& pose : block_poses) {
        const Shot shot = make_shot(pose, usual_camera, api_size);
        const demo::Frame frame = planned_frame({stage.scene, {mc::Fit::visible, false}}, shot.camera, 3);
        CHECK(std::any_of(frame.mirror_passes.begin(), frame.mirror_passes.end(),
                          [](auto& pass) { return !pass.mask.empty(); }));
        check_matches(Reference(stage.tracer, shot.eye, 3), stage.draw(frame), "swiftshader_" + shot.name,
                      everywhere(swiftshader_bound));
    }
}

TEST_CASE("On SwiftShader, a lit walk through a portal is right with the plain projection, and not with the oblique") {
    PortalWalk walk;
    REQUIRE(walk.renderer.device_name().find("SwiftShader") == 0);
    walk.check_walks();
    for (const float turn : {-90.0F, -55.0F})
        CHECK(walk.worst_frame(turn, usual_camera, demo::Target::own, without_clip_distances) > 100);
}

} // namespace render
