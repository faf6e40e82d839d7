#include "patches.hpp"

#include <functional>

// The caller's own say in what is visible.
using namespace support;
using mc::Outcome;

namespace {

/// One type for every filter here, since each type compiles a planner's survey again.
using Filter = std::function<bool(const mc::VisibilityQuery&)>;

template <class T>
Planned<T> filtered(const Filter& filter, const Entries<T>& entries, const mc::Budget& budget = {},
                    const Occluders<T>& occluders = {}) {
    Outcomes outcomes(entries.size());
    const auto planner = std::make_unique<mc::Planner<T>>();
    return {must(planner->plan(patch_camera<T>(), entries, occluders, filter, budget, outcomes)), outcomes};
}

} // namespace

TEMPLATE_TEST_CASE("a mirror that the filter refuses leaves its pass to the next, and walls hide others", "[filter]",
                   float, double) {
    using T = TestType;
    const Filter not_largest = [](const mc::VisibilityQuery& query) { return query.mirror != 1; };
    const auto frame = filtered(not_largest, three_patches<T>(), budget_of(1, 1));
    CHECK(frame.outcomes == Outcomes{Outcome::over_pass_budget, Outcome::occluded, Outcome::ok});
    CHECK(frame.dropped() == Indices{0, 1, 0, 0, 0});
    CHECK(filtered(not_largest, three_patches<T>(), budget_of(1, 1), {screen<T>({0, 500}, {500, 1000}, 1)}).outcomes ==
          Outcomes{Outcome::ok, Outcome::occluded, Outcome::occluded});
}

TEMPLATE_TEST_CASE("the filter is asked once in each view, and is told which view that is", "[filter]", float, double) {
    using T = TestType;
    std::vector<mc::VisibilityQuery> asked;
    const Filter three_deep = [&asked](const mc::VisibilityQuery& query) {
        asked.push_back(query);
        return query.bounces <= 3;
    };
    const auto frame = filtered(three_deep, corridor<T>(), budget_of(8, 8));
    REQUIRE(frame.plan.size() == 3);
    // The far mirror is behind the camera, and then each faces away from the next eye in turn.
    REQUIRE(asked.size() == 4);
    CHECK((asked[0].mirror == 0 && asked[0].bounces == 1 && !asked[0].seen_in && !asked[0].pass_id));
    for (std::size_t i = 1; i < asked.size(); ++i) {
        CHECK(asked[i].mirror == i % 2);
        CHECK(asked[i].seen_in == 1 - i % 2);
        CHECK(asked[i].pass_id == frame.plan[3 - i].id);
        CHECK(asked[i].bounces == static_cast<int>(i) + 1);
    }
}

TEMPLATE_TEST_CASE("a mirror shows in a shared pass if the filter allows it in any of that pass's mirrors", "[filter]",
                   float, double) {
    using T = TestType;
    const Entries<T> entries{patch<T>({300, 300, 200, 400}, 2), patch<T>({500, 300, 100, 400}, 2), corridor<T>()[1]};
    for (const std::size_t allowed : Indices{0, 1, 2}) {
        const Filter only_in = [=](const mc::VisibilityQuery& query) {
            return query.seen_in.value_or(allowed) == allowed;
        };
        CHECK(filtered(only_in, entries).plan.size() == (allowed == 2 ? 1 : 2));
    }
}

TEMPLATE_TEST_CASE("a refused mirror that is invalid says so, and a fickle filter breaks nothing", "[filter]", float,
                   double) {
    using T = TestType;
    Entries<T> entries = three_patches<T>();
    entries[0].priority = 0;
    const auto none = filtered([](const mc::VisibilityQuery&) { return false; }, entries);
    CHECK(none.outcomes == Outcomes{Outcome::invalid_options, Outcome::occluded, Outcome::occluded});

    // So many tiles take several sweeps, and after the first the filter refuses them all.
    const Entries<T> tiles(3000, patch<T>({100, 100, 50, 50}, 2));
    int asked = 0;
    const auto fickle =
        filtered([&asked](const mc::VisibilityQuery&) { return asked++ < 3000; }, tiles, budget_of(32, 1));
    CHECK(fickle.shown().size() >= 1024);
    CHECK(fickle.shown().size() + fickle.plan.dropped().over_pass_budget <= 3000);
}

TEMPLATE_TEST_CASE("the filter is told where each view's sight starts: past a portal, at its exit", "[filter]", float,
                   double) {
    using T = TestType;
    // Two mirrors share a pass 2 ahead, and the third is behind the camera.
    std::vector<glm::dvec3> origins;
    const Filter only_direct = [&origins](const mc::VisibilityQuery& query) {
        origins.push_back(query.origin);
        return !query.seen_in;
    };
    filtered<T>(only_direct, {patch<T>({300, 300, 200, 400}, 2), patch<T>({500, 300, 100, 400}, 2), corridor<T>()[1]});
    REQUIRE(origins.size() == 4);
    CHECK(origins[0] == glm::dvec3(0));
    CHECK(glm::distance(origins[2], {-0.4, 0, -1.998}) < 2e-4);
    CHECK(glm::distance(origins[3], {0.2, 0, -1.998}) < 2e-4);

    // The rooms are x < 5 and x > 5, and neither sees into the other.
    const Entries<T> entries{{corridor<T>()[0].mirror.portal_to(mc::Mat4<T>(facing({10, 0, 0}, {1, 0, 0})))},
                             {rectangle_at<T>(facing({14, 0, 0}, {-1, 0, 0}), {2, 2})}};
    const Filter same_room = [](const mc::VisibilityQuery& query) {
        return (query.origin.x > 5) == (query.mirror == 1);
    };
    const auto frame = filtered(same_room, entries);
    CHECK(frame.plan.find(frame.plan.find(std::nullopt, 0), 1).has_value());
}
