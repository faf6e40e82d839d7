// for_each_path and plan_light, in float, beside a camera's plan in the same level.
#include "allocations.hpp"
#include "arenas.hpp"
#include "timing.hpp"

#include <mirrorcam/gpu/light_block.hpp>
#include <mirrorcam/plan/paths.hpp>

#include <memory>

namespace bench {
namespace {

struct Place {
    std::vector<mc::Mirror<float>> mirrors;
    std::vector<mc::Occluder<float>> walls;
    std::vector<mc::Camera<float>> cameras;
    std::vector<std::array<glm::vec3, 2>> pairs;
    std::shared_ptr<mc::OccluderMesh<float>> mesh = nullptr;
};

Place place_of(const support::Building& building) {
    return {support::from_quads<mc::Mirror<float>, float>(building.mirrors),
            support::from_quads<mc::Occluder<float>, float>(building.walls), visits_to(building), pairs_in(building)};
}

/// Each pair is a camera, and the nearest of the others.
Place place_of(const support::Arena& arena) {
    Place place{
        arena.mirrors<mc::Mirror<float>, float>(),
        {},
        visits_to(arena, 200),
        {},
        std::make_shared<mc::OccluderMesh<float>>(arena.file.positions, arena.file.indices, mc::Winding::clockwise)};
    place.walls.push_back(mc::Occluder<float>::from_mesh(glm::mat4(1), *place.mesh));
    for (const mc::Camera<float>& camera : place.cameras) {
        std::array<glm::vec3, 2> pair{camera.world[3], glm::vec3(1e6)};
        for (const mc::Camera<float>& other : place.cameras) {
            const glm::vec3 point(other.world[3]);
            if (&other != &camera && glm::distance(pair[0], point) < glm::distance(pair[0], pair[1])) pair[1] = point;
        }
        place.pairs.push_back(pair);
    }
    return place;
}

template <class Input, class Call>
void time_and_count(benchmark::State& state, const std::vector<Input>& inputs, Call call) {
    const std::size_t before = allocations();
    for (const Input& input : inputs) call(input);
    state.counters["allocations"] = static_cast<double>(allocations() - before);
    time_calls(state, inputs, call);
}

void paths(benchmark::State& state, const Place& place, int bounces) {
    time_and_count(state, place.pairs, [&](const std::array<glm::vec3, 2>& ends) {
        return mc::for_each_path(ends[0], ends[1], place.mirrors, place.walls, bounces,
                                 [](const mc::RayPath<float>& path) { escape(path); });
    });
}

void plans(benchmark::State& state, const Place& place, bool is_light) {
    static mc::Planner<float> planner;
    static std::array<mc::MirrorLightUniforms, 8> blocks;
    time_and_count(state, place.cameras, [&](const mc::Camera<float>& camera) {
        planner.reset(); // The poses are far apart.
        if (!is_light) return planner.plan(camera, place.mirrors, place.walls).outcome();
        return mc::light_blocks(*mc::plan_light(planner, camera, place.mirrors, place.walls), place.mirrors, blocks);
    });
}

const bool registered = [] {
    for (const auto& [name, place] :
         {std::pair("hotel", place_of(support::hotel())), std::pair("large", place_of(support::hotel(25))),
          std::pair("oa_dm1", place_of(support::Arena("oa_dm1")))}) {
        const std::string prefix = std::string("light/") + name;
        benchmark::RegisterBenchmark((prefix + "/plan").c_str(), plans, place, false);
        benchmark::RegisterBenchmark((prefix + "/lights").c_str(), plans, place, true);
        for (const int bounces : {1, 2, 3})
            benchmark::RegisterBenchmark((prefix + "/paths" + std::to_string(bounces)).c_str(), paths, place, bounces);
    }
    return true;
}();

} // namespace
} // namespace bench
