#include "patches.hpp"

using namespace support;
using mc::Outcome;

namespace {

/// The least that a contiguous range needs, as an engine's own array view has.
template <class V>
struct Slice {
    V* first;
    std::size_t count;

    [[nodiscard]] V* data() const { return first; }
    [[nodiscard]] std::size_t size() const { return count; }
};

/// 100 x 100 mirrors, each 4 pixels square and in a plane of its own.
template <class T>
Entries<T> ten_thousand_patches() {
    Entries<T> entries;
    for (int i = 0; i < 10000; ++i) entries.push_back(patch<T>({i % 100 * 10, i / 100 * 10, 4, 4}, 3 + i * 0.005));
    return entries;
}

} // namespace

TEMPLATE_TEST_CASE("a budget beyond capacity, or without sense, is refused", "[input]", float, double) {
    using T = TestType;
    std::vector<mc::Budget> budgets(13);
    budgets[0].max_passes = mc::max_plan_passes + 1;
    budgets[1].max_passes = -1;
    budgets[2].max_bounces = mc::max_plan_passes + 1;
    budgets[3].max_bounces = -1;
    budgets[4].atlas_size = {0, 1024};
    budgets[5].atlas_size = {1024, 32769};
    budgets[6].min_screen_area = -1;
    budgets[7].min_resolution_scale = 0;
    budgets[8].min_resolution_scale = 1.5F;
    budgets[9].pass_overhead = -1;
    budgets[10].min_screen_area = std::numeric_limits<float>::quiet_NaN();
    budgets[11].min_resolution_scale = std::numeric_limits<float>::quiet_NaN();
    budgets[12].pass_overhead = std::numeric_limits<float>::quiet_NaN();
    for (const mc::Budget& budget : budgets) {
        Outcomes outcomes(3, Outcome::ok);
        CHECK(new_planner<T>()->plan(patch_camera<T>(), three_patches<T>(), budget, outcomes).outcome() ==
              Outcome::invalid_budget);
        CHECK(outcomes == Outcomes(3, Outcome::invalid_budget));
    }
    CHECK(planned(three_patches<T>(), budget_of(mc::max_plan_passes, mc::max_plan_passes, 32768)).plan.size() == 3);
}

TEMPLATE_TEST_CASE("one bad eye, or too short an array of outcomes, refuses the frame", "[input]", float, double) {
    using T = TestType;
    std::array eyes{patch_camera<T>(), patch_camera<T>()};
    eyes[GENERATE(0U, 1U)].size = {0, 0};
    CHECK(new_planner<T, 2>()->plan(eyes, three_patches<T>()).outcome() == Outcome::invalid_camera);

    Outcomes too_few(2);
    CHECK(new_planner<T>()->plan(patch_camera<T>(), three_patches<T>(), {}, too_few).outcome() ==
          Outcome::invalid_argument);
    Outcomes too_many(4, Outcome::no_hit);
    CHECK(new_planner<T>()->plan(patch_camera<T>(), three_patches<T>(), {}, too_many).outcome() == Outcome::ok);
    CHECK(too_many == Outcomes{Outcome::ok, Outcome::ok, Outcome::ok, Outcome::no_hit});
}

TEMPLATE_TEST_CASE("an invalid mirror is reported once, and does not spoil the frame", "[input]", float, double) {
    using T = TestType;
    // The sound one would be seen at every other bounce.
    std::vector<std::pair<mc::SceneMirror<T>, Outcome>> faults(
        9, {patch<T>({450, 450, 100, 100}, 1), Outcome::invalid_options});
    faults[0] = {{}, Outcome::invalid_mirror};
    faults[1] = {{mc::Mirror<T>::polygon(mc::Mat4<T>(1), {{0, 0}, {2, 1}, {0, 2}, {1, 1}})},
                 Outcome::invalid_concave_outline};
    faults[2] = {{mc::Mirror<T>::unbounded(mc::Mat4<T>(moved({0, 0, -1}))), with_fit(mc::Fit::window)},
                 Outcome::invalid_fit};
    faults[3].first.options.margin = -1;
    faults[4].first.options.resolution_scale = std::numeric_limits<float>::quiet_NaN();
    faults[5].first.priority = 0;
    faults[6].first.priority = std::numeric_limits<float>::quiet_NaN();
    faults[7].first.priority = std::numeric_limits<float>::infinity();
    faults[8].first.options.margin = 512;
    faults[8].second = Outcome::invalid_target;

    const mc::Budget budget = budget_of(8, 4, 1024);
    const auto sound = planned(corridor<T>(), budget);
    for (const auto& [entry, outcome] : faults) {
        auto entries = corridor<T>();
        entries.push_back(entry);
        const auto frame = planned(entries, budget);
        CHECK(frame.outcomes == Outcomes{Outcome::ok, Outcome::out_of_view, outcome});
        CHECK(frame.dropped() == Indices{0, 0, 1, 0, 1});
        REQUIRE(frame.plan.size() == 4);
        CHECK(frame.plan[0].views[0]->texture_matrix == sound.plan[0].views[0]->texture_matrix);
    }
}

