// A Planner with no occluders, in float. The poses are far apart, so it is reset before each plan.
#include "allocations.hpp"
#include "levels.hpp"
#include "timing.hpp"

#include <algorithm>

namespace bench {
namespace {

using Eyes = std::array<mc::Camera<float>, 2>;

void two_eyes(benchmark::State& state, const Level& level) {
    std::vector<Eyes> frames(level.heads.size());
    std::transform(level.heads.begin(), level.heads.end(), frames.begin(), eyes_of);
    mc::Budget budget = deep_budget();
    escape(budget);

    static mc::Planner<float, 2> planner;
    const auto plan_for = [&](const Eyes& eyes) {
        planner.reset();
        return &planner.plan(eyes, level.mirrors, budget);
    };
    const auto spends_the_budget = [&](const Eyes& eyes) {
        const auto& plan = *plan_for(eyes);
        return plan && static_cast<int>(plan->size()) == budget.max_passes;
    };
    const std::size_t before = allocations();
    const bool spent = std::all_of(frames.begin(), frames.end(), spends_the_budget);
    const std::size_t allocated = allocations() - before;
    if (before == 0 || !spent) {
        state.SkipWithError(spent ? "the counter missed the level's own allocations" : "a frame leaves a pass unused");
        return;
    }

    time_calls(state, frames, plan_for);
    state.counters["allocations"] = static_cast<double>(allocated);
}
BENCHMARK_CAPTURE(two_eyes, , studios(135))->Name("studios/135");
BENCHMARK_CAPTURE(two_eyes, , studios(1350))->Name("studios/1350");
BENCHMARK_CAPTURE(two_eyes, , studios(13500))->Name("studios/13500");
BENCHMARK_CAPTURE(two_eyes, , hotel_without_walls())->Name("hotel");

/// One eye and the default budget, and then a `find` for each tile, as an engine that draws them would call it.
void plan_and_find(benchmark::State& state, const Level& level) {
    const auto& mirrors = level.mirrors;
    static mc::Planner<float> planner;
    time_calls(state, level.heads, [&](const CameraPose& head) {
        planner.reset();
        const auto& plan = planner.plan(eye_of(head), mirrors);
        std::size_t found = 0;
        for (std::size_t tile = 0; tile < mirrors.size(); ++tile) found += plan->find(std::nullopt, tile) ? 1U : 0U;
        if (found + plan->dropped().over_pass_budget != mirrors.size()) state.SkipWithError("a tile is out of view");
        state.counters["found"] = static_cast<double>(found);
        return found;
    });
}
BENCHMARK_CAPTURE(plan_and_find, , tiled_wall(4))->Name("tiles/slant");
BENCHMARK_CAPTURE(plan_and_find, , tiled_wall(0))->Name("tiles/head_on");

} // namespace
} // namespace bench
