#pragma once

#include "../../geometry/fixed_list.hpp"
#include "../../geometry/numbers.hpp"

// Where most of the area lies among any number of values, in fixed memory and two sweeps.
namespace MIRRORCAM_NAMESPACE::detail {

template <class V>
struct Cluster {
    V value; ///< The mean of its members, by area.
    double area;
};

/// A cluster with more than one part in this many of all the area is always found.
inline constexpr std::size_t cluster_count = 16;

template <class V>
using Clusters = ScratchList<Cluster<V>, cluster_count>;

/// Misra and Gries's count: a value that is near none of a full list cancels as much area from each as it brings.
template <class V, class IsNear>
void count_in(Clusters<V>& seeds, const V& value, double area, IsNear is_near) {
    double cancelled = area;
    for (Cluster<V>& seed : seeds) {
        if (is_near(seed.value, value)) {
            seed.area += area;
            return;
        }
        cancelled = lesser(cancelled, seed.area);
    }
    if (seeds.size() < seeds.capacity) return seeds.push_back({value, area});
    std::size_t kept = 0;
    for (const Cluster<V>& seed : seeds) {
        if (seed.area > cancelled) seeds[kept++] = {seed.value, seed.area - cancelled};
    }
    seeds.resize(kept);
    if (area > cancelled) seeds.push_back({value, area - cancelled});
}

/// `for_each(visit)` calls `visit(value, area)` with areas above 0. Clusters may overlap.
template <class V, class ForEach, class IsNear>
Clusters<V> clusters_of(ForEach for_each, IsNear is_near) {
    Clusters<V> seeds;
    for_each([&](const V& value, double area) { count_in(seeds, value, area, is_near); });
    Clusters<V> clusters;
    while (clusters.size() < seeds.size()) clusters.push_back({V(0), tiny<double>});
    for_each([&](const V& value, double area) {
        for (std::size_t i = 0; i < seeds.size(); ++i) {
            if (is_near(seeds[i].value, value))
                clusters[i] = {clusters[i].value + value * area, clusters[i].area + area};
        }
    });
    for (Cluster<V>& cluster : clusters) cluster.value /= cluster.area;
    return clusters;
}

/// The largest cluster for whose value `counts` is true. The result has no area if there is none.
template <class V, class Counts>
Cluster<V> largest(const Clusters<V>& clusters, Counts counts) {
    Cluster<V> best{V(0), 0};
    for (const Cluster<V>& cluster : clusters) {
        if (cluster.area > best.area && counts(cluster.value)) best = cluster;
    }
    return best;
}

template <class V>
Cluster<V> largest(const Clusters<V>& clusters) {
    return largest(clusters, [](const V& /*value*/) { return true; });
}

} // namespace MIRRORCAM_NAMESPACE::detail
