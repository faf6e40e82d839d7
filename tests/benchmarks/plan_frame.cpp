// plan_frame for a headset in a floor of dance studios. No wall hides a mirror: the planner is given them all.
#include "allocations.hpp"
#include "poses.hpp"
#include "timing.hpp"

#include <mirrorcam/plan/plan_frame.hpp>

#include <algorithm>

namespace bench {
namespace {

namespace mc = mirrorcam;
using Eyes = std::array<mc::Camera<float>, 2>;

constexpr float room_pitch = 10;
constexpr float wall_distance = 4;

/// One mirror on each wall, facing in, and none hung quite square.
void furnish(const glm::vec3& room, Random& random, std::vector<mc::Mirror<float>>& mirrors) {
    for (const float wall : {0.0F, 90.0F, 180.0F, 270.0F}) {
        glm::mat4 world = glm::rotate(glm::translate(glm::mat4(1), room), glm::radians(wall), {0, 1, 0});
        world = glm::translate(world, {random.between(-1, 1), 1.4, -wall_distance});
        world = glm::rotate(world, glm::radians(random.between(-2, 2)), {0, 1, 0});
        mirrors.push_back(mc::Mirror<float>::rectangle(world, {random.between(2, 4), 2}));
    }
}

/// Rooms in square rings round the origin, so that a larger level holds the smaller ones.
std::vector<mc::Mirror<float>> level_of(std::size_t count) {
    Random random;
    std::vector<mc::Mirror<float>> mirrors;
    for (int ring = 0; mirrors.size() < count; ++ring) {
        for (int x = -ring; x <= ring; ++x) {
            for (int z = -ring; z <= ring; ++z) {
                if (std::abs(x) == ring || std::abs(z) == ring)
                    furnish(glm::vec3(x, 0, z) * room_pitch, random, mirrors);
            }
        }
    }
    mirrors.resize(count);
    return mirrors;
}

/// Heads in the middle room, turned toward one of its mirrors.
std::vector<Eyes> heads() {
    const Setting studio{{}, {}, {-0.5, 1.5, -2.5}, {0.5, 1.8, -1}, {-1, 1, -wall_distance}, {1, 2, -wall_distance}};
    std::vector<Eyes> all;
    for (const CameraPose& pose : poses_in(studio, 64)) {
        const auto eye = [&pose](float side) {
            return mc::Camera<float>{glm::translate(pose.world, {side * 0.032F, 0, 0}), pose.projection, screen};
        };
        all.push_back({eye(-1), eye(1)});
    }
    return all;
}

void plan_frame(benchmark::State& state) {
    const auto mirrors = level_of(static_cast<std::size_t>(state.range(0)));
    const std::vector<Eyes> frames = heads();
    mc::Budget budget;
    budget.max_passes = 16;
    budget.max_bounces = 3;
    escape(budget);

    const auto spends_the_budget = [&](const Eyes& eyes) {
        const auto plan = mc::plan_frame(eyes, mirrors, budget);
        return plan && static_cast<int>(plan->size()) == budget.max_passes && (*plan)[0].bounces == budget.max_bounces;
    };
    const std::size_t before = allocations();
    const bool spent = std::all_of(frames.begin(), frames.end(), spends_the_budget);
    const std::size_t allocated = allocations() - before;
    if (before == 0) {
        state.SkipWithError("the counter missed the level's own allocations");
        return;
    }
    if (!spent) {
        state.SkipWithError("a frame leaves a pass or a bounce unused");
        return;
    }

    time_calls(state, frames, [&](const Eyes& eyes) { return mc::plan_frame(eyes, mirrors, budget); });
    state.counters["allocations"] = static_cast<double>(allocated);
}
BENCHMARK(plan_frame)->Arg(100)->Arg(1000)->Arg(10000);

} // namespace
} // namespace bench
