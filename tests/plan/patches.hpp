#pragma once

#include "support/buildings.hpp"
#include "support/toolkit.hpp"

#include <memory>
#include <optional>
#include <vector>

// Scenes whose plans can be worked out by hand.
namespace support {

template <class T>
using Entries = std::vector<mc::SceneMirror<T>>;

template <class T>
using Occluders = std::vector<mc::Occluder<T>>;

using Indices = std::vector<std::size_t>;
using Outcomes = std::vector<mc::Outcome>;

/// At the origin, looking along -Z. At a distance d, a length s covers 500 s / d of its 1000 x 1000 pixels.
template <class T>
mc::Camera<T> patch_camera() {
    return square_camera<T>(glm::dmat4(1));
}

/// A mirror that faces patch_camera from `distance`, and covers `pixels` but for a quarter pixel on each side.
template <class T>
mc::SceneMirror<T> patch(const mc::PixelRect& pixels, double distance) {
    const glm::dvec2 size(pixels.width, pixels.height);
    const glm::dvec2 middle = (glm::dvec2(pixels.x, pixels.y) + size / 2.0 - 500.0) * glm::dvec2(1, -1);
    return {rectangle_at<T>(moved({middle * distance / 500.0, -distance}), (size - 0.5) * distance / 500.0)};
}

/// A wall that faces patch_camera from `distance`, and covers it from the pixel position `low` to `high`.
template <class T>
mc::Occluder<T> screen(const glm::dvec2& low, const glm::dvec2& high, double distance) {
    const auto at = [distance](double x, double y) {
        return mc::Vec3<T>(glm::dvec3(x - 500, 500 - y, -500) * distance / 500.0);
    };
    return mc::Occluder<T>::from_corners(at(low.x, high.y), at(high.x, high.y), at(low.x, low.y));
}

/// A Mirror or an Occluder from three corners that `world` places.
template <template <class> class Flat, class T>
Flat<T> flat_through(const glm::dmat4& world, const glm::dvec3& bottom_left, const glm::dvec3& bottom_right,
                     const glm::dvec3& top_left) {
    const auto placed = [&](const glm::dvec3& point) { return mc::Vec3<T>(world * glm::dvec4(point, 1)); };
    return Flat<T>::from_corners(placed(bottom_left), placed(bottom_right), placed(top_left));
}

/// Squares of 100, 300 and 200 pixels, in planes of their own.
template <class T>
Entries<T> three_patches() {
    return {patch<T>({50, 50, 100, 100}, 2), patch<T>({600, 100, 300, 300}, 9), patch<T>({100, 600, 200, 200}, 4)};
}

/// 2 x 2 mirrors, 2 ahead of patch_camera and 2 behind it. Bounce n is seen 4n - 2 away, 1000 / (4n - 2) pixels wide.
template <class T>
Entries<T> corridor() {
    return {{rectangle_at<T>(moved({0, 0, -2}), {2, 2})}, {rectangle_at<T>(facing({0, 0, 2}, {0, 0, -1}), {2, 2})}};
}

/// Six mirrors that close a cube 4 wide round the origin, each `width` wide.
template <class T>
Entries<T> mirror_cube(const glm::dmat4& placement, double width = 4.5) {
    Entries<T> entries;
    for (int side = 0; side < 6; ++side) {
        glm::dvec3 normal(0);
        normal[side / 2] = side % 2 == 0 ? 1 : -1;
        const glm::dmat4 world = aimed(normal * -2.0, normal * -3.0, {normal.y, normal.z, normal.x});
        entries.push_back({rectangle_at<T>(placement * world, {width, width})});
    }
    return entries;
}

template <class T>
Entries<T> entries_in(const Building& building) {
    Entries<T> entries;
    for (const auto& mirror : from_quads<mc::Mirror<T>, T>(building.mirrors)) entries.push_back({mirror});
    return entries;
}

inline mc::Budget budget_of(int passes, int bounces, unsigned atlas_side = 4096) {
    mc::Budget budget;
    budget.max_passes = passes;
    budget.max_bounces = bounces;
    budget.atlas_size = {atlas_side, atlas_side};
    return budget;
}

/// A plan, and what became of each mirror in the main pass.
template <class T, std::size_t Eyes = 1>
struct Planned {
    mc::FramePlan<T, Eyes> plan;
    Outcomes outcomes;

    /// The pass of a mirror that is seen directly.
    [[nodiscard]] const mc::Pass<T, Eyes>& of(std::size_t mirror) const {
        const auto index = plan.find(std::nullopt, mirror);
        REQUIRE(index.has_value());
        return plan[*index];
    }

