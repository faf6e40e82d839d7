// The demo's torch, with its shadow maps and mirror_in_beam, against light that is traced from every image source.
#include "blocks.hpp"
#include "torch.hpp"
#include "traced_light.hpp"

namespace render {
namespace {

demo::Scene with_torch(demo::Scene scene, const demo::Torch& torch) {
    scene.torch = torch;
    return scene;
}

class LitStage {
public:
    LitStage(demo::Scene scene, const demo::Torch& torch, const Shot& shot)
        : stage_(with_torch(std::move(scene), torch), "object_torch.frag", "glass_copy.frag"), torch_(torch),
          shot_(shot) {
        for (std::size_t i = 0; i < std::size_t{shot.eye.size.x} * shot.eye.size.y; ++i)
            traced_.push_back(light_.at(shot.eye, center_of(i, shot.eye.size)));
    }

    [[nodiscard]] demo::Frame frame(mc::ClipSpace light_clip = {}) const {
        const demo::Mirrors mirrors(stage_.scene, {});
        demo::Frame frame = planned_frame(mirrors, shot_.camera, stage_.scene.bounces);
        frame.torch = demo::light_of(torch_, stage_.scene, mirrors, *std::make_unique<mc::Planner<float>>(), light_clip,
                                     stage_.scene.bounces);
        return frame;
    }

    [[nodiscard]] std::ptrdiff_t pixels_after(std::size_t bounces) const {
        return std::count_if(traced_.begin(), traced_.end(),
                             [&](auto& own) { return own.bounces >= bounces && own.value > 0; });
    }

    /// Those that are off by over 1%, and are more than a pixel and a shadow map's texel from any edge.
    int wrong_pixels(const demo::Frame& frame) {
        const demo::Picture drawn = stage_.draw(frame);
        int wrong = 0;
        for (std::size_t i = 0; i < traced_.size(); ++i) {
            if (is_close(drawn.pixels[i] * 1e-6, traced_[i].value)) continue;
            bool is_near_edge = light_.is_near_shadow_edge(shot_.eye, center_of(i, drawn.size), 1);
            for (int probe = 0; probe < 32 && !is_near_edge; ++probe) {
                const glm::dvec2 step =
                    std::sqrt(1 - probe / 32.0) * glm::dvec2(std::cos(2.4 * probe), std::sin(2.4 * probe));
                const Irradiance beside = light_.at(shot_.eye, center_of(i, drawn.size) + step);
                is_near_edge =
                    beside.route != traced_[i].route || glm::distance(beside.normal, traced_[i].normal) > 1e-4;
            }
            wrong += is_near_edge ? 0 : 1;
        }
        return wrong;
    }

private:
    static bool is_close(double drawn, double traced) { return std::abs(drawn - traced) <= 0.01 * traced + 2e-5; }

    Stage stage_;
    demo::Torch torch_;
    Shot shot_;
    TracedLight light_{stage_.scene, stage_.tracer, torch_};
    std::vector<Irradiance> traced_;
};

} // namespace

TEST_CASE("The dark room is lit as the ray tracer lights it, off the mirror and through the portal") {
    const demo::Scene scene = demo::dark_room();
    LitStage lit(scene, scene.torch.value_or(demo::Torch()),
                 make_shot(own_pose("torch", scene), usual_camera, {320, 180}));
    CHECK(lit.pixels_after(1) > 2000);
    CHECK(lit.pixels_after(2) > 1000);
    CHECK(lit.wrong_pixels(lit.frame()) == 0);
    CHECK(lit.wrong_pixels(pass_by_pass(lit.frame(mc::ClipSpace::vulkan_positive_viewport()))) == 0);
}

TEST_CASE("A torch that is about to go through a portal lights the other side as the ray tracer does") {
    demo::Scene scene = demo::portals();
    scene.bounces = 2;
    const demo::Torch torch{world_of({"", {-0.8F, 1.3F, -2.95F}, {-0.4F, 0.9F, -3.9F}}), {1, 1, 1}, 60};
    LitStage lit(scene, torch,
                 make_shot({"near-portal", {2.5F, 2.2F, 2}, {-0.5F, 0.3F, -1}}, usual_camera, {320, 180}));
    CHECK(lit.pixels_after(1) > 2000);
    CHECK(lit.wrong_pixels(lit.frame()) == 0);
}

TEST_CASE("A torch and the sun among mirrors are shadowed on every leg, and not by what is flush with the glass") {
    demo::Scene scene = blocks();
    // The one-sided mirrors get backs, which are flush with them but for a few steps of a float.
    for (const std::size_t mirror : {0, 1})
        scene.add(demo::flat(scene.mirrors[mirror].outline),
                  scene.mirrors[mirror].surface.world * demo::pose({0, 0, -2e-6F}, 180), demo::coral);
    const bool is_sun = GENERATE(false, true);
    CAPTURE(is_sun);
    const glm::vec3 from = is_sun ? glm::vec3(6, 3.5F, 6) : glm::vec3(1.6F, 2.3F, 2.2F);
    const demo::Torch torch{world_of({"", from, {-0.9F, 1.2F, -1.5F}}), {1, 1, 1}, 70, is_sun ? 3.0F : 0};
    LitStage lit(scene, torch,
                 make_shot({"lit-blocks", {0.8F, 5.5F, 4.5F}, {-0.3F, 0, 0.4F}}, usual_camera, {320, 180}));
    CHECK(lit.pixels_after(1) > 2000);
    CHECK(lit.pixels_after(2) > 200);
    const demo::Frame frame = lit.frame();
    CHECK(lit.wrong_pixels(frame) == 0);

    // The picture does tell if a leg has no shadows. The torch's own pass comes last, and the first bounces before it.
    demo::Frame without_first_leg = frame;
    without_first_leg.torch.passes.back().instances.clear();
    CHECK(lit.wrong_pixels(without_first_leg) > 100);
    demo::Frame without_later_legs = frame;
    for (std::size_t index = 0; index + 1 < frame.torch.passes.size(); ++index)
        without_later_legs.torch.passes[index].instances.clear();
    CHECK(lit.wrong_pixels(without_later_legs) > 100);
}

} // namespace render
