// panes_of, Mirror::from_mesh and Mirror::enclosing on large input, and Mirror::moved_to, in float.
#include "support/meshes.hpp"
#include "allocations.hpp"
#include "timing.hpp"

#include <mirrorcam/mirror/panes.hpp>

namespace bench {
namespace {

using Mirror = mirrorcam::Mirror<float>;

template <class Make>
void time_result(benchmark::State& state, Make make) {
    const std::size_t before = allocations();
    const bool right = make().outcome() == mirrorcam::Outcome::ok;
    const std::size_t allocated = allocations() - before;
    if (!right) state.SkipWithError("the outcome is wrong");
    for ([[maybe_unused]] const auto iteration : state) {
        auto result = make();
        escape(result);
    }
    state.counters["allocations"] = static_cast<double>(allocated);
}

/// It has 2 x `cells`² triangles.
support::Model model_of(int cells, bool is_ball) {
    support::Model model;
    return (is_ball ? model.ball(cells) : model.pane({1, 1, 0}, cells))
        .save(glm::dmat4(glm::dmat3(0.6, 0, 0.8, 0, 1, 0, -0.8, 0, 0.6)));
}

void from_mesh(benchmark::State& state, int cells) {
    const support::Model model = model_of(cells, false);
    const auto positions = model.positions_in<float>();
    time_result(state, [&] { return Mirror::from_mesh(glm::mat4(1), positions, model.indices); });
}
BENCHMARK_CAPTURE(from_mesh, , 708)->Name("from_mesh/million");
BENCHMARK_CAPTURE(from_mesh, , 1)->Name("from_mesh/quad");

void panes_of(benchmark::State& state, int cells, bool is_ball) {
    const support::Model model = model_of(cells, is_ball);
    const auto positions = model.positions_in<float>();
    time_result(state, [&] { return mirrorcam::panes_of(glm::mat4(1), positions, model.indices); });
}
BENCHMARK_CAPTURE(panes_of, , 708, false)->Name("pane/million");
BENCHMARK_CAPTURE(panes_of, , 224, false)->Name("pane/tenth");
BENCHMARK_CAPTURE(panes_of, , 708, true)->Name("ball/million");
BENCHMARK_CAPTURE(panes_of, , 224, true)->Name("ball/tenth");

void moved_to(benchmark::State& state) {
    const support::Model model = model_of(8, false);
    const Mirror mirror = Mirror::from_mesh(glm::mat4(1), model.positions, model.indices);
    glm::mat4 world(1);
    time_result(state, [&] {
        escape(world);
        return mirror.moved_to(world);
    });
}
BENCHMARK(moved_to)->Name("moved_to");

void enclosing(benchmark::State& state) {
    std::vector<glm::vec2> points(1000000);
    for (std::size_t i = 0; i < points.size(); ++i)
        points[i] = {std::cos(static_cast<double>(i)), std::sin(static_cast<double>(i))};
    time_result(state, [&] { return Mirror::enclosing(glm::mat4(1), points); });
}
BENCHMARK(enclosing)->Name("enclosing");

} // namespace
} // namespace bench
