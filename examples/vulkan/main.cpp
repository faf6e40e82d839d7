// Draws a scene with mirrors, writes the picture, and says what each pass cost.
#include "floor_plan.hpp"
#include "gltf/import.hpp"
#include "mirrors.hpp"
#include "renderer/renderer.hpp"
#include "torch.hpp"

#include <cxxopts.hpp>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <iostream>
#include <map>

namespace {

using namespace demo;

cxxopts::Options flags() {
    using cxxopts::value;
    cxxopts::Options options("mirrorcam_demo", "Draws a scene with mirrors, by Vulkan, and writes the picture.");
    auto add = options.set_width(110).add_options();
    add("scene", "room, corridor, gallery, lake, hotel, portals, pool, car or torch",
        value<std::string>()->default_value("room"), "NAME");
    add("file", "A scene of your own, in place of those", value<std::string>());
    add("mirror", "In FILE, also make a mirror of the material, mesh or node of this name",
        value<std::vector<std::string>>(), "NAME,...");
    add("eye", "Where the camera is, in metres (default: the scene's own)", value<std::vector<float>>(), "X,Y,Z");
    add("target", "What it looks at (default: the scene's own)", value<std::vector<float>>(), "X,Y,Z");
    add("fov", "Its vertical field of view, between 0 and 180 (default: the scene's own)", value<float>(), "DEGREES");
    add("stereo", "Draw two canted eyes, side by side");
    add("size", "Of each eye's picture", value<std::vector<unsigned>>()->default_value("1280,720"), "W,H");
    add("samples", "Samples along each side of a pixel, 1 to 4", value<unsigned>()->default_value("2"), "N");
    add("fit", "visible, screen or window (not for the lake's water)", value<std::string>()->default_value("visible"),
        "NAME");
    add("bounces", "How deep mirrors show in mirrors, 0 to 32 (default: the scene's own)", value<int>(), "N");
    add("passes", "The most passes in each frame of a run, 0 to 32. The last frame is drawn: try 1,32,32 for a fade",
        value<std::vector<int>>()->default_value("32"), "N,...");
    add("by-pass", "Draw each pass by itself, and not a whole bounce at once");
    add("in-place", "Draw smooth glass straight into the picture, through a stencil");
    add("msaa", "Give the picture four samples a pixel, as an engine would. Try it with --samples 1 --in-place");
    add("no-occluders", "Plan and cull as if no wall hid anything");
    add("map", "Also write an SVG of what each bounce sees, from above", value<std::string>(), "FILE");
    add("o,output", "The PNG to write (default: mirrorcam-SCENE.png)", value<std::string>(), "FILE");
    add("h,help", "Show this and stop");
    options.positional_help("[FILE.glb | FILE.gltf]").parse_positional("file");
    return options;
}

template <class Value>
Value choice(const cxxopts::ParseResult& given, const std::string& flag, const std::map<std::string, Value>& choices) {
    const auto found = choices.find(given[flag].as<std::string>());
    if (found == choices.end()) throw std::runtime_error("Unknown --" + flag + ". See --help for the choices.");
    return found->second;
}

template <class Vector>
Vector vector_of(const cxxopts::ParseResult& given, const std::string& flag) {
    const auto& numbers = given[flag].as<std::vector<typename Vector::value_type>>();
    if (static_cast<int>(numbers.size()) != Vector::length())
        throw std::runtime_error("--" + flag + " takes " + std::to_string(Vector::length()) +
                                 " numbers, with commas between.");
    Vector vector(0);
    std::copy(numbers.begin(), numbers.end(), &vector.x);
    return vector;
}

Scene load_scene(const cxxopts::ParseResult& given) {
    using Names = std::vector<std::string>;
    const Names mirrors = given.count("mirror") > 0 ? given["mirror"].as<Names>() : Names();
    if (given.count("file") > 0)
        return gltf::scene_of(gltf::read_file(given["file"].as<std::string>()), mirrors, std::cout);
    if (!mirrors.empty()) throw std::runtime_error("--mirror needs a FILE. See --help.");
    return choice<Scene (*)()>(given, "scene",
                               {{"room", room},
                                {"corridor", corridor},
                                {"gallery", gallery},
                                {"lake", lake},
                                {"hotel", hotel},
                                {"portals", portals},
                                {"pool", pool},
                                {"car", car},
                                {"torch", dark_room}})();
}

Scene scene_from(const cxxopts::ParseResult& given) {
    Scene scene = load_scene(given);
    if (given.count("eye") > 0) scene.eye = vector_of<glm::vec3>(given, "eye");
    if (given.count("target") > 0) scene.target = vector_of<glm::vec3>(given, "target");
    if (given.count("eye") + given.count("target") > 0) scene.lens.up = glm::vec3(0);
    if (given.count("fov") > 0) scene.lens = {scene.lens.up, given["fov"].as<float>(), scene.lens.near_distance};
    if (given.count("bounces") > 0) scene.bounces = given["bounces"].as<int>();
    if (scene.bounces < 0 || scene.bounces > mc::max_plan_passes) throw std::runtime_error("--bounces is 0 to 32.");
    return scene;
}

mc::Camera<float> camera_from(const Scene& scene, glm::uvec2 size) {
    const auto& [up, degrees, near_distance, half_height, far_distance] = scene.lens;
    if (half_height <= 0 && (degrees <= 0 || degrees >= 180))
        throw std::runtime_error("The field of view, or --fov, must be between 0 and 180 degrees.");
    const mc::ClipSpace clip = mc::ClipSpace::vulkan().reversed();
    const float aspect = static_cast<float>(size.x) / static_cast<float>(size.y);
    const auto frame =
        up == glm::vec3(0) ? mc::look_at(scene.eye, scene.target) : mc::look_at(scene.eye, scene.target, up);
    // An infinite far plane lets the water reach the horizon.
    const auto projection =
        half_height > 0 ? mc::orthographic(half_height, aspect, near_distance, far_distance, clip)
                        : mc::perspective(glm::radians(degrees), aspect, near_distance, mc::unlimited<float>, clip);
    return {mc::world_matrix(expect(frame)), expect(projection), size, clip};
}

/// One planner goes through all the frames, as an engine's does.
template <std::size_t Eyes>
std::vector<Frame> last_of_run(const Mirrors& mirrors, const std::array<mc::Camera<float>, Eyes>& eyes,
                               mc::Budget budget, const std::vector<int>& passes) {
    const auto planner = std::make_unique<mc::Planner<float, Eyes>>();
    std::vector<Frame> frames;
    for (const int most : passes) {
        budget.max_passes = most;
        frames = mirrors.frames(*planner, eyes, budget);
    }
    return frames;
}

Mirrors mirrors_from(const cxxopts::ParseResult& given, const Scene& scene) {
    mc::ViewOptions options;
    options.fit = choice<mc::Fit>(
        given, "fit", {{"visible", mc::Fit::visible}, {"screen", mc::Fit::screen}, {"window", mc::Fit::window}});
    const bool in_place = given["in-place"].as<bool>();
    if (in_place && options.fit == mc::Fit::window) throw std::runtime_error("--in-place needs another --fit.");
    Mirrors mirrors(scene, options, in_place ? Target::in_place : Target::own);
    if (given["no-occluders"].as<bool>()) mirrors.drop_occluders();
    if (given["by-pass"].as<bool>()) mirrors.set_drawing(Drawing::by_pass);
    return mirrors;
}

std::vector<Frame> frames_from(const cxxopts::ParseResult& given, const Scene& scene, Mirrors mirrors,
                               glm::uvec2 size) {
    const mc::Camera<float> camera = camera_from(scene, size);
    mirrors.set_margins(camera);
    const mc::Budget budget{mc::max_plan_passes, scene.bounces, size * 2U};
    const auto& passes = given["passes"].as<std::vector<int>>();
    if (passes.empty()) throw std::runtime_error("--passes takes one number or more, with commas between.");
    if (!given["stereo"].as<bool>()) return last_of_run(mirrors, std::array{camera}, budget, passes);

    std::array eyes{camera, camera};
    eyes[0].world *= pose({-0.032F, 0, 0}, 10);
    eyes[1].world *= pose({0.032F, 0, 0}, -10);
    return last_of_run(mirrors, eyes, budget, passes);
}

double area(const Pass& pass) {
    return static_cast<double>(pass.scissor.width) * pass.scissor.height;
}

void print_savings(const Frame& with_occluders, const Frame& without) {
    std::puts("\nmirror passes        count   of screen   objects");
    for (const auto& [name, frame] : {std::pair{"with occluders", &with_occluders}, {"without", &without}}) {
        double pixels = 0;
        std::size_t objects = 0;
        for (const Pass& pass : frame->mirror_passes) {
            pixels += area(pass);
            objects += pass.objects.size();
        }
        std::printf("%-16s %9zu %10.1f%% %9zu\n", name, frame->mirror_passes.size(),
                    100 * pixels / area(frame->main_pass), objects);
    }
}

void print_passes(const Frame& frame, std::size_t object_count) {
    const auto print = [&](const std::string& name, const Pass& pass) {
        std::printf("%-12s %7d %6d x %-5d %8.1f%% %6zu of %zu\n", name.c_str(), pass.bounces, pass.scissor.width,
                    pass.scissor.height, 100 * area(pass) / area(frame.main_pass), pass.objects.size(), object_count);
    };
    std::puts("\npass         bounces     pixels     of screen     objects");
    // The table leaves out the smallest passes, so that the whole report fits a screen.
    constexpr std::size_t most_rows = 12;
    std::vector<const Pass*> rows;
    rows.reserve(frame.mirror_passes.size());
    for (const Pass& pass : frame.mirror_passes) rows.push_back(&pass);
    std::sort(rows.begin(), rows.end(),
              [](const Pass* a, const Pass* b) { return std::pair(area(*b), a) < std::pair(area(*a), b); });
    rows.resize(std::min(rows.size(), most_rows));
    for (const Pass* pass : rows)
        print((pass->target == Target::own ? "mirror " : "in place ") + std::to_string(pass->mirrors.front()), *pass);
    if (rows.size() < frame.mirror_passes.size())
        std::printf("... and %zu smaller\n", frame.mirror_passes.size() - rows.size());
    print("main", frame.main_pass);
}

void print_costs(const Rendering& rendering) {
    const auto print = [](const char* target, const Cost& cost) {
        std::printf("%-12s %7d %8zu %11zu %9.1f\n", target, cost.bounces, cost.draws, cost.instances, cost.ms);
    };
    std::puts("\nrender pass  bounces    draws   instances        ms");
    for (const Cost& cost : rendering.atlas) print("atlas", cost);
    print("main", rendering.main);
}

void draw(const cxxopts::ParseResult& given) {
    const auto samples = given["samples"].as<unsigned>();
    const auto size = vector_of<glm::uvec2>(given, "size");
    if (samples < 1 || samples > 4 || std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > 8192 / samples)
        throw std::runtime_error("--samples is 1 to 4, and --size times --samples is 1 to 8192 a side.");
    const std::filesystem::path name = given[given.count("file") > 0 ? "file" : "scene"].as<std::string>();
    const std::string path =
        given.count("output") > 0 ? given["output"].as<std::string>() : "mirrorcam-" + name.stem().string() + ".png";
    if (std::filesystem::path(path).extension() != ".png") throw std::runtime_error("--output must end in .png.");
    const Scene scene = scene_from(given);
    const Mirrors mirrors = mirrors_from(given, scene);
    std::vector<Frame> frames = frames_from(given, scene, mirrors, size * samples);
    if (scene.torch) {
        // Light does not depend on the eye, so both eyes share it.
        const TorchLight light = light_of(*scene.torch, scene, mirrors, *std::make_unique<mc::Planner<float>>(),
                                          mc::ClipSpace::vulkan(), scene.bounces);
        for (Frame& frame : frames) frame.torch = light;
    }

    RendererOptions options;
    options.samples = given["msaa"].as<bool>() ? Samples::four : Samples::one;
    Renderer renderer(scene, options);
    std::printf("Drawing with %s\n", renderer.device_name().c_str());
    // A driver may finish compiling shaders at their first use, so a thumbnail goes first to keep that off the clock.
    renderer.draw(frames_from(given, scene, mirrors, (size + 15U) / 16U).front());
    std::vector<Picture> pictures;
    for (const Frame& frame : frames) {
        const Rendering rendering = renderer.draw(frame);
        print_passes(frame, scene.objects.size());
        print_costs(rendering);
        pictures.push_back(shrink(rendering.picture, samples));
    }
    if (!mirrors.occluders().empty()) {
        Mirrors open = mirrors;
        open.drop_occluders();
        print_savings(frames.front(), frames_from(given, scene, open, size * samples).front());
    }

    write_png(side_by_side(pictures), path);
    std::printf("\nWrote %s\n", std::filesystem::absolute(path).string().c_str());
    if (given.count("map") == 0) return;
    const auto& map = given["map"].as<std::string>();
    write_floor_plan(scene, mirrors, camera_from(scene, size), map);
    std::printf("Wrote %s\n", std::filesystem::absolute(map).string().c_str());
}

} // namespace

int main(int argc, char** argv) try {
    cxxopts::Options options = flags();
    const cxxopts::ParseResult given = options.parse(argc, argv);
    if (!given.unmatched().empty())
        throw std::runtime_error("Unexpected '" + given.unmatched().front() + "'. See --help.");
    if (given["help"].as<bool>()) {
        std::fputs(options.help().c_str(), stdout);
    } else {
        draw(given);
    }
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
