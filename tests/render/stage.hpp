#pragma once

#include "comparison.hpp"
#include "drivers.hpp"
#include "frames.hpp"
#include "renderer/renderer.hpp"

namespace render {

/// A scene, with a ray tracer and a validated Vulkan renderer for it.
struct Stage {
    demo::Scene scene;
    TracedScene tracer{scene};
    Validation validation;
    demo::Renderer renderer;

    explicit Stage(demo::Scene built, const std::string& object_shader = "object_number.frag",
                   const std::string& glass_shader = "glass_number.frag", demo::Samples samples = demo::Samples::one)
        : scene(std::move(built)), renderer(open_or_skip([&] {
              return demo::Renderer(
                  scene, {demo::Pixels::numbers, object_shader, glass_shader, &validation.messages, samples});
          })) {}

    demo::Picture draw(const demo::Frame& frame) { return renderer.draw(frame).picture; }
};

inline void check_matches(const Reference& reference, const demo::Picture& drawn, const std::string& name,
                          const Bound& bound = everywhere(edge_bound)) {
    const Verdict verdict = reference.judge(drawn, bound);
    INFO((verdict.wrong > 0 ? "See " + reference.save(drawn, verdict, name) : name));
    CHECK(verdict.wrong == 0);
}

inline Pose own_pose(const std::string& name, const demo::Scene& scene) {
    return {name, scene.eye, scene.target};
}

/// Draws a planned frame a bounce at a time, and then pass by pass.
inline void check_both_ways(Stage& stage, const Reference& reference, const demo::Frame& frame,
                            const std::string& name) {
    REQUIRE(frame.drawing == demo::Drawing::by_bounce);
    check_matches(reference, stage.draw(frame), name + "_by-bounce");
    check_matches(reference, stage.draw(pass_by_pass(frame)), name + "_by-pass");
}

/// Draws from a plan, with each way of clipping.
inline Reference check_plan(Stage& stage, const Shot& shot, int bounces) {
    Reference reference(stage.tracer, shot.eye, bounces);
    const demo::Frame oblique = planned_frame({stage.scene, {}}, shot.camera, bounces);
    check_both_ways(stage, reference, without_clip_distances(oblique), "plan_" + shot.name + "_oblique");
    const demo::Frame plain = planned_frame({stage.scene, {mc::Fit::visible, false}}, shot.camera, bounces);
    check_both_ways(stage, reference, plain, "plan_" + shot.name + "_clip-distance");
    return reference;
}

} // namespace render
