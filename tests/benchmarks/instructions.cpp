// Makes one kind of call on seeded inputs, for Callgrind to count, and prints how many calls it made.
#include "levels.hpp"

#include <mirrorcam/mirrorcam.hpp>

#include <cstdio>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>

namespace {

using namespace bench;

int calls = 0;

} // namespace

/// Callgrind counts what runs inside this function, and nothing else.
extern "C" [[gnu::noinline]] void counted(const std::function<void()>& call) {
    call();
    ++calls;
}

namespace {

/// The compiler must assume that all of the result is read.
template <class Call>
void count(Call call) {
    counted([&] {
        const auto& result = call();
        asm volatile("" : : "r"(&result) : "memory");
    });
}

void require(bool holds, const char* otherwise) {
    if (!holds) throw std::runtime_error(otherwise);
}

bool is_wholly_on_screen(const CameraPose& pose) {
    for (const glm::vec2& corner : {glm::vec2(-1, -1), glm::vec2(1, -1), glm::vec2(1, 1), glm::vec2(-1, 1)}) {
        const glm::vec4 clip = clip_from_world(pose) * glm::vec4(corner * wall_mirror.mirror_size / 2.0F, 0, 1);
        if (std::abs(clip.x) > clip.w || std::abs(clip.y) > clip.w) return false;
    }
    return true;
}

void count_views(const std::string& function, bool on_screen) {
    const auto mirror = mc::Mirror<float>::rectangle(wall_mirror.mirror_world, wall_mirror.mirror_size);
    for (const CameraPose& pose : poses_in(wall_mirror, 1024)) {
        if (is_wholly_on_screen(pose) != on_screen) continue;
        const mc::Camera<float> camera = eye_of(pose);
        const auto view = mc::mirror_view(camera, mirror);
        require(view.outcome() == mc::Outcome::ok, "a pose has no view");
        if (function == "mirror_view") count([&] { return mc::mirror_view(camera, mirror); });
        if (function == "cull_volume") count([&] { return mc::cull_volume(*view); });
        if (function == "uniform_block") count([&] { return mc::uniform_block(*view); });
        if (function == "pass_block") count([&] { return mc::pass_block(*view); });
    }
}

// The poses are far apart, so each plan follows a reset, which is not counted.

void count_stereo_plans() {
    const Level level = hotel_without_walls();
    const mc::Budget budget = deep_budget();
    const auto planner = std::make_unique<mc::Planner<float, 2>>();
    for (const CameraPose& head : level.heads) {
        const auto eyes = eyes_of(head);
        const mc::Result<mc::FramePlan<float, 2>>* plan = nullptr;
        planner->reset();
        count([&] { return plan = &planner->plan(eyes, level.mirrors, budget); });
        require(*plan && static_cast<int>((*plan)->size()) == budget.max_passes, "a frame leaves a pass unused");
    }
}

void count_with_walls(bool counts_culls) {
    const support::Building building = support::hotel();
    const auto mirrors = support::from_quads<mc::Mirror<float>, float>(building.mirrors);
    const auto occluders = support::from_quads<mc::Occluder<float>, float>(building.walls);
    const auto props = support::props_in<mc::Box<float>>(building, 10'000);
    std::vector<std::uint32_t> masks(props.size());
    const auto planner = std::make_unique<mc::Planner<float>>();
    for (const mc::Camera<float>& camera : visits_to(building)) {
        mc::Outcome outcome = mc::Outcome::not_computed;
        planner->reset();
        const auto plan = [&] { return outcome = planner->plan(camera, mirrors, occluders).outcome(); };
        if (!counts_culls)
            count(plan);
        else if (plan() == mc::Outcome::ok)
            count([&] { return outcome = planner->cull(props, occluders, masks); });
        require(outcome == mc::Outcome::ok, "a frame has no plan");
    }
}

void count_paths() {
    const support::Building building = support::hotel();
    const auto mirrors = support::from_quads<mc::Mirror<float>, float>(building.mirrors);
    const auto occluders = support::from_quads<mc::Occluder<float>, float>(building.walls);
    int paths = 0;
    for (const auto& ends : pairs_in(building))
        count(
            [&] { return mc::for_each_path(ends[0], ends[1], mirrors, occluders, 2, [&](const auto&) { ++paths; }); });
    require(paths > 100, "the points have few paths");
}

} // namespace

int main(int argc, char** argv) try {
    require(argc == 2, "give one name from instruction_ceilings.txt");
    const std::string name = argv[1];
    const std::string function = name.substr(0, name.find('/'));
    if (name == function + "/on_screen") count_views(function, true);
    if (name == function + "/partly_off") count_views(function, false);
    if (name == "plan/stereo") count_stereo_plans();
    if (name == "plan/walls" || name == "cull/walls") count_with_walls(function == "cull");
    if (name == "paths/walls") count_paths();
    require(calls > 0, "no call has that name");
    std::printf("%d\n", calls);
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
