// Mirror::from_mesh and Mirror::enclosing on large input, in float.
#include "support/meshes.hpp"
#include "allocations.hpp"
#include "timing.hpp"

#include <mirrorcam/mirror/mirror.hpp>

namespace bench {
namespace {

using Mirror = mirrorcam::Mirror<float>;

template <class Make>
void time_mirror(benchmark::State& state, mirrorcam::Outcome expected, Make make) {
    const std::size_t before = allocations();
    const bool right = make().outcome() == expected;
    const std::size_t allocated = allocations() - before;
    if (!right) state.SkipWithError("the outcome is wrong");
    for ([[maybe_unused]] const auto iteration : state) {
        Mirror mirror = make();
        escape(mirror);
    }
    state.counters["allocations"] = static_cast<double>(allocated);
}

/// It has 2 x `cells`² triangles.
void from_mesh(benchmark::State& state, int cells, mirrorcam::Outcome expected) {
    support::Model model;
    (expected == mirrorcam::Outcome::ok ? model.pane({1, 1, 0}, cells) : model.ball(cells))
        .save(glm::dmat4(glm::dmat3(0.6, 0, 0.8, 0, 1, 0, -0.8, 0, 0.6)));
    const auto positions = model.positions_in<float>();
    time_mirror(state, expected, [&] { return Mirror::from_mesh(glm::mat4(1), positions, model.indices); });
}
BENCHMARK_CAPTURE(from_mesh, , 708, mirrorcam::Outcome::ok)->Name("pane/million");
BENCHMARK_CAPTURE(from_mesh, , 224, mirrorcam::Outcome::ok)->Name("pane/tenth");
BENCHMARK_CAPTURE(from_mesh, , 1, mirrorcam::Outcome::ok)->Name("pane/quad");
BENCHMARK_CAPTURE(from_mesh, , 708, mirrorcam::Outcome::invalid_curved_mesh)->Name("ball/million");

void enclosing(benchmark::State& state) {
    std::vector<glm::vec2> points(1000000);
    for (std::size_t i = 0; i < points.size(); ++i)
        points[i] = {std::cos(static_cast<double>(i)), std::sin(static_cast<double>(i))};
    time_mirror(state, mirrorcam::Outcome::ok, [&] { return Mirror::enclosing(glm::mat4(1), points); });
}
BENCHMARK(enclosing)->Name("enclosing");

} // namespace
} // namespace bench
