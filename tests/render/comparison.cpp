#include "comparison.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>

namespace render {
namespace {

constexpr std::uint32_t black = 0xFF000000;
constexpr std::uint32_t red = 0xFF0000FF;
constexpr std::uint32_t yellow = 0xFF00FFFF;

demo::Picture in_false_color(demo::Picture numbers) {
    for (std::uint32_t& pixel : numbers.pixels) pixel = pixel * 2654435761U >> 8U | black;
    return numbers;
}

} // namespace

Reference::Reference(const TracedScene& tracer, const Eye& eye, int max_bounces)
    : tracer_(tracer), eye_(eye), max_bounces_(max_bounces), paths_(std::size_t{eye.size.x} * eye.size.y) {
    for (std::size_t i = 0; i < paths_.size(); ++i) paths_[i] = tracer.trace(eye, center_of(i, eye.size), max_bounces);
}

int Reference::pixels_after(int bounces) const {
    return static_cast<int>(
        std::count_if(paths_.begin(), paths_.end(), [&](auto& path) { return path.bounces >= bounces; }));
}

/// Every probe lies within the radius, so a sliver that they all miss fails a test and never passes one.
bool Reference::near_edge(glm::dvec2 center, std::uint32_t route, double radius) const {
    constexpr int probes = 96;
    constexpr double golden_angle = 2.399963;
    for (int i = 0; i < probes; ++i) {
        const double reach = radius * std::min(1.0, 1.5 * (probes - i) / probes);
        const glm::dvec2 probe = center + reach * glm::dvec2(std::cos(golden_angle * i), std::sin(golden_angle * i));
        if (tracer_.trace(eye_, probe, max_bounces_).route != route) return true;
    }
    return false;
}

Verdict Reference::judge(const demo::Picture& drawn, const Bound& bound) const {
    Verdict verdict{0, demo::Picture(eye_.size)};
    for (std::size_t i = 0; i < paths_.size(); ++i) {
        verdict.difference.pixels[i] = black;
        if (drawn.pixels.at(i) == paths_[i].number) continue;
        const glm::dvec2 center = center_of(i, eye_.size);
        const bool excused = near_edge(center, paths_[i].route, bound(center, paths_[i]));
        if (!excused) ++verdict.wrong;
        verdict.difference.pixels[i] = excused ? yellow : red;
    }
    return verdict;
}

std::string Reference::save(const demo::Picture& drawn, const Verdict& verdict, const std::string& name) const {
    const std::filesystem::path folder = MIRRORCAM_FAILURE_DIR;
    std::filesystem::create_directories(folder);
    const std::string stem = (folder / name).string();
    demo::Picture traced(eye_.size);
    for (std::size_t i = 0; i < paths_.size(); ++i) traced.pixels[i] = paths_[i].number;
    demo::write_png(in_false_color(drawn), stem + "-drawn.png");
    demo::write_png(in_false_color(traced), stem + "-traced.png");
    demo::write_png(verdict.difference, stem + "-difference.png");
    return stem + "-{drawn,traced,difference}.png";
}

} // namespace render
