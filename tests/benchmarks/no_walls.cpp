// The plan that walls.cpp is set beside. This file is also built against the first release, so it uses no newer name.
#include "timing.hpp"
#include "visits.hpp"

#include <mirrorcam/plan/plan_frame.hpp>

namespace bench {
namespace {

void without_walls(benchmark::State& state) {
    using Camera = mirrorcam::Camera<float>;
    const support::Building building = support::hotel();
    const auto mirrors = support::from_quads<mirrorcam::Mirror<float>, float>(building.mirrors);
    time_calls(state, visits_to<Camera>(building),
               [&](const Camera& camera) { return mirrorcam::plan_frame(camera, mirrors); });
}
BENCHMARK(without_walls)->Name(named("no_walls"));

} // namespace
} // namespace bench
