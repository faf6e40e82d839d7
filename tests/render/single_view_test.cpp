#include "stage.hpp"

namespace render {
namespace {

/// The window fit resamples. The nearest texel's centre lies within half a texel of the point on the glass, along each
/// side. So the bound is the farthest that such a step reaches on the screen, with the usual 0.05 added twice: as
/// texels for the mirror pass, and as pixels for the main pass.
Bound window_bound(const demo::Scene& scene, const Eye& eye, glm::uvec2 texels) {
    return [&scene, eye, texels](glm::dvec2 center, const Path& path) {
        if (!path.glass) return edge_bound;
        const demo::Glass& glass = scene.mirrors[*path.glass];
        const glm::dvec2 step = glm::dvec2(glass.size) / glm::dvec2(texels) * (0.5 + edge_bound);
        double farthest = 0;
        for (const glm::dvec2 way : {glm::dvec2(-1, -1), {1, -1}, {-1, 1}, {1, 1}}) {
            const glm::dvec3 point = path.on_glass + glm::dmat3(glass.surface.world) * glm::dvec3(way * step, 0);
            farthest = std::max(farthest, glm::distance(eye.pixel_of(point), center));
        }
        return farthest + edge_bound;
    };
}

struct Variant {
    std::string name;
    mc::ViewOptions options;
};

std::vector<Variant> pixel_exact_variants() {
    mc::ViewOptions fixed;
    fixed.margin = 7;
    fixed.alignment = 8;
    fixed.target_size = {400, 300};
    fixed.target_rect = {33, 21, 340, 250};
    return {{"visible-oblique", {mc::Fit::visible, true}},
            {"visible-clip-distance", {mc::Fit::visible, false}},
            {"screen-oblique", {mc::Fit::screen, true}},
            {"screen-clip-distance", {mc::Fit::screen, false}},
            {"fixed-target-and-margin", fixed}};
}

} // namespace

TEST_CASE("Vulkan draws the ray tracer's reflection for every pose, camera, fit and way of clipping") {
    Stage stage(demo::room());
    std::vector<std::pair<std::string, demo::Mirrors>> variants;
    for (const Variant& variant : pixel_exact_variants())
        variants.emplace_back(variant.name, demo::Mirrors(stage.scene, variant.options));
    mc::ViewOptions window{mc::Fit::window};
    window.target_size = {720, 640};
    const demo::Mirrors windows(stage.scene, window);

    for (const Pose& pose : room_poses) {
        for (const CameraKind& kind : vulkan_cameras) {
            const Shot shot = make_shot(pose, kind);
            const Reference reference(stage.tracer, shot.eye, 1);
            CAPTURE(shot.name);
            CHECK(reference.pixels_after(1) > 500);
            for (const auto& [name, mirrors] : variants)
                check_matches(reference, stage.draw(unculled_frame(mirrors, shot.camera)), shot.name + "_" + name);
            check_matches(reference, stage.draw(unculled_frame(windows, shot.camera)), shot.name + "_window",
                          window_bound(stage.scene, shot.eye, window.target_size));
        }
    }
}

TEST_CASE("A margin holds the true reflection beyond the edge of the glass") {
    // The views are made for a mirror 8 cm smaller on every side than the glass that samples them: about 3 pixels.
    Stage stage(demo::room());
    demo::Scene smaller = stage.scene;
    smaller.mirrors[0].size -= 0.16F;
    const Shot shot = make_shot(room_poses[0], usual_camera);
    const Reference reference(stage.tracer, shot.eye, 1);

    mc::ViewOptions options;
    CHECK(reference.judge(stage.draw(planned_frame({smaller, options}, shot.camera, 1))).wrong > 0);
    options.margin = 4;
    check_matches(reference, stage.draw(planned_frame({smaller, options}, shot.camera, 1)), "margin");
}

TEST_CASE("The distance for fog, found from an oblique depth, is the length of the light's path") {
    Stage stage(demo::room(), "object_distance.frag", "glass_copy.frag");
    const demo::Mirrors mirrors(stage.scene, {});
    for (const CameraKind& kind : vulkan_cameras) {
        if (kind.lens == Lens::orthographic) continue; // Its rays do not start at one eye.
        const Shot shot = make_shot(room_poses[1], kind);
        const demo::Picture drawn = stage.draw(planned_frame(mirrors, shot.camera, 2));
        const Reference reference(stage.tracer, shot.eye, 2);

        // A millimetre, or as much as the path changes within the bound of the pixel's centre.
        int compared = 0;
        int wrong = 0;
        for (unsigned i = 0; i < drawn.pixels.size(); ++i) {
            const Path& path = reference.paths()[i];
            if (path.bounces == 0 || !path.length) continue;
            ++compared;
            const double error = std::abs(drawn.pixels[i] * 1e-4 - *path.length) - 1e-3;
            const glm::dvec2 center = center_of(i, drawn.size);
            const auto explains = [&](double x, double y) {
                const Path beside = stage.tracer.trace(shot.eye, center + edge_bound * glm::dvec2(x, y), 2);
                return beside.number != path.number || std::abs(*beside.length - *path.length) >= error;
            };
            if (error > 0 && !explains(1, 0) && !explains(-1, 0) && !explains(0, 1) && !explains(0, -1)) ++wrong;
        }
        CAPTURE(shot.name);
        CHECK(compared > 10000);
        CHECK(wrong == 0);
    }
}

} // namespace render
