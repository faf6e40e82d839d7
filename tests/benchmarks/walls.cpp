// A Planner with occluders, in float, for one eye and the default budget.
#include "allocations.hpp"
#include "levels.hpp"
#include "timing.hpp"

namespace bench {
namespace {

support::Building without_walls(support::Building building) {
    building.walls.clear();
    return building;
}

support::Building in_strips(support::Building building) {
    constexpr double count = 10;
    std::vector<support::Quad> strips;
    for (const support::Quad& wall : building.walls) {
        for (int i = 0; i < count; ++i)
            strips.push_back({wall.corner + wall.right * (i / count), wall.right / count, wall.up});
    }
    building.walls = strips;
    return building;
}

void with_walls(benchmark::State& state, const support::Building& building) {
    const auto mirrors = support::from_quads<mc::Mirror<float>, float>(building.mirrors);
    const auto occluders = support::from_quads<mc::Occluder<float>, float>(building.walls);
    const auto cameras = visits_to(building);
    static mc::Planner<float> planner;
    const auto plan = [&](const mc::Camera<float>& camera) {
        planner.reset(); // The poses are far apart.
        return &planner.plan(camera, mirrors, occluders);
    };

    const std::size_t before = allocations();
    for (const mc::Camera<float>& camera : cameras) plan(camera);
    const std::size_t allocated = allocations() - before;
    time_calls(state, cameras, plan);
    state.counters["allocations"] = static_cast<double>(allocated);
}
BENCHMARK_CAPTURE(with_walls, , support::hotel())->Name("walls/hotel");
BENCHMARK_CAPTURE(with_walls, , without_walls(support::hotel()))->Name("no_walls");
BENCHMARK_CAPTURE(with_walls, , in_strips(support::hotel()))->Name("walls/strips");
BENCHMARK_CAPTURE(with_walls, , support::hotel(25))->Name("walls/large");
BENCHMARK_CAPTURE(with_walls, , support::warren())->Name("walls/warren");

} // namespace
} // namespace bench
