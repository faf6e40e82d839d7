#pragma once

#include "toolkit.hpp"
#include "traced_paths.hpp"

// The paths that the library finds, against those of the tracer.
namespace support {

template <class T, class Mirrors, class Occluders = std::vector<mc::Occluder<T>>>
std::vector<mc::RayPath<T>> paths_between(const glm::dvec3& from, const glm::dvec3& to, const Mirrors& mirrors,
                                          const Occluders& walls, int bounces) {
    std::vector<mc::RayPath<T>> paths;
    const auto keep = [&](const mc::RayPath<T>& path) { paths.push_back(path); };
    REQUIRE(mc::for_each_path(mc::Vec3<T>(from), mc::Vec3<T>(to), mirrors, walls, bounces, keep) == mc::Outcome::ok);
    return paths;
}

template <class T>
Chain chain_of(const mc::RayPath<T>& path) {
    Chain chain;
    for (const mc::RayLeg<T>& leg : path)
        if (leg.mirror) chain.push_back(*leg.mirror);
    return chain;
}

template <class T>
std::vector<Chain> chains_of(const std::vector<mc::RayPath<T>>& paths) {
    std::vector<Chain> chains;
    chains.reserve(paths.size());
    for (const mc::RayPath<T>& path : paths) chains.push_back(chain_of(path));
    std::sort(chains.begin(), chains.end());
    return chains;
}

/// One of `any_point()`, and a point that a ray from there reaches after so many bounces, among rectangles of glass.
template <class AnyPoint>
std::pair<glm::dvec3, glm::dvec3> joined_points(const Tracer& tracer, const std::vector<Pane>& glass,
                                                AnyPoint any_point, int bounces, Random& random) {
    while (true) {
        const glm::dvec3 from = any_point();
        for (int ray = 0; ray < 64; ++ray) {
            const Pane& aim = glass[random.index(glass.size())];
            const glm::dvec2 place = aim.outline[0] + (aim.outline[2] - aim.outline[0]) * (random.in_square(0.5) + 0.5);
            const glm::dvec3 toward = glm::normalize(glm::dvec3(aim.world * glm::dvec4(place, 0, 1)) - from);
            std::vector<Sightline> legs{{from, bounces > 0 ? toward : random.direction(), 0, 1e6}};
            tracer.follow(legs[0], [&](const Tracer::Hit& /*hit*/, const Sightline& line) {
                legs.push_back(line);
                return static_cast<int>(legs.size()) < bounces + 2;
            });
            if (static_cast<int>(legs.size()) == bounces + 2)
                return {from, glm::mix(legs[legs.size() - 2].origin, legs.back().entered, random.uniform(0.1, 0.9))};
        }
    }
}

/// How many paths had each number of bounces.
using PathCounts = std::array<int, 5>;

/// The two must find the very same chains. The legs may differ by `tolerance`.
template <class T, class Mirrors, class Occluders>
void check_paths(const PathTracer& tracer, const glm::dvec3& from, const glm::dvec3& to, const Mirrors& mirrors,
                 const Occluders& walls, int bounces, double tolerance, PathCounts& counts) {
    const auto traced = tracer.paths(mc::Vec3<T>(from), mc::Vec3<T>(to), bounces);
    const auto paths = paths_between<T>(from, to, mirrors, walls, bounces);
    std::vector<Chain> expected;
    expected.reserve(traced.size());
    for (const auto& [chain, path] : traced) expected.push_back(chain);
    REQUIRE(chains_of(paths) == expected);
    double worst = 0;
    for (const mc::RayPath<T>& path : paths) {
        const std::vector<Sightline>& legs = traced.at(chain_of(path)).legs;
        for (std::size_t i = 0; i < legs.size(); ++i) {
            const glm::dvec3 end = i + 1 < legs.size() ? legs[i + 1].entered : to;
            worst = std::max({worst, apart(path[i].ray.origin, legs[i].origin),
                              apart(mc::point_along(path[i].ray, path[i].length), end)});
        }
        ++counts.at(path.size() - 1);
    }
    CHECK(worst <= tolerance);
}

} // namespace support
