// One call to mirror_view, in float with the default options. Its peers are in peers/.
#include "poses.hpp"
#include "timing.hpp"

#include <mirrorcam/mirror/mirror_view.hpp>

namespace bench {
namespace {

namespace mc = mirrorcam;

mc::Mirror<float> mirror_in(const Setting& setting) {
    return mc::Mirror<float>::rectangle(setting.mirror_world, setting.mirror_size);
}

/// Every pose must have the `expected` outcome, so that no cheap path hides in the average.
template <class GetMirror>
void time_views(benchmark::State& state, const Setting& setting, mc::Outcome expected, GetMirror get_mirror) {
    std::vector<mc::Camera<float>> cameras;
    for (const CameraPose& pose : poses_in(setting)) {
        cameras.push_back({pose.world, pose.projection, screen});
        if (mc::mirror_view(cameras.back(), get_mirror()).outcome() != expected) {
            state.SkipWithError("a pose has the wrong outcome");
            return;
        }
    }
    time_calls(state, cameras, [&](const mc::Camera<float>& camera) { return mc::mirror_view(camera, get_mirror()); });
}

void mirror_view(benchmark::State& state, const Setting& setting, mc::Outcome expected) {
    mc::Mirror<float> mirror = mirror_in(setting);
    escape(mirror);
    time_views(state, setting, expected, [&]() -> const mc::Mirror<float>& { return mirror; });
}

void mirror_view_with_new_mirror(benchmark::State& state) {
    Setting setting = wall_mirror;
    escape(setting);
    time_views(state, setting, mc::Outcome::ok, [&] { return mirror_in(setting); });
}

void convex_view(benchmark::State& state) {
    const mc::Mirror<float> mirror = mirror_in(wall_mirror).convex(20);
    time_views(state, wall_mirror, mc::Outcome::ok, [&]() -> const mc::Mirror<float>& { return mirror; });
}

Setting seen_from_behind() {
    Setting setting = wall_mirror;
    setting.eye_low.z = -wall_mirror.eye_high.z;
    setting.eye_high.z = -wall_mirror.eye_low.z;
    return setting;
}

Setting off_to_the_side() {
    Setting setting = wall_mirror;
    setting.aim_low = {10, -0.5, 10};
    setting.aim_high = {12, 0.5, 12};
    return setting;
}

BENCHMARK_CAPTURE(mirror_view, , wall_mirror, mc::Outcome::ok)->Name("visible");
BENCHMARK_CAPTURE(mirror_view, , seen_from_behind(), mc::Outcome::behind_mirror)->Name("behind_mirror");
BENCHMARK_CAPTURE(mirror_view, , off_to_the_side(), mc::Outcome::out_of_view)->Name("out_of_view");
BENCHMARK(mirror_view_with_new_mirror)->Name("new_mirror");
BENCHMARK(convex_view)->Name("convex");

} // namespace
} // namespace bench
