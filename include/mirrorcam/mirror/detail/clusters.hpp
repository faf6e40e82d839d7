#pragma once

#include "../../geometry/fixed_list.hpp"
#include "../../geometry/numbers.hpp"

// Where most of the weight lies among any number of weighted values, in fixed memory and two sweeps.
namespace MIRRORCAM_NAMESPACE::detail {

template <class V>
struct Cluster {
    V value; ///< The weighted mean of its members.
    double weight;
};

/// A cluster with more than one part in this many of all the weight is always found.
inline constexpr std::size_t cluster_count = 16;

template <class V>
using Clusters = ScratchList<Cluster<V>, cluster_count>;

/// Misra and Gries's count: a value that is near none of a full list cancels as much weight from each as it brings.
template <class V, class IsNear>
void count_in(Clusters<V>& seeds, const V& value, double weight, IsNear is_near) {
    double cancelled = weight;
    for (Cluster<V>& seed : seeds) {
        if (is_near(seed.value, value)) {
            seed.weight += weight;
            return;
        }
        cancelled = lesser(cancelled, seed.weight);
    }
    if (seeds.size() < seeds.capacity) return seeds.push_back({value, weight});
    std::size_t kept = 0;
    for (const Cluster<V>& seed : seeds) {
        if (seed.weight > cancelled) seeds[kept++] = {seed.value, seed.weight - cancelled};
    }
    seeds.resize(kept);
    if (weight > cancelled) seeds.push_back({value, weight - cancelled});
}

/// `for_each(visit)` calls `visit(value, weight)` with weights above 0. Clusters may overlap.
template <class V, class ForEach, class IsNear>
Clusters<V> clusters_of(ForEach for_each, IsNear is_near) {
    Clusters<V> seeds;
    for_each([&](const V& value, double weight) { count_in(seeds, value, weight, is_near); });
    Clusters<V> clusters;
    while (clusters.size() < seeds.size()) clusters.push_back({V(0), tiny<double>});
    for_each([&](const V& value, double weight) {
        for (std::size_t i = 0; i < seeds.size(); ++i) {
            if (is_near(seeds[i].value, value))
                clusters[i] = {clusters[i].value + value * weight, clusters[i].weight + weight};
        }
    });
    for (Cluster<V>& cluster : clusters) cluster.value /= cluster.weight;
    return clusters;
}

/// The heaviest cluster for whose value `counts` is true. The result has no weight if there is none.
template <class V, class Counts>
Cluster<V> heaviest(const Clusters<V>& clusters, Counts counts) {
    Cluster<V> best{V(0), 0};
    for (const Cluster<V>& cluster : clusters) {
        if (cluster.weight > best.weight && counts(cluster.value)) best = cluster;
    }
    return best;
}

template <class V>
Cluster<V> heaviest(const Clusters<V>& clusters) {
    return heaviest(clusters, [](const V& /*value*/) { return true; });
}

} // namespace MIRRORCAM_NAMESPACE::detail
