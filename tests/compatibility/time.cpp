#include "user.hpp"

#include <mirrorcam/gpu/pass_block.hpp>

#include <cstddef>
#include <cstring>
#include <memory>
#include <vector>

namespace {

static_assert(!mc::is_invalid(mc::Outcome::past_latch_margin));
static_assert(offsetof(mc::MirrorPassUniforms, planes) == 0 && offsetof(mc::MirrorPassUniforms, plane_count) == 384 &&
              offsetof(mc::MirrorPassUniforms, weight) == 388 && offsetof(mc::MirrorPassUniforms, unused) == 392);

template <class T>
bool use_time() {
    std::vector<mc::SceneMirror<T>> mirrors{{wall<T>()}, {back_wall<T>()}};
    mirrors[0].min_resolution_scale = 1;
    mirrors[0].max_bounces = 4;
    mirrors[0].shows = 1;
    mirrors[1].tags = 2;
    mirrors[0].redraw_interval = 2;
    mc::Budget budget;
    EXPECT(budget.targets == mc::Targets::atlas && budget.targets != mc::Targets::textures);
    budget.targets = mc::Targets::layers;
    budget.latch_margin = 4;

    const auto planner = std::make_unique<mc::Planner<T>>();
    const mc::Result<mc::FramePlan<T>>& plan = planner->plan(viewer<T>(), mirrors, budget);
    EXPECT(plan->size() == 1);
    const mc::Pass<T> pass = (*plan)[0];
    EXPECT(pass.weight == 1 && pass.resolution_scale == 1);
    EXPECT(pass.redraw == mc::Redraw::due && pass.redraw != mc::Redraw::uncovered);

    mc::Camera<T> late = viewer<T>();
    EXPECT(planner->latch(late) == mc::Outcome::ok);
    late.world[3].x += 1;
    EXPECT(planner->latch(std::array{late}) == mc::Outcome::past_latch_margin);
    EXPECT(std::strlen(mc::describe(mc::Outcome::past_latch_margin)) > 0);
    EXPECT((*planner->plan(viewer<T>(), mirrors, budget))[0].redraw == mc::Redraw::skip);

    const mc::MirrorPassUniforms block = mc::pass_block(pass);
    EXPECT(block.weight == 1 && block.plane_count > 0 && about(block.planes[0].z, 1));
    EXPECT(mc::pass_block(pass, 0, {0, 0, 1}).weight == 1);
    EXPECT(mc::pass_block(*pass.views[0]).weight == 1 && mc::pass_block(*pass.views[0], {0, 0, 1}).weight == 1);
    return true;
}

[[maybe_unused]] const bool time_used = use_time<float>() && use_time<double>();

} // namespace
