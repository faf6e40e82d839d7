// Counts what plans of some levels draw and what rays see in them, with and without occluders.
#include "arenas.hpp"
#include "support/plan_audit.hpp"

#include <cstdio>
#include <memory>
#include <string>

namespace {

using namespace support;

constexpr unsigned stride = 12;

struct Level {
    Tracer tracer;
    std::vector<mc::Mirror<float>> mirrors;
    std::vector<mc::Occluder<float>> occluders;
    std::vector<mc::Camera<float>> cameras;
};

void report(const std::string& name, const Level& level, bool has_occluders, float pass_overhead) {
    const auto planner = std::make_unique<mc::Planner<float>>();
    const auto occluders = has_occluders ? level.occluders : std::vector<mc::Occluder<float>>();
    mc::Budget budget{has_occluders ? mc::max_plan_passes : 8, 2, {8192, 8192}};
    budget.pass_overhead = pass_overhead;
    Random rays(2);
    Audit audit;
    audit.is_thorough = true;
    for (const auto& camera : level.cameras) {
        planner->reset();
        const auto& plan = planner->plan(camera, level.mirrors, occluders, budget);
        audit_plan(level.tracer, std::array{camera}, *plan, budget.max_bounces, stride, rays, audit);
    }
    const auto print = [&](const char* figure, double value) {
        std::printf("%s/%s %f\n", name.c_str(), figure, value);
    };
    print("passes", static_cast<double>(audit.passes) / audit.frames);
    print("idle", 100 * audit.idle_share());
    print("overdraw", audit.overdraw());
    print("lost", static_cast<double>(audit.missing_views + audit.clamped_rays) * stride * stride / audit.frames);
}

void report(const std::string& name, const Level& level) {
    report(name + "/without", level, false, mc::Budget().pass_overhead);
    report(name + "/with", level, true, mc::Budget().pass_overhead);
    report(name + "/apart", level, true, 0);
}

} // namespace

int main() try {
    for (const char* name : arena_names) {
        const Arena arena(name);
        const mc::OccluderMesh<float> mesh(arena.file.positions, arena.file.indices, mc::Winding::clockwise);
        report(name, {arena.tracer(),
                      arena.mirrors<mc::Mirror<float>, float>(),
                      {mc::Occluder<float>::from_mesh(glm::mat4(1), mesh)},
                      bench::visits_to(arena, 1000)});
    }
    const Building building = hotel();
    report("hotel", {tracer_of(building), from_quads<mc::Mirror<float>, float>(building.mirrors),
                     from_quads<mc::Occluder<float>, float>(building.walls), bench::visits_to(building)});
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
