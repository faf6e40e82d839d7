// Plans, rays and builds among triangles, in float.
#include "allocations.hpp"
#include "arenas.hpp"
#include "support/meshes.hpp"
#include "timing.hpp"

#include <mirrorcam/plan/picking.hpp>

#include <malloc.h>

namespace bench {
namespace {

using Positions = std::vector<glm::vec3>;
using Indices = std::vector<std::uint32_t>;

/// The map in the middle of a grid of 3 x 3, with one more copy on top.
void surround(Positions& positions, Indices& indices) {
    const Positions own = positions;
    const Indices own_indices = indices;
    mc::Box<float> box{own[indices[0]], own[indices[0]]};
    for (const std::uint32_t index : indices) box = {glm::min(box.low, own[index]), glm::max(box.high, own[index])};
    for (int copy = 0; copy < 9; ++copy) {
        const glm::ivec3 place = copy == 4 ? glm::ivec3(0, 0, 1) : glm::ivec3(copy % 3 - 1, copy / 3 - 1, 0);
        const auto first = static_cast<std::uint32_t>(positions.size());
        for (const glm::vec3& position : own)
            positions.push_back(position + (box.high - box.low + 16.0F) * glm::vec3(place));
        for (const std::uint32_t index : own_indices) indices.push_back(first + index);
    }
}

void time_plans(benchmark::State& state, const std::vector<mc::Camera<float>>& cameras,
                const std::vector<mc::Mirror<float>>& mirrors, const mc::OccluderMesh<float>& mesh) {
    static mc::Planner<float> planner;
    const auto plan = [&](const mc::Camera<float>& camera) {
        planner.reset(); // The poses are far apart.
        return &planner.plan(camera, mirrors, std::array{mc::Occluder<float>::from_mesh(glm::mat4(1), mesh)});
    };
    const std::size_t before = allocations();
    for (const mc::Camera<float>& camera : cameras) plan(camera);
    const std::size_t allocated = allocations() - before;
    time_calls(state, cameras, plan);
    state.counters["allocations"] = static_cast<double>(allocated);
}

void in_arena(benchmark::State& state, const std::string& name, const std::string& variant) {
    const support::Arena arena(name);
    const auto mirrors = arena.mirrors<mc::Mirror<float>, float>();
    const auto cameras = visits_to(arena, 200);
    Positions positions = arena.file.positions;
    Indices indices = arena.file.indices;
    for (int i = 0; i < 2 && variant == "split"; ++i) support::split_in_four(positions, indices);
    if (variant == "surrounded") surround(positions, indices);
    const mc::OccluderMesh<float> mesh(positions, indices, mc::Winding::clockwise);
    if (variant != "ray") {
        time_plans(state, cameras, mirrors, mesh);
        return;
    }
    const std::array walls{mc::Occluder<float>::from_mesh(glm::mat4(1), mesh)};
    time_calls(state, cameras, [&](const mc::Camera<float>& camera) {
        return mc::follow_ray(mc::Ray<float>{camera.world[3], -camera.world[2]}, mirrors, walls, 2);
    });
}

[[maybe_unused]] const bool is_registered = [] { // NOLINT(cert-err58-cpp): as the BENCHMARK macro does.
    for (const std::string name : support::arena_names) {
        for (const char* variant : {"plan", "split", "surrounded", "ray"})
            benchmark::RegisterBenchmark((name + "/" + variant).c_str(), in_arena, name, variant);
    }
    return true;
}();

/// Mirrors of 8 x 4, none quite in another's plane, 2 m behind a fence of 700 slats.
void behind_fence(benchmark::State& state, int count) {
    support::Model fence;
    for (int slat = 0; slat < 700; ++slat) {
        const double x = slat / 100.0 - 3.5;
        fence.quad({x, -3, -4}, {x + 0.005, -3, -4}, {x + 0.005, 3, -4}, {x, 3, -4});
    }
    std::vector<mc::Mirror<float>> mirrors;
    for (int i = 0; i < count; ++i) {
        const glm::mat4 world = glm::translate(glm::mat4(1), {0, 0, -6 - static_cast<float>(i) / 100});
        mirrors.push_back(mc::Mirror<float>::rectangle(world, {8, 4}));
    }
    time_plans(state, {{glm::mat4(1), projection(), screen}}, mirrors, {fence.positions, fence.indices});
}
BENCHMARK_CAPTURE(behind_fence, , 10)->Name("fence/ten");
BENCHMARK_CAPTURE(behind_fence, , 1000)->Name("fence/thousand");

/// A mirror that is hidden by 3,200 triangles, no two of which lie in one plane.
void behind_rock(benchmark::State& state) {
    const support::Model rock = support::Model().sheet(50, [](double u, double v) {
        return glm::dvec3(2.5 * u, 2.5 * v, -5 + 0.01 * std::sin(900 * u * u + 700 * u * v));
    });
    const auto mirror = mc::Mirror<float>::rectangle(glm::translate(glm::mat4(1), {0, 0, -6}), {4.8, 4.8});
    time_plans(state, {{glm::mat4(1), projection(), screen}}, {mirror}, {rock.positions, rock.indices});
}
BENCHMARK(behind_rock)->Name("rock");

/// No two of a ball's quads lie in one plane.
void build_ball(benchmark::State& state, int cells) {
    const support::Model ball = support::Model().ball(cells);
    const Positions positions = ball.positions_in<float>();
    time_calls(state, std::vector{0}, [&](int /*input*/) { return mc::OccluderMesh<float>(positions, ball.indices); });
    const auto heap_size = [] { return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd); };
    const double before = heap_size();
    const mc::OccluderMesh<float> mesh(positions, ball.indices);
    state.counters["bytes"] = (heap_size() - before) * 3 / static_cast<double>(ball.indices.size());
}
BENCHMARK_CAPTURE(build_ball, , 224)->Name("build/tenth");
BENCHMARK_CAPTURE(build_ball, , 708)->Name("build/million");

} // namespace
} // namespace bench
