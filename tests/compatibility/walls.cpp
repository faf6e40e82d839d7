#include "user.hpp"

#include <mirrorcam/plan/occluder.hpp>
#include <mirrorcam/plan/visibility_query.hpp>

#include <array>
#include <cstring>
#include <memory>
#include <vector>

namespace {

static_assert(mc::is_invalid(mc::Outcome::invalid_occluder) && !mc::is_invalid(mc::Outcome::occluded));

template <class T>
bool use_walls() {
    const std::vector<mc::Mirror<T>> mirrors{wall<T>(), back_wall<T>()};
    const std::array<mc::Occluder<T>, 2> occluders{mc::Occluder<T>::from_corners({-2, -2, 3}, {2, -2, 3}, {-2, 2, 3})};
    EXPECT(occluders[0].outcome() == mc::Outcome::ok && occluders[1].outcome() == mc::Outcome::invalid_occluder);
    EXPECT(std::strlen(mc::describe(mc::Outcome::occluded)) > 0);

    const auto planner = std::make_unique<mc::Planner<T>>();
    const mc::Result<mc::FramePlan<T>>& plan = planner->plan(viewer<T>(), mirrors, occluders, mc::Budget{});
    EXPECT(plan->size() == 1 && plan->invalid_occluder() == 1U);
    EXPECT(planner->plan(viewer<T>(), mirrors, occluders)->size() == 1);
    std::array<mc::Outcome, 2> outcomes{};
    EXPECT(planner->plan(viewer<T>(), mirrors, occluders, {}, outcomes) && outcomes[1] == mc::Outcome::out_of_view);

    const auto direct_only = [](const mc::VisibilityQuery& query) {
        return query.mirror == 0 && !query.seen_in && !query.pass_id && query.bounces == 1;
    };
    EXPECT(planner->plan(viewer<T>(), mirrors, {}, direct_only, mc::Budget{})->size() == 1);
    const auto nothing = [](const mc::VisibilityQuery& /*query*/) { return false; };
    EXPECT(planner->plan(viewer<T>(), mirrors, occluders, nothing, {}, outcomes)->empty());
    EXPECT(outcomes[0] == mc::Outcome::occluded);

    const mc::RayPath<T> path = *mc::follow_ray(mc::Ray<T>{{0, 0, 2}, {0, 0, -1}}, mirrors, occluders, 4);
    EXPECT(path.size() == 2 && path[1].occluder == 0U && about(path[1].length, 3));
    return true;
}

// This runs before main, so that a file can join the program with no change to the others.
[[maybe_unused]] const bool walls_used = use_walls<float>() && use_walls<double>();

} // namespace
