// Counts what a player would notice on seeded walks, with a planner that remembers and with one that is reset.
#include "walks.hpp"

#include <cstdio>
#include <memory>
#include <string>

namespace {

using namespace support;

constexpr int walks = 5;
constexpr int frames = 600;

template <std::size_t Eyes>
void report(const std::string& name, const Building& building, const mc::Budget& budget) {
    const Tracer tracer = tracer_of(building);
    const auto mirrors = from_quads<mc::Mirror<float>, float>(building.mirrors);
    const auto occluders = from_quads<mc::Occluder<float>, float>(building.walls);
    const auto planner = std::make_unique<mc::Planner<float, Eyes>>();
    for (const std::string side : {"reset", "kept"}) {
        Random rays(2);
        Steadiness counts;
        Audit audit;
        for (std::uint64_t seed = 0; seed < walks; ++seed) {
            Stroll stroll(building, tracer, seed);
            counts.cut();
            for (int frame = 0; frame < frames; ++frame) {
                if (frame == 0 || side == "reset") planner->reset();
                const auto eyes = bench::eyes_at<Eyes>(stroll.next_head());
                const auto& plan = *planner->plan(eyes, mirrors, occluders, budget);
                audit_plan(tracer, eyes, plan, budget.max_bounces, 40, rays, audit);
                counts.add(plan, budget, audit.weights);
            }
        }
        const auto print = [&](const char* figure, int value) {
            std::printf("%s/%s/%s %d\n", name.c_str(), side.c_str(), figure, value);
        };
        print("swaps", counts.swaps);
        print("resolution", counts.resolution_changes);
        print("pops", counts.pops);
        print("over_budget", counts.frames_over_budget);
        print("wrong", audit.clamped_rays + audit.culled + audit.outside_depth_range + audit.not_clipped);
    }
}

} // namespace

int main() {
    report<1>("hotel/mono", hotel(), bench::hotel_budget);
    report<2>("hotel/stereo", hotel(), bench::hotel_budget);
    report<1>("hall/mono", hall(), bench::hall_budget);
    report<2>("hall/stereo", hall(), bench::hall_budget);
}
