#include "user.hpp"

#include <array>
#include <vector>

namespace {

template <class T>
void use_one_eye() {
    const std::vector<mc::Mirror<T>> mirrors{wall<T>(), back_wall<T>()};
    const mc::FramePlan<T> plan = *mc::plan_frame(viewer<T>(), mirrors);
    EXPECT(!plan.empty() && plan.size() == 2 && plan.end() == plan.begin() + 2);
    EXPECT(plan.find(std::nullopt, 0) == 1U && plan.find(1, 1) == 0U && !plan.find(std::nullopt, 1));
    EXPECT(about(plan.resolution_scale(), 1) && plan.pixels() > std::uint64_t{512} * 512);

    const mc::Pass<T>& inner = plan[0];
    EXPECT(inner.bounces == 2 && inner.layer == 1 && inner.parent == 1U && inner.mirrors[0] == 1);
    EXPECT(inner.view_mask == 1 && same(inner.viewport, inner.views[0]->viewport) && inner.id != plan[1].id);

    std::array<mc::Outcome, 2> outcomes{};
    for (const mc::Pass<T>& pass : *mc::plan_frame(viewer<T>(), mirrors, mc::Budget{8, 1, {1024, 1024}}, outcomes)) {
        EXPECT(pass.bounces == 1 && pass.views[0]->target_size == glm::uvec2(1024, 1024));
    }
    EXPECT(outcomes[0] == mc::Outcome::ok && outcomes[1] == mc::Outcome::out_of_view);

    const mc::RayPath<T> path = *mc::follow_ray(mc::Ray<T>{{0, 0, 2}, {0, 0, -1}}, mirrors, 1);
    const mc::RayLeg<T>& leg = path[1];
    EXPECT(path.size() == 2 && about(leg.ray.direction, 0, 0, 1) && about(leg.length, 4) && leg.mirror == 1U);
}

template <class T>
void use_two_eyes() {
    std::array<mc::Camera<T>, 2> eyes{viewer<T>(), viewer<T>()};
    eyes[1].world[3].x = T(0.0625);

    std::array<mc::SceneMirror<T>, 3> mirrors{{{wall<T>()}, {back_wall<T>()}, {}}};
    mirrors[0].options.margin = 2;
    mirrors[0].priority = 2;
    mirrors[0].id = 42;
    EXPECT(mirrors[2].mirror.outcome() == mc::Outcome::invalid_mirror);

    mc::Budget budget;
    budget.max_passes = 4;
    budget.max_bounces = 1;
    budget.atlas_size = {2048, 2048};
    budget.max_pixels = 100000;
    budget.min_screen_area = 16;
    budget.min_resolution_scale = 0.125F;
    budget.pass_overhead = 1000;
    std::vector<mc::Outcome> outcomes(mirrors.size());
    const mc::Result<mc::FramePlan<T, 2>> plan = mc::plan_frame(eyes, mirrors, budget, outcomes);
    EXPECT(plan->size() == 1 && plan->pixels() <= budget.max_pixels && plan->resolution_scale() < 0.5F);
    EXPECT(outcomes[2] == mc::Outcome::invalid_mirror && mc::plan_frame(eyes, mirrors)->size() == 2);

    const mc::Pass<T, 2>& pass = (*plan)[0];
    EXPECT(pass.view_mask == 3 && about(pass.views[1]->world[3], 0.0625, 0, -2));
    EXPECT(mc::cull_volume(pass).contains({0, 0, 1}) && !mc::cull_volume(pass).contains({0, 0, -1}));

    const mc::DroppedMirrors& dropped = plan->dropped();
    EXPECT(dropped.over_bounce_budget == 1 && dropped.invalid == 1);
    EXPECT(dropped.too_small == 0 && dropped.over_pass_budget == 0 && dropped.over_pixel_budget == 0);
    EXPECT(mc::follow_ray(mc::Ray<T>{{0, 0, 2}, {0, 0, -1}}, mirrors, 3)->size() == 4);
}

} // namespace

template <class T>
void use_plans() {
    use_one_eye<T>();
    use_two_eyes<T>();
}

template void use_plans<float>();
template void use_plans<double>();
