// Times the gallery's mirror passes: as planned, and as whole-screen passes with frustum culling.
#include "comparison.hpp"
#include "frames.hpp"
#include "renderer/renderer.hpp"

#include <cstdio>
#include <numeric>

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

struct Contender {
    const char* name;
    demo::Frame frame;
    int every; ///< A slow one runs in only some of the rounds.
    std::vector<double> ms;

    [[nodiscard]] double median_ms() const {
        std::vector<double> sorted = ms;
        std::sort(sorted.begin(), sorted.end());
        return sorted[sorted.size() / 2];
    }

    void print() const {
        long pixels = 0;
        std::size_t objects = 0;
        for (const demo::Pass& pass : frame.mirror_passes) {
            pixels += long{pass.scissor.width} * pass.scissor.height;
            objects += pass.objects.size();
        }
        std::printf("%s: %.1f ms, %zu passes, %ld pixels, %zu objects drawn\n", name, median_ms(),
                    frame.mirror_passes.size(), pixels, objects);
    }
};

} // namespace

int main() try {
    const demo::Scene scene = demo::gallery();
    const Shot shot = make_shot({"gallery", scene.eye, scene.target}, usual_camera, {1920, 1080});
    const demo::Frame planned =
        demo::Mirrors(scene, {}).frames(std::array{shot.camera}, {mc::max_plan_passes, 1, shot.camera.size}).front();
    std::array<Contender, 3> contenders{{{"whole_screen", whole_screen_frame(scene, shot.camera), 5, {}},
                                         {"planned_unmasked", without_masks(planned), 1, {}},
                                         {"planned", planned, 1, {}}}};

    // They take turns, so that a busy machine slows them alike. A first, untimed frame compiles the shaders.
    demo::Renderer lit(scene, {});
    std::printf("device: %s\nobjects: %zu\n", lit.device_name().c_str(), scene.objects.size());
    lit.draw(planned);
    for (int round = 0; round < rounds; ++round) {
        for (Contender& contender : contenders) {
            if (round % contender.every != 0) continue;
            const std::vector<double> passes = lit.draw(contender.frame).mirror_pass_ms;
            contender.ms.push_back(std::accumulate(passes.begin(), passes.end(), 0.0));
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
    std::printf("ratio: %.2f times faster than whole-screen passes\n",
                contenders[0].median_ms() / contenders[2].median_ms());
    std::printf("mask_ratio: %.2f times faster with the mask\n", contenders[1].median_ms() / contenders[2].median_ms());
    std::printf("same_picture: %s (%d pixels differ from the ray tracer's, away from an edge)\n",
                wrong == 0 ? "yes" : "no", wrong);
    return wrong == 0 ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
