// Counts what plans of two buildings draw and what rays see in them, with and without occluders.
#include "levels.hpp"
#include "support/plan_audit.hpp"

#include <cstdio>
#include <memory>
#include <string>

namespace {

using namespace support;

constexpr unsigned stride = 8;

void report(const std::string& name, const Building& building, const std::vector<Quad>& walls) {
    const Tracer tracer = tracer_of(building);
    const auto mirrors = from_quads<mc::Mirror<float>, float>(building.mirrors);
    const auto occluders = from_quads<mc::Occluder<float>, float>(walls);
    const auto planner = std::make_unique<mc::Planner<float>>();
    const mc::Budget budget{walls.empty() ? 8 : mc::max_plan_passes, 2, {8192, 8192}};
    Random rays(2);
    Audit audit;
    for (const auto& camera : bench::visits_to(building)) {
        planner->reset();
        const auto& plan = planner->plan(camera, mirrors, occluders, budget);
        audit_plan(tracer, std::array{camera}, *plan, budget.max_bounces, stride, rays, audit);
    }
    const auto print = [&](const char* figure, double value) {
        std::printf("%s/%s %f\n", name.c_str(), figure, value);
    };
    print("passes", static_cast<double>(audit.passes) / audit.frames);
    print("idle", 100 * audit.idle_share());
    print("overdraw", audit.overdraw());
    print("lost", static_cast<double>(audit.missing_views + audit.clamped_rays) * stride * stride / audit.frames);
}

} // namespace

int main() {
    for (const auto& [name, building] : {std::pair{std::string("hotel"), hotel()}, {"warren", warren()}}) {
        report(name + "/with", building, building.walls);
        report(name + "/without", building, {});
    }
}
