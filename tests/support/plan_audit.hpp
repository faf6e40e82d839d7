#pragma once

#include "buildings.hpp"
#include "ray_oracle.hpp"

#include <map>

// Sets a building's plans beside what the ray tracer sees in it.
namespace support {

/// The mirrors that a ray has met, in order.
using Chain = std::vector<std::size_t>;
/// The weight of the last glass of each chain, or 0 if it has no pass.
using Weights = std::map<Chain, float>;

/// What plans draw, beside what rays see. A ray counts once at each of its bounces.
struct Audit : Findings {
    bool is_thorough = false; ///< Given: whether to cast many more rays before a pass counts as idle, which is slow.
    int frames = 0;
    int passes = 0;
    int idle_passes = 0;  ///< Those that no ray reached.
    int clamped_rays = 0; ///< Those whose pass does not hold their texel.
    double drawn_pixels = 0;
    double visible_pixels = 0;
    double past_outline = 0; ///< Texels, at most, by which a sample lies outside its view's outline.
    std::array<int, mc::max_plan_passes + 1> rays_by_bounce{};
    Weights weights; ///< Of all the glass that rays met in the last plan.

    [[nodiscard]] double idle_share() const { return static_cast<double>(idle_passes) / passes; }
    [[nodiscard]] double overdraw() const { return drawn_pixels / visible_pixels; }
};

/// How many texels outside the view's outline a point on its glass lies, without the jitter.
template <class T>
double past_outline(const mc::MirrorView<T>& view, const glm::dvec3& point) {
    const glm::dvec4 clip = glm::dmat4(view.unjittered_projection) * (glm::dmat4(view.view) * glm::dvec4(point, 1));
    const glm::dvec2 half = glm::dvec2(view.viewport.width, view.viewport.height) / 2.0;
    double past = 0;
    for (std::size_t i = 0; i < view.outline.size(); ++i) {
        const glm::dvec2 from(view.outline[i]);
        const glm::dvec2 edge = (glm::dvec2(view.outline[(i + 1) % view.outline.size()]) - from) * half;
        const glm::dvec2 offset = (glm::dvec2(clip) / clip.w - from) * half;
        // A shorter edge has no direction to speak of.
        if (glm::length(edge) > 1)
            past = std::max<double>(past, (edge.y * offset.x - edge.x * offset.y) / glm::length(edge));
    }
    return past;
}

/// Whether the ray through any of 4,096 pixels' centres reaches a pass. Sparse rays miss a small one.
template <class T, std::size_t Eyes>
bool is_reached(const Tracer& tracer, const std::array<mc::Camera<T>, Eyes>& eyes, const mc::FramePlan<T, Eyes>& plan,
                std::size_t index) {
    std::size_t root = index;
    while (const auto parent = plan[root].parent) root = *parent;
    bool reached = false;
    for (std::size_t eye = 0; eye < Eyes; ++eye) {
        if (!plan[index].views[eye] || !plan[root].views[eye]) continue;
        const Sightlines sightlines(eyes[eye]);
        const mc::PixelRect rect = plan[root].views[eye]->screen_rect;
        // A prime step visits every pixel, in an order that soon finds a patch.
        const std::int64_t count = std::int64_t{rect.width} * rect.height;
        for (std::int64_t i = 0; i < std::min<std::int64_t>(count, 4096) && !reached; ++i) {
            const auto pixel = static_cast<int>(i * 1'000'003 % count);
            std::optional<std::size_t> pass;
            tracer.follow(
                sightlines.through(glm::dvec2(rect.x + pixel % rect.width, rect.y + pixel / rect.width) + 0.5),
                [&](const Tracer::Hit& hit, const Sightline& /*line*/) {
                    pass = hit.is_glass ? plan.find(pass, hit.surface) : std::nullopt;
                    reached = pass == index;
                    return pass && !reached;
                });
        }
    }
    return reached;
}

/// Casts a ray through the centre of one pixel in each square of `stride`, and follows it through the plan by `find`.
template <class T, std::size_t Eyes>
void audit_plan(const Tracer& tracer, const std::array<mc::Camera<T>, Eyes>& eyes, const mc::FramePlan<T, Eyes>& plan,
                int max_bounces, unsigned stride, Random& random, Audit& audit) {
    std::vector<mc::CullVolume<T>> volumes;
    for (const auto& pass : plan) volumes.push_back(mc::cull_volume(pass));
    std::vector<int> rays(plan.size());
    audit.weights.clear();
    const auto follow = [&](const Sightline& direct, std::size_t eye) {
        std::optional<std::size_t> pass;
        Chain chain;
        tracer.follow(direct, [&](const Tracer::Hit& hit, const Sightline& line) {
            if (!hit.is_glass) return false;
            audit.visible_pixels += stride * stride;
            pass = plan.find(pass, hit.surface);
            chain.push_back(hit.surface);
            audit.weights[chain] = pass ? plan[*pass].weight : 0;
            if (!pass || !plan[*pass].views[eye]) {
                ++audit.missing_views;
                return false;
            }
            const double clamped_before = std::exchange(audit.clamped, 0);
            examine(*plan[*pass].views[eye], volumes[*pass], line, audit);
            audit.clamped_rays += audit.clamped > 0.5 ? 1 : 0;
            audit.clamped = std::max<double>(audit.clamped, clamped_before);
            audit.past_outline =
                std::max<double>(audit.past_outline, past_outline(*plan[*pass].views[eye], line.origin));
            ++audit.rays_by_bounce[chain.size()];
            ++rays[*pass];
            return plan[*pass].redraw != mc::Redraw::skip && static_cast<int>(chain.size()) < max_bounces;
        });
    };
    for (std::size_t eye = 0; eye < Eyes; ++eye) {
        const Sightlines sightlines(eyes[eye]);
        const glm::uvec2 squares = eyes[eye].size / stride;
        for (unsigned square = 0; square < squares.x * squares.y; ++square) {
            const glm::dvec2 place =
                glm::dvec2(glm::uvec2(square % squares.x, square / squares.x)) + random.in_square(0.5) + 0.5;
            follow(sightlines.through(glm::floor(place * static_cast<double>(stride)) + 0.5), eye);
        }
    }
    ++audit.frames;
    audit.passes += static_cast<int>(plan.size());
    for (std::size_t index = 0; index < plan.size(); ++index)
        audit.idle_passes += rays[index] == 0 && !(audit.is_thorough && is_reached(tracer, eyes, plan, index)) ? 1 : 0;
    audit.drawn_pixels += static_cast<double>(plan.pixels());
}

} // namespace support