    /// Of each mirror in the main pass, or 0 for one that has no pass.
    [[nodiscard]] std::vector<float> weights() const {
        std::vector<float> all(outcomes.size());
        for (const std::size_t mirror : shown()) all[mirror] = of(mirror).weight;
        return all;
    }

    /// Too small; over the budgets of passes, bounces and pixels; invalid.
    [[nodiscard]] Indices dropped() const {
        const mc::DroppedMirrors& counts = plan.dropped();
        return {counts.too_small, counts.over_pass_budget, counts.over_bounce_budget, counts.over_pixel_budget,
                counts.invalid};
    }

    /// The mirrors that the main pass has a reflection for.
    [[nodiscard]] Indices shown() const {
        Indices mirrors;
        for (std::size_t mirror = 0; mirror < outcomes.size(); ++mirror) {
            if (plan.find(std::nullopt, mirror)) mirrors.push_back(mirror);
        }
        return mirrors;
    }
};

template <class T, std::size_t Eyes = 1>
std::unique_ptr<mc::Planner<T, Eyes>> new_planner() {
    return std::make_unique<mc::Planner<T, Eyes>>();
}

/// One planner, through one frame after another.
template <class T, std::size_t Eyes = 1>
struct Film {
    std::unique_ptr<mc::Planner<T, Eyes>> planner = new_planner<T, Eyes>();
    Occluders<T> occluders = {};

    Planned<T, Eyes> next(const std::array<mc::Camera<T>, Eyes>& eyes, const Entries<T>& entries,
                          const mc::Budget& budget = {}) {
        Outcomes outcomes(entries.size(), mc::Outcome::not_computed);
        return {must(planner->plan(eyes, entries, occluders, budget, outcomes)), outcomes};
    }

    Planned<T, Eyes> next(const Entries<T>& entries, const mc::Budget& budget = {}) {
        return next({patch_camera<T>()}, entries, budget);
    }
};

template <class T, std::size_t Eyes>
Planned<T, Eyes> planned_past(const Occluders<T>& occluders, const std::array<mc::Camera<T>, Eyes>& eyes,
                              const Entries<T>& entries, const mc::Budget& budget = {}) {
    Film<T, Eyes> film;
    film.occluders = occluders;
    return film.next(eyes, entries, budget);
}

template <class T>
Planned<T> planned_past(const Occluders<T>& occluders, const Entries<T>& entries, const mc::Budget& budget = {}) {
    return planned_past(occluders, std::array{patch_camera<T>()}, entries, budget);
}

template <class T, std::size_t Eyes>
Planned<T, Eyes> planned(const std::array<mc::Camera<T>, Eyes>& eyes, const Entries<T>& entries,
                         const mc::Budget& budget = {}) {
    return Film<T, Eyes>().next(eyes, entries, budget);
}

template <class T>
Planned<T> planned(const Entries<T>& entries, const mc::Budget& budget = {}) {
    return Film<T>().next(entries, budget);
}

/// 1920 x 1080 and 60° high. A second eye is 64 mm to the right of the first.
template <class T, std::size_t Eyes = 1>
std::array<mc::Camera<T>, Eyes> eyes_at(const glm::dmat4& head, mc::ClipSpace clip = {}) {
    std::array<mc::Camera<T>, Eyes> eyes;
    for (std::size_t eye = 0; eye < Eyes; ++eye) {
        const double side = 2 * static_cast<double>(eye) + 1 - Eyes;
        eyes[eye] = camera_of<T>(head * moved({0.032 * side, 0, 0}), wide_projection(clip), clip);
    }
    return eyes;
}

/// Two 2 x 2 mirrors that face each other, at z = 0 and z = 4.
template <class T>
Entries<T> facing_pair() {
    return {{wall_mirror<T>()}, {rectangle_at<T>(facing({0, 0, 4}, {0, 0, -1}), {2, 2})}};
}

template <class T, std::size_t Eyes>
Indices mirrors_of(const mc::Pass<T, Eyes>& pass) {
    Indices mirrors(pass.mirrors.begin(), pass.mirrors.end());
    std::sort(mirrors.begin(), mirrors.end());
    return mirrors;
}

inline glm::ivec2 extent(const mc::PixelRect& rect) {
    return {rect.width, rect.height};
}

inline bool overlap(const mc::PixelRect& a, const mc::PixelRect& b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

} // namespace support
