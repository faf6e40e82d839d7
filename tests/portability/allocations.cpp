// What a frame does must not reach the heap.
#include "benchmarks/allocations.hpp"
#include "support/catch.hpp"
#include "support/meshes.hpp"

#include <mirrorcam/mirrorcam.hpp>

#include <memory>

namespace mc = mirrorcam;

TEST_CASE(
    "moving panes and walls, joining them, planning, culling and lighting allocates nothing, nor does a small mesh") {
    const support::Model slab = support::Model().slab({1, 1, 0}, {1, 1, -1});
    const auto panes = mc::panes_of(glm::mat4(1), slab.positions, slab.indices);
    REQUIRE(panes->size() == 6);
    const mc::Camera<float> camera{glm::mat4(1), *mc::perspective(1.0F, 1.0F, 0.1F, 100.0F), {500, 500}};
    const auto planner = std::make_unique<mc::Planner<float>>();
    std::array<mc::Mirror<float>, 7> mirrors;
    const mc::OccluderMesh<float> mesh(slab.positions, slab.indices);
    std::size_t passes = 0;

    const std::size_t before = bench::allocations();
    for (const float distance : {3.0F, 4.0F}) {
        glm::mat4 world(1);
        world[3].z = -distance;
        for (std::size_t i = 0; i < 6; ++i) mirrors[i] = (*panes)[i].mirror.moved_to(world);
        mirrors[6] = mc::Mirror<float>::from_mesh(world, slab.positions, slab.indices, {0, 0, 1}).portal_to(mirrors[1]);
        passes += planner->plan(camera, mirrors)->size();
        world[3] = {1.2F, 0, -1, 1};
        const std::array walls{mc::Occluder<float>::from_mesh(world, mesh)};
        passes += planner->plan(camera, mirrors, walls)->size();
        std::array<std::uint32_t, 1> masks{};
        planner->cull(std::array{mc::Box<float>{{-1, -1, -1}, {1, 1, 1}}}, walls, masks);
        passes += masks[0] != 0 ? 1U : 0U;
        passes += mc::follow_ray(mc::Ray<float>{}, mirrors, walls, 2)->size();
        std::array<mc::MirrorLightUniforms, 8> lights;
        mc::light_blocks(*mc::plan_light(*planner, camera, mirrors, walls), mirrors, lights);
        mc::for_each_path(glm::vec3(0), {0.1F, 0, 0}, mirrors, walls, 3, [&](const auto& /*path*/) { ++passes; });
    }
    const std::size_t after = bench::allocations();
    CHECK(after == before);
    CHECK(before > 0);
    CHECK(passes >= 8);
}
