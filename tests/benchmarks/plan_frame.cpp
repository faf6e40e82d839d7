// plan_frame, in float. This file is also built against the first release, so it uses no newer name.
#include "allocations.hpp"
#include "levels.hpp"
#include "timing.hpp"

#include <mirrorcam/plan/plan_frame.hpp>

#include <algorithm>

namespace bench {
namespace {

namespace mc = mirrorcam;
using Eyes = std::array<mc::Camera<float>, 2>;

std::vector<mc::Mirror<float>> mirrors_in(const Level& level) {
    std::vector<mc::Mirror<float>> mirrors;
    mirrors.reserve(level.panes.size());
    for (const Pane& pane : level.panes) mirrors.push_back(mc::Mirror<float>::rectangle(pane.world, pane.size));
    return mirrors;
}

mc::Camera<float> eye_of(const CameraPose& head, float offset) {
    return {glm::translate(head.world, {offset, 0, 0}), head.projection, screen};
}

void two_eyes(benchmark::State& state, const Level& level) {
    const auto mirrors = mirrors_in(level);
    std::vector<Eyes> frames;
    frames.reserve(level.heads.size());
    for (const CameraPose& head : level.heads) frames.push_back({eye_of(head, -0.032F), eye_of(head, 0.032F)});
    mc::Budget budget;
    budget.max_passes = 16;
    budget.max_bounces = 3;
    escape(budget);

    const auto spends_the_budget = [&](const Eyes& eyes) {
        const auto plan = mc::plan_frame(eyes, mirrors, budget);
        return plan && static_cast<int>(plan->size()) == budget.max_passes;
    };
    const std::size_t before = allocations();
    const bool spent = std::all_of(frames.begin(), frames.end(), spends_the_budget);
    const std::size_t allocated = allocations() - before;
    if (before == 0 || !spent) {
        state.SkipWithError(spent ? "the counter missed the level's own allocations" : "a frame leaves a pass unused");
        return;
    }

    time_calls(state, frames, [&](const Eyes& eyes) { return mc::plan_frame(eyes, mirrors, budget); });
    state.counters["allocations"] = static_cast<double>(allocated);
}
BENCHMARK_CAPTURE(two_eyes, , studios(135))->Name(named("studios/135"));
BENCHMARK_CAPTURE(two_eyes, , studios(1350))->Name(named("studios/1350"));
BENCHMARK_CAPTURE(two_eyes, , studios(13500))->Name(named("studios/13500"));
BENCHMARK_CAPTURE(two_eyes, , hotel())->Name(named("hotel"));

/// One eye and the default budget, and then a `find` for each tile, as an engine that draws them would call it.
void plan_and_find(benchmark::State& state, const Level& level) {
    const auto mirrors = mirrors_in(level);
    time_calls(state, level.heads, [&](const CameraPose& head) {
        const auto plan = mc::plan_frame(eye_of(head, 0), mirrors);
        std::size_t found = 0;
        for (std::size_t tile = 0; tile < mirrors.size(); ++tile) found += plan->find(std::nullopt, tile) ? 1U : 0U;
        if (found + plan->dropped().over_pass_budget != mirrors.size()) state.SkipWithError("a tile is out of view");
        state.counters["found"] = static_cast<double>(found);
        return found;
    });
}
BENCHMARK_CAPTURE(plan_and_find, , tiled_wall(4))->Name(named("tiles/slant"));
BENCHMARK_CAPTURE(plan_and_find, , tiled_wall(0))->Name(named("tiles/head_on"));

} // namespace
} // namespace bench