TEMPLATE_TEST_CASE("of 10,000 mirrors in view the largest get the passes, and each other is counted", "[input]", float,
                   double) {
    using T = TestType;
    auto entries = ten_thousand_patches<T>();
    Indices largest;
    for (int i = 0; i < 32; ++i) {
        largest.push_back(static_cast<std::size_t>(i) * 322 + 17);
        entries[largest.back()] = patch<T>({i * 30, 500, 10 + i * 7 % 11, 10}, 1 + i * 0.05);
    }
    const auto frame = planned(entries, budget_of(32, 2));
    CHECK(frame.shown() == largest);
    CHECK(frame.dropped() == Indices{0, 10000 - 32, 0, 0, 0});
    CHECK(std::count(frame.outcomes.begin(), frame.outcomes.end(), Outcome::over_pass_budget) == 10000 - 32);
}

TEMPLATE_TEST_CASE("10,000 mirrors that are too small are dropped for that, and keep no other from its pass", "[input]",
                   float, double) {
    using T = TestType;
    auto entries = ten_thousand_patches<T>();
    entries.push_back(patch<T>({0, 0, 20, 20}, 2));
    entries.back().priority = GENERATE(1.0F, 0.01F);
    mc::Budget budget;
    budget.min_screen_area = 100;
    const auto frame = planned(entries, budget);
    CHECK(frame.shown() == Indices{10000});
    CHECK(frame.dropped() == Indices{10000, 0, 0, 0, 0});
}

TEST_CASE("any contiguous range of plain mirrors will do", "[input]") {
    const auto camera = patch_camera<float>();
    const auto entries = three_patches<float>();
    const mc::Mirror<float> plain[] = {entries[0].mirror, {}, entries[2].mirror};
    const std::array array{plain[0], plain[1], plain[2]};
    const auto planner = new_planner<float>();
    CHECK(must(planner->plan(camera, plain)).pixels() == 50000);
    CHECK(must(planner->plan(camera, array)).dropped().invalid == 1);
    CHECK(must(planner->plan(camera, std::vector<mc::Mirror<float>>{})).empty());

    std::array<Outcome, 2> outcomes{};
    const Slice<const mc::Mirror<float>> tail{&plain[1], 2};
    CHECK(must(planner->plan(camera, tail, {}, Slice<Outcome>{outcomes.data(), 2})).find(std::nullopt, 1) == 0U);
    CHECK(outcomes == std::array{Outcome::invalid_mirror, Outcome::ok});
}

TEMPLATE_TEST_CASE("a plan is a value, which outlives its result, its mirrors and the plan it was copied from",
                   "[input]", float, double) {
    using T = TestType;
    STATIC_REQUIRE(std::is_trivially_copyable_v<mc::FramePlan<T, 2>>);
    std::vector<int> bounces;
    using Result = mc::Result<mc::FramePlan<T>>;
    for (auto& pass : *Result(new_planner<T>()->plan(patch_camera<T>(), corridor<T>(), budget_of(8, 3))))
        bounces.push_back(pass.bounces);
    CHECK(bounces == std::vector{3, 2, 1});

    mc::FramePlan<T> original = planned(corridor<T>()).plan;
    const mc::FramePlan<T> copy = original;
    original = planned(three_patches<T>()).plan;
    CHECK(original.size() == 3);
    REQUIRE(copy.size() == 2);
    CHECK(copy.find(1, 1) == 0U);
    CHECK(apart(copy[0].views[0]->world[3], {0, 0, 8}) < slack<T>);
    CHECK(copy.dropped().over_bounce_budget == 1);
}
