// What a Planner's memory adds to a plan, and what latching costs, on a walk with two eyes in float.
#include "timing.hpp"
#include "walks.hpp"

namespace bench {
namespace {

namespace mc = mirrorcam;
using Eyes = std::array<mc::Camera<float>, 2>;

struct Walk {
    std::vector<mc::Mirror<float>> mirrors;
    std::vector<mc::Occluder<float>> occluders;
    std::vector<Eyes> frames;

    explicit Walk(const support::Building& building)
        : mirrors(support::from_quads<mc::Mirror<float>, float>(building.mirrors)),
          occluders(support::from_quads<mc::Occluder<float>, float>(building.walls)) {
        const support::Tracer tracer = support::tracer_of(building);
        for (std::uint64_t seed = 0; seed < 5; ++seed) {
            support::Stroll stroll(building, tracer, seed);
            for (int frame = 0; frame < 600; ++frame) frames.push_back(eyes_at<2>(stroll.next_head()));
        }
    }
};

/// Frames differ in cost, so one iteration is the whole walk.
template <class Call>
void time_walk(benchmark::State& state, const Walk& walk, Call call) {
    for ([[maybe_unused]] const auto iteration : state) {
        for (const Eyes& eyes : walk.frames) call(eyes);
    }
}

void without_memory(benchmark::State& state, const Walk& walk, const mc::Budget& budget) {
    static mc::Planner<float, 2> planner;
    time_walk(state, walk, [&](const Eyes& eyes) {
        planner.reset();
        planner.plan(eyes, walk.mirrors, walk.occluders, budget);
        escape(planner);
    });
}

void with_memory(benchmark::State& state, const Walk& walk, const mc::Budget& budget) {
    static mc::Planner<float, 2> planner;
    time_walk(state, walk, [&](const Eyes& eyes) {
        planner.plan(eyes, walk.mirrors, walk.occluders, budget);
        escape(planner);
    });
}

/// One latch takes too little time to tell from the noise of its plan, so there may be several.
void with_margin(benchmark::State& state, const Walk& walk, int latches) {
    static mc::Planner<float, 2> planner;
    mc::Budget budget;
    budget.latch_margin = 16;
    const glm::mat4 turn = glm::rotate(glm::mat4(1), glm::radians(0.3F), {0, 1, 0});
    time_walk(state, walk, [&](Eyes eyes) {
        planner.plan(eyes, walk.mirrors, walk.occluders, budget);
        for (auto& eye : eyes) eye.world *= turn;
        for (int latch = 0; latch < latches; ++latch) {
            if (planner.latch(eyes) != mc::Outcome::ok) state.SkipWithError("a pose is past the margin");
        }
        escape(planner);
    });
}

const Walk hotel(support::hotel());
const Walk hall(support::hall());

BENCHMARK_CAPTURE(without_memory, , hotel, mc::Budget())->Name("hotel/without");
BENCHMARK_CAPTURE(with_memory, , hotel, mc::Budget())->Name("hotel/with");
BENCHMARK_CAPTURE(without_memory, , hotel, hotel_budget)->Name("hotel/tight/without");
BENCHMARK_CAPTURE(with_memory, , hotel, hotel_budget)->Name("hotel/tight/with");
BENCHMARK_CAPTURE(without_memory, , hall, mc::Budget())->Name("hall/without");
BENCHMARK_CAPTURE(with_memory, , hall, mc::Budget())->Name("hall/with");
BENCHMARK_CAPTURE(without_memory, , hall, hall_budget)->Name("hall/tight/without");
BENCHMARK_CAPTURE(with_memory, , hall, hall_budget)->Name("hall/tight/with");
BENCHMARK_CAPTURE(with_margin, , hotel, 0)->Name("hotel/margin");
BENCHMARK_CAPTURE(with_margin, , hotel, 10)->Name("hotel/ten_latches");

} // namespace
} // namespace bench
