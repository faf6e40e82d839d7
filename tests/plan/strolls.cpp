#include "support/strolls.hpp"
#include "patches.hpp"

// Hundreds of frames of one planner, each against the ray tracer.
using namespace support;

namespace {

enum class Between : std::uint8_t { remember, cut };

template <class T, std::size_t Eyes>
Steadiness stroll_through(const Building& building, const mc::Budget& budget, Between between = Between::remember) {
    const Tracer tracer = tracer_of(building);
    const Entries<T> entries = entries_in<T>(building);
    Random random(160);
    Steadiness steadiness;
    Audit audit;
    // Many walks in the hotel meet too little glass to exceed a budget. These two do exceed it.
    for (const std::uint64_t seed : {2U, 3U}) {
        Stroll stroll(building, tracer, seed);
        Film<T, Eyes> film;
        film.occluders = from_quads<mc::Occluder<T>, T>(building.walls);
        const mc::ClipSpace clip = every_clip_space()[random.index(8)];
        steadiness.cut();
        for (int frame = 0; frame < 300; ++frame) {
            if (between == Between::cut) film.planner->reset();
            const auto eyes = eyes_at<T, Eyes>(stroll.next_head(), clip);
            const auto plan = film.next(eyes, entries, budget).plan;
            const int missing_before = audit.missing_views;
            audit_plan(tracer, eyes, plan, budget.max_bounces, 120, random, audit);
            if (plan.dropped().over_pass_budget + plan.dropped().over_pixel_budget > 0)
                audit.missing_views = missing_before;
            steadiness.add(plan, budget, audit.weights);
        }
    }
    check_resampled<T>(audit, 3000);
    CHECK(steadiness.frames_over_budget == 0);
    return steadiness;
}

template <class T, std::size_t Eyes>
void check_steadier(const Building& building, const mc::Budget& budget) {
    const Steadiness with_cuts = stroll_through<T, Eyes>(building, budget, Between::cut);
    const Steadiness steady = stroll_through<T, Eyes>(building, budget);
    CHECK(with_cuts.pops > 0);
    CHECK(steady.pops == 0);
    CHECK(steady.swaps <= with_cuts.swaps);
    CHECK(steady.resolution_changes < with_cuts.resolution_changes);
}

} // namespace

TEMPLATE_TEST_CASE("on a walk through a hotel, no reflection pops and every frame is right", "[strolls]", float,
                   double) {
    Building building = hotel();
    building.move(moved({-24, 0, -24}));
    mc::Budget budget = budget_of(2, 2);
    budget.max_pixels = 100000;
    check_steadier<TestType, 1>(building, budget);
    check_steadier<TestType, 2>(building, budget);
}

TEMPLATE_TEST_CASE("on a walk between facing mirrors, no reflection pops and every frame is right", "[strolls]", float,
                   double) {
    mc::Budget budget = budget_of(6, 8);
    budget.max_pixels = 600000;
    budget.min_resolution_scale = 0.7F;
    check_steadier<TestType, 1>(hall(), budget);
    check_steadier<TestType, 2>(hall(), budget);
}
