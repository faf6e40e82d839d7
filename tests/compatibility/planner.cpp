#include "user.hpp"

#include <mirrorcam/plan/planner.hpp>

#include <array>
#include <memory>
#include <vector>

namespace {

static_assert(mc::is_invalid(mc::Outcome::invalid_camera) && !mc::is_invalid(mc::Outcome::out_of_view));

template <class T>
bool use_planner() {
    const std::vector<mc::Mirror<T>> mirrors{wall<T>(), back_wall<T>()};
    const auto planner = std::make_unique<mc::Planner<T>>();
    const mc::Result<mc::FramePlan<T>>& plan = planner->plan(viewer<T>(), mirrors);
    EXPECT(plan && plan->size() == 2);
    EXPECT(planner->plan(std::array<mc::Camera<T>, 1>{viewer<T>()}, mirrors, mc::Budget{8, 1})->size() == 1);
    planner->reset();

    static mc::Planner<T, 2> stereo;
    const std::array<mc::Camera<T>, 2> eyes{viewer<T>(), viewer<T>()};
    const std::array<mc::SceneMirror<T>, 2> entries{{{wall<T>()}, {back_wall<T>()}}};
    std::array<mc::Outcome, 2> outcomes{};
    for (const mc::Pass<T, 2>& pass : *stereo.plan(eyes, entries, {}, outcomes)) EXPECT(pass.view_mask == 3);
    EXPECT(outcomes[0] == mc::Outcome::ok && outcomes[1] == mc::Outcome::out_of_view);
    EXPECT(stereo.plan({eyes[0], eyes[1]}, entries)->size() == 2);
    return true;
}

// This runs before main, so that a file can join the program with no change to the others.
[[maybe_unused]] const bool planner_used = use_planner<float>() && use_planner<double>();

} // namespace
