#include "convex_hall.hpp"

namespace render {
namespace {

demo::Frame by_texture_matrix(demo::Frame frame) {
    for (demo::Pass& pass : frame.mirror_passes) {
        pass.uniforms.texture_matrix[3].z = 0;
        if (pass.plain_uniforms) pass.plain_uniforms->texture_matrix[3].z = 0;
    }
    return pass_by_pass(frame);
}

} // namespace

TEST_CASE("A car's mirror, a lorry's and a dome match a traced sphere, and their projective fits do not") {
    struct Glass {
        demo::Shape shape;
        glm::vec2 size;
        float radius;
        glm::vec3 eye;
        double degrees;
    };
    const Glass glass = GENERATE(Glass{demo::Shape::rectangle, {0.18F, 0.12F}, 1.2F, {0.56F, 0.08F, 0.57F}, 0.25},
                                 Glass{demo::Shape::rectangle, {0.18F, 0.18F}, 0.4F, {-0.3F, 0.26F, 0.69F}, 0.6},
                                 Glass{demo::Shape::ellipse, {0.6F, 0.6F}, 0.6F, {0.6F, -0.84F, 3.86F}, 0.6});
    Stage stage(hall_of_blocks(glass.shape, glass.size, glass.radius));
    const std::string name = "convex-" + std::to_string(glass.radius);
    for (const mc::ClipSpace clip : {mc::ClipSpace{}, mc::ClipSpace::vulkan_positive_viewport().reversed()}) {
        const Shot shot = close_shot({name, glass.eye, {0, 0, 0}}, clip, 4);
        const Reference reference(stage.tracer, shot.eye, 1);
        CHECK(reference.pixels_after(1) > 15000);
        const Bound bound = within(glass.degrees, stage.scene, shot.eye);
        const demo::Frame frame = planned_frame({stage.scene, {}}, shot.camera, 1);
        check_matches(reference, stage.draw(without_clip_distances(frame)), name + "_by-bounce", bound);
        check_matches(reference, stage.draw(pass_by_pass(frame)), name + "_by-pass", bound);
        CHECK(reference.judge(stage.draw(by_texture_matrix(frame)), bound).wrong > 0);
    }
}

TEST_CASE("The demo's far wing mirror is seen at about 45 degrees, and shows the road as a traced sphere does") {
    demo::Scene car = demo::car();
    const glm::mat4 wing = car.mirrors.back().surface.world;
    CHECK(glm::degrees(std::acos(glm::dot(glm::vec3(wing[2]), glm::normalize(car.eye - glm::vec3(wing[3]))))) ==
          Approx(45).margin(3));
    // Without the car itself, nothing in the mirror is nearer than 5 m, where the limit is twice that at 10 m.
    const auto is_of_the_car = [](const demo::Object& object) {
        return object.world[3].y > 0.1F && glm::length(glm::vec3(object.world[3])) < 3;
    };
    car.objects.erase(std::remove_if(car.objects.begin(), car.objects.end(), is_of_the_car), car.objects.end());
    Stage stage(std::move(car));
    const Shot shot = close_shot({"wing", stage.scene.eye, wing[3]}, {}, 8);
    const Reference reference(stage.tracer, shot.eye, 1);
    CHECK(reference.pixels_after(1) > 15000);
    // Convex glass takes a texture even when the rest is drawn in place.
    for (const demo::Target target : {demo::Target::own, demo::Target::in_place}) {
        const demo::Frame frame = planned_frame({stage.scene, {}, target}, shot.camera, 1);
        check_matches(reference, stage.draw(frame), "convex-wing", within(0.5, stage.scene, shot.eye));
    }
}

} // namespace render
