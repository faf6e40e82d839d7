#pragma once

#include "ray_oracle.hpp"

// Points that the ray tracer sees in a plan's passes, which culling must keep.
namespace support {

template <class T>
struct SeenPoints {
    std::vector<mc::Box<T>> boxes; ///< Each is a fifth of a millimetre wide.
    std::vector<std::size_t> passes;

    /// Adds the point where a line ends, and one on the way.
    void add_leg(const Tracer& tracer, Sightline line, std::size_t pass, Random& random, double unit) {
        line.from = 1e-3 * unit;
        const auto end = tracer.first_hit(line);
        const double length = std::min<double>(end ? end->distance : 0.9 * line.to, 200 * unit);
        for (const double along : {length, random.uniform(0, length)}) {
            boxes.push_back({line.at(along) - 1e-4 * unit, line.at(along) + 1e-4 * unit});
            passes.push_back(pass);
        }
    }

    /// How many of them lack their pass's bit.
    [[nodiscard]] int lost_in(const std::vector<std::uint32_t>& masks) const {
        int lost = 0;
        for (std::size_t i = 0; i < boxes.size(); ++i) lost += (masks.at(i) >> passes[i] & 1U) == 0 ? 1 : 0;
        return lost;
    }
};

/// Casts about `rays` at each mirror that an eye sees directly. Each leg in a pass that is drawn gives the point where
/// it ends, and one on the way. `unit` is the length that stands for a metre.
template <class T, std::size_t Eyes>
SeenPoints<T> seen_points(const Tracer& tracer, const std::array<mc::Camera<T>, Eyes>& eyes,
                          const mc::FramePlan<T, Eyes>& plan, int rays, Random& random, double unit = 1) {
    SeenPoints<T> seen;
    const auto follow = [&](const Sightline& direct, std::size_t eye) {
        std::optional<std::size_t> pass;
        tracer.follow(direct, [&](const Tracer::Hit& hit, Sightline& line) {
            pass = hit.is_glass ? plan.find(pass, hit.surface) : std::nullopt;
            if (!pass || !plan[*pass].views[eye] || plan[*pass].redraw == mc::Redraw::skip) return false;
            line = as_drawn(*plan[*pass].views[eye], line);
            if (line.to > 0) seen.add_leg(tracer, line, *pass, random, unit);
            return line.to > 0;
        });
    };
    for (std::size_t eye = 0; eye < Eyes; ++eye) {
        const Sightlines sightlines(eyes[eye]);
        for (const auto& pass : plan) {
            if (pass.parent || !pass.views[eye]) continue;
            const auto [x, y, width, height] = pass.views[eye]->screen_rect;
            for (int ray = 0; ray < rays; ++ray) {
                const glm::dvec2 pixel = glm::dvec2(x, y) + (random.in_square(0.5) + 0.5) * glm::dvec2(width, height);
                follow(sightlines.through(glm::floor(pixel) + 0.5), eye);
            }
        }
    }
    return seen;
}

/// What a cull keeps, beside what the volumes alone do. An object counts once for each pass.
struct KeptShare {
    double kept = 0;
    double in_volumes = 0;

    template <class T, std::size_t Eyes, class Occluders>
    void add(const mc::Planner<T, Eyes>& planner, const mc::FramePlan<T, Eyes>& plan,
             const std::vector<mc::Box<T>>& boxes, const Occluders& occluders) {
        std::vector<std::uint32_t> masks(boxes.size());
        planner.cull(boxes, occluders, masks);
        for (std::size_t pass = 0; pass < plan.size(); ++pass) {
            const mc::CullVolume<T> volume = mc::cull_volume(plan[pass]);
            for (std::size_t i = 0; i < boxes.size(); ++i) {
                kept += masks[i] >> pass & 1U;
                in_volumes += volume.intersects(boxes[i]) ? 1 : 0;
            }
        }
    }

    [[nodiscard]] double share() const { return kept / in_volumes; }
};

} // namespace support
