// Counts what Planner::cull keeps of the objects in the passes' volumes, and what it loses of the points that rays see.
#include "arenas.hpp"
#include "support/seen_points.hpp"

#include <cstdio>
#include <filesystem>
#include <memory>

namespace {

using namespace support;

struct Tally {
    KeptShare objects;
    double points = 0;
    double outside = 0; ///< Of their pass's volume, so that the plan itself does not show them.
    double lost = 0;    ///< Of the others.

    void print(const char* name) const {
        std::printf("%s/kept %f\n%s/points %f\n%s/lost %f\n", name, objects.share(), name, points, name, lost);
        std::printf("%s/outside %f\n", name, outside);
    }
};

Tally tally_of(const Tracer& tracer, const std::vector<mc::Mirror<float>>& mirrors,
               const std::vector<mc::Occluder<float>>& walls, const std::vector<mc::Box<float>>& boxes,
               const std::vector<mc::Camera<float>>& cameras, double unit) {
    const auto planner = std::make_unique<mc::Planner<float>>();
    Random random(2);
    Tally tally;
    for (const mc::Camera<float>& camera : cameras) {
        planner->reset();
        const auto& plan = planner->plan(camera, mirrors, walls);
        tally.objects.add(*planner, *plan, boxes, walls);
        const SeenPoints<float> seen = seen_points(tracer, std::array{camera}, *plan, 1000, random, unit);
        std::vector<std::uint32_t> masks(seen.boxes.size());
        planner->cull(seen.boxes, {}, masks);
        const int outside = seen.lost_in(masks);
        planner->cull(seen.boxes, walls, masks);
        tally.points += static_cast<double>(masks.size());
        tally.outside += outside;
        tally.lost += seen.lost_in(masks) - outside;
    }
    return tally;
}

} // namespace

int main() try {
    const Building building = hotel();
    tally_of(tracer_of(building), from_quads<mc::Mirror<float>, float>(building.mirrors),
             from_quads<mc::Occluder<float>, float>(building.walls), props_in<mc::Box<float>>(building, 10'000),
             bench::visits_to(building), 1)
        .print("hotel");

    Tally all;
    std::vector<double> shares;
    for (const auto& file : std::filesystem::directory_iterator(MIRRORCAM_ARENA_MAPS)) {
        const std::string name = file.path().stem().string();
        const Arena arena(name);
        const mc::OccluderMesh<float> mesh(arena.file.positions, arena.file.indices, mc::Winding::clockwise);
        const Tally own = tally_of(arena.tracer(), arena.mirrors<mc::Mirror<float>, float>(),
                                   {mc::Occluder<float>::from_mesh(glm::mat4(1), mesh)},
                                   arena.face_boxes<mc::Box<float>>(), bench::visits_to(arena, 200), 32);
        own.print(name.c_str());
        shares.push_back(own.objects.share());
        all = {{all.objects.kept + own.objects.kept, all.objects.in_volumes + own.objects.in_volumes},
               all.points + own.points,
               all.outside + own.outside,
               all.lost + own.lost};
    }
    all.print("all");
    std::sort(shares.begin(), shares.end());
    std::printf("maps %zu\nleast %f\nmedian %f\nmost %f\n", shares.size(), shares.front(), shares[shares.size() / 2],
                shares.back());
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
