// Times the gallery's mirror passes: whole-screen with frustum culling, planned one by one, and a bounce at once.
#include "comparison.hpp"
#include "frames.hpp"
#include "renderer/renderer.hpp"

#include <cstdio>

namespace {

using namespace render;

constexpr int rounds = 15;

/// What an engine does with no crop: the whole reflected frustum, cut at the mirror, for each mirror in sight.
demo::Frame whole_screen_frame(const demo::Scene& scene, const mc::Camera<float>& camera) {
    const demo::Mirrors mirrors(scene, {mc::Fit::screen});
    return direct_frame(mirrors, camera, [&](const View& view, demo::Pass& pass) {
        auto planes = mc::cull_volume(view.plain_projection * view.view, view.clip).planes();
        planes.push_back(view.clip_plane);
        const mc::CullVolume<float> volume(planes);
        draw_all_but_its_glass(mirrors, pass, [&](const mc::Box<float>& box) { return volume.intersects(box); });
        pass.scissor = view.viewport;
    });
}

double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}

struct Contender {
    std::string name;
    demo::Frame frame;
    int every; ///< A slow one runs in only some of the rounds.
    std::vector<double> draw_ms;
    std::vector<double> record_ms;
    demo::Cost cost;
    std::size_t render_passes = 0;

    Contender(std::string own_name, demo::Frame own_frame, int period)
        : name(std::move(own_name)), frame(std::move(own_frame)), every(period) {}

    void run(demo::Renderer& renderer) {
        const demo::Rendering rendering = renderer.draw(frame);
        cost = rendering.whole_atlas();
        render_passes = rendering.atlas.size();
        draw_ms.push_back(cost.ms);
        record_ms.push_back(rendering.record_ms);
    }

    void print() const {
        const char* own = name.c_str();
        std::printf("%s: %.3f ms\n%s/record: %.3f ms\n", own, median(draw_ms), own, median(record_ms));
        std::printf("%s/render_passes: %zu\n%s/draws: %zu\n%s/instances: %zu\n", own, render_passes, own, cost.draws,
                    own, cost.instances);
    }
};

} // namespace

int main() try {
    const demo::Scene scene = demo::gallery();
    const Shot shot = make_shot({"gallery", scene.eye, scene.target}, usual_camera, {1920, 1080});
    const demo::Frame planned =
        demo::Mirrors(scene, {}).frames(std::array{shot.camera}, {mc::max_plan_passes, 1, shot.camera.size}).front();
    std::array<Contender, 4> contenders{{{"whole_screen", whole_screen_frame(scene, shot.camera), 5},
                                         {"planned_unmasked", pass_by_pass(without_masks(planned)), 1},
                                         {"planned", pass_by_pass(planned), 1},
                                         {"by_bounce", planned, 1}}};

    // They take turns, so that a busy machine slows them alike. An untimed frame compiles the shaders, and touches the
    // memory of the targets.
    demo::Renderer lit(scene, {});
    std::printf("device: %s\nobjects: %zu\n", lit.device_name().c_str(), scene.objects.size());
    for (int round = 0; round < rounds; ++round) {
        for (Contender& contender : contenders) {
            if (round % contender.every != 0) continue;
            if (round % contenders[0].every == 0) lit.draw(contender.frame);
            contender.run(lit);
        }
    }

    const TracedScene tracer(scene);
    const Reference reference(tracer, shot.eye, 1);
    demo::Renderer numbers(scene, {demo::Pixels::numbers, "object_number.frag", "glass_number.frag"});
    int wrong = 0;
    for (const Contender& contender : contenders) {
        contender.print();
        wrong += reference.judge(numbers.draw(contender.frame).picture).wrong;
    }
    std::printf("same_picture: %s (%d pixels differ from the ray tracer's, away from an edge)\n",
                wrong == 0 ? "yes" : "no", wrong);
    return wrong == 0 ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
