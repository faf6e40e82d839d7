// Planner::cull beside a batch_cull for each pass, in float, for one eye and the default budget.
#include "allocations.hpp"
#include "arenas.hpp"
#include "support/meshes.hpp"
#include "timing.hpp"

#include <mirrorcam/plan/culler.hpp>

#include <memory>

namespace bench {
namespace {

using Boxes = std::vector<mc::Box<float>>;
using Occluders = std::vector<mc::Occluder<float>>;

struct Planned {
    std::unique_ptr<mc::Planner<float>> planner = std::make_unique<mc::Planner<float>>();
    const mc::FramePlan<float>* plan = nullptr;
};

/// `way` is "batch_cull", "volumes" or "walls". The time is that of all the plans that have a pass.
template <class Objects>
void time_culls(benchmark::State& state, const std::vector<mc::Camera<float>>& cameras,
                const std::vector<mc::Mirror<float>>& mirrors, const Occluders& walls, const Objects& objects,
                std::size_t count, const std::string& way) {
    std::vector<Planned> frames;
    for (const mc::Camera<float>& camera : cameras) {
        Planned frame;
        frame.plan = &*frame.planner->plan(camera, mirrors, walls);
        if (!frame.plan->empty()) frames.push_back(std::move(frame));
    }
    std::vector<std::uint32_t> masks(count);
    std::vector<std::uint8_t> visible(count);
    const Occluders given = way == "walls" ? walls : Occluders();
    const bool is_by_pass = way == "batch_cull";
    const std::size_t before = allocations();
    std::size_t allocated = 0;
    time_calls(state, frames, [&](const Planned& frame) {
        if (!is_by_pass) frame.planner->cull(objects, count, given, masks.data());
        for (std::size_t pass = 0; is_by_pass && pass < frame.plan->size(); ++pass)
            mc::batch_cull(mc::cull_volume((*frame.plan)[pass]), objects, count, visible.data());
        allocated = allocations() - before;
        return std::pair(masks.data(), visible.data());
    });
    state.counters["allocations"] = static_cast<double>(allocated);
}

void in_hotel(benchmark::State& state, std::size_t count, bool as_arrays, const std::string& way) {
    const support::Building building = support::hotel();
    const auto mirrors = support::from_quads<mc::Mirror<float>, float>(building.mirrors);
    const auto walls = support::from_quads<mc::Occluder<float>, float>(building.walls);
    const Boxes props = support::props_in<mc::Box<float>>(building, count);
    std::vector<mc::Camera<float>> cameras = visits_to(building);
    cameras.resize(64);
    if (!as_arrays) {
        time_culls(state, cameras, mirrors, walls, props.data(), count, way);
        return;
    }
    std::array<std::vector<float>, 6> columns;
    for (const mc::Box<float>& prop : props) {
        for (std::size_t i = 0; i < 6; ++i)
            columns.at(i).push_back((i < 3 ? prop.low : prop.high)[static_cast<int>(i % 3)]);
    }
    const mc::BoxArrays<float> arrays{{columns[0].data(), columns[1].data(), columns[2].data()},
                                      {columns[3].data(), columns[4].data(), columns[5].data()}};
    time_culls(state, cameras, mirrors, walls, arrays, count, way);
}

void in_arena(benchmark::State& state, const std::string& name) {
    const support::Arena arena(name);
    const mc::OccluderMesh<float> mesh(arena.file.positions, arena.file.indices, mc::Winding::clockwise);
    const Boxes faces = arena.face_boxes<mc::Box<float>>();
    time_culls(state, visits_to(arena, 100), arena.mirrors<mc::Mirror<float>, float>(),
               {mc::Occluder<float>::from_mesh(glm::mat4(1), mesh)}, faces.data(), faces.size(), "walls");
}

/// A mirror that shows a wall of 20,000 triangles, no two of which lie in one plane.
void before_rock(benchmark::State& state) {
    const support::Model rock = support::Model().sheet(100, [](double u, double v) {
        return glm::dvec3(4 * u, 4 * v, 2 + 0.01 * std::sin(900 * u * u + 700 * u * v));
    });
    const mc::OccluderMesh<float> mesh(rock.positions, rock.indices);
    const auto mirror = mc::Mirror<float>::rectangle(glm::translate(glm::mat4(1), {0, 0, -2}), {2, 2});
    const mc::Box<float> box;
    time_culls(state, {{glm::mat4(1), projection(), screen}}, {mirror},
               {mc::Occluder<float>::from_mesh(glm::mat4(1), mesh).two_sided()}, &box, 1, "walls");
}
BENCHMARK(before_rock)->Name("rock");

[[maybe_unused]] const bool is_registered = [] { // NOLINT(cert-err58-cpp): as the BENCHMARK macro does.
    for (const std::string way : {"batch_cull", "volumes", "walls"}) {
        benchmark::RegisterBenchmark(("boxes/" + way).c_str(), in_hotel, 10'000, false, way);
        benchmark::RegisterBenchmark(("arrays/" + way).c_str(), in_hotel, 10'000, true, way);
    }
    benchmark::RegisterBenchmark("crowded/walls", in_hotel, 100'000, false, "walls");
    benchmark::RegisterBenchmark("oa_dm1", in_arena, "oa_dm1");
    return true;
}();

} // namespace
} // namespace bench
